"""Shapes and words as masks of the pixels that they cover, worked out once. All sizes here are in device pixels."""

import unicodedata
from functools import lru_cache
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from mailgame.drawing.inks import LEVELS

_FONTS = Path(__file__).parent / "fonts"
_OVERSAMPLE = 4
_SLICE, _SMALL_BOX = 96, 4096
_NEAREST_LEVEL = [round(grey * LEVELS / 255) * 255 // LEVELS for grey in range(256)]
_NO_SUCH_CHARACTER = "\U0010ffff"


class Sprite(NamedTuple):
    mask: Image.Image
    left: int = 0
    top: int = 0


def _sheet(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """Pillow's shapes have jagged edges, so they are drawn large and then reduced."""
    sheet = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    return sheet, ImageDraw.Draw(sheet)


def _reduced(sheet: Image.Image) -> Image.Image:
    return sheet.reduce(_OVERSAMPLE).point(_NEAREST_LEVEL)


@lru_cache(maxsize=256)
def rounded_box(width: int, height: int, radius: int, stroke: float | None) -> list[Sprite]:
    """Its outline; or, with no stroke, all of it."""
    sheet, pen = _sheet(width, height)
    bounds, corner = (0, 0, sheet.width - 1, sheet.height - 1), radius * _OVERSAMPLE
    if stroke is None:
        pen.rounded_rectangle(bounds, corner, fill=255)
    else:
        pen.rounded_rectangle(bounds, corner, outline=255, width=round(stroke * _OVERSAMPLE))
    mask = _reduced(sheet)
    if width * height <= _SMALL_BOX:
        return [Sprite(mask)]
    # Blending is slow, and mostly only the corners need it.
    pieces, edge = [Sprite(mask.point(lambda grey: grey // 255, "1"))], mask.point(lambda grey: grey % 255)
    for (left, right), (top, bottom) in product(pairwise((0, width // 2, width)), pairwise((0, height // 2, height))):
        pieces += _trimmed(edge.crop((left, top, right, bottom)), left, top)
    return pieces


def _trimmed(mask: Image.Image, left: int, top: int) -> list[Sprite]:
    return [Sprite(mask.crop(inked), left + inked[0], top + inked[1])] if (inked := mask.getbbox()) else []


@lru_cache(maxsize=256)
def segment(dx: int, dy: int, stroke: float) -> list[Sprite]:
    """In slices, since the box around a long slope is large and nearly empty."""
    margin, thickness = int(stroke / 2) + 2, round(stroke * _OVERSAMPLE)
    left, bottom, slices = min(dx, 0) - margin, max(dy, 0) + margin, []
    for top in range(min(dy, 0) - margin, bottom, _SLICE):
        sheet, pen = _sheet(abs(dx) + 2 * margin, min(_SLICE, bottom - top))
        ends = [((x - left) * _OVERSAMPLE - 0.5, (y - top) * _OVERSAMPLE - 0.5) for x, y in ((0, 0), (dx, dy))]
        pen.line([(x // 1, y // 1) for x, y in ends], fill=255, width=thickness)
        for end in ends:
            pen.circle(end, max(thickness - 1, 0) / 2, fill=255)
        slices += _trimmed(_reduced(sheet), left, top)
    return slices


@lru_cache(maxsize=256)
def polygon(points: tuple[tuple[int, int], ...]) -> Sprite:
    """No coordinate may be negative."""
    sheet, pen = _sheet(max(x for x, _ in points) + 1, max(y for _, y in points) + 1)
    pen.polygon([(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in points], fill=255)
    return Sprite(_reduced(sheet))


@lru_cache(maxsize=4)  # Each maps its file anew, and what it has written is kept anyway.
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    # The basic layout is in every build of Pillow, so a picture is the same on every machine.
    return ImageFont.truetype(_FONTS / name, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyph(character: str) -> bytes:
    return bytes(_font(16, False).getmask(character))


def drawable(text: str) -> str:
    """`text` on one line, less the characters that the font lacks."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c for c in composed if c.isascii() or _glyph(c) != _glyph(_NO_SUCH_CHARACTER)).strip()


@lru_cache(maxsize=4096)
def length(text: str, size: int, bold: bool) -> float:
    return _font(size, bold).getlength(text)


def words(text: str, size: int, bold: bool, anchor: str) -> Sprite:
    font = _font(size, bold)
    # Anchoring on the capitals, not on the ink, keeps neighbouring words on one baseline.
    capital = -font.getbbox("H", anchor="ls")[1]
    drop = round({"t": capital, "m": capital / 2, "s": 0, "b": 0}[anchor[1]])
    on_baseline = anchor[0] + "s"
    left, top, right, bottom = (int(edge) for edge in font.getbbox(text, anchor=on_baseline))
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(mask).text((-left, -top), text, fill=255, font=font, anchor=on_baseline)
    return Sprite(mask.point(_NEAREST_LEVEL), left, top + drop)
