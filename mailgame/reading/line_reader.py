"""One mail's readings at one set of tables, which are kept, since each pass over the mail asks for them again."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from mailgame.reading.intents import Table
from mailgame.reading.line import read_line

if TYPE_CHECKING:
    from mailgame.reading.prose.sentences import Gist


class LineReader:
    def __init__(
        self, tables: Sequence[Table], photos: tuple[str, ...], name: str, is_asked: bool, allowance: int = 4000
    ) -> None:
        """After `allowance` characters of prose, a mail would hold up the queue."""
        self.tables, self.photos, self.name, self.is_asked = tuple(tables), photos, name, is_asked
        self._allowance = allowance
        self.line = cache(lambda text: read_line(text, self.tables, photos, is_asked))
        self.gist = cache(self._gist)

    def at(self, tables: Sequence[Table]) -> "LineReader":
        is_same = tuple(tables) == self.tables
        return self if is_same else LineReader(tables, self.photos, self.name, self.is_asked, self._allowance)

    def _gist(self, text: str) -> "Gist":
        from mailgame.reading.prose.sentences import understand  # most mails have no prose

        self._allowance -= min(len(text), 1000)
        return understand(text if self._allowance >= 0 else "", self.tables, self.name, self.is_asked)
