"""What is known of a mail before its text is read."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from mailgame.club.rooms.room import Place, Room
from mailgame.club.trust.keys import Keys, is_open
from mailgame.core.errors import Refusal
from mailgame.core.said import Text, said
from mailgame.reading import Table
from mailgame.store import Member, Player, Standing, Work
from mailgame.store.records import Offer

LOST_MAIL = said("trust.lost_mail")
_RECENT = 12
"""In events."""


class Proof(IntEnum):
    NONE = 0
    KEY = 1
    """It is the player's, but acts only for the seat of its key, and for those that it makes."""
    FULL = 2
    """Vouched for by the mail server, or confirmed."""


class Context(Struct, frozen=True):
    """What a mail answers."""

    written_at: float
    place: Place | None = None
    """The seat of its key, or the sender's in the game that it names."""
    numbers: Mapping[int, int] = {}
    """The decision, by game, where the mail says."""
    barred: Text = ""
    """Why it may not act in a game, however well it is proved."""
    offer: Offer | None = None
    """What the mail that it answers had offered, in a game's thread."""

    def with_offer(self, player: Player) -> Self:
        if self.place is None or not self.place.member.thread:
            return self
        room, member = self.place
        offers = {each.decision: each for each in room.work.tokens_of(player, Offer) if each.match == room.match.id}
        return replace(self, offer=offers.get(self.number_in(room, member))) if offers else self

    def number_in(self, room: Room, member: Member) -> int | None:
        """Of the mail that it answers. If it does not say, that is the last one which had gone."""
        if room.match.id in self.numbers:
            return self.numbers[room.match.id]
        seen = (mail for mail in room.work.thread_of(member) if mail.sent_at and mail.sent_at <= self.written_at)
        return next((mail.decision for mail in seen), None)

    def has_seen_decision(self, room: Room, member: Member) -> bool:
        """Whether it was written under a mail that showed the open one or, if it does not say, after one had gone."""
        if (number := self.numbers.get(room.match.id)) is not None:
            return member.asked_under <= number <= member.decision
        ask = room.work.ask(member.key)
        return ask is None or (ask.sent_at is not None and ask.sent_at <= self.written_at)

    def has_seen_everything(self) -> bool:
        """Whether it was written under the latest mail of its seat, and nothing has happened since that one."""
        if self.place is None:
            return False
        room, member = self.place
        latest = next(iter(room.work.thread_of(member)), None)
        if latest is None or latest.sent_at is None or latest.sent_at > self.written_at:
            return False
        return member.told == room.match.events and latest.decision == self.number_in(room, member)

    def table(self, place: Place) -> Table:
        """What a line is read against."""
        room, member = place
        number = self.numbers.get(room.match.id)
        company = room.present() if room.match.running else [*room.present(), *room.seated]
        offer = self.offer if self.offer and is_open(room.work, self.offer) else None
        return Table(
            room.match.id,
            room.game,
            room.view(member),
            setup=room.setup if room.state is None and member is room.lead else None,
            before_offer=bool(number and number < member.offered),
            before_decision=bool(number and number < member.asked_under),
            in_contest=room.match.in_contest,
            is_over=not room.match.running,
            is_invited=member.standing is Standing.INVITED,
            has_proposal=bool(room.match.proposal),
            is_alone=all(not other.player or other is member for other in company),
            offered=tuple(offer.options) if offer else (),
            is_questioned=offer is not None and not offer.is_talk and _is_questioned(place),
        )

    def tables(self, places: Iterable[Place]) -> list[Table]:
        return list(map(self.table, places))


def _is_questioned(place: Place) -> bool:
    """Whether the latest talk is another's, and asks something."""
    room, member = place
    talk = [each.data for each in room.events_for(member, max(room.match.events - _RECENT, 0)) if each.kind == "said"]
    return bool(talk) and not talk[-1].get("you") and "?" in talk[-1]["text"]


class Sender(Struct, frozen=True, kw_only=True):
    player: Player
    mailbox: Player
    """The same, unless they share another player's."""
    address: str
    """The mail's From, which may not be the player's."""
    is_at_home: bool
    name: str
    keys: Keys
    """The player's own, or none."""
    proof: Proof
    context: Context
    doubt: Text
    """Why the mail proves less than its sender would expect."""
    is_disowned: bool
    """The mail server says that its From is false. Its key still moves, as forwarding can cause that."""
    others: tuple[str, ...]
    """The mail's other recipients."""
    by_button: bool
    """A client's Unsubscribe button sent it, so its one word is no move."""
    is_expected: bool
    """No stranger, and so worth an answer even if the mail holds no command."""
    is_at_limit: bool
    """No more unproven mail of theirs is answered today."""
    is_direct: bool
    """A fresh mail, or a forward with friends in Cc, that has the server alone in its To."""
    answers_keyless: bool = False
    """A reply to a mail of ours that was about no game, such as the welcome."""
    introduction: Mapping[str, str] = {}
    """Each line that says `I am Tom`, with what else it says."""
    is_attributed: bool = False
    """It says whose each move is."""
    for_housemates: tuple[str, ...] = ()
    """Its lines for others at the address, each as `Tom: 1-5`."""
    relayed: tuple[tuple[str, ...], ...] = ()
    """More such lines, which are only offered. Each is there once for everyone whose it may be."""
    words: str = ""
    """The start of what it says, other than with `say`, for whom it names."""
    says_shared: bool = False
    """It says that its people share the address, so a guest with none is at home."""
    asks_to_join: bool = False
    """In whatever words."""
    fault: Refusal | None = None
    """Why it is not clear who wrote it."""
    answers_neighbour: bool = False
    """The mail has the key of another player in one of the sender's games, as after Reply All."""
    as_key_owner: "Sender | None" = None
    """The mail has another player's key. This is its sender, if it is that player who wrote it."""

    @property
    def is_proven(self) -> bool:
        return self.proof is not Proof.NONE

    @property
    def is_asked(self) -> bool:
        """Its yes or no is for the club, whatever a game would make of that."""
        return bool(self.keys.pending or self.context.offer)

    @property
    def offer(self) -> Offer | None:
        """What the mail that it answers had offered, wherever that was."""
        return self.keys.pending if isinstance(self.keys.pending, Offer) else self.context.offer

    def open_options(self, work: Work) -> list[str]:
        return self.offer.options if self.offer and is_open(work, self.offer) else []

    def confirmed_in(self, context: Context) -> Self:
        """As the sender of lines that they have confirmed."""
        return replace(self, proof=Proof.FULL, keys=replace(self.keys, pending=None), others=(), context=context)

    @property
    def answers_own_mail(self) -> bool:
        owner = (self.keys.former or self.keys).owner
        return owner is self.player or bool(owner and self.introduction)
