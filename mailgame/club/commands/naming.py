"""Whom a player means by the names and addresses in a command."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from mailgame.club import households
from mailgame.club.commands.visit import Visit
from mailgame.club.formatting import few, plain_name
from mailgame.club.rooms.room import Room
from mailgame.core.errors import Refusal
from mailgame.core.said import Said, said
from mailgame.reading import Command, Person
from mailgame.reading.people import spell_people
from mailgame.store import Member, Player, Role, Standing

_T = TypeVar("_T")


def pick(typed: str, people: Sequence[tuple[_T, str, Sequence[str]]], verb: str, nobody: Said) -> _T:
    """`people` holds each person with their name, addresses and other names. `nobody` is the refusal if none fits."""
    wanted = plain_name(typed)
    found = [entry for entry in people if wanted in (plain_name(entry[1]), *entry[2])] or [
        entry for entry in people if wanted in plain_name(entry[1]).split()
    ]
    if len(found) == 1:
        return found[0][0]
    raise Refusal(
        said("host.several_called", name=typed) if found else nobody,
        suggestions=[f"{verb} {name}" for _, name, _ in (found or people)[:8]],
    )


def find_member(room: Room, typed: str, verb: str, among: Sequence[Member] | None = None) -> Member:
    names = room.names()
    people = [
        (member, names[member.key], [player.address, *player.aliases, *filter(None, [plain_name(member.listed_as)])])
        for member in (room.present() if among is None else among)
        if member.player and (player := room.player_of(member))
    ]
    return pick(typed, people, verb, said("host.nobody_called", name=typed))


def new_at_home(visit: Visit, typed: Sequence[Person]) -> list[str]:
    """The new names with no address, unless the mail has said that they share the sender's."""
    if visit.sender.says_shared and visit.sender.is_proven:
        return []
    found = found_or_at_home(visit, typed)
    return [each.name for given, each in zip(typed, found, strict=True) if each.is_housemate and not given.address]


def by_name(visit: Visit, people: Sequence[Person]) -> tuple[Person, ...]:
    """For an offer, in which those at the sender's own address need none."""
    return tuple(replace(p, address="") if p.address == visit.sender.mailbox.address else p for p in people)


def told_apart(visit: Visit, people: Sequence[Person]) -> tuple[Person, ...]:
    """At one's own address, "Ada, Emeka <ADDRESS>" is likelier to be two people than one whose surname comes first."""
    apart: list[Person] = []
    for person in people:
        is_new = not households.called(visit.club, visit.player, person.name) and person.name != visit.sender.name
        is_list = is_new and person.address == visit.sender.mailbox.address
        *others, last = person.name.split(", ") if is_list else [person.name]
        apart += [*(Person("", name) for name in others), replace(person, name=last)]
    return tuple(apart)


def found_or_at_home(visit: Visit, people: Sequence[Person]) -> list[Person]:
    """A new name with no address is taken for a housemate's."""
    named = Counter(person.address for person in people if person.name)
    return [_meant(visit, person, is_one_of_several=named[person.address] > 1) for person in people]


def friend_called(visit: Visit, person: Person) -> Person | None:
    """The one player of that name in the game that the mail answers, whose address the sender need not know."""
    if person.address or not visit.place:
        return None
    room, member = visit.place
    if room.match.in_contest or member not in room.seated or member.standing is Standing.OUT:
        return None
    others = [each for each in room.seated if each.player not in (None, member.player) and not each.removed]
    wanted, names = plain_name(person.name), [plain_name(name) for name in room.names_of(others)]
    found = [room.player_of(each) for each, name in zip(others, names, strict=True) if wanted in (name, *name.split())]
    if len(found) != 1 or not found[0].address:
        return None
    visit.prove()
    return households.person_of(found[0])


