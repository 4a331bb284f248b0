"""A grid of named cells: a column letter and a row number, from `a1` at the top left.

A cell is its index in reading order, and a set of cells is an integer with a bit for each.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from string import ascii_lowercase

from msgspec import Struct

from mailgame.core.said import said
from mailgame.games.interface import IllegalMove

SIZE_PATTERN = "[0-9]+[x×*][0-9]+"
"""For an `Option` whose value may be typed bare."""


class Grid(Struct, frozen=True, dict=True):
    width: int
    height: int

    @classmethod
    def sized(cls, text: str) -> "Grid | None":
        """From `6x4`, which is six columns and four rows, or from `6`."""
        size = re.fullmatch("([0-9]{1,2})(?:[x×*]([0-9]{1,2}))?", text)
        return cls(int(size[1]), int(size[2] or size[1])) if size else None

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def cells(self) -> range:
        return range(self.width * self.height)

    @property
    def letters(self) -> str:
        return ascii_lowercase[: self.width]

    @cached_property
    def rows(self) -> tuple[range, ...]:
        return tuple(self.cells[row * self.width : (row + 1) * self.width] for row in range(self.height))

    @cached_property
    def columns(self) -> tuple[range, ...]:
        return tuple(self.cells[column :: self.width] for column in range(self.width))

    def name(self, cell: int) -> str:
        row, column = divmod(cell, self.width)
        return f"{ascii_lowercase[column]}{row + 1}"

    def named(self, name: str) -> int:
        """`name` is a letter and digits. One that is off the grid is refused."""
        column, row = ascii_lowercase.index(name[0]), int(name[1:]) - 1
        if not (column < self.width and 0 <= row < self.height):
            raise IllegalMove(said("games.no_cell", name=name, last=self.name(self.cells[-1])))
        return row * self.width + column

    @cached_property
    def whole(self) -> int:
        return (1 << len(self.cells)) - 1

    def spread(self, cells: int) -> int:
        """These cells, and all that share an edge with one. It takes a NumPy array of sets too."""
        off_left, off_right = self._off_the_sides
        sideways = (cells & off_left) >> 1 | (cells & off_right) << 1
        return (cells | sideways | cells >> self.width | cells << self.width) & self.whole

    def pieces(self, cells: int) -> Iterator[int]:
        """The parts of a set that are joined edge to edge."""
        while cells:
            piece = cells & -cells
            while (grown := self.spread(piece) & cells) != piece:
                piece = grown
            yield piece
            cells ^= piece

    @cached_property
    def _off_the_sides(self) -> tuple[int, int]:
        left = sum(1 << cell for cell in self.columns[0])
        return self.whole ^ left, self.whole ^ left << self.width - 1


def cells_in(cells: int) -> list[int]:
    found = []
    while cells:
        found.append((cells & -cells).bit_length() - 1)
        cells &= cells - 1
    return found
