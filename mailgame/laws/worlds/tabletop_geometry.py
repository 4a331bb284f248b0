"""How the pieces at two positions of the written row stand to each other on the table."""

from collections.abc import Callable

from mailgame.laws.deferred import c, np
from mailgame.laws.rows import Column, Rows

_Holds = Callable[[Rows, int, int], Column]
_LEFT, _RIGHT = 2, 3  # the codes of the two flat poses


def _stands(rows: Rows, at: int) -> Column:
    """Whether the piece stands on the one before."""
    return rows.joins["stack"][at] if at < rows.length else c.NO


def levels(rows: Rows) -> list[Column]:
    return [_stands(rows, at) * np.int8(2) + _stands(rows, at + 1) + c.YES for at in range(rows.length)]


def heights(rows: Rows) -> list[Column]:
    everywhere = range(rows.length)
    return [c.total(together(rows, at, other) for other in everywhere) for at in everywhere]


def together(rows: Rows, at: int, other: int) -> Column:
    return c.all_(rows.joins["stack"][min(at, other) + 1 : max(at, other) + 1])


def on(rows: Rows, at: int, other: int) -> Column:
    return _stands(rows, at) if other == at - 1 else c.NO


def above(rows: Rows, at: int, other: int) -> Column:
    return together(rows, at, other) if other < at else c.NO


def higher(rows: Rows, at: int, other: int) -> Column:
    return c.compare(">", *(c.total(together(rows, under, each) for under in range(each)) for each in (at, other)))


def left(rows: Rows, at: int, other: int) -> Column:
    return c.not_(together(rows, at, other)) if other > at else c.NO


def just_left(rows: Rows, at: int, other: int) -> Column:
    return c.any_(
        c.all_((together(rows, at, first - 1), c.not_(_stands(rows, first)), together(rows, first, other)))
        for first in range(at + 1, other + 1)
    )


def touching(rows: Rows, at: int, other: int) -> Column:
    near, far = sorted((at, other))
    grounded = (c.not_(_stands(rows, each)) for each in (near, far))
    return c.or_(on(rows, far, near), c.all_((*grounded, together(rows, near, far - 1), rows.joins["group"][far])))


def _tip(rows: Rows, at: int, pose: int) -> Column:
    return c.compare("=", rows.traits["pose"][at], pose)


def pointing(rows: Rows, at: int, other: int) -> Column:
    along = c.and_(_tip(rows, at, _RIGHT if other > at else _LEFT), c.not_(_stands(rows, other)))
    return c.or_(along, above(rows, other, at))


def facing(rows: Rows, at: int, other: int) -> Column:
    return c.and_(_tip(rows, min(at, other), _RIGHT), _tip(rows, max(at, other), _LEFT))


def backs(rows: Rows, at: int, other: int) -> Column:
    return c.and_(_tip(rows, min(at, other), _LEFT), _tip(rows, max(at, other), _RIGHT))


def turned(holds: _Holds) -> _Holds:
    return lambda rows, at, other: holds(rows, other, at)


def either(one: _Holds, other: _Holds) -> _Holds:
    return lambda *pair: c.or_(one(*pair), other(*pair))
