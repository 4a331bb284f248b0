"""A predicate said of several items taken together: "the reds total 5 pips"."""

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.constants import SAME
from mailgame.laws.english.meanings.counting import count_of
from mailgame.laws.english.meanings.inspection import scale, substituted, traits_for
from mailgame.laws.english.meanings.lists import within_logic
from mailgame.laws.english.sense import Senseless, doubt, expect, need, sole, world
from mailgame.laws.english.values import SUBJECT, Noun, Predicate


def enough(noun: Noun) -> list[t.Part]:
    """That "the first three" are there."""
    which = noun.items.which
    if isinstance(which, t.Ranked) and noun.size:
        return [t.Is(t.Count(replace(noun.items, which=which.among)), t.Range(noun.size, None))]
    return []


def of_all(noun: Noun, predicate: Predicate) -> list[t.Part]:
    """A claim about the experiment, taken of these items as if they were all of it."""
    items, which = noun.items, noun.items.which
    if predicate.sort == "row":
        ranked = expect(t.Ranked, which)
        need(ranked.among == t.ANY and noun.size == len(predicate.part))
        return [a.contains(predicate.part, "end" if ranked.from_end else "start")]
    if predicate.sort == "copy":
        return [_copied(which, predicate.part)]
    if predicate.sort == "number" and noun.unit:
        return [substituted(predicate.part, SUBJECT, count_of(noun))]
    need(predicate.sort in ("whole", "together"))

    stacking = {name for by, each in world().groupings.items() for name in (by, each.inner[1])}
    if items == t.Pieces() and noun.trait in (None, scale()) and stacking & world().features(predicate.part):
        # "The pieces form one stack", "the sizes fall going up".
        need(isinstance(predicate.part, t.And) or predicate.part == a.no(t.Pieces(), _sole_link(predicate.part)))
        return [predicate.part]

    def taken(claim: t.Part) -> t.Part:
        match claim:
            case t.Ordered(_, _, t.Pieces(t.And(()))):
                return ordered(claim, noun)
            case t.Shape(name, _) if items == t.Pieces():
                return t.Shape(name, noun.trait or "piece")
            case t.Is(t.Aggregate("total" | "different" as how, trait, t.Pieces(t.And(()))), test) if isinstance(
                items, t.Pieces
            ):
                return t.Is(t.Aggregate(how, trait, items), test)
            case t.Is(t.Count(t.Pieces(kind)), test) if (
                (noun.size or predicate.sort == "together" or (items == t.Pieces() and not noun.trait))
                and isinstance(items, t.Pieces)
                and kind != t.ANY
            ):
                return t.Is(t.Count(a.narrow(items, kind)), test)
            case t.Compare(op, t.Aggregate("total", trait, t.Pieces(t.And(()))), other) if isinstance(items, t.Pieces):
                need(isinstance(other, t.Aggregate))
                return t.Compare(op, t.Aggregate("total", trait, items), other)
            case t.Is(t.Count(t.Groups(None, t.And(()), "")), test) if predicate.sort == "together" and isinstance(
                items, t.Pieces
            ):
                need(items == t.Pieces() or world().alphabet)
                return claim if items == t.Pieces() else t.Is(t.Count(t.Groups(items.which)), test)
        raise Senseless

    return [within_logic(predicate.part, taken)]


def _sole_link(claim: t.Part) -> t.Part:
    return sole(node for node in t.walk(claim) if isinstance(node, t.Related) and node.like)


def ordered(claim: t.Ordered, noun: Noun) -> t.Part:
    """Where no trait is named, pieces are in order of their scale, and groups of their length."""
    items, trait, ranks = noun.items, noun.trait or claim.trait, claim.op not in ("=", "!=")
    if trait == "piece":
        need(claim.op != "!=" or items == t.Pieces() or noun.size or (isinstance(items, t.Pieces) and not noun.literal))
        doubt(isinstance(items, t.Groups) and not (world().alphabet and ranks))
        trait = "length" if isinstance(items, t.Groups) else scale() if ranks else trait
    traits = traits_for(items, trait)
    need(traits and (not ranks or traits[0] in (scale(), "length")))
    return t.Ordered(traits[0], claim.op, items)


def _copied(one: t.Part, other: t.Part) -> t.Part:
    """ "The first two are the same as the last two", "the first half is the same as the second"."""
    if {one, other} == {t.Half(), t.Half(True)}:
        return t.Shape("doubled")
    one = expect(t.Ranked, one)
    need(one.among == t.ANY and other == replace(one, from_end=not one.from_end))
    size = expect(int, expect(t.Range, one.test).high)
    return a.both(
        *(a.some(t.Pieces(a.nth(at + 1)), t.Related("anywhere", a.nth(at - size), SAME)) for at in range(size))
    )
