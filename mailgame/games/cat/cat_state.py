"""A game of one or more rounds: the whole of it, what one seat sees of it, and its moves."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from string import ascii_uppercase
from typing import TypeAlias
from unicodedata import normalize

from msgspec import Struct

from mailgame.games import Seat
from mailgame.games.cat.table import COPIES, Cell, Table


class Discard(Struct, frozen=True):
    rank: int
    prediction: int | None = None
    """When both were typed on one line."""


class Predict(Struct, frozen=True):
    tricks: int


Move: TypeAlias = Discard | Predict | Cell


class Phase(StrEnum):
    DISCARD = "discard"
    PREDICT = "predict"
    PLAY = "play"
    OVER = "over"


class Hand(Struct, frozen=True):
    """One seat's secrets."""

    cards: tuple[int, ...]
    discard: int | None = None
    prediction: int | None = None
    """Sent early, and waiting for its turn."""


class State(Struct, frozen=True):
    rounds: int
    table: Table
    hands: tuple[Hand, ...]
    past: tuple[Table, ...] = ()
    stopped: bool = False

    def view(self, seat: Seat | None) -> "View":
        return View(
            seat=seat,
            rounds=self.rounds,
            table=self.table,
            past=self.past,
            hand=None if seat is None else self.hands[seat],
            to_discard=tuple(other for other, hand in enumerate(self.hands) if hand.discard is None),
            exposed=self.hands if self.stopped else (),
        )


class View(Struct, frozen=True):
    seat: Seat | None
    rounds: int
    table: Table
    past: tuple[Table, ...]
    hand: Hand | None
    to_discard: tuple[Seat, ...]
    exposed: tuple[Hand, ...]
    """Every hand, once the game has been stopped early."""

    @property
    def round(self) -> int:
        return len(self.past) + 1

    @property
    def cards(self) -> tuple[int, ...]:
        return self.hand.cards if self.hand else ()

    @property
    def phase(self) -> Phase:
        # The next round is dealt at once, so only the last one is ever seen ended.
        if self.exposed or self.table.ended:
            return Phase.OVER
        if self.to_discard:
            return Phase.DISCARD
        return Phase.PLAY if self.table.predictor is None else Phase.PREDICT

    @property
    def waiting_for(self) -> tuple[Seat, ...]:
        if self.phase is Phase.OVER:
            return ()
        predictor = self.table.predictor
        return self.to_discard or (self.table.player if predictor is None else predictor,)

    @property
    def must_act(self) -> bool:
        return self.seat in self.waiting_for

    @property
    def may_predict(self) -> bool:
        """Now, or early."""
        if self.seat is None or self.phase is Phase.OVER:
            return False
        return bool(self.table.size.predictions) and self.table.predictions[self.seat] is None

    @property
    def plays(self) -> list[Cell]:
        """The cards that this seat may play now."""
        return self.table.plays(self.cards) if self.must_act and self.phase is Phase.PLAY else []

    @property
    def totals(self) -> list[int]:
        """Points from the rounds that have ended."""
        ended = [table for table in (*self.past, self.table) if table.ended]
        return [sum(table.points(seat) for table in ended) for seat in range(self.table.seats)]

    @property
    def winners(self) -> tuple[Seat, ...]:
        if not self.table.ended:
            return ()
        standings = [(total, self.table.points(seat)) for seat, total in enumerate(self.totals)]
        return tuple(seat for seat, standing in enumerate(standings) if standing == max(standings))

    @property
    def unseen(self) -> list[int]:
        """The cards that this seat cannot place: in other hands, discarded by others, or never dealt."""
        table = self.table
        cards = Counter(dict.fromkeys(range(1, table.size.ranks + 1), COPIES))
        cards.subtract(cell.rank for cell in (*table.owners, *table.blocked))
        cards.subtract(self.cards)
        if self.hand and self.hand.discard:
            cards[self.hand.discard] -= 1
        if table.paradox and table.paradox.seat != self.seat:
            cards.subtract(table.paradox.hand)
        return list(cards.elements())

    def held_by(self, seat: Seat) -> int:
        """How many cards a seat holds."""
        played = sum(token.seat == seat for token in self.table.tokens)
        return self.table.size.dealt - (seat not in self.to_discard) - played

    @staticmethod
    def letters(names: Sequence[str]) -> list[str]:
        """A different letter for each seat's tokens: its initial where that is free, else another from its name."""
        spelt = [[letter for letter in normalize("NFKD", name).upper() if letter in ascii_uppercase] for name in names]
        chosen = [""] * len(names)
        for seat, name in enumerate(spelt):
            if name and name[0] not in chosen:
                chosen[seat] = name[0]
        for seat, name in enumerate(spelt):
            chosen[seat] = chosen[seat] or next(letter for letter in (*name, *ascii_uppercase) if letter not in chosen)
        return chosen
