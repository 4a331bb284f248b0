"""What it is to have a phrase: "two reds", "no 00", "three of the same digit in a row"."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.constants import SAME
from mailgame.laws.english.meanings.inspection import (
    chained,
    is_kind,
    is_linked,
    is_one,
    is_pieces,
    is_plain,
    is_simple,
    row_of,
)
from mailgame.laws.english.meanings.lists import leaves, mapped, over
from mailgame.laws.english.sense import Senseless, doubt, expect, need, world
from mailgame.laws.english.values import PIECE, Amount, Fact, Noun, Phrase, Quantified, Relation, Share

INDEFINITE = ("a", "any", "bare", t.SOME)
UNIVERSAL = ("the", "every", "each", "all")


def count_of(noun: Noun) -> t.Number:
    need(not (noun.best or noun.where or noun.mutual))
    if noun.trait:
        need(not noun.row and (noun.unit or noun.trait != "length" or isinstance(noun.items, t.Groups)))
        return t.Aggregate("total" if noun.unit else "different", noun.trait, noun.items)
    if isinstance(noun.items, t.Pieces) and (noun.row or all(map(is_kind, row_of(noun)))):
        return a.occurrences(row_of(noun))
    return t.Count(noun.items)


def having(phrase: Phrase) -> list[t.Part]:
    """Numbers that stand alone are all exact, or all the least."""
    variants = [mapped(phrase, partial(_settled, at=at)) for at in (0, -1)]
    return [claim for each in dict.fromkeys(variants) for claim in over(each, _having)]


def _settled(leaf: Phrase, at: int) -> Phrase:
    if not (isinstance(leaf, Quantified) and isinstance(leaf.amount, int)) or leaf.noun.mutual:
        return leaf
    noun = leaf.noun
    is_total = noun.unit or (not (noun.trait or noun.row) and noun.items in (t.Pieces(), t.Groups()))
    return replace(leaf, amount=tests_of(leaf.amount)[0 if is_total else at])


def _having(phrase: Quantified | Fact) -> list[t.Part]:
    if isinstance(phrase, Fact):
        return [phrase.claim]
    amount, noun = phrase.amount, phrase.noun
    need(not noun.elided and not phrase.contrary)
    if amount in UNIVERSAL and (values := every_value(noun)) and amount != "the":
        has_each = a.both(*(a.some(t.Pieces(value)) for value in values))
        # "All vowels" may be nothing but vowels.
        may_be_only = amount == "all" and noun.items.which != t.ANY and not noun.size
        return [has_each, only(phrase)] if may_be_only else [has_each]
    if amount in ("only", "all"):
        doubt(amount == "all" and noun.modified)
        return [*only_there(phrase)[::-1], only(phrase)]
    # "Any letter but e" may be no e, and "no runs" may be none longer than a single piece.
    doubt(amount == "any" and noun.modified and not noun.row and is_kind(noun.items.which))
    doubt(
        isinstance(noun.items, t.Groups)
        and noun.items.which == t.ANY
        and not noun.items.by
        and amount in (*INDEFINITE, t.ZERO)
        and not noun.mutual
    )
    # "Two or more reds followed by a blue" may be two in a row.
    is_followed = noun.modified and any(getattr(part, "where", "") == "next" for part in a.conjuncts(noun.items.which))
    doubt(is_followed and not world().alphabet and (getattr(amount, "low", 0) or 0) > 1)
    # "Anything" says nothing, and "has size 2" may be about a group.
    doubt(
        (amount in INDEFINITE and replace(noun, plural=False, pun=False) == PIECE)
        or (amount == "bare" and noun.pun and not noun.literal)
    )
    need(not noun.place and not noun.size and not (noun.mutual and not noun.plural))
    # "It has two of the vowels" may be two different ones.
    doubt(phrase.partitive and every_value(noun))
    if amount == "the":
        need(not is_one(noun) or noun.modified)
        doubt(not noun.literal or noun.plural)
        amount = "a"
    # "1s in odd positions" may be in all of them, and "it has letters" says nothing.
    doubt(amount == "bare" and noun.plural and noun.modified and not noun.mutual and not noun.row)
    need(amount not in ("a", "any", "bare") or not noun.trait)
    return counted(amount, noun)


def every_value(noun: Noun) -> list[t.Part]:
    """The values that "every colour", "both digits" or "all the vowels" runs through."""
    if noun.modified or noun.unit or noun.row or isinstance(noun.items, t.Groups):
        return []
    if isinstance(which := noun.items.which, t.Kind) and world().alphabet and len(which.values) > 1:
        values = [a.kind(value) for value in which.values]
    else:
        attribute = world().attribute(noun.trait or "piece") if which == t.ANY else None
        values = world().kinds_of(attribute.trait) if attribute else []
    return values if len(values) <= 6 and noun.size in (0, len(values)) else []


def only(phrase: Phrase) -> t.Part:
    """That every piece is one of those that the phrase speaks of."""
    nouns = [leaf.noun for leaf in leaves(phrase) if isinstance(leaf, Quantified)]
    need(len(nouns) == len(leaves(phrase)) and all(is_simple(noun) for noun in nouns))
    need(len({type(noun.items) for noun in nouns}) == 1)
    if isinstance(items := nouns[0].items, t.Groups):
        need(len(nouns) == 1)
        line = replace(items, which=t.ANY)
        return a.both(
            t.Every(t.Pieces(), t.Inside(line) if items.by else items.of or t.ANY), t.Every(line, items.which)
        )
    doubt(not all(is_kind(noun.items.which) for noun in nouns))
    return t.Every(t.Pieces(), a.either(*(noun.items.which for noun in nouns)))


def only_there(phrase: Phrase) -> list[t.Part]:
    """ "1s in odd positions only" may keep the 1s to those places, or the places to 1s."""
    if not (isinstance(phrase, Quantified) and is_pieces(phrase.noun) and phrase.noun.modified):
        return []
    kind, *places = a.conjuncts(phrase.noun.items.which) or (t.ANY,)
    if not (isinstance(kind, t.Kind) and len(places) == 1 and isinstance(places[0], t.Ranked | t.Half)):
        return []
    doubt()
    return [t.Every(t.Pieces(kind), places[0]), t.Every(t.Pieces(places[0]), kind)]


def counted(amount: Amount, noun: Noun, among: Noun | None = None) -> list[t.Part]:
    """That there are so many. A share is of `among`, or else of all the pieces."""
    if amount in INDEFINITE:
        amount = t.SOME
    elif amount == "single":
        amount = t.Range(1, 1)
    if noun.mutual:
        return list(_sets(amount, replace(noun, mutual=None), noun.mutual))
    if isinstance(amount, Share):
        total = count_of(among) if among else t.LENGTH
        return [t.Compare(amount.op, _times(amount.denominator, count_of(noun)), _times(amount.numerator, total))]
    # "Two 1s at the end" is not about the last piece alone.
    need(not is_one(noun) or amount in (t.SOME, t.ZERO, 1, t.Range(1, 1)))
    return [a.passes(count_of(noun), test) for test in tests_of(amount)]


def _times(factor: int, number: t.Number) -> t.Number:
    return number if factor == 1 else t.Arithmetic("*", factor, number)


def _sets(amount: Amount, noun: Noun, relation: Relation) -> Iterator[t.Part]:
    """So many that stand in this relation to each other."""
    need(is_plain(noun))
    if isinstance(amount, int):
        need(amount > 1)
        amount = t.Range(amount, None)
    if not isinstance(amount, t.Test):
        raise Senseless
    need(not (relation.like and relation.like.plus) or amount in (t.SOME, t.ZERO, t.Range(2, None)))
    size = max(getattr(amount, "low", 0) or 0, 2)
    involved = a.narrow(noun.items, _partner(noun, relation))
    by_pieces = [a.passes(t.Count(involved), amount)]
    stacks = [t.Groups(by=by) for by, each in world().groupings.items() if relation.where == each.inner[0]]
    # Three that are "stacked together" are in one stack.
    by_pieces *= not stacks or not isinstance(amount, t.Range) or amount.low == amount.high == 2
    match amount:
        case t.Range(low, high) if stacks and low == high and size == low and not relation.like:
            yield a.some(stacks[0], t.Holds(t.Count(noun.items), amount))
            yield from by_pieces
        case t.Range(0, high):
            size = max(high or 0, 1) + 1
            yield a.negate(so_many(size, noun, relation))
            yield from by_pieces * (size > 2 and relation.where != "beside")
        case t.Range(_, None):
            yield so_many(size, noun, relation)
            yield from by_pieces * (size > 2 and relation.where != "beside" and relation.like is None)
        case t.Range(1, 1):
            doubt()
            yield a.passes(t.Count(involved), t.Range(2, 2))
        case _ if relation.where not in (None, *t.PLACES) and not relation.like:
            yield from by_pieces
        case t.Range(low, high) if low == high and relation.where == "beside" and not noun.row:
            runs = t.Groups(noun.items.which) if not relation.like else t.Groups()
            need(not relation.like or (relation.like == SAME and noun.items == t.Pieces() and world().alphabet))
            yield a.some(runs, t.Holds(t.LENGTH, amount))
            yield t.Is(t.Aggregate("most", "length", runs), amount)
        case _ if relation.like and relation.like.op == "=" and not relation.where:
            yield from by_pieces
            yield a.some(noun.items, t.Related("anywhere", noun.items.which, relation.like, amount))
        case _ if relation.like and not relation.where:
            doubt()
            yield a.passes(t.Aggregate("different", relation.like.trait, noun.items), amount)


def _partner(noun: Noun, relation: Relation) -> t.Part:
    return t.Related(relation.where or "elsewhere", noun.items.which, relation.like)


def so_many(size: int, noun: Noun, relation: Relation) -> t.Part:
    """That some `size` of them stand so."""
    items, like = noun.items, relation.like
    need(size <= world().longest)
    is_of_pieces = isinstance(items, t.Pieces) and not noun.row
    if is_of_pieces and is_linked(relation.where) and not world().relations[relation.where or ""].in_row:
        return _so_many_linked(size, noun, relation)
    if relation.where == "beside" and like is None and isinstance(items, t.Pieces):
        need(size * len(row_of(noun)) <= world().longest)
        doubt(noun.items == t.Pieces() and not noun.row)
        return a.contains(row_of(noun) * size)
    need(not noun.row)
    if size == 2:
        if relation.where == "beside" and like and like == t.Like(like.trait, "=") and items.which == t.ANY:
            return t.Not(t.Ordered(like.trait, "!=", items))
        if relation.where or not like or like.op == "=":
            return a.some(items, _partner(noun, relation))
    need(not like or not like.plus)
    if like and like.op == "!=":
        need(not relation.where)
        return t.Is(t.Aggregate("different", like.trait, items), t.Range(size, None))
    if not relation.where:
        return a.some(items, t.Related("anywhere", items.which, like, t.Range(size, None)))
    if relation.where == "beside" and like == SAME and items == t.Pieces() and world().alphabet:
        return a.some(t.Groups(), t.Holds(t.LENGTH, t.Range(size, None)))
    need(relation.where in ("beside", "touching"))
    later = a.both(items.which, t.Not(t.GroupEnd())) if relation.where == "touching" else items.which
    return a.some(replace(items, which=chained([items.which, *[later] * (size - 1)], like=like)))


def _so_many_linked(size: int, noun: Noun, relation: Relation) -> t.Part:
    """Where the relation does not follow the written row."""
    items, like = expect(t.Pieces, noun.items), relation.like
    partner = t.Related(relation.where or "", items.which, like)
    if size == 2:
        doubt(relation.where == "beside" and items == t.Pieces() and not like)
        return a.some(items, partner)
    need(not like or like == t.Like(like.trait, "="))
    if relation.where == "beside":
        return a.some(replace(items, which=chained([items.which] * size, "just left", like)))
    for mates, *others in (each.inner for each in world().groupings.values()):
        if relation.where == mates or (relation.where in others and items == t.Pieces() and not like):
            return a.some(items, replace(partner, where=mates, times=t.Range(size - 1, None)))
    if relation.where == "touching" and items == t.Pieces() and not like:
        return a.some(t.Groups(), t.Holds(t.LENGTH, t.Range(size, None)))
    # Three are joined if one of them has two partners.
    need(size == 3)
    return a.some(items, replace(partner, times=t.Range(2, None)))


def merged(one: Relation | None, other: Relation) -> Relation:
    """Both relations at once: "touching" and "the same colour"."""
    if one is None:
        return other
    need(not (one.where and other.where))
    like = one.like or other.like
    if one.like and other.like:
        need(one.like.op == other.like.op == "=" and {one.like.trait, other.like.trait} == {*world().identity})
        like = SAME
    return Relation(one.where or other.where, like)
