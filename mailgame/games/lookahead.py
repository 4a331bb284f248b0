"""Looking ahead in a game with turns and no secrets: alpha-beta with a memo, bounded by positions visited."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec import Struct

Move = TypeVar("Move")
Spot = TypeVar("Spot")

TO_THE_END = inf


class Node(Hashable, Protocol[Move]):
    """A position. Side 0 wants a high `lead`, and any other side a low one."""

    @property
    def side(self) -> int: ...

    @property
    def lead(self) -> float:
        """Exact at the end, and an estimate before it."""

    def moves(self) -> Sequence[Move]:
        """Empty only at the end."""

    def after(self, move: Move) -> Self: ...


class OutOfPositions(Exception):
    """The search has visited all that it was allowed."""


class Lookahead(Generic[Move]):
    def __init__(self, positions: float = inf) -> None:
        self._left = positions
        self._bounds: dict[tuple[Node[Move], float], tuple[float, float]] = {}
        self._favourites: dict[Node[Move], Move] = {}

    def best(self, node: Node[Move], moves: Sequence[Move], depth: float) -> Move:
        """The first of `moves` that does best when so many turns are looked at."""
        sign = -1 if node.side else 1
        best, floor = moves[0], -inf
        for move in moves:
            low, high = sorted((sign * floor, sign * inf))
            worth = sign * self.value(node.after(move), depth - 1, low, high)
            if worth > floor:
                best, floor = move, worth
        return best

    def value(self, node: Node[Move], depth: float, low: float = -inf, high: float = inf) -> float:
        """The lead after best play. At or beyond `low` or `high` it is only a bound."""
        self._left -= 1
        if self._left < 0:
            raise OutOfPositions
        if not depth:
            return node.lead
        least, most = self._bounds.get((node, depth), (-inf, inf))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        moves = node.moves()
        if not moves:
            return node.lead
        if node in self._favourites:
            favourite = self._favourites[node]
            moves = [favourite, *(move for move in moves if move != favourite)]
        wants_high = not node.side
        best, floor, ceiling = -inf if wants_high else inf, low, high
        for move in moves:
            worth = self.value(node.after(move), depth - 1, floor, ceiling)
            if worth > best if wants_high else worth < best:
                best, self._favourites[node] = worth, move
                floor, ceiling = (max(floor, best), ceiling) if wants_high else (floor, min(ceiling, best))
                if floor >= ceiling:
                    break
        self._bounds[node, depth] = (best if best > low else least, best if best < high else most)
        return best


def best_move(node: Node[Move], rng: Random, *, depth: int, positions: float = inf) -> Move:
    """Look one turn further each time, until `depth` is reached or the positions run out. Chance breaks ties."""
    moves = list(node.moves())
    rng.shuffle(moves)
    search: Lookahead[Move] = Lookahead(positions)
    with suppress(OutOfPositions):
        for reach in range(1, depth + 1 if moves[1:] else 0):
            best = search.best(node, moves, reach)
            moves.insert(0, moves.pop(moves.index(best)))
    return moves[0]


class Slip(Struct, Generic[Spot, Move], frozen=True):
    """The last move that changed who would end ahead with best play."""

    before: Spot
    played: Move
    better: Move
    could_have_won: bool

    def told(self, number: int, spell: Callable[[Move], str], winner: int | None) -> dict[str, Any]:
        """The data of the event that tells of it."""
        moves = {"played": spell(self.played), "better": spell(self.better)}
        return {"number": number, **moves, "could_have_won": self.could_have_won, "winner": winner}


def last_slip(
    positions: Sequence[Spot],
    played: Sequence[Move],
    favourite: Callable[[Spot], int],
    choices: Callable[[Spot], Sequence[tuple[Move, Spot]]],
) -> Slip[Spot, Move] | None:
    """`positions` are a finished game's, from the first to the last. `favourite` is 1, -1, or 0 for a level game."""
    result = favourite(positions[-1])
    for before, move in reversed(list(zip(positions, played, strict=False))):
        if (outlook := favourite(before)) != result:
            better = next(other for other, after in choices(before) if favourite(after) == outlook)
            return Slip(before, move, better, could_have_won=outlook != 0)
    return None
