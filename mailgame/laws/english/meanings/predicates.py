"""Predicates under modals and negation, and joined to each other."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.inspection import is_kind
from mailgame.laws.english.meanings.lists import Listing, as_one_list, bracketings, leaves, mapped
from mailgame.laws.english.sense import Senseless, doubt, need, unlikely, world
from mailgame.laws.english.values import NEVER, Auxiliary, Fact, Form, Phrase, Predicate, Several


def modified(auxiliary: Auxiliary, predicate: Predicate) -> Iterator[Predicate]:
    if predicate.sort == "several" and not (auxiliary == NEVER and predicate.part.how == "or"):
        need(all(part.form != Form.FINITE for part in leaves(predicate.part)))
    # "Does not have to" lifts a demand, and makes none.
    need(not predicate.mood or (auxiliary.mood in ("", predicate.mood) and not auxiliary.denies))
    # "It ends with e, not starts with e" only stresses the end.
    doubt(auxiliary.denies and not auxiliary.mood and predicate.form == Form.FINITE)
    mood = auxiliary.mood or predicate.mood
    if mood == "may" and (predicate.denied or predicate.every or _is_a_ceiling(predicate)):
        mood = "must"
    said = replace(
        predicate, mood=mood, form=Form.FINITE, every=predicate.every or (auxiliary.always and not auxiliary.denies)
    )
    yield from denials(said) if auxiliary.denies else [said]


def _is_a_ceiling(predicate: Predicate) -> bool:
    def is_one(claim: t.Part) -> bool:
        test = getattr(claim, "test", None)
        return isinstance(claim, t.Every | t.Not) or (isinstance(test, t.Range) and not test.low)

    return predicate.sort in ("whole", "number", "times") and all(map(is_one, a.conjuncts(predicate.part)))


def denials(predicate: Predicate) -> Iterator[Predicate]:
    """ "Not A and B" may deny the pair, or each."""
    doubt(predicate.hedged or predicate.denied)
    denied = replace(predicate, denied=not predicate.denied, apart=None)
    if predicate.apart is not None:
        yield replace(denied, part=predicate.apart)
    elif predicate.sort == "several" and predicate.part.how == "and":
        yield replace(denied, part=replace(predicate.part, how="or"))
    yield denied


def lacks(predicate: Predicate) -> Iterator[Predicate]:
    """ "Free of both A and B" may deny each, where "does not have both" denies the pair."""
    if predicate.apart is None and isinstance(predicate.part, t.And):
        predicate = replace(predicate, apart=a.either(*predicate.part.parts))
    return denials(predicate)


def not_modifier(predicate: Predicate) -> Iterator[Predicate]:
    need(predicate.form != Form.FINITE)
    return denials(replace(predicate, form=Form.BASE))


def participial(predicate: Predicate) -> Predicate:
    need(predicate.form == Form.ING)
    return replace(predicate, form=Form.BASE)


def clause_modifier(predicate: Predicate) -> Predicate:
    need(predicate.mood != "may")
    return replace(predicate, form=Form.BASE, mood="")


def not_only(one: Predicate, other: Predicate) -> Iterator[Predicate]:
    return bracketed_predicates((one, "and", other))


def floated(predicate: Predicate) -> Predicate:
    """ "Are all red". With a negation inside it, it is about each."""
    return predicate if predicate.denied else replace(predicate, every=True, apart=None)


def only_so(predicate: Predicate) -> Predicate:
    need(predicate.sort == "piece" and not predicate.denied)
    # "Reds only are large" is "only reds are large".
    doubt(predicate.form == Form.FINITE and is_kind(predicate.part))
    need(
        all(
            isinstance(node, t.Kind | t.Ranked | t.Range | t.Remainder | t.And | t.Or)
            for node in t.walk(predicate.part)
        )
    )
    return floated(predicate)


def pair_with_not(one: Predicate, joint: str, other: Predicate) -> Iterator[Listing]:
    return ((one, joint, each) for each in denials(other))


def with_antecedent(predicate: Predicate, before: object) -> Predicate:
    """ "Starts with a vowel and ends with one", "contains 110 but does not end with it"."""
    pronoun, ends = predicate.part
    match before:
        case t.Contains(row, _):
            pass
        case t.Is(t.Count(t.Pieces(which)), t.Range(low, _)) if low and is_kind(which):
            row = (which,)
        case _:
            raise Senseless
    need(
        pronoun == "one" or all(isinstance(part, t.Kind) and len(part.values) == 1 and world().alphabet for part in row)
    )
    return replace(predicate, sort="whole", part=a.either(*(a.contains(row, at) for at in ends)))


def joined_predicates(listing: Listing) -> Iterator[Predicate]:
    for at in range(2, len(listing), 2):
        if listing[at].sort == "again":
            listing = (*listing[:at], with_antecedent(listing[at], listing[at - 2].part), *listing[at + 1 :])
    parts: tuple[Predicate, ...] = listing[::2]
    need(all(part.mood != "may" for part in parts))
    for before, joint, part in zip(parts, listing[1::2], parts[1:], strict=False):
        # In "does not start with 0 or end with 1" the second verb is under the "not".
        need(not (before.denied and part.form != Form.FINITE and not part.denied and joint in ("and", "or", ",")))
        # In "is followed by an h or an e" the second noun is under the "by".
        if isinstance(before.part, t.Related) and isinstance(part.part, t.Kind) and part.form == Form.BASE:
            need(not world().alphabet)
            unlikely()
        doubt(before.open_ended and isinstance(part.part, t.Kind) and part.form == Form.BASE and not part.open_ended)
        # "Is a vowel but not the last letter" may be a second subject.
        doubt(part.form == Form.BASE and part.elided and not isinstance(part.part, t.Related))
    doubt(listing[-2] == "," and not parts[-1].denied and parts[-1].form == Form.BASE)
    hedged = any(part.hedged or part.denied or part.apart for part in parts) or "but" in listing[1::2]
    for joined in bracketings(as_one_list(listing)):
        every = all(part.every for part in parts)
        yield Predicate("several", joined, parts[0].form, parts[0].mood, every=every, hedged=hedged)


def bracketed_predicates(listing: Listing) -> Iterator[Predicate]:
    for each in joined_predicates(listing):
        part = replace(each.part, how="both") if each.part.how == "and" else each.part
        yield replace(each, part=mapped(part, lambda leaf: replace(leaf, form=Form.BASE)), hedged=False)


def neither_predicate(*parts: Predicate) -> Predicate:
    return Predicate("several", Several("or", parts), parts[0].form, denied=True)


def anything_but(predicate: Predicate) -> Iterator[Predicate]:
    need(predicate.sort == "number")
    return denials(predicate)


def needed(predicate: Predicate) -> Predicate:
    return replace(predicate, mood="must")


def is_hedged(phrase: Phrase) -> bool:
    """Whether a negation would leave it unclear."""
    amounts = [getattr(leaf, "amount", None) for leaf in leaves(phrase)]
    has_not = isinstance(phrase, Several) and any(getattr(each, "how", "") == "not" for each in (phrase, *phrase.parts))
    return "single" in amounts or t.ZERO in amounts or has_not


def under_negation(phrase: Phrase, predicate: Predicate) -> Predicate:
    """The predicate, with what a negation needs to know of its object."""
    if isinstance(phrase, Fact):
        return replace(predicate, apart=phrase.apart)
    split = isinstance(phrase, Several) and phrase.how == "and" and isinstance(predicate.part, t.And)
    return replace(predicate, hedged=is_hedged(phrase), apart=a.either(*predicate.part.parts) if split else None)


def one_that(predicate: Predicate) -> Predicate:
    """ "Is the one that appears more often", "is one that is red"."""
    need(predicate.sort == "outnumbers" or (predicate.sort == "piece" and is_kind(predicate.part)))
    return clause_modifier(predicate)


def without_doing(one: Predicate, other: Predicate) -> Iterator[Listing]:
    """ "Contains 11 without ending in it"."""
    need(other.form == Form.ING and other.sort in ("whole", "again") and not one.denied)
    return pair_with_not(one, "but", other)
