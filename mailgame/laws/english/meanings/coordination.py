"""Lists of clauses, and what they claim together."""

from collections.abc import Iterable, Iterator

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.clauses import of_whole
from mailgame.laws.english.meanings.inspection import kind_within
from mailgame.laws.english.meanings.lists import Listing, as_one_list, bracketings, conjunction, logic, over
from mailgame.laws.english.meanings.pronouns import alone_clause, following, of_it, of_them, referring
from mailgame.laws.english.sense import attempt, doubt, expect, need
from mailgame.laws.english.values import Clause, Form, Predicate, Subject


def next_clause(listing: Listing, joint: str, said: Clause) -> Iterator[Listing]:
    need(len(listing) < 44)
    for before in alone_clause(listing[-1]):
        _check_joint(before, joint, said)
        for one, other in following(before, said):
            doubt(one.claim != before.claim and conjunction(joint) != "and")
            yield (*_merged((*listing[:-1], _filed(one)), joint), joint, other)


def _merged(listing: Listing, joint: str) -> Listing:
    """ "A or B" as one clause, once another "or" follows. A long list would else be kept in every partition."""
    if listing[1::2] != (joint,) or joint not in ("and", "or", ", and", ", or"):
        return listing
    plain = [each.settled for each in listing[::2] if each == Clause(each.claim, "whole")]
    return (Clause(logic(conjunction(joint), plain), "whole"),) if len(plain) == 2 else listing


def _filed(said: Clause) -> Clause:
    """What still matters of a clause once another follows it. Parses that differ in nothing else then merge."""
    subject = said.subject if said.subject in ("if", "after", "verdict", "loose") else "whole"
    how = said.predicate and Predicate("whole", None, mood=said.predicate.mood, hedged=said.predicate.hedged)
    return Clause(
        said.claim, subject, how if how and (how.mood or how.hedged) else None, verdict=said.verdict, only=said.only
    )


def _check_joint(before: Clause, joint: str, said: Clause) -> None:
    tight = joint in ("and", "or", "xor", "")
    # A condition or a verdict runs to the end of its sentence, or to a comma.
    need(not (tight and before.subject in ("if", "after", "verdict")) or said.subject == before.subject)
    doubt(said.subject == "after" and joint != ".")
    if said.subject == "none":
        assert said.predicate
        denied = before.predicate and before.predicate.denied
        need(not (denied and said.predicate.form != Form.FINITE and joint in ("and", "or", ",")))
        doubt(before.subject in ("items", "them") and (tight or joint == "but"))
    elif said.subject == "loose":
        # A phrase with no verb may belong to the verb before it.
        need(before.subject not in ("loose", "fragment") or joint == ".")
        doubt(degree=3)
    elif said.subject == "fragment":
        doubt(
            before.predicate
            and (before.predicate.denied or (before.predicate.hedged and said.amount == "all"))
            and tight
        )
        # "All reds are large but not all blues" and "reds but only large" lean on the clause before.
        doubt((before.subject == "items" and joint == "but") or (said.amount == "all" and conjunction(joint) == "and"))
        doubt(said.amount == "all" and before.subject not in ("whole", "none", "fragment"))
        # "It has two reds, at least one small" may be about one of the two.
        doubt(joint in (",", ".", "but") and _may_be_among(said.settled, before.settled))
    if before.subject in ("fragment", "loose") and said.subject == "items" and tight:
        # "No red and blue touch" has one subject.
        doubt(said.amount in ("a", "bare") or isinstance(said.amount, int))
    doubt(said.subject == "they" and said.amount != "the" and conjunction(joint) == "or")


def _may_be_among(claim: t.Part, before: t.Part) -> bool:
    one, other = a.conjuncts(claim)[:1], a.conjuncts(before)[-1:]
    counts = [each.number for each in (*one, *other) if isinstance(each, t.Is) and each.test != t.ZERO]
    kinds = [kind_within(each.items.which) for each in counts if isinstance(each, t.Count)]
    return len(kinds) == 2 and t.ANY not in kinds and a.both(*kinds) != t.NONE


