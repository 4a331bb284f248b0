"""Who in a household is writing: whoever the text says, or else the one that our subject or their From names."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from mailgame.club import households
from mailgame.club.club import Club
from mailgame.club.formatting import plain_name
from mailgame.club.orders import Orders, commands_in, read_orders
from mailgame.club.rooms.room import Place
from mailgame.club.trust.credentials import Context, Sender
from mailgame.club.trust.relays import relay_in
from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.mail.letter import Letter
from mailgame.reading import GRAVE, Chat, New, Person, Play, Unclear, Verb, writers
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.company import company_in
from mailgame.reading.mail_rows import Part, lay_out
from mailgame.reading.manners import looks_like_name
from mailgame.reading.people import says_address_is_shared
from mailgame.reading.script import LONGEST_TEXT
from mailgame.reading.small_words import listed
from mailgame.reading.writers import Claim
from mailgame.store import Player, Standing

_ASKING_TO_JOIN = lazy(r"(?i)\b(?:(?:i|me|to) join|(?:add|include|count) me|i play (?:too|as well|next|the next))\b")
_LONGEST_WORDS = 1000
_WITH = lazy(r"(?i)\b(?:with|against|vs|versus)\b")


def by_label(club: Club, player: Player, letter: Letter) -> Player:
    """For a mail with no key."""
    if not player.housemates:
        return player
    people = sorted(club.household(player, claims_too=True), key=lambda each: -len(each.name))
    subject = f" {plain_name(re.sub('[()]', ' ', letter.subject))} "
    labelled = [each for each in people if f" {plain_name(str(said('home.label', name=each.name)))} " in subject]
    signed = [each for each in people if each.name == letter.sender_name and households.is_somebody(club, each)]
    return next(iter(labelled or signed), player)


def as_introduced(club: Club, letter: Letter, sender: Sender) -> Sender:
    if not sender.is_at_home or (sender.keys.request and sender.keys.is_open):
        return sender
    text = letter.typed[:LONGEST_TEXT]
    sender = replace(sender, says_shared=says_address_is_shared(text), asks_to_join=bool(_ASKING_TO_JOIN.search(text)))
    sender = replace(sender, words=" ".join(plain(tidy(line)) for line in writers.own_lines(text[:_LONGEST_WORDS])))
    clues = _Clues(club, letter, sender)
    try:
        writer = clues.by_introduction() or clues.by_signature() or clues.by_company() or sender
        return clues.by_offer(writer) or clues.with_relays(writer)
    except Refusal as refusal:
        return replace(sender, fault=refusal)


def as_housemate(club: Club, sender: Sender, writer: Player, introduction: Mapping[str, str]) -> Sender:
    """The same mail, as from another at the address, in their own seat at the game whose mail it answers."""
    if writer is sender.player:
        return replace(sender, introduction=introduction)
    context, numbers = sender.context, {}
    place = context.place and club.place(context.place.room.match.id, writer)
    if place and context.has_seen_everything():
        numbers = {place.room.match.id: place.member.decision}
    context = replace(context, place=place, numbers=numbers, offer=None)
    keys = replace(sender.keys, pending=None)
    return replace(sender, player=writer, keys=keys, context=context, introduction=introduction, name=writer.name)


class _Clues:
    """Each `by_` method gives the sender as one kind of clue has it, or None if the mail holds no such clue."""

    def __init__(self, club: Club, letter: Letter, sender: Sender) -> None:
        self._club, self._letter, self._sender, self._mailbox = club, letter, sender, sender.mailbox
        self._place, self._lines = sender.context.place, writers.own_lines(letter.typed)
        self._names = [each.name for each in club.household(sender.player)]
        self._is_shared = len(self._names) > 1

    def by_offer(self, writer: Sender) -> Sender | None:
        """A yes under the newest mail in the box, to what the one beside it had offered a housemate."""
        sender, place = self._sender, self._place
        if not (self._is_shared and place) or writer.is_asked or place.room.awaits_yes(place.member):
            return None
        seats = [
            (each, self._seat_of(each)) for each in self._club.household(sender.player) if each is not sender.player
        ]
        contexts = [(each, Context(sender.context.written_at, seat).with_offer(each)) for each, seat in seats if seat]
        asked = [(each, context) for each, context in contexts if _has_harmless_offer(context)]
        if len(asked) != 1 or sender.context.barred:
            return None
        [(player, context)] = asked
        if (writer.introduction and writer.player is not player) or not self._says_yes(writer.introduction):
            return None
        introduction = writer.introduction or {self._lines[0]: self._lines[0]}
        return replace(as_housemate(self._club, sender, player, introduction), context=context)

    def with_relays(self, writer: Sender) -> Sender:
        """Whoever has the first move is the sender, and the others' lines run in the order typed."""
        sender, introduction = self._sender, dict(writer.introduction)
        if not self._is_shared or len(self._letter.typed) > LONGEST_TEXT:
            return writer
        signed = writers.signature(self._lines)
        signer = self._called(signed.name) if signed and looks_like_name(signed.name) else None
        if signed and signer:
            introduction[signed.line] = "" if signed.rest == signed.line else signed.rest
        lines = [introduction.get(line, line) for line in self._lines]
        typed = dict(zip(lines, self._lines, strict=True))
        author = writer.player if writer.introduction else signer
        if (relay := relay_in(self._club, sender, author, lines, self._read)) is None:
            return writer
        introduction |= {typed[line]: rest for line, rest in relay.rests.items()}
        first = as_housemate(self._club, sender, relay.first, introduction)
        return replace(first, is_attributed=True, for_housemates=relay.for_others, relayed=relay.in_doubt)

    def by_introduction(self) -> Sender | None:
        lines = self._lines if self._letter.is_reply else [self._letter.subject, *self._lines]
        claims = [claim for claim in writers.introductions(lines, self._names) if self._is_credible(claim)]
        if not claims:
            return None
        if len({plain_name(claim.name) for claim in claims}) > 1:
            raise Refusal(said("home.one_writer"))
        name, introduction = claims[0].name, {claim.line: claim.rest for claim in claims}
        is_command = any(plain(tidy(line)).lower().startswith("i am") for line in introduction)
        writer, offer = self._writer(name, adds_another=is_command), self._sender.offer
        if offer and offer.lines[0].startswith(households.line_for(writer, "")) and self._says_yes(introduction):
            writer = self._sender.player
        if self._place and self._sender.is_proven:
            _take_up_invitation(self._club, self._place, writer)
        return as_housemate(self._club, self._sender, writer, introduction)

    def by_signature(self) -> Sender | None:
        claim = writers.signature(self._lines)
        if claim is None or (" " in claim.name and claim.name == self._letter.sender_name):
            return None  # which the mail program may put under everyone's mail
        name, introduction, writer = claim.name, {claim.line: claim.rest}, self._called(claim.name)
        if writer is None:
            writer = self._new_signer(name)
        elif not (self._is_shared and (writer is self._sender.player or self._may_have_signed(writer, claim))):
            return None
        return as_housemate(self._club, self._sender, writer, introduction) if writer else None

    def by_company(self) -> Sender | None:
        """Of "we are Jo and Sam", one is writing. From "Harold & Margaret", a game with Harold is Margaret's."""
        sender = self._sender
        roll = [] if self._place or sender.others or "@" in self._letter.typed else writers.roll_call(self._lines)
        if roll and sender.player not in map(self._called, roll):
            signed = writers.signature(self._lines)
            name = signed.name if signed and signed.name in roll else roll[0]
            return as_housemate(self._club, sender, self._writer(name), {})
        is_nameless = _may_be_named(self._club, sender) and sender.player is self._mailbox
        names = writers.first_names_in(self._mailbox.name) if is_nameless else []
        guests = {plain_name(guest).partition(" ")[0] for guest in (self._guests() if names else ())}
        left = [name for name in names if plain_name(name) not in guests]
        if len(left) < min(2, len(names)):
            _player_named(self._club, sender, (left or names)[0], is_first=True)
        return None

    def _writer(self, name: str, *, adds_another: bool = False) -> Player:
        club, sender = self._club, self._sender
        is_first = _is_first_player(club, sender, name, self._letter.typed)
        return _player_named(club, sender, name, is_first=is_first or (_is_unmet(club, sender) and not adds_another))

    def _called(self, name: str) -> Player | None:
        return households.called(self._club, self._sender.player, name)

    def _seat_of(self, player: Player) -> Place | None:
        return self._place and self._club.place(self._place.room.match.id, player)

    def _read(self, player: Player, text: str, *, is_asked: bool = False) -> Orders:
        tables = self._sender.context.tables(self._club.candidates(player, self._seat_of(player)))
        return read_orders(text, tables, (), is_asked=is_asked)

    def _games_started(self) -> list[New]:
        return [line.meaning for line in commands_in(self._letter.typed) if isinstance(line.meaning, New)]

    def _guests(self) -> list[str]:
        """The names with no address in a game that the mail starts."""
        games = self._games_started() if _WITH.search(self._letter.typed) else []
        return [guest.name for new in games for guest in new.guests if not guest.address]

    def _says_yes(self, introduction: Mapping[str, str]) -> bool:
        text = "\n".join(introduction.get(line, line) for line in self._lines)
        return self._read(self._sender.player, text, is_asked=True).asks_for(Verb.YES, Verb.CONFIRM)

    def _may_have_signed(self, writer: Player, claim: Claim) -> bool:
        """A `yes` is for the offer that it answers, whoever signs it."""
        if self._sender.is_asked and self._says_yes({claim.line: claim.rest}):
            return False
        if self._place is None:
            return True
        if seat := self._seat_of(writer):
            # A parent may sign the move of the child whose turn it is.
            is_for_child = self._place.member.asked is not None and self._may_hold_a_move()
            return seat.member.asked is not None or (claim.is_firm and not is_for_child)
        return claim.is_firm and bool(self._games_started())

    def _may_hold_a_move(self) -> bool:
        for meaning in (line.meaning for line in self._read(self._sender.player, "\n".join(self._lines)).opening):
            guesses = meaning.suggestions[:1] if isinstance(meaning, Chat) else ()
            if isinstance(meaning, Play | Unclear) or any(not each.startswith(("new ", *Verb)) for each in guesses):
                return True
        return False

    def _is_not_the_addressee(self) -> bool:
        """As whoever writes "Bill, Lucy and I" is not Bill."""
        name = re.escape(self._sender.player.name.partition(" ")[0])
        beside = rf"(?i)\b{name}(?:(?:,| and) \w+){{0,9}},? and (?:I|me)\b|\bme(?:, \w+){{0,9}}(?:,| and) {name}\b"
        return bool(re.search(beside, self._sender.words))

    def _new_signer(self, name: str) -> Player | None:
        """Mostly it is a pet name. But a game "with Grace", from Grace's address, is somebody else's."""
        is_first = _is_first_player(self._club, self._sender, name, self._letter.typed) and not (
            self._is_shared and name in listed("kin")
        )
        is_other = is_first or any(self._called(guest) is self._sender.player for guest in self._guests())
        is_other |= self._is_not_the_addressee()
        is_first = is_first or _is_unmet(self._club, self._sender)
        is_writer = is_other and writers.is_given_name(name)
        return _player_named(self._club, self._sender, name, is_first=is_first) if is_writer else None

    def _is_credible(self, claim: Claim) -> bool:
        """Under a seat's mail, "I am Robert" or "I am Ready" is that seat's player speaking, unless more is asked."""
        if households.called(self._club, self._sender.player, claim.name, claims_too=self._place is None):
            return True
        is_name = writers.is_given_name(claim.name)
        if is_name and _is_first_player(self._club, self._sender, claim.name, self._letter.typed):
            return True
        # "Jo here" is a newcomer only where several people write already.
        if not (looks_like_name(claim.name) if claim.is_firm else is_name and self._is_shared):
            return False
        rows = lay_out(self._letter.typed[:LONGEST_TEXT], self._sender.name, self._letter.trailer)
        if any(row.typed == tidy(claim.line) and row.part >= Part.FOOTER for row in rows):
            return False  # a signature or a footer
        if self._place is None or self._place.member.standing is Standing.INVITED:
            return True
        wants_a_seat = self._sender.asks_to_join or company_in(self._sender.words, self._names).is_pointed
        return bool((is_name and (wants_a_seat or self._is_not_the_addressee())) or self._games_started())


