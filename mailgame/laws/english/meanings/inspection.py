"""What the meanings ask of a noun, a relation or a claim."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import law, limits
from mailgame.laws import tree as t
from mailgame.laws.declarations import Grouping
from mailgame.laws.english.meanings.constants import SAME
from mailgame.laws.english.sense import Senseless, attempt, doubt, expect, likeliest, need, world
from mailgame.laws.english.values import Noun, Predicate, Relation

Row = tuple[t.Part, ...]
_IN_UNITS = "units"
TWIN = t.Related("next", like=SAME)


def is_plain(noun: Noun) -> bool:
    """Whether it only picks items: it counts no values, and does not compare or pair them."""
    return not (noun.trait or noun.mutual or noun.best or noun.where)


def is_simple(noun: Noun) -> bool:
    """Whether it is plain, and its items are single pieces or groups."""
    return is_plain(noun) and not noun.row


def is_pieces(noun: Noun) -> bool:
    return is_simple(noun) and isinstance(noun.items, t.Pieces)


def is_kind(which: t.Part) -> bool:
    return all(isinstance(node, t.Kind | t.And | t.Or | t.Not) for node in t.walk(which))


def is_one(noun: Noun) -> bool:
    return not noun.row and a.is_single(noun.items.which)


def line_of(items: t.Items) -> t.Items:
    return replace(items, which=t.ANY)


def row_of(noun: Noun) -> Row:
    """The noun as pieces in a row, with "a 1 followed by a 0" as two."""
    need(is_plain(noun) and isinstance(noun.items, t.Pieces))
    row = list(noun.row or (noun.items.which,))
    for end, where in ((0, "previous"), (-1, "next")):
        while link := _link(row[end], where):
            row[end] = a.without(row[end], link)
            row.insert(len(row) if end else 0, link.others)
    need(len(row) <= world().longest)
    return tuple(row)


def _link(which: t.Part, where: str) -> t.Related | None:
    """The part of it that only says what stands there."""
    related = (each for each in a.conjuncts(which) if isinstance(each, t.Related) and each.where == where)
    return next((each for each in related if each == t.Related(each.where, each.others)), None)


def chained(row: Sequence[t.Part], where: t.Where = "next", like: t.Like | None = None) -> t.Part:
    """The first piece of the row or, with "previous", the last."""
    head, *rest = row if where == "next" else row[::-1]
    if not rest:
        return head
    return a.both(head, t.Related(where, chained(rest if where == "next" else rest[::-1], where, like), like))


def looks_onward(which: t.Part) -> bool:
    """Whether it is about a row's last piece, and not its first."""
    if isinstance(which, t.Not):
        return looks_onward(which.part)
    if isinstance(which, t.And | t.Or) and len(ways := set(map(looks_onward, which.parts))) == 1:
        return ways.pop()
    if isinstance(which, t.Ranked) and which.among == t.ANY and a.is_single(which):
        return which.from_end
    where = in_the_row(which.where) if isinstance(which, t.Related) and not which.like else None
    if where in ("next", "later", "previous", "earlier"):
        return where in ("next", "later")
    raise Senseless


def kind_within(which: t.Part) -> t.Part:
    """The kind of piece that it picks from."""
    return a.both(*(getattr(part, "among", part) for part in a.conjuncts(which) if isinstance(part, t.Kind | t.Ranked)))


def anchored(noun: Noun, which: t.Part) -> Noun:
    """A double letter stands at the first of the two, but what follows it follows the second."""
    if TWIN not in a.conjuncts(noun.items.which) or is_kind(which):
        return noun
    ways = attempt(lambda: [looks_onward(which)])
    doubt(not ways)
    if ways != [True]:
        return noun
    return replace(noun, items=t.Pieces(a.both(a.without(noun.items.which, TWIN), replace(TWIN, where="previous"))))


def narrowed(noun: Noun, which: t.Part) -> Noun:
    if noun.row:
        row = list(noun.row)
        for part in a.conjuncts(which):
            end = -1 if looks_onward(part) else 0
            row[end] = a.both(row[end], part)
        return replace(noun, row=tuple(row))
    noun = anchored(noun, which)
    # Nobody asks what digit "the last 1" is, so they meant "the last one".
    need(
        not (
            noun.pun
            and noun.literal
            and any(isinstance(node, t.Kind) or getattr(node, "like", None) for node in _outermost(which))
        )
    )
    # Nor does anybody say that "the last a" is a vowel.
    kind = kind_within(noun.items.which)
    doubt(
        kind != t.ANY and is_kind(which) and a.both(kind, which) in (kind, t.NONE) and isinstance(noun.items, t.Pieces)
    )
    return replace(noun, items=a.narrow(noun.items, which))


