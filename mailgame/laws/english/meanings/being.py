"""Predicates that say what something is: "is a vowel", "is 101"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.counting import every_value
from mailgame.laws.english.meanings.determiners import bare
from mailgame.laws.english.meanings.inspection import TWIN, is_one, is_plain, is_simple, line_of, row_of, unbeaten
from mailgame.laws.english.meanings.lists import Listing, leaves, mapped, over
from mailgame.laws.english.meanings.nouns import letters_from
from mailgame.laws.english.meanings.possession import has, has_and_nothing_else
from mailgame.laws.english.sense import doubt, need, world
from mailgame.laws.english.values import PIECE, Fact, Noun, Phrase, Predicate, Quantified, Several


def is_phrase(phrase: Phrase) -> Iterator[Predicate]:
    """ "Is a vowel", "is 101", "is an even length", "is a single piece"."""
    parts = leaves(phrase)
    if all(isinstance(part, Fact) for part in parts):
        yield from has(phrase)
        return
    need(all(isinstance(part, Quantified) and not part.contrary for part in parts))
    noun, amount = parts[0].noun, parts[0].amount
    if noun.best and amount == "the" and len(parts) == 1 and isinstance(noun.items, t.Pieces):
        if noun.best.trait != "length":
            yield from (Predicate("piece", a.both(noun.items.which, each)) for each in unbeaten(noun, noun.best.trait))
    elif len(parts) > 1 or (amount in ("a", "bare", "the") and is_plain(noun)):
        need(all(part.amount in ("a", "bare") or is_one(part.noun) for part in parts))
        need(not any(part.amount == "bare" and part.noun.modified and not part.noun.plural for part in parts))
        need(all((is_plain(part.noun) and not part.noun.elided) or is_one(part.noun) for part in parts))
        need(not any(TWIN in a.conjuncts(part.noun.items.which) for part in parts))
        if any(part.noun.row for part in parts):
            rows = mapped(phrase, lambda part: Predicate("row", row_of(part.noun)))
            yield Predicate("several", rows) if isinstance(rows, Several) else rows
            return
        need(len({line_of(part.noun.items) for part in parts}) == 1)
        grouped = isinstance(noun.items, t.Groups)
        for which in over(phrase, lambda part: [part.noun.items.which]):
            if which == t.NONE:
                # "Are red and blue": each is one or the other.
                doubt()
                yield Predicate("row", tuple(part.noun.items.which for part in parts))
                which = a.either(*(part.noun.items.which for part in parts))
            line = line_of(noun.items) if grouped else None
            yield Predicate("group" if grouped else "piece", which, elided=is_one(noun), line=line)
    elif (
        noun.items.which == t.ANY and not noun.row and not noun.mutual and not isinstance(amount, str)
    ) or amount == "single":
        need(amount in ("single", 1) or not getattr(noun.items, "by", ""))
        yield from has(phrase) if noun.items in (t.Pieces(), t.Groups()) else has_and_nothing_else(phrase)


def is_exactly(phrase: Quantified) -> Predicate:
    need(phrase.amount in ("a", "bare") and (not phrase.noun.plural))
    return Predicate("row", row_of(phrase.noun))


def of_kind(kind: Noun, trait: Noun) -> Predicate:
    need(not world().alphabet and not kind.plural)
    return Predicate("piece", kind.items.which)


def of_any(trait: Noun) -> Iterator[Predicate]:
    need(not world().alphabet)
    yield Predicate("piece", t.ANY)


def _undoubled(phrase: Phrase) -> Phrase:
    if isinstance(phrase, Quantified) and len(row := phrase.noun.row) == 2 and row[0] == row[1]:
        doubt()
        return replace(phrase, noun=replace(phrase.noun, row=(), items=t.Pieces(row[0])))
    return phrase


def other_than(*parts: Noun | Phrase) -> Iterator[Predicate]:
    """ "A vowel other than e", "every digit except the first"."""
    phrase = mapped(parts[-1], lambda part: bare(part) if isinstance(part, Noun) else part)
    # "A double letter other than ee".
    phrase = mapped(phrase, _undoubled)
    others = leaves(phrase)
    need(
        all(
            isinstance(each, Quantified) and is_plain(each.noun) and not (each.noun.row or each.noun.modified)
            for each in others
        )
    )
    need(all(each.amount in ("bare", "a", "the") and isinstance(each.noun.items, t.Pieces) for each in others))
    need(not any(each.noun.pun and each.noun.literal and not each.noun.plural for each in others))
    need(all(each.noun.items.which != t.ANY for each in others))
    need(not isinstance(phrase, Several) or all(isinstance(part, Quantified) for part in phrase.parts))
    yield Predicate("piece", a.negate(a.either(*(each.noun.items.which for each in others))))


def the_only(noun: Noun) -> Iterator[Predicate]:
    need(is_simple(noun) and not noun.plural)
    # "E is the only vowel" is about kinds.
    need(not world().alphabet or noun.literal or not isinstance(noun.items.which, t.Kind))
    which = a.both(noun.items.which, t.Related("elsewhere", noun.items.which, times=t.ZERO))
    grouped = isinstance(noun.items, t.Groups)
    yield Predicate("group" if grouped else "piece", which, line=line_of(noun.items) if grouped else None)


def is_one_of_all(number: int, noun: Noun) -> Predicate:
    need(every_value(replace(noun, size=number)))
    return is_of(noun)


def is_of(noun: Noun) -> Predicate:
    """ "Is from a to m"."""
    need(isinstance(noun.items.which, t.Kind) and not noun.literal and is_plain(noun) and world().alphabet)
    return Predicate("piece", noun.items.which)


def is_in_set(listing: Listing | Noun) -> Predicate:
    nouns = [listing] if isinstance(listing, Noun) else listing[::2]
    need(all(is_simple(noun) and isinstance(noun.items.which, t.Kind) for noun in nouns))
    return Predicate("piece", a.either(*(noun.items.which for noun in nouns)))


def is_set() -> Predicate:
    need(world().alphabet == t.DIGITS)
    return Predicate("piece", a.kind("1"))


def only_of_its_kind(trait: Noun | None = None) -> list[Predicate]:
    doubt(not trait)
    traits = [trait.trait or "piece"] if trait else world().traits
    return [Predicate("piece", t.Related("elsewhere", like=t.Like(each, "="), times=t.ZERO)) for each in traits]


def in_the_word(word: Noun) -> Predicate:
    return Predicate("piece", letters_from(PIECE, word).items.which)
