"""A predicate that relates its subjects to each other: "no two reds touch"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.collective import enough
from mailgame.laws.english.meanings.counting import INDEFINITE, UNIVERSAL, counted, every_value, merged, so_many
from mailgame.laws.english.meanings.inspection import (
    fitted,
    grouping_of,
    is_linked,
    is_one,
    is_plain,
    is_simple,
    line_of,
    trait_between,
)
from mailgame.laws.english.sense import doubt, expect, need, sole, world
from mailgame.laws.english.values import Amount, Noun, Predicate, Quantified, Relation


def of_two(one: Quantified, other: Quantified, predicate: Predicate) -> list[t.Part]:
    """ "A red and a blue touch", "0s and 1s alternate"."""
    need(is_simple(one.noun) and is_simple(other.noun))
    first, second = one.noun.items, other.noun.items
    if one.noun.elided or other.noun.elided:
        line = line_of(second if one.noun.elided else first)
        first, second = replace(line, which=first.which), replace(line, which=second.which)
    need(line_of(first) == line_of(second))
    if predicate.sort == "whole" and isinstance(predicate.part, t.Ordered) and predicate.part.op == "!=":
        return [t.Ordered(trait_between(first.which, second.which), "!=")]
    need(predicate.sort == "mutual")
    relation, single = predicate.part, is_one(one.noun) and is_one(other.noun)
    need(single or {one.amount, other.amount} <= {*INDEFINITE, 1})
    need(not (relation.like and any(each.noun.pun and each.noun.literal for each in (one, other))))
    need(not (relation.like and relation.like.plus))
    doubt(one.noun.plural and not single)
    where: t.Where = relation.where or ("anywhere" if single else "elsewhere")
    return [a.some(first, t.Related(where, second.which, each.like)) for each in fitted(relation, first)]


def said_mutually(amount: Amount, noun: Noun, predicate: Predicate) -> Iterator[t.Part]:
    relation: Relation = predicate.part
    if relation.like and noun.trait and relation.like.trait == "piece":
        relation = replace(relation, like=replace(relation.like, trait=noun.trait))
    need(not (noun.best or noun.unit or is_one(noun)) and not (relation.like and noun.pun and noun.literal))
    need(not noun.trait or (relation.like and relation.like.trait == noun.trait))
    noun = replace(noun, trait=None)
    # "No red is stacked" is not about two reds.
    need(noun.plural or not relation.vague or relation.where in (None, "beside", "touching"))
    if (grouping := grouping_of(noun.items)) and is_linked(relation.where):
        # Two stacks touch if a piece of one touches a piece of the other.
        need(relation.where not in grouping.inner and not relation.like and is_plain(noun))
        inside = t.Inside(expect(t.Groups, noun.items))
        two = a.some(t.Pieces(inside), t.Related(relation.where or "", inside, also=t.Also(grouping.inner[0], True)))
        need(amount in (2, t.SOME, t.Range(2, None), t.ZERO) or (amount in ("bare", "the") and predicate.denied))
        need(not predicate.denied or amount in ("bare", "the"))
        yield a.negate(two) if predicate.denied or amount == t.ZERO else two
    for each in fitted(relation, noun.items):
        if amount in (*UNIVERSAL, "bare"):
            need(noun.plural or amount in ("every", "each", "all"))
            for claim in _all_mutually(amount, noun, each, predicate):
                yield a.both(*enough(noun) * (noun.size != 2 or not each.like), claim)
        elif noun.plural or amount == t.ZERO or not relation.vague:
            need(noun.plural or amount == t.ZERO)
            claims = counted(amount, replace(noun, mutual=merged(noun.mutual, each)))
            if predicate.denied:
                # "Two 1s cannot be adjacent" forbids, but "two 1s are not adjacent" may be about some two.
                doubt(not predicate.mood or amount not in (2, 3, 4))
                claims = [a.negate(claim) for claim in claims]
            yield from claims
            if each.vague and each.where == "touching" and amount == t.ZERO and not noun.mutual:
                yield a.no(noun.items, t.Related("touching"))


def _all_mutually(amount: Amount, noun: Noun, relation: Relation, predicate: Predicate) -> Iterator[t.Part]:
    items, like, pairing = noun.items, relation.like, noun.mutual
    need(not (like and like.plus))
    noun = replace(noun, mutual=None)
    all_said = predicate.every or amount in ("all", "every", "each") or noun.size == 2
    if noun.size == 2 and like and not pairing and not relation.where:
        one, other = _the_two(items.which)
        like = replace(like, op=a.OPPOSITE[like.op]) if predicate.denied else like
        yield a.some(replace(items, which=one), t.Related("anywhere", other, like))
    elif pairing and like and not pairing.like:
        # "Touching pieces are the same colour" is about every such pair.
        opposite = replace(like, op=like.op if predicate.denied else a.OPPOSITE[like.op])
        doubt(predicate.denied and predicate.every)
        yield a.negate(so_many(2, noun, Relation(pairing.where, opposite)))
    elif pairing and like and pairing.like and pairing.like.op == "=" and not (pairing.where or relation.where):
        # "Pieces of the same colour are the same size".
        need(not predicate.denied)
        values = every_value(Noun(trait=pairing.like.trait))
        need(values)
        alike = (replace(noun, items=a.narrow(items, value)) for value in values)
        yield a.both(*(sole(_all_mutually("all", each, relation, predicate)) for each in alike))
    elif pairing:
        doubt(not predicate.denied)
        claim = so_many(2, noun, merged(pairing, relation))
        yield a.negate(claim) if predicate.denied else claim
    elif like and not relation.where:
        same: t.Part = t.Ordered(like.trait, "=", items)
        distinct: t.Part = t.Compare("=", t.Aggregate("different", like.trait, items), t.Count(items))
        said, contrary = (same, distinct) if like.op == "=" else (distinct, same)
        if predicate.denied:
            yield a.negate(said)
            yield from [contrary] * (not predicate.every and noun.size != 2)
        else:
            yield said
            yield from [a.negate(same)] * (like.op == "!=" and not all_said)
    elif predicate.denied and not predicate.every:
        doubt(amount in ("all", "every"))
        yield a.negate(so_many(2, noun, relation))
        if relation.vague and relation.where == "touching" and not noun.size:
            yield a.no(items, t.Related("touching"))
    elif relation.where not in ("beside", "touching"):
        need(isinstance(items, t.Pieces) and not like and not noun.row)
        inner = (each.inner for each in world().groupings.values() if relation.where in each.inner)
        where = next(inner, [relation.where or ""])[0]
        none_apart = t.Every(items, t.Related("elsewhere", items.which, times=t.ZERO, also=t.Also(where, denied=True)))
        # One piece alone may or may not do.
        for claim in (a.both(none_apart, t.Is(t.Count(items), t.Range(2, None))), none_apart):
            yield a.negate(claim) if predicate.denied else claim
    else:
        doubt(not all_said and not noun.size and relation.where == "touching")
        need(isinstance(items, t.Pieces) and not like and not noun.row)
        stretches = (
            t.Groups(items.which) if relation.where == "beside" else t.Groups(which=t.Holds(t.Count(items), t.SOME))
        )
        readings: list[t.Part] = [
            t.Is(
                t.Count(t.Groups() if items == t.Pieces() and relation.where == "touching" else stretches),
                t.Range(0, 1),
            )
        ]
        if relation.where == "touching" and not noun.size:
            readings.append(t.Every(items, t.Related("touching", t.ANY if relation.vague else items.which)))
        elif not noun.size:
            readings.append(t.Is(t.Count(stretches), t.Range(1, 1)))
        yield from (a.negate(claim) if predicate.denied else claim for claim in readings)


def _the_two(which: t.Part) -> tuple[t.Part, ...]:
    """Each of "the two ends" or "the last two"."""
    if isinstance(which, t.Ranked):
        return tuple(replace(which, test=t.Range(rank, rank)) for rank in (1, 2))
    return expect(t.Or, which).parts
