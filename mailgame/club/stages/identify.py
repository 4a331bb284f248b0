"""Stage 2: whose mail it is, what it has proved, and which seat and decision it answers."""

import re

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.erasure import note_address
from mailgame.club.households import addresses_of, drop_what_has_lapsed
from mailgame.club.rooms.room import Place
from mailgame.club.shares.backstops import may_answer
from mailgame.club.stages.screen import Screened
from mailgame.club.trust.credentials import LOST_MAIL, Context, Proof, Sender
from mailgame.club.trust.introductions import as_introduced, by_label
from mailgame.club.trust.keys import Keys
from mailgame.core import marks
from mailgame.core.said import Text, said
from mailgame.mail.authentication import disowned, vouched
from mailgame.mail.letter import Letter
from mailgame.store import Player

_GAME_IN_SUBJECT = re.compile(r"\[[^\[\]]{0,60}?(?<![0-9])([0-9]{1,9})\]|\bgame\s+#?([0-9]{1,9})\b", re.IGNORECASE)


def identify(club: Club, screened: Screened) -> Sender:
    """A reply's key gives the player, their seat, and the number of the decision that they were shown."""
    if writer := screened.keys.owner or club.work.player_at(screened.letter.sender):
        drop_what_has_lapsed(club, writer)
    sender = _as_neighbour(club, screened) or _by_key(club, screened) or _by_address(club, screened)
    return as_introduced(club, screened.letter, sender)  # At a shared address, the text may name a housemate.


def _by_key(club: Club, screened: Screened) -> Sender | None:
    letter, keys = screened.letter, screened.keys
    if keys.owner is None:
        return None
    owner = _as_sender(club, screened, keys.owner)
    # A request's key also works from the new address that it is about.
    if owner.is_at_home or letter.sender in ("", keys.request and keys.request.other_address):
        return owner
    note_address(keys.owner, letter.sender)
    return replace(_by_address(club, replace(screened, keys=Keys())), as_key_owner=owner)


def _as_neighbour(club: Club, screened: Screened) -> Sender | None:
    """Whoever answers another player's mail of a game that they share writes for their own seat."""
    keys, writer = screened.keys.former or screened.keys, club.work.player_at(screened.letter.sender)
    if not (keys.seat and keys.owner and writer) or screened.letter.sender in addresses_of(club, keys.owner):
        return None
    places = filter(None, (club.place(keys.seat.room.match.id, each) for each in (writer, *club.household(writer))))
    place = min(places, key=lambda place: place.member.asked is None, default=None)
    if place is None or not place.room.available:
        return None
    sender = _as_sender(club, replace(screened, keys=Keys()), place.room.player_of(place.member))
    context = Context(sender.context.written_at, place, barred=sender.context.barred)
    doubt = said("trust.neighbours_mail", name=place.room.name_of(keys.seat.member))
    return replace(sender, context=context, doubt=doubt, answers_neighbour=True)


def _by_address(club: Club, screened: Screened) -> Sender:
    letter = screened.letter
    known = club.work.player_at(letter.sender)
    player = by_label(club, known, letter) if known else club.enrol(letter.sender, letter.sender_name)
    former = screened.keys.former and screened.keys.former.owner
    sender = _as_sender(club, screened, former if former and letter.sender in addresses_of(club, former) else player)
    # Whoever replies to an answer of ours is no stranger, though that answer had no key.
    if not (known and letter.is_reply):
        return sender
    is_ours = not sender.context.place and any(map(club.work.has_written, letter.references[:1]))
    return replace(sender, is_expected=True, answers_keyless=is_ours)


