"""What a restore takes from the database that it replaces, as far as that can still be read.

It is written into the restored file as a note, in the tables that every format has. The worker acts on it before it
plays any mail. People are matched by address, key or fingerprint, since the backup may be of another club.
"""

import secrets
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from mailgame.core.durations import DAY
from mailgame.store.database import RESTORED, Database, read_only
from mailgame.store.erasing import UNPLAYABLE
from mailgame.store.records import Match, Player, Role, Standing

# More than a game has decisions. The leap is random in case the same backup is restored twice, with no record of it.
_LEAST_LEAP, _LEAP_SPREAD = 10_000, 90_000


class LostGame(msgspec.Struct, frozen=True):
    number: int
    addresses: list[str]


class Carried(msgspec.Struct, frozen=True):
    first_decision: int
    """No mail that was lost has a decision number as high."""
    banned: list[str] = []
    unsubscribed: list[str] = []
    forgotten: list[str] = []
    new_keys: dict[str, list[str]] = {}
    lost_games: list[LostGame] = []
    moved_out: list[tuple[int, str]] = []
    """Those who were forgotten at a mailbox that others still use, by their number and its address."""
    off_daily: list[tuple[int, str]] = []
    """Those who no longer take the law of the day, by their number and address."""


def carried(database: Database) -> Carried | None:
    noted = database.note(RESTORED)
    return msgspec.json.decode(noted, type=Carried) if noted else None


class _Remains:
    """A database that may be missing or damaged. A query gives the rows that could be read."""

    def __init__(self, connection: sqlite3.Connection | None) -> None:
        self._connection = connection

    def rows(self, sql: str) -> list[Any]:
        found: list[Any] = []
        with suppress(sqlite3.Error):
            found.extend(self._connection.execute(sql) if self._connection else ())
        return found

    def records(self, kind: type[Any], sql: str) -> list[Any]:
        found = []
        for (body,) in self.rows(sql):
            with suppress(msgspec.DecodeError, TypeError):
                found.append(msgspec.json.decode(body, type=kind))
        return found

    def number(self, sql: str) -> int:
        return max((value for (value,) in self.rows(sql) if isinstance(value, int)), default=0)


def carry_over(replaced: Path, restored: Path) -> bool:
    """Returns whether the replaced database could be read."""
    with ExitStack() as stack:
        connection = stack.enter_context(closing(sqlite3.connect(restored)))
        old, new = _Remains(None), _Remains(connection)
        with suppress(sqlite3.Error):
            old = _Remains(stack.enter_context(closing(read_only(replaced))))

        def highest(note: str, *queries: str) -> int:
            every = (f"SELECT value FROM notes WHERE name = '{note}'", *queries)
            return max(database.number(query) for database in (old, new) for query in every)

        last_match = highest("last_of_matches", "SELECT max(id) FROM matches", "SELECT max(match) FROM members")
        last_player = highest("last_of_players", "SELECT max(id) FROM players")
        first_decision = highest("first_decision") + _LEAST_LEAP + secrets.randbelow(_LEAP_SPREAD)
        note = msgspec.json.encode(_carry(old, new, first_decision)).decode()
        with connection:
            notes = {RESTORED: note, "first_decision": first_decision}
            notes |= {"last_of_matches": last_match, "last_of_players": last_player}
            connection.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", notes.items())
            _carry_records(old, connection)
        return bool(old.rows("SELECT count(body) FROM players") and old.rows("SELECT max(id) FROM matches"))


_ERASED_MAIL = (
    "SELECT fingerprint, received_at, note FROM inbox WHERE status = 'done'"
    f" AND (note = '{UNPLAYABLE}' OR (sender = '' AND note = ''))"
)
"""Those with no note were from an address that is forgotten."""


