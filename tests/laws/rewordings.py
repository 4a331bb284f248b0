"""Other ways to say the generated laws about words: differently built trees that mean the same."""

from msgspec.structs import replace

from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from tests.laws.plain_judge import passes


def count(which):
    return t.Count(t.Pieces(which))


def plus(*numbers):
    return numbers[0] if len(numbers) == 1 else t.Arithmetic("+", plus(*numbers[:-1]), numbers[-1])


def letters(kind):
    return "." if kind == t.ANY else f"[{''.join(kind.values)}]"


def rewordings(claim):
    """Rewordings of a claim of one clause."""
    return [each for each in dict.fromkeys(_claims(claim)) if each != claim]


def reworded(claim, rng):
    """A generated law of any level, with every clause reworded, and perhaps swapped or under De Morgan."""
    if isinstance(claim, t.And | t.Or):
        parts = tuple(reworded(part, rng) for part in rng.sample(claim.parts, len(claim.parts)))
        dual = t.Or if isinstance(claim, t.And) else t.And
        return rng.choice([type(claim)(parts), t.Not(dual(tuple(map(a.negate, parts))))])
    return rng.choice(rewordings(claim))


def _claims(claim):
    match claim:
        case t.Not(part):
            yield from map(a.negate, _claims(part))
        case t.Is(number, test):
            yield from (t.Is(other, test) for other in _numbers(number))
            yield from _tests(number, test)
        case t.Compare(op, left, right):
            yield t.Compare(a.MIRRORED[op], right, left)
            yield from (t.Compare(op, other, right) for other in _numbers(left))
            yield from (t.Compare(op, left, other) for other in _numbers(right))
            yield a.compare(op, t.Arithmetic("-", left, right), 0)
            yield from _comparisons(op, left, right)
        case t.Contains(pattern, at):
            row = "".join(map(letters, pattern))
            yield t.Matches({"anywhere": f".*{row}.*", "start": f"{row}.*", "end": f".*{row}"}[at])
            if at == "anywhere":
                yield t.Is(t.Occurrences(pattern), t.SOME)
                rest = (t.Related("next", kind, steps=step) for step, kind in enumerate(pattern[1:], 1))
                yield a.some(t.Pieces(a.both(pattern[0], *rest)))
            else:
                ranks = enumerate(pattern, 1 if at == "start" else -len(pattern))
                yield a.both(*(a.some(t.Pieces(a.nth(rank)), kind) for rank, kind in ranks))
        case t.Ordered(trait, "!=", items):
            yield a.no(items, t.Related("next", like=t.Like(trait, "=")))
            yield a.no(items, t.Related("beside", like=t.Like(trait, "=")))
            if trait == "piece":
                yield t.Compare("=", t.Count(t.Groups()), t.LENGTH)
                yield t.Is(t.Aggregate("most", "length", t.Groups()), t.Range(1, 1))
                yield a.negate(a.either(*(t.Contains(a.literal(2 * letter)) for letter in t.LETTERS)))
            else:
                yield t.Matches("[aeiou]?([^aeiou][aeiou])*[^aeiou]?")
        case t.Ordered(trait, op, items):
            yield a.no(items, t.Related("later", items.which, t.Like(trait, a.OPPOSITE[op])))
            kind = t.LETTERS if items.which == t.ANY else items.which.values
            if len(kind) in (5, 26):
                filler = "" if items.which == t.ANY else "".join(a.negate(items.which).values)
                yield t.Matches("".join(f"[{letter}{filler}]*" for letter in kind[:: 1 if op == "<=" else -1]))
        case t.Shape("palindrome"):
            yield t.Every(t.Pieces(), t.Related("opposite", like=t.Like("piece", "=")))


