"""A passage of prose, and the position in which it was written."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby, takewhile

from mailgame.reading.intents import Meaning, Table, Verb
from mailgame.reading.line import read_exactly
from mailgame.reading.mail_rows import is_common
from mailgame.reading.manners import wordings
from mailgame.reading.move_line import legal_lines, spelt_out
from mailgame.reading.prose.tagging import BREAK, Role, Word, tag
from mailgame.reading.small_words import listed
from mailgame.reading.topic import Topic

CLAUSE_EDGE = BREAK | Role.BUT
_LONGEST_NAME, _MOST_NAMES = 3, 8
_NUMBERING = re.compile(r"(?<!\S)1[.)] .+\s2[.)] .*", re.S)
_IN_GAME = re.compile(
    r"(?:^|(?<=[.,!] )|\b(?:in|for|on) )game (?:#|no\.? |number )?([0-9]{1,9})\b(?![-/.]\w)", re.I | re.M
)


class Passage:
    def __init__(self, text: str, tables: Sequence[Table], is_asked: bool, topic: str = "") -> None:
        """The numbers of games, and those of a list's items, are taken out of the text."""
        self.other_games = {int(number) for number in _IN_GAME.findall(text) if tables} - {t.number for t in tables}
        text = _NUMBERING.sub(lambda found: re.sub(r"(?<!\S)\d\d?[.)] ", "; ", found[0]), text)
        self.text, self.tables, self.is_asked = _IN_GAME.sub("", text) if tables else text, tables, is_asked
        self.situation, self.topic = _situation(tables), Topic(topic)
        self.settings = [self.situation, "asked"] if is_asked else [self.situation]
        self.words, self.legal = tag(self.text, tables, self.situation), legal_lines(tables)
        if is_asked and self.words[0].meaning == Verb.NO and self.words[0].role is Role.NOT:
            self.words[0].role = Role.CHANGE  # "no discard 4" corrects our offer, and denies nothing
        self.is_alone = all(table.is_alone for table in tables)
        self.run_on = {keyword for table in tables for keyword in table.game.run_on}
        self.move = cache(lambda line: spelt_out(line, tables))
        """The game's own spelling of a line, if it is a move."""

    def meaning(self, line: str) -> Meaning | None:
        return found.meaning if (found := read_exactly(wordings(line), self.tables)) else None

    def guesses(self, text: str) -> Iterator[str]:
        return filter(None, (table.game.guess(text, table.view) for table in self.tables if table.view is not None))

    def typed(self, span: range) -> str:
        return " ".join(self.text[self.words[span.start].start : self.words[span.stop].start].split()).strip('",; ')

    def is_quoted(self, word: Word) -> bool:
        return self.text[word.start - 1 : word.start] in ('"', "'")

    def phrases(self) -> Iterator[tuple[Word, range]]:
        for start, words in groupby(self.words, lambda word: word.phrase):
            yield self.words[start], range(start, start + len(list(words)))

    def between(self, start: int, end: int) -> range:
        """The words that begin in this stretch of the text."""
        inside = [at for at, word in enumerate(self.words) if start <= word.start < end]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    @cached_property
    def names(self) -> list[range]:
        """What could be somebody's name, other than in a greeting or a sign-off."""
        runs = [[*run] for is_name, run in groupby(range(len(self.words)), self._may_be_name) if is_name]
        return [range(run[0], run[-1] + 1) for run in runs if len(run) <= _LONGEST_NAME][:_MOST_NAMES]

    def _may_be_name(self, at: int) -> bool:
        word = self.words[at]
        has_capital = word.text.istitle() and self.words[at - 1].role is not Role.STOP
        is_rare = (
            not is_common(word.form) and (len(word.text) > 2 or word.text.istitle())
        ) or word.text.title() in listed("kin")
        is_word = word.role is Role.OTHER and word.text.isalpha() and len(word.text) > 1
        is_word &= self.text.isupper() or not word.text.isupper()
        is_game = self.text[word.start :].lower().startswith(tuple(map(str.lower, listed("other_games"))))
        return is_word and (has_capital or is_rare) and not is_game

    def reach(self, at: int, step: int, edge: Role) -> list[Word]:
        """The words on one side of a word, the nearest first, as far as an edge."""
        return list(takewhile(lambda word: not word.role & edge, self.words[at::step][1:]))


def _situation(tables: Sequence[Table]) -> str:
    if any(table.is_invited for table in tables):
        return "invited"
    if any(table.has_proposal for table in tables):
        return "proposed"
    return "stranger" if not tables else "over" if all(table.is_over for table in tables) else "playing"
