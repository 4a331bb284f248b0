"""A mail's lines, each sorted into the part of the mail that it stands in."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import takewhile
from typing import TypeAlias

from msgspec import Struct

from mailgame.core.marks import BULLET, NEXT_LINE
from mailgame.core.patterns import lazy
from mailgame.core.wordlist import dictionary
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.finding import PROSE, Finding, Footing
from mailgame.reading.intents import GRAVE, Play
from mailgame.reading.manners import Manner, closing_of, core_of, looks_like_name, manner_of
from mailgame.reading.move_line import ANSWERS
from mailgame.reading.small_words import any_of, could_be_name, dangles, has_small_words, listed

ROUTING = lazy(r"(?:game:? ?#?|#) ?[0-9]{1,9}[.:]?", re.I)
_ROUTED = lazy(r"((?:game ?#?|#) ?[0-9]{1,40})(?: ?[:,;] ?| - | )(.+)", re.I)
_NUMBERED = lazy(r"^ *([0-9]{1,2}|[a-j](?=\)))[.):] +(?=\S)", re.M)
# Only there, so that no line of ours that is quoted can come apart into a command.
_SUGGESTED_NEW = lazy(r"^new .*(?:\n.+)*", re.I | re.M)
_BEFORE_SETUP = lazy(NEXT_LINE.replace(" ", r"\s+") + r"(?=[a-z]+:)")
_STARRED_CORRECTION = lazy(r"^\*(?=\w)")
_MARKING = lazy(rf"\[?(?:SEC=)?{any_of('markings')}(?:[ :-]+(?i:sensitive|use only))?\]?")
_SMALL_PRINT = lazy(
    rf"(?![a-z]|(?i:say|name) |.*@).{{0,200}}?(?:\b{any_of('firms')}(?:$|[.,|]| is | [|-])"
    r"|^(?i:disclaimer|(?:confidentiality |legal )?notice:)|(?i:consider the environment"
    r"|\bthis (?:e-?mail|mail|message)\b.{0,80}(?:confidential|private|privileged|intended|monitored))"
    r"|(?i:\bregistered (?:in|office|address|charity|company|no\b|number)"
    r"|\b(?:company|charity|vat|registration|reg\.?) (?:reg\w* )?(?:no\b|number)))"
)
_PHONE = lazy(
    r"(?i)(?=(?:\D*\d){7})(?=.*[2-9])(?:(?:tel|phone|mobile|mob|cell|[tm])[.:] ?)?\+?(?:[\d()]{1,6}[ .-]){1,5}\d{3,8}"
)
_POSTSCRIPT = lazy(r"(?i)p\.? ?s\b")
_ADDRESS = lazy(r"\S{0,99}(?:@|://|www\.)\S*")
_NAME = lazy(r"([^\W\d]+(?:[ .'-]+[^\W\d]+){0,4})(?: \(.*\))?(?:, (.+))?")
_JOB = lazy(rf"(?i)(?:[^\W\d]+[ ,.&/-]+){{0,4}}(?:{any_of('jobs')}|\w{{3,}}ist)\b[^.?!]{{0,40}}")
# Clients that wrap text do so at about 70 to 78 characters.
_NARROWEST_WRAP, _WIDEST_WRAP = 60, 100
_LONGEST_FOOTER, _MOST_STEPS = 20, 12


class Part(IntEnum):
    """The later in this list, the less likely that a row was typed as a command."""

    SUBJECT = auto()
    GREETING = auto()
    BODY = auto()
    LABEL = auto()
    """One word with a capital, where a gateway or a signature could have put it."""
    NAME = auto()
    """It seems to open a signature that has no sign-off."""
    FOOTER = auto()
    """Below such a name, or below our quoted mail although the reply was begun above it."""
    SIGN_OFF = auto()
    SIGNATURE = auto()


class Row(Struct):
    typed: str
    text: str
    """With the damage undone."""
    number: int = -1
    opens_paragraph: bool = True
    is_below: bool = False
    """It stands below our quoted mail."""
    manner: Manner | None = None
    part: Part = Part.BODY
    closing: str = ""
    """Its end, if that only signs the mail. It is read like the rest, since it could be a move, but is no talk."""

    @property
    def is_courtesy(self) -> bool:
        return self.part in (Part.GREETING, Part.SIGN_OFF)


Read: TypeAlias = Callable[[str], Finding]
_GREETINGS = (Manner.GREETING, Manner.THANKS)
_ZONE_BELOW = {Part.NAME: Part.FOOTER, Part.SIGN_OFF: Part.SIGNATURE, Part.SIGNATURE: Part.SIGNATURE}


def lay_out(text: str, sender_name: str, trailer: int = 0, read: Read = lambda _: PROSE) -> list[Row]:
    """The last `trailer` lines of the text stood below the quotation."""
    rows = _rows(text, trailer, read)
    for at, row in enumerate(rows):
        row.manner = _manner(rows, at, sender_name, read)
    opening = list(takewhile(lambda row: row.manner in _GREETINGS or ROUTING.fullmatch(row.text), rows))
    is_thanked, footer, zone = any(row.manner is Manner.THANKS for row in opening), _trailer(rows, read), Part.BODY
    for at, row in enumerate(rows):
        is_later, zone = at > len(opening), max(zone, Part.FOOTER if row is footer else Part.BODY)
        if row.manner is Manner.GREETING or (row.manner and at < len(opening)):
            row.part = Part.GREETING if zone is Part.BODY else zone
        elif row.manner and (row.manner is not Manner.INITIAL or is_later or is_thanked):
            row.part = Part.SIGN_OFF
        elif _has_small_print(rows[at : at + (_LONGEST_FOOTER if is_later and row.opens_paragraph else 1)]):
            row.part = Part.SIGNATURE
        elif (is_later or (at and " " in row.text)) and (part := _as_name(rows[at - 1 : at + 3], read)):
            row.part = zone if zone is Part.SIGNATURE else part
        elif not _POSTSCRIPT.match(row.text) and (row.opens_paragraph or rows[at - 1].part is not Part.BODY):
            row.part = zone
        zone = max(zone, _ZONE_BELOW.get(row.part, zone))
    _mark_labels(rows)
    if body := [at for at, row in enumerate(rows) if row.part is Part.BODY]:
        last, *below = rows[body[-1] :]
        is_signed = any(row.part > Part.BODY and not row.text.endswith(",") for row in below[:1])
        last.closing = closing_of(last.text, sender_name, is_above_name=is_signed and len(body) > 1)
    return rows


def _rows(text: str, trailer: int, read: Read) -> list[Row]:
    """Without blank lines, and without a gateway's markings."""
    lines = list(_lines(text, read))
    quotation = len(lines) - len(list(_lines("\n".join(text.splitlines()[-trailer:] if trailer else ()), read)))
    # Whatever the word, one that both heads the mail and ends it is a marking.
    twice = lines[0][1] if 0 < quotation < len(lines) and lines[0][1] == lines[-1][1] else ""
    rows: list[Row] = []
    for at, (typed, line) in enumerate(lines):
        is_at_edge = at >= quotation or (at == 0 and len(lines) > 2 and not lines[1][1])
        is_marking = _MARKING.fullmatch(line.upper() if is_at_edge and line.istitle() else line)
        if line and not (is_marking or (line == twice and line.isalpha() and not line.islower())):
            rows.append(Row(typed, line, at, not rows or rows[-1].number < at - 1 or at == quotation, at >= quotation))
    return rows


