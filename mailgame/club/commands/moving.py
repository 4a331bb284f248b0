"""Moves, queries and previews."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from mailgame.club.commands.transcript import Look
from mailgame.club.commands.visit import Visit, check_running, check_taking_part
from mailgame.club.erasure import note_free_text
from mailgame.club.rooms.move_log import typed_move
from mailgame.club.rooms.room import Place, Room
from mailgame.core.errors import Refusal
from mailgame.core.notice import Happened, Headline
from mailgame.core.said import said
from mailgame.games import IllegalMove, Timing
from mailgame.games.planning import Unplanned, read_plan
from mailgame.reading import Play, Verb
from mailgame.store import Member, Standing
from mailgame.store.records import Act


def play(visit: Visit, line: Play, source: str) -> None:
    def fits(room: Room, member: Member) -> bool:
        if len(line.moves) == 1:
            return room.match.id in line.moves
        return member in room.people and room.step_of(member, line.moves.get(room.match.id)) is not None

    room, member = place = visit.enter(source, fits)
    move = line.moves[room.match.id]
    timing = room.game.timing(move)
    only_asks = timing is Timing.QUERY and member.seat is not None and member.standing is not Standing.OUT
    if not only_asks:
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
    earlier, table = visit.sittings[member.key].moves, visit.sender.context.table(place)
    room.game.check_mail([*earlier, move], table.view)
    if timing is Timing.DECISION and not line.preview:
        with _offering_a_plan(place, move, line):
            visit.check_fresh(room, member)
    typed = replace(line.typed, before_offer=table.before_offer, before_decision=table.before_decision)
    logged = typed_move(room.game, table.view, member.seat, move, typed)
    try:
        with _offering_a_plan(place, move, line):
            step = room.game.apply(room.state, member.seat, move, room.rng())
    except IllegalMove as illegal:
        if illegal.remember is not None and not line.preview and room.match.running:
            room.change(illegal.remember, replace(logged, act=Act.REFUSED), member)
            room.renumber()
            room.number_offer(member)
            note_free_text(room, member, line.typed.original)
        raise
    happened = Happened(tuple(event for event in step.events if event.seen_by(member.seat)))
    if timing is Timing.QUERY:
        visit.show(Look(room, source, (happened,)))
        if step.state != room.state and room.match.running:
            room.change(step.state, replace(logged, act=Act.NOTED), member)
    elif line.preview:
        if step.reveals:
            raise Refusal(said("table.no_preview"))
        caption = Headline(said("table.preview", line=line.typed.text))
        visit.show(Look(room, source, (caption, happened), room.game.view(step.state, member.seat), room.match.steps))
        return
    elif step.state == room.state:
        # Such as a repeated guess: there is nothing to undo, and an open proposal still stands.
        room.record(step.events)
    else:
        member.plans_from = member.plans_from if earlier else member.asked_under
        room.take(step, logged, member)
    if step.offers:
        room.number_offer(member)
    earlier.append(move)
    if timing is not Timing.QUERY:
        note_free_text(room, member, line.typed.original)


@contextmanager
def _offering_a_plan(place: Place, move: Any, line: Play) -> Iterator[None]:
    """For a move that is refused out of turn."""
    room, member = place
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
