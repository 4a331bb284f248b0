"""A passage of prose, and the position in which it was written."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from mailgame.reading.intents import Meaning, Table
from mailgame.reading.line import read_exactly
from mailgame.reading.manners import wordings
from mailgame.reading.move_line import legal_lines, spelt_out
from mailgame.reading.prose.tagging import BREAK, Role, Word, tag

CLAUSE_EDGE = BREAK | Role.BUT


class Passage:
    def __init__(self, text: str, tables: Sequence[Table], is_asked: bool) -> None:
        self.text, self.tables, self.situation, self.is_asked = text, tables, _situation(tables), is_asked
        self.words, self.legal = tag(text, tables, self.situation), legal_lines(tables)
        self.settings = [self.situation, "asked"] if is_asked else [self.situation]
        self.is_alone = all(table.is_alone for table in tables)
        self.move = cache(lambda line: spelt_out(line, tables))
        """The game's own spelling of a line, if it is a move."""

    def meaning(self, line: str) -> Meaning | None:
        return found.meaning if (found := read_exactly(wordings(line), self.tables)) else None

    def typed(self, first: int, last: int) -> str:
        return " ".join(self.text[self.words[first].start : self.words[last + 1].start].split()).strip('",; ')

    def is_quoted(self, word: Word) -> bool:
        return self.text[word.start - 1 : word.start] in ('"', "'")

    def reach(self, at: int, step: int, edge: Role) -> list[Word]:
        """The words on one side of a word, the nearest first, as far as an edge."""
        return list(takewhile(lambda word: not word.role & edge, self.words[at::step][1:]))


def _situation(tables: Sequence[Table]) -> str:
    if any(table.is_invited for table in tables):
        return "invited"
    if any(table.has_proposal for table in tables):
        return "proposed"
    return "stranger" if not tables else "over" if all(table.is_over for table in tables) else "playing"
