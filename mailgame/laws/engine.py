"""Evaluates a tree on many experiments at once. Marking one experiment is the same work on one column.

Pieces and groups are both held as a `_Line`: a list with an entry for each position. A group stands at the position
of its last piece, and `present` says which positions hold one.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from mailgame.laws import columns as c
from mailgame.laws import tree as t
from mailgame.laws.automaton import automaton
from mailgame.laws.columns import NO, YES
from mailgame.laws.declarations import Declared
from mailgame.laws.rows import Column, Rows

Columns: TypeAlias = Sequence[Column]
_Fold: TypeAlias = Callable[[Column, Columns], Columns]
_FEW_VALUES = 6
_MOST_BITS = 64


class _Line(NamedTuple):
    present: Columns
    joined: Columns | None = None  # for groups: whether each piece belongs with the one before
    member: Columns = ()  # for groups: whether each piece is in one


def evaluate(claim: t.Part, rows: Rows) -> NDArray[np.bool_]:
    """Whether each experiment succeeds, in the shape of `rows`."""
    marks = np.asarray(truth(claim, rows)).view(np.bool_)
    return marks if marks.shape == rows.shape else np.broadcast_to(marks, rows.shape)


def truth(claim: t.Part, rows: Rows) -> Column:
    """As `evaluate`, but not spread over the traits that do not matter."""
    return _Engine(rows).claim(claim)


class _Engine:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.world: Declared = rows.world
        self.length = rows.length
        self.pieces = _Line([YES] * rows.length)
        self._numbers: dict[t.Number, tuple[Column, Column]] = {}
        self._kinds: dict[tuple[str, ...], Columns] = {}

    def claim(self, claim: t.Part) -> Column:
        match claim:
            case t.And(parts):
                return c.all_(map(self.claim, parts))
            case t.Or(parts):
                return c.any_(map(self.claim, parts))
            case t.Not(part):
                return c.not_(self.claim(part))
            case t.Joined(how, left, right):
                return c.compare({"if": "<=", "iff": "=", "xor": "!="}[how], self.claim(left), self.claim(right))
            case t.Is(number, test):
                value, known = self.number(number)
                return c.and_(known, c.passes(test, value))
            case t.Compare(op, first, second):
                (a, a_known), (b, b_known) = self.number(first), self.number(second)
                return c.all_((a_known, b_known, c.compare(op, a, b)))
            case t.Every(items, which):
                line, picked = self.items(items)
                chosen = self.which(which, line, picked)
                return c.all_(c.compare("<=", *pair) for pair in zip(picked, chosen, strict=True))
            case t.Contains(pattern, at):
                spare = self.length - len(pattern)
                if spare < 0 or (at == "whole" and spare):
                    return NO
                return c.any_(self.starts(pattern, range(spare + 1) if at == "anywhere" else [spare * (at == "end")]))
            case t.Ordered(trait, op, items):
                line, picked = self.items(items)
                values = self.trait(trait, line)
                pairing, among = t.Related("previous"), _Line(picked, line.joined)
                if op == "!=" and items == t.Pieces() and self.link("beside", line):
                    pairing = t.Related("beside")
                return c.not_(
                    c.any_(
                        c.all_((picked[at], picked[before], near, c.not_(c.compare(op, values[before], values[at]))))
                        for at in range(self.length)
                        for before, near in self.neighbours(pairing, at, among)
                    )
                )
            case t.Shape(name, trait):
                return self.shape(name, self.trait(trait, self.pieces))
            case t.Matches(regex):
                return automaton(regex, self.world.alphabet).run(self.rows.traits["piece"])
            case t.Throughout(parts, inner):
                if isinstance(parts, int):
                    spans = [(at, at + parts) for at in range(self.length - parts + 1)]
                else:
                    spans = [(0, at + 1) if parts == "prefix" else (at, self.length) for at in range(self.length)]
                return c.all_(truth(inner, self.rows.part(*span)) for span in spans)
        raise TypeError(f"not a claim: {claim!r}")

    def shape(self, name: str, values: Columns) -> Column:
        def same(others: Columns) -> Column:
            return c.all_(c.compare("=", a, b) for a, b in zip(values, others, strict=False))

        if name == "palindrome":
            return same(values[: (self.length - 1) // 2 : -1])
        periods = [p for p in range(1, self.length) if self.length % p == 0]
        return c.any_(same(values[p:]) for p in periods if name == "periodic" or 2 * p == self.length)

    def starts(self, pattern: Sequence[t.Part], starts: Sequence[int]) -> Columns:
        masks = {part: self.which(part, self.pieces) for part in dict.fromkeys(pattern)}
        return [c.all_(masks[part][start + at] for at, part in enumerate(pattern)) for start in starts]

    def number(self, number: t.Number) -> tuple[Column, Column]:
        """The value, and whether there is one."""
        if number not in self._numbers:
            self._numbers[number] = self._number(number)
        return self._numbers[number]

    def _number(self, number: t.Number) -> tuple[Column, Column]:
        match number:
            case int():
                return c.constant(number), YES
            case t.Count(items):
                return c.total(self.items(items)[1]), YES
            case t.Occurrences(pattern):
                return c.total(self.starts(pattern, range(self.length - len(pattern) + 1))), YES
            case t.Binary():
                return reduce(lambda value, digit: value * 2 + digit, self.rows.traits["piece"], np.int32(0)), YES
            case t.Arithmetic(op, left, right):
                (a, a_known), (b, b_known) = self.number(left), self.number(right)
                return c.arithmetic(op, a, b), c.and_(a_known, b_known)
            case t.Aggregate(how, trait, items):
                line, picked = self.items(items)
                if how == "least" and not any(each.ndim for each in picked) and sum(picked) == 1:
                    return self.trait(trait, line)[list(picked).index(YES)], YES  # that of one place
                known = c.any_(picked) if how == "least" else YES
                return self.aggregate(how, trait, line, picked, lambda f, terms: [reduce(f, terms)])[0], known

    def aggregate(self, how: str, trait: str, line: _Line, picked: Columns, fold: _Fold) -> Columns:
        """`fold` combines terms that are zero where nothing is picked, over the experiment or over each group."""
        values = self.trait(trait, line)
        if how == "different":
            return _different(values, picked, fold)
        if how == "product":
            wide = c.narrowest(max(int(value.max()) for value in values) ** self.length)
            factors = [c.where(p, v - YES).astype(wide) + YES for p, v in zip(picked, values, strict=True)]
            return fold(np.multiply, factors)
        if how == "least":
            values = [np.int8(127) - value for value in values]
        elif how == "total":
            dtype = c.narrowest(sum(int(value.max()) for value in values))
            values = [value.astype(dtype, copy=False) for value in values]
        terms = [p * value for p, value in zip(picked, values, strict=True)]
        folded = fold(np.add if how == "total" else np.maximum, terms)
        return [np.int8(127) - value for value in folded] if how == "least" else folded

    def items(self, items: t.Items) -> tuple[_Line, Columns]:
        line = self.pieces
        if isinstance(items, t.Groups):
            if items.of is not None:
                member = self.which(items.of, line)
                joined: Columns = [NO, *map(c.and_, member, member[1:])]
            else:
                joined = self.rows.joins[items.by] if items.by else self.rows.grouped
                member = list(map(c.or_, joined, [*joined[1:], NO])) if items.by else line.present
            line = _Line(list(map(c.and_, member, map(c.not_, [*joined[1:], NO]))), joined, member)
        return line, self.picked(items.which, line)

    def picked(self, which: t.Part, line: _Line) -> Columns:
        chosen = self.which(which, line)
        return chosen if line is self.pieces else list(map(c.and_, line.present, chosen))

    def trait(self, trait: str, line: _Line) -> Columns:
        traits, world = self.rows.traits, self.world
        if line.joined is not None and trait in ("length", world.counted):
            return _scan(np.add, line.member if trait == "length" else traits[trait], line.joined)
        if trait in traits:
            return traits[trait]
        if trait == "position":
            return [np.int8(at + 1) for at in range(self.length)]
        if trait == "frequency":
            values = traits[world.attributes[0].trait]
            return [c.total(c.compare("=", value, other) for other in values) for value in values]
        if trait == "piece":
            first, *others = (each for each in world.attributes if each.trait in world.identity)
            numbers = traits[first.trait]
            for each in others:
                base = np.int8(len(each.kinds))
                numbers = [(number - YES) * base + own for number, own in zip(numbers, traits[each.trait], strict=True)]
            return numbers
        attribute = world.attribute(trait)
        assert attribute
        if attribute.worked_out:
            return attribute.worked_out(self.rows)
        classes = _classes(world, tuple(attribute.kinds.values()))
        return [c.mapped(classes, column) for column in self.trait(attribute.of, self.pieces)]

    def which(self, which: t.Part, line: _Line, asked: Columns = ()) -> Columns:
        """Meaningful only where an item is present and, if only some are `asked` about, for those."""
        match which:
            case t.And(parts):
                result = [YES] * self.length
                for part in parts:
                    result = list(map(c.and_, result, self.which(part, line, result)))
                return result
            case t.Or(parts):
                result = [NO] * self.length
                for part in parts:
                    result = list(map(c.or_, result, self.which(part, line, asked)))
                return result
            case t.Not(part):
                return [c.not_(column) for column in self.which(part, line, asked)]
            case t.Kind(values):
                return self._kinds.get(values) or self._kinds.setdefault(values, self.kind(values))
            case t.Ranked(test, from_end, among):
                picked = self.picked(among, line)
                return [c.and_(p, c.passes(test, n)) for p, n in zip(picked, _ranks(picked, from_end), strict=True)]
            case t.Middle():
                return [c.compare("=", *pair) for pair in zip(*(_ranks(line.present, e) for e in (0, 1)), strict=True)]
            case t.GroupEnd(last):
                own = self.rows.grouped
                return [c.not_(joined) for joined in ([*own[1:], NO] if last else own)]
            case t.Half(second):
                ranks = zip(_ranks(line.present, second), _ranks(line.present, not second), strict=True)
                return [c.compare("<", *pair) for pair in ranks]
            case t.Related():
                return self.related(which, line, asked or line.present)
            case t.Holds(measure, test) if line.joined is not None:
                joined, picked = line.joined, self.items(measure.items)[1]
                if isinstance(measure, t.Count):
                    measured: Columns = _scan(np.add, picked, joined)
                else:
                    measured = self.aggregate(
                        measure.how, measure.trait, self.pieces, picked, lambda f, terms: _scan(f, terms, joined)
                    )
                return [c.passes(test, value) for value in measured]
            case t.Inside(groups):
                grouped, picked = self.items(groups)
                return _scan(np.bitwise_or, picked[::-1], [NO, *(grouped.joined or ())[:0:-1]])[::-1]
        raise TypeError(f"cannot pick items with {which!r}")

    def kind(self, values: tuple[str, ...]) -> Columns:
        columns = self.trait(self.world.owners[values[0]].trait, self.pieces)
        if len(values) == 1:
            return [c.compare("=", column, self.world.codes[values[0]]) for column in columns]
        classes = _classes(self.world, (values,))
        return [c.mapped(classes, column) for column in columns]

    def related(self, related: t.Related, line: _Line, asked: Columns) -> Columns:
        others, like = self.picked(related.others, line), related.like
        values = self.trait(like.trait, line) if like else others
        rivals = [value + np.int8(like.plus) for value in values] if like and like.plus else values
        count = c.any_ if related.times in (t.SOME, t.ZERO) else c.total
        is_mutual = like and like.op in ("=", "!=") and not like.plus
        compared: dict[tuple[int, int], Column] = {}

        def fits(at: int, other: int, placed: Column) -> Column:
            if like:
                pair = (other, at) if is_mutual and other < at else (at, other)
                if pair not in compared:
                    compared[pair] = c.compare(like.op, values[at], rivals[other])
                placed = c.and_(placed, compared[pair])
            return c.and_(placed, others[other])

        def has_enough(at: int) -> Column:
            near = self.neighbours(related, at, line)
            return c.passes(related.times, count(fits(at, *each) for each in near if possible[each[0]]))

        possible = list(map(c.is_possible, others))
        return [has_enough(at) if c.is_possible(asked[at]) else NO for at in range(self.length)]

    def link(self, where: t.Where, line: _Line) -> Callable[[Rows, int, int], Column] | None:
        declared = self.world.relations.get(where)
        return declared.holds if declared and line.joined is None else None

    def neighbours(self, related: t.Related, at: int, line: _Line) -> list[tuple[int, Column]]:
        """The positions that may stand so to this one, each with whether it does."""
        if related.also:
            also, wanted = self.link(related.also.where, line), np.int8(not related.also.denied)
            assert also
            return [
                (other, c.and_(placed, c.compare("=", also(self.rows, at, other), wanted)))
                for other, placed in self.neighbours(replace(related, also=None), at, line)
            ]
        where = related.where
        if holds := self.link(where, line):
            pairs = ((other, holds(self.rows, at, other)) for other in range(self.length) if other != at)
            return [(other, placed) for other, placed in pairs if c.is_possible(placed)]
        if related.steps > 1:
            far = at + related.steps if where == "next" else at - related.steps
            return [(far, YES)] if 0 <= far < self.length else []
        if where == "opposite":
            return [(self.length - 1 - at, YES)]
        before = range(0 if where in ("next", "later") else at)
        after = range(at + 1, 0 if where in ("previous", "earlier") else self.length)
        if where in ("next", "previous", "beside"):
            return [*_nearest(before[::-1], line.present)[::-1], *_nearest(after, line.present)]
        return [(other, YES) for other in (*before, *[at] * (where == "anywhere"), *after)]


def _nearest(positions: range, present: Columns) -> list[tuple[int, Column]]:
    """Each position that may hold the first item among these, with whether none comes before it."""
    found, clear = [], YES
    for at in positions:
        found.append((at, clear))
        if not c.is_possible(clear := c.and_(clear, c.not_(present[at]))):
            break
    return found


@lru_cache(maxsize=256)
def _classes(world: Declared, kinds: tuple[tuple[str, ...], ...]) -> Callable[[Column], Column]:
    """From the code of a value to the number of the kind that has it, from 1, or else to 0."""
    table = np.zeros(len(world.owners[kinds[0][0]].values) + 1, np.int8)
    for number, values in enumerate(kinds, 1):
        table[[world.codes[value] for value in values]] = number
    return table.take


def _different(values: Columns, picked: Columns, fold: _Fold) -> Columns:
    top = max(int(value.max()) for value in values)
    if top < _MOST_BITS and not any(map(c.is_unknown, (*values, *picked))):
        one = np.min_scalar_type(1 << top).type(1)
        bits = [p.astype(one.dtype) * (one << v.astype(one.dtype)) for p, v in zip(picked, values, strict=True)]
        return [np.bitwise_count(value).view(np.int8) for value in fold(np.bitwise_or, bits)]
    # A solver would need a case for every set of bits, so count the items that repeat no earlier one.
    hits = ([c.and_(p, c.compare("=", v, n)) for p, v in zip(picked, values, strict=True)] for n in range(top + 1))
    by_value = [row for row in hits if any(map(c.is_possible, row))]

    def is_first(row: Columns) -> Column:
        return c.and_(row[-1], c.not_(fold(c.or_, [*row[:-1], NO])[-1]))

    if len(by_value) <= _FEW_VALUES:
        return fold(c.add, [c.any_(is_first(row[: at + 1]) for row in by_value) for at in range(len(values))])
    alike = (
        [*(c.and_(picked[before], c.compare("=", value, values[before])) for before in range(at)), picked[at]]
        for at, value in enumerate(values)
    )
    return fold(c.add, list(map(is_first, alike)))


def _scan(combine: Column, terms: Columns, joined: Columns) -> list[Column]:
    """Running totals that start afresh with each group."""
    running = [terms[0]]
    for term, carry in zip(terms[1:], joined[1:], strict=False):
        running.append(combine(running[-1] * carry.astype(term.dtype, copy=False), term))
    return running


def _ranks(picked: Columns, from_end: int) -> list[Column]:
    ranks = [NO]
    for column in picked[::-1] if from_end else picked:
        ranks.append(c.add(ranks[-1], column))
    return ranks[:0:-1] if from_end else ranks[1:]
