"""`commands.lark`, fed a word at a time."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedToken
from msgspec import Struct

from mailgame.core.lalr import lalr_parser
from mailgame.core.patterns import lazy
from mailgame.core.resources import GRAMMARS
from mailgame.reading.near_misses import slips

GRAMMAR = GRAMMARS / "commands.lark"
_WORD = lazy(r"([a-z]+)(?:(?! =\S) ?([:=]) ?| |\Z|(?=#?[0-9]+\Z))", re.I | re.A)
_NUMBER = lazy(r"(?:#|no\.? )? ?([0-9]{1,9})[,:]?(?: |\Z)", re.I)


class Phrase(Struct, frozen=True):
    rule: str
    opening: str
    """The keywords, in lower case."""
    number: int | None
    rest: str
    marked: bool
    """A colon stood before `rest`, so it is no sentence."""


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(re.findall(r'"([a-z]+)"', GRAMMAR.read_text(encoding="utf-8")))


@cache
def _parser() -> Lark:
    return lalr_parser(GRAMMAR, lexer="basic")


def parse_phrase(line: str) -> Phrase | None:
    first = _WORD.match(line)
    # Most mail is one move, and should not have to wait for the parser to be built.
    return _walk(line)[0] if first and first[1].lower() in _vocabulary() else None


def respellings(line: str) -> list[str]:
    """The line with the word at which it stops being a command changed to each keyword that is a slip away."""
    word = _WORD.match(line)
    if word is None or not (word[1].lower() in _vocabulary() or slips(word[1].lower(), _vocabulary())):
        return []
    _, position, expected = _walk(line)
    word = _WORD.match(line, position)
    return [line[:position] + near + line[word.end(1) :] for near in slips(word[1].lower(), expected)] if word else []


def _walk(line: str) -> tuple[Phrase | None, int, frozenset[str]]:
    """The phrase; or else where the line went wrong, and the keywords that would have fitted there."""
    parser: Any = _parser().parse_interactive()
    keywords: list[str] = []
    position, number, rest, marked = 0, None, "", False
    while True:
        expected = parser.choices()  # Lark names a keyword's terminal by its capitals.
        word = _WORD.match(line, position)
        if word and word[1].lower() in _vocabulary() and word[1].upper() in expected:
            keywords.append(word[1].lower())
            kind, position, marked = word[1].upper(), word.end(), bool(word[2])
        elif "NUMBER" in expected and (digits := _NUMBER.match(line, position)):
            kind, position, number = "NUMBER", digits.end(), int(digits[1])
        elif "REST" in expected and position < len(line):
            kind, position, rest = "REST", len(line), line[position:]
        elif position == len(line):
            kind = "$END"
        else:
            return None, position, _vocabulary() & {name.lower() for name in expected if name.isupper()}
        try:
            if tree := parser.feed_token(Token(kind, "")):
                return Phrase(str(tree.data), " ".join(keywords), number, rest, marked), position, frozenset()
        except UnexpectedToken:  # Rules that end alike share their choices, so not every choice fits.
            return None, position, frozenset()
