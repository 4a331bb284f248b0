"""Several people on one address. The first player there stands for the mailbox, and the others are known by name."""

import re

from mailgame.club.club import Club, guess_name
from mailgame.club.rooms.room import Room
from mailgame.core.durations import DAY
from mailgame.core.errors import Refusal
from mailgame.core.said import said
from mailgame.reading import Person
from mailgame.reading.cleaning import folded
from mailgame.reading.writers import stands_for_several
from mailgame.store import Member, Player, Request

MOST_HOUSEMATES = 10
_LATEST_ENDED = 5


def plain_address(address: str) -> str:
    """smiths@example.org, where mail to smiths+tom@example.org arrives and is answered from."""
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"


def addresses_of(club: Club, player: Player) -> set[str]:
    """Where the player may write from."""
    mailbox = club.mailbox(player)
    return {player.address, plain_address(player.address), *player.aliases, mailbox.address, *mailbox.aliases}


def person_of(player: Player) -> Person:
    return Person(player.address, player.name, is_private=True)


def as_invited(member: Member, player: Player) -> Person:
    """As their host knows them."""
    is_theirs = member.supplied in (player.address, *player.aliases)
    name = member.listed_as if is_theirs else member.called or player.name
    name = player.name if player.home or player.housemates else name
    return Person(member.supplied if is_theirs else player.address, name, is_private=not is_theirs)


def called(club: Club, player: Player, name: str, *, claims_too: bool = False) -> Player | None:
    """Who in the player's household has this name. "Tom" and "Tom Smith" are taken for one, unless both live there."""
    people, wanted = club.household(player, claims_too=claims_too), _compared(name)
    names = [(each, _compared(each.name)) for each in people]
    found = [each for each, own in names if own == wanted] or [
        each
        for each, own in reversed(names)
        if own.startswith(f"{wanted} ") or wanted.startswith(f"{own} ")
        if not stands_for_several(each.name)
    ]
    return found[0] if found else None


def _compared(name: str) -> str:
    return re.sub("^(mum|mom|dad)[md]y$", r"\1", folded(name) or name)


def rename(club: Club, player: Player, name: str) -> None:
    """A subject is kept for the sake of its thread, unless it says that the mail is for the old name."""
    for _, member in (*club.running(player), *club.ended(player, _LATEST_ENDED)):
        if str(said("home.label", name=player.name)).casefold() in member.subject.casefold():
            member.subject = ""
    player.name, player.name_chosen = name, True


def line_for(player: Player, line: str) -> str:
    """As a housemate would send it for them."""
    return f"{player.name}: " + line.replace("\n", f"\n{player.name}: ")


def games_at_home(club: Club, player: Player) -> list[Room]:
    """The running games that a housemate hosts, and that the player is not in. The latest comes first."""
    places = (place for each in club.household(player) for place in club.running(each))
    rooms = [room for room, member in places if room.is_host(member) and not room.match.in_contest]
    return sorted((room for room in rooms if not room.member_of(player)), key=lambda room: -room.match.id)


def known_as(club: Club, person: Person) -> Player | None:
    player = club.work.player_at(person.address)
    if player is None or player.home:
        return player
    return called(club, player, person.name, claims_too=person.is_private) or (None if person.is_housemate else player)


def enrol_person(club: Club, person: Person) -> Player:
    if player := known_as(club, person):
        return player
    if not person.is_housemate:
        return club.enrol(person.address, person.name)
    mailbox = club.work.player_at(person.address) or club.work.player_at(plain_address(person.address))
    shares_address = mailbox is None or person.address in (mailbox.address, *mailbox.aliases)
    mailbox, players = club.mailbox(mailbox or club.enrol(person.address)), club.work.players
    if shares_address and (claimed := called(club, mailbox, person.name, claims_too=True)):
        claimed.claimed_at = None
        return claimed
    address = mailbox.address if shares_address else person.address
    housemate = Player(players.next_id(), address, guess_name(address, person.name), name_chosen=True)
    housemate.home, housemate.shares_address, housemate.is_labelled = mailbox.id, shares_address, True
    housemate.html, housemate.timezone = mailbox.html, mailbox.timezone
    mailbox.housemates.append(housemate.id)
    return players.add(housemate)


def check_room_at_home(club: Club, mailbox: Player, more: int, *, is_proven: bool) -> None:
    """Names that anyone could have made up do not fill the household for those who live there."""
    housemates = club.household(mailbox, claims_too=True)[1:]
    if more and more + sum(not is_proven or each.heard_at is not None for each in housemates) > MOST_HOUSEMATES:
        raise Refusal(said("home.full", most=MOST_HOUSEMATES + 1))


def drop_what_has_lapsed(club: Club, writer: Player) -> None:
    """Topics, and names that no proven mail has borne out, last a week."""
    mailbox, long_ago = club.mailbox(writer), club.now - 7 * DAY
    for each in club.household(mailbox, claims_too=True):
        if each.topic_at < long_ago:
            each.topic = ""
        if (each.claimed_at or club.now) >= long_ago or each is writer or club.has_played(each):
            continue
        if all(request.at < long_ago for request in club.work.tokens_of(each, Request)):
            mailbox.housemates.remove(each.id)
            each.address, each.name, each.home = "", "", None


def has_blocked(club: Club, player: Player, other: Player) -> bool:
    """Another name at the same address does not get round it."""
    if not player.blocked or club.mailbox(other) is club.mailbox(player):
        return other.id in player.blocked
    return any(each.id in player.blocked for each in club.household(other))


def sharers(club: Club, player: Player) -> list[Player]:
    """The others who have the very same address, ending with the one who stands for it."""
    people = club.household(player, claims_too=True)[::-1]
    return [each for each in people if each.address == player.address and each is not player]


def is_somebody(club: Club, player: Player) -> bool:
    """More than a name that a forged mail made up, or an address whose people have all given names of their own."""
    if player.home:
        return player.heard_at is not None or any(not member.unproven for _, member in club.running(player))
    return player.name_chosen or club.has_played(player)


def move_out(club: Club, player: Player) -> None:
    """Take the player from their household. The address stays with those who share it."""
    mailbox, *housemates = club.household(player, claims_too=True)
    others = [each for each in housemates if each is not player]
    mailbox.moved_out.append(player.id)
    if player is not mailbox:
        mailbox.housemates.remove(player.id)
        return
    heir = min((each for each in others if each.shares_address), key=lambda each: each.claimed_at or 0, default=None)
    for each in others:
        each.home = heir.id if heir and each is not heir else None
    if heir:
        heir.housemates = [each.id for each in others if each is not heir]
        heir.shares_address, heir.claimed_at, player.shares_address = False, None, True
        heir.heard_at, heir.tally, heir.moved_out = player.heard_at, player.tally, player.moved_out
        heir.banned, heir.unsubscribed = player.banned, player.unsubscribed
