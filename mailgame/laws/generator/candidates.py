"""The laws of the catalogue that fit a table, weighted by simplicity.

A candidate is "`first` and `second`", perhaps negated. That covers all three forms: a single clause is joined to
itself, and "A or B" is the negation of "not A and not B". Weights are whole numbers held in floats, so matrix products
are exact and a bot chooses alike on every machine.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mailgame.laws import tree as t
from mailgame.laws.algebra import both, either
from mailgame.laws.generator.catalogue import HARD, LEVEL_COST, LEVELS, MEDIUM, Catalogue, catalogue
from mailgame.laws.law import Law

# Each clause of a fair hard law decides at least this share of short experiments, so that it can be found.
_LEAST_SAY = 0.03
_UNFAIR_DISCOUNT = 16
_ALL_WEIGHT = 2.0**44
_ANY_LEVEL = {"easy": 0.45, "medium": 0.35, "hard": 0.2}

Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Candidates:
    """Wordings of one law are separate entries, which share a fingerprint."""

    clauses: Catalogue
    first: Indices
    second: Indices
    negated: Flags
    fingerprints: Numbers
    fair: Flags
    prior: Mapping[str, float]

    @classmethod
    def fitting(cls, world: str, table: Iterable[tuple[str, bool]], level: str | None = None) -> "Candidates":
        """`level` is that of the secret law, if it is known to be a generated one."""
        clauses, rows = catalogue(world, MEDIUM), list(table)
        marks = clauses.marks_on([experiment for experiment, _ in rows])
        return cls.marking(clauses, marks, np.array([succeeds for _, succeeds in rows], np.bool_), level)

    @classmethod
    def marking(cls, clauses: Catalogue, marks: Flags, results: Flags, level: str | None = None) -> "Candidates":
        """Those that give these results, on experiments that the clauses mark so."""
        parts = zip(*(_joins(clauses, marks, results, negated) for negated in (False, True)), strict=True)
        first, second, negated, fingerprints, fair = map(np.concatenate, parts)
        prior = _ANY_LEVEL if level is None else {name: 0.98 if name == level else 0.01 for name in LEVELS}
        return cls(clauses, first, second, negated, fingerprints, fair, prior)

    def __bool__(self) -> bool:
        return bool(len(self.first))

    def count(self) -> int:
        """How many different laws there are."""
        return len(np.unique(self.fingerprints))

    def only(self, kept: Flags) -> "Candidates":
        names = ("first", "second", "negated", "fingerprints", "fair")
        return replace(self, **{name: getattr(self, name)[kept] for name in names})

    def marks(self, experiment: str) -> Flags:
        column = self.clauses.marks_on([experiment])[:, 0]
        marks: Flags = (column[self.first] & column[self.second]) ^ self.negated
        return marks

    @cached_property
    def levels(self) -> Indices:
        return np.where(self.first == self.second, self.clauses.levels[self.first], HARD)

    @cached_property
    def costs(self) -> Indices:
        first, second = (self.clauses.lengths[clause ^ self.negated] for clause in (self.first, self.second))
        costs: Indices = self.levels * LEVEL_COST + first + np.where(self.levels == HARD, second, 0)
        return costs

    @cached_property
    def weights(self) -> Numbers:
        clauses = self.clauses
        totals = [clauses.weights[clauses.fair & (clauses.levels == level)].sum() for level in range(HARD)]
        totals.append(clauses.weights.sum() ** 2 / 3)  # about this much of all pairs' weight is on fair ones
        scales = np.array([self.prior[name] * _ALL_WEIGHT / total for name, total in zip(LEVELS, totals, strict=True)])
        first, second = (clauses.weights[clause ^ self.negated] for clause in (self.first, self.second))
        weights = first * np.where(self.levels == HARD, second, 1) * scales[self.levels]
        whole: Numbers = np.ceil(np.where(self.fair, weights, weights / _UNFAIR_DISCOUNT))
        return whole

    def law(self, index: int) -> Law:
        negated = int(self.negated[index])
        chosen = sorted({int(self.first[index]) ^ negated, int(self.second[index]) ^ negated})
        claims: list[t.Part] = [self.clauses.claims[clause] for clause in chosen]
        return Law(self.clauses.world, (either if negated else both)(*claims))

    def simplest(self) -> Law:
        return self.law(int(self.costs.argmin()))

    def favourite(self) -> tuple[Law, float]:
        """The likeliest law in its simplest wording, and its share of the weight."""
        fingerprints, law_of = np.unique(self.fingerprints, return_inverse=True)
        weights = np.bincount(law_of, self.weights)
        likeliest = self.only(self.fingerprints == fingerprints[weights.argmax()])
        return likeliest.simplest(), float(weights.max() / weights.sum())

    def chance(self, experiment: str) -> float:
        """The share of the weight that says this experiment succeeds."""
        return float(self.weights[self.marks(experiment)].sum() / self.weights.sum())

    def chances(self, columns: Indices) -> Numbers:
        """The same for many of the sample's experiments at once."""
        used, place = np.unique(np.concatenate([self.first, self.second]), return_inverse=True)
        signed = np.where(self.negated, -self.weights, self.weights)
        first, second = place.reshape(2, -1)
        pairs = np.bincount(first * len(used) + second, signed, len(used) ** 2).reshape(len(used), -1)
        marks = self.clauses.marks[used][:, columns].astype(np.float64)
        succeeding: Numbers = ((pairs @ marks) * marks).sum(axis=0) + self.weights[self.negated].sum()
        return succeeding / float(self.weights.sum())


def is_fair_join(clauses: Catalogue, first: Indices, second: Indices, share: Numbers) -> Flags:
    """`share` is the weight of the sample on which both clauses hold."""
    say = np.minimum(clauses.shares[first], clauses.shares[second]) - share
    both_matter: Flags = (first == second) | (say >= _LEAST_SAY * clauses.sample.weight)
    return clauses.sample.is_fair(share) & both_matter


def _sums(overlaps: Numbers, totals: Numbers, first: Indices, second: Indices) -> Numbers:
    """Over the experiments on which both hold. A clause's negation has the rest of the other clause's total."""
    shared = overlaps[first // 2, second // 2]
    shared = np.where(first & 1, totals[second & ~1] - shared, shared)
    return np.where(second & 1, totals[first] - shared, shared)


def _joins(
    clauses: Catalogue, marks: Flags, results: Flags, negated: bool
) -> tuple[Indices, Indices, Flags, Numbers, Flags]:
    sample, both_hold = clauses.sample, results ^ negated
    usable = np.flatnonzero(marks[:, both_hold].all(axis=1))
    elsewhere = marks[usable][:, ~both_hold].astype(np.float32)
    # A single clause comes once, with the joins that are not negated.
    left, right = np.nonzero(np.triu(elsewhere @ elsewhere.T == 0, k=int(negated)))
    first, second = usable[left], usable[right]
    keys, weights = clauses.overlaps
    fingerprints = _sums(keys, clauses.fingerprints, first, second)
    fair = is_fair_join(clauses, first, second, _sums(weights, clauses.shares, first, second))
    return (
        first,
        second,
        np.full(len(first), negated),
        sample.all_keys - fingerprints if negated else fingerprints,
        fair,
    )
