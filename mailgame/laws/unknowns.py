"""Columns whose values a solver is to choose. NumPy's operators work on them, so the engine runs on them unchanged.

A `Choice` lists the values that it may take, each with the case in which it does. An operation on two of them is
NumPy's own, on every pair of values, so it means just what it means on real experiments.

Solvers are poor at seeing that two sums are the same. So a `Sum` waits until its value is needed, and then adds its
terms in the order of the inputs: however a count is split up or rearranged, it comes out as the same gates.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from mailgame.laws.circuit import FALSE, TRUE, Cases, Circuit
from mailgame.laws.rows import Column

_STEPS_AN_OPERATION, _STEPS_A_TABLE, _STEPS_A_CELL = 20, 250, 4
# Each as = or <, with whether its sides are swapped and whether it is negated.
_COMPARISONS: dict[np.ufunc, tuple[str, bool, bool]] = {
    np.equal: ("=", False, False),
    np.not_equal: ("=", False, True),
    np.less: ("<", False, False),
    np.greater: ("<", True, False),
    np.less_equal: ("<", True, True),
    np.greater_equal: ("<", False, True),
}
_WIDE = np.dtype(np.int64)


class Unknowns(Circuit):
    """A circuit that makes each choice once, and works out each operation once."""

    def __init__(self, steps: int) -> None:
        super().__init__(steps)
        self.chosen: list[Choice] = []  # by the solver; the others follow from these
        self._made: dict[tuple[Any, ...], Choice] = {}
        self._literals: dict[tuple[Cases, tuple[int, ...]], dict[int, int]] = {}
        self._results: dict[tuple[Any, ...], Column] = {}
        self._relations: dict[str, dict[int, dict[int, int]]] = {"=": defaultdict(dict), "<": defaultdict(dict)}

    def one_of(self, values: Column) -> Column:
        cases = self.inputs(len(values))
        self.chosen.append(self.column(cases, values, cases[0]))
        return self.chosen[-1]

    def column(self, cases: Cases, values: Column, latest: int) -> Column:
        listed = values.tolist()
        if listed.count(listed[0]) == len(listed):
            return values[0]
        key = cases, values.dtype, values.tobytes()
        if key not in self._made:
            self._made[key] = Choice(self, cases, values, latest)
        return self._made[key]

    def gather(self, literals: dict[int, int], dtype: np.dtype[Any], latest: int) -> Column:
        """The column that takes each value when its literal is true."""
        pairs = sorted((literal, value) for value, literal in literals.items() if literal != FALSE)
        cases, values = zip(*([pair for pair in pairs if pair[0] == TRUE] or pairs), strict=True)
        return self.column(cases, np.array(values, dtype), latest)

    def literals(self, cases: Cases, values: tuple[int, ...]) -> dict[int, int]:
        """For each different value, whether it is the one."""
        if (found := self._literals.get((cases, values))) is None:
            groups = defaultdict(list)
            for case, value in zip(cases, values, strict=True):
                groups[value].append(case)
            found = {value: each[0] if len(each) == 1 else self.among(cases, each) for value, each in groups.items()}
            self._literals[cases, values] = found
        return found

    def apply(self, function: np.ufunc, *operands: Column) -> Column:
        """On choices and constants."""
        self.spend(_STEPS_AN_OPERATION)
        key = function, *[id(each) if type(each) is Choice else (type(each), int(each)) for each in operands]
        if (found := self._results.get(key)) is None:
            found = self._results[key] = self._work_out(function, operands)
        return found

    def _work_out(self, function: np.ufunc, operands: Sequence[Column]) -> Column:
        choices = [each for each in operands if type(each) is Choice]
        if choices and choices[0].cases != choices[-1].cases:
            operands = [each.plain for each in choices]
            choices = [each for each in operands if type(each) is Choice]
        if not choices or choices[0].cases == choices[-1].cases:
            # Those with the same cases, such as the counts of vowels and of consonants, combine without any gate.
            values = function(*(getattr(each, "values", each) for each in operands))
            return self.column(choices[0].cases, values, choices[0].latest) if choices else values
        a, b = choices
        self.spend(_STEPS_A_TABLE + _STEPS_A_CELL * len(a.cases) * len(b.cases))
        table = function(a.values[:, None], b.values)
        if (len(a.cases), a.cases) > (len(b.cases), b.cases):
            a, b, table = b, a, table.T
        rows = [self.literals(b.cases, tuple(row)) for row in table.tolist()]
        values = sorted(set().union(*rows))
        self.spend(len(values) * len(rows))
        literals: dict[int, int] = {}
        for value in values:
            is_the_other = len(values) == 2 and literals
            literals[value] = (
                -literals[values[0]] if is_the_other else self.select(a.cases, [row.get(value, FALSE) for row in rows])
            )
        if function in _COMPARISONS and len(values) == 2 and len(a.cases) > 2:
            relation, swapped, negated = _COMPARISONS[function]
            self._relate(relation, choices[swapped], choices[not swapped], literals[not negated])
        return self.gather(literals, table.dtype, max(a.latest, b.latest))

    def _relate(self, relation: str, a: "Choice", b: "Choice", literal: int) -> None:
        """Say that the relation is transitive, which the solver would have to learn for each value in turn."""
        known = self._relations[relation]
        for x, y in [(id(a), id(b)), (id(b), id(a))][: 1 + (relation == "=")]:
            known[x][y] = literal
            known.setdefault(y, {})
            self.spend(len(known))
            for z in list(known):
                for p, q, r in ((x, y, z), (x, z, y), (z, x, y)):
                    if q in known[p] and r in known[q] and r in known[p]:
                        self.hint([-known[p][q], -known[q][r], known[p][r]])
                        if relation == "<":
                            self.hint([known[p][q], known[q][r], -known[p][r]])


class Unknown(NDArrayOperatorsMixin):
    ndim, shape = 1, (1,)
    circuit: Unknowns
    dtype: np.dtype[Any]

    def __array_ufunc__(self, function: np.ufunc, method: str, *operands: Column) -> Column:
        if function in (np.add, np.subtract):
            return Sum(
                self.circuit, _dtype(operands), [(1, operands[0]), (1 if function is np.add else -1, operands[1])]
            )
        if Sum not in map(type, operands):
            return self.circuit.apply(function, *operands)
        if len(operands) == 2:
            a, b = sorted(operands, key=lambda each: isinstance(each, Unknown))
            if function is np.multiply and not isinstance(a, Unknown):
                return Sum(self.circuit, _dtype(operands), [(int(a), b)])
            if function in _COMPARISONS and isinstance(a, Unknown):
                operands = Sum(self.circuit, _WIDE, [(1, operands[0]), (-1, operands[1])]), 0
        return self.circuit.apply(function, *map(settled, operands))

    def __bool__(self) -> bool:
        raise TypeError("an unknown is neither true nor false")


class Choice(Unknown):
    def __init__(self, circuit: Unknowns, cases: Cases, values: Column, latest: int) -> None:
        self.circuit, self.cases, self.values = circuit, cases, values
        self.latest = latest  # of the inputs that it depends on
        self.dtype, self.min, self.max = values.dtype, values.min, values.max
        self._as: dict[np.dtype[Any], Column] = {}

    def map(self, function: Callable[[Column], Column]) -> Column:
        self.circuit.spend(_STEPS_AN_OPERATION + len(self.cases))
        return self.circuit.column(self.cases, function(self.values), self.latest)

    def astype(self, dtype: np.dtype[Any], copy: bool = False) -> Column:
        if dtype not in self._as:
            self._as[dtype] = self.circuit.column(self.cases, self.values.astype(dtype), self.latest)
        return self._as[dtype]

    view = astype

    @cached_property
    def literals(self) -> dict[int, int]:
        return self.circuit.literals(self.cases, tuple(self.values.tolist()))

    @cached_property
    def plain(self) -> Column:
        """The same, with one case for each value."""
        if len(self.cases) == 2 and self.cases[0] < self.cases[1]:
            return self
        return self.circuit.gather(self.literals, self.dtype, self.latest)


class Sum(Unknown):
    def __init__(self, circuit: Unknowns, dtype: np.dtype[Any], terms: Sequence[tuple[int, Column]]) -> None:
        """Each term is a factor and a column."""
        self.circuit, self.dtype = circuit, np.dtype(dtype)
        self.constant: int = 0
        self.terms: list[tuple[int, Choice]] = []
        for factor, term in terms:
            if isinstance(term, Sum):
                self.constant += factor * term.constant
                self.terms += term.terms if factor == 1 else [(factor * inner, each) for inner, each in term.terms]
            elif isinstance(term, Choice):
                self.terms.append((factor, term))
            else:
                self.constant += factor * int(term)
        circuit.spend(_STEPS_AN_OPERATION + len(self.terms))

    def max(self) -> int:
        """A bound, like `min`."""
        return abs(self.constant) + sum(
            int(abs(factor * each.values.astype(_WIDE)).max()) for factor, each in self.terms
        )

    def min(self) -> int:
        return -self.max()

    def map(self, function: Callable[[Column], Column]) -> Column:
        return self.value.map(function) if self.value.ndim else function(self.value)

    def astype(self, dtype: np.dtype[Any], copy: bool = False) -> Column:
        return Sum(self.circuit, dtype, [(1, self)])

    @cached_property
    def value(self) -> Column:
        apply, order = self.circuit.apply, attrgetter("latest", "cases")
        terms = sorted(self.terms, key=lambda term: order(term[1]))
        total = np.int64(0)
        for _, together in groupby(terms, lambda term: term[1].latest):
            scaled = (apply(np.multiply, np.int64(factor), each) for factor, each in together)
            total = apply(np.add, total, reduce(lambda a, b: apply(np.add, a, b), scaled))
        return apply(np.add, total, self.constant).astype(self.dtype)


def settled(column: Column) -> Column:
    """A choice or a constant."""
    return column.value if isinstance(column, Sum) else column


def _dtype(operands: Sequence[Column]) -> np.dtype[Any]:
    return np.result_type(*[getattr(each, "dtype", each) for each in operands])
