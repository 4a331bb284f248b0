"""The games whose bots have yet to move. Hosts take turns, and games in which a person waits go first."""

import sqlite3

from mailgame.store.database import Database


def start_thinking(connection: sqlite3.Connection, number: int, host: int, is_attended: bool) -> None:
    connection.execute("INSERT OR IGNORE INTO thinking VALUES (?, ?, ?, 0, 0)", (number, host, is_attended))
    connection.execute("UPDATE thinking SET turn = (SELECT max(turn) + 1 FROM thinking) WHERE host = ?", [host])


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
