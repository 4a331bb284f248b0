"""How often something appears: "is repeated", "the same digit three times in a row"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import exactly, tests_of
from mailgame.laws.english.meanings.counting import INDEFINITE
from mailgame.laws.english.meanings.determiners import thing
from mailgame.laws.english.sense import doubt, need, world
from mailgame.laws.english.values import SUBJECT, Amount, Noun, Phrase, Predicate, Quantified, Relation


def appears(amount: Amount) -> list[Predicate]:
    # "No letter appears twice" is not about exactly twice.
    return [
        Predicate("times", t.Is(SUBJECT, test), hedged=isinstance(amount, int) and test == exactly(amount))
        for test in tests_of(amount)
    ]


def appears_only(amount: Amount) -> list[Predicate]:
    return [replace(appears(amount)[0], hedged=False)]


def most_common(trait: Noun) -> Predicate:
    doubt()
    return outnumbers(">", Quantified("any", replace(trait, where="elsewhere")))


def of_a_kind_that_appears(trait: Noun, amount: Amount) -> Iterator[Predicate]:
    like = t.Like(trait.trait or "piece", "=")
    return (Predicate("piece", t.Related("anywhere", like=like, times=test)) for test in tests_of(amount))


def appears_in_a_row(amount: Amount) -> Predicate:
    return Predicate("running", amount)


def outnumbers(op: t.Op, phrase: Phrase, by: t.Test | None = None) -> Predicate:
    return Predicate("outnumbers", (op, phrase, by))


def so_many_alike(amount: Amount, kind: Noun, modifier: Predicate | None = None) -> list[Phrase]:
    """ "Three of the same digit in a row"."""
    need(not kind.literal and kind.trait != "length")
    noun = Noun(kind.items, plural=True, mutual=Relation(like=t.Like(kind.trait or "piece", "=")))
    need(not modifier or modifier.sort == "mutual")
    return thing(amount, modifier, noun)


def so_often(phrase: Quantified, amount: Amount) -> Iterator[Quantified]:
    need(phrase.amount in INDEFINITE)
    noun = phrase.noun
    need(not (noun.plural or noun.mutual or noun.unit or noun.best or noun.where))
    if noun.trait or (
        (world().alphabet or noun.items == t.Pieces()) and not noun.literal and not noun.row and amount != t.SOME
    ):
        # "A vowel twice" may be the same vowel.
        yield Quantified(
            amount, replace(noun, plural=True, trait=None, mutual=Relation(like=t.Like(noun.trait or "piece", "=")))
        )
    if not noun.trait and (phrase.amount in ("bare", "a") or noun.literal):
        yield Quantified(amount, noun)


def so_often_in_a_row(phrase: Quantified, amount: Amount) -> Iterator[Phrase]:
    for each in so_often(phrase, amount):
        like = each.noun.mutual.like if each.noun.mutual else None
        yield replace(each, noun=replace(each.noun, plural=True, mutual=Relation("beside", like)))
