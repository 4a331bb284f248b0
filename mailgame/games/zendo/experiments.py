"""A scientist's experiments, conferences and conjectures."""

from msgspec.structs import replace

from mailgame.core.said import said
from mailgame.games import IllegalMove, Seat, Weight
from mailgame.games.zendo import moves
from mailgame.games.zendo.lab import Lab
from mailgame.games.zendo.zendo_state import (
    MOST_EXPERIMENTS,
    Conference,
    Phase,
    Source,
    Specimen,
    State,
    mark_word,
    said_outcome,
)


def experiment(lab: Lab, seat: Seat, move: moves.Experiment) -> None:
    if row := lab.state.row_of(move.specimen.text):
        lab.tell("known", seat, only=seat, weight=Weight.ASIDE, **row.data)
        return
    _organise(lab, seat, move.specimen, Phase.DONE)
    lab.perform(move.specimen, Source.EXPERIMENT, seat)


def confer(lab: Lab, seat: Seat, move: moves.Confer) -> None:
    state = lab.state
    if state.options.is_puzzle:  # There is no grant to earn.
        experiment(lab, seat, moves.Experiment(move.specimen))
        return
    if row := state.row_of(move.specimen.text):
        known = said("zendo.unmarked") if row.succeeds is None else said_outcome(row.succeeds)
        raise IllegalMove(said("zendo.conference_not_new", experiment=row.experiment, number=row.number, outcome=known))
    if state.conference and not state.in_turns:
        raise IllegalMove(
            said("zendo.one_conference", experiment=state.conference.specimen.text),
            suggestions=_conjectures(state, seat),
        )
    _organise(lab, seat, move.specimen, Phase.CONFERRED)
    serial = state.conferences + 1
    conjectures = {} if move.conjecture is None else {seat: move.conjecture}
    lab.change(conference=Conference(seat, move.specimen, serial, conjectures), conferences=serial)
    if lab.state.yet_to_conjecture:
        lab.tell("called", seat, photos=move.specimen.photos, experiment=move.specimen.text)
        if move.conjecture is not None:
            lab.tell("sealed", seat, only=seat, weight=Weight.ASIDE, succeeds=move.conjecture)


def conjecture(lab: Lab, seat: Seat, move: moves.Verdict) -> None:
    state, conference = lab.state, lab.state.conference
    if conference is None or move.experiment not in (None, conference.specimen.text):
        if move.experiment is None:
            raise IllegalMove(said("zendo.no_conference"))
        lines = [] if state.row_of(move.experiment) else [f"conference {move.experiment} {mark_word(move.succeeds)}"]
        raise IllegalMove(said("zendo.no_conference_on", experiment=move.experiment), suggestions=lines)
    if seat in conference.conjectures:
        raise IllegalMove(said("zendo.already_conjectured", conjecture=mark_word(conference.conjectures[seat])))
    if conference.row is not None:
        raise IllegalMove(said("zendo.conference_closed", experiment=conference.specimen.text))
    lab.change(conference=replace(conference, conjectures={**conference.conjectures, seat: move.succeeds}))
    if lab.state.yet_to_conjecture or state.options.by_hand:
        lab.tell("sealed", seat, only=seat, succeeds=move.succeeds)


def pass_turn(lab: Lab, seat: Seat, move: moves.Pass) -> None:
    state = lab.state
    if state.awaits_mark(seat):
        lab.change_scientist(seat, holds_pass=True)
        lab.tell("held", seat, only=seat, weight=Weight.ASIDE, theory=None)
    elif not state.in_turns or state.turn == seat:
        lab.change(phase=Phase.DONE)
        lab.tell("passed", seat, only=None if state.in_turns else seat)  # with no turns, it changes nothing for others
        count_move(lab, seat)
    elif lab.scientist(seat).may_publish:
        lab.tell("moved_on", seat, only=seat, weight=Weight.ASIDE)
    else:
        raise IllegalMove(said("zendo.nothing_to_pass"), suggestions=_conjectures(state, seat))


def count_move(lab: Lab, seat: Seat) -> None:
    """Where there is no turn order, each bot answers a person's move with one of its own."""
    mover = lab.scientist(seat)
    if not mover.bot:
        lab.change(scientists=tuple(replace(s, due=s.bot) for s in lab.state.scientists))
    lab.change_scientist(seat, moves=mover.moves + 1, due=False)


def _organise(lab: Lab, seat: Seat, specimen: Specimen, phase: Phase) -> None:
    state = lab.state
    _check_may_experiment(state, seat, specimen)
    if not state.begun and state.options.led:
        # Only now are the examples final, and fit for the history.
        lab.tell("examples", weight=Weight.ASIDE, rows=[row.data for row in state.table])
    lab.change(begun=True, phase=phase)
    lab.change_scientists(may_publish=False)
    lab.change_scientist(seat, may_publish=True)
    count_move(lab, seat)


def _check_may_experiment(state: State, seat: Seat, specimen: Specimen) -> None:
    conference = state.conference
    if state.experiments >= MOST_EXPERIMENTS:
        raise IllegalMove(said("zendo.experiment_limit", most=MOST_EXPERIMENTS))
    if conference and (state.in_turns or conference.specimen.is_spelt(specimen.text)):
        raise IllegalMove(
            said("zendo.conference_open", experiment=conference.specimen.text), suggestions=_conjectures(state, seat)
        )
    if not state.in_turns:
        return
    if state.turn != seat:
        raise IllegalMove(said("zendo.not_your_turn"))
    if state.awaits_verdict(seat):
        raise IllegalMove(said("zendo.awaits_universe"))
    if state.phase is not Phase.FRESH:
        raise IllegalMove(said("zendo.already_experimented"), suggestions=["pass"])


def _conjectures(state: State, seat: Seat) -> list[str]:
    return ["success", "failure"] if seat in state.yet_to_conjecture else []
