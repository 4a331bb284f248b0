"""Moves, queries and previews."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from mailgame.club.commands.transcript import Look
from mailgame.club.commands.visit import Visit, check_running, check_taking_part
from mailgame.club.erasure import note_free_text
from mailgame.club.rooms.move_log import typed_move
from mailgame.club.rooms.room import Place, Room
from mailgame.core.errors import Refusal
from mailgame.core.events import Seat
from mailgame.core.notice import Happened, Headline
from mailgame.core.said import said
from mailgame.games import IllegalMove, Step, Timing
from mailgame.games.planning import Unplanned, read_plan
from mailgame.reading import Play, Verb
from mailgame.store import Member, Standing
from mailgame.store.records import Act, Logged


def play_move(visit: Visit, line: Play, source: str) -> None:
    room, member = place = visit.enter(source, partial(_could_be_for, line))  # the game that it is meant for
    move = line.moves[room.match.id]  # Each of the sender's games has read the line in its own way.
    seat = _seat_or_refusal(visit, place, line, source)
    logged = _logged_unless_stale(visit, place, line, seat)  # A stale move answers an old position.
    with _saving_if_game_asks_back(place, line, logged), _offering_a_plan_if_early(place, line):
        step = room.game.apply(room.state, seat, move, room.rng())  # It changes nothing, or raises `IllegalMove`.
    if line.preview or room.game.timing(move) is Timing.QUERY or step.state == room.state:
        _only_show(visit, place, line, source, step, logged)
    else:
        if not visit.sittings[member.key].moves:  # A mail's first move outdates plans typed under older mails.
            member.plans_from = member.asked_under
        room.make_step(step, logged, member)
        _note_played(visit, place, line, step)


def _could_be_for(line: Play, room: Room, member: Member) -> bool:
    if len(line.moves) == 1:
        return room.match.id in line.moves
    return member in room.people and room.step_of(member, line.moves.get(room.match.id)) is not None


def _seat_or_refusal(visit: Visit, place: Place, line: Play, source: str) -> Seat:
    room, member = place
    is_query = room.game.timing(line.moves[room.match.id]) is Timing.QUERY
    if not (is_query and member.seat is not None and member.standing is not Standing.OUT):
        if (again := visit.club.place(room.match.rematch, visit.player)) and again.room.match.running:
            why, there = said("home.rematch_runs", game=again.room.label), f"game {again.room.match.id}: {source}"
            raise Refusal(said("table.over", game=room.label), details=[why], suggestions=[there])
        check_running(room)
        check_taking_part(room, member)
    if member.seat is None:
        raise Refusal(said("table.host_only", game=room.label), suggestions=["board", "help"])
    proposal = room.match.proposal
    if line.typed.text in (Verb.YES, Verb.NO) and proposal and member.key not in proposal.agreed:
        raise Refusal(said("table.game_or_proposal"), suggestions=["agree", "disagree"])
    return member.seat


def _logged_unless_stale(visit: Visit, place: Place, line: Play, seat: Seat) -> Logged:
    """The move as the log will have it. It is checked against the mail's other moves, and the mail answered."""
    (room, member), table = place, visit.sender.context.table(place)
    move = line.moves[room.match.id]
    room.game.check_mail([*visit.sittings[member.key].moves, move], table.view)
    if room.game.timing(move) is Timing.DECISION and not line.preview:
        with _offering_a_plan_if_early(place, line):
            visit.check_fresh(room, member)
    typed = replace(line.typed, before_offer=table.before_offer, before_decision=table.before_decision)
    return typed_move(room.game, table.view, seat, move, typed)


def _only_show(visit: Visit, place: Place, line: Play, source: str, step: Step[Any], logged: Logged) -> None:
    room, member = place
    happened = Happened(tuple(event for event in step.events if event.seen_by(member.seat)))
    if room.game.timing(line.moves[room.match.id]) is Timing.QUERY:
        visit.show(Look(room, source, (happened,)))
        if step.state != room.state and room.match.running:
            room.keep_and_log(step.state, replace(logged, act=Act.NOTED), member)
    elif line.preview:
        if step.reveals:
            raise Refusal(said("table.no_preview"))
        caption = Headline(said("table.preview", line=line.typed.text))
        visit.show(Look(room, source, (caption, happened), room.game.view(step.state, member.seat), room.match.steps))
        return
    else:  # Such as a repeated guess: there is nothing to undo, and an open proposal still stands.
        room.record(step.events)
    _note_played(visit, place, line, step)


def _note_played(visit: Visit, place: Place, line: Play, step: Step[Any]) -> None:
    (room, member), move = place, line.moves[place.room.match.id]
    if step.offers:
        room.number_offer(member)
    visit.sittings[member.key].moves.append(move)
    visit.sittings[member.key].has_revealed |= step.reveals
    if room.game.timing(move) is not Timing.QUERY:
        note_free_text(room, member, line.typed.original)


@contextmanager
def _saving_if_game_asks_back(place: Place, line: Play, logged: Logged) -> Iterator[None]:
    """A game may keep a move that it refuses, and ask what was meant."""
    room, member = place
    try:
        yield
    except IllegalMove as illegal:
        if illegal.remember is not None and not line.preview and room.match.running:
            room.keep_and_log(illegal.remember, replace(logged, act=Act.REFUSED), member)
            room.renumber_decisions()
            room.number_offer(member)
            note_free_text(room, member, line.typed.original)
        raise


@contextmanager
def _offering_a_plan_if_early(place: Place, line: Play) -> Iterator[None]:
    """For a move that is refused out of turn."""
    (room, member), move = place, line.moves[place.room.match.id]
    try:
        yield
    except Refusal as refusal:
        is_early = room.match.running and member.asked is None and not line.preview and not refusal.suggestions
        if is_early and room.game.can_wait(move, view := room.view(member)):
            text = room.game.spell(move, view) or line.typed.text
            own = (logged.text for logged in reversed(room.work.moves(room.match)) if logged.seat == member.seat)
            with suppress(Unplanned):
                if text != next(own, None) and read_plan(f"next {text}", room.game, view):
                    refusal.said_details += (said("plans.offer"),)
                    refusal.suggestions = (f"next {text}",)
        raise
