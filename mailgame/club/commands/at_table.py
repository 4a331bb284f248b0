"""At the table: looking, talking, and what all must agree to."""

from random import Random

from mailgame.club.commands import joining
from mailgame.club.commands.transcript import Look
from mailgame.club.commands.visit import Visit, check_taking_part
from mailgame.club.formatting import spell_time
from mailgame.club.plans import drop_all_plans
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats.deadlines import due_at
from mailgame.club.trust.keys import is_open
from mailgame.core.durations import DAY
from mailgame.core.errors import Refusal
from mailgame.core.events import Weight
from mailgame.core.notice import Happened, Headline, Paragraph
from mailgame.core.said import said
from mailgame.games import decode_state
from mailgame.reading import Command, Verb
from mailgame.store import Member, Role, Standing, Status
from mailgame.store.clocks import REMIND_AFTER
from mailgame.store.records import Act, FinalScore, Kind, Logged, Offer, Proposal

_MOST_REMINDERS = 6


def choose_game(visit: Visit, command: Command) -> None:
    place, before, visit.place = visit.club.place(command.number, visit.player), visit.place, None
    if place is None:
        raise Refusal(said("table.not_in", number=command.number), suggestions=["games"])
    if not place.room.available:
        raise Refusal(place.room.wait_for_game())
    if before and before.room.match.rematch == place.room.match.id and visit.sittings[before.member.key].has_key:
        visit.go_on_to(place)  # as `rematch` would
    visit.place = visit.club.at_table(place)


def board(visit: Visit, command: Command) -> None:
    _looking(visit, "board")
    visit.record(wanted=True, reference=False)


def history(visit: Visit, command: Command) -> None:
    room, member = _looking(visit, "history")
    happened = Happened(room.events_for(member, 0), history=True)
    visit.show(Look(room, "history", (Headline(said("table.history", game=room.label)), happened)))


def _looking(visit: Visit, line: str) -> Place:
    room, member = visit.enter(line, to_look=True)
    if member.standing is Standing.OUT:
        check_taking_part(room, member)
    return Place(room, member)


def hint(visit: Visit, command: Command) -> None:
    room, member = visit.sit("hint")
    if room.match.in_contest:
        raise Refusal(said("contest.no_hints"))
    if not room.is_solo(member):
        raise Refusal(said("solo.no_hints"))
    # The game's own chance would tell of its next deal.
    found = room.game.hint(room.view(member), Random(room.match.steps)) if member.asked and room.state else None
    if found is None:
        raise Refusal(said("solo.no_hint_now"))
    visit.show(Look(room, "hint", (Headline(said("solo.hint")), found), steps=room.match.steps))


def offers_here(visit: Visit) -> list[Offer]:
    room = visit.room
    return [each for each in room.work.tokens_of(visit.player, Offer) if each.match == room.match.id] if room else []


def _stop_offering(visit: Visit, text: str) -> None:
    """The same words may wait in several mails, and are passed on once."""
    for offer in offers_here(visit):
        if f" {offer.talk} " in f" {text} ":
            offer.talk = ""
        offer.talk = offer.talk.removeprefix(f"{text} ")
        words = offer.lines[0].removeprefix("say ")
        offer.done |= words != offer.lines[0] and words == text


def say(visit: Visit, command: Command) -> None:
    room, member = visit.enter(f"say {command.text}", lambda room, member: member in room.people)
    _stop_offering(visit, command.text)
    if room.match.parent and (parent := visit.club.in_parent(Place(room, member))).room.contest.dealt:
        if parent.room.contest.kind is Kind.DAILY or (room.match.veils and not room.is_host(member)):
            raise Refusal(said("contest.no_talk"))
        room, member = visit.go_on_to(parent)
    if member.declined and not room.match.in_contest and "declining" not in member.explained:
        member.explained["declining"] = visit.club.now  # A guest may say why, once.
    elif member.standing is not Standing.RESIGNED or room.match.running:
        check_taking_part(room, member)
    rides = room.is_crowded and member.role is Role.PLAYER and not room.is_host(member)
    room.announce("said", member, to_all=not rides, weight=Weight.NEWS, text=command.text)
    if rides:
        visit.note(said("table.talk_rides"))
    # After the end there is no next mail to ride on, and those who resigned are back in the talk.
    for other in room.members(Standing.IN, Standing.RESIGNED) if not room.match.running else ():
        if rides:
            room.owe_within(other, DAY)
        else:
            room.owe(other)


def remind(visit: Visit, command: Command) -> None:
    """It tells when the server's own reminders go. Any other is the player's, and so is talk."""
    room, member = visit.sit(command.verb)
    awaited = [each for each in room.waiting_for if each is not member and each.player][:_MOST_REMINDERS]
    visit.tell(said("table.reminders" if awaited else "table.nobody_to_remind"))
    for other in awaited:
        ask = visit.club.work.ask(other.key)
        is_sent = bool(ask and ask.reminded)
        due = ask and due_at(visit.club, ask, 1.0 if is_sent else REMIND_AFTER)
        time = spell_time(due, visit.player) if due else ""
        visit.show(Paragraph(said("table.reminder", name=room.name_of(other), time=time, is_sent=is_sent)))
    if awaited:
        visit.offer(said("table.nudge_them"), f"say {said('table.nudge')}")


