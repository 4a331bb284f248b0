"""Lists of anything. A list is flat, (item, joint, item, ...), until all of its bracketings are wanted."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, TypeAlias

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.sense import doubt, need
from mailgame.laws.english.values import Predicate, Several

Listing: TypeAlias = tuple[Any, ...]
_MOST_READINGS = 12
_LOOSEST_FIRST = ((".",), ("but",), (",", ", and", ", or"), ("and", "or", "xor", ""))


def first(item: Any) -> Listing:
    return (item,)


def pair(one: Any, joint: str, other: Any) -> Listing:
    return (one, joint, other)


def onward(listing: Listing, joint: str, item: Any) -> Listing:
    return (*listing, joint, item)


def conjunction(joint: str) -> Any:
    return "xor" if joint == "xor" else "or" if joint.endswith("or") else "and"


def as_one_list(listing: Listing) -> Listing:
    """ "A, B or C" as "A or B or C": each comma takes the next conjunction."""
    result, following = list(listing), ","
    for at in range(len(listing) - 2, 0, -2):
        if listing[at] != ",":
            following = listing[at] if listing[at] not in (".", "but") else ","
        result[at] = following
    return tuple(result)


def bracketings(listing: Listing) -> list[Any]:
    """Where "and" and "or" are mixed and no comma tells, either may bind the tighter."""
    if len(listing) == 1:
        return [listing[0]]
    joints = listing[1::2]
    tier = next(tier for tier in _LOOSEST_FIRST if any(joint in tier for joint in joints))
    found = []
    for how in sorted({conjunction(joint) for joint in joints if joint in tier}, reverse=True):
        cuts = [at for at in range(1, len(listing), 2) if listing[at] in tier and conjunction(listing[at]) == how]
        need(how != "xor" or len(cuts) == 1)
        pieces = [listing[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(listing)], strict=True)]
        found += [Several(how, parts) for parts in combinations(map(bracketings, pieces))]
    return found


def combinations(options: Iterable[Sequence[Any]]) -> list[tuple[Any, ...]]:
    found: list[tuple[Any, ...]] = [()]
    for each in options:
        found = [(*head, last) for head, last in product(found, each)]
        need(len(found) <= _MOST_READINGS)
    return found


def over(joined: Any, meanings: Callable[[Any], Iterable[t.Part]]) -> list[t.Part]:
    """Each way to give every part one of its meanings, joined by the same logic."""
    if not isinstance(joined, Several):
        return list(meanings(joined))
    return [logic(joined.how, parts) for parts in combinations(over(part, meanings) for part in joined.parts)]


def logic(how: str, parts: Sequence[t.Part]) -> t.Part:
    if how == "not":
        return a.negate(parts[0])
    if how == "xor":
        return t.Joined("xor", *parts)
    joined = a.either(*parts) if how == "or" else a.both(*parts)
    # "Red and blue" is no piece, and would vanish from a longer list.
    doubt(joined == t.NONE)
    return joined


def leaves(joined: Any) -> list[Any]:
    return [leaf for part in joined.parts for leaf in leaves(part)] if isinstance(joined, Several) else [joined]


def mapped(joined: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(joined, Several):
        return replace(joined, parts=tuple(mapped(part, change) for part in joined.parts))
    return change(joined)


def within_logic(part: t.Part, change: Callable[[Any], t.Part]) -> t.Part:
    """The same logic, of each clause changed."""
    match part:
        case t.And(parts) | t.Or(parts):
            return logic("and" if isinstance(part, t.And) else "or", [within_logic(each, change) for each in parts])
        case t.Not(inner):
            return a.negate(within_logic(inner, change))
    return change(part)


def by_leaf(predicate: Predicate, meanings: Callable[[Predicate], list[t.Part]]) -> list[t.Part]:
    """The predicate's own logic and negation, around the meanings of its simple parts."""
    if predicate.sort == "several":
        found = over(predicate.part, lambda part: by_leaf(part, meanings))
    else:
        found = meanings(predicate)
    return [a.negate(each) for each in found] if predicate.denied else found


def simple_predicates(predicate: Predicate) -> list[Predicate]:
    if predicate.sort != "several":
        return [predicate]
    return [leaf for part in leaves(predicate.part) for leaf in simple_predicates(part)]


def side_by_side(listing: Listing, item: Any) -> Listing:
    need(all(joint == "" for joint in listing[1::2]))
    return onward(listing, "", item)
