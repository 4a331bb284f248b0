"""Parts that the pictures of games on a grid share: the players' names, the marks, and the labels round the cells."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from mailgame.core.events import Seat
from mailgame.core.said import Text, said
from mailgame.drawing import WIDTH, Canvas, Colour, Strip, seat_style
from mailgame.games.grid import Grid

Badge: TypeAlias = Callable[[Canvas, float, float, float, Seat], None]

_NAME_ROW = 26


def nought_or_cross(canvas: Canvas, x: float, y: float, reach: float, seat: Seat) -> None:
    """Seat 0 is the cross."""
    colour, stroke = seat_style(seat).hue.dark, min(reach / 2, 9)
    if seat:
        canvas.circle(x, y, reach * 1.1 + stroke / 2, outline=colour, stroke=stroke)
    else:
        cross(canvas, x, y, reach, colour, stroke)


def cross(canvas: Canvas, x: float, y: float, reach: float, colour: Colour, stroke: float) -> None:
    canvas.line(x - reach, y - reach, x + reach, y + reach, colour, stroke=stroke)
    canvas.line(x - reach, y + reach, x + reach, y - reach, colour, stroke=stroke)


def numbered(seat: Seat) -> Text:
    """For a name that the font lacks."""
    return said("games.player", number=seat + 1)


def players(
    names: Sequence[str],
    reader: Seat | None,
    turn: Seat | None,
    *,
    badge: Badge = Canvas.token,
    scores: Sequence[int] = (),
) -> Strip:
    """Two to a row, each with the seat's badge. Whose turn it is is underlined."""
    canvas = Canvas(WIDTH, 12 + _NAME_ROW * ((len(names) + 1) // 2))
    for seat, name in enumerate(names):
        x, y = 27 + seat % 2 * 150, 20 + seat // 2 * _NAME_ROW
        badge(canvas, x, y, 7, seat)
        shown, room = said("games.you") if seat == reader else name, 112 - 26 * bool(scores)
        width = canvas.text(x + 16, y, shown, bold=seat == turn, anchor="lm", max_width=room, fallback=numbered(seat))
        if scores:
            canvas.text(x + 24 + width, y, str(scores[seat]), seat_style(seat).hue.dark, bold=True, anchor="lm")
        if seat == turn:
            canvas.line(x + 16, y + 11, x + 16 + width, y + 11, seat_style(seat).hue.dark)
    return canvas.strip()


class Layout(Struct, frozen=True):
    """Where a grid lies on a canvas."""

    grid: Grid
    left: float
    top: float
    pitch: float

    def corner(self, cell: int) -> tuple[float, float]:
        row, column = divmod(cell, self.grid.width)
        return self.left + column * self.pitch, self.top + row * self.pitch

    def centre(self, cell: int) -> tuple[float, float]:
        x, y = self.corner(cell)
        return x + self.pitch / 2, y + self.pitch / 2

    def label(self, canvas: Canvas, size: float = 13) -> None:
        """The columns' letters above, and the rows' numbers to the left."""
        for cell, letter in enumerate(self.grid.letters):
            canvas.text(self.centre(cell)[0], self.top - size * 0.8, letter, Colour.MUTED, size=size, bold=True)
        for number, row in enumerate(self.grid.rows, 1):
            canvas.text(self.left - size * 0.7, self.centre(row[0])[1], str(number), Colour.MUTED, size=size, bold=True)
