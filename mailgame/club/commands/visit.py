"""What a command is handed: the game that its line is for, whether the mail may act there, and a way to answer."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.commands.transcript import Look, Suggestion, Transcript
from mailgame.club.rooms.room import Place, Room
from mailgame.club.trust.credentials import LOST_MAIL, Proof, Sender
from mailgame.core.errors import Refusal
from mailgame.core.notice import Block, Headline, Rank
from mailgame.core.said import Text, said
from mailgame.reading import Command, Table
from mailgame.store import Member, Role, Standing
from mailgame.store.records import Plan


class MustConfirm(Exception):
    """This line and the rest wait for `confirm`."""

    def __init__(self, why: Text = "") -> None:
        super().__init__()
        self.why = why


@dataclass
class Sitting:
    """How far one mail has come in one seat."""

    has_key: bool = False
    has_seen: bool = False
    """The sender is known to have seen the position."""
    arrived_at: int | None = None
    """The seat's decision number before this mail changed it."""
    moves: list[Any] = field(default_factory=list)
    has_revealed: bool = False
    """One of those moves has shown something that was hidden."""
    plans: list[Plan] = field(default_factory=list)
    setup_lines: dict[str, str] = field(default_factory=dict)
    """Amended, and yet to be checked."""


class Visit:
    def __init__(self, club: Club, sender: Sender) -> None:
        self.club, self.player = club, sender.player
        self.sender = sender
        """Replaced by `confirm`."""
        self.answered = sender.offer
        """The offer in the mail that it answers, even once that is taken."""
        self.confirmed = self.is_trial = False
        self.is_deliberate = False
        """The line in hand was offered, or put in a sentence, so its word is no move."""
        self.place = sender.context.place
        self.sittings: defaultdict[str, Sitting] = defaultdict(Sitting)
        """By the member's key."""
        self.commands: list[Command] = []
        self.transcript = Transcript()
        self.prose = ""
        """The mail's text."""
        self.answers: dict[str, list[Text]] = {}
        """To the questions in it."""
        for room, member in sender.keys.seats if sender.is_at_home else ():
            self.sittings[member.key].has_key, member.unproven = True, False
            self.sittings[club.at_table(Place(room, member)).member.key].has_key = True
            if sender.introduction and self.place and self.place.room is room:
                self.sittings[self.place.member.key].has_key = True  # that key lies in the same mailbox

    @property
    def room(self) -> Room | None:
        return self.place.room if self.place else None

    @property
    def knows_too_much(self) -> bool:
        """A trial must stop here, since whether its next line works would give away what its last move brings."""
        return self.is_trial and any(sitting.has_revealed for sitting in self.sittings.values())

    # Answering

    def record(self, **fields: object) -> None:
        """Set these in the transcript."""
        self.transcript = replace(self.transcript, **fields)

    def add(self, **fields: Iterable[object]) -> None:
        """Lengthen these in the transcript."""
        self.record(**{name: (*getattr(self.transcript, name), *more) for name, more in fields.items()})

    def show(self, *blocks: Block | Look) -> None:
        self.add(blocks=blocks)

    def tell(self, text: Text, *blocks: Block) -> None:
        self.show(Headline(text), *blocks)

    def note(self, text: Text, *blocks: Block) -> None:
        """Tell of a changed setting."""
        self.show(Headline(text, Rank.BELOW_NEWS), *blocks)

    def page(self, subject: Text, headline: Text, *blocks: Block) -> None:
        self.record(subject=self.transcript.subject or subject, reference=True)
        self.tell(headline, *blocks)

    def offer(self, question: Text, *options: str) -> None:
        """Ask whether to run the first option. Those that would be refused are left out, and `yes` takes it."""
        self.add(suggestions=[Suggestion(options, question)])

    # Proving

    def prove(self) -> None:
        if not self.sender.is_proven or (self.sender.is_disowned and not self.confirmed):
            raise MustConfirm

    def insist(self, why: Text) -> None:
        """Ask first, however well the mail is proved."""
        if not self.confirmed:
            raise MustConfirm(why)

    def may_mean_a_move(self, word: str) -> bool:
        return not self.is_deliberate and any(room.reads_as_move(member, word) for room, member in self.candidates())

    # Finding the game

    def candidates(self) -> list[Place]:
        return self.club.candidates(self.player, self.place)

    def tables(self) -> list[Table]:
        return self.sender.context.tables(self.candidates())

    @property
    def has_seen_a_game(self) -> bool:
        return any(sitting.has_seen for sitting in self.sittings.values())

    def enter(
        self, line: str, fits: Callable[[Room, Member], bool] = lambda *_: True, *, to_look: bool = False
    ) -> Place:
        """Settle which game `line` is for, and that this mail may act there."""
        proof, barred = self.sender.proof, self.sender.context.barred
        if barred and not to_look and not self.has_seen_a_game:
            raise Refusal(barred)
        room, member = self.place = self.place or self._only_place(line, fits)
        sitting = self.sittings[member.key]
        if proof is not Proof.FULL and not sitting.has_key:
            raise MustConfirm
        acts_unseen = not (to_look or sitting.has_seen)
        if acts_unseen and (barred or (not sitting.has_key and self._is_older_than(room))):
            raise Refusal(barred or LOST_MAIL)
        member.unproven = member.unproven and proof is Proof.NONE
        sitting.arrived_at = sitting.arrived_at or member.decision
        return self.place

    def _only_place(self, line: str, fits: Callable[[Room, Member], bool]) -> Place:
        places = self.candidates()
        last = [place for place in self.club.ended(self.player, 1) if not places or place.room is not places[0].room]
        fitting = [place for place in (*places, *last) if fits(*place)]
        places = [place for place in fitting if place.room.match.running] or fitting or places
        if not places:
            raise Refusal(said("table.no_game"), suggestions=["help"])
        if len(places) > 1:
            raise Refusal(
                said("table.which_game"),
                details=[room.label for room, _ in places],
                suggestions=[f"game {room.match.id}: {line}" for room, _ in places[:8]],
            )
        return places[0]

    def _is_older_than(self, room: Room) -> bool:
        """After a restore the mailbox is played again, and starts new games in place of those that were lost."""
        last_lost = self.club.work.last_lost_match()
        is_new = last_lost is not None and room.match.id > last_lost
        return is_new and self.sender.context.written_at < room.match.created_at

    def sit(self, line: str) -> Place:
        """`enter` a game that is running, as one who takes part in it."""
        place = self.enter(line, is_playing)
        check_running(place.room)
        check_taking_part(*place)
        return place

    def arrive(self, place: Place) -> None:
        """This mail has made the member, so it may go on to act for them."""
        self.place, sitting = place, self.sittings[place.member.key]
        sitting.has_key = sitting.has_seen = True
        place.member.unproven = not self.sender.is_proven

    def go_on_to(self, place: Place) -> Place:
        """From a seat that this mail has entered, to the same person's in its rematch or elsewhere in its contest."""
        self.place, self.sittings[place.member.key].has_key = place, True
        return place

    def check_fresh(self, room: Room, member: Member) -> None:
        """Refuse to answer a decision that the sender had not been shown, unless this very mail opened it."""
        sitting = self.sittings[member.key]
        if sitting.has_seen or member.decision != sitting.arrived_at:
            return
        sitting.has_seen = self.sender.context.has_seen_decision(room, member)
        if not sitting.has_seen:
            raise Refusal(said("table.moved_on", to_move=bool(member.asked)))


def is_playing(room: Room, member: Member) -> bool:
    return room.match.running and member in room.people


def check_running(room: Room) -> None:
    if not room.match.running:
        suggestions = ["rematch", "history"] if room.state is not None else []
        suggestions = ["standings"] if room.match.in_contest else suggestions
        raise Refusal(said("table.over", game=room.label), suggestions=suggestions)


def check_taking_part(room: Room, member: Member) -> None:
    if member.standing is Standing.INVITED:
        raise Refusal(said("table.only_invited"), suggestions=["accept", "decline"])
    if member.role is Role.WATCHER:
        raise Refusal(said("table.only_watching", game=room.label), suggestions=["board", "unwatch"])
    if member.standing is not Standing.IN:
        raise Refusal(said("table.no_longer_in", game=room.label), suggestions=["games"])
