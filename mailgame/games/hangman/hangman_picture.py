"""The gallows, the blanks, the letters tried, and in a clash what each choice leaves."""

from functools import cache, lru_cache

from mailgame.core.said import Text, said
from mailgame.drawing import BLUE, GREEN, RED, WIDTH, Canvas, Colour, Strip, stack
from mailgame.games import Picture
from mailgame.games.hangman.hangman_rules import Board, Verdict, View

_MARGIN = 14
_ROW_TOP = 166
_CHOICE_HEIGHT = 70
_PARTS = 8
"""The rope, the head, the body, four limbs and the face."""
_LIMBS = (((0, 12), (0, 46)), ((0, 20), (-17, 37)), ((0, 20), (17, 37)), ((0, 46), (-14, 70)), ((0, 46), (14, 70)))
_CHEERING = (_LIMBS[0], ((0, 25), (-22, 8)), ((0, 25), (22, 8)), *_LIMBS[3:])


def draw(view: View, board: Board) -> Picture:
    extra = len(view.choices) * (_CHOICE_HEIGHT + 8) + 4 if view.choices else 50 if view.words else 0
    canvas = Canvas(WIDTH, extra + 4)
    for index, (letter, left) in enumerate(view.choices.items()):
        _choice(canvas, letter, left, 2 + index * (_CHOICE_HEIGHT + 8))
    if view.words and not view.choices:
        heading = said("hangman.words_were" if view.over else "hangman.own_words")
        canvas.text(WIDTH / 2, 10, heading, Colour.MUTED, size=12)
        words = "  +  ".join(view.words)
        canvas.text(WIDTH / 2, 31, words, size=min(17, 360 / len(words)), bold=True)
    alt = str(said("hangman.picture", left=_misses_left(board), blanks=board.spelt))
    return Picture(stack([_scene(board, view.over), canvas.strip()]), alt, WIDTH)


@lru_cache(maxsize=1)
def _scene(board: Board, over: bool) -> Strip:
    """The gallows, the letters and the blanks, which are the same for every reader."""
    canvas = Canvas(WIDTH, _ROW_TOP + 54)
    canvas.paste(_gallows(_parts_drawn(board), board.verdict is Verdict.WON), 0, 0)
    _tally(canvas, board, over)
    _row(canvas, board, _MARGIN, _ROW_TOP, WIDTH - 2 * _MARGIN, height=44)
    return canvas.strip()


