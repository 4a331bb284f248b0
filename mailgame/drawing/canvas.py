"""A picture being drawn. Sizes are in CSS pixels from the top left; the PNG holds twice as many each way."""

import copy
import io
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from PIL import Image

from mailgame.core.said import Text
from mailgame.drawing import sprites
from mailgame.drawing.inks import INDEX, RGB, coloured, indexed
from mailgame.drawing.palette import Colour, seat_style

_SCALE = 2
# So many rows are blended at a time, since a whole picture in RGB would take megabytes.
_BAND = 256
# Above this many bytes a picture would crowd the rest of its mail out, and is worth a slower second try.
_LARGE = 26_000
_QUICK, _TIGHT = 3, 6

Point = tuple[float, float]
Strip: TypeAlias = Image.Image
"""Finished rows of a picture, at a byte for each pixel."""


def _device(size: float) -> int:
    return math.floor(size * _SCALE + 0.5)


def _ring(radii: Sequence[float], turn: float = 0, drop: float = 0) -> tuple[Point, ...]:
    angles = (math.tau * (corner / len(radii) + turn) for corner in range(len(radii)))
    return tuple((r * math.sin(angle), drop - r * math.cos(angle)) for r, angle in zip(radii, angles, strict=True))


_TOKENS = {
    "■": _ring([1.24] * 4, turn=1 / 8),
    "▲": _ring([1.28] * 3, drop=0.26),
    "◆": _ring([1.16] * 4),
    "▼": _ring([1.28] * 3, turn=1 / 2, drop=-0.26),
    "★": _ring([1.2, 0.64] * 5, drop=0.1),
}


def text_width(text: str, size: float = 14, bold: bool = False) -> float:
    return sprites.length(sprites.drawable(text), _device(size), bold) / _SCALE


def stack(strips: Sequence[Strip]) -> bytes:
    """A PNG of the strips, from the top down."""
    width, top = strips[0].width, 0
    if any(strip.width != width for strip in strips):
        raise ValueError("The strips of a picture must be equally wide.")
    whole = Image.new("P", (width, sum(strip.height for strip in strips)), None)
    for strip in strips:
        whole.paste(strip, (0, top))
        top += strip.height
    return _png(whole)


def _png(image: Image.Image) -> bytes:
    png = _encoded(coloured(image), _QUICK)
    return png if len(png) <= _LARGE else _encoded(image, _TIGHT)


def _encoded(image: Image.Image, level: int) -> bytes:
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=level)
    return png.getvalue()


@lru_cache(maxsize=1024)
def _lettering(
    text: str, size: float, bold: bool, anchor: str, max_width: float | None, fallback: str
) -> tuple[sprites.Sprite, float]:
    shown = whole = sprites.drawable(text) or fallback
    kept = len(whole)
    while max_width is not None and kept and text_width(shown, size, bold) > max_width:
        kept -= 1
        shown = whole[:kept].rstrip() + "…"
    return sprites.words(shown, _device(size), bold, anchor), text_width(shown, size, bold)


