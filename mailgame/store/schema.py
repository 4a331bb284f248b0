"""The tables, as migrations. To change the format, append one and raise `FORMAT_VERSION`; never edit a released one.

Players, matches, ratings and requests are JSON in a `body` column, beside the columns that they are looked up by.
A new field with a default therefore needs no migration.
"""

import sqlite3
from collections.abc import Callable

import sqlite_utils


def _create_queues(db: sqlite_utils.Database) -> None:
    db.create_table(
        "inbox",
        {
            "id": int,
            "fingerprint": str,
            "received_at": float,
            "via": str,
            "recipients": str,
            "null_sender": int,
            "oversize": int,
            "junk": int,
            "status": str,  # new, done, ignored or aside
            "attempts": int,
            "sender": str,
            "note": str,
        },
        pk="id",
    ).create_index(["fingerprint"], unique=True)
    # Apart from `inbox`, so that marking a mail does not write it again.
    db.create_table("raw_mail", {"id": int, "raw": bytes}, pk="id")
    db.create_table(
        "outbox",
        {
            "id": int,
            "recipient": str,
            "message_id": str,
            "priority": int,
            "queued_at": float,
            "not_before": float,
            "seat_key": str,
            "decision": int,
            "status": str,  # waiting, sent, aside or erased; or doubtful, which only counts against the quotas
            "attempts": int,
            "sent_at": float,
            "bounced_at": float,
            "note": str,
        },
        pk="id",
    )
    db.create_table("outgoing_mail", {"id": int, "raw": bytes}, pk="id")
    db.create_table("cursors", {"folder": str, "uidvalidity": int, "uid": int}, pk="folder")
    db.execute("CREATE TABLE notes (name TEXT PRIMARY KEY, value) WITHOUT ROWID")


def _create_club(db: sqlite_utils.Database) -> None:
    db.create_table("players", {"id": int, "body": str}, pk="id")
    db.create_table("addresses", {"address": str, "player": int}, pk="address").create_index(["player"])
    db.create_table(
        "matches", {"id": int, "game": str, "status": str, "listed": int, "news_at": float, "body": str}, pk="id"
    )
    members = db.create_table("members", {"key": str, "match": int, "player": int, "running": int}, pk="key")
    members.create_index(["player", "running", "match"])
    db.execute(
        "CREATE TABLE events (match INTEGER, number INTEGER, author INTEGER, body TEXT, PRIMARY KEY (match, number))"
        " WITHOUT ROWID"
    )
    db.create_table(
        "asks",
        {
            "key": str,
            "decision": int,
            "match": int,
            "player": int,
            "allowed": float,
            "sent_at": float,
            "extra": float,
            "reminded": int,
            "wake_at": float,
        },
        pk="key",
    ).create_index(["player"])
    ratings = db.create_table("ratings", {"id": int, "player": int, "game": str, "points": int, "body": str}, pk="id")
    ratings.create_index(["player", "game"], unique=True)
    ratings.create_index(["game", "points"])
    requests = db.create_table("requests", {"id": int, "key": str, "player": int, "at": float, "body": str}, pk="id")
    requests.create_index(["key"], unique=True)
    requests.create_index(["player"])
    db.create_table("photos", {"id": str, "player": int, "data": bytes}, pk="id")


def _first_format(db: sqlite_utils.Database) -> None:
    _create_queues(db)
    _create_club(db)
    # Partial indexes hold only live rows, so finding work costs the same however much history there is.
    for name, definition in {
        "inbox_new": "inbox (id) WHERE status = 'new'",
        "inbox_aside": "inbox (sender) WHERE status = 'aside'",
        "outbox_next": "outbox (priority, id) WHERE status = 'waiting'",
        "outbox_line": "outbox (recipient, id) WHERE status = 'waiting'",
        "outbox_sent": "outbox (sent_at, priority) WHERE sent_at IS NOT NULL",
        "outbox_bounced": "outbox (recipient, bounced_at) WHERE bounced_at IS NOT NULL",
        "matches_listed": "matches (id) WHERE listed",
        "matches_news": "matches (news_at) WHERE news_at IS NOT NULL",
        "asks_wake": "asks (wake_at) WHERE wake_at IS NOT NULL",
    }.items():
        db.execute(f"CREATE INDEX {name} ON {definition}")


def _second_format(db: sqlite_utils.Database) -> None:
    # Who caused a mail, where its news began, whose fault it is if it failed, and whether the worker knows of that.
    for column in ("cause INTEGER NOT NULL DEFAULT 0", "news_from INTEGER", "blame TEXT", "unheard INTEGER"):
        db.execute(f"ALTER TABLE outbox ADD COLUMN {column}")
    db.execute("DROP INDEX outbox_sent")
    db.execute("CREATE INDEX outbox_sent ON outbox (sent_at, priority, cause) WHERE sent_at IS NOT NULL")
    db.execute("CREATE INDEX outbox_unheard ON outbox (id) WHERE unheard")
    db.create_table(
        "thinking", {"match": int, "host": int, "attended": int, "turn": int, "not_before": float}, pk="match"
    )
    # The end of a game was not recorded, but its last mail was.
    last_mails = dict(
        db.execute("SELECT match, max(queued_at) FROM outbox JOIN members ON key = seat_key GROUP BY match").fetchall()
    )
    for (number,) in db.execute("SELECT id FROM matches WHERE status IN ('finished', 'abandoned')").fetchall():
        db.execute(
            "UPDATE matches SET body = json_set(body, '$.ended_at', coalesce(?, json_extract(body, '$.created_at')))"
            " WHERE id = ?",
            (last_mails.get(number), number),
        )
    db.execute(
        "UPDATE requests SET body = json_set(body, '$.moves_in',"
        " json((SELECT json_group_array(match) FROM asks WHERE asks.player = requests.player)))"
    )
    db.execute("DELETE FROM raw_mail WHERE id IN (SELECT id FROM inbox WHERE status = 'ignored')")
    db.execute("DELETE FROM notes WHERE name LIKE 'relay%'")


def _third_format(db: sqlite_utils.Database) -> None:
    # A move has an author only if it holds their own words, which are erased with them.
    db.execute(
        "CREATE TABLE moves (match INTEGER, number INTEGER, author INTEGER, body TEXT, PRIMARY KEY (match, number))"
        " WITHOUT ROWID"
    )


def _fourth_format(db: sqlite_utils.Database) -> None:
    # A draft is JSON, from which the courier prints the mail. Any other is the mail itself.
    db.execute("ALTER TABLE outgoing_mail ADD COLUMN is_draft INTEGER NOT NULL DEFAULT 0")


MIGRATIONS: list[Callable[[sqlite_utils.Database], None]] = [
    _first_format,
    _second_format,
    _third_format,
    _fourth_format,
]


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """From `version` to the current format, inside a transaction."""
    db = sqlite_utils.Database(connection, execute_plugins=False)
    for migration in MIGRATIONS[version:]:
        migration(db)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
