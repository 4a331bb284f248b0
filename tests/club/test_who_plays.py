"""A game is for those whom the mail names, however it names them, and a pause says whom it covers."""

import pytest

from tests.support.families import ANN, HOME, TOM, mail_for, players


@pytest.fixture
def after_a_game(home):
    home.sends(f"new hangman with {TOM}, {ANN}")
    home.replies("end", to=mail_for(home, "Jane"))
    return mail_for(home, "Jane")


@pytest.mark.parametrize(
    "line", ["rematch without Tom", "rematch hard, but without tom", "Rematch without Tom, please"]
)
def test_a_rematch_may_leave_someone_out(club, home, after_a_game, line):
    home.replies(line, to=after_a_game)
    assert players(home, 2) == ["Ann", "Jane Smith"]


def test_so_may_one_among_friends(club):
    alice, bob, cara = club.players("alice", "bob", "cara")
    club.start("new prophecies", alice, bob, cara)
    alice.replies("end")
    bob.replies("rematch without Zed")
    assert "host.nobody_called" in bob.last_mail.ids and "rematch without Cara" in bob.last_mail.text
    bob.replies("rematch bots=1 without Alice")
    assert cara.last_mail.game == 2 and alice.last_mail.game == 1


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("again again! but tom doesnt want to play", ["Ann"]),
        ("Another game please, just me and Ann", ["Ann"]),
        ("Can we have a rematch and leave Tom out?", ["Ann"]),
        ("rematch with Ann", ["Ann"]),
        ("can grandad play this time", ["Ann", "Grandad", "Tom"]),
        ("lets play again with dad too", ["Ann", "Dad", "Tom"]),
        ("again, me vs my brother oliver", ["Oliver"]),
        ("can we do noughts and crosses now, me vs ann", ["Ann"]),
    ],
)
def test_one_yes_seats_those_who_were_meant(club, home, after_a_game, text, names):
    home.replies(text, to=after_a_game)
    assert home.last_mail.game == 1
    home.replies("yes")
    assert players(home, 2) == sorted(["Jane Smith", *names])


@pytest.mark.parametrize("answer", ["Yes, but without Tom", "Yes please, just Ann and me", "No, only me and Ann"])
def test_an_offered_rematch_may_be_amended(club, home, after_a_game, answer):
    home.replies("Shall we have another one?", to=after_a_game)
    home.replies(answer)
    home.replies("yes")
    assert players(home, 2) == ["Ann", "Jane Smith"]


@pytest.mark.parametrize("text", ["Rematch! Ann and I are on fire", "rematch with Tom and Ann"])
def test_a_rematch_for_everyone_stays_so(club, home, after_a_game, text):
    home.replies(text, to=after_a_game)
    if home.last_mail.game == 1:
        home.replies("yes")
    assert players(home, 2) == ["Ann", "Jane Smith", "Tom"]


@pytest.mark.parametrize(
    "mails",
    [
        ["i want to play quantum. me vs ada"],
        ["new quantum with my sister ada"],
        ["hi can me and ada play noughts and crosses"],
        ["could we maybe do the quantum one?", "no not the computer, against my sister ada. shes on this email too"],
    ],
)
def test_a_guest_needs_no_capital(club, home, mails):
    home.sends(mails[0])
    for text in (*mails[1:], "yes"):
        home.replies(text)
    assert players(home, int(home.last_mail.game)) == ["Ada", "Jane Smith"]


def test_a_yes_that_names_some_of_the_guests_is_still_a_yes(club, home):
    home.sends("new hangman with Tom and Ann")
    home.replies("Yes, it is for me and Ann mostly")
    assert players(home, 1) == ["Ann", "Jane Smith", "Tom"]


def test_a_newcomer_at_the_address_may_ask_for_the_same_game(club, home, after_a_game):
    home.replies("This is Emeka, their father. Please set up the same game between me and Tom.", to=after_a_game)
    home.replies("yes")
    assert players(home, 2) == ["Emeka", "Tom"]


@pytest.mark.parametrize("opening", ["Joan here. ", ""])
def test_whoever_lists_the_addressee_beside_themselves_is_somebody_else(home, after_a_game, opening):
    home.replies(f"{opening}Is there a word game that Jane, Tom and I can all play?\n\nLove, Joan", to=after_a_game)
    home.replies("yes")
    assert players(home, 2) == ["Jane Smith", "Joan", "Tom"]


