"""One table of JSON records, as a unit of work sees it."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

import msgspec

from mailgame.store.database import Database
from mailgame.store.records import Match, Player, Rating, Token

Record = TypeVar("Record", Player, Match, Rating, Token)


class Shelf(Generic[Record]):
    """Hands out one object for each id, and writes back those that changed."""

    def __init__(
        self,
        database: Database,
        table: str,
        decode: Callable[[str], Record],
        columns: Callable[[Record], Sequence[object]],
    ) -> None:
        self._database = database
        self._table = table
        self._decode: Callable[[str], Record] = decode
        self._columns: Callable[[Record], Sequence[object]] = columns
        self._stored: dict[int, str] = {}
        self.loaded: dict[int, Record] = {}

    def get(self, number: int) -> Record | None:
        if number not in self.loaded and 0 < number < 1 << 63:
            body = self._database.value(f"SELECT body FROM {self._table} WHERE id = ?", [number])
            if body is not None:
                self._stored[number] = body
                self.loaded[number] = self._decode(body)
        return self.loaded.get(number)

    def __getitem__(self, number: int) -> Record:
        record = self.get(number)
        if record is None:
            raise KeyError(f"{self._table} has no row {number}")
        return record

    def find(self, sql: str, values: Sequence[object], fits: Callable[[Record], bool]) -> list[Record]:
        """The records that `fits`, by id. `sql` selects their ids, but cannot see what is not yet committed."""
        for (number,) in self._database.rows(sql, values):
            self.get(number)
        return [record for _, record in sorted(self.loaded.items()) if fits(record)]

    def next_id(self) -> int:
        """Safe without a transaction, because only the holder of the worker's lock adds records."""
        stored = self._database.value(f"SELECT max(id) FROM {self._table}")
        # A restore notes the numbers that the replaced database had given out.
        return max([stored or 0, self._database.note(f"last_of_{self._table}") or 0, *self.loaded]) + 1

    def add(self, record: Record) -> Record:
        self.loaded[record.id] = record
        return record

    def write(self, connection: sqlite3.Connection) -> Iterator[tuple[Record | None, Record]]:
        """Write what changed, and yield each such record as it was and as it is."""
        for number in self.loaded:
            record: Record = self.loaded[number]
            body, stored = msgspec.json.encode(record).decode(), self._stored.get(number)
            if body != stored:
                row = (number, *self._columns(record), body)
                connection.execute(f"INSERT OR REPLACE INTO {self._table} VALUES ({', '.join('?' * len(row))})", row)
                yield (self._decode(stored) if stored else None), record
