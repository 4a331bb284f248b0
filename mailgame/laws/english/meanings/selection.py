"""A predicate as a test of one piece or one group."""

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import columns
from mailgame.laws import tree as t
from mailgame.laws.declarations import Grouping
from mailgame.laws.english.meanings.constants import PRESENT
from mailgame.laws.english.meanings.inspection import (
    all_of_kind,
    grouping_of,
    is_kind,
    is_linked,
    kind_within,
    line_of,
    substituted,
)
from mailgame.laws.english.meanings.lists import by_leaf, within_logic
from mailgame.laws.english.sense import Senseless, doubt, expect, need, world
from mailgame.laws.english.values import SUBJECT, Noun, Predicate


def picking(noun: Noun, predicate: Predicate) -> list[t.Part]:
    """Each `Which` that the predicate may be, of one such item."""
    items, grouped = noun.items, isinstance(noun.items, t.Groups)

    def simple(leaf: Predicate) -> list[t.Part]:
        part = leaf.part
        match leaf.sort:
            case "piece" if not grouped:
                parts = _filled_in(part, items.which) if leaf.elided else [part]
                return [_about_trait(each, noun.trait) if noun.trait else each for each in parts]
            case "piece" if (grouping := grouping_of(items)) and isinstance(part, t.Related):
                # A stack touches what one of its pieces does, outside it.
                if part.where in grouping.inner[1:3] and part == t.Related(part.where, part.others):
                    # It is "topped by" its top piece, and stands on its bottom one.
                    return [
                        t.Holds(t.Count(t.Pieces(a.both(part.others, t.Related(part.where, times=t.ZERO)))), t.SOME)
                    ]
                outside = t.Also(grouping.inner[0], denied=True)
                need(is_linked(part.where) and part.where not in grouping.inner and part.also in (None, outside))
                need(part.times in (t.SOME, t.ZERO) and not part.like)
                return [t.Holds(t.Count(t.Pieces(replace(part, also=outside, times=t.SOME))), part.times)]
            case "piece" if is_kind(part):
                # A "tall" stack need not be of tall pieces.
                doubt(grouping_of(items) and world().counted in world().features(part) and not leaf.every)
                return [all_of_kind(part)]
            case "group" if grouped and leaf.line in (None, line_of(items)):
                return [part]
            case "whole" | "together" if grouped:
                return [within_logic(part, lambda claim: _in_group(claim, items))]
            case "whole" if noun.place and isinstance(part, t.Is) and part.test == t.SOME:
                # "Every odd position holds a 1".
                which = expect(t.Pieces, expect(t.Count, part.number).items).which
                return [which] * is_kind(which)
            case "whole" if not noun.row:
                return [within_logic(part, _of_one_piece)]
            case "number" if grouped and world().alphabet:
                return [within_logic(substituted(part, SUBJECT, t.LENGTH), lambda claim: _in_group(claim, items))]
            case "number" if noun.trait == world().counted and not grouped:
                return [within_logic(substituted(part, SUBJECT, t.Aggregate("total", world().counted)), _of_one_piece)]
            case "times" if not grouped and not noun.row and leaf.part != PRESENT:
                return [within_logic(part, lambda claim: _recurring(claim, noun))]
            case "mutual" if part.where and part.vague and not noun.plural:
                need(not grouping_of(items))
                return [t.Related(part.where)]
            case "mutual" if (
                grouped and leaf.every and part.like and part.like.op == "=" and part.like.trait != "length"
            ):
                return [t.Holds(t.Aggregate("different", part.like.trait), t.Range(0, 1))]
        return []

    return by_leaf(predicate, simple)


def _filled_in(which: t.Part, subject: t.Part) -> list[t.Part]:
    """ "The first vowel is the same as the last" is about the last vowel, unless it is about the last letter."""
    kind = kind_within(subject)
    if kind == t.ANY or not isinstance(which, t.Related):
        return [which]
    others = which.others
    if isinstance(others, t.Kind):
        # "A large red touches a small one" may be about a small red.
        lent = [part for part in a.conjuncts(kind) if a.both(part, others) not in (t.NONE, others, part)]
        return [which, *[replace(which, others=a.both(others, *lent))] * (0 < len(lent) < len(a.conjuncts(kind)))]
    return [
        replace(which, others=replace(others, among=kind) if isinstance(others, t.Ranked) else a.both(others, kind)),
        which,
    ]


