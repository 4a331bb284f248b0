"""Moves in the words that people use for each game."""

import pytest

from mailgame.games.zendo.spoken_bits import bits_in
from mailgame.reading.move_line import spelt_out
from scripts.sentences.situations import tables_in
from tests.reading.test_sentences import outcome

PLAYED_OR_OFFERED = {
    "quantum": {
        "5-6": ["The centre square and the one on its right, please.", "5 and the box to the right of it"],
        "2-5": ["middle square and the one above it"],
        "2-3": ["top row, middle and right"],
        "3-5": ["north east and centre"],
        "1-2": ["the first two boxes", "top row, first two"],
        "3-6": ["right-hand column, top two", "the top two squares of the right column"],
        "5-9": ["Right, 5-9 again to close the loop."],
    },
    "collapse": {"collapse 1": ["left", "collapse 1 GET REKT"], "collapse 2": ["option B"]},
    "ultimate": {
        "5-5": ["dead centre"],
        "1-6": ["board 1, right middle"],
        "5-2": ["Middle board, top row, middle square"],
        "1-9": ["big square 1, little square 9", "The ninth box of the first board"],
        "3-7": ["top right section, bottom left spot"],
    },
    "prophecies": {
        "a3 x": ["I am crossing out a3", "Strike through A3 please", "a3 is crossed out"],
        "c1 2": ["a 2 in the middle of the top row"],
        "b1 2": ["a 2 to the right of a1"],
        "c2 1": ["1 just above the centre"],
        "b5 2": ["bottom row, second column: 2"],
    },
    "lap": {
        "probe a4-c6": ["lol no. bottom left 3x3", "three by three in the bottom left", "bottom left quarter"],
        "probe a1-f2": ["the top two rows", "rows 1 and 2", "the first and second rows"],
        "probe d1-f6": ["What about the right half?", "last 3 columns", "right side"],
        "probe c3-d4": ["the middle four squares"],
        "probe b2-d4": ["3x3 starting at b2"],
    },
    "zendo": {
        "experiment 0000": ["four zeros", "How about four zeros?"],
        "experiment 1110": ["three ones then a zero", "Please try three 1s followed by a 0"],
        "experiment 1001": ["one double zero one"],
    },
    "hangman": {"guess z": ["zed"], "guess letter": ["L-E-T-T-E-R"], "guess e": ["e pls ur words are so easy"]},
    "clash": {"keep i": ["drop A"], "keep a": ["get rid of the I"]},
}


@pytest.mark.parametrize(
    ("situation", "move", "typed"),
    [(at, move, each) for at, moves in PLAYED_OR_OFFERED.items() for move, ways in moves.items() for each in ways],
)
def test_a_described_move_is_found(situation, move, typed):
    assert spelt_out(outcome(situation, typed)[1:].lower(), tables_in(situation)) == move


@pytest.mark.parametrize(
    ("situation", "typed"),
    [
        ("quantum", "top left, the centre or the one next to it"),
        ("quantum", "the top left and the one above it"),
        ("ultimate", "In the middle board I'll take the one beside the centre"),
        ("lap", "rows 1 and 4"),
        ("lap", "the middle 3x3"),
        ("zendo", "I think the rule is\ntwo zeros"),
        ("zendo", "it has three ones"),
    ],
)
def test_a_description_that_settles_nothing_is_not_played(situation, typed):
    assert not outcome(situation, typed).startswith("!")


def test_a_long_run_of_spoken_bits_that_comes_to_nothing_is_given_up():
    assert not bits_in("try two ones " + "and one one " * 60 + "perhaps .")
