"""The Jinja environment. A template is named by its path, and may import its neighbours or the shared ones."""

import codecs
import os
import re
from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any
from zlib import crc32

import jinja2
from jinja2 import BaseLoader, Environment, StrictUndefined, Template, select_autoescape
from markupsafe import Markup
from msgspec import Struct

from mailgame.core.cache import prepared
from mailgame.core.errors import MailgameError
from mailgame.core.own_templates import from_either
from mailgame.core.phrasing import DIGIT_WORDS, counted, listed
from mailgame.core.resources import TEMPLATES
from mailgame.core.said import said
from mailgame.render import styles
from mailgame.render.plain import with_code, with_quotes

_PLAIN_TYPES = frozenset({str, Markup, int, bool})


def _seat_look(seat: int) -> tuple[str, str]:
    """The name of its hue, and its symbol."""
    from mailgame.drawing import seat_style  # A mail with no board need not load Pillow.

    style = seat_style(seat)
    return style.hue.dark.name.lower(), style.symbol


def _rot13(text: str) -> str:
    """ROT13 moves only letters, so digits are spelt out first."""

    def spelt(digits: re.Match[str]) -> str:
        gap = " " * text[digits.start() - 1 : digits.start()].isalpha()
        return gap + " ".join(DIGIT_WORDS[int(digit)] for digit in digits[0])

    return codecs.encode(re.sub(r"\d+", spelt, text), "rot13")


def _remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro that depends on its arguments alone. A board calls the same few hundreds of times."""
    cached = lru_cache(maxsize=512, typed=True)(macro)

    def call(*values: Any, **named: Any) -> str:
        is_plain = _PLAIN_TYPES.issuperset(map(type, (*values, *named.values())))
        return (cached if is_plain else macro)(*values, **named)

    return call


class _Loader(BaseLoader):
    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        file = Path(name)
        if not file.exists():
            raise MailgameError(f"The template {name} is missing: reinstall the package that it belongs to.")

        def compiled() -> CodeType:
            source = file.read_text(encoding="utf-8-sig")
            return environment.compile(styles.inlined(source) if name.endswith(".html.j2") else source, name, name)

        made_from = (file, Path(__file__), jinja2.__version__, *styles.SOURCES)
        code = prepared(f"template-{crc32(os.fsencode(name)):x}", compiled, *made_from)
        return Template.from_code(environment, code, globals or {})


@cache
def _nearest(name: str, parent: str) -> str:
    neighbour = Path(parent).parent / name
    return str(neighbour if neighbour.exists() else TEMPLATES / name)


class _Environment(Environment):
    def join_path(self, template: str, parent: str) -> str:
        return _nearest(template, parent)

    def getitem(self, obj: Any, argument: Any) -> Any:
        # For `map(attribute=...)` and its like. Jinja would first try a subscript, and catch the error.
        is_field = isinstance(obj, Struct) and argument in obj.__struct_fields__
        return getattr(obj, argument) if is_field else super().getitem(obj, argument)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is slow to copy, which every render does. Our globals never change.
        return {**self.globals, **(d or {})}


@cache
def _environment() -> Environment:
    environment = _Environment(
        loader=_Loader(),
        autoescape=select_autoescape(["html.j2", "page.j2"], default_for_string=False),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
    )
    environment.filters.update(
        rot13=_rot13,
        listed=listed,
        counted=counted,
        quoted=with_quotes,
        coded=lambda text: with_code(text, styles.look("typed")),
    )
    environment.globals.update(
        said=said,
        look=styles.look,
        media_queries=styles.media_queries,
        seat_look=_seat_look,
        remembered=_remembered,
    )
    return environment


@cache
def template(file: Path) -> Template:
    return _environment().get_template(str(file.resolve()))


def filled(file: Path, /, **variables: Any) -> str:
    return from_either(file, lambda version: template(version).render(variables))
