"""The table as a picture: the board, the players, the trick and the reader's hand.

Colours belong to the cards, so players are told apart by shape and letter, and every colour is also named.
"""

from collections.abc import Sequence
from functools import cache

from mailgame.core.said import Text, said
from mailgame.drawing import BLUE, GREEN, RED, WIDTH, YELLOW, Canvas
from mailgame.drawing import Colour as Ink
from mailgame.games import Picture, Seat
from mailgame.games.cat.cat_state import Phase, View
from mailgame.games.cat.table import Cell, Colour, Token
from mailgame.games.table_picture import numbered

_HUES = {Colour.RED: RED, Colour.BLUE: BLUE, Colour.YELLOW: YELLOW, Colour.GREEN: GREEN}
_MARGIN = 10
_RIGHT = WIDTH - _MARGIN
_BOARD_TOP, _BOARD_LEFT, _ROW = 50, 52, 32
_BOARD_BOTTOM = _BOARD_TOP + 4 * _ROW
_CAPTION, _PLAYER_ROW, _TRICK, _HAND = 24, 24, 74, 48
_VOIDS_LEFT, _TRICKS_AT, _PREDICTED_AT = 124, 226, 282


def draw(view: View, names: Sequence[str]) -> Picture:
    return Picture(_Sheet(view, names).draw().png(), str(said("cat.picture", stage=_stage(view))), WIDTH)


def _stage(view: View) -> Text:
    table = view.table
    if view.phase is Phase.OVER:
        return said("cat.paradox") if table.paradox else said("cat.the_end")
    if view.phase is Phase.PLAY:
        return said("cat.trick", number=len(table.taken) + 1, tricks=table.size.tricks)
    return said("cat.discards") if view.phase is Phase.DISCARD else said("cat.predictions")


def _cell_box(cell: Cell, ranks: int) -> tuple[float, float, float, float]:
    pitch = (_RIGHT + 2 - _BOARD_LEFT) * 2 // ranks / 2
    top = _BOARD_TOP + list(Colour).index(cell.colour) * _ROW
    return _BOARD_LEFT + (cell.rank - 1) * pitch, top, pitch - 2, _ROW - 2


def _ears(canvas: Canvas, left: float, top: float, width: float, size: float, fill: Ink) -> None:
    for edge, inwards in ((left, 1), (left + width, -1)):
        tip = (edge + inwards * size / 5, top - size * 0.7)
        canvas.polygon([(edge, top + size / 2), tip, (edge + inwards * size * 1.3, top + size / 4)], fill=fill)


@cache
def _empty_board(ranks: int) -> Canvas:
    canvas = Canvas(WIDTH, _BOARD_BOTTOM)
    # A cat looks over the edge of its box.
    _ears(canvas, 16, 14, 28, 9, Ink.INK)
    canvas.box(16, 13, 28, 24, fill=Ink.INK, radius=8)
    for x in (24.0, 36.0):
        canvas.circle(x, 22.5, 3.5, fill=Ink.YELLOW_BRIGHT)
        canvas.line(x, 21, x, 24, stroke=1.5)
    canvas.box(13, 29, 34, 14, fill=Ink.ORANGE_BRIGHT, radius=2)
    canvas.line(13.5, 29.5, 8, 34, Ink.ORANGE, stroke=2)
    canvas.line(46.5, 29.5, 52, 34, Ink.ORANGE, stroke=2)
    canvas.text(30, 36, "?", size=10, bold=True)
    for row, (colour, hue) in enumerate(_HUES.items()):
        middle = _BOARD_TOP + row * _ROW + _ROW / 2 - 1
        if colour is Colour.RED:
            canvas.text(_BOARD_LEFT - 5, middle + 7, said("cat.trump"), hue.dark, size=9, anchor="rm")
            middle -= 5
        canvas.text(_BOARD_LEFT - 5, middle, colour.title(), hue.dark, size=11, bold=True, anchor="rm")
        for rank in range(1, ranks + 1):
            x, y, width, height = _cell_box(Cell(colour, rank), ranks)
            canvas.box(x, y, width, height, fill=hue.tint, radius=5)
            canvas.text(x + width / 2, y + height / 2, str(rank), hue.dark, size=14)
    return canvas