def _carry(old: _Remains, new: _Remains, first_decision: int) -> Carried:
    players: dict[int, Player] = {player.id: player for player in old.records(Player, "SELECT body FROM players")}
    moved_out = {number: player.address for player in players.values() for number in player.moved_out}
    blank = {number for number, player in players.items() if not player.address} - moved_out.keys()
    keys = {key for key, player in old.rows("SELECT key, player FROM members") if player in blank}
    fingerprints = {fingerprint for fingerprint, _, note in old.rows(_ERASED_MAIL) if not note}
    seats = new.rows("SELECT key, player, address FROM members JOIN addresses USING (player)")
    owners = [(key, address) for key, player, address in seats if player in blank]
    senders = new.rows("SELECT fingerprint, sender FROM inbox WHERE sender != ''")
    forgotten = {address for mark, address in (*owners, *senders) if mark in keys or mark in fingerprints}
    matches: list[Match] = old.records(Match, "SELECT body FROM matches")
    kept = {key for (key,) in new.rows("SELECT key FROM members")}
    lost = [match for match in matches if match.running and not any(member.key in kept for member in match.members)]

    def people(match: Match) -> list[str]:
        present = [m for m in match.members if m.standing is Standing.IN and m.role is not Role.WATCHER]
        if match.contest:  # Its players hear of their own games.
            present = [m for m in present if m.player == match.host]
        return [players[m.player].address for m in present if m.player in players and m.player and not m.unproven]

    # A restore that the worker never got to must not lose what it carried.
    (earlier,) = old.records(Carried, f"SELECT value FROM notes WHERE name = '{RESTORED}'") or [Carried(0)]
    new_keys = {member.key: member.new_keys for match in matches for member in match.members if member.new_keys}
    return Carried(
        first_decision,
        [p.address for p in players.values() if p.banned] + earlier.banned,
        [p.address for p in players.values() if p.unsubscribed and p.address] + earlier.unsubscribed,
        sorted(forgotten.union(earlier.forgotten)),
        new_keys | earlier.new_keys,
        [LostGame(match.id, people(match)) for match in lost] + earlier.lost_games,
        [*moved_out.items(), *earlier.moved_out],
        [(number, players[number].address) for number in _off_daily(old, new) if number in players] + earlier.off_daily,
    )


def _off_daily(old: _Remains, new: _Remains) -> list[int]:
    query = "SELECT body FROM matches WHERE id = (SELECT value FROM notes WHERE name = 'daily')"
    return [
        number
        for now in old.records(Match, query)
        for then in new.records(Match, query)
        if now.contest and then.contest and now.created_at >= then.created_at
        for number in then.contest.season
        if number not in now.contest.season
    ]


def _carry_records(old: _Remains, connection: sqlite3.Connection) -> None:
    # Or the mailbox would bring back the mail of those who were forgotten.
    connection.executemany(
        "INSERT INTO inbox (fingerprint, received_at, via, recipients, null_sender, oversize, junk, status, attempts,"
        " sender, note) VALUES (?, ?, 'deliver', '', 0, 0, 0, 'done', 0, '', ?)"
        " ON CONFLICT (fingerprint) DO UPDATE SET status = 'done', sender = '', note = excluded.note",
        old.rows(_ERASED_MAIL),
    )
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute(
        f"DELETE FROM raw_mail WHERE id IN (SELECT id FROM ({_ERASED_MAIL}) JOIN inbox USING (fingerprint))"
    )
    # The provider still counts what was sent since the backup.
    (since,) = connection.execute("SELECT coalesce(max(sent_at), 0) FROM outbox").fetchone()
    last_day = f"SELECT sent_at FROM outbox WHERE sent_at > (SELECT max(sent_at) FROM outbox) - {DAY}"
    connection.executemany(
        "INSERT INTO outbox (recipient, message_id, priority, queued_at, sent_at, status, attempts)"
        " VALUES ('', '', 0, ?1, ?1, 'doubtful', 0)",
        [row for row in old.rows(last_day) if isinstance(row[0], float) and row[0] > since],
    )
