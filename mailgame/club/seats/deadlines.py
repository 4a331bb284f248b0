"""Reminders and deadlines. They are looked at only after a complete fetch, when no move can be on its way in."""

from mailgame.club.club import Club
from mailgame.club.formatting import spell_day
from mailgame.club.households import addresses_of
from mailgame.club.rooms.away import time_away
from mailgame.club.rooms.room import Room
from mailgame.club.seats.leaving import miss
from mailgame.club.shares.quota import Quota
from mailgame.club.trust.keys import open_requests
from mailgame.games import Absence
from mailgame.store import Account, Ask, Member, Player, Priority
from mailgame.store.clocks import REMIND_AFTER

# After a late reminder or a trouble of the server's, the player has at least this share of their time left.
_GRACE = 1 / 6


def due_at(club: Club, ask: Ask, share: float = 1.0) -> float | None:
    """When `share` of the time will have run, counting from now if the clock has yet to start."""
    if ask.allowed is None:
        return None
    started, player = club.now if ask.sent_at is None else ask.sent_at, club.work.players[ask.player]
    away = time_away(player, _member_of(club, ask), started) if player.away else 0.0
    return started + ask.allowed * share + ask.extra + away


def deadline_of(club: Club, member: Member) -> float | None:
    ask = club.work.ask(member.key)
    return due_at(club, ask) if ask else None


def _member_of(club: Club, ask: Ask) -> Member:
    return next(member for member in club.work.matches[ask.match].members if member.key == ask.key)


def set_away(club: Club, player: Player, until: float | None) -> None:
    """Pause the player's clocks from now, or let them run again."""
    for ask in club.work.asks_of(player.id):
        if ask.sent_at is not None and ask.allowed is not None:
            member = _member_of(club, ask)
            spent = time_away(player, member, ask.sent_at, club.now)
            member.away_used += spent
            ask.extra += spent
            ask.wake_at = club.now
            club.work.set_ask(ask.key, ask)
    player.away = None if until is None else (club.now, until)


def tell_of_absence(club: Club, room: Room, member: Member) -> float:
    """Returns the end of the pause in this game."""
    player = room.player_of(member)
    pause = time_away(player, member, club.now)
    if pause and player.away and any(room.player_of(each).address != player.address for each in room.people):
        room.explain_delay("away", member, player.away[1], until=spell_day(club.now + pause, player))
    return club.now + pause


def check_clocks(club: Club, room: Room) -> list[Member]:
    """Act on the deadlines that have passed in this room, and return the members who are due a reminder."""
    reminders = []
    for member in room.waiting_for:
        ask = club.work.ask(member.key)
        if ask is None or ask.allowed is None or ask.wake_at is None or ask.wake_at > club.now:
            continue
        due = due_at(club, ask, 1.0 if ask.reminded else REMIND_AFTER)
        assert due is not None
        if due > club.now:
            ask.wake_at = due
            tell_of_absence(club, room, member)
        elif not ask.reminded:
            mark_reminded(club, ask)
            reminders.append(member)
        elif _is_held_up(club, room, member, ask):
            _leave_time(club, ask)
        else:
            miss(room, member, Absence.TIMED_OUT)
            continue
        club.work.set_ask(ask.key, ask)
    return [member for member in reminders if (ask := club.work.ask(member.key)) and ask.reminded]


def mark_reminded(club: Club, ask: Ask) -> None:
    ask.reminded = True
    _leave_time(club, ask)
    club.work.set_ask(ask.key, ask)


def _leave_time(club: Club, ask: Ask) -> None:
    due = due_at(club, ask)
    assert due is not None and ask.allowed is not None
    ask.wake_at = max(due, club.now + ask.allowed * _GRACE)
    ask.extra += ask.wake_at - due


def _is_held_up(club: Club, room: Room, member: Member, ask: Ask) -> bool:
    """Whether mail of theirs is waiting on the server, in either direction."""
    player = club.work.players[ask.player]
    is_set_aside = club.work.has_mail_set_aside(addresses_of(club, player), ask.sent_at or 0.0)
    if _has_held_move(club, player, member, ask) or is_set_aside:
        room.explain_delay("held_up", member, ask.decision)
        return True
    if member.news_at is not None and any(mail.failed for mail in club.work.thread_of(member)[:1]):
        return True
    # Or a player could hold a game up by asking for more answers than their share of the quota allows.
    quota = Quota.of(club.config, club.work.outbox, club.now)
    answers = Account(Priority.ANSWER, club.mailbox(player).id)
    is_greedy = quota is not None and quota.used_by(answers) >= quota.turns_each
    return club.work.outbox.waits_in_thread(player.address, member.key, turns_only=is_greedy)


def _has_held_move(club: Club, player: Player, member: Member, ask: Ask) -> bool:
    """One request can pause a decision, until it is answered or lapses. A later one cannot."""
    since = ask.sent_at or 0.0
    held = [(ask.decision, r.id) for r in open_requests(club.work, player) if ask.match in r.moves_in and r.at >= since]
    if held and (member.held_by is None or member.held_by[0] != ask.decision):
        member.held_by = held[0]
    return member.held_by in held
