"""Remarks that change the claim beside them: "read backwards", "or the same number", "not counting the greens".

How far such a remark reaches is never certain, so all of them are guesses.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.being import other_than
from mailgame.laws.english.meanings.inspection import in_the_row, is_simple
from mailgame.laws.english.meanings.relations import INVERSE, inverse
from mailgame.laws.english.sense import Senseless, expect, need, sole
from mailgame.laws.english.values import Phrase, Quantified, Remark

_OTHER_END: dict[Any, Any] = {"start": "end", "end": "start", "prefix": "suffix", "suffix": "prefix"}
_OR_EQUAL: dict[str, t.Op] = {"<": "<=", ">": ">="}
_WITH_Y = {t.Kind(t.VOWELS): a.kind([*t.VOWELS, "y"]), t.Kind(t.CONSONANTS): a.kind({*t.CONSONANTS} - {"y"})}


def _rebuilt(node: Any, change: Callable[[Any], Any]) -> Any:
    """With each node changed, from the leaves up."""
    node = t.with_children(node, lambda child: _rebuilt(child, change))
    return change(node) if isinstance(node, t.Node) else node


def _mirrored(node: t.Node) -> t.Node:
    match node:
        case t.Matches() | t.Binary():
            raise Senseless
        case t.Ranked(_, from_end, _):
            return replace(node, from_end=not from_end)
        case t.Half(side) | t.GroupEnd(side):
            return type(node)(not side)
        case t.Related(where):
            return replace(node, where=inverse(where) if in_the_row(where) in INVERSE else where)
        case t.Contains(pattern, at):
            return t.Contains(pattern[::-1], _OTHER_END.get(at, at))
        case t.Occurrences(pattern):
            return t.Occurrences(pattern[::-1])
        case t.Ordered(_, op, _):
            return replace(node, op=a.MIRRORED[op])
        case t.Throughout(parts, _):
            return replace(node, parts=_OTHER_END.get(parts, parts))
    return node


def _turned(claim: t.Part) -> list[t.Part]:
    """What "the other way round" may be."""
    match claim:
        case t.Compare(op, left, right):
            return [t.Compare(op, right, left)]
        case t.Joined("if", left, right):
            return [t.Joined("if", right, left)]
    kinds = list(dict.fromkeys(node for node in t.walk(claim) if isinstance(node, t.Kind)))
    swap = dict(zip(kinds, kinds[::-1], strict=True)) if len(kinds) == 2 else {}
    return [_rebuilt(claim, change) for change in (lambda node: swap.get(node, node), _mirrored)]


def _with_ties(node: t.Node) -> t.Node:
    is_strict = isinstance(node, t.Compare | t.Like | t.Ordered) and node.op in _OR_EQUAL
    return replace(node, op=_OR_EQUAL[node.op]) if is_strict else node  # type: ignore[attr-defined]


def _by(margin: t.Test, node: t.Node) -> t.Node:
    if not (isinstance(node, t.Compare) and node.op in _OR_EQUAL):
        return node
    more, less = (node.left, node.right) if node.op == ">" else (node.right, node.left)
    return a.both(node, t.Is(t.Arithmetic("-", more, less), margin))


def _or_more(node: t.Node) -> t.Node:
    return replace(node, op=">=") if isinstance(node, t.Compare) and node.op == "=" else node


def _capped(node: t.Node) -> t.Node:
    return t.Range(node.low, node.low) if isinstance(node, t.Range) and node.high is None else node


def _within(claim: t.Part, which: t.Part) -> t.Part:
    """The claim, of these pieces alone."""

    def narrower(node: t.Node) -> t.Node:
        match node:
            case t.Ranked(_, _, among):
                return replace(node, among=a.both(among, which))
            case t.Pieces(own) if not a.is_single(own):
                return a.narrow(node, which)
            case t.Contains((own,), "start" | "end" as at):
                return a.some(t.Pieces(a.nth(1 if at == "start" else -1, which)), own)
            case t.Contains(pattern, "anywhere"):
                return t.Contains(tuple(a.both(part, which) for part in pattern))
        need(not isinstance(node, t.Shape | t.Matches | t.Contains))
        return node

    narrowed: t.Part = _rebuilt(claim, narrower)
    return narrowed


_CHANGES: dict[str, Callable[..., list[t.Part]]] = {
    "backwards": lambda claim: [_rebuilt(claim, _mirrored)],
    "turned": _turned,
    "taken_back": lambda claim: [a.negate(claim)],
    "or_turned": lambda claim: [a.either(claim, each) for each in _turned(claim)],
    "and_turned": lambda claim: [a.both(claim, each) for each in _turned(claim)],
    "not_turned": lambda claim: [claim, *(a.both(claim, a.negate(each)) for each in _turned(claim))],
    "or_tied": lambda claim: [_rebuilt(claim, _with_ties)],
    "by": lambda claim, margin: [_rebuilt(claim, partial(_by, margin))],
    "or_more": lambda claim: [_rebuilt(claim, _or_more)],
    "no_more": lambda claim: [_rebuilt(claim, _capped)],
    "y_is_a_vowel": lambda claim: [_rebuilt(claim, lambda node: _WITH_Y.get(node, node))],
    "within": lambda claim, which: [_within(claim, which)],
}
_MAY_ONLY_STRESS = ("not_turned", "no_more", "within")


def changed(remark: Remark, claim: t.Part) -> Iterator[t.Part]:
    return (
        each for each in _CHANGES[remark.name](claim, *remark.about) if each != claim or remark.name in _MAY_ONLY_STRESS
    )


def is_a_change(remark: Remark) -> bool:
    return remark.name in _CHANGES


def leaving_out(phrase: Phrase) -> Remark:
    if isinstance(phrase, Quantified) and phrase.amount in ("any", "all", "every"):
        phrase = replace(phrase, amount="bare")
    return Remark("within", (sole(other_than(phrase)).part,))


def looking_at(phrase: Phrase) -> Remark:
    return Remark("within", (a.negate(leaving_out(phrase).about[0]),))


def once_there_is(phrase: Quantified) -> Remark:
    need(phrase.amount in ("a", "bare", "the") and is_simple(phrase.noun))
    return Remark("within", (t.Related("earlier", expect(t.Pieces, phrase.noun.items).which),))


def by_so_many(margin: t.Test) -> Remark:
    return Remark("by", (margin,))
