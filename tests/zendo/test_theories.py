"""Publishing, checking, readings and appeals, where the server judges."""

import codecs
from pathlib import Path

import pytest

from mailgame import laws
from mailgame.core.said import said
from mailgame.games import decode_state
from tests.support.refusals import says

WRONG = "publish it has as many 0s as 1s"
RIGHT = "publish the length is even"
AMBIGUOUS = "it starts with 1 and it ends with 0 or it has an even number of digits"
GIBBERISH = "it has a flibbertigibbet"


@pytest.fixture
def funded(sealed):
    """Each holds a grant, and the game waits for Alice to publish or pass."""
    game = sealed()
    game.earn("Alice", "01")
    return game


def test_a_theory_needs_a_grant(sealed):
    refusal = sealed().refused("Alice", RIGHT)
    assert "zendo.no_grant" in refusal.ids
    assert refusal.suggestions == ("check the length is even",)


def test_a_correct_theory_wins_and_says_what_was_checked(funded):
    answer = funded.send("Alice", RIGHT)
    assert "you win" in answer
    assert "all 131,070 experiments" in answer
    assert funded.result.scores == {1: 1, 2: 0}
    assert "zendo.over" in funded.refused("Bob", "1").ids


def test_the_history_and_the_spoiler_give_the_law_in_rot13(funded):
    assert "zendo.no_spoiler" in funded.refused("Bob", "spoiler").ids
    funded.send("Alice", RIGHT)
    for text in (funded.mail("Bob", history=True).text, funded.send("Bob", "spoiler")):
        assert codecs.encode("an even number of digits", "rot13") in text
        assert "even" not in text


def test_rot13_leaves_no_digit_or_sign_to_be_read(sealed):
    game = sealed("Bot", law="len(s) % 2 == 0")
    game.run_bots()
    assert codecs.encode("len(s) mod two is zero", "rot13") in game.send("Hugh", "spoiler")


def test_one_may_publish_until_the_next_experiment(funded):
    funded.send("Alice", "pass")
    funded.send("Bob", "111")
    key = funded.keys
    funded.send("Bob", WRONG)
    assert funded.keys == key
    assert funded.grants == {"Alice": 1, "Bob": 0}
    funded.send("Alice", "1")
    funded.send("Bob", "0")
    funded.send("Alice", "000")
    funded.send("Bob", "conference 001 success")
    assert "zendo.publish_out_of_turn" in funded.refused("Alice", RIGHT).ids


def test_publishing_ends_the_turn_but_not_the_publishing(funded):
    funded.send("Alice", "pass")
    funded.earn("Bob", "10")
    funded.send("Bob", WRONG)
    assert funded.waiting == ["Alice"]
    funded.send("Bob", RIGHT)
    assert funded.result.winners == (2,)


@pytest.mark.parametrize(
    ("theory", "id"),
    [
        ("it ends with 0", "zendo.contradicted"),
        (GIBBERISH, "zendo.free"),
        ("it looks pretty", "zendo.free"),
    ],
)
def test_a_refused_theory_is_free(funded, theory, id):
    before = funded.keys, funded.table, funded.grants
    assert id in funded.refused("Alice", f"publish {theory}").ids
    assert (funded.keys, funded.table, funded.grants) == before


def test_an_ambiguous_theory_is_settled_by_its_number(funded):
    assert "zendo.no_offer" in funded.refused("Alice", "reading 1").ids
    refusal = funded.refused("Alice", f"publish {AMBIGUOUS}")
    assert refusal.suggestions == ("reading 1", "reading 2", "no", "appeal")
    assert "zendo.no_such_reading" in funded.refused("Alice", "reading 3").ids
    readings = funded.state.scientist(1).draft.readings
    fitting = next(number for number, law in enumerate(readings, 1) if law.holds("0011"))
    assert "zendo.contradicted" in funded.refused("Alice", f"reading {3 - fitting}").ids
    assert "is refuted: 110 fails" in funded.send("Alice", f"reading {fitting}").replace("100", "110")


