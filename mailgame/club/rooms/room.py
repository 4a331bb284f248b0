"""A match with its game loaded: the one place where a game's steps are taken and its decisions are numbered."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from math import inf
from random import Random
from typing import Any, NamedTuple

import msgspec

from mailgame.club.rooms import move_log
from mailgame.club.rooms.away import time_away
from mailgame.club.rooms.ending import conclude
from mailgame.core.durations import DAY, HOUR
from mailgame.core.events import Event, Seat, Weight
from mailgame.core.said import Said, said
from mailgame.games import (
    AnyGame,
    Decision,
    IllegalMove,
    Level,
    Setup,
    Step,
    decode_state,
    encode_state,
    is_available,
    load_game,
    match_fault,
)
from mailgame.games.planning import move_in
from mailgame.store import Ask, Match, Member, Player, Role, Standing, Status, Work
from mailgame.store.records import Act, Contest, FinalScore, Kind, Logged, Owed

BOT_NAME = "Bot"
INVITATION = Decision("invitation", brief=True)

_TAKEBACKS_KEPT = 6
_LARGEST_TABLE = 6
_ROLL_CALL = ("joined", "declined", "left")


class Place(NamedTuple):
    """A member in their match."""

    room: "Room"
    member: Member


class Room:
    def __init__(self, work: Work, match: Match) -> None:
        self.work = work
        self.match = match
        self.touched = False
        """Something happened here, so its members may be owed mail."""
        self._views: dict[Seat | None, Any] = {}

    @cached_property
    def game(self) -> AnyGame:
        return load_game(self.match.game)

    @cached_property
    def state(self) -> Any:
        """None until the game starts."""
        match = self.match
        return None if match.state is None else decode_state(self.game, match.state, match.state_version)

    @property
    def available(self) -> bool:
        """False while a plug-in that it needs is missing or broken."""
        return not match_fault(self.match.game, self.match.options)

    @property
    def label(self) -> str:
        title, contest = self.game.title if is_available(self.match.game) else self.match.game, self.match.contest
        if contest:
            return str(said("contest.label", title=title, kind=contest.kind, number=self.match.id))
        return f"{title} {self.match.id}"

    @property
    def contest(self) -> Contest:
        """Of a match that is one."""
        assert self.match.contest is not None
        return self.match.contest

    @property
    def setup(self) -> Setup:
        match = self.match
        return Setup(match.options, match.setup_lines, Level(match.level) if match.level else None, bool(self.lead))

    @property
    def options(self) -> Any:
        return move_log.options_of(self.game, self.setup)

    @property
    def secret_keywords(self) -> list[str]:
        """Of the set-up lines that hold the lead's secret."""
        return sorted(self.game.setup_keywords & self.game.run_on or self.game.setup_keywords)

    def setup_keeper(self, member: Member) -> Match | Member:
        """Where this member's set-up lines are: the match's are its lead's or, in a game with none, its host's."""
        owns_them = member is self.lead if self.game.lead_role else self.is_host(member)
        return self.match if owns_them else member

    # Who is here

    def member_of(self, player: Player) -> Member | None:
        """Their latest, if they have left and come back."""
        return next((member for member in reversed(self.match.members) if member.player == player.id), None)

    def player_of(self, member: Member) -> Player:
        return self.work.players[member.player or 0]

    @property
    def host(self) -> Player:
        return self.work.players[self.match.host]

    def members(self, *standings: Standing, role: Role | None = None) -> list[Member]:
        return [m for m in self.match.members if m.standing in standings and role in (None, m.role)]

    def present(self, role: Role | None = None) -> list[Member]:
        return self.members(Standing.IN, Standing.INVITED, role=role)

    def is_host(self, member: Member) -> bool:
        return member.player == self.match.host

    def is_solo(self, member: Member) -> bool:
        """The member plays against the computer: they have a seat, and no other person has had one."""
        alone = all(other.player in (None, member.player) for other in self.seated)
        return alone and not self.match.parent and member.seat is not None and member.role is Role.PLAYER

    @property
    def lead(self) -> Member | None:
        return next((member for member in self.match.members if member.role is Role.LEAD), None)

    @property
    def seated(self) -> list[Member]:
        """By seat."""
        return sorted((member for member in self.match.members if member.seat is not None), key=lambda m: m.seat or 0)

    @property
    def people(self) -> list[Member]:
        """Those who are in the game now, other than bots and watchers."""
        return [member for member in self.members(Standing.IN) if member.player and member.role is not Role.WATCHER]

    @property
    def is_crowded(self) -> bool:
        """A class rather than a table: a mail to everyone is too much for what only one of them did."""
        return sum(bool(member.player) for member in self.present(Role.PLAYER)) > _LARGEST_TABLE

    @property
    def waiting_for(self) -> list[Member]:
        return [member for member in self.match.members if member.asked is not None]

    @property
    def takes_players(self) -> bool:
        match, contest = self.match, self.match.contest
        if match.is_forming or not match.running:
            return match.running
        return contest.kind is Kind.PUZZLE if contest else self.game.takes_latecomers and not match.parent

    @property
    def free_seats(self) -> int:
        """How many `join` may still take."""
        return max(self.match.seats - len(self.present(Role.PLAYER)), 0) if self.takes_players else 0

    @property
    def is_complete(self) -> bool:
        """Nobody is yet to accept, and nobody can join."""
        return not (self.members(Standing.INVITED) or self.free_seats)

    def names(self) -> dict[str, str]:
        """By key, and all different, since they are all that players know each other by."""
        members = self.match.members
        plain = [(m.called or self.work.players[m.player].name) if m.player else BOT_NAME for m in members]
        bearers: dict[str, list[object]] = {}
        for member, name in zip(members, plain, strict=True):
            group = bearers.setdefault(name.casefold(), [])
            if (member.player or member.key) not in group:
                group.append(member.player or member.key)
        names = {}
        for member, name in zip(members, plain, strict=True):
            group = bearers[name.casefold()]
            number = f" {group.index(member.player or member.key) + 1}" if len(group) > 1 else ""
            names[member.key] = name + number + (" (bot)" if member.player and member.bot else "")
        return names

    def name_of(self, member: Member) -> str:
        return self.names()[member.key]

    def names_of(self, members: Iterable[Member]) -> list[str]:
        names = self.names()
        return [names[member.key] for member in members]

    def seat_of(self, member: Member | None) -> Seat | None:
        """The seat whose secrets this member may see: none from when they leave it until the end."""
        if member is None or member.standing is Standing.OUT:
            return None
        return member.seat if member.standing is Standing.IN or not self.match.running else None

    def view(self, member: Member | None) -> Any:
        if self.state is None or self._is_veiled(member):
            return None
        if (seat := self.seat_of(member)) not in self._views:
            self._views[seat] = self.game.view(self.state, seat)
        return self._views[seat]

    def _is_veiled(self, member: Member | None) -> bool:
        outcome = self.match.outcome
        return self.match.veils and outcome is not None and self.seat_of(member) not in outcome.winners

    def reads_as_move(self, member: Member | None, word: str) -> bool:
        """Whether the player might have meant a command word as a move."""
        return (view := self.view(member)) is not None and move_in(word, self.game, view) is not None

    def awaits_yes(self, member: Member) -> bool:
        """Whether a `yes` of theirs would mean something here."""
        return member.standing is Standing.INVITED or bool(self.match.proposal) or self.reads_as_move(member, "yes")

    def events_for(self, member: Member, start: int) -> tuple[Event, ...]:
        """What the member may be told, with the club's events given the names that people have now.

        Whoever is out of the game is told only what befell them, however much has happened since.
        """
        names, seat = self.names(), self.seat_of(member)
        blocked = self.work.players[member.player].blocked if member.player else []
        events = []
        for event in self.work.events(self.match, start):
            subject = self.match.members[event.data["member"]] if event.by_club and "member" in event.data else None
            is_withheld = event.data.get("for_others") if subject is member else member.standing is Standing.OUT
            if is_withheld or (subject and event.kind == "said" and subject.player in blocked):
                continue
            if subject:
                event.data.update(name=names[subject.key].removesuffix(" (bot)"), you=subject.player == member.player)
            if event.by_club and (by := event.data.get("by")) is not None:
                doer = self.match.members[by]
                event.data.update(doer=names[doer.key].removesuffix(" (bot)"), by_you=doer.player == member.player)
            if event.photos:
                kept = tuple(photo for photo in event.photos if self.work.has_photo(photo.id))
                event = msgspec.structs.replace(event, photos=kept)
            if event.seen_by(seat) and (event.by_club or not self._is_veiled(member)):
                events.append(event)
        return tuple(events)

    # What happens

    def owe(self, member: Member) -> None:
        """See that the member hears the news."""
        self.touched = True
        member.owed = max(member.owed, Owed.NEWS)

    def owe_within(self, member: Member, wait: float) -> None:
        """The news rides on the member's next mail, and gets one of its own only after `wait`."""
        if member.player:
            member.news_at = min(member.news_at or inf, self.work.now + wait)

    def rng(self) -> Random:
        """The same until a step is taken, so a refused or repeated attempt changes no later chance."""
        return move_log.chance(self.match, self.match.steps)

    def record(self, events: Iterable[Event], author: int | None = None) -> None:
        self.touched, is_crowded = True, self.is_crowded
        for event in events:
            self.work.log(self.match, event, author)
            is_roll_call = self.match.is_forming and event.kind in _ROLL_CALL
            for member in self.members(Standing.IN):
                if not member.player or not event.seen_by(member.seat):
                    continue
                if event.wakes_all or member.seat in event.wakes:
                    self.owe(member)
                elif self.match.contest:
                    continue
                elif is_roll_call and (member.updates_all or (is_crowded and self.is_host(member))):
                    self.owe_within(member, HOUR if len(member.thread) < 2 else DAY)
                elif member.updates_all and is_crowded and not self.player_of(member).updates_all:
                    self.owe_within(member, HOUR)
                elif member.updates_all:
                    self.owe(member)

    def announce(
        self,
        kind: str,
        member: Member | None = None,
        *,
        to_all: bool = False,
        weight: Weight = Weight.NEWS,
        by: Member | None = None,
        **data: Any,
    ) -> None:
        """Log one of the club's own events. Its members are named only when it is told, as names change."""
        index = {role: self.match.members.index(each) for role, each in (("member", member), ("by", by)) if each}
        author = member.player if member and kind == "said" else None
        self.record([Event(kind, data=data | index, wakes_all=to_all, weight=weight, by_club=True)], author)

    def explain_delay(self, kind: str, member: Member, occasion: float, **data: Any) -> None:
        """Tell the others why they must wait for a member, once for each occasion. Of a guest, only the host hears."""
        if member.explained.get(kind) == occasion or not any(other is not member for other in self.people):
            return
        member.explained[kind] = occasion
        owed = member.owed
        self.announce(kind, member, weight=Weight.HEADLINE, for_others=True, **data)
        is_guest = member.standing is Standing.INVITED
        for other in filter(self.is_host, self.people) if is_guest else self.people:
            if not self.match.contest:
                self.owe(other)
            elif is_guest:
                self.owe_within(other, HOUR)
        member.owed = owed

    def attempt(self, logged: Logged) -> Step[Any]:
        """The step that it would be. Nothing changes until that is made."""
        return move_log.perform(self.game, self.state, logged, self.rng())

    def step_of(self, member: Member, move: Any) -> Step[Any] | None:
        """Likewise for a move, or None if it is not legal."""
        with suppress(IllegalMove):
            if move is not None and member.seat is not None:
                return self.game.apply(self.state, member.seat, move, self.rng())
        return None

    def make_step(self, step: Step[Any], logged: Logged, mover: Member | None = None) -> None:
        """Move the game on, and mark who is owed mail for it."""
        self._count_step(step, mover)
        self.keep_and_log(step.state, logged, self.lead if logged.act is Act.START else mover)
        self.record(step.events)  # Those whom an event concerns are owed the news.
        if result := self.game.result(self.state) if self.match.running else None:
            conclude(self.work, self.match, FinalScore(result.scores, list(result.winners)), abandoned=result.abandoned)
        self.renumber_decisions()  # Whoever has a new decision is owed their turn.

    def _count_step(self, step: Step[Any], mover: Member | None) -> None:
        """Only a `mover`'s step that reveals nothing can be undone."""
        match = self.match
        if mover is None or step.reveals:
            match.takebacks = []
        elif not mover.bot and mover.seat is not None and match.state:
            match.takebacks = [*match.takebacks, (mover.seat, match.state_version, match.state)][-_TAKEBACKS_KEPT:]
        match.proposal = None
        match.steps += 1
        match.bot_moves = match.bot_moves + 1 if mover and mover.bot else 0
        for member in self.people if step.met else ():
            self.player_of(member).met.setdefault(match.game, []).extend(step.met)

    def keep_and_log(self, state: Any, logged: Logged, author: Member | None = None) -> None:
        self.keep(state)
        is_personal = author and not author.bot and move_log.has_own_words(self.game, logged)
        self.work.log_move(self.match, logged, author.player if author and is_personal else None)

    def keep(self, state: Any) -> None:
        self.state, self._views = state, {}
        self.match.state, self.match.state_version = encode_state(state), self.game.state_version

    def play_bot(self, member: Member) -> None:
        assert member.seat is not None
        view, level = self.game.view(self.state, member.seat), Level(member.bot or self.match.level or Level.MEDIUM)
        move = self.game.bot(view, level, self.rng())
        logged = Logged(Act.MOVE, member.seat, self.game.spell(move, view) or "", {"bot": level})
        step = self.game.apply(self.state, member.seat, move, self.rng())
        self.make_step(step, logged, member if member.bot else None)

    def stop(self, outcome: FinalScore | None = None, *, abandoned: bool = False) -> None:
        """End it by the club's rules and not the game's. With no outcome nobody wins, and it is not rated."""
        if outcome is None:
            self.match.rated = False
            outcome = FinalScore(dict(self.game.scores(self.view(None))) if self.state is not None else {})
        self.touched = True
        conclude(self.work, self.match, outcome, abandoned=abandoned)
        if self.state is not None:
            self.make_step(self.attempt(Logged(Act.STOP)), Logged(Act.STOP))
        self.renumber_decisions()

    # Decisions

    def renumber_decisions(self) -> None:
        """Give a new number, and a new clock, to each member whose decision has changed."""
        match = self.match
        pending = self.game.pending(self.state) if match.status is Status.PLAYING and not match.contest else {}
        for member in match.members:
            decision = None if member.seat is None else pending.get(member.seat)
            if member.standing is Standing.INVITED:
                decision = INVITATION
            if (decision.key if decision else None) != member.asked:
                self.ask(member, decision)
        match.has_room = self.free_seats > 0

    def ask(self, member: Member, decision: Decision | None) -> None:
        self.touched = True
        self._charge_absence(member)
        member.decision += 1
        member.offers = 0
        member.asked = decision.key if decision else None
        if member.player is None:
            return
        if decision is None or member.bot:
            self.work.set_ask(member.key, None)
            return
        member.owed = Owed.TURN
        ask = Ask(member.key, member.decision, self.match.id, member.player, self.allowance(decision))
        self.work.set_ask(member.key, ask)

    def number_offer(self, member: Member) -> None:
        """Tell the mails that know of an offer from those before it. The open decision and its clock run on."""
        member.decision += 1
        member.offers += 1
        member.offered = member.decision

    def allowance(self, decision: Decision) -> float | None:
        if not self.match.deadline or len(self.people) + len(self.members(Standing.INVITED)) < 2:
            return None
        if self.match.contest:  # A league's invitation comes unasked for.
            return max(self.match.deadline / 3, self.match.contest.every / 7)
        return self.match.deadline / 3 if decision.brief else self.match.deadline

    def decision_of(self, member: Member) -> Decision:
        """Of a member who is being waited for."""
        return INVITATION if member.seat is None else self.game.pending(self.state)[member.seat]

    def retime(self) -> None:
        """After someone has come or gone: a clock runs only while there is another person to keep waiting."""
        for member in self.waiting_for:
            ask = self.work.ask(member.key)
            if ask and (ask.allowed is None) != (self.allowance(self.decision_of(member)) is None):
                self.restart_clock(member)

    def restart_clock(self, member: Member) -> None:
        """Time the same decision afresh: from now, if the member has been told of it."""
        if member.player and not member.bot:
            self._charge_absence(member)
            allowed = self.allowance(self.decision_of(member))
            self.work.restart(Ask(member.key, member.asked_under, self.match.id, member.player, allowed))

    def stop_clock(self, member: Member) -> None:
        """The member has not been told after all. The next mail that reaches them starts a fresh clock."""
        if (ask := self.work.ask(member.key)) and ask.sent_at is not None:
            self._charge_absence(member)
            self.work.set_ask(member.key, Ask(ask.key, ask.decision, ask.match, ask.player, ask.allowed))

    def tell_again(self, member: Member, at: float) -> None:
        self.stop_clock(member)
        member.owed, member.news_at = Owed.TURN, at

    def wait_for_game(self) -> Said:
        """Stop the clocks until a missing plug-in is back. Returns what to tell one who writes."""
        for member in self.match.members:
            if member.news_at is not None or (member.player and not member.bot and member.asked is not None):
                self.tell_again(member, self.work.now + HOUR)
        self.match.wake(self.work.now + HOUR)
        return said("table.unavailable", number=self.match.id)

    def _charge_absence(self, member: Member) -> None:
        """For a clock that is about to be dropped."""
        player = self.work.players[member.player] if member.player else None
        if player and player.away and (ask := self.work.ask(member.key)) and ask.sent_at is not None and ask.allowed:
            member.away_used += time_away(player, member, ask.sent_at, self.work.now)
