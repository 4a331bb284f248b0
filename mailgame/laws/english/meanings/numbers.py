"""Numbers that are worked out from an experiment, what is said of them, and formulas."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import remainder, tests_of
from mailgame.laws.english.meanings.counting import count_of
from mailgame.laws.english.meanings.inspection import (
    grouping_of,
    is_one,
    is_pieces,
    is_plain,
    is_simple,
    kind_within,
    scale,
    traits_for,
)
from mailgame.laws.english.meanings.nouns import run_of, units_of
from mailgame.laws.english.meanings.objects import related
from mailgame.laws.english.meanings.subjects import measure_of, of_a_number, said_of
from mailgame.laws.english.sense import doubt, expect, need, world
from mailgame.laws.english.values import PIECE, PIECES, SUBJECT, Amount, Noun, Predicate, Quantified, Relation, Several
from mailgame.laws.notation.regexes import Regex, regex_readings


def number_of(nouns: Noun | Several) -> t.Number:
    if isinstance(nouns, Noun):
        need(not nouns.elided)
        return count_of(nouns)
    need(all(is_pieces(noun) for noun in nouns.parts))
    # "The number of 0s and 1s is even" may be about each.
    doubt(nouns.how == "and")
    return t.Count(t.Pieces(a.either(*(noun.items.which for noun in nouns.parts))))


def tally(noun: Noun) -> t.Number:
    need(not (noun.elided or noun.place or noun.size or is_one(noun)))
    return count_of(noun)


def units_counted(unit: Noun, nouns: Noun) -> t.Number:
    """ "The pip count of the reds"."""
    need(nouns.plural)
    return tally(units_of(unit, nouns))


def summed(noun: Noun) -> t.Number:
    """ "Pip total", "digit sum"."""
    return tally(noun) if noun.unit else total_of(replace(noun, plural=True))


def total_value(trait: Noun) -> t.Number:
    need(trait.trait == "piece")
    return total_of(PIECES)


def tally_of(noun: Noun) -> t.Number:
    """A noun in a formula stands for its count, and "the first bit" for its value."""
    if world().alphabet == t.DIGITS and is_one(noun) and is_pieces(noun) and kind_within(noun.items.which) == t.ANY:
        need(not noun.elided and not noun.modified)
        return t.Aggregate("least", "piece", noun.items)
    need(noun.plural or (noun.items.which != t.ANY and not noun.literal and not world().alphabet))
    need(not noun.modified)
    return tally(noun)


def negative(number: int) -> int:
    return -number


def binary_value() -> t.Number:
    need(world().alphabet == t.DIGITS)
    return t.Binary()


def set_digits() -> t.Number:
    need(world().alphabet == t.DIGITS)
    return total_of(PIECES)


def value_of(trait: Noun, phrase: Quantified) -> t.Number:
    """ "The size of the first piece", "the length of the longest run"."""
    need(phrase.amount == "the")
    assert trait.trait
    noun = phrase.noun
    name = _numeric(trait.trait, noun.items, trait.unit)
    if noun.best:
        number = measure_of(noun)
        need(getattr(number, "trait", "") == name or grouping_of(noun.items))
        return number
    need(is_one(noun) and is_plain(noun))
    return t.Aggregate("least", name, noun.items)


def _numeric(trait: t.Trait, items: t.Items, by_units: bool = False) -> t.Trait:
    traits = (
        traits_for(items, trait, by_units)
        if trait not in ("position", "frequency")
        else [trait] * isinstance(items, t.Pieces)
    )
    need(traits and traits[0] in (scale(), "length", "position", "frequency"))
    return traits[0]


def total_of(noun: Noun) -> t.Number:
    need(
        (is_plain(noun) or noun.trait == scale()) and isinstance(noun.items, t.Pieces) and not noun.row and noun.plural
    )
    if world().alphabet == t.DIGITS:
        return t.Count(a.narrow(noun.items, a.kind("1")))
    doubt(not noun.trait and not world().alphabet)
    return t.Aggregate("total", scale(), noun.items)


def extreme(how: Literal["most", "least", "product"], trait: Noun, noun: Noun = PIECE) -> t.Number:
    need(is_simple(noun) and trait.trait and not noun.place)
    return t.Aggregate(how, _numeric(trait.trait or "piece", noun.items, trait.unit), noun.items)


def product_of(trait: Noun, noun: Noun = PIECE) -> t.Number:
    need(trait.trait == world().counted and isinstance(noun.items, t.Pieces))
    return extreme("product", trait, noun)


def _are_bits(*numbers: t.Number) -> bool:
    """Whether each is 0 or 1."""
    return world().alphabet == t.DIGITS and all(
        _are_bits(each.left, each.right)
        if isinstance(each, t.Arithmetic) and each.op == "gap"
        else isinstance(each, t.Aggregate) and (each.how, each.trait) == ("least", "piece")
        for each in numbers
    )


def arithmetic(left: t.Number, op: Literal["+", "-", "*", "gap", "mod", "gcd", "xor"], right: t.Number) -> t.Number:
    if op == "xor":
        need(_are_bits(left, right))
        op = "gap"
    need(not (isinstance(left, int) and isinstance(right, int)))
    need(op != "mod" or (isinstance(right, int) and right > 0))
    return t.Arithmetic(op, left, right)


def of_two_numbers(op: Literal["gap", "gcd"], one: t.Number, other: t.Number) -> t.Number:
    return arithmetic(one, op, other)


def two_numbers(one: t.Number, other: t.Number) -> Several:
    return Several("and", (one, other))


def two_counts(one: Noun, other: Noun) -> Several:
    return two_numbers(number_of(one), number_of(other))


def formula(left: t.Number, op: t.Op, right: t.Number) -> t.Part:
    need(not (isinstance(left, int) and isinstance(right, int)))
    match left, op, right:
        case t.Arithmetic("gap", t.Aggregate() as x, t.Aggregate() as y), "=", 0 | 1 if _are_bits(x, y):
            return t.Compare("!=" if right else "=", x, y)
    return a.compare(op, left, right)


def chained_formula(low: t.Number, first: t.Op, middle: t.Number, second: t.Op, high: t.Number) -> t.Part:
    need(first[0] == second[0] != "!")
    return a.both(formula(low, first, middle), formula(middle, second, high))


def congruent(left: t.Number, right: t.Number, modulus: int) -> t.Part:
    return t.Is(arithmetic(left, "-", right), remainder(0, modulus))


def compared_pieces(one: Quantified, op: t.Op, other: Quantified) -> Iterator[t.Part]:
    if not (one.noun.size and other.noun.size):
        need(is_one(one.noun) and (is_one(other.noun) or (other.amount == "bare" and not other.noun.plural)))
    for predicate in related(Relation(like=t.Like("piece" if op in ("=", "!=") else scale(), op)), other):
        yield from said_of(one, predicate)


def matching_claim(regex: Regex) -> list[t.Part]:
    return regex_readings(regex, world().name)


def parity() -> t.Number:
    return arithmetic(set_digits(), "mod", 2)


def tested(test: t.Test) -> Predicate:
    return Predicate("number", t.Is(SUBJECT, test))


def compared(op: t.Op, number: t.Number) -> Predicate:
    need(not isinstance(number, int) or number < 0 or op == "!=")
    return Predicate("number", a.compare(op, SUBJECT, number) if op != "!=" else t.Compare(op, SUBJECT, number))


def compares(op: t.Op, number: t.Number) -> Predicate:
    return Predicate("number", a.compare(op, SUBJECT, number))


def multiple_of_number(number: t.Number) -> Predicate:
    return Predicate("number", t.Compare("=", t.Arithmetic("gcd", SUBJECT, number), number))


def leaves_remainder(left: int, modulus: int) -> Predicate:
    return tested(remainder(left, modulus))


def of_binary_value(predicate: Predicate) -> Iterator[Predicate]:
    need(world().alphabet == t.DIGITS)
    return (Predicate("whole", claim, predicate.form) for claim in of_a_number(t.Binary(), predicate))


def differing_by(test: t.Test, unit: Noun | None = None) -> Predicate:
    return Predicate("gap", test)


def long(amount: Amount, unit: Noun | None = None) -> Predicate:
    return Predicate("whole", a.passes(t.LENGTH, tests_of(amount)[0]))


def longest_run(run: Noun, members: Noun) -> list[t.Number]:
    """ "The maximum run length of 0s"."""
    need(not members.place)
    return [t.Aggregate("most", "length", each.items) for each in run_of(run, members)]


def shape_of_length(shape: Predicate, amount: Amount, piece: Noun) -> Predicate:
    """ "A palindrome of at least three letters"."""
    return replace(shape, part=a.both(expect(t.Shape, shape.part), long(amount).part))
