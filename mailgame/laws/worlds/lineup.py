"""A world whose experiments are a few pieces in a row. From its declarations follow all its experiments."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from random import Random
from typing import ClassVar, NamedTuple

from mailgame.core.said import said
from mailgame.laws import tree as t
from mailgame.laws.deferred import c, np
from mailgame.laws.rows import Column, Rows
from mailgame.laws.worlds.base import World, combinations

# A world of so many experiments is searched whole. In a greater one the solver takes the lengths that have more.
_MOST_IN_ALL, _MOST_OF_A_LENGTH = 5_000_000, 300_000
_SPREAD, _DRAWN = 288, 3000
_SMALL_WORDS = {"a", "an", "the", "of", "and", "then"}


class Placing(NamedTuple):
    """One way to put a piece down, and the marks around its symbol that spell it."""

    before: str = " "
    after: str = ""
    values: tuple[str, ...] = ()  # of the attributes that it settles
    joins: tuple[str, ...] = ()  # "group", and any grouping in which it joins the piece before
    follows: str = ""  # a value that the piece before must have
    weight: int = 1  # how often it is used in the experiments that stand for the rest


class Lineup(World):
    """Its `identity` lists the attributes that a piece has of itself, in any combination."""

    longest = 5
    wholes = "row|line|sequence|pattern|set"
    sweep_time, short, telling = 0.3, range(1, 6), range(2, 4)
    symbols: ClassVar[Mapping[str, tuple[str, ...]]]  # how each piece is written, with its values
    placings: tuple[Placing, ...] = (Placing(),)

    def __init__(self) -> None:
        placings = self.placings
        # What each placing comes to after each other, and last at the start: one that cannot be is put down apart.
        self._settled = [[self._settle(before, wanted) for wanted in placings] for before in (*placings, None)]
        self._counts, ways = [], [0] * len(placings) + [1]
        for length in range(1, self.longest + 1):
            ways = [sum(n for n, row in zip(ways, self._settled, strict=False) if at in row) for at in self._placed]
            self._counts.append(sum(ways) * len(self.symbols) ** length)
        self.checked = f"all {sum(self._counts):,} experiments"
        self.exhaustive = sum(self._counts) <= _MOST_IN_ALL
        self._swept = sum(self.exhaustive or count <= _MOST_OF_A_LENGTH for count in self._counts)

    @property
    def _placed(self) -> range:
        return range(len(self.placings))

    def _settle(self, before: Placing | None, wanted: Placing) -> int:
        if not wanted.joins or (before and wanted.follows in ("", *before.values)):
            return self.placings.index(wanted)
        return next(at for at, each in enumerate(self.placings) if each.after == wanted.after and not each.joins)

    @cached_property
    def _tokens(self) -> dict[str, tuple[int, ...]]:
        """Each piece as it is spelt, with the number of its placing and the codes of its `identity`."""
        return {
            placing.before + symbol + placing.after: (at, *self._identity_codes(values))
            for at, placing in enumerate(self.placings)
            for symbol, values in self.symbols.items()
        }

    def _identity_codes(self, values: Sequence[str]) -> list[int]:
        codes = {self.owners[value].trait: self.codes[value] for value in values}
        return [codes[trait] for trait in self.identity]

    @cached_property
    def _spellings(self) -> dict[tuple[int, ...], str]:
        return {codes: token for token, codes in self._tokens.items()}

    @cached_property
    def _token(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self._tokens, key=len, reverse=True))))

    @cached_property
    def _by_placing(self) -> tuple[dict[str, Column], dict[str, Column]]:
        """Tables from a placing's number to the traits that it settles, and to its joins."""
        placings = self.placings
        values = zip(*(each.values for each in placings), strict=True)
        names = {name for each in placings for name in each.joins}
        return (
            {self.owners[row[0]].trait: np.array([self.codes[each] for each in row], np.int8) for row in values},
            {name: np.array([name in each.joins for each in placings], np.int8) for name in names},
        )

    def _assembled(self, shape: tuple[int, ...], placed: Sequence[Column], *identity: Sequence[Column]) -> Rows:
        traits = {"placing": placed, **dict(zip(self.identity, identity, strict=True))}
        values, joins = self._by_placing
        traits |= {trait: [c.mapped(table.take, each) for each in placed] for trait, table in values.items()}
        joined = {name: [c.NO, *(c.mapped(table.take, each) for each in placed[1:])] for name, table in joins.items()}
        return Rows(self, len(placed), shape, traits, joined)

    def _made_possible(self, wanted: Sequence[Column]) -> list[Column]:
        table, placed = np.array(self._settled, np.int8).ravel(), [np.int8(len(self.placings))]
        for each in wanted:
            placed.append(c.mapped(table.take, placed[-1].astype(np.int16) * np.int16(len(self.placings)) + each))
        return placed[1:]

    def laid_out(self, experiment: str) -> list[tuple[Placing, str]]:
        """The placing and the symbol of each piece of a canonical experiment."""
        placed = ((self.placings[self._tokens[token][0]], token) for token in self._token.findall(" " + experiment))
        return [(each, token.removeprefix(each.before).removesuffix(each.after)) for each, token in placed]

    def length(self, experiment: str) -> int:
        return len(self._token.findall(" " + experiment))

    def read(self, text: str) -> str:
        """Pieces as their symbols, or in the words for their values. A world with several placings reads its own."""
        symbols = {symbol.lower(): symbol for symbol in self.symbols}
        by_values = {frozenset(values): symbol for symbol, values in self.symbols.items()}
        named = {
            word + ending: values[0]
            for each in self.attributes
            for words, values in each.kinds.items()
            for word in words.split("|")
            for ending in ("", "s")
            if each.trait in self.identity
        }
        row: list[str] = []
        begun: dict[str, str] = {}
        for word in re.findall(r"[^\s,;]+", self.tidy(text)):
            if word in symbols and not begun:
                row.append(symbols[word])
            elif word in named and named[word] not in begun.values() and len(begun) < len(self.identity):
                begun[word] = named[word]
                if symbol := by_values.get(frozenset(begun.values())):
                    row, begun = [*row, symbol], {}
            elif word not in _SMALL_WORDS and word not in self.pieces.split("|"):
                raise self.refuse(said("laws.lineup_stray", piece=self.piece, stray=repr(word), how=self.description))
        if begun:
            stray = repr(" ".join(begun))
            raise self.refuse(said("laws.lineup_stray", piece=self.piece, stray=stray, how=self.description))
        self.check_length(len(row))
        return " ".join(row)

    def rows(self, experiments: Sequence[str]) -> Rows:
        tokens = self._token.findall(" " + " ".join(experiments))
        codes = np.array([self._tokens[token] for token in tokens], np.int8)
        columns = codes.reshape(len(experiments), -1, codes.shape[1]).T.copy()
        return self._assembled((len(experiments),), *map(list, columns))

    def spell(self, rows: Rows, index: int) -> str:
        codes = (rows.at(trait, index) for trait in ("placing", *self.identity))
        return self._spelt(zip(*codes, strict=True))

    @cached_property
    def _bases(self) -> list[int]:
        """How many values each attribute of the `identity` has."""
        return [len(self.kinds_of(trait)) for trait in self.identity]

    def every(self, length: int) -> Rows:
        return _every(self, length)

    def listed(self, length: int) -> Rows:
        """The placings have one axis, and so has each attribute, so a law costs nothing for what it leaves out."""
        wanted = combinations(len(self.placings), length)
        layouts = wanted[:, (np.array(self._made_possible(list(wanted))) == wanted).all(axis=0)]
        axes = [layouts, *(combinations(base, length) + np.int8(1) for base in self._bases[::-1])]
        shape = tuple(axis.shape[1] for axis in axes)
        placed, *identity = (
            list(axis.reshape(length, *(size if at == own else 1 for at, size in enumerate(shape))))
            for own, axis in enumerate(axes)
        )
        return self._assembled(shape, placed, *identity[::-1])

    def spread(self, length: int) -> Sequence[str]:
        tokens = list(self._tokens.values())
        if self._counts[length - 1] <= _SPREAD:
            rows = [row for row in product(tokens, repeat=length) if list(row) == self._possible(row)]
        else:
            rng, weights = Random(length), [self.placings[token[0]].weight for token in tokens]
            rows = [tuple(self._possible(rng.choices(tokens, weights, k=length))) for _ in range(_SPREAD)]
        return list(map(self._spelt, rows))

    def _spelt(self, pieces: Iterable[tuple[int, ...]]) -> str:
        return "".join(self._spellings[piece] for piece in pieces)[1:]

    def _possible(self, tokens: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
        row, before = [], -1
        for wanted, *identity in tokens:
            row.append((before := self._settled[before][wanted], *identity))
        return row

    def typical(self, length: int) -> Rows:
        return self.every(length) if self.exhaustive else _drawn(self, length, False)

    def drawn(self, length: int, lopsided: bool) -> Rows:
        """Random experiments. Where they are `lopsided` each has its own few favourites, so extremes are common."""
        rng = np.random.default_rng(length)
        columns = []
        for weights in ([each.weight for each in self.placings], *([1] * base for base in self._bases)):
            chosen = rng.choice(len(weights), (length, _DRAWN), p=np.divide(weights, sum(weights))).astype(np.int8)
            if lopsided:
                favourites = rng.integers(rng.integers(1, 2 * length, _DRAWN).clip(max=length), size=chosen.shape)
                chosen = np.take_along_axis(chosen, favourites, 0)
            columns.append(chosen)
        wanted, *identity = columns
        return self._assembled((_DRAWN,), self._made_possible(list(wanted)), *(list(each + c.YES) for each in identity))

    def search(self, claim: t.Part) -> Iterator[Rows]:
        yield from map(self.every, range(1, self._swept + 1))
        yield from (_drawn(self, length, True) for length in self.unsearched(None))

    def unsearched(self, found: str | None) -> range:
        return range(self._swept + 1, self.longest + 1 if found is None else self.length(found))

    def unknown(self, one_of: Callable[[Column], Column]) -> Rows:
        options = [np.arange(len(self.placings)), *(np.arange(1, base + 1) for base in self._bases)]
        pieces = [
            [one_of(each.astype(np.int8)) if len(each) > 1 else np.int8(each[0]) for each in options]
            for _ in range(self.longest)
        ]
        wanted, *identity = zip(*pieces, strict=True)
        return self._assembled((1,), self._made_possible(wanted), *identity)


_every, _drawn = cache(Lineup.listed), cache(Lineup.drawn)