def test_or_for_a_seat_in_the_next(club, home, after_a_game):
    home.replies("Dad here, can I play the next one?", to=after_a_game)
    home.replies("yes")
    assert players(home, 2) == ["Ann", "Dad", "Jane Smith", "Tom"]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Tom is at school, skip him", "skip Tom"),
        ("Tom has gone to bed, can we carry on without him", "remove Tom"),
        ("can dad play too", "invite Dad (same address)"),
    ],
)
def test_people_come_and_go_while_a_game_runs(home, text, offered):
    home.sends(f"new hangman with {TOM}, {ANN}")
    home.replies("q", to=mail_for(home, "Jane"))
    home.replies(text, to=mail_for(home, "Jane"))
    assert next(iter(home.last_mail.links)) == offered


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("We are four (Jane, Mike, Tom and Ann) and would like to play hangman", ["Ann", "Jane Smith", "Mike", "Tom"]),
        ("Tom and Ann want to play each other at quantum", ["Ann", "Jane Smith", "Tom"]),
    ],
)
def test_nobody_drops_out_of_a_list(home, text, names):
    home.sends(text)
    home.replies("yes")
    assert players(home) == names


def test_a_colleague_who_is_off_may_be_skipped(club):
    alice, bob, cara = club.players("alice", "bob", "cara")
    club.start("new hangman", alice, bob, cara)
    alice.replies("q")
    alice.replies("Bob is off until Monday. Can we skip their turn so Cara and I can carry on?")
    alice.replies("yes")
    assert club.show(1)["waiting_for"] == [cara.address]


@pytest.mark.parametrize("is_copied", [True, False])
def test_a_colleague_is_added_to_the_next_game_and_nobody_drops_out(club, is_copied):
    alice, bob, jo = club.players("alice", "bob", "jo")
    club.start("new hangman", alice, bob)
    alice.replies("end")
    alice.replies("Let's play again, and please add Jo this time.", headers={"Cc": jo.address} if is_copied else {})
    if not is_copied:
        alice.replies(f"No, Jo has her own, it's {jo.address}")
    alice.replies("yes")
    assert bob.last_mail.game == jo.last_mail.game == 2


def test_an_invitation_to_a_rematch_says_so(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("resign\nrematch")
    assert any("invites you to a rematch of" in mail.text for mail in bob.mails)


def test_talk_beside_an_invitation_reaches_a_guest_who_accepts_or_has_just_played(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new quantum with {bob.address}\nsay Fancy a game?")
    assert "Fancy" not in bob.last_mail.text
    bob.replies("accept")
    assert "Fancy a game?" in bob.last_mail.text
    bob.replies("resign\nrematch\nsay I demand a recount")
    assert any("recount" in mail.text and "position.invited" in mail.ids for mail in alice.mails)


def test_those_whom_a_first_mail_introduces_are_remembered(home):
    home.sends("What games do you have? My grandson Sam is staying with me and my wife Jean.")
    home.replies("We will try hangman, all three of us as a team.")
    home.replies("yes")
    assert players(home) == ["Jane Smith", "Jean", "Sam"]


def test_the_time_for_each_move_may_be_asked_for_in_words(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"I should like to play prophecies with {bob.address}. Please allow us a fortnight for each move.")
    alice.replies("yes")
    assert "14 days for each move" in bob.last_mail.text


def test_a_first_mail_with_a_friend_in_cc_is_welcomed_whatever_its_subject(club):
    alice, bob = club.players("alice", "bob")
    alice.sends("me and my mate wanna play something", subject="games", headers={"Cc": bob.address})
    assert f"new quantum with {bob.address}" in alice.last_mail.links


def test_a_household_goes_away_and_comes_back_by_one_yes_each(club, home):
    home.sends(f"new hangman deadline=1d with {TOM}, {ANN}")
    home.replies("q", to=mail_for(home, "Jane"))
    home.replies("Ann has gone to camp, so could we pause the game for a fortnight?", to=mail_for(home, "Jane"))
    home.replies("yes", to=mail_for(home, "Jane"))
    club.wait(days=5)
    assert club.show(1)["waiting_for"] == [TOM]
    home.replies("We are all back and ready to resume.", to=mail_for(home, "Jane"))
    home.replies("yes", to=mail_for(home, "Jane"))
    club.wait(hours=30)
    assert club.show(1)["waiting_for"] in ([ANN], [HOME])


def test_a_pause_for_both_says_that_it_covers_one(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("Shall we pause the game for a fortnight?")
    assert "Bob must send" in alice.last_mail.text
    alice.replies("yes")
    assert "That pauses no other" in bob.last_mail.text


def test_a_rematch_on_terms_that_cannot_be_read_is_only_offered(home, after_a_game):
    home.replies("Same again but the kids only", to=after_a_game)
    assert home.last_mail.game == 1 and "offers.did_you_mean" in home.last_mail.ids
