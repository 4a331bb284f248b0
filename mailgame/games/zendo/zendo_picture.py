"""The table in two columns: those that succeed, and those that fail."""

from functools import cache, lru_cache
from itertools import zip_longest
from math import ceil

from mailgame.core.said import said
from mailgame.drawing import GREEN, RED, WIDTH, Canvas, Colour, text_width
from mailgame.games import Picture
from mailgame.games.zendo.zendo_state import Row, said_outcome
from mailgame.games.zendo.zendo_view import View
from mailgame.laws import World

_GAP = 4
_MAT_WIDTH = (WIDTH - 3 * _GAP) // 2
_HEAD = 24 + 2 * _GAP
_MARGIN, _LABEL = 31, 15


def draw_table(view: View, world: World) -> Picture:
    """Only cached pieces are pasted, since a table is drawn afresh for every move."""
    mats, top = [], _HEAD
    for line in zip_longest(*view.columns(view.pictured())):
        laid = [_Mat(world, row, row.number in view.new, column, top) for column, row in enumerate(line) if row]
        mats += laid
        top += max(mat.height for mat in laid) + _GAP
    canvas = Canvas(WIDTH, top)
    canvas.paste(_head(), 0, 0)
    for mat in mats:
        mat.draw_on(canvas)
    return Picture(canvas.png(), str(said("zendo.picture")), WIDTH)


class _Mat:
    def __init__(self, world: World, row: Row, new: bool, column: int, top: int) -> None:
        self._number, self._new, self._left, self._top = row.number, new, _left_of(column), top
        self._scene = _scene(world, row.experiment, _felt(new))
        self._is_wide = _MARGIN + self._scene.width > _MAT_WIDTH
        """Then the scene goes under the number."""
        self.height = _LABEL * self._is_wide + self._scene.height

    def draw_on(self, canvas: Canvas) -> None:
        left, top, scene = self._left, self._top, self._scene
        canvas.box(left, top, _MAT_WIDTH, self.height, fill=_felt(self._new))
        canvas.paste(_label(f"#{self._number}", self._new), left, top)
        if self._new:
            x, y = (_MARGIN, 0) if self._is_wide else (0, self.height - _LABEL - 2)
            canvas.paste(_label(str(said("zendo.new")), True), left + x, top + y)
        x, y = ((_MAT_WIDTH - scene.width) // 2, _LABEL) if self._is_wide else (_MARGIN, 0)
        canvas.paste(scene, left + x, top + y)


def _felt(new: bool) -> Colour:
    return Colour.HIGHLIGHT if new else Colour.WELL


def _left_of(column: int) -> int:
    return _GAP + column * (_MAT_WIDTH + _GAP)


@cache
def _head() -> Canvas:
    canvas = Canvas(WIDTH, _HEAD)
    for column, (hue, sign) in enumerate(((GREEN, "✓"), (RED, "✗"))):
        canvas.box(_left_of(column), _GAP, _MAT_WIDTH, 24, fill=hue.tint, radius=6)
        title = f"{sign} {said_outcome(column == 0)}"
        canvas.text(_left_of(column) + 8, _GAP + 12, title, hue.dark, size=13, bold=True, anchor="lm")
    return canvas


@lru_cache(maxsize=256)
def _label(text: str, new: bool) -> Canvas:
    canvas = Canvas(_GAP + ceil(text_width(text, 9, new)), _LABEL, _felt(new))
    canvas.text(_GAP, 9, text, Colour.INK, size=9, bold=new, anchor="lm")
    return canvas


@lru_cache(maxsize=48)
def _scene(world: World, experiment: str, felt: Colour) -> Canvas:
    scene = world.draw(experiment, felt)
    assert scene
    return scene
