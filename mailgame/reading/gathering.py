"""Rows to items. A command may take several rows: text that runs on, a list of addresses, or `new` with its set-up."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.core.wordlist import dictionary
from mailgame.games import AnyGame
from mailgame.reading import titles
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.club_line import LONGEST_SAY
from mailgame.reading.finding import PROSE, Finding, Footing, Tail
from mailgame.reading.intents import Chat, Command, Meaning, New, Play, Table, Unclear, Verb
from mailgame.reading.line_reader import LineReader
from mailgame.reading.mail_rows import Part, Row, is_common, is_wrapped, overflows
from mailgame.reading.manners import core_of
from mailgame.reading.move_line import first_word, label_of, meant_as_setup, setup_text
from mailgame.reading.new_game import is_option_line
from mailgame.reading.people import as_entry, is_column_heading
from mailgame.reading.small_words import SMALL_WORDS, any_of, dangles, has_small_words, words_of

_CORRECTION = lazy(rf"(?i)(?:(?:no|sorry),|{any_of('corrections')}\b).* ")
_APP = lazy(rf"{any_of('apps')}(?![a-z])")
_MOST_ASIDES = 10
_USUAL_WRAP = 72


class Item(Struct, frozen=True):
    """A command with all its rows, or one row that is none."""

    rows: tuple[Row, ...]
    source: str
    found: Finding
    counts: bool = False

    @property
    def row(self) -> Row:
        return self.rows[0]


def gather(rows: Sequence[Row], read: LineReader) -> list[Item]:
    return _Gatherer(rows, read).items()


class _Gatherer:
    def __init__(self, rows: Sequence[Row], read: LineReader) -> None:
        self._left, self._read = deque(rows), read

    def items(self) -> list[Item]:
        items: list[Item] = []
        while self._left:
            row = self._left.popleft()
            found = PROSE if row.is_courtesy else self._read.line(row.text)
            labels = found.game.setup_keywords if found.game and found.footing is Footing.FIRM else ()
            while items and items[-1].found is PROSE and label_of(items[-1].row.text) in labels:
                self._left.appendleft(items.pop().row)  # a set-up line above its `new`
            if found.tail in (Tail.SETUP, Tail.LIST):
                items.append(self._invitation(row, found))
            elif found.tail:
                items.append(self._talk(row, found) if found.tail is Tail.TALK else self._text(row, found))
            else:
                items.append(Item((row,), row.typed, found))
        return items

    def _take(self, first: Row, goes_on: Callable[[list[Row], Row], bool]) -> list[Row]:
        rows = [first]
        while self._left and goes_on(rows, self._left[0]):
            rows.append(self._left.popleft())
        return rows

    def _talk(self, first: Row, found: Finding) -> Item:
        rows = self._take(first, self._goes_on_with_talk)
        source = _joined(rows)
        meaning = self._read.line(plain(source)).meaning if len(rows) > 1 else found.meaning
        if isinstance(meaning, Command):
            as_typed = re.search(r"(?i)\bsay(?: ?: ?| )(.+)", source) if source[0].isalpha() else None
            meaning = Command(Verb.SAY, as_typed[1] if as_typed else meaning.text)
            if len(meaning.text) > LONGEST_SAY:
                meaning = Unclear(said("reading.long_talk", most=LONGEST_SAY))
        return Item(tuple(rows), source, replace(found, meaning=meaning))

    def _goes_on_with_talk(self, rows: Sequence[Row], row: Row) -> bool:
        """Talk goes to the other players, so it must not take in what may be a secret or a move."""
        found = self._read.line(row.text)
        if row.opens_paragraph or _is_cut_short(rows, row):
            return not (row.opens_paragraph or _interrupts(rows[-1], found))
        is_secret = any(meant_as_setup(row.text, table.game.setup_keywords) for table in self._read.tables)
        is_signed = row.part is Part.SIGN_OFF or row.part > max(rows[-1].part, Part.LABEL)
        return found.is_weak and not (is_signed or is_secret or isinstance(found.meaning, Play))

    def _text(self, first: Row, found: Finding) -> Item:
        rows = self._take(first, partial(self._goes_on_with_text, [table.game for table in self._read.tables]))
        meaning = self._read.line(plain(_joined(rows))).meaning if len(rows) > 1 else found.meaning
        footer = [self._left.popleft()] if self._left and self._is_foreign_footer(rows, self._left[0]) else []
        return Item((*rows, *footer), _joined(rows), replace(found, meaning=meaning))

    def _goes_on_with_text(self, games: Sequence[AnyGame], rows: Sequence[Row], row: Row) -> bool:
        """To play a game's text without its end, or without its correction, would be to play what was not meant."""
        if (row.opens_paragraph and not _CORRECTION.match(row.text)) or self._is_foreign_footer(rows, row):
            return False
        above, found, is_open = rows[-1], self._read.line(row.text), rows[-1].text[-1].isalnum()
        # "... otherwise it / fails": a set-up keyword with no colon is a word of the text.
        is_keyword = is_open and any(core_of(row.text) in game.setup_keywords for game in games)
        if _is_cut_short(rows, row) or dangles(above.text) or is_keyword:
            return not _interrupts(above, found)
        # A phone puts a capital on the last word of "there is a large / Red".
        is_word = row.part <= Part.NAME and is_open and row.text.isalpha() and is_common(row.text)
        if (
            row.part is Part.SIGN_OFF
            or (row.part > max(above.part, Part.BODY) and not is_word)
            or _APP.search(row.text)
        ):
            return False
        return found.is_weak or (found.footing is Footing.BARE and overflows(above, row, _USUAL_WRAP))

    def _is_foreign_footer(self, rows: Sequence[Row], row: Row) -> bool:
        """Whether it is not English, and a game knows the text above it for its own only without it."""
        spelt = [word for word in words_of(row.text[:300].lower()) if len(word) > 1]
        strange = [word for word in spelt if word not in SMALL_WORDS and word not in dictionary()]
        if 2 * len(strange) <= len(spelt) or (len(strange) < 3 and row.text.isascii()) or len(rows) > _MOST_ASIDES:
            return False
        text = " ".join(each.text for each in rows).partition(" ")[2]
        whole, playing = f"{text} {row.text}", [table for table in self._read.tables if table.view is not None]
        return self._read.line(row.text).is_weak and any(_knows(t, text) and not _knows(t, whole) for t in playing)

    def _invitation(self, first: Row, found: Finding) -> Item:
        """`invite` or `new`. Chat may stand between the rows of either, and is read after it."""
        games = [] if found.tail is Tail.LIST else [found.game] if found.game else titles.all_games()
        labels = {keyword: game for game in games for keyword in game.setup_keywords}
        head, setups, asides = [self._without_setup(first, labels)], list[list[Row]](), list[Row]()
        above = head[0]
        while self._left and len(asides) < _MOST_ASIDES:
            row = self._left.popleft()
            meant, is_own = meant_as_setup(row.text, labels.keys()), row.part < Part.SIGN_OFF and not row.is_courtesy
            if meant and (meant.is_marked or is_own):
                setups.append(self._setup_rows(row, meant.keyword, labels[meant.keyword]))
            elif is_own and (self._is_listed(above, row) or is_option_line(found.game, core_of(row.text))):
                head.append(row)
            elif row.is_courtesy or isinstance(self._read.line(row.text).meaning, Chat):
                asides.append(row)
            else:
                self._left.appendleft(row)
                break
            above = row
        self._left.extendleft(reversed(asides))
        opening, rows = _as_one_list(head), (first, *head[1:], *(row for each in setups for row in each))
        meaning = found.meaning if opening == first.typed else self._read.at(()).line(plain(opening)).meaning
        meaning = found.meaning if isinstance(meaning, Chat) else meaning
        if "@" in opening and (gap := _gap_in_list(rows, asides)):
            meaning = Unclear(said("reading.gap_in_list", line=gap.typed, row=gap.number - first.number))
        if isinstance(meaning, New) and found.game:
            meaning = _with_setup(meaning, found.game, plain(opening), [plain(_joined(each)) for each in setups])
        return Item(rows, "\n".join((opening, *map(_joined, setups))), replace(found, meaning=meaning))

    def _without_setup(self, row: Row, labels: dict[str, AnyGame]) -> Row:
        """A set-up line that was typed on the line of `new` goes back, to be read next."""
        label = next((each for each in re.finditer(r" ([^\W\d_]+) ?:", row.text) if each[1].lower() in labels), None)
        if label is None:
            return row
        head, setup = row.text[: label.start()].rstrip(",;"), row.text[label.start(1) :]
        if guests := re.search(r"(?i) (?:with|against) (?=[^@]{1,80}@)(?!.* with )", setup[:2000]):
            head, setup = head + setup[guests.start() :], setup[: guests.start()]
        self._left.appendleft(replace(row, typed=setup, text=setup))
        return replace(row, typed=head, text=head)

    def _setup_rows(self, first: Row, keyword: str, game: AnyGame) -> list[Row]:
        def goes_on(rows: list[Row], row: Row) -> bool:
            is_option = re.search("[:=@]", row.text) and is_option_line(game, core_of(row.text))
            is_next = is_option or label_of(row.text) in game.setup_keywords
            return not is_next and self._goes_on_with_text([game], rows, row)

        return self._take(first, goes_on) if keyword in game.run_on else [first]

    def _is_listed(self, above: Row, row: Row) -> bool:
        """Whether `row` goes on with a list of addresses."""
        is_awaited = dangles(above.text) or above.text.endswith(":")
        opening, cells = _split_list(above.text)
        if "@" not in row.text or not isinstance(self._read.line(row.text).meaning, Chat):
            return is_awaited and is_column_heading(row.text)
        if is_column_heading(cells):
            return True
        if as_entry(cells) and as_entry(row.text):
            # A column that was pasted as a table has a paragraph for each row. One such row alone is a signature.
            is_table = (above.opens_paragraph and not opening) or (self._left and as_entry(self._left[0].text))
            return bool(is_table or is_awaited or not row.opens_paragraph)
        # With no list begun above it, a lone address is more likely the sender's own.
        is_begun = re.search(r"(?i)@|\b(?:with|against|invite)\b", above.text)
        is_apart = row.opens_paragraph or has_small_words(re.sub(r"\S*@\S*|\band\b", "", row.text[:300]))
        return bool(is_begun) and (is_awaited or not is_apart)


