"""When the machine's clock has gone back, every stored time that now lies ahead is moved back with it.

So whatever had ten minutes left to wait still has ten, and not ten minutes and a month.
"""

import json

from msgspec.structs import replace

from mailgame.core.durations import MINUTE
from mailgame.store.clocks import downtimes
from mailgame.store.database import Database
from mailgame.store.outages import SERVERS, last_outage, note_outage

_TOLERANCE = 5 * MINUTE
_COLUMNS = {"inbox": ("received_at",), "outbox": ("queued_at", "bounced_at"), "requests": ("at",)}
_FIELDS = {
    "players": ("$.heard_at", "$.away[0]", "$.topic_at", "$.claimed_at"),
    "matches": ("$.created_at", "$.ended_at", "$.proposal.at"),
    "requests": ("$.at",),
}


def step_back(database: Database, now: float) -> float:
    """How far the clock has gone back since the server last fetched or sent, if that is enough to matter."""
    last_sent = database.value("SELECT max(sent_at) FROM outbox WHERE sent_at IS NOT NULL")
    step: float = max(database.note("fetched_at") or 0.0, last_sent or 0.0) - now
    return step if step > _TOLERANCE else 0.0


def rewind(database: Database, now: float) -> None:
    """For the holder of the worker's lock."""
    if not (step := step_back(database, now)):
        return
    with database.transaction() as connection:
        for table, columns in _COLUMNS.items():
            for column in columns:
                connection.execute(
                    f"UPDATE {table} SET {column} = min({column} - ?2, ?1) WHERE {column} > ?1", (now, step)
                )
        for table, paths in _FIELDS.items():
            for path in paths:
                connection.execute(
                    f"UPDATE {table} SET body = json_set(body, ?3, min(json_extract(body, ?3) - ?2, ?1))"
                    " WHERE json_extract(body, ?3) > ?1",
                    (now, step, path),
                )
        # If the jump ahead was seen, it tells more exactly how long ago the quotas were drawn on.
        jump = max([step, *(end - start for start, end in downtimes(database, now) if start <= now < end)])
        connection.execute("UPDATE outbox SET sent_at = min(sent_at - ?2, ?1) WHERE sent_at > ?1", (now, jump))
        connection.execute("UPDATE outbox SET not_before = not_before - ? WHERE status = 'waiting'", [step])
        connection.execute("UPDATE thinking SET not_before = 0")
        # A clock that began before the jump ahead was given that jump as downtime, and now gives it up.
        connection.execute("UPDATE asks SET extra = max(extra - ?2, 0) WHERE sent_at <= ?1", (now, step))
        connection.execute("UPDATE asks SET sent_at = min(sent_at - ?2, ?1) WHERE sent_at > ?1", (now, step))
        connection.execute("UPDATE asks SET wake_at = ?1 WHERE wake_at > ?1", [now])
        for number, body in connection.execute("SELECT id, body FROM matches WHERE news_at IS NOT NULL").fetchall():
            match = json.loads(body)
            for member in match["members"]:
                member["news_at"] = None if member["news_at"] is None else now
            connection.execute(
                "UPDATE matches SET news_at = ?, body = ? WHERE id = ?", (now, json.dumps(match), number)
            )
        for server in SERVERS:
            if (outage := last_outage(database, server)) and outage.at > now:
                note_outage(database, server, replace(outage, at=now))
        past = [(start, min(end, now)) for start, end in downtimes(database, now) if start < now]
        database.set_notes(downtimes=json.dumps(past), fetch_gap=None)
        connection.execute("UPDATE notes SET value = min(value, ?) WHERE name = 'fetched_at'", [now])
