"""Text made harmless: on one line, and unable to pass for one of the server's marks."""

import re
import unicodedata
from typing import Any

from markupsafe import Markup, escape

from mailgame.core.marks import CLOSING_LINE
from mailgame.core.patterns import lazy

# A noncharacter stands in for a player's own backtick while ours are turned into quotes or code.
_THEIR_BACKTICK = "\ufdd0"
# Controls, line breaks, lone surrogates, and the overrides that would turn the rest of a line round.
_UNPRINTABLE = lazy("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
_BRACKETED = lazy(r"[\[［﹇]([^\[［﹇\]］﹈]*)[\]］﹈]")
# With a scheme, or a bare domain that is no part of a mail address.
_WEB_ADDRESS = lazy(
    r"""[a-z]{1,20}://[^\s<>"”&]*|(?<![\w@.+-])(?![\w.+-]*@)[\w.+-]*\w\.[^\W\d_]{2,}\b(?:[/?][^\s<>"”&]*)?""", re.I
)
_BETWEEN_TAGS = lazy(r"(?<=>)[^<>]+")
_TO_TYPE = lazy(r"`([^`]+)`")


def words_in(text: str) -> list[str]:
    """As a forgiving reader sees them: whatever their case or width, and whatever is hidden inside them."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) not in ("Cf", "Mn"))
    return re.findall(r"[^\W_]+", text.casefold())


_MARK_LETTERS = lazy(rf"mailgame|game\d+|{''.join(words_in(CLOSING_LINE))}")


def _unmarked(bracketed: re.Match[str]) -> str:
    inside = bracketed[1]
    is_mark = len(inside) > 4 and _MARK_LETTERS.fullmatch("".join(words_in(inside)))
    return f"({inside})" if is_mark else bracketed[0]


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)


def without_marks(text: str) -> str:
    return _BRACKETED.sub(_unmarked, text)


def plain(text: str) -> str:
    return without_marks(printable(text))


def verbatim(value: Any) -> Any:
    """JSON that may hold players' words, fit to be put into our sentences."""
    if isinstance(value, str):
        return printable(value).replace("`", _THEIR_BACKTICK)
    if isinstance(value, dict):
        return {key: verbatim(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [verbatim(item) for item in value]
    return value


def with_quotes(text: str) -> str:
    return _TO_TYPE.sub(r'"\1"', text) if "`" in text else text


def with_code(text: str, attributes: str) -> Markup:
    escaped = escape(text)
    return (
        Markup(_TO_TYPE.sub(lambda typed: f"<code {attributes}>{typed[1]}</code>", escaped)) if "`" in text else escaped
    )


def restored(part: str) -> str:
    """A finished part of a mail, with players' backticks back in it."""
    return part.replace(_THEIR_BACKTICK, "`")


def unlinked(text: str) -> str:
    """Without anything that a mail client would make into a link to the web."""
    return _WEB_ADDRESS.sub("(link)", text)


def unlinked_html(html: str) -> str:
    return _BETWEEN_TAGS.sub(lambda between: unlinked(between[0]), html)
