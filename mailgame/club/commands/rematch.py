"""`rematch`: the same game again, with the seats moved round by one, and any options of `new` changed."""

import re

from msgspec.structs import asdict, replace

from mailgame.club.commands.joining import accept
from mailgame.club.commands.naming import find_member, lineup_of
from mailgame.club.commands.new import new_game, open_game, spell_new
from mailgame.club.commands.visit import Visit
from mailgame.club.formatting import plain_name
from mailgame.club.rooms.room import Room
from mailgame.core.errors import Refusal
from mailgame.core.said import said
from mailgame.games import Level, load_game
from mailgame.reading import Command, New, Person, Verb
from mailgame.reading.new_game import read_options
from mailgame.store import Member, Player, Role, Standing
from mailgame.store.records import Kind


def rematch(visit: Visit, command: Command) -> None:
    room, member = visit.enter("rematch", lambda room, _: not room.match.running)
    match, command = room.match, _with_level_named(visit, room, command)
    if match.contest and match.contest.kind is not Kind.DAILY and not match.running:
        _another_contest(visit, room, command)
        return
    if match.running and member in room.people and not match.in_contest:
        raise _terms_are_fixed(room, member, command)
    left_out = [_left_out(room, member, person) for person in command.people]
    if match.running or room.state is None:
        raise Refusal(said("new.not_played_out", game=room.label))
    if member.role is Role.WATCHER or member.standing is Standing.OUT:
        raise Refusal(said("new.only_players", game=room.label))
    again = visit.club.place(match.rematch, visit.player)
    if again and again.room.match.running and not any(map(again.room.member_of, left_out)):
        if _changed(_terms_of(again.room), command) != _terms_of(again.room):
            raise _terms_are_fixed(room, member, command, again.room)
        # Two players who both ask for it get one game.
        visit.place, visit.sittings[again.member.key].has_key = again, True
        accept(visit, command)
        return
    new, lineup = _changed(_terms_of(room), command), lineup_of(room, visit.player, left_out)
    names = [plain_name(name) for each in room.names_of(room.seated) for name in (each, each.partition(" ")[0])]
    new = replace(new, guests=tuple(each for each in new.guests if each.address or plain_name(each.name) not in names))
    if new.guests or new.lead or new.seats or new.contest or new.bots is not None or not new.playing:
        # With other seats, it is a new game for the same people.
        earlier = (match.id,) * (len([*filter(None, lineup)]) > 1 and not left_out)
        staying = [Person("", each.name) for each in lineup if each and left_out]
        new_game(visit, replace(new, earlier=earlier, guests=(*staying, *new.guests)), Verb.REMATCH)
        match.rematch = visit.room.match.id if visit.room and visit.room is not room else match.rematch
        return
    people = [place for place, person in enumerate(lineup) if person]
    led = room.lead is not None and bool(people)
    # The lead must be a person, so there the turn passes to the next person and not to the next seat.
    shift = (people[1:] or people)[0] if led else 1
    lineup = lineup[shift:] + lineup[:shift]
    setup = replace(new.setup, led=led)
    if len(lineup) - led < room.game.seats(room.game.parse_setup(setup)).least:
        raise Refusal(said("new.too_few_left"), suggestions=[f"new {match.game}"])
    roles = [Role.LEAD] * led + [Role.PLAYER] * (len(lineup) - led)
    sequel = open_game(visit, replace(new, setup=setup), list(zip(lineup, roles, strict=True))).match
    match.rematch = sequel.id
    for each in sequel.members:
        each.is_asked_back = True


def _left_out(room: Room, asker: Member, person: Person) -> Player:
    others = [each for each in room.seated if each.player and each is not asker]
    member = find_member(room, person.address or person.name, f"{Verb.REMATCH} without", others)
    return room.player_of(member)


def _with_level_named(visit: Visit, room: Room, command: Command) -> Command:
    """`harder` and `easier` are one level from this game's own, as far as the levels go."""
    if not (step := re.search(r"(?i)(?<!\S)(?:(harder)|easier)(?![\w@.])", command.text)):
        return command
    levels, own = list(Level), room.setup.level or room.game.usual_level
    level = levels[min(levels.index(own) + 1, len(levels) - 1) if step[1] else max(levels.index(own) - 1, 0)]
    if level == own:
        visit.tell(said("solo.last_level", level=level, is_top=bool(step[1])))
    return replace(command, text=command.text.replace(step[0], level, 1))


def _terms_of(room: Room) -> New:
    setup, match = replace(room.setup, lines={}, led=False), room.match
    return New(match.game, setup, level=setup.level, deadline=match.deadline, public=match.public)


def _changed(terms: New, command: Command) -> New:
    """With the options that follow `rematch`."""
    try:
        asked = read_options(load_game(terms.game), command.text)
    except Refusal as refusal:
        lines = [line.replace(f"new {terms.game}", Verb.REMATCH, 1) for line in refusal.suggestions]
        raise Refusal(refusal.said, details=refusal.said_details, suggestions=lines) from None
    untyped = asdict(New(terms.game, asked.setup))
    typed = {name: value for name, value in asdict(asked).items() if value != untyped[name]}
    if re.search(r"(?i)\b(?:public|private)\b", command.text):
        typed["public"] = asked.public
    options, level = terms.setup.options | asked.setup.options, asked.level or terms.level
    return replace(terms, setup=replace(terms.setup, options=options, level=level, led=asked.setup.led), **typed)


def _terms_are_fixed(room: Room, member: Member, command: Command, running: Room | None = None) -> Refusal:
    """It suggests the `new` for the same game and company, with what was asked for."""
    if command.people and room.state is None:
        lines = "\n".join(f"{Verb.REMOVE} {each.address or each.name}" for each in command.people)
        return Refusal(said("new.not_played_out", game=room.label), suggestions=[lines])
    left_out = [member.player, *(_left_out(room, member, person).id for person in command.people)]
    terms, others = _terms_of(room), [each for each in room.present(Role.PLAYER) if each.player not in left_out]
    friends = [Person("", name) for name in room.names_of(each for each in others if each.player)]
    bots, lead = len(others) - len(friends), room.lead and Person("", room.name_of(room.lead).split()[0])
    usual_bots = 0 if friends or lead else room.game.seats(room.options).bots_when_alone
    terms = replace(
        terms,
        guests=() if room.state is None else tuple(friends),
        earlier=(room.match.id,) if room.state is None else (),
        lead=Person("", "me") if member is room.lead else lead,
        bots=None if bots == usual_bots else bots,
        playing=member.role is not Role.HOST,
    )
    reason = said("new.terms_fixed", game=(running or room).label, is_forming=(running or room).state is None)
    calling_off = [Verb.END] if room.state is None and room.is_host(member) else []
    return Refusal(reason, suggestions=["\n".join((*calling_off, spell_new(_changed(terms, command))))])


def _another_contest(visit: Visit, room: Room, command: Command) -> None:
    from mailgame.club.contests import seasons

    if command.people:
        raise Refusal(said("new.contest_without"))
    if room.match.host != visit.player.id:
        raise Refusal(said("contest.only_host", host=room.host.name, verb=Verb.REMATCH))
    latest = seasons.latest_edition(visit.club, room)
    again = visit.club.numbered(room.match.rematch) or latest
    if again.match.running or seasons.repeats_at(visit.club, latest):
        raise Refusal(said("contest.has_sequel", game=again.label if again.match.running else ""))
    new = replace(_changed(seasons.same_terms(latest), command), earlier=(latest.match.id,))
    new_game(visit, new, Verb.REMATCH)
    assert visit.room is not None
    room.match.rematch = visit.room.match.id
