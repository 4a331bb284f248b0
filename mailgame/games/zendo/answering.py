"""From a line to an answer to the readings that were offered."""

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.games import IllegalMove, Typed
from mailgame.games.zendo import moves, specimens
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
    if draft and "publish" in typed.text and not (draft.publishing or view.is_universe):
        return None  # It asks for more than was offered.
    if draft is None or move is None:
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
        raise IllegalMove(
            said("zendo.answer_or_experiment", text=draft.text),
            suggestions=[line, f"experiment {experiment}"],
        )
    return move
