"""Looking at a game from outside the mail, changing nothing."""

from typing import Any

from msgspec.structs import replace

from mailgame.app.app import App
from mailgame.club.club import Club
from mailgame.club.households import known_as
from mailgame.club.post.notices import position_notice
from mailgame.club.rooms.room import Room
from mailgame.club.summary import report
from mailgame.core.errors import MailgameError
from mailgame.core.marks import CLOSING_LINE
from mailgame.games import match_fault
from mailgame.reading import Person
from mailgame.render import Renderer
from mailgame.store import Member, Work


def game_report(app: App, number: int, address: str | None = None) -> dict[str, Any]:
    return report(*_find(app, number, address))


def game_results(app: App, number: int) -> bytes:
    from mailgame.club.contests.spreadsheet import as_csv, results_of

    club, room, _ = _find(app, number, None)
    return as_csv(results_of(club, club.numbered(room.match.parent) or room))


def game_text(app: App, number: int, address: str | None = None) -> str:
    _, room, member = _find(app, number, address)
    if fault := match_fault(room.match.game, room.match.options):
        raise MailgameError(fault)
    notice = position_notice(room, member)
    if room.match.contest:
        from mailgame.club.contests.reports import standings

        notice = replace(notice, blocks=tuple(standings(room, None)))
    text = Renderer(app.config.address, app.config.policy.plus_addressing).render(notice).text
    return text.replace(CLOSING_LINE, "").strip()


def find_room(club: Club, number: int) -> Room:
    room = club.numbered(number)
    if room is None:
        raise MailgameError(f"There is no game {number} in {club.config.data_dir}. `mailgame games --all` lists them.")
    return room


def _find(app: App, number: int, address: str | None) -> tuple[Club, Room, Member | None]:
    club = Club(app.config, Work(app.database, app.clock()), app.new_seed)
    room = find_room(club, number)
    if address is None:
        return club, room, None
    name, _, bare = address.rpartition("<")
    player = known_as(club, Person(bare.strip("> ").lower(), name.strip()))
    sharers = [player, *(club.household(player) if not name else ())] if player else []
    member = next(filter(None, map(room.member_of, sharers)), None)
    if member is None:
        raise MailgameError(f"{address} is not in game {number}. Leave out --as to see it as the public does.")
    return club, room, member
