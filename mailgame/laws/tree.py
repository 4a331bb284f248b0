"""What a law can say. Stored in game states as JSON, so names and fields here must stay as they are.

There are five sorts of node:

- a `Claim` is true or false of an experiment;
- a `Number` is worked out from an experiment, and may be missing (the position of a piece that is not there);
- a `Test` is true or false of a number, and always false of a missing one;
- `Items` are the pieces or the groups that a `Which` picks;
- a `Which` is true or false of one piece or one group.

`And`, `Or` and `Not` join claims, and also `Which`es. Build trees with `algebra`, which keeps them in one form.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from string import ascii_lowercase
from typing import Any, Literal, TypeAlias

from msgspec import Struct, structs

DIGITS = ("0", "1")
LETTERS = tuple(ascii_lowercase)
VOWELS = tuple("aeiou")
CONSONANTS = tuple(letter for letter in LETTERS if letter not in VOWELS)
COLOURS = ("red", "yellow", "green", "blue")
SIZES = ("small", "medium", "large")
# A stored `Kind` of one of these does not list its family.
UNLISTED = {value: values for values in (DIGITS, LETTERS, COLOURS, SIZES) for value in values}

# An attribute that the world declares, or "piece" (all that tells one from another), "position" or "frequency" (how
# often a piece's first attribute appears). A group has a "length", the total of a trait that is counted in units and,
# where all of its pieces are equal, a "piece".
Trait: TypeAlias = str
Op: TypeAlias = Literal["=", "!=", "<", "<=", ">", ">="]
SpecialName: TypeAlias = Literal["prime", "composite", "square", "cube", "power of two", "Fibonacci", "triangular"]
ShapeName: TypeAlias = Literal["palindrome", "doubled", "periodic"]
# Where the other item is, seen from this one: one of PLACES, or a relation that the world declares.
Where: TypeAlias = str
# "opposite" is as far from the other end; "anywhere" includes this one.
PLACES = ("next", "previous", "beside", "later", "earlier", "elsewhere", "anywhere", "opposite")


class Node(Struct, frozen=True, tag=True, omit_defaults=True, cache_hash=True):
    pass


class And(Node, frozen=True):
    parts: tuple[Part, ...]


class Or(Node, frozen=True):
    parts: tuple[Part, ...]


class Not(Node, frozen=True):
    part: Part


ANY = And(())
NONE = Or(())


class Range(Node, frozen=True):
    """From `low` to `high` inclusive; None is no bound."""

    low: int | None
    high: int | None


class Remainder(Node, frozen=True):
    modulus: int
    remainder: int


class OneOf(Node, frozen=True):
    values: tuple[int, ...]


class Special(Node, frozen=True):
    name: SpecialName


SOME = Range(1, None)
ZERO = Range(0, 0)
EVEN = Remainder(2, 0)
ODD = Remainder(2, 1)


class Kind(Node, frozen=True):
    """A piece with one of these values of one attribute. `family` is all of its values, unless they are UNLISTED."""

    values: tuple[str, ...]
    family: tuple[str, ...] = ()


class Ranked(Node, frozen=True):
    """An item whose rank, from 1, among those that `among` picks passes the test: the first vowel, odd positions."""

    test: Test
    from_end: bool = False
    among: Part = ANY


class Middle(Node, frozen=True):
    """An item with as many before it as after it."""


class Half(Node, frozen=True):
    """An item of the first or second half. One in the middle is in neither."""

    second: bool = False


class GroupEnd(Node, frozen=True):
    """The first or last piece of one of the world's own groups."""

    last: bool = False


class Like(Node, frozen=True):
    """This item's trait compared with the other's, to which `plus` is added first."""

    trait: Trait
    op: Op
    plus: int = 0


class Also(Node, frozen=True):
    """The other piece stands in this declared relation too or, if `denied`, does not."""

    where: Where
    denied: bool = False


class Related(Node, frozen=True):
    """An item with `times` others that stand `where`, are picked by `others` and compare with it by `like`."""

    where: Where
    others: Part = ANY
    like: Like | None = None
    times: Test = SOME
    steps: int = 1  # how far on a "next" or "previous" piece is
    also: Also | None = None


