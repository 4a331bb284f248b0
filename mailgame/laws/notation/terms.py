"""What an expression stands for while it is translated, besides constants and finished trees.

Within a loop, a claim is a formula whose leaves speak of the loop's variables, and `exists` takes them out again.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t

COUNTS = tuple(range(64))
_TURNED: dict[Any, t.Where] = {"later": "earlier", "earlier": "later"}


class Unreadable(Exception):
    """The text is not notation, or says what no tree can."""


def need(condition: object) -> None:
    if not condition:
        raise Unreadable


class Trait(Struct, frozen=True):
    """Something of an item that has few values. Work on it is done on each of them, and kept in `results`."""

    name: Any = None  # the engine's, if it has one
    results: tuple[Any, ...] = COUNTS
    codes: tuple[int, ...] = COUNTS  # the engine's number for each value, if they have an order
    family: tuple[str, ...] = ()
    measure: Any = None  # what is counted in a group, which end of it is meant, or how pieces are alike for a frequency
    plain: bool = True  # no work has been done
    kinds: tuple[t.Part, ...] = ()  # the pieces with each value of the family


GROUP = Trait(results=())
INDEX = Trait("position", codes=tuple(at + 1 for at in COUNTS))


class Item(t.Node, frozen=True):
    """The one item that `line` picks, or else the one that is `offset` steps from a loop's variable."""

    line: t.Items
    trait: Trait
    variable: int = 0
    offset: int = 0


class Row(t.Node, frozen=True):
    """A trait of each of these items, of the experiment or of one group."""

    items: t.Items
    trait: Trait
    within: Item | None = None
    # "set", "reversed", "sorted" or "descending"; "noun" if it may also be a count, as `reds` may; "values" as in
    # `colours`; "rough" if it is right only in its greatest value, as `s.split('0')` is without its empty strings.
    form: str = ""


class About(t.Node, frozen=True):
    variable: int
    which: t.Part


class Tie(t.Node, frozen=True):
    """Where the second variable stands from the first, or how the first compares with it."""

    first: int
    second: int
    how: Any
    back: t.Where = ""  # where the first stands from the second, if a declared relation has an inverse


def is_claim(value: Any) -> bool:
    return isinstance(value, t.Claim | About | Tie | bool)


def is_open(value: Any) -> bool:
    return t.has(value, About | Tie | Item | Row)


def mapped(item: Item, function: Callable[[Any], Any]) -> Item:
    need(item.trait.results)
    try:
        return replace(item, trait=replace(item.trait, results=tuple(map(function, item.trait.results)), plain=False))
    except (TypeError, ValueError):
        raise Unreadable from None


def fact(item: Item, which: t.Part = t.ANY) -> Any:
    """That the item is there, and is so."""
    need(abs(item.offset) <= 5)
    if isinstance(item.trait.measure, t.GroupEnd):
        which = t.Holds(t.Count(t.Pieces(a.both(which, item.trait.measure))), t.SOME)
    for _ in range(abs(item.offset)):
        which = t.Related("next" if item.offset > 0 else "previous", which)
    return About(item.variable, which) if item.variable else a.some(item.line, which)


def picked(trait: Trait) -> t.Part:
    """The items whose results are true."""
    if trait.family:
        return a.either(*(kind for kind, result in zip(trait.kinds, trait.results, strict=True) if result))
    chosen = tuple(code for code, result in zip(trait.codes, trait.results, strict=True) if result)
    need(chosen)
    low, high, step = chosen[0], chosen[-1], chosen[:2][-1] - chosen[0]
    test: t.Test = t.OneOf(chosen)
    if len(chosen) > high - low:
        test = t.Range(low, high if high < trait.codes[-1] else None)
    elif chosen == tuple(code for code in trait.codes if code % step == low % step):
        test = t.Remainder(step, low % step)
    elif len(chosen) > len(COUNTS) / 2:
        return a.negate(picked(replace(trait, results=tuple(not result for result in trait.results))))
    if isinstance(trait.measure, t.Like):
        return t.Related("anywhere", like=trait.measure, times=test)
    return t.Holds(trait.measure, test) if trait.measure else t.Ranked(test)


def joined(how: Any, left: Any, right: Any) -> Any:
    if not is_open((left, right)):
        return t.Joined(how, left, right)
    if how == "if":
        return a.either(a.negate(left), right)
    right = right if how == "iff" else a.negate(right)
    return a.either(a.both(left, right), a.both(a.negate(left), a.negate(right)))


def which_of(formula: Any, variable: int) -> t.Part:
    """The formula as a choice of items. It must speak of this variable alone."""
    match formula:
        case t.And(parts) | t.Or(parts):
            return (a.both if isinstance(formula, t.And) else a.either)(*(which_of(x, variable) for x in parts))
        case t.Not(part):
            return a.negate(which_of(part, variable))
        case About(name, which) if name == variable:
            return which
    raise Unreadable


def exists(variable: int, items: t.Items, formula: Any) -> Any:
    """That one of the items makes the formula true. The formula may tie it to one outer variable."""
    own, rest, outer, hows = [], [], set(), set[Any]()
    for part in _conjuncts(formula):
        if isinstance(part, Tie) and (part.first == variable or part.second == variable):
            turned = a.mirrored(part.how) if isinstance(part.how, t.Like) else _TURNED.get(part.how, part.how)
            turned = part.back or turned
            outer.add(part.first + part.second - variable)
            hows.add(part.how if part.second == variable else turned)
        elif any(isinstance(x, Tie) or (isinstance(x, About) and x.variable == variable) for x in t.walk(part)):
            own.append(which_of(part, variable))
        else:
            rest.append(part)
    which = plainer(a.both(items.which, *own))
    need(which != t.NONE)
    if not outer:
        return a.both(*rest, _some(replace(items, which=which)))
    likes = {how for how in hows if isinstance(how, t.Like)}
    wheres: set[Any] = hows - likes - {"elsewhere"} or hows - likes or {"anywhere"}
    need(len(outer) == len(wheres) == 1 >= len(likes))
    related = t.Related(wheres.pop(), which, likes.pop() if likes else None)
    return a.both(*rest, fact(Item(items, GROUP, outer.pop()), related))


def plainer(which: t.Part) -> t.Part:
    """Without saying that there is a next piece, where something else is said of it."""
    parts = list(a.conjuncts(which))
    for at, part in enumerate(parts):
        match part:
            case t.Not(t.Related("next" | "previous" as where, t.ANY, t.Like(trait, op), t.SOME, 1)):
                parts[at] = t.Related(where, like=t.Like(trait, a.OPPOSITE[op])) if t.Related(where) in parts else part
    said = {
        t.Related(x.where) for x in parts if isinstance(x, t.Related) and x.times == t.SOME and x != t.Related(x.where)
    }
    return a.both(*(part for part in parts if part not in said))


def _some(items: t.Items) -> t.Part:
    match items.which:
        case t.Related("next" | "previous" as where, t.ANY, t.Like() as like, t.SOME, 1):
            op = a.OPPOSITE[like.op if where == "next" else a.MIRRORED[like.op]]
            return t.Not(t.Ordered(like.trait, op, replace(items, which=t.ANY)))
    return a.some(items)


def _conjuncts(formula: Any) -> list[Any]:
    match formula:
        case t.And(parts):
            return [each for part in parts for each in _conjuncts(part)]
        case t.Not(t.Or(parts)):
            return [each for part in parts for each in _conjuncts(a.negate(part))]
        case t.Not(Tie(first, second, t.Like(trait, op))):
            return [Tie(first, second, t.Like(trait, a.OPPOSITE[op]))]
    return [formula]
