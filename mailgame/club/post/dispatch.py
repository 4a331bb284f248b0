"""Who gets mail, and when. One mail or one look at the clocks causes at most one mail to each person."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.households import has_blocked
from mailgame.club.post import digest, notices
from mailgame.club.post.reply import Reply
from mailgame.club.rooms.room import Place, Room
from mailgame.club.shares import backstops
from mailgame.club.shares.budget import Budget
from mailgame.core.durations import HOUR, MINUTE
from mailgame.core.marks import new_message_id
from mailgame.core.notice import Notice, Tone
from mailgame.store import Account, Member, Player, Priority, Standing
from mailgame.store.records import Owed

_BOUNCES_TO_PAUSE = 2
_GATHER_NEWS = HOUR
# A mail is in one game's thread, so a second game's news for the same person follows in a mail of its own.
_SECOND_GAME_WAIT = 5 * MINUTE


class Post:
    def __init__(self, club: Club, answering: str = "", cause: Player | None = None, *, is_proven: bool = True) -> None:
        """`answering` is the Message-ID of the mail in hand, and `cause` its sender."""
        self._club = club
        self._answering = (answering,) if answering else ()
        self._cause = cause
        self.is_proven = is_proven
        self.budget = Budget(club)
        self.served: set[int] = set()
        self.dispatches: list[Dispatch] = []

    def write_in_game(self, place: Place, reply: Reply, account: Account, *, is_answer: bool) -> None:
        room, member = place
        notice = notices.game_notice(self._club, room, member, reply)  # the news, the seat's view and what to type
        notice = replace(notice, without_links=account.priority == Priority.UNPROVEN)
        message_id = new_message_id(self._club.config.address, notice.ticket)
        references = (*member.thread, *(self._answering if is_answer else ()))
        self.dispatches.append(Dispatch(notice, message_id, references, account, is_answer, member.key, member.told))
        member.thread, member.skips_digest = [*member.thread[:1], message_id], False
        member.owed, member.news_at = Owed.NOTHING, None
        if not _has_talk_waiting(room, member):
            member.told = room.match.events
        self.budget.count(account, room.player_of(member))  # against the day's quota

    def write_to_all_owed(self) -> None:
        for place, is_due in self._owed():
            if not self._holds_back(place, is_due):  # for a digest, a limit or a dead address
                self._write_unasked(place, Reply())  # which calls `write_in_game`

    def _write_unasked(self, place: Place, reply: Reply) -> None:
        member, player = place.member, place.room.player_of(place.member)
        account = self._account(*place, player)
        self.served.add(player.id)
        if self._is_unproven(member, player):
            reply = reply.plus(*backstops.spend_unproven(self._club.mailbox(player), self._club.now, Tone.ASIDE))
        self.write_in_game(place, reply, account, is_answer=False)

    def aside(self, address: str, reply: Reply) -> None:
        """Write, outside any game, to an address that has proved nothing."""
        player, now = self._club.enrol(address), self._club.now
        unwanted = player.id in self.served or self._has_blocked_cause(player) or not self._reachable(player)
        if unwanted or backstops.unproven_left(player, now) <= 0:
            return
        self.served.add(player.id)
        reply = reply.plus(*backstops.spend_unproven(player, now))
        self.write_loose(player, reply, Account(Priority.UNPROVEN, (self._cause or player).id))

    def announce(self, player: Player, reply: Reply) -> None:
        """Write to a player outside any game, on the server's own account."""
        if self._reachable(player):
            self.write_loose(player, reply, Account(Priority.ANSWER, player.id))

    def _owed(self) -> Iterator[tuple[Place, bool]]:
        """With whether it was put off until now. While bots are thinking, their game's mail waits for them."""
        rooms = [room for room in self._club.rooms.values() if room.available and not room.match.next_bot]
        places = [Place(room, member) for room in rooms for member in room.match.members]
        asked = [(room, member) for room, member in places if room.touched and member.owed and member.asked is not None]
        for room, member in asked:
            if member.player and self._is_dead(room.player_of(member)):
                self.tell_of_dead_address(room, member)
        awaited = {member.player for room, member in asked if not room.match.in_contest}

        def can_wait(place: Place) -> tuple[bool, bool]:
            """Of two games, the one where the player must act goes now, or else the one that is still running."""
            match, member = place.room.match, place.member
            return member.asked is None and member.player in awaited, not (match.running or match.in_contest)

        for room, member in sorted(places, key=can_wait):
            # What was put off goes at a look at the clocks, and never with someone's mail.
            due = member.news_at is not None and member.news_at <= self._club.now and self._cause is None
            if due and member.standing is Standing.IN and member.told < room.match.events:
                room.owe(member)
            if member.player and (due or (room.touched and member.owed)):
                yield Place(room, member), due

    def _holds_back(self, place: Place, due: bool) -> bool:
        (room, member), player, now = place, place.room.player_of(place.member), self._club.now
        is_unwanted = self._has_blocked_cause(player) and not self._has_untold_turn(member)
        if is_unwanted or not member.owed or not self._reachable(player):
            member.owed, member.news_at = Owed.NOTHING, None
            self._club.work.withhold(member)
        elif player is self._cause and not self.is_proven:
            pass  # Unproven mail gets one answer. The rest follows a `confirm`.
        elif self._is_spent(member, player):
            member.news_at = backstops.tomorrow(now)
        elif digest.waits_for_digest(place):
            if due and player.id not in self.served and digest.may_send_digest(self._club, player):
                self._write_digest(player, place)
            elif due or member.news_at is None:
                member.news_at = digest.next_digest(self._club, player)
        elif player.id in self.served and (member.thread or not room.match.parent):  # A round begins all at once.
            member.news_at = max(member.news_at or 0, now + _SECOND_GAME_WAIT)
        elif member.owed is Owed.NEWS and not due and self.budget.is_thrifty:
            member.news_at = member.news_at or now + _GATHER_NEWS
        else:
            return self.is_gathered(self._account(room, member, player), member, player)
        return True

    def tell_of_dead_address(self, room: Room, member: Member) -> None:
        is_needed = member.standing is Standing.INVITED or member in room.people
        if room.match.running and is_needed:
            room.explain_delay("unreachable", member, 0)

    def remind(self, room: Room, member: Member, reply: Reply) -> None:
        player = room.player_of(member)
        stranger = member.standing is Standing.INVITED and room.match.host not in player.hosts
        spent = self._is_spent(member, player)
        if not stranger and not spent and player.id not in self.served and self._reachable(player):
            member.owed = Owed.TURN
            if digest.waits_for_digest(Place(room, member)):
                member.news_at = member.news_at or digest.next_digest(self._club, player)
            else:
                self._write_unasked(Place(room, member), reply)

    def _write_digest(self, player: Player, due: Place) -> None:
        """One game alone gets its usual mail."""
        places, player.digest_at = digest.games_for_digest(self._club, player, due), self._club.now
        if len(places) == 1:
            self._write_unasked(places[0], Reply())
            return
        account = min(self._account(*place, player) for place in places)
        notice = digest.digest_notice(self._club, player, places)
        assert notice.ticket is not None
        message_id = new_message_id(self._club.config.address, notice.ticket)
        self.dispatches.append(Dispatch(notice, message_id, (), account, is_answer=False, seat_key=notice.ticket.key))
        self.served.add(player.id)
        self.budget.count(account, player)

    def _account(self, room: Room, member: Member, player: Player) -> Account:
        mailbox = self._club.mailbox
        if member.standing is Standing.INVITED:
            return Account(Priority.INVITATION, mailbox(room.host).id)
        if self._is_unproven(member, player):
            return Account(Priority.UNPROVEN, mailbox(player).id)
        if room.match.contest:
            return Account(Priority.ANSWER, -room.match.id)
        if room.match.veils and room.match.parent and not member.thread:  # A subscriber's law of the day.
            return Account(Priority.INVITATION, -room.match.parent)
        cause = -room.match.id if not self._cause and len(room.people) > 1 else mailbox(self._cause or player).id
        if self.budget.is_turn(room, member, player):
            return Account(Priority.TURN, cause)
        return Account(Priority.ANSWER if member.owed is Owed.TURN else Priority.CHATTER, cause)

    def is_gathered(self, account: Account, member: Member, player: Player) -> bool:
        """Behind a mail that waits for its share of the quota, news is kept for one later mail and not queued."""
        outbox = self._club.work.outbox
        if account.priority == Priority.TURN or not self.budget.must_wait(account):
            return False
        if not outbox.waits_in_thread(player.address, member.key):
            return False
        member.owed, member.news_at = max(member.owed, Owed.NEWS), self._club.now + _GATHER_NEWS
        return True

    def write_loose(self, player: Player, reply: Reply, account: Account, former_address: str = "") -> None:
        notice = notices.loose_notice(player.address or former_address, player, reply)
        notice = replace(notice, without_links=account.priority == Priority.UNPROVEN)
        message_id = new_message_id(self._club.config.address, notice.ticket)
        self.dispatches.append(Dispatch(notice, message_id, self._answering, account, is_answer=True))

    def _has_blocked_cause(self, player: Player) -> bool:
        return self._cause is not None and has_blocked(self._club, player, self._cause)

    def _has_untold_turn(self, member: Member) -> bool:
        ask = self._club.work.ask(member.key)
        is_new = ask is not None and ask.sent_at is None and member.owed is Owed.TURN
        return is_new and member.standing is Standing.IN

    def _reachable(self, player: Player) -> bool:
        return not self._club.is_silenced(player) and not self._is_dead(player)

    def _is_dead(self, player: Player) -> bool:
        owner = self._club.mailbox(player) if player.shares_address else player
        return bool(owner.address) and self._club.work.bounces(owner) >= _BOUNCES_TO_PAUSE

    def _is_unproven(self, member: Member, player: Player) -> bool:
        return self._club.mailbox(player).heard_at is None or member.unproven

    def _is_spent(self, member: Member, player: Player) -> bool:
        mailbox = self._club.mailbox(player)
        return self._is_unproven(member, player) and backstops.unproven_left(mailbox, self._club.now) <= 0


class Dispatch(Struct, frozen=True):
    notice: Notice
    message_id: str
    references: tuple[str, ...]
    account: Account
    is_answer: bool
    seat_key: str | None = None
    news_from: int | None = None


def _has_talk_waiting(room: Room, member: Member) -> bool:
    """An invitation may go to a stranger, so it carries none, unless they are asked back for a rematch."""
    is_guest = member.standing is Standing.INVITED and not member.is_asked_back
    return is_guest and any(event.kind == "said" for event in room.events_for(member, member.told))
