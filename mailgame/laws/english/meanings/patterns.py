"""Pieces in a row: at the ends, anywhere, so many times, or as a whole."""

from typing import Literal

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings import logic, measures, numbers
from mailgame.laws.english.meanings.amounts import OPS, loosely
from mailgame.laws.english.meanings.nouns import family_of, pieces_in, values_of
from mailgame.laws.english.values import (
    Amount,
    Noun,
    Row,
    Value,
    need,
    world,
)
from mailgame.laws.notation.regexes import Regex, regex_readings

LONGEST_ROW = 20


class Stretch(Value, frozen=True):
    parts: tuple[t.Part, ...]
    repeat: Literal["", "*", "+"]


def one_element(noun: Noun) -> Row:
    need(not noun.plural)
    return Row((pieces_in(noun),))


def repeated_element(number: int, noun: Noun) -> Row:
    need(1 < number <= LONGEST_ROW and noun.plural and pieces_in(noun) != t.ANY)
    return Row((pieces_in(noun),) * number)


def loose_element(number: int, noun: Noun) -> Row:
    return Row(repeated_element(number, noun).parts, True)


def double_element(noun: Noun) -> Row:
    # A double vowel might have to be the same vowel twice.
    need(len(values_of(pieces_in(noun))) == 1)
    return Row((pieces_in(noun),) * 2)


def triple_element(noun: Noun) -> Row:
    return Row(double_element(noun).parts[:1] * 3)


def pair_element(noun: Noun) -> Row:
    return loose_element(2, noun)


def concatenated(row: Row, more: Row) -> Row:
    need(len(row.parts) + len(more.parts) <= LONGEST_ROW)
    return Row(row.parts + more.parts)


def loosely_concatenated(row: Row, more: Row) -> Row:
    return Row(concatenated(row, more).parts, True)


def tightened(row: Row) -> Row:
    return Row(row.parts)


def long_row(row: Row) -> Row:
    need(len(row.parts) > 1 and not row.loose)
    return row


def head_and_row(noun: Noun, row: Row) -> tuple[Row, ...]:
    return one_element(noun), row


def contains(row: Row) -> t.Part:
    need(not row.loose and row.parts != (t.ANY,))
    return a.contains(row.parts)


def contains_any(rows: tuple[Row, ...]) -> t.Part:
    return a.either(*map(contains, rows))


def contains_none(rows: tuple[Row, ...]) -> t.Part:
    return logic.neither(*map(contains, rows))


def occurs(row: Row, amount: Amount) -> list[t.Part]:
    need(row.parts != (t.ANY,))
    return [a.passes(measures.occurrences(row), test) for test in loosely(amount)]


def so_many_rows(amount: Amount, row: Row) -> list[t.Part]:
    return occurs(row, amount)


def row_appears(row: Row, amount: Amount = t.SOME) -> list[t.Part]:
    return occurs(row, amount)


def row_absent(row: Row) -> t.Part:
    return a.negate(contains(row))


def neither_appears(*rows: Row) -> t.Part:
    return contains_none(rows)


def both_appear(*rows: Row) -> t.Part:
    return a.both(*map(contains, rows))


def either_appears(*rows: Row) -> t.Part:
    return contains_any(rows)


def all_absent(nouns: tuple[tuple[Noun, ...], str]) -> t.Part:
    return a.both(*(a.no(noun.items) for noun in nouns[0]))


def rows_compared(one: Row, comparison: str, other: Row) -> t.Part:
    return numbers.relate(OPS[comparison], measures.occurrences(one), measures.occurrences(other))


def equally_often(one: Row, other: Row) -> t.Part:
    return rows_compared(one, "eq", other)


def spread(row: Row) -> t.Part:
    """The pieces in this order, with anything between."""
    need(1 < len(row.parts) <= 6)
    which = row.parts[-1]
    for part in row.parts[-2::-1]:
        which = a.both(part, t.Related("later", which))
    return a.some(t.Pieces(which))


def in_that_order(nouns: tuple[Noun, ...]) -> list[t.Part]:
    row = Row(tuple(one_element(noun).parts[0] for noun in nouns))
    return [spread(row), contains(row)]


def then_somewhere(first: Row, last: Row) -> list[t.Part]:
    """ "A red, then a blue" leaves open whether anything may come between."""
    row = concatenated(first, last)
    need(len(last.parts) == 1 and (len(first.parts) == 1 or first.loose))
    return [spread(row), a.contains(row.parts)]


