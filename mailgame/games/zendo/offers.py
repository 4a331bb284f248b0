"""Words that were not read as exactly one law: the readings that are offered for them, and the player's answer.

A bare `yes` takes a reading only if it can mean nothing else. In any doubt the readings are shown again, by number.
"""

from collections.abc import Sequence

from mailgame import laws
from mailgame.games import IllegalMove
from mailgame.games.zendo import moves
from mailgame.games.zendo.state import Draft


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


def advice(draft: Draft, verb: str, *, yes_is_free: bool = True) -> str:
    if len(draft.readings) == 1:
        return f"Reply with `{answers(draft, yes_is_free=yes_is_free)[0]}` to {verb} this reading."
    if draft.takes_yes and yes_is_free:
        return f"Reply with `yes` to {verb} the first reading, or pick another."
    return f"Pick the reading to {verb}."


def check_answer(draft: Draft, move: moves.Reading | moves.YesOrNo | moves.Appeal) -> None:
    """Refuse an answer that may have been meant for something else."""
    if move.outdated:
        raise IllegalMove(
            "That was typed under an older mail, and you have sent other words since, so I did nothing. "
            f"I am holding “{draft.text}”.",
            details=listing(draft),
            suggestions=numbers(draft),
        )
    if isinstance(move, moves.YesOrNo) and move.may_be_verdict:
        raise IllegalMove(
            f"That may mean {'success' if move.yes else 'failure'}, or answer my question about “{draft.text}”. "
            "Say which: nothing has been done.",
            details=listing(draft),
            suggestions=["success", "failure", *numbers(draft)],
        )


def chosen(draft: Draft, move: moves.Reading | moves.YesOrNo) -> laws.Law:
    count = len(draft.readings)
    if isinstance(move, moves.Reading):
        if 1 <= move.number <= count:
            return draft.readings[move.number - 1]
        reason = f"“{draft.text}” has {'one reading' if count == 1 else f'{count} readings'}."
    elif draft.takes_yes:
        return draft.readings[0]
    elif draft.likeliest:
        reason = f"The game has moved on since I asked about “{draft.text}”. If you still want it, name the reading."
    else:
        reason = f"Which reading of “{draft.text}” do you mean?"
    raise IllegalMove(reason, details=listing(draft), suggestions=numbers(draft))
