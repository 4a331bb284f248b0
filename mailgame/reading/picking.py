"""One of the lines that were offered, by its place among them: "the second one"."""

from collections.abc import Sequence

from mailgame.core.patterns import lazy
from mailgame.reading.mail_rows import Part, lay_out
from mailgame.reading.manners import wordings
from mailgame.reading.move_line import ANSWERS

_PLACES = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3, "last": -1}
_ORDINAL = "|".join(_PLACES)
_PLACES |= {"left": 0, "right": 1}
_PICK = lazy(
    rf"(?i)\b(?:(?:the )?({_ORDINAL}) (?:one|option|choice|picture|board|of (?:these|those|them))\b"
    rf"|the ({_ORDINAL})(?=[,.!]|$)"
    r"|(?:picture|one) on the (left|right)|(left|right(?! one))(?:[ -]hand)? (?:picture|one))"
)
_ALL = lazy(r"(?i)^(?:do )?both\b")
_LEAD_IN = lazy(r"(?i)(?:no\W+)?(?:(?:i )?meant? )?")


def picked(text: str, sender_name: str, trailer: int, options: Sequence[str]) -> tuple[list[str], bool]:
    """The options that the mail points at, and whether it says nothing else."""
    rows = [row for row in lay_out(text[:2000], sender_name, trailer) if row.part is Part.BODY]
    cores = [ways[-1].core for row in rows if (ways := wordings(row.text))]
    cores = [core for core in cores if core.lower() not in ANSWERS]
    found = [each for core in cores for each in _PICK.finditer(core)]
    lines = [line for core in cores for line in pointed_at(core, options)]
    if len(cores) != 1 or len(found) != 1 or any("?" in row.text for row in rows):
        return lines, False
    return lines, found[0].end() == len(cores[0]) and bool(_LEAD_IN.fullmatch(cores[0][: found[0].start()]))


def pointed_at(text: str, options: Sequence[str]) -> list[str]:
    if _ALL.search(text) and len(options) == 2:
        return ["\n".join(options)]
    places = (_PLACES[each[each.lastindex or 0].lower()] for each in _PICK.finditer(text))
    return [options[place] for place in places if place < len(options)]
