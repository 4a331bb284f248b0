"""What one line means, before the rest of the mail is taken into account."""

from enum import Enum

from msgspec import Struct

from mailgame.core.errors import Refusal
from mailgame.games import AnyGame
from mailgame.reading.intents import Chat, Command, Meaning, Unclear, Verb


class Footing(Enum):
    """How easily the line could have been typed without being meant as a command."""

    FIRM = "firm"
    """`join 12`: it counts anywhere."""
    WORDY = "wordy"
    """`end`, `say ...`: ordinary English too, so it does not count as the end of a sentence or in an advert."""
    BARE = "bare"
    """`0101`: it counts before the sign-off."""
    LONE = "lone"
    """`e`, `yes`: it counts at the head of the mail."""
    DOUBTFUL = "doubtful"
    """`new chess`: it counts in a mail without prose."""


class Tail(Enum):
    """What may go on over the next lines."""

    TEXT = "a game's free text"
    TALK = "talk"
    LIST = "addresses"
    SETUP = "the options, guests and set-up lines of a `new`, sound or not"


class Finding(Struct, frozen=True):
    meaning: Meaning
    footing: Footing = Footing.FIRM
    tail: Tail | None = None
    game: AnyGame | None = None
    """The game that it opens, if that is known."""

    @property
    def verb(self) -> Verb | None:
        return self.meaning.verb if isinstance(self.meaning, Command) else None

    @property
    def is_weak(self) -> bool:
        """Whether any everyday line could read like this."""
        is_slight = self.footing in (Footing.LONE, Footing.DOUBTFUL) and self.tail is not Tail.TEXT
        return is_slight or isinstance(self.meaning, Chat)

    @property
    def is_sound(self) -> bool:
        return not (self.is_weak or isinstance(self.meaning, Unclear))


PROSE = Finding(Chat())


def unclear(refusal: Refusal) -> Unclear:
    return Unclear(refusal.said, refusal.said_details, refusal.suggestions)
