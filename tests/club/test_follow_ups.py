"""What is offered after a mail that went well."""

import pytest

from tests.support.playing import pairs


@pytest.mark.parametrize("answer", ["yes", "ok do that"])
def test_a_hint_is_an_offer(club, answer):
    alice = club.player("alice")
    alice.sends("new quantum easy")
    before = len(pairs(club))
    alice.replies("hint")
    assert len(pairs(club)) == before
    alice.replies(answer)
    assert len(pairs(club)) > before


def test_a_hint_is_not_offered_once_the_mail_has_moved(club):
    alice = club.player("alice")
    alice.sends("new quantum easy")
    alice.replies("hint\n1-5")
    assert "solo.play_hint" not in alice.last_mail.ids


def test_whoever_moves_while_away_is_offered_back(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("away for ten days")
    club.wait(days=1)
    alice.replies("1-5")
    alice.replies("yes")
    assert "settings.back" in alice.last_mail.ids


@pytest.mark.parametrize("game", ["quantum with bob@example.org", "hangman with bob@example.org, carol@example.org"])
def test_the_host_hears_of_a_refusal_and_the_guest_may_say_why_once(club, game):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new {game}")
    bob.replies("decline\n\nYou still owe me a coffee.")
    assert "has declined" in alice.last_mail.text and "coffee" not in alice.last_mail.text
    bob.replies("yes")
    bob.replies("say and a biscuit")
    assert "coffee" in alice.last_mail.text and "biscuit" not in alice.last_mail.text