def test_a_reading_of_a_check_is_only_checked(funded):
    funded.refused("Alice", f"check {AMBIGUOUS}")
    assert "It was read as" in funded.send("Alice", "reading 1")
    assert funded.grants["Alice"] == 1


def test_a_check_says_the_same_of_a_right_theory_and_a_wrong_one(sealed):
    game = sealed()
    for theory in ("the length is even", "it ends with 1"):
        assert "That theory fits every experiment on the table." in game.send("Bob", f"check {theory}")
    assert game.result is None


@pytest.mark.parametrize(
    ("conjecture", "theory", "words", "grants"),
    [
        ("success", RIGHT, "you win", 0),
        ("failure", RIGHT, "as you have no grant", 0),
        ("success", WRONG, "the table now contradicts it: 11 succeeds", 1),
    ],
)
def test_a_theory_sent_with_the_conference_waits_for_the_verdict(sealed, conjecture, theory, words, grants):
    game = sealed()
    game.send("Alice", f"conference 11 {conjecture}", theory)
    assert theory.removeprefix("publish ") not in game.mail("Bob").text
    game.send("Bob", "failure")
    assert words in game.mail("Alice").text
    assert game.grants["Alice"] == grants


def test_a_counterexample_that_is_under_conference_closes_it(sealed):
    game = sealed(order="free")
    game.earn("Alice", "01")
    game.send("Bob", "conference 1 failure")
    game.send("Alice", "publish it has an even number of digits or it is exactly 1")
    assert game.table[3:] == [("1", False)]
    assert game.grants == {"Alice": 0, "Bob": 2}


def test_an_appeal_goes_to_the_universe(funded):
    assert "zendo.nothing_to_appeal" in funded.refused("Alice", "appeal").ids
    assert "appeal" in funded.refused("Alice", f"publish {GIBBERISH}").suggestions
    funded.send("Alice", "appeal")
    assert (funded.waiting, funded.grants["Alice"]) == (["Hugh"], 0)
    assert GIBBERISH in funded.mail("Hugh").text
    assert says(
        funded.refused("Hugh", "refute 11 failure"),
        said("zendo.against_sealed_law", fact=said("zendo.fact", experiment="11", outcome=said("zendo.succeeds"))),
    )
    funded.send("Hugh", "refute 11 success")
    assert (funded.waiting, funded.table[-1]) == (["Bob"], ("11", True))


def test_the_computer_hears_no_appeal(bench):
    game = bench("Alice")
    game.earn("Alice", "1" * 12)
    assert "appeal" not in game.refused("Alice", f"publish {GIBBERISH}").suggestions
    assert "zendo.no_appeals" in game.refused("Alice", "appeal").ids


def test_a_stored_game_with_pending_readings_plays_on(sealed):
    game = sealed("Alice")
    game.state = decode_state(game.game, Path(__file__).with_name("pending_readings.json").read_text(), 1)
    assert "(2) it has at least two 1s" in game.refused("Alice", "yes").details
    assert "you win" in game.send("Alice", "reading 2")


@pytest.fixture
def unprovable(monkeypatch):
    """No two laws can be proved the same."""
    find = laws.counterexample

    def counterexample(*arguments):
        if found := find(*arguments):
            return found
        raise laws.Unsettled("That could not be settled.")

    monkeypatch.setattr(laws, "counterexample", counterexample)


@pytest.mark.parametrize("held", [True, False])
def test_an_unsettled_theory_neither_wins_nor_costs(sealed, unprovable, held):
    game = sealed()
    game.send("Alice", "conference 11 success", *[RIGHT] * held)
    game.send("Bob", "failure")
    if not held:
        game.send("Alice", RIGHT)
    assert "neither refute your theory nor prove it" in game.mail("Alice").text
    assert "length is even" not in game.mail("Bob").text
    assert (game.result, game.grants["Alice"], game.waiting) == (None, 1, ["Alice"])
    game.send("Alice", "appeal")
    assert "Alice wins" in game.send("Hugh", "correct")


def test_a_bot_does_not_repeat_an_unsettled_theory(sealed, unprovable):
    game = sealed("Bot")
    game.run_bots()
    assert any(event.kind == "unsettled" for event in game.log)
    assert game.result.winners == (0,)
