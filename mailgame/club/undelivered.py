"""Mail that did not arrive. A clock runs only against a player who was told, or whose own address is dead."""

from itertools import takewhile

from mailgame.club.club import Club
from mailgame.club.post.dispatch import Post
from mailgame.club.rooms.room import Place, Room
from mailgame.core.durations import DAY, HOUR, MINUTE
from mailgame.store import Ask, Member, Standing
from mailgame.store.clocks import REMIND_AFTER
from mailgame.store.failures import Failure, Written
from mailgame.store.records import Digest, Owed

_FIRST_WAIT, _LONGEST_WAIT = 30 * MINUTE, 12 * HOUR
_FAILURES_BEFORE_TELLING = 3
# After these the news is left out, in case it is what a filter objects to.
_TRIES_WITH_NEWS = 3
# Only a seat that others are waiting for is tried for longer.
_MOST_TRIES = 8
# Players can forge bounces of their own mail. This is well within the time that the record of sent mail is kept.
_LONGEST_HOLD = 21 * DAY


def hear_of(club: Club, failure: Failure) -> Post:
    post, key = Post(club), failure.seat_key or ""
    club.work.mark_heard(failure)
    if seat := club.seat_with(key):
        _hear_in_game(club, post, seat, failure)
    elif isinstance(digest := club.work.token(key), Digest):
        _unbundle(club, digest)
    return post


def _hear_in_game(club: Club, post: Post, seat: Place, failure: Failure) -> None:
    room, member = seat
    thread = club.work.thread_of(member)
    failed = list(takewhile(lambda mail: mail.failed, thread))
    asking = [mail for mail in reversed(thread) if (mail.decision or 0) >= member.asked_under]
    arrived = next((mail for mail in asking if not mail.failed), None)
    is_dead = failure.is_dead or (member.asked is not None and _has_bounced_too_long(club, asking))
    if is_dead:
        club.work.withhold(member)
        post.tell_of_dead_address(room, member)
    elif arrived is None:
        room.stop_clock(member)
        if len(failed) >= _FAILURES_BEFORE_TELLING and member.asked is not None:
            room.explain_delay("undelivered", member, member.asked_under)
    elif failure.id < arrived.id and any(mail.id == failure.id for mail in asking):
        _start_clock_with(room, member, arrived)
    post.write_to_all_owed()
    if failed and not is_dead and sum(mail.waits for mail in failed) < _TRIES_WITH_NEWS:
        _try_again(room, member, failed)


def _unbundle(club: Club, digest: Digest) -> None:
    """Each game of a lost digest is sent by itself, and what then befalls that mail decides about its clock."""
    for key, shown in digest.seats.items():
        if (seat := club.seat_with(key)) and seat.member.asked_under <= shown.decision:
            room, member = seat
            ask = club.work.ask(key)
            if ask and (ask.sent_at or 0) >= digest.at:
                room.stop_clock(member)
            member.told, member.skips_digest = min(member.told, shown.news_from), True
            member.owed, member.news_at = Owed.TURN, club.now + _FIRST_WAIT


def _has_bounced_too_long(club: Club, asking: list[Written]) -> bool:
    """Mail that the relay refused has never left, and so does not count."""
    first = next((mail for mail in asking if mail.sent_at is not None), None)
    return bool(first and first.failed and (first.sent_at or 0) < club.work.uptime_ago(_LONGEST_HOLD))


def _start_clock_with(room: Room, member: Member, mail: Written) -> None:
    """A bounce may come late, when a reminder or some talk has already told the player instead."""
    ask, at = room.work.ask(member.key), mail.sent_at
    if ask is None or ask.allowed is None or ask.sent_at is None or (at is not None and at <= ask.sent_at):
        return
    room.stop_clock(member)
    if at is not None:
        wake_at = at + ask.allowed * REMIND_AFTER
        room.work.set_ask(ask.key, Ask(ask.key, ask.decision, ask.match, ask.player, ask.allowed, at, wake_at=wake_at))


def _try_again(room: Room, member: Member, failed: list[Written]) -> None:
    ask = room.work.ask(member.key)
    if len(failed) >= _MOST_TRIES and not (ask and ask.allowed and member.standing is Standing.IN):
        room.work.withhold(member)
        return
    if len(failed) < _TRIES_WITH_NEWS:
        lost_news = [mail.news_from for mail in failed if mail.news_from is not None and not mail.waits]
        member.told = min([member.told, *lost_news])
    is_turn = member.asked is not None or not room.match.running
    member.owed = max(member.owed, Owed.TURN if is_turn else Owed.NEWS)
    member.news_at = room.work.now + min(_FIRST_WAIT * 2 ** min(len(failed) - 1, 10), _LONGEST_WAIT)
