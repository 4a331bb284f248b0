"""Phrases joined by "and", "or" and "not"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import exact, exactly
from mailgame.laws.english.meanings.counting import INDEFINITE
from mailgame.laws.english.meanings.determiners import quantified
from mailgame.laws.english.meanings.inspection import is_kind, is_plain, is_simple, kind_within
from mailgame.laws.english.meanings.lists import Listing, as_one_list, bracketings, conjunction, leaves, mapped
from mailgame.laws.english.meanings.modifiers import completed, families, is_derived, lent, modified_noun
from mailgame.laws.english.meanings.nouns import such
from mailgame.laws.english.meanings.subjects import said_of
from mailgame.laws.english.sense import doubt, expect, likeliest, need, sole, unlikely, world
from mailgame.laws.english.values import PIECE, Amount, Fact, Noun, Phrase, Predicate, Quantified, Several, Share


def so_many_more(phrase: Quantified, joint: str, amount: Amount) -> Listing:
    """ "More than two 1s and less than five"."""
    need(not isinstance(phrase.amount, str) and not isinstance(amount, Share))
    doubt()
    if isinstance(phrase.amount, int) and isinstance(amount, int):
        phrase, amount = replace(phrase, amount=exactly(phrase.amount)), exactly(amount)
    return (phrase, joint, replace(phrase, amount=amount))


def so_many_of_both(amount: Amount, noun: Noun, other: Noun) -> Phrase:
    """ "An even number of letters and of vowels"."""
    need(isinstance(amount, t.Remainder | t.Special))
    return Several("and", (Quantified(amount, noun), Quantified(amount, other)))


def not_item(phrase: Phrase) -> Phrase:
    if isinstance(phrase, Quantified) and isinstance(phrase.amount, int) and not phrase.noun.mutual:
        doubt()
        phrase = replace(phrase, amount=exactly(phrase.amount))
    need(getattr(phrase, "amount", None) != t.ZERO)
    doubt(isinstance(getattr(phrase, "amount", None), int))
    need(not isinstance(phrase, Several) or phrase.how == "or")
    return Several("not", (phrase,))


def rather_than(one: Phrase, other: Phrase) -> Listing:
    return (one, ",", not_item(other))


def neither_phrase(*phrases: Phrase) -> Phrase:
    return Several("not", (Several("or", phrases),))


def bracketed_phrases(listing: Listing) -> Iterator[Phrase]:
    return (
        replace(each, how="both") if getattr(each, "how", "") == "and" else each for each in joined_phrases(listing)
    )


def joined_phrases(listing: Listing) -> Iterator[Phrase]:
    items = list(listing)
    for at in range(2, len(items), 2):
        items[at] = _following(items[at - 2], items[at - 1], items[at])
    last = items[-1]
    if isinstance(last, Quantified):
        items[::2] = [
            replace(each, noun=completed(each.noun, last.noun)) if isinstance(each, Quantified) else each
            for each in items[::2]
        ]
    doubt(items[-2] == "," and getattr(last, "amount", None) in ("a", "bare", "the"), 2)
    # "Two pieces that touch, a red and a blue" may be just those two.
    doubt(items[1] == "," and getattr(items[0], "amount", 0) == len(items) // 2 > 1)
    # In "a green and a blue that are not touching" the two may be touching each other.
    own = getattr(getattr(last, "noun", None), "items", None)
    doubt(items[-2] == "and" and any(node == t.Related("touching") for node in t.walk(own)))
    # "A 1 followed by 00 or 11" is more often about what follows the 1.
    unlikely(
        getattr(getattr(items[-3], "noun", None), "modified", False)
        and not getattr(getattr(last, "noun", None), "modified", True)
    )
    if isinstance(last, Quantified) and isinstance(before := items[-3], Quantified):
        if (
            items[-2] == "and"
            and isinstance(last.amount, int)
            and before.amount != t.ZERO
            and getattr(before.amount, "low", 1) == 0
        ):
            # "At most one red and one blue".
            yield from bracketings(as_one_list((*items[:-1], replace(last, amount=t.Range(0, last.amount)))))
        # "A small blue and a large one", "a small and a large blue".
        if last.noun.pun and (fuller := lent(last.noun, before.noun)) != last.noun:
            yield from bracketings(as_one_list((*items[:-1], replace(last, noun=fuller))))
        elif not before.noun.plural and (fuller := lent(before.noun, last.noun, onward=False)) != before.noun:
            yield from bracketings(as_one_list((*items[:-3], replace(before, noun=fuller), *items[-2:])))
    if (narrower := _such_ones(items[-3], items[-2], last)) != last:
        yield from bracketings(as_one_list((*items[:-1], narrower)))
    yield from bracketings(as_one_list(tuple(items)))
    if items[-2] == "," and getattr(last, "how", "") == "not":
        # "A red, not a blue" may only be stressing the red.
        yield from bracketings(as_one_list(tuple(items[:-2])))
    if getattr(last, "how", "") == "not" and len(items) == 3:
        # "A vowel but not e" may be another vowel, beside an e.
        yield from _in_apposition(items[0], last)


def _such_ones(before: Phrase, joint: str, phrase: Phrase) -> Phrase:
    """ "Reds but no large ones" may be about large reds."""
    kind = kind_within(before.noun.items.which) if isinstance(before, Quantified) and not before.noun.pun else t.ANY
    if kind == t.ANY or (getattr(phrase, "amount", None) == "a" and joint != "but"):
        return phrase

    def narrower(leaf: Phrase) -> Phrase:
        if isinstance(leaf, Quantified) and leaf.noun.pun and a.both(kind, leaf.noun.items.which) != t.NONE:
            return leaf if leaf.noun.literal else replace(leaf, noun=such(leaf.noun, kind))
        return leaf

    narrowed_phrase: Phrase = mapped(phrase, narrower)
    return narrowed_phrase


def so_many_of_each(phrase: Phrase, amount: Amount) -> Iterator[Phrase]:
    """ "More yellows than reds, and at least one of each"."""
    nodes = t.walk(
        phrase.claim
        if isinstance(phrase, Fact)
        else tuple(getattr(each, "noun", PIECE).items for each in leaves(phrase))
    )
    kinds = [*dict.fromkeys(node for node in nodes if isinstance(node, t.Kind))][::-1]
    need(len(kinds) > 1)
    doubt()
    each = tuple(Quantified(amount, Noun(t.Pieces(kind), plural=True)) for kind in kinds)
    yield Several("both", (phrase, *each) if isinstance(phrase, Fact) else each)


def but_only(phrase: Quantified, noun: Noun) -> Phrase:
    """ "Vowels but only e"."""
    need(is_simple(phrase.noun) and is_simple(noun) and is_kind(noun.items.which))
    doubt()
    return Several("both", (phrase, Fact(t.Every(expect(t.Pieces, phrase.noun.items), noun.items.which))))


def apposed(one: Phrase, other: Phrase) -> Iterator[Phrase]:
    doubt()
    return _in_apposition(one, other)


def _in_apposition(one: Phrase, other: Phrase) -> Iterator[Phrase]:
    """ "A red piece, a big one"."""
    denied = isinstance(other, Several)
    other = other.parts[0] if isinstance(other, Several) else other
    if not (isinstance(one, Quantified) and isinstance(other, Quantified) and other.amount in ("a", "bare")):
        return
    first, second = one.noun, other.noun
    if all(
        is_plain(each) and not (each.row or each.modified) and isinstance(each.items, t.Pieces)
        for each in (first, second)
    ):
        which = a.both(first.items.which, a.negate(second.items.which) if denied else second.items.which)
        if which not in (t.NONE, first.items.which):
            both = Quantified("a", Noun(t.Pieces(which)))
            yield both if one.amount in INDEFINITE else Several("both", (one, both))


def _following(before: Phrase, joint: str, phrase: Phrase) -> Phrase:
    """The phrase, if it can stand on its own after the one before."""
    previous = getattr(before, "amount", None)
    if isinstance(phrase, Several) and all(getattr(leaf, "amount", None) == "bare" for leaf in leaves(phrase)):
        need(phrase.how == "not")
    if isinstance(before, Several) and all(getattr(leaf, "amount", None) == "bare" for leaf in leaves(before)):
        # Bare nouns are one flat list, so that no bracketing is taken for granted.
        need(before.how == "not" or joint in ("but", ", and", ", or") or getattr(phrase, "amount", "") != "bare")
    negative = previous == t.ZERO or getattr(before, "how", "") == "not"
    if isinstance(phrase, Several) and phrase.how == "not" and getattr(phrase.parts[0], "amount", "") in ("a", "bare"):
        # "An even number of 1s but not 0s" and "a double letter but not a vowel" share more than the verb.
        doubt(
            isinstance(before, Fact)
            or (isinstance(before, Quantified) and (previous not in INDEFINITE or is_derived(before.noun)))
        )
    if not isinstance(phrase, Quantified):
        return phrase
    doubt(phrase.amount in ("only", "all") and conjunction(joint) == "and")
    is_ceiling = negative or (isinstance(previous, t.Range) and not previous.low)
    doubt(is_ceiling and joint == "or" and (isinstance(phrase.amount, int) or phrase.amount in ("all", "only")))
    doubt(phrase.noun.where == "elsewhere" and conjunction(joint) == "and")
    if isinstance(before, Quantified):
        need(not (previous == phrase.amount == "bare" and phrase.noun.plural and not before.noun.plural))
        doubt(previous == phrase.amount == "bare" and phrase.noun.mutual)
        need(not (before.partitive and phrase.amount == "bare"))
        # "Two smalls, one red" may be about one of the two.
        kinds = [kind_within(each.noun.items.which) for each in (before, phrase)]
        may_be_among = t.ANY not in kinds and a.both(*kinds) != t.NONE and before.noun.items != phrase.noun.items
        doubt(may_be_among and joint == "," and phrase.amount != t.ZERO, 2)
    if phrase.amount == "bare" and previous != "bare":
        # "No 00 or 11" has one determiner for both.
        need(phrase.noun.literal and not phrase.noun.plural and not negative)
        need(previous == "a" or conjunction(joint) == "and")
        doubt(conjunction(joint) == "and" and world().alphabet == t.LETTERS and not phrase.noun.row)
        doubt(previous != "a" or is_derived(expect(Quantified, before).noun))
    doubt(negative and joint == "or" and phrase.amount == "a")
    # "At least one red and one blue".
    if (
        isinstance(before, Quantified)
        and isinstance(phrase.amount, int)
        and isinstance(previous, t.Range)
        and previous.low
        and previous.high in (None, previous.low)
        and joint != "but"
        and is_kind(phrase.noun.items.which)
        and is_plain(phrase.noun)
        and families(phrase.noun)
        and families(before.noun)
    ):
        return replace(phrase, amount=t.Range(phrase.amount, previous.high and phrase.amount))
    return phrase


def all_modified(listing: Listing, modifier: Predicate) -> Iterator[Phrase]:
    """ "A red and a blue that touch", "a 0 or a 1 at the end"."""
    need(all(isinstance(each, Quantified) and not each.noun.modified for each in listing[::2]))
    for joined in joined_phrases(listing):
        if modifier.sort == "mutual" and not all(each.noun.plural and each.amount != "bare" for each in listing[::2]):
            yield from map(Fact, said_of(joined, modifier))
        else:
            need(len({each.amount if isinstance(each.amount, str) else 0 for each in leaves(joined)}) == 1)
            sole(modified_noun(listing[0].noun, modifier))
            yield mapped(joined, lambda each: replace(each, noun=likeliest(modified_noun(each.noun, modifier))))


def or_none(phrase: Quantified) -> Listing:
    need(not isinstance(phrase.amount, str))
    return (replace(phrase, amount=exact(phrase.amount)), "or", replace(phrase, amount=t.ZERO))


def all_so_often(listing: Listing, amount: Amount) -> Iterator[Phrase]:
    """ "An a or an e at least twice": each by itself, or between them."""
    need(all(getattr(each, "amount", None) in ("a", "bare") and not each.noun.plural for each in listing[::2]))
    for joined in joined_phrases(listing):
        joined = expect(Several, joined)
        parts = joined.parts
        need(all(isinstance(part, Quantified) for part in parts))
        yield from quantified(amount, Several(joined.how, tuple(part.noun for part in parts)))
