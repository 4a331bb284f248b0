"""The little English that tells a command from a sentence which starts with the same word."""

import re
import tomllib
from functools import cache

from mailgame.core.patterns import lazy
from mailgame.core.resources import GRAMMARS

_LISTS = tomllib.loads((GRAMMARS / "word_lists.toml").read_text(encoding="utf-8"))
_WORD = lazy(r"[^\W\d_]+(?:'[^\W\d_]+)?")


@cache
def listed(*names: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for name in names for phrase in _LISTS[name].split(","))


def meanings(table: str) -> dict[str, str]:
    return {phrase: meaning for meaning, phrases in _LISTS[table].items() for phrase in phrases.split(", ")}


def any_of(*names: str) -> str:
    """A pattern for the longest phrase of these lists."""
    return f"(?:{'|'.join(sorted(listed(*names), key=len, reverse=True))})"


DANGLING = frozenset(listed("dangling", "dangling_verbs"))
SMALL_WORDS = frozenset(listed("dangling", "small"))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def has_small_words(text: str) -> bool:
    """Whether it has the joints of a sentence. One letter may be a move or an initial, so it does not count."""
    return any(len(word) > 1 and word in SMALL_WORDS for word in words_of(text.lower()))


def dangles(line: str) -> bool:
    return line.endswith(",") or line.rpartition(" ")[2].lower() in DANGLING


def is_idiom(rest: str) -> bool:
    """Whether a keyword with this after it is a turn of speech: "check this out", "check your post"."""
    words = rest.lower().replace(",", " ").split()
    return bool(words) and (
        words[0] in ("your", "you", "out", "back", "me", "us", "these:")
        or (len(words) == 1 and words[0] in ("this", "that", "it", "again", "later"))
        or (words[-1] in ("me", "you", "us") and set(words) <= SMALL_WORDS)
        or words[:2] in (["this", "out"], ["it", "out"], ["that", "out"])
        or (len(words) > 1 and set(words) <= SMALL_WORDS - DANGLING and words[0] != "all")
    )


def is_exclamation(line: str) -> bool:
    """True of "Guess what!", and not of the plain "guess what" of someone who means it."""
    return bool(re.fullmatch(r"(?![a-z ]+$)(?i:guess (?:what|who|again|so|not))[.!?]*", line))


def could_be_name(text: str) -> bool:
    """True of "Bob the Builder", and not of "a better game" or "dropping is rude"."""
    first, *others = text.split()
    if first.lower() in SMALL_WORDS and first not in ("The", "A", "I", "An", "He", "Can", "Do", "So"):
        return False
    return not any(word in SMALL_WORDS and word not in ("the", "of", "and", "in", "at", "from") for word in others)
