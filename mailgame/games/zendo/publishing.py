"""Theories: reading them, checking them against the table, and the verdict on one that is published."""

from typing import Any

from msgspec.structs import replace

from mailgame import laws
from mailgame.core.said import Text, said, together
from mailgame.games import IllegalMove, Seat, Weight
from mailgame.games.zendo import moves, offers
from mailgame.games.zendo.experiments import count_move
from mailgame.games.zendo.lab import Lab
from mailgame.games.zendo.report import readable
from mailgame.games.zendo.specimens import ANYTHING, LONGEST_TEXT, sample_theory, within
from mailgame.games.zendo.zendo_state import (
    REFUTATION_COST,
    Claim,
    Draft,
    Ending,
    Fate,
    Phase,
    Row,
    Source,
    Specimen,
    State,
    Theory,
    said_outcome,
    wording,
)
from mailgame.games.zendo.zendo_view import view_of

_MOST_HELD = 10
_MOST_CHECKED = 4


def check(lab: Lab, seat: Seat, move: moves.Check) -> None:
    if lab.state.options.world == ANYTHING:
        raise IllegalMove(said("zendo.cannot_check"))
    _report_check(lab, seat, _read(lab, seat, move.text, publishing=False))


def publish(lab: Lab, seat: Seat, move: moves.Publish) -> None:
    state, draft = lab.state, lab.scientist(seat).draft
    text = within(LONGEST_TEXT, move.text, "theory")
    if draft and draft.readings and (offered := readable(text, state.options.world)) in draft.readings:
        # An offered reading that is typed out is as good as its number.
        _check_may_publish(lab, seat, text, draft)
        _put_forward(lab, seat, Claim(text, offered), draft)
        return
    _check_may_publish(lab, seat, text)
    law = move.law
    if law is None and state.options.by_hand:
        law = readable(text, state.options.world)
    elif law is None:
        law = _read(lab, seat, text, publishing=True)
    _put_forward(lab, seat, Claim(text, law))


def take_reading(lab: Lab, seat: Seat, draft: Draft, move: moves.Reading | moves.YesOrNo) -> None:
    if not draft.publishing:
        _report_check(lab, seat, offers.chosen(draft, move))
        lab.close_offer(seat)
        return
    _check_may_publish(lab, seat, draft.text, draft)
    law = offers.chosen(draft, move)
    _put_forward(lab, seat, Claim(str(law), law), draft)


def decline(lab: Lab, seat: Seat, draft: Draft) -> None:
    lab.keep_draft(seat, Draft(draft.text, (), draft.publishing, turns=draft.turns))
    command, appeal = ("publish", _hears_appeals(lab.state)) if draft.publishing else ("check", False)
    lab.tell("declined", seat, only=seat, command=command, sample=sample_theory(lab.state.options.world), appeal=appeal)


def appeal(lab: Lab, seat: Seat, move: moves.Appeal) -> None:
    state, draft = lab.state, lab.scientist(seat).draft
    if not _hears_appeals(state):
        raise IllegalMove(said("zendo.no_appeals"))
    if draft is None:
        raise IllegalMove(said("zendo.nothing_to_appeal"))
    offers.check_answer(draft, move)
    _check_may_publish(lab, seat, draft.text, draft)
    _put_forward(lab, seat, Claim(draft.text), draft)


def release_held(lab: Lab) -> None:
    """Play the lines that were waiting for a verdict which has now come."""
    for scientist in lab.state.active:
        seat = scientist.seat
        if not (scientist.held or scientist.holds_pass) or lab.state.awaits_mark(seat):
            continue
        lab.change_scientist(seat, held=(), holds_pass=False)
        for claim in scientist.held:
            if lab.state.ending:
                return
            row = lab.state.against(claim.law)
            if row or not lab.scientist(seat).grants:
                lab.tell("withheld", seat, only=seat, wakes=(seat,), theory=claim.text, against=row and row.data)
            else:
                _submit(lab, seat, claim)
        if scientist.holds_pass and lab.state.turn == seat:
            lab.change(phase=Phase.DONE)


