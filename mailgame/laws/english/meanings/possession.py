"""Predicates of having: "has", "has only", "consists of", "totals"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import exact
from mailgame.laws.english.meanings.counting import INDEFINITE, having, only, only_there
from mailgame.laws.english.meanings.determiners import bare
from mailgame.laws.english.meanings.inspection import (
    grouping_of,
    is_plain,
    kind_within,
    narrowed,
    row_of,
    scale,
)
from mailgame.laws.english.meanings.lists import leaves, mapped
from mailgame.laws.english.meanings.nouns import letters_from, trait_of_kind
from mailgame.laws.english.meanings.predicates import denials, under_negation
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.sense import doubt, expect, need, world
from mailgame.laws.english.values import PIECE, Amount, Fact, Noun, Phrase, Predicate, Quantified, Several


def free_from(phrase: Phrase) -> Iterator[Predicate]:
    return (each for had in has(phrase) for each in denials(had))


def has(phrase: Phrase) -> list[Predicate]:
    return [under_negation(phrase, Predicate("whole", claim)) for claim in having(phrase)]


def has_fact(claim: t.Part) -> Predicate:
    return Predicate("whole", claim)


def has_in_total(phrase: Phrase) -> list[Predicate]:
    return [replace(each, sort="together") for each in has(phrase)]


def has_only(phrase: Phrase) -> Iterator[Predicate]:
    amount = getattr(phrase, "amount", None)
    if isinstance(phrase, Quantified) and isinstance(amount, int):
        yield from has(replace(phrase, amount=t.Range(amount, amount)))
    elif isinstance(amount, t.Range) or amount == "single":
        yield from has(phrase)
    else:
        doubt(any(getattr(leaf, "amount", None) != "bare" for leaf in leaves(phrase)))
        yield from map(has_fact, only_there(phrase))
        yield Predicate("whole", only(phrase))


def has_and_nothing_else(phrase: Phrase) -> Iterator[Predicate]:
    if isinstance(phrase, Several):
        need(phrase.how in ("and", "both"))
    elif isinstance(phrase, Quantified) and phrase.noun.row:
        need(phrase.amount in INDEFINITE)
        yield Predicate("whole", a.contains(row_of(phrase.noun), "whole"))
        return
    parts = leaves(phrase)
    need(all(isinstance(part, Quantified) for part in parts))
    if all(part.amount in ("bare", "only") for part in parts):
        yield Predicate("whole", only(phrase))
        return
    # "A 1 and nothing else" may be one of them, or any number.
    exacting = mapped(phrase, lambda part: replace(part, amount=exact(1 if part.amount == "a" else part.amount)))
    for each in dict.fromkeys([exacting, *[phrase] * any(part.amount == "a" for part in parts)]):
        yield from (Predicate("whole", a.both(claim, only(phrase))) for claim in having(each))


def has_no_other(phrase: Phrase, noun: Noun) -> Iterator[Predicate]:
    """ "An e and no other vowel", "a green and no other colour"."""
    need(not noun.row and not noun.unit and isinstance(noun.items, t.Pieces) and getattr(phrase, "how", "and") == "and")
    need(all(isinstance(leaf, Quantified) and leaf.amount != t.ZERO for leaf in leaves(phrase)))
    doubt(noun.items == t.Pieces() and not noun.trait and any(leaf.amount == "a" for leaf in leaves(phrase)))
    named = expect(t.Every, only(phrase)).which
    need(isinstance(named, t.Kind) and (not noun.trait or trait_of_kind(named) == noun.trait))
    return (Predicate("whole", a.both(claim, t.Every(noun.items, named))) for claim in having(phrase))


def shares_letters(amount: Amount, piece: Noun, word: Quantified) -> Iterator[Predicate]:
    letters = letters_from(PIECE, word.noun)
    return iter(has(Quantified(amount, replace(letters, trait="piece"))))


def has_in_one_group(phrase: Phrase) -> Iterator[Predicate]:
    """ "A red and a green in the same group"."""
    need("touching" in world().relations and (isinstance(phrase, Several) or getattr(phrase, "amount", 1) == 2))
    phrase = replace(phrase, amount=t.Range(2, None)) if isinstance(phrase, Quantified) else phrase
    for each in has(phrase):
        yield from (Predicate("whole", a.some(t.Groups(), which)) for which in picking(Noun(t.Groups()), each))


def consists(phrase: Phrase | Noun) -> Iterator[Predicate]:
    phrase = mapped(phrase, lambda part: bare(part) if isinstance(part, Noun) else part)
    assert not isinstance(phrase, Noun)
    parts = leaves(phrase)
    if all(
        isinstance(part, Fact)
        or (part.noun.items in (t.Pieces(), t.Groups()) and not part.noun.row and part.amount != "bare")
        for part in parts
    ):
        yield from has(phrase)
    elif all(getattr(part, "amount", None) in ("bare", "only") and not part.noun.row for part in parts):
        yield Predicate("whole", only(phrase))
        if isinstance(phrase, Quantified) and isinstance(phrase.noun.items, t.Pieces):
            yield Predicate("piece", phrase.noun.items.which, every=True)
    else:
        yield from has_and_nothing_else(phrase)


def totals(amount: t.Test | Phrase) -> Iterator[Predicate]:
    if isinstance(amount, Phrase):
        amount = expect(Quantified, amount)
        need(amount.noun.unit)
        yield from has_in_total(amount)
    else:
        total = t.Count(t.Pieces(a.kind("1"))) if world().alphabet == t.DIGITS else t.Aggregate("total", scale())
        yield Predicate("together", t.Is(total, amount))


def forms(phrase: Quantified) -> Iterator[Predicate]:
    if grouping_of(phrase.noun.items):
        # They leave no piece over.
        return has_and_nothing_else(phrase)
    need(phrase.noun.items == t.Groups())
    return (
        replace(each, sort="together")
        for each in has(replace(phrase, amount="single" if phrase.amount == "a" else phrase.amount))
    )


def has_without(phrase: Quantified, lacking: Phrase) -> Iterator[Predicate]:
    """ "A red without a blue", "no q without a u"."""
    need(isinstance(phrase.noun.items, t.Pieces) and (not phrase.noun.modified))
    need(phrase.amount in (*INDEFINITE, t.ZERO) and getattr(lacking, "amount", None) in INDEFINITE)
    for claim in having(Several("both", (replace(phrase, amount=t.SOME), Several("not", (lacking,))))):
        yield Predicate("whole", a.negate(claim) if phrase.amount == t.ZERO else claim)


def totals_compared(op: t.Op, number: t.Number) -> Predicate:
    need(not isinstance(number, int) and world().alphabet != t.DIGITS)
    return Predicate("together", t.Compare(op, t.Aggregate("total", scale()), number))


def taken_together(predicate: Predicate) -> Predicate:
    need(predicate.sort in ("whole", "together"))
    return replace(predicate, sort="together")


def has_but_not(phrase: Quantified, place: Predicate) -> Iterator[Predicate]:
    """ "An s, but not at the start": there may be none there, or just one that is elsewhere."""
    need(phrase.amount in INDEFINITE and place.sort == "piece" and is_plain(phrase.noun))
    noun = phrase.noun
    is_placed = t.has(noun.items, t.Ranked | t.Half | t.Middle)
    kind = replace(noun, items=t.Pieces(kind_within(noun.items.which))) if is_placed else noun
    need(not is_placed or not noun.row)
    yield from has(Several("both", (phrase, Quantified(t.ZERO, narrowed(kind, place.part)))))
    need(not is_placed)
    yield from has(replace(phrase, noun=narrowed(phrase.noun, a.negate(place.part))))


def uses(amount: Amount, piece: Noun) -> Iterator[Predicate]:
    """ "Uses three letters" may be three different ones."""
    need(world().alphabet and not piece.literal and not piece.row and (piece.plural or amount == 1))
    return iter(has(Quantified(exact(amount), Noun(piece.items, plural=True, trait="piece"))))