def row_before_row(one: Row, other: Row) -> t.Part:
    need(len(one.parts) + len(other.parts) > 2 and not one.loose and not other.loose)
    return t.Matches(f".*{_regex(one.parts)}.*{_regex(other.parts)}.*")


def whole_row(row: Row) -> list[t.Part]:
    need(len(row.parts) > 1 or row.parts[0] != t.ANY)
    whole = t.Contains(row.parts, "whole")
    # "It's exactly four zeros" may name the law rather than the experiment.
    counted = a.passes(t.Count(t.Pieces(row.parts[0])), t.Range(len(row.parts), len(row.parts)))
    return [whole, counted] if row.loose and len(set(row.parts)) == 1 else [whole]


def fixed_stretch(row: Row) -> Stretch:
    return Stretch(row.parts, "")


def any_stretch(noun: Noun) -> Stretch:
    need(noun.plural)
    return Stretch((pieces_in(noun),), "*")


def full_stretch(noun: Noun) -> Stretch:
    return Stretch((pieces_in(noun),), "+")


def loose_stretch(noun: Noun) -> list[Stretch]:
    return [any_stretch(noun), full_stretch(noun)]


def _regex(parts: tuple[t.Part, ...]) -> str:
    need(world() != "pyramids" and all(isinstance(part, t.Kind) or part == t.ANY for part in parts))
    symbols = ["".join(values_of(part)) or "." for part in parts]
    return "".join(each if len(each) == 1 else f"[{each}]" for each in symbols).replace(
        f"[{''.join(t.CONSONANTS)}]", "[^aeiou]"
    )


def stretched(stretches: tuple[Stretch, ...]) -> t.Part:
    need(any(stretch.repeat for stretch in stretches))
    return t.Matches("".join(_regex(stretch.parts) + stretch.repeat for stretch in stretches))


def has_stretches(stretches: tuple[Stretch, ...]) -> list[t.Part]:
    """A stretch that may be empty would say nothing at the edge of a part, so then the whole is meant."""
    whole = stretched(stretches)
    assert isinstance(whole, t.Matches)
    return [whole] if "*" in (stretches[0].repeat, stretches[-1].repeat) else [whole, t.Matches(f".*{whole.regex}.*")]


def repeats_row(row: Row) -> t.Part:
    """ "01 repeated"."""
    return t.Matches(f"({_regex(long_row(row).parts)})+")


def matches(regex: Regex) -> list[t.Part]:
    return regex_readings(regex, world())


def matches_somewhere(regex: Regex) -> list[t.Part]:
    return regex_readings(Regex(regex.text, "search"), world())


def matches_wholly(regex: Regex) -> list[t.Part]:
    return regex_readings(Regex(regex.text, "whole"), world())


def kind_element(kind: t.Part) -> Row:
    return Row((kind,))


def bare_pair_row(one: Row, other: Row) -> Row:
    """ "Vowel-consonant-vowel", "1 0 1". "Small red" is one piece, and "a, e" is a list."""
    need(world() != "words" or {one.parts[0], other.parts[0]} <= {a.kind(t.VOWELS), a.kind(t.CONSONANTS)})
    need(family_of(one.parts[0]) == family_of(other.parts[0]))
    return concatenated(one, other)


def not_both_appear(*rows: Row) -> t.Part:
    return a.negate(both_appear(*rows))


def not_together(one: Row, other: Row) -> list[t.Part]:
    """In one experiment, or side by side."""
    apart = contains_none((concatenated(one, other), concatenated(other, one)))
    return [not_both_appear(one, other), apart]


def just_one_row(one: Row, other: Row) -> t.Part:
    return t.Joined("xor", contains(one), contains(other))


def free_of(noun: Noun) -> t.Part:
    return row_absent(one_element(noun))


def doubles_up(noun: Noun) -> t.Part:
    need(world() != "pyramids")
    return contains(double_element(noun))


def never_doubles_up(noun: Noun) -> t.Part:
    return a.negate(doubles_up(noun))


def bookended(noun: Noun) -> t.Part:
    need(noun.plural and pieces_in(noun) != t.ANY)
    return a.both(a.contains((pieces_in(noun),), "start"), a.contains((pieces_in(noun),), "end"))
