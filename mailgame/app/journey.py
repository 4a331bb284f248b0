"""The way of one mail: from the inbox, where `App.take` put it, to the outbox, from which the courier sends."""

from collections.abc import Callable

from mailgame.app.forgetting import erase_elsewhere
from mailgame.app.writing import write
from mailgame.club.club import Club
from mailgame.club.post.dispatch import Post
from mailgame.club.reception import receive
from mailgame.club.stages.screen import Ignored
from mailgame.mail.reader import read_letter
from mailgame.store import Incoming, Verdict


def play_mail(
    new_club: Callable[[], Club], mail: Incoming, attempts: int, *, is_trial: bool = False
) -> tuple[Verdict, int]:
    """Returns what became of the mail, and how many answers it has. Nothing is kept if it raises, or in a trial."""
    letter = read_letter(mail.raw, is_cut_short=mail.oversize)
    try:
        post, note = receive(club := new_club(), letter, mail)
        verdict = Verdict("done", letter.sender, note, keeps_text=letter.bounce is None)
    except Ignored as why:
        post, verdict = Post(club := new_club()), Verdict("ignored", letter.sender, str(why))
    write(club, post)
    if not is_trial:
        erase_elsewhere(club)
        club.work.mark(mail, verdict, attempts)
        club.work.commit()
    return verdict, len(post.dispatches)
