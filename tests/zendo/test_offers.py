"""A theory that is not read exactly is offered, and one word takes it. All by mail, as the mail answered matters."""

import html
import re
import sqlite3
from contextlib import closing

import pytest

from mailgame.store.database import FILE_NAME
from mailgame.testing import TestClub
from tests.support.playing import opening, table, told

SET_UP = "law: it starts with 1\nsucceeds: 111\nfails: 000"
RIGHT = "it starts with 1. Blorp blorp"
WRONG = "it ends with 1. Blorp blorp"
CORRECTED = "It starts with 1. No wait, it ends with 1."


def grants(club, player):
    return club.show(1)["view"]["grants"][player.address]


def winners(club):
    return club.show(1)["winners"]


@pytest.fixture
def alice(club):
    """The only scientist, with two grants."""
    hugh, alice = club.players("hugh", "alice")
    club.start(f"new zendo\n{SET_UP}", hugh, alice)
    alice.replies("conference 11 success\nconference 00 failure")
    return alice


@pytest.fixture
def rivals(club):
    """Each holds a grant. Alice has just experimented, so it is Bob's turn and she may still publish."""
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    club.start(f"new zendo\n{SET_UP}", hugh, alice, bob)
    alice.replies("conference 11 success")
    bob.replies("success")
    alice.replies("pass")
    bob.replies("00")
    alice.replies("101")
    return alice, bob


@pytest.mark.parametrize(
    "typed",
    [
        *("yes", "Yes!", "yes please", "yep", "That\u2019s it.", "Yes, thanks\n\nAlice", "Hi,\n\nYes.\n\nBest,\nAlice"),
        *("Yes, that's what I meant", "yes, publish it", "correct", "reading 1", "Yes, reading 1", "the first one"),
        "publish it starts with 1",
    ],
)
def test_an_offer_is_free_until_it_is_taken(club, alice, typed):
    alice.replies(f"publish {RIGHT}")
    assert re.search(r"\(1\) it starts with .*blorp", told(alice))
    assert (grants(club, alice), winners(club)) == (2, [])
    alice.replies(typed)
    assert winners(club) == [alice.address]


@pytest.mark.parametrize("typed", ["yes, but it ends with 1", "yes and no", "is that right?", "1", "reading 7"])
def test_what_is_not_plainly_a_yes_does_nothing(club, alice, typed):
    alice.replies(f"publish {RIGHT}")
    alice.replies(typed)
    assert (grants(club, alice), len(table(club))) == (2, 4)


def test_each_reading_has_a_button(club, alice):
    alice.replies("publish it starts with one 1")
    number = re.search(r"\((\d)\) it starts with (a )?1\b(?!,? and)", told(alice))[1]
    links = re.findall(r'href="(mailto:[^"]+)"', alice.last_mail.html)
    alice.follows(html.unescape(next(link for link in links if link.endswith(f"reading%20{number}"))))
    assert winners(club) == [alice.address]


@pytest.mark.parametrize("typed", ["no", "No, thanks", "nope", "That's not what I meant."])
def test_no_declines_and_leaves_the_appeal(club, alice, typed):
    alice.replies(f"publish {RIGHT}")
    alice.replies(typed)
    assert "cost you nothing" in opening(alice)
    alice.replies("yes")
    assert grants(club, alice) == 2
    alice.replies("appeal")
    assert RIGHT in told(club.player("hugh"))


def test_yes_takes_the_first_reading_of_an_ambiguous_theory(club, alice):
    alice.replies("publish it has two 1s")
    assert "(1) it has exactly two 1s" in told(alice)
    alice.replies("yes")
    assert "zendo.contradicted" in alice.last_mail.ids
    assert grants(club, alice) == 2


def test_yes_twice_spends_one_grant(club, alice):
    alice.replies(f"publish {WRONG}")
    offer = alice.last_mail
    for _ in range(2):
        alice.replies("yes", to=offer)
    assert grants(club, alice) == 1


def test_yes_to_a_check_only_checks(club, alice):
    alice.replies(f"check {RIGHT}")
    alice.replies("yes")
    assert "fits every experiment" in told(alice)
    alice.replies("yes")
    assert (grants(club, alice), winners(club)) == (2, [])


