"""Mail that waits to be sent, and the record of what was sent, which the quotas are counted from."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from math import inf
from typing import NamedTuple

from msgspec import Struct

from mailgame.store.clocks import start_clock
from mailgame.store.database import Database
from mailgame.store.erasing import erase_recipient
from mailgame.store.failures import blame_of


class Priority(IntEnum):
    TURN = 0
    """In a game between people."""
    ANSWER = 1
    CHATTER = 2
    UNPROVEN = 3
    INVITATION = 4


class Account(NamedTuple):
    """What a mail is charged to."""

    priority: int
    cause: int
    """The player who caused it; or, for what a game sends by itself, minus its number."""


class Queued(Struct, frozen=True):
    recipient: str
    message_id: str
    raw: bytes
    priority: int
    seat_key: str | None = None
    decision: int | None = None
    """With `seat_key`, the decision whose clock this mail starts."""
    cause: int = 0
    news_from: int | None = None
    """The first of the game's events that it tells."""
    is_draft: bool = False
    """Then `raw` is not yet a mail."""
    id: int = 0
    attempts: int = 0
    queued_at: float = 0.0


_QUEUED = (
    "SELECT recipient, message_id, raw, priority, seat_key, decision, cause, news_from, is_draft, id, attempts,"
    " queued_at FROM outbox JOIN outgoing_mail USING (id) WHERE status = 'waiting'"
)


