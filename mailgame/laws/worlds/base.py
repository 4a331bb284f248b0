"""A world's experiments: how they are typed, listed, searched and drawn."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import prod
from random import Random
from typing import TYPE_CHECKING, ClassVar

from mailgame.core.said import Text, said
from mailgame.laws import tree as t
from mailgame.laws.declarations import Declared, Link
from mailgame.laws.deferred import engine, np
from mailgame.laws.exceptions import BadExperiment
from mailgame.laws.rows import Column, Rows

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mailgame.drawing import Canvas, Colour

_MANY = 16_000


class Batch:
    """Canonical experiments of any lengths, made ready once for marking under many laws."""

    def __init__(self, world: "World", experiments: Sequence[str]) -> None:
        self.experiments = tuple(experiments)
        by_length = defaultdict(list)
        for index, experiment in enumerate(experiments):
            by_length[world.length(experiment)].append(index)
        self._parts = [(np.array(at), world.rows([experiments[i] for i in at])) for at in by_length.values()]

    def marks(self, claim: t.Part) -> "NDArray[np.bool_]":
        marks = np.empty(len(self.experiments), np.bool_)
        for at, rows in self._parts:
            marks[at] = engine.evaluate(claim, rows)
        return marks


class World(Declared, ABC):
    name: str
    longest: int
    example: str
    inviting: tuple[str, ...]  # experiments to suggest, before all the rest
    description: Text  # of an experiment, for a new player
    checked: str  # completes "checked on ..."
    exhaustive = True  # whether `search` covers every experiment
    sweep_time: float  # milliseconds for one operation at every position of all that `search` covers
    short: range  # the lengths at which generated laws are told apart and judged fair
    samples: tuple[str, ...]  # theories to show a player, the simplest first
    telling: range  # the lengths at which an opening example says enough, and not too much

    lacks: ClassVar[Mapping[str, str]] = {}  # what players look for and its pieces do not have, and the words for it
    found_in: ClassVar[Mapping[str, str]] = {}  # the world whose pieces do have it
    featured: frozenset[str] = frozenset()  # the `features` that most generated laws should be about
    piece_bytes = 300  # about what a piece adds to a picture, which bounds how many are drawn
    shape: re.Pattern[str] | None = None  # of a line that was meant as an experiment, so that its fault is explained

    def length(self, experiment: str) -> int:
        """How many pieces a canonical experiment has."""
        return len(experiment)

    @property
    def is_pictured(self) -> bool:
        return type(self).draw is not World.draw

    def draw(self, experiment: str, felt: "Colour") -> "Canvas | None":
        """A picture of the experiment on this background, at most 150 px wide."""
        return None

    @abstractmethod
    def read(self, text: str) -> str:
        """The canonical form of an experiment, however it is written. Raises BadExperiment."""

    @abstractmethod
    def rows(self, experiments: Sequence[str]) -> Rows:
        """Canonical experiments, all of one length, as the engine takes them."""

    @abstractmethod
    def every(self, length: int) -> Rows:
        """Every experiment of this many pieces; in `words`, every listed word."""

    @abstractmethod
    def spell(self, rows: Rows, index: int) -> str:
        """The experiment at this index of the flattened rows."""

    def spread(self, length: int) -> Sequence[str]:
        """A few hundred experiments that stand for all of a short length. Generated laws are named by them."""
        rows = self.every(length)
        return [self.spell(rows, index) for index in range(prod(rows.shape))]

    def typical(self, length: int) -> Rows:
        """The experiments of a short length by which a generated law is judged fair."""
        return self.every(length)

    def batch(self, experiments: Sequence[str]) -> Batch:
        return Batch(self, experiments)

    def marks(self, claim: t.Part, experiments: Sequence[str]) -> "NDArray[np.bool_]":
        """Whether each of these canonical experiments succeeds."""
        return self.batch(experiments).marks(claim)

    def search(self, claim: t.Part) -> Iterator[Rows]:
        """All that a claim is checked on, the best counterexamples first."""
        return map(self.every, range(1, self.longest + 1))

    def unsearched(self, found: str | None) -> range:
        """The lengths at which `search` may have missed an experiment that is better than the one that it found."""
        return range(0)

    def unknown(self, one_of: Callable[[Column], Column]) -> Rows:
        """Any experiment of the greatest length, for a solver. `one_of` gives a column that has one of the values."""
        raise NotImplementedError(f"{self.name} is searched whole")

    def disguise(self, experiment: str, claim: t.Part, rng: Random) -> str:
        """Another experiment as good as this one for the claim, if the search leans to some of them."""
        return experiment

    def is_described(self, text: str) -> bool:
        """Whether a sentence tells of the pieces of an experiment, though perhaps not so that it can be read."""
        return False

    def refuse(self, reason: Text, *meant: str) -> BadExperiment:
        """Those of `meant` that can be read are suggested."""
        return BadExperiment(reason, suggestions=meant)

    def tidy(self, text: str) -> str:
        if len(text) > 500:
            raise self.refuse(said("laws.experiment_far_too_long", most=self.longest, piece=self.piece))
        return unicodedata.normalize("NFKC", text).lower().strip().strip("\"'`“”‘’«»*.!?()[] ")

    def check_length(self, length: int) -> None:
        if not 1 <= length <= self.longest:
            raise self.refuse(said("laws.experiment_length", most=self.longest, piece=self.piece, length=length))


class Strings(World):
    """A world whose pieces are the symbols of an alphabet."""

    relations: ClassVar = {"beside": Link("touch")}
    origin: int  # the character whose code is zero

    def of_symbols(self, columns: Iterable[Column]) -> Rows:
        """From a column of codes for each position."""
        pieces = list(columns)
        return Rows(self, len(pieces), pieces[0].shape, {"piece": pieces}, {})

    @cache  # noqa: B019 - there is one of each world
    def every_string(self, length: int) -> Rows:
        """Where there are many, each half of a string has an axis, so most work is done on the halves alone."""
        base, first = len(self.alphabet), np.int8(ord(self.alphabet[0]) - self.origin)
        if base**length < _MANY:
            return self.of_symbols(combinations(base, length) + first)
        left, right = (combinations(base, half) + first for half in (length // 2, length - length // 2))
        return Rows(self, length, (left.shape[1], right.shape[1]), {"piece": [*left[:, :, None], *right[:, None]]}, {})

    def rows(self, experiments: Sequence[str]) -> Rows:
        codes = np.frombuffer("".join(experiments).encode("ascii"), np.int8).reshape(len(experiments), -1)
        return self.of_symbols(np.ascontiguousarray(codes.T) - np.int8(self.origin))

    def unknown(self, one_of: Callable[[Column], Column]) -> Rows:
        (codes,) = self.rows(self.alphabet).traits["piece"]
        return self.of_symbols([one_of(codes) for _ in range(self.longest)])

    def spell(self, rows: Rows, index: int) -> str:
        return "".join(chr(code + self.origin) for code in rows.at("piece", index))


def combinations(base: int, length: int) -> Column:
    """Every row of `length` numbers below `base`, as a matrix with a row for each position."""
    return np.indices((base,) * length, np.int8).reshape(length, base**length)
