"""Clauses that have a subject and a predicate."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.being import is_phrase
from mailgame.laws.english.meanings.comparisons import alike
from mailgame.laws.english.meanings.counting import UNIVERSAL, count_of, counted
from mailgame.laws.english.meanings.determiners import all_but, all_values_but, bare
from mailgame.laws.english.meanings.edges import ends_alike
from mailgame.laws.english.meanings.facts import so_many_as
from mailgame.laws.english.meanings.inspection import is_kind, is_one, is_pieces, is_plain, is_simple
from mailgame.laws.english.meanings.lists import by_leaf, leaves, over, simple_predicates
from mailgame.laws.english.meanings.modifiers import modified_noun
from mailgame.laws.english.meanings.numbers import number_of, total_of
from mailgame.laws.english.meanings.places import one_for_each
from mailgame.laws.english.meanings.possession import has
from mailgame.laws.english.meanings.predicates import modified
from mailgame.laws.english.meanings.regularities import changes
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.meanings.subjects import of_a_number, of_the_whole, said_of
from mailgame.laws.english.sense import attempt, doubt, expect, likeliest, need, sole, world
from mailgame.laws.english.values import (
    Amount,
    Auxiliary,
    Clause,
    Context,
    Form,
    Noun,
    Phrase,
    Predicate,
    Quantified,
    Relation,
    Several,
    Share,
    Subject,
)


def clause(claim: t.Part) -> Clause:
    return Clause(claim, "number")


def of_whole(predicate: Predicate) -> list[Clause]:
    need(predicate.mood != "may")
    return [Clause(claim, "whole", predicate) for claim in of_the_whole(predicate)]


def of_wholes(predicates: Iterable[Predicate], subject: Subject = "whole") -> list[Clause]:
    return [replace(said, subject=subject) for each in predicates for said in of_whole(each)]


def there(predicate: Predicate) -> list[Clause]:
    if predicate.sort == "piece":
        # "There is a 0 right after it".
        return [Clause(None, "it", predicate)]
    return of_wholes([predicate], "there")


def of_you(predicate: Predicate) -> list[Clause]:
    """ "You need a red". Of anything else, "u" and "i" are letters."""
    need(all(leaf.sort in ("whole", "together", "again") for leaf in simple_predicates(predicate)))
    return of_whole(predicate)


def of_nothing(predicate: Predicate) -> list[Clause]:
    # In "both are large", "both" is the subject.
    need(not predicate.every or predicate.sort == "whole")
    return of_wholes([predicate], "none")


def of_phrase(phrase: Phrase, predicate: Predicate) -> Iterator[Clause]:
    amount = getattr(phrase, "amount", None)
    limited = (
        amount == "only" or (isinstance(amount, t.Range) and not amount.low) or getattr(phrase, "how", "") == "not"
    )
    need(predicate.mood != "may" or limited)
    # "Blue touching" is no clause, in "there is no red and blue touching".
    doubt(predicate.form == Form.ING)
    if isinstance(phrase, Quantified) and (amount == "any" or phrase.free):
        # "Any red is large" is about all of them, but "it fails if any red is large" is about one.
        readings: dict[Context, Amount] = {"supposed": t.SOME, "asserted": "each"}
        if phrase.free:
            need(predicate.sort == "mutual")
            readings = {"supposed": phrase.amount, "asserted": "the" if predicate.denied else "all"}
        for only, each in readings.items():
            for claim in attempt(said_of, replace(phrase, amount=each), predicate):
                yield Clause(claim, "items", predicate, only=only)
    else:
        elided = isinstance(phrase, Quantified) and (phrase.noun.elided or phrase.noun.pun) and is_one(phrase.noun)
        first: Amount = getattr(leaves(phrase)[0], "amount", "the")
        yield from (Clause(claim, "items", predicate, first, elided=elided) for claim in said_of(phrase, predicate))


def with_exception(phrase: Quantified, predicate: Predicate, exception: Predicate) -> Iterator[Clause]:
    """ "Every piece is small except the first", which may or may not be small."""
    need(phrase.amount in UNIVERSAL and (not predicate.denied) and is_plain(phrase.noun))
    items = phrase.noun.items
    for which in picking(phrase.noun, predicate):
        rest = t.Every(a.narrow(items, exception.part), which)
        yield Clause(a.both(rest, a.no(items, a.both(a.negate(exception.part), which))))
        yield Clause(rest)


def of_number(number: t.Number | Several, predicate: Predicate) -> Iterator[Clause]:
    need(predicate.mood != "may")
    if isinstance(number, Several):
        one, other = number.parts

        def of_both(leaf: Predicate) -> list[t.Part]:
            if leaf.sort == "gap":
                return [t.Is(t.Arithmetic("gap", one, other), leaf.part)]
            if leaf.sort == "mutual" and leaf.part.like and leaf.part.like.trait == "piece":
                return [t.Compare(leaf.part.like.op, one, other)]
            doubt(predicate.denied)
            return over(number, lambda each: of_a_number(each, replace(leaf, denied=False)))

        claims = by_leaf(predicate, of_both)
    else:
        claims = of_a_number(number, predicate)
    return (Clause(claim, "number", predicate) for claim in claims)


def changes_clause(piece: Noun, amount: Amount) -> list[Clause]:
    return of_wholes(changes(amount))


def class_alone(claim: t.Part) -> Clause:
    return Clause(claim, "after")


def equally_many(phrase: Several) -> Clause:
    need(phrase.how == "and" and len(parts := leaves(phrase)) == 2)
    need(all(getattr(part, "amount", None) in ("the", "bare") for part in parts))
    return Clause(so_many_as(parts[0].noun, parts[1]))


def more_so_than(noun: Noun, one: Predicate, other: Predicate) -> Iterator[t.Part]:
    """ "More pieces pointing left than pointing right"."""
    need(noun.plural and is_simple(noun) and all(each.sort == "piece" for each in (one, other)))
    counts = ([t.Count(a.narrow(noun.items, which)) for which in picking(noun, each)] for each in (one, other))
    # In "more reds touch a blue than a green" the verb may be for both.
    doubt(not is_kind(one.part) and is_kind(other.part))
    return (t.Compare(">", *pair) for pair in product(*counts))


def more_do_than_not(noun: Noun, predicate: Predicate) -> Iterator[Clause]:
    need(not predicate.denied)
    return more_do_than(noun, predicate, replace(predicate, denied=True))


def more_do_than(noun: Noun, one: Predicate, other: Predicate) -> Iterator[Clause]:
    return map(Clause, more_so_than(noun, one, other))


def of_the_only(noun: Noun, predicate: Predicate) -> Iterator[Clause]:
    """ "The only vowel is a", however often, if at all."""
    need(is_simple(noun) and not predicate.denied and noun.items != t.Pieces())
    for which in picking(noun, predicate):
        every = t.Every(noun.items, which)
        yield from [Clause(a.both(t.Is(t.Count(noun.items), t.Range(1, 1)), every))] * (
            not noun.plural and not world().alphabet
        )
        yield Clause(a.both(a.some(noun.items), every))
        yield Clause(every)


def of_a_share(phrase: Quantified, amount: Amount) -> list[Clause]:
    """ "Zeros make up half of it"."""
    need(isinstance(amount, Share) and phrase.amount in ("bare", "the"))
    return [Clause(claim) for claim in counted(amount, phrase.noun)]


def placed_first(place: Predicate, phrase: Quantified) -> list[Clause]:
    """ "Right after an e comes an r"."""
    need(phrase.amount in ("a", t.SOME, t.ZERO) and not phrase.noun.modified)
    # Of one place it is the same either way, but "after a 1 comes a 0" may be about every 1.
    doubt(isinstance(place.part, t.Related) and not a.is_single(place.part.others) and phrase.amount != t.ZERO)
    return of_wholes(each for noun in modified_noun(phrase.noun, place) for each in has(replace(phrase, noun=noun)))


def each_placed_first(relation: Relation, each: Phrase, phrase: Phrase) -> list[Clause]:
    """ "After every 1 comes a 0"."""
    return of_wholes(had for fact in one_for_each(phrase, relation, each) for had in has(fact))


def counted_up(nouns: Noun | Several, test: t.Test) -> Clause:
    """ "Count the 1s and you get an even number"."""
    return number_is(number_of(nouns), test)


def number_is(number: t.Number, test: t.Test) -> Clause:
    return clause(a.passes(number, test))


def added_up(noun: Noun, test: t.Test) -> Clause:
    return number_is(count_of(noun) if noun.unit or noun.literal else total_of(noun), test)


def is_the_only(phrase: Phrase, noun: Noun) -> Iterator[Clause]:
    """ "E is the only vowel"."""
    need(world().alphabet and getattr(phrase, "amount", "") == "bare")
    return of_the_only(noun, sole(is_phrase(phrase)))


def all_values_said(trait: Noun, predicate: Predicate, exception: Predicate) -> list[Clause]:
    """ "Every colour appears except blue"."""
    need(predicate.sort == "times")
    return [said for each in all_values_but(trait, exception) for said in of_phrase(each, predicate)]


def all_but_so_many(phrase: Quantified, predicate: Predicate, amount: Amount) -> Iterator[Clause]:
    """ "All the pieces are small except one"."""
    need(phrase.amount in UNIVERSAL)
    doubt(amount == 1 and world().alphabet == t.DIGITS)
    return of_phrase(all_but(amount, phrase.noun), predicate)


def exception_described(
    phrase: Quantified, predicate: Predicate, exception: Predicate, other: Predicate
) -> list[Clause]:
    """ "Every piece is small except the reds, which are large"."""
    noun = phrase.noun
    rest = likeliest(reversed(list(with_exception(phrase, predicate, exception))))
    excepted = a.narrow(noun.items, a.negate(exception.part))
    return [Clause(a.both(rest.settled, t.Every(excepted, which))) for which in picking(noun, other)]


def alike_first(likeness: Relation, nouns: Noun | Several) -> Iterator[Clause]:
    """ "Same first and last letter"."""
    need(isinstance(nouns, Several) and all(map(is_one, nouns.parts)))
    return of_phrase(bare(nouns), alike(likeness))


def asked_of(subject: Phrase | t.Number, predicate: Predicate) -> Iterator[Clause]:
    """ "Is the length even?", "it is the first that must be red"."""
    need(getattr(subject, "amount", "the") in UNIVERSAL)
    return of_phrase(subject, predicate) if isinstance(subject, Phrase) else of_number(subject, predicate)


def unequally_many(phrase: Several) -> Clause:
    return Clause(a.negate(equally_many(phrase).settled))


def cleft_again(wrong: Phrase, predicate: Predicate, right: Phrase) -> Iterator[Clause]:
    """ "It is not the first that must be red, it is the last"."""
    return asked_of(right, predicate)


def tersely_so_many(noun: Noun, test: t.Test) -> Clause:
    """ "Ones odd, zeros even"."""
    need(noun.plural and is_plain(noun) and not noun.place)
    doubt()
    return Clause(a.passes(count_of(noun), test), "number")


def allowed_only_to_others(allowed: Phrase, predicate: Predicate, barred: Phrase) -> Iterator[Clause]:
    """ "Zeros may touch, but ones may not"."""
    doubt()
    return (said for each in modified(Auxiliary("must", denies=True), predicate) for said in of_phrase(barred, each))


def ends_so(piece: Noun, likeness: Relation) -> list[Clause]:
    return of_whole(ends_alike(likeness))


def coprime(numbers: Several) -> Clause:
    return clause(a.compare("=", t.Arithmetic("gcd", *numbers.parts), 1))


def on_average(trait: Noun, *parts: Noun | t.Op | int) -> Clause:
    """ "The average size is at least 2"."""
    need(trait.trait == world().counted)
    op: t.Op = next((each for each in parts if isinstance(each, str)), "=")
    total = t.Aggregate("total", world().counted)
    return clause(t.Compare(op, total, t.Arithmetic("*", expect(int, parts[-1]), t.LENGTH)))


def against_the_rest(phrase: Quantified, op: t.Op, unit: Noun) -> Clause:
    """ "Some piece has more pips than all the others put together"."""
    need(is_pieces(phrase.noun) and (phrase.amount in ("a", t.SOME) or is_one(phrase.noun)))
    total, kinds = t.Aggregate("total", world().counted), enumerate(world().kinds_of(world().counted), 1)
    ways = (a.both(a.some(phrase.noun.items, kind), a.compare(op, 2 * units, total)) for units, kind in kinds)
    return Clause(a.either(*ways))


def mirrors_its_complement() -> Clause:
    need(len(world().alphabet) == 2)
    return Clause(t.Every(t.Pieces(), t.Related("opposite", like=t.Like("piece", "!="))), "whole")


def come_first(one: Quantified, other: Quantified) -> Clause:
    """ "The 1s come first, then the 0s". Where there are other kinds, it does not say where those stand."""
    need(
        all(
            each.amount in ("all", "the", "bare") and each.noun.plural and is_pieces(each.noun) for each in (one, other)
        )
    )
    doubt(a.either(one.noun.items.which, other.noun.items.which) != t.ANY)
    return Clause(a.no(one.noun.items, t.Related("earlier", other.noun.items.which)))
