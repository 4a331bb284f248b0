"""The nine boards. Those that can be played are framed, and each of their free boxes shows its move."""

from collections.abc import Sequence
from functools import lru_cache

from mailgame.core.said import said
from mailgame.drawing import BLUE, RED, WIDTH, Canvas, Colour, stack
from mailgame.games import Picture, Seat
from mailgame.games.table_picture import nought_or_cross, players
from mailgame.games.ultimate.ultimate_rules import MARKS, NUMBERS, OPEN, Move, Position, line_in, outcome

_HUES = (BLUE, RED)
_MARGIN, _PITCH, _BOARD, _BOX = 7, 104, 98, 30
_PADDING = (_BOARD - 3 * _BOX) / 2


def draw(position: Position, seat: Seat | None, names: Sequence[str]) -> Picture:
    canvas, last, winning = Canvas(WIDTH, WIDTH - _MARGIN), position.last, line_in(position.big)
    for board, grid in zip(NUMBERS, position.boards, strict=True):
        row, column = divmod(board - 1, 3)
        newest = last.box if last and last.board == board else None
        small = _small_board(board, grid, newest, board in position.playable, board in winning)
        canvas.paste(small, _MARGIN + column * _PITCH, row * _PITCH)
    heading = players(names, seat, position.turn if position.playable else None, badge=nought_or_cross)
    return Picture(stack([heading, canvas.strip()]), str(said("ultimate.picture")), WIDTH)


@lru_cache(maxsize=64)
def _small_board(board: int, grid: str, newest: int | None, playable: bool, winning: bool) -> Canvas:
    canvas, result = Canvas(_BOARD, _BOARD), outcome(grid)
    if result in MARKS:
        hue = _HUES[MARKS.index(result)]
        canvas.box(0, 0, _BOARD, _BOARD, fill=hue.tint, outline=hue.dark if winning else None, stroke=4, radius=8)
        nought_or_cross(canvas, _BOARD / 2, _BOARD / 2, 26, MARKS.index(result))
        return canvas
    fill, frame = (
        (Colour.WHITE, Colour.INK) if playable else (Colour.WELL if result == OPEN else Colour.SLATE_TINT, None)
    )
    canvas.box(0, 0, _BOARD, _BOARD, fill=fill, outline=frame, stroke=2.5, radius=8)
    if not playable:
        canvas.text(_BOARD - 7, 8, str(board), Colour.MUTED, size=10, bold=True)
    for offset in (_PADDING + _BOX, _PADDING + 2 * _BOX):
        canvas.line(offset, 8, offset, _BOARD - 8, Colour.RULE, stroke=1)
        canvas.line(8, offset, _BOARD - 8, offset, Colour.RULE, stroke=1)
    for box, mark in zip(NUMBERS, grid, strict=True):
        row, column = divmod(box - 1, 3)
        x, y = _PADDING + (column + 0.5) * _BOX, _PADDING + (row + 0.5) * _BOX
        if box == newest:
            canvas.box(x - 13, y - 13, 26, 26, fill=Colour.HIGHLIGHT, outline=Colour.MUTED, radius=5)
        if mark != OPEN:
            nought_or_cross(canvas, x, y, 7, MARKS.index(mark))
        elif playable:
            canvas.text(x, y, str(Move(board, box)), Colour.MUTED, size=11)
    return canvas