def uphold(lab: Lab, index: int) -> None:
    theory = _decide(lab, index, Fate.CORRECT)
    options, by_server = lab.state.options, lab.state.secret.law and theory.claim.law
    checked = laws.world(options.world).checked if by_server else None
    data: dict[str, Any] = _wordings(theory.claim) | {"checked": checked, "is_puzzle": options.is_puzzle}
    lab.tell("solved", theory.seat, wakes_all=True, weight=Weight.HEADLINE, **data)
    lab.end(Ending.SOLVED, theory.seat)


def refute(lab: Lab, index: int, row: Row) -> None:
    theory = _decide(lab, index, Fate.REFUTED, row.number)
    if theory.turn == lab.state.turns:
        lab.change(phase=Phase.DONE)
    data = _wordings(theory.claim) | row.data
    if lab.state.options.is_puzzle:
        data["cost"] = REFUTATION_COST
    lab.tell("refuted", theory.seat, wakes=(theory.seat,), photos=row.photos, **data)


def hand_back(lab: Lab, index: int, question: str | None = None, against: Row | None = None) -> None:
    """No verdict is given, so the grant is returned and the turn stands as it was."""
    theory = _decide(lab, index, Fate.RETURNED)
    lab.pay(theory.seat, 1)
    seat, text = theory.seat, theory.claim.text
    lab.tell("returned", seat, wakes=(seat,), theory=text, question=question, against=against and against.data)


def _decide(lab: Lab, index: int, fate: Fate, refuted_by: int | None = None) -> Theory:
    theories = list(lab.state.theories)
    theories[index] = replace(theories[index], fate=fate, refuted_by=refuted_by)
    lab.change(theories=tuple(theories))
    return theories[index]


def _check_may_publish(lab: Lab, seat: Seat, text: str, draft: Draft | None = None) -> None:
    """A `draft` that was sent in time to be published keeps that right."""
    state, scientist = lab.state, lab.scientist(seat)
    for_free = [] if state.options.world == ANYTHING or text in map(str, scientist.checked) else [f"check {text}"]
    if not (state.has_floor(scientist) or (draft and draft.publishing)):
        raise IllegalMove(said("zendo.publish_out_of_turn"), suggestions=for_free)
    if not state.can_pay(scientist):
        raise IllegalMove(said("zendo.no_grant"), suggestions=for_free)
    if len(scientist.held) >= _MOST_HELD:
        raise IllegalMove(said("zendo.too_many_held", most=_MOST_HELD))


def _put_forward(lab: Lab, seat: Seat, claim: Claim, draft: Draft | None = None) -> None:
    if row := lab.state.against(claim.law):
        raise IllegalMove(
            said("zendo.contradicted", row=_cited(row), predicted=said_outcome(not row.succeeds)),
            details=[said("zendo.read_as", law=claim.law)],
            suggestions=_fitting(lab.state, draft) if draft else (),
        )
    lab.change_scientist(seat, draft=None, checked=())
    if lab.state.awaits_mark(seat):
        lab.change_scientist(seat, held=(*lab.scientist(seat).held, claim))
        lab.tell("held", seat, only=seat, weight=Weight.ASIDE, theory=claim.text)
    else:
        _submit(lab, seat, claim, draft)


def _submit(lab: Lab, seat: Seat, claim: Claim, draft: Draft | None = None) -> None:
    state, law = lab.state, lab.state.secret.law
    if claim.law is None and not _hears_appeals(state):
        lab.tell("returned", seat, only=seat, wakes=(seat,), theory=claim.text, question=None, against=None)
        return
    table = [row.experiment for row in state.table]
    try:
        found = laws.counterexample(law, claim.law, lab.rng, table) if law and claim.law else None
    except laws.Unsettled:
        _leave_unsettled(lab, seat, claim)
        return
    # An offer that is taken on a later turn neither ends that turn nor renews the right to publish.
    is_late = draft is not None and draft.publishing and draft.turns not in (None, state.turns)
    lab.pay(seat, -1)
    if not is_late:
        lab.change_scientist(seat, may_publish=state.has_floor(lab.scientist(seat)))
    count_move(lab, seat)
    index = len(state.theories)
    turn = state.turns if state.turn == seat and not is_late else None
    lab.change(theories=(*state.theories, Theory(seat, claim, turn)))
    if law is None or claim.law is None:
        lab.tell("published", seat, appeal=law is not None, theory=claim.text)
    elif found is None:
        uphold(lab, index)
    else:
        refute(lab, index, place_counterexample(lab, Specimen(found), law.holds(found), seat))


