"""What a universe who is a person does in play: marks by hand, and verdicts on theories and appeals."""

from mailgame.core.said import Text, said
from mailgame.games import IllegalMove, Seat, Weight
from mailgame.games.zendo import moves, publishing
from mailgame.games.zendo.lab import Lab
from mailgame.games.zendo.specimens import LONGEST_TEXT, within
from mailgame.games.zendo.zendo_state import State, Theory, fact, mark_line, mark_word, said_outcome


def mark(lab: Lab, seat: Seat, move: moves.Verdict) -> None:
    state = lab.state
    _check_by_hand(state)
    waiting = state.unmarked
    lines = [mark_line(row, move.succeeds) for row in waiting[:5]]
    if move.experiment is None:
        if not waiting:
            raise IllegalMove(_nothing_to_mark(state))
        if len(waiting) > 1:
            raise IllegalMove(said("zendo.which_to_mark", count=len(waiting)), suggestions=lines)
        lab.mark(waiting[0], move.succeeds)
        return
    row = state.row_of(move.experiment)
    if row is None:
        reason = said("zendo.not_waiting", experiment=move.experiment) if waiting else _nothing_to_mark(state)
        raise IllegalMove(reason, suggestions=lines)
    if row.succeeds is not None:
        mend = [] if row.succeeds == move.succeeds else [f"remark {mark_line(row, move.succeeds)}"]
        raise IllegalMove(said("zendo.already_marked", fact=row.fact), suggestions=mend)
    lab.mark(row, move.succeeds)


def remark(lab: Lab, seat: Seat, move: moves.Remark) -> None:
    _check_by_hand(lab.state)
    row = lab.state.row_of(move.experiment)
    if row is None:
        raise IllegalMove(said("zendo.not_on_table", experiment=move.experiment))
    if row.succeeds is None:
        lab.mark(row, move.succeeds)
        return
    if row.succeeds == move.succeeds:
        raise IllegalMove(said("zendo.same_mark", fact=row.fact))
    for wronged in row.mistaken:
        lab.pay(wronged, 1)
    mended = lab.change_row(row.number, succeeds=move.succeeds, mistaken=())
    lab.tell("remarked", seat, wakes_all=True, weight=Weight.HEADLINE, paid=list(row.mistaken), **mended.data)


def correct(lab: Lab, seat: Seat, move: moves.Correct) -> None:
    index, theory = _theory_before(lab.state)
    if row := lab.state.against(theory.claim.law):
        raise IllegalMove(
            said("zendo.cannot_be_correct", fact=row.fact, predicted=said_outcome(not row.succeeds)),
            details=[said("zendo.read_as", law=theory.claim.law)],
            suggestions=[f"refute {mark_line(row, row.succeeds)}", f"remark {mark_line(row, not row.succeeds)}"],
        )
    publishing.uphold(lab, index)


def refute(lab: Lab, seat: Seat, move: moves.Refute) -> None:
    state, experiment = lab.state, move.specimen.text
    index, theory = _theory_before(state)
    row = state.row_of(experiment)
    if state.secret.law and state.secret.law.holds(experiment) != move.succeeds:
        raise IllegalMove(said("zendo.against_sealed_law", fact=fact(experiment, not move.succeeds)))
    if row and row.succeeds not in (None, move.succeeds):
        mend = f"remark {mark_line(row, move.succeeds)}"
        raise IllegalMove(said("zendo.against_table", fact=fact(experiment, row.succeeds)), suggestions=[mend])
    if theory.claim.law and theory.claim.law.holds(experiment) == move.succeeds:
        raise IllegalMove(
            said("zendo.refutes_nothing", fact=fact(experiment, move.succeeds)),
            details=[said("zendo.theory_read_as", law=theory.claim.law)],
            suggestions=[] if row else [f"refute {experiment} {mark_word(not move.succeeds)}"],
        )
    if row and row.succeeds is not None:
        # A theory that the table already contradicts is free, whoever notices it.
        publishing.hand_back(lab, index, against=row)
    else:
        publishing.refute(lab, index, publishing.place_counterexample(lab, move.specimen, move.succeeds, theory.seat))


def unclear(lab: Lab, seat: Seat, move: moves.Unclear) -> None:
    index, _ = _theory_before(lab.state)
    publishing.hand_back(lab, index, question=within(LONGEST_TEXT, move.question, "question"))


def _theory_before(state: State) -> tuple[int, Theory]:
    index = state.next_theory
    if index is None:
        raise IllegalMove(said("zendo.no_theory"))
    return index, state.theories[index]


def _check_by_hand(state: State) -> None:
    if not state.options.by_hand:
        raise IllegalMove(said("zendo.law_sealed"))


def _nothing_to_mark(state: State) -> Text:
    if state.conference:
        return said("zendo.conference_still_open", experiment=state.conference.specimen.text)
    return said("zendo.nothing_to_mark")
