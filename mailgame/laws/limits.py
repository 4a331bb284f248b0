"""How big a law may be. The limits bound the time and memory of judging it, and are checked before any is spent."""

from msgspec import structs

from mailgame.core.said import said
from mailgame.laws import tree as t
from mailgame.laws.exceptions import NotUnderstood
from mailgame.laws.worlds import World
from mailgame.laws.worlds import world as world_named

MAX_CHARACTERS = 500
MAX_CLAUSES = 20
MAX_WORK = 600
MAX_VALUE = 2**22
# What one operation at every position takes, in milliseconds, if it need not be spread over all of a world's traits.
_NARROW_SWEEP = 0.3
_LONGEST_COUNTED = 16
# Arithmetic on two counts is the one thing that a solver finds hard about a few pieces.
_SOLVING = {"*": 220, "gcd": 220, "+": 70, "-": 70, "gap": 70, "product": 70}
_OWN_SWEEPS = {
    t.Aggregate: 12,
    t.Ordered: 12,
    t.Arithmetic: 5,
    t.Groups: 4,
    t.Holds: 4,
    t.Ranked: 3,
    t.Inside: 3,
    t.Shape: 4,
}
_CLAUSES = (t.Is, t.Compare, t.Every, t.Contains, t.Ordered, t.Shape, t.Matches)


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise NotUnderstood(said("laws.too_long", most=MAX_CHARACTERS, length=f"{len(text):,}"))


def check_size(claim: t.Part, world: str) -> None:
    nodes = list(t.walk(claim))
    if sum(isinstance(node, _CLAUSES) for node in nodes) > MAX_CLAUSES:
        raise too_many_clauses()
    numbers: list[t.Number] = [node for node in nodes if isinstance(node, t.Arithmetic)]
    numbers += [end or 0 for node in nodes if isinstance(node, t.Range) for end in (node.low, node.high)]
    if any(_peak(number, world_named(world)) >= MAX_VALUE for number in numbers):
        raise NotUnderstood(said("laws.too_large", most=f"{MAX_VALUE:,}"))
    counts = [node.test for node in nodes if isinstance(node, t.Is) and not isinstance(node.number, t.Arithmetic)]
    if any(isinstance(test, t.Range) and min(test.low or 0, test.high or 0) < 0 for test in counts):
        raise NotUnderstood(said("laws.fewer_than_none"))
    if work(claim, world) > MAX_WORK:
        raise NotUnderstood(said("laws.too_slow"))


def too_many_clauses() -> NotUnderstood:
    return NotUnderstood(said("laws.too_many_clauses", most=MAX_CLAUSES))


def _peak(number: t.Number, home: World) -> int:
    match number:
        case int():
            return abs(number)
        case t.Arithmetic(op, left, right):
            peaks = _peak(left, home), _peak(right, home)
            return peaks[0] * peaks[1] if op == "*" else sum(peaks)
        case t.Aggregate("product", trait) if attribute := home.attribute(trait):
            return int(len(attribute.kinds) ** home.longest)
        case t.Binary():
            return 2**16
    return 20 * 26 if isinstance(number, t.Aggregate) and number.how == "total" else 26


def work(claim: t.Part, world: str) -> float:
    """About how many milliseconds the claim takes to check on its whole world. benchmarks/laws_speed.py tests this."""
    if isinstance(claim, t.And | t.Or | t.Not | t.Joined):
        parts = claim.parts if isinstance(claim, t.And | t.Or) else filter(_is_node, structs.astuple(claim))
        return sum(work(part, world) + 1 for part in parts)
    home = world_named(world)
    sweeping = _sweeps(claim, min(home.longest, _LONGEST_COUNTED)) * _sweep_time(claim, home)
    if home.exhaustive or home.alphabet:
        return sweeping
    return sweeping + sum(map(_solving, t.walk(claim)))


def _solving(node: t.Node) -> int:
    if isinstance(node, t.Arithmetic):
        return 0 if isinstance(node.left, int) or isinstance(node.right, int) else _SOLVING[node.op]
    return _SOLVING["product"] * (isinstance(node, t.Aggregate) and node.how == "product")


def _is_node(value: object) -> bool:
    return isinstance(value, t.Node)


def _sweep_time(clause: t.Part, home: World) -> float:
    """A world with an axis for each attribute and for its groups is quick unless all of them matter."""
    if home.alphabet or not home.exhaustive:
        return home.sweep_time
    used = home.features(clause)
    if "piece" in used:
        used.update(home.identity)
    if "frequency" in used:
        used.add(home.attributes[0].trait)
    return home.sweep_time if used >= {*home.identity} and used & {"group", *home.relations} else _NARROW_SWEEP


def _sweeps(node: object, length: int) -> float:
    if isinstance(node, tuple):
        return sum(_sweeps(each, length) for each in node)
    if not isinstance(node, t.Node):
        return 0
    inner = _sweeps(structs.astuple(node), length) + 2 * length * (getattr(node, "trait", "") == "frequency")
    match node:
        case t.Throughout(parts, _):
            return inner * (min(parts, length / 3) if isinstance(parts, int) else length / 2)
        case t.Related(where):
            # The next group may be at any position.
            return inner + (6 if where in ("touching", "opposite") else 2 * length)
        case t.Matches(regex):
            return 30 + len(regex) * (10 if "{" in regex else 1)
    return inner + _OWN_SWEEPS.get(type(node), 1)


def is_about(node: object, world: World, grouped: bool = False) -> bool:
    """Whether each trait and relation in the tree is one that its pieces, or its groups, have in this world."""
    if isinstance(node, tuple):
        return all(is_about(each, world, grouped) for each in node)
    if not isinstance(node, t.Node):
        return True
    if items := node if isinstance(node, t.Items) else getattr(node, "items", None):
        grouped = isinstance(items, t.Groups)
    if not world.groups and (isinstance(node, t.GroupEnd) or (isinstance(node, t.Groups) and node.of is None)):
        return False
    if isinstance(node, t.Related) and grouped and (node.also or node.where not in t.PLACES):
        return False
    own = {"piece", "position", "frequency", *(each.trait for each in world.attributes), *["length"] * grouped}
    fields = [(getattr(node, name), grouped and name != "of") for name in node.__struct_fields__]
    return getattr(node, "trait", "piece") in own and all(is_about(value, world, each) for value, each in fields)


def can_be_judged(claim: t.Part, world: World) -> bool:
    try:
        check_size(claim, world.name)
    except NotUnderstood:
        return False
    return is_about(claim, world)
