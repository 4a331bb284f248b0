"""The club as one unit of work sees it: its players, and a room for each match that has been looked at."""

from collections.abc import Callable

from mailgame.club.rooms.room import Place, Room
from mailgame.core.config import Config
from mailgame.reading.people import LONGEST_NAME
from mailgame.store import Match, Player, Work

FORGOTTEN = "A former player"


class Club:
    def __init__(self, config: Config, work: Work, new_seed: Callable[[], str]) -> None:
        self.config = config
        self.work = work
        self.new_seed = new_seed
        self.now = work.now
        self.rooms: dict[int, Room] = {}

    def room(self, match: Match) -> Room:
        if match.id not in self.rooms:
            self.rooms[match.id] = Room(self.work, match)
        return self.rooms[match.id]

    def numbered(self, number: int | None) -> Room | None:
        match = self.work.matches.get(number or 0)
        return self.room(match) if match else None

    def place(self, number: int | None, player: Player) -> Place | None:
        room = self.numbered(number)
        member = room.member_of(player) if room else None
        return Place(room, member) if room and member else None

    def seat_with(self, key: str) -> Place | None:
        seat = self.work.seat_with(key)
        return Place(self.room(seat[0]), seat[1]) if seat else None

    def running(self, player: Player, *, unavailable_too: bool = False) -> list[Place]:
        """Where the player has a seat, an invitation, or a place as host or watcher."""
        places = (self.place(match.id, player) for match in self.work.matches_of(player.id, running=True))
        return [
            place for place in places if place and place.member.is_present if unavailable_too or place.room.available
        ]

    def ended(self, player: Player, most: int) -> list[Place]:
        places = (self.place(match.id, player) for match in self.work.matches_of(player.id, running=False, most=most))
        return [place for place in places if place and place.room.available]

    def candidates(self, player: Player, named: Place | None) -> list[Place]:
        """The games that a line may be for: the one named, else all that are running, else the last that ended."""
        if named:
            return [named]
        running = [place for place in self.running(player) if self.at_table(place) is place]
        return running or [self.at_table(place) for place in self.ended(player, 1)]

    def at_table(self, place: Place) -> Place:
        """Whoever has a table in a puzzle is there, under whichever of its mails they write."""
        room, member = place
        table = self.numbered(room.contest.table_of(member.player)) if room.match.contest else None
        return Place(table, table.match.members[0]) if table else place

    def in_parent(self, place: Place) -> Place:
        """The same person's place in the contest that owns the game, if one does."""
        room, member = place
        return (room.match.parent and self.place(room.match.parent, room.player_of(member))) or place

    def mailbox(self, player: Player) -> Player:
        return self.work.players[player.home] if player.home else player

    def is_banned(self, player: Player) -> bool:
        return player.banned or self.mailbox(player).banned

    def is_silenced(self, player: Player) -> bool:
        return not player.address or self.is_banned(player) or self.mailbox(player).unsubscribed

    def household(self, player: Player, *, claims_too: bool = False) -> list[Player]:
        """Everyone at the player's mailbox, beginning with the one who stands for it."""
        mailbox = self.mailbox(player)
        housemates = (self.work.players[number] for number in mailbox.housemates)
        return [mailbox, *(each for each in housemates if claims_too or each.claimed_at is None or each is player)]

    def is_established(self, player: Player) -> bool:
        """More than an address that was once written to or from."""
        return self.has_played(player) or bool(self.mailbox(player).housemates)

    def has_played(self, player: Player) -> bool:
        return any(self.work.matches_of(player.id, running=running, most=1) for running in (True, False))

    def enrol(self, address: str, name: str = "") -> Player:
        """The player at this address, new if need be. There is no sign-up."""
        players = self.work.players
        return self.work.player_at(address) or players.add(
            Player(players.next_id(), address, guess_name(address, name))
        )

    def allows(self, address: str) -> bool:
        allowed = self.config.policy.allow
        return not allowed or address in allowed or address.rpartition("@")[2] in allowed


def guess_name(address: str, display_name: str) -> str:
    """Other players see names and never addresses, so a display name that is an address is not used."""
    if display_name.strip() and "@" not in display_name:
        return display_name.strip()[:LONGEST_NAME]
    local = address.rpartition("@")[0].partition("+")[0]
    return (" ".join(local.replace(".", " ").replace("_", " ").split()).title() or "Player")[:LONGEST_NAME]
