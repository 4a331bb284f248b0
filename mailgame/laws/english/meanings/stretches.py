"""Stretches of symbols that make up an experiment: "some 0s followed by some 1s". Each is a regular expression."""

from mailgame.laws import tree as t
from mailgame.laws.automaton import MAX_STATES
from mailgame.laws.english.meanings.rows import is_plain, values_of
from mailgame.laws.english.values import Clause, Noun, Phrase, Predicate, Quantified, doubt, expect, need, world


def _symbols(noun: Noun) -> str:
    need(world().alphabet and is_plain(noun) and isinstance(noun.items, t.Pieces))
    sets = ["." if part == t.ANY else "".join(values_of(part)) for part in noun.row or (noun.items.which,)]
    regex = "".join(each if len(each) == 1 else f"[{each}]" for each in sets)
    return f"({regex})" if noun.row else regex


def stretch(phrase: Phrase) -> str:
    phrase = expect(Quantified, phrase)
    amount, symbols = phrase.amount, _symbols(phrase.noun)
    if amount in ("a", "single", "bare"):
        return symbols + "+" * phrase.noun.plural
    test = t.Range(amount, amount) if isinstance(amount, int) else expect(t.Range, amount)
    need(test != t.ZERO and (test.high or test.low or 0) * len(phrase.noun.row or "1") < MAX_STATES // 4)
    return symbols + {t.SOME: "+", t.Range(0, None): "*"}.get(test, f"{{{test.low or 0},{test.high or ''}}}")


def any_stretch(noun: Noun) -> str:
    return f"{_symbols(noun)}*"


def some_stretch(noun: Noun) -> str:
    return f"{_symbols(noun)}+"


def two_stretches(one: str, other: str) -> tuple[str, ...]:
    return (one, other)


def is_stretches(regexes: tuple[str, ...]) -> Predicate:
    need(len(regexes) <= 4)
    return Predicate("whole", t.Matches("".join(regexes)))


def has_stretches(regexes: tuple[str, ...]) -> Predicate:
    """To have them is to be them only where a stretch at an end may be empty, which would otherwise say nothing."""
    need(any(regex[-1] in "*+" for regex in regexes))
    doubt("*" not in (regexes[0][-1], regexes[-1][-1]))
    return is_stretches(regexes)


def stretches_alone(regexes: tuple[str, ...]) -> Clause:
    return Clause(has_stretches(regexes).part, "loose")
