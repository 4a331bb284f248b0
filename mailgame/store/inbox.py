"""Mail that has been taken. Intake only inserts; the worker marks each mail in the commit that plays it."""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from mailgame.store.database import Database, StoreBusy


class Incoming(Struct, frozen=True):
    raw: bytes
    received_at: float
    via: str
    recipients: tuple[str, ...] = ()
    null_sender: bool = False
    oversize: bool = False
    junk: bool = False
    id: int = 0
    retried: bool = False
    """It was set aside once, and the operator has queued it again."""


class Verdict(Struct, frozen=True):
    status: Literal["done", "ignored", "aside"]
    sender: str
    note: str
    keeps_text: bool = True

    def __str__(self) -> str:
        return self.note if self.status == "done" else f"{self.status}: {self.note}"


# A mail that was passed over in the junk folder gets a second look when someone moves it to the inbox.
_INSERT = """
    INSERT INTO inbox (fingerprint, received_at, via, recipients, null_sender, oversize, junk, status, attempts)
    VALUES (?, ?, ?, ?, ?, ?, ?, 'new', 0)
    ON CONFLICT (fingerprint) DO UPDATE SET status = 'new', junk = 0, attempts = 0, note = NULL
    WHERE junk AND NOT excluded.junk AND status IN ('new', 'ignored')
"""


def mark(connection: sqlite3.Connection, mail: Incoming, verdict: Verdict, attempts: int) -> None:
    """Raises, which undoes the whole commit, unless the mail is still waiting to be played."""
    row = connection.execute("SELECT junk FROM inbox WHERE id = ? AND status = 'new'", [mail.id]).fetchone()
    if row is None:
        raise StoreBusy(
            f"Another process has played mail {mail.id} in spite of the lock: do not delete worker.lock, and keep"
            " data_dir on a local disk. No mail is lost."
        )
    moved_to_inbox = mail.junk and not row[0]
    if not (moved_to_inbox and verdict.status == "ignored"):
        connection.execute(
            "UPDATE inbox SET status = ?, sender = ?, note = ?, attempts = ? WHERE id = ?",
            (verdict.status, verdict.sender, verdict.note, attempts, mail.id),
        )
        if verdict.status == "ignored" or not verdict.keeps_text:
            connection.execute("DELETE FROM raw_mail WHERE id = ?", [mail.id])


class Inbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.on_arrival: Callable[[], None] = lambda: None

    def add(self, mails: Iterable[tuple[str, Incoming]], cursor: tuple[str, int, int] | None = None) -> None:
        """Store mails under their fingerprints, once each, and move an IMAP cursor in the same commit."""
        with self._database.transaction(durable=False) as connection:
            for fingerprint, mail in mails:
                envelope = (mail.via, "\n".join(mail.recipients), mail.null_sender, mail.oversize, mail.junk)
                if connection.execute(_INSERT, (fingerprint, mail.received_at, *envelope)).rowcount:
                    connection.execute(
                        "INSERT OR REPLACE INTO raw_mail SELECT id, ? FROM inbox WHERE fingerprint = ?",
                        (mail.raw, fingerprint),
                    )
            if cursor:
                connection.execute("INSERT OR REPLACE INTO cursors VALUES (?, ?, ?)", cursor)
        self.on_arrival()  # The worker need not wait for the disk, as the sender must.
        self._database.sync()

    def cursor(self, folder: str) -> tuple[int, int] | None:
        rows = self._database.rows("SELECT uidvalidity, uid FROM cursors WHERE folder = ?", [folder])
        return rows[0] if rows else None

    def has_new(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM inbox WHERE status = 'new' LIMIT 1"))

    def next(self) -> Incoming | None:
        rows = self._database.rows(
            "SELECT raw, received_at, via, recipients, null_sender, oversize, junk, id, note IS NOT NULL"
            " FROM inbox JOIN raw_mail USING (id) WHERE status = 'new' ORDER BY inbox.id LIMIT 1"
        )
        if not rows:
            return None
        raw, received_at, via, recipients, *rest = rows[0]
        return Incoming(raw, received_at, via, tuple(recipients.splitlines()), *rest)
