"""Rectangles as people describe them: "the top two rows", "bottom left 3x3", "rows 2-3, columns a-b"."""

import re

from mailgame.core.patterns import lazy
from mailgame.core.phrasing import number_in
from mailgame.games.grid import Grid
from mailgame.games.grid_places import HEIGHT, MIDDLE, NUMBER, ORDINAL, SIDE, index_along
from mailgame.games.lap.maps import Area

_END = rf"(?:[1-8a-h]\b|{NUMBER})"
_BAND = (
    rf"(?:(?:first|last|{HEIGHT}|{SIDE}|{MIDDLE}) {NUMBER} (?:rows|col(?:umn)?s)|(?:{HEIGHT}|{SIDE}) half"
    r"|(?:left|right)(?: hand)? side|(?:whole|entire) (?:grid|map|board)"
    rf"|{ORDINAL} and {ORDINAL} (?:rows|col(?:umn)?s)"
    rf"|(?:rows|col(?:umn)?s) {_END}(?: ?- ?| to | and | ){_END})"
)
_SPOT = f"(?:{HEIGHT} {SIDE}|{MIDDLE}|[a-h][1-8](?![-:]))"
_SIZE = rf"(?:(?P<size>[2-8]|{NUMBER}) ?(?:x|×|by) ?(?P=size)|quarter|quadrant|(?:four|4|nine|9) (?:squares|cells))"
_AT = "(?: corner| square| block| area)?(?: ?,)?(?: starting)?(?: in| at| from)?(?: the)? "
_BANDS = lazy(rf"\b({_BAND})(?:(?: ?,)?(?: and| of| in)?(?: the)? ({_BAND}))?")
_SQUARES = [
    lazy(rf"\b(?P<spot>{_SPOT}){_AT}(?P<extent>{_SIZE})\b"),
    lazy(rf"\b(?P<extent>{_SIZE}){_AT}(?P<spot>{_SPOT})\b(?: corner)?"),
    lazy(rf"\b(?P<spot>{HEIGHT} {SIDE}|{MIDDLE})\b(?P<extent>)(?! row| col)(?: corner)?"),
]


def areas_in(text: str, grid: Grid) -> dict[str, str]:
    """Each description, with the corners that it comes to, or nothing if it is off the grid."""
    side, found = grid.width, {}
    for bands in _BANDS.finditer(text):
        spans = {bool(re.search(f"rows|{HEIGHT}", band)): _span(band, side) for band in filter(None, bands.groups())}
        is_clear = len(spans) == bands.lastindex and not re.search(r"rows [a-h]\b", bands[0])
        found[bands[0]] = _corners(spans.get(True, range(side)), spans.get(False, range(side)), grid) * is_clear
    for square in (each for pattern in _SQUARES for each in pattern.finditer(text)):
        length, spot = _length(square["extent"], side), square["spot"]
        down, across = [*reversed(spot)] if spot[-1].isdigit() else (spot.split() * 2)[:2]
        found[square[0]] = _corners(_run(down, side, length), _run(across, side, length), grid)
    return found


def _length(extent: str, side: int) -> int:
    number = re.match(f"[2-9]|nine|{NUMBER}", extent)
    if not number:
        return side // 2 if extent else 2
    return int(number_in(number[0]) ** 0.5) if extent.endswith("s") else number_in(number[0])


def _run(words: str, side: int, length: int) -> range:
    first = index_along(words, side, length)
    return range(0) if first is None else range(first, first + length)


def _span(band: str, side: int) -> range:
    first, *_, last = words = re.findall(r"\w+", band)
    if first in ("whole", "entire"):
        return range(side)
    if last in ("half", "side"):
        return _run(first, side, side // 2)
    if first.startswith(("rows", "col")) or "and" in words:
        ends = sorted(at for end in words if end not in ("and", "to") for at in _run(end, side, 1))
    else:
        return _run(first, side, number_in(words[-2]))
    is_sound = len(ends) == 2 and ("and" not in words or ends[1] == ends[0] + 1)
    return range(ends[0], ends[1] + 1) if is_sound else range(0)


def _corners(rows: range, columns: range, grid: Grid) -> str:
    return Area(grid.rows[rows[0]][columns[0]], grid.rows[rows[-1]][columns[-1]]).name(grid) if rows and columns else ""