def _knows(table: Table, text: str) -> bool:
    return first_word(table.game.guess(text, table.view) or "") in table.game.run_on


def _is_cut_short(rows: Sequence[Row], row: Row) -> bool:
    """Whether the text has not begun yet, or was wrapped."""
    return (len(rows) == 1 and " " not in rows[0].text.rstrip(" :")) or is_wrapped(rows[-1], row)


def _interrupts(above: Row, found: Finding) -> bool:
    """Whether it is a command of its own, even below text that is unfinished."""
    return found.is_sound and (not dangles(above.text) if found.tail else found.footing is Footing.FIRM)


def _joined(rows: Sequence[Row]) -> str:
    """Tidied afresh, since a link may have been wrapped."""
    return rows[0].typed if len(rows) == 1 else tidy(" ".join(row.typed for row in rows))


def _split_list(line: str) -> tuple[str, str]:
    """What stands before a list that begins on this line, and the list's first row."""
    found = re.match(r"(?i)(.*?\b(?:with|invite):?) (.+)", line)
    return (found[1], found[2]) if found else ("", line)


def _as_one_list(rows: Sequence[Row]) -> str:
    """With a spreadsheet's rows as addresses with names, and without its headings."""
    if len(rows) == 1:
        return rows[0].typed
    # Politeness or a full stop at the end of one line would stand in the middle of the whole.
    first, *others = (core_of(row.text) + "," * row.text.endswith(",") for row in rows)
    opening, cells = _split_list(first)
    if opening and ", " not in cells:
        first, others = opening, [cells, *others]
    return tidy(" ".join((first, *(as_entry(each) or each for each in others if not is_column_heading(each)))))


