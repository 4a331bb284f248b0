"""Banning and forgetting a player. Their games stay for the other players, under no name and without their words."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from mailgame.club.club import FORGOTTEN, Club
from mailgame.club.households import is_somebody, move_out, plain_address, sharers
from mailgame.club.rooms.room import Room
from mailgame.club.seats.leaving import leave
from mailgame.core.events import Event, Seat
from mailgame.core.marks import ANY_GAME, ERASED
from mailgame.games import decode_state, match_fault
from mailgame.store import Match, Member, Player, Request, Role, Standing
from mailgame.store.erasing import as_a_whole
from mailgame.store.records import Kind, Offer, Pending
from mailgame.store.unerased import Unerased

_MOST_OTHER_ADDRESSES = 20
_ALL = 1 << 62
_KEYWORD_AND_TEXT = re.compile(r"([^\W\d_]+)[ :]+(.+)", re.DOTALL)


def note_address(player: Player, address: str) -> None:
    if address not in player.other_addresses:
        player.other_addresses = [*player.other_addresses, address][-_MOST_OTHER_ADDRESSES:]


def note_free_text(room: Room, member: Member, line: str) -> None:
    found = _KEYWORD_AND_TEXT.fullmatch(line)
    if found and found[1].lower() in room.game.run_on and found[2] not in member.free_text:
        member.free_text.append(found[2])


def ban(club: Club, player: Player) -> None:
    player.banned = True
    for each in [player] if player.home else club.household(player, claims_too=True):
        _resign_all(club, each)
        for room, _ in club.running(each, unavailable_too=True):
            if not room.available:
                room.wait_for_game()
        club.work.cancel_mail(each)


def resign_banned(club: Club, room: Room) -> None:
    """Those who were banned while the game's plug-in was missing."""
    for member in room.members(Standing.IN):
        if room.match.running and member.player and club.is_banned(room.player_of(member)):
            leave(room, member)


def forget_address(club: Club, address: str) -> None:
    """With everyone who shares it."""
    owner = club.enrol(address)
    for player in [*(sharers(club, owner) if owner.address == address else ()), owner]:
        _forget_one(club, player)


def forget_again(club: Club, moved_out: Iterable[tuple[int, str]]) -> None:
    """In an earlier state of the club. The mailbox must fit the number, since the backup may be of another club."""
    for number, address in moved_out:
        if (player := club.work.players.get(number)) and club.mailbox(player).address == address:
            forget(club, player)


def finish_erasing(club: Club) -> None:
    """In the games whose plug-in is back."""
    work = club.work
    for waiting in [each for each in work.unerased if not match_fault(each.game, each.options)]:
        work.unerased.remove(waiting)
        room, player = club.numbered(waiting.match), work.players.get(waiting.player)
        if room and player and not player.address and room.member_of(player):
            _resign_all(club, player)
            _erase_words(club, room, player)
            work.erase(player)  # To resign gave them a rating.


def leaves_address_in_use(club: Club, player: Player) -> bool:
    return any(is_somebody(club, each) for each in sharers(club, player))


def forget(club: Club, player: Player) -> None:
    """With their address, unless somebody else uses it."""
    if leaves_address_in_use(club, player):
        _forget_one(club, player)
    else:
        forget_address(club, player.address)


def _forget_one(club: Club, player: Player) -> None:
    work = club.work
    _resign_all(club, player)
    work.erased_words[None].add(player.name)
    company = {each.id for each in club.household(player, claims_too=True)}
    for match in (*work.matches_of(player.id, running=True), *work.matches_of(player.id, running=False, most=_ALL)):
        company.update(member.player for member in match.members if member.player)
        _erase_name(club, club.room(match), player)
        _erase_words(club, club.room(match), player)
    for friend in (work.players[number] for number in company if player.name):
        _drop_topic(friend, player.name)
        for offer in work.tokens_of(friend, Offer):  # such as "Tom: 1-5", or "new hangman with Tom"
            _erase_from(offer, player.name)
    written_from = [*player.other_addresses, *(request.other_address for request in work.tokens_of(player, Request))]
    # Mail to a plus address is answered from the plain one.
    club.enrol(plain := plain_address(player.address))
    work.drop_household_mail(plain, player.name)
    for other in dict.fromkeys([plain, *filter(None, written_from)]):
        if (owner := work.player_at(other)) and owner is not player and _is_only_an_address(club, owner):
            _blank(club, owner)
    work.moved_out.append((player.id, club.mailbox(player).address))
    move_out(club, player)
    _blank(club, player)


def _drop_topic(player: Player, naming: str) -> None:
    if as_a_whole(naming).search(player.topic):
        player.topic = ""


def _erase_from(pending: Pending, text: str) -> None:
    erased = partial(as_a_whole(text).sub, ERASED)
    pending.lines = list(map(erased, pending.lines))
    if isinstance(pending, Offer):
        pending.other_options, pending.talk = list(map(erased, pending.other_options)), erased(pending.talk)


def _resign_all(club: Club, player: Player) -> None:
    for room, member in club.running(player):
        leave(room, member)


def _is_only_an_address(club: Club, other: Player) -> bool:
    """Not so another player, who once answered a mail that was forwarded to them."""
    return not (club.is_established(other) or other.banned or other.unsubscribed)


