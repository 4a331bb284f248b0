"""Words that were not read as exactly one law: the readings that are offered for them, and the player's answer.

A bare `yes` takes a reading only if it can mean nothing else. In any doubt the readings are shown again, by number.
"""

from collections.abc import Sequence

from mailgame import laws
from mailgame.core.patterns import lazy
from mailgame.core.said import Text, said
from mailgame.games import IllegalMove, Typed
from mailgame.games.zendo import moves, specimens
from mailgame.games.zendo.zendo_state import Draft
from mailgame.games.zendo.zendo_view import View

_AGREED = (
    r"yes|yeah|yep|yup|y|sure|exactly|correct|right|indeed|please|please do|do it|go ahead"
    r"|(?:publish|check|seal) (?:it|that)"
    r"|(?:that|this|it)(?:'?s| is) (?:it|right|correct|the one|(?:exactly )?what i mean[t]?)|it is|i d(?:o|id)"
)
_YES = lazy(rf"(?:ok(?:ay)?\W+)?(?:{_AGREED})(?:\W+(?:{_AGREED})){{0,3}}")
_DENIED = r"no|nope|nah|n|neither|none|(?:neither|none) of (?:them|those|these)|not (?:quite|really|that)"
_NO = lazy(
    rf"(?:{_DENIED})|(?:(?:{_DENIED})\W+)?(?:that|this|it)(?:'?s| is) (?:wrong|not (?:it|right|what i mean[t]?))"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_PICK = lazy(
    r"(?:(?:yes|no)\W+)?(?:(?:reading|option|number) ?#?)?\(?([1-9])\)?"
    rf"|(?:(?:yes|no)\W+)?(?:the )?({'|'.join(_ORDINALS)})(?: one| reading)?"
)


def draft_of(text: str, error: laws.LawError, *, publishing: bool, turns: int | None = None) -> Draft:
    if not isinstance(error, laws.Ambiguous) or not error.readings:
        return Draft(text, (), publishing, turns=turns)
    likeliest = isinstance(error, laws.Unsure)
    return Draft(text, error.readings, publishing, error.details, likeliest=likeliest, is_open=True, turns=turns)


def listing(draft: Draft) -> Sequence[str]:
    return draft.details or [f"({number}) {law}" for number, law in enumerate(draft.readings, 1)]


def numbers(draft: Draft) -> list[str]:
    return [f"reading {number}" for number in range(1, len(draft.readings) + 1)]


def answers(draft: Draft, *, yes_is_free: bool = True) -> list[str]:
    """The lines to put on buttons. `yes` is not free while a conjecture or a mark is wanted."""
    if not (draft.takes_yes and yes_is_free):
        return numbers(draft)
    return [*(numbers(draft) if len(draft.readings) > 1 else ["yes"]), "no"]


def advice(draft: Draft, verb: str, *, yes_is_free: bool = True) -> Text:
    if len(draft.readings) == 1:
        return said("zendo.take_only", answer=answers(draft, yes_is_free=yes_is_free)[0], verb=verb)
    if draft.takes_yes and yes_is_free:
        return said("zendo.take_first", verb=verb)
    return said("zendo.pick", verb=verb)


def check_answer(draft: Draft, move: moves.Reading | moves.YesOrNo | moves.Appeal) -> None:
    """Refuse an answer that may have been meant for something else."""
    if move.outdated:
        reason, verdicts = said("zendo.answer_outdated", text=draft.text), []
    elif isinstance(move, moves.YesOrNo) and move.may_be_verdict:
        reason, verdicts = said("zendo.answer_or_verdict", succeeds=move.yes, text=draft.text), ["success", "failure"]
    else:
        return
    raise IllegalMove(reason, details=listing(draft), suggestions=verdicts + numbers(draft))


def chosen(draft: Draft, move: moves.Reading | moves.YesOrNo) -> laws.Law:
    count = len(draft.readings)
    if isinstance(move, moves.Reading):
        if 1 <= move.number <= count:
            return draft.readings[move.number - 1]
        reason = said("zendo.no_such_reading", text=draft.text, count=count)
    elif draft.takes_yes:
        return draft.readings[0]
    elif draft.likeliest:
        reason = said("zendo.offer_closed", text=draft.text)
    else:
        reason = said("zendo.which_reading", text=draft.text)
    raise IllegalMove(reason, details=listing(draft), suggestions=numbers(draft))


def answer(typed: Typed) -> moves.Reading | moves.YesOrNo | None:
    """What the line says, should readings be on offer."""
    if "?" in typed.original:
        return None
    if pick := _PICK.fullmatch(typed.text):
        return moves.Reading(int(pick[1]) if pick[1] else _ORDINALS.index(pick[2]) + 1, typed.before_offer)
    yes = _YES.fullmatch(typed.text) is not None
    return moves.YesOrNo(yes, typed.before_offer) if yes or _NO.fullmatch(typed.text) else None


def parse(typed: Typed, view: View) -> moves.Reading | moves.YesOrNo | None:
    draft = view.draft
    move = answer(typed) if draft and draft.readings else None
    # After a `check`, "publish it" asks for more than was offered.
    if draft is None or move is None or ("publish" in typed.text and not (draft.publishing or view.is_universe)):
        return None
    is_verdict_too = typed.text in ("yes", "no")
    if is_verdict_too and view.wants_verdict:
        if not draft.is_open or typed.before_offer:
            return None
        return moves.YesOrNo(typed.text == "yes", may_be_verdict=not typed.before_decision)
    if is_verdict_too:
        return move
    if not draft.is_open or (view.is_universe and view.theory_to_judge):
        return None
    if not view.is_universe and (experiment := specimens.spelt(view.options.world, typed.text)):
        line = f"reading {move.number}" if isinstance(move, moves.Reading) else "reading 1" if move.yes else "no"
        lines = [line, f"experiment {experiment}"]
        raise IllegalMove(said("zendo.answer_or_experiment", text=draft.text), suggestions=lines)
    return move
