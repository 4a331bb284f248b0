"""The SQLite store: the only SQL in the package. An empty poll needs no records, so they are loaded on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

from mailgame.store.database import Database, StoreBusy
from mailgame.store.inbox import Inbox, Incoming, Verdict
from mailgame.store.outbox import Account, Outbox, Priority, Queued

if TYPE_CHECKING:
    from mailgame.store.records import Ask, Match, Member, Player, Rating, Request, Role, Standing, Status
    from mailgame.store.work import Work
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{'work' if name == 'Work' else 'records'}"), name)


__all__ = [
    "Account",
    "Ask",
    "Database",
    "Inbox",
    "Incoming",
    "Match",
    "Member",
    "Outbox",
    "Player",
    "Priority",
    "Queued",
    "Rating",
    "Request",
    "Role",
    "Standing",
    "Status",
    "StoreBusy",
    "Verdict",
    "Work",
]