def _gap_in_list(taken: Sequence[Row], asides: Sequence[Row]) -> Row | None:
    """The first row that was passed over, if an address of the list was too. Or half of a class would be invited."""
    is_inside = any("@" in row.text and row.number < max(each.number for each in taken) for row in asides)
    passed = [row for row in asides if row.part is not Part.GREETING]
    is_cut_off = any(as_entry(row.text) and row.part < Part.SIGN_OFF for row in passed[1:])
    return passed[0] if passed and (is_inside or is_cut_off) else None


def _with_setup(new: New, game: AnyGame, opening: str, typed: Sequence[str]) -> Meaning:
    meant = {line: each for line in typed if (each := meant_as_setup(line, game.setup_keywords))}
    lines: dict[str, str] = {}
    for line, (keyword, whole, is_marked) in meant.items():
        if not is_marked:  # Passing over it would start the wrong game.
            mended = "\n".join((opening, *(f"{each.keyword}: {each.text}" for each in meant.values())))
            return Unclear(said("reading.not_setup", line=line), (), (mended,))
        if not (text := setup_text(game, keyword, whole)):
            return Unclear(said("reading.empty_setup", label=keyword + ":"))
        if lines.setdefault(keyword, text) != text:
            return Unclear(said("reading.setup_twice", label=keyword + ":"))
    return replace(new, setup=replace(new.setup, lines=lines))
