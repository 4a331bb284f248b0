"""Constructors that keep trees in one plain form, so that equal readings merge and the wording stays short."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from mailgame.laws import tree as t

ItemsT = TypeVar("ItemsT", bound=t.Items)
OPPOSITE: dict[t.Op, t.Op] = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED: dict[t.Op, t.Op] = {"=": "=", "!=": "!=", "<": ">", ">": "<", ">=": "<=", "<=": ">="}


def kind(values: Iterable[str], family: tuple[str, ...] = ()) -> t.Part:
    """Pieces with one of these values of one attribute: `kind("aeiou")`, `kind(["club"], SUITS)`."""
    chosen = set(values)
    if not chosen:
        return t.NONE
    unlisted = t.UNLISTED.get(next(iter(chosen)), ())
    family = family or unlisted
    if len(chosen) == len(family):
        return t.ANY
    return t.Kind(tuple(value for value in family if value in chosen), () if family == unlisted else family)


def literal(text: str) -> tuple[t.Part, ...]:
    """The pattern that these digits or letters spell."""
    return tuple(t.Kind((symbol,)) for symbol in text)


def nth(rank: int, among: t.Part = t.ANY) -> t.Ranked:
    """1 is the first, and -1 the last."""
    return t.Ranked(t.Range(abs(rank), abs(rank)), rank < 0, among)


def both(*parts: t.Part) -> t.Part:
    return _join(t.And, parts)


def either(*parts: t.Part) -> t.Part:
    return _join(t.Or, parts)


def _join(cls: type[t.And] | type[t.Or], parts: Sequence[t.Part]) -> t.Part:
    flat = [inner for part in parts for inner in (part.parts if isinstance(part, cls) else (part,))]
    if len(flat) == 1:
        return flat[0]
    kinds: dict[tuple[str, ...], set[str]] = {}
    for part in flat:
        if isinstance(part, t.Kind):
            values = kinds.setdefault(t.family(part), set(part.values))
            (values.intersection_update if cls is t.And else values.update)(part.values)
    if kinds:
        merged = [kind(kinds[family], family) for family in sorted(kinds, key=lambda family: (len(family), family))]
        flat = merged + [part for part in flat if not isinstance(part, t.Kind)]
    neutral, absorbing = (t.ANY, t.NONE) if cls is t.And else (t.NONE, t.ANY)
    rest = tuple(part for part in dict.fromkeys(flat) if part != neutral)
    return absorbing if absorbing in rest else rest[0] if len(rest) == 1 else cls(rest)


def conjuncts(part: t.Part) -> tuple[t.Part, ...]:
    return part.parts if isinstance(part, t.And) else (part,)


def without(part: t.Part, conjunct: t.Part) -> t.Part:
    return both(*(each for each in conjuncts(part) if each != conjunct))


def negate(part: t.Part) -> t.Part:
    match part:
        case t.Not(inner):
            return inner
        case t.And(()):
            return t.NONE
        case t.Or(()):
            return t.ANY
        case t.Kind(values):
            return kind(set(t.family(part)) - set(values), t.family(part))
        case t.Is(number, test) if always_known(number) and (other := _complement(test, number)):
            return t.Is(number, other)
        case t.Holds(measure, test) if other := _complement(test, measure):
            return t.Holds(measure, other)
        case t.Compare(op, left, right) if always_known(left) and always_known(right):
            return t.Compare(OPPOSITE[op], left, right)
    return t.Not(part)


def _complement(test: t.Test, number: t.Number) -> t.Test | None:
    floor = None if isinstance(number, t.Arithmetic) else 0
    match test:
        case t.Remainder(2, remainder):
            return t.Remainder(2, 1 - remainder)
        case t.Range(int(low), None) if floor is None or low > 0:
            return t.Range(floor, low - 1)
        case t.Range(low, int(high)) if low == floor:
            return t.Range(high + 1, None)
    return None


def mirrored(like: t.Like) -> t.Like:
    """The same comparison, seen from the other item."""
    return t.Like(like.trait, MIRRORED[like.op], -like.plus)


def presupposed(number: object) -> list[t.Part]:
    """What must be so for the number not to be missing."""
    return [some(node.items) for node in t.walk(number) if isinstance(node, t.Aggregate) and node.how == "least"]


def always_known(number: t.Number) -> bool:
    return not presupposed(number)


def is_single(which: t.Part) -> bool:
    """Whether it picks at most one item, as "the third" does."""
    return any(
        isinstance(part, t.Middle)
        or (isinstance(part, t.Ranked) and isinstance(part.test, t.Range) and part.test.low == part.test.high)
        for part in conjuncts(which)
    )


def compares_with_next(which: t.Part) -> bool:
    """Whether it is like "bigger than the next piece", which leaves open what holds at the end."""
    if isinstance(which, t.And | t.Or):
        return any(map(compares_with_next, which.parts))
    return (
        isinstance(which, t.Related)
        and bool(which.like)
        and which.where in ("next", "previous")
        and which.times == t.SOME
    )


def narrow(items: ItemsT, which: t.Part) -> ItemsT:
    return replace(items, which=both(items.which, which))


def counted(test: t.Test) -> t.Test:
    """The test as it applies to a number that is never negative."""
    return t.Range(0, test.high) if isinstance(test, t.Range) and test.low is None else test


def passes(number: t.Number, test: t.Test) -> t.Part:
    match number, test:
        case t.Arithmetic("mod", left, int(modulus)), t.Range(int(low), high) if low == high and 0 <= low < modulus:
            return t.Is(left, t.Remainder(modulus, low))
        case t.Arithmetic(), _:
            return t.Is(number, test)
    test = counted(test)
    if isinstance(number, t.Occurrences) and test in (t.SOME, t.ZERO):
        return contains(number.pattern) if test == t.SOME else negate(contains(number.pattern))
    return t.Is(number, test)


def bound(op: t.Op, value: int) -> t.Range:
    """The numbers that compare so with the value; for "!=", those that do not."""
    low = {">": value + 1, "<": None, "<=": None}.get(op, value)
    high = {"<": value - 1, ">": None, ">=": None}.get(op, value)
    return t.Range(low, high)


def fails(number: t.Number, test: t.Test) -> t.Part:
    """The number is there, and does not pass."""
    return both(*presupposed(number), negate(passes(number, test)))


def compare(op: t.Op, left: t.Number, right: t.Number) -> t.Part:
    if isinstance(left, int) and not isinstance(right, int):
        return compare(MIRRORED[op], right, left)
    if isinstance(right, int):
        return (fails if op == "!=" else passes)(left, bound(op, right))
    return t.Compare(op, left, right)


def some(items: t.Items, which: t.Part = t.ANY) -> t.Part:
    return t.Is(t.Count(narrow(items, which)), t.SOME)


def no(items: t.Items, which: t.Part = t.ANY) -> t.Part:
    return t.Is(t.Count(narrow(items, which)), t.ZERO)


def occurrences(pattern: tuple[t.Part, ...]) -> t.Number:
    return t.Count(t.Pieces(pattern[0])) if len(pattern) == 1 else t.Occurrences(pattern)


def contains(pattern: tuple[t.Part, ...], at: Literal["anywhere", "start", "end", "whole"] = "anywhere") -> t.Part:
    return some(t.Pieces(pattern[0])) if len(pattern) == 1 and at == "anywhere" else t.Contains(pattern, at)


@lru_cache(maxsize=2048, typed=True)
def tidy(node: Any) -> Any:
    """The tree in the plain form that these constructors build."""
    match node:
        case t.Not(t.Not(part)):
            return tidy(part)
        case t.Not(t.Or(parts)) if parts and all(isinstance(part, t.Kind) for part in parts):
            return both(*map(negate, parts))
        case t.Contains(pattern, "anywhere") if len(pattern) > 1 and nth(1) in conjuncts(pattern[0]):
            return tidy(t.Contains((without(pattern[0], nth(1)), *pattern[1:]), "start"))
        case t.Contains(pattern, "anywhere") if len(pattern) > 1 and nth(-1) in conjuncts(pattern[-1]):
            return tidy(t.Contains((*pattern[:-1], without(pattern[-1], nth(-1))), "end"))
        case t.Not(part):
            return negate(tidy(part))
        case t.And(parts) | t.Or(parts) if parts:
            return (both if isinstance(node, t.And) else either)(*map(tidy, parts))
        case t.Joined("if", condition, consequence) if tidy(condition) == t.ANY:
            return tidy(consequence)
        case t.Every(_, t.And(())) | t.Is(t.Count(), t.Range(0, None)):
            return t.ANY
        case t.Every(t.Pieces(t.Kind() as own), which) if which == own:
            return t.ANY
        case t.Is(
            t.Count(t.Pieces(t.Related("next" | "beside", t.And(()), t.Like(trait, "=", 0), t.SOME, 1, None))),
            t.SOME | t.ZERO,
        ):
            return t.Ordered(trait, "!=") if node.test == t.ZERO else t.Not(t.Ordered(trait, "!="))
    return t.with_children(node, tidy)