def _as_sender(club: Club, screened: Screened, player: Player) -> Sender:
    config, letter, mail, keys = club.config, screened.letter, screened.mail, screened.keys
    transport = {"imap": config.imap, "listen": config.listen, "deliver": config.deliver}[mail.via]
    authserv = transport.authserv if transport else None
    proof, mailbox, own = Proof.NONE, club.mailbox(player), addresses_of(club, player)
    if letter.sender in own:
        proof = _proof(keys, config.policy.trust_from or vouched(letter, authserv))
    former = keys.former if keys.former and keys.former.owner is player else None
    doubt: Text = said("trust.former_key") if former else ""
    if is_disowned := disowned(letter, authserv):
        doubt = said("trust.disowned")
    # Date has whole seconds, and a sender's clock may be fast.
    written_at = mail.received_at if letter.date is None else min(letter.date + 1, mail.received_at)
    others = _other_readers(club, letter, own | {each.address for each in club.household(player)})
    # Someone who brings us into a thread among friends forwards it. A reply there answers the friends.
    is_opening = not letter.is_reply or (letter.is_forward and bool(others))
    return Sender(
        player=player,
        mailbox=mailbox,
        address=letter.sender,
        is_at_home=letter.sender in own,
        name=letter.sender_name,
        keys=keys,
        proof=proof,
        context=_context(club, letter, player, former or keys, written_at),
        doubt=doubt,
        is_disowned=is_disowned,
        others=others,
        is_direct=is_opening and [marks.is_own_address(a, config.address) for a in letter.to] == [True],
        by_button=letter.unsubscribes,
        is_expected=bool(keys.owner or former or keys.wrong) or _is_member(club, mailbox),
        is_at_limit=not may_answer(mailbox, club.now, proven=False, idle=False),
    )


def _proof(keys: Keys, is_vouched_for: bool) -> Proof:
    if keys.pending and keys.pending.lines and keys.is_open:
        return Proof.FULL
    if is_vouched_for:
        return Proof.KEY if keys.wrong else Proof.FULL
    return Proof.KEY if keys.seats else Proof.NONE


def _is_member(club: Club, player: Player) -> bool:
    return player.heard_at is not None or any(
        match.host == player.id for match in club.work.matches_of(player.id, running=True)
    )


def _other_readers(club: Club, letter: Letter, own: set[str]) -> tuple[str, ...]:
    others = [a for a in letter.recipients if a not in own and not marks.is_own_address(a, club.config.address)]
    # A lone recipient that is neither the server nor a player is an address that forwards to the server.
    if others and len(letter.recipients) == 1:
        known = club.work.player_at(others[0])
        return tuple(others) if known and known.heard_at is not None else ()
    return tuple(others)


def _context(club: Club, letter: Letter, player: Player, keys: Keys, written_at: float) -> Context:
    game = keys.seat.room.match.id if keys.seat else keys.pending.match if keys.pending else _named_game(letter)
    numbers = {}
    if letter.quoted_mark and letter.quoted_mark[1] is not None:
        numbers[letter.quoted_mark[0]] = letter.quoted_mark[1]
    if keys.digest:
        numbers = {room.match.id: keys.digest.seats[member.key].answers for room, member in keys.digested}
    if keys.seat and keys.decision is not None:
        numbers[keys.seat.room.match.id] = keys.decision
    place = club.place(game, player)
    barred: Text = ""
    if place and not place.room.available:
        barred, place = place.room.wait_for_game(), None
    if not keys.pending and _answers_lost_mail(club, letter, game, place, numbers.get(game or 0)):
        barred = LOST_MAIL
    elif keys.wrong:
        barred = said("trust.unknown_mail")
    context = Context(written_at, place and club.at_table(place), numbers, barred)
    return context if keys.pending else context.with_offer(player)


def _named_game(letter: Letter) -> int | None:
    if named := _GAME_IN_SUBJECT.search(letter.subject):
        return int(named[1] or named[2])
    return letter.quoted_mark[0] if letter.quoted_mark else None


def _answers_lost_mail(club: Club, letter: Letter, game: int | None, place: Place | None, decision: int | None) -> bool:
    last_lost = club.work.last_lost_match()
    if last_lost is None:
        return False
    if place is None or not place.member.restored_under:
        return bool(game and game <= last_lost and club.numbered(game) is None)
    # A number alone cannot clear an older mail, since several mails with different news may bear it.
    if letter.references and marks.ticket_in_message_id(letter.references[0]):
        return not club.work.has_written(letter.references[0])
    return decision is not None and not place.member.restored_under <= decision <= place.member.decision