@pytest.mark.parametrize("answer", ["yes", "reading 1", "appeal"])
def test_an_answer_to_an_older_offer_does_not_take_the_newer(club, alice, answer):
    alice.replies(f"publish {WRONG}")
    older = alice.last_mail
    alice.replies(f"publish {RIGHT}")
    alice.replies(answer, to=older)
    assert "zendo.answer_outdated" in alice.last_mail.ids
    assert grants(club, alice) == 2
    alice.replies("yes")
    assert winners(club) == [alice.address]


@pytest.mark.parametrize("newer", ["check it has an odd number of digits", "publish it ends with 0", "pass"])
def test_yes_publishes_nothing_after_other_words(club, alice, newer):
    alice.replies(f"publish {RIGHT}")
    alice.replies(newer)
    alice.replies("yes")
    assert grants(club, alice) == 2
    alice.replies("reading 1")
    assert winners(club) == [alice.address]


def test_an_offer_does_not_wait_for_a_later_grant(club, rivals):
    alice, bob = rivals
    bob.replies("conference 10 failure")
    alice.replies("success")
    bob.replies("publish it has at least two 1s or it is exactly 10")
    alice.replies("pass")
    bob.replies(f"conference 01 success\npublish {RIGHT}")
    alice.replies("failure")
    bob.replies("yes")
    assert "zendo.no_grant" in bob.last_mail.ids
    alice.replies("conference 011 failure")
    bob.replies("no")
    assert grants(club, bob) == 1
    bob.replies("yes")
    assert (grants(club, bob), winners(club)) == (1, [])


@pytest.mark.parametrize("under_the_offer", [True, False])
def test_the_right_to_publish_outlasts_another_experiment(club, rivals, under_the_offer):
    alice, bob = rivals
    alice.replies(f"publish {WRONG}")
    offer = alice.last_mail
    bob.replies("1111")
    assert "zendo.offer_stands" in alice.last_mail.ids
    alice.replies("yes", to=offer if under_the_offer else None)
    assert "event.refuted" in alice.last_mail.ids
    assert club.show(1)["waiting_for"] == [alice.address], "her new turn is not the price"
    assert not any("blorp" in mail.text for other in (bob, club.player("hugh")) for mail in other.mails)


def test_only_what_was_offered_keeps_the_right(club, rivals):
    alice, bob = rivals
    alice.replies(f"publish {RIGHT}")
    bob.replies("conference 1111 success")
    alice.replies("publish it has more 1s than 0s")
    assert "zendo.publish_out_of_turn" in alice.last_mail.ids
    alice.replies("reading 1")
    assert winners(club) == [alice.address]


def test_the_mail_that_is_answered_tells_a_conjecture_from_an_answer(club, rivals):
    alice, bob = rivals
    alice.replies(f"publish {RIGHT}")
    offer = alice.last_mail
    bob.replies("conference 1111 success")
    alice.replies("yes")
    assert '"success", "failure" or "reading 1"' in told(alice)
    assert (grants(club, alice), club.show(1)["view"]["conference"]) == (1, "1111")
    alice.replies("yes", to=offer)
    assert winners(club) == [alice.address]


def test_yes_under_the_call_to_a_conference_is_a_conjecture(club, rivals):
    alice, bob = rivals
    bob.replies("conference 1111 success")
    call = alice.last_mail
    alice.replies(f"check {RIGHT}")
    assert "Reply with" in told(alice) and '"yes"' not in told(alice)
    alice.replies("yes", to=call)
    assert grants(club, alice) == 2


def test_a_conjecture_that_comes_too_late_publishes_nothing(club, rivals):
    alice, bob = rivals
    alice.replies(f"publish {RIGHT}")
    bob.replies("conference 1111 success")
    call = alice.last_mail
    club.player("hugh").replies("close")
    alice.replies("yes", to=call)
    assert (grants(club, alice), winners(club)) == (1, [])


def test_yes_is_not_taken_from_a_question_of_the_clubs(club, rivals):
    alice, bob = rivals
    alice.replies(f"publish {RIGHT}")
    bob.replies("draw")
    alice.replies("yes")
    assert "table.game_or_proposal" in alice.last_mail.ids
    alice.replies("disagree\nforget me")
    alice.replies("yes")
    assert "event.solved" not in bob.last_mail.ids
    assert alice.address not in club.show(1)["view"]["grants"]


