"""A whole mail as commands: the lines that count as they stand, and what the prose between them asks for."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice, pairwise

from msgspec.structs import replace

from mailgame.core.said import said
from mailgame.core.typed import Typed
from mailgame.reading import titles
from mailgame.reading.cleaning import plain
from mailgame.reading.finding import PROSE, Finding, Footing, unclear
from mailgame.reading.gathering import Rows
from mailgame.reading.intents import Chat, Command, Line, Meaning, New, Play, Table, Unclear, Verb
from mailgame.reading.job_titles import mark_signature
from mailgame.reading.line import read_exactly
from mailgame.reading.line_reader import LineReader
from mailgame.reading.mail_rows import Row, dangles, is_routing, lay_out, overflows
from mailgame.reading.manners import core_of, wordings
from mailgame.reading.move_line import ANSWERS, first_word, has_full_form, is_listable, legal_lines, parse_at, spelt_out
from mailgame.reading.weighing import ADVERT_WORDS, LINK, OUR_LINE, Scales

MOST_COMMANDS, MOST_LINES, LONGEST_TEXT = 50, 500, 20_000
_TOO_MANY = Unclear(said("reading.many_commands", most=MOST_COMMANDS))
_ASIDES = (Verb.GAME, Verb.SAY, Verb.NAME, Verb.PLAN)
_SETTINGS = (Verb.UPDATES, Verb.FORMAT, Verb.TIMEZONE, Verb.AWAY, Verb.TALK_ON, Verb.TALK_OFF)
_NO_AFTERTHOUGHTS = ("new", "yes", "no", "accept", "help", "rules", "board")


class Script:
    """Read a line at a time, since each command may change the tables that the next is read against."""

    def __init__(
        self,
        text: str,
        *,
        subject: str = "",
        sender_name: str = "",
        photos: tuple[str, ...] = (),
        trailer: int = 0,
        is_asked: bool = False,
    ) -> None:
        """With `is_asked`, the mail answers an offer or a request, so its yes or no is for the club."""
        self._excess = _excess(text)
        self._all = [] if self._excess else lay_out(text, sender_name, trailer)
        self._read_line = LineReader(photos, sender_name, is_asked)
        self._rows, self._scales = Rows(self._all, self._read_line), Scales(self._all, self._read_line)
        self._subject = [replace(row, is_subject=True) for row in lay_out(" ".join(subject[:1000].split()), "")]
        self._ready: list[Line] = []
        self._given: list[Line] = []
        self._is_begun, self._reads_prose, self._is_asked = False, True, is_asked

    def next(self, tables: Sequence[Table]) -> Line | None:
        """The next command or piece of chat, or None at the end."""
        if not self._is_begun:
            self._is_begun = True
            mark_signature(self._all, self._read_line, tables)
            self._take_subject(tables)
            self._take_answer(tables)
            if self._excess or (len(self._rows) > MOST_COMMANDS and len(self.rest(tables)) > MOST_COMMANDS):
                return self._stop(self._excess or _TOO_MANY)
        line = self._read(tables) or self._photos_alone(tables)
        # Moves for a game that this very mail started could not be counted beforehand.
        return self._stop(_TOO_MANY) if line and len(self._given) > MOST_COMMANDS else line

    def rest(self, tables: Sequence[Table]) -> list[str]:
        """The commands that have not been read yet, as typed. It uses none of them up."""
        return [line.source for line in self.ahead(tables)]

    def ahead(self, tables: Sequence[Table], *, in_prose_too: bool = True) -> list[Line]:
        twin = copy(self)
        twin._reads_prose = in_prose_too
        lines = iter(lambda: twin._read(tables), None)
        return list(islice((line for line in lines if not isinstance(line.meaning, Chat)), MOST_COMMANDS + 1))

    def __copy__(self) -> "Script":
        """It reads on from the same place, and leaves this one where it is."""
        twin = Script.__new__(Script)
        vars(twin).update(vars(self))
        twin._rows, twin._scales = self._rows.copy(), copy(self._scales)
        twin._ready, twin._given = [*self._ready], [*self._given]
        return twin

    def _stop(self, problem: Unclear) -> Line:
        self._rows, self._ready, self._scales.has_acted = Rows([], self._read_line), [], True
        return Line("your mail", problem)

    def _take_subject(self, tables: Sequence[Table]) -> None:
        if not self._subject:
            return
        row = self._subject[0]
        found, body = (
            self._read_line(row.text, tables),
            [line.meaning for line in self.ahead(tables, in_prose_too=False)],
        )
        is_weak = isinstance(found.meaning, Unclear) or found.footing is Footing.DOUBTFUL
        if found is PROSE:
            is_wanted = not body and (not tables or any(name in row.text.lower() for name in titles.short_names()))
        elif isinstance(found.meaning, Unclear) and not isinstance(self._read_line(row.text, ()).meaning, Unclear):
            is_wanted = False  # a garbled move
        else:
            is_wanted = isinstance(found.meaning, Command | New | Unclear) and found.footing is not Footing.LONE
        if not is_wanted or (body and is_weak) or any(_repeats(meaning, found.meaning) for meaning in body):
            return
        for later in self._all if isinstance(found.meaning, New) else ():
            if _repeats(found.meaning, self._read_line(later.text, tables).meaning):
                self._rows.drop(later)
                break
        self._rows.put_first(self._subject)

    def _take_answer(self, tables: Sequence[Table]) -> None:
        """The answer to an offer, with a setting on the same line: "No. updates daily"."""
        row = next((row for row in self._all if not row.manner), None)
        if not (self._is_asked and row and (both := re.fullmatch(r"(?i)(yes|no)[.!] (.+)", row.text))):
            return
        found, verb = self._read_line(both[2], tables), Verb(both[1].lower())
        if isinstance(found.meaning, Command) and found.meaning.verb in _SETTINGS:
            row.typed = row.text = both[2]
            self._ready.append(Line(verb.value, Command(verb), is_in_passing=verb is Verb.YES))

    def _read(self, tables: Sequence[Table]) -> Line | None:
        passed: list[tuple[Row, Finding, bool]] = []
        while not self._ready and (row := self._rows.take()) is not None:
            found = _despite_manner(row, tables) if row.manner else self._read_line(row.text, tables)
            if found is PROSE and self._rows.put_after_new(row):
                continue
            if not self._scales.counts(row, self._rows.above, found, tables):
                passed.append((row, found, self._scales.pass_over(row, found)))
                continue
            self._ready = [self._rows.gather(row, found, tables)]
            self._scales.has_moved |= isinstance(found.meaning, Play)
            is_mended = isinstance(self._ready[0].meaning, New) and bool(self._ready[0].meaning.setup.lines)
            if isinstance(found.meaning, Unclear) and not (found.runs_on or is_mended):
                self._ready = self._ungarbled(self._ready[0], found, tables)
        if passed and self._reads_prose:
            self._ready = [*self._prose(passed, tables), *self._ready]
        line = self._ready.pop(0) if self._ready else None
        if line and not isinstance(line.meaning, Chat):
            self._given.append(line)
            self._scales.has_acted |= not is_routing(line.source)
        return line

    def _prose(self, passed: list[tuple[Row, Finding, bool]], tables: Sequence[Table]) -> Iterator[Line]:
        """What a run of rows that do not count asks for. Beside other commands, most of that is only offered."""
        others = [*self._given, *self.ahead(tables, in_prose_too=False)]
        strays = [_stray(row, found, tables) for row, found, is_own in passed if is_own or not others or found.runs_on]
        others = [line for line in others if getattr(line.meaning, "verb", None) not in _ASIDES or not tables]
        moves = [line.source for line in others if isinstance(line.meaning, Play | Unclear)]
        rows = [row for row, _, is_own in passed if is_own and not (row.may_be_label and not row.text.islower())]
        said_rows = [row for row in rows if not (row.manner or row.may_be_name or row.is_subject)]
        # A plan in a sentence is a secret, so it is no talk.
        plans = [row for row, found, _ in passed if isinstance(found.meaning, Chat) and found.meaning.suggestions]
        chat = " ".join(row.typed for row in said_rows if row not in plans)
        options = [line for each in strays for line in each]
        text = "".join(f"{a.text}{_joint(a, b)}" for a, b in pairwise([*rows, *rows[-1:]])).strip()
        is_advert = not tables and (LINK.search(text) or text.count(" ") > 2 * ADVERT_WORDS)
        if text and not (is_advert or plans) and (said_rows or not others):
            gist = self._read_line.gist(text, tables)
            lines = self._understood(gist.options[0], tables) if gist.options else []
            is_move = all(isinstance(line.meaning, Play) for line in lines)
            is_free = not others or (is_move and (not moves or is_listable([*moves, *gist.options[0:1]], tables)))
            chat = chat if gist.chat is None else gist.chat
            is_own = not any(OUR_LINE.search(row.text) for row in self._all)
            if gist.adds_to_yes and is_own and not self._given:
                yield Line(Verb.YES.value, Command(Verb.YES), is_understood=True, is_in_passing=True)
            elif gist.is_plain and is_free and is_own and is_move and len(rows) > 1 and self._is_yes(rows[0]):
                yield Line(Verb.YES.value, Command(Verb.YES), is_understood=True)
            if gist.is_plain and is_free and is_own:
                yield from (line for line in lines if all(line.meaning != other.meaning for other in others))
                options = [*gist.besides]
            elif is_move or not others or lines[0].source.split()[0] not in _NO_AFTERTHOUGHTS:
                options = [*options, *gist.options] if gist.is_faint else [*gist.options, *options]
        if options or any(map(str.isalnum, chat)):
            yield Line(chat, Chat(tuple(dict.fromkeys(options))))

    def _is_yes(self, row: Row) -> bool:
        """Whether it opens the mail, and only says yes to what we asked."""
        is_first = row is next((each for each in self._all if not each.manner), None)
        return self._is_asked and is_first and ANSWERS.get(core_of(row.text).lower()) is Verb.YES

    def _ungarbled(self, line: Line, found: Finding, tables: Sequence[Table]) -> list[Line]:
        """What is garbled as one command may be plain as a sentence, or as a list."""
        if isinstance(line.meaning, Unclear) and getattr(line.meaning.reason, "id", "") == "plans.impossible":
            return [line]  # It was read, and no part of it is a move for now.
        is_new = found.opens and found.footing is Footing.DOUBTFUL
        is_next = line.source.lower().startswith(("next", "then")) and legal_lines(tables)
        if not (is_new or is_next or parse_at(Typed.of(wordings(plain(line.source))[-1].core), tables)[1]):
            return [line]
        gist = self._read_line.gist(plain(line.source), tables)
        fitting = [each for each in gist.options if is_new or spelt_out(each.partition("\n")[0], tables)]
        if has_full_form(core_of(plain(line.source)), tables):  # Its last word is no move of its own.
            fitting = [each for each in fitting if first_word(each) == first_word(plain(line.source))]
        if fitting and gist.is_plain:
            return self._understood(fitting[0], tables)
        return [Line("", Chat(tuple(fitting))) if fitting and line.source.count(" ") > 3 else line]

    def _understood(self, text: str, tables: Sequence[Table]) -> list[Line]:
        return [Line(line, self._read_line(line, tables).meaning, is_understood=True) for line in text.splitlines()]

    def _photos_alone(self, tables: Sequence[Table]) -> Line | None:
        if self._scales.has_acted or not self._read_line.photos:
            return None
        typed, self._scales.has_acted = Typed("", "", self._read_line.photos), True
        moves, problem = parse_at(typed, [t for t in tables if t.view is not None and t.game.takes_photos(t.view)])
        return Line("", Play(typed, moves)) if moves else Line("", unclear(problem)) if problem else None


def _excess(text: str) -> Unclear | None:
    if len(text) > LONGEST_TEXT:
        return Unclear(said("reading.long_mail", most=LONGEST_TEXT))
    # Every different line is tried on every game, and thousands of short ones would hold up the queue.
    if len(set(text.splitlines()) - {""}) > MOST_LINES:
        return Unclear(said("reading.many_lines", most=MOST_LINES, commands=MOST_COMMANDS))
    return None


def _joint(row: Row, below: Row) -> str:
    goes_on = not below.opens_paragraph and (dangles(row.text) or overflows(row, below))
    is_item = below.text.isalpha() and below.text.islower() and not below.opens_paragraph
    if is_item and not goes_on and re.search(r"^[a-z]+$|\b(?:these|following|words|letters)$", row.text):
        return ", "
    return " " if goes_on or row.text.endswith(":") else "\n\n" if below.opens_paragraph else "\n"


def _stray(row: Row, found: Finding, tables: Sequence[Table]) -> tuple[str, ...]:
    """What to offer for a row that reads as a command, but stands where it does not count."""
    is_name = found.footing is Footing.LONE and (row.signed_off or (row.may_be_name and not row.may_be_label))
    if not tables or is_name:
        return ()
    if isinstance(found.meaning, Unclear | Chat):
        return () if row.signed_off else found.meaning.suggestions
    return ((isinstance(found.meaning, Play) and spelt_out(found.meaning.typed.text, tables)) or core_of(row.text),)


def _despite_manner(row: Row, tables: Sequence[Table]) -> Finding:
    """The command in "Hi, Accept", or in "games" from someone who signs as the Games Club."""
    ways = wordings(row.text)
    found = read_exactly(ways[-1:], tables if len(ways) > 1 else ())
    return found if found and not isinstance(found.meaning, Unclear) and found.footing is not Footing.LONE else PROSE


def _repeats(fuller: Meaning, other: Meaning) -> bool:
    """Whether `fuller` asks for all that `other` does, as `new zendo hard` does for `new zendo`."""
    if not (isinstance(fuller, New) and isinstance(other, New) and fuller.game == other.game):
        return fuller == other
    blank = New(other.game, other.setup)
    fields = (field for field in New.__struct_fields__ if field not in ("setup", "guests"))
    return (
        other.setup.options.items() <= fuller.setup.options.items()
        and set(other.guests) <= set(fuller.guests)
        and all(getattr(other, field) in (getattr(blank, field), getattr(fuller, field)) for field in fields)
    )