def _numbers(number):
    match number:
        case t.Count(t.Pieces(t.And(()))):
            yield plus(count(a.kind(t.VOWELS)), count(a.kind(t.CONSONANTS)))
        case t.Count(t.Pieces(t.Kind(values) as kind)):
            yield t.Arithmetic("-", t.LENGTH, count(a.negate(kind)))
            if 1 < len(values) <= 5:
                yield plus(*(count(a.kind(letter)) for letter in values))
        case t.Count(t.Groups(t.Kind() as kind, t.And(()))):
            yield count(a.both(kind, t.Not(t.Related("previous", kind))))
            yield plus(t.Occurrences((kind, a.negate(kind))), count(a.both(a.nth(-1), kind)))
        case t.Aggregate("different", "piece", t.Pieces(which)):
            yield count(a.both(which, t.Not(t.Related("earlier", like=t.Like("piece", "=")))))
        case t.Arithmetic("*", 2, other):
            yield plus(other, other)
        case t.Arithmetic("gap", left, right):
            yield t.Arithmetic("gap", right, left)


def _tests(number, test):
    yield a.either(*(t.Is(number, t.Range(n, n)) for n in range(21) if passes(test, n)))
    match number, test:
        case t.Count(t.Pieces(t.Kind() as kind)), t.Remainder(2, remainder):
            parities = (t.Is(each, t.EVEN) for each in (t.LENGTH, count(a.negate(kind))))
            yield t.Joined("xor" if remainder else "iff", *parities)
            yes, no = letters(kind), letters(a.negate(kind))
            yield t.Matches(f"{no}*({yes}{no}*{yes}{no}*)*" + f"{yes}{no}*" * remainder)
        case t.Count(t.Pieces(t.Kind() | t.And(()) as kind)), t.Range(low, high):
            others = "" if kind == t.ANY else f"{letters(a.negate(kind))}*"
            yield t.Matches(f"{others}({letters(kind)}{others}){{{low},{'' if high is None else high}}}")
            if high is None:
                yield a.some(t.Pieces(a.nth(low, kind)))
        case t.Aggregate("most", "length", t.Groups(kind)), t.Range(low, high):
            enough = t.Contains((kind,) * low) if low else t.ANY
            yield enough if high is None else a.both(enough, t.Not(t.Contains((kind,) * (high + 1))))
        case t.Aggregate("different", "piece", t.Pieces(which)), t.Range(2, None):
            yield a.some(t.Pieces(which), t.Related("elsewhere", which, t.Like("piece", "!=")))
            yield t.Not(t.Ordered("piece", "=", t.Pieces(which)))
        case t.Aggregate("different", "piece", t.Pieces(t.Kind(t.VOWELS))), t.Range(5, _):
            yield a.both(*(a.contains(a.literal(vowel)) for vowel in t.VOWELS))
        case t.Count(t.Groups(kind, t.Holds(t.LENGTH, t.Range(size, _)))), t.SOME:
            no = letters(a.negate(kind))
            yield t.Matches(f"(.*{no})?{letters(kind)}{{{size}}}({no}.*)?")
    if isinstance(number, t.Count) and test in (t.SOME, t.ZERO):
        none = t.Every(replace(number.items, which=t.ANY), a.negate(number.items.which))
        yield none if test == t.ZERO else t.Not(none)


def _comparisons(op, left, right):
    match left, right:
        case t.Count(t.Pieces(t.Kind() as one)), t.Count(t.Pieces(t.Kind() as other)):
            if one == a.negate(other):
                yield t.Compare(op, t.Arithmetic("*", 2, left), t.LENGTH)
            else:
                yield t.Compare(op, count(a.both(one, a.negate(other))), count(a.both(other, a.negate(one))))
        case t.Count(t.Groups(one)), t.Count(t.Groups(other)) if op == ">":
            yield a.both(t.Contains((one,), "start"), t.Contains((one,), "end"))
        case t.Aggregate("different"), t.LENGTH:
            same = t.Like("piece", "=")
            claims = [a.no(t.Pieces(), t.Related(where, like=same)) for where in ("elsewhere", "later", "earlier")]
            claims.append(t.Is(t.Aggregate("most", "frequency"), t.Range(0, 1)))
            claims.append(t.Every(t.Pieces(), t.Related("anywhere", like=same, times=t.Range(1, 1))))
            claims.append(a.both(*(t.Is(count(a.kind(letter)), t.Range(0, 1)) for letter in t.LETTERS)))
            yield from claims if op == "=" else map(a.negate, claims)
        case t.Aggregate("least", _, t.Pieces(one)), t.Aggregate("least", _, t.Pieces(other)):
            yield a.some(t.Pieces(one), t.Related("anywhere", other, t.Like("piece", op)))
