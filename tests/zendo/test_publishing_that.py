"""`publish that`, and plans that could never be played."""

import pytest

from mailgame.games import IllegalMove, encode_state
from mailgame.games.planning import read_plan
from mailgame.store import Work
from tests.support.playing import EVEN, replay

LAW, RIVAL = "it has an even number of digits", "it ends with 1"


@pytest.fixture
def game(sealed):
    game = sealed("Alice")
    game.earn("Alice", "1111")
    return game


def published(game):
    return [str(theory.claim.law) for theory in game.state.theories]


@pytest.mark.parametrize(
    ("mails", "wins"),
    [
        ([f"check {LAW}", "conference 1111 success", "OK, publish that then"], True),
        ([f"conference 1111 success\ncheck {LAW}\nPublish it."], True),
        ([f"conference 1111 success\ncheck {LAW}", "publish", "yes"], True),
        (["conference 1111 success", f"Please publish the following: {LAW}"], True),
        ([f"conference 1111 success\ncheck {LAW}", "Hi,\n\nGreat, publish it!\n\nThanks,\nAlice"], True),
        ([f"conference 1111 success\npreview check {LAW}", "publish that"], True),
        ([f"conference 1111 success\ncheck {LAW}", "publish that?"], False),
        ([f"conference 1111 success\ncheck {LAW}", "publish that?", "yes"], True),
        ([f"conference 1111 success\ncheck {LAW}", "Don't publish that"], False),
        ([f"conference 1111 success\ncheck {RIVAL}\ncheck {LAW}", "publish that one", "yes"], True),
        ([f"conference 1111 success\ncheck {LAW}", "It ends with 1.\nPublish it."], False),
    ],
)
def test_a_checked_theory_is_published_by_mail(club, mails, wins):
    hugh, alice = club.players("hugh", "alice")
    club.start(EVEN, hugh, alice)
    for mail in mails:
        alice.replies(mail)
    assert club.show(1)["winners"] == [alice.address] * wins
    work = Work(club.app.database, club.now)
    assert encode_state(replay(work, work.matches[1])) == work.matches[1].state


def test_the_answer_to_a_check_says_how_to_publish(game):
    assert "publish that" in game.send("Alice", f"check {RIVAL}")
    assert "publish that" not in game.send("Alice", "check it ends with 0")


def test_one_of_several_is_only_offered(game):
    game.send("Alice", f"check {RIVAL}", f"check {LAW}", "check it ends with 0")
    assert game.refused("Alice", "publish that").suggestions == (f"publish {LAW}", f"publish {RIVAL}")
    assert not published(game)


@pytest.mark.parametrize("newer", ["check zxqv blorp", "publish it ends with 0"])
def test_newer_words_are_what_that_means(game, newer):
    game.send("Alice", f"check {RIVAL}")
    game.refused("Alice", newer)
    assert "moves.theory_wanted" in game.refused("Alice", "publish that").ids


def test_what_was_checked_is_a_secret(sealed):
    game = sealed("Alice", "Bob")
    game.send("Alice", f"check {RIVAL}")
    assert "moves.theory_wanted" in game.refused("Bob", "publish that").ids


@pytest.mark.parametrize(
    ("name", "plan", "why"),
    [
        ("Alice", "next 0011", "on the table already, as #1"),
        ("Alice", "next conference 1111 success", "as #3"),
        ("Alice", "next remark 010 success", "Only the universe"),
        ("Hugh", "next 0101", "You are the universe"),
        ("Hugh", "if 0101 then success", "Your law is sealed"),
    ],
)
def test_a_plan_that_could_never_be_played_is_refused(game, name, plan, why):
    with pytest.raises(IllegalMove, match=why):
        read_plan(plan, game.game, game.view(name))


def test_a_universe_may_mark_ahead(by_hand):
    game = by_hand()
    assert read_plan("if 0101 then success", game.game, game.view("Hugh"))
    game.send("Alice", "0101")
    assert [game.game.holds(each, game.view("Hugh")) for each in ("0101", "0011", "11")] == [True, False, False]


def test_a_mark_that_was_sent_ahead_is_played(club):
    hugh, alice = club.players("hugh", "alice")
    club.start(EVEN.replace("zendo", "zendo marking=manual"), hugh, alice)
    hugh.replies("if 0101 then success")
    alice.replies("0101")
    assert club.show(1)["view"]["table"][-1] == {"experiment": "0101", "succeeds": True}


def test_the_likeliest_reading_of_a_check_is_published_and_not_checked_again(game):
    assert "yes" in game.refused("Alice", "check it has an even numbr of digits").suggestions
    game.send("Alice", "publish it")
    assert published(game) == [LAW]
