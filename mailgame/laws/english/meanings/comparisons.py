"""How pieces compare: "the same colour as", "bigger than"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.constants import DIFFERENT, SAME
from mailgame.laws.english.meanings.inspection import is_one, trait_said
from mailgame.laws.english.meanings.nouns import repeated
from mailgame.laws.english.meanings.objects import related
from mailgame.laws.english.meanings.subjects import measure_of
from mailgame.laws.english.sense import doubt, need, world
from mailgame.laws.english.values import PIECE, SUBJECT, Noun, Phrase, Predicate, Quantified, Relation, Several


def alike_throughout(likeness: Relation) -> Predicate:
    need(likeness.like and likeness.like.op == "=")
    return replace(alike(likeness), every=True)


def same(trait: Noun = PIECE) -> Relation:
    return Relation(like=t.Like(trait.trait or "piece", "="), by_units=trait.unit)


def different(trait: Noun = PIECE) -> Relation:
    # "Different in size and colour" may be in each, or in either.
    doubt(trait.size)
    return Relation(like=t.Like(trait.trait or "piece", "!="), by_units=trait.unit)


def alike_in(likeness: Relation, trait: Noun) -> Relation:
    need(likeness.vague and likeness.like)
    return (same if likeness.like == SAME else different)(trait)


def both_traits(one: Noun, other: Noun) -> Noun:
    need({one.trait, other.trait} == {*world().identity} and not world().alphabet)
    return Noun(trait="piece", size=2)


def counted_trait(noun: Noun) -> Noun:
    need(noun.plural)
    return Noun(trait=noun.trait or "length", unit=noun.unit)


def higher_or_lower(op: t.Op, trait: Noun) -> t.Like:
    return t.Like(trait_said(trait), op)


def no_more(like: t.Like) -> t.Like:
    need(like.op in "<>" and not like.plus)
    return replace(like, op=a.OPPOSITE[like.op])


def by_exactly(number: int, like: t.Like) -> t.Like:
    need(like.op in "<>" and 0 < number < 26)
    return t.Like(like.trait, "=", number if like.op == ">" else -number)


def alike(likeness: Relation) -> Predicate:
    return Predicate("mutual", replace(likeness, vague=False))


def alike_modifier(likeness: Relation, phrase: Phrase | None = None) -> Iterator[Predicate]:
    yield from related(likeness, phrase) if phrase else [alike(likeness)]


def than_itself(like: t.Like) -> Predicate:
    """ "A piece bigger than itself"."""
    return Predicate("mutual", Relation(like=a.mirrored(like)))


def sharing_with(trait: Noun, phrase: Phrase) -> Iterator[Predicate]:
    return related(same(trait), phrase)


def than(like: t.Like, other: Phrase | t.Number, unit: Noun | None = None) -> Iterator[Predicate]:
    number: t.Number
    if not isinstance(other, Phrase):
        number = other
    elif isinstance(other, Quantified) and other.amount == "bare" and other.noun.row and like.trait == "length":
        number = len(other.noun.row)
    elif (
        isinstance(other, Quantified)
        and other.amount == "the"
        and isinstance(other.noun.items, t.Groups)
        and other.noun.best
        and (like.trait == "length" or world().alphabet)
    ):
        number = measure_of(other.noun)
    else:
        yield from related(Relation(like=like), other)
        return
    if like.plus:
        return
    if any(like.trait == each.trait for each in world().groupings.values()):
        yield Predicate("whole", a.compare(like.op, t.Aggregate("most", like.trait), number))
    elif like.trait == "length" or unit or isinstance(other, Phrase):
        yield Predicate("whole", a.compare(like.op, t.LENGTH, number))
    elif not isinstance(number, t.Aggregate) or world().alphabet != t.LETTERS:
        yield Predicate("number", a.compare(like.op, SUBJECT, number))


def in_the_alphabet(relation: Relation, phrase: Phrase) -> Iterator[Predicate]:
    need(world().alphabet == t.LETTERS and relation.vague and relation.where)
    return related(Relation(like=t.Like("piece", "<" if relation.where == "later" else ">")), phrase)


def alphabet_neighbours() -> Predicate:
    need(world().alphabet == t.LETTERS)
    return Predicate("mutual", Relation(like=t.Like("piece", "=", 1)))


def has_so_much(op: t.Op, noun: Noun, other: Quantified) -> Iterator[Predicate]:
    """ "Has more pieces than the last group"."""
    need(other.amount != "bare" and (is_one(other.noun) or other.noun.where or isinstance(other.noun.items, t.Groups)))
    like = t.Like(counted_trait(noun).trait or "length", op)
    return related(Relation(like=like, by_units=True), other)


def alike_in_one_way(trait: Noun, other: Noun) -> Predicate:
    """ "The same colour but not size"."""
    return Predicate("several", Several("both", (alike(same(trait)), alike(different(other)))))


def or_equal(like: t.Like) -> t.Like:
    need(like.op in "<>" and not like.plus)
    return replace(like, op="<=" if like.op == "<" else ">=")


def mixes(trait: Noun) -> Predicate:
    return Predicate("whole", t.Not(t.Ordered(trait.trait or "piece", "=")))


def of_a_kind() -> list[Predicate]:
    doubt()
    return [alike(same(Noun(trait=trait))) for trait in ("piece", *world().traits)]


def differs_from_it(phrase: Phrase) -> Iterator[Predicate]:
    """ "The opposite of the first digit"."""
    need(len(world().alphabet) == 2)
    doubt()
    return related(DIFFERENT, phrase)


def repeated_in_both(one: Noun, other: Noun) -> Iterator[Noun]:
    """ "Duplicate colour and size combinations"."""
    return repeated(replace(both_traits(one, other), size=0, plural=True))


def same_of_a_kind(kind: Noun) -> Predicate:
    """ "Are the same vowel"."""
    need(world().alphabet and not kind.literal and not kind.plural)
    return Predicate("several", Several("both", (Predicate("piece", kind.items.which), alike(same()))))
