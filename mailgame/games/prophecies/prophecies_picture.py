"""The grid, with each number on its writer's shape, and beside each line the prophecies that can still come true."""

from collections.abc import Sequence
from functools import lru_cache

from mailgame.core.said import said
from mailgame.drawing import WIDTH, Canvas, Colour, Strip, seat_style, stack
from mailgame.games import Picture, Seat
from mailgame.games.prophecies.prophecies_rules import CROSS, Position, Prophecy
from mailgame.games.table_picture import Layout, cross, players

_LEFT, _TOP, _WIDEST, _LARGEST_CELL = 24, 24, 216, 46
_CHIP, _CHIPS_ACROSS = 18, 4


def draw(position: Position, seat: Seat | None, names: Sequence[str]) -> Picture:
    heading = players(names, seat, position.turn, scores=position.points)
    alt = said("prophecies.picture", size=position.grid)
    return Picture(stack([heading, _sheet(position)]), str(alt), WIDTH)


@lru_cache(maxsize=8)
def _sheet(position: Position) -> Strip:
    grid = position.grid
    layout = Layout(grid, _LEFT, _TOP, min(_WIDEST // grid.width, _LARGEST_CELL))
    right, bottom = _LEFT + grid.width * layout.pitch, _TOP + grid.height * layout.pitch
    alive = sorted((*position.fulfilled, *position.possible), key=lambda each: each.number)
    below = [[each for each in alive if not each.in_row and each.cell in column] for column in grid.columns]
    depth = _CHIP * max(map(len, below))
    canvas = Canvas(WIDTH, int(bottom + depth) + (44 if alive else 12))
    layout.label(canvas)
    for cell in grid.cells:
        _cell(canvas, position, layout, cell, any(each.cell == cell for each in alive))
    for row in grid.rows:
        beside = [each for each in alive if each.in_row and each.cell in row]
        step = min(_CHIP, _CHIP * (_CHIPS_ACROSS - 1) / max(len(beside) - 1, 1))
        for index, prophecy in enumerate(beside):
            _chip(canvas, right + 12 + index * step, layout.centre(row[0])[1], prophecy)
    for cell, prophecies in enumerate(below):
        for index, prophecy in enumerate(prophecies):
            _chip(canvas, layout.centre(cell)[0], bottom + 12 + index * _CHIP, prophecy)
    if alive:
        key = said("prophecies.key", over=position.turn is None)
        canvas.text(WIDTH / 2, bottom + depth + 26, key, Colour.MUTED, size=11, max_width=WIDTH - 8)
    return canvas.strip()


def _cell(canvas: Canvas, position: Position, layout: Layout, cell: int, is_alive: bool) -> None:
    held, (left, top), (x, y), side = position.cells[cell], layout.corner(cell), layout.centre(cell), layout.pitch
    is_newest = bool(position.moves) and position.moves[-1].cell == cell
    fill = Colour.HIGHLIGHT if is_newest else Colour.WHITE if held is None else Colour.WELL
    canvas.box(left + 1, top + 1, side - 2, side - 2, fill=fill, outline=Colour.RULE, radius=5)
    if held == CROSS:
        cross(canvas, x, y, side / 6, Colour.MUTED, 2.5)
    elif held:
        seat = position.writers[cell]
        hue = seat_style(seat).hue
        canvas.token(x, y, side * 0.36, seat, fill=hue.dark if is_alive else hue.bright)
        drop = side * 0.07 * (seat_style(seat).symbol == "▲")
        canvas.text(x, y + drop, str(held), Colour.WHITE if is_alive else Colour.INK, size=side * 0.42, bold=is_alive)


def _chip(canvas: Canvas, x: float, y: float, prophecy: Prophecy) -> None:
    if prophecy.is_true:
        canvas.token(x, y, 9, prophecy.seat, label=str(prophecy.number))
    else:
        canvas.text(x, y, str(prophecy.number), seat_style(prophecy.seat).hue.dark, size=14, bold=True)