def _lines(text: str, read: Read) -> Iterator[tuple[str, str]]:
    """Each as typed, and as it is read. "game 12: 0101" is two."""
    text = _SUGGESTED_NEW.sub(lambda found: _BEFORE_SETUP.sub("\n", found[0]), text)
    may_correct = text.count("*") == 1 and not text.lstrip().startswith("*")
    is_list = _NUMBERED.findall(text)[:2] in (["1", "2"], ["a", "b"])
    for typed in map(tidy, text.splitlines()):
        line = _STARRED_CORRECTION.sub("No wait, ", typed) if may_correct else typed
        line = plain(_NUMBERED.sub("", line) if is_list else line)
        routed = _ROUTED.fullmatch(line)
        # "Game 12 was fun" is a sentence, and "#3 0101" may be a row of a game's own table.
        if routed and (line[routed.end(1) :].lstrip()[0] in ":;" or (line[0] != "#" and " " not in routed[2])):
            yield from ((each, each) for each in routed.groups())
        elif NEXT_LINE in line and BULLET not in text and _is_copied_offer(line, read):
            yield from ((each, each) for each in line.split(NEXT_LINE))
        else:
            yield typed, line


def _is_copied_offer(line: str, read: Read) -> bool:
    """Whether it is commands in a row, and no one command's text or plan. "1-5, then resign" is left to be offered."""
    steps = map(read, line.split(NEXT_LINE, _MOST_STEPS))
    return not read(line).is_sound and all(step.is_sound and step.verb not in GRAVE for step in steps)


def _manner(rows: Sequence[Row], at: int, sender_name: str, read: Read) -> Manner | None:
    """None for "Hi, Accept", for "games" from the Games Club, and for one of a list of letters."""
    row = rows[at]
    manner = manner_of(row.text, sender_name)
    if manner is Manner.INITIAL and not row.opens_paragraph:
        return None if sum(len(each.text) == 1 for each in rows[max(at - 2, 0) : at + 2]) > 2 else manner
    return manner if manner and (row.text.endswith(",") or not read(row.text).is_sound) else None


