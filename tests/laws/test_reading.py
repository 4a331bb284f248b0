"""Theories that must be read, and read rightly."""

import json
from collections import Counter
from pathlib import Path

import pytest

from mailgame import laws
from tests.laws.wordings import assert_read_back, read, wordings

SHARED = Path(__file__).resolve().parents[3] / "shared" / "testdata"
BIGGEST = "a group which is bigger than every other group that the experiment contains"


def marks_as(law, succeeds, fails):
    home = laws.world(law.world)
    marks = home.marks(law.tree, [*map(home.read, (*succeeds, *fails))])
    return marks.tolist() == [True] * len(succeeds) + [False] * len(fails)


def outcomes(rows):
    """How many were played, offered or missed. None may be played wrongly."""
    found = Counter()
    for world, text, succeeds, fails in rows:
        played, readings = read(text, world)
        right = any(marks_as(law, succeeds, fails) for law in readings)
        assert right or not played, text
        found["played" if played else "offered" if right else "missed"] += 1
    return found


@pytest.mark.parametrize("part", range(4))
@pytest.mark.parametrize("world", laws.WORLDS)
def test_wordings_in_many_voices(world, part):
    ours = [each for each in wordings() if each.world == world][part::4]
    found = outcomes(ours)
    assert found["played"] >= 0.68 * len(ours) > 30
    assert found["missed"] <= 0.13 * len(ours)
    for played, readings in (read(each.text, world) for each in ours):
        if played:
            assert_read_back(readings[0])


