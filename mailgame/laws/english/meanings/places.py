"""Where a piece stands: "at the end", "between two reds"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.constants import ENDS, SAME
from mailgame.laws.english.meanings.counting import INDEFINITE, having
from mailgame.laws.english.meanings.inspection import (
    grouping_of,
    is_linked,
    is_one,
    is_plain,
    is_simple,
    traits_for,
    unbeaten,
)
from mailgame.laws.english.meanings.lists import leaves
from mailgame.laws.english.meanings.modifiers import modified_noun
from mailgame.laws.english.meanings.nouns import letter_range
from mailgame.laws.english.meanings.objects import related
from mailgame.laws.english.meanings.relations import inverse
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.meanings.subjects import said_of
from mailgame.laws.english.sense import attempt, doubt, expect, need, sole, unlikely, world
from mailgame.laws.english.values import Clause, Fact, Noun, Phrase, Predicate, Quantified, Relation, Several


def _sides(phrase: Phrase) -> list[tuple[Phrase, Phrase]]:
    if isinstance(phrase, Several):
        need(phrase.how == "and" and len(phrase.parts) == 2)
        return [(phrase.parts[0], phrase.parts[1]), (phrase.parts[1], phrase.parts[0])]
    phrase = expect(Quantified, phrase)
    need(phrase.amount == 2 or (phrase.amount == "bare" and phrase.noun.plural))
    one = Quantified("a", replace(phrase.noun, plural=False))
    return [(one, one)]


def _between(phrase: Phrase, before: t.Where, after: t.Where) -> list[Predicate]:
    def side(where: t.Where, part: Phrase) -> t.Part:
        readings: list[t.Part] = [each.part for each in related(Relation(where), part) if each.sort == "piece"]
        return sole(readings)

    orders = [a.both(side(before, one), side(after, other)) for one, other in _sides(phrase)]
    return [Predicate("piece", which) for which in dict.fromkeys([orders[0], a.either(*orders)])]


def directly_between(phrase: Phrase) -> list[Predicate]:
    return _between(phrase, "previous", "next")


def on_both_sides(phrase: Quantified) -> list[Predicate]:
    need(phrase.amount in ("a", "bare"))
    return directly_between(replace(phrase, amount=2))


def somewhere_between(phrase: Phrase) -> list[Predicate]:
    return _between(phrase, "earlier", "later")


def between(phrase: Phrase) -> list[Predicate]:
    near, far = directly_between(phrase), somewhere_between(phrase)
    # "Between a and m" may be in the alphabet.
    ends = [part.noun for part in leaves(phrase) if part.amount == "bare"]
    spans = attempt(lambda: [Predicate("piece", letter_range(*ends).items.which)]) if len(ends) == 2 else []
    return [*spans, near[0], far[0], *near[1:], *far[1:]]


def at(phrase: Phrase) -> Iterator[Predicate]:
    if isinstance(phrase, Quantified) and phrase.noun.best and grouping_of(stacks := phrase.noun.items):
        # In "the tallest stack", or in one of them.
        best = unbeaten(phrase.noun, sole(traits_for(stacks, phrase.noun.best.trait)))[0]
        phrase = Quantified("a", Noun(a.narrow(stacks, best)))
    parts = leaves(phrase)
    need(all(isinstance(part, Quantified) and is_simple(part.noun) for part in parts))
    need(not isinstance(phrase, Several) or phrase.how == "or")
    amount, noun = parts[0].amount, parts[0].noun
    if isinstance(noun.items, t.Groups):
        need(len(parts) == 1 and (amount in INDEFINITE or is_one(noun)) and not noun.elided)
        yield Predicate("piece", t.Inside(noun.items))
        return
    need(all(part.noun.place or part.noun.size for part in parts) and amount in (*INDEFINITE, "the"))
    need(noun.items != t.Pieces())
    doubt(noun.items.which == ENDS and noun.plural)
    yield from in_that_place(a.either(*(part.noun.items.which for part in parts)))


def in_that_place(which: t.Part) -> Iterator[Predicate]:
    yield Predicate("piece", which)
    if which in (a.nth(1), a.nth(-1), t.Middle(), ENDS):
        yield Predicate("group", which, line=t.Groups())


def on(phrase: Quantified) -> Iterator[Predicate]:
    need(phrase.noun.place and phrase.noun.items.which in (a.nth(1), a.nth(-1), ENDS))
    return at(phrase)


def has_so_placed(phrase: Phrase, relation: Relation) -> Iterator[Predicate]:
    """ "Has a 0 right after it"."""
    need(relation.where and relation.where not in ("elsewhere", "anywhere"))
    return related(replace(relation, where=inverse(relation.where or "")), phrase)


def one_for_each(phrase: Phrase, relation: Relation, each: Phrase) -> Iterator[Phrase]:
    """ "A 0 after every 1"."""
    need(
        getattr(each, "amount", None) in ("every", "each") and getattr(phrase, "amount", None) in ("a", "bare", t.SOME)
    )
    for predicate in has_so_placed(phrase, relation):
        yield from map(Fact, said_of(each, predicate))


def one_in_each(phrase: Quantified, places: Quantified) -> Iterator[Phrase]:
    """ "A red at both ends", "a small piece in every group"."""
    need(is_plain(places.noun))
    noun = places.noun
    need(
        places.amount in ("every", "each", "all")
        or (noun.place and places.amount in ("any", "bare", "the") and not is_one(noun))
    )
    if isinstance(noun.items, t.Groups):
        for claim in having(phrase):
            yield from (Fact(t.Every(noun.items, which)) for which in picking(noun, Predicate("whole", claim)))
    else:
        need(noun.place and phrase.amount in ("a", "bare") and is_simple(phrase.noun))
        need(isinstance(phrase.noun.items, t.Pieces) and (places.amount != "any" or noun.size))
        if places.amount in ("bare", "the"):
            need(phrase.noun.plural)
            doubt()
        unlikely(places.amount == "any")
        yield Fact(t.Every(noun.items, phrase.noun.items.which))


def beside_but_apart(relation: Relation, phrase: Quantified, verb: Relation) -> Predicate:
    """ "Next to a red without touching it"."""
    need(
        relation.where == "beside"
        and not is_linked("beside")
        and verb.where == "touching"
        and phrase.amount in INDEFINITE
        and is_plain(phrase.noun)
    )
    which = expect(t.Pieces, phrase.noun.items).which
    sides = t.Related("next", a.both(which, t.GroupEnd())), t.Related("previous", a.both(which, t.GroupEnd(last=True)))
    return Predicate("piece", a.either(*sides))


def to_itself(relation: Relation) -> Predicate:
    """ "Next to itself", of a letter."""
    need(relation.where in ("beside", "next", "previous") and world().alphabet)
    return Predicate("piece", t.Related(relation.where or "beside", like=SAME))


def and_later(first: Quantified, other: Phrase) -> Iterator[Phrase]:
    """ "11, and later on 00"."""
    need(first.amount in ("a", "bare") and getattr(other, "amount", "") in ("a", "bare"))
    for predicate in related(Relation("later"), other):
        yield from (replace(first, noun=noun) for noun in modified_noun(first.noun, predicate))


def apart_in_a_row(one: Phrase, verb: Relation) -> Iterator[Clause]:
    """ "A red and a blue are side by side without touching"."""
    pair = one.parts if isinstance(one, Several) and one.how == "and" else ()
    if isinstance(one, Quantified) and one.amount == 2:
        pair = (Quantified("a", replace(one.noun, plural=False)),) * 2
    need(len(pair) == 2)
    return map(Clause, said_of(pair[0], beside_but_apart(Relation("beside"), expect(Quantified, pair[1]), verb)))
