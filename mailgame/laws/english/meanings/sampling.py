"""For the few meanings that depend on what their parts say of the whole world."""

from random import Random

from mailgame.laws import limits
from mailgame.laws import tree as t
from mailgame.laws.english.values import need, world
from mailgame.laws.law import Law, sampled_counterexample


def seem_alike(one: t.Part, other: t.Part) -> bool:
    home = world()
    need(all(limits.can_be_judged(claim, home) for claim in (one, other)))
    return sampled_counterexample(Law(home.name, one), Law(home.name, other), Random(0)) is None
