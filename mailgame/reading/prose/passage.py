"""A passage of prose, and the position in which it was written."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, takewhile

from mailgame.reading.intents import Meaning, Table
from mailgame.reading.line import read_exactly
from mailgame.reading.manners import wordings
from mailgame.reading.move_line import legal_lines, spelt_out
from mailgame.reading.prose.tagging import BREAK, Role, Word, tag

CLAUSE_EDGE = BREAK | Role.BUT
_NUMBERING = re.compile(r"(?<!\S)1[.)] .+\s2[.)] .*", re.S)
_IN_GAME = re.compile(
    r"(?:^|(?<=[.,!] )|\b(?:in|for|on) )game (?:#|no\.? |number )?([0-9]{1,9})\b(?![-/.]\w)", re.I | re.M
)


class Passage:
    def __init__(self, text: str, tables: Sequence[Table], is_asked: bool) -> None:
        """The numbers of games, and those of a list's items, are taken out of the text."""
        self.other_games = {int(number) for number in _IN_GAME.findall(text) if tables} - {t.number for t in tables}
        text = _NUMBERING.sub(lambda found: re.sub(r"(?<!\S)\d\d?[.)] ", "; ", found[0]), text)
        self.text, self.tables, self.is_asked = _IN_GAME.sub("", text) if tables else text, tables, is_asked
        self.situation = _situation(tables)
        self.settings = [self.situation, "asked"] if is_asked else [self.situation]
        self.words, self.legal = tag(self.text, tables, self.situation), legal_lines(tables)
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

    def reach(self, at: int, step: int, edge: Role) -> list[Word]:
        """The words on one side of a word, the nearest first, as far as an edge."""
        return list(takewhile(lambda word: not word.role & edge, self.words[at::step][1:]))


def _situation(tables: Sequence[Table]) -> str:
    if any(table.is_invited for table in tables):
        return "invited"
    if any(table.has_proposal for table in tables):
        return "proposed"
    return "stranger" if not tables else "over" if all(table.is_over for table in tables) else "playing"
