"""Whole games by mail, scored a second time by the plain referee."""

import re
from pathlib import Path
from random import Random

import pytest

from mailgame.games.cat import cat_rules
from tests.support.cat import WITHOUT_PARADOX, Referee, Stacked, spelt

NAMES = ["alice", "bob", "carol", "dave", "erin"]
MANUAL = (Path(__file__).parents[2] / "docs" / "cat.md").read_text(encoding="utf-8")


@pytest.fixture
def deal_with(monkeypatch):
    """Hands the dealer its own chance, so that a test knows the deal."""
    deal = cat_rules.deal
    return lambda rng: monkeypatch.setattr(
        cat_rules, "deal", lambda seats, rounds, _, *past: deal(seats, rounds, rng, *past)
    )


def begin(club, seats, discards=None, predictions=None):
    """Play up to the first lead, each player sending a single mail."""
    players = [club.player(name) for name in NAMES[:seats]]
    number = club.start("new cat", *players)
    views = [club.show(number, player)["view"] for player in players]
    hands = [view["hand"] for view in views]
    predictions = predictions or [(1, 3)[seat % 2] for seat in range(seats)]
    for seat in reversed(range(seats)):
        rank = discards[seat] if discards else hands[seat][seat]
        hands[seat].remove(rank)
        players[seat].replies(f"discard {rank}" + (f"\npredict {predictions[seat]}" if seats > 2 else ""))
    return players, number, Referee(hands, predictions, views[0]["blocked"])


def assert_scored_as(club, number, players, referee):
    shown, scores = club.show(number, players[0]), referee.scores()
    assert shown["status"] == "finished"
    assert [shown["scores"][player.address] for player in players] == scores
    assert [shown["view"]["tricks"][player.address] for player in players] == referee.tricks
    assert shown["winners"] == [
        player.address for player, score in zip(players, scores, strict=True) if score == max(scores)
    ]
    for player, score in zip(players, scores, strict=True):
        assert f"You scored {score}:" in player.last_mail.text
        assert ("Paradox!" in player.last_mail.text) == (referee.culprit is not None)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_a_random_round_ends_in_a_paradox(club, deal_with, seats):
    deal_with(rng := Random(seats))
    players, number, referee = begin(club, seats)
    while cards := referee.choices():
        player = players[referee.turn]
        assert sorted(club.show(number, player)["legal_moves"]) == cards
        player.replies(card := rng.choice(cards))
        referee.play(card)
    assert referee.culprit is not None
    assert_scored_as(club, number, players, referee)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_a_round_without_a_paradox(club, deal_with, seats):
    script = WITHOUT_PARADOX[seats]
    deal_with(Stacked(script.hands.split(), script.spare))
    players, number, referee = begin(club, seats, script.discards, script.predictions)
    for card in script.plays.split():
        if len(referee.legal()) > 1:
            players[referee.turn].replies(card)
        referee.play(spelt(card))
    assert (referee.culprit, referee.scores()) == (None, script.scores)
    assert_scored_as(club, number, players, referee)


def test_alone_you_play_two_bots_for_as_many_rounds_as_you_ask(club):
    alice = club.player("alice")
    number = club.start("new cat rounds=2 level=easy", alice)
    assert len(club.show(number, alice)["view"]["tricks"]) == 3
    while lines := club.show(number, alice)["legal_moves"]:
        alice.replies(lines[0])
    shown = club.show(number, alice)
    assert (shown["status"], shown["view"]["round"]) == ("finished", 2)
    assert "Round 2 is over." in alice.last_mail.text


def test_an_illegal_play_changes_nothing_and_gets_the_rule_and_the_legal_moves(club, deal_with):
    deal_with(Stacked(WITHOUT_PARADOX[3].hands.split()))
    (alice, *_), number, _ = begin(club, 3)
    before = club.show(number, alice)
    alice.replies("Red 4 please")
    assert club.show(number, alice) == before
    assert "cat.red_not_led" in alice.last_mail.ids
    assert all(line in alice.last_mail.text for line in before["legal_moves"])


def test_a_prediction_may_follow_the_discard_in_a_later_mail(club):
    alice, bob, carol = players = [club.player(name) for name in NAMES[:3]]
    number = club.start("new cat", *players)
    bob.replies(club.show(number, bob)["legal_moves"][0])
    bob.replies("predict 4")
    assert "event.prediction_waits" in bob.last_mail.ids
    for player in (carol, alice):
        player.replies(club.show(number, player)["legal_moves"][0])
    assert "predicted" not in alice.last_mail.text
    alice.replies("1")
    assert "Bob predicted 4 tricks." in carol.last_mail.text


@pytest.mark.parametrize(("seats", "status"), [(2, "finished"), (3, "playing")])
def test_lateness_forfeits_a_game_for_two_and_otherwise_a_bot_plays(club, seats, status):
    players, number, _ = begin(club, seats)
    club.wait(days=8)
    shown = club.show(number, players[1])
    assert (shown["status"], len(shown["view"]["tokens"])) == (status, seats - 2)
    assert ("event.exposed" in players[1].last_mail.ids) == (seats == 2)


@pytest.mark.parametrize("line", re.findall(r"^\| `(new cat.*?)`", MANUAL, re.M))
def test_the_manuals_ways_to_start_work(club, line):
    alice = club.player("alice")
    alice.sends(line)
    assert club.show(1, alice)["status"] == ("forming" if "with" in line else "playing")


def test_a_discard_stands_though_the_prediction_beside_it_is_impossible(club):
    alice = club.player("alice")
    alice.sends("new cat")
    lowest = club.show(1, alice)["view"]["hand"][0]
    alice.replies(f"discard {lowest} and predict 2")
    assert "it must be 1, 3 or 4 tricks" in alice.last_mail.text
    alice.replies("3")
    view = club.show(1, alice)["view"]
    assert (view["discard"], view["predictions"][alice.address]) == (lowest, 3)