def undo(visit: Visit, command: Command) -> None:
    room, member = _in_play(visit, "undo")
    if all(seat != member.seat for seat, *_ in room.match.takebacks):
        raise Refusal(said("table.nothing_to_undo"))
    if len(_voters(room)) == 1:
        visit.check_fresh(room, member)
    _propose(visit, room, member, "undo")


def draw(visit: Visit, command: Command) -> None:
    room, member = _in_play(visit, "draw")
    if len(_voters(room)) == 1:
        raise Refusal(said("table.no_draw"), suggestions=["resign"])
    _propose(visit, room, member, "draw")


def _propose(visit: Visit, room: Room, member: Member, kind: str) -> None:
    proposal = room.match.proposal
    if proposal and proposal.kind == kind and (kind == "draw" or proposal.agreed[0] == member.key):
        _count_vote(room, member, proposal)
        visit.record(wanted=True)
        return
    room.match.proposal = proposal = Proposal(kind, visit.club.now, [])
    if len(_voters(room)) > 1:
        room.announce("proposed", member, to_all=True, weight=Weight.HEADLINE, what=kind)
    _count_vote(room, member, proposal)


def agree(visit: Visit, command: Command) -> None:
    room, member, proposal = _open_proposal(visit, "agree")
    if visit.sender.context.written_at < proposal.at:
        raise Refusal(said("table.before_proposal"))
    if member.key not in proposal.agreed:
        room.announce("agreed", member, weight=Weight.ASIDE)
    _count_vote(room, member, proposal)


def disagree(visit: Visit, command: Command) -> None:
    room, member, proposal = _open_proposal(visit, "disagree")
    room.match.proposal = None
    room.announce("disagreed", member, to_all=True, what=proposal.kind)


def _count_vote(room: Room, member: Member, proposal: Proposal) -> None:
    match = room.match
    if member.key not in proposal.agreed:
        proposal.agreed.append(member.key)
    if any(voter.key not in proposal.agreed for voter in _voters(room)):
        return
    match.proposal = None
    if proposal.kind == "draw":
        room.announce("drawn", weight=Weight.HEADLINE)
        room.stop(FinalScore(dict.fromkeys(range(len(room.seated)), 0.5)))
        return
    proposer = next(other for other in match.members if other.key == proposal.agreed[0])
    while (takeback := match.takebacks.pop())[0] != proposer.seat:
        pass
    room.keep_and_log(decode_state(room.game, takeback[2], takeback[1]), Logged(Act.UNDO, proposer.seat))
    room.announce("undone", proposer, to_all=True, weight=Weight.HEADLINE)
    # The same question may be open again, but on another position.
    for waiting in room.waiting_for:
        room.ask(waiting, None)
    room.renumber_decisions()
    drop_all_plans(room)


def _voters(room: Room) -> list[Member]:
    return [member for member in room.people if member.seat is not None]


def _in_play(visit: Visit, line: str) -> Place:
    room, member = visit.sit(line)
    if room.match.contest:
        raise Refusal(said("contest.not_a_game", game=room.label))
    if room.match.status is not Status.PLAYING:
        raise Refusal(said("table.not_begun", game=room.label))
    if member.role is Role.HOST:
        raise Refusal(said("table.for_players"))
    return Place(room, member)


def _has_proposal(room: Room, member: Member) -> bool:
    return room.match.proposal is not None and member in _voters(room)


def _open_proposal(visit: Visit, line: str) -> tuple[Room, Member, Proposal]:
    room, member = visit.enter(line, _has_proposal)
    if room.match.proposal is None or member not in _voters(room):
        raise Refusal(said("table.no_proposal"))
    return room, member, room.match.proposal


def yes_or_no(visit: Visit, command: Command) -> None:
    room, member = visit.enter(command.verb, lambda *place: joining.is_invited(*place) or _has_proposal(*place))
    yes = command.verb is Verb.YES
    if _has_proposal(room, member):
        (agree if yes else disagree)(visit, command)
    elif member.standing is Standing.INVITED:
        (joining.accept if yes else joining.decline)(visit, command)
    elif yes and (missed := _missed_offer(visit, room, member)):
        raise Refusal(said("table.missed_offer"), suggestions=missed.lines)
    else:
        raise Refusal(said("table.no_question"))


def _missed_offer(visit: Visit, room: Room, member: Member) -> Offer | None:
    """The last one made in this position, if it still stands. A friend's talk may have come in on top of it."""
    offers = [each for each in room.work.tokens_of(visit.player, Offer) if each.match == room.match.id]
    last = max(offers, key=lambda each: each.decision or 0, default=None)
    is_current = last and (last.decision or 0) > member.asked_under
    return last if last and is_current and is_open(room.work, last) else None


HANDLERS = {
    Verb.GAME: choose_game,
    Verb.BOARD: board,
    Verb.HISTORY: history,
    Verb.HINT: hint,
    Verb.SAY: say,
    Verb.REMIND: remind,
    Verb.UNDO: undo,
    Verb.DRAW: draw,
    Verb.AGREE: agree,
    Verb.DISAGREE: disagree,
    Verb.YES: yes_or_no,
    Verb.NO: yes_or_no,
}
