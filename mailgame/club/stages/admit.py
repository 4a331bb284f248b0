"""Stage 4: whether to ignore the mail, hold all of it for `confirm`, or run it. A pure function."""

from enum import Enum, auto

from mailgame.club.stages.screen import Ignored
from mailgame.club.stages.survey import Intent
from mailgame.core.patterns import lazy
from mailgame.reading import Chat, Verb

_LINK = lazy(r"(?i)https?://|www\.")
_LONGEST_HELLO = 500


class Admission(Enum):
    RUN = auto()
    WELCOME = auto()
    HOLD = auto()
    """It answers the mail of another player at the same table, and so may be only a remark on that."""
    HOLD_FOR_OWNER = auto()
    """Its key came from an address that is not the player's."""
    HOLD_TO_RESUME = auto()
    """Someone who has unsubscribed comes back by a keyed reply, which must still work once all their keys lapse."""


def admit(intent: Intent) -> Admission:
    sender = intent.sender
    if intent.is_for_key_owner:
        return Admission.HOLD_FOR_OWNER
    is_held = sender.answers_neighbour and intent.needs_proof
    if sender.others and not (sender.answers_own_mail or is_held or intent.starts_a_game or _is_hello(intent)):
        raise Ignored("it has no key, and went to others too")
    is_proven = sender.is_proven or _confirms_new_address(intent)
    if sender.is_at_limit and not is_proven:
        raise Ignored("its sender is at a daily limit")
    if sender.mailbox.unsubscribed and not is_proven and _commands_by_former_key(intent):
        return Admission.HOLD_TO_RESUME
    if sender.mailbox.unsubscribed and (intent.is_idle or not is_proven):
        raise Ignored("its sender has unsubscribed")
    if not intent.is_idle or sender.is_expected or (_is_meant_for_us(intent) and not sender.others):
        return Admission.HOLD if is_held else Admission.RUN
    if not _deserves_welcome(intent):
        raise Ignored("a stranger's mail with no key and no command")
    return Admission.WELCOME


def _is_hello(intent: Intent) -> bool:
    """A stranger's first words to the server, or their harmless reply to its welcome."""
    sender = intent.sender
    is_first = sender.is_direct and not (intent.needs_proof or sender.is_expected)
    return is_first or (sender.answers_keyless and not (intent.needs_proof or sender.as_key_owner))


def _commands_by_former_key(intent: Intent) -> bool:
    sender = intent.sender
    return bool(sender.keys.former and sender.answers_own_mail and intent.orders.commands) and not sender.by_button


def _deserves_welcome(intent: Intent) -> bool:
    prose = " ".join(line.source for line in intent.orders.opening)
    is_advert = _LINK.search(prose) or len(prose) > _LONGEST_HELLO
    is_due = not intent.sender.mailbox.welcomed or intent.sender.is_proven or "?" in prose
    return intent.sender.is_direct and is_due and not is_advert


def _confirms_new_address(intent: Intent) -> bool:
    keys = intent.sender.keys
    is_its_address = keys.request is not None and keys.request.other_address == intent.sender.address
    return keys.is_open and is_its_address and intent.orders.asks_for(Verb.CONFIRM, Verb.YES)


def _is_meant_for_us(intent: Intent) -> bool:
    """A garbled or a likely command shows it, and so does the subject of a mail that could not be read."""
    return bool(intent.new_subject or intent.sender.fault) or any(
        not isinstance(line.meaning, Chat) or line.meaning.suggestions for line in intent.orders.opening
    )
