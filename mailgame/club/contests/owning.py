"""The games that a contest owns."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.rooms.room import Room
from mailgame.club.seats.founding import empty_room
from mailgame.club.seats.seating import add_member
from mailgame.reading import New
from mailgame.store import Member, Player, Role, Standing
from mailgame.store.records import Pairing


def own_game(club: Club, room: Room, players: Sequence[int], round_number: int = 1) -> Room:
    """A game on the contest's terms, whose players have their places but no seats yet."""
    match = room.match
    setup = replace(room.setup, lines={})
    game = empty_room(club, room.host, New(match.game, setup, level=setup.level, deadline=match.deadline))
    game.match.parent = match.id
    for player in players:
        add_member(game, club.work.players[player], Role.PLAYER, Standing.IN)
    room.contest.pairings.append(Pairing(list(players), game.match.id, round_number))
    room.touched = True
    return game


def games_of(club: Club, room: Room, *, open_only: bool = False) -> Iterator[tuple[Pairing, Room]]:
    """`open_only` leaves out those whose end the contest has heard of."""
    for pairing in list(room.contest.pairings):
        if not (open_only and pairing.scores is not None) and (game := club.numbered(pairing.game)):
            yield pairing, game


def entrants(room: Room) -> dict[int, Member]:
    """All who were asked to play or came to, by player. A puzzle's host is one from when they have a table."""
    playing = {player for pairing in room.contest.pairings for player in pairing.players}
    members = (member for member in room.match.members if member.role is not Role.WATCHER)
    return {m.player: m for m in members if m.player and (m.role is not Role.HOST or m.player in playing)}


def is_reachable(club: Club, player: Player) -> bool:
    """Nothing comes round again for anyone who is not."""
    return not club.is_silenced(player) and club.allows(club.mailbox(player).address)


def names_by_player(room: Room) -> dict[int, str]:
    names = room.names()
    return {member.player: names[member.key] for member in room.match.members if member.player}
