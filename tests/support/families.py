"""The Smiths, who share an address."""

HOME = "smiths@example.org"
TOM, ANN = f"Tom <{HOME}>", f"Ann <{HOME}>"


def mail_for(player, name):
    return next(mail for mail in reversed(player.mails) if f"For {name} " in mail.subject)


def players(home, game=1):
    subjects = [mail.subject for mail in home.mails if mail.game == game]
    return sorted({subject.partition("] For ")[2].partition(" {")[0] for subject in subjects})
