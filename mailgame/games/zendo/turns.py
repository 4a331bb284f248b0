"""Whose turn it is: what happens by itself after a move, when a player is missing, and by the host's word."""

from random import Random

from msgspec.structs import replace

from mailgame.core.said import said
from mailgame.games import Absence, Close, Handover, HostAction, IllegalMove, Latecomer, Seat, Step, Weight
from mailgame.games.zendo import publishing
from mailgame.games.zendo.lab import Lab
from mailgame.games.zendo.specimens import ANYTHING
from mailgame.games.zendo.zendo_state import Ending, Phase, Scientist, State

ORDERS = ("turns", "free")
MOST_IN_TURNS = 6


def settle(lab: Lab) -> None:
    if lab.state.ending:
        return
    people = lab.state.people
    if not lab.state.active:
        lab.end(Ending.UNSOLVED)
    elif people and all(person.silent for person in people):
        lab.end(Ending.SILENCE)
    elif lab.state.table:
        conference = lab.state.conference
        if conference and conference.row is None and not lab.state.yet_to_conjecture:
            lab.close_conference()
        publishing.release_held(lab)
        for scientist in lab.state.active:
            if scientist.draft and scientist.draft.publishing and not lab.state.can_pay(scientist):
                lab.close_offer(scientist.seat)
        if not lab.state.ending:
            _move_turn(lab)


def _move_turn(lab: Lab) -> None:
    state = lab.state
    holder = lab.scientist(state.turn)
    if not state.in_turns:
        # Kept ready for a latecomer or the host to bring turns back.
        if state.conference:
            lab.change(turn=state.conference.organiser, phase=Phase.CONFERRED)
        else:
            lab.change(turn=holder.seat if holder.active else state.active[0].seat, phase=Phase.FRESH)
        return
    if state.awaits_verdict(holder.seat):
        return
    if holder.active and (state.phase is Phase.FRESH or (state.phase is Phase.CONFERRED and holder.grants)):
        return
    seats = [scientist.seat for scientist in state.active]
    following = next((seat for seat in seats if seat > holder.seat), seats[0])
    lab.change(turn=following, turns=state.turns + 1, phase=Phase.FRESH)


def absent(state: State, seat: Seat, why: Absence, rng: Random) -> Step[State]:
    lab, handover = Lab(state, rng), Handover.NOTHING
    if state.is_universe(seat):
        _universe_absent(lab, why)
    elif why is Absence.LEFT:
        handover = _leave(lab, seat)
    elif state.conference and seat in state.yet_to_conjecture:
        lab.change(conference=replace(state.conference, excused=(*state.conference.excused, seat)))
        lab.close_offer(seat)
    elif not state.in_turns or state.turn == seat:
        # Someone who held a conference this turn and then did not publish has not been silent.
        if why is Absence.TIMED_OUT and not (state.in_turns and state.phase is Phase.CONFERRED):
            lab.change_scientist(seat, silent=True)
        lab.change(phase=Phase.DONE)
    settle(lab)
    return replace(lab.step(), handover=handover)


def _universe_absent(lab: Lab, why: Absence) -> None:
    state = lab.state
    if why is Absence.LEFT:
        lab.change(universe_draft=None)
    if state.secret.law is not None:
        # The server marks, so only appeals go unheard.
        lab.change(universe_left=why is Absence.LEFT)
        while (index := lab.state.next_theory) is not None:
            publishing.hand_back(lab, index)
    elif why is Absence.LEFT or state.universe_misses:
        lab.end(Ending.NO_UNIVERSE)
    else:
        lab.change(universe_misses=1)
        lab.tell("warned", only=0)


def _leave(lab: Lab, seat: Seat) -> Handover:
    state = lab.state
    lab.change_scientists(silent=False)
    lab.change_scientist(seat, draft=None, checked=(), held=(), holds_pass=False)
    if state.options.world != ANYTHING and any(person.seat != seat for person in state.people):
        lab.change_scientist(seat, bot=True)
        return Handover.BOT
    lab.change_scientist(seat, active=False)
    return Handover.NOTHING


def administer(state: State, action: HostAction, rng: Random) -> Step[State]:
    lab = Lab(state, rng)
    if state.ending:
        raise IllegalMove(said("zendo.over"))
    if isinstance(action, Latecomer):
        lab.change(scientists=(*state.scientists, Scientist(action.seat)))
    elif isinstance(action, Close):
        if not state.yet_to_conjecture:
            raise IllegalMove(said("zendo.nothing_to_close"))
        lab.close_conference()
    elif action.name != "order" or action.value not in ORDERS:
        raise IllegalMove(said("zendo.cannot_set"), suggestions=[f"set order={order}" for order in ORDERS])
    elif (action.value == "free") == state.options.free_order:
        raise IllegalMove(said("zendo.same_order", order=action.value))
    else:
        lab.change(options=replace(state.options, free_order=action.value == "free"), turns=state.turns + 1)
        lab.change_scientists(silent=False)
        lab.tell("reordered", wakes_all=True, weight=Weight.ASIDE, free=action.value == "free")
    settle(lab)
    return lab.step()
