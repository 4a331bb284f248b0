"""Words for how one piece stands to another: "before", "next to", "in a row"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import tree as t
from mailgame.laws.english.values import Form, Predicate, Relation, need, world

INVERSE: dict[t.Where | None, t.Where] = {
    "next": "previous",
    "previous": "next",
    "later": "earlier",
    "earlier": "later",
}
_DIRECT: dict[t.Where | None, t.Where] = {
    "later": "next",
    "earlier": "previous",
    "next": "next",
    "previous": "previous",
}
_DISTANT: dict[t.Where | None, t.Where] = {
    "later": "later",
    "earlier": "earlier",
    "next": "later",
    "previous": "earlier",
}


def directly(relation: Relation) -> Relation:
    return Relation(_DIRECT[relation.where])


def somewhere(relation: Relation) -> Relation:
    return Relation(_DISTANT[relation.where])


def steps_away(steps: int, relation: Relation) -> Relation:
    need(0 < steps < world().longest and relation.where in ("later", "earlier"))
    return Relation(_DIRECT[relation.where], steps=steps)


def participle(verb: Relation) -> Relation:
    need(verb.form == Form.ING)
    return replace(verb, form=None)


def follows() -> Relation:
    return Relation("previous")


def directly_precedes() -> Relation:
    return Relation("next")


def precedes() -> Relation:
    return Relation("later", vague=True)


def neighbours() -> Relation:
    return Relation("beside")


def mutual(relation: Relation) -> Predicate:
    need(relation.where in (None, "beside", "touching"))
    return Predicate("mutual", replace(relation, form=None, vague=False), relation.form or Form.BASE)


def loosely_mutual(verb: Relation) -> Predicate:
    return replace(mutual(verb), part=Relation(verb.where, vague=True))


def in_a_row() -> Predicate:
    return Predicate("mutual", Relation("beside"))


def together() -> Iterator[Predicate]:
    yield from (Predicate("mutual", Relation(where)) for where in (*world().relations, "beside"))
