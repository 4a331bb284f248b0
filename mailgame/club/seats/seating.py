"""Getting people into a game: invitations, seats, and the start."""

from msgspec import to_builtins

from mailgame.club.club import Club
from mailgame.club.rooms.room import Room
from mailgame.core.errors import Refusal
from mailgame.core.events import Weight
from mailgame.core.marks import new_key
from mailgame.core.said import said
from mailgame.games import MOST_SEATS, SeatPlan, Sitter
from mailgame.store import Member, Player, Role, Standing, Status
from mailgame.store.records import Act, Logged

MOST_RUNNING_GAMES = 50


def plan_of(room: Room) -> SeatPlan:
    return room.game.seats(room.options)


def check_game_count(club: Club, player: Player) -> None:
    # Invitations and unproven games do not count, or a stranger could fill the allowance.
    games = sum(member in room.people and not member.unproven for room, member in club.running(player))
    if games >= MOST_RUNNING_GAMES:
        raise Refusal(said("new.too_many_games", most=MOST_RUNNING_GAMES), suggestions=["games"])


def check_seats_left(room: Room, wanted: int) -> None:
    most = min(plan_of(room).most, MOST_SEATS)
    taken = sum(m.role is Role.PLAYER and (m.seat is not None or m.is_present) for m in room.match.members)
    if taken + wanted > most:
        raise Refusal(said("host.full", title=room.game.title, most=most, role=room.game.role))


def add_member(room: Room, player: Player, role: Role, standing: Standing) -> Member:
    if (earlier := room.member_of(player)) and earlier.role is Role.WATCHER:
        earlier.standing = Standing.OUT
    member = Member(new_key(), player.id, role, standing, told=room.match.events)
    member.updates_all = player.updates_all or role is not Role.PLAYER
    room.match.members.append(member)
    room.touched = True
    return member


def take_seat(room: Room, member: Member) -> None:
    """Seat someone who has accepted or joined, in a game that may have started."""
    member.called = ""
    if room.state is not None:
        seat = len(room.seated)
        step = room.attempt(latecomer := Logged(Act.LATECOMER, seat))
        member.standing, member.seat = Standing.IN, seat
        room.announce("joined", member, weight=Weight.ASIDE)
        member.told = room.match.events
        room.make_step(step, latecomer)
        room.retime()
    else:
        member.standing = Standing.IN
        room.announce("joined", member, weight=Weight.ASIDE)
        start_if_ready(room)


def withdraw(room: Room, member: Member, kind: str, by: Member | None = None) -> None:
    """Take out someone who has no seat. `kind` is the event that says why."""
    by_host = kind in ("removed", "skipped")
    if by_host and member.standing is Standing.IN:
        room.owe(member)
    member.standing, member.removed, member.declined = Standing.OUT, kind == "removed", kind == "declined"
    if member.role is not Role.WATCHER or by_host:
        overruled = by_host and member.role is not Role.WATCHER and room.state is not None
        room.announce(kind, member, to_all=overruled, by=by)
    is_news = member.declined and not (room.is_crowded or room.match.in_contest)
    for host in filter(room.is_host, room.people) if is_news else ():
        room.owe(host)
    if room.match.is_forming and room.is_host(member):
        call_off(room)
    start_if_ready(room)


def call_off(room: Room) -> None:
    room.announce("called_off", weight=Weight.HEADLINE)
    room.stop(abandoned=True)


def is_stood_up(room: Room) -> bool:
    """The host asked for company and for no bots, and nobody is left."""
    company = [each for each in room.match.members if each.role is not Role.WATCHER and not room.is_host(each)]
    return bool(company) and all(each.standing is Standing.OUT for each in company)


def start_if_ready(room: Room) -> None:
    """Start a forming game that waits for nobody, or call it off if it lacks its lead, its guests or enough players."""
    match, players = room.match, len(room.present(Role.PLAYER))
    if match.is_forming and not match.contest:
        match.options = room.game.default_options(max(match.seats, players)) | match.options
        is_short = room.is_complete and (players < plan_of(room).least or is_stood_up(room))
        if is_short or (room.lead and room.lead.standing is Standing.OUT):
            call_off(room)
        elif room.is_complete:
            start(room)
    room.renumber_decisions()
    room.retime()


def start(room: Room) -> None:
    match, game = room.match, room.game
    sitting = [*room.members(Standing.IN, role=Role.LEAD), *room.members(Standing.IN, role=Role.PLAYER)]
    met = {name for member in room.people for name in room.player_of(member).met.get(match.game, ())}
    sitters = [Sitter(m.player is None, m.role is Role.LEAD, room.setup_keeper(m).setup_lines) for m in sitting]
    deal = Logged(Act.START, details=to_builtins({"setup": room.setup, "sitters": sitters, "met": sorted(met)}))
    step = room.attempt(deal)
    for seat, member in enumerate(sitting):
        member.seat = seat
    if not game.takes_latecomers:
        for member in room.members(Standing.INVITED):
            member.standing = Standing.OUT
    match.status = Status.PLAYING
    if len(room.people) > 1:
        room.announce("began", weight=Weight.ASIDE)
    room.make_step(step, deal)
