"""What each rule of the grammar means: a constant, or the function of that name in one of these modules.

A function takes the values of the rule's parts. It gives one meaning, or a list or generator of them with the likeliest
first. It may raise Senseless, and may call `doubt`.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from inspect import isfunction
from pkgutil import iter_modules
from typing import Any

from msgspec.structs import replace

from mailgame.laws.english.chart import Repair, Repairs
from mailgame.laws.english.meanings.constants import CONSTANTS
from mailgame.laws.english.repairs import GUESS
from mailgame.laws.english.values import SETTING, Form, Predicate, Relation, Senseless, Setting
from mailgame.laws.worlds import World

MODULES = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
FUNCTIONS: dict[str, Callable[..., Any]] = {
    name: function
    for module in MODULES
    for name, function in vars(module).items()
    if isfunction(function) and function.__module__ == module.__name__
}
_GUESSED = (Repair("supplied"),)
_Meaning = tuple[Any, int, Repairs]


class Interpreter:
    """Gives the chart each meaning with its cost, and remembers them for the length of one text."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._known: dict[tuple[str, tuple[Any, ...]], list[_Meaning]] = {}

    def guessed(self, name: str | None, parts: tuple[Any, ...]) -> list[_Meaning]:
        if name is None:
            return [(next((part for part in parts if not isinstance(part, Form)), None), 0, ())]
        if name.startswith("as_"):
            return [(CONSTANTS[name[3:]], 0, ())]
        if (found := self._known.get((name, parts))) is None:
            found = self._known[name, parts] = []
            with suppress(Senseless):
                found.extend(_meanings(FUNCTIONS[name], parts, Setting(self._world)))
        return found

    def sure(self, name: str | None, parts: tuple[Any, ...]) -> list[_Meaning]:
        return [meaning for meaning in self.guessed(name, parts) if not meaning[2]]


def _meanings(function: Callable[..., Any], parts: tuple[Any, ...], setting: Setting) -> Iterator[_Meaning]:
    SETTING.set(setting)
    # The form of a rule's verb is no argument: it becomes the form of the predicate.
    forms = [part for part in parts if isinstance(part, Form)]
    given = function(*(part for part in parts if not isinstance(part, Form)))
    for rank, value in enumerate(given if isinstance(given, list | Iterator) else [given]):
        if forms and isinstance(value, Predicate | Relation):
            value = replace(value, form=forms[0])
        yield value, rank + setting.rank + setting.doubt * GUESS, _GUESSED if setting.doubt else ()
