"""Invitations, and how many a host may send to people who have never accepted one."""

from collections import Counter
from collections.abc import Callable, Sequence

from mailgame.club import households
from mailgame.club.club import Club, guess_name
from mailgame.club.rooms.room import Room
from mailgame.club.seats.seating import add_member, check_game_count
from mailgame.club.shares.backstops import tally_of
from mailgame.core.errors import Refusal
from mailgame.core.marks import is_own_address
from mailgame.core.notice import Block, Paragraph
from mailgame.core.said import said
from mailgame.reading import Person
from mailgame.store import Member, Player, Role, Standing

MOST_INVITATIONS = 120
"""A day, from one host."""
_MOST_TO_ONE_ADDRESS = 3
"""A day: one invitation, and its corrections."""
_LATEST = 20


def check_guests(
    club: Club, host: Player, guests: Sequence[Person], corrects: Callable[[Room], bool] = lambda _: False
) -> None:
    """`corrects` says whether this is a correction of an invitation that is still open."""
    home, new = club.mailbox(host), 0
    for guest in guests:
        if is_own_address(guest.address, club.config.address):
            raise Refusal(said("new.own_address", address=guest.address))
        # By name where there is one: in a rematch, the host may not know the address.
        called, player = guest.name or guest.address, households.known_as(club, guest)
        if not club.allows(guest.address) and households.plain_address(guest.address) != home.address:
            raise Refusal(said("new.not_allowed", guest=called))
        if player and club.mailbox(player) is home:
            check_game_count(club, player)
        elif not (player and host.id in player.hosts):
            new += 1
            if _is_one_too_many(club, home, guest, corrects):
                raise Refusal(said("new.invited_today", guest=called))
    newcomers = [guest.address for guest in guests if guest.is_housemate and not households.known_as(club, guest)]
    for address, count in Counter(map(households.plain_address, newcomers)).items():
        mailbox = club.work.player_at(address) or Player(0, address, "")
        households.check_room_at_home(club, mailbox, count, is_proven=mailbox is home)
    sent = tally_of(home, club.now).invitations
    if sent + new > MOST_INVITATIONS:
        raise Refusal(said("new.too_many_invitations", most=MOST_INVITATIONS, sent=sent, new=new))


def _is_one_too_many(club: Club, home: Player, guest: Person, corrects: Callable[[Room], bool]) -> bool:
    player = club.work.player_at(guest.address)
    if player is None or not (sent := tally_of(club.mailbox(player), club.now).invited_by.count(home.id)):
        return False
    if sent >= _MOST_TO_ONE_ADDRESS:
        return True
    for invited in club.household(player):
        running = club.work.matches_of(invited.id, running=True)
        for room in map(club.room, running + club.work.matches_of(invited.id, running=False, most=_LATEST)):
            if club.mailbox(room.host) is not home or not (member := room.member_of(invited)):
                continue
            is_other_person = bool(guest.name) and guest.name != member.called
            if member.declined or (member.standing is Standing.INVITED and not (is_other_person or corrects(room))):
                return True
    return False


def invite(club: Club, room: Room, host: Player, guest: Person, role: Role = Role.PLAYER) -> Player:
    player = households.enrol_person(club, guest)
    member, mailbox, home = add_member(room, player, role, Standing.INVITED), club.mailbox(player), club.mailbox(host)
    member.supplied = "" if guest.is_private else guest.address
    if mailbox is home:
        home.is_labelled, player.heard_at = True, player.heard_at or club.now
        if (parent := room.member_of(host)) and parent.role is Role.HOST and player.address == host.address:
            parent.updates_all = host.updates_all  # They see the players' own mail.
        if room.match.is_forming:
            member.standing = Standing.IN
            room.owe(member)
        return player
    if member.supplied and guest.name and "@" not in guest.name:
        member.listed_as = guess_name(guest.address, guest.name)
    if host.id not in player.hosts:
        tally_of(mailbox, club.now).invited_by.append(home.id)
        tally_of(home, club.now).invitations += 1
    if host.id not in player.hosts or guest.address != player.address:
        member.called = guess_name(guest.address, guest.name)
    if any(each.unsubscribed or each.banned or households.has_blocked(club, each, host) for each in (player, mailbox)):
        # To the host this looks like any other refusal.
        member.standing, member.declined = Standing.OUT, True
        room.announce("declined", member)
    return player


def open_seats(room: Room, member: Member) -> list[Block]:
    """For the host: how others can join."""
    match = room.match
    line = f"join {match.id}" if match.public else f"join {match.id} {match.code}"
    is_wanted = room.is_host(member) and room.free_seats
    return [Paragraph(said("position.open_seats", count=room.free_seats, line=line))] if is_wanted else []
