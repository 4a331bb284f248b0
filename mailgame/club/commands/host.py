"""The host's commands. Once play has begun, everyone is told of them and the game is no longer rated."""

import msgspec

from mailgame.club.commands.guests import distinct, meant
from mailgame.club.commands.naming import find_member
from mailgame.club.commands.visit import Visit, check_running
from mailgame.club.formatting import few
from mailgame.club.households import known_as
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats import inviting, seating
from mailgame.club.seats.leaving import leave, miss
from mailgame.core.durations import spell_duration
from mailgame.core.errors import Refusal
from mailgame.core.events import Weight
from mailgame.core.said import said
from mailgame.games import MOST_SEATS, Absence
from mailgame.reading import Command, Verb, parse_deadline
from mailgame.store import Member, Role, Standing, Status
from mailgame.store.records import Act, Logged


def _enter(visit: Visit, command: Command) -> Place:
    line = f"{command.verb} {command.text or ', '.join(map(str, command.people))}".strip()

    def fits(room: Room, member: Member) -> bool:
        stage = room.match.status is Status.FORMING if command.verb is Verb.START else room.match.running
        return stage and room.match.host == member.player and (room.match.veils or not room.match.parent)

    return visit.enter(line, fits)


def _preside(visit: Visit, command: Command) -> tuple[Room, Member]:
    room, member = _enter(visit, command)
    check_running(room)
    if room.match.host != visit.player.id:
        raise Refusal(said("host.only_host", host=room.host.name, verb=command.verb))
    return room, member


def _overrule(room: Room) -> None:
    if room.match.status is Status.PLAYING:
        room.match.rated = False


def start(visit: Visit, command: Command) -> None:
    room, _ = _preside(visit, command)
    if room.match.status is not Status.FORMING:
        raise Refusal(said("host.begun", game=room.label))
    if room.lead and room.lead.standing is not Standing.IN:
        raise Refusal(said("host.no_lead_yet", lead=room.game.lead_role), suggestions=["end"])
    present, least = len(room.members(Standing.IN, role=Role.PLAYER)), seating.plan_of(room).least
    if present < least:
        raise Refusal(said("host.too_few", title=room.game.title, least=least, role=room.game.role, present=present))
    seating.start(room)
    visit.record(wanted=True)


def invite(visit: Visit, command: Command) -> None:
    room, host = _preside(visit, command)
    # The key to a game that this very mail started proves nothing.
    visit.prove()
    club = visit.club
    if room.match.status is Status.PLAYING and not room.game.takes_latecomers:
        raise Refusal(said("host.no_latecomers", title=room.game.title))
    people = meant(visit, command.people, lambda people: f"invite {', '.join(map(str, people))}")
    known, guests = [(person, known_as(club, person)) for person in people], distinct(visit, people)
    members = [(person, member) for person, player in known if player and (member := room.member_of(player))]
    for person, member in members:
        if member.role is not Role.WATCHER and member.standing in (Standing.IN, Standing.INVITED):
            raise Refusal(said("host.already_in", guest=person.name or person.address))
    inviting.check_guests(club, visit.player, guests)
    if not guests:
        raise Refusal(said("home.only_yourself"))
    most = min(seating.plan_of(room).most, MOST_SEATS)
    taken = [m for m in room.match.members if m.seat is not None or m.standing in (Standing.IN, Standing.INVITED)]
    if sum(member.role is Role.PLAYER for member in taken) + len(guests) > most:
        raise Refusal(said("host.full", title=room.game.title, most=most, role=room.game.role))
    _overrule(room)
    for _, member in members:
        if member.role is Role.WATCHER:
            member.standing = Standing.OUT
    visit.add(invited=[inviting.invite(club, room, visit.player, guest) for guest in guests])
    names = room.names()
    invited = few(names[member.key] for member in room.match.members[-len(guests) :])
    visit.tell(said("host.invited", names=invited))
    room.announce("invited", host, to_all=room.match.status is Status.PLAYING, count=len(guests))
    seating.start_if_ready(room)


def skip(visit: Visit, command: Command) -> None:
    room, _ = _preside(visit, command)
    member = find_member(room, command.text, "skip")
    if member.asked is None:
        names = room.names()
        raise Refusal(
            said("host.not_waiting", name=names[member.key]),
            suggestions=[f"skip {names[other.key]}" for other in room.waiting_for[:6]],
        )
    _overrule(room)
    miss(room, member, Absence.SKIPPED)


def remove(visit: Visit, command: Command) -> None:
    room, host = _preside(visit, command)
    member = find_member(room, command.text, "remove")
    if member is host:
        raise Refusal(said("host.not_yourself"), suggestions=["resign", "end"])
    if member.role is not Role.WATCHER:
        _overrule(room)
    leave(room, member, removed=True)
    visit.record(wanted=True)


def close(visit: Visit, command: Command) -> None:
    room, host = _preside(visit, command)
    if room.state is None:
        raise Refusal(said("table.not_begun", game=room.label), suggestions=["start"])
    step = room.attempt(Logged(Act.CLOSE))
    _overrule(room)
    room.announce("closed", host, to_all=True, weight=Weight.ASIDE)
    room.take(step, Logged(Act.CLOSE))


def set_option(visit: Visit, command: Command) -> None:
    room, host = _preside(visit, command)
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
            raise Refusal(
                said("host.no_such_value", value=value, name=name),
                suggestions=[f"set {name}={v}" for v in allowed[name]],
            )
        options = {**match.options, name: value}
        room.game.parse_setup(msgspec.structs.replace(room.setup, options=options))
        match.options = options
    else:
        step = room.attempt(logged)
        match.options = {**match.options, name: value}
    _overrule(room)
    room.announce("option_set", host, to_all=True, option=name, value=value)
    if step:
        room.take(step, logged)
    for member in room.waiting_for if name == "deadline" else ():
        room.restart_clock(member)


def end(visit: Visit, command: Command) -> None:
    room, host = _preside(visit, command)
    if host.role is Role.PLAYER and not visit.is_deliberate and room.reads_as_move(host, "end"):
        visit.insist(said("confirm.end"))
    room.announce("ended", host, weight=Weight.HEADLINE)
    room.stop(abandoned=room.state is None)


_IN_A_GAME = {
    Verb.START: start,
    Verb.INVITE: invite,
    Verb.SKIP: skip,
    Verb.REMOVE: remove,
    Verb.CLOSE: close,
    Verb.SET: set_option,
    Verb.END: end,
}


def _run(visit: Visit, command: Command) -> None:
    if _enter(visit, command).room.match.in_contest:
        from mailgame.club.commands.chairing import chair

        chair(visit, command)
    else:
        _IN_A_GAME[command.verb](visit, command)


HANDLERS = dict.fromkeys(_IN_A_GAME, _run)
