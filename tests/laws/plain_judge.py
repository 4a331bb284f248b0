"""What a tree means, one experiment at a time and with no NumPy: the yardstick for the engine."""

import math
import operator
import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from mailgame.laws import tree as t

OPS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
SPECIAL = {
    "prime": lambda n: n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1)),
    "composite": lambda n: n > 1 and not SPECIAL["prime"](n),
    "square": lambda n: n >= 0 and math.isqrt(n) ** 2 == n,
    "cube": lambda n: n >= 0 and round(n ** (1 / 3)) ** 3 == n,
    "power of two": lambda n: n > 0 and n.bit_count() == 1,
    "Fibonacci": lambda n: n >= 0 and any(SPECIAL["square"](5 * n * n + d) for d in (4, -4)),
    "triangular": lambda n: n >= 0 and SPECIAL["square"](8 * n + 1),
}


class Piece(NamedTuple):
    names: tuple  # what a Kind may call it
    value: object
    size: int
    joined: bool  # to the piece before
    tip: str = ""
    stands: bool = False  # on the piece before


def holds(claim, experiment, world):
    if world in ("pyramids", "tabletop"):
        pieces = []
        for gap, colour, size, tip in re.findall(r"([+/]?)([rygb])([123])([<>]?)", experiment):
            names = (t.COLOURS["rygb".index(colour)], t.SIZES[int(size) - 1])
            pieces.append(Piece(names, names, int(size), bool(gap), tip, gap == "/"))
    else:
        origin = ord("0") if world == "bits" else ord("a") - 1
        pieces = [
            Piece((x,), ord(x) - origin, 0, x == before)
            for x, before in zip(experiment, " " + experiment, strict=False)
        ]
    return (TabletopJudge if world == "tabletop" else Judge)(pieces).claim(claim)


def passes(test, n):
    match test:
        case _ if n is None:
            return False
        case t.Range(low, high):
            return (low is None or low <= n) and (high is None or n <= high)
        case t.Remainder(modulus, remainder):
            return n % modulus == remainder
        case t.OneOf(values):
            return n in values
    return SPECIAL[test.name](n)


