"""What the club suggests has been tried, and `yes` under that mail takes it."""

import subprocess
import sys

import pytest

from mailgame.store import Work
from mailgame.testing import write_mail
from tests.support.playing import EVEN, pairs, table, told


@pytest.fixture
def duel(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    return club, alice, bob


@pytest.mark.parametrize("how", ["yes", "Yes please!", "button"])
def test_an_offer_is_taken_by_yes_or_by_its_button(duel, how):
    club, alice, _ = duel
    alice.replies("I wonder whether 3-6 is any good")
    assert pairs(club) == {} and "offers.did_you_mean" in alice.last_mail.ids
    alice.follows(alice.last_mail.links["3-6"]) if how == "button" else alice.replies(how)
    assert pairs(club) == {"X1": [3, 6]}


def test_yes_under_a_later_or_an_earlier_mail_takes_nothing(duel):
    club, alice, bob = duel
    earlier = alice.last_mail
    alice.replies("Perhaps I should resign")
    offer = alice.last_mail
    bob.replies("say coffee on Friday?")
    for mail in (alice.last_mail, earlier):
        alice.replies("yes", to=mail)
        assert club.show(1)["status"] == "playing"
    alice.replies("yes", to=offer)
    assert club.show(1)["status"] == "finished"


@pytest.mark.parametrize("first", ["yes", "no"])
def test_an_offer_is_answered_once(club, first):
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies("I wonder whether 0110011001 is any good")
    offer = alice.last_mail
    alice.replies(first)
    alice.replies("yes", to=offer)
    assert "offers.taken" in alice.last_mail.ids
    assert table(club)[2:] == ["0110011001"] * (first == "yes")


def test_an_offered_move_is_not_played_on_another_position(duel):
    club, alice, bob = duel
    alice.replies("I wonder whether 3-6 is any good")
    offer = alice.last_mail
    alice.replies("1-2")
    bob.replies("4-7")
    alice.replies("yes", to=offer)
    assert len(pairs(club)) == 2 and "table.moved_on" in alice.last_mail.ids


def test_what_would_be_refused_is_not_offered_but_explained(duel):
    _, alice, _ = duel
    alice.replies("I wonder whether 1-9 is any good")
    assert "1-9" not in alice.last_mail.links and "offers.would_fail" in alice.last_mail.ids


def test_trying_a_suggestion_changes_nothing(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new quantun with {bob.address}")
    assert bob.mails == []
    alice.replies("yes")
    assert bob.last_mail.game == 1


def test_yes_outside_a_game_proves_the_address_too(wary_club):
    alice, bob = wary_club.players("alice", "bob")
    alice.sends(f"new quantun with {bob.address}")
    alice.sends("yes")
    alice.sends("confirm")
    assert bob.mails == []
    alice.replies("yes", to=alice.mails[0])
    assert bob.last_mail.game == 1


def test_yes_answers_the_offer_where_it_could_be_a_conjecture(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    club.start(EVEN, alice, bob, carol)
    bob.replies("conference 011 success")
    carol.replies("I wonder whether I should say failure")
    assert "zendo.ask_conjecture" not in carol.last_mail.ids
    carol.replies("yes")
    assert club.show(1)["view"]["grants"] == {bob.address: 0, carol.address: 1}


def test_yes_to_a_reading_of_a_theory_outlives_an_offer(club):
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies("check it has an even nubmer of ones")
    readings = alice.last_mail
    alice.replies("I wonder whether 0110011001 is any good")
    alice.replies("reading 1", to=readings)
    assert "answer.not_done" not in alice.last_mail.ids and len(table(club)) == 2


def test_yes_from_another_address_waits_for_the_owner(duel):
    club, alice, _ = duel
    alice.replies("I wonder whether 3-6 is any good")
    offer = alice.last_mail
    club.deliver(write_mail("work@example.org", offer["Reply-To"], f"Re: {offer.subject}", "yes", date=club.now))
    assert pairs(club) == {}
    alice.replies("confirm")
    assert pairs(club) == {"X1": [3, 6]}


def test_the_answer_says_what_a_sentence_was_read_as(duel):
    club, alice, _ = duel
    alice.replies("I think I'll have 3 and 6")
    assert pairs(club) == {"X1": [3, 6]} and "offers.understood" in alice.last_mail.ids and '"3-6"' in told(alice)


def test_a_vague_yes_brings_the_offer_back(duel):
    club, alice, _ = duel
    alice.replies("I give up")
    alice.replies("Yes, the pub on Mill Street")
    assert club.show(1)["status"] == "playing"
    alice.replies("OK")
    assert club.show(1)["status"] == "finished"


def test_a_yes_that_goes_on_takes_an_offer_unless_it_is_grave(duel):
    club, alice, _ = duel
    alice.replies("I resign")
    alice.replies("Yes, and give my love to the twins")
    assert club.show(1)["status"] == "playing" and "resign" in told(alice)
    alice.replies("Maybe 3 and 6")
    alice.replies("Yes, and give my love to the twins")
    assert pairs(club) == {"X1": [3, 6]}


def test_a_rematch_may_name_a_level(club):
    alice = club.player("alice")
    alice.sends("zendo")
    alice.replies("I give up")
    alice.replies("rematch hard")
    assert Work(club.app.database, club.now).matches[2].level == "hard"


def test_the_law_may_be_set_in_a_sentence(club):
    alice, bob = club.players("alice", "bob")
    club.start("new zendo\nThe law is: it ends with 0", alice, bob)
    assert club.show(1, alice)["view"]["law"] == "it ends with 0"


def test_a_plain_move_does_not_load_the_reader_of_sentences():
    script = "from mailgame.reading import Script; import sys; Script('Hi,\\nhelp\\nThanks,\\nAl').ahead(())"
    script += "; sys.exit('mailgame.reading.prose' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_word_that_spoils_a_move_is_not_dropped(club):
    alice = club.player("alice")
    alice.sends("new zendo tabletop")
    alice.replies("Let's try r1> on b2")
    assert "answer.not_done" in alice.last_mail.ids and len(table(club)) == 2
