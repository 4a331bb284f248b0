"""Regular expressions, run as an automaton whose states are the bits of one integer. Nothing backtracks."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from mailgame.core.said import Text, said
from mailgame.laws import tree as t
from mailgame.laws.deferred import c, np
from mailgame.laws.exceptions import NotUnderstood
from mailgame.laws.rows import Column

MAX_STATES = 62
_REPEAT = re.compile(r"([*+?])\??|\{(\d{1,3})\}\??|\{(\d{0,3}),(\d{0,3})\}\??")
_CLASS = re.compile(r"\[(\^?)((?:[a-z0-9](?:-[a-z0-9])?)+)\]")


class _Part(NamedTuple):
    """Whether a part of the expression may be empty, and the states that it may begin and end with."""

    empty: bool = True
    first: int = 0
    last: int = 0


class Automaton:
    """Glushkov's construction: state 0 is the start, and each other state is one symbol of the expression."""

    def __init__(self, regex: str, alphabet: tuple[str, ...]) -> None:
        self._regex, self._at, self._work = regex, 0, 0
        self._alphabet = alphabet
        self.symbols: list[frozenset[str]] = [frozenset()]
        self._follow = [0]
        whole = self._choice(0)
        if self._at < len(regex):
            raise self._refusal(said("laws.pattern_brackets"))
        self._follow[0] = whole.first
        self._final = whole.last | whole.empty

    def _refusal(self, why: Text) -> NotUnderstood:
        return NotUnderstood(
            said("laws.bad_pattern", pattern=self._regex, why=why),
            details=[said("laws.pattern_signs")],
            suggestions=["it matches /^{}*{}+$/".format(*self._alphabet)],
        )

    def _choice(self, depth: int) -> _Part:
        empty, first, last = False, 0, 0
        while True:
            part = _Part()
            while self._regex[self._at : self._at + 1] not in ("", "|", ")"):
                part = self._then(part, self._repeated(depth))
            empty, first, last = empty or part.empty, first | part.first, last | part.last
            if not self._regex.startswith("|", self._at):
                return _Part(empty, first, last)
            self._at += 1

    def _link(self, last: int, first: int) -> None:
        for state in range(last.bit_length()):
            if last >> state & 1:
                self._follow[state] |= first

    def _then(self, a: _Part, b: _Part) -> _Part:
        self._link(a.last, b.first)
        return _Part(a.empty and b.empty, a.first | b.first * a.empty, b.last | a.last * b.empty)

    def _repeated(self, depth: int) -> _Part:
        start = self._at
        part = self._atom(depth)
        repeat = _REPEAT.match(self._regex, self._at)
        if not repeat:
            return part
        sign, exact, low, high = repeat.groups()
        if sign:
            least, most = int(sign == "+"), 1 if sign == "?" else None
        else:
            least, most = int(exact or low or 0), int(exact or high) if exact or high else None
        if most is not None and most < least:
            raise self._refusal(said("laws.pattern_backwards", repeat=repeat[0]))
        whole, ends, copies = _Part(), 0, max(least, 1) if most is None else most
        for copy in range(copies):
            if copy:
                self._at = start
                part = self._atom(depth)
            if most is None and copy == copies - 1:
                self._link(part.last, part.first)
            # An optional copy follows only the one before it, which keeps the links few.
            whole = self._then(whole, part)
            if copy + 1 >= least:
                ends |= whole.last
        self._at = repeat.end()
        return _Part(whole.empty or not least, whole.first, ends)

    def _atom(self, depth: int) -> _Part:
        self._work += 1
        if len(self.symbols) > MAX_STATES or self._work > 500 or depth > 20:
            raise self._refusal(said("laws.pattern_long", most=MAX_STATES))
        rest = self._regex[self._at :]
        if rest[0] == "(":
            self._at += 3 if rest.startswith("(?:") else 1
            part = self._choice(depth + 1)
            if not self._regex.startswith(")", self._at):
                raise self._refusal(said("laws.pattern_brackets"))
            self._at += 1
            return part
        if found := _CLASS.match(rest):
            spans = re.findall(r"(\w)(?:-(\w))?", found[2])
            inside = {symbol for symbol in self._alphabet for low, high in spans if low <= symbol <= (high or low)}
            if not inside:
                raise self._refusal(said("laws.pattern_foreign", part=found[0]))
            symbols, width = set(self._alphabet) - inside if found[1] else inside, found.end()
        elif rest[0] == "." or rest[:2] == "\\w" or (rest[:2] == "\\d" and "".join(self._alphabet).isdigit()):
            symbols, width = set(self._alphabet), 1 if rest[0] == "." else 2
        elif rest[0] in self._alphabet:
            symbols, width = {rest[0]}, 1
        else:
            raise self._refusal(said("laws.pattern_stopped", rest=rest))
        self._at += width
        self.symbols.append(frozenset(symbols))
        self._follow.append(0)
        state = 1 << (len(self.symbols) - 1)
        return _Part(False, state, state)

    def run(self, pieces: Sequence[Column]) -> Column:
        """Whether each experiment matches as a whole."""
        if c.is_unknown(pieces[0]):
            return self._run_by_state(pieces)
        states = np.ones(pieces[0].shape, "<u8")
        for column in pieces:
            octets = states.view(np.uint8)
            reached = self._tables[0].take(octets[..., ::8])
            for index in range(1, len(self._tables)):
                reached |= self._tables[index].take(octets[..., index::8])
            states = reached & self._entered.take(column)
        return (states & np.uint64(self._final) != 0).view(np.int8)

    def _run_by_state(self, pieces: Sequence[Column]) -> Column:
        """With a column for each state: a solver would need a case for every set of them."""
        states = range(len(self.symbols))
        enters = [(self._entered >> state & 1).astype(np.int8).take for state in states]
        sources = [[source for source in states if self._follow[source] >> state & 1] for state in states]
        active = [c.NO if state else c.YES for state in states]
        for column in pieces:
            active = [c.and_(c.mapped(enters[s], column), c.any_(active[each] for each in sources[s])) for s in states]
        return c.any_(active[state] for state in states if self._final >> state & 1)

    @cached_property
    def _entered(self) -> Column:
        """The states that each symbol may enter."""
        entered = np.zeros(len(self._alphabet) + 1, "<u8")
        for code, symbol in enumerate(self._alphabet, self._alphabet != t.DIGITS):
            entered[code] = sum(1 << at for at, symbols in enumerate(self.symbols) if symbol in symbols)
        return entered

    @cached_property
    def _tables(self) -> list[Column]:
        """For each eight states, those that any set of them leads to."""
        tables = []
        for start in range(0, len(self.symbols), 8):
            table = [0]
            for follow in self._follow[start : start + 8]:
                table += [states | follow for states in table]
            tables.append(np.array(table, "<u8"))
        return tables


automaton = lru_cache(maxsize=64)(Automaton)
