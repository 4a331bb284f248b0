"""Whether the worker has anything to do. An empty poll asks this, so it loads nothing but the store."""

from mailgame.store import Database, Inbox
from mailgame.store.database import RESTORED
from mailgame.store.failures import next_failure
from mailgame.store.rewind import step_back


def has_work(database: Database, now: float) -> bool:
    return Inbox(database).has_new() or bool(
        next_failure(database) or database.note(RESTORED) or step_back(database, now)
    )
