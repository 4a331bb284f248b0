"""A law, and the questions that a game asks of one."""

from collections.abc import Iterable
from random import Random

from msgspec import Struct

from mailgame.core.said import said
from mailgame.laws import tree as t
from mailgame.laws.algebra import both, negate
from mailgame.laws.deferred import engine, np
from mailgame.laws.exceptions import Inadmissible, LawError, Unsettled
from mailgame.laws.wording import wording
from mailgame.laws.worlds import World, world


class Law(Struct, frozen=True):
    """A law or a theory. It is stored as its tree, so a better parser never changes a running game."""

    world: str
    tree: t.Part

    def holds(self, experiment: str) -> bool:
        """Whether the experiment, written in any way, succeeds. Raises BadExperiment."""
        home = world(self.world)
        return bool(engine.truth(self.tree, home.rows([home.read(experiment)])).all())

    def __str__(self) -> str:
        """The server's own wording. It completes "An experiment succeeds exactly when ..."."""
        return wording(self.tree, world(self.world))


def counterexample(a: Law, b: Law, rng: Random | None = None, table: Iterable[str] = ()) -> str | None:
    """An experiment that the two laws mark differently, or None if they agree on the whole world.

    It is a listed word if one will do, then as short as can be, then random. Where the world is not `exhaustive`
    the proof is bounded by work. Past the bound `table` is tried, and then it raises Unsettled.
    """
    rng = rng or Random()
    found = sampled_counterexample(a, b, rng)
    home = world(a.world)
    if home.exhaustive or a.tree == b.tree:
        return found
    try:
        return _solve(home, t.Joined("xor", a.tree, b.tree), home.unsearched(found), rng) or found
    except Unsettled as error:
        found = found or min(
            (home.read(each) for each in table if a.holds(each) != b.holds(each)), key=home.length, default=""
        )
        if found:
            return found
        raise Unsettled(said("laws.unproved", why=error.said)) from None


def sampled_counterexample(a: Law, b: Law, rng: Random | None = None) -> str | None:
    """As `counterexample`, but quick: None proves nothing in a world that is not `exhaustive`."""
    if a.world != b.world:
        raise LawError(said("laws.two_worlds", one=a.world, other=b.world))
    if a.tree == b.tree:
        return None
    return _find(world(a.world), t.Joined("xor", a.tree, b.tree), rng or Random())


def seem_alike(a: Law, b: Law) -> bool:
    """Whether `sampled_counterexample` would find none."""
    differ = t.Joined("xor", a.tree, b.tree)
    return a.tree == b.tree or not any(engine.truth(differ, rows).any() for rows in world(a.world).search(differ))


def examples(law: Law, rng: Random | None = None) -> tuple[str, str]:
    """A success and a failure to open a game with. Raises Inadmissible if there is no such pair, or Unsettled."""
    home, rng = world(law.world), rng or Random()
    found = []
    for claim, succeeds in ((law.tree, False), (negate(law.tree), True)):
        # The very shortest examples say little, or else too much.
        roomy = t.Is(t.LENGTH, t.Range(rng.randint(home.telling[0], home.telling[-1]), None))
        example = _find(home, both(roomy, claim), rng) or _find(home, claim, rng)
        try:
            example = example or _solve(home, claim, home.unsearched(None), rng)
        except Unsettled as error:
            raise Unsettled(said("laws.seems_flat", succeeds=succeeds, why=error.said)) from None
        if example is None:
            raise Inadmissible(
                said("laws.flat", succeeds=succeeds),
                details=[said("laws.read_as", law=law), said("laws.checked", checked=home.checked)],
                suggestions=[f"it has an even number of {home.piece}s"],
            )
        found.append(example)
    return found[0], found[1]


def _solve(home: World, claim: t.Part, lengths: range, rng: Random) -> str | None:
    if not lengths:
        return None
    # Most comparisons end on the sample, and should not pay for loading the solver.
    from mailgame.laws.proof import shortest

    return shortest(home, claim, lengths, rng)


def _find(home: World, claim: t.Part, rng: Random) -> str | None:
    for rows in home.search(claim):
        if (marks := engine.truth(claim, rows)).any():
            hits = np.flatnonzero(np.broadcast_to(marks, rows.shape))
            return home.disguise(home.spell(rows, int(hits[rng.randrange(len(hits))])), claim, rng)
    return None
