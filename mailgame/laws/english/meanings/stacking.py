"""The groupings that a world declares, such as stacks: how high they are, and what is where in them."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.declarations import Grouping
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.coordination import claims_of
from mailgame.laws.english.meanings.counting import INDEFINITE, UNIVERSAL
from mailgame.laws.english.meanings.inspection import grouping_of, is_a_level, is_kind, is_plain, scale, traits_for
from mailgame.laws.english.meanings.lists import leaves, mapped
from mailgame.laws.english.meanings.nouns import such
from mailgame.laws.english.meanings.objects import related
from mailgame.laws.english.meanings.places import at
from mailgame.laws.english.meanings.possession import has
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.meanings.subjects import said_of
from mailgame.laws.english.sense import attempt, expect, need, sole, world
from mailgame.laws.english.values import Amount, Clause, Fact, Noun, Phrase, Predicate, Quantified, Relation, Several


def so_high(amount: Amount, *parts: Noun | t.Number) -> Predicate:
    """ "Three pieces high"."""
    return Predicate("whole", a.passes(expect(t.Aggregate, parts[-1]), tests_of(amount)[0]))


def of_so_many(group: Noun, amount: Amount) -> Iterator[Noun]:
    """ "A stack of three"."""
    need(grouping_of(group.items))
    return (such(group, t.Holds(t.LENGTH, test)) for test in tests_of(amount))


def so_many_high(amount: Amount, measure: Noun | t.Number, group: Noun) -> Iterator[Noun]:
    """ "A three-piece stack", "a two-high stack"."""
    need(not getattr(measure, "plural", False) and not getattr(measure, "pun", False))
    return of_so_many(group, tests_of(amount)[0])


def so_placed_in(place: Predicate, groups: Quantified) -> Iterator[Predicate]:
    """ "At the bottom of a stack"."""
    need(place.sort == "piece" and is_kind(place.part) and grouping_of(groups.noun.items))
    return (Predicate("piece", a.both(place.part, each.part)) for each in at(groups))


def placed_in_each(phrase: Quantified, place: Predicate, groups: Quantified) -> Iterator[Phrase]:
    """ "A red at the bottom of every stack"."""
    need(grouping_of(groups.noun.items) and groups.amount in ("every", "each", "all"))
    need(phrase.amount in INDEFINITE and is_plain(phrase.noun) and place.sort == "piece" and is_kind(place.part))
    claim = a.some(expect(t.Pieces, phrase.noun.items), place.part)
    return map(Fact, said_of(groups, Predicate("whole", claim)))


def has_in_a_grouping(phrase: Phrase, group: Noun) -> Iterator[Predicate]:
    """ "Two reds in a stack" may be in the same one."""
    amount = getattr(phrase, "amount", None)
    least = amount if isinstance(amount, int) else getattr(amount, "low", 0) or 0
    need(grouping_of(group.items) and not group.plural and (least > 1 or getattr(phrase, "how", "") in ("and", "both")))
    for each in has(phrase):
        yield from (Predicate("whole", a.some(group.items, which)) for which in picking(group, each))


def are_in_a_grouping(phrase: Phrase, group: Noun) -> list[Clause]:
    if isinstance(phrase, Quantified) and phrase.amount in ("all", "the") and phrase.noun.plural:
        together = Relation(expect(Grouping, grouping_of(group.items)).inner[0])
        return [Clause(claim) for claim in said_of(phrase, Predicate("mutual", together, every=True))]
    return [Clause(each.part) for each in has_in_a_grouping(phrase, group)]


def within_one(relation: Relation, phrase: Phrase, group: Noun) -> Iterator[Predicate]:
    """ "Above a red in the same stack"."""
    need(relation.where in expect(Grouping, grouping_of(group.items)).inner)
    return related(relation, phrase)


def upward(predicate: Predicate) -> Predicate:
    """ "Get smaller going up"."""
    return _within_each(predicate, a.MIRRORED)


def downward(predicate: Predicate) -> Predicate:
    return _within_each(predicate, {op: op for op in a.MIRRORED})


def _within_each(predicate: Predicate, seen_from_above: Mapping[t.Op, t.Op]) -> Predicate:
    order, grouping = expect(t.Ordered, predicate.part), sole(world().groupings.values())
    need(order.op not in ("=", "!=") and traits_for(t.Pieces(), order.trait) in (["piece"], [scale()]))
    wrong_way = t.Related(grouping.inner[1], like=t.Like(scale(), a.OPPOSITE[seen_from_above[order.op]]))
    return replace(predicate, part=a.no(t.Pieces(), wrong_way))


def _as_each_has_it(phrase: Phrase) -> Phrase | None:
    """ "The top piece" as some piece at the top."""
    if not all(part.amount in ("the", "bare") and is_a_level(part.noun.items.which) for part in leaves(phrase)):
        return None
    some: Phrase = mapped(phrase, lambda part: Quantified(t.SOME, replace(part.noun, plural=False)))
    return some


def whose(nouns: Noun | Several, predicate: Predicate) -> Iterator[Predicate]:
    """ "A stack whose top piece is red"."""
    need(world().groupings and predicate.mood != "may" and not any(noun.modified for noun in leaves(nouns)))
    phrase = mapped(nouns, lambda noun: Quantified("the", noun))
    return (Predicate("whole", claim) for claim in said_of(_as_each_has_it(phrase) or phrase, predicate))


def in_which(said: Clause) -> Iterator[Predicate]:
    """ "A stack in which no two pieces are the same size"."""
    need(world().groupings and said.subject in ("items", "there") and said.verdict is None)
    return (Predicate("whole", claim) for claim in claims_of((said,)))


def within_groupings(phrase: Phrase, groups: Quantified, predicate: Predicate) -> Iterator[Clause]:
    """ "The top piece of every stack is red", "the pieces in a stack are all the same colour"."""
    parts = leaves(phrase)
    need(grouping_of(groups.noun.items) and all(isinstance(part, Quantified) for part in parts))
    need(predicate.mood != "may" and not any(part.noun.modified for part in parts))
    amounts: list[Amount] = [groups.amount]
    if some := _as_each_has_it(phrase):
        phrase = some
        if groups.amount == "a":
            amounts = ["every", t.SOME]
    elif groups.amount in ("a", "any", "bare"):
        need(all(part.amount in (*UNIVERSAL, "bare", t.ZERO) for part in parts) or predicate.sort == "mutual")
        is_rule = parts[0].amount in (*UNIVERSAL, "bare", t.ZERO) or getattr(phrase, "how", "") == "not"
        amounts = ["every" if is_rule else t.SOME]
    for claim in said_of(phrase, predicate):
        for amount in amounts:
            found = attempt(said_of, replace(groups, amount=amount), Predicate("whole", claim))
            yield from (Clause(each, "items", predicate) for each in found)
