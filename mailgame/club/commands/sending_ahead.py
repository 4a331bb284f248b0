"""The commands that make, show and cancel plans."""

from msgspec.structs import replace

from mailgame.club.commands.visit import Visit, check_running, check_taking_part, is_playing
from mailgame.club.plans import shows_moves
from mailgame.club.rooms.room import Place, Room
from mailgame.core.errors import Refusal
from mailgame.core.notice import Headline, Rank
from mailgame.core.planned import Turn
from mailgame.core.said import said
from mailgame.games.planning import Unplanned, move_in, read_plan
from mailgame.reading import Command, Verb
from mailgame.store import Member
from mailgame.store.records import Plan

MOST_PLANS = 50


def make_plan(visit: Visit, command: Command) -> None:
    room, member = place = visit.enter(command.text, lambda *at: is_playing(*at) and _is_plan(command.text, *at))
    if not room.match.running and visit.sittings[member.key].moves:
        return  # The move above it has ended the game.
    check_running(room)
    check_taking_part(room, member)
    if member.seat is None or room.state is None:
        raise Refusal(said("plans.no_turns", game=room.label, early=room.state is None))
    view, sitting = room.view(member), visit.sittings[member.key]
    turns = read_plan(command.text, room.game, view)
    forms = (form for turn in turns for condition in turn.conditions for form in condition)
    if not shows_moves(room.game) and any(room.game.holds(form, view) is None for form in forms):
        raise Refusal(said("plans.hidden_moves", title=room.game.title))
    if member.asked is None and not command.text.startswith("then"):
        # A short form, such as a box without its board, is meant for the position that the next mover has now.
        spelt = tuple(tuple(_in_full(form, room, view) for form in forms) for forms in turns[0].conditions)
        turns = (replace(turns[0], conditions=spelt), *turns[1:])
    plan, replaced = Plan(turns, _after(visit, place, turns[0])), []
    if command.text.startswith("then"):
        if not sitting.plans:
            raise Refusal(said("plans.then_what"))
        plan, replaced = replace(sitting.plans[-1], turns=sitting.plans[-1].turns + turns), sitting.plans[-1:]
    # The lines of one mail make a choice. A later mail corrects an earlier one.
    replaced += [old for old in member.plans if old == plan or (old not in sitting.plans and _rivals(old, plan))]
    kept = [old for old in member.plans if old not in replaced]
    if len(kept) >= MOST_PLANS:
        raise Refusal(said("plans.too_many", most=MOST_PLANS), suggestions=["cancel plans"])
    member.plans, room.touched = [*kept, plan], True
    if not sitting.plans:
        visit.show(Headline(said("plans.noted"), Rank.LAST_RESORT))
    sitting.plans.append(plan)


def _in_full(condition: str, room: Room, view: object) -> str:
    move = move_in(condition, room.game, view) if room.game.holds(condition, view) is None else None
    return (None if move is None else room.game.spell(move, view)) or condition


def _is_plan(text: str, room: Room, member: Member) -> bool:
    try:
        return room.state is not None and bool(read_plan(text, room.game, room.view(member)))
    except Unplanned:
        return False


def _after(visit: Visit, place: Place, first: Turn) -> int:
    """A plan is for the first turn that its writer did not know of, even if that has come while it was on its way."""
    room, member = place
    sitting, context = visit.sittings[member.key], visit.sender.context
    # A plan that waited for `confirm` may be from turns ago.
    number = context.number_in(room, member) if visit.confirmed else context.numbers.get(room.match.id)
    if member.decision != sitting.arrived_at:
        has_seen_turn = member.asked_under <= (sitting.arrived_at or 0)
    elif number is None or member.plans_from <= number <= member.decision:
        has_seen_turn = context.has_seen_decision(room, member)
    else:
        raise Refusal(said("plans.outdated"))
    means_now = room.is_solo(member) and not first.conditions  # There is nobody to wait for.
    return member.asked_under - (member.asked is not None and (means_now or not has_seen_turn))


def _rivals(one: Plan, other: Plan) -> bool:
    """Whether they answer the same conditions with different moves."""
    parting = next(((a, b) for a, b in zip(one.turns, other.turns, strict=False) if a != b), None)
    return parting is not None and parting[0].conditions == parting[1].conditions


def _enter(visit: Visit, line: str) -> Member:
    return visit.enter(line, lambda room, member: bool(member.plans), to_look=line == "plans").member


def show_plans(visit: Visit, command: Command) -> None:
    """Every mail of the game lists them."""
    visit.tell(said("plans.these" if _enter(visit, "plans").plans else "plans.none"))


def cancel_plans(visit: Visit, command: Command) -> None:
    member = _enter(visit, "cancel plans")
    visit.note(said("plans.cancelled" if member.plans else "plans.none"))
    member.plans, visit.sittings[member.key].plans = [], []


HANDLERS = {Verb.PLAN: make_plan, Verb.PLANS: show_plans, Verb.CANCEL_PLANS: cancel_plans}
