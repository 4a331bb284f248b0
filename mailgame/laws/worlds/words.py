"""Strings of letters, words or not."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import Any, ClassVar

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.core.wordlist import dictionary, words
from mailgame.laws import tree as t
from mailgame.laws.declarations import Attribute, Scale
from mailgame.laws.deferred import np, probing
from mailgame.laws.rows import Rows
from mailgame.laws.worlds.base import Strings


class Words(Strings):
    name, longest, example, origin = "words", 20, "planet", ord("a") - 1
    inviting = ("garden", "apple", "rhythm", "level", "zebra", "moon", "quiet", "banana", "ink", "oak")
    description = said("laws.words")
    checked = "every string of 1 to 20 letters"
    exhaustive = False
    sweep_time, short = 1.0, range(3, 9)
    telling = range(3, 7)
    shape = lazy(r"[^\W\d_]+")
    samples = (
        "it starts with a vowel",
        "it has at least five letters",
        "it has an even number of vowels",
        "it has more vowels than consonants",
        'it starts with "st"',
        "it ends with a vowel",
        'it contains the letter "e"',
        'it does not contain "th"',
        "the second letter is a vowel",
        "the first letter is the same as the last letter",
        "the first letter comes before the last letter in the alphabet",
        "it has a double letter",
        "no letter appears more than once",
        "it has at least three different vowels",
        "the letters are in alphabetical order",
        "it is a palindrome",
    )

    alphabet = t.LETTERS
    pieces = "letter|character|char|symbol|piece"
    groups = "group|run|block|streak|stretch|clump|chunk|cluster"
    wholes = "word|string|line|sequence|text"
    attributes = (
        Attribute(
            "piece",
            "letter|value|letter value|alphabet position",
            {letter: (letter,) for letter in t.LETTERS},
            Scale(
                "earlier in the alphabet|alphabetically earlier|earlier alphabetically|lower in the alphabet",
                "later in the alphabet|alphabetically later|later alphabetically|further in the alphabet",
                "alphabetically first|alphabetically earliest|earliest in the alphabet|alphabetically the earliest"
                "|earliest one in the alphabet|earliest letter in the alphabet|earliest alphabetically",
                "alphabetically last|alphabetically latest|latest in the alphabet|alphabetically the latest"
                "|latest one in the alphabet|latest letter in the alphabet|latest alphabetically",
            ),
        ),
        Attribute("class", "letter type|type", {"vowel": t.VOWELS, "consonant": t.CONSONANTS}, of="piece"),
    )
    lacks: ClassVar = {
        "capitals": "capital|uppercase|lowercase|capitalised",
        "sounds": "syllable|rhyme|pronounce|pronounced|pronounceable|silent",
        "meanings": "noun|verb|adjective|animal|food|fruit|plant|english|french|dictionary|plural",
    }

    def read(self, text: str) -> str:
        letters = self.tidy(text)
        if stray := re.search("[^a-z]", letters):
            reason = said("laws.words_stray", stray="" if stray[0].isspace() else repr(stray[0]))
            # Less its accents and joints, unless it is a sentence.
            meant = re.sub("[\u0300-\u036f '’-]", "", unicodedata.normalize("NFKD", letters))
            raise self.refuse(reason, *[meant] * (letters.count(" ") < 2))
        self.check_length(len(letters))
        return letters

    def every(self, length: int) -> Rows:
        return _listed(self).get(length) or self.of_symbols(np.empty((length, 0), np.int8))

    def spread(self, length: int) -> Sequence[str]:
        listed = [word for word in words() if len(word) == length]
        return [listed[step * len(listed) // 192] for step in range(192)]

    def search(self, claim: t.Part) -> Iterator[Rows]:
        yield from _listed(self).values()
        yield from map(self.every_string, range(1, 5))
        yield from _probes(self, probing.sought(claim))

    def unsearched(self, found: str | None) -> range:
        return range(5, self.longest + 1 if found is None else 0 if found in dictionary() else len(found))

    def disguise(self, experiment: str, claim: t.Part, rng: Random) -> str:
        # Long strings are built from the letters that the laws mention, which would give those letters away.
        if len(experiment) <= 4 or experiment in dictionary():
            return experiment
        for at in rng.sample(range(len(experiment)), len(experiment)):
            options = [experiment[:at] + letter + experiment[at + 1 :] for letter in t.LETTERS]
            experiment = options[rng.choice(np.flatnonzero(self.marks(claim, options)).tolist())]
        return experiment


@lru_cache(maxsize=4)  # the readings of one text mostly look for the same letters
def _probes(world: Words, patterns: tuple[Any, ...]) -> list[Rows]:
    return list(map(world.of_symbols, probing.probes(patterns, world.unsearched(None))))


@cache
def _listed(world: Words) -> dict[int, Rows]:
    by_length = defaultdict(list)
    for word in words():
        by_length[len(word)].append(word)
    return {length: world.rows(by_length[length]) for length in sorted(by_length)}
