"""Loads grammars/laws.lark into the tables that the chart parser runs on.

Every `poll` is a new process, and Lark takes a second to load this grammar. So the part of Lark's syntax that the
file uses is read here, and a test holds the result against Lark's own.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from mailgame.core.resources import GRAMMARS

_SYMBOL = re.compile(r'/(?:\\.|[^/\\])+/|"[^"]+"|-> \w+|\w+|[()|?]')
_PIECE = re.compile(r"(\\.|[()|]|[^\\()|?]+(?!\?)|.)(\??)")


class Rule(NamedTuple):
    name: str
    symbols: tuple[str, ...]  # an unnamed terminal is written as in the file
    meaning: str | None


@dataclass(eq=False, slots=True)
class Step:
    """A point that several right sides of one rule share."""

    head: str = ""
    onward: dict[str, "Step"] = field(default_factory=dict)
    meanings: list[str | None] = field(default_factory=list)  # of those that are complete


@dataclass(eq=False)
class Grammar:
    rules: list[Rule]
    terminals: dict[str, list[str]]  # each terminal's phrases
    first_steps: dict[str, list[Step]]  # where the rules that begin with a symbol are, after it
    corners: dict[str, set[str]]  # the symbols that may begin each symbol, itself included
    begun: dict[str, set[str]]  # and those that each may begin

    @lru_cache(maxsize=1024)  # noqa: B019 - there is one grammar
    def begun_by(self, symbols: frozenset[str]) -> frozenset[str]:
        return frozenset[str]().union(*(self.begun[symbol] for symbol in symbols))


def expand(pattern: str) -> list[str]:
    """Every phrase of a regular expression that has only brackets, | and ?."""
    stack: list[tuple[list[str], list[str]]] = []
    done: list[str] = []
    current = [""]
    for text, optional in _PIECE.findall(pattern):
        if text == "(":
            stack.append((done, current))
            done, current = [], [""]
        elif text == "|":
            done, current = done + current, [""]
        else:
            options = [text.removeprefix("\\")]
            if text == ")":
                options, (done, current) = done + current, stack.pop()
            current = [head + tail for head in current for tail in options + [""] * len(optional)]
    return done + current


def _alternatives(symbols: Iterator[str]) -> list[tuple[tuple[str, ...], str | None]]:
    """The right sides up to a closing bracket, with every bracket and ? multiplied out."""
    done: list[tuple[tuple[str, ...], str | None]] = []
    current: list[tuple[str, ...]] = [()]
    before, meaning = current, None
    for symbol in symbols:
        if symbol == ")":
            break
        if symbol == "|":
            done += [(side, meaning) for side in current]
            current, meaning = [()], None
        elif symbol == "?":
            current = current + before
        elif symbol.startswith("->"):
            meaning = symbol[3:]
        else:
            options = [side for side, _ in _alternatives(symbols)] if symbol == "(" else [(symbol,)]
            before, current = current, [head + tail for head in current for tail in options]
    return done + [(side, meaning) for side in current]


@cache
def grammar() -> Grammar:
    source = re.sub(r"(?m)^ *(//|%).*\n", "", (GRAMMARS / "laws.lark").read_text(encoding="utf-8"))
    rules, patterns = [], {}
    for name, body in re.findall(r"(?m)^(\w+): (.*(?:\n +\|.*)*)", source):
        if name.isupper():
            patterns[name] = [each for each in _SYMBOL.findall(body) if each != "|"]
        else:
            rules += [Rule(name, *each) for each in dict.fromkeys(_alternatives(iter(_SYMBOL.findall(body))))]
    roots = {rule.name: Step(rule.name) for rule in rules}
    for name, symbols, meaning in rules:
        step = roots[name]
        for symbol in symbols:
            step = step.onward.get(symbol) or step.onward.setdefault(symbol, Step(name))
        step.meanings.append(meaning)
    symbols_used = {symbol for rule in rules for symbol in rule.symbols} | roots.keys()
    patterns |= {symbol: [symbol] for symbol in sorted(symbols_used) if symbol[0] in '/"'}
    terminals = {
        name: [phrase for each in sides for phrase in (expand(each[1:-1]) if each[0] == "/" else [each[1:-1]])]
        for name, sides in patterns.items()
    }
    first_steps, begun = defaultdict(list), defaultdict(set)
    for root in roots.values():
        for symbol, step in root.onward.items():
            first_steps[symbol].append(step)
    corners = {symbol: _corners(symbol, roots) for symbol in symbols_used}
    for symbol, beginnings in corners.items():
        for corner in beginnings:
            begun[corner].add(symbol)
    return Grammar(rules, terminals, dict(first_steps), corners, begun)


def _corners(symbol: str, roots: dict[str, Step]) -> set[str]:
    found, fresh = set[str](), {symbol}
    while fresh:
        found |= fresh
        fresh = set[str]().union(*(roots[each].onward for each in fresh if each in roots)) - found
    return found
