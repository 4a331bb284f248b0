"""`standings`, `results`, and `puzzle` for the law of the day."""

from collections.abc import Callable

from mailgame.club.commands.visit import Visit, check_running
from mailgame.club.contests import daily, reports
from mailgame.club.contests.spreadsheet import results_of
from mailgame.club.rooms.room import Place, Room
from mailgame.core.errors import Refusal
from mailgame.core.notice import Paragraph
from mailgame.core.said import Said, said
from mailgame.reading import Command, Verb
from mailgame.store import Member, Role
from mailgame.store.records import Form

_LATEST = 40


def _meant(visit: Visit, command: Command, fits: Callable[[Room], bool], refusal: Said) -> Place:
    """The one that is numbered, or whose mail this answers; else the sender's only running one, or their last."""
    club, player, number = visit.club, visit.player, command.number
    here = visit.place and club.in_parent(visit.place)
    if not (here and fits(here.room) and number in (None, here.room.match.id)):
        places = [club.place(number, player)] if number else [*club.ended(player, _LATEST), *club.running(player)]
        wholes = {whole.room: whole for whole in map(club.in_parent, filter(None, places)) if fits(whole.room)}
        found = [whole for whole in wholes.values() if whole.room.match.running] or list(wholes.values())[-1:]
        if len(found) != 1:
            visit.prove()
            lines = [f"{command.verb} {room.match.id}" for room, _ in found]
            labels = [room.label for room, _ in found]
            raise Refusal(said("table.which_game") if found else refusal, details=labels, suggestions=lines)
        visit.place = club.at_table(here := found[0])
    visit.enter(command.verb, to_look=True)
    return here


def standings(visit: Visit, command: Command) -> None:
    room = visit.club.numbered(command.number)
    if room and room.match.contest and room.match.public and not room.member_of(visit.player):
        visit.prove()
        reader = Member("", visit.player.id, Role.WATCHER)
    else:
        room, reader = _meant(visit, command, lambda room: bool(room.match.contest), said("contest.none"))
    if reader.removed:
        raise Refusal(said("table.no_longer_in", game=room.label))
    headline = said("contest.standings_of", game=room.label, is_over=not room.match.running)
    visit.page(said("contest.standings"), headline, *reports.standings(room, reader))


def results(visit: Visit, command: Command) -> None:
    def is_own(room: Room) -> bool:
        return room.match.host == visit.player.id

    here = visit.room if command.number is None else None
    if here and not is_own(here):
        visit.enter("results", to_look=True)
        lines = ["standings"] * here.match.in_contest
        raise Refusal(said("contest.only_host", host=here.host.name, verb=command.verb), suggestions=lines)
    room, _ = _meant(visit, command, is_own, said("contest.no_results"))
    table = visit.club.numbered(room.contest.table_of(visit.player.id)) if room.match.contest else None
    found = results_of(visit.club, room)
    if room.match.contest and not table and any(showing.notes for *_, showing in found.rows):
        room.contest.host_has_seen = True
    blocks = reports.results(room, found, with_notes=not (table and table.match.running))
    visit.page(said("contest.results"), said("contest.results_of", game=room.label), *blocks)


def puzzle(visit: Visit, command: Command) -> None:
    club, player = visit.club, visit.player
    if command.text or visit.has_seen_a_game:
        visit.prove()
    if command.text == "off":
        if (latest := club.work.latest_daily()) and latest.contest:
            latest.contest.season.pop(player.id, None)
        visit.page(said("daily.subject"), said("daily.stopped"))
        return
    room = daily.todays(club)
    if not room.available:
        raise Refusal(said("joining.unavailable", number=room.match.id))
    contest, is_new = room.contest, not room.contest.table_of(player.id)
    if is_new:
        check_running(room)
    if command.text or (player.id in contest.season and visit.sender.is_proven):
        contest.season[player.id], room.touched = Form(), True
    if command.text:
        visit.show(Paragraph(said("daily.subscribed", most=daily.MOST_IGNORED)))
    place = daily.enter(club, room, player)
    if is_new and visit.sender.is_proven:
        visit.arrive(place)
        return
    # A mail that anyone could have forged must not spend the player's one attempt.
    visit.place = place
    visit.record(wanted=True)
    place.member.unproven |= is_new
    if not place.room.match.running:
        visit.tell(said("daily.had_it"), *reports.standings(room, club.in_parent(place).member))


HANDLERS = {Verb.STANDINGS: standings, Verb.RESULTS: results, Verb.PUZZLE: puzzle}
