"""Phrases that follow each other: "a red, then a blue"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.inspection import row_of
from mailgame.laws.english.meanings.lists import Listing, conjunction
from mailgame.laws.english.sense import doubt, expect, need, sole, world
from mailgame.laws.english.values import Fact, Noun, Phrase, Predicate, Quantified, Several


def in_a_line(phrases: tuple[Phrase, ...]) -> Quantified:
    """The phrases as one row."""
    row: tuple[t.Part, ...] = ()
    for phrase in phrases:
        phrase = expect(Quantified, phrase)
        need(phrase.amount in ("a", "bare") or isinstance(phrase.amount, int))
        need(phrase.amount and not (phrase.amount == "bare" and phrase.noun.plural))
        row += row_of(phrase.noun) * min(phrase.amount if isinstance(phrase.amount, int) else 1, 99)
    need(len(row) <= world().longest)
    return Quantified("a", Noun(row=row))


def then(one: Phrase, other: Phrase) -> Phrase:
    doubt()
    return in_a_line((one, other))


def sequence(listing: Listing) -> Phrase:
    need(set(listing[1::2]) == {","})
    return in_a_line(listing[::2])


def in_that_order(listing: Listing) -> Iterator[Phrase]:
    need({conjunction(joint) for joint in listing[1::2]} == {"and"})
    together = in_a_line(listing[::2])
    *rest, which = together.noun.row
    for part in rest[::-1]:
        which = a.both(part, t.Related("later", which))
    yield Quantified("a", Noun(t.Pieces(which), modified=True))
    yield together


def listed_in_a_row(listing: Listing) -> Phrase:
    """ "A consonant, vowel, consonant in a row"."""
    need(len(listing) > 3 and {conjunction(joint) for joint in listing[1::2]} == {"and"})
    doubt()
    return in_a_line(tuple(Quantified("a", each) if isinstance(each, Noun) else each for each in listing[::2]))


def goes_from(one: Noun, other: Noun) -> Predicate:
    """ "Goes from 0 to 1", somewhere."""
    need(world().alphabet == t.DIGITS and not one.row and not other.row)
    doubt()
    return Predicate("whole", a.contains(row_of(one) + row_of(other)))


def so_far_apart(phrase: Phrase, between: int, piece: Noun | None = None) -> Phrase:
    """ "Two 1s with two digits between them", "a red and a blue with one piece between"."""
    like = None
    if isinstance(phrase, Several):
        need(phrase.how == "and" and len(phrase.parts) == 2)
        one, other = (sole(in_a_line((part,)).noun.row) for part in phrase.parts)
    else:
        phrase = expect(Quantified, phrase)
        need(phrase.amount == 2 and not (phrase.noun.mutual and phrase.noun.mutual.where))
        like = phrase.noun.mutual.like if phrase.noun.mutual else None
        one = other = sole(row_of(replace(phrase.noun, mutual=None)))
    need(between + 1 < world().longest)
    doubt()
    orders = dict.fromkeys([(one, other), (other, one)])
    return Fact(a.either(*(a.some(t.Pieces(x), t.Related("next", y, like, steps=between + 1)) for x, y in orders)))