def _leave_unsettled(lab: Lab, seat: Seat, claim: Claim) -> None:
    """Only its author hears of it, since it is at least very near the law."""
    state = lab.state
    if lab.scientist(seat).bot:
        # On record, so that the bot does not try it again.
        lab.change(theories=(*state.theories, Theory(seat, claim, None, Fate.RETURNED)))
    else:
        lab.keep_draft(seat, Draft(claim.text, (), publishing=True, turns=state.turns))
    lab.tell("unsettled", seat, only=seat, wakes=(seat,), appeal=_hears_appeals(state), **_wordings(claim))


def place_counterexample(lab: Lab, specimen: Specimen, succeeds: bool, seat: Seat) -> Row:
    conference = lab.state.conference
    if conference and conference.row is None and conference.specimen.is_spelt(specimen.text):
        # The answer is about to be public, so no more conjectures can be taken.
        lab.close_conference()
    row = lab.state.row_of(specimen.text)
    if row is None:
        return lab.add_row(specimen, succeeds, Source.COUNTEREXAMPLE, seat)
    return lab.mark(row, succeeds) if row.succeeds is None else row


def _report_check(lab: Lab, seat: Seat, law: laws.Law) -> None:
    view, row = view_of(lab.state, seat), lab.state.against(law)
    rivals = [other for other in view.checked if other != law and not view.against(other)]
    if not view.ending:
        lab.change_scientist(seat, checked=(law, *rivals)[:_MOST_CHECKED])
    lab.tell("checked", seat, only=seat, wording=str(law), against=row and row.data, may_publish=view.may_publish)


def _read(lab: Lab, seat: Seat, text: str, *, publishing: bool) -> laws.Law:
    """The theory, or a refusal that keeps it for `yes`, `reading N` and `appeal`."""
    state, verb = lab.state, "publish" if publishing else "check"
    try:
        return laws.parse(text, state.options.world)
    except laws.LawError as error:
        draft = offers.draft_of(text, error, publishing=publishing, turns=state.turns)
        reason, details = error.said, list(error.said_details)
        suggestions = [f"{verb} {each}" for each in draft.readings or error.suggestions]
    for number, law in enumerate(draft.readings, 1):
        if row := state.against(law):
            details.append(said("zendo.reading_contradicted", reading=number, row=_cited(row)))
    # The universe has room for one draft, and a law that it has yet to seal must not be lost to a check.
    if state.ending or len(text) > LONGEST_TEXT or (state.is_universe(seat) and state.offered_law):
        raise IllegalMove(reason, details=details, suggestions=suggestions)
    if publishing:
        reason = together(reason, said("zendo.free"))
    fitting = _fitting(state, draft)
    if publishing and fitting and state.against(draft.readings[0]):
        # `yes` would take the first reading, only to be refused.
        reason, suggestions = together(reason, said("zendo.pick", verb=verb)), fitting
    elif draft.readings:
        yes_is_free = not view_of(state, seat).wants_verdict
        reason = together(reason, offers.advice(draft, verb, yes_is_free=yes_is_free))
        suggestions = offers.answers(draft, yes_is_free=yes_is_free)
    if publishing and _hears_appeals(state):
        details.append(said("zendo.may_appeal"))
        suggestions.append("appeal")
    lab.keep_draft(seat, draft)
    lab.change_scientist(seat, checked=())
    raise IllegalMove(reason, details=details, suggestions=suggestions, remember=lab.state)


def _hears_appeals(state: State) -> bool:
    return state.options.led and not state.universe_left


def _cited(row: Row) -> Text:
    return said("zendo.row", number=row.number, experiment=row.experiment, outcome=said_outcome(row.succeeds))


def _fitting(state: State, draft: Draft) -> list[str]:
    lines = zip(offers.numbers(draft), draft.readings, strict=True)
    return [line for line, law in lines if not state.against(law)]


def _wordings(claim: Claim) -> dict[str, Any]:
    return {"theory": claim.text, "wording": wording(claim.text, claim.law)}
