"""The games whose bots have yet to move. Hosts take turns, and games in which a person waits go first."""

import sqlite3

from mailgame.store.database import Database
from mailgame.store.records import Match


def note_thinking(connection: sqlite3.Connection, before: Match | None, match: Match) -> None:
    if match.next_bot:
        last_turn = "(SELECT coalesce(max(turn), 0) + 1 FROM thinking)"
        query = "INSERT OR IGNORE INTO thinking VALUES (?, ?, ?, 0, 0)"
        connection.execute(query, (match.id, match.host, match.attended))
        connection.execute(f"UPDATE thinking SET turn = {last_turn} WHERE host = ?", [match.host])
    elif before and before.next_bot:
        connection.execute("DELETE FROM thinking WHERE match = ?", [match.id])


def next_to_think(database: Database, now: float, *, attended_only: bool = False) -> int | None:
    number: int | None = database.value(
        "SELECT match FROM thinking WHERE not_before <= ? AND attended >= ?"
        " ORDER BY attended DESC, turn, match LIMIT 1",
        (now, attended_only),
    )
    return number


def put_off_thinking(connection: sqlite3.Connection, number: int, until: float) -> None:
    connection.execute("UPDATE thinking SET not_before = ? WHERE match = ?", (until, number))


def stalled_games(database: Database, now: float) -> list[int]:
    return [number for (number,) in database.rows("SELECT match FROM thinking WHERE not_before > ?", [now])]
