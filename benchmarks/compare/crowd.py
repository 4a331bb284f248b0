"""Filling a club with history. Playing 100,000 games would take hours, so a few real ones are copied."""

import secrets
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import count, cycle
from pathlib import Path

from msgspec.structs import replace

from mailgame.core.events import Event
from mailgame.core.marks import new_key, new_message_id
from mailgame.store import Database, Inbox, Incoming, Match, Priority, Queued, Status, Work
from mailgame.store.overview import match_numbers

_TABLES_IN_A_COMMIT = 500


def fill(folder: Path, *, stored: int, running: int) -> None:
    """Copy the club's games until it has so many: each with its events, keys and clocks, and a mail each way."""
    with closing(Database(folder / "data")) as database:
        copier = _Copier(database)
        tables = running - len(copier.models)
        ended, extra = divmod(stored - running, tables)
        for table, (model, events) in zip(range(tables), cycle(copier.models)):
            copier.add_table(model, events, ended=ended + (table < extra))
            if table % _TABLES_IN_A_COMMIT == 0:
                copier.commit()
        copier.commit()
        mail = Incoming(b"", time.time(), "listen")
        Inbox(database).add((secrets.token_hex(32), mail) for _ in range(stored - len(copier.models)))
        with database.transaction() as connection:
            connection.execute("UPDATE inbox SET status = 'done' WHERE status = 'new'")
            connection.execute("UPDATE outbox SET status = 'sent', sent_at = queued_at WHERE status = 'waiting'")
            connection.execute("DELETE FROM outgoing_mail")


class _Copier:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._source, self._work = Work(database, time.time()), Work(database, time.time())
        matches = [self._source.matches[number] for number in match_numbers(database, ended_too=True)]
        self.models = [(match, self._source.events(match)) for match in matches]
        self._match_ids = count(self._source.matches.next_id())
        self._player_ids = count(self._source.players.next_id())

    def add_table(self, model: Match, events: Sequence[Event], *, ended: int) -> None:
        """New players, with so many ended games behind them and one that is running."""
        players = {member.player: next(self._player_ids) for member in model.members}
        for old, new in players.items():
            self._work.players.add(replace(self._source.players[old], id=new, address=f"player{new}@example.org"))
        for status in [Status.FINISHED] * ended + [Status.PLAYING]:
            members = [replace(member, key=new_key(), player=players[member.player]) for member in model.members]
            match = replace(model, id=next(self._match_ids), host=players[model.host], members=members, status=status)
            match.events = 0
            self._work.matches.add(match)
            for event in events:
                self._work.log(match, event)
            host = self._work.players[match.host].address
            self._work.queue(Queued(host, new_message_id(host), b"", Priority.TURN))
        for old, new in zip(model.members, members, strict=True):
            if ask := self._source.ask(old.key):
                self._work.set_ask(new.key, replace(ask, key=new.key, match=match.id, player=new.player))

    def commit(self) -> None:
        self._work.commit()
        self._work = Work(self._database, time.time())
