"""Remarks, such as "ties allowed". One adds nothing to a claim: it only rules out readings that it does not fit."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import columns, limits
from mailgame.laws import tree as t
from mailgame.laws.english.meanings.afterthoughts import changed, is_a_change
from mailgame.laws.english.meanings.clauses import of_number, of_phrase
from mailgame.laws.english.meanings.coordination import claims_of
from mailgame.laws.english.meanings.inspection import is_kind, is_pieces, kind_within, seem_alike, values_of
from mailgame.laws.english.meanings.lists import Listing
from mailgame.laws.english.meanings.pronouns import alone_clause, of_them
from mailgame.laws.english.meanings.selection import picking
from mailgame.laws.english.sense import doubt, expect, need, world
from mailgame.laws.english.values import PIECES, Clause, Noun, Phrase, Predicate, Relation, Remark
from mailgame.laws.exceptions import BadExperiment
from mailgame.laws.law import Law


def _is_adjacent(node: t.Node) -> bool:
    where = getattr(node, "where", "")
    return (
        where in ("next", "previous", "beside") or len(getattr(node, "pattern", ())) > 1 or isinstance(node, t.Groups)
    )


def _is_touching(node: t.Node) -> bool:
    return getattr(node, "where", "") == "touching" or isinstance(node, t.Groups | t.GroupEnd)


def _is_directed(node: t.Node) -> bool:
    counts_onward = isinstance(node, t.Ranked) and not node.from_end
    return (
        counts_onward
        or isinstance(node, t.Ordered | t.Throughout | t.Contains)
        or getattr(node, "where", "") in ("next", "previous")
    )


def _is_strict(node: t.Node) -> bool:
    if isinstance(node, t.Related) and node.like and node.times == t.ZERO:
        return node.like.op in ("<=", ">=")
    return isinstance(node, t.Ordered | t.Compare) and node.op in ("<", ">")


# Each remark fits a claim that has such a node or, marked False, that has none.
_FITS: dict[str, tuple[bool, Callable[[t.Node], bool]]] = {
    "ties_allowed": (True, lambda node: isinstance(node, t.Ordered | t.Compare) and node.op in ("<=", ">=")),
    "no_ties": (True, _is_strict),
    "inclusive": (
        True,
        lambda node: isinstance(node, t.Range) and bool(node.low and node.high) and node.low != node.high,
    ),
    "overlaps": (True, lambda node: isinstance(node, t.Occurrences)),
    "repeats_count": (False, lambda node: isinstance(node, t.Aggregate | t.Like)),
    "apart": (False, _is_adjacent),
    "untouching": (False, _is_touching),
    "zero_counts": (
        True,
        lambda node: isinstance(node, t.Remainder | t.Special) and bool(columns.passes(node, columns.NO)),
    ),
    "any_order": (
        False,
        lambda node: (
            getattr(node, "where", "") in ("next", "previous", "later", "earlier") or isinstance(node, t.Contains)
        ),
    ),
    "or_both": (True, lambda node: isinstance(node, t.Or) or (isinstance(node, t.Kind) and len(node.values) > 1)),
    "if_any": (True, lambda node: isinstance(node, t.Every)),
    "exactly": (
        True,
        lambda node: (isinstance(node, t.Range) and node.low == node.high) or getattr(node, "op", "") == "=",
    ),
    "in_order": (True, _is_directed),
    "from_one": (True, lambda node: isinstance(node, t.Ranked) and isinstance(node.test, t.Remainder)),
    "no_wrapping": (True, lambda node: isinstance(node, t.Like) and bool(node.plus)),
    "repeats_are_one": (True, lambda node: isinstance(node, t.Aggregate) and node.how == "different"),
    "somewhere": (False, lambda node: getattr(node, "at", "anywhere") != "anywhere"),
    "alphabet_values": (True, lambda node: isinstance(node, t.Aggregate) and node.trait == "piece"),
}


def regardless(*traits: Noun) -> Remark:
    return Remark("regardless", tuple(each.trait or "" for each in traits))


def alike_again(likeness: Relation) -> Remark:
    """ "Two identical pieces (the same size and colour)"."""
    return Remark("alike", (likeness.like,))


def even_alone(noun: Noun) -> Remark:
    """ "A single red counts" may only be an example of the law."""
    need(is_pieces(noun) and not noun.plural and is_kind(noun.items.which))
    doubt()
    return Remark("includes", (a.contains((noun.items.which,), "whole"),))


def listed_values(values: tuple[int, ...]) -> Remark:
    need(len(values) > 2)
    return Remark("values", tuple(map(str, values)))


def examples(listing: Listing) -> Remark:
    rows = (
        "".join(values_of(part)[0] for part in each.row) if isinstance(each, Noun) else each for each in listing[::2]
    )
    return Remark("examples", tuple(rows))


def fits(remark: Remark, claim: t.Part, succeeds: bool = True) -> bool:
    nodes = list(t.walk(claim))
    if remark.name == "examples":
        need(limits.can_be_judged(claim, world()))
        try:
            return all(Law(world().name, claim).holds(each) for each in remark.about)
        except BadExperiment:
            return False
    if remark.name == "includes":
        return seem_alike(a.either(claim, remark.about[0]), claim)
    if remark.name == "alike":
        return remark.about[0] in nodes
    if remark.name == "values":
        # They must be the test's own numbers, with none left out, so that they add nothing to it.
        listed = [int(each) for each in remark.about]
        tests = [node for node in nodes if isinstance(node, t.Special | t.Remainder)]
        need(len(tests) == 1 and listed[-1] < 200)
        own = [n for n in range(1, listed[-1] + 1) if columns.passes(tests[0], columns.constant(n))]
        doubt(listed != own)  # "odd, so 3, 5, 7" may be meant to leave out 1
        return listed in (own, own[1:])
    if remark.name == "regardless":
        values = {
            value
            for trait in remark.about
            if (each := world().attribute(trait))
            for kind in each.kinds.values()
            for value in kind
        }
        return not remark.about or not any(
            getattr(node, "trait", "") in (*remark.about, "piece") or values & {*getattr(node, "values", ())}
            for node in nodes
        )
    wanted, is_such = _FITS[remark.name]
    return any(map(is_such, nodes)) == wanted


def remarked_clauses(listing: Listing, remark: Remark) -> Iterator[Listing]:
    if is_a_change(remark):
        yield from ((*listing[:-1], each) for each in after_remark(remark, listing[-1]))
    elif remark.name == "not_both":
        yield from _not_both(listing)
    elif remark.name == "vice_versa":
        claim = expect(t.Every, listing[-1].claim)
        need(claim.items.which != t.ANY)
        converse = t.Every(replace(claim.items, which=claim.which), claim.items.which)
        doubt(not is_kind(claim.which))
        yield (*listing[:-1], replace(listing[-1], claim=a.both(claim, converse)))
    elif remark.name == "nowhere_else":
        yield from ((*listing[:-1], _nowhere_else(each)) for each in alone_clause(listing[-1]))
    elif remark.name == "or_both" and len(listing) > 1:
        need(listing[-2].endswith("or"))
        yield listing
    else:
        yield from (
            (*listing[:-1], each) for each in alone_clause(listing[-1]) if each.claim and fits(remark, each.claim)
        )


def _nowhere_else(said: Clause) -> Clause:
    """ "There is a 1 at the start and nowhere else"."""
    claim = expect(t.Is, said.claim)
    which = expect(t.Pieces, expect(t.Count, claim.number).items).which
    kind = kind_within(which)
    need(claim.test == t.SOME and a.is_single(which) and kind != t.ANY)
    return replace(said, claim=a.both(claim, t.Is(t.Count(t.Pieces(kind)), t.Range(1, 1))))


def whatever(either_way: object) -> Remark:
    """ "Whether it starts with 1 or not"."""
    doubt()
    return Remark("regardless")


def _not_both(listing: Listing) -> Iterator[Listing]:
    for last in alone_clause(listing[-1]):
        if len(listing) > 1 and listing[-2].endswith("or"):
            need(len(listing) == 3)
            yield (Clause(t.Joined("xor", listing[0].settled, last.settled), "whole"),)
        elif isinstance(last.claim, t.Or) and len(last.claim.parts) == 2:
            yield (*listing[:-1], replace(last, claim=t.Joined("xor", *last.claim.parts)))


def read_in_order(said: Clause) -> list[Clause]:
    return [each for each in alone_clause(said) if each.claim and fits(Remark("in_order"), each.claim)]


def restated(one: Clause, other: Clause) -> Iterator[Clause]:
    """ "A, that is, B" has one meaning only where the two agree."""
    for first in claims_of((one,)):
        for second in claims_of((other,)):
            if seem_alike(first, second):
                yield Clause(first, "whole")


def with_remark_inside(subject: Phrase | t.Number, remark: Remark, predicate: Predicate) -> list[Clause]:
    """ "The reds, if there are any, are large"."""
    clauses = of_phrase(subject, predicate) if isinstance(subject, Phrase) else of_number(subject, predicate)
    if is_a_change(remark):
        return [each for said in clauses for each in after_remark(remark, said)]
    need(remark.name in _FITS)
    return [each for each in clauses if fits(remark, each.settled) or _is_none(each, remark)]


def _is_none(said: Clause, remark: Remark) -> bool:
    return remark.name == "if_any" and any(
        node == t.ZERO or isinstance(node, t.Not | t.Ordered) for node in t.walk(said.claim)
    )


def somewhere_clause(said: Clause) -> Clause:
    need(said.subject in ("there", "items", "it"))
    return said


def after_remark(remark: Remark, said: Clause) -> list[Clause]:
    """ "Size does not matter: there is a red"."""
    if is_a_change(remark):
        doubt()
        return [replace(each, claim=claim) for each in alone_clause(said) for claim in changed(remark, each.settled)]
    return [
        each
        for each in alone_clause(said)
        if remark.name == "regardless" and remark.about and fits(remark, each.settled)
    ]


def one_of_two(listing: Listing) -> list[Clause]:
    """ "Exactly one of these holds: A; B"."""
    need(len(listing) == 3)
    return [Clause(t.Joined("xor", listing[0].settled, each.settled), "after") for each in alone_clause(listing[2])]


def all_after(remark: Remark, predicate: Predicate) -> list[Clause]:
    """ "Once there is a 1, the rest are 1s"."""
    doubt()
    return [Clause(t.Every(t.Pieces(remark.about[0]), which), "after") for which in picking(PIECES, predicate)]


def what_is_left(remark: Remark, predicate: Predicate) -> list[Clause]:
    return after_remark(remark, of_them(predicate))
