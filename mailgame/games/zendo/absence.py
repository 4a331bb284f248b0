"""Missing players, and the host's powers."""

from msgspec.structs import replace

from mailgame.core.said import said
from mailgame.games import Absence, Close, Handover, HostAction, IllegalMove, Latecomer, Seat, Weight
from mailgame.games.zendo import publishing
from mailgame.games.zendo.lab import Lab
from mailgame.games.zendo.specimens import ANYTHING
from mailgame.games.zendo.zendo_state import Ending, Phase, Scientist

ORDERS = ("turns", "free")
MOST_IN_TURNS = 6


def absent(lab: Lab, seat: Seat, why: Absence) -> Handover:
    state = lab.state
    if state.is_universe(seat):
        _universe_absent(lab, why)
    elif why is Absence.LEFT:
        return _leave(lab, seat)
    elif state.conference and seat in state.yet_to_conjecture:
        lab.change(conference=replace(state.conference, excused=(*state.conference.excused, seat)))
        lab.close_offer(seat)
    elif not state.in_turns or state.turn == seat:
        # Someone who held a conference this turn and then did not publish has not been silent.
        if why is Absence.TIMED_OUT and not (state.in_turns and state.phase is Phase.CONFERRED):
            lab.change_scientist(seat, silent=True)
        lab.change(phase=Phase.DONE)
    return Handover.NOTHING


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


def administer(lab: Lab, action: HostAction) -> None:
    state = lab.state
    if state.ending:
        raise IllegalMove(said("zendo.over"))
    if isinstance(action, Latecomer):
        lab.change(scientists=(*state.scientists, Scientist(action.seat)))
    elif isinstance(action, Close):
        if not state.yet_to_conjecture:
            raise IllegalMove(said("zendo.nothing_to_close"))
        lab.close_conference()
    elif action.name != "order" or action.value not in ORDERS:
        raise IllegalMove(
            said("zendo.cannot_set"),
            suggestions=[f"set order={order}" for order in ORDERS],
        )
    elif (action.value == "free") == state.options.free_order:
        raise IllegalMove(said("zendo.same_order", order=action.value))
    else:
        lab.change(options=replace(state.options, free_order=action.value == "free"), turns=state.turns + 1)
        lab.change_scientists(silent=False)
        lab.tell("reordered", wakes_all=True, weight=Weight.ASIDE, free=action.value == "free")