def _meant(visit: Visit, person: Person, *, is_one_of_several: bool) -> Person:
    club, mailbox, address, name = visit.club, visit.club.mailbox(visit.player), person.address, person.name
    owner = club.work.player_at(address) if address else mailbox
    is_tagged = owner is None and households.plain_address(address) == mailbox.address
    if not (is_tagged or owner is mailbox):
        return replace(person, is_housemate=is_one_of_several and bool(name))
    if is_tagged:
        name = name or address.rpartition("@")[0].partition("+")[2].title()
    if not name or (not address and name.lower() in ("me", "myself")):
        return households.person_of(visit.player)
    if player := households.called(club, visit.player, name):
        return households.person_of(player)
    if plain_name(name) == plain_name(visit.sender.name) and (address or not visit.player.name_chosen):
        return households.person_of(visit.player)
    return Person(address or mailbox.address, name.title() if name.islower() else name, is_housemate=True)


def distinct(visit: Visit, people: Sequence[Person], besides: Person | None = None) -> list[Person]:
    """Without the host, `besides`, or anyone twice, under whichever of their addresses."""

    def identity(person: Person) -> object:
        player = households.known_as(visit.club, person)
        plain = households.plain_address(person.address)
        is_ones_own = plain != person.address and visit.club.work.player_at(plain)  # a housemate's plus address
        name = plain_name(person.name) if person.is_housemate and not is_ones_own else None
        return player.id if player else (person.address, name)

    taken: dict[object, Person | None] = {visit.player.id: None, besides and identity(besides): None}
    for person in people:
        taken.setdefault(identity(person), person)
    return list(filter(None, taken.values()))


def people_of(visit: Visit, number: int) -> list[Person]:
    """Whom the sender had in a game or a contest of theirs, less those who were removed or forgotten."""
    visit.prove()
    room = visit.club.numbered(number)
    if room and room.match.host != visit.player.id and has_played_out(room, room.member_of(visit.player)):
        return list(filter(None, lineup_of(room, visit.player)))
    if room is None or room.match.host != visit.player.id:
        raise Refusal(said("contest.not_your_game", number=number), suggestions=["games"])
    room = visit.club.numbered(room.match.parent) or room
    latest = {member.player: member for member in room.match.members if member.role is not Role.WATCHER}
    players = [(member, room.player_of(member)) for member in latest.values() if member.player and not member.removed]
    people = [households.as_invited(*each) for each in players if each[1].address and each[1] is not visit.player]
    if not people:
        raise Refusal(said("contest.nobody_in", game=room.label))
    return people


def to_invite(visit: Visit, command: Command) -> list[Person]:
    people = found_or_at_home(visit, typed := told_apart(visit, command.people))
    if names := new_at_home(visit, typed):
        line = f"invite {spell_people(by_name(visit, people))}"
        raise Refusal(said("home.no_address", names=names, players=[], is_nameless=False), suggestions=[line])
    return people


def tell_of_guests(visit: Visit, room: Room, invited: Sequence[Player]) -> None:
    """They are its latest members."""
    visit.add(invited=invited)
    visit.tell(said("host.invited", names=few(room.names_of(room.match.members[-len(invited) :]))))


def lineup_of(room: Room, asker: Player, left_out: Sequence[Player] = ()) -> list[Person | None]:
    """Who would play again, by seat, with None for a bot. Whoever left and came back has their later seat."""
    latest = {member.player: member for member in room.seated}
    lineup: list[Person | None] = []
    for member in room.seated:
        player = room.work.players[member.player] if member.player else None
        if player is None:
            lineup.append(None)
        elif (
            player.address
            and member.standing is not Standing.OUT
            and member is latest[player.id]
            and player not in left_out
        ):
            is_own = member.player != asker.id and room.match.host == asker.id
            lineup.append(households.as_invited(member, player) if is_own else households.person_of(player))
    return lineup


def has_played_out(room: Room, member: Member | None) -> bool:
    """Whether they sat at this game, which is over and was no part of a contest."""
    is_over = room.state is not None and not (room.match.running or room.match.in_contest)
    return is_over and member is not None and member in room.seated and member.standing is not Standing.OUT
