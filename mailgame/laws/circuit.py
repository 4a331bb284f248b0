"""A Boolean circuit, and a SAT solver that finds inputs for it. It knows nothing of laws or worlds.

A literal is a gate's number, or minus that for its negation. `Cases` are literals of which exactly one is true.
Equal gates are built once, and the solver is told only of those that a question depends on.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from pysat.solvers import Glucose42

Cases: TypeAlias = tuple[int, ...]
# With no branches, whether any of the literals is true. With them, the branch of the case that is true.
_Gate: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]

TRUE, FALSE = 1, -1
# Work is counted in steps, so that a bound falls alike on every machine. Each kind counts about as much as it takes.
_STEPS_A_GATE, _STEPS_A_CLAUSE = 15, 6
_SOLVER_STEPS = {"propagations": 1, "conflicts": 100}


class OutOfWork(Exception):
    """The circuit has taken all the steps that it was allowed."""


class Circuit:
    def __init__(self, steps: int) -> None:
        self.steps_left = steps
        self._gates: list[_Gate] = [((), ())] * 2
        self._numbers: dict[_Gate, int] = {}
        self._variables = {TRUE: 1, FALSE: -1}
        self._solver = Glucose42(bootstrap_with=[[1]])
        self._hints: dict[frozenset[int], None] = {}
        self._inputs: list[int] = []
        self._untold: list[list[int]] = []  # the variables of cases that the solver does not know of yet
        self.found: set[int] = set()  # the inputs that were true when `satisfy` last succeeded

    def close(self) -> None:
        self._solver.delete()

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfWork

    def inputs(self, count: int) -> Cases:
        cases = tuple(range(len(self._gates), len(self._gates) + count))
        self._gates += [((), ())] * count
        self._inputs += cases
        self._untold.append([self._declare(case) for case in cases])
        return cases

    def among(self, cases: Cases, chosen: Sequence[int]) -> int:
        """Whether the true case is one of those chosen, which are in the same order."""
        if 2 * len(chosen) > len(cases) or (2 * len(chosen) == len(cases) and chosen[0] != cases[0]):
            left_out = set(chosen)
            return -self._any([case for case in cases if case not in left_out])
        return self._any(chosen)

    def select(self, cases: Cases, branches: Sequence[int]) -> int:
        """The branch of the true case."""
        different = set(branches)
        if len(different) == 1:
            return branches[0]
        if different == {TRUE, FALSE}:
            return self.among(cases, [case for case, branch in zip(cases, branches, strict=True) if branch == TRUE])
        if branches[0] < 0:
            return -self._gate((cases, tuple(-branch for branch in branches)))
        return self._gate((cases, tuple(branches)))

    def hint(self, clause: Sequence[int]) -> None:
        """One of these is true whatever the inputs. The solver is told once it knows of them all."""
        self._hints[frozenset(clause)] = None

    def satisfy(self, literals: Sequence[int], propagations: int) -> bool | None:
        """Whether some inputs make all of these true, or None if it is not known after so many propagations.

        What was learnt is kept for the next try.
        """
        if FALSE in literals:
            return False  # as it is for two laws that come out as the same gates
        self._tell(literals)
        before = self._solver.accum_stats()
        self._solver.prop_budget(propagations)
        # Expecting an interrupt makes it release the GIL and leave the signal handlers alone.
        found = self._solver.solve_limited([self._variables[each] for each in literals], expect_interrupt=True)
        after = self._solver.accum_stats()
        self.steps_left -= sum(steps * (after[kind] - before[kind]) for kind, steps in _SOLVER_STEPS.items())
        if found:
            model = self._solver.get_model()
            self.found = {case for case in self._inputs if model[self._variables[case] - 1] > 0}
        return None if found is None else bool(found)

    def _any(self, literals: Sequence[int]) -> int:
        return self._gate((tuple(literals), ())) if len(literals) > 1 else literals[0] if literals else FALSE

    def _gate(self, gate: _Gate) -> int:
        if gate not in self._numbers:
            self.spend(_STEPS_A_GATE)
            self._numbers[gate] = len(self._gates)
            self._gates.append(gate)
        return self._numbers[gate]

    def _declare(self, number: int) -> int:
        variable = len(self._variables) // 2 + 1
        self._variables[number], self._variables[-number] = variable, -variable
        return variable

    def _tell(self, literals: Sequence[int]) -> None:
        for variables in self._untold:
            self._solver.append_formula([variables, *([-a, -b] for a, b in combinations(variables, 2))])
        self._untold.clear()
        new, waiting = set(), list(literals)
        while waiting:
            number = abs(waiting.pop())
            if number not in self._variables and number not in new:
                new.add(number)
                waiting += (each for inputs in self._gates[number] for each in inputs)
        for number in sorted(new):
            clauses = list(self._clauses(number))
            self.spend(_STEPS_A_CLAUSE * len(clauses))
            self._solver.append_formula(clauses)
        self.spend(len(self._hints))
        for hint in [hint for hint in self._hints if hint <= self._variables.keys()]:
            self._solver.add_clause([self._variables[each] for each in sorted(hint)])
            del self._hints[hint]

    def _clauses(self, number: int) -> Iterator[list[int]]:
        gate = self._declare(number)
        cases, branches = ([self._variables[each] for each in inputs] for inputs in self._gates[number])
        if not branches:
            yield [-gate, *cases]
            yield from ([gate, -case] for case in cases)
            return
        for case, branch in zip(cases, branches, strict=True):
            yield [-case, -branch, gate]
            yield [-case, branch, -gate]
        # These follow from the others, and let the solver reason without knowing the case.
        yield [-gate, *branches]
        yield [gate, *(-branch for branch in branches)]
