"""Notation means what it means to a programmer, or is not read."""

import re
import warnings
from collections import namedtuple
from contextlib import suppress
from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

from mailgame import laws
from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.notation import read_code, read_term

Piece = namedtuple("Piece", "color size")
COLOURS = {colour[0]: colour for colour in t.COLOURS}


class Pieces(list):
    """A row of pyramids, with its groups."""

    def __init__(self, experiment):
        groups = [group.split("+") for group in experiment.split()]
        self.groups = [[Piece(COLOURS[colour], int(size)) for colour, size in group] for group in groups]
        super().__init__(piece for group in self.groups for piece in group)
        self.touching = [pair for group in self.groups for pair in pairwise(group)]

    def of(self, colour):
        return sum(piece.color == colour for piece in self)


@cache
def experiments(world):
    rng = Random(0)
    if world == "bits":
        return ["".join(digits) for length in range(1, 9) for digits in product("01", repeat=length)]
    if world == "words":
        alphabets = ["aet", "planetsio", t.LETTERS]
        return ["".join(rng.choices(rng.choice(alphabets), k=rng.randint(1, 7))) for _ in range(500)]
    pieces = ["".join(each) for each in product(" +", "rygb", "123")]
    return ["".join(rng.choices(pieces, k=rng.randint(1, 5)))[1:] for _ in range(500)]


