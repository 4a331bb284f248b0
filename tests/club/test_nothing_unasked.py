"""Housemates, offers and topics do nothing that their player did not ask for, and keep nobody who is forgotten."""

import pytest

WORDS = "Lovely weather here today"


@pytest.fixture
def wary(wary_club):
    return wary_club


def times_told(player, words=WORDS):
    return sum(words in mail.text for mail in player.mails)


def stored(club):
    rows = club.app.database.rows("SELECT body FROM players UNION ALL SELECT body FROM requests")
    return " ".join(body for (body,) in rows).lower()


@pytest.mark.parametrize("line", ["talk on\ngame 1: board", "game 1\npass it on"])
def test_waiting_words_go_to_no_other_table(club, line):
    alice, bob, carol = club.players("alice", "bob", "carol")
    club.start("new quantum", alice, carol)
    club.start("new quantum", alice, bob)
    alice.replies(WORDS)
    alice.replies(line)
    assert not times_told(carol)


def test_talk_on_from_someone_who_has_left_passes_nothing(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    club.start("new hangman", alice, bob, carol)
    bob.replies(WORDS)
    offer = bob.last_mail
    alice.replies("remove Bob")
    bob.replies("talk on", to=offer)
    assert not times_told(carol)


@pytest.mark.parametrize("order", [1, -1])
def test_words_that_wait_in_two_mails_are_passed_on_once(club, order):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies(f"{WORDS}. Maybe 1-5?")
    alice.replies("yes")
    for line, mail in list(zip(["pass it on", "yes"], alice.mails[-2:], strict=True))[::order]:
        alice.replies(line, to=mail)
    assert times_told(bob) == 1


@pytest.mark.parametrize("text", ["Shall we try hangman next?", "new quantum size=99 with Robin@Example.org"])
def test_a_forgotten_friend_is_in_no_topic_or_offer(club, text):
    alice, robin = club.players("alice", "robin")
    club.start("new quantum", alice, robin)
    alice.replies(text)
    robin.replies("forget me")
    robin.replies("confirm")
    assert "robin" not in stored(club)


def test_a_forgotten_housemate_is_in_no_topic(club):
    home = club.player("alice")
    home.sends("new quantum with Tommy (same address)")
    home.sends("new cat size=99 with Tommy")
    home.sends("I am Tommy\nforget me")
    home.replies("confirm")
    assert "tommy" not in stored(club)


def test_a_forged_housemate_takes_no_friends_place(wary):
    alice, bob = wary.players("alice", "bob")
    wary.start("new quantum", alice, bob)
    mail = alice.last_mail
    alice.sends("I am Bob\nhelp")
    alice.replies("new hangman with Bob", to=mail)
    assert bob.last_mail.game == 2


def test_a_forged_housemate_takes_no_move_from_the_seat_that_is_answered(wary):
    alice, bob = wary.players("alice", "bob")
    wary.start("new quantum", alice, bob)
    mail = alice.last_mail
    alice.sends("I am Ali\nhelp")
    alice.replies("I am Ali\n1-5", to=mail)
    assert wary.show(1)["waiting_for"] == [bob.address]


@pytest.mark.parametrize("forged", ["help", "new hangman", "new hangman with bob@example.org"])
def test_a_forged_name_is_no_housemate(wary, forged):
    alice, bob = wary.players("alice", "bob")
    wary.start("new quantum", alice, bob)
    mail = alice.last_mail
    alice.sends(f"I am Mallory\n{forged}")
    alice.replies("games\nnew cat with Mallory", to=mail)
    assert "home.no_address" in alice.last_mail.ids and "home.others_here" not in alice.last_mail.ids
    alice.replies("name Mallory", to=mail)
    assert "settings.name" in alice.last_mail.ids


@pytest.mark.parametrize("days_ahead", [0, 400])
def test_a_name_that_nothing_bears_out_is_dropped_after_a_week(wary, days_ahead):
    alice = wary.player("alice")
    wary.now += days_ahead * 86400
    alice.sends("new hangman")
    mail = alice.last_mail
    alice.sends("I am Mallory\nhelp")
    wary.now -= days_ahead * 86400
    assert "mallory" in stored(wary)
    wary.wait(days=8)
    alice.replies("e", to=mail)
    assert "mallory" not in stored(wary)


@pytest.mark.parametrize("days_ahead", [0, 400])
def test_a_topic_lapses_after_a_week_even_if_the_clock_was_wrong(club, days_ahead):
    alice = club.player("alice")
    club.now += days_ahead * 86400
    alice.sends("new zendo seats=1 with rosa@example.org, bo@example.org\nlaw: it ends with 1")
    club.now -= days_ahead * 86400
    club.wait(days=8)
    alice.sends("I would like a game of zendo")
    assert "rosa" not in alice.last_mail.text and "ends with" not in stored(club)


@pytest.mark.parametrize(
    "mails", [["new zendo with bo@example.org\nlaw: xyzzy"], ["new zendo universe=me", "law: xyzzy"]]
)
def test_a_refused_law_is_not_kept_as_a_topic(club, mails):
    alice = club.player("alice")
    alice.sends(mails[0])
    for text in mails[1:]:
        alice.replies(text)
    assert "answer.not_done" in alice.last_mail.ids and "xyzzy" not in stored(club)


def test_a_forged_mail_gives_a_guest_no_topic(wary):
    alice, bob = wary.players("alice", "bob")
    alice.sends("new quantum with bob@example.org")
    alice.replies("confirm")
    bob.sends("new cat size=9 with carol@example.org")
    assert not wary.app.database.value("SELECT count(*) FROM players WHERE instr(body, 'carol')")


def test_a_forged_mail_renames_nobody_who_has_written(wary):
    alice = wary.player("alice")
    alice.sends("games")
    alice.replies("confirm")
    alice.sends("I'm Mallory.\nhelp")
    assert '"name":"alice"' in stored(wary)


@pytest.mark.parametrize("text", ["1-5\nresign", "Alice: 1-5\nresign", "Alice: 1-5, then name Poo"])
def test_a_move_for_a_housemate_takes_nothing_else_with_it(club, text):
    home = club.player("alice")
    home.sends("new quantum with Tom (same address)")
    home.replies(text, to=next(mail for mail in home.mails if "For Tom" in mail.subject))
    assert "Alice: resign" not in home.last_mail.text
    assert club.show(1)["status"] == "playing" and '"name":"alice"' in stored(club)


@pytest.mark.parametrize("text", ["join 2", "Can I join?"])
def test_a_latecomer_makes_no_housemate_of_a_friend_elsewhere(club, text):
    home, bob = club.players("alice", "bob")
    home.sends("new hangman with Tom (same address)")
    club.start("new cat", home, bob)
    home.sends(f"I am Tom\n{text}")
    assert "host.no_latecomers" in home.last_mail.ids and "same address" not in home.last_mail.text
