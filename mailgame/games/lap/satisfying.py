"""Reasoning on the large grid, whose maps are far too many to list, with a SAT solver.

That a region is joined is costly to say. So the solver is told only when one of its maps comes apart.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, count, permutations, product
from random import Random

from pysat.card import CardEnc, EncType
from pysat.solvers import Glucose42

from mailgame.games.grid import cells_in
from mailgame.games.lap.maps import LARGE, LETTERS, Probe, answer, areas, unasked

_LETTERS = range(len(LETTERS))
_SIZE = len(LARGE.cells) // len(LETTERS)
_TRIES, _CONFLICTS = 20, 200
_SAMPLE = 6


def _has(cell: int, letter: int) -> int:
    return cell * len(LETTERS) + letter + 1


@cache
def _rules() -> tuple[list[list[int]], int]:
    """The clauses that hold of every map, and their highest variable."""
    clauses, top = [], len(LARGE.cells) * len(LETTERS)
    for cell in LARGE.cells:
        clauses.append([_has(cell, letter) for letter in _LETTERS])
        clauses += ([-_has(cell, one), -_has(cell, other)] for one, other in combinations(_LETTERS, 2))
        around = cells_in(LARGE.spread(1 << cell) ^ 1 << cell)
        clauses += ([-_has(cell, letter), *(_has(near, letter) for near in around)] for letter in _LETTERS)
    # Two regions that meet as on a chessboard cannot both be joined.
    for cells, (one, other) in product(areas(LARGE).values(), permutations(_LETTERS, 2)):
        clauses.append([-_has(*pair) for pair in zip(cells_in(cells), (one, other, other, one), strict=True)])
    for letter in _LETTERS:
        size = CardEnc.equals([_has(cell, letter) for cell in LARGE.cells], _SIZE, top, encoding=EncType.kmtotalizer)
        clauses, top = clauses + size.clauses, size.nv
    return clauses, top


def _spellings(probe: Probe) -> Iterator[list[int]]:
    """Each way to fill the area that gives this answer."""
    letters = [letter for letter, times in enumerate(probe.counts) for _ in range(times)]
    for order in sorted(set(permutations(letters))):
        yield [_has(*pair) for pair in zip(cells_in(areas(LARGE)[probe.area]), order, strict=True)]


def _fits(probe: Probe) -> Iterator[list[int]]:
    cells = cells_in(areas(LARGE)[probe.area])
    for letter, times in enumerate(probe.counts):
        held = [_has(cell, letter) for cell in cells]
        yield from ([-each for each in some] for some in combinations(held, times + 1))
        yield from (list(some) for some in combinations(held, len(held) - times + 1))


def deduce(probes: Sequence[Probe], rng: Random) -> tuple[list[Sequence[int]], Sequence[int] | None]:
    """Some maps that fit, or nearly do; and one that is proved right, if that can be done in the work allowed."""
    clauses, top = _rules()
    left = unasked(LARGE, probes)
    fresh = count(top + 1)
    legal: list[Sequence[int]] = []
    apart: list[Sequence[int]] = []
    with Glucose42(bootstrap_with=[*clauses, *(clause for probe in probes for clause in _fits(probe))]) as solver:
        for _ in range(_TRIES) if left else count():
            solver.set_phases([_has(cell, letter) * rng.choice((1, -1)) for cell in LARGE.cells for letter in _LETTERS])
            solver.conf_budget(_CONFLICTS)
            is_possible = solver.solve_limited()
            if is_possible is False:
                return legal, legal[0] if len(legal) == 1 else None
            if not is_possible:
                continue
            model = solver.get_model()
            regions = [sum(1 << cell for cell in LARGE.cells if model[_has(cell, n) - 1] > 0) for n in _LETTERS]
            pieces = [piece for region in regions for piece in LARGE.pieces(region) if piece != region]
            for piece, letter in product(pieces, _LETTERS):
                goes_on = next(fresh)
                solver.add_clause([-goes_on, *(_has(cell, letter) for cell in cells_in(LARGE.spread(piece) ^ piece))])
                solver.append_formula([-_has(cell, letter), goes_on] for cell in cells_in(piece))
            (apart if pieces else legal).append(regions)
            if not left and legal:
                return legal, legal[0]
            if len(legal) == _SAMPLE:
                break
            if not pieces:
                # The next map must answer some probe otherwise.
                differs = [next(fresh) for _ in left]
                solver.add_clause(differs)
                for area, flag in zip(left, differs, strict=True):
                    same = _spellings(answer(LARGE, regions, area))
                    solver.append_formula([-flag, *(-each for each in spelling)] for spelling in same)
    return legal if len(legal) > 1 else legal + apart, None
