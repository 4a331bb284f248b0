"""The host's commands, in a contest."""

from mailgame.club.commands.naming import distinct, find_member, tell_of_guests, to_invite
from mailgame.club.commands.visit import Visit, check_running
from mailgame.club.contests import seasons, staging, tournaments
from mailgame.club.contests.owning import games_of
from mailgame.club.formatting import spell_time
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
from mailgame.store import Role, Standing
from mailgame.store.records import Kind


def chair(visit: Visit, place: Place, command: Command) -> None:
    """Under any mail of a series, it is for the latest edition."""
    club, here = visit.club, place.room
    room = seasons.latest_edition(club, club.numbered(here.match.parent) or here)
    host = room.member_of(visit.player)
    if room.match.host != visit.player.id or host is None:
        raise Refusal(said("contest.only_host", host=room.host.name, verb=command.verb))
    if here.match.parent and room.contest.kind is Kind.TOURNAMENT:
        raise Refusal(said("contest.not_overruled", game=room.label, number=room.match.id, verb=command.verb))
    if command.verb is Verb.END and visit.may_mean_a_move("end"):
        visit.insist(said("confirm.end"))
    is_about_series = room.contest.every and (command.verb is Verb.END or command.text.startswith("every="))
    if not is_about_series:
        check_running(room)
    _HANDLERS[command.verb](visit, room, command)
    visit.go_on_to(Place(room, host))
    room.touched = True


def _start(visit: Visit, room: Room, command: Command) -> None:
    if room.contest.dealt:
        visit.tell(said("contest.needs_no_start"))
    elif not room.match.is_forming:
        raise Refusal(said("host.begun", game=room.label))
    elif (present := len(tournaments.field_of(room))) < 2:
        raise Refusal(said("host.too_few", title=room.label, least=2, role=room.game.role, present=present))
    else:
        tournaments.begin(visit.club, room)


def _invite(visit: Visit, room: Room, command: Command) -> None:
    visit.prove()
    club = visit.club
    if not room.takes_players:
        raise Refusal(said("host.no_latecomers", title=room.label))
    guests = distinct(visit, to_invite(visit, command))
    inside = [member.player for member in room.present(Role.PLAYER)]
    new = [guest for guest in guests if not ((player := known_as(club, guest)) and player.id in inside)]
    if not guests:
        raise Refusal(said("home.only_yourself"))
    if not new:
        raise Refusal(said("host.already_in", guest=guests[0].name or guests[0].address))
    if len(inside) + len(new) > MOST_ENTRANTS:
        raise Refusal(said("contest.full", kind=room.contest.kind, most=MOST_ENTRANTS))
    check_guests(club, visit.player, new)
    tell_of_guests(visit, room, staging.invite_all(club, room, new))


def _remove(visit: Visit, room: Room, command: Command) -> None:
    member = find_member(room, command.text, command.verb)
    if room.is_host(member):
        raise Refusal(said("host.not_yourself"), suggestions=["resign", "end"])
    if command.verb is Verb.REMOVE:
        leave(room, member, removed_by=room.member_of(visit.player))
    elif member.standing is Standing.INVITED:
        withdraw(room, member, "skipped")
    else:
        name = room.name_of(member)
        raise Refusal(said("contest.has_accepted", name=name), suggestions=[f"remove {name}"])
    visit.tell(said("contest.taken_out", name=room.name_of(member)))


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
    if room.match.is_forming:
        room.announce("contest_called_off", to_all=True)
    if room.match.running:
        room.stop(abandoned=room.match.is_forming)


_HANDLERS = {
    Verb.START: _start,
    Verb.INVITE: _invite,
    Verb.SKIP: _remove,
    Verb.REMOVE: _remove,
    Verb.SET: _set,
    Verb.CLOSE: _close,
    Verb.END: _close,
}
