"""Places on a grid as people describe them: "top left", "row 2, third column", "the one below it"."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from mailgame.core.patterns import lazy
from mailgame.core.phrasing import DIGIT_WORDS, number_in
from mailgame.games.grid import Grid

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_UP, _DOWN = "top|upper|north", "bottom|lower|south"
_LEFT, _RIGHT = "left|west", "right(?! now| away| then)|east"

NUMBER = rf"(?:[1-8]|{'|'.join(DIGIT_WORDS[1:9])})\b(?![-/.:]\w)"
MIDDLE = "(?:middle|centre|center|central|mid)"
HEIGHT, SIDE = f"(?:{_UP}|{_DOWN})", f"(?:{_LEFT}|{_RIGHT})(?: hand)?(?: side)?"
ORDINAL = rf"(?:{'|'.join(_ORDINALS)}|[1-9](?:st|nd|rd|th)|last)"
_NOUN = "(?:square|box|cell|spot|space|corner|one(?! (?:of|in|on) [a-h][1-8])|board|grid|section|game)"
_LINE = (
    rf"(?:(?:{ORDINAL}|{MIDDLE}|{HEIGHT}|{SIDE}) (?:row|col(?:umn)?)"
    rf"|row (?:number )?{NUMBER}|col(?:umn)? (?:number )?(?:{NUMBER}|[a-h]\b))"
)
_WAY = f"(?:{_LINE}|{HEIGHT}|{SIDE}|{MIDDLE}|{ORDINAL}(?= {_NOUN}))"
_LINK = "(?: ?,)?(?: (?:of|in|on|at))?(?: the)? "
_CELL = (
    f"(?:{_LINE}(?: and(?: the)? |{_LINK}){_LINE}|{_LINE}{_LINK}{_WAY}(?! {SIDE}| {MIDDLE})"
    f"|{_WAY}(?: square| box| cell| one)?{_LINK}{_LINE}"
    f"|(?:{HEIGHT}|up|down) ?{SIDE}|{SIDE} {HEIGHT}|(?:{HEIGHT}|{SIDE}) {MIDDLE}"
    f"|(?:{HEIGHT}|{SIDE}) one in the {MIDDLE}(?! board| grid)"
    f"|{MIDDLE}(?: {_NOUN})?(?: (?:at|on)(?: the)?)? (?:{HEIGHT}|{SIDE})(?! {SIDE}| {MIDDLE} board| row| col)"
    f"|(?:(?:very|dead) )?{MIDDLE}(?! row| col)|{ORDINAL}(?= (?:square|box|cell|board|grid)(?! is)))"
)
_TWO = f"(?:first|last|{HEIGHT}|{SIDE}) two"
_NAME = r"(?:(?:my|your) )?[a-h]?[1-9]\b(?![-/.:]\w)"
_STEP = (
    "(?:above|below|under(?:neath)?|beneath|(?:to|on) its (?:left|right)|(?:(?:to|on) the )?(?:left|right) of"
    "|next to|beside|diagonal(?:ly)?|opposite)"
)
_PLACE = lazy(
    rf"\b(?:(?P<head>the {_NOUN} )?(?:(?:directly|just|straight|right|immediately) )?(?P<step>{_STEP})\b"
    rf"(?: (?:it|that)\b| (?:the )?(?:{_NOUN} )?(?P<anchor>{_CELL}|{_NAME})(?: (?P<of>{_NOUN}))?)?"
    rf"|(?P<pair>{_LINE}{_LINK}{_TWO}|{_TWO}(?: {_NOUN}e?s)?{_LINK}{_LINE})"
    rf"|(?P<cell>{_CELL})(?: (?P<noun>{_NOUN})(?: {_NOUN})?)?"
    rf"(?: and(?: the)? (?P<along>{HEIGHT}|{SIDE}|{MIDDLE})(?= ?[,.!\n]))?"
    rf"|(?P<name>{_NAME})|(?P<vague>{_LINE}|the (?:{HEIGHT}|{SIDE})(?= ?[,.!\n])))(?!\w)"
)
# `_PLACE` takes 20 ms to compile, which most prose can be spared.
_ANY_PLACE = lazy(rf"\b(?:{HEIGHT}|{SIDE}|{MIDDLE}|{ORDINAL}|{_STEP}|row|col)")
_WAYS = lazy(rf"{_LINE}|{HEIGHT}|{SIDE}|{MIDDLE}|{ORDINAL}|\bup\b|\bdown\b")


class Description(NamedTuple):
    words: str
    cells: tuple[int, ...]
    """Empty if the words do not settle which, as in "next to it"."""
    noun: str = ""
    """What it was called: "square", "board"."""


def places_in(text: str, grid: Grid, named: Mapping[str, int]) -> Iterator[Description]:
    """`named` has the cells' own names, by which others may be described: "under b2"."""
    latest: int | None = None
    for found in _PLACE.finditer(text) if _ANY_PLACE.search(text) else ():
        if name := found["name"]:
            latest = named.get(name)
            continue
        if found["pair"]:
            yield Description(found[0], _two_of_a_line(found[0], grid))
            continue
        if anchor := found["anchor"]:
            latest = named.get(anchor, _cell_at(anchor, grid))
        elif found["step"] and not found["head"]:
            continue  # "see below"
        latest = _step_from(latest, found["step"], grid) if found["step"] else _cell_at(found["cell"] or "", grid)
        cells = [latest]
        if found["along"]:  # "top row, middle and right"
            line = re.search(_LINE, found["cell"])
            cells.append(_cell_at(f"{line[0] if line else ''} {found['along']}", grid))
        settled = tuple(cell for cell in cells if cell is not None)
        yield Description(found[0], settled if len(settled) == len(cells) else (), found["noun"] or found["of"] or "")