def _blank(club: Club, player: Player) -> None:
    for address in filter(None, ("" if player.shares_address else player.address, *player.aliases)):
        for other in club.work.players_who_name(address):
            other.blocked_as = {name: n for name, n in other.blocked_as.items() if name.partition(" ")[0] != address}
            other.other_addresses = [kept for kept in other.other_addresses if kept != address]
            _drop_topic(other, address)
        for pending in club.work.pending_that_name(address):
            _erase_from(pending, address)
    for other in club.work.players_who_name(player.name):
        if other.blocked_as.get(player.name) == player.id:
            del other.blocked_as[player.name]
    club.work.erase(player)
    blank = Player(player.id, "", FORGOTTEN, unsubscribed=True)
    for field in Player.__struct_fields__:
        setattr(player, field, getattr(blank, field))


def _erase_name(club: Club, room: Room, player: Player) -> None:
    """With their talk. Neither needs the game."""
    match, found = room.match, {player.name}
    places = [place for place, member in enumerate(match.members) if member.player == player.id]
    talk = [event.data for event in room.work.events(match) if event.by_club and event.kind == "said"]
    found.update(said["text"] for said in talk if said["member"] in places)
    for member in (match.members[place] for place in places):
        found.update((member.called, member.listed_as))
        member.called = member.listed_as = member.supplied = ""
        member.plans = []
    for number in (ANY_GAME, *_told_with(club, match, player)):
        club.work.erased_words[number] |= found
    tables = match.contest.pairings if match.contest and match.host == player.id else ()
    for each in (room, *filter(None, (club.numbered(pairing.game) for pairing in tables))):
        for member in each.match.members:
            # A thread's subject names the players, or a puzzle's host.
            member.subject = ""


def _told_with(club: Club, match: Match, player: Player) -> Iterator[int]:
    """A contest's standings are in the mail of all its games, and its season's in that of later editions."""
    yield match.id
    while contest := match.contest:
        yield from (pairing.game for pairing in contest.pairings if pairing.game)
        sequel = club.numbered(contest.sequel) if player.id in contest.season else None
        if sequel is None or sequel.member_of(player) or contest.kind is Kind.DAILY:
            return
        yield (match := sequel.match).id


def _erase_words(club: Club, room: Room, player: Player) -> None:
    """What the server read a text to mean stays. Without the game only events are reached, and the rest waits."""
    match, work = room.match, room.work
    members = [member for member in match.members if member.player == player.id]
    texts = [text for member in members for text in member.free_text]
    if room.available:
        for member in members:
            if member.seat is not None and match.state is not None:
                texts += _erase_seat(room, member.seat)
            member.free_text = []
            if member.role is Role.LEAD:
                texts += [text for word, text in match.setup_lines.items() if word in room.game.run_on]
                match.setup_lines = {}
        if match.contest and match.host == player.id:
            _erase_puzzle(club, room)
    else:
        work.unerased.append(Unerased(match.id, player.id, match.game, match.options))
    for number in (match.id, ANY_GAME):
        work.erased_words[number].update(texts)
    _erase_whole_texts(room, texts)


def _erase_puzzle(club: Club, room: Room) -> None:
    """The host's wording of the secret, of which every table has a copy."""
    match, contest = room.match, room.contest
    texts = [text for word, text in match.setup_lines.items() if word in room.game.run_on]
    match.setup_lines = dict.fromkeys(match.setup_lines, ERASED)
    for each in (room, *filter(None, (club.numbered(pairing.game) for pairing in contest.pairings))):
        club.work.erased_words[each.match.id].update(texts)
        _erase_whole_texts(each, texts)
    if contest.dealt:
        dealt = replace(contest.dealt, details=_without(contest.dealt.details, set(map(_bare, texts))))
        with suppress(msgspec.ValidationError):
            room.attempt(dealt)
            contest.dealt = dealt


def _erase_seat(room: Room, seat: Seat) -> list[str]:
    """Where the game says that it keeps free text. Returns what its events held."""
    game, state = room.game, room.state

    def texts_in(event: Event) -> dict[str, str]:
        keys = () if event.by_club else game.free_text(event, state, seat)
        return {key: event.data[key] for key in keys if event.data.get(key)}

    texts = [text for event in room.work.events(room.match) for text in texts_in(event).values()]
    room.work.edit_events(room.match, lambda e: replace(e, data=e.data | dict.fromkeys(texts_in(e), ERASED)))
    room.match.takebacks = []
    room.keep(game.erase(state, seat))
    return texts


def _erase_whole_texts(room: Room, texts: list[str]) -> None:
    """Wherever else the game has kept one. While it goes on, one word may also be a value that its rules depend on."""
    match = room.match
    words = {_bare(text) for text in texts if not match.running or " " in text.strip()} - {""}
    if not words:
        return
    room.work.edit_events(match, lambda event: replace(event, data=_without(event.data, words)))
    match.takebacks = []
    if match.state is not None and room.available:
        erased = msgspec.json.encode(_without(msgspec.json.decode(match.state), words)).decode()
        with suppress(msgspec.ValidationError):  # as when the text is also the name of one of the game's constants
            room.keep(decode_state(room.game, erased, match.state_version))


def _bare(text: str) -> str:
    return " ".join(text.casefold().split()).strip(" .,!?\"'“”")


def _without(value: Any, words: set[str]) -> Any:
    if isinstance(value, dict):
        return {key: _without(item, words) for key, item in value.items()}
    if isinstance(value, list):
        return [_without(item, words) for item in value]
    return ERASED if isinstance(value, str) and _bare(value) in words else value
