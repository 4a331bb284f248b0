"""`updates daily`: one mail for all of a player's games. A clock starts only when that mail has gone."""

from datetime import timedelta
from math import inf

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.formatting import local_time, spell_day, spell_time
from mailgame.club.post.notices import game_notice, loose_notice
from mailgame.club.post.reply import Reply
from mailgame.club.rooms.room import Place
from mailgame.club.seats.deadlines import deadline_of
from mailgame.core.durations import HOUR
from mailgame.core.marks import Ticket
from mailgame.core.notice import Headline, Listing, Notice, Paragraph
from mailgame.core.said import Said, said
from mailgame.store import Player
from mailgame.store.records import Digest, Owed, Shown

_HOUR_OF_DAY = 7
_LEAST_GAP = 12 * HOUR
_MOST_SHOWN = 8
"""Further games get a line each, so that the mail keeps to its size. Their news waits for the next."""
_MOST_ENDED = 100


def waits_for_digest(place: Place) -> bool:
    """The computer's answer to a move does not wait, and nor does a seat that its player has yet to prove."""
    room, member = place
    return room.player_of(member).daily and not (member.unproven or member.skips_digest or room.is_solo(member))


def may_send_digest(club: Club, player: Player) -> bool:
    return not 0 <= club.now - player.digest_at < _LEAST_GAP


def next_digest(club: Club, player: Player) -> float:
    earliest = local_time(club.now if may_send_digest(club, player) else player.digest_at + _LEAST_GAP, player)
    morning = earliest.replace(hour=_HOUR_OF_DAY, minute=0, second=0, microsecond=0)
    return (morning if morning > earliest else morning + timedelta(days=1)).timestamp()


def games_for_digest(club: Club, player: Player, due: Place) -> list[Place]:
    """Those with news, or that wait for the player. The most urgent come first."""
    known = {place.member.key: place for place in (*club.running(player), *club.ended(player, _MOST_ENDED), due)}
    places = [
        place
        for place in known.values()
        if (place.member.owed or place.member.asked) and waits_for_digest(place) and not place.room.match.next_bot
    ]
    return sorted(places, key=lambda place: (place.member.asked is None, deadline_of(club, place.member) or inf))


def digest_notice(club: Club, player: Player, places: list[Place]) -> Notice:
    digest = club.work.issue(Digest, player)
    parts: list[Notice] = []
    overview = Listing("", tuple((place.room.label, _standing(club, player, place)) for place in places))
    for room, member in places:
        has_room = len(parts) < _MOST_SHOWN
        is_seen = has_room or member.told == room.match.events
        digest.seats[member.key] = Shown(member.secret_key, member.decision, member.told, is_seen)
        if has_room:
            parts.append(game_notice(club, room, member, Reply()))
            member.told, member.owed = room.match.events, Owed.NOTHING
        member.news_at = next_digest(club, player) if member.owed else None
    waiting = sum(member.asked is not None for _, member in places)
    how = said("digest.how", number=places[0].room.match.id, unshown=len(places) - len(parts))
    reply = Reply(
        (Headline(said("digest.headline", waiting=waiting, games=len(places))), overview, Paragraph(how)),
        said("digest.subject", day=spell_day(club.now, player)),
        ticket=Ticket(digest.key),
    )
    return replace(loose_notice(player.address, player, reply), parts=tuple(parts), footnotes=(said("digest.to_stop"),))


def _standing(club: Club, player: Player, place: Place) -> Said:
    if place.member.asked is None:
        return said("digest.news" if place.room.match.running else "digest.over")
    due = deadline_of(club, place.member)
    return said("digest.waits", time=spell_time(due, player) if due else "")
