"""Predicates of starting and ending."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.constants import SAME
from mailgame.laws.english.meanings.counting import INDEFINITE, count_of
from mailgame.laws.english.meanings.inspection import TWIN, chained, is_kind, is_plain, row_of
from mailgame.laws.english.meanings.lists import over
from mailgame.laws.english.meanings.nouns import at_edge
from mailgame.laws.english.meanings.predicates import is_hedged
from mailgame.laws.english.meanings.sequences import in_a_line
from mailgame.laws.english.sense import doubt, expect, need, sole, world
from mailgame.laws.english.values import Clause, End, Fact, Form, Phrase, Predicate, Quantified, Relation, Several


def _at_edge(phrase: Phrase, at: End) -> Iterator[t.Part]:
    phrase = expect(Quantified, phrase)
    need(not phrase.contrary)
    amount, noun, rank = phrase.amount, phrase.noun, 1 if at == "start" else -1
    need(not (noun.place or noun.elided or noun.where))
    if noun.items == t.Pieces(a.nth(-rank)) and not noun.pun:
        # "Ends with the letter that it starts with".
        yield ends_alike(Relation(like=t.Like(noun.trait or "piece", "="))).part
        return
    if isinstance(noun.items, t.Groups):
        need(amount in INDEFINITE and is_plain(noun))
        edge = t.Holds(t.Count(t.Pieces(a.nth(rank))), t.SOME)
        yield (
            a.some(noun.items, edge)
            if noun.items.which != t.ANY or noun.items.by
            else a.contains((noun.items.of or t.ANY,), at)
        )
        return
    if choice := next(
        (part for part in a.conjuncts(noun.items.which) if isinstance(part, t.Or) and not is_kind(part)), None
    ):
        # "Ends with e followed by r or s".
        own = a.without(noun.items.which, choice)
        ways = [replace(phrase, noun=replace(noun, items=t.Pieces(a.both(own, part)))) for part in choice.parts]
        yield a.either(*(sole(_at_edge(each, at)) for each in ways))
        return
    # In "two 1s followed by a 0" only the 1 is repeated.
    need(not (noun.modified and noun.plural and not noun.mutual and not is_kind(noun.items.which)))
    like = noun.mutual.like if noun.mutual else None
    need(not noun.mutual or (noun.plural and noun.mutual.where in (None, "beside")))
    row = row_of(replace(noun, mutual=None))
    if TWIN in a.conjuncts(row[-1]) and len(row) == 1:
        need(amount in INDEFINITE and len(rest := [part for part in a.conjuncts(row[0]) if part != TWIN]) < 2)
        row, like, amount = (a.both(*rest),), SAME, 2
    need(not any(isinstance(part, t.Ranked) for each in row for part in a.conjuncts(each)))
    if amount in INDEFINITE:
        amount = t.Range(2 if noun.mutual else 1, None)
    elif amount == "single":
        amount = t.Range(1, 1)
    for test in [t.Range(amount, None)] if isinstance(amount, int) and amount > 1 else tests_of(amount)[::-1]:
        if isinstance(test, t.Range) and test.low and test.high is None:
            need(test.low * len(row) <= world().longest)
            if like:
                where: t.Where = "next" if at == "start" else "previous"
                yield a.some(t.Pieces(a.nth(rank)), chained(row * test.low, where, like))
            else:
                yield a.contains(row * test.low, at)
        else:
            need(test != t.ZERO and not noun.modified and not like)
            stretch = count_of(at_edge(at, replace(noun, mutual=None)))
            yield t.Is(stretch, test)
            if test == t.EVEN or getattr(test, "low", 1) == 0:
                yield a.both(a.contains(row, at), t.Is(stretch, test))


def _edge_claims(phrase: Phrase, at: End) -> list[t.Part]:
    if (
        isinstance(phrase, Several)
        and phrase.how == "and"
        and not any(isinstance(part, Several) for part in phrase.parts)
    ):
        doubt()
        phrase = in_a_line(phrase.parts)
    return over(phrase, lambda part: _at_edge(part, at))


def at_the_edge(at: End, phrase: Phrase) -> list[Predicate]:
    return [Predicate("whole", claim, hedged=is_hedged(phrase)) for claim in _edge_claims(phrase, at)]


def _both_edges(phrase: Phrase) -> list[tuple[t.Part, t.Part]]:
    return list(zip(_edge_claims(phrase, "start"), _edge_claims(phrase, "end"), strict=True))


def starts_and_ends(phrase: Phrase) -> Iterator[Predicate]:
    # "Starts and ends with a or e" may be the same one.
    doubt(isinstance(phrase, Several))
    return (Predicate("whole", a.both(*pair), apart=a.either(*pair)) for pair in _both_edges(phrase))


def starts_or_ends(phrase: Phrase) -> Iterator[Predicate]:
    return (Predicate("whole", a.either(*pair)) for pair in _both_edges(phrase))


def neither_starts_nor_ends(phrase: Phrase) -> Iterator[Predicate]:
    return (replace(each, denied=True, form=Form.FINITE) for each in starts_or_ends(phrase))


def ends_alike(likeness: Relation) -> Predicate:
    need(likeness.like and likeness.like.trait != "length")
    return Predicate("whole", a.some(t.Pieces(a.nth(1)), t.Related("anywhere", a.nth(-1), likeness.like)))


def with_it(*parts: str) -> Predicate:
    """ "Ends with it", "starts or ends with one"."""
    ends, pronoun = parts[:-1], parts[-1]
    doubt(pronoun != "it" and world().alphabet == t.DIGITS)
    return Predicate("again", (pronoun, ends))


def at_an_edge(phrase: Quantified, place: Quantified) -> Iterator[Phrase]:
    """ "Three 0s in a row at the end"."""
    need(phrase.noun.plural and not isinstance(phrase.amount, str) and phrase.amount not in (t.SOME, t.ZERO))
    need(place.noun.place and place.noun.items.which in (a.nth(1), a.nth(-1)))
    return map(Fact, _edge_claims(phrase, "start" if place.noun.items.which == a.nth(1) else "end"))


def has_affix(at: End, phrase: Phrase) -> list[Clause]:
    return [Clause(claim, "fragment") for claim in _edge_claims(phrase, at)]
