"""The host's commands. Once play has begun, everyone is told of them and the game is no longer rated."""

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.commands.joining import join
from mailgame.club.commands.naming import distinct, find_member, found_or_at_home, tell_of_guests, to_invite
from mailgame.club.commands.new import start_again
from mailgame.club.commands.visit import Visit, check_running
from mailgame.club.households import games_at_home, known_as, plain_address
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats import inviting, seating
from mailgame.club.seats.leaving import leave, miss
from mailgame.core.durations import spell_duration
from mailgame.core.errors import Refusal
from mailgame.core.events import Weight
from mailgame.core.said import said
from mailgame.games import Absence
from mailgame.reading import Command, Person, Verb, parse_deadline
from mailgame.reading.people import spell_people
from mailgame.store import Member, Role, Standing, Status
from mailgame.store.records import Act, Logged


def preside(visit: Visit, command: Command) -> None:
    def fits(room: Room, member: Member) -> bool:
        is_in_time = room.match.is_forming if command.verb is Verb.START else room.match.running
        return is_in_time and may_preside(room, member) and (room.match.veils or not room.match.parent)

    def may_preside(room: Room, member: Member) -> bool:
        """Whoever plays in a housemate's game may see to its seats, and end it."""
        is_at_home = visit.club.mailbox(room.host) is visit.sender.mailbox and member in room.people
        return room.is_host(member) or (is_at_home and command.verb not in (Verb.SET, Verb.CLOSE))

    is_for_oneself = command.verb is Verb.INVITE and not distinct(visit, found_or_at_home(visit, command.people))
    if is_for_oneself and not visit.place and (rooms := games_at_home(visit.club, visit.player)):
        join(visit, Command(Verb.JOIN, number=rooms[0].match.id))
        return
    room, host = visit.enter(f"{command.verb} {command.text or spell_people(command.people)}".strip(), fits)
    if room.match.in_contest:
        from mailgame.club.commands.chairing import chair

        chair(visit, Place(room, host), command)
        return
    check_running(room)
    if not may_preside(room, host):
        raise Refusal(said("host.only_host", host=room.host.name, verb=command.verb))
    _IN_A_GAME[command.verb](visit, room, host, command)


def _overrule(room: Room) -> None:
    if room.match.status is Status.PLAYING:
        room.match.rated = False


def _start(visit: Visit, room: Room, host: Member, command: Command) -> None:
    if not room.match.is_forming:
        raise Refusal(said("host.begun", game=room.label))
    if room.lead and room.lead.standing is not Standing.IN:
        raise Refusal(said("host.no_lead_yet", lead=room.game.lead_role), suggestions=["end"])
    present, least = len(room.members(Standing.IN, role=Role.PLAYER)), seating.plan_of(room).least
    if present < least:
        raise Refusal(said("host.too_few", title=room.game.title, least=least, role=room.game.role, present=present))
    seating.start(room)
    visit.record(wanted=True)


def _invite(visit: Visit, room: Room, host: Member, command: Command) -> None:
    visit.prove()  # The key to a game that this very mail started proves nothing.
    club = visit.club
    if not room.takes_players:
        newcomers = [each for each in found_or_at_home(visit, command.people) if not _is_inside(club, room, each)]
        if any(plain_address(each.address) == visit.sender.mailbox.address for each in newcomers):
            raise start_again(visit, room, newcomers)
        raise Refusal(said("host.no_latecomers", title=room.game.title))
    people = to_invite(visit, command)
    if inside := next((person for person in people if _is_inside(club, room, person)), None):
        raise Refusal(said("host.already_in", guest=inside.name or inside.address))
    if not (guests := distinct(visit, people)):
        raise Refusal(said("home.only_yourself"))
    inviting.check_guests(club, visit.player, guests)
    seating.check_seats_left(room, len(guests))
    _overrule(room)
    tell_of_guests(visit, room, [inviting.invite(club, room, visit.player, guest) for guest in guests])
    room.announce("invited", host, to_all=not room.match.is_forming, count=len(guests))
    for member in room.members(Standing.INVITED) if room.state is not None else ():
        if club.mailbox(room.player_of(member)) is visit.sender.mailbox:  # who need not accept
            seating.take_seat(room, member)
            room.owe(member)
    seating.start_if_ready(room)


def _is_inside(club: Club, room: Room, person: Person) -> bool:
    member = room.member_of(player) if (player := known_as(club, person)) else None
    return member is not None and member.is_present and member.role is not Role.WATCHER


def _skip(visit: Visit, room: Room, host: Member, command: Command) -> None:
    member = find_member(room, command.text, "skip")
    if member.asked is None:
        lines = [f"skip {name}" for name in room.names_of(room.waiting_for[:6])]
        raise Refusal(said("host.not_waiting", name=room.name_of(member)), suggestions=lines)
    _overrule(room)
    miss(room, member, Absence.SKIPPED, host)


def _remove(visit: Visit, room: Room, host: Member, command: Command) -> None:
    member = find_member(room, command.text, "remove")
    if member is host:
        raise Refusal(said("host.not_yourself"), suggestions=["resign", "end"])
    if member.role is not Role.WATCHER:
        _overrule(room)
    leave(room, member, removed_by=host)
    visit.record(wanted=True)


def _close(visit: Visit, room: Room, host: Member, command: Command) -> None:
    if room.state is None:
        raise Refusal(said("table.not_begun", game=room.label), suggestions=["start"])
    step = room.attempt(Logged(Act.CLOSE))
    _overrule(room)
    room.announce("closed", host, to_all=True, weight=Weight.ASIDE)
    room.make_step(step, Logged(Act.CLOSE))


def _set_option(visit: Visit, room: Room, host: Member, command: Command) -> None:
    match = room.match
    name, _, value = command.text.partition("=")
    allowed = {option.name: option.values for option in room.game.options if option.settable}
    step, logged = None, Logged(Act.SET, text=command.text)
    if name == "deadline":
        match.deadline = parse_deadline(value)
        value = spell_duration(match.deadline) if match.deadline else "none"
    elif name not in allowed:
        raise Refusal(said("host.no_such_option", name=name), suggestions=["set deadline=3d"])
    elif room.state is None:
        if allowed[name] and value not in allowed[name]:
            lines = [f"set {name}={each}" for each in allowed[name]]
            raise Refusal(said("host.no_such_value", value=value, name=name), suggestions=lines)
        options = {**match.options, name: value}
        room.game.parse_setup(replace(room.setup, options=options))
        match.options = options
    else:
        step = room.attempt(logged)
        match.options = {**match.options, name: value}
    _overrule(room)
    room.announce("option_set", host, to_all=True, option=name, value=value)
    if step:
        room.make_step(step, logged)
    for member in room.waiting_for if name == "deadline" else ():
        room.restart_clock(member)


def _end(visit: Visit, room: Room, host: Member, command: Command) -> None:
    if host.role is Role.PLAYER and visit.may_mean_a_move("end"):
        visit.insist(said("confirm.end"))
    room.announce("ended", host, weight=Weight.HEADLINE)
    room.stop(abandoned=room.state is None)


_IN_A_GAME = {
    Verb.START: _start,
    Verb.INVITE: _invite,
    Verb.SKIP: _skip,
    Verb.REMOVE: _remove,
    Verb.CLOSE: _close,
    Verb.SET: _set_option,
    Verb.END: _end,
}
HANDLERS = dict.fromkeys(_IN_A_GAME, preside)
