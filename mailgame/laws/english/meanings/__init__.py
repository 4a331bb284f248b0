"""What each rule of the grammar means. After its arrow stands a function of these modules, or "as_" and a constant.

A function takes the values of the rule's parts. It gives one meaning, or a list or generator of them with the likeliest
first. It may raise Senseless, and may call `doubt`. It is not called with a part that is not of the class it asks for.

More words may follow the name, each after "__": a constant, which the function takes before the parts; "swapped", if
it takes the first two parts the other way round; "guess", if all that it gives is one; and another function, which
takes each meaning so far.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from importlib import import_module
from inspect import isfunction
from pkgutil import iter_modules
from typing import Any, NamedTuple

from msgspec.structs import replace

from mailgame.laws.english.chart import Meanings, Repair, Repairs
from mailgame.laws.english.meanings.constants import CONSTANTS
from mailgame.laws.english.repairs import GUESS
from mailgame.laws.english.sense import SETTING, Senseless, Setting
from mailgame.laws.english.values import Form, Noun, Predicate, Quantified, Relation, Several
from mailgame.laws.worlds import World

MODULES = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
FUNCTIONS: dict[str, Callable[..., Any]] = {
    name: function
    for module in MODULES
    for name, function in vars(module).items()
    if isfunction(function) and function.__module__ == module.__name__
}
_GUESSED = (Repair("supplied"),)
_REMEMBERED = 8192
_Priced = tuple[Any, int, Repairs]


class Meaning(NamedTuple):
    function: Callable[..., Any]
    constants: tuple[Any, ...]
    is_swapped: bool
    is_guess: bool
    afterwards: list[Callable[[Any], Any]]
    classes: list[tuple[int, type]]  # what the argument in each of these places must be


@cache
def meaning(name: str) -> Meaning:
    head, *words = re.sub("^as_", "constant__", name).split("__")
    function = FUNCTIONS[head]
    constants = tuple(CONSTANTS[word] for word in words if word in CONSTANTS)
    afterwards = [FUNCTIONS[word] for word in words if word not in (*CONSTANTS, "swapped", "guess")]
    asked = map(function.__annotations__.get, function.__code__.co_varnames[: function.__code__.co_argcount])
    classes = [(at, kind) for at, kind in enumerate(asked) if kind in (Noun, Quantified, Several)]
    return Meaning(function, constants, "swapped" in words, "guess" in words, afterwards, classes)


@cache
def interpreter(world: World, guessing: bool) -> Meanings:
    """Gives the chart each meaning with its cost. Texts have many phrases in common, so the latest are remembered."""
    return lru_cache(_REMEMBERED)(partial(_worked_out, world) if guessing else partial(_sure, interpreter(world, True)))


def _sure(guessed: Meanings, name: str, parts: tuple[Any, ...]) -> list[_Priced]:
    return [each for each in guessed(name, parts) if not each[2]]


def _each(given: Any) -> Iterable[Any]:
    return given if type(given) is list or hasattr(given, "__next__") else [given]


def _worked_out(world: World, name: str, parts: tuple[Any, ...]) -> list[_Priced]:
    # The form of a rule's verb is no argument: it becomes the form of the predicate.
    values = [part for part in parts if type(part) is not Form]
    form = next(part for part in parts if type(part) is Form) if len(values) < len(parts) else None
    function, constants, is_swapped, is_guess, afterwards, classes = meaning(name)
    values = [*constants, *(values[1::-1] + values[2:] if is_swapped else values)]
    for at, kind in classes:
        if at < len(values) and type(values[at]) is not kind:
            return []
    SETTING.set(setting := Setting(world, is_guess))
    found: list[_Priced] = []
    try:
        given = _each(function(*values))
        for then in afterwards:
            given = [value for earlier in given for value in _each(then(earlier))]
        for rank, value in enumerate(given):
            if form and isinstance(value, (Predicate, Relation)):
                value = replace(value, form=form)
            found.append((value, rank + setting.rank + setting.doubt * GUESS, _GUESSED if setting.doubt else ()))
    except Senseless:
        pass
    return found