def _trailer(rows: Sequence[Row], read: Read) -> Row | None:
    """The first row below the quotation, if the reply was begun above it and does not plainly go on with commands."""
    above = [row for row in rows if not row.is_below and row.manner is not Manner.GREETING]
    below = [row for row in rows if row.is_below and row.manner not in _GREETINGS]
    if not (above and below):
        return None
    is_complete = any(row.manner is Manner.THANKS or isinstance(read(row.text).meaning, Play) for row in above)
    more = takewhile(lambda row: not (row.manner or looks_like_name(row.text) or _has_small_print([row])), below[1:])
    for text in (row.text for row in (below[0], *more)):
        if read(text).is_weak or (text.isalpha() and not text.islower()) or (text.isdigit() and is_complete):
            return below[0]
    return None


def _has_small_print(rows: Sequence[Row]) -> bool:
    """In the paragraph that they begin with, unless that opens as only a typed one does."""
    paragraph = takewhile(lambda row: row is rows[0] or not row.opens_paragraph, rows)
    return not rows[0].text[0].islower() and any(_SMALL_PRINT.match(row.text) for row in paragraph)


def _as_name(around: Sequence[Row], read: Read) -> Part | None:
    """Whether the second of these opens a signature that has no sign-off, for certain or only by its look."""
    above, row, *below = around
    is_awaited = not row.opens_paragraph and above.text[-1] != "," and (dangles(above.text) or above.text[-1] == ":")
    if is_awaited or (found := read(row.text)).is_sound:
        return None
    is_name, next_line = looks_like_name(row.text), below[0].text if below else ""
    # With more addresses below it, it is a row of a list.
    has_address = is_name and _ADDRESS.fullmatch(next_line) and not any("@" in each.text for each in below[1:])
    title = "" if below and below[0].opens_paragraph else next_line
    if has_address or _PHONE.fullmatch(row.text) or _has_job(row.text, title):
        return Part.SIGN_OFF
    if " " in row.text:
        return Part.NAME if " | " in row.text or (is_name and row.text[-1].isalpha()) else None
    is_last = not below or below[0].is_below or below[0].manner or _PHONE.fullmatch(next_line)
    return Part.NAME if is_name and is_last and not (found.footing is Footing.LONE and is_common(row.text)) else None


def _has_job(line: str, below: str) -> bool:
    """Whether it is a name, with a job title after it or below it. "apple", "pear" and "teacher" are a list."""
    named = _NAME.fullmatch(line[:200]) if below or ", " in line else None
    if not named or has_small_words(named[1]):
        return False
    first, title = named[1].split()[0].lower(), named[2] or below
    return bool(_JOB.fullmatch(title)) and could_be_name(title) and not (first in listed("cries") or is_common(first))


def _mark_labels(rows: Sequence[Row]) -> None:
    """A word with a capital is surely the player's only where it opens what they typed, or goes on with their list."""
    typed = [row for row in rows if row.manner is not Manner.GREETING and not ROUTING.fullmatch(row.text)]
    is_all_words = all(row.text.isalpha() for row in typed if row.part is Part.BODY)
    for above, row in zip([None, *typed], typed, strict=False):
        word = core_of(row.text)
        if row.part is not Part.BODY or not word.isalpha() or word.islower() or word.lower() in ANSWERS:
            continue
        if above is None:
            is_label = len(word) > 1 and (row.is_below or (row is rows[0] and len(rows) > 1 and _heads(row, rows[1])))
        else:
            is_alike = above.part is Part.BODY and above.text.isalpha() and not above.text.islower()
            is_item = is_alike and (len(word) == 1 or (is_all_words and is_common(word)))
            is_label = row.opens_paragraph or not (is_item or above.text.endswith(":"))
        row.part = Part.LABEL if is_label else Part.BODY


def _heads(first: Row, second: Row) -> bool:
    """Whether it stands apart, above something with which the mail would have been worth sending."""
    is_signature = second.part > Part.NAME or (second.part is Part.NAME and " " in second.text)
    is_marking = first.text.isupper() and second.manner is not Manner.SIGN_OFF  # unlike a guess above one's name
    is_worth_sending = is_marking or second.text.lower().startswith(listed("thanks")) or not is_signature
    return second.opens_paragraph and not second.is_below and is_worth_sending


def is_common(word: str) -> bool:
    """Whether it is a common word, and nobody's name."""
    return word.lower() not in listed("given_names") and word.lower() in dictionary()


def overflows(above: Row, row: Row, width: int = _NARROWEST_WRAP) -> bool:
    """Whether the line above stops in mid-sentence, with no room for the first word of `row`."""
    if row.opens_paragraph or not (above.text[-1].isalnum() or above.text[-1] == ","):
        return False
    return len(above.text) <= _WIDEST_WRAP and len(above.text) + len(row.text.partition(" ")[0]) >= width


def is_wrapped(above: Row, row: Row) -> bool:
    """Whether `row` is the end of a sentence that did not fit on the line above."""
    return overflows(above, row) and (dangles(above.text) or (not row.text[0].isupper() and row.text[-1] in ".,?!"))
