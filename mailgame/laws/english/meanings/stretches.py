"""Stretches of symbols that make up an experiment: "some 0s followed by some 1s". Each is a regular expression."""

import re
from collections.abc import Iterator

from mailgame.laws import tree as t
from mailgame.laws.automaton import MAX_STATES, automaton
from mailgame.laws.english.meanings.amounts import exact
from mailgame.laws.english.meanings.inspection import is_plain, values_of
from mailgame.laws.english.sense import Senseless, doubt, expect, need, world
from mailgame.laws.english.values import End, Noun, Predicate, Quantified
from mailgame.laws.exceptions import NotUnderstood
from mailgame.laws.paraphrase import stretches


def _symbols(noun: Noun) -> str:
    need(world().alphabet and is_plain(noun) and isinstance(noun.items, t.Pieces))
    sets = ["." if part == t.ANY else "".join(values_of(part)) for part in noun.row or (noun.items.which,)]
    regex = "".join(each if len(each) == 1 else f"[{each}]" for each in sets)
    return f"({regex})" if noun.row else regex


def stretch(phrase: Quantified) -> str:
    amount, symbols = phrase.amount, _symbols(phrase.noun)
    if amount in ("a", "bare"):
        return symbols + "+" * phrase.noun.plural
    test = expect(t.Range, exact(1 if amount == "single" else amount))
    need(test != t.ZERO and (test.high or test.low or 0) * len(phrase.noun.row or "1") < MAX_STATES // 4)
    if isinstance(amount, int):
        return f"{symbols}{{{amount}}}"  # with no ceiling, unlike "exactly two"
    return symbols + {t.SOME: "+", t.Range(0, None): "*"}.get(test, f"{{{test.low or 0},{test.high or ''}}}")


def any_stretch(noun: Noun) -> str:
    return f"{_symbols(noun)}*"


def some_stretch(noun: Noun) -> str:
    return f"{_symbols(noun)}+"


def two_stretches(one: str, other: str) -> tuple[str, ...]:
    return (one, other)


def is_stretches(regexes: tuple[str, ...]) -> Predicate:
    if not any(map(_is_stretchy, regexes)) and (parts := stretches(re.sub("[()]", "", "".join(regexes)), world())):
        # "The last two are 0 then 1".
        need(len(parts) <= world().longest)
        return Predicate("row", tuple(part.which for part in parts))
    return _matching("", regexes, "")


def _barred(regex: str) -> str:
    """The symbols that may not stand beside a stretch that has a ceiling, since they would lengthen it."""
    capped = re.fullmatch(r"([^.]+)\{\d+,\d+\}", regex)
    if not capped:
        return ""
    is_row = regex.startswith("(")
    doubt(is_row)
    return "" if is_row else capped[1].strip("[]")


def _matching(before: str, regexes: tuple[str, ...], after: str) -> Predicate:
    if before and (barred := _barred(regexes[0])):
        before = f"(.*[^{barred}])?"
    if after and (barred := _barred(regexes[-1])):
        after = f"([^{barred}].*)?"
    regex = before + "".join(regexes) + after
    try:
        automaton(regex, world().alphabet)
    except NotUnderstood:
        raise Senseless from None
    return Predicate("whole", t.Matches(regex))


def _is_stretchy(regex: str) -> bool:
    return regex[-1] in "*+}"


def has_stretches(regexes: tuple[str, ...]) -> Iterator[Predicate]:
    """They may stand anywhere or, if both ends stretch, be all that there is."""
    need(any(map(_is_stretchy, regexes)))
    if regexes[0][-1] in "*+" and regexes[-1][-1] in "*+":
        yield is_stretches(regexes)
    yield _matching(".*", regexes, ".*")


def has_before(one: str, other: str) -> Predicate:
    """A stretch that may be empty says nothing, unless the two are all that there is."""
    need(_is_stretchy(one) and _is_stretchy(other))
    doubt("*" not in (one[-1], other[-1]))
    return is_stretches((one, other))


def stretches_at(at: End, regexes: tuple[str, ...]) -> Predicate:
    need(any(map(_is_stretchy, regexes)))
    return _matching(".*" * (at == "end"), regexes, ".*" * (at == "start"))
