"""What a contest does when one of its games ends, someone comes or goes, or its alarm rings."""

from mailgame.club.club import Club
from mailgame.club.contests import daily, puzzles, seasons, tournaments
from mailgame.club.rooms.room import Room
from mailgame.store import Standing
from mailgame.store.records import Kind, Owed


def advance_all(club: Club) -> None:
    for game in [room for room in club.rooms.values() if room.touched]:
        if parent := club.numbered(game.match.parent):
            parent.touched |= not game.match.running
            if parent.contest.kind is Kind.TOURNAMENT:
                tournaments.share_pauses(game)
    for room in [room for room in club.rooms.values() if room.touched and room.match.contest and room.available]:
        _advance(club, room)
        room.match.wake(_alarm(club, room))


def keep_time(club: Club, room: Room) -> None:
    """After a complete fetch, when no move can be on its way in. `advance_all` must follow."""
    contest, room.touched = room.contest, True
    if contest.kind is Kind.DAILY:
        daily.keep_time(club, room)
        return
    if room.match.running and contest.kind is Kind.PUZZLE:
        puzzles.keep_time(club, room)
    _advance(club, room)
    if not room.match.running and (due := seasons.repeats_at(club, room)) and due <= club.now:
        seasons.repeat(club, room, due)


def _advance(club: Club, room: Room) -> None:
    kind = room.contest.kind
    if room.match.running and kind is Kind.TOURNAMENT:
        tournaments.go_on(club, room)
    elif room.match.running:
        if kind is Kind.DAILY:
            daily.keep_streaks(club, room)
        puzzles.hear(club, room)
        if kind is Kind.PUZZLE and puzzles.is_played_out(room):
            room.stop()
    if not (room.match.running or room.contest.is_settled):
        _settle(club, room)


def _settle(club: Club, room: Room) -> None:
    contest = room.contest
    contest.is_settled = True
    (tournaments.close_games if contest.kind is Kind.TOURNAMENT else puzzles.close_tables)(club, room)
    if contest.kind is not Kind.DAILY:
        seasons.add_to_season(room)
    for member in room.match.members:
        if contest.kind is Kind.DAILY:
            member.owed = Owed.NOTHING
        elif room.is_host(member):
            member.owed = Owed.TURN
        elif member.standing is Standing.OUT and not member.removed:
            # A stranger who ignored the invitation was promised that this would do.
            is_known = room.match.host in room.player_of(member).hosts and not member.declined
            is_last = member is room.member_of(room.player_of(member))
            member.owed = Owed.TURN if is_known and is_last and contest.dealt else Owed.NOTHING


def _alarm(club: Club, room: Room) -> float | None:
    if room.contest.kind is Kind.DAILY:
        return daily.alarm(club, room)
    return puzzles.alarm(room) if room.match.running else seasons.repeats_at(club, room)