class Holds(Node, frozen=True):
    """A group in which the measure, taken of that group's pieces alone, passes the test."""

    measure: Count | Aggregate
    test: Test


class Inside(Node, frozen=True):
    """A piece of one of these groups."""

    groups: Groups


class Pieces(Node, frozen=True):
    which: Part = ANY


class Groups(Node, frozen=True):
    """The world's own groups; or, given `of`, the longest stretches of such pieces; or those of the grouping `by`."""

    of: Part | None = None
    which: Part = ANY
    by: str = ""


class Count(Node, frozen=True):
    items: Items = Pieces()


class Aggregate(Node, frozen=True):
    """Of no items, "least" is missing, "product" is one and the others are zero."""

    how: Literal["total", "most", "least", "different", "product"]
    trait: Trait
    items: Items = Pieces()


class Occurrences(Node, frozen=True):
    """How many times these pieces stand in a row. Occurrences may overlap."""

    pattern: tuple[Part, ...]


class Binary(Node, frozen=True):
    """The digits as a binary number."""


class Arithmetic(Node, frozen=True):
    """ "gap" is the difference without its sign. The right side of "mod" is a positive constant."""

    op: Literal["+", "-", "*", "gap", "mod", "gcd"]
    left: Number
    right: Number


class Is(Node, frozen=True):
    number: Number
    test: Test


class Compare(Node, frozen=True):
    op: Op
    left: Number
    right: Number


class Every(Node, frozen=True):
    items: Items
    which: Part


class Contains(Node, frozen=True):
    pattern: tuple[Part, ...]
    at: Literal["anywhere", "start", "end", "whole"] = "anywhere"


class Ordered(Node, frozen=True):
    """Each of the items compares so with the next of them: all the same, alternating, in order."""

    trait: Trait
    op: Op
    items: Items = Pieces()


class Shape(Node, frozen=True):
    """ "doubled" is two equal halves; "periodic" is two or more copies of one block."""

    name: ShapeName
    trait: Trait = "piece"


class Matches(Node, frozen=True):
    """The whole experiment matches this regular expression."""

    regex: str


class Throughout(Node, frozen=True):
    """The claim holds of every prefix, every suffix, or every so many pieces in a row, each taken as an experiment."""

    parts: Literal["prefix", "suffix"] | int
    claim: Part


class Joined(Node, frozen=True):
    how: Literal["if", "iff", "xor"]
    left: Part
    right: Part


Test: TypeAlias = Range | Remainder | OneOf | Special
Items: TypeAlias = Pieces | Groups
Number: TypeAlias = int | Count | Aggregate | Occurrences | Binary | Arithmetic
Which: TypeAlias = And | Or | Not | Kind | Ranked | Middle | Half | GroupEnd | Related | Holds | Inside
Claim: TypeAlias = And | Or | Not | Is | Compare | Every | Contains | Ordered | Shape | Matches | Throughout | Joined
Part: TypeAlias = Which | Claim

LENGTH = Count()


def family(kind: Kind) -> tuple[str, ...]:
    """All the values of the kind's attribute."""
    return kind.family or UNLISTED[kind.values[0]]


def walk(node: object) -> Iterator[Node]:
    """This node and all under it."""
    stack = [node]
    while stack:
        top = stack.pop()
        if isinstance(top, Node):
            yield top
            stack.extend(structs.astuple(top))
        elif isinstance(top, tuple):
            stack.extend(top)


def with_children(node: Any, change: Callable[[Any], Any]) -> Any:
    """The node or tuple with each of its fields changed. Anything else has none."""
    if isinstance(node, Node):
        return type(node)(*map(change, structs.astuple(node)))
    return tuple(map(change, node)) if isinstance(node, tuple) else node


def has(node: object, kind: Any) -> bool:
    """Whether it is or holds a node of this class, or of these."""
    return any(isinstance(each, kind) for each in walk(node))
