"""Clauses that hold of every prefix, suffix, window or group."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.being import other_than
from mailgame.laws.english.meanings.clauses import of_number, of_whole
from mailgame.laws.english.meanings.coordination import claims_of, closed
from mailgame.laws.english.meanings.facts import so_many_as
from mailgame.laws.english.meanings.inspection import is_kind, substituted
from mailgame.laws.english.meanings.predicates import denials
from mailgame.laws.english.meanings.subjects import said_of
from mailgame.laws.english.sense import expect, need, sole, unlikely, world
from mailgame.laws.english.values import Clause, Noun, Phrase, Predicate, Quantified, Subject

_Span: TypeAlias = Literal["prefix", "suffix"] | int


def throughout(span: _Span, said: Clause) -> list[Clause]:
    need(said.subject != "loose")
    subject: Subject = "whole" if said.subject == "bracketed" else "after"
    return closed([t.Throughout(span, claim) for claim in claims_of((said,))], subject)


def in_no_span(span: _Span, predicate: Predicate) -> list[Clause]:
    return [each for denied in denials(predicate) for each in in_every_span(span, denied)]


def in_every_span(span: _Span, predicate: Predicate) -> list[Clause]:
    return [each for said in of_whole(predicate) for each in throughout(span, said)]


def window(size: int, unit: Noun | None = None) -> int:
    need(1 < size <= world().longest)
    return size


def in_each_group(groups: Quantified, said: Clause) -> Iterator[Clause]:
    need(isinstance(groups.noun.items, t.Groups) or groups.noun.size)
    need(said.subject != "loose")
    for claim in claims_of((said,)):
        yield from closed(said_of(groups, Predicate("whole", claim)), "after")


def never_behind(phrase: Quantified, other: Phrase) -> Clause:
    """ "The 0s never outnumber the 1s", counting as you go."""
    need(phrase.amount in ("the", "bare"))
    unlikely()
    return Clause(t.Throughout("prefix", a.negate(so_many_as(">", phrase.noun, other))))


def not_counting(phrase: Phrase, said: Clause) -> Iterator[Clause]:
    """ "Not counting the blues, there are two pieces"."""
    left_out = sole(other_than(phrase)).part
    for claim in claims_of((said,)):
        claim = expect(t.Is, claim)
        count = expect(t.Count, claim.number)
        need(isinstance(count.items, t.Pieces) and is_kind(count.items.which))
        yield Clause(t.Is(t.Count(a.narrow(count.items, left_out)), claim.test), "after")


def from_the_right(said: Clause) -> Iterator[Clause]:
    for claim in claims_of((said,)):
        place = sole({node for node in t.walk(claim) if isinstance(node, t.Ranked)})
        need(not place.from_end and not t.has(claim, t.Related | t.Contains))
        yield Clause(substituted(claim, place, replace(place, from_end=True)), "after")


def so_far(number: t.Number, predicate: Predicate) -> list[Clause]:
    """ "The number of 0s so far never exceeds the number of 1s"."""
    need(predicate.mood == "must")
    return [each for said in of_number(number, predicate) for each in throughout("prefix", said)]
