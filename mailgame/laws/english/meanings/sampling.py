"""For the few meanings that depend on what their parts say of the whole world."""

from mailgame.laws import law, limits
from mailgame.laws import tree as t
from mailgame.laws.english.values import need, world


def seem_alike(one: t.Part, other: t.Part) -> bool:
    home = world()
    need(all(limits.can_be_judged(claim, home) for claim in (one, other)))
    return law.seem_alike(law.Law(home.name, one), law.Law(home.name, other))
