"""One line of a player's mail, as a game is handed it."""

from msgspec import Struct


class Typed(Struct, frozen=True):
    """One command, with its wrapped lines joined and the damage done by phones and editors undone."""

    text: str
    """For grammars: lower case, single spaces, and no politeness, emoji or closing full stop."""
    original: str
    """For free text such as a theory: from the same first word, with its letter case and punctuation kept."""
    photos: tuple[str, ...] = ()
    """Ids of the mail's attached pictures, for a game that takes them."""
    before_offer: bool = False
    """It was typed under a mail that is older than the game's latest offer to this player."""
    before_decision: bool = False
    """It was typed under a mail that is older than the player's open decision."""

    @classmethod
    def of(cls, line: str) -> "Typed":
        """Wrap a line that needs no cleaning, such as one of `legal_moves`."""
        return cls(" ".join(line.lower().split()), line.strip())
