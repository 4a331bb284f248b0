"""Many experiments of one length, held as one array for each position and trait."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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

    def part(self, start: int, stop: int) -> "Rows":
        """These positions of each experiment, as experiments of their own."""
        traits = {name: columns[start:stop] for name, columns in self.traits.items()}
        joins = {name: [np.int8(0), *columns[start + 1 : stop]] for name, columns in self.joins.items()}
        return Rows(self.world, stop - start, self.shape, traits, joins)
