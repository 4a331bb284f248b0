"""Every level declares only when it is sure. They differ in what they ask."""

from functools import lru_cache
from random import Random

import numpy as np

from mailgame.games import Level
from mailgame.games.grid import Grid
from mailgame.games.lap.lap_state import Ask, Declare
from mailgame.games.lap.maps import LARGE, SMALL, Area, Probe, answer, areas, map_of, regions_of, unasked

_OPENING = tuple(
    Area(first, first + LARGE.width + 1)
    for row in range(0, LARGE.height, 2)
    for column, first in enumerate(LARGE.rows[row][::2])
    if row in (2, 4) or column in (1, 2)
)
"""Squares that tile the large grid but for its corners. They serve about as well as the solver's slow first choices."""


def choose(grid: Grid, probes: tuple[Probe, ...], level: Level, rng: Random) -> Ask | Declare:
    fresh = unasked(grid, probes)
    if grid == LARGE and level is Level.HARD and len(probes) < len(_OPENING):
        return Ask(rng.choice([area for area in _OPENING if area in fresh]))
    if grid == SMALL:
        from mailgame.games.lap.enumeration import deduce
    else:
        from mailgame.games.lap.satisfying import deduce
    maps, certain = deduce(probes, rng)
    if certain:
        return Declare(map_of(grid, certain))
    rng.shuffle(fresh)
    sample = np.array(maps, np.uint64).reshape(-1, 4)

    def doubt_left(cells: int) -> int:
        """How many pairs of the maps would still look alike."""
        _, alike = np.unique(np.bitwise_count(sample & cells).view(np.uint32), return_counts=True)
        return int(alike @ alike)

    doubts = {area: doubt_left(areas(grid)[area]) for area in fresh}
    if level is not Level.HARD:
        for area in fresh:
            if area.is_smallest(grid) and (level is Level.EASY or doubts[area] < len(sample) ** 2):
                return Ask(area)
    return Ask(min(fresh, key=doubts.__getitem__))


@lru_cache(maxsize=16)
def par(grid: Grid, hidden: str) -> int:
    """How many probes the `hard` bot needs for this map."""
    probes: tuple[Probe, ...] = ()
    rng = Random(0)
    while isinstance(move := choose(grid, probes, Level.HARD, rng), Ask):
        probes += (answer(grid, regions_of(hidden), move.area),)
    return len(probes)
