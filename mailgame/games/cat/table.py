"""The open record of one round, and all that follows from it: tricks, voids, legal plays and points.

A `Table` holds nothing secret, so it goes into every view as it is.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from mailgame.games import Seat
from mailgame.games.grid import Grid

COPIES = 5
"""Cards of each rank."""
DUEL_LIMIT = 4
"""With two players, the most tricks that still earn the bonus."""


class Colour(StrEnum):
    """In the order of the board's rows. Red is trump."""

    RED = "red"
    BLUE = "blue"
    YELLOW = "yellow"
    GREEN = "green"


class Size(Struct, frozen=True):
    ranks: int
    dealt: int
    tricks: int
    predictions: tuple[int, ...]


SIZES = {
    2: Size(ranks=5, dealt=10, tricks=8, predictions=()),
    3: Size(ranks=6, dealt=10, tricks=8, predictions=(1, 3, 4)),
    4: Size(ranks=8, dealt=10, tricks=8, predictions=(1, 2, 3)),
    5: Size(ranks=9, dealt=9, tricks=7, predictions=(1, 2, 3)),
}


class Cell(Struct, frozen=True, array_like=True):
    """A place on the board, and so a card with its colour named."""

    colour: Colour
    rank: int

    def __str__(self) -> str:
        return f"{self.colour} {self.rank}"


class Token(Struct, frozen=True, array_like=True):
    seat: Seat
    cell: Cell


class Paradox(Struct, frozen=True):
    seat: Seat
    hand: tuple[int, ...]


class Table(Struct, frozen=True, dict=True):
    seats: int
    first: Seat
    predictions: tuple[int | None, ...]
    blocked: tuple[Cell, ...] = ()
    tokens: tuple[Token, ...] = ()
    """In the order played."""
    paradox: Paradox | None = None

    @property
    def size(self) -> Size:
        return SIZES[self.seats]

    @cached_property
    def rows(self) -> dict[Colour, list[Cell]]:
        return {colour: [Cell(colour, rank) for rank in range(1, self.size.ranks + 1)] for colour in Colour}

    @cached_property
    def owners(self) -> dict[Cell, Seat]:
        return {token.cell: token.seat for token in self.tokens}

    @cached_property
    def taken(self) -> list[tuple[Token, ...]]:
        """The finished tricks."""
        return [self.tokens[end - self.seats : end] for end in range(self.seats, len(self.tokens) + 1, self.seats)]

    @cached_property
    def trick(self) -> tuple[Token, ...]:
        """The unfinished trick."""
        return self.tokens[len(self.taken) * self.seats :]

    @property
    def led(self) -> Colour | None:
        return self.trick[0].cell.colour if self.trick else None

    @cached_property
    def tricks(self) -> list[int]:
        """How many each seat has taken."""
        takers = [self.best(trick).seat for trick in self.taken]
        return [takers.count(seat) for seat in range(self.seats)]

    @cached_property
    def voids(self) -> list[list[Colour]]:
        declared = {
            (token.seat, trick[0].cell.colour)
            for trick in (*self.taken, self.trick)
            for token in trick
            if token.cell.colour != trick[0].cell.colour
        }
        return [[colour for colour in Colour if (seat, colour) in declared] for seat in range(self.seats)]

    @property
    def ended(self) -> bool:
        return self.paradox is not None or len(self.taken) == self.size.tricks

    @cached_property
    def predictor(self) -> Seat | None:
        """Whose prediction comes next."""
        order = ((self.first + step) % self.seats for step in range(self.seats) if self.size.predictions)
        return next((seat for seat in order if self.predictions[seat] is None), None)

    @property
    def player(self) -> Seat:
        """Whose card comes next."""
        if self.trick:
            return (self.trick[-1].seat + 1) % self.seats
        return self.best(self.taken[-1]).seat if self.taken else self.first

    @staticmethod
    def best(trick: Sequence[Token]) -> Token:
        """The card that takes a trick, or would take it so far."""
        led = trick[0].cell.colour
        return max(
            trick, key=lambda token: (token.cell.colour is Colour.RED, token.cell.colour is led, token.cell.rank)
        )

    def plays(self, hand: Iterable[int]) -> list[Cell]:
        """What the next player may play from this hand."""
        ranks = sorted(set(hand))
        cells = [Cell(colour, rank) for colour in Colour if colour not in self.voids[self.player] for rank in ranks]
        free = [cell for cell in cells if cell not in self.owners and cell not in self.blocked]
        if self.trick or any(cell.colour is Colour.RED for cell in self.owners):
            return free
        return [cell for cell in free if cell.colour is not Colour.RED] or free

    def void_declared_by(self, cell: Cell) -> Colour | None:
        """The new void that the next player would declare with this play."""
        return None if self.led in (cell.colour, *self.voids[self.player]) else self.led

    def largest_group(self, seat: Seat) -> int:
        board = [cell for row in self.rows.values() for cell in row]
        own = sum(1 << place for place, cell in enumerate(board) if self.owners.get(cell) == seat)
        return max(map(int.bit_count, Grid(self.size.ranks, len(Colour)).pieces(own)), default=0)

    def caused_paradox(self, seat: Seat) -> bool:
        return self.paradox is not None and self.paradox.seat == seat

    def earns_bonus(self, seat: Seat) -> bool:
        if self.caused_paradox(seat):
            return False
        return self.tricks[seat] <= DUEL_LIMIT if self.seats == 2 else self.tricks[seat] == self.predictions[seat]

    def bonus(self, seat: Seat) -> int:
        return self.largest_group(seat) if self.earns_bonus(seat) else 0

    def points(self, seat: Seat) -> int:
        return -self.tricks[seat] if self.caused_paradox(seat) else self.tricks[seat] + self.bonus(seat)