class Canvas:
    """An opaque card, so that it reads in dark mode too. Whatever falls outside it is cut off.

    It holds a byte for each pixel, so copying and pasting are cheap. Only the part that is drawn on is ever in RGB.
    """

    def __init__(self, width: int, height: int, background: Colour = Colour.CARD) -> None:
        self.width, self.height = width, height
        self._pixels = Image.new("P", (_device(width), _device(height)), INDEX[background])
        self._wet: list[tuple[Image.Image, int, int, Colour]] = []
        """Masks that are still to be blended in, each with its place."""

    def copy(self) -> "Canvas":
        twin = copy.copy(self)
        twin._pixels, twin._wet = self._dried().copy(), []
        return twin

    def paste(self, other: "Canvas", x: float, y: float) -> None:
        """Lay all of `other` here, with its top left at x, y."""
        self._dried().paste(other._dried(), (_device(x), _device(y)))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        fill: Colour | None = None,
        outline: Colour | None = None,
        stroke: float = 1,
        radius: float = 0,
    ) -> None:
        """A rectangle with its top left at x, y. The outline lies inside it."""
        left, top, across, down = _device(x), _device(y), _device(width), _device(height)
        if across <= 0 or down <= 0:
            return
        corner = min(_device(radius), across // 2, down // 2)
        if fill and not corner and not self._wet:  # It has no edge to blend.
            self._pixels.paste(INDEX[fill], (left, top, left + across, top + down))
        elif fill:
            self._stamp(sprites.rounded_box(across, down, corner, None), left, top, fill)
        if outline:
            self._stamp(sprites.rounded_box(across, down, corner, stroke * _SCALE), left, top, outline)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        fill: Colour | None = None,
        outline: Colour | None = None,
        stroke: float = 1,
    ) -> None:
        side = 2 * radius
        self.box(x - radius, y - radius, side, side, fill=fill, outline=outline, stroke=stroke, radius=radius)

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        colour: Colour = Colour.INK,
        *,
        stroke: float = 2,
        dash: float = 0,
    ) -> None:
        """A line with round ends, broken into pieces about `dash` long if that is given."""
        pieces = 2 * round(math.hypot(x2 - x1, y2 - y1) / dash / 2) + 1 if dash else 1
        dx, dy = (x2 - x1) / pieces, (y2 - y1) / pieces
        slices = sprites.segment(_device(dx), _device(dy), stroke * _SCALE)
        for piece in range(0, pieces, 2):
            self._stamp(slices, _device(x1 + piece * dx), _device(y1 + piece * dy), colour)

    def lines(self, points: Sequence[Point], colour: Colour = Colour.INK, *, stroke: float = 2) -> None:
        for start, end in pairwise(points):
            self.line(*start, *end, colour, stroke=stroke)

    def polygon(
        self, points: Sequence[Point], *, fill: Colour | None = None, outline: Colour | None = None, stroke: float = 1
    ) -> None:
        if fill:
            left, top = min(x for x, _ in points), min(y for _, y in points)
            shape = tuple((_device(x - left), _device(y - top)) for x, y in points)
            self._stamp([sprites.polygon(shape)], _device(left), _device(top), fill)
        if outline:
            self.lines([*points, points[0]], outline, stroke=stroke)

    def token(
        self, x: float, y: float, radius: float, seat: int, *, fill: Colour | None = None, label: str = ""
    ) -> None:
        """The seat's own shape about x, y, in its hue unless a dark `fill` is given. A label is one character."""
        style = seat_style(seat)
        fill = fill or style.hue.dark
        if style.symbol in _TOKENS:
            self.polygon([(x + dx * radius, y + dy * radius) for dx, dy in _TOKENS[style.symbol]], fill=fill)
        else:
            self.circle(x, y, radius, fill=fill)
        if label:
            drop = {"▲": 0.2, "▼": -0.2}.get(style.symbol, 0) * radius
            self.text(x, y + drop, label, Colour.WHITE, size=radius, bold=True)

    def text(
        self,
        x: float,
        y: float,
        text: Text,
        colour: Colour = Colour.INK,
        *,
        size: float = 14,
        bold: bool = False,
        anchor: str = "mm",
        max_width: float | None = None,
        fallback: Text = "?",
    ) -> float:
        """Write one line, and return its width.

        `anchor` says what lies at x, y: left, middle or right (l, m, r), then the top, middle or baseline (t, m, s)
        of its capitals. Text wider than `max_width` ends in an ellipsis. The font has Latin, Greek and Cyrillic
        letters; a name with none of those is drawn as `fallback`.
        """
        if not (text := str(text)).strip():
            return 0
        sprite, width = _lettering(text, size, bold, anchor, max_width, str(fallback))
        self._stamp([sprite], _device(x), _device(y), colour)
        return width

    def png(self) -> bytes:
        return _png(self._dried())

    def strip(self, top: float = 0) -> Strip:
        """All from `top` down, for `stack`."""
        return self._dried().crop((0, _device(top), *self._pixels.size))

    def _stamp(self, pieces: Sequence[sprites.Sprite], x: int, y: int, colour: Colour) -> None:
        self._wet += [(mask, x + left, y + top, colour) for mask, left, top in pieces]

    def _dried(self) -> Image.Image:
        if not self._wet:
            return self._pixels
        bands = defaultdict(list)
        for stamp in self._wet:
            mask, _, y, _ = stamp
            for band in range(max(y, 0) // _BAND, (y + mask.height - 1) // _BAND + 1):
                bands[band].append(stamp)
        self._wet = []
        for band, wet in bands.items():
            left, top = max(min(x for _, x, _, _ in wet), 0), max(min(y for _, _, y, _ in wet), band * _BAND)
            right = min(max(x + mask.width for mask, x, _, _ in wet), self._pixels.width)
            bottom = min(max(y + mask.height for mask, _, y, _ in wet), self._pixels.height, (band + 1) * _BAND)
            if left < right and top < bottom:
                patch = coloured(self._pixels.crop((left, top, right, bottom))).convert("RGB")
                for mask, x, y, colour in wet:
                    patch.paste(RGB[colour], (x - left, y - top), mask)
                self._pixels.paste(indexed(patch), (left, top))
        return self._pixels
