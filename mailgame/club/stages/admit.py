"""Stage 4: whether to ignore the mail, hold all of it for `confirm`, or run it. A pure function."""

from enum import Enum, auto

from mailgame.club.stages.screen import Ignored
from mailgame.club.stages.survey import Intent
from mailgame.core.patterns import lazy
from mailgame.reading import Chat, Verb

_LINK = lazy(r"(?i)https?://|www\.")
_LONGEST_HELLO = 500


def admit(intent: Intent) -> "Admission":
    if intent.is_for_key_owner:
        return Admission.HOLD_FOR_OWNER
    _check_answerable(intent)
    if intent.sender.mailbox.unsubscribed and _must_confirm_return(intent):
        return Admission.HOLD_TO_RESUME
    if intent.is_idle and _is_strangers_chat(intent):
        return _welcome_or_ignore(intent)
    return Admission.HOLD if _may_be_remark(intent) else Admission.RUN


class Admission(Enum):
    RUN = auto()
    WELCOME = auto()
    HOLD = auto()
    """It answers the mail of another player at the same table, and so may be only a remark on that."""
    HOLD_FOR_OWNER = auto()
    """Its key came from an address that is not the player's."""
    HOLD_TO_RESUME = auto()
    """Someone who has unsubscribed comes back by a keyed reply, which must still work once all their keys lapse."""


def _check_answerable(intent: Intent) -> None:
    sender = intent.sender
    if sender.others and not (
        sender.answers_own_mail or _may_be_remark(intent) or intent.starts_a_game or _is_hello(intent)
    ):
        raise Ignored("it has no key, and went to others too")
    if sender.is_at_limit and not _is_proven(intent):
        raise Ignored("its sender is at a daily limit")
    if sender.mailbox.unsubscribed and (intent.is_idle or not _is_proven(intent)) and not _must_confirm_return(intent):
        raise Ignored("its sender has unsubscribed")


def _may_be_remark(intent: Intent) -> bool:
    return intent.sender.answers_neighbour and intent.needs_proof


def _is_hello(intent: Intent) -> bool:
    """A stranger's first words to the server, or their harmless reply to its welcome."""
    sender = intent.sender
    is_first = sender.is_direct and not (intent.needs_proof or sender.is_expected)
    return is_first or (sender.answers_keyless and not (intent.needs_proof or sender.as_key_owner))


def _must_confirm_return(intent: Intent) -> bool:
    sender = intent.sender
    is_by_former_key = sender.keys.former and sender.answers_own_mail and not sender.by_button
    return bool(is_by_former_key and intent.orders.commands) and not _is_proven(intent)


def _welcome_or_ignore(intent: Intent) -> Admission:
    prose = " ".join(line.source for line in intent.orders.opening)
    is_advert = _LINK.search(prose) or len(prose) > _LONGEST_HELLO
    is_due = not intent.sender.mailbox.welcomed or intent.sender.is_proven or "?" in prose
    if is_advert or not (intent.sender.is_direct and is_due):
        raise Ignored("a stranger's mail with no key and no command")
    return Admission.WELCOME


def _is_proven(intent: Intent) -> bool:
    """A new address proves itself by confirming the request that is about it."""
    keys = intent.sender.keys
    is_its_address = keys.request is not None and keys.request.other_address == intent.sender.address
    confirms = keys.is_open and is_its_address and intent.orders.asks_for(Verb.CONFIRM, Verb.YES)
    return intent.sender.is_proven or confirms


def _is_strangers_chat(intent: Intent) -> bool:
    """A garbled or a likely command shows that a mail is for us, and so does the subject of one that is unreadable."""
    has_command = any(not isinstance(line.meaning, Chat) or line.meaning.suggestions for line in intent.orders.opening)
    is_for_us = (intent.new_subject or intent.sender.fault or has_command) and not intent.sender.others
    return not (intent.sender.is_expected or is_for_us)
