"""Stage 1: whether a mail is read at all, going by its headers."""

from msgspec import Struct
from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.trust.keys import Keys, find_keys
from mailgame.core.marks import is_own_address
from mailgame.mail.letter import Letter
from mailgame.store import Incoming


def screen(club: Club, letter: Letter, mail: Incoming) -> "Screened":
    addresses = (address.lower() for address in (*mail.recipients, *letter.delivered_to, *letter.recipients))
    ours = [address for address in addresses if is_own_address(address, club.config.address)]
    keys = find_keys(club, letter, ours)  # Each mail of a game bears its seat's key, and a reply brings that back.
    letter = _as_from_a_person(letter, mail, keys)
    _check_wanted(club, letter, mail, keys, ours)
    return Screened(letter, mail, keys)


class Ignored(Exception):
    """The mail gets no answer and changes nothing. The text says why, for the operator."""


class Screened(Struct, frozen=True):
    letter: Letter
    mail: Incoming
    keys: Keys


def _as_from_a_person(letter: Letter, mail: Incoming, keys: Keys) -> Letter:
    """Of all automatic mail, only that of a client's Unsubscribe button counts."""
    if letter.unsubscribes and (keys.owner or keys.former):
        return replace(letter, typed="unsubscribe", trailer=0, is_reply=True)
    if letter.automatic == "own":
        raise Ignored("automatic mail (mailgame's own, such as a test by `check`)")
    if letter.automatic or mail.null_sender:
        raise Ignored(f"automatic mail ({letter.automatic or 'no envelope sender'})")
    return letter


def _check_wanted(club: Club, letter: Letter, mail: Incoming, keys: Keys, our_addresses: list[str]) -> None:
    if not our_addresses:
        raise Ignored("not addressed to the server")
    if not letter.sender and not (keys.owner and letter.problem):
        raise Ignored("it has no single valid From")
    if mail.junk and not keys.owner:
        raise Ignored("in the junk folder, with no key")
    if any(player and club.is_banned(player) for player in (club.work.player_at(letter.sender), keys.owner)):
        raise Ignored("its sender is banned")
    if letter.sender and not club.allows(letter.sender):
        raise Ignored("its sender is not in `allow`")
