"""A predicate said of items one by one: "every red is small"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.collective import enough
from mailgame.laws.english.meanings.counting import UNIVERSAL, counted
from mailgame.laws.english.meanings.inspection import (
    anchored,
    fitted,
    grouping_of,
    is_kind,
    is_one,
    line_of,
    narrowed,
    unbeaten,
)
from mailgame.laws.english.meanings.lists import simple_predicates
from mailgame.laws.english.meanings.relations import INVERSE
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.sense import doubt, expect, need
from mailgame.laws.english.values import Amount, Noun, Predicate, Relation


def one_by_one(amount: Amount, noun: Noun, predicate: Predicate) -> Iterator[t.Part]:
    need(not noun.mutual and not noun.unit)
    need(
        not noun.trait
        or is_one(noun)
        or noun.size
        or all(leaf.sort == "times" for leaf in simple_predicates(predicate))
    )
    doubt(noun.elided and not is_one(noun) and not noun.size)
    denied = predicate.denied
    whiches = picking(noun, replace(predicate, denied=False))
    noun = replace(noun, trait=None)
    if denied or amount == t.ZERO:
        whiches = [each for which in whiches for each in (*_toward_any_neighbour(which), which)]
    for which in whiches:
        if noun.where and isinstance(which, t.Related) and which.where == "anywhere" and which.like:
            # "No other piece is the colour of the first".
            like = a.mirrored(which.like)
            if denied == (amount == t.ZERO):
                like = replace(like, op=a.OPPOSITE[like.op])
            yield a.some(
                replace(noun.items, which=which.others), t.Related("elsewhere", noun.items.which, like, t.ZERO)
            )
        elif noun.where:
            need(noun.items == t.Pieces() and not denied and amount == "every")
            yield from (t.Every(t.Pieces(t.Ranked(parity)), which) for parity in (t.ODD, t.EVEN))
        elif noun.best:
            yield from _of_the_best(amount, noun, a.negate(which) if denied else which)
        else:
            yield from _quantified(amount, noun, which, predicate)


def _quantified(amount: Amount, noun: Noun, which: t.Part, predicate: Predicate) -> Iterator[t.Part]:
    denied = predicate.denied
    said = a.negate(which) if denied else which

    def some(part: t.Part, many: Amount = t.SOME) -> list[t.Part]:
        return counted(many, narrowed(noun, part), noun)

    def every(part: t.Part) -> t.Part:
        if noun.row:
            return some(a.negate(part), t.ZERO)[0]
        narrowed(noun, part)
        if a.compares_with_next(part):
            link = expect(t.Related, part)
            like = expect(t.Like, link.like)
            if noun.items == line_of(noun.items) and link == t.Related(link.where, like=replace(like, plus=0)):
                return t.Ordered(like.trait, like.op if link.where == "next" else a.MIRRORED[like.op], noun.items)
            # It asks nothing of the piece at the end.
            unlike = t.Related(link.where, like=replace(like, op=a.OPPOSITE[like.op]), steps=link.steps)
            need(link.others == t.ANY)
            return none(unlike)
        return t.Every(anchored(noun, part).items, part)

    def none(part: t.Part) -> t.Part:
        return some(part, t.ZERO)[0]

    if amount == "only":
        need(not denied and not noun.row)
        is_there = is_one(noun) and predicate.mood != "may"
        yield a.both(*some(which) * is_there, t.Every(replace(noun.items, which=which), noun.items.which))
    elif is_one(noun) and amount in ("the", "bare"):
        need(isinstance(noun.items, t.Groups) or not _has_all(predicate))
        need(not (a.is_single(which) and getattr(noun.items.which, "among", t.ANY) == t.ANY and _is_single_place(noun)))
        # "The first is not the same as the third" is about the third too, which may not be there.
        objects = [node.others for node in t.walk(said) if isinstance(node, t.Related) and a.is_single(node.others)]
        if objects and t.has(said, t.Not):
            yield from (a.both(*(a.some(line_of(noun.items), each) for each in objects), claim) for claim in some(said))
        yield from some(said)
    elif (
        amount in UNIVERSAL
        or (amount == "bare" and (noun.plural or noun.size))
        or (amount in ("a", "bare") and predicate.every)
    ):
        if amount == "the" and not (noun.plural or noun.size):
            doubt()
            yield from some(said) * (not (denied and predicate.mood))
        if denied and predicate.every:
            yield a.both(*enough(noun), a.negate(every(which)))
        elif denied:
            yield a.both(*enough(noun), none(which))
            yield from [a.negate(every(which))] * (amount in ("every", "all"))
        else:
            # "1s come first" and "reds touch blues" may be about some of them.
            loose = amount == "bare" and not (is_kind(which) or predicate.mood or predicate.every or noun.size)
            # "A vowel always comes first" may ask for one there.
            yield from some(which) * (a.is_single(which) and not noun.plural and amount in ("a", "bare"))
            doubt(a.is_single(which) and not noun.size and (noun.plural or not predicate.every))
            yield a.both(*enough(noun), every(which))
            if amount in ("a", "bare") and predicate.every and not noun.row and _is_a_plain_step(which):
                # "U always follows q" is more often about every q.
                link = expect(t.Related, which)
                yield t.Every(t.Pieces(link.others), t.Related(INVERSE[link.where], noun.items.which))
            yield from some(which) * (loose and not isinstance(which, t.Holds))
    elif amount in ("a", "bare", "any"):
        doubt(amount == "bare" and not (noun.literal or is_kind(noun.items.which)))
        if denied:
            yield none(which)
            yield from some(said) * (not predicate.mood)
        else:
            yield from some(which)
            # "Red touches neither" and "a piece next to a red is blue" may be rules for all of them.
            is_general = isinstance(which, t.Not) if amount == "bare" else noun.modified and is_kind(which)
            yield from [every(which)] * bool(predicate.mood or amount == "any" or is_general)
    else:
        doubt(denied and (predicate.mood or amount == t.ZERO))
        yield from some(said, amount)


def _toward_any_neighbour(which: t.Part) -> list[t.Part]:
    """Under a negation, "the same as its neighbours" is more often "as either of them"."""
    match which:
        case t.Related("beside" | "touching", _, t.Like(_, op, _) as like, t.ZERO):
            return [replace(which, like=replace(like, op=a.OPPOSITE[op]), times=t.SOME)]
    return []


def _is_a_plain_step(which: t.Part) -> bool:
    return isinstance(which, t.Related) and which.where in INVERSE and which == t.Related(which.where, which.others)


def _has_all(predicate: Predicate) -> bool:
    """Whether it has an "all" or an "only" that no single piece can take. "Always" comes with a "must"."""
    return any(leaf.every and not leaf.mood for leaf in simple_predicates(predicate))


def _is_single_place(noun: Noun) -> bool:
    return len(a.conjuncts(noun.items.which)) == 1


def _of_the_best(amount: Amount, noun: Noun, which: t.Part) -> Iterator[t.Part]:
    """ "The biggest piece is red" leaves open what holds of a tie."""
    need(amount in ("the", "bare", "all", "every"))
    assert noun.best
    for trait in (expect(t.Like, each.like).trait for each in fitted(Relation(like=noun.best), noun.items)):
        beaten, equalled = unbeaten(noun, trait)
        if grouping_of(noun.items) and not noun.plural:
            # There may be none at all.
            yield a.some(noun.items, a.both(beaten, which))
            yield a.both(a.some(noun.items), t.Every(a.narrow(noun.items, beaten), which))
            yield t.Every(a.narrow(noun.items, beaten), which)
            continue
        yield t.Every(a.narrow(noun.items, beaten), which)
        if not noun.plural and amount in ("the", "bare"):
            yield a.some(noun.items, a.both(equalled, which))
            yield a.some(noun.items, a.both(beaten, which))
