"""Creating a puzzle or a tournament."""

from collections.abc import Sequence

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.contests import puzzles
from mailgame.club.households import known_as
from mailgame.club.rooms.away import USED_IN_A_TOURNAMENT
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats.founding import DEFAULT_DEADLINE, empty_room
from mailgame.club.seats.inviting import invite
from mailgame.club.seats.seating import add_member
from mailgame.core.errors import Refusal
from mailgame.core.said import said
from mailgame.games import AnyGame, available_games, load_game
from mailgame.reading import New, Person
from mailgame.reading.new_game import MOST_ENTRANTS, PERIODS
from mailgame.store import Player, Role, Standing, Status
from mailgame.store.records import Contest, Kind

_PUBLIC_TOURNAMENT = 8


def check_terms(new: New, guests: int) -> None:
    game, people = load_game(new.game), guests + (new.contest == Kind.TOURNAMENT and new.playing)
    if new.bots or new.lead:
        raise Refusal(said("contest.no_such_option", kind=new.contest, option="bots" if new.bots else game.lead_role))
    if people > MOST_ENTRANTS:
        raise Refusal(said("contest.full", kind=new.contest, most=MOST_ENTRANTS))
    if new.seats and new.seats < people:
        raise Refusal(said("new.too_few_seats", seats=new.seats, named=people, role=game.role))
    if new.contest == Kind.TOURNAMENT:
        _check_tournament(game, new, people)
    elif not game.puzzle_columns:
        titles = [other.title for other in available_games() if other.puzzle_columns]
        raise Refusal(said("contest.no_puzzle", title=game.title, titles=titles))
    elif new.every and (new.deadline or 0) > PERIODS[new.every]:
        raise Refusal(said("contest.too_long", every=new.every))
    elif not (guests or new.seats or new.public) and (new.setup.lines or not new.playing):
        raise Refusal(said("contest.players_wanted", kind=new.contest))


def _check_tournament(game: AnyGame, new: New, people: int) -> None:
    if new.setup.lines:
        raise Refusal(said("contest.no_secret", keyword=next(iter(new.setup.lines))))
    plan = game.seats(game.parse_setup(replace(new.setup, led=game.duel_is_led)))
    if plan.led != game.duel_is_led or not plan.least <= 2 - plan.led <= plan.most:
        raise Refusal(said("contest.not_for_two", title=game.title))
    if new.deadline == 0:
        raise Refusal(said("contest.deadline_needed"))
    if max(people, new.seats or 0) < 2 and (new.seats or not new.public):
        raise Refusal(said("contest.players_wanted", kind=new.contest))


def stage(club: Club, host: Player, new: New, guests: Sequence[Person], met: Sequence[str] = ()) -> Place:
    """Invite the guests, and return the host's place. A secret that cannot be dealt is refused before any change."""
    contest = Contest(Kind(new.contest), host_plays=new.playing, every=PERIODS.get(new.every, 0))
    is_puzzle = contest.kind is Kind.PUZZLE
    if is_puzzle:
        known = filter(None, (host, *(known_as(club, guest) for guest in guests)))
        avoided = {name for player in known for name in player.met.get(new.game, ())}
        puzzles.deal(club, contest, new, met, avoided)
        contest.lasts = new.deadline or contest.every or (DEFAULT_DEADLINE if new.deadline is None else 0)
        contest.closes_after = contest.lasts or None
    open_to_all = MOST_ENTRANTS if is_puzzle else _PUBLIC_TOURNAMENT * (not guests)
    room = empty_room(club, host, new, new.seats or open_to_all * new.public)
    room.match.contest = contest
    if is_puzzle:
        room.match.status, room.match.deadline = Status.PLAYING, 0
    hosting = add_member(room, host, Role.PLAYER if new.playing and not is_puzzle else Role.HOST, Standing.IN)
    invite_all(club, room, guests)
    return Place(room, hosting)


def invite_all(club: Club, room: Room, guests: Sequence[Person]) -> list[Player]:
    invited = [invite(club, room, room.host, guest) for guest in guests]
    for member in room.match.members:
        member.away_used = max(member.away_used, USED_IN_A_TOURNAMENT)
    room.renumber_decisions()
    return invited
