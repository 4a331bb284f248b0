"""The server's own English for a tree. The grammar reads all of it back, with brackets wherever it might not."""

from functools import lru_cache

from msgspec.structs import replace

from mailgame.laws import tree as t
from mailgame.laws.algebra import (
    OPPOSITE,
    always_known,
    both,
    compares_with_next,
    conjuncts,
    is_single,
    negate,
    no,
    nth,
)
from mailgame.laws.declarations import own_word
from mailgame.laws.paraphrase import paraphrased, stretches
from mailgame.laws.phrases import Phrases, amount, quality, times
from mailgame.laws.worlds import World

_OPS = {"=": "equal to", "!=": "not equal to", "<": "less than", "<=": "at most", ">": "greater than", ">=": "at least"}
_AS_MANY = {"=": "exactly as many", "<": "fewer", "<=": "at most as many", ">": "more", ">=": "at least as many"}
_ORDERS = {"<": "strictly rising", "<=": "rising or level", ">": "strictly falling", ">=": "falling or level"}
_ALPHABETICAL = {"<": "strict ", "<=": "", ">": "strict reverse ", ">=": "reverse "}
_DENIALS = {
    "the digits alternate": "the digits do not alternate",
    "no two adjacent letters are the same": "it has a double letter",
    "it alternates between vowels and consonants": "it does not alternate between vowels and consonants",
}
_STRETCHY = ("any number of", "one or more")
_SHAPES = {"palindrome": "a palindrome", "doubled": "one block written twice", "periodic": "one block repeated"}


@lru_cache(maxsize=256)
def wording(claim: t.Part, world: World) -> str:
    return _Wording(world).claim(paraphrased(claim, world) if t.has(claim, t.Matches) else claim)


def _all_but_denied(items: t.Items) -> t.Every | None:
    """That there are no such items, without a double negative."""
    *rest, last = conjuncts(items.which) or (t.ANY,)
    if isinstance(last, t.Related) and last.like is None and last.times == t.ZERO:
        last = t.Not(replace(last, times=t.SOME))
    if not isinstance(last, t.Not) or compares_with_next(last.part):
        return None
    return t.Every(replace(items, which=both(*rest)), last.part)


def _is_place(items: t.Items) -> bool:
    """Whether it is "the third piece" or the like."""
    which = items.which
    return isinstance(items, t.Pieces) and isinstance(which, t.Ranked) and which.among == t.ANY and is_single(which)


def _is_kind(which: t.Part) -> bool:
    return which != t.ANY and all(isinstance(part, t.Kind) for part in conjuncts(which))


