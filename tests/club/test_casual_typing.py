"""What people type when they have read no manual."""

import re

import pytest

from tests.support.playing import pairs, told


def offered(player):
    """The first thing that the last mail offers to send."""
    return re.search(r'(?s)(?:You could send|Did you mean).*?› "([^"]+)"', told(player))[1]


@pytest.mark.parametrize("secret", ["words tiger zebra", "my words are tiger and zebra"])
def test_talk_does_not_take_in_a_loosely_typed_secret(club, secret):
    alice, bob, carol = club.players("alice", "bob", "carol")
    alice.sends(f"new hangman setter={bob.address} with {carol.address}")
    assert "position.invited_to_lead" in bob.last_mail.ids
    bob.replies(f"accept\nsay got some good ones for you\n{secret}")
    assert "good ones for you”" in told(alice)
    assert "tiger" not in told(alice)
    assert '"words: tiger' in told(bob)


def test_talk_does_not_take_in_a_bare_move(club):
    alice = club.player("alice")
    alice.sends("new hangman")
    alice.replies("say trying this\nn")
    assert "“trying this”" in told(alice)
    assert club.show(1)["view"]["guesses"] == ["N"]


@pytest.mark.parametrize(
    "typed",
    [
        "new hangman with bob@example.org\nmy words are planet and garden",
        "new zendo with bob@example.org\nthe law is it ends with 0\nsucceeds: 10",
        "new zendo with bob@example.org\nlaw: it has at least one digit\nfails: 000",
    ],
)
@pytest.mark.parametrize("by_link", [False, True])
def test_what_is_offered_for_a_refused_new_starts_the_whole_game(club, typed, by_link):
    alice, bob = club.players("alice", "bob")
    alice.sends(typed)
    assert "answer.not_done" in alice.last_mail.ids
    if by_link:
        alice.follows(re.search(r'href="(mailto:[^"]+)"', alice.last_mail.html)[1].replace("&amp;", "&"))
    else:
        alice.replies(offered(alice))
    bob.replies("accept")
    assert club.show(1)["waiting_for"] == [bob.address]


def test_a_reply_to_an_answer_is_answered_though_it_has_no_key(wary_club):
    alice = wary_club.player("alice")
    alice.sends("help")
    alice.replies("I do not follow any of this")
    assert "help.the_menu" in alice.last_mail.ids


@pytest.mark.parametrize(
    "subject, expected",
    [("How do I start?", "new zendo"), ("tic tac toe", "new quantum"), ("Any open games?", "public")],
)
def test_a_newcomers_question_is_answered(club, subject, expected):
    alice = club.player("alice")
    alice.sends("", subject=subject)
    assert expected in told(alice)


def test_a_request_stays_within_reach_after_a_vague_answer(wary_club):
    alice, bob = wary_club.players("alice", "bob")
    alice.sends(f"new quantum with {bob.address}")
    alice.replies("Yes, and the roses are out")
    assert "confirm.still_needed" in alice.last_mail.ids
    assert bob.mails == []
    alice.replies("confirm")
    bob.replies("Count me in!")
    assert wary_club.show(1)["status"] == "playing"


@pytest.mark.parametrize(
    "typed, command",
    [
        ("Oops, I meant 1-2! can I take that back?", "undo"),
        ("Shall we call it a draw?", "draw"),
        ("call me Fifi", "name Fifi"),
        ("kick Bob", "remove Bob"),
        ("extend the deadline to 3 days", "set deadline 3 days"),
        ("what happens if I play 1-5?", "preview 1-5"),
    ],
)
def test_a_command_in_other_words_is_offered_and_not_run(club, typed, command):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("4-7")
    bob.replies("8-9")
    before = len(bob.mails)
    alice.replies(typed)
    assert (offered(alice), len(bob.mails), len(pairs(club))) == (command, before, 2)
    alice.replies(command)
    assert "answer.not_done" not in alice.last_mail.ids


def test_a_refusal_that_the_bots_have_overtaken_says_so(club):
    alice = club.player("alice")
    alice.sends("new cat")
    first, *_, last = club.show(1, alice)["view"]["hand"]
    alice.replies(f"discard {first}\npredict 3\nblue {last}")
    assert "answer.not_done" in alice.last_mail.ids
    assert "answer.computer_moved" in alice.last_mail.ids


def test_a_move_made_for_a_player_is_told_as_a_bots(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("1-5")
    alice.replies("skip Bob")
    assert "event.bot_moved" in bob.last_mail.ids


def test_someone_who_blocked_their_opponent_is_still_reminded(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    bob.replies("block Alice")
    alice.replies("1-5")
    club.wait(days=5)
    assert "position.reminder" in bob.last_mail.ids


@pytest.mark.parametrize("line", ["game 12345678901234567890\n", "game 1o\n", "game -2\n", "game no. 2\n"])
def test_a_move_under_a_garbled_game_number_is_not_played_here(club, line):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies(f"{line}1-5")
    assert "answer.not_done" in alice.last_mail.ids
    assert pairs(club) == {}
