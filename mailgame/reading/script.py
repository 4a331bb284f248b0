"""A whole mail as commands. Its rows are laid out, gathered into items and weighed, and the rest is read as prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from msgspec.structs import asdict, replace

from mailgame.core.said import said
from mailgame.core.typed import Typed
from mailgame.games import Setup
from mailgame.reading import titles
from mailgame.reading.finding import PROSE, Finding, Footing
from mailgame.reading.gathering import Item, gather
from mailgame.reading.intents import Chat, Command, Line, Meaning, New, Play, Table, Unclear, Verb
from mailgame.reading.line_reader import LineReader
from mailgame.reading.mail_rows import ROUTING, Part, Row, lay_out
from mailgame.reading.move_line import first_move
from mailgame.reading.passages import OUR_LINE, read_passage, read_remainder, ungarbled
from mailgame.reading.weighing import Scales

MOST_COMMANDS, MOST_LINES, LONGEST_TEXT = 50, 500, 20_000
_TOO_MANY = Unclear(said("reading.many_commands", most=MOST_COMMANDS))
_SETTINGS = (Verb.UPDATES, Verb.FORMAT, Verb.TIMEZONE, Verb.AWAY, Verb.TALK_ON, Verb.TALK_OFF)


class Script:
    """Read a line at a time, since each command may change the tables that the next is read against.

    All that it keeps is replaced and never changed, so a `copy` goes on by itself.
    """

    def __init__(
        self,
        text: str,
        *,
        subject: str = "",
        sender_name: str = "",
        photos: tuple[str, ...] = (),
        trailer: int = 0,
        is_asked: bool = False,
        topic: str = "",
    ) -> None:
        """With `is_asked`, the mail answers an offer or a request, so its yes or no is for the club."""
        self._text, self._subject, self._trailer, self.photos = text, subject, trailer, photos
        self._read = LineReader(photos, sender_name, is_asked, topic)
        self._rows: Sequence[Row] | None = None
        self._items: Sequence[Item] = ()
        """The whole mail, as it reads at the latest tables. The first `_done` of them have been turned into lines."""
        self._done = 0
        self._given: Sequence[Line] = ()
        self._ready: Sequence[Line] = ()

    def next(self, tables: Sequence[Table]) -> Line | None:
        """The next command or piece of chat, or None at the end."""
        self._parse_rows(tables)  # `LineReader.line` reads each, and its neighbours decide whether it counts.
        if not self._ready:
            self._done, self._ready = next(self._steps(), (self._done, ()))
        self._stop_if_too_many()
        self._read_words_left_over()
        line, self._ready = next(iter(self._ready), None), self._ready[1:]
        self._given = [*self._given, *_commands([line] if line else [])]
        return line

    def ahead(self, tables: Sequence[Table], *, in_prose_too: bool = True) -> list[Line]:
        """The commands that have not been read yet. It uses none of them up."""
        self._parse_rows(tables)
        later = (line for _, lines in self._steps() for line in lines) if in_prose_too else self._counted(self._done)
        return _commands(chain(self._ready, later))

    def chat_ahead(self) -> list[str]:
        lines = chain(self._ready, (line for _, lines in self._steps() for line in lines))
        return [line.source for line in lines if isinstance(line.meaning, Chat) and line.source]

    def _counted(self, at: int) -> list[Line]:
        return [Line(item.source, item.found.meaning) for item in self._items[at:] if item.counts]

    def _parse_rows(self, tables: Sequence[Table]) -> None:
        """Those that are left, unless that has been done at these tables."""
        read = self._read.at(tables)
        if self._rows is not None and read is self._read:
            return
        self._read, done = read, self._items[: self._done]
        if self._rows is None and (excess := _excess(self._text)):
            self._stop(excess)
        self._rows = self._rows or _rows(self._text, self._subject, self._trailer, read)
        used = {row.number for item in done for row in item.rows}
        self._items = _weighed(done, [row for row in self._rows if row.number not in used], read)
        if sum(item.counts for item in self._items) > MOST_COMMANDS:
            self._stop(_TOO_MANY)

    def _stop_if_too_many(self) -> None:
        if self._items and len(self._given) + len(_commands(self._ready)) > MOST_COMMANDS:  # by a list in a sentence
            self._stop(_TOO_MANY)

    def _read_words_left_over(self) -> None:
        match self._ready:
            case [Line(text, Chat(unread=[_, *_]) as chat), *later]:
                self._ready = [*read_remainder(text, chat, self._given, self._read), *later]

    def _stop(self, problem: Unclear) -> None:
        self._text, self._subject, self._rows, self._items = "", "", [], []
        self._done, self._ready = 0, [Line("your mail", problem)]

    def _steps(self) -> Iterator[tuple[int, Sequence[Line]]]:
        """The lines of each command or passage that is left, with the number of items that are done after it."""
        read, at, above = self._read, self._done, [*self._given, *_commands(self._ready)]
        is_own = not any(OUR_LINE.match(item.row.text) for item in self._items)
        # Items that do not count are read together, as one passage.
        for _, group in groupby(self._items[at:], lambda item: item.counts and item):
            at += len(items := list(group))
            if items[0].counts:
                lines = ungarbled(items[0], read)
            else:
                lines = list(read_passage(items, above, self._counted(at), read, is_own))
            above += _commands(lines)
            if lines:
                yield at, lines
        if read.photos and all(ROUTING.fullmatch(line.source) for line in above):
            taking = [table for table in read.tables if table.view is not None and table.game.takes_photos(table.view)]
            if move := first_move([Typed("", "", read.photos)], taking):
                yield at, [Line("", move)]


def _commands(lines: Iterable[Line]) -> list[Line]:
    return list(islice((line for line in lines if not isinstance(line.meaning, Chat)), MOST_COMMANDS + 1))


def _excess(text: str) -> Unclear | None:
    if len(text) > LONGEST_TEXT:
        return Unclear(said("reading.long_mail", most=LONGEST_TEXT))
    # Every different line is tried on every game, and thousands of short ones would hold up the queue.
    if len(set(text.splitlines()) - {""}) > MOST_LINES:
        return Unclear(said("reading.many_lines", most=MOST_LINES, commands=MOST_COMMANDS))
    return None


def _weighed(done: Sequence[Item], rows: Sequence[Row], read: LineReader) -> list[Item]:
    items, left = list(done), gather(rows, read)
    scales = Scales([*done, *left], read)
    for item in left:
        items.append(replace(item, counts=True) if scales.counts(item, items) else item)
    return items


def _rows(text: str, subject: str, trailer: int, read: LineReader) -> list[Row]:
    """With the subject first, if it asks for something that the body does not."""
    both = re.match(r"(?i)\s*(yes|no)[.,!] +(?:i meant?:? )?(.+)", text) if read.is_asked else None
    if both and _may_follow(both[1].lower(), read.line(both[2].strip())):
        text = f"{both[1].lower()}\n{text[both.start(2) :]}"  # "No. updates daily"
    rows = lay_out(text, read.name, trailer, read.line)
    heading = lay_out(" ".join(subject[:1000].split()), "", read=read.line)
    if not heading:
        return rows
    found, body = read.line(heading[0].text), [item for item in _weighed((), rows, read) if item.counts]
    if found is PROSE:
        is_wanted = not read.tables or any(name in heading[0].text.lower() for name in titles.short_names())
    else:  # Neither a move nor a garbled one.
        is_wanted = isinstance(read.at(()).line(heading[0].text).meaning, Command | New | Unclear)
        is_wanted &= isinstance(found.meaning, Command | New | Unclear) and found.verb not in (Verb.YES, Verb.NO)
    if found.verb is Verb.GAMES and not body:  # Above "Can we play hangman?", it is only a heading.
        is_wanted = not any(each.startswith("new ") for each in read.gist(text).options[:1])
    if not is_wanted or any(not found.is_sound or _repeats(item.found.meaning, found.meaning) for item in body):
        return rows
    again = next((row for row in rows if found.game and _repeats(found.meaning, read.line(row.text).meaning)), None)
    heading = [replace(row, part=Part.SUBJECT, number=at) for at, row in enumerate(heading, -len(heading))]
    return [*heading, *(row for row in rows if row is not again)]


def _may_follow(answer: str, found: Finding) -> bool:
    is_new = isinstance(found.meaning, New) and found.footing is Footing.FIRM
    is_move = isinstance(found.meaning, Play) and found.footing is Footing.FIRM and not found.tail
    return found.verb in _SETTINGS or ((is_new or is_move) and answer == Verb.NO)


def _repeats(fuller: Meaning, other: Meaning) -> bool:
    """Whether `fuller` asks for all that `other` does, as `new zendo hard` does for `new zendo`."""
    if not (isinstance(fuller, New) and isinstance(other, New)):
        return fuller == other
    return _choices(other) <= _choices(fuller) | _choices(New(fuller.game, Setup()))


def _choices(new: New) -> set[object]:
    return {*new.guests, *new.setup.options.items(), *asdict(replace(new, setup=None, guests=())).items()}
