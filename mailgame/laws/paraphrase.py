"""What a regular expression says, where a player who knows none would say it plainly: `.*01` is "it ends with 01"."""

import re
from typing import Any, NamedTuple

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.automaton import automaton
from mailgame.laws.worlds import World

_STRETCH = r"(\w|\.|\[[^]]+\])(?:([*+])|\{([1-9]\d*)(,|,\3)?\})?"
_MOST_KINDS = 4  # a longer row of kinds is harder to read in words than as a pattern


class Stretch(NamedTuple):
    which: t.Part
    least: int = 1
    is_open: bool = False  # there may be more of them


def stretches(regex: str, world: World) -> list[Stretch]:
    """The pattern as one stretch of like symbols after another. It has none if it is more than that."""
    if not re.fullmatch(f"(?:{_STRETCH})+", regex):
        return []
    return [
        Stretch(
            a.kind(automaton(symbols, world.alphabet).symbols[1]), int(count or sign != "*"), bool(sign or more == ",")
        )
        for symbols, sign, count, more in re.findall(_STRETCH, regex)
    ]


def paraphrased(node: Any, world: World) -> Any:
    """The tree with no pattern that only says what stands at the start, at the end, somewhere or everywhere."""
    if isinstance(node, t.Matches):
        return _plainly(stretches(node.regex, world), world) or node
    changed = t.with_children(node, lambda child: paraphrased(child, world))
    return a.tidy(changed) if changed != node else node


def _plainly(parts: list[Stretch], world: World) -> t.Part | None:
    match parts:
        case [Stretch(which, 0 | 1, True)] if which != t.ANY:
            return t.Every(t.Pieces(), which)
    # The rows between which anything may stand. More of a stretch, beside such a gap, is a part of the gap.
    rows: list[tuple[t.Part, ...]] = [()]
    gaps = [at for at, part in enumerate(parts) if part.is_open and part.which == t.ANY]
    for at, (which, least, is_open) in enumerate(parts):
        if is_open and not {at - 1, at, at + 1}.intersection(gaps):
            return None
        rows[-1] += (which,) * least
        rows += [()] * (at in gaps)
    if not any(rows) or sum(map(len, rows)) > world.longest or not all(map(_is_easily_said, rows)):
        return None
    match rows:
        case [row]:
            return a.contains(row, "whole")
        case [(), row, ()]:
            return a.contains(row)
        case [start, end]:
            claims = [a.contains(start, "start")] * bool(start) + [a.contains(end, "end")] * bool(end)
            sizes = range(1, min(len(start), len(end)) + 1)
            may_overlap = any(t.NONE not in map(a.both, start[-size:], end) for size in sizes)
            return a.both(*claims, *[a.compare(">=", t.LENGTH, len(start + end))] * may_overlap)
    return None


def _is_easily_said(row: tuple[t.Part, ...]) -> bool:
    return len(row) <= _MOST_KINDS or all(isinstance(part, t.Kind) and len(part.values) == 1 for part in row)
