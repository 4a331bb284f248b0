"""A tournament: its rounds, and the points that its games give."""

from random import Random

from mailgame.club.club import Club
from mailgame.club.contests.owning import entrants, games_of, own_game
from mailgame.club.contests.pairing import round_robin, rounds_for, swiss_round
from mailgame.club.rooms.away import USED_IN_A_TOURNAMENT
from mailgame.club.rooms.room import Room
from mailgame.club.seats import seating
from mailgame.club.seats.leaving import leave
from mailgame.core.events import Weight
from mailgame.store import Member, Role, Standing, Status
from mailgame.store.records import Owed, Pairing


def field_of(room: Room) -> list[int]:
    return [member.player for member in room.members(Standing.IN, role=Role.PLAYER) if member.player]


def begin(club: Club, room: Room) -> None:
    for member in room.members(Standing.INVITED):
        member.standing, member.owed = Standing.OUT, Owed.NOTHING
    room.match.status, room.contest.rounds = Status.PLAYING, rounds_for(len(field_of(room)))
    room.renumber_decisions()
    room.announce("tournament_began", to_all=True, weight=Weight.HEADLINE)
    _play_round(club, room, 1)


def go_on(club: Club, room: Room) -> None:
    if room.match.status is Status.PLAYING:
        hear(club, room)
        pairings = room.contest.pairings
        if all(pairing.scores is not None for pairing in pairings):
            _play_round(club, room, pairings[-1].round + 1)
    elif room.is_complete:
        if len(field_of(room)) < 2:
            seating.call_off(room)
        else:
            begin(club, room)


def _play_round(club: Club, room: Room, number: int) -> None:
    """Or end the tournament, if it has no such round."""
    contest, players = room.contest, field_of(room)
    Random(room.match.seed).shuffle(players)
    pairs = []
    if number <= contest.rounds:
        pairs = round_robin(players) if contest.rounds == 1 else swiss_round(players, contest.pairings)
    if not pairs:
        room.stop()
    for pair in pairs:
        if len(pair) == 1:
            contest.pairings.append(Pairing(list(pair), None, number, [1.0]))
            room.announce("bye", resting := entrants(room)[pair[0]], round=number)
            room.owe(resting)
            continue
        game = own_game(club, room, pair, number)
        game.match.public = room.match.public
        game.match.members[0].role = Role.LEAD if room.game.duel_is_led else Role.PLAYER
        share_pauses(game)
        seating.start(game)


def share_pauses(game: Room) -> None:
    """The two players of a game have one week of `away` between them."""
    used = max(USED_IN_A_TOURNAMENT, *(member.away_used for member in game.match.members))
    for member in game.match.members:
        member.away_used = used


def hear(club: Club, room: Room) -> None:
    """Score each game that has ended, and forfeit those of players who have left."""
    members = entrants(room)
    for pairing, game in games_of(club, room, open_only=True):
        sides = list(zip(game.seated, map(members.__getitem__, pairing.players), strict=True))
        for sitter, entrant in sides:
            if game.match.running and entrant.standing is Standing.OUT:
                leave(game, sitter)
                sitter.owed = Owed.NOTHING
        if game.match.running:
            continue
        pairing.scores = [_points(game, sitter) for sitter, _ in sides]
        for sitter, entrant in sides if room.contest.rounds > pairing.round else ():
            # Or each later round would wait out a deadline for them.
            if sitter.misses and entrant.standing is Standing.IN:
                seating.withdraw(room, entrant, "dropped")


def _points(game: Room, sitter: Member) -> float:
    winners = game.match.outcome.winners if game.match.outcome else []
    if any(other.standing is not Standing.IN for other in game.seated):
        return float(sitter.standing is Standing.IN)
    if game.match.status is Status.ABANDONED:
        return 0.0
    return float(sitter.seat in winners) if len(winners) == 1 else 0.5


def close_games(club: Club, room: Room) -> None:
    """Those that were cut short give no points."""
    for _, game in games_of(club, room, open_only=True):
        if game.match.running:
            game.stop(abandoned=True)
            for sitter in game.seated:
                sitter.owed = Owed.NOTHING
    hear(club, room)
