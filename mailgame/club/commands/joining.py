"""Getting into a game and out of it."""

import secrets

from mailgame.club.commands.new import start_again
from mailgame.club.commands.visit import Visit, check_running, is_playing
from mailgame.club.households import games_at_home, has_blocked
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats.leaving import leave
from mailgame.club.seats.seating import add_member, check_game_count, check_seats_left, take_seat, withdraw
from mailgame.core.errors import Refusal
from mailgame.core.said import said
from mailgame.reading import Command, Verb
from mailgame.store import Member, Role, Standing

MOST_WATCHERS = 100


def is_invited(_: Room, member: Member) -> bool:
    return member.standing is Standing.INVITED


def accept(visit: Visit, command: Command) -> None:
    room, member = place = visit.enter("accept", is_invited)
    if room.match.contest or (room.match.parent and not room.match.running):
        from mailgame.club.commands.entering import enter_contest

        enter_contest(visit, place)
        return
    _check_invitation(room, member)
    if member.standing is Standing.IN:
        visit.tell(said("joining.already_in"))
        return
    check_game_count(visit.club, visit.player)
    take_seat(room, member)
    visit.record(has_accepted=True)
    if room.match.host not in visit.player.hosts:
        visit.player.hosts.append(room.match.host)


def decline(visit: Visit, command: Command) -> None:
    room, member = visit.enter("decline", is_invited)
    _check_invitation(room, member)
    if member.standing is Standing.IN and member.seat is not None:
        raise Refusal(said("joining.accepted"), suggestions=["resign"])
    withdraw(room, member, "declined")


def _check_invitation(room: Room, member: Member) -> None:
    check_running(room)
    if not member.is_present:
        raise Refusal(said("joining.lapsed", game=room.label))


def join(visit: Visit, command: Command) -> None:
    club, room = visit.club, visit.club.numbered(command.number)
    if room and not room.available:
        raise Refusal(said("joining.unavailable", number=command.number), suggestions=["open"])
    member = room.member_of(visit.player) if room else None
    is_at_home = room is not None and room.match.id in (each.match.id for each in games_at_home(club, visit.player))
    if command.text or member or is_at_home or (room and room.match.public):  # else it is refused without `confirm`
        visit.prove()
    if room and member and member.role is not Role.WATCHER and member.is_present:
        visit.place = Place(room, member)
        accept(visit, command)
        return
    has_code = room and secrets.compare_digest(command.text.encode(), room.match.code.encode())
    if not (room and (room.match.public or has_code or is_at_home)):
        refusal = said("joining.wrong_code" if command.text else "joining.needs_code", number=command.number)
        raise Refusal(refusal, suggestions=["open"])
    check_running(room)
    if any(old.player == visit.player.id and (old.seat is not None or old.removed) for old in room.match.members):
        raise Refusal(said("joining.no_way_back", game=room.label))
    if not (room.free_seats or is_at_home) or has_blocked(club, room.host, visit.player):
        raise Refusal(said("joining.no_seat", game=room.label), suggestions=["open"])
    if not room.takes_players:
        raise start_again(visit, room, [])
    if not room.free_seats:  # A housemate takes a seat that the host had not planned for.
        check_seats_left(room, 1)
        room.match.rated &= room.state is None
    check_game_count(visit.club, visit.player)
    member = add_member(room, visit.player, Role.PLAYER, Standing.INVITED)
    visit.arrive(Place(room, member))
    if room.match.contest:
        accept(visit, command)
    else:
        take_seat(room, member)
    visit.record(wanted=True)


def watch(visit: Visit, command: Command) -> None:
    visit.prove()
    room = visit.club.numbered(command.number)
    if not room or not room.match.public or not room.available:
        raise Refusal(said("joining.not_public", number=command.number), suggestions=["open"])
    check_running(room)
    member = room.member_of(visit.player)
    if member and member.standing is Standing.RESIGNED:
        raise Refusal(said("joining.can_look", game=room.label), suggestions=[f"game {room.match.id}: board"])
    if member and member.standing is not Standing.OUT:
        is_watcher = member.role is Role.WATCHER
        raise Refusal(said("joining.already_watching" if is_watcher else "joining.already_playing", game=room.label))
    if len(room.present(Role.WATCHER)) >= MOST_WATCHERS:
        raise Refusal(said("joining.too_many_watchers", game=room.label, most=MOST_WATCHERS))
    if member and member.role is Role.WATCHER:
        member.standing, member.told = Standing.IN, room.match.events
    else:
        member = add_member(room, visit.player, Role.WATCHER, Standing.IN)
    visit.arrive(Place(room, member))
    visit.tell(said("joining.watching", game=room.label))


def unwatch(visit: Visit, command: Command) -> None:
    visit.prove()
    places = [visit.club.place(command.number, visit.player)] if command.number else visit.candidates()
    watched = [place for place in places if place and place.member in place.room.present(Role.WATCHER)]
    if len(watched) != 1:
        raise Refusal(
            said("joining.unwatch_which" if watched else "joining.not_watching"),
            suggestions=[f"unwatch {room.match.id}" for room, _ in watched] or ["games"],
        )
    room, member = watched[0]
    member.standing = Standing.OUT
    visit.tell(said("joining.unwatched", game=room.label))


def resign(visit: Visit, command: Command) -> None:
    room, member = visit.enter("resign", is_playing)
    check_running(room)
    if not member.is_present:
        raise Refusal(said("joining.already_left", game=room.label), suggestions=["games"])
    if visit.may_mean_a_move("resign"):
        visit.insist(said("confirm.resign"))
    leave(room, member)
    visit.record(wanted=True)


HANDLERS = {
    Verb.ACCEPT: accept,
    Verb.DECLINE: decline,
    Verb.JOIN: join,
    Verb.WATCH: watch,
    Verb.UNWATCH: unwatch,
    Verb.RESIGN: resign,
}
