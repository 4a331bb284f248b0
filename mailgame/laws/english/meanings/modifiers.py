"""Nouns with the phrases that follow them, and lists of nouns that share such words."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.constants import SAME
from mailgame.laws.english.meanings.inspection import (
    fitted,
    grouping_of,
    is_kind,
    is_linked,
    is_one,
    line_of,
    narrowed,
    plainly_compared,
)
from mailgame.laws.english.meanings.lists import Listing, as_one_list, conjunction, mapped
from mailgame.laws.english.meanings.mutual import said_mutually
from mailgame.laws.english.meanings.nouns import paired, repeating, such, trait_of_kind
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.sense import doubt, likeliest, need, sole, unlikely, world
from mailgame.laws.english.values import PIECES, Noun, Predicate, Several


def bracketed_noun(noun: Noun) -> Noun:
    need(noun.modified)
    return replace(noun, modified=False)


def modified_noun(noun: Noun, predicate: Predicate) -> Iterator[Noun]:
    need(not noun.place or isinstance(predicate.part, t.Inside))
    like = predicate.part.like if predicate.sort == "mutual" and not predicate.part.where else None
    if like and grouping_of(noun.items) and not noun.plural and like.op in ("=", "!=") and not predicate.denied:
        # "A stack of different colours" is about its own pieces.
        predicate = Predicate("whole", likeliest(said_mutually("all", PIECES, replace(predicate, every=True))))
    if predicate.sort == "mutual" and (noun.plural or noun.trait or not predicate.part.where):
        need(not predicate.denied)
        # "Runs of equal digits" are just runs.
        unlikely(isinstance(noun.items, t.Groups) and like == SAME)
        for relation in fitted(predicate.part, noun.items):
            yield replace(paired(relation, noun), modified=True)
        return
    noun = plainly_compared(noun, predicate)
    # "The pips on the reds" stand on nothing.
    link = getattr(predicate.part, "also", None) or predicate.part
    need(not (noun.unit and is_linked(getattr(link, "where", None)) and noun.items == t.Pieces()))
    # What follows "three 0s in a row" is about the row, and not about each 0.
    need(not noun.mutual or (predicate.sort == "piece" and is_kind(predicate.part)))
    need(not (noun.trait and not noun.unit and predicate.sort != "times") and not noun.best and not noun.elided)
    for which in picking(replace(noun, trait=None) if noun.unit else noun, predicate):
        if predicate.sort == "times" and not is_one(noun):
            # "Two letters that appear twice" are counted once each.
            which = a.both(which, t.Related("earlier", like=t.Like(noun.trait or "piece", "="), times=t.ZERO))
            yield replace(narrowed(noun, which), modified=True, trait=None)
        else:
            yield replace(narrowed(noun, which), modified=True)


def joined_nouns(listing: Listing, modifier: Predicate | None = None) -> Iterator[Several]:
    nouns, joints = listing[::2], {conjunction(joint) for joint in as_one_list(listing)[1::2]}
    need(
        len(joints) == 1
        and listing[-2] != "but"
        and all(not (noun.modified or noun.trait or noun.mutual) for noun in nouns)
    )
    doubt(listing[-2] == "," or listing[1::2] == (", and",))
    # "A green, big or small" may be one piece.
    doubt("," in listing[1::2] and len({tuple(families(noun)) for noun in nouns if not noun.row}) > 1)
    # In "a double o or e" the first word may belong to both.
    doubt(nouns[-1].literal and any(is_derived(noun) for noun in nouns[:-1]))
    how = joints.pop()
    nouns = tuple(completed(noun, nouns[-1]) for noun in nouns)
    for shared in dict.fromkeys([_sharing_adjectives(nouns), nouns]):
        if modifier:
            need(modifier.sort != "mutual")
            shared = tuple(likeliest(modified_noun(noun, modifier)) for noun in shared)
            sole(modified_noun(nouns[0], modifier))
        yield Several(how, shared)


def led_by_a(listing: Listing) -> Listing:
    """ "A e or i" has no article."""
    need(world().alphabet == t.LETTERS and listing[0].items.which in (a.kind("b"), a.kind("e")))
    return (Noun(t.Pieces(a.kind("a")), literal=True), ",", *listing)


def is_derived(noun: Noun) -> bool:
    """Whether a word before the noun has made it more than a kind of piece."""
    if noun.literal or noun.modified:
        return False
    return bool(noun.row) or not is_kind(noun.items.which) or isinstance(noun.items, t.Groups)


def all_doubled(listing: Listing) -> Iterator[Several]:
    doubt()
    return (mapped(each, partial(repeating, 2)) for each in joined_nouns(listing))


def completed(noun: Noun, model: Noun) -> Noun:
    """ "The first and last vowels" are the first vowel and the last vowel."""
    if not is_one(model) or not is_one(noun):
        # "Red and green pieces".
        return replace(noun, plural=True) if model.plural and not noun.row and not is_one(noun) else noun
    which, pattern = noun.items.which, model.items.which
    if noun.elided and isinstance(which, t.Ranked) and isinstance(pattern, t.Ranked):
        noun = replace(model, items=replace(line_of(model.items), which=replace(which, among=pattern.among)))
    return replace(noun, plural=False)


def families(noun: Noun) -> dict[tuple[str, ...], t.Part]:
    kinds = [] if noun.row else [part for part in a.conjuncts(noun.items.which) if isinstance(part, t.Kind)]
    return {t.family(kind): kind for kind in kinds}


def lent(noun: Noun, lender: Noun, onward: bool | None = None) -> Noun:
    """ "A large red or blue" may be a large blue, and "a small or large red" a small red."""
    own, theirs = families(noun), families(lender)
    if not own or not own.keys() < theirs.keys():
        return noun
    # The world's first attribute stands nearest to the noun, so it is lent backward and the others onward.
    if onward not in (None, any(trait_of_kind(kind) == world().attributes[0].trait for kind in own.values())):
        return noun
    return such(noun, a.both(*(kind for family, kind in theirs.items() if family not in own)))


def _sharing_adjectives(nouns: tuple[Noun, ...]) -> tuple[Noun, ...]:
    return tuple(lent(lent(noun, nouns[0], onward=True), nouns[-1]) for noun in nouns)


def or_both(listing: Listing) -> Listing:
    """ "A, e, or both"."""
    need(len(listing) == 3 and listing[1] in (",", "or", ", or"))
    return (listing[0], "or", listing[2])


def places_where(piece: Noun, predicate: Predicate) -> Iterator[Noun]:
    need(predicate.sort == "piece")
    return modified_noun(PIECES, predicate)