def enqueue(connection: sqlite3.Connection, mail: Queued, now: float) -> None:
    # It inherits the wait of earlier mail to the same person, so that it cannot overtake.
    row = connection.execute(
        "INSERT INTO outbox (recipient, message_id, priority, queued_at, seat_key, decision, cause, news_from, status,"
        " attempts, not_before) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 'waiting', 0, coalesce("
        "(SELECT not_before FROM outbox WHERE status = 'waiting' AND recipient = ?1 ORDER BY id LIMIT 1), 0))",
        (mail.recipient, mail.message_id, mail.priority, now, mail.seat_key, mail.decision, mail.cause, mail.news_from),
    )
    connection.execute("INSERT INTO outgoing_mail VALUES (?, ?, ?)", (row.lastrowid, mail.raw, mail.is_draft))


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def next(self, now: float, after: int = 0) -> Queued | None:
        """The oldest mail to whoever has the most urgent one, so each person's mail stays in order.

        The answer to a move follows the turn that it gave, mail number `after`, while their board is still drawn.
        """
        return self._first(
            "recipient = coalesce((SELECT recipient FROM outbox WHERE id = ?2 - 1 AND status = 'waiting'"
            f" AND priority = {Priority.ANSWER} AND not_before <= ?1),"
            " (SELECT recipient FROM outbox WHERE status = 'waiting' AND not_before <= ?1"
            " ORDER BY priority, id LIMIT 1)) ORDER BY outbox.id",
            (now, after),
        )

    def next_of(self, accounts: Sequence[Account], now: float) -> Queued | None:
        """As `next`, for the first of the accounts that may send. Of other accounts' mail, it waits only for that of
        its own game."""
        urgent = self._first("priority = ? AND cause = ? AND not_before <= ? ORDER BY outbox.id", (*accounts[0], now))
        if urgent is None:
            return None
        for number, seat_key, *account in self._database.rows(
            "SELECT id, seat_key, priority, cause FROM outbox WHERE status = 'waiting' AND recipient = ? AND id < ?"
            " ORDER BY id",
            (urgent.recipient, urgent.id),
        ):
            if Account(*account) in accounts or (seat_key and seat_key == urgent.seat_key):
                return self._first("id = ?", [number])
        return urgent

    def follower(self, mail: Queued) -> Queued | None:
        """Of the later mails to the same person, the one that has been tried least."""
        return self._first("recipient = ? AND outbox.id > ? ORDER BY attempts, outbox.id", (mail.recipient, mail.id))

    def _first(self, condition: str, values: Sequence[object]) -> Queued | None:
        rows = self._database.rows(f"{_QUEUED} AND {condition} LIMIT 1", values)
        return Queued(*rows[0]) if rows else None

    def has_waiting(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM outbox WHERE status = 'waiting' LIMIT 1"))

    def waiting(self) -> int:
        return int(self._database.value("SELECT count(*) FROM outbox WHERE status = 'waiting'"))

    def waits_in_thread(self, recipient: str, seat_key: str, *, turns_only: bool = False) -> bool:
        query = "SELECT 1 FROM outbox WHERE status = 'waiting' AND recipient = ? AND seat_key = ? AND priority <= ?"
        return bool(self._database.rows(query, (recipient, seat_key, Priority.TURN if turns_only else max(Priority))))

    def sent_since(self, since: float) -> int:
        return int(self._database.value("SELECT count(*) FROM outbox WHERE sent_at > ?", [since]))

    def spent_since(self, since: float) -> Counter[Account]:
        return self._count("sent_at > ?", since)

    def waiting_by_account(self, due_by: float = inf) -> Counter[Account]:
        """Those that have waited longest come first."""
        return self._count("status = 'waiting' AND not_before <= ?", due_by)

    def _count(self, condition: str, value: float) -> Counter[Account]:
        query = f"SELECT priority, cause, count(*) FROM outbox WHERE {condition} GROUP BY 1, 2 ORDER BY min(id)"
        return Counter({Account(*account): count for *account, count in self._database.rows(query, [value])})

    def begin_sending(self, mail: Queued, now: float, *, durable: bool) -> int:
        """Count the mail against the quotas before it goes, and return a token for `mark_sent` or `mark_unsent`.

        If the process dies the count stays, as the relay may have taken the mail. If the database cannot be written
        this raises, so a mail whose sending cannot be recorded does not go out again and again.
        If `durable`, every mail whose id is below the token is on the disk, with all that it tells of.
        """
        with self._database.transaction(durable=durable) as connection:
            row = connection.execute(
                "INSERT INTO outbox (recipient, message_id, priority, cause, queued_at, sent_at, status, attempts)"
                " VALUES ('', '', ?1, ?2, ?3, ?3, 'doubtful', 0)",
                (mail.priority, mail.cause, now),
            )
        assert row.lastrowid is not None
        return row.lastrowid

    def mark_unsent(self, token: int) -> None:
        with self._database.transaction(durable=False) as connection:
            connection.execute("DELETE FROM outbox WHERE id = ?", [token])

    def mark_sent(self, mail: Queued, token: int, began: float, now: float) -> None:
        """The quotas count from `now`. The clock starts at `began`, as a quick reply may be written before `now`."""
        # Losing this to a power cut only sends the mail again.
        with self._database.transaction(durable=False) as connection:
            connection.execute("DELETE FROM outbox WHERE id = ?", [token])
            connection.execute("UPDATE outbox SET status = 'sent', sent_at = ? WHERE id = ?", (now, mail.id))
            connection.execute("DELETE FROM outgoing_mail WHERE id = ?", [mail.id])
            start_clock(connection, mail.seat_key, mail.decision, began)
            if self.is_farewell(mail):
                erase_recipient(connection, mail.recipient)

    def note_undrawn(self, why: str, now: float) -> None:
        with self._database.transaction(durable=False):
            self._database.set_notes(undrawn=why, undrawn_at=now)

    def undrawn_since(self, since: float) -> str | None:
        return self._database.note("undrawn") if (self._database.note("undrawn_at") or 0) > since else None

    def is_farewell(self, mail: Queued) -> bool:
        """Whether it is to a player who has been forgotten."""
        return not self._database.rows("SELECT 1 FROM addresses WHERE address = ?", [mail.recipient])

    def defer(self, mail: Queued, until: float, why: str, *, tell_worker: bool = False) -> None:
        with self._database.transaction(durable=False) as connection:
            connection.execute(
                "UPDATE outbox SET attempts = attempts + 1, note = ?, unheard = coalesce(?, unheard)"
                " WHERE id = ? AND status = 'waiting'",
                (why, tell_worker or None, mail.id),
            )
            connection.execute(
                "UPDATE outbox SET not_before = ? WHERE status = 'waiting' AND recipient = ?", (until, mail.recipient)
            )

    def set_aside(self, mail: Queued, now: float, why: str, *, is_dead: bool) -> None:
        """The relay will never take it, which counts as a bounce."""
        with self._database.transaction() as connection:
            connection.execute(
                "UPDATE outbox SET status = 'aside', bounced_at = ?, note = ?, blame = ?, unheard = 1"
                " WHERE id = ? AND status = 'waiting'",
                (now, why, blame_of(is_dead), mail.id),
            )
