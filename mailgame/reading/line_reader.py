"""One mail's readings at one set of tables, which are kept, since each pass over the mail asks for them again."""

from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING

from mailgame.reading.finding import Finding
from mailgame.reading.intents import Table
from mailgame.reading.line import read_line

if TYPE_CHECKING:
    from mailgame.reading.prose.sentences import Gist


class LineReader:
    def __init__(self, photos: tuple[str, ...], name: str, is_asked: bool, topic: str) -> None:
        self.photos, self.name, self.is_asked, self.topic = photos, name, is_asked, topic
        self.tables: tuple[Table, ...] = ()
        self._findings: dict[str, Finding] = {}
        self._gists: dict[str, Gist] = {}
        self._retractions: dict[str, bool] = {}
        self._allowance = 4000
        """Characters of prose, after which a mail would hold up the queue."""

    def at(self, tables: Sequence[Table]) -> "LineReader":
        if tuple(tables) == self.tables:
            return self
        twin = copy(self)
        twin.tables, twin._findings, twin._gists = tuple(tables), {}, {}
        return twin

    def line(self, text: str) -> Finding:
        if text not in self._findings:
            self._findings[text] = read_line(text, self.tables, self.photos, self.is_asked)
        return self._findings[text]

    def gist(self, text: str) -> "Gist":
        from mailgame.reading.prose.sentences import understand  # most mails have no prose

        if text not in self._gists:
            self._allowance -= min(len(text), 1000)
            allowed = text if self._allowance >= 0 else ""
            self._gists[text] = understand(allowed, self.tables, self.name, self.is_asked, self.topic)
        return self._gists[text]

    def retracts(self, text: str) -> bool:
        """It is judged once, or else each move of a long mail would draw on the allowance again."""
        if text not in self._retractions:
            self._retractions[text] = self.gist(text).retracts
        return self._retractions[text]
