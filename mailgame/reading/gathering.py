"""Commands that take more than one line: text that runs on, lists of addresses, and `new` with its set-up."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.core.wordlist import words
from mailgame.games import AnyGame
from mailgame.reading import titles
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.club_line import LONGEST_SAY
from mailgame.reading.finding import Finding, Footing
from mailgame.reading.intents import Chat, Command, Line, Meaning, New, Play, Table, Unclear, Verb
from mailgame.reading.line_reader import LineReader
from mailgame.reading.mail_rows import Row, dangles, is_wrapped, overflows
from mailgame.reading.manners import Manner, core_of
from mailgame.reading.move_line import first_word, label_of, meant_as_setup, setup_text
from mailgame.reading.new_game import is_option_line
from mailgame.reading.people import as_entry, is_column_heading
from mailgame.reading.small_words import SMALL_WORDS, has_small_words, words_of

_SAY = lazy(r"\bsay(?: ?: ?| )(.+)", re.I)
_LABEL = lazy(r" ([^\W\d_]+) ?:")
_AFTERTHOUGHT = lazy(
    r"(?:(?:no|sorry),|(?:no wait|wait|oops|actually|correction|i meant?|and|or|but|unless|except|otherwise)\b).* ",
    re.I,
)
# What an app writes under a mail names it, in any language.
_APP = lazy(
    r"iPhone|iPad|iOS|Android|Samsung|Galaxy|(?i:huawei|xiaomi|smartphone)|Outlook|Windows|GMX|Gmail|Mail\b|Yahoo"
)
_MOST_ASIDES = 10
_USUAL_WRAP = 72


class Rows:
    """The lines that have not been read yet."""

    def __init__(self, rows: Sequence[Row], read_line: LineReader) -> None:
        self._left = deque(rows)
        self._read_line = read_line
        self.above: Row | None = None
        """The line before the one that was last taken."""
        self._current: Row | None = None

    def __len__(self) -> int:
        return len(self._left)

    def copy(self) -> "Rows":
        twin = Rows(self._left, self._read_line)
        twin._current = self._current
        return twin

    def take(self) -> Row | None:
        self.above, self._current = self._current, self._left.popleft() if self._left else None
        return self._current

    def put_first(self, rows: Sequence[Row]) -> None:
        self._left.extendleft(reversed(rows))

    def drop(self, row: Row) -> None:
        self._left = deque(other for other in self._left if other is not row)

    def put_after_new(self, row: Row) -> bool:
        """Move a set-up line that was typed just above its `new` to where it belongs."""
        if not (label := label_of(row.text)):
            return False
        later = next((later for later in islice(self._left, _MOST_ASIDES) if not label_of(later.text)), None)
        found = self._read_line(later.text, ()) if later else None
        if not (
            later and found and found.game and found.footing is Footing.FIRM and label in found.game.setup_keywords
        ):
            return False
        self.drop(later)
        self.put_first([later, row])
        return True

    def gather(self, row: Row, found: Finding, tables: Sequence[Table]) -> Line:
        """The command that starts at `row`, with the lines that belong to it."""
        if found.opens:
            return self._new(row, found, tables)
        if not found.runs_on:
            return Line(row.typed, found.meaning)
        word = first_word(row.text)
        inviting = word == "invite" or (isinstance(found.meaning, Command) and found.meaning.verb is Verb.INVITE)
        talking = word == "say" or (isinstance(found.meaning, Command) and found.meaning.verb is Verb.SAY)
        rows = [row, *(self._addresses(row, tables) if inviting else self._run_on(row, tables, talking=talking))]
        whole = _joined(_as_list(rows) if inviting else rows)
        source = whole.typed
        meaning = found.meaning
        if len(rows) > 1:
            meaning = self._read_line(whole.text, tables).meaning
        if isinstance(meaning, Command) and meaning.verb is Verb.SAY:
            as_typed = _SAY.search(source) if source[0].isalpha() else None
            meaning = Command(Verb.SAY, as_typed[1] if as_typed else meaning.text)
            if len(meaning.text) > LONGEST_SAY:
                meaning = Unclear(said("reading.long_talk", most=LONGEST_SAY))
        return Line(source, meaning)

    def _run_on(
        self, above: Row, tables: Sequence[Table], *, talking: bool = False, opening: AnyGame | None = None
    ) -> list[Row]:
        """`opening` is the game whose `new` this text is a part of."""
        rows: list[Row] = []
        first = above
        while self._left:
            row = self._left[0]
            if not talking and _is_foreign_footer(row, [first, *rows], tables):
                row.signed_off = True
                break
            # To play a game's text without its correction would be to play what was not meant.
            if row.opens_paragraph and (talking or not _AFTERTHOUGHT.match(row.text)):
                break
            if opening and label_of(row.text) in opening.setup_keywords:
                break
            if opening and re.search("[:=@]", row.text) and is_option_line(opening, core_of(row.text)):
                break
            awaited = not rows and " " not in above.text.rstrip(" :")
            unfinished = awaited or is_wrapped(above, row) or (not talking and dangles(above.text))
            # "... otherwise it / fails": a set-up keyword with no colon is a word of the game's free text.
            if not talking and above.text[-1].isalnum():
                games = [opening] if opening else [table.game for table in tables]
                unfinished |= any(core_of(row.text) in game.setup_keywords for game in games)
            # A phone puts a capital on the last word of "there is a large / Red".
            is_name = row.may_be_name and (talking or not above.text[-1].isalnum() or row.text.lower() not in words())
            closes = (
                row.manner in (Manner.SIGN_OFF, Manner.THANKS) or is_name or (not talking and _APP.search(row.text))
            )
            if (closes or (row.signed_off and not above.signed_off)) and not unfinished:
                break
            found = self._read_line(row.text, tables)
            unfinished |= not talking and found.footing is Footing.BARE and overflows(above, row, _USUAL_WRAP)
            is_prose = isinstance(found.meaning, Chat) or found.footing in (Footing.LONE, Footing.DOUBTFUL)
            is_prose &= not found.runs_on
            # Talk goes to the other players, so it must not take in what may be a secret or a move.
            if talking and not unfinished and _may_be_play(row, found, tables):
                break
            is_sound = not isinstance(found.meaning, Unclear) and (found.footing is Footing.FIRM or found.runs_on)
            if not is_prose and (not unfinished or (is_sound and not (dangles(above.text) and found.runs_on))):
                break
            rows.append(above := self._left.popleft())
        return rows

    def _addresses(self, above: Row, tables: Sequence[Table]) -> list[Row]:
        rows = []
        while self._left and self._lists_addresses(above, self._left[0], tables):
            rows.append(above := self._left.popleft())
        return rows

    def _lists_addresses(self, above: Row, row: Row, tables: Sequence[Table]) -> bool:
        if row.manner or row.signed_off:
            return False
        if "@" not in row.text:
            return is_column_heading(row.text) and dangles(above.text.rstrip(":"))
        # A column that was pasted as a table has a paragraph for each row. One such row alone is a signature.
        opening, cells = _split_off_list(above.text)
        is_table = (above.opens_paragraph and not opening) or any(as_entry(r.text) for r in islice(self._left, 1, 2))
        is_row = "@" in cells and as_entry(cells) and as_entry(row.text) and (is_table or not row.opens_paragraph)
        is_listed = is_column_heading(cells) or is_row
        if is_listed and isinstance(self._read_line(row.text, tables).meaning, Chat):
            return True
        if row.opens_paragraph and not dangles(above.text.rstrip(":")):
            return False
        # With no list begun above it, a lone address is more likely the sender's own.
        if "@" not in above.text and not re.search(r"\b(?:with|against|invite)\b", above.text, re.I):
            return False
        if has_small_words(re.sub(r"\S*@\S*|\band\b", "", row.text[:300])) and not dangles(above.text):
            return False
        return isinstance(self._read_line(row.text, tables).meaning, Chat)

    def _new(self, row: Row, found: Finding, tables: Sequence[Table]) -> Line:
        games = [found.game] if found.game else titles.all_games()
        labels = frozenset(keyword for game in games for keyword in game.setup_keywords)
        running = {keyword: game for game in games for keyword in game.run_on}
        head, first = [self._without_setup(row, labels)], row.number
        setup: list[Row] = []
        asides: list[Row] = []
        problem = None
        above = row
        while self._left and len(asides) < _MOST_ASIDES:
            row = self._left[0]
            if re.search(r"\b(?:is|are) ?:", row.text) and (meant := meant_as_setup(row.text, labels)):
                row = replace(row, text=meant, typed=meant)
            if (label := label_of(row.text)) in labels:
                self._left.popleft()
                more = self._run_on(row, tables, opening=running[label]) if label in running else []
                setup.append(_joined([row, *more]))
            elif self._goes_on(above, row, found.game, tables):
                head.append(self._left.popleft())
            elif not row.signed_off and (meant := meant_as_setup(row.text, labels)):
                # Passing over it would start the wrong game.
                problem = problem or said("reading.not_setup", line=row.text)
                setup.append(Row(self._left.popleft().typed, meant))
            elif row.manner or isinstance(self._read_line(row.text, tables).meaning, Chat):
                asides.append(self._left.popleft())
            else:
                break
            above = row
        self.put_first(asides)
        gap = _gap_in_list(head, asides)
        if len(head) > 1:
            # Politeness or a full stop at the end of one line would stand in the middle of the whole.
            head = [Row(core_of(each.text) + "," * each.text.endswith(","), each.text) for each in head]
        opening = _joined(_as_list(head))
        meaning = self._read_line(opening.text, ()).meaning
        if isinstance(meaning, Chat):
            meaning = found.meaning
        if gap and "@" in opening.text:
            # Or half of a class would be invited.
            meaning = Unclear(said("reading.gap_in_list", line=gap.typed, row=gap.number - first))
        if isinstance(meaning, New) and found.game:
            mended = "\n".join(each.text for each in (opening, *setup))
            meaning = Unclear(problem, (), (mended,)) if problem else _with_setup(meaning, found.game, setup)
        return Line("\n".join(each.typed for each in (opening, *setup)), meaning)

    def _without_setup(self, row: Row, labels: frozenset[str]) -> Row:
        """A set-up line that was typed on the line of `new` goes back, to be read next."""
        for label in _LABEL.finditer(row.text):
            if label[1].lower() in labels:
                head, setup = row.text[: label.start()].rstrip(",;"), row.text[label.start(1) :]
                guests = re.search(r" (?:with|against) (?=[^@]{1,80}@)(?!.* with )", setup[:2000], re.I)
                if guests:
                    head, setup = head + setup[guests.start() :], setup[: guests.start()]
                self.put_first([Row(setup, setup)])
                return Row(head, head)
        return row

    def _goes_on(self, above: Row, row: Row, game: AnyGame | None, tables: Sequence[Table]) -> bool:
        if row.manner or row.signed_off:
            return False
        return self._lists_addresses(above, row, tables) or bool(game and is_option_line(game, core_of(row.text)))


def _is_foreign_footer(row: Row, above: Sequence[Row], tables: Sequence[Table]) -> bool:
    """Whether it is not English, and a game knows the text above it for its own only without it."""
    spelt = [word for word in words_of(row.text[:300].lower()) if len(word) > 1]
    strange = [word for word in spelt if word not in words() and word not in SMALL_WORDS]
    if 2 * len(strange) <= len(spelt) or (len(strange) < 3 and row.text.isascii()) or len(above) > _MOST_ASIDES:
        return False
    text = " ".join(each.text for each in above).partition(" ")[2]
    playing = [table for table in tables if table.view is not None]
    return any(_knows(t, text) and not _knows(t, f"{text} {row.text}") for t in playing)


def _knows(table: Table, text: str) -> bool:
    return first_word(table.game.guess(text, table.view) or "") in table.game.run_on


def _may_be_play(row: Row, found: Finding, tables: Sequence[Table]) -> bool:
    return isinstance(found.meaning, Play) or any(meant_as_setup(row.text, t.game.setup_keywords) for t in tables)


def _gap_in_list(head: Sequence[Row], asides: Sequence[Row]) -> Row | None:
    """The first row that was passed over, if an address that belongs to the list was passed over too."""
    rows = [row for row in asides if not (row.manner or row.signed_off)]
    is_inside = any("@" in row.text and row.number < head[-1].number for row in rows)
    return rows[0] if is_inside or any(as_entry(row.text) for row in rows[1:]) else None


def _split_off_list(line: str) -> tuple[str, str]:
    """What stands before a list that begins on this line, and the list's first row."""
    found = re.match(r"(?i)(.*?\b(?:with|invite):? )(.+)", line)
    return (found[1].strip(), found[2]) if found else ("", line)


