"""Moves sent ahead, which are played when their turn comes. Only a plan's owner is told that there was one."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from mailgame.club.rooms.move_log import typed_move
from mailgame.club.rooms.room import Room
from mailgame.core.events import Event, Weight
from mailgame.core.planned import Turn
from mailgame.games import AnyGame, Step, Typed
from mailgame.games.planning import move_in
from mailgame.store import Member, Standing
from mailgame.store.records import Act, Owed, Plan

_EVENTS_READ = 200


def follow_plans(room: Room) -> None:
    while member := next(filter(_is_due, room.match.members), None):
        _follow(room, member)
    for member in room.match.members:
        if member.bot or member.standing is not Standing.IN or not room.match.running:
            member.plans = []


def drop_all_plans(room: Room) -> None:
    """After an `undo` or a restore. Those that are still on their way are for the old position too."""
    for member in room.people:
        if member.plans:
            _tell(room, member, "plan_undone")
        member.plans, member.plans_from = [], member.asked_under


def _is_due(member: Member) -> bool:
    is_asked = member.asked is not None and member.standing is Standing.IN and not member.bot
    return is_asked and any(plan.after < member.asked_under for plan in member.plans)


def _follow(room: Room, member: Member) -> None:
    due = [plan for plan in member.plans if plan.after < member.asked_under]
    member.plans = [plan for plan in member.plans if plan not in due]
    sight, proposal = _Sight(room, member), room.match.proposal
    # A move would make an open proposal lapse unseen.
    may_move = proposal is None or member.key in proposal.agreed
    fitting = [plan for plan in due if may_move and sight.fits(plan.turns[0])]
    fitting.sort(key=lambda plan: not plan.turns[0].conditions)
    moves = [[move_in(line, room.game, sight.view) for line in plan.turns[0].moves] for plan in fitting]
    for plan, choices in zip(fitting, moves, strict=True):
        for line, move in zip(plan.turns[0].moves, choices, strict=True):
            if (step := room.step_of(member, move)) and not step.offers and step.state != room.state:
                going_on = (other.turns[1:] for other, its in zip(fitting, moves, strict=True) if move in its)
                member.plans += [Plan(turns, member.asked_under) for turns in going_on if turns]
                _play(room, member, step, move, line)
                return
    _tell(room, member, "plan_dropped", for_proposal=not may_move)


def _play(room: Room, member: Member, step: Step[Any], move: Any, line: str) -> None:
    logged = typed_move(room.game, room.view(member), member.seat or 0, move, Typed.of(line))
    _tell(room, member, "plan_played", line=logged.text)
    room.make_step(step, logged, member)
    member.plans_from = member.decision
    if member.asked is None and room.match.running:
        # The turn that they were to be told of is over.
        news = room.events_for(member, member.told)
        is_woken = any(event.wakes_all or member.seat in event.wakes for event in news)
        member.owed = Owed.NEWS if is_woken or not room.player_of(member).quiet else Owed.NOTHING


def _tell(room: Room, member: Member, kind: str, **data: Any) -> None:
    event = Event(kind, member.seat, data, visible_to=(member.seat or 0,), weight=Weight.ASIDE, by_club=True)
    room.record([event], author=member.player)


def shows_moves(game: AnyGame) -> bool:
    """A game with secrets must say which of its events tell a move."""
    return bool(game.told_moves) or not game.has_secrets


class _Sight:
    """What a member can see at the start of their turn, which is all that their plan's conditions may go by."""

    def __init__(self, room: Room, member: Member) -> None:
        self._room, self._member = room, member
        self.view = room.view(member)

    def fits(self, turn: Turn) -> bool:
        """Conditions that are moves must be the latest, in their order."""
        game, view, earlier = self._room.game, self.view, 0
        for forms in reversed(turn.conditions):
            answers = [game.holds(form, view) for form in forms]
            if any(answers):
                continue
            named = [move_in(form, game, view) for form, answer in zip(forms, answers, strict=True) if answer is None]
            earlier += 1
            made = move_in(self._moves[-earlier], game, view) if named and earlier <= len(self._moves) else None
            if made is None or made not in named:
                return False
        return True

    @cached_property
    def _moves(self) -> list[str]:
        """The others' moves since the member's own last, or since an `undo`."""
        room, seat = self._room, self._member.seat
        events = room.work.events(room.match, max(room.match.events - _EVENTS_READ, 0))
        told: list[tuple[int | None, str]] = []
        for event in (event for event in events if event.seen_by(seat)):
            if event.by_club and event.kind == "undone":
                told = []
            elif not event.by_club and (form := room.game.told_moves.get(event.kind)):
                told.append((event.seat, form.format_map(defaultdict(str, event.data))))
        is_open = shows_moves(room.game) and all(event.by_club or event.visible_to is None for event in events)
        if is_open and not room.game.told_moves:
            log = (logged for logged in room.work.moves(room.match) if logged.act in (Act.MOVE, Act.UNDO))
            told = [(logged.seat if logged.act is Act.MOVE else seat, logged.text) for logged in log]
        own = max((place for place, (mover, _) in enumerate(told) if mover == seat), default=-1)
        return [line for _, line in told[own + 1 :]]
