"""Cutting a page down to size, and saying so where it is cut."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from mailgame.core.phrasing import shortened
from mailgame.core.said import said
from mailgame.render.page import Ask, Board, Item, Items, Page, Prose, Section, Table

# What one row of a list is taken to cost beyond its words, in characters.
_ROW = 12
_CHARACTERS_FOR_A_SECTION = 8


def longest_section(page: Page) -> int:
    """In the characters that `clipped` counts."""
    return max((sum(_sizes(section)) for section in page.sections), default=0)


def clipped(page: Page, most: int) -> Page:
    """With no section much longer than `most` characters, and not too many before the board."""
    closing = tuple(takewhile(lambda section: isinstance(section, Board | Ask), reversed(page.sections)))[::-1]
    body = page.sections[: len(page.sections) - len(closing)]
    count = most // _CHARACTERS_FOR_A_SECTION
    sections = (*body[:count], *_left_out(len(body) - count, "paragraphs"), *closing)
    return replace(
        page,
        headline=shortened(page.headline, most),
        sections=tuple(piece for section in sections for piece in _clipped(section, most)),
        footnotes=tuple(shortened(footnote, most) for footnote in page.footnotes),
    )


def _sizes(section: Section) -> list[int]:
    match section:
        case Items():
            return [
                len(item.text) + sum(map(len, item.details)) + _ROW * (1 + len(item.details)) for item in section.rows
            ]
        case Table():
            return [sum(len(cell) + _ROW for cell in row) for row in section.rows]
        case Board():
            return [len(line) + _ROW for line in section.rows]
        case Ask():
            return [len(button.link) for row in section.rows for button in row.buttons]
        case Prose():
            return [len(section.text)]
    return []


def _fitting(sizes: list[int], most: int) -> int:
    """How many of them fit; one at least."""
    for count, size in enumerate(sizes):
        most -= size
        if most < 0:
            return max(count, 1)
    return len(sizes)


def _left_out(number: int, what: str) -> Iterator[Prose]:
    if number > 0:
        yield Prose(str(said("layout.left_out", number=number, what=what)), "aside")


def _clipped(section: Section, most: int) -> Iterator[Section]:
    sizes = _sizes(section)
    if sum(sizes) <= most:
        yield section
        return
    count = _fitting(sizes, most)
    match section:
        case Prose():
            yield replace(section, text=shortened(section.text, most))
        case Items() if section.keeps_latest:
            count = _fitting(sizes[::-1], most)
            yield from _left_out(len(sizes) - count, "events")
            yield Items(tuple(_clipped_item(item, most) for item in section.rows[-count:]))
        case Table():
            yield Table(tuple(tuple(shortened(cell, most) for cell in row) for row in section.rows[:count]))
            yield from _left_out(len(sizes) - count, "rows")
        case Board():
            # A board starts with its heading, and ends with what is newest.
            head, tail = _fitting(sizes, most // 3), _fitting(sizes[::-1], most * 2 // 3)
            gap = [note.text for note in _left_out(len(sizes) - head - tail, "middle")]
            rows = (*section.rows[:head], *gap, *section.rows[-tail:]) if gap else section.rows
            yield Board(tuple(shortened(line, most) for line in rows))
        case Ask():
            rows_kept, room = [], count
            for row in section.rows:
                if room > 0:
                    rows_kept.append(replace(row, buttons=row.buttons[:room]))
                room -= len(row.buttons)
            yield replace(section, rows=tuple(rows_kept))
            yield from _left_out(len(sizes) - count, "choices")
        case _:
            yield section


def _clipped_item(item: Item, most: int) -> Item:
    count = _fitting([len(detail) + _ROW for detail in item.details], most)
    notes = (note.text for note in _left_out(len(item.details) - count, "lines"))
    details = (*(shortened(detail, most) for detail in item.details[:count]), *notes)
    return Item(shortened(item.text, most), details, item.photos)
