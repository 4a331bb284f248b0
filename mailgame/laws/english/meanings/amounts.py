"""How many: "at least two", "an even number of", "more than half"."""

from itertools import pairwise

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.sense import Senseless, need
from mailgame.laws.english.values import Amount, Share
from mailgame.laws.limits import MAX_VALUE


def exactly(number: int) -> t.Test:
    return t.Range(number, number)


def exact(amount: Amount) -> Amount:
    """With a number that stands alone taken to be exact."""
    return exactly(amount) if isinstance(amount, int) else amount


def bounded(op: t.Op, number: int) -> t.Test:
    need(op != "!=" and (op, number) != ("<", 0))
    return a.counted(a.bound(op, number))


def between_numbers(low: int, high: int) -> t.Test:
    need(low < high)
    return t.Range(low, high)


def within(lower: t.Op, low: int, upper: t.Op, high: int) -> t.Test:
    need(lower[0] == ">" and upper[0] == "<" and low < high)
    return t.Range(a.bound(lower, low).low, a.bound(upper, high).high)


def appended(values: tuple[int, ...], value: int) -> tuple[int, ...]:
    return (*values, value)


def one_of(values: tuple[int, ...], *last: int) -> t.Test:
    return t.OneOf((*values, *last))


def remainder(left: int, modulus: int) -> t.Test:
    need(left < modulus and 1 < modulus < MAX_VALUE)
    return t.Remainder(modulus, left)


def share(*numbers: int) -> Share:
    numerator, denominator = (1, *numbers)[-2:]
    need(0 < numerator < denominator)
    return Share("=", numerator, denominator)


def percent(number: int) -> Share:
    return share(number, 100)


def bounded_share(op: t.Op, part: Share) -> Share:
    return Share(op, part.numerator, part.denominator)


def times(amount: Amount) -> Amount:
    need(not isinstance(amount, Share))
    return amount


def tests_of(amount: Amount) -> list[t.Test]:
    """A number alone may be exact, or the least."""
    if isinstance(amount, int):
        return [exactly(amount), t.Range(amount, None)] if amount else [t.ZERO]
    if not isinstance(amount, t.Test):
        raise Senseless
    return [amount]


def strictly_between(low: int, high: int) -> t.Test:
    need(low + 1 < high)
    return t.Range(low + 1, high - 1)


def and_so_on(values: tuple[int, ...]) -> t.Test:
    """ "3, 6, 9 and so on"."""
    steps = {high - low for low, high in pairwise(values)}
    need(len(values) > 2 and len(steps) == 1 and 0 < values[0] <= (step := steps.pop()))
    return remainder(values[0] % step, step)