@cache
def _colourless_card(rank: int, width: int) -> Canvas:
    canvas = Canvas(width, _HAND)
    _ears(canvas, 0, 7, width, 8, Ink.SLATE)
    canvas.box(0, 7, width, _HAND - 9, fill=Ink.SLATE, radius=6)
    for side in (-1, 1):
        canvas.circle(width / 2 + side * 5.5, 16, 2.5, fill=Ink.YELLOW_BRIGHT)
        canvas.line(width / 2 + side * 5.5, 15, width / 2 + side * 5.5, 17, stroke=1)
    canvas.text(width / 2, 32, str(rank), Ink.WHITE, size=18, bold=True)
    return canvas


class _Sheet:
    """Drawn from the top down."""

    def __init__(self, view: View, names: Sequence[str]) -> None:
        self._view, self._table = view, view.table
        self._names = [said("games.you") if seat == view.seat else name for seat, name in enumerate(names)]
        self._letters = view.letters(names)
        self._trick = view.table.trick or (view.table.taken[-1] if view.table.taken else ())
        self._hands = self._open_hands()
        height = _BOARD_BOTTOM + _CAPTION + _PLAYER_ROW * view.table.seats + _MARGIN
        height += bool(self._trick) * (_CAPTION + _TRICK) + len(self._hands) * (_CAPTION + _HAND)
        self._canvas = Canvas(WIDTH, height)
        self._y = _BOARD_BOTTOM

    def draw(self) -> Canvas:
        self._board()
        self._players()
        if self._trick:
            self._cards_played()
        for title, aside, cards in self._hands:
            self._caption(title, aside)
            self._hand(cards)
        return self._canvas

    def _open_hands(self) -> list[tuple[Text, Text, Sequence[int]]]:
        view, paradox = self._view, self._table.paradox
        hands: list[tuple[Text, Text, Sequence[int]]] = []
        if paradox and paradox.seat != view.seat:
            hands.append((self._names[paradox.seat], said("cat.could_play_none"), paradox.hand))
        if view.hand:
            aside = said("cat.discarded", rank=view.hand.discard) if view.hand.discard else ""
            stuck = paradox and paradox.seat == view.seat
            hands.append((said("cat.your_hand"), said("cat.had_no_play") if stuck else aside, view.hand.cards))
        return hands

    def _board(self) -> None:
        canvas, view, table = self._canvas, self._view, self._table
        canvas.paste(_empty_board(table.size.ranks), 0, 0)
        canvas.text(60, 29, _stage(view), size=18, bold=True, anchor="lm")
        if view.rounds > 1:
            which = said("cat.round", number=view.round, rounds=view.rounds)
            canvas.text(_RIGHT, 31, which, Ink.MUTED, size=12, anchor="rm")
        for cell in table.blocked:
            x, y, width, height = _cell_box(cell, table.size.ranks)
            canvas.box(x, y, width, height, fill=Ink.SLATE_TINT, radius=5)
            canvas.text(x + width / 2, y + height / 2, "✕", Ink.SLATE, size=20)
        for token in table.tokens:
            x, y, width, height = _cell_box(token.cell, table.size.ranks)
            canvas.box(x, y, width, height, fill=_HUES[token.cell.colour].bright, radius=5)
            self._token(x + width / 2, y + height / 2, 10.5, token.seat)
        for cell in view.plays:
            x, y, width, height = _cell_box(cell, table.size.ranks)
            canvas.box(x, y, width, height, fill=Ink.WHITE, outline=_HUES[cell.colour].dark, stroke=2, radius=5)
            canvas.text(x + width / 2, y + height / 2, str(cell.rank), _HUES[cell.colour].dark, size=15, bold=True)

    def _players(self) -> None:
        canvas, view, table = self._canvas, self._view, self._table
        over = view.phase is Phase.OVER
        # The last column holds whatever matters most now.
        figures: Sequence[int | None]
        if over:
            last, figures = said("cat.points"), view.totals
        elif table.size.predictions:
            last, figures = said("cat.predicted"), table.predictions
        else:
            last, figures = said("cat.group"), [table.largest_group(seat) for seat in range(table.seats)]
        canvas.text(_VOIDS_LEFT, self._y + 15, said("cat.void_in"), Ink.MUTED, size=11, anchor="lm")
        canvas.text(_TRICKS_AT, self._y + 15, said("cat.tricks"), Ink.MUTED, size=11)
        canvas.text(_PREDICTED_AT, self._y + 15, last, Ink.MUTED, size=11)
        self._y += _CAPTION
        for seat in range(table.seats):
            middle = self._y + _PLAYER_ROW / 2 - 1
            marked = seat in (view.winners if over else view.waiting_for)
            fill = Ink.HIGHLIGHT if marked else Ink.WELL
            canvas.box(_MARGIN, self._y, _RIGHT - _MARGIN, _PLAYER_ROW - 2, fill=fill, radius=5)
            self._token(_MARGIN + 13, middle, 8.5, seat)
            name, spare = self._names[seat], numbered(seat)
            width = canvas.text(37, middle, name, size=12, bold=marked, anchor="lm", max_width=70, fallback=spare)
            if marked:
                canvas.text(41 + width, middle, "★" if over else "◂", size=12, anchor="lm")
            for place, colour in enumerate(table.voids[seat]):
                x = _VOIDS_LEFT + 20 * place
                canvas.box(x, middle - 8, 18, 16, fill=_HUES[colour].bright, radius=4)
                canvas.text(x + 9, middle, colour[0].upper(), size=11, bold=True)
            canvas.text(_TRICKS_AT, middle, str(table.tricks[seat]), size=14, bold=True)
            figure = figures[seat]
            canvas.text(_PREDICTED_AT, middle, "·" if figure is None else str(figure), size=14, bold=over)
            self._y += _PLAYER_ROW

    def _cards_played(self) -> None:
        table = self._table
        title = said("cat.unfinished_trick" if table.ended else "cat.this_trick")
        self._caption(
            title if table.trick else said("cat.last_trick"), said("cat.led", colour=self._trick[0].cell.colour)
        )
        pitch = (_RIGHT - _MARGIN) // max(table.seats, 4)
        for place in range(table.seats):
            seat = (self._trick[0].seat + place) % table.seats
            x = _MARGIN + place * pitch
            if place < len(self._trick):
                self._played_card(x, pitch - 6, self._trick[place])
            else:
                self._canvas.box(x, self._y + 6, pitch - 6, 52, outline=Ink.RULE, stroke=1.5, radius=7)
                self._canvas.text(x + pitch / 2 - 3, self._y + 32, "?", Ink.RULE, size=22, bold=True)
            name, spare = self._names[seat], numbered(seat)
            self._canvas.text(x + pitch / 2 - 3, self._y + 67, name, size=11, max_width=pitch - 4, fallback=spare)
        self._y += _TRICK

    def _played_card(self, x: float, width: float, token: Token) -> None:
        canvas, top, hue = self._canvas, self._y + 6, _HUES[token.cell.colour]
        _ears(canvas, x, top, width, 10, hue.bright)
        canvas.box(x, top, width, 52, fill=hue.bright, radius=7)
        canvas.text(x + width / 2, top + 20, str(token.cell.rank), size=24, bold=True)
        canvas.text(x + width / 2, top + 41, token.cell.colour, size=11, bold=True)
        abandoned = self._table.trick and self._table.ended
        if token == self._table.best(self._trick) and not abandoned:
            canvas.text(x + width - 9, top + 11, "★", size=13)

    def _hand(self, cards: Sequence[int]) -> None:
        pitch = min(36, (_RIGHT + 3 - _MARGIN) // max(len(cards), 1))
        for place, rank in enumerate(cards):
            self._canvas.paste(_colourless_card(rank, pitch - 3), _MARGIN + place * pitch, self._y)
        self._y += _HAND

    def _caption(self, title: Text, aside: Text) -> None:
        middle, spare = self._y + 14, said("cat.a_player")
        self._canvas.text(_MARGIN, middle, title, size=12, bold=True, anchor="lm", max_width=150, fallback=spare)
        self._canvas.text(_RIGHT, middle, aside, Ink.MUTED, size=11, anchor="rm")
        self._y += _CAPTION

    def _token(self, x: float, y: float, radius: float, seat: Seat) -> None:
        self._canvas.token(x, y, radius, seat, fill=Ink.INK, label=self._letters[seat])
