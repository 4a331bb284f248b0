"""One of the lines that were offered, by its place among them: "the second one"."""

import re
from collections.abc import Sequence
from itertools import dropwhile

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
    r"|(?:picture|one) on the (left|right)|(left|right(?! one)|(?<=^the )right)(?:[ -]hand)? (?:picture|one))"
)
_ALL = lazy(r"(?i)^(?:yes\W+)?(?:do )?both\b(?: of them)?")
_LEAD_IN = lazy(r"(?i)(?:no\W+|(?:.* )?yes\W+)?(?:(?:i )?meant? )?")
_DOUBT = lazy(r"(?i)\d|\b(?:no|not|or|but|if|unless|wait|actually)\b|n't")


def picked(text: str, sender_name: str, trailer: int, options: Sequence[str]) -> tuple[list[str], str | None]:
    """The options that the mail points at, and its other sentences if it plainly takes one in the first."""
    rows = [row for row in lay_out(text[:2000], sender_name, trailer) if row.part is Part.BODY]
    sentences = [each for row in rows for each in re.split(r"(?<=\w[.!]) ", row.text)]
    cores = [ways[-1].core for each in sentences if (ways := wordings(each))]
    cores = [core for core in cores if core.lower() not in ANSWERS]
    found = [each for core in cores for each in _PICK.finditer(core)]
    lines = [line for core in cores for line in pointed_at(core, options)]
    if len(cores) == 1 and _ALL.fullmatch(cores[0]):
        return lines, ""
    if len(found) != 1 or found[0].string != cores[0] or any("?" in row.text for row in rows):
        return lines, None
    is_alone = found[0].end() == len(cores[0]) and _LEAD_IN.fullmatch(cores[0][: found[0].start()])
    rest = " ".join([*dropwhile(lambda each: found[0][0] not in each, sentences)][1:])
    return lines, rest if is_alone and not _DOUBT.search(rest) else None


def pointed_at(text: str, options: Sequence[str]) -> list[str]:
    if _ALL.search(text) and len(options) == 2:
        return ["\n".join(options)]
    places = (_PLACES[each[each.lastindex or 0].lower()] for each in _PICK.finditer(text))
    return [options[place] for place in places if -len(options) <= place < len(options)]
