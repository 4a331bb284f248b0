"""Wordings in which a word is shared, left out or referred back to. Every word parses, but not in the plain way."""

import pytest

from mailgame import laws
from mailgame.games.zendo.report import readable

CASES = [
    (
        "words",
        "there is a vowel at the start but not at the end",
        "it starts with a vowel and it ends with a consonant",
    ),
    ("bits", "there are three 0s in a row at the end", "it ends with 000"),
    ("words", "a vowel always comes first", "it starts with a vowel"),
    ("bits", "it isn't all 1s or all 0s", "it has a 0 and it has a 1"),
    ("words", "it works if it has an e, but only if it has 5 letters", "it has an e and it has five letters"),
    ("bits", "it never has 000 or has 111", "neither 000 nor 111"),
    ("pyramids", "the reds are all small or all medium", "every red is small or every red is medium"),
    ("pyramids", "the first is red or all are small", "it starts with a red or every piece is small"),
    ("words", "it starts with a e or i", "it starts with a, e or i"),
    ("pyramids", "reds only are large", "every large piece is red"),
    ("words", "it only uses two letters", "it has exactly two different letters"),
    ("words", "it uses any letter but e", "it has no e"),
    ("bits", "it starts with 1 and two 0s", "it starts with 100"),
    ("words", "it has an e, and a u if it has a q", "it has an e, and (if it has a q, then it has a u)"),
    ("pyramids", "there is a red or blue large piece", "it has a large red or it has a large blue"),
    ("pyramids", "all pips are odd", "it has no medium piece"),
    ("words", "it must have an e but it can't be the last letter", "it has an e and it does not end with e"),
    ("bits", "it starts with 1 or 00 somewhere", "it starts with 1 or it contains 00"),
    ("words", "anything but a double letter", "it has no double letter"),
    ("bits", "no more than two 1s or two 0s in a row", "neither 000 nor 111"),
    ("pyramids", "no red and blue touch", "no red touches a blue"),
    ("pyramids", "it has a red and a blue and both are large", "it has a large red and it has a large blue"),
    ("pyramids", "two pieces touch and they are both red", "a red touches a red"),
    (
        "words",
        "the first letter is a vowel but not the last letter",
        "it starts with a vowel and it ends with a consonant",
    ),
    ("bits", "there is an even number of 1s but not 0s", "it has an even number of 1s and it has an odd number of 0s"),
    ("words", "it has vowels but only e", "it has an e and every vowel is an e"),
    ("bits", "the first and last digits are 1 and 0", "it starts with 1 and it ends with 0"),
    ("words", "it has a double letter at the end", "the last two letters are the same"),
    ("bits", "if it starts with 1 it ends with 1, otherwise it fails", "it starts with 1 and it ends with 1"),
    ("words", "the first letter is between a and m", "it starts with a letter from a to m"),
    ("bits", "it starts with 1 followed by only 0s", "it matches /^10*$/"),
    ("bits", "there are more runs of 1s than 0s", "it has more runs of 1s than runs of 0s"),
    ("words", "there are not as many vowels as consonants", "it has fewer vowels than consonants"),
    ("pyramids", "it must have a red but a blue is not required", "it has a red"),
    ("words", "it has only one vowel which is e", "it has exactly one vowel and it has an e"),
    ("bits", "it is a single run of 1s", "every digit is a 1"),
    ("bits", "a 1 is never followed by another", "it does not contain 11"),
    ("bits", "there is only one run of 1s and its length is odd", "it matches /^0*1(11)*0*$/"),
    ("words", "it has a double o or e", 'it contains "oo" or it contains "ee"'),
    ("pyramids", "there are reds but no large ones", "it has a red and it has no large red"),
    ("pyramids", "any two pieces are different sizes", "no size appears more than once"),
    ("pyramids", "no blues unless they are small", "every blue is small"),
    ("pyramids", "there are more small than large greens", "it has more small greens than large greens"),
    (
        "words",
        "the first letter is a consonant, the last a vowel",
        "it starts with a consonant and it ends with a vowel",
    ),
    ("words", "it ends with e, not starts with e", "it ends with e"),
    ("pyramids", "red and green pieces are small", "every red is small and every green is small"),
    (
        "pyramids",
        "there are exactly two smalls, one red and one green",
        "it has exactly two smalls and it has a small red and it has a small green",
    ),
    ("pyramids", "only the first piece can be large", "every large piece is in the first position"),
    ("bits", "digit sum 6+", "it has at least six 1s"),
    ("words", "It has a vowel. The first one is e.", "the first vowel is an e"),
    ("words", "it contains a or e at least twice", "it has at least two a's or it has at least two e's"),
    (
        "pyramids",
        "it has a red, a yellow and a blue, from left to right",
        "a red is left of a (yellow that is left of a blue)",
    ),
    ("pyramids", "each must have a small and a medium blue block", "it has a small blue and it has a medium blue"),
    ("bits", "the first two digits are different from each other", "s[0] != s[1]"),
    ("pyramids", "it has one or more of red and green", "it has a red and it has a green"),
    ("words", "it is free of both i and u", "it has no i and it has no u"),
]


@pytest.mark.parametrize(("world", "text", "meant"), CASES)
def test_it_is_played_as_it_was_meant_or_not_at_all(world, text, meant):
    law, read = laws.parse(meant, world), readable(text, world)
    assert read is None or laws.counterexample(read, law) is None, str(read)
