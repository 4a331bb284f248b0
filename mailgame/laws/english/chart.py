"""An Earley parser that works out meanings as it goes, and may repair the text at a cost.

Lark's own Earley parser builds every tree first, and takes seconds. Here a meaning that makes no sense ends its parse
at once, and parses that mean the same merge. A word may be several terminals at once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from mailgame.laws import tree as t
from mailgame.laws.english.grammar import Grammar, Step
from mailgame.laws.english.values import Form

MAX_STEPS = 20_000
FAR = 10**9


class Repair(NamedTuple):
    how: Literal["skipped", "respelt", "supplied"]
    start: int = 0  # the tokens concerned
    end: int = 0
    word: str = ""


Repairs: TypeAlias = tuple[Repair, ...]


class Edge(NamedTuple):
    start: int
    end: int
    symbol: str
    value: Any = None  # None for a phrase that means nothing by itself
    cost: int = 0
    repairs: Repairs = ()


class Parse(NamedTuple):
    claim: t.Part
    cost: int
    repairs: Repairs


class Hop(Struct, frozen=True, gc=False):
    """A way to a position that reads nothing."""

    origin: int
    cost: int = 0
    repairs: Repairs = ()


class Beam(NamedTuple):
    """What bounds the search at each position."""

    width: int  # how far behind the cheapest a parse may fall
    steps: int
    ceilings: Sequence[int]  # what the text up to there may cost


# A rule part way through: the cost of the text so far, the rule's own cost, where it is, where it began, and its parts.
_Item: TypeAlias = tuple[int, int, Step, int, tuple[Any, ...], Repairs]
Meanings: TypeAlias = Callable[[str, tuple[Any, ...]], Iterable[tuple[Any, int, Repairs]]]


@lru_cache(maxsize=256)
def _union(sets: tuple[frozenset[str], ...]) -> frozenset[str]:
    return frozenset[str]().union(*sets)


def _handed_on(parts: tuple[Any, ...]) -> Any:
    """The value of a rule that has no meaning of its own."""
    for part in parts:
        if type(part) is not Form:
            return part
    return None


class TooTangled(Exception):
    """Finding every parse would take more than MAX_STEPS."""


class Chart:
    """`hops[k]` are the ways to position k. Without a beam every parse is found, whatever it costs."""

    def __init__(
        self,
        grammar: Grammar,
        edges: Iterable[Edge],
        hops: Sequence[Sequence[Hop]],
        mean: Meanings,
        beam: Beam | None = None,
    ) -> None:
        self._grammar, self._hops, self._mean, self._beam = grammar, hops, mean, beam
        self._steps_left = MAX_STEPS
        ending: dict[int, list[Edge]] = defaultdict(list)
        first: dict[int, set[str]] = defaultdict(set)
        # The most that the text before each position may cost, if something that starts there is to be afforded.
        self._ceilings = [-1 if beam else FAR] * len(hops)
        for edge in edges:
            ending[edge.end].append(edge)
            if beam:
                self._ceilings[edge.start] = max(self._ceilings[edge.start], beam.ceilings[edge.end] - edge.cost)
            first[edge.start].add(edge.symbol)
        starting = {at: grammar.begun_by(frozenset(symbols)) for at, symbols in first.items()}
        self._waiting: list[dict[str, list[_Item]]] = [defaultdict(list) for _ in hops]
        self._waiting[0]["start"] = [(0, 0, Step(), 0, (), ())]
        self._cheapest = [0, *[FAR + 1] * len(hops)]  # what the text up to each position costs at the least
        self._wanted: dict[int, dict[str, int]] = {}
        self._sources: dict[int, dict[str, list[tuple[Hop, list[_Item]]]]] = {}
        self.theories: list[Edge] = []  # each may begin and end anywhere
        self.reached = 0  # the last position that some parse got to
        # No rule waits for what cannot come, such as another world's words. Only a beam may skip words to reach it.
        self._onward: list[list[tuple[int, frozenset[str]]]] = [[] for _ in hops]
        for at in sorted(starting):
            for hop in hops[at]:
                self._onward[hop.origin].append((self._ceilings[at] - hop.cost, starting[at]))
        for end in range(len(hops)):
            if end in ending:
                self._complete(end, ending[end])
            if end in starting:
                self._predict(end, starting[end])

    def _predict(self, at: int, possible: frozenset[str]) -> None:
        """Notes what may begin here, and the least that the text before would then have cost."""
        sources = defaultdict(list)
        least: dict[str, int] = {}
        ceiling = self._ceilings[at]
        for hop in self._hops[at]:
            if hop.cost + self._cheapest[hop.origin] > ceiling:
                continue
            waiting = self._waiting[hop.origin]
            for symbol in waiting.keys() & possible:
                items = waiting[symbol]
                if (cost := hop.cost + items[0][0]) <= ceiling:
                    sources[symbol].append((hop, items))
                    if cost < least.get(symbol, FAR):
                        least[symbol] = cost
        wanted: dict[str, int] = {}
        unwanted, corners = set(possible), self._grammar.corners
        for name in sorted(least, key=least.__getitem__):
            if name in unwanted:
                fresh = corners[name] & unwanted
                unwanted -= fresh
                wanted |= dict.fromkeys(fresh, least[name])
        self._wanted[at], self._sources[at] = wanted, sources

    def _complete(self, end: int, edges: list[Edge]) -> None:
        """Finishes all that ends here, the cheapest first."""
        wanted, waiting, beam = self._wanted, self._waiting[end], self._beam
        # By the cost of the text so far: a symbol or a step, where it began, its value or parts, and its own cost.
        agenda: dict[int, list[tuple[Any, int, Any, int, Repairs]]] = defaultdict(list)
        for start, _, symbol, value, cost, repairs in edges:
            if symbol in wanted[start]:
                agenda[wanted[start][symbol] + cost].append((symbol, start, value, cost, repairs))
        if not agenda:
            return
        self.reached = end
        cheapest = self._cheapest[end] = min(agenda)
        limit = min(cheapest + beam.width, beam.ceilings[end]) if beam else FAR
        ahead = _union(tuple([symbols for most, symbols in self._onward[end] if cheapest <= most]))
        steps_left = beam.steps if beam else self._steps_left
        seen: dict[tuple[Any, int, Any], object] = {}
        while agenda and (total := min(agenda)) <= limit:
            for entry in agenda[total]:  # which grows meanwhile
                what, start, value, cost, repairs = entry
                steps_left -= 1
                if steps_left < 0:
                    if not beam:
                        raise TooTangled
                    # The cheapest that are left get as many steps again.
                    limit = total
                    if steps_left < -beam.steps:
                        return
                if seen.setdefault((what, start, value), entry) is not entry:
                    continue
                if type(what) is Step:
                    if what.onward:
                        item = (total, cost, what, start, value, repairs)
                        for symbol in ahead.intersection(what.onward):
                            waiting[symbol].append(item)
                    for alias in what.meanings:
                        if alias is None:
                            agenda[total].append((what.head, start, _handed_on(value), cost, repairs))
                            continue
                        for meaning, extra, guess in self._mean(alias, value):
                            agenda[total + extra].append((what.head, start, meaning, cost + extra, repairs + guess))
                    continue
                if what == "start":
                    self.theories.append(Edge(start, end, what, value, total, repairs))
                    continue
                parts, heads = () if value is None else (value,), wanted[start]
                for step in self._grammar.first_steps.get(what, ()):
                    is_alive = step.head in heads and (step.meanings or not ahead.isdisjoint(step.onward))
                    if is_alive and (onward := heads[step.head] + cost) <= limit:
                        agenda[onward].append((step, start, parts, cost, repairs))
                for hop, items in self._sources[start].get(what, ()):
                    added, since = hop.cost + cost, hop.repairs + repairs
                    for before, own, step, origin, earlier, mended in items:
                        if (onward := before + added) > limit:
                            break
                        step = step.onward[what]
                        if step.meanings or not ahead.isdisjoint(step.onward):
                            agenda[onward].append((step, origin, earlier + parts, own + added, mended + since))
            del agenda[total]
        self._steps_left = steps_left