def _has_harmless_offer(context: Context) -> bool:
    """In its seat's latest mail, since which nothing has happened."""
    if context.offer is None or context.offer.done or not context.has_seen_everything():
        return False
    lines = (line.rpartition(": ")[2] for line in context.offer.lines[0].split("\n"))
    return not context.offer.is_talk and not any(line.startswith((*GRAVE, Verb.REMOVE)) for line in lines)


def _is_unmet(club: Club, sender: Sender) -> bool:
    """Nobody at the address has played or given a name, though it may have been invited."""
    mailbox = sender.mailbox
    is_new_guest = mailbox.heard_at is None and sender.is_proven and len(club.household(mailbox)) == 1
    is_blank = not club.is_established(mailbox) and (sender.is_proven or mailbox.heard_at is None)
    return not mailbox.name_chosen and (is_new_guest or is_blank)


def _may_be_named(club: Club, sender: Sender) -> bool:
    return not sender.mailbox.name_chosen and (sender.is_proven or _is_unmet(club, sender))


def _is_first_player(club: Club, sender: Sender, name: str, text: str) -> bool:
    """Whether the name is that of the first player here, who goes by a From name that is not just theirs."""
    mailbox = sender.mailbox
    if not _may_be_named(club, sender) or households.called(club, mailbox, name):
        return False
    if name.partition(" ")[0] in writers.first_names_in(mailbox.name):
        return True
    if sender.player is not mailbox or (sender.asks_to_join and not _is_unmet(club, sender)):
        return False
    is_denied = re.search(rf"(?i)\b(?:am|i.?m) not {re.escape(mailbox.name.partition(' ')[0])}\b", text)
    is_own_mail = sender.context.place or sender.keys.pending or len(club.household(mailbox)) == 1
    return bool(is_denied or (writers.stands_for_several(mailbox.name) and is_own_mail))


def _player_named(club: Club, sender: Sender, name: str, *, is_first: bool) -> Player:
    """A new name goes to the first player here, or else makes a housemate."""
    if known := households.called(club, sender.player, name, claims_too=not is_first):
        return known
    if is_first:
        households.rename(club, sender.mailbox, name)
        return sender.mailbox
    households.check_room_at_home(club, sender.mailbox, 1, is_proven=sender.is_proven)
    housemate = households.enrol_person(club, Person(sender.mailbox.address, name, is_housemate=True))
    housemate.claimed_at = None if sender.is_proven else club.now
    return housemate


def _take_up_invitation(club: Club, place: Place, writer: Player) -> None:
    """An invitation to the address goes to whoever there answers it."""
    room, member = place
    if member.standing is Standing.INVITED and not room.member_of(writer):
        member.player, member.subject = writer.id, ""
        if ask := club.work.ask(member.key):
            club.work.set_ask(member.key, replace(ask, player=writer.id))
