"""Stage 6: plans and bots. They follow all of a mail's lines, so that none is played on a position unseen."""

import time

from mailgame.club.club import Club
from mailgame.club.plans import follow_plans
from mailgame.club.rooms.room import Place

BOT_SLICE = 1.0
"""Seconds of CPU time, after which the bots start no further move until other mail has had its turn."""
_MOST_MOVES_IN_A_ROW = 20_000


def play_bots(club: Club, first: Place | None = None) -> None:
    """In every game where something has happened. Then each contest hears what became of its games."""
    _play_slice(club, first)
    if any(room.touched and room.match.in_contest for room in club.rooms.values()):
        from mailgame.club.contests.advancing import advance_all

        advance_all(club)


def _play_slice(club: Club, first: Place | None) -> None:
    slice_ends = time.thread_time() + BOT_SLICE
    for room in club.rooms.values():
        if room.touched and room.available:
            follow_plans(room)
    for room in sorted(club.rooms.values(), key=lambda room: not first or room is not first.room):
        while room.touched and room.available and (bot := room.match.next_bot):
            if room.match.bot_moves >= _MOST_MOVES_IN_A_ROW:
                raise RuntimeError(f"the bots of {room.label} never stop")
            room.play_bot(bot)
            follow_plans(room)
            if time.thread_time() > slice_ends:
                return
