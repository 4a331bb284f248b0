"""The board: small numbered marks joined by lines, heavy settled marks, the loop, and both of its collapses."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import product
from math import dist
from typing import TypeAlias

from mailgame.core.said import said
from mailgame.drawing import BLUE, RED, WIDTH, Canvas, Colour, Strip, stack
from mailgame.games import Picture
from mailgame.games.quantum.quantum_rules import BOXES, Mark, Position, row_and_column
from mailgame.games.quantum.quantum_view import Outcome, View
from mailgame.games.table_picture import nought_or_cross, players

Point: TypeAlias = tuple[float, float]

_HUES = (BLUE, RED)
_LEFT, _TOP, _CELL, _GAP = 13, 38, 98, 4
_BOTTOM = _TOP + 3 * _CELL
_SMALL_CELL = 46
_SLOT = 28
"""Between the places for small marks. A box has nine, and its top left one is the last to be used."""
_RADIUS = 13


def draw(view: View, names: Sequence[str]) -> Picture:
    return Picture(_png(view, tuple(names[:2])), str(said("quantum.picture", looped=view.position.looped)), WIDTH)


@lru_cache(maxsize=16)
def _png(view: View, names: tuple[str, ...]) -> bytes:
    """Talk, a refusal and a reminder each show the same position again."""
    position = view.position
    heading = players(names, view.seat, None if position.over else position.side, badge=nought_or_cross)
    return stack([heading, _board(position)])


@lru_cache(maxsize=1)
def _board(position: Position) -> Strip:
    """All below the names, which is the same for every reader."""
    canvas = Canvas(WIDTH, _BOTTOM + (200 if position.looped else 11))
    canvas.paste(_empty_board(), 0, 0)
    _settled_marks(canvas, position, (_LEFT, _TOP), _CELL)
    _small_marks(canvas, position)
    for index, outcome in enumerate(View(position, None).outcomes):
        _outcome(canvas, outcome, _LEFT + index * (3 * _SMALL_CELL + 18), _BOTTOM + 36)
    return canvas.strip(_TOP)


def _centre(box: int, origin: Point = (_LEFT, _TOP), cell: float = _CELL) -> Point:
    row, column = row_and_column(box)
    return origin[0] + (column + 0.5) * cell, origin[1] + (row + 0.5) * cell


def _tile(canvas: Canvas, centre: Point, cell: float, fill: Colour, outline: Colour | None = None) -> None:
    side = cell - (_GAP if cell == _CELL else 2)
    x, y = centre[0] - side / 2, centre[1] - side / 2
    canvas.box(x, y, side, side, fill=fill, outline=outline, stroke=cell // 40, radius=cell // 9)


def _number_spot(box: int) -> Point:
    x, y = _centre(box)
    return x - 38, y - 36


def _box_number(canvas: Canvas, box: int, bold: bool = False) -> None:
    canvas.text(*_number_spot(box), str(box), Colour.INK if bold else Colour.MUTED, size=13, bold=bold)


@cache
def _over_a_number(start: Point, end: Point) -> bool:
    return any(_distance_to_segment(_number_spot(box), start, end) < 8 for box in BOXES)


@cache
def _empty_board() -> Canvas:
    canvas = Canvas(WIDTH, _BOTTOM)
    for box in BOXES:
        _tile(canvas, _centre(box), _CELL, Colour.WELL)
        _box_number(canvas, box)
    return canvas


def _settled_marks(canvas: Canvas, position: Position, origin: Point, cell: float) -> None:
    settled, lines = position.settled, position.lines
    in_a_line = {box for line in lines for box in line.boxes}
    for box, mark in settled.items():
        hue = _HUES[mark.side]
        _tile(canvas, _centre(box, origin, cell), cell, hue.tint, hue.bright if box in in_a_line else None)
    for line in lines:
        start, end = (_centre(box, origin, cell) for box in line.boxes[::2])
        dx, dy = (end[0] - start[0]) * 0.12, (end[1] - start[1]) * 0.12
        bright = _HUES[line.side].bright
        canvas.line(start[0] - dx, start[1] - dy, end[0] + dx, end[1] + dy, bright, stroke=cell // 8)
    for box, mark in settled.items():
        x, y = _centre(box, origin, cell)
        nought_or_cross(canvas, x, y, cell // 5.5, mark.side)
        number = (x + cell * 0.35, y + cell * 0.21)
        canvas.text(*number, str(mark.number), _HUES[mark.side].dark, size=max(cell // 5.5, 11), bold=True)
        if cell == _CELL:
            _box_number(canvas, box)


def _distance_to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = min(max(((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy), 0), 1)
    return dist(point, (start[0] + along * dx, start[1] + along * dy))


def place_small_marks(marks: Sequence[Mark]) -> dict[Mark, tuple[Point, Point]]:
    """Where to draw each pair: close together, clear of the box's number, and with no line running under a mark."""
    placed: dict[Mark, tuple[Point, Point]] = {}
    for mark in marks:
        ends = [end for pair in placed.values() for end in pair]
        one, other = (_slot_costs(box, ends, placed.values()) for box in mark.boxes)
        costs = {(a, b): one[a] + other[b] + dist(a, b) / 8 for a, b in product(one, other)}
        best: tuple[float, tuple[Point, Point]] | None = None
        for pair in sorted(costs, key=costs.__getitem__):
            if best and costs[pair] >= best[0]:
                break
            cost = costs[pair] + 100 * sum(_distance_to_segment(end, *pair) < _RADIUS + 3 for end in ends)
            cost += 20 * _over_a_number(*pair)
            best = min(best, (cost, pair)) if best else (cost, pair)
        assert best, "a box holds nine marks at most"
        placed[mark] = best[1]
    return placed


