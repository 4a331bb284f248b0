"""Housekeeping: pruning old mail, and leaving nothing on the disk of what was deleted."""

from mailgame.core.durations import DAY
from mailgame.store.clocks import uptime_ago
from mailgame.store.database import Database

# Quotas and bounces are counted from the record of sent mail, and requests stay open for a week.
_RECORDS_KEPT = 30 * DAY
_MOST_FREE_PAGES = 512


def prune(database: Database, now: float, keep_days: float) -> None:
    """Once a day, drop the text of old mail that has been dealt with. Fingerprints and games stay."""
    if abs(now - (database.note("pruned_at") or 0)) < DAY:
        return
    with database.transaction(durable=False) as connection:
        connection.execute(
            "DELETE FROM raw_mail WHERE EXISTS (SELECT 1 FROM inbox WHERE inbox.id = raw_mail.id"
            " AND status = 'done' AND received_at < ?)",
            [uptime_ago(database, now, keep_days * DAY)],
        )
        old = uptime_ago(database, now, _RECORDS_KEPT)
        connection.execute("DELETE FROM outbox WHERE sent_at < ? AND blame IS NOT 'address'", [old])
        connection.execute("DELETE FROM requests WHERE at < ?", [old])
        database.set_notes(pruned_at=now)


def tidy(database: Database) -> None:
    """Give free space back, and empty the write-ahead log of what was erased. It waits for nobody, but tries again."""
    erased, is_roomy = database.note("erased"), database.value("PRAGMA freelist_count") > _MOST_FREE_PAGES
    if erased is None and not is_roomy:
        return
    with database.impatient(), database.explaining():
        if is_roomy and database.value("PRAGMA auto_vacuum"):
            database.connection.executescript("PRAGMA incremental_vacuum")
        elif is_roomy:
            # A file that was made in format 1 cannot shrink until it has been written afresh.
            database.connection.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
        is_busy = database.value("PRAGMA wal_checkpoint(TRUNCATE)")
        if erased is not None and not is_busy:
            database.rows("DELETE FROM notes WHERE name = 'erased' AND value = ?", [erased])
