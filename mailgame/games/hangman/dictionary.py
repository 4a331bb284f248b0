"""The computer's vocabulary, and how it picks a pair of words."""

from collections.abc import Iterator, Set
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from mailgame.core import wordlist
from mailgame.games import Level

BY_FREQUENCY = "EARISTNOLCDUPMGHBYFVWKXZJQ"
"""Roughly by how many words hold each letter."""

# A long word is easier, since more guesses hit.
_LENGTHS = {Level.EASY: (7, 8), Level.MEDIUM: (6, 7), Level.HARD: (5, 6)}
_ENDINGS = ("S", "ES", "ED", "ING", "ER", "EST", "LY")
_PAIRS_COMPARED = 7


@cache
def of_length(length: int) -> tuple[str, ...]:
    return tuple(word.upper() for word in wordlist.words() if len(word) == length)


@cache
def undealt() -> frozenset[str]:
    """Words that might hurt or embarrass a class or a grandparent. A player may still guess or set them."""
    return frozenset(Path(__file__).with_name("undealt.txt").read_text(encoding="ascii").upper().split())


def _is_inflected(word: str) -> bool:
    """Plurals and the like give away their endings, and make a dull answer."""
    stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
    spellings = [[stem, stem + "E", stem[:-1], stem[:-1] + "Y"] for stem in stems]
    return any(spelling.lower() in wordlist.dictionary() for group in spellings for spelling in group)


def _pairs(pool: list[str]) -> Iterator[tuple[str, str]]:
    """Words that differ in all blanks but one at most, so that a clash is likely to come."""
    plain = (word for word in pool if not (_is_inflected(word) or word in undealt()))
    for first, second in zip(plain, plain, strict=False):
        if sum(a == b for a, b in zip(first, second, strict=True)) <= 1:
            yield first, second


def _rarity(pair: tuple[str, str]) -> float:
    letters = set("".join(pair))
    return sum(map(BY_FREQUENCY.index, letters)) / len(letters)


def choose_pair(level: Level, rng: Random, met: Set[str] = frozenset()) -> tuple[str, str]:
    """Words that these players have met are used only when no others are left."""
    pool = list(of_length(rng.choice(_LENGTHS[level])))
    rng.shuffle(pool)
    fresh = [word for word in pool if word not in met]
    pairs = sorted(list(islice(_pairs(fresh), _PAIRS_COMPARED)) or islice(_pairs(pool), _PAIRS_COMPARED), key=_rarity)
    return pairs[{Level.EASY: 0, Level.MEDIUM: len(pairs) // 2, Level.HARD: -1}[level]]
