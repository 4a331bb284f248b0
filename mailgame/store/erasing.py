"""Erasing a player from the tables. `upkeep.tidy` then empties the write-ahead log, where old pages linger."""

import re
import sqlite3
from collections.abc import Callable, Sequence

UNPLAYABLE = "erased"
"""The note on a mail that could bring a forgotten player back. It is not played again after a restore."""

_PLAYED = "SELECT id FROM inbox WHERE status = 'done'"
_NAMES_IT = "id IN (SELECT id FROM raw_mail WHERE instr(lower(CAST(raw AS TEXT)), lower(?1)) AND names(raw, ?1))"


def as_a_whole(text: str) -> re.Pattern[str]:
    """Finds an address or a name, but not as part of a longer one."""
    return re.compile(rf"(?<![\w.+-]){re.escape(text)}(?!\.?[\w-])", re.IGNORECASE)


def erase_player(connection: sqlite3.Connection, player: int, addresses: Sequence[str]) -> None:
    for address in addresses:
        drop_mail_naming(connection, address, "done")
    for table in ("ratings", "requests", "photos"):
        connection.execute(f"DELETE FROM {table} WHERE player = ?", [player])
    for table in ("events", "moves"):
        connection.execute(f"DELETE FROM {table} WHERE author = ?", [player])
    # The others' replies quote what the player said. Once played, a mail's text is kept only for the operator.
    connection.execute(
        f"DELETE FROM raw_mail WHERE id IN ({_PLAYED} AND sender IN (SELECT address FROM addresses"
        " JOIN members USING (player) WHERE match IN (SELECT match FROM members WHERE player = ?)))",
        [player],
    )
    for address in addresses:
        connection.execute("DELETE FROM raw_mail WHERE id IN (SELECT id FROM inbox WHERE sender = ?)", [address])
        connection.execute("UPDATE inbox SET status = 'done', sender = '', note = '' WHERE sender = ?", [address])
        connection.execute(
            "DELETE FROM requests WHERE json_extract(body, '$.done') AND instr(lower(body), ?)", [address]
        )
        connection.execute("DELETE FROM notes WHERE name = 'smtp_outage' AND instr(value, ?)", [address])
        cancel_mail(connection, address)
        erase_recipient(connection, address)
    _ask_for_tidying(connection)


def drop_household_mail(connection: sqlite3.Connection, address: str, name: str) -> None:
    """Any mail from or about a shared mailbox may name the one who has left. What waits for `retry` goes if it does."""
    drop_mail_naming(connection, address, "done")
    _drop(connection, "status = 'done' AND sender = ?1", address)
    _drop(connection, f"status = 'aside' AND sender = ?2 AND {_NAMES_IT}", name, address)


def drop_mail_naming(connection: sqlite3.Connection, address: str, status: str) -> None:
    _drop(connection, f"status = ?2 AND {_NAMES_IT}", address, status)


def _drop(connection: sqlite3.Connection, condition: str, *values: str) -> None:
    connection.create_function("names", 2, lambda raw, it: bool(as_a_whole(it).search(raw.decode(errors="replace"))))
    numbers = connection.execute(f"SELECT id FROM inbox WHERE {condition}", values).fetchall()
    connection.executemany(f"UPDATE inbox SET status = 'done', note = '{UNPLAYABLE}' WHERE id = ?", numbers)
    connection.executemany("DELETE FROM raw_mail WHERE id = ?", numbers)


def edit_waiting_mail(connection: sqlite3.Connection, edit: Callable[[bytes, bool], bytes]) -> None:
    """`edit` is told whether it is given a draft."""
    for (number,) in connection.execute("SELECT id FROM outgoing_mail").fetchall():
        raw, is_draft = connection.execute("SELECT raw, is_draft FROM outgoing_mail WHERE id = ?", [number]).fetchone()
        if (edited := edit(raw, is_draft)) != raw:
            connection.execute("UPDATE outgoing_mail SET raw = ? WHERE id = ?", (edited, number))


def erase_recipient(connection: sqlite3.Connection, address: str) -> None:
    connection.execute(
        "UPDATE outbox SET recipient = '', note = NULL WHERE recipient = ? AND status != 'waiting'", [address]
    )
    _ask_for_tidying(connection)


def _ask_for_tidying(connection: sqlite3.Connection) -> None:
    connection.execute("INSERT OR REPLACE INTO notes VALUES ('erased', random())")


def cancel_mail(connection: sqlite3.Connection, address: str) -> None:
    connection.execute("DELETE FROM outgoing_mail WHERE id IN (SELECT id FROM outbox WHERE recipient = ?)", [address])
    connection.execute("UPDATE outbox SET status = 'erased' WHERE recipient = ? AND sent_at IS NULL", [address])
