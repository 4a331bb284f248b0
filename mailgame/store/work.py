"""The unit of work: all that one mail, one look at the clocks or one operator's command changes.

It is changed in memory, outside any transaction, so a slow bot or theory never blocks intake. `commit` then writes
state, events, answers and the mail's mark together. Only the holder of the worker's lock may commit one.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import cached_property, partial
from typing import TypeVar

import msgspec

from mailgame.core.events import Event
from mailgame.core.marks import new_key
from mailgame.store.clocks import start_clock, uptime_ago
from mailgame.store.database import Database
from mailgame.store.erasing import cancel_mail, drop_household_mail, edit_waiting_mail, erase_player
from mailgame.store.failures import Failure, Written, mark_heard, record_bounce, thread_of
from mailgame.store.inbox import Incoming, Verdict, mark
from mailgame.store.outbox import Outbox, Queued, enqueue
from mailgame.store.records import Ask, Kind, Logged, Match, Member, Pending, Player, Rating, Token, decode_token
from mailgame.store.shelf import Record, Shelf
from mailgame.store.thinking import put_off_thinking, start_thinking
from mailgame.store.unerased import Unerased, note_unerased, unerased

_EVENT = msgspec.json.Decoder(Event)
_T = TypeVar("_T", bound=Token)


class Work:
    def __init__(self, database: Database, now: float) -> None:
        self._database = database
        self.now = now
        self.players = Shelf(database, "players", _decoder(Player), lambda _: ())
        self.matches = Shelf(database, "matches", _decoder(Match), _match_columns)
        self.ratings = Shelf(database, "ratings", _decoder(Rating), lambda each: (each.player, each.game, each.points))
        self._tokens = Shelf(database, "requests", decode_token, lambda token: (token.key, token.player, token.at))
        self.outbox = Outbox(database)
        self._events: list[tuple[int, int, int | None, str]] = []
        self._moves: list[tuple[int, int, int | None, str]] = []
        self._asks: dict[str, Ask | None] = {}
        self._withheld: list[tuple[str, int]] = []
        self._photos: dict[str, tuple[int, bytes]] = {}
        self._outgoing: list[Queued] = []
        self._restarted: list[tuple[str, int]] = []
        self._afterwards: list[Callable[[sqlite3.Connection], object]] = []
        self.erased_addresses: list[str] = []
        self.moved_out: list[tuple[int, str]] = []
        """Each forgotten player's number, with the address of their mailbox, which may stay for others."""
        self.erased_words: defaultdict[int | None, set[str]] = defaultdict(set)
        """By the game in whose mail they may stand."""
        self._mark: tuple[Incoming, Verdict, int] | None = None

    def fork(self) -> "Work":
        """A copy to try things in, which must never be committed."""
        return deepcopy(self, {id(self._database): self._database})

    def uptime_ago(self, span: float) -> float:
        return uptime_ago(self._database, self.now, span)

    def last_lost_match(self) -> int | None:
        """The highest number that a game had before the latest restore. None if there has been no restore."""
        number: int | None = self._database.note("last_of_matches")
        return number

    def drop_note(self, name: str) -> None:
        self._afterwards.append(lambda connection: connection.execute("DELETE FROM notes WHERE name = ?", [name]))

    # Players

    def player_at(self, address: str) -> Player | None:
        found = self.players.find(
            "SELECT player FROM addresses WHERE address = ?", [address], lambda player: address in _addresses(player)
        )
        return found[0] if found else None

    def players_who_name(self, address: str) -> list[Player]:
        return self.players.find(
            "SELECT id FROM players WHERE instr(lower(body), lower(?))",
            [address],
            lambda player: address in (*player.blocked_as, *player.other_addresses) or address in player.topic.lower(),
        )

    def rating(self, player: int, game: str) -> Rating | None:
        found = self.ratings.find(
            "SELECT id FROM ratings WHERE player = ? AND game = ?",
            (player, game),
            lambda rating: (rating.player, rating.game) == (player, game),
        )
        return found[0] if found else None

    def ladder(self, game: str, length: int) -> list[Rating]:
        found = self.ratings.find(
            "SELECT id FROM ratings WHERE game = ? ORDER BY points DESC LIMIT ?",
            (game, length),
            lambda rating: rating.game == game,
        )
        return sorted(found, key=lambda rating: -rating.points)[:length]

    def issue(self, kind: type[_T], player: Player, **fields: object) -> _T:
        """A token with a new key."""
        token = kind(self._tokens.next_id(), new_key(), player.id, self.now, **fields)
        self._tokens.add(token)
        return token

    def token(self, key: str) -> Token | None:
        found = self._tokens.find("SELECT id FROM requests WHERE key = ?", [key], lambda token: token.key == key)
        return found[0] if found else None

    def tokens_of(self, player: Player, kind: type[_T]) -> list[_T]:
        query = "SELECT id FROM requests WHERE player = ?"
        found = self._tokens.find(query, [player.id], lambda token: token.player == player.id)
        return [token for token in found if isinstance(token, kind)]

    def pending_that_name(self, address: str) -> list[Pending]:
        found = self._tokens.find("SELECT id FROM requests WHERE instr(lower(body), ?)", [address], lambda _: True)
        return [each for each in found if isinstance(each, Pending)]

    def erase(self, player: Player) -> None:
        """Drop their mail, talk, pictures, ratings and requests. The caller blanks the record."""
        self.erased_addresses += _addresses(player)
        self._afterwards.append(partial(erase_player, player=player.id, addresses=_addresses(player)))

    @cached_property
    def unerased(self) -> list[Unerased]:
        """What is in this list at the commit is stored."""
        games = unerased(self._database)
        self._afterwards.append(partial(note_unerased, games=games))
        return games

    def drop_household_mail(self, address: str, name: str) -> None:
        self._afterwards.append(partial(drop_household_mail, address=address, name=name))

    def edit_waiting_mail(self, edit: Callable[[bytes, bool], bytes]) -> None:
        self._afterwards.append(partial(edit_waiting_mail, edit=edit))

    def cancel_mail(self, player: Player) -> None:
        self._afterwards += [partial(cancel_mail, address=address) for address in _addresses(player)]

    # Matches

    def seat_with(self, key: str) -> tuple[Match, Member] | None:
        """By any key that the member has had."""
        number = self._database.value("SELECT match FROM members WHERE key = ?", [key])
        if number is None:
            return None
        match = self.matches[number]
        return next(((match, member) for member in match.members if key in member.all_keys), None)

    def matches_of(self, player: int, *, running: bool, most: int = 1000) -> list[Match]:
        """The latest matches that the player is, or was, a member of, oldest first."""
        return self.matches.find(
            "SELECT DISTINCT match FROM members WHERE player = ? AND running = ? ORDER BY match DESC LIMIT ?",
            (player, running, most),
            lambda match: match.running == running and any(member.player == player for member in match.members),
        )[-most:]

    def running_matches(self) -> list[Match]:
        query = "SELECT id FROM matches WHERE status IN ('forming', 'playing')"
        return self.matches.find(query, (), lambda match: match.running)

    def listed_matches(self, most: int) -> list[Match]:
        return self.matches.find("SELECT id FROM matches WHERE listed ORDER BY id DESC LIMIT ?", [most], _is_listed)

    def latest_daily(self) -> Match | None:
        found = self.matches.find("SELECT value FROM notes WHERE name = 'daily'", (), _is_daily)
        return found[-1] if found else None

    def put_off_thinking(self, match: Match, until: float) -> None:
        self._afterwards.append(partial(put_off_thinking, number=match.id, until=until))

    def log(self, match: Match, event: Event, author: int | None = None) -> None:
        self._events.append((match.id, match.events, author, msgspec.json.encode(event).decode()))
        match.events += 1

    def events(self, match: Match, start: int = 0) -> list[Event]:
        """Events always come back through JSON, so that news and history cannot differ."""
        fresh = [body for number, index, _, body in self._events if number == match.id and index >= start]
        stored = []
        if start < match.events - len(fresh):
            query = "SELECT body FROM events WHERE match = ? AND number >= ? ORDER BY number"
            stored = [body for (body,) in self._database.rows(query, (match.id, start))]
        return [_EVENT.decode(body) for body in (*stored, *fresh)]

    def edit_events(self, match: Match, edit: Callable[[Event], Event]) -> None:
        def edited(body: str) -> str:
            return msgspec.json.encode(edit(_EVENT.decode(body))).decode()

        def rewrite(connection: sqlite3.Connection) -> None:
            rows = connection.execute("SELECT body, number FROM events WHERE match = ?", [match.id]).fetchall()
            changed = [(new, match.id, number) for body, number in rows if (new := edited(body)) != body]
            connection.executemany("UPDATE events SET body = ? WHERE match = ? AND number = ?", changed)

        for place, (number, index, author, body) in enumerate(self._events):
            if number == match.id:
                self._events[place] = (number, index, author, edited(body))
        self._afterwards.append(rewrite)

    def log_move(self, match: Match, move: Logged, author: int | None = None) -> None:
        self._moves.append((match.id, match.moves, author, msgspec.json.encode(move).decode()))
        match.moves += 1

    def moves(self, match: Match) -> list[Logged]:
        """Less any that were erased."""
        rows = self._database.rows("SELECT body FROM moves WHERE match = ? ORDER BY number", [match.id])
        fresh = [(body,) for number, _, _, body in self._moves if number == match.id]
        return [msgspec.json.decode(body, type=Logged) for (body,) in (*rows, *fresh)]

    def add_photo(self, name: str, player: int, data: bytes) -> None:
        self._photos[name] = (player, data)

    def has_photo(self, name: str) -> bool:
        return name in self._photos or bool(self._database.rows("SELECT 1 FROM photos WHERE id = ?", [name]))

    # Clocks. The courier starts them without the worker's lock, so only those passed to `set_ask` are written.

    def ask(self, key: str) -> Ask | None:
        if key in self._asks:
            return self._asks[key]
        rows = self._database.rows("SELECT * FROM asks WHERE key = ?", [key])
        return Ask(*rows[0]) if rows else None

    def asks_of(self, player: int) -> list[Ask]:
        stored = [key for (key,) in self._database.rows("SELECT key FROM asks WHERE player = ?", [player])]
        asks = map(self.ask, dict.fromkeys([*stored, *self._asks]))
        return [ask for ask in asks if ask and ask.player == player]

    def set_ask(self, key: str, ask: Ask | None) -> None:
        self._asks[key] = ask

    def withhold(self, member: Member) -> None:
        """Start a clock although no mail goes out."""
        self._withheld.append((member.key, member.decision))

    def restart(self, ask: Ask) -> None:
        """Set a new clock, which runs at once only if the old one for this decision had been started."""
        self._asks[ask.key] = ask
        self._restarted.append((ask.key, ask.decision))

    # Mail

    def queue(self, mail: Queued) -> None:
        self._outgoing.append(mail)

    def mark_mail(self, mail: Incoming, verdict: Verdict, attempts: int) -> None:
        self._mark = (mail, verdict, attempts)

    def record_bounce(self, message_id: str, is_dead: bool, why: str) -> None:
        self._afterwards.append(partial(record_bounce, message_id=message_id, is_dead=is_dead, why=why, now=self.now))

    def mark_heard(self, failure: Failure) -> None:
        self._afterwards.append(partial(mark_heard, failure=failure))

    def thread_of(self, member: Member) -> list[Written]:
        return thread_of(self._database, member.key)

    def has_written(self, message_id: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM outbox WHERE message_id = ? LIMIT 1", [message_id]))

    def bounces(self, player: Player) -> int:
        """How many of our mails have found the address dead since the player last wrote."""
        query = "SELECT count(*) FROM outbox WHERE recipient = ? AND bounced_at > ? AND blame = 'address'"
        return int(self._database.value(query, (player.address, player.heard_at or 0)))

    def has_mail_set_aside(self, addresses: Iterable[str], since: float) -> bool:
        query = "SELECT 1 FROM inbox WHERE status = 'aside' AND sender = ? AND received_at >= ? LIMIT 1"
        return any(self._database.rows(query, (address, since)) for address in addresses)

    def commit(self) -> None:
        # A mail whose playing is lost to a power cut is still in the inbox. The courier syncs before anyone is told.
        with self._database.transaction(durable=self._mark is None) as connection:
            if self._mark:
                mark(connection, *self._mark)
            self._write_records(connection)
            connection.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", self._events)
            connection.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", self._moves)
            for name, (player, data) in self._photos.items():
                connection.execute("INSERT OR IGNORE INTO photos VALUES (?, ?, ?)", (name, player, data))
            started = "SELECT 1 FROM asks WHERE key = ? AND decision = ? AND sent_at IS NOT NULL"
            told = [clock for clock in self._restarted if connection.execute(started, clock).fetchall()]
            for key, ask in self._asks.items():
                connection.execute("DELETE FROM asks WHERE key = ?", [key])
                if ask:
                    row = msgspec.structs.astuple(ask)
                    connection.execute("INSERT INTO asks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            for key, decision in (*self._withheld, *told):
                start_clock(connection, key, decision, self.now)
            for write in self._afterwards:
                write(connection)
            for mail in self._outgoing:
                enqueue(connection, mail, self.now)

    def _write_records(self, connection: sqlite3.Connection) -> None:
        for was, player in self.players.write(connection):
            if was is None or _addresses(was) != _addresses(player):
                connection.execute("DELETE FROM addresses WHERE player = ?", [player.id])
                rows = [(address, player.id) for address in _addresses(player)]
                connection.executemany("INSERT OR REPLACE INTO addresses VALUES (?, ?)", rows)
        for before, match in self.matches.write(connection):
            changed = _roster(match) - (_roster(before) if before else set())
            connection.executemany("INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?)", changed)
            if match.next_bot:
                start_thinking(connection, match.id, match.host, match.attended)
            elif before and before.next_bot:
                connection.execute("DELETE FROM thinking WHERE match = ?", [match.id])
            if before is None and _is_daily(match):
                connection.execute("INSERT OR REPLACE INTO notes VALUES ('daily', ?)", [match.id])
        list(self.ratings.write(connection))
        list(self._tokens.write(connection))


def _decoder(kind: type[Record]) -> Callable[[str], Record]:
    return partial(msgspec.json.decode, type=kind)


def stored_photo(database: Database, name: str) -> bytes:
    """Empty if it has been erased."""
    return database.value("SELECT data FROM photos WHERE id = ?", [name]) or b""


def _addresses(player: Player) -> list[str]:
    return [*[player.address] * (not player.shares_address), *player.aliases] if player.address else []


def _is_listed(match: Match) -> bool:
    return match.public and match.running and match.has_room


def _match_columns(match: Match) -> Sequence[object]:
    times = [member.news_at for member in match.members if member.news_at is not None]
    if match.contest and match.contest.wakes_after is not None:
        times.append(match.created_at + match.contest.wakes_after)
    return match.game, match.status.value, _is_listed(match), min(times, default=None)


def _is_daily(match: Match) -> bool:
    return match.contest is not None and match.contest.kind is Kind.DAILY


def _roster(match: Match) -> set[tuple[str, int, int, bool]]:
    return {(key, match.id, m.player, match.running) for m in match.members if m.player for key in m.all_keys}
