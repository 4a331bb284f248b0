"""Mail that did not arrive. A clock runs only against a player who was told, or whose own address is dead."""

from itertools import takewhile

from mailgame.club.club import Club
from mailgame.club.post import Post
from mailgame.club.room import Room
from mailgame.core.durations import HOUR, MINUTE
from mailgame.store import Member, Standing
from mailgame.store.failures import Failure, Written
from mailgame.store.records import Owed

_FIRST_WAIT, _LONGEST_WAIT = 30 * MINUTE, 12 * HOUR
_FAILURES_BEFORE_TELLING = 3
# After these the news is left out, in case it is what a filter objects to.
_TRIES_WITH_NEWS = 3
# Only a seat that others are waiting for is tried for longer.
_MOST_TRIES = 8


def hear_of(club: Club, failure: Failure) -> Post:
    post = Post(club)
    club.work.mark_heard(failure)
    seat = club.work.seat_with(failure.seat_key) if failure.seat_key else None
    if seat is None:
        return post
    room, member = club.room(seat[0]), seat[1]
    thread = club.work.thread_of(member)
    failed = list(takewhile(lambda mail: mail.failed, thread))
    if failure.is_dead:
        club.work.withhold(member)
        post.tell_of_dead_address(room, member)
    elif not any((mail.decision or 0) >= member.asked_under and not mail.failed for mail in thread):
        room.stop_clock(member)
        if len(failed) >= _FAILURES_BEFORE_TELLING and member.asked is not None:
            room.explain_delay("undelivered", member, member.asked_under)
    post.spread()
    if failed and not failure.is_dead and sum(mail.waits for mail in failed) < _TRIES_WITH_NEWS:
        _try_again(room, member, failed)
    return post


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
