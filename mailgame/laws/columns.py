"""Arithmetic and logic on columns. Constants short-circuit, and numbers stay as narrow as they safely can."""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache, partial, reduce
from math import isqrt
from typing import Any

import numpy as np

from mailgame.laws import tree as t
from mailgame.laws.rows import Column

YES, NO = np.int8(1), np.int8(0)
_OPS: dict[str, Callable[[Column, Column], Column]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def mapped(function: Callable[[Column], Column], column: Column) -> Column:
    """For a function of each entry that needs a real array, as looking up in a table does."""
    return column.map(function) if is_unknown(column) else function(column)


def is_unknown(column: Column) -> bool:
    return not isinstance(column, (np.ndarray, np.generic))


def is_possible(truth: Column) -> bool:
    """Whether it is anything but a constant no."""
    return bool(truth.ndim or truth)


def and_(a: Column, b: Column) -> Column:
    if not a.ndim:
        return b if a else NO
    return a & b if b.ndim else and_(b, a)


def or_(a: Column, b: Column) -> Column:
    if not a.ndim:
        return YES if a else b
    return a | b if b.ndim else or_(b, a)


def not_(a: Column) -> Column:
    return a ^ YES


def all_(columns: Iterable[Column]) -> Column:
    return reduce(and_, columns, YES)


def any_(columns: Iterable[Column]) -> Column:
    return reduce(or_, columns, NO)


def add(a: Column, b: Column) -> Column:
    if not a.ndim and not a:
        return b
    return a if not b.ndim and not b else a + b


def total(columns: Iterable[Column]) -> Column:
    return reduce(add, columns, NO)


def where(truth: Column, value: Column) -> Column:
    """The value, or zero."""
    return value * truth if truth.ndim else value if truth else NO


def compare(op: str, a: Column, b: Column) -> Column:
    return _OPS[op](a, b).view(np.int8)


def constant(value: int) -> Column:
    return np.int8(value) if abs(value) < 128 else np.int32(value)


def modulo(value: Column, modulus: int) -> Column:
    # NumPy divides by a constant many times faster than it takes a remainder.
    if not value.ndim:
        return constant(int(value) % modulus)
    divisor = constant(modulus)
    return mapped(lambda n: n - n // divisor * divisor, value)


def narrowest(peak: int) -> type[np.signedinteger[Any]]:
    return np.int8 if peak < 2**7 else np.int16 if peak < 2**15 else np.int32


def arithmetic(op: str, a: Column, b: Column) -> Column:
    if op == "mod":
        return modulo(a, int(b))
    peaks = [max(int(side.max()), -int(side.min())) for side in (a, b)]
    peak = max(*peaks, peaks[0] * peaks[1] if op == "*" else sum(peaks))
    dtype = narrowest(peak)
    a, b = a.astype(dtype, copy=False), b.astype(dtype, copy=False)
    if op == "gcd":
        return _gcd(abs(a), abs(b)) if dtype == np.int8 else np.gcd(a, b)
    return a + b if op == "+" else a * b if op == "*" else a - b if op == "-" else abs(a - b)


def _gcd(a: Column, b: Column) -> Column:
    # A table is many times faster than Euclid for each experiment.
    small = np.arange(128, dtype=np.int8)
    return mapped(np.gcd.outer(small, small).take, a.astype(np.int16) * 128 + b)


def passes(test: t.Test, value: Column) -> Column:
    match test:
        case t.Range(low, high):
            if low == high and low is not None:
                return compare("=", value, low)
            return all_(compare(op, value, limit) for op, limit in ((">=", low), ("<=", high)) if limit is not None)
        case t.Remainder(modulus, remainder):
            return compare("=", modulo(value, modulus), remainder)
        case t.OneOf(values):
            return any_(compare("=", value, each) for each in values)
        case t.Special(name):
            table = _special(name, 1 << max(int(value.max()), 1).bit_length())
            if len(table) <= 32:
                return any_(compare("=", value, int(each)) for each in np.flatnonzero(table))
            return mapped(partial(table.take, mode="clip"), value) & compare(">=", value, 0)


@lru_cache(maxsize=64)
def _special(name: str, size: int) -> Column:
    """Which of the numbers below `size` are prime, square and so on."""
    table = np.zeros(size, np.int8)
    steps = range(2 * isqrt(size) + 2)
    if name in ("prime", "composite"):
        for factor in steps[2:]:
            table[factor * factor :: factor] = 1
        table[2:] ^= name == "prime"
        return table
    fibonacci = [0, 1]
    while fibonacci[-1] < size:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    members = {
        "square": [n * n for n in steps],
        "cube": [n**3 for n in steps],
        "triangular": [n * (n + 1) // 2 for n in steps],
        "power of two": [1 << n for n in range(size.bit_length())],
        "Fibonacci": fibonacci,
    }[name]
    table[[n for n in members if n < size]] = 1
    return table