def _parts_drawn(board: Board) -> int:
    """Whatever the allowance, the first miss draws something and only the last draws the face."""
    if not board.left:
        return _PARTS
    return min(-(-len(board.misses) * _PARTS // board.allowance), _PARTS - 1)


@cache
def _gallows(parts: int, free: bool) -> Canvas:
    canvas = Canvas(150, _ROW_TOP - 4)
    wood = Colour.ORANGE
    canvas.line(30, 46, 58, 18, wood, stroke=4)
    canvas.lines([(30, 148), (30, 18), (106, 18)], wood, stroke=6)
    canvas.line(16, 149, 136, 149, Colour.GREEN_BRIGHT, stroke=5)
    x, y = (98, 75) if free else (98, 56)

    def ink(part: int) -> Colour:
        return Colour.INK if free or part <= parts else Colour.WELL

    canvas.line(x, 22, x, 34 if free else y - 13, Colour.MUTED if parts else Colour.WELL, stroke=3)
    # Parts that are still to come are drawn faintly, and first, so that they never cover the others.
    for part, ((x1, y1), (x2, y2)) in reversed(list(enumerate(_CHEERING if free else _LIMBS, 3))):
        canvas.line(x + x1, y + y1, x + x2, y + y2, ink(part), stroke=3.5)
    canvas.circle(x, y, 14, fill=Colour.HIGHLIGHT if free else Colour.CARD, outline=ink(2), stroke=3)
    for eye in (x - 4.5, x + 4.5):
        if free:
            canvas.circle(eye, y - 3, 1.5, fill=Colour.INK)
        elif parts == _PARTS:
            canvas.line(eye - 2, y - 5, eye + 2, y - 1, stroke=1.3)
            canvas.line(eye - 2, y - 1, eye + 2, y - 5, stroke=1.3)
    if free:
        canvas.lines([(x - 5.5, y + 3), (x - 2.5, y + 6), (x + 2.5, y + 6), (x + 5.5, y + 3)], stroke=1.5)
    elif parts == _PARTS:
        canvas.line(x - 3.5, y + 5, x + 3.5, y + 5, stroke=1.5)
    return canvas


def _tally(canvas: Canvas, board: Board, over: bool) -> None:
    """The letters tried: misses are struck through, hits are filled, and those that were rubbed out are faint."""
    left, step = 153, 22
    heading, colour = {
        Verdict.WON: (said("hangman.found"), GREEN.dark),
        Verdict.LOST: (said("hangman.out_of_misses"), RED.dark),
    }.get(board.verdict, (said("hangman.stopped") if over else _misses_left(board), Colour.INK))
    canvas.text(left + 2, 24, heading, colour, size=16, bold=True, anchor="lm")
    shown = "".join(board.cells)
    for index, letter in enumerate(sorted(guess for guess in board.guesses if len(guess) == 1)):
        x, y = left + index % 7 * step, 42 + index // 7 * step
        if letter in board.misses:
            canvas.box(x, y, 20, 20, fill=RED.tint, radius=4)
            canvas.text(x + 10, y + 10, letter, RED.dark, size=12, bold=True)
            canvas.line(x + 3, y + 17, x + 17, y + 3, RED.dark, stroke=1.3)
        elif letter in shown:
            canvas.box(x, y, 20, 20, fill=BLUE.dark, radius=4)
            canvas.text(x + 10, y + 10, letter, Colour.WHITE, size=12, bold=True)
        else:
            canvas.box(x, y, 20, 20, outline=Colour.RULE, radius=4)
            canvas.text(x + 10, y + 10, letter, Colour.MUTED, size=12)
    if wrong := ", ".join(miss for miss in board.misses if len(miss) > 1):
        note = said("hangman.wrong_words", words=wrong)
        canvas.text(left + 2, 143, note, RED.dark, size=11, anchor="lm", max_width=WIDTH - left - 10)


def _misses_left(board: Board) -> Text:
    return said("hangman.misses_left", count=board.left)


def _row(canvas: Canvas, board: Board, left: float, top: float, width: float, height: float) -> None:
    step = min(width // len(board.cells), height)
    left += (width - step * len(board.cells)) // 2
    size = min(step * 0.68, height * 0.58)
    latest = board.guesses[-1] if board.guesses and top == _ROW_TOP else None
    for index, cell in enumerate(board.cells):
        x, across, middle = left + index * step + 1.5, step - 3, left + (index + 0.5) * step
        if len(cell) > 1:
            stroke = 2.5 if index == board.clash else 1
            canvas.box(x, top, across, height, fill=RED.tint, outline=RED.dark, stroke=stroke, radius=6)
            canvas.line(x + 5, top + height / 2, x + across - 5, top + height / 2, RED.dark, stroke=1)
            for letter, depth in zip(cell, (0.28, 0.72), strict=True):
                canvas.text(middle, top + height * depth, letter, RED.dark, size=height * 0.34, bold=True)
        elif cell:
            fill = GREEN.tint if board.verdict is Verdict.WON else Colour.HIGHLIGHT if cell == latest else Colour.WHITE
            canvas.box(x, top, across, height, fill=fill, outline=Colour.RULE, radius=6)
            canvas.text(middle, top + height / 2, cell, size=size, bold=True)
        else:
            canvas.box(x, top, across, height, fill=Colour.WELL, radius=6)
            base = top + height * 0.78
            canvas.line(middle - across * 0.28, base, middle + across * 0.28, base, Colour.MUTED)


def _choice(canvas: Canvas, letter: str, board: Board, top: float) -> None:
    width = WIDTH - 2 * _MARGIN
    canvas.box(_MARGIN, top, width, _CHOICE_HEIGHT, outline=Colour.RULE, stroke=1.5, radius=10)
    canvas.text(_MARGIN + 12, top + 16, f"keep {letter}", BLUE.dark, bold=True, anchor="lm")
    note = board.outlook(_misses_left(board))
    canvas.text(WIDTH - _MARGIN - 12, top + 16, note, Colour.MUTED, size=13, anchor="rm")
    _row(canvas, board, _MARGIN + 8, top + 30, width - 16, height=32)
