"""Positions, moves and the score. Nothing is hidden, so a position is the stored state too."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from mailgame.games import Seat
from mailgame.games.grid import Grid

CROSS = 0


class Move(Struct, frozen=True, array_like=True):
    cell: int
    number: int
    """Or CROSS."""


class Prophecy(Struct, frozen=True):
    """A number, as a claim about one of its two lines."""

    cell: int
    number: int
    seat: Seat
    in_row: bool
    is_true: bool
    """Its line is full, with just so many numbers."""


class Position(Struct, frozen=True, dict=True):
    grid: Grid
    players: int
    cells: tuple[int | None, ...]
    """A number, CROSS, or None while it is empty."""
    moves: tuple[Move, ...] = ()

    @classmethod
    def blank(cls, grid: Grid, players: int) -> "Position":
        return cls(grid, players, (None,) * len(grid.cells))

    @property
    def numbers(self) -> range:
        return range(1, max(self.grid.width, self.grid.height) + 1)

    @property
    def empty(self) -> list[int]:
        return [cell for cell, number in enumerate(self.cells) if number is None]

    @property
    def turn(self) -> Seat | None:
        return len(self.moves) % self.players if None in self.cells else None

    @cached_property
    def writers(self) -> dict[int, Seat]:
        """By cell. A forced cross has none."""
        return {move.cell: turn % self.players for turn, move in enumerate(self.moves)}

    def lines_through(self, cell: int) -> tuple[range, range]:
        row, column = divmod(cell, self.grid.width)
        return self.grid.rows[row], self.grid.columns[column]

    def allowed(self, cell: int) -> list[int]:
        """The numbers that stand in neither line of this cell."""
        taken = {self.cells[other] for line in self.lines_through(cell) for other in line}
        return [number for number in self.numbers if number not in taken]

    def legal_moves(self) -> list[Move]:
        return [Move(cell, number) for cell in self.empty for number in (*self.allowed(cell), CROSS)]

    def after(self, move: Move) -> "Position":
        cells = list(self.cells)
        cells[move.cell] = move.number
        written = Position(self.grid, self.players, tuple(cells))
        for line in self.lines_through(move.cell):
            for cell in line:
                if cells[cell] is None and not written.allowed(cell):
                    cells[cell] = CROSS
        return Position(self.grid, self.players, tuple(cells), (*self.moves, move))

    def spell(self, move: Move) -> str:
        return f"{self.grid.name(move.cell)} {move.number or 'x'}"

    def lines_for(self, cell: int) -> list[str]:
        """The moves in an empty cell, as they are typed."""
        return [self.spell(Move(cell, number)) for number in (*self.allowed(cell), CROSS)]

    def count(self, line: range) -> int:
        return sum(bool(self.cells[cell]) for cell in line)

    @cached_property
    def fulfilled(self) -> list[Prophecy]:
        return [
            Prophecy(cell, count, self.writers[cell], in_row, is_true=True)
            for in_row, lines in ((True, self.grid.rows), (False, self.grid.columns))
            for line in lines
            if None not in self.cells[line.start : line.stop : line.step] and (count := self.count(line))
            for cell in line
            if self.cells[cell] == count
        ]

    @cached_property
    def possible(self) -> list[Prophecy]:
        """Those in unfinished lines that can still come true."""
        found = []
        for in_row, lines in ((True, self.grid.rows), (False, self.grid.columns)):
            for line in lines:
                if choices := [self.allowed(cell) for cell in line if self.cells[cell] is None]:
                    counts = range(self.count(line), self.count(line) + _most_different(choices) + 1)
                    found += [
                        Prophecy(cell, number, self.writers[cell], in_row, is_true=False)
                        for cell in line
                        if (number := self.cells[cell]) and number in counts
                    ]
        return found

    @property
    def points(self) -> list[int]:
        """By seat, from the lines that are full."""
        return [sum(each.number for each in self.fulfilled if each.seat == seat) for seat in range(self.players)]

    @property
    def leaders(self) -> tuple[Seat, ...]:
        points = self.points
        return tuple(seat for seat in range(self.players) if points[seat] == max(points))


def _most_different(choices: Sequence[Sequence[int]]) -> int:
    """How many cells can each take a different one of their numbers: a largest matching."""
    holders: dict[int, int] = {}

    def place(cell: int, tried: set[int]) -> bool:
        for number in choices[cell]:
            if number not in tried:
                tried.add(number)
                if number not in holders or place(holders[number], tried):
                    holders[number] = cell
                    return True
        return False

    return sum(place(cell, set()) for cell in range(len(choices)))
