"""What happens without any mail: a look at a match's clocks, a slice of time for its bots, or an operator's act."""

from mailgame.club.club import Club
from mailgame.club.erasure import resign_banned
from mailgame.club.formatting import spell_time
from mailgame.club.post.dispatch import Post
from mailgame.club.post.reply import Reply
from mailgame.club.rooms.room import Room
from mailgame.club.seats.deadlines import check_clocks, due_at, mark_reminded
from mailgame.club.stages.bots import play_bots
from mailgame.core.durations import HOUR
from mailgame.core.notice import Block, Headline, Listing
from mailgame.core.said import said
from mailgame.store import Match, Member
from mailgame.store.records import Kind


def look_at(club: Club, match: Match) -> Post:
    room, post = club.room(match), Post(club)
    if not room.available:
        room.wait_for_game()
        if match.contest and match.contest.kind is Kind.DAILY:
            from mailgame.club.contests.daily import serve_subscribers

            serve_subscribers(club, room)
        return follow_up(club)
    resign_banned(club, room)
    if match.contest:
        from mailgame.club.contests.advancing import keep_time

        keep_time(club, room)
    for member in check_clocks(club, room):
        post.remind(room, member, _reminder(club, room, member))
    return follow_up(club, post)


def let_bots_think(club: Club, match: Match) -> Post:
    room = club.room(match)
    room.touched = True
    if not room.available:
        put_off(club, match)
    return follow_up(club)


def follow_up(club: Club, post: Post | None = None) -> Post:
    """Let the bots answer whatever has changed, and tell those whom it concerns."""
    play_bots(club)
    post = post or Post(club)
    post.write_to_all_owed()
    return post


def put_off(club: Club, match: Match) -> None:
    """Leave a match alone for a while, because looking at it failed."""
    club.work.put_off_thinking(match, club.now + HOUR)
    match.wake(club.now + HOUR)
    for member in match.members:
        if member.news_at is not None:
            member.news_at = club.now + HOUR
        if (ask := club.work.ask(member.key)) and ask.wake_at is not None:
            ask.wake_at = max(ask.wake_at, club.now + HOUR)
            club.work.set_ask(ask.key, ask)


def _reminder(club: Club, room: Room, member: Member) -> Reply:
    """It covers all the player's games, and stands as the reminder for those that are half way to their deadline."""
    player, rows = room.player_of(member), []
    blocks: list[Block] = []
    for ask in club.work.asks_of(player.id):
        due = due_at(club, ask)
        if due is None or ask.sent_at is None:
            continue
        if ask.key == member.key:
            blocks.append(Headline(said("position.reminder", left=due - club.now)))
            continue
        if not ask.reminded and (due_at(club, ask, 1 / 2) or due) <= club.now:
            mark_reminded(club, ask)
        label = club.room(club.work.matches[ask.match]).label
        rows.append((label, said("position.until", time=spell_time(due, player))))
    if rows:
        blocks.append(Listing(said("position.also_waiting"), tuple(rows)))
    return Reply(tuple(blocks))
