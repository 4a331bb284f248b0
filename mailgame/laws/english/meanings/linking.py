"""The relations that a world declares, two at a time: "points at a piece that it does not touch"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.comparisons import alike
from mailgame.laws.english.meanings.inspection import is_linked, is_simple
from mailgame.laws.english.meanings.objects import related
from mailgame.laws.english.meanings.relations import directly, inverse
from mailgame.laws.english.sense import expect, need
from mailgame.laws.english.values import Amount, Auxiliary, Clause, Form, Noun, Phrase, Predicate, Quantified, Relation


def reaching(*parts: Auxiliary | Relation) -> t.Also:
    """ "Does not touch", as it follows "that it"."""
    *before, relation = parts
    relation = expect(Relation, relation)
    need(is_linked(relation.where) and not relation.like and relation.form != Form.ING)
    need(all(isinstance(each, Auxiliary) and each.mood != "may" for each in before))
    return t.Also(relation.where or "", any(getattr(each, "denies", False) for each in before))


def not_reaching(relation: Relation) -> t.Also:
    return replace(reaching(replace(relation, form=None)), denied=True)


def seen_from_it(noun: Noun, also: t.Also) -> Noun:
    """ "A piece that it touches"."""
    need(isinstance(noun.items, t.Pieces) and not (noun.row or noun.modified or noun.trait or noun.best or noun.place))
    need(noun.where in (None, "elsewhere") and not (noun.mutual and noun.mutual.where))
    return replace(noun, where=also.where, apart=also.denied)


def seen_toward_it(noun: Noun, relation: Relation) -> Noun:
    """ "The piece below it"."""
    need(is_linked(relation.where) and not relation.like)
    return seen_from_it(noun, t.Also(inverse(relation.where or "")))


def seen_right_toward_it(noun: Noun, relation: Relation) -> Noun:
    return seen_toward_it(noun, directly(relation))


def something_reached(also: t.Also) -> Phrase:
    return Quantified("a", seen_from_it(Noun(), also))


def reached_by(phrase: Phrase, relation: Relation) -> Iterator[Predicate]:
    """ "That nothing points at"."""
    need(is_linked(relation.where))
    return related(Relation(inverse(relation.where or "")), phrase)


def related_and(relation: Relation, phrase: Quantified, also: t.Also) -> Iterator[Predicate]:
    """ "Points at a red but does not touch it"."""
    need(is_linked(relation.where) and phrase.amount in ("a", t.SOME))
    return related(relation, replace(phrase, noun=seen_from_it(phrase.noun, also)))


def doubly_related(relation: Relation, also: t.Also, phrase: Quantified) -> Iterator[Predicate]:
    """ "Points at and touches a red"."""
    return related_and(relation, phrase, also)


def all_at_one(amount: Amount, noun: Noun, verb: Relation, piece: Noun) -> list[Clause]:
    """ "Two pieces point at the same piece"."""
    need(is_linked(verb.where) and is_simple(noun) and noun.plural and not piece.plural)
    back, which = inverse(verb.where or ""), expect(t.Pieces, noun.items).which
    tests = [t.Range(amount, None)] if isinstance(amount, int) else tests_of(amount)
    need(all((getattr(test, "low", 0) or 0) > 1 for test in tests))
    return [Clause(a.some(t.Pieces(), t.Related(back, which, times=test))) for test in tests]


def so_and_placed(state: Predicate, place: Predicate) -> Predicate:
    """ "Lies next to a red", where to lie is to be flat."""
    need(place.sort == "piece" and not place.denied)
    return replace(state, part=a.both(state.part, place.part))


def turned_alike(verb: Relation, likeness: Relation, phrase: Phrase | None = None) -> Iterator[Predicate]:
    """ "Point the same way"."""
    need(verb.like and likeness.like and verb.like.trait == likeness.like.trait)
    for each in related(likeness, phrase) if phrase else [alike(likeness)]:
        yield replace(each, form=verb.form or Form.BASE)
