"""A puzzle: one secret, dealt once, and a table for each player."""

from collections.abc import Iterator, Sequence, Set
from random import Random
from typing import Any

import msgspec

from mailgame.club.club import Club
from mailgame.club.contests.owning import entrants, games_of, own_game
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats.leaving import leave
from mailgame.core.durations import DAY
from mailgame.core.events import Weight
from mailgame.games import Attempt, Level, Step, encode_state, load_game
from mailgame.reading import New
from mailgame.store import Player, Standing, Status
from mailgame.store.records import Act, Contest, Logged, Owed

_SECRETS_REMEMBERED = 200
_MOST_MOVES_FOR_PAR = 200
_REMIND_BEFORE, _SHORTEST_TO_REMIND = DAY, 3 * DAY
_MOST_GIVEN_BACK = DAY


def deal(club: Club, contest: Contest, new: New, met: Sequence[str], avoided: Set[str] = frozenset()) -> None:
    """`met` are the secrets of the series so far."""
    game = load_game(new.game)
    step = game.deal_puzzle(game.parse_setup(new.setup), Random(club.new_seed()), {*met, *avoided})
    details = {"dealt": step.state, "version": game.state_version, "events": step.events, "met": step.met}
    contest.dealt = Logged(Act.START, details=msgspec.json.decode(encode_state(details)))
    contest.met = [*met, *step.met][-_SECRETS_REMEMBERED:]


def opening_state(room: Room) -> Any:
    assert room.contest.dealt is not None
    return room.attempt(room.contest.dealt).state


def may_host_play(room: Room) -> bool:
    contest = room.contest
    return bool(contest.dealt) and contest.host_plays and not (room.match.setup_lines or contest.host_has_seen)


def table_for(club: Club, room: Room, player: Player) -> Place:
    """The one that they have, or a new one."""
    contest = room.contest
    if not (table := club.numbered(contest.table_of(player.id))):
        assert contest.dealt is not None
        table = own_game(club, room, [player.id])
        match = table.match
        # With one seed, the same play gets the same answers at every table.
        match.seed, match.status, match.veils, match.members[0].seat = room.match.seed, Status.PLAYING, True, 0
        table.make_step(table.attempt(contest.dealt), Logged(Act.START))
    return Place(table, table.match.members[0])


def attempt_at(table: Room) -> Attempt:
    return table.game.attempt(table.game.view(table.state, 0))


def hear(club: Club, room: Room) -> None:
    """Note each table that has ended, and end those of players who have left."""
    members = entrants(room)
    for pairing, table in games_of(club, room, open_only=True):
        if table.match.running and members[pairing.players[0]].standing is Standing.OUT:
            leave(table, table.match.members[0])
            table.match.members[0].owed = Owed.NOTHING
        if not table.match.running:
            attempt = attempt_at(table)
            pairing.scores = [attempt.score] * attempt.solved


def is_played_out(room: Room) -> bool:
    pairings = room.contest.pairings
    return bool(pairings) and room.is_complete and all(each.scores is not None for each in pairings)


def close_tables(club: Club, room: Room) -> None:
    """The contest's own mail tells of it."""
    for _, table in games_of(club, room):
        if table.match.running:
            table.stop()
            table.match.members[0].owed = Owed.NOTHING
        table.match.veils = False
    hear(club, room)
    if room.contest.pairings:
        find_par(room)


def find_par(room: Room) -> None:
    """The score of the `hard` bot, unless it fails."""
    if room.contest.par is None:
        *_, last = play_for_par(room)
        attempt = room.game.attempt(room.game.view(last.state, 0))
        room.contest.par = attempt.score if attempt.solved else None


def play_for_par(room: Room) -> Iterator[Step[Any]]:
    """From the deal on."""
    assert room.contest.dealt is not None
    game, rng = room.game, Random(room.match.seed)
    yield (step := room.attempt(room.contest.dealt))
    for _ in range(_MOST_MOVES_FOR_PAR):
        if game.result(step.state):
            return
        yield (step := game.apply(step.state, 0, game.bot(game.view(step.state, 0), Level.HARD, rng), rng))


def closes_at(room: Room) -> float | None:
    after = room.contest.closes_after
    return None if after is None else room.match.created_at + after


def alarm(room: Room) -> float | None:
    contest, closes = room.contest, closes_at(room)
    is_reminder_ahead = not contest.was_reminded and contest.lasts >= _SHORTEST_TO_REMIND
    return closes and closes - _REMIND_BEFORE * is_reminder_ahead


def keep_time(club: Club, room: Room) -> None:
    contest, closes, age = room.contest, closes_at(room), club.now - room.match.created_at
    if closes is None or club.now < (alarm(room) or closes):
        return
    contest.was_reminded = True
    if club.now < closes:
        for _, table in games_of(club, room, open_only=True):
            table.announce("closing", to_all=True, weight=Weight.HEADLINE)
    elif not contest.was_extended and (downtime := room.match.created_at - club.work.uptime_ago(age)) > 1:
        contest.closes_after, contest.was_extended = age + min(downtime, _MOST_GIVEN_BACK), True
    else:
        room.stop()
