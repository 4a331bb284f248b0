"""Words for how one piece stands to another: "before", "next to", "in a row"."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.laws import tree as t
from mailgame.laws.english.meanings.inspection import in_the_row, is_linked
from mailgame.laws.english.sense import need, world
from mailgame.laws.english.values import Form, Predicate, Relation

_Places = dict[t.Where | None, t.Where]
INVERSE: _Places = {"next": "previous", "previous": "next", "later": "earlier", "earlier": "later"}
_DIRECT: _Places = {"later": "next", "earlier": "previous", "next": "next", "previous": "previous"}
_DISTANT: _Places = {"later": "later", "earlier": "earlier", "next": "later", "previous": "earlier"}


def inverse(where: t.Where) -> t.Where:
    link = world().relations.get(where)
    return INVERSE.get(where) or (link and link.inverse) or where


def left_of() -> Relation:
    return Relation("left" if is_linked("left") else "later")


def right_of() -> Relation:
    return Relation(inverse(left_of().where or ""))


def vaguely(relation: Relation) -> Relation:
    return replace(relation, vague=True)


def directly(relation: Relation) -> Relation:
    if link := world().relations.get(relation.where or ""):
        return Relation(link.directly or relation.where)
    return Relation(_DIRECT[relation.where])


def somewhere(relation: Relation) -> Relation:
    farther = (where for where, link in world().relations.items() if link.directly == relation.where)
    return Relation(_DISTANT.get(relation.where) or next(farther, relation.where))


def steps_away(steps: int, relation: Relation) -> Relation:
    where = in_the_row(relation.where)
    need(0 < steps < world().longest and where in ("later", "earlier"))
    return Relation(_DIRECT[where], steps=steps)


def participle(verb: Relation) -> Relation:
    need(verb.form == Form.ING)
    return replace(verb, form=None)


def mutual(relation: Relation) -> Predicate:
    where, link = relation.where, world().relations.get(relation.where or "")
    need(where in (None, "beside") or (link and (link.mutual or not link.inverse)))
    where = (link and link.mutual) or where
    return Predicate("mutual", replace(relation, where=where, form=None, vague=False), relation.form or Form.BASE)


def loosely_mutual(verb: Relation) -> Predicate:
    need(inverse(verb.where or "") == verb.where)
    return replace(mutual(verb), part=Relation(verb.where, vague=True))


def together() -> Iterator[Predicate]:
    return (Predicate("mutual", Relation(where)) for where in [*["touching"] * is_linked("touching"), "beside"])
