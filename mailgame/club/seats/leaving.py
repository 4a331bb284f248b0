"""What happens when a player is late, is skipped, resigns or is removed."""

from mailgame.club.rooms.room import Room
from mailgame.club.seats.seating import withdraw
from mailgame.core.events import Weight
from mailgame.games import Absence, Handover, Level
from mailgame.store import Member, Standing, Status
from mailgame.store.records import Act, FinalScore, Logged


def miss(room: Room, member: Member, why: Absence, by: Member | None = None) -> None:
    """Move past someone who is being waited for."""
    kind = "timed_out" if why is Absence.TIMED_OUT else "skipped"
    if member.seat is None:
        withdraw(room, member, kind if why is Absence.SKIPPED else "lapsed", by)
        return
    number, brief = member.decision, room.decision_of(member).brief
    if room.match.parent and not brief:  # A whole round would wait with it.
        room.announce(kind, member, by=by)
        member.standing, member.misses = Standing.RESIGNED, member.misses + 1
        _hand_over(room, member, Handover.FORFEIT)
        return
    step = room.attempt(absence := Logged(Act.ABSENT, member.seat, why.value))
    room.announce(kind, member, to_all=why is Absence.SKIPPED, weight=Weight.ASIDE if brief else Weight.NEWS, by=by)
    room.make_step(step, absence)
    if not brief:
        room.owe(member)
    if room.match.running and step.handover is not Handover.NOTHING:
        member.misses += why is Absence.TIMED_OUT
        if why is Absence.TIMED_OUT and (step.handover is Handover.FORFEIT or member.misses > 1):
            member.standing = Standing.RESIGNED
            _hand_over(room, member, step.handover)
        elif member.asked is not None:
            room.play_bot(member)
            # Afterwards, so that the mail opens with it and not with "You played".
            room.announce("bot_moved", member)
    if member.asked is not None and member.decision == number:
        room.restart_clock(member)
    room.retime()


def leave(room: Room, member: Member, *, removed_by: Member | None = None) -> None:
    removed = removed_by is not None
    if member.seat is None:
        declined = "declined" if member.standing is Standing.INVITED else "left"
        withdraw(room, member, "removed" if removed else declined, removed_by)
        return
    step = room.attempt(absence := Logged(Act.ABSENT, member.seat, Absence.LEFT.value))
    room.announce("removed" if removed else "resigned", member, to_all=removed, by=removed_by)
    member.standing = Standing.OUT if removed else Standing.RESIGNED
    room.owe(member)
    room.make_step(step, absence)
    handover = Handover.FORFEIT if room.match.parent else step.handover
    if room.match.status is Status.PLAYING and handover is not Handover.NOTHING:
        _hand_over(room, member, handover)
    room.retime()


def _hand_over(room: Room, member: Member, handover: Handover) -> None:
    if handover is Handover.BOT and room.people:
        member.bot = room.match.level or Level.MEDIUM
        room.announce("bot_took_seat", member)
        room.ask(member, room.decision_of(member) if member.asked is not None else None)
        return
    # Bots that were left alone at the table have won nothing: they may have been on the player's side.
    stayers = [seat for seat, other in enumerate(room.seated) if other.bot or other.standing is Standing.IN]
    winners = stayers if handover is Handover.FORFEIT else []
    room.announce("forfeited", member, weight=Weight.HEADLINE, winners=winners)
    room.stop(FinalScore({seat: float(seat in winners) for seat in range(len(room.seated))}, winners))
