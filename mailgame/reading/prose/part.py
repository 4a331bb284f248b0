"""A piece of a command or a move, as some words of a passage may mean it."""

from enum import StrEnum

from msgspec import Struct

from mailgame.reading.intents import Verb

YES_AND_NO: dict[str, tuple[str, str]] = {
    "invited": (Verb.ACCEPT, Verb.DECLINE),
    "proposed": (Verb.AGREE, Verb.DISAGREE),
    "asked": (Verb.YES, Verb.NO),
}
ANSWERS = {verb: word for pair in YES_AND_NO.values() for verb, word in zip(pair, YES_AND_NO["asked"], strict=True)}
REPLIES = (Verb.YES, Verb.NO, Verb.PASS_ON)
"""To an offer. They may stand beside anything else."""


class Kind(StrEnum):
    ITEM = "item"
    LETTER = "letter"
    WORD = "word"
    KEY = "key"
    """One of a game's keywords."""
    COMMAND = "command"
    GAME = "game"
    OPTION = "option"
    GUEST = "guest"
    """A name or an address."""
    TEXT = "text"
    """A whole line that ends in free text, such as a theory."""


VALUES = (Kind.ITEM, Kind.LETTER, Kind.WORD)


class Part(Struct, frozen=True):
    kind: Kind
    meaning: str
    span: range = range(0)
    """The words that say it. Some things can be meant without: "I have exams" declines an invitation."""
    is_known: bool = False
    """Free text that a game recognises."""
    is_hint: bool = False
    """Its words only hint at it."""

    @property
    def name(self) -> str:
        """What it has weights of its own under, if anything."""
        if self.kind is Kind.TEXT:
            return self.meaning.split()[0]
        return self.meaning if self.kind in (Kind.KEY, Kind.COMMAND) else ""
