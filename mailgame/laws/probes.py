"""Long strings on which two laws about words are likely to differ, if they differ at all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from mailgame.laws import tree as t
from mailgame.laws.automaton import automaton
from mailgame.laws.rows import Column

PER_LENGTH = 3000
_Pattern: TypeAlias = tuple[tuple[str, ...], ...]


def probes(patterns: Sequence[_Pattern], lengths: Iterable[int]) -> Iterator[Column]:
    """For each length, a matrix of letters with a row for each position. Chance plays no part."""
    rng = np.random.default_rng(0)
    classes = defaultdict(list)
    sets = sorted({letters for pattern in patterns for letters in pattern} | {t.VOWELS})
    for code, letter in enumerate(t.LETTERS, 1):
        classes[tuple(letter in letters for letters in sets)].append(code)
    members = np.array([np.resize(codes, 26) for codes in classes.values()], np.int8)
    for length in lengths:
        which_class, which_member, all_different = _draws(length)
        matrix = members.take((which_class.astype(np.intp) * len(members) >> 8) * 26 + which_member)
        matrix[:, :400] = all_different
        matrix[:, 0::10] = np.sort(matrix[:, 0::10].astype(np.int32), 0)
        matrix[:, 1::20] = np.sort(matrix[:, 1::20].astype(np.int32), 0)[::-1]
        for pattern in patterns[:40]:
            if len(pattern) <= length:
                chosen = np.flatnonzero(rng.random(PER_LENGTH) < (0.3 if len(pattern) > 1 else 0.1))
                spare = length - len(pattern)
                starts = rng.integers(-spare // 2, spare * 3 // 2 + 1, len(chosen)).clip(0, spare)
                for offset, letters in enumerate(pattern):
                    matrix[starts + offset, chosen] = _codes(letters)[rng.integers(len(letters), size=len(chosen))]
        matrix[length - length // 2 :, 2::10] = matrix[: length // 2, 2::10][::-1]
        for column, period in enumerate((2, 3, length // 2)):
            copies = matrix[:, 3 + 10 * column :: 30]
            copies[:] = copies[np.arange(length) % period]
        yield matrix


@cache
def _draws(length: int) -> tuple[Column, Column, Column]:
    """The chance that no claim bears on. A class is drawn in 256ths of however many there are."""
    # Each string draws on a few classes and on a few letters of each, so that extreme counts are common.
    rng, shape = np.random.default_rng([5, length]), (length, PER_LENGTH)
    palette = rng.integers(256, size=(8, PER_LENGTH), dtype=np.uint8)
    slots = (rng.random(shape) ** 1.5 * rng.integers(1, 9, PER_LENGTH)).astype(np.intp)
    variety = rng.random(shape) * rng.choice([1, 2, 4, 26], PER_LENGTH) + rng.integers(26, size=PER_LENGTH)
    all_different = rng.random((26, 400)).argsort(0)[:length] + 1
    return np.take_along_axis(palette, slots, 0), variety.astype(np.uint8) % 26, all_different.astype(np.int8)


def _codes(letters: Iterable[str]) -> Column:
    return np.array([ord(letter) - 96 for letter in letters], np.int8)


def sought(claim: t.Part) -> tuple[_Pattern, ...]:
    """The rows of letters that the claim looks for, each letter as the set that would do."""
    found: set[_Pattern] = set()
    for node in t.walk(claim):
        if isinstance(node, t.Kind):
            found.add((node.values,))
        elif isinstance(node, t.Contains | t.Occurrences):
            found.add(tuple(part.values if isinstance(part, t.Kind) else t.LETTERS for part in node.pattern))
        elif isinstance(node, t.Matches):
            row = tuple(tuple(sorted(letters)) for letters in automaton(node.regex, t.LETTERS).symbols if letters)
            found.update((letters,) for letters in row)
            found.update(filter(None, [row, tuple(letters for letters in row if len(letters) < 26)]))
    return tuple(sorted(found))
