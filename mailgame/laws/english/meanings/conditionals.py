"""Clauses with a condition: "if", "unless", "exactly when"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.clauses import of_phrase
from mailgame.laws.english.meanings.coordination import claims_of, closed, supposition
from mailgame.laws.english.meanings.counting import having
from mailgame.laws.english.meanings.inspection import seem_alike
from mailgame.laws.english.meanings.lists import Listing
from mailgame.laws.english.meanings.pronouns import excused, following
from mailgame.laws.english.meanings.subjects import of_the_whole
from mailgame.laws.english.sense import attempt, doubt, expect, need
from mailgame.laws.english.values import Clause, Phrase, Predicate


def _consequences(condition: Listing, consequence: Listing) -> Iterator[tuple[t.Part, t.Part]]:
    need(
        "." not in consequence[1::2] and all(each.subject not in ("if", "after", "loose") for each in consequence[::2])
    )
    for claim in supposition(condition):
        last = condition[-1]
        before = Clause(claim, last.subject if last.claim is not None else "whole", last.predicate)
        for _, first in following(before, consequence[0], supposed=True):
            yield from ((claim, each) for each in claims_of((first, *consequence[1:])))


def _implication(condition: t.Part, consequence: t.Part) -> t.Part:
    if isinstance(consequence, t.Every) and condition == a.some(consequence.items):
        return consequence
    return t.Joined("if", condition, consequence)


def conditional(condition: Listing, consequence: Listing) -> list[Clause]:
    return closed([_implication(*pair) for pair in _consequences(condition, consequence)], "if")


def unmarked_conditional(condition: Listing, consequence: Listing) -> list[Clause]:
    """With no "then", the consequence must begin with a subject of its own."""
    need(consequence[0].subject not in ("none", "fragment", "loose"))
    return conditional(condition, consequence)


def branches(condition: Listing, one: Listing, other: Listing) -> Iterator[Clause]:
    for claim, first in _consequences(condition, one):
        for _, second in _consequences(condition, other):
            # In "otherwise it is 1", "it" is the subject of the first branch.
            doubt(other[0].claim is None and not attempt(of_the_whole, other[0].predicate))
            yield Clause(a.either(a.both(claim, first), a.both(a.negate(claim), second)), "if")


def _condition_after(said: Clause, condition: Listing) -> Iterator[tuple[t.Part, t.Part]]:
    """What the condition supposes, and what the clause before it claims."""
    need(said.subject not in ("if", "after", "verdict", "loose"))
    # In "a red is large if it is first", "it" is no experiment.
    doubt(condition[0].subject == "they" or (said.subject == "items" and condition[0].subject == "it"))
    for claim in supposition(condition):
        for each in claims_of((said,)):
            is_a_list = isinstance(each, t.And | t.Or) or (said.predicate and said.predicate.sort == "several")
            # In "an e, and a u if it has a q" the condition may be for the last part alone.
            doubt(is_a_list and said.subject not in ("bracketed", "number"))
            yield claim, each


def conditional_after(said: Clause, condition: Listing) -> Iterator[Clause]:
    return (Clause(t.Joined("if", supposed, claim), "after") for supposed, claim in _condition_after(said, condition))


def unless(said: Clause, condition: Listing) -> Iterator[Clause]:
    yield from attempt(excused, said, condition)
    for supposed, claim in _condition_after(said, condition):
        # "Ends in a vowel unless it ends in e" takes something away, since it could add nothing.
        adds_nothing = seem_alike(a.either(claim, supposed), claim)
        yield Clause(a.both(claim, a.negate(supposed)) if adds_nothing else a.either(claim, supposed), "after")


def equivalent(said: Clause, condition: Listing) -> Iterator[Clause]:
    return (Clause(t.Joined("iff", claim, supposed), "after") for supposed, claim in _condition_after(said, condition))


def implies(condition: Clause, consequence: Clause) -> list[Clause]:
    return [replace(each, subject="after") for each in conditional((condition,), (consequence,))]


def unless_in_which_case(said: Clause, condition: Listing, other: Listing) -> Iterator[Clause]:
    return branches(condition, other, (said,))


def for_each_piece(pieces: Phrase, said: Clause) -> Iterator[Clause]:
    """ "For every t, the next letter is h"."""
    need(getattr(pieces, "amount", "") in ("every", "each") and said.subject == "it")
    return of_phrase(pieces, expect(Predicate, said.predicate))


def only_allowed_if(phrase: Phrase, condition: Listing) -> Iterator[Clause]:
    """ "A red is only allowed if there is a blue"."""
    need(getattr(phrase, "amount", "") in ("a", "bare"))
    doubt(any(each.subject in ("it", "they") for each in condition[::2]))
    for had in having(phrase):
        yield from attempt(excused, Clause(a.negate(had)), condition)
        yield from (Clause(t.Joined("if", had, claim), "after") for claim in attempt(supposition, condition))


def only_if(said: Clause, condition: Listing) -> Iterator[Clause]:
    """People mean it each way round, and both."""
    doubt()
    for supposed, claim in _condition_after(said, condition):
        ways = (t.Joined("if", claim, supposed), t.Joined("iff", claim, supposed), t.Joined("if", supposed, claim))
        yield from closed(ways, "after")


def compared_claims(one: Listing, op: t.Op, other: Listing) -> Iterator[t.Part]:
    need(op in ("=", "!=") and "loose" not in (one[0].subject, other[0].subject))
    return (t.Joined("iff" if op == "=" else "xor", x, y) for x in claims_of(one) for y in claims_of(other))
