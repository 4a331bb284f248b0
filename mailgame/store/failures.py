"""Mail of ours that did not arrive. The sender and bounces only mark it; the worker then hears of it, once."""

import sqlite3

from msgspec import Struct

from mailgame.store.database import Database

_FAILED = "(blame IS NOT NULL OR (status = 'waiting' AND attempts > 0))"


class Failure(Struct, frozen=True):
    id: int
    seat_key: str | None
    is_dead: bool


class Written(Struct, frozen=True):
    """One mail of a member's thread."""

    id: int
    sent_at: float | None
    decision: int | None
    news_from: int | None
    failed: bool
    waits: bool


def blame_of(is_dead: bool) -> str:
    return "address" if is_dead else "other"


def record_bounce(connection: sqlite3.Connection, message_id: str, is_dead: bool, why: str, now: float) -> None:
    """A second report on one mail counts only if it is the first to blame the address, as after a delay."""
    connection.execute(
        "UPDATE outbox SET bounced_at = ?1, blame = ?2, note = ?3, unheard = 1 WHERE message_id = ?4"
        " AND recipient != '' AND (blame IS NULL OR (blame = 'other' AND ?2 = 'address'))",
        (now, blame_of(is_dead), why, message_id),
    )


def next_failure(database: Database) -> Failure | None:
    rows = database.rows("SELECT id, seat_key, blame IS 'address' FROM outbox WHERE unheard ORDER BY id LIMIT 1")
    return Failure(*rows[0]) if rows else None


def mark_heard(connection: sqlite3.Connection, failure: Failure) -> None:
    connection.execute("UPDATE outbox SET unheard = NULL WHERE id = ?", [failure.id])


def thread_of(database: Database, seat_key: str) -> list[Written]:
    """Newest first."""
    columns = f"id, sent_at, decision, news_from, {_FAILED}, status = 'waiting'"
    query = f"SELECT {columns} FROM outbox WHERE seat_key = ? ORDER BY id DESC"
    return [Written(*row) for row in database.rows(query, [seat_key])]


def blameless_bounces(database: Database, since: float) -> list[tuple[str, str]]:
    """The recipient and the reason of each, oldest first, unless that player has been heard from since."""
    return database.rows(
        "SELECT recipient, note FROM outbox JOIN addresses ON address = recipient JOIN players ON players.id = player"
        " WHERE bounced_at > ? AND blame = 'other' AND status = 'sent'"
        " AND bounced_at > coalesce(json_extract(body, '$.heard_at'), 0) ORDER BY bounced_at",
        [since],
    )
