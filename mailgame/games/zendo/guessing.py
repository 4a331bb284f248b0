"""What a line of chat may have meant. It is offered, and never played."""

import re

from mailgame import laws
from mailgame.games.zendo.specimens import ANYTHING, is_described
from mailgame.games.zendo.zendo_state import mark_word
from mailgame.games.zendo.zendo_view import View

_COUNTEREXAMPLE = re.compile(r"(?:(?:no|nope|wrong|sorry|but)\W+)*(.+) (succeeds|fails)\W*", re.I)
_DESCRIBED = re.compile(r"(?:experiment|conference):? ", re.I)
_SHORTEST_THEORY = 3
_LONGEST_THING = 6


def guess(line: str, view: View) -> str | None:
    if view.ending or view.seat is None or not view.table:
        return None
    words = line.count(" ") + 1
    if view.is_universe:
        told = _COUNTEREXAMPLE.fullmatch(line[:300])
        if told and view.theory_to_judge:
            return f"refute {told[1]} {mark_word(told[2].lower() == 'succeeds')}"
        return None
    if view.options.world == ANYTHING:
        is_thing = words <= _LONGEST_THING and line[-1] not in "?!"
        return f"experiment {line}" if is_thing and view.may_experiment else None
    if _DESCRIBED.match(line) and is_described(view.options.world, line):
        return line  # so that its fault is explained, and it is not taken for a theory
    if words < _SHORTEST_THEORY or not _is_theory(line, view.options.world):
        return None
    return f"{'publish' if view.may_publish else 'check'} {line}"


def _is_theory(line: str, world: str) -> bool:
    """Whether it has an exact reading, or several."""
    from mailgame.laws.reading import read  # most mails hold no theory, and should not load the parser

    try:
        return bool(read(line, world, offering=False))
    except laws.LawError as error:
        return isinstance(error, laws.Ambiguous) and bool(error.readings)
