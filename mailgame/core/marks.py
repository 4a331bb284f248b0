"""The marks that the server leaves in its own mail, so that it knows a reply to it and a quotation of it.

A ticket is a key, and perhaps a decision number. It travels in the Reply-To, the subject and the Message-ID,
because each is lost by some provider.
"""

import re
import secrets

from msgspec import Struct

OWN_HEADER = "X-Mailgame"
GAME_HEADER = "X-Mailgame-Game"
ANY_GAME = 0
"""Stands for the game of a digest, which has no such header and may tell of any."""
IDS_HEADER = "X-Mailgame-Ids"
"""What a mail says, whatever its words."""

NEXT_LINE = ", then "
"""Shows a line break in a suggested mail, which can still be copied as it is shown."""
CLOSING_LINE = "[Sent by mailgame]"
BULLET = "›"
"""Starts each line of ours that could be read as a command. A player's editor may put a round one before theirs."""
# The mark stands first on its line, so that wrapping a quotation cannot part the news from it.
OPENING_MARK = re.compile(r"\[(?:Mailgame|Game\s+(?P<game>[0-9]{1,9})(?:\.(?P<decision>[0-9]{1,9}))?)\]")

_KEY_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
_KEY_LENGTH = 10  # 50 bits
_TICKET = r"(?P<key>[0-9a-z]{8,16})(?:\.(?P<decision>[0-9]{1,9}))?"
_IN_ADDRESS = re.compile(rf"\+{_TICKET}@")
_IN_SUBJECT = re.compile(rf"\{{{_TICKET}\}}")
_IN_MESSAGE_ID = re.compile(rf"<mg\.{_TICKET}-")


class Ticket(Struct, frozen=True):
    key: str
    decision: int | None = None

    def __str__(self) -> str:
        return self.key if self.decision is None else f"{self.key}.{self.decision}"


def new_key() -> str:
    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))


def opening_mark(game: int | None = None, decision: int | None = None) -> str:
    if game is None:
        return "[Mailgame]"
    return f"[Game {game}]" if decision is None else f"[Game {game}.{decision}]"


def plus_address(address: str, ticket: Ticket) -> str:
    local, _, domain = address.rpartition("@")
    return f"{local}+{ticket}@{domain}"


def keyed_subject(subject: str, ticket: Ticket) -> str:
    return f"{subject} {{{ticket}}}"


def new_message_id(address: str, ticket: Ticket | None = None) -> str:
    return f"<mg.{ticket or ''}-{secrets.token_hex(8)}@{address.rpartition('@')[2]}>"


def is_own_address(candidate: str, address: str) -> bool:
    """Whether `candidate` is the server's `address` or one of its plus forms."""
    local, _, domain = candidate.lower().rpartition("@")
    own_local, _, own_domain = address.lower().rpartition("@")
    return domain == own_domain and (local == own_local or local.startswith(own_local + "+"))


def ticket_in_address(address: str) -> Ticket | None:
    return _find(_IN_ADDRESS, address)


def ticket_in_subject(subject: str) -> Ticket | None:
    # Folding a long header can put a space anywhere.
    return _find(_IN_SUBJECT, "".join(subject.split()))


def ticket_in_message_id(message_id: str) -> Ticket | None:
    return _find(_IN_MESSAGE_ID, message_id)


def _find(pattern: re.Pattern[str], text: str) -> Ticket | None:
    found = pattern.search(text.lower())
    if found is None:
        return None
    return Ticket(found["key"], int(found["decision"]) if found["decision"] else None)


ERASED = "(erased)"
"""What stands for the words of a player who has been forgotten."""