def test_an_offer_does_not_put_off_the_deadline(club, rivals):
    alice, bob = rivals
    club.wait(days=6)
    bob.replies(f"publish {RIGHT}")
    club.wait(days=1, hours=2)
    assert club.show(1)["waiting_for"] == [alice.address]
    bob.replies("yes")
    assert winners(club) == [bob.address]


def test_a_universes_yes_after_a_check_is_not_taken_for_a_mark(club):
    hugh, alice = club.players("hugh", "alice")
    club.start(f"new zendo marking=manual\n{SET_UP}", hugh, alice)
    alice.replies("01")
    hugh.replies(f"check {RIGHT}")
    hugh.replies("yes")
    assert club.show(1)["view"]["unmarked"] == ["01"]
    hugh.replies("reading 1")
    assert "fits every experiment" in told(hugh)
    hugh.replies("no")
    assert club.show(1)["view"]["table"][-1] == {"experiment": "01", "succeeds": False}


@pytest.mark.parametrize(
    ("law", "answer"), [(RIGHT, "Yes please"), (RIGHT, "reading 1"), ("it has two 1s", "reading 2")]
)
@pytest.mark.parametrize("accepts_first", [True, False])
def test_a_law_under_new_is_offered_and_its_examples_are_kept(club, law, answer, accepts_first):
    hugh, alice = club.players("hugh", "alice")
    hugh.sends(f"new zendo with {alice.address}\nlaw: {law}\nsucceeds: 111\nfails: 000")
    offer = hugh.last_mail
    assert "(1) it " in offer.text
    assert "mailto:" in offer.html
    if accepts_first:
        alice.replies("accept")
        assert club.show(1)["waiting_for"] == [hugh.address]
    hugh.replies(answer, to=None if accepts_first else offer)
    assert "Your law was read as" in told(hugh)
    if not accepts_first:
        alice.replies("accept")
    assert table(club) == ["111", "000"]
    assert not any(words in mail.text for mail in alice.mails for words in (law, "(1)", "starts with"))


@pytest.mark.parametrize("new", ["new zendo", "new zendo with alice@example.org"])
def test_a_declined_law_leaves_the_rest_of_the_set_up(club, new):
    hugh = club.player("hugh")
    hugh.sends(f"{new}\nlaw: {WRONG}\nsucceeds: 111\nfails: 000")
    hugh.replies("no")
    assert "Very well" in told(hugh)
    hugh.replies("law: it starts with 1")
    if "with" in new:
        club.player("alice").replies("accept")
    assert table(club)[:2] == ["111", "000"]


def test_a_replaced_law_waits_for_yes_with_its_examples(club):
    hugh, alice = club.players("hugh", "alice")
    club.start(f"new zendo\n{SET_UP}", hugh, alice)
    hugh.replies("law: it ends with 0 blorp")
    older = hugh.last_mail
    hugh.replies(f"law: {WRONG}\nsucceeds: 01\nfails: 11")
    hugh.replies("yes", to=older)
    assert "zendo.answer_outdated" in hugh.last_mail.ids
    hugh.replies("yes")
    assert "Under your law 11 succeeds" in told(hugh)
    assert table(club) == ["111", "000"]
    hugh.replies("fails: 10")
    hugh.replies("yes")
    assert table(club) == ["01", "10"]


def test_a_yes_to_an_older_law_seals_nothing_before_the_start(club):
    hugh = club.player("hugh")
    hugh.sends(f"new zendo with alice@example.org\nlaw: {WRONG}")
    older = hugh.last_mail
    hugh.replies(f"law: {RIGHT}")
    hugh.replies("yes", to=older)
    assert "zendo.answer_outdated" in hugh.last_mail.ids
    hugh.replies("yes")
    assert "Your law was read as: it starts with" in told(hugh)


def test_a_waiting_game_starts_though_its_stored_law_is_now_refused(tmp_path):
    with TestClub(tmp_path) as club:
        hugh, alice = club.players("hugh", "alice")
        hugh.sends(f"new zendo with {alice.address}\nlaw: it starts with 1")
        with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as database:
            database.execute("UPDATE matches SET body = json_set(body, '$.setup_lines.law', 'it looks pretty')")
        alice.replies("accept")
        assert "Send your law" in hugh.last_mail.text
        hugh.replies("law: it ends with 1")
        assert len(table(club)) == 2
