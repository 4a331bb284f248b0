"""`rematch`: the same game again, with the seats moved round by one."""

from msgspec.structs import replace

from mailgame.club.commands.joining import accept
from mailgame.club.commands.naming import lineup_of
from mailgame.club.commands.new import new_game, open_game
from mailgame.club.commands.visit import Visit
from mailgame.club.rooms.room import Room
from mailgame.core.errors import Refusal
from mailgame.core.said import said
from mailgame.games import Level
from mailgame.reading import Command, New, Verb
from mailgame.store import Role, Standing
from mailgame.store.records import Kind


def rematch(visit: Visit, command: Command) -> None:
    room, member = visit.enter("rematch", lambda room, _: not room.match.running)
    match = room.match
    if match.contest and match.contest.kind is not Kind.DAILY and not match.running:
        _another_contest(visit, room, command)
        return
    if match.running or room.state is None:
        raise Refusal(said("new.not_played_out", game=room.label))
    if member.role is Role.WATCHER or member.standing is Standing.OUT:
        raise Refusal(said("new.only_players", game=room.label))
    again = visit.club.place(match.rematch, visit.player)
    if again and again.room.match.running:
        # Two players who both ask for it get one game.
        visit.place, visit.sittings[again.member.key].has_key = again, True
        accept(visit, command)
        return
    lineup = lineup_of(room, visit.player)
    people = [place for place, person in enumerate(lineup) if person]
    led = room.lead is not None and bool(people)
    # The lead must be a person, so there the turn passes to the next person and not to the next seat.
    shift = (people[1:] or people)[0] if led else 1
    lineup = lineup[shift:] + lineup[:shift]
    setup = replace(room.setup, lines={}, led=led, level=Level(command.text) if command.text else room.setup.level)
    if len(lineup) - led < room.game.seats(room.game.parse_setup(setup)).least:
        raise Refusal(said("new.too_few_left"), suggestions=[f"new {match.game}"])
    new = New(match.game, setup, level=setup.level, deadline=match.deadline, public=match.public)
    roles = [Role.LEAD] * led + [Role.PLAYER] * (len(lineup) - led)
    match.rematch = open_game(visit, new, list(zip(lineup, roles, strict=True))).match.id


def _another_contest(visit: Visit, room: Room, command: Command) -> None:
    from mailgame.club.contests import seasons

    if room.match.host != visit.player.id:
        raise Refusal(said("contest.only_host", host=room.host.name, verb=Verb.REMATCH))
    latest = seasons.latest_edition(visit.club, room)
    again = visit.club.numbered(room.match.rematch) or latest
    if again.match.running or seasons.repeats_at(visit.club, latest):
        raise Refusal(said("contest.has_sequel", game=again.label if again.match.running else ""))
    new = seasons.same_terms(latest)
    setup = replace(new.setup, level=Level(command.text) if command.text else new.level)
    new = replace(new, setup=setup, level=setup.level, earlier=(latest.match.id,))
    new_game(visit, new, Verb.REMATCH)
    assert visit.room is not None
    room.match.rematch = visit.room.match.id