def _as_list(rows: Sequence[Row]) -> list[Row]:
    """With a spreadsheet's rows as addresses with names, and without its headings."""
    first, *others = rows
    opening, cells = _split_off_list(first.typed)
    if others and opening and ", " not in cells:
        first, others = replace(first, typed=opening), [Row(cells, plain(cells)), *others]
    listed = (row for row in others if not is_column_heading(row.text))
    return [first, *(replace(row, typed=as_entry(row.text) or row.typed) for row in listed)]


def _joined(rows: Sequence[Row]) -> Row:
    """Cleaned afresh, since a link or a stretch of bold may have been wrapped."""
    if len(rows) == 1:
        return rows[0]
    typed = tidy(" ".join(row.typed for row in rows))
    return Row(typed, plain(typed))


def _with_setup(new: New, game: AnyGame, rows: Sequence[Row]) -> Meaning:
    lines: dict[str, str] = {}
    for row in rows:
        keyword = label_of(row.text)
        text = setup_text(game, keyword, re.split("[:=]", row.text, maxsplit=1)[1].strip())
        if not text:
            return Unclear(said("reading.empty_setup", label=keyword + ":"))
        if lines.setdefault(keyword, text) != text:
            return Unclear(said("reading.setup_twice", label=keyword + ":"))
    return replace(new, setup=replace(new.setup, lines=lines))