MEANINGS = {
    "bits": {
        "len(s) % 2 == 0": [lambda s: len(s) % 2 == 0],
        "return len(s) % 3;": [lambda s: len(s) % 3],
        "lambda s: s[0] != s[-1] && s.count('1') > 2": [lambda s: s[0] != s[-1] and s.count("1") > 2],
        "#0s ≡ #1s (mod 3)": [lambda s: s.count("0") % 3 == s.count("1") % 3],
        "{w in {0,1}* : |w|_1 = 2 AND |w| MOD 2 = 1}": [lambda s: s.count("1") == 2 and len(s) % 2],
        "|count(0) - count(1)| <= 1": [lambda s: abs(s.count("0") - s.count("1")) <= 1],
        "s[2] != '0'": [lambda s: s[2:3] == "1"],
        "s[2] not in '0'": [lambda s: s[2:3] == "1"],
        "s[:3] == '10'": [lambda s: s == "10"],
        "s[-2:] != 00": [lambda s: s[-2:] != "00"],
        "s.slice(1, 3) === '10'": [lambda s: s[1:3] == "10"],
        "s.split('').every(c => c == 1)": [lambda s: "0" not in s],
        "s[:2] == s[-2:]": [lambda s: s[:2] == s[-2:]],
        "s[:len(s)//2] == s[len(s)//2:]": [lambda s: s[: len(s) // 2] == s[len(s) // 2 :]],
        "'1' not in s[1::2]": [lambda s: "1" not in s[1::2]],
        "'0' not in s.strip('0')": [lambda s: "0" not in s.strip("0")],
        "s.count('11') == 0": [lambda s: "11" not in s],
        "count('11') == 2": [lambda s: len(re.findall("(?=11)", s)) == 2],
        "s.indexOf('110') !== -1": [lambda s: "110" in s],
        "s.count('1') / len(s) > 0.6": [lambda s: s.count("1") * 5 > len(s) * 3],
        "s.count('1') == len(s) // 2": [lambda s: s.count("1") == len(s) // 2],
        "int(s, 2) % 5 in (0, 3)": [lambda s: int(s, 2) % 5 in (0, 3)],
        "!(s.endsWith('1') || s.length > 4)": [lambda s: s[-1] == "0" and len(s) <= 4],
        "contains(11) => endswith(0)": [lambda s: "11" not in s or s[-1] == "0"],
        "s[0] xor s[-1]": [lambda s: s[0] != s[-1]],
        "len(s) > 3 ? s[0] == 1 : s[-1] == 0": [lambda s: s[0] == "1" if len(s) > 3 else s[-1] == "0"],
        "if len(s) > 3 then s[0] = 1 else s[-1] = 0": [lambda s: s[0] == "1" if len(s) > 3 else s[-1] == "0"],
        "forall i: s[i] <= s[i+1]": [lambda s: "10" not in s],
        "all(s[i] < s[i-1] for i in range(1, len(s)))": [lambda s: s in ("0", "1", "10")],
        "sum(x != y for x, y in zip(s, s[1:])) == 2": [lambda s: s.count("01") + s.count("10") == 2],
        "all(c == '1' for i, c in enumerate(s) if i % 3 == 0)": [lambda s: "0" not in s[::3]],
        "max(map(len, s.split('0'))) == 2": [lambda s: "11" in s and "111" not in s],
        "for every run r of 1s, len(r) mod 2 = 0": [lambda s: "1" not in s.replace("11", "")],
        "forall i: s[i] = 1 -> s[i+1] = 0": [lambda s: "11" not in s, lambda s: "11" not in s + "1"],
        "len(s) > 3 && s[0] == 1 || s[-1] == 0": [lambda s: (len(s) > 3 and s[0] == "1") or s[-1] == "0"],
        "len(s) > 3 and (s[0] == 1 or s[-1] == 0)": [lambda s: len(s) > 3 and (s[0] == "1" or s[-1] == "0")],
        "len(s) > 3 and s[0] == 1 or s[-1] == 0": [
            lambda s: (len(s) > 3 and s[0] == "1") or s[-1] == "0",
            lambda s: len(s) > 3 and (s[0] == "1" or s[-1] == "0"),
        ],
    },
    "words": {
        "sum(c in 'aeiou' for c in w) == 2": [lambda w: sum(c in "aeiou" for c in w) == 2],
        'set(w) <= set("planets")': [lambda w: set(w) <= set("planets")],
        "|set(w) ∩ {a,e,i,o,u}| >= 2": [lambda w: len(set(w) & set("aeiou")) >= 2],
        "re.search('[aeiou]{2}', w)": [lambda w: re.search("[aeiou]{2}", w)],
        "re.match('a|t', w) is None": [lambda w: w[0] not in "at"],
        r"/(.)\1/.test(word)": [lambda w: re.search(r"(.)\1", w)],
        "list(w) == sorted(w, reverse=True)": [lambda w: list(w) == sorted(w, reverse=True)],
        "w == w[::-1]": [lambda w: w == w[::-1]],
        "w[0] == max(w)": [lambda w: w[0] == max(w)],
        "w[0] in w[1:]": [lambda w: w[0] in w[1:]],
        "isVowel(first) == is_vowel(last)": [lambda w: (w[0] in "aeiou") == (w[-1] in "aeiou")],
        "vowelCount > num_consonants": [lambda w: 2 * sum(c in "aeiou" for c in w) > len(w)],
        "max(w.count(c) for c in set(w)) == 2": [lambda w: max(map(w.count, w)) == 2],
        "sum(ord(c) - 96 for c in w) % 3 == 0": [lambda w: sum(ord(c) - 96 for c in w) % 3 == 0],
        "all(c in w for c in 'at')": [lambda w: "a" in w and "t" in w],
        "exists i < j with w[i] = 'a' and w[j] = 't'": [lambda w: re.search("a.*t", w)],
    },
    "pyramids": {
        "count(red) > count(blue)": [lambda row: row.of("red") > row.of("blue")],
        "count(not red) is odd": [lambda row: (len(row) - row.of("red")) % 2],
        "'r2' in row": [lambda row: ("red", 2) in row],
        "all(p.size > 1 for p in pieces)": [lambda row: all(p.size > 1 for p in row)],
        "exists piece: color == green and size == small": [lambda row: ("green", 1) in row],
        "pieces[0].size + pieces[-1].size == 4": [lambda row: row[0].size + row[-1].size == 4],
        "pips(red) == 3": [lambda row: sum(p.size for p in row if p.color == "red") == 3],
        "len({p.color for p in pieces}) == 2": [lambda row: len({p.color for p in row}) == 2],
        "groups.every(g => g.length <= 2)": [lambda row: all(len(g) <= 2 for g in row.groups)],
        "for all groups g: pips(g) <= 4": [lambda row: all(sum(p.size for p in g) <= 4 for g in row.groups)],
        "any(g[-1].color == 'red' for g in groups)": [lambda row: any(g[-1].color == "red" for g in row.groups)],
        "exists p, q: touches(p, q) and p.color == q.color": [
            lambda row: any(p.color == q.color for p, q in row.touching)
        ],
        "for all touching pairs (a, b): a.size != b.size": [lambda row: all(p.size != q.size for p, q in row.touching)],
        "exists p, q: p.color == q.color": [lambda row: True, lambda row: len({p.color for p in row}) < len(row)],
    },
}


@pytest.mark.parametrize(("world", "text"), [(world, text) for world in MEANINGS for text in MEANINGS[world]])
def test_notation_has_its_programmers_meanings(world, text):
    tried = experiments(world)
    given = list(map(Pieces, tried)) if world == "pyramids" else tried
    read = [laws.world(world).marks(claim, tried).tolist() for claim in read_code(text, world)]
    assert read == [[bool(meaning(each)) for each in given] for meaning in MEANINGS[world][text]]


@pytest.mark.parametrize(
    ("world", "text"),
    [
        ("pyramids", "not red or blue"),
        ("pyramids", "it is not red"),
        ("pyramids", "red and large"),
        ("pyramids", "has(red) and not blue or green"),
        ("pyramids", "count(color != red or blue) == 1"),
        ("pyramids", "count(red) and count(blue) > 1"),
        ("pyramids", "count(red) == 1 or 2"),
        ("pyramids", "has(red) then has(blue)"),
        ("pyramids", "has(red) => has(blue) <=> has(green)"),
        ("pyramids", "has(red) xor has(blue) or has(green)"),
        ("pyramids", "if forall p: red(p) then has(large)"),
        ("pyramids", "sizes == 2 && has(red)"),
        ("pyramids", "len(colours) == 2"),
        ("pyramids", "all(g.size > 2 for g in groups)"),
        ("pyramids", "pieces[0] == len(pieces)"),
        ("pyramids", "count('e') == 1"),
        ("pyramids", "count(red and blue) == 2"),
        ("pyramids", "'z9' in row"),
        ("words", "a or e"),
        ("words", "vowel(s)"),
        ("words", "count(s) == 2"),
        ("words", "all(v in w for v in vowels)"),
        ("words", r"re.search('\W', w)"),
        ("bits", "one in two"),
        ("bits", "{w in {0,1}^8 : |w|_1 = 2}"),
        ("bits", "s.count('11') == 2"),
        ("bits", "s.find('1') == 2"),
        ("bits", "s[0] == 2"),
        ("bits", "s[0] or s[1] == 0"),
        ("bits", "s[1] == 1 (1-indexed)"),
        ("bits", "s[1] == 1 # counting from one"),
        ("bits", "len(s) => 3"),
        ("bits", "!len(s) == 1"),
        ("bits", "all(s[i] != s[i-1] for i in range(len(s)))"),
        ("bits", "min(len(r) for r in s.split('0')) == 2"),
        ("bits", "for each run r of 1s: length % 2 == 0"),
        ("bits", "__import__('os').getcwd() == s"),
    ],
)
def test_english_and_what_is_in_doubt_are_not_read(world, text):
    assert read_code(text, world) == []


@pytest.mark.parametrize(
    "text",
    [
        "(" * 5000 + "len(s) > 1" + ")" * 5000,
        "not " * 250 + "len(s) > 1",
        "!" * 280 + "has(e)",
        "any(c for w[" + "!" * 280 + "0] in w)",
        "len(s)" + " + 1" * 120 + " > 1",
        "len(s)" + " // 2" * 30 + " > 1",
        "any(" + "(c < 'm') == (" * 15 + "c in w[1:]" + ")" * 15 + " for c in w) > 1",
        "len(s) > " + "9" * 5000,
        "len(s) > 9**9**9**9",
        "len(s) > 9999999 * 9999999",
        "len(s) % 0 == 1",
        "len(s) > 1\0",
        "'\0' in s",
        "'\\d' in s",
        "len(s) > 1if s else 2",
    ],
    ids=lambda text: repr(text[:24]),
)
def test_hostile_text_is_not_read(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert read_code(text, "words") == []


def test_damaged_notation_gives_a_whole_tree_or_nothing():
    rng, read = Random(0), 0
    texts = [(world, re.findall(r"'\w*'|\w+|\W", text)) for world in MEANINGS for text in MEANINGS[world]]
    for _ in range(1500):
        (world, tokens), (_, others) = rng.choices(texts, k=2)
        at = rng.randrange(len(tokens))
        with suppress(laws.LawError):
            for claim in read_code("".join([*tokens[:at], rng.choice(others), *tokens[at + 1 :]]), world):
                assert {type(node).__module__ for node in t.walk(claim)} == {t.__name__}
                laws.world(world).marks(claim, experiments(world)[:3])
                read += 1
    assert read > 50


@pytest.mark.parametrize(
    ("world", "before", "term", "after", "value"),
    [
        ("pyramids", "", "sum(pips)", " is prime", t.Aggregate("total", "size")),
        ("pyramids", "twice ", "count(red)", " == 2", t.Count(t.Pieces(a.kind(["red"])))),
        ("pyramids", "", "groups[-1]", " is red", t.Groups(which=a.nth(-1))),
        ("bits", "if ", '"11" in s', " then len is even", t.Contains(a.literal("11"))),
        ("bits", "", "s[:2] == '10'", " and it ends with 0", t.Contains(a.literal("10"), "start")),
        ("bits", "", "s[0]", " == 1 or 0", t.Pieces(a.nth(1))),
        ("bits", "", "len(s)", " > 3 and < 8", t.LENGTH),
        ("bits", "", "|w|_1", " is even", t.Count(t.Pieces(a.kind("1")))),
        ("words", "", "num_vowels", " is odd", t.Count(t.Pieces(a.kind(t.VOWELS)))),
    ],
)
def test_notation_within_english(world, before, term, after, value):
    assert read_term(before + term + after, len(before), world) == (len(before + term), (value,))


@pytest.mark.parametrize(
    ("before", "rest"),
    [
        ("two ", "letter(s)"),
        ("", "e.g. cat"),
        ("no ", '"e" in word'),
        ('no "a" or ', '"e" in word'),
        ("", "a word"),
        ("", "w[:2] == 'st' or a vowel"),
    ],
)
def test_english_has_no_terms(before, rest):
    assert read_term(before + rest, len(before), "words") is None


def test_a_pattern_needs_a_world_of_strings():
    with pytest.raises(laws.NotUnderstood, match="A pattern matches a string"):
        read_code("re.search('r', row)", "pyramids")
