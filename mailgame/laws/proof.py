"""Searches all the experiments of a world that is too big to list, by marking one whose pieces are unknown."""

from collections import deque
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import cache
from random import Random

from mailgame.laws import tree as t
from mailgame.laws.circuit import FALSE, TRUE, OutOfWork
from mailgame.laws.engine import truth
from mailgame.laws.errors import Unsettled
from mailgame.laws.unknowns import Unknowns
from mailgame.laws.worlds import World

MAX_STEPS = 20_000_000
_STEPS_TO_VARY = 1_500_000


def shortest(home: World, claim: t.Part, lengths: Iterable[int], rng: Random) -> str | None:
    """A success of one of these lengths, which rise, or None if there is none. Raises Unsettled.

    Lengths take turns, so one that is hard to rule out cannot hide a longer success. If the work runs out, the
    shortest success so far will do.
    """
    with closing(Unknowns(MAX_STEPS)) as circuit:
        return _search(circuit, home, claim, lengths, rng)


def _search(circuit: Unknowns, home: World, claim: t.Part, lengths: Iterable[int], rng: Random) -> str | None:
    # All lengths share their first pieces, so what is built and learnt for one serves the others.
    rows = home.unknown(circuit.one_of)

    @cache
    def goal(length: int) -> int:
        marks = truth(claim, rows.part(0, length))
        return int(marks.literals[1]) if marks.ndim else TRUE if marks else FALSE

    waiting, best = deque(lengths), None
    with suppress(OutOfWork):
        while waiting:
            found = circuit.satisfy([goal(waiting[0])])
            length = waiting.popleft()
            if found is None:
                waiting.append(length)
            elif found:
                waiting, best = deque(each for each in waiting if each < length), length
    if best is None:
        if waiting:
            raise Unsettled(f"It would take too long to check {home.checked}.")
        return None
    _vary(circuit, goal(best), rng)
    chosen = (each.values[list(map(circuit.holds, each.cases))] for each in circuit.chosen)
    return home.spell(home.unknown(lambda _: next(chosen)).part(0, best), 0)


def _vary(circuit: Unknowns, goal: int, rng: Random) -> None:
    """Leave to chance all that can be: a solver's own answer is blank but for the pieces that the claim is about."""
    circuit.steps_left, kept = _STEPS_TO_VARY, [goal]
    with suppress(OutOfWork):
        for each in rng.sample(circuit.chosen, len(circuit.chosen)):
            cases = rng.sample(each.cases, len(each.cases))
            kept.append(next(case for case in cases if circuit.holds(case) or circuit.satisfy([*kept, case])))