def run_on(listing: Listing, said: Clause) -> Iterator[Listing]:
    """Two claims with nothing between them."""
    need(said.subject in ("it", "they", "there", "whole", "none", "items", "number"))
    form = expect(Predicate, said.predicate).form
    need(listing[-1].subject not in ("if", "after", "verdict", "loose"))
    need(said.subject != "it" or expect(Predicate, said.predicate).sort != "mutual")
    need(said.subject != "none" or listing[-1].subject != "fragment")
    doubt(said.subject == "none" and listing[-1].subject != "none")
    doubt(said.subject not in ("it", "they", "there", "none") or said.amount != "the" or form != Form.FINITE, 2)
    return next_clause(listing, "", said)


def and_with(listing: Listing, predicate: Predicate) -> Iterator[Listing]:
    """ "An odd length, with a 1 in the middle"."""
    for before in alone_clause(listing[-1]):
        need(isinstance(before.claim, t.Shape) or getattr(before.claim, "number", None) == t.LENGTH)
        need(not (before.predicate and before.predicate.denied))
        yield from ((*listing[:-1], before, "and", each) for each in of_whole(predicate))


def claims_of(listing: Listing, supposed: bool = False) -> Iterator[t.Part]:
    """What a list of plain clauses claims. Inside a condition, it is `supposed`."""
    for last in alone_clause(listing[-1]):
        items = (*listing[:-1], last)
        said: tuple[Clause, ...] = items[::2]
        need(all(each.verdict is None and each.only != ("asserted" if supposed else "supposed") for each in said))
        # "A, B or C" is one list, or A and a choice.
        for each in dict.fromkeys([as_one_list(items), items]):
            for joined in bracketings(each):
                yield from over(joined, lambda part: [part.claim])


def supposition(listing: Listing) -> Iterator[t.Part]:
    said: tuple[Clause, ...] = listing[::2]
    need("." not in listing[1::2] and all(each.subject not in ("if", "after", "verdict") for each in said))
    return claims_of(listing, supposed=True)


def closed(claims: Iterable[t.Part], subject: Subject = "whole") -> list[Clause]:
    return [Clause(claim, subject) for claim in claims]


def bracketed(listing: Listing) -> list[Clause]:
    need(listing[0].subject != "loose")
    # "(a blue one)" and "(no reds)" are remarks, which may not mean what they would alone.
    doubt(len(listing) == 1 and listing[0].subject == "fragment")
    return closed(claims_of(listing), "bracketed")


def denied_clauses(listing: Listing) -> list[Clause]:
    return closed(map(a.negate, claims_of(listing)), "bracketed")


def denied_clause(said: Clause) -> list[Clause]:
    need(said.subject != "bracketed")
    return closed(map(a.negate, supposition((said,))), "after")


def neither_clause(one: Clause, other: Clause) -> list[Clause]:
    need({one.subject, other.subject}.isdisjoint({"loose", "fragment"}))
    return closed([a.negate(claim) for first in alone_clause(one) for claim in claims_of((first, "or", other))])


def which_clause(listing: Listing, predicate: Predicate) -> Iterator[Listing]:
    """ "One vowel which is e" may add a claim about the vowel."""
    for before in alone_clause(listing[-1]):
        need(not any(isinstance(part, t.Every) for part in a.conjuncts(before.settled)))
        for said in (of_it(predicate), of_them(predicate)):
            for one, other in attempt(referring, before, said):
                yield (*listing[:-1], Clause(a.both(one, other), before.subject, verdict=before.verdict))


def of_which(listing: Listing, said: Clause) -> Iterator[Listing]:
    need(said.subject == "they" and said.amount != "the")
    return next_clause(listing, ", and", said)


def not_only_clause(predicate: Predicate, said: Clause) -> list[Clause]:
    """ "Not only must it start with 1, it must contain 00"."""
    return closed([claim for first in of_whole(predicate) for claim in claims_of((first, "and", said))], "after")
