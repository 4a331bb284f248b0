"""Finding a map among the lines of a mail, however it was set out, and joining its rows into one line."""

import re
import unicodedata
from collections.abc import Sequence

from mailgame.core.marks import BULLET
from mailgame.core.patterns import lazy

_REGIONS = 4
_WHOLE_MAPS = (36, 64)
_FEWEST_UNANNOUNCED = 24
_LAST_START, _MOST_LINES = 300, 200
"""A map may have a line for each cell. Every line is tried as its first, so a long mail is not searched to its end."""
_HEADINGS = ("ABCDEF", "ABCDEFGH", "123456", "12345678")

_ONLY_CELLS = lazy(rf"[\w\s|/,;:.+=*`~()\[\]{BULLET}‐-―─-╿\u200b-\u200d\ufeff-]*")
_SMALL_TALK = r"(?:i|we|i'll|i'd|will|would|like|want|to|hereby|here|here's|this|is|my|the|now|and|ok|okay|please|so)"
_ANNOUNCES = lazy(
    rf"(?i)(?:(?P<new>new .+ )(?=map ?:)|(?:{_SMALL_TALK},? )*)"
    r"(?:(?P<declare>declare(?: (?:the |your |this )?map)?|declaration)|map)\b(?: is| as)?(?P<rows>.*)"
)
_OPENS_A_GAME = lazy(r"(?i)(?:new|accept|join)\b")


def symbols_in(text: str) -> str:
    return "".join(filter(str.isalnum, text.upper()))


def looks_like_a_map(text: str) -> bool:
    symbols = symbols_in(text)
    return (
        len(symbols) >= _FEWEST_UNANNOUNCED
        and abs(len(set(symbols)) - _REGIONS) <= 1
        and bool(_ONLY_CELLS.fullmatch(text))
    )


def fold(lines: Sequence[str]) -> list[str]:
    folded, start, is_opening = list(lines), 0, False
    cleaned = [" ".join(unicodedata.normalize("NFKC", line).replace("’", "'").split()) for line in lines]
    while start < min(len(lines), _LAST_START):
        line = cleaned[start]
        is_opening |= bool(_OPENS_A_GAME.match(line))
        announced = _ANNOUNCES.fullmatch(line.lstrip("*_`"))
        rows, used = _rows([announced["rows"] if announced else line, *cleaned[start + 1 : start + _MOST_LINES]])
        joined = ("/" if len(rows) ** 2 in _WHOLE_MAPS else " ").join(rows)
        if announced and rows and (used > 1 or looks_like_a_map(joined)):
            keyword = "declare" if announced["declare"] else "map:"
            joined = f"{announced['new'] or ''}{keyword} {joined if used > 1 else announced['rows'].strip(' :=*_`')}"
        elif line[:1] not in ("", BULLET) and looks_like_a_map(joined) and len(set(map(len, rows))) < 3:
            joined = "map: " * is_opening + (joined if used > 1 else line)
        else:
            start += 1
            continue
        folded[start : start + used] = [joined, *[""] * (used - 1)]
        start += used
    return folded


def _rows(lines: Sequence[str]) -> tuple[list[str], int]:
    """The rows that these lines open with, and how many lines they take. Rules, headings and numbers are left out."""
    rows: list[str] = []
    used = 0
    for count, line in enumerate(lines, 1):
        row, seen = symbols_in(line), "".join(rows)
        if not _ONLY_CELLS.fullmatch(line):
            break
        if not row or (row in _HEADINGS and not rows):
            # The rule that closes a table belongs to it, and would otherwise pass for the start of a signature.
            used += bool(line) and used == count - 1 and bool(rows)
            continue
        if (len(row) - 1) ** 2 in _WHOLE_MAPS and re.match(rf"\W*{len(rows) + 1}\W", line):
            row = row[1:]
        strange = len(set(row) - set(seen))
        if len(seen) in _WHOLE_MAPS and (strange or len(row) != len(rows[0])):
            break
        # One stray symbol is a slip to be pointed out, and more are a word.
        if strange > max(_REGIONS - len(set(seen)), 0) + 1:
            break
        rows.append(row)
        used = count
    return rows, used
