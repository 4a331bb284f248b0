"""The SQLite store: the only SQL in the package."""

from mailgame.store.database import Database, StoreBusy
from mailgame.store.inbox import Inbox, Incoming, Verdict
from mailgame.store.outbox import Account, Outbox, Priority, Queued
from mailgame.store.records import Ask, Match, Member, Player, Rating, Request, Role, Standing, Status
from mailgame.store.work import Work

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
