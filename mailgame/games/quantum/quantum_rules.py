"""The rules, with no words for players.

Boxes are 1 to 9. Side 0 is X and side 1 is O. The unsettled marks always form a forest, but for the one loop
that waits to be collapsed.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from typing import TypeAlias

from msgspec import Struct

Boxes: TypeAlias = tuple[int, ...]
Action: TypeAlias = Boxes
"""Two boxes, lower first, for a pair. One box for a collapse or a full mark, whichever the position asks for."""

BOXES = range(1, 10)
LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))
LETTERS = "XO"


class Rules(StrEnum):
    ADJACENT = "adjacent"
    GOFF = "goff"


def row_and_column(box: int) -> tuple[int, int]:
    return divmod(box - 1, 3)


def _touch(first: int, second: int) -> bool:
    return all(abs(a - b) <= 1 for a, b in zip(row_and_column(first), row_and_column(second), strict=True))


PAIRS: dict[Rules, tuple[Boxes, ...]] = {
    Rules.GOFF: tuple(combinations(BOXES, 2)),
    Rules.ADJACENT: tuple(pair for pair in combinations(BOXES, 2) if _touch(*pair)),
}


class Mark(Struct, frozen=True):
    number: int
    boxes: Boxes
    """Two while it is small, one once it has settled."""

    @property
    def side(self) -> int:
        return (self.number - 1) % 2

    @property
    def name(self) -> str:
        return f"{LETTERS[self.side]}{self.number}"


class Line(Struct, frozen=True):
    side: int
    boxes: Boxes
    highest: int


def score(rules: Rules, lines: Iterable[tuple[int, int]]) -> tuple[float, float]:
    """X's and O's points, given the side and the highest mark number of every line."""
    highest: tuple[list[int], list[int]] = ([], [])
    for side, number in lines:
        highest[side].append(number)

    def points(mine: list[int], theirs: list[int]) -> float:
        if not mine:
            return 0
        if rules is Rules.ADJACENT:
            return 1
        if theirs:
            return 1 if min(mine) < min(theirs) else 0.5
        if len(mine) > 1:
            return 2 if mine[0] == mine[1] else 1.5
        return 1

    return points(*highest), points(*reversed(highest))


class Position(Struct, frozen=True, dict=True):
    rules: Rules
    marks: tuple[Mark, ...] = ()
    looped: bool = False
    """The last mark closed a loop, which the other side must collapse."""

    @property
    def side(self) -> int:
        """Who acts next. Whoever collapses a loop also makes the next mark."""
        return len(self.marks) % 2

    @property
    def next_name(self) -> str:
        return Mark(len(self.marks) + 1, ()).name

    @property
    def settled(self) -> dict[int, Mark]:
        return dict(sorted((mark.boxes[0], mark) for mark in self.marks if len(mark.boxes) == 1))

    @property
    def small(self) -> list[Mark]:
        return [mark for mark in self.marks if len(mark.boxes) == 2]

    @property
    def lines(self) -> list[Line]:
        settled = self.settled
        return [
            Line(settled[a].side, (a, b, c), max(settled[box].number for box in (a, b, c)))
            for a, b, c in LINES
            if a in settled and b in settled and c in settled and settled[a].side == settled[b].side == settled[c].side
        ]

    @cached_property
    def over(self) -> bool:
        return len(self.settled) == len(BOXES) or bool(self.lines)

    @property
    def points(self) -> tuple[float, float]:
        return score(self.rules, ((line.side, line.highest) for line in self.lines))

    @property
    def actions(self) -> list[Action]:
        if self.looped:
            return [(box,) for box in self.marks[-1].boxes]
        if self.over:
            return []
        free = set(BOXES) - self.settled.keys()
        return [pair for pair in PAIRS[self.rules] if free.issuperset(pair)] or [(box,) for box in sorted(free)]

    @property
    def loop(self) -> list[Mark]:
        """The marks of the waiting loop, without those that hang off it: just these can settle either way."""
        if not self.looped:
            return []
        one, other = (self.after(action).marks for action in self.actions)
        return [mark for mark, a, b in zip(self.marks, one, other, strict=True) if a != b]

    def after(self, action: Action) -> "Position":
        """The action must be one of `actions`."""
        if self.looped:
            *earlier, last = self.marks
            forced = {last.number: action[0], **_pushed_from(action[0], earlier)}
            marks = (Mark(m.number, (forced[m.number],)) if m.number in forced else m for m in self.marks)
            return Position(self.rules, tuple(marks))
        looped = len(action) == 2 and action[1] in _pushed_from(action[0], self.marks).values()
        return Position(self.rules, (*self.marks, Mark(len(self.marks) + 1, action)), looped)

    def newly_settled(self, action: Action) -> list[Mark]:
        """The marks that a collapse would settle, the last one first."""
        *others, last = (mark for mark in self.after(action).marks if mark not in self.marks)
        return [last, *others]


def _pushed_from(box: int, marks: Iterable[Mark]) -> dict[int, int]:
    """Where each mark goes, by its number, if something else takes `box`."""
    small = [mark for mark in marks if len(mark.boxes) == 2]
    pushed: dict[int, int] = {}
    taken = [box]
    for full in taken:
        for mark in small:
            if full in mark.boxes and mark.number not in pushed:
                pushed[mark.number] = sum(mark.boxes) - full  # its other box
                taken.append(pushed[mark.number])
    return pushed
