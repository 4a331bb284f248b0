"""Maps and probes. A map is a string with a letter for each cell, and a region is a set of cells, as in `Grid`."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations
from random import Random

from msgspec import Struct

from mailgame.games import Level
from mailgame.games.grid import Grid, cells_in

LETTERS = "ABCD"
SMALL, LARGE = Grid(6, 6), Grid(8, 8)

_PAIRS = tuple(permutations(range(len(LETTERS)), 2))
_REDRAWINGS = 100
_MAPS_TO_CHOOSE_FROM = 8


class Area(Struct, frozen=True, array_like=True):
    """A rectangle, by its top left and bottom right cells."""

    first: int
    last: int

    def name(self, grid: Grid) -> str:
        return f"{grid.name(self.first)}-{grid.name(self.last)}"

    def is_smallest(self, grid: Grid) -> bool:
        return self.last - self.first == grid.width + 1


class Probe(Struct, frozen=True, array_like=True):
    area: Area
    counts: tuple[int, ...]
    """By letter."""


@cache
def areas(grid: Grid) -> dict[Area, int]:
    """All that may be probed, with their cells."""
    side = grid.width
    spans = [(low, high) for low, high in combinations(range(side), 2) if grid == SMALL or high == low + 1]
    return {
        Area(top * side + left, bottom * side + right): sum(
            1 << row * side + column for row in range(top, bottom + 1) for column in range(left, right + 1)
        )
        for top, bottom in spans
        for left, right in spans
    }


def unasked(grid: Grid, probes: Sequence[Probe]) -> list[Area]:
    asked = {probe.area for probe in probes}
    return [area for area in areas(grid) if area not in asked]


@lru_cache(maxsize=32)
def regions_of(drawn: str, symbols: str = LETTERS) -> tuple[int, ...]:
    return tuple(sum(1 << cell for cell, held in enumerate(drawn) if held == symbol) for symbol in symbols)


def map_of(grid: Grid, regions: Sequence[int]) -> str:
    return "".join(letter for cell in grid.cells for letter, at in zip(LETTERS, regions, strict=True) if at >> cell & 1)


def rows_of(grid: Grid, drawn: str) -> list[str]:
    return [drawn[row.start : row.stop] for row in grid.rows]


def answer(grid: Grid, regions: Sequence[int], area: Area) -> Probe:
    cells = areas(grid)[area]
    return Probe(area, tuple((region & cells).bit_count() for region in regions))


def is_right(grid: Grid, declared: str, hidden: str) -> bool:
    """Whether, letters aside, no probe tells them apart. On the small grid that is so only of the same shapes."""
    mine, theirs = (
        [[(region & cells).bit_count() for cells in areas(grid).values()] for region in regions_of(drawn)]
        for drawn in (declared, hidden)
    )
    return sorted(mine) == sorted(theirs)


def quarters(grid: Grid) -> str:
    half = grid.width // 2
    return "".join(LETTERS[cell // grid.width // half * 2 + cell % grid.width // half] for cell in grid.cells)


def wander(grid: Grid, regions: Sequence[int], rng: Random, probes: Sequence[Probe] = ()) -> Iterator[Sequence[int]]:
    """Again and again, try a new border between two regions, and keep it if the map is legal and fits the probes."""
    for _ in range(_REDRAWINGS):
        one, other = rng.choice(_PAIRS)
        both, grown = regions[one] | regions[other], 0
        edge = both
        for _ in range(regions[one].bit_count()):
            cell = 1 << rng.choice(cells_in(edge))
            grown |= cell
            # Growing mostly from the newest cell makes arms as well as lumps.
            ahead = grid.spread(cell) & both & ~grown
            edge = ahead if ahead and rng.random() < 0.7 else grid.spread(grown) & both & ~grown
        redrawn = list(regions)
        redrawn[one], redrawn[other] = grown, both ^ grown
        is_joined = next(grid.pieces(both ^ grown)) == both ^ grown
        if is_joined and all(answer(grid, redrawn, probe.area) == probe for probe in probes):
            regions = redrawn
        yield regions


def random_map(grid: Grid, rng: Random, level: Level = Level.MEDIUM) -> str:
    """Of several, `easy` takes that with the shortest borders, and `hard` that with the longest."""
    found: list[Sequence[int]] = [regions_of(quarters(grid))]
    for _ in range(_MAPS_TO_CHOOSE_FROM):
        found.append(list(wander(grid, found[-1], rng))[-1])

    def border(regions: Sequence[int]) -> int:
        return sum((grid.spread(region) ^ region).bit_count() for region in regions)

    chosen = found[-1] if level is Level.MEDIUM else (min if level is Level.EASY else max)(found[1:], key=border)
    return map_of(grid, rng.sample(chosen, len(chosen)))
