"""The host's commands, in a contest."""

from mailgame.club.commands.guests import distinct, meant
from mailgame.club.commands.naming import find_member
from mailgame.club.commands.visit import Visit, check_running
from mailgame.club.contests import seasons, staging, tournaments
from mailgame.club.contests.owning import games_of
from mailgame.club.formatting import few, spell_time
from mailgame.club.households import known_as
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats.inviting import check_guests
from mailgame.club.seats.leaving import leave
from mailgame.club.seats.seating import withdraw
from mailgame.core.errors import Refusal
from mailgame.core.events import Weight
from mailgame.core.said import said
from mailgame.reading import Command, Verb, parse_deadline
from mailgame.reading.new_game import MOST_ENTRANTS, PERIODS
from mailgame.store import Role, Standing, Status
from mailgame.store.records import Kind


def chair(visit: Visit, command: Command) -> None:
    """Under any mail of a series, it is for the latest edition."""
    assert visit.place is not None
    club, (here, member) = visit.club, visit.place
    room = seasons.latest_edition(club, club.numbered(here.match.parent) or here)
    host = room.member_of(visit.player)
    if room.match.host != visit.player.id or host is None:
        raise Refusal(said("contest.only_host", host=room.host.name, verb=command.verb))
    if here.match.parent and room.contest.kind is Kind.TOURNAMENT:
        raise Refusal(said("contest.not_overruled", game=room.label, number=room.match.id, verb=command.verb))
    if command.verb is Verb.END and not visit.is_deliberate and here.reads_as_move(member, "end"):
        visit.insist(said("confirm.end"))
    if not (room.contest.every and (command.verb is Verb.END or command.text.startswith("every="))):
        check_running(room)
    _HANDLERS[command.verb](visit, room, command)
    visit.go_on_to(Place(room, host))
    room.touched = True


def _start(visit: Visit, room: Room, command: Command) -> None:
    if room.contest.dealt:
        visit.tell(said("contest.needs_no_start"))
    elif room.match.status is not Status.FORMING:
        raise Refusal(said("host.begun", game=room.label))
    elif (present := len(tournaments.present(room))) < 2:
        raise Refusal(said("host.too_few", title=room.label, least=2, role=room.game.role, present=present))
    else:
        tournaments.begin(visit.club, room)


def _invite(visit: Visit, room: Room, command: Command) -> None:
    visit.prove()
    club = visit.club
    if not (room.takes_latecomers or room.match.status is Status.FORMING):
        raise Refusal(said("host.no_latecomers", title=room.label))
    guests = distinct(visit, meant(visit, command.people, lambda people: f"invite {', '.join(map(str, people))}"))
    inside = [member.player for member in room.members(Standing.IN, Standing.INVITED, role=Role.PLAYER)]
    new = [guest for guest in guests if not ((player := known_as(club, guest)) and player.id in inside)]
    if not new:
        raise Refusal(said("host.already_in", guest=guests[0].name or guests[0].address) if guests else _ONLY_YOURSELF)
    if len(inside) + len(new) > MOST_ENTRANTS:
        raise Refusal(said("contest.full", kind=room.contest.kind, most=MOST_ENTRANTS))
    check_guests(club, visit.player, new)
    watchers = room.members(Standing.IN, role=Role.WATCHER)
    invited = staging.invite_all(club, room, new)
    for watcher in (watcher for watcher in watchers if room.player_of(watcher) in invited):
        watcher.standing = Standing.OUT
    visit.add(invited=invited)
    names = room.names()
    visit.tell(said("host.invited", names=few(names[member.key] for member in room.match.members[-len(new) :])))


def _remove(visit: Visit, room: Room, command: Command) -> None:
    member = find_member(room, command.text, command.verb)
    if member.player == room.match.host:
        raise Refusal(said("host.not_yourself"), suggestions=["resign", "end"])
    if command.verb is Verb.REMOVE:
        leave(room, member, removed=True)
    elif member.standing is Standing.INVITED:
        withdraw(room, member, "skipped")
    else:
        name = room.names()[member.key]
        raise Refusal(said("contest.has_accepted", name=name), suggestions=[f"remove {name}"])
    visit.tell(said("contest.taken_out", name=room.names()[member.key]))


def _set(visit: Visit, room: Room, command: Command) -> None:
    contest, (name, _, value) = room.contest, command.text.partition("=")
    if name == "every" and (value in PERIODS or value in ("none", "never")):
        contest.every = PERIODS.get(value, 0)
        contest.lasts = min(contest.lasts, contest.every or contest.lasts)
        visit.tell(said("contest.every_set", every=contest.every))
    elif name == "deadline" and contest.dealt:
        left = parse_deadline(value)
        contest.closes_after = visit.club.now - room.match.created_at + left if left else None
        contest.was_extended = False
        for _, table in games_of(visit.club, room, open_only=True):
            table.announce("closing_moved", to_all=True, weight=Weight.HEADLINE)
        visit.tell(said("contest.closes", time=spell_time(visit.club.now + left, visit.player) if left else ""))
    elif name == "deadline":
        if not (deadline := parse_deadline(value)):
            raise Refusal(said("contest.deadline_needed"))
        room.match.deadline = deadline
        visit.tell(said("contest.deadline_set", deadline=deadline))
    else:
        raise Refusal(said("contest.cannot_set"))


def _close(visit: Visit, room: Room, command: Command) -> None:
    """`end` also ends the series."""
    if command.verb is Verb.END and room.contest.every:
        room.contest.every = 0
        visit.note(said("contest.every_set", every=0))
    if room.match.status is Status.FORMING:
        room.announce("contest_called_off", to_all=True)
    if room.match.running:
        room.stop(abandoned=room.match.status is Status.FORMING)


_ONLY_YOURSELF = said("home.only_yourself")
_HANDLERS = {
    Verb.START: _start,
    Verb.INVITE: _invite,
    Verb.SKIP: _remove,
    Verb.REMOVE: _remove,
    Verb.SET: _set,
    Verb.CLOSE: _close,
    Verb.END: _close,
}
