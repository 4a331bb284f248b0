"""Arithmetic, comparison, membership and indexing, on whatever the two sides stand for."""

import operator
from functools import partial
from itertools import permutations
from typing import Any

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.notation import terms
from mailgame.laws.notation.terms import GROUP, INDEX, Item, Row, Tie, Trait, Unreadable, fact, is_claim, need

_OPERATIONS: dict[str, Any] = {"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod}
_OPERATIONS |= {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
_OPERATIONS |= {">": operator.gt, ">=": operator.ge}


class Ratio(t.Node, frozen=True):
    number: Any
    divisor: Any = 1  # always positive


class Found(t.Node, frozen=True):
    """A number that is `miss` if the claim is false. If it is true, all that is known is that the number is greater."""

    claim: t.Part
    miss: int


def truth(value: Any) -> Any:
    match value:
        case bool():
            return t.ANY if value else t.NONE
        case Item(_, Trait(results=(int(), *_))):
            return fact(value, terms.picked(value.trait))
        case Row(form="set", within=None):
            return a.some(value.items)
        case Found() | t.Arithmetic("mod"):
            return compare("!=", value, 0)
    need(is_claim(value))
    return value


def number(value: Any) -> Any:
    match value:
        case Row(form="noun"):
            return size(value)
        case Item(line, trait, 0) if trait.name and trait.codes and trait.results == trait.codes:
            return t.Aggregate("least", trait.name, line)
    need(isinstance(value, t.Number) and not isinstance(value, bool))
    return value


def arithmetic(op: Any, left: Any, right: Any) -> Any:
    need(not isinstance(right, bool))
    match op, left, right:
        case "&" | "|" | "^", _, _ if is_claim(left) and is_claim(right):
            x, y = truth(left), truth(right)
            return terms.joined("xor", x, y) if op == "^" else (a.both if op == "&" else a.either)(x, y)
        case "&" | "-", Row(form="set"), frozenset():
            return narrowed(left, kind(right, left.trait) if op == "&" else a.negate(kind(right, left.trait)))
        case "%" | "//" | "/", _, int() if right <= 0:
            raise Unreadable
        case "+" | "-" | "*" | "%", int(), int():
            return _OPERATIONS[op](left, right)
        case "+" | "-" | "*" | "%", Item(_, Trait(results=(int(), *_))), int():
            return terms.mapped(left, lambda result: _OPERATIONS[op](result, right))
        case "/", _, int() | t.LENGTH:
            return Ratio(number(left), right)
        case "//", _, int():
            return Ratio(arithmetic("-", left, arithmetic("%", left, right)), right)
        case "%", _, int():
            return t.Arithmetic("mod", number(left), right)
        case "*", _, 1:
            return number(left)
    need(op in ("+", "-", "*"))
    return t.Arithmetic(op, number(left), number(right))


def compare(op: t.Op, left: Any, right: Any) -> Any:
    sorts = (Ratio, Found, Item, Row, t.Node)
    if [isinstance(left, sort) for sort in sorts] < [isinstance(right, sort) for sort in sorts]:
        op, left, right = a.MIRRORED[op], right, left
    test, equality = _OPERATIONS[op], op in ("=", "!=")
    match left, right:
        case _ if is_claim(left) or is_claim(right):
            need(equality and is_claim(left) and is_claim(right))
            if isinstance(right, bool):
                return truth(left) if test(right, True) else a.negate(truth(left))
            return terms.joined("iff" if op == "=" else "xor", truth(left), truth(right))
        case Ratio(top, bottom), _:
            other = right if isinstance(right, Ratio) else Ratio(right)
            return compare(op, arithmetic("*", top, other.divisor), arithmetic("*", other.number, bottom))
        case Found(claim, miss), int():
            need(all(test(hit, right) != test(miss, right) for hit in range(miss + 1, 64)))
            return a.negate(claim) if test(miss, right) else claim
        case Item(_, trait), str() | int() if trait.family and trait.plain:
            symbol = _symbol(right, trait)
            if equality:
                return fact(left, kind(symbol, trait) if op == "=" else a.negate(kind(symbol, trait)))
            need(trait.codes)
            return truth(terms.mapped(left, lambda result: test(result, trait.results[trait.family.index(symbol)])))
        case Item(_, Trait(results=(int(), *_))), int():
            return truth(terms.mapped(left, lambda result: test(result, right)))
        case Item(_, trait), Item() if trait == right.trait and (trait.plain or _rises(trait.results)):
            return _likeness(op, left, right)
        case frozenset(), frozenset() if op == "=" and len(left) == len(right) == 2:
            orders = permutations(sorted(right, key=repr))
            return a.either(*(a.both(*map(partial(compare, "="), sorted(left, key=repr), each)) for each in orders))
        case Row(form="set"), frozenset() if op in ("<=", ">=", "="):
            others = narrowed(replace(left, form=""), a.negate(kind(right, left.trait)))
            within = t.ANY if op == ">=" or others.items.which == t.NONE else compare("=", size(others), 0)
            covers = a.both(*(member(each, left) for each in sorted(right, key=repr)))
            return a.both(within, covers if op != "<=" else t.ANY)
        case Row(), Row() | str() | int() if equality and (left.form != "noun" or isinstance(right, str)):
            same = _same_rows(left, right) if isinstance(right, Row) else _spells(left, pattern(right, left))
            return same if op == "=" else a.negate(same)
    need(isinstance(left, t.Node))
    return a.compare(op, number(left), number(right))


def _rises(results: tuple[Any, ...]) -> bool:
    return list(results) == sorted(set(results))


def _likeness(op: t.Op, left: Item, right: Item) -> Any:
    trait, steps = left.trait, right.offset - left.offset
    need(replace(left.line, which=right.line.which) == right.line and (trait.name or trait == GROUP))
    if left.variable and right.variable not in (0, left.variable):
        need(not left.offset and not right.offset)
        if trait == INDEX or not trait.results:
            need(op == "!=" or (trait == INDEX and op in ("<", ">")))
            return Tie(left.variable, right.variable, {"!=": "elsewhere", "<": "later", ">": "earlier"}[op])
    need(trait.name not in (None, "position") and (trait.codes or op in ("=", "!=")))
    like = t.Like(trait.name, op)
    if not right.variable:
        return fact(left, t.Related("anywhere", right.line.which, like))
    if not left.variable or (left.offset and not right.offset):
        return _likeness(a.MIRRORED[op], right, left)
    if left.variable != right.variable:
        return Tie(left.variable, right.variable, like)
    need(abs(steps) == 1 or (steps and isinstance(left.line, t.Pieces)))
    return fact(left, t.Related("next" if steps > 0 else "previous", like=like, steps=abs(steps)))


def member(value: Any, of: Any) -> Any:
    match value, of:
        case Item(), Row(items, trait, None) if not isinstance(items.which, t.Kind):
            need(value.trait == trait and trait.name and trait.plain and trait.family and of.form != "rough")
            return fact(value, t.Related("anywhere", items.which, t.Like(trait.name, "=")))
        case Item(_, trait), _ if trait.family and trait.plain:
            return fact(value, kind(of, trait))
        case _, Row():
            return compare(">", occurrences(replace(of, form="") if of.form == "set" else of, pattern(value, of)), 0)
    need(isinstance(of, tuple | frozenset) and of and isinstance(value, t.Node))
    if isinstance(value, t.Number) and all(type(each) is int for each in of):
        unbroken = len(set(of)) > max(of) - min(of)
        return a.passes(value, t.Range(min(of), max(of)) if unbroken else t.OneOf(tuple(sorted(set(of)))))
    return a.either(*(compare("=", value, each) for each in sorted(of, key=repr)))


def denied(subject: Any, claim: Any) -> Any:
    """`not in` and `is not`, which like `!=` are false of what is not there."""
    if isinstance(subject, Item):
        sure = subject.line in (t.Pieces(a.nth(1)), t.Pieces(a.nth(-1)))
        return a.both(t.ANY if sure else fact(subject), a.negate(claim))
    return a.both(*a.presupposed(subject), a.negate(claim))


def _symbol(value: Any, trait: Trait) -> str:
    if type(value) is int and trait.family and value in trait.results:
        value = trait.family[trait.results.index(value)]
    need(trait.plain and value in trait.family)
    return str(value)


def kind(value: Any, trait: Trait) -> t.Part:
    """The pieces that a constant names: `red`, `'aeiou'`, `vowels` or `(1, 3)`."""
    if isinstance(value, Row) and isinstance(value.items.which, t.Kind) and value.form == "noun":
        value = value.items.which.values
    several = isinstance(value, tuple | frozenset) or (isinstance(value, str) and value not in trait.family)
    return a.either(
        *(trait.kinds[trait.family.index(_symbol(each, trait))] for each in (value if several else [value]))
    )


def pattern(value: Any, row: Row) -> tuple[t.Part, ...]:
    """The pieces in a row that a constant names: `'101'`, `101` or `red`."""
    need(value != "" and not isinstance(value, tuple) and isinstance(row.items, t.Pieces))
    spelt = isinstance(value, str | int) and set(str(value)) <= set(row.trait.family)
    need(spelt or not isinstance(value, str) or value in row.trait.family)
    return tuple(kind(each, row.trait) for each in (str(value) if spelt else [value]))


def narrowed(row: Row, which: t.Part) -> Row:
    return replace(
        row,
        items=replace(row.items, which=terms.plainer(a.both(row.items.which, which))),
        form="" if in_order(row) else row.form,
    )


def in_order(row: Row) -> bool:
    return row.form in ("", "noun", "values") and not row.within


def is_whole(row: Row) -> bool:
    return in_order(row) and row.items.which == t.ANY


def element(row: Row, at: int) -> Item:
    if (
        row.within
        and at in (0, -1)
        and is_whole(replace(row, within=None))
        and replace(row.within.line, which=t.ANY) == t.Groups()
    ):
        return replace(row.within, trait=replace(row.trait, name=None, measure=t.GroupEnd(last=at < 0)))
    need(in_order(row) and abs(at) < 32)
    return Item(replace(row.items, which=a.nth(at + (at >= 0), row.items.which)), row.trait)


def sliced(row: Row, start: int | None, stop: int | None, step: int | None = None) -> Row:
    need(is_whole(row) and stop != 0 and all(abs(each or 0) < 32 for each in (start, stop, step)))
    if (start, stop, step) == (None, None, -1):
        return replace(row, form="reversed")
    limits = [t.Ranked(t.Range(1, stop) if stop > 0 else t.Range(1 - stop, None), stop < 0)] if stop else []
    if step is not None and step != 1:
        need(0 <= (start or 0) < step)
        limits.append(t.Ranked(t.Remainder(step, ((start or 0) + 1) % step)))
    elif start:
        limits.append(t.Ranked(t.Range(start + 1, None) if start > 0 else t.Range(1, -start), start < 0))
    return narrowed(row, a.both(*limits))


def measured(row: Row, measure: t.Count | t.Aggregate) -> Any:
    """The measure itself or, within a group, that trait of the group."""
    name = "length" if measure == t.LENGTH else row.trait.name if _is_total(measure) else None
    return replace(row.within, trait=Trait(name, measure=measure)) if row.within else measure


def _is_total(measure: t.Count | t.Aggregate) -> bool:
    return (
        isinstance(measure, t.Aggregate) and measure == t.Aggregate("total", measure.trait) and measure.trait != "piece"
    )


def size(row: Row) -> Any:
    need(row.items.which != t.NONE)  # `count(red and blue)` does not mean pieces that are both
    need(row.form != "rough" and (row.form != "set" or (row.trait.name and row.trait.plain and row.trait != GROUP)))
    return measured(
        row, t.Aggregate("different", row.trait.name, row.items) if row.form == "set" else t.Count(row.items)
    )


def occurrences(row: Row, parts: tuple[t.Part, ...]) -> Any:
    need(len(parts) == 1 or is_whole(row))
    return t.Occurrences(parts) if parts[1:] else size(narrowed(row, parts[0]))


def _spells(row: Row, parts: tuple[t.Part, ...]) -> Any:
    need(row.trait.name == "piece")  # `sizes == 2` is not about a row of one piece
    whole, length = Row(t.Pieces(), row.trait), len(parts)
    shapes: dict[Any, Row] = {"whole": whole, "start": sliced(whole, None, length), "end": sliced(whole, -length, None)}
    placed = (fact(element(row, at), part) for at, part in enumerate(parts))
    at = next((at for at, shape in shapes.items() if shape.items == row.items and in_order(row)), None)
    return t.Contains(parts, at) if at else a.both(compare("=", size(row), length), *placed)


def _same_rows(*rows: Row) -> Any:
    one, other = sorted(rows, key=in_order, reverse=True)
    trait = one.trait
    need(trait == other.trait and trait.name and trait.plain and in_order(one) and not other.within)
    if one.items == other.items and other.form in ("sorted", "descending"):
        need(trait.codes)
        return t.Ordered(trait.name, "<=" if other.form == "sorted" else ">=", one.items)
    if one.items == other.items == t.Pieces() and other.form == "reversed":
        return t.Shape("palindrome", trait.name)
    both, whole = {one.items, other.items} if in_order(other) else None, Row(t.Pieces(), trait)
    for length in range(2, 6):
        if both == {sliced(whole, None, length).items, sliced(whole, -length, None).items}:
            alike = (_likeness("=", element(whole, at), element(whole, at - length)) for at in range(length))
            return a.either(a.compare("<", t.LENGTH, length), a.both(*alike))
    need(both == {t.Pieces(t.Half()), t.Pieces(t.Not(t.Half()))})
    return t.Shape("doubled", trait.name)
