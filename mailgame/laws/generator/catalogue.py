"""A world's distinct one-clause laws, with their marks on the sample."""

from collections.abc import Sequence
from functools import cache, cached_property
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mailgame.laws import tree as t
from mailgame.laws.algebra import negate
from mailgame.laws.generator import ingredients
from mailgame.laws.generator.sample import sample
from mailgame.laws.law import Law
from mailgame.laws.worlds import World
from mailgame.laws.worlds import world as world_named

LEVELS = ("easy", "medium", "hard")
EASY, MEDIUM, HARD = range(3)
LEVEL_COST = 1000
"""A law's cost is this for each level above easy, plus the length of its wording. The simplest costs least."""

_FEATURED_ODDS = 2
_MOST_REMEMBERED = 5000


class _Entry(NamedTuple):
    """A clause and its negation."""

    level: int
    claims: tuple[t.Part, t.Part]
    lengths: tuple[int, int]
    marks: NDArray[np.bool_]
    family_size: int


class Catalogue:
    """Clause `2n + 1` is the negation of clause `2n`. Every array has a row for each clause."""

    def __init__(self, world: str, entries: Sequence[_Entry]) -> None:
        self.world = world
        self.sample = sample(world)
        self.claims = [claim for entry in entries for claim in entry.claims]
        self.marks = _with_negations(np.array([entry.marks for entry in entries]))
        self.levels = np.repeat([entry.level for entry in entries], 2)
        self.lengths = np.array([length for entry in entries for length in entry.lengths])
        self.shares: NDArray[np.float64] = np.einsum("ce,e->c", self.marks, self.sample.weights)
        self.fingerprints: NDArray[np.float64] = np.einsum("ce,e->c", self.marks, self.sample.keys)
        self.fair = self.sample.is_fair(self.shares)
        # Short wordings are likelier, and no large family crowds out the rest.
        crowding = np.repeat([isqrt(entry.family_size) for entry in entries], 2)
        self.weights = (1 + 10**9 // (self.lengths**4 * crowding)).astype(np.float64)
        self._feature(world_named(world))
        self._columns = dict(zip(self.sample.experiments, self.marks.T, strict=True))
        self._elsewhere: dict[str, NDArray[np.bool_]] = {}

    def _feature(self, home: World) -> None:
        """Makes the laws about each thing that the world features likelier, until they have their share of a level."""
        if not home.featured:
            return
        topics = np.repeat([min(home.featured & home.features(claim), default="") for claim in self.claims[::2]], 2)
        for level in range(self.levels.max() + 1):
            parts = {topic: (self.levels == level) & (topics == topic) for topic in ("", *home.featured)}
            plain = self.weights[parts.pop("") & self.fair].sum()
            shares = {topic: isqrt(int((part & self.fair).sum())) for topic, part in parts.items()}
            for topic in filter(shares.get, parts):
                due = _FEATURED_ODDS * plain * shares[topic] / sum(shares.values())
                factor = due / self.weights[parts[topic] & self.fair].sum()
                self.weights[parts[topic]] = np.ceil(self.weights[parts[topic]] * factor)

    @cached_property
    def overlaps(self) -> list[NDArray[np.float64]]:
        """For clauses `2m` and `2n`, the sums of the keys and of the weights of the experiments on which both hold."""
        marks = self.marks[::2].astype(np.float64)
        return [(marks * values) @ marks.T for values in (self.sample.keys, self.sample.weights)]

    def marks_on(self, experiments: Sequence[str]) -> NDArray[np.bool_]:
        """How each clause marks these experiments, which are in their world's own spelling."""
        if len(self._elsewhere) > _MOST_REMEMBERED:
            self._elsewhere.clear()
        if new := [each for each in experiments if each not in self._columns and each not in self._elsewhere]:
            batch = world_named(self.world).batch(new)
            marks = _with_negations(np.array([batch.marks(claim) for claim in self.claims[::2]]))
            self._elsewhere.update(zip(new, marks.T, strict=True))
        columns = [self._columns[each] if each in self._columns else self._elsewhere[each] for each in experiments]
        return np.array(columns, np.bool_).reshape(len(experiments), len(self.claims)).T


@cache
def catalogue(world: str, highest: int) -> Catalogue:
    """The clauses up to this level. Dealing an easy law need not wait for the others."""
    distinct: dict[bytes, _Entry] = {}
    for level in range(highest + 1):
        for entry in _entries(world, level):
            key = (entry.marks ^ entry.marks[0]).tobytes()  # the same for a clause and its negation
            rival = distinct.get(key)
            if rival is None or (entry.level, sum(entry.lengths)) < (rival.level, sum(rival.lengths)):
                distinct[key] = entry
    return Catalogue(world, list(distinct.values()))


@cache
def _entries(world: str, level: int) -> list[_Entry]:
    batch, entries = sample(world).batch, []
    for family in (ingredients.easy, ingredients.medium)[level](world):
        for claim in family:
            marks, denial = batch.marks(claim), negate(claim)
            if marks.any() and not marks.all():
                lengths = len(str(Law(world, claim))), len(str(Law(world, denial)))
                entries.append(_Entry(level, (claim, denial), lengths, marks, len(family)))
    return entries


def _with_negations(marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.stack([marks, ~marks], axis=1).reshape(2 * len(marks), -1)
