"""Stage 9: whether the answer goes now and on whose account, and then everyone else that the mail concerns."""

from mailgame.club.club import Club
from mailgame.club.post.dispatch import Post
from mailgame.club.post.reply import Reply
from mailgame.club.rooms.room import Place
from mailgame.club.shares import backstops
from mailgame.club.stages.answer import Response
from mailgame.store import Account, Priority
from mailgame.store.records import Owed

# After so many mails about one decision, a refusal no longer comes out of the reserve for turns.
_OFTEN_TOLD = 8


def address(club: Club, response: Response, answering: str) -> Post:
    sender, place, transcript = response.outcome.sender, response.outcome.thread, response.outcome.transcript
    post = Post(club, answering, sender.player, is_proven=sender.is_proven)
    if account := _account_if_answered_now(club, post, response):  # Whoever moves is mostly sent the new board.
        reply = _with_notes_on_limits(club, post, response, account)
        if place:
            post.write_in_game(place, reply, account, is_answer=True)
        else:
            post.write_loose(sender.player, reply, account, transcript.farewell)
    for other_address, reply in transcript.elsewhere:  # such as a forwarder, who is told only to wait
        post.aside(other_address, reply)
    post.write_to_all_owed()  # such as the opponent
    return post


def _account_if_answered_now(club: Club, post: Post, response: Response) -> Account | None:
    outcome, place = response.outcome, response.outcome.thread
    player, proven, idle = outcome.sender.player, post.is_proven, outcome.is_idle
    mailbox = club.mailbox(player)
    post.served.add(player.id)
    # Bounces do not count here: the address has just written, and may need this answer to prove itself.
    if club.is_silenced(player) and not outcome.transcript.farewell:
        return None
    if not backstops.may_answer(mailbox, club.now, proven=proven, idle=idle):
        if place and place.member.owed and not idle:
            place.member.news_at = backstops.tomorrow(club.now)
        return None
    account = Account(Priority.ANSWER if proven else Priority.UNPROVEN, mailbox.id)
    if place:
        room, member = place
        if _may_think_turn_over(response, place):
            member.owed = Owed.TURN
        if not member.owed and _can_go_unsaid(response, place, is_thrifty=post.budget.is_thrifty):
            return None
        if response.is_plain and room.match.next_bot and member.seat is not None:
            room.owe(member)  # The answer would be out of date in a moment.
            return None
        if proven and post.budget.is_turn(room, member, player):
            account = Account(Priority.TURN, mailbox.id)
        if proven and post.is_gathered(account, member, player):
            return None
    return account


def _with_notes_on_limits(club: Club, post: Post, response: Response, account: Account) -> Reply:
    outcome, mailbox = response.outcome, club.mailbox(response.outcome.sender.player)
    spent = backstops.spend_answer(mailbox, club.now, proven=post.is_proven, idle=outcome.is_idle)
    return response.reply.plus(*spent, *post.budget.what_waits(account, mailbox, outcome.transcript.invited))


def _can_go_unsaid(response: Response, place: Place, *, is_thrifty: bool) -> bool:
    (room, member), reply, outcome = place, response.reply, response.outcome
    if response.is_plain and (is_thrifty or (outcome.sender.player.quiet and member.asked is None)):
        return True
    # One of a crowd who accepts was told by the invitation that the next mail comes when the game begins.
    is_asking = reply.problem or reply.wanted or reply.reference
    return outcome.transcript.has_accepted and room.state is None and room.is_crowded and not is_asking


def _may_think_turn_over(response: Response, place: Place) -> bool:
    """Whether they tried to move, and their clock runs on."""
    room, member = place
    if member.asked is None or not (response.reply.problem or response.outcome.has_moved):
        return False
    thread = () if response.outcome.has_moved else room.work.thread_of(member)
    return sum((mail.decision or 0) >= member.asked_under and not mail.failed for mail in thread) < _OFTEN_TOLD
