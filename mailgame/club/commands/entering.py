"""`new puzzle` and `new tournament`, and taking a place in either."""

from mailgame.club.commands.visit import Visit, check_running
from mailgame.club.contests import puzzles, seasons, staging
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats.inviting import check_guests
from mailgame.club.seats.seating import add_member, check_game_count, take_seat
from mailgame.core.errors import Refusal
from mailgame.core.said import said
from mailgame.reading import New, Person
from mailgame.reading.new_game import PERIODS
from mailgame.store import Role, Standing
from mailgame.store.records import Owed


def open_contest(visit: Visit, new: New, guests: list[Person]) -> None:
    club, host = visit.club, visit.player
    staging.check_terms(new, len(guests))
    visit.prove()
    check_game_count(club, host)
    check_guests(club, host, guests, corrects=lambda earlier: _differs(earlier, new))
    room, _ = place = staging.stage(club, host, new, guests)
    visit.arrive(place)
    visit.add(invited=[room.player_of(member) for member in room.members(Standing.INVITED, Standing.OUT)])
    if puzzles.may_host_play(room) and not (guests or room.match.seats):
        visit.arrive(puzzles.table_for(club, room, host))
    else:
        visit.tell(said("contest.set_up", game=room.label))


def _differs(earlier: Room, new: New) -> bool:
    match, contest = earlier.match, earlier.match.contest
    if contest is None or (contest.kind, contest.every) != (new.contest, PERIODS.get(new.every, 0)):
        return True
    is_same = (match.game, match.options, match.setup_lines) == (new.game, new.setup.options, new.setup.lines)
    return not is_same or match.level != new.level or new.deadline not in (None, contest.lasts or match.deadline)


def enter_contest(visit: Visit, place: Place) -> None:
    """`accept`. Under an old invitation of a series, it is for the edition that is open now."""
    club, player, (room, member) = visit.club, visit.player, visit.club.in_parent(place)
    if (latest := seasons.latest_edition(club, room)) is not room and latest.match.running:
        is_back = seasons.has_drifted_off(latest, player.id) and not latest.member_of(player)
        if is_back and latest.takes_players:
            add_member(latest, player, Role.PLAYER, Standing.INVITED)
        room, member = visit.go_on_to(club.place(latest.match.id, player) or Place(room, member))
    check_running(room)
    if not member.is_present or member.role is Role.WATCHER:
        raise Refusal(said("joining.lapsed", game=room.label))
    if member.role is Role.HOST and not (puzzles.may_host_play(room) or room.contest.table_of(player.id)):
        raise Refusal(said("contest.host_may_not", knows=bool(room.match.setup_lines or room.contest.host_has_seen)))
    if member.standing is Standing.INVITED:
        was_invited = member.asked is not None
        check_game_count(club, player)
        take_seat(room, member)
        visit.record(has_accepted=True)
        if was_invited and room.match.host not in player.hosts:
            player.hosts.append(room.match.host)
    elif not room.contest.dealt:
        visit.tell(said("joining.already_in"))
    if room.contest.dealt:
        member.owed = Owed.NOTHING
        visit.arrive(puzzles.table_for(club, room, player))