@pytest.mark.skipif(not SHARED.exists(), reason="the outside wordings are not beside this checkout")
@pytest.mark.parametrize(("name", "share"), [("theories", 0.9), ("theory-traps", 0.8)])
def test_outside_wordings(name, share):
    rows = [json.loads(line) for line in (SHARED / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]
    assert not any(read(row["text"], row["world"])[0] for row in rows if "refuse" in row)
    found = outcomes((row["world"], row["text"], row["succeeds"], row["fails"]) for row in rows if "refuse" not in row)
    assert found["played"] + found["offered"] >= share * found.total()


def test_the_two_admissible_laws_of_the_rule_book():
    assert marks_as(laws.parse("An experiment contains a red piece", "pyramids"), ["r1", "b2+r3"], ["g1 y2"])
    assert marks_as(laws.parse("An experiment contains only one piece", "pyramids"), ["g3"], ["g3+g3", "r1 b1"])


def test_the_two_mended_laws_differ_on_a_lone_group():
    any_number = laws.parse(f"An experiment contains {BIGGEST}")
    several = laws.parse(f"The experiment has more than one group, and there is {BIGGEST}")
    assert marks_as(any_number, ["000", "0010"], ["0011", "01"])
    assert marks_as(several, ["0010"], ["000", "0011", "01"])


@pytest.mark.parametrize(
    ("world", "text", "succeeds", "fails"),
    [
        ("bits", "it ends with exactly two 0s followed by a 1", ["001", "1001"], ["0001", "01"]),
        ("bits", "it ends with at most two 0s followed by a 1", ["1", "01001"], ["0001"]),
        ("bits", "it ends with two 0s followed by a 1", ["001", "0001"], ["01"]),
        ("bits", "it starts with a 1 then exactly two 0s", ["100", "10010"], ["1000"]),
        ("bits", "it starts with some 1s then a single 0", ["110", "1010"], ["1100"]),
        ("bits", "it has exactly two 0s then a 1", ["001", "10011"], ["0001"]),
        ("words", "it starts with a t then exactly one vowel", ["to", "tin"], ["tea"]),
    ],
)
def test_a_ceiling_holds_at_the_open_end_of_a_stretch(world, text, succeeds, fails):
    law = laws.parse(text, world)
    assert marks_as(law, succeeds, fails)
    again = laws.parse(str(law), world)
    assert str(again) == str(law) and laws.counterexample(again, law) is None


@pytest.mark.parametrize(
    "text",
    [
        "its binary value is less than 2⁸",
        r"it matches /^0\W*1$/",
        r'it matches "^1\D"',
        "it starts with a 1 then exactly two 01s",
    ],
)
def test_what_would_lose_its_meaning_is_not_played(text):
    with pytest.raises(laws.LawError):
        laws.parse(text)


def test_bobs_zeros_before_ones():
    text = "An experiment succeeds if it has some number of zeros, possibly none, before a string of consecutive ones"
    assert laws.parse(text) == laws.parse("it matches 0*1+")
    assert not laws.parse(text).holds("0101")


@pytest.mark.parametrize(
    ("world", "text", "plainly"),
    [
        ("bits", "it doesn't start with 0 or end with 1", "it starts with 1 and it ends with 0"),
        ("bits", "it doesn't start with 0 or ends with 1", "it starts with 1 or it ends with 1"),
        ("bits", "(contains 00 or 11) and starts with 1", "starts with 1 but does not alternate"),
        ("bits", "it fails if it has 00 or 11", "the digits alternate"),
        ("bits", "it has 00 or 11, and it ends with 1", "(it contains 00 or it contains 11) and it ends with 1"),
        ("bits", "if the length is even the first bit is 1", "it has an odd number of digits or it starts with 1"),
        ("bits", "anything that starts with a zero is good", "it starts with 0"),
        ("bits", "the digits add up to 3", "it has exactly three 1s"),
        ("bits", "four 1s in a row somewhere", "it contains 1111"),
        ("bits", "all the 0s come before all the 1s", "it does not contain 10"),
        ("bits", "each run is longer than the one before it", "the runs are in strictly rising order of length"),
        ("bits", "a 1 is never followed by a 1", "it does not contain 11"),
        ("bits", "the third digit is not 0", "it matches /^..1/"),
        ("bits", "reading left to right, the 0s never outnumber the 1s", "in every prefix, (#1s >= #0s)"),
        ("bits", "it has no 00, i.e. no two 0s are adjacent", "it does not contain 00"),
        ("bits", "a palindrome, such as 101 or 0110", "it is a palindrome"),
        ("bits", "len(s) > 4 && s[0] == '1' || s[-1] == '0'", "(length > 4 and it starts with 1) or it ends with 0"),
        ("bits", "s[:len(s)//2] == s[len(s)//2:]", "it is one block written twice"),
        ("bits", "'0' not in s.strip('0')", "it has at most one run of 1s"),
        ("words", "it needs a j, a q, an x or a z in it", "it has any of j/q/x/z"),
        ("words", "second letter a vowel, last letter s", "it matches /^.[aeiou](.*s)$/"),
        ("words", "the first letter comes before the last letter", "w[0] < w[-1]"),
        ("words", "it has atleast 3 diffrent vowels", "it has at least three different vowels"),
        ("words", "the letters are in ascending order (ties allowed)", "the letters are in alphabetical order"),
        ("words", "STARTS WITH A VOWEL AND ENDS IN S", 'it starts with a vowel and it ends with "s"'),
        ("words", "at least two letters are repeated", "the number of repeated letters is at least 2"),
        ("words", "it has exactly one letter that appears more than once", "the number of repeated letters is 1"),
        ("words", "It's about the vowels: alphabetical order", "the vowels are in alphabetical order"),
        ("bits", "It's all about the ends: they have to match.", "s[0] == s[-1]"),
        ("bits", "only 1s in odd positions", "no 0 is in an odd position"),
        ("pyramids", "at least one red and one blue", "it has a red piece and it has a blue piece"),
        ("pyramids", "not red or blue", "every piece is green or yellow"),
        ("pyramids", "if there is a red piece, it is large", "every red piece is large"),
        ("pyramids", "only small pieces are red", "every red piece is small"),
        ("pyramids", "there's exactly one large piece and it is red", "count(large) == 1 and count(red, large) == 1"),
        ("pyramids", "every group starts with a red piece", "all(g[0].color == 'red' for g in groups)"),
        ("pyramids", "touching pieces have different colours", "forall p, q: touches(p, q) -> p.color != q.color"),
        ("bits", "mostly ones and the last one is a zero", "it has more 1s than 0s and it ends with 0"),
        ("bits", "the first one is the same as the last one", "s[0] == s[-1]"),
        ("bits", "the second to last one has to be a 0", "it matches /0.$/"),
        ("bits", "the first digit is a 0 but the last one isn't", "it matches /^0.*1$/"),
        ("bits", "no block of just one digit on its own", "every run has at least two digits"),
        ("bits", "it's either exactly one zero or exactly four zeros", "#0s == 1 || #0s == 4"),
        ("bits", "it can't have a single 0", "it has no 0s"),
        ("bits", "it contains a 1 and then right after it a 0", "it contains 10"),
        ("bits", "whenever there's a 1 there's a 0 right after it", "every 1 is followed by a 0"),
        ("bits", "you never get more than three of the same digit on the trot", "neither 0000 nor 1111"),
        ("bits", "it works when it ends in 1 and fails when it doesn't", "it ends with 1"),
        ("bits", "not only does it start with 1 but it also ends with 0", "it matches /^1.*0$/"),
        ("bits", "look at the third digit, it has to be a 1", "it matches /^..1/"),
        ("bits", "anything longer than 5 digits is a no go", "it has at most five digits"),
        ("bits", "the ones and zeros are evenly split", "as many 0s as 1s"),
        ("bits", "it contains 110 but must not end with it", "it contains 110 and it does not end with 110"),
        ("words", "the final letter also appears earlier in the word", "the last letter appears again"),
        ("words", "vowel start, consonant end", "it starts with a vowel and it ends with a consonant"),
        ("bits", "it fails when it has 000, unless it ends in 1, in which case it's fine", "no 000 or it ends in 1"),
        ("bits", "zeros and ones must be present in equal numbers", "as many 0s as 1s"),
        ("bits", "you're allowed two zeros at most", "it has at most two 0s"),
        ("bits", "the length is a Fibonacci number (1, 2, 3, 5, 8, 13)", "the length is a Fibonacci number"),
        ("words", "steer clear of the letter e", "it has no e"),
        ("words", "vowels and consonants have to take it in turns", "it alternates between vowels and consonants"),
        ("pyramids", "no size 3s", "it has no large piece"),
        ("pyramids", "they've all got to be the same size", "all the pieces are the same size"),
        ("pyramids", "all the blue ones have to be large, if there are any", "every blue piece is large"),
        ("pyramids", "you can't have red without blue", "it has no red piece or it has a blue piece"),
        ("pyramids", "there's exactly one gap", "it has exactly two groups"),
        ("pyramids", "the one on the left has to be blue", "it starts with a blue piece"),
    ],
)
def test_wordings_that_are_easily_misread(world, text, plainly):
    meant = laws.parse(plainly, world)
    assert any(laws.counterexample(law, meant) is None for law in read(text, world)[1])


@pytest.mark.parametrize(
    ("world", "text", "plainly"),
    [
        ("bits", "1s in odd positions only", "no 1 is in an even position"),
        ("bits", "there are at least two zeros between any two ones", "it contains neither 11 nor 101"),
        ("bits", "once you've had a 1 you can't have any more 0s", "it does not contain 10"),
        ("bits", "check the last digit: if it's a 0 it works", "it ends with 0"),
        ("bits", "the zeros never double up", "it does not contain 00"),
        ("bits", "if you read it backwards you get the same thing", "it is a palindrome"),
        ("bits", "It's the zeros that matter, you need at least two of them.", "it has at least two 0s"),
        ("bits", "it needs zeros, exactly two", "it has exactly two 0s"),
        ("bits", "two zeros is the most you can have", "it has at most two 0s"),
        ("bits", "once it goes to 1 it stays 1", "it does not contain 10"),
        ("words", "an odd number of letters, so 3, 5, 7 etc", "its length is odd"),
        ("pyramids", "it has a red 2", "it has a medium red piece"),
    ],
)
def test_wordings_beyond_the_grammar_are_not_played_as_something_else(world, text, plainly):
    played, readings = read(text, world)
    assert not played or laws.counterexample(readings[0], laws.parse(plainly, world)) is None


@pytest.mark.parametrize(
    "frame",
    [
        "{} not sure though",
        "Go on then, {}.",
        "Bit of a guess but {}",
        "Nan does the crossword and she says {}",
        "Right, put me down for {}",
        "After much arguing, we think {}",
        "We're going with {}, if you ask me",
        "{}, according to Grandad",
        "{}, like a kid in a queue",
        "{} (fingers crossed)",
        "{}. That's my story and I'm sticking to it.",
    ],
)
def test_small_talk_leaves_the_law_first(frame):
    assert read(frame.format("it starts with 1"), "bits")[1][0] == laws.parse("it starts with 1")
