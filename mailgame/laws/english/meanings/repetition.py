"""Phrases for one thing several times: "the same digit three times in a row"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import tree as t
from mailgame.laws.english.meanings.counting import INDEFINITE
from mailgame.laws.english.meanings.modifiers import modified_noun
from mailgame.laws.english.values import Amount, Noun, Phrase, Predicate, Quantified, Relation, expect, need, world


def so_many_alike(amount: Amount, kind: Noun, modifier: Predicate | None = None) -> Iterator[Phrase]:
    """ "Three of the same digit in a row"."""
    need(not kind.literal and kind.trait != "length")
    noun = Noun(kind.items, plural=True, mutual=Relation(like=t.Like(kind.trait or "piece", "=")))
    need(not modifier or modifier.sort == "mutual")
    return (Quantified(amount, each) for each in (modified_noun(noun, modifier) if modifier else [noun]))


def same_so_often(kind: Noun, amount: Amount, modifier: Predicate | None = None) -> Iterator[Phrase]:
    return so_many_alike(amount, kind, modifier)


def so_often(phrase: Phrase, amount: Amount) -> Iterator[Quantified]:
    phrase = expect(Quantified, phrase)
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


def times_first(amount: Amount, phrase: Phrase) -> Iterator[Phrase]:
    return so_often(phrase, amount)


def so_often_in_a_row(phrase: Phrase, amount: Amount) -> Iterator[Phrase]:
    for each in so_often(phrase, amount):
        like = each.noun.mutual.like if each.noun.mutual else None
        yield replace(each, noun=replace(each.noun, plural=True, mutual=Relation("beside", like)))
