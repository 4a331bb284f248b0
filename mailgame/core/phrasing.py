"""Counts, lists and shortened text, for sentences in any layer."""

from collections.abc import Iterable

DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number_in(typed: str) -> int:
    """From digits, or from one of DIGIT_WORDS."""
    return DIGIT_WORDS.index(typed) if typed in DIGIT_WORDS else int(typed)


def plural_of(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def counted(number: float, noun: str, plural: str = "") -> str:
    if abs(number) == 1:
        return f"{number:g} {noun}"
    return f"{number} {plural or plural_of(noun)}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
