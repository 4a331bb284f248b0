"""A predicate said of a subject: of the experiment, of a number, or of a phrase."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.collective import enough, of_all, ordered
from mailgame.laws.english.meanings.constants import PRESENT
from mailgame.laws.english.meanings.counting import (
    INDEFINITE,
    UNIVERSAL,
    count_of,
    counted,
    every_value,
    having,
    merged,
)
from mailgame.laws.english.meanings.distributive import one_by_one
from mailgame.laws.english.meanings.facts import exceeds
from mailgame.laws.english.meanings.inspection import (
    grouping_of,
    is_kind,
    is_one,
    is_plain,
    narrowed,
    plainly_compared,
    substituted,
    traits_for,
)
from mailgame.laws.english.meanings.lists import by_leaf, leaves, over, simple_predicates, within_logic
from mailgame.laws.english.meanings.mutual import of_two, said_mutually
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.sense import Senseless, attempt, doubt, expect, need, sole, unlikely, world
from mailgame.laws.english.values import SUBJECT, Amount, Fact, Noun, Phrase, Predicate, Quantified, Relation, Several


def of_the_whole(predicate: Predicate) -> list[t.Part]:
    def simple(leaf: Predicate) -> list[t.Part]:
        match leaf.sort:
            case "whole" | "together":
                return [ordered(leaf.part, Noun()) if isinstance(leaf.part, t.Ordered) else leaf.part]
            case "row":
                return [a.contains(leaf.part, "whole")]
            case "piece" if is_kind(leaf.part) and leaf.every:
                return [t.Every(t.Pieces(), leaf.part)]
            case "mutual" if leaf.every and leaf.part.like:
                return list(said_mutually("all", Noun(plural=True), replace(leaf, denied=False)))
            case "number" if not any(isinstance(node, t.Range) and node.low == node.high for node in t.walk(leaf.part)):
                doubt(world().alphabet != t.DIGITS)
                unlikely()
                numbers: list[t.Number] = [t.LENGTH, *[t.Binary()] * (world().alphabet == t.DIGITS)]
                return [substituted(leaf.part, SUBJECT, number) for number in numbers]
        return []

    return by_leaf(predicate, simple)


def of_a_number(number: t.Number, predicate: Predicate) -> list[t.Part]:
    def simple(leaf: Predicate) -> list[t.Part]:
        if leaf.sort == "number":
            return [substituted(leaf.part, SUBJECT, number)]
        # "The length is at least 5 digits", "the longest run is longer than 3".
        is_length = number == t.LENGTH or getattr(number, "trait", "") in ("length", *_extents())
        if leaf.sort == "whole" and is_length:
            return [within_logic(leaf.part, lambda claim: _as_length(claim, number))]
        return []

    return [a.both(*a.presupposed(number) * predicate.denied, claim) for claim in by_leaf(predicate, simple)]


def _extents() -> list[t.Trait]:
    return [each.trait for each in world().groupings.values()]


def _as_length(claim: t.Part, length: t.Number) -> t.Part:
    lengths = [t.LENGTH, *(t.Aggregate("most", trait) for trait in _extents() if length != t.LENGTH)]
    if isinstance(claim, t.Is) and claim.number in lengths:
        return t.Is(length, claim.test)
    if isinstance(claim, t.Compare) and claim.left in lengths:
        return t.Compare(claim.op, length, claim.right)
    raise Senseless


def said_of(subject: Phrase, predicate: Predicate) -> list[t.Part]:
    if isinstance(subject, Several):
        return _of_several(subject, predicate)
    if predicate.sort == "times" and predicate.part == PRESENT:
        amount = getattr(subject, "amount", "")
        if predicate.denied and isinstance(subject, Quantified) and subject.noun.trait and amount not in UNIVERSAL:
            # "One colour is missing".
            missing = t.Arithmetic("-", len(every_value(subject.noun)), count_of(subject.noun))
            return [t.Is(missing, test) for test in tests_of(t.SOME if amount == "a" else subject.amount)]
        need(not (isinstance(subject, Quantified) and amount == "the" and is_one(subject.noun)))
        doubt(predicate.hedged and getattr(amount, "high", None) is not None)
        doubt(predicate.denied and amount not in ("bare", "the", "a"))
        return [a.negate(claim) if predicate.denied else claim for claim in having(subject)]
    if isinstance(subject, Fact):
        return []
    amount, noun = subject.amount, plainly_compared(subject.noun, predicate)
    if subject.contrary:
        need(not predicate.denied)
        return [
            claim for which in picking(noun, predicate) for claim in counted(amount, narrowed(noun, a.negate(which)))
        ]
    need(
        not noun.where
        or (noun.where == "elsewhere" and amount in ("every", t.ZERO) and predicate.sort in ("piece", "group"))
    )
    doubt(amount == t.ZERO and predicate.hedged)
    doubt(predicate.elided and noun.plural and noun.place)
    if predicate.sort == "several" and isinstance(noun.items, t.Pieces) and not is_one(noun):
        parts = leaves(predicate.part)
        if any(part.every for part in parts[1:]) and predicate.part.how == "or":
            # "Are all red or all blue" is about all of them twice.
            need(amount in UNIVERSAL)
            return by_leaf(predicate, lambda part: said_of(subject, part))
    found = attempt(_together, amount, noun, predicate)
    if not (found and (noun.best or predicate.sort == "times")):
        found += attempt(one_by_one, amount, noun, predicate)
    if not found and predicate.sort == "several" and not predicate.denied:
        found = attempt(_part_by_part, subject, predicate)
    return found


def _part_by_part(subject: Quantified, predicate: Predicate) -> list[t.Part]:
    parts = predicate.part.parts
    if (
        all(getattr(part, "sort", "") == "mutual" and not part.denied for part in parts)
        and predicate.part.how != "or"
        and len(parts) == 2
    ):
        with suppress(Senseless):
            return said_of(subject, replace(predicate, sort="mutual", part=merged(parts[0].part, parts[1].part)))
        if found := attempt(alike_and_unlike, subject, *(part.part for part in parts)):
            return found
    need(subject.amount in UNIVERSAL and (predicate.part.how != "or" or is_one(subject.noun)))
    return over(predicate.part, lambda part: said_of(subject, replace(part, every=part.every or predicate.every)))


def alike_and_unlike(subject: Quantified, one: Relation, other: Relation) -> Iterator[t.Part]:
    """ "Two pieces are the same colour but different sizes"."""
    need(subject.amount in (2, t.Range(2, None)) and is_plain(subject.noun) and not (one.where or other.where))
    same, unlike = sorted((expect(t.Like, each.like) for each in (one, other)), key=lambda like: like.op != "=")
    need(same.op == "=" and unlike.op == "!=" and (values := every_value(Noun(trait=same.trait))))
    kinds = (a.narrow(subject.noun.items, value) for value in values)
    yield a.either(*(t.Is(t.Aggregate("different", unlike.trait, kind), t.Range(2, None)) for kind in kinds))


def _of_several(subject: Several, predicate: Predicate) -> list[t.Part]:
    parts = subject.parts
    if subject.how == "not":
        doubt(predicate.denied)
        return [a.negate(claim) for claim in said_of(parts[0], replace(predicate, mood=""))]
    if subject.how in ("and", "both") and len(parts) == 2 and all(isinstance(part, Quantified) for part in parts):
        one, other = parts
        found = attempt(by_leaf, replace(predicate, denied=False), partial(of_two, one, other))
        if found:
            if not predicate.denied:
                return found
            if all(is_one(part.noun) for part in parts):
                return [a.both(*(a.some(part.noun.items) for part in parts), a.negate(claim)) for claim in found]
            doubt(any(part.amount == "a" for part in parts) and not predicate.mood)
            return [a.negate(claim) for claim in found]
    need(all(leaf.sort not in ("mutual", "together") for leaf in simple_predicates(predicate)))
    if predicate.denied and predicate.every:
        # "Are not both vowels".
        return [a.negate(claim) for claim in _of_several(subject, replace(predicate, denied=False))]
    if _is_one_each(subject, predicate):
        # "The first and last digits are 0 and 1".
        doubt()
        orders = [zip(parts, each, strict=True) for each in (predicate.part.parts, predicate.part.parts[::-1])]
        one, other = (a.both(*(sole(said_of(*pair)) for pair in order)) for order in orders)
        return [one, a.either(one, other)]
    doubt(predicate.denied and subject.how != "and")
    return over(subject, lambda part: said_of(part, predicate))


def _is_one_each(subject: Several, predicate: Predicate) -> bool:
    kinds = [getattr(part, "part", None) for part in predicate.part.parts] if predicate.sort == "several" else []
    if subject.how != "and" or len(kinds) != len(subject.parts) or predicate.denied or predicate.part.how != "and":
        return False
    return all(isinstance(kind, t.Kind) for kind in kinds) and a.both(*filter(None, kinds)) == t.NONE


def _together(amount: Amount, noun: Noun, predicate: Predicate) -> Iterator[t.Part]:
    definite = amount in (*UNIVERSAL, "bare")
    if noun.best and amount == "the":
        number = measure_of(noun)
        for claim in of_a_number(number, predicate):
            yield claim
            yield from [a.both(a.some(noun.items), claim)] * bool(grouping_of(noun.items))
    elif predicate.sort == "mutual":
        yield from said_mutually(amount, noun, predicate)
    elif noun.trait and not (noun.unit or is_one(noun) or isinstance(amount, str)) and predicate.sort == "piece":
        # "Two colours are flat" may be about all of their pieces.
        doubt()
        for which in picking(replace(noun, trait=None), predicate):
            yield from counted(amount, replace(noun, items=a.narrow(noun.items, which)))
    elif predicate.sort == "outnumbers" and is_one(noun):
        # "The first digit appears more often than the other" is about its value.
        doubt()
        need(len(world().alphabet) == 2 and is_plain(noun) and not noun.pun and isinstance(noun.items, t.Pieces))
        need(getattr(predicate.part[1], "noun", noun).where == "elsewhere")
        rival = Quantified("the", Noun(where="elsewhere"))
        said = replace(predicate, part=(predicate.part[0], rival, predicate.part[2]))
        counts = {kind: said_of(Quantified("bare", Noun(t.Pieces(kind))), said) for kind in every_value(Noun())}
        yield a.either(*(a.both(a.some(noun.items, kind), *claims) for kind, claims in counts.items()))
    elif predicate.sort == "outnumbers":
        need(amount in ("bare", "the") and not is_one(noun) and noun.items != t.Pieces())
        yield from by_leaf(predicate, lambda leaf: [exceeds(noun, *leaf.part)])
    elif predicate.sort == "running":
        need(not is_one(noun) and amount in (("bare", "the") if noun.plural else (*INDEFINITE, t.ZERO)))
        need(not noun.plural or (noun.literal and predicate.denied))
        like = None if noun.literal else t.Like(noun.trait or "piece", "=")
        for claim in counted(predicate.part, replace(noun, trait=None, mutual=Relation("beside", like))):
            yield a.negate(claim) if predicate.denied != (amount == t.ZERO) else claim
    elif predicate.sort == "times":
        yield from _appearing(amount, noun, predicate)
    elif amount == "the" and is_one(noun) and isinstance(noun.items, t.Groups):
        need(any(isinstance(node, t.Compare) for leaf in simple_predicates(predicate) for node in t.walk(leaf.part)))
        yield from of_a_number(t.Aggregate("least", "length", noun.items), predicate)
    elif (
        predicate.sort == "whole"
        and amount in ("bare", "the")
        and not noun.plural
        and is_kind(noun.items.which)
        and not noun.trait
    ):
        # "Blue has 4 pips".
        need(amount == "bare" and not world().alphabet)
        yield from by_leaf(predicate, lambda leaf: of_all(noun, leaf))
    elif definite and (noun.plural or noun.trait or noun.size) and not (noun.row or noun.mutual or noun.best):
        need(amount not in ("every", "each") and not (noun.unit and (amount == "all" or predicate.every)))
        for claim in by_leaf(predicate, lambda leaf: of_all(noun, leaf)):
            if predicate.sort == "row":
                yield a.both(*enough(noun) * predicate.denied, claim)
                continue
            # A count of "the first three" may be of as many as there are.
            yield from [claim] * (not isinstance(claim, t.Ordered))
            yield a.both(*enough(noun), claim)


def measure_of(noun: Noun) -> t.Number:
    """The length of "the longest run", or the size of "the biggest piece"."""
    best = expect(t.Like, noun.best)
    need(not noun.row and not noun.plural)
    trait = sole(traits_for(noun.items, best.trait))
    if (grouping := grouping_of(noun.items)) and (best.op, trait, noun.items.which) == (">", "length", t.ANY):
        # Where there is none, a piece on its own has height 1.
        return t.Aggregate("most", grouping.trait)
    return t.Aggregate("most" if best.op == ">" else "least", trait, noun.items)


def _appearing(amount: Amount, noun: Noun, predicate: Predicate) -> Iterator[t.Part]:
    """How often a symbol, a row, a kind or a value appears."""
    need(not (noun.mutual or noun.best or is_one(noun) or noun.place or (noun.size and not every_value(noun))))

    def of(each: Noun) -> list[t.Part]:
        return by_leaf(predicate, lambda leaf: [substituted(leaf.part, SUBJECT, count_of(each))])

    kind = noun.row or (noun.items.which != t.ANY and not noun.trait)
    several = isinstance(noun.items.which, t.Kind) and len(noun.items.which.values) > 1 and world().alphabet
    if amount in UNIVERSAL and not (amount == "the" and kind) and (values := every_value(noun)):
        yield a.both(*(of(Noun(t.Pieces(value)))[0] for value in values))
        # Or only those that appear at all.
        yield from one_by_one(amount, noun, predicate)
    elif kind and amount in ("bare", "the", "a"):
        yield from of(noun)
        if several and amount == "a":
            yield from one_by_one(amount, noun, predicate)
    elif not isinstance(amount, str) and amount not in (t.SOME, t.ZERO):
        for which in picking(noun, predicate):
            yield from counted(amount, replace(narrowed(noun, which), trait=noun.trait or "piece"))
    elif kind and not several:
        need(amount == t.ZERO and not predicate.denied)
        yield from map(a.negate, of(noun))