def with_terms(line: str, terms: Callable[[str], Mapping[str, str]]) -> str:
    """A line with each description replaced by what it comes to, for a grammar that knows only names."""
    line = re.sub(r"(?<=[a-z]{2})-(?=[a-z])", " ", line)
    names = {words: name for words, name in terms(line).items() if name}
    described = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"\b(?:the )??({described})\b", lambda found: names[found[1]], line) if names else line


def index_along(words: str, length: int, span: int = 1) -> int | None:
    """Where so many rows or columns begin, if they are the "top", "last", "middle" or "second" ones."""
    if span > length:
        return None
    if re.search(f"{_UP}|{_LEFT}|up", words):
        return 0
    if re.search(f"{_DOWN}|{_RIGHT}|down|last", words):
        return length - span
    if re.search(MIDDLE, words):
        return None if (length - span) % 2 else (length - span) // 2
    if found := re.search(rf"{'|'.join(_ORDINALS)}|[1-9]|\b{NUMBER}|\b[a-h]\b", words):
        order = next((each for each in (_ORDINALS, tuple("abcdefgh")) if found[0] in each), ())
        index = order.index(found[0]) if order else number_in(found[0]) - 1
        return index if index + span <= length else None
    return None


def _cell_at(words: str, grid: Grid) -> int | None:
    ways = _WAYS.findall(words)
    if len(ways) == 1 and re.fullmatch(ORDINAL, ways[0]):
        return index_along(ways[0], len(grid.cells))
    if len(ways) == 1 and re.fullmatch(MIDDLE, ways[0]):
        ways *= 2
    if len(ways) != 2:
        return None
    crossings = ({*one} & {*other} for one, other in product(*(_lines_at(way, grid) for way in ways)))
    return next((crossing.pop() for crossing in crossings if len(crossing) == 1), None)


def _two_of_a_line(words: str, grid: Grid) -> tuple[int, ...]:
    line, end = re.findall(_LINE, words)[0], re.findall(_TWO, words)[0]
    cells = next(_lines_at(line, grid), range(0))
    return tuple(cells[index_along(end, len(cells), 2) :][:2])


def _lines_at(way: str, grid: Grid) -> Iterator[range]:
    """The middle may be a row or a column."""
    for lines, other in ((grid.rows, f"col|{SIDE}"), (grid.columns, f"row|{HEIGHT}|up|down")):
        if not re.search(other, way) and (index := index_along(way, len(lines))) is not None:
            yield lines[index]


def _step_from(cell: int | None, step: str, grid: Grid) -> int | None:
    down = bool(re.search("below|under|beneath", step)) - ("above" in step)
    across = ("right" in step) - ("left" in step)
    if cell is None or not (down or across):
        return None
    row, column = cell // grid.width + down, cell % grid.width + across
    return grid.rows[row][column] if 0 <= row < grid.height and 0 <= column < grid.width else None
