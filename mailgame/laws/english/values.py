"""What the parts of a sentence mean before they add up to a claim. All are hashable, so that equal parses merge."""

from __future__ import annotations

from enum import Enum, auto
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from mailgame.laws import tree as t


class Form(Enum):
    """Of a verb."""

    BASE = auto()
    FINITE = auto()
    ING = auto()

    __hash__ = object.__hash__  # Enum's own is slow


class Value(Struct, frozen=True, cache_hash=True):
    pass


class Relation(Value, frozen=True):
    """How a piece or a group stands to another, and compares with it."""

    where: t.Where | None = None
    like: t.Like | None = None
    steps: int = 1
    vague: bool = False  # "after" may be directly after, and "touching" may be each other or anything
    by_units: bool = False  # "the same number of pips", where "the same size" of a group may be its length
    form: Form | None = None  # if it is a verb


class Noun(Value, frozen=True):
    items: t.Items = t.Pieces()
    plural: bool = False
    row: tuple[t.Part, ...] = ()  # several pieces in a row, in place of `items`
    trait: t.Trait | None = None  # "colours", "different vowels": what is counted is values, not items
    unit: bool = False  # "pips": what is counted is the trait's total
    mutual: Relation | None = None  # "adjacent 1s", "pieces of the same colour"
    where: t.Where | None = None  # "other", "next": seen from the subject
    steps: int = 1  # how far on the next is
    apart: bool = False  # "that it does not touch": `where` is denied
    best: t.Like | None = None  # "longest"
    size: int = 0  # "first three": how many there must be
    place: bool = False  # "position", "end": it may follow "in" or "at"
    elided: bool = False  # "the last", "the others": they are whatever the subject is
    literal: bool = False  # a symbol or a row of them, which needs no article
    modified: bool = False  # a phrase follows it
    pun: bool = False  # "one", which may stand for another noun
    numeral: bool = False  # "two" as a kind, which is no adjective


PIECE, PIECES = Noun(), Noun(plural=True)


class Share(Value, frozen=True):
    """ "More than half"."""

    op: t.Op
    numerator: int
    denominator: int


Determiner: TypeAlias = Literal["bare", "a", "any", "single", "the", "every", "each", "all", "only", "another"]
# A number alone is left as an int: "two reds" may be exactly two or at least two.
Amount: TypeAlias = Determiner | int | t.Test | Share


class Quantified(Value, frozen=True):
    amount: Amount
    noun: Noun
    partitive: bool = False  # "two of the vowels"
    free: bool = False  # "any two"
    contrary: bool = False  # "all but one": the amount counts those of which the predicate is false


class Fact(Value, frozen=True):
    """A phrase that can only be had: "more 1s than 0s", "an even length"."""

    claim: t.Part
    apart: t.Part | None = None  # what a negation may deny in its place: "not as many"


class Several(Value, frozen=True):
    """Phrases, predicates or clauses joined by logic. "both" is an "and" that a negation takes whole."""

    how: Literal["and", "both", "or", "xor", "not"]
    parts: tuple[Any, ...]


End: TypeAlias = Literal["start", "end"]
Phrase: TypeAlias = Quantified | Fact | Several
Sort: TypeAlias = Literal[
    "whole",
    "together",
    "piece",
    "group",
    "number",
    "times",
    "mutual",
    "row",
    "several",
    "gap",
    "running",
    "outnumbers",
    "copy",
    "again",
]
# Stands for the subject in a predicate of the sorts "number" and "times". No text can ask for this count.
SUBJECT = t.Count(t.Pieces(t.Kind(())))


class Predicate(Value, frozen=True):
    """What is said of a subject. `sort` tells what `part` is:

    whole, together: a claim, which a subject other than the experiment takes as its own ("together" never one by one);
    piece, group: a `Which`; number: a claim about SUBJECT; times: the same, of how often the subject appears;
    mutual: a `Relation`; row: a pattern; several: a `Several` of predicates.
    """

    sort: Sort
    part: Any
    form: Form = Form.BASE
    mood: Literal["", "must", "may"] = ""
    denied: bool = False  # not yet applied to `part`, since a subject may take the negation for itself
    every: bool = False  # it has "all" inside any negation: "are not all red"
    hedged: bool = False  # a negation would leave it unclear: "not ... a single 0"
    apart: t.Part | None = None  # its parts joined by "or", which a negation may deny: "not ... 00 and 11"
    elided: bool = False  # its object leaves out a noun, which the subject has
    open_ended: bool = False  # "touching the table": a noun after "and" may be a second object
    line: t.Items | None = None  # the only groups that it can be said of


Subject: TypeAlias = Literal[
    "whole",
    "it",
    "they",
    "rest",
    "number",
    "items",
    "none",
    "fragment",
    "if",
    "after",
    "verdict",
    "there",
    "them",
    "echo",
    "loose",
    "bracketed",
]
Context: TypeAlias = Literal["", "asserted", "supposed"]


class Clause(Value, frozen=True):
    """A claim, and what its neighbours need to know of how it was put.

    Without a claim, it is `predicate` said of a pronoun, which waits for the clause before.
    """

    claim: t.Part | None
    subject: Subject = "items"
    predicate: Predicate | None = None
    amount: Amount = "the"  # of its subject
    echo: Any = None  # a subject that waits for the predicate before: "and so is the last"
    elided: bool = False  # its subject leaves out a noun, which the clause before has
    verdict: bool | None = None  # it says when an experiment succeeds, or when it fails
    only: Context = ""  # it means this only outside a condition, or only inside one

    @property
    def settled(self) -> t.Part:
        """The claim of a clause that no longer waits."""
        assert self.claim is not None
        return self.claim


class Auxiliary(Value, frozen=True):
    mood: Literal["", "must", "may"] = ""
    denies: bool = False
    always: bool = False


PLAIN, NEVER = Auxiliary(), Auxiliary("must", denies=True, always=True)


class Remark(Value, frozen=True):
    name: str
    about: tuple[Any, ...] = ()
