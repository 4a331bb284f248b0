"""How a meaning says that its parts make no sense together, or that it is only a guess."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from msgspec import Struct

from mailgame.laws.worlds import World

T = TypeVar("T")
P = ParamSpec("P")


class Setting(Struct):
    world: World
    doubt: int = 0
    rank: int = 0


SETTING: ContextVar[Setting] = ContextVar("setting")


def world() -> World:
    return SETTING.get().world


def doubt(condition: object = True, degree: int = 1) -> None:
    """What the present rule yields from here on is a guess: it may be offered, but never played."""
    if condition:
        SETTING.get().doubt = max(SETTING.get().doubt, degree)


def unlikely(condition: object = True) -> None:
    """What the present rule yields from here on is listed after its rivals. It still counts as a reading."""
    if condition:
        SETTING.get().rank = 3


class Senseless(Exception):
    """These parts mean nothing together, which ends this parse and no other."""


def need(condition: object) -> None:
    if not condition:
        raise Senseless


def expect(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise Senseless
    return value


def sole(options: Iterable[T]) -> T:
    found = list(options)
    need(len(found) == 1)
    return found[0]


def likeliest(options: Iterable[T]) -> T:
    for option in options:
        return option
    raise Senseless


def attempt(meanings: Callable[P, Iterable[T]], *args: P.args, **kwargs: P.kwargs) -> list[T]:
    """The meanings that it gives before it finds the rest senseless."""
    found: list[T] = []
    with suppress(Senseless):
        found.extend(meanings(*args, **kwargs))
    return found
