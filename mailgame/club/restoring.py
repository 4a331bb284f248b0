"""What the club does after a restore, before it plays any mail."""

from mailgame.club import erasure
from mailgame.club.club import Club
from mailgame.club.plans import drop_all_plans
from mailgame.club.post.dispatch import Post
from mailgame.club.post.reply import Reply, page
from mailgame.club.rooms.room import Room
from mailgame.core.events import Weight
from mailgame.core.said import said
from mailgame.store import Member, Standing
from mailgame.store.carrying import Carried
from mailgame.store.database import RESTORED

# The positions go out at the next look at the clocks, when what the mailbox gives back has been played.
_AT_ONCE = 0.0


def take_up(club: Club, carried: Carried) -> Post:
    work, post = club.work, Post(club)
    work.drop_note(RESTORED)
    for key, new_keys in carried.new_keys.items():
        if seat := work.seat_with(key):
            seat[1].new_keys = list(dict.fromkeys([*seat[1].new_keys, *new_keys]))
    rooms = [club.room(match) for match in work.running_matches()]
    for room in rooms:
        room.announce("restored", weight=Weight.HEADLINE)
        for member in room.match.members:
            leap = max(carried.first_decision - member.decision, 1)
            member.offers += leap
            member.decision = member.restored_under = member.decision + leap
        drop_all_plans(room)  # What cancelled one may be lost.
    for address in filter(work.player_at, carried.forgotten):
        erasure.forget_address(club, address)
    erasure.forget_again(club, carried.moved_out)
    for address in carried.banned:
        erasure.ban(club, club.enrol(address))
    for address in carried.unsubscribed:
        club.enrol(address).unsubscribed = True
    for number, address in carried.off_daily:
        player, daily = work.players.get(number), work.latest_daily()
        if player and player.address == address and daily and daily.contest:
            daily.contest.season.pop(number, None)
    for room in rooms:
        room.match.wake(_AT_ONCE)
        for member in room.match.members:
            is_invited = member.standing is Standing.INVITED and _was_told(room, member)
            # A contest's players hear of it in their games.
            is_in = member.standing is Standing.IN and (not room.match.contest or room.is_host(member))
            if member.player and (member.owed or is_in or is_invited):
                room.tell_again(member, _AT_ONCE)
    for game in (game for game in carried.lost_games if club.numbered(game.number) is None):
        for address in dict.fromkeys(filter(None, game.addresses)):
            post.announce(club.enrol(address), _lost(game.number))
    return post


def _was_told(room: Room, member: Member) -> bool:
    ask = room.work.ask(member.key)
    return ask is not None and ask.sent_at is not None


def _lost(number: int) -> Reply:
    subject = said("answer.lost_subject", number=number)
    return page(subject, said("answer.lost", number=number), said("answer.lost_means"))