def _about_trait(which: t.Part, trait: t.Trait) -> t.Part:
    """ "The colour of the first piece is the same as the last"."""
    like = getattr(which, "like", None)
    if isinstance(which, t.Related) and like and like.trait in ("piece", trait):
        return replace(which, like=replace(like, trait=trait))
    need(is_kind(which))
    return which


def _recurring(claim: t.Part, noun: Noun) -> t.Part:
    need(noun.trait or world().alphabet or noun.items == t.Pieces())
    return t.Related("anywhere", like=t.Like(noun.trait or "piece", "="), times=expect(t.Is, claim).test)


def _of_one_piece(claim: t.Part) -> t.Part:
    """ "Has 3 pips"."""
    claim = expect(t.Is, claim)
    for by, grouping in world().groupings.items():
        if claim.number == t.Aggregate("most", grouping.trait):
            # The height of its stack, where 1 is that of a piece on its own. But its size may be meant.
            doubt()
            alone = [t.Not(t.Inside(t.Groups(by=by)))] * bool(columns.passes(claim.test, columns.YES))
            return a.either(t.Inside(t.Groups(None, t.Holds(t.LENGTH, claim.test), by)), *alone)
    need(claim.number == t.Aggregate("total", world().counted))
    kinds = enumerate(world().kinds_of(world().counted), 1)
    which = a.either(*(kind for units, kind in kinds if columns.passes(claim.test, columns.constant(units))))
    return expect(t.Kind, which)


def _in_grouping(claim: t.Part, grouping: Grouping) -> t.Part:
    """The claim, in terms that reach no further than one stack."""
    mates, before = grouping.inner[:2]
    match claim:
        case t.Is(t.Aggregate("most", grouping.trait, t.Pieces(t.And(()))), test):
            return t.Is(t.LENGTH, test)
        case t.Compare("=", t.Aggregate("different", trait, t.Pieces(which)), t.Count(same)) if same == t.Pieces(which):
            return a.no(t.Pieces(which), t.Related(mates, which, t.Like(trait, "=")))
        case t.Ordered(trait, "!=", t.Pieces(t.And(()))):
            return a.no(t.Pieces(), t.Related(before, like=t.Like(trait, "=")))
        case t.Every(t.Pieces(which), other) if not is_kind(other):
            return _in_grouping(a.no(t.Pieces(which), a.negate(other)), grouping)
        case t.Is(t.Count(t.Pieces(which)), test):
            parts = (_among_mates(part, mates) for part in a.conjuncts(which))
            return t.Is(t.Count(t.Pieces(a.both(*parts))), test)
    return claim


def _among_mates(part: t.Part, mates: t.Where) -> t.Part:
    if isinstance(part, t.Related) and part == t.Related("anywhere", like=part.like, times=t.Range(2, None)):
        # "Is repeated".
        return t.Related(mates, like=part.like) if part.like and part.like.op == "=" and not part.like.plus else part
    is_any_other = isinstance(part, t.Related) and part.where == "elsewhere" and not part.also
    return replace(part, where=mates) if is_any_other else part


def _in_group(claim: t.Part, groups: t.Items) -> t.Part:
    """The claim, of one group's pieces."""
    if grouping := grouping_of(groups):
        claim = _in_grouping(claim, grouping)
    inner = grouping.inner if grouping else ("touching",)
    match claim:
        case t.Is(t.Count(t.Pieces(which)) | t.Aggregate("total" | "different", _, t.Pieces(which)) as measure, test):
            need(not t.has(which, t.Ranked | t.Middle | t.Half | t.Inside))
            doubt(any(isinstance(node, t.Related) and node.where not in inner for node in t.walk(which)))
            return t.Holds(measure, test)
        case t.Every(t.Pieces(which), other) if is_kind(which) and is_kind(other):
            return t.Holds(t.Count(t.Pieces(a.both(which, a.negate(other)))), t.ZERO)
        case t.Contains((which,), "start" | "end" as at) if line_of(groups) == t.Groups():
            return t.Holds(t.Count(t.Pieces(a.both(which, t.GroupEnd(at == "end")))), t.SOME)
        case t.Ordered(trait, "=", t.Pieces(t.And(()))):
            return t.Holds(t.Aggregate("different", trait), t.Range(0, 1))
    raise Senseless
