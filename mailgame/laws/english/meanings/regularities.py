"""Predicates of order and shape: "alternates", "is sorted", "is a palindrome"."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from mailgame.laws import tree as t
from mailgame.laws.english.meanings.amounts import tests_of
from mailgame.laws.english.meanings.inspection import is_plain, trait_between, trait_said
from mailgame.laws.english.meanings.lists import leaves
from mailgame.laws.english.meanings.nouns import changes_of_symbol
from mailgame.laws.english.sense import need, world
from mailgame.laws.english.values import Amount, Noun, Predicate, Several

_Order: TypeAlias = t.Op | Literal["rising", "falling"]
_STRICT_OR_NOT: dict[str, list[Any]] = {"rising": ["<=", "<"], "falling": [">=", ">"]}


def uniform(trait: Noun) -> Iterator[Predicate]:
    assert trait.trait
    yield Predicate("whole", t.Ordered(trait.trait, "="))


def monochrome() -> Iterator[Predicate]:
    need(world().attribute("colour"))
    return uniform(Noun(trait="colour"))


def alternating_between(nouns: Noun | Several) -> Predicate:
    kinds = [noun.items.which for noun in leaves(nouns) if is_plain(noun) and isinstance(noun.items, t.Pieces)]
    return Predicate("whole", t.Ordered(trait_between(*kinds), "!="))


def changes(amount: Amount) -> Iterator[Predicate]:
    return (Predicate("whole", t.Is(t.Count(changes_of_symbol().items), test)) for test in tests_of(amount))


def in_order(order: _Order, trait: Noun | None = None) -> Iterator[Predicate]:
    ops = _STRICT_OR_NOT.get(order, [order])
    return (Predicate("whole", t.Ordered(trait_said(trait), op)) for op in ops)


def in_alphabetical_order(op: _Order) -> Iterator[Predicate]:
    need(world().alphabet == t.LETTERS)
    return in_order(op)


def moving(order: _Order, trait: Noun | None = None) -> Iterator[Predicate]:
    return (replace(each, hedged=True) for each in in_order(order, trait))