class Judge:
    """An item is the range of its positions, and a line is a list of items."""

    def __init__(self, pieces):
        self.pieces = [pieces[0]._replace(joined=False, stands=False), *pieces[1:]]
        self.singles = [range(at, at + 1) for at in range(len(pieces))]
        self.line, self.chosen, self.trait = cache(self.line), cache(self.chosen), cache(self.trait)

    def claim(self, claim):
        size = len(self.pieces)
        match claim:
            case t.And(parts) | t.Or(parts):
                return (all if isinstance(claim, t.And) else any)(map(self.claim, parts))
            case t.Not(part):
                return not self.claim(part)
            case t.Joined(how, left, right):
                x, y = self.claim(left), self.claim(right)
                return {"if": y or not x, "iff": x == y, "xor": x != y}[how]
            case t.Is(number, test):
                return passes(test, self.number(number))
            case t.Compare(op, left, right):
                x, y = self.number(left), self.number(right)
                return None not in (x, y) and OPS[op](x, y)
            case t.Every(items, which):
                return all(self.picks(which, item, self.line(items)) for item in self.chosen(items))
            case t.Contains(pattern, at):
                starts = self.starts(pattern)
                flush = {"start": 0 in starts, "end": size - len(pattern) in starts}
                return (flush | {"anywhere": bool(starts), "whole": bool(starts) and size == len(pattern)})[at]
            case t.Ordered(trait, op, items):
                return all(OPS[op](x, y) for x, y in pairwise(self.trait(trait, item) for item in self.chosen(items)))
            case t.Shape(name, trait):
                row = [self.trait(trait, item) for item in self.singles]
                copies = [n for n in range(2, size + 1) if row[: size // n] * n == row]
                return {"palindrome": row == row[::-1], "doubled": 2 in copies, "periodic": bool(copies)}[name]
            case t.Matches(regex):
                return bool(re.fullmatch(regex, "".join(piece.names[0] for piece in self.pieces)))
            case t.Throughout(parts, inner):
                spans = [(start, stop) for stop in range(size + 1) for start in range(stop)]
                wanted = [
                    (x, y) for x, y in spans if {"prefix": x == 0, "suffix": y == size}.get(parts, y - x == parts)
                ]
                return all(type(self)(self.pieces[x:y]).claim(inner) for x, y in wanted)

    def names(self, at):
        return self.pieces[at].names

    def starts(self, pattern):
        return [
            start
            for start in range(len(self.pieces) - len(pattern) + 1)
            if all(self.picks(part, self.singles[start + at], self.singles) for at, part in enumerate(pattern))
        ]

    def number(self, number, within=None):
        match number:
            case int():
                return number
            case t.Occurrences(pattern):
                return len(self.starts(pattern))
            case t.Binary():
                return int("".join(piece.names[0] for piece in self.pieces), 2)
            case t.Arithmetic(op, left, right):
                x, y = self.number(left), self.number(right)
                functions = {
                    "+": operator.add,
                    "-": operator.sub,
                    "*": operator.mul,
                    "mod": operator.mod,
                    "gcd": math.gcd,
                }
                return None if None in (x, y) else abs(x - y) if op == "gap" else functions[op](x, y)
        chosen = [item for item in self.chosen(number.items) if within is None or item[0] in within]
        if isinstance(number, t.Count):
            return len(chosen)
        values = [self.trait(number.trait, item) for item in chosen]
        if number.how in ("most", "least"):
            return max(values, default=0) if number.how == "most" else min(values, default=None)
        return (
            len(set(values)) if number.how == "different" else {"total": sum, "product": math.prod}[number.how](values)
        )

    def line(self, items):
        if isinstance(items, t.Pieces):
            return self.singles
        groups = []
        for at, piece in enumerate(self.pieces):
            if items.of is None or self.picks(items.of, self.singles[at], self.singles):
                goes_on = groups and groups[-1].stop == at and (items.of is not None or piece.joined)
                groups.append(range(groups.pop().start if goes_on else at, at + 1))
        return groups

    def chosen(self, items):
        line = self.line(items)
        return [item for item in line if self.picks(items.which, item, line)]

    def trait(self, trait, item):
        piece = self.pieces[item[-1]]
        return {
            "piece": piece.value,
            "colour": piece.names[0],
            "size": sum(self.pieces[at].size for at in item),
            "class": piece.names[0] in t.VOWELS,
            "position": item[-1] + 1,
            "frequency": sum(other.names[0] == piece.names[0] for other in self.pieces),
            "length": len(item),
        }[trait]

    def picks(self, which, item, line):
        before = line.index(item)
        after = len(line) - 1 - before
        match which:
            case t.And(parts) | t.Or(parts):
                return (all if isinstance(which, t.And) else any)(self.picks(part, item, line) for part in parts)
            case t.Not(part):
                return not self.picks(part, item, line)
            case t.Kind(values):
                return bool(set(values) & set(self.names(item[-1])))
            case t.Ranked(test, from_end, among):
                ranked = [each for each in line if self.picks(among, each, line)][:: -1 if from_end else 1]
                return item in ranked and passes(test, ranked.index(item) + 1)
            case t.Middle():
                return before == after
            case t.Half(second):
                return after < before if second else before < after
            case t.GroupEnd(last):
                return any(group[-last] == item[0] for group in self.line(t.Groups()))
            case t.Holds(measure, test):
                return passes(test, self.number(measure, item))
            case t.Inside(groups):
                return any(item[0] in group for group in self.chosen(groups))
        others = [each for at, each in enumerate(line) if self.stands(which, before, at, line)]
        return passes(
            which.times,
            sum(self.picks(which.others, each, line) and self.alike(which.like, item, each) for each in others),
        )

    def stands(self, related, here, there, line):
        step, also = there - here, related.also
        if also and self.stands(t.Related(also.where), here, there, line) == also.denied:
            return False
        return {
            "next": step == related.steps,
            "previous": step == -related.steps,
            "beside": abs(step) == 1,
            "touching": abs(step) == 1 and self.pieces[max(here, there)].joined,
            "later": step > 0,
            "earlier": step < 0,
            "elsewhere": step != 0,
            "anywhere": True,
            "opposite": here + there == len(line) - 1,
        }[related.where]

    def alike(self, like, item, other):
        if like is None:
            return True
        mine, theirs = self.trait(like.trait, item), self.trait(like.trait, other)
        return OPS[like.op](mine, theirs + like.plus if like.plus else theirs)


class TabletopJudge(Judge):
    """It sets the pieces out on a table, each at an x and a height y, and looks."""

    def __init__(self, pieces):
        super().__init__(pieces)
        self.spots = []
        for piece in self.pieces:
            x, y = self.spots[-1] if self.spots else (0, 0)
            self.spots.append((x, y + 1) if piece.stands else (x + 1, 0))

    def height(self, at):
        return sum(x == self.spots[at][0] for x, _ in self.spots)

    def names(self, at):
        y, height = self.spots[at][1], self.height(at)
        level = "unstacked" if height == 1 else "bottom" if y == 0 else "top" if y == height - 1 else "sandwiched"
        pose = {"": "upright", "<": "left-pointing", ">": "right-pointing"}[self.pieces[at].tip]
        return (*self.pieces[at].names, pose, level)

    def claim(self, claim):
        if isinstance(claim, t.Ordered) and (claim.op, claim.items) == ("!=", t.Pieces()):
            twins = t.Pieces(t.Related("beside", like=t.Like(claim.trait, "=")))
            return not self.chosen(twins)
        return super().claim(claim)

    def line(self, items):
        if not getattr(items, "by", ""):
            return super().line(items)
        bottoms = [at for at, (_, y) in enumerate(self.spots) if y == 0 and self.height(at) > 1]
        return [range(at, at + self.height(at)) for at in bottoms]

    def trait(self, trait, item):
        tip = self.pieces[item[-1]].tip
        own = {"pose": tip, "posture": bool(tip), "height": self.height(item[-1])}
        return own[trait] if trait in own else super().trait(trait, item)

    def stands(self, related, here, there, line):
        if line is not self.singles or (related.where in t.PLACES and related.where != "beside"):
            return super().stands(related, here, there, line)
        also = related.also
        if also and self.sees(also.where, here, there) == also.denied:
            return False
        return self.sees(related.where, here, there)

    def sees(self, where, here, there):
        (x, y), (far_x, far_y) = self.spots[here], self.spots[there]
        across, up, grounded = far_x - x, far_y - y, y == far_y == 0
        tip, far_tip = self.pieces[here].tip, self.pieces[there].tip
        if where == "pointed":
            return self.sees("pointing", there, here)
        return {
            "touching": (across, abs(up)) == (0, 1)
            or (grounded and abs(across) == 1 and self.pieces[max(here, there)].joined),
            "pointing": {"": across == 0 and up > 0, "<": across < 0 == far_y, ">": across > 0 == far_y}[tip],
            "facing": tip + far_tip == ("><" if across > 0 else "<>"),
            "tail to tail": tip + far_tip == ("<>" if across > 0 else "><"),
            "opposed": {tip, far_tip} == {"<", ">"},
            "on": (across, up) == (0, -1),
            "under": (across, up) == (0, 1),
            "above": across == 0 > up,
            "below": across == 0 < up,
            "higher": up < 0,
            "lower": up > 0,
            "piled with": (across, abs(up)) == (0, 1),
            "stacked with": across == 0 != up,
            "beside": abs(across) == 1,
            "left": across > 0,
            "right": across < 0,
            "just left": across == 1,
            "just right": across == -1,
        }[where]