def _slot_costs(box: int, ends: Collection[Point], links: Collection[tuple[Point, Point]]) -> dict[Point, float]:
    x, y = _centre(box)
    costs: dict[Point, float] = {}
    for across, down in product((-1, 0, 1), repeat=2):
        slot = (x + across * _SLOT, y + down * _SLOT)
        if slot not in ends:
            crossed = sum(_distance_to_segment(slot, *link) < _RADIUS + 3 for link in links)
            costs[slot] = 100 * crossed + 1000 * (across == down == -1) + 2 * (across == down == 0)
    return costs


def _small_marks(canvas: Canvas, position: Position) -> None:
    loop = position.loop
    placed = place_small_marks(position.small)
    for box in {box for mark in loop for box in mark.boxes}:
        _tile(canvas, _centre(box), _CELL, Colour.HIGHLIGHT, Colour.ORANGE_BRIGHT)
        _box_number(canvas, box, bold=True)
    for mark, (start, end) in placed.items():
        hue = _HUES[mark.side]
        canvas.line(*start, *end, hue.dark if mark in loop else hue.bright, stroke=5 if mark in loop else 2.5)
    for mark, ends in placed.items():
        hue = _HUES[mark.side]
        fill, ink = (hue.dark, Colour.WHITE) if mark == position.marks[-1] else (Colour.WHITE, hue.dark)
        for x, y in ends:
            # X's marks are square and O's round, so that a glance tells them apart without colour.
            corner = _RADIUS if mark.side else 5
            side = 2 * _RADIUS
            canvas.box(x - _RADIUS, y - _RADIUS, side, side, fill=fill, outline=hue.dark, stroke=1.5, radius=corner)
            canvas.text(x, y, mark.name, ink, size=12, bold=True)


def _outcome(canvas: Canvas, outcome: Outcome, left: float, top: float) -> None:
    position, origin, middle = outcome.position, (left, top), left + 1.5 * _SMALL_CELL
    canvas.text(middle, top - 14, f"collapse {outcome.box}", size=15, bold=True)
    for box in set(BOXES) - position.settled.keys():
        centre = _centre(box, origin, _SMALL_CELL)
        _tile(canvas, centre, _SMALL_CELL, Colour.WELL)
        canvas.text(centre[0] - 15, centre[1] - 14, str(box), Colour.MUTED, size=9)
    _settled_marks(canvas, position, origin, _SMALL_CELL)
    shrink = _SMALL_CELL / _CELL
    for mark, ends in place_small_marks(position.small).items():
        for x, y in ends:
            nought_or_cross(canvas, left + (x - _LEFT) * shrink, top + (y - _TOP) * shrink, 3, mark.side)
    verdict = outcome.verdict or said("quantum.play_goes_on")
    colour = Colour.INK if outcome.verdict else Colour.MUTED
    canvas.text(middle, top + 3 * _SMALL_CELL + 12, verdict, colour, size=13, bold=bool(outcome.verdict))
