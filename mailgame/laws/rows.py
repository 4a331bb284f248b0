"""Many experiments of one length, held as one array for each position and trait."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import mod
from typing import Any, TypeAlias

from mailgame.laws.deferred import np

# An int8 array with an entry for each experiment, or anything that broadcasts to one. Truth is 0 or 1.
# In a proof it may be an `Unknown`, which has an array's operators.
Column: TypeAlias = Any


@dataclass(frozen=True)
class Rows:
    """The columns broadcast to `shape`. The whole world of pyramids gives each trait an axis of its own, so that a
    part of a law costs nothing for the traits that it does not mention.
    """

    world: Any  # a `Declared`, whose own functions take rows
    length: int
    shape: tuple[int, ...]
    traits: Mapping[str, Sequence[Column]]
    joins: Mapping[str, Sequence[Column]]  # whether each piece is in the "group", or the like, of the one before

    @cached_property
    def grouped(self) -> Sequence[Column]:
        """Whether each piece is in the group of the one before. Unless `joins` tells, a group is a run."""
        if "group" in self.joins:
            return self.joins["group"]
        return [np.int8(0), *((a == b).view(np.int8) for a, b in pairwise(self.traits["piece"]))]

    def at(self, trait: str, index: int) -> list[int]:
        """The codes of the experiment at this index of the flattened rows."""
        where = np.unravel_index(index, self.shape)
        return [column.item(*map(mod, where, column.shape)) for column in self.traits[trait]]

    def part(self, start: int, stop: int) -> "Rows":
        """These positions of each experiment, as experiments of their own."""
        traits = {name: columns[start:stop] for name, columns in self.traits.items()}
        joins = {name: [np.int8(0), *columns[start + 1 : stop]] for name, columns in self.joins.items()}
        return Rows(self.world, stop - start, self.shape, traits, joins)