class _Wording(Phrases):
    def claim(self, claim: t.Part) -> str:
        match claim:
            case t.And(()):
                return "every experiment succeeds"
            case t.Or(()):
                return "no experiment succeeds"
            case t.And(parts) | t.Or(parts):
                return (" and " if isinstance(claim, t.And) else " or ").join(map(self.clause, parts))
            case t.Joined(how, left, right):
                form = {"if": "if {}, then {}", "iff": "{} if and only if {}", "xor": "either {} or {}, but not both"}
                return form[how].format(self.clause(left), self.clause(right))
            case t.Not(t.Or(parts)) if parts:
                return " and ".join(self.clause(negate(part)) for part in parts)
            case t.Not(part):
                return self.denial(part)
            case t.Is(number, test):
                return self.tested(number, test)
            case t.Compare(
                "=" | "!=" as op, t.Aggregate("different", trait, t.Pieces(t.And(()))), t.Count(t.Pieces(t.And(())))
            ):
                return f"{'no' if op == '=' else 'some'} {self.trait(trait, t.Pieces(), False)} appears more than once"
            case t.Compare("=", t.Arithmetic("gcd", first, second), divisor) if divisor == second:
                return f"{self.number(first)} is a multiple of {self.number(second)}"
            case t.Compare(op, t.Count(a), t.Count(b)) if op != "!=" and not is_single(both(a.which, b.which)):
                than = "than" if op in "<>" else "as"
                return f"it has {_AS_MANY[op]} {self.inner(a, True)} {than} {self.inner(b, True)}"
            case t.Compare() if plainly := self.two_places(claim):
                return plainly
            case t.Compare(op, first, second):
                return f"{self.number(first)} is {_OPS[op]} {self.number(second)}"
            case t.Every(items, which):
                if compares_with_next(which) and isinstance(items, t.Groups):
                    return self.claim(no(items, negate(which)))
                if compares_with_next(which):
                    # "Every piece is bigger than the next" would ask nothing of the last piece.
                    return f"no {self.inner(items, False)} {self.verb(which, items, False, True)}"
                said = self.verb(which, items, False)
                if said.startswith("is not "):
                    return f"no {self.inner(items, False)} {said.replace('is not', 'is', 1)}"
                if items in (t.Pieces(t.Ranked(t.ODD)), t.Pieces(t.Ranked(t.EVEN))) and _is_kind(which):
                    return f"every {self.noun(items, False).replace(' that is', '')} {said}"
                # "Every group does not have a red" may mean that some do.
                return f"{'each' if said.startswith('does not') else 'every'} {self.inner(items, False)} {said}"
            case t.Contains(pattern, at):
                verb = {"anywhere": "contains", "start": "starts with", "end": "ends with", "whole": "is exactly"}[at]
                return f"it {verb} {self.pattern(pattern, is_all=at == 'whole')}"
            case t.Ordered(trait, op, items):
                return self.ordered(trait, op, items)
            case t.Shape(name, trait):
                subject = "it" if trait == "piece" else f"its row of {self.trait(trait, t.Pieces(), True)}"
                return f"{subject} is {_SHAPES[name]}"
            case t.Matches(regex):
                return self.made_up(regex) or f"it matches /^{f'({regex})' if '|' in regex else regex}$/"
            case t.Throughout(parts, inner):
                span = parts if isinstance(parts, str) else f"window of {parts}"
                return f"in every {span}, ({self.claim(inner)})"
        raise TypeError(f"not a claim: {claim!r}")

    def made_up(self, regex: str) -> str | None:
        """ "It consists of any number of 0s, then one or more 1s"."""
        parts = stretches(regex, self.world)
        if not 2 <= len(parts) <= 3 or any(which == t.ANY or least > 1 for which, least, _ in parts):
            return None
        words = [
            f"{_STRETCHY[least]} {self.noun(t.Pieces(which), True)}" if is_open else self.pattern([which])
            for which, least, is_open in parts
        ]
        return f"it consists of {', then '.join(words)}"

    def two_places(self, claim: t.Compare, denied: bool = False) -> str | None:
        """ "The first piece is bigger than the last piece"."""
        one, other = claim.left, claim.right
        if not (isinstance(one, t.Aggregate) and isinstance(other, t.Aggregate) and one.how == other.how == "least"):
            return None
        if not (one.trait == other.trait and _is_place(one.items) and _is_place(other.items)):
            return None
        ordered = self.comparatives(one.trait, t.Pieces())
        if not (ordered or ((one.trait, self.alphabet) == ("piece", t.DIGITS) and claim.op in ("=", "!="))):
            return None
        # Only the ends are sure to be there.
        if denied and not {one.items.which, other.items.which} <= {nth(1), nth(-1)}:
            return None
        first, second = (self.definite(side.items, side.items.which) for side in (one, other))
        like = t.Like(one.trait, OPPOSITE[claim.op] if denied else claim.op)
        return f"{first} is {self.likeness(like, t.Pieces())} {second}"

    def clause(self, claim: t.Part) -> str:
        text = self.claim(claim)
        joined = isinstance(claim.part if isinstance(claim, t.Not) else claim, t.And | t.Or | t.Joined)
        return f"({text})" if joined or text.startswith("it is not true") else text

    def denial(self, claim: t.Part) -> str:
        text = self.claim(claim)
        if isinstance(claim, t.Every) and text.startswith("every "):
            return f"not {text}"
        if text in _DENIALS:
            return _DENIALS[text]
        if isinstance(claim, t.Ordered) and text.startswith("no two adjacent "):
            return f"it has{text.removeprefix('no').replace(' are ', ' that are ')}"
        if isinstance(claim, t.Ordered) and "(" not in text:
            for said, denied in ((" are ", " are not "), (" all have ", " do not all have ")):
                if said in text:
                    return text.replace(said, denied, 1)
        if isinstance(claim, t.Compare) and (plainly := self.two_places(claim, denied=True)):
            return plainly
        if isinstance(claim, t.Contains | t.Shape | t.Matches | t.Is | t.Ordered):
            for verb in ("contains", "starts", "ends", "has", "matches", "consists", "is"):
                if text.startswith(f"it {verb} "):
                    base = {"has": "have", "matches": "match"}.get(verb, verb[:-1])
                    return text.replace(verb, "is not" if verb == "is" else f"does not {base}", 1)
        if isinstance(claim, t.Is) and always_known(claim.number):
            subject = f"{self.number(claim.number)} is "
            if text.startswith(subject):
                return f"{subject}not {text.removeprefix(subject)}"
        return f"it is not true that {self.clause(claim)}"

    def tested(self, number: t.Number, test: t.Test) -> str:
        plural = not (isinstance(test, t.Range) and (test.high or test.low) == 1)
        match number:
            case t.Count(items) if is_single(items.which):
                *head, last = conjuncts(items.which)
                places = [part for part in conjuncts(items.which) if is_single(part)]
                subject = self.definite(items, places[0])
                rest = both(*(part for part in (*head, last) if part != places[0]))
                if (
                    test == t.SOME
                    and rest == t.ANY
                    and items == t.Pieces(places[0])
                    and getattr(places[0], "among", None) == t.ANY
                ):
                    return self.claim(t.Is(t.LENGTH, t.Range(places[0].test.low, None)))  # type: ignore[union-attr]
                if test == t.SOME and rest != t.ANY:
                    return f"{subject} {self.verb(rest, items, False)}"
                if test == t.ZERO and rest != t.ANY:
                    if places[0] in (nth(1), nth(-1)) and items == t.Pieces(items.which):
                        return f"{subject} {self.verb(rest, items, False, True)}"
                    if _is_place(replace(items, which=places[0])) and _is_kind(rest):
                        place = self.verb(places[0], items, False).removeprefix("is ")
                        return f"it has no {self.noun(t.Pieces(rest), False)} {place}"
                    return f"it is not true that {subject} {self.verb(rest, items, False)}"
            case t.Count(
                t.Pieces(t.Related("anywhere", t.And(()), t.Like("piece", "=", 0), t.Range(int(low), None)))
            ) if self.alphabet == t.LETTERS and low > 1 and test in (t.SOME, t.ZERO):
                return f"{'some' if test == t.SOME else 'no'} letter appears {times(t.Range(low, None))}"
            case t.Count(items) if test == t.ZERO and (whole := _all_but_denied(items)):
                return self.claim(whole)
            case t.Count(items) if phrase := amount(test):
                head_noun, rest = self.head(items, plural and test != t.ZERO)
                if rest == t.ANY or isinstance(items, t.Groups):
                    return f"it has {phrase} {self.noun(items, plural)}"
                return f"{phrase} {head_noun} {self.verb(rest, items, plural and test != t.ZERO)}"
            case t.Occurrences(pattern) if phrase := times(test):
                return f"it contains {self.pattern(pattern)} {phrase}"
            case t.Aggregate("different", trait, t.Pieces(t.And(()))) if phrase := amount(test):
                return f"it has {phrase} different {self.trait(trait, t.Pieces(), plural)}"
            case t.Aggregate("different", "piece", t.Pieces(t.Kind(t.VOWELS | t.CONSONANTS)) as items) if plural and (
                phrase := amount(test)
            ):
                return f"it has {phrase} different {self.noun(items, True)}"
        if isinstance(test, t.Range) and test.low == 0 != test.high and not isinstance(number, t.Arithmetic):
            test = t.Range(None, test.high) if test.high else test
        return f"{self.number(number)} is {quality(test)}"

    def ordered(self, trait: t.Trait, op: t.Op, items: t.Items) -> str:
        subject = f"the {self.inner(items, True)}"
        if trait == "class" and op == "!=" and items == t.Pieces():
            return "it alternates between vowels and consonants"
        plain = trait == "piece" and isinstance(items, t.Pieces)
        name = self.trait(trait, items, False)
        if op == "=":
            return f"{subject} are all the same" if plain else f"{subject} all have the same {name}"
        if op == "!=" and items == t.Pieces() and self.alphabet != t.DIGITS:
            return f"no two adjacent {self.piece}s are the same" + ("" if plain else f" {name}")
        if op == "!=" and items == t.Groups() and trait == "length":
            return "no two adjacent groups are the same length"
        if op == "!=":
            return (
                f"{subject} alternate" if plain and self.alphabet == t.DIGITS else f"{subject} keep changing in {name}"
            )
        if plain and self.alphabet == t.LETTERS:
            return f"{subject} are in {_ALPHABETICAL[op]}alphabetical order"
        return f"{subject} are in {_ORDERS[op]} order" + ("" if plain else f" of {name}")

    def number(self, number: t.Number) -> str:
        match number:
            case int():
                return str(number)
            case t.Count(items):
                return f"the number of {self.inner(items, True)}"
            case t.Occurrences(pattern):
                return f"the number of occurrences of {self.pattern(pattern)}"
            case t.Binary():
                return "its binary value"
            case t.Arithmetic("*", 2, t.Count() as count):
                return f"twice {self.number(count)}"
            case t.Arithmetic(op, left, right):
                a, b = (
                    f"({self.number(side)})" if isinstance(side, t.Arithmetic) else self.number(side)
                    for side in (left, right)
                )
                if op == "gcd":
                    return f"the greatest common divisor of {a} and {b}"
                if op == "gap":
                    return f"the absolute difference between {a} and {b}"
                return f"{a} {({'+': 'plus', '-': 'minus', '*': 'times', 'mod': 'mod'})[op]} {b}"
            case t.Aggregate(how, trait, items):
                return self.aggregate(how, trait, items)

    def aggregate(self, how: str, trait: t.Trait, items: t.Items) -> str:
        name = "value" if trait == "piece" and how != "different" else self.trait(trait, items, how == "different")
        among = f" among the {self.inner(items, True)}"
        if how == "different":
            return f"the number of different {name}{among if items != t.Pieces() else ''}"
        if how == "product":
            return f"the product of the {name}s of the {self.inner(items, True)}"
        if how == "total" and trait == self.world.counted:
            whose = f" on the {self.inner(items, True)}" if items != t.Pieces() else ""
            return f"the number of {self.world.unit}s{whose}"
        for by, grouping in self.world.groupings.items():
            if (how, trait, items) == ("most", grouping.trait, t.Pieces()):
                return f"the {name} of the {own_word(grouping.scale.most)} {by}"
        if how == "least" and len(conjuncts(items.which)) == 1 and is_single(items.which):
            return f"the {name} of {self.definite(items, items.which)}"
        if trait == "length" and how != "total" and not getattr(items, "by", ""):
            return f"the length of the {'longest' if how == 'most' else 'shortest'} {self.inner(items, False)}"
        return f"the {({'total': 'total', 'most': 'highest', 'least': 'lowest'})[how]} {name}{among}"
