"""Who may make which move, and which function plays it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from mailgame.core.said import Text, said
from mailgame.games import IllegalMove, Seat, Step, Timing
from mailgame.games.zendo import experiments, judging, moves, offers, publishing, sealing, turns
from mailgame.games.zendo.lab import Lab
from mailgame.games.zendo.moves import Move
from mailgame.games.zendo.zendo_state import Draft, State
from mailgame.games.zendo.zendo_view import View

MOST_IN_A_MAIL = 10

_Play = Callable[[Lab, Seat, Any], None]


def _give_up(lab: Lab, seat: Seat, move: moves.GiveUp) -> None:
    lab.change_scientist(seat, active=False)
    lab.tell("gave_up", seat)


def _spoiler(lab: Lab, seat: Seat, move: moves.Spoiler) -> None:
    state = lab.state
    if state.people and not state.ending:
        raise IllegalMove(said("zendo.no_spoiler"))
    if not state.secret.text:
        raise IllegalMove(said("zendo.no_law"))
    lab.tell("spoiled", seat, only=seat, law=state.secret.text)


def _answer(lab: Lab, seat: Seat, move: moves.Reading | moves.YesOrNo) -> None:
    draft = lab.state.draft_of(seat)
    if draft is None or not draft.readings:
        raise IllegalMove(said("zendo.no_offer"))
    offers.check_answer(draft, move)
    is_law = draft.publishing and lab.state.is_universe(seat)
    if isinstance(move, moves.YesOrNo) and not move.yes:
        (sealing.decline if is_law else publishing.decline)(lab, seat, draft)
    elif is_law:
        sealing.take_reading(lab, seat, draft, move)
    else:
        publishing.take_reading(lab, seat, draft, move)


_QUERIES: dict[type, _Play] = {moves.Check: publishing.check, moves.Spoiler: _spoiler}
_BY_ANYONE: dict[type, _Play] = {moves.Check: publishing.check, moves.Reading: _answer, moves.YesOrNo: _answer}
_BY_SCIENTISTS: dict[type, _Play] = {
    **_BY_ANYONE,
    moves.Experiment: experiments.experiment,
    moves.Confer: experiments.confer,
    moves.Verdict: experiments.conjecture,
    moves.Pass: experiments.pass_turn,
    moves.Publish: publishing.publish,
    moves.Appeal: publishing.appeal,
    moves.GiveUp: _give_up,
}
_BY_THE_UNIVERSE: dict[type, _Play] = {
    **_BY_ANYONE,
    moves.Verdict: judging.mark,
    moves.Remark: judging.remark,
    moves.Correct: judging.correct,
    moves.Refute: judging.refute,
    moves.Unclear: judging.unclear,
    moves.SetLaw: sealing.set_law,
    moves.SetExample: sealing.set_example,
}


def apply(state: State, seat: Seat, move: Move, rng: Random) -> Step[State]:
    lab = Lab(state, rng)
    if timing(move) is Timing.QUERY:
        _QUERIES[type(move)](lab, seat, move)
        return Step(lab.state, tuple(lab.events))
    if state.ending:
        raise IllegalMove(said("zendo.over"))
    if state.is_universe(seat):
        play = _BY_THE_UNIVERSE.get(type(move))
        if play is None:
            raise IllegalMove(said("zendo.not_scientist"))
    else:
        play = _BY_SCIENTISTS.get(type(move))
        scientist = state.scientist(seat)
        if play is None:
            raise IllegalMove(said("zendo.not_universe"))
        if scientist is None or not scientist.active:
            raise IllegalMove(said("zendo.not_playing"))
        if not state.table and type(move) not in _BY_ANYONE:
            raise IllegalMove(said("zendo.no_law_yet"))
        lab.change_scientist(seat, silent=False)
    heard, draft = lab.state, state.draft_of(seat)
    if draft and _supersedes(move, draft):
        lab.close_offer(seat)
    if isinstance(move, moves.Publish) and move.text not in map(str, lab.scientist(seat).checked):
        lab.change_scientist(seat, checked=())
    before = lab.state
    try:
        play(lab, seat, move)
    except IllegalMove as refusal:
        # Newer words supersede an offer even when they are refused.
        if refusal.remember is None and before != heard:
            refusal.remember = before
        raise
    turns.settle(lab)
    return lab.step()


def _supersedes(move: Move, draft: Draft) -> bool:
    if isinstance(move, moves.Verdict):
        return not draft.publishing  # or a check that was never answered would put every later `yes` in doubt
    return isinstance(move, moves.Publish | moves.Check | moves.SetLaw | moves.Pass)


def timing(move: Move) -> Timing:
    """An offer outlasts the decision, and knows for itself when an answer is outdated."""
    match move:
        case moves.Spoiler() | moves.Check(supersedes=False):
            return Timing.QUERY
        case moves.Verdict(experiment=None) | moves.Pass() | moves.GiveUp():
            return Timing.DECISION
    return Timing.DECISION if isinstance(move, moves.Correct | moves.Refute | moves.Unclear) else Timing.ANY_MAIL


def check_mail(sent: Sequence[Move], view: View) -> None:
    if _new_experiment(sent[-1]):
        count = len({_new_experiment(move) for move in sent} - {None})
        if view.is_lone and count > MOST_IN_A_MAIL:
            raise IllegalMove(said("zendo.too_many_experiments", most=MOST_IN_A_MAIL))
        if not view.is_lone and count > 1:
            raise IllegalMove(said("zendo.one_experiment"))
    theory = moves.Publish | moves.Check
    if isinstance(sent[-1], theory) and sum(isinstance(move, theory) for move in sent) > MOST_IN_A_MAIL:
        raise IllegalMove(said("zendo.too_many_theories", most=MOST_IN_A_MAIL))


def _new_experiment(move: Move) -> str | None:
    if isinstance(move, moves.Confer) or (isinstance(move, moves.Experiment) and not move.known):
        return move.specimen.text
    return None


def why_never(move: Move, view: View) -> Text:
    if type(move) not in {*(_BY_THE_UNIVERSE if view.is_universe else _BY_SCIENTISTS), *_QUERIES}:
        return said("zendo.not_scientist" if view.is_universe else "zendo.not_universe")
    if view.is_universe and isinstance(move, moves.Verdict | moves.Remark) and not view.options.by_hand:
        return said("zendo.law_sealed")
    if isinstance(move, moves.Verdict) and view.options.is_puzzle:
        return said("zendo.no_conference")
    if isinstance(move, moves.Appeal) and not view.options.led:
        return said("zendo.no_appeals")
    row = view.row_of(move.specimen.text) if isinstance(move, moves.Experiment | moves.Confer) else None
    # Another's experiment may have crossed with the plan, whose later choices are then still good.
    return said("zendo.on_table", number=row.number) if row and row.seat in (None, view.seat) else ""
