"""Nouns with their determiners."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import bounded, exact, tests_of
from mailgame.laws.english.meanings.counting import INDEFINITE, UNIVERSAL, every_value
from mailgame.laws.english.meanings.inspection import (
    chained,
    is_one,
    is_pieces,
    is_plain,
    is_simple,
    row_of,
    traits_for,
    unbeaten,
)
from mailgame.laws.english.meanings.lists import leaves, mapped
from mailgame.laws.english.meanings.modifiers import modified_noun
from mailgame.laws.english.sense import doubt, expect, need, sole, unlikely, world
from mailgame.laws.english.values import (
    PIECE,
    Amount,
    Fact,
    Noun,
    Phrase,
    Predicate,
    Quantified,
    Relation,
    Several,
    Share,
)


def quantified(amount: Amount, nouns: Noun | Several) -> Iterator[Phrase]:
    if isinstance(nouns, Noun):
        yield _one(amount, nouns)
        return
    each = mapped(nouns, lambda noun: _one(amount, noun))
    union = _union(nouns)
    if amount == t.ZERO:
        doubt(nouns.how == "and")
        yield (
            Quantified(amount, union) if union else Several("not", (Several("or", expect(Several, bare(nouns)).parts),))
        )
        if nouns.how == "and":
            yield Several("not", (bare(nouns),))
    elif amount in ("every", "each", "all", "only"):
        yield from [Quantified(amount, union)] if union and union.items.which != t.ANY else []
        # "All 1s or 0s" may be all of one, or all of the other.
        yield from [each] * (not union or (nouns.how == "or" and (amount == "all" or union.items.which == t.ANY)))
    elif amount in (*INDEFINITE, "the"):
        doubt(amount == "a" and nouns.how == "and")
        yield Quantified(amount, union) if union and nouns.how == "or" and amount != "the" else each
    else:
        # "Two reds or blues" may be two of either, or two in all.
        yield from [Quantified(amount, union)] if union and nouns.how == "or" else []
        yield each
        yield from [Quantified(amount, union)] if union and nouns.how == "and" else []


def _one(amount: Amount, noun: Noun) -> Quantified:
    if amount == "another":
        if noun.where in world().relations:
            return Quantified("a", noun)
        need(is_plain(noun))
        return Quantified("a", replace(noun, where="elsewhere", elided=noun.pun and not noun.literal))
    need(
        not (amount == "each" and noun.elided and not noun.plural) and not (amount == "bare" and noun == Noun(pun=True))
    )
    need(not (amount in ("a", "single") and noun.plural and not noun.place))
    # "A 1 0" and "1 0" are rows, written apart.
    doubt(isinstance(amount, int) and amount != 1 and not noun.plural and noun.literal and world().alphabet == t.DIGITS)
    if is_one(noun) and not noun.modified:
        need(amount in ("the", "bare") or (amount == "a" and noun.place))
        return Quantified("the" if amount == "bare" else amount, replace(noun, plural=False))
    return Quantified(amount, noun)


def _union(nouns: Several) -> Noun | None:
    parts: tuple[Noun, ...] = nouns.parts
    if all(is_pieces(each) and not is_one(each) for each in parts):
        which = a.either(*(each.items.which for each in parts))
        # In "one 0 and one only", the last "one" is no digit.
        doubt(which == t.ANY and any(each.pun for each in parts))
        return Noun(t.Pieces(which), parts[-1].plural, modified=parts[-1].modified, place=parts[-1].place)
    return None


def bare(nouns: Noun | Several) -> Phrase:
    phrase: Phrase = mapped(
        nouns, lambda noun: _one("the" if (noun.size and not noun.place) or noun.best else "bare", noun)
    )
    return phrase


def named(name: Noun, nouns: Noun | Several) -> Phrase:
    """ "The letter e", "the string 101", "the colour red"."""
    parts = leaves(nouns)
    trait = name.trait != "piece" and name.trait
    need(all(not noun.plural and (noun.literal or (trait and noun.items != t.Pieces())) for noun in parts))
    return bare(mapped(nouns, lambda noun: replace(noun, literal=True, pun=False)))


def spelt(name: Noun, letters: Noun) -> Phrase:
    """ "The string dog". But "the letters cat" need not be together."""
    doubt(name.plural)
    return named(name, letters)


def partitive(amount: Amount, nouns: Noun | Several) -> Iterator[Phrase]:
    for each in quantified(amount, nouns):
        yield replace(each, partitive=True) if isinstance(each, Quantified) else each
    if isinstance(nouns, Noun) and is_plain(nouns) and nouns.items.which != t.ANY and every_value(nouns):
        doubt()  # "two of the vowels" may be two different ones
        yield Quantified(amount, replace(nouns, trait="piece"))


def share_of(amount: Amount, nouns: Noun | Several) -> Iterator[Phrase]:
    need(isinstance(amount, Share))
    return quantified(amount, nouns)


def of_all_values(amount: Amount, number: int, noun: Noun) -> Phrase:
    """ "Exactly two of the five vowels"."""
    need(every_value(replace(noun, size=number)))
    return Quantified(amount, replace(noun, trait=noun.trait or "piece"))


def all_of_these(number: int, phrase: Several) -> Phrase:
    need(phrase.how == "and" and len(phrase.parts) == number)
    return replace(phrase, how="both")


def so_many_loosely(test: t.Test, noun: Noun) -> Phrase:
    """ "Even 1s"."""
    need(noun.plural and not noun.place)
    doubt(not noun.unit)
    return Quantified(test, noun)


def like_that(likeness: Relation) -> Phrase:
    """ "Followed by the same digit"."""
    need(not likeness.vague)
    return Quantified("a", Noun(mutual=likeness))


def edge_piece(head: Noun, rank: int) -> Phrase:
    """ "The letter that it starts with"."""
    need(head.items == t.Pieces() and not head.plural)
    return Quantified(
        "the",
        replace(head, items=t.Pieces(a.nth(rank)), trait=head.trait if head.trait != "piece" else None, pun=False),
    )


def of_these(amount: Amount, phrase: Phrase) -> Iterator[Phrase]:
    """ "At least one of j, q or x", "two of the letters a, b and c"."""
    parts = leaves(phrase)
    need(all(isinstance(part, Quantified) and (part.amount in ("bare", "a") or is_one(part.noun)) for part in parts))
    nouns = tuple(part.noun for part in parts)
    if any(map(is_one, nouns)):
        # "Exactly one of the first and last letters".
        need(len(nouns) > 1 and all(is_one(noun) and isinstance(noun.items, t.Pieces) for noun in nouns))
        doubt(amount not in (t.SOME, t.ZERO))
        yield Quantified(amount, Noun(t.Pieces(a.either(*(noun.items.which for noun in nouns))), plural=True))
    elif len(nouns) == 1:
        need(not nouns[0].row or nouns[0].plural or amount != 1)
        yield Quantified(amount, nouns[0], partitive=nouns[0].literal)
    else:
        doubt(amount not in (t.SOME, t.ZERO))
        yield from quantified(t.SOME if amount == 1 else amount, Several("or", nouns))
        # "One or more of red and green" may ask for each kind.
        if amount == t.SOME and isinstance(phrase, Several) and phrase.how == "and":
            need(not any(noun.literal or noun.row for noun in nouns))
            yield from quantified(amount, Several("and", nouns))


def any_of(phrase: Phrase) -> Iterator[Phrase]:
    return of_these(t.SOME, replace(phrase, how="or") if isinstance(phrase, Several) else phrase)


def of_them_loosely(amount: Amount) -> Phrase:
    doubt()
    unlikely()
    return Quantified(amount, Noun(plural=True))


def bounded_after(number: int, nouns: Noun | Several, op: t.Op) -> Iterator[Phrase]:
    return quantified(bounded(op, number), nouns)


def negated(phrase: Phrase) -> Phrase:
    return Several("not", (phrase,))


def some_so_many(number: int, noun: Noun) -> Quantified:
    need(number > 1)
    return Quantified(t.Range(number, None), noun)


def any_so_many(number: int, noun: Noun) -> Phrase:
    return replace(some_so_many(number, noun), free=True)


def a_pair(noun: Noun) -> Phrase:
    need(noun.plural)
    doubt(not noun.mutual)
    return Quantified(2, noun)


def all_so_many(number: int, noun: Noun) -> Phrase:
    """ "All four colours", "the two ends"."""
    need(noun.plural and noun.size in (0, number))
    sized = replace(noun, size=number)
    need(noun.size or every_value(sized))
    return Quantified("all", sized)


def pairs_of(noun: Noun) -> Noun:
    """ "Pairs of adjacent 1s"."""
    relation = expect(Relation, noun.mutual)
    need(relation.where and is_plain(replace(noun, mutual=None)) and not noun.row and isinstance(noun.items, t.Pieces))
    which = noun.items.which
    need(relation.where == "beside" or world().relations[relation.where or ""].in_row)
    second = a.both(which, t.Not(t.GroupEnd())) if relation.where == "touching" else which
    return Noun(t.Pieces(chained([which, second], like=relation.like)))


def all_but(amount: Amount, noun: Noun) -> Phrase:
    need(not isinstance(amount, Share))
    return Quantified(exact(amount), noun, contrary=True)


def all_but_after(noun: Noun, amount: Amount) -> Phrase:
    need(not noun.literal)
    return all_but(amount, noun)


def only_the(noun: Noun) -> Phrase:
    need(is_one(noun) or noun.plural)
    return Quantified("only", noun)


def of_each(amount: Amount, *rest: Noun | int) -> list[Phrase]:
    """ "At least one piece of each colour"."""
    *before, trait = rest
    assert isinstance(trait, Noun)
    noun = next((each for each in before if isinstance(each, Noun)), Noun())
    size = next((each for each in before if isinstance(each, int)), 0)
    values = every_value(replace(trait, size=size))
    need(values and is_pieces(noun) and not noun.literal)
    # "One of each" is more often the least.
    amounts: Sequence[Amount] = tests_of(amount)[::-1] if isinstance(amount, int) else [amount]
    nouns = [Noun(a.narrow(noun.items, value), plural=True) for value in values]
    return [Several("both", tuple(Quantified(each, noun) for noun in nouns)) for each in amounts]


def trait_of(trait: Noun, phrase: Quantified) -> Phrase:
    need(phrase.amount in UNIVERSAL and is_plain(phrase.noun))
    need(trait.trait != "piece" and (is_one(phrase.noun) or trait.plural) and isinstance(phrase.noun.items, t.Pieces))
    return replace(phrase, noun=replace(phrase.noun, trait=trait.trait))


def definite(noun: Noun) -> Phrase:
    return Quantified("the", noun)


def thing(amount: Amount, modifier: Predicate | None = None, noun: Noun = PIECE) -> list[Phrase]:
    """ "Everything that touches a red"."""
    return [Quantified(amount, each) for each in (modified_noun(noun, modifier) if modifier else [noun])]


def such_a_thing(amount: Amount, kind: Noun, modifier: Predicate | None = None) -> list[Phrase]:
    """ "Something blue"."""
    need(not (kind.plural or kind.literal or kind.numeral or world().alphabet))
    return thing(amount, modifier, kind)


def another(modifier: Predicate | None = None) -> list[Phrase]:
    if not modifier:
        return [_one("another", Noun(pun=True))]
    # It may be another of the subject's kind.
    doubt(modifier.sort != "mutual")
    return [Quantified("a", replace(noun, where="elsewhere")) for noun in modified_noun(Noun(), modifier)]


def fact(claim: t.Part) -> Phrase:
    return Fact(claim)


def any_number_of(nouns: Noun | Several) -> Iterator[Phrase]:
    """There may be none."""
    doubt()
    return (each for least in (0, 1) for each in quantified(t.Range(least, None), nouns))


def counted_after(phrase: Quantified, amount: Amount = t.ZERO) -> list[Phrase]:
    """ "Zeros, exactly two", "Vowels? None"."""
    need(phrase.amount in INDEFINITE)
    doubt()
    counted = replace(phrase, amount=amount)
    # "It has 1s, an even number of them" has some.
    return [counted, *[Several("both", (phrase, counted))] * (amount == t.EVEN)]


def of_each_loosely(amount: Amount, noun: Noun = PIECE) -> list[Phrase]:
    """ "One of each", "one colour of each"."""
    doubt(not noun.trait)
    traits = [noun] if noun.trait else [Noun(trait=each) for each in world().traits]
    return [each for trait in traits for each in of_each(amount, trait)]


def all_values_but(trait: Noun, exception: Predicate) -> Iterator[Phrase]:
    """ "Every colour but blue", which may or may not be there."""
    values = [value for value in every_value(trait) if a.both(value, exception.part) != t.NONE]
    need(0 < len(values) < len(every_value(trait)))
    has_each = a.both(*(a.some(t.Pieces(value)) for value in values))
    yield Fact(a.both(has_each, t.Every(t.Pieces(), exception.part)))
    yield Fact(has_each)


def at_each_end(one: Quantified, other: Quantified) -> Fact:
    """ "A vowel at one end and a consonant at the other"."""
    need({one.amount, other.amount} <= {"a", "bare"})
    first, last = row_of(one.noun), row_of(other.noun)
    orders = ((first, last), (last, first))
    return Fact(a.either(*(a.both(a.contains(start, "start"), a.contains(end, "end")) for start, end in orders)))


def give_or_take(number: int, nouns: Noun | Several, margin: int) -> Iterator[Phrase]:
    return quantified(t.Range(max(number - margin, 0), number + margin), nouns)


def all_together(nouns: Several) -> Phrase:
    """ "Blues and greens put together"."""
    return Quantified("bare", expect(Noun, _union(nouns)))


def at_one_end_only(phrase: Quantified) -> Phrase:
    noun = phrase.noun
    need(is_simple(noun) and isinstance(noun.items.which, t.Kind))
    return at_each_end(phrase, Quantified("a", Noun(t.Pieces(a.negate(noun.items.which)))))


def both_or_neither(phrase: Several) -> Phrase:
    need(phrase.how == "and" and len(phrase.parts) == 2)
    return Several("not", (replace(phrase, how="xor"),))


def so_many_from(amount: Amount, piece: Noun, phrase: Several) -> Iterator[Phrase]:
    """ "At least one letter from j, q, x, z"."""
    return of_these(amount, replace(phrase, how="or"))


def untied(noun: Noun) -> Phrase:
    """ "A single longest run"."""
    best = unbeaten(noun, sole(traits_for(noun.items, expect(t.Like, noun.best).trait)))[1]
    return Fact(a.some(noun.items, best))
