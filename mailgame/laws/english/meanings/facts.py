"""Comparisons of counts, and measures that an experiment has."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.counting import INDEFINITE, count_of, counted, every_value
from mailgame.laws.english.meanings.inspection import is_one, is_pieces, kind_within
from mailgame.laws.english.sense import doubt, expect, need, sole, world
from mailgame.laws.english.values import Amount, Fact, Noun, Phrase, Quantified, Share


def measured(number: t.Number, test: t.Test, unit: Noun | None = None) -> t.Part:
    need(unit is None or number == t.LENGTH)
    return a.passes(number, test)


def rivals(noun: Noun, phrase: Phrase) -> list[t.Number]:
    """The counts that the noun's count is held against: one, or that of every other value."""
    phrase = expect(Quantified, phrase)
    need(not phrase.noun.elided and not is_one(phrase.noun))
    other = phrase.noun
    if other.where == "elsewhere" and (values := every_value(replace(other, where=None))) and other.trait:
        need(noun.items.which in values and not noun.trait and phrase.amount in ("any", "every", "each", "the"))
        return [t.Count(t.Pieces(value)) for value in values if value != noun.items.which]
    need(phrase.amount in ("bare", "the"))
    if other.where == "elsewhere" and other.items == t.Pieces() and not other.trait:
        other = Noun(t.Pieces(a.negate(noun.items.which)))
    if noun.unit and not other.trait and not other.plural and other.items != t.Pieces():
        other = replace(noun, items=other.items)
    if isinstance(noun.items, t.Groups) and noun.items.of and isinstance(other.items, t.Pieces) and other.literal:
        # "More runs of 1s than 0s".
        doubt()
        other = replace(noun, items=t.Groups(other.items.which))
    # "More small reds than blues".
    sizes = {len(a.conjuncts(kind_within(each.items.which))) for each in (noun, other)}
    doubt(sizes == {1, 2})
    doubt(bool(noun.trait) != bool(other.trait) and other.items.which != t.ANY and noun.items.which != t.ANY)
    doubt(noun.modified != other.modified and other.modified)
    return [count_of(other)]


def exceeds(noun: Noun, op: t.Op, phrase: Phrase, by: t.Test | None = None) -> t.Part:
    """There are more of them or, with "<", fewer."""
    if by is None:
        return so_many_as(op, noun, phrase)
    need(isinstance(by, t.Range) and by.low)
    pairs = [(count_of(noun), rival) for rival in rivals(noun, phrase)]
    return a.both(*(t.Is(t.Arithmetic("-", *pair[:: 1 if op == ">" else -1]), by) for pair in pairs))


def more_by(by: t.Test, op: t.Op, noun: Noun, phrase: Phrase) -> t.Part:
    return exceeds(noun, op, phrase, by)


def so_many_as(*parts: t.Op | int | Noun | Phrase) -> t.Part:
    *before, noun, phrase = parts
    assert isinstance(noun, Noun) and isinstance(phrase, Phrase)
    op: t.Op = next((each for each in before if isinstance(each, str)), "=")
    factor = next((each for each in before if isinstance(each, int)), 1)
    others = [rival if factor == 1 else t.Arithmetic("*", factor, rival) for rival in rivals(noun, phrase)]
    return a.both(*(t.Compare(op, count_of(noun), other) for other in others))


def mostly(noun: Noun) -> Iterator[t.Part]:
    need(noun.items.which != t.ANY)
    yield from counted(Share(">", 1, 2), noun)


def gaps(amount: Amount) -> Iterator[t.Part]:
    """There is one gap fewer than there are groups."""
    need("touching" in world().relations)
    for test in tests_of(t.SOME if amount in INDEFINITE else 1 if amount == "single" else amount):
        if isinstance(test, t.Range):
            yield t.Is(t.Count(t.Groups()), t.Range((test.low or 0) + 1, None if test.high is None else test.high + 1))
        else:
            yield t.Is(t.Arithmetic("-", t.Count(t.Groups()), 1), test)


def just_as_many(noun: Noun, phrase: Phrase) -> Phrase:
    return Fact(so_many_as(noun, phrase), apart=so_many_as(">=", noun, phrase))


def half_as_many(noun: Noun, phrase: Phrase) -> t.Part:
    return t.Compare("=", t.Arithmetic("*", 2, count_of(noun)), sole(rivals(noun, phrase)))


def limited(op: t.Op, number: t.Number, limit: int) -> t.Part:
    """ "A minimum length of 4"."""
    need(number == t.LENGTH)
    return a.compare(op, number, limit)


def evenly_halved(noun: Noun) -> t.Part:
    """ "The same number of 1s in each half"."""
    need(is_pieces(noun) and not noun.place)
    return t.Compare("=", t.Count(a.narrow(noun.items, t.Half())), t.Count(a.narrow(noun.items, t.Half(True))))


def kept_apart(amount: Amount, between: Noun, noun: Noun) -> t.Part:
    """ "At least two 0s between any two 1s"."""
    test, which = expect(t.Range, amount), noun.items.which
    need(is_pieces(noun) and is_pieces(between) and between.items.which in (t.ANY, a.negate(which)))
    need(test.high is None and (least := test.low or 0) and least < 6)
    return a.both(*(a.negate(t.Contains((which, *[between.items.which] * gap, which))) for gap in range(least)))