def _outermost(which: t.Part) -> list[t.Part]:
    if isinstance(which, t.Not):
        return _outermost(which.part)
    return [leaf for part in which.parts for leaf in _outermost(part)] if isinstance(which, t.And | t.Or) else [which]


def plainly_compared(noun: Noun, predicate: Predicate) -> Noun:
    """In "a bigger piece on a smaller one", the first word says nothing more."""
    like = getattr(predicate.part, "like", None) if predicate.sort == "piece" else None
    is_said_twice = like and like.op in ("<", ">") and noun.mutual == Relation(like=a.mirrored(like))
    return replace(noun, mutual=None) if is_said_twice else noun


def substituted(node: Any, old: t.Node, new: Any) -> Any:
    if node == old:
        return new
    if isinstance(node, t.Is) and node.number == old:
        return a.passes(new, node.test)
    return t.with_children(node, lambda child: substituted(child, old, new))


def values_of(which: t.Part) -> tuple[str, ...]:
    return expect(t.Kind, which).values


def scale() -> t.Trait:
    """The trait that pieces are put in order by."""
    return likeliest(each.trait for each in world().attributes if each.scale)


def trait_between(*kinds: t.Part) -> t.Trait:
    """The trait that has just these two kinds, as "class" has vowels and consonants."""
    need(len(kinds) == 2)
    return likeliest(each.trait for each in world().attributes if {*world().kinds_of(each.trait)} == {*kinds})


def is_linked(where: t.Where | None) -> bool:
    """Whether it is a relation that the world itself works out."""
    return bool(where in world().relations and world().relations[where or ""].holds)


def grouping_of(items: t.Items) -> Grouping | None:
    return world().groupings.get(getattr(items, "by", ""))


def is_a_level(which: t.Part) -> bool:
    """Whether it is like "top", which tells where in its stack a piece is."""
    return isinstance(which, t.Kind) and len(which.values) == 1 and bool(world().owners[which.values[0]].worked_out)


def in_the_row(where: t.Where | None) -> t.Where | None:
    """The place in the written row that is nearest to a side of the table."""
    return {"left": "later", "right": "earlier", "just left": "next", "just right": "previous"}.get(where or "", where)


def trait_said(noun: Noun | None) -> t.Trait:
    """For `traits_for`, which must tell a stack's "pip count" from its "size"."""
    return "piece" if not noun or not noun.trait else _IN_UNITS if noun.unit else noun.trait


def traits_for(items: t.Items, trait: t.Trait, by_units: bool = False) -> list[t.Trait]:
    """What a word for a trait may mean of these items. A "bigger" group may have more pips or more pieces."""
    if trait == _IN_UNITS:
        return [world().counted]
    if isinstance(items, t.Pieces):
        attribute = world().attribute(trait)
        return [trait] if trait in ("piece", "position", "frequency") or (attribute and attribute.kinds) else []
    if (grouping := grouping_of(items)) and not by_units and trait in (grouping.trait, "size"):
        return ["length"]
    if world().alphabet:
        return ["length"] if trait in ("length", "size", "piece") else []
    return [trait] if trait in ("length", world().counted) else []


def fitted(relation: Relation, items: t.Items) -> list[Relation]:
    """The relation with each trait that its word may mean of these items."""
    if isinstance(items, t.Groups):
        relation = replace(relation, where=in_the_row(relation.where))
        # Other pieces may stand between one stack and the next.
        places = ("later", "earlier", "elsewhere", "anywhere") if items.by else t.PLACES
        if relation.where not in (None, *places):
            return []
    if not relation.like:
        return [relation]
    traits = traits_for(items, relation.like.trait, relation.by_units)
    if traits == [relation.like.trait] == ["size"] and isinstance(items, t.Groups) and not relation.by_units:
        # A "bigger" group may have more pieces, or more pips.
        traits.insert(0, "length")
    return [replace(relation, like=replace(relation.like, trait=each)) for each in traits]


def seem_alike(one: t.Part, other: t.Part) -> bool:
    """For the few meanings that depend on what their parts say of the whole world."""
    home = world()
    need(all(limits.can_be_judged(claim, home) for claim in (one, other)))
    return law.seem_alike(law.Law(home.name, one), law.Law(home.name, other))


def unbeaten(noun: Noun, trait: t.Trait) -> list[t.Part]:
    """Being "the biggest" of its kind: with ties, and without."""
    op = expect(t.Like, noun.best).op
    return [
        t.Related("elsewhere", noun.items.which, t.Like(trait, each[op]), t.ZERO) for each in (a.MIRRORED, a.OPPOSITE)
    ]


def all_of_kind(which: t.Part) -> t.Part:
    """A group that has no other pieces."""
    return t.Holds(t.Count(t.Pieces(a.negate(which))), t.ZERO)
