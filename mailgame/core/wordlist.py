"""Common English words: SCOWL's levels 10 to 35, less offensive ones. See words/SCOWL-COPYRIGHT."""

from functools import cache
from pathlib import Path


@cache
def words() -> tuple[str, ...]:
    """Every listed word, in alphabetical order; lower-case a to z only."""
    return tuple((Path(__file__).parent / "words" / "words.txt").read_text(encoding="ascii").split())


@cache
def dictionary() -> frozenset[str]:
    """The same words, for looking one up."""
    return frozenset(words())
