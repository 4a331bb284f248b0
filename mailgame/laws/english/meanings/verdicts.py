"""Sentences that say when an experiment succeeds or fails, and the theory that they all make."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.clauses import of_number
from mailgame.laws.english.meanings.coordination import claims_of, supposition
from mailgame.laws.english.meanings.fragments import fragment
from mailgame.laws.english.meanings.lists import Listing, conjunction, leaves
from mailgame.laws.english.meanings.predicates import joined_predicates
from mailgame.laws.english.meanings.pronouns import alone_clause
from mailgame.laws.english.meanings.remarks import examples
from mailgame.laws.english.meanings.subjects import of_the_whole, said_of
from mailgame.laws.english.sense import doubt, expect, need, unlikely, world
from mailgame.laws.english.values import Auxiliary, Clause, Form, Noun, Phrase, Predicate, Quantified


def modified_verdict(auxiliary: Auxiliary, succeeds: bool) -> bool:
    need(auxiliary.mood != "may")
    return succeeds != auxiliary.denies


def _judged(succeeds: bool, claims: Iterable[t.Part]) -> list[Clause]:
    return [Clause(claim, "verdict", verdict=succeeds) for claim in claims]


def judged_when(succeeds: bool, condition: Listing) -> list[Clause]:
    said: tuple[Clause, ...] = condition[::2]
    if not succeeds:
        # In "it fails if it has 00, and it must start with 1" the second part is no condition.
        need(not any(each.predicate and each.predicate.mood for each in said[1:]))
        doubt(
            any(
                each.predicate and each.predicate.hedged and not each.predicate.denied and _is_single(each)
                for each in said
            )
        )
        doubt(condition[-2:-1] == (",",) and said[-1].subject in ("it", "fragment"))
    return _judged(succeeds, supposition(condition))


def _is_single(said: Clause) -> bool:
    claim = said.claim or (said.predicate and said.predicate.part)
    return any(node == t.Range(1, 1) for node in t.walk(claim))


def when_alone(condition: Listing) -> list[Clause]:
    """ "When there is a red", which with a second clause would be a conditional."""
    need(not {",", ""} & set(condition[1::2]))
    return [replace(each, amount="only") for each in judged_when(True, condition)]


def also_when(said: Clause, condition: Listing) -> list[Clause]:
    verdict = expect(bool, said.verdict)
    return [replace(each, claim=a.either(said.settled, each.settled)) for each in judged_when(verdict, condition)]


def and_when(said: Clause, condition: Listing) -> Iterator[Clause]:
    """ "It works if A and if B" may ask for both, or for either."""
    yield from also_when(said, condition)
    yield from (replace(said, claim=a.both(said.settled, claim)) for claim in supposition(condition))


def judged_unless(succeeds: bool, condition: Listing) -> list[Clause]:
    return judged_when(not succeeds, condition)


def judged_with_exception(
    succeeds: bool, condition: Listing, exception: Listing, then: bool | None = None
) -> list[Clause]:
    need(then is not succeeds)
    claims = [a.both(claim, a.negate(other)) for claim in supposition(condition) for other in supposition(exception)]
    return _judged(succeeds, claims)


def judged_for(succeeds: bool, claim: t.Part) -> list[Clause]:
    return _judged(succeeds, [claim])


def phrase_judged(phrase: Phrase, succeeds: bool) -> list[Clause]:
    """ "An even length works". But "reds are fine" only allows them."""
    doubt(succeeds and any(isinstance(part, Quantified) and part.noun.items.which != t.ANY for part in leaves(phrase)))
    doubt(getattr(phrase, "how", "") in ("and", "not") or getattr(phrase, "amount", "") in ("all", "only", t.ZERO))
    return _judged(succeeds, [each.settled for each in fragment(phrase)])


def deed_judged(predicate: Predicate, succeeds: bool) -> list[Clause]:
    need(predicate.form == Form.ING)
    return _judged(succeeds, of_the_whole(predicate))


def whole_claim(listing: Listing) -> Iterator[t.Part]:
    for predicate in joined_predicates(listing) if len(listing) > 1 else listing:
        need(all(each.sort in ("whole", "several") for each in listing[::2]))
        yield from of_the_whole(predicate)


def class_whose(number: t.Number, predicate: Predicate) -> list[t.Part]:
    return [each.settled for each in of_number(number, predicate)]


def class_whose_piece(noun: Noun, predicate: Predicate) -> list[t.Part]:
    return said_of(Quantified("the", noun), predicate)


def otherwise_fails(listing: Listing) -> Iterator[Listing]:
    for last in alone_clause(listing[-1]):
        need(last.verdict is not False)
        if last.subject == "if":
            # The condition is then a demand too.
            claim = expect(t.Joined, last.claim)
            yield (*listing[:-1], replace(last, claim=a.both(claim.left, claim.right)))
        else:
            # It closes the whole theory, and not one branch of a conditional.
            yield (*listing[:-1], last if last.verdict else replace(last, subject="after"))


def otherwise_succeeds(listing: Listing) -> Listing:
    last = listing[-1]
    if last.verdict is not False and last.subject != "if":
        # "No reds, and anything else is fine".
        need(last.verdict is None and (isinstance(last.claim, t.Not) or getattr(last.claim, "test", None) == t.ZERO))
        doubt()
    return listing


def theory(listing: Listing) -> Iterator[t.Part]:
    said: tuple[Clause, ...] = listing[::2]
    if all(each.verdict is None for each in said):
        yield from claims_of(listing)
        return
    need(
        all(
            each.verdict is not None or at == 0 or said[at - 1].verdict is None or listing[2 * at - 1] != ","
            for at, each in enumerate(said)
        )
    )
    ways = [each.claim for each in said if each.verdict and each.claim is not None]
    bars = [a.negate(each.claim) for each in said if each.verdict is False and each.claim is not None]
    plain = [at for at, each in enumerate(said) if each.verdict is None]
    if not plain:
        if len(ways) == len(said) > 1 and ("but" in listing[1::2] or any(each.amount == "only" for each in said[1:])):
            # "It works if A, but only if B".
            doubt()
            yield a.both(*ways)
        if ways and bars and a.either(*ways) != a.both(*bars):
            # Neither says what becomes of an experiment that both speak of, or neither.
            doubt()
            yield a.both(a.either(*ways), *bars)
            yield a.either(*ways, a.both(*bars))
        else:
            yield a.either(*ways) if ways else a.both(*bars)
        return
    need(plain == list(range(plain[0], plain[-1] + 1)))
    joints = [listing[2 * at - 1] for at in (plain[0], plain[-1] + 1) if 0 < at < len(said)]
    for claim in claims_of(listing[2 * plain[0] : 2 * plain[-1] + 1]):
        doubt((ways and plain[0]) or any(conjunction(joint) == "or" for joint in joints))
        # In "it fails if it has a red but no blues", the last words are more often a part of the condition.
        unlikely(plain[0] and said[plain[0]].subject == "fragment" and joints[0] != ".")
        unlikely(not plain[0] and joints[0] == ",")
        if not plain[0] and ways and all(each.amount == "only" for each in said[len(plain) :]):
            # "It has an a, as long as it has no u".
            doubt()
            yield a.both(claim, *ways)
            continue
        if plain[0] and conjunction(joints[0]) == "or":
            yield a.either(*ways, claim) if ways else a.both(*bars, a.negate(claim))
        elif plain[0] and ways:
            yield a.both(a.either(*ways), claim, *bars)
        yield a.both(a.either(claim, *ways), *bars)
        if ways and not plain[0]:
            # What is said to succeed after a law may widen it, or may only spell out a part of it.
            yield a.both(claim, *bars)


def judged_with(succeeds: bool, predicate: Predicate) -> list[Clause]:
    return _judged(succeeds, of_the_whole(predicate))


def no_such(predicate: Predicate) -> list[Clause]:
    """ "Nothing longer than six letters"."""
    need(predicate.sort == "whole" and getattr(predicate.part, "number", None) == t.LENGTH)
    doubt(world().alphabet != t.LETTERS)
    return [Clause(a.negate(claim), "fragment") for claim in of_the_whole(predicate)]


def judged_except(succeeds: bool, claim: t.Part) -> list[Clause]:
    """ "Every string works bar those ending in 01"."""
    return _judged(not succeeds, [claim])


def class_judged_when(kind: t.Part, succeeds: bool, condition: Listing) -> Iterator[Clause]:
    """ "Strings with 00 succeed if they end in 1" does not say what the others do."""
    doubt()
    for claim in supposition(condition):
        meant = claim if succeeds else a.negate(claim)
        yield from (Clause(each, "if") for each in (t.Joined("if", kind, meant), a.both(kind, meant)))


def that_is_when(listing: Listing, succeeds: bool) -> list[Listing]:
    doubt()
    return [(each,) for each in judged_when(succeeds, listing)]


def class_judged_unless(kind: t.Part, succeeds: bool, exception: Listing) -> list[Clause]:
    return _judged(succeeds, [a.both(kind, a.negate(other)) for other in supposition(exception)])


def shaped(predicate: Predicate) -> list[t.Part]:
    """ "Palindromes", "symmetrical strings"."""
    need(predicate.sort == "whole" and isinstance(predicate.part, t.Shape | t.Ordered))
    return of_the_whole(predicate)


def excepting(*classes: t.Part) -> t.Part:
    """ "Palindromes except those with no 0s", "anything but five-letter words"."""
    return a.both(*classes[:-1], a.negate(classes[-1]))


def so_qualified(predicate: Predicate, claim: t.Part) -> list[t.Part]:
    """ "Zero-free strings of two or more digits"."""
    need(predicate.sort == "whole")
    doubt()
    return [a.both(each, claim) for each in of_the_whole(predicate)]


def just_these(listing: Listing) -> t.Part:
    need(world().alphabet)
    return a.either(*(a.contains(a.literal(each), "whole") for each in examples(listing).about))


def only_these(listing: Listing, *rest: int) -> list[Clause]:
    """ "00 and 11 are the only two strings that fail"."""
    *count, succeeds = rest
    need(count in ([], [len(listing[::2])]))
    return _judged(bool(succeeds), [just_these(listing)])


def two_ways(succeeds: bool, ways: Listing) -> list[Clause]:
    """ "There are two ways to pass: A, or B"."""
    said = judged_when(succeeds, ways)
    need(all(isinstance(each.claim, t.Or) for each in said))
    return said
