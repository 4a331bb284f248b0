"""Prose in a reply: it goes to the table after `talk on`, and is offered otherwise."""

from collections.abc import Sequence

from mailgame.club.commands.at_table import offers_here, say
from mailgame.club.commands.transcript import Done, Suggestion, Transcript
from mailgame.club.commands.visit import Visit
from mailgame.club.formatting import few
from mailgame.club.rooms.room import Place
from mailgame.club.trust.credentials import Proof
from mailgame.club.trust.keys import is_open
from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.games.planning import move_in
from mailgame.reading import Command, Verb
from mailgame.reading.club_line import LONGEST_SAY
from mailgame.store import Player, Standing
from mailgame.store.records import Offer

_LONGEST_OFFERED = 500
_LATEST_EVENTS = 6
_LIKE_A_PLAN = lazy(r"(?i)\bif\b[^.!?]*[0-9]|^\S*[0-9]\S*$")
_LONGEST_MOVE = 3
"""In words."""
# Any word could be a guess in Hangman, and "see you at 5" names no box.
_LIKE_A_MOVE, _A_COUNT = lazy(r"[0-9]|(?:^| )[b-hj-z]$"), lazy(r"[0-9]{1,2}")


def pass_it_on(visit: Visit, command: Command) -> None:
    """The words that are waiting in the mail that it answers, or else the latest that were offered in this game."""
    waiting = filter(_holds_talk, offers_here(visit))
    offer = max(waiting, key=lambda each: (each == visit.answered, each.decision or 0), default=None)
    if _has_said(visit.transcript):  # as "Yes, pass it on" has
        return
    if not (offer and (text := _talk_in(visit, offer))):
        raise Refusal(said("table.nothing_to_pass"))
    _say(visit, text)


def pass_on_prose(visit: Visit) -> None:
    offer, sender, transcript = _answered_here(visit), visit.sender, visit.transcript
    if not visit.place or transcript.held or sender.context.barred:
        return
    room, member = visit.place
    listeners = [other for other in (*room.people, *room.members(Standing.INVITED)) if other is not member]
    if member not in room.people or not listeners:
        return
    is_proven = sender.proof is Proof.FULL or visit.sittings[member.key].has_key
    is_all_it_says = visit.commands == [Command(Verb.TALK_ON)] and not (transcript.chat or transcript.guesses)
    is_shown = offer and (not offer.talk or offer.lines[0] == Verb.TALK_ON)
    if is_all_it_says and is_proven and offer and is_shown and _talk_in(visit, offer):
        pass_it_on(visit, Command(Verb.PASS_ON))
    text = " ".join(transcript.chat)
    earlier = offer.talk if offer and transcript.done and not _has_said(visit.transcript) else ""
    # Words beside a line that was refused may be the rest of that line.
    talks = visit.player.talks and is_proven and not transcript.refused
    is_heard = not earlier and _is_heard_anyway(visit, [room.player_of(each) for each in listeners])
    if earlier and talks and _waited_only_for_a_move(visit, visit.place, earlier):
        _say(visit, earlier)
        earlier = ""
    may_pass = text and talks and not transcript.is_for_club and len(text) <= LONGEST_SAY
    if may_pass and not (_may_be_secret(visit.place, text, transcript.guesses) or _is_echo(visit.place, text)):
        _say(visit, text)
        visit.record(chat=())
    elif (text or earlier) and len(text) <= _LONGEST_OFFERED and not (room.awaits_yes(member) or is_heard):
        lead_in = "" if transcript.done or transcript.reference or transcript.refused else said("answer.no_command")
        note = lead_in if visit.player.talks else said("table.talk_on_tip", lead_in=lead_in)
        question = said("table.pass_on", names=few(room.names_of(listeners)))
        visit.add(
            suggestions=[Suggestion((f"say {f'{earlier} {text}'.strip()}",), question, needs_yes=True, note=note)]
        )


def _waited_only_for_a_move(visit: Visit, place: Place, text: str) -> bool:
    """Words beside a law or a map may tell of it, though that has been set by now."""
    is_set_up = place.member is place.room.lead or (visit.answered and ":" in visit.answered.lines[0])
    has_moved = visit.sittings[place.member.key].moves
    return bool(has_moved) and not (is_set_up or _may_be_secret(place, text, visit.transcript.guesses))


def _is_heard_anyway(visit: Visit, listeners: Sequence[Player]) -> bool:
    """They share the writer's address, or seem to be in Cc. To compare addresses would tell whose are at the table."""
    return sum(each.address != visit.player.address for each in listeners) <= len(visit.sender.others)


def talk_in_waiting(answered: Offer | None, transcript: Transcript, offer: Offer) -> str:
    """What cannot be offered to the table yet, since `yes` is needed for something else."""
    earlier = answered.talk if answered and answered.match == offer.match and not _has_said(transcript) else ""
    is_for_club = transcript.is_for_club or (answered and offer.lines[0] == Verb.TALK_ON)
    is_new = transcript.done or not earlier  # A second try says nothing new.
    text = " ".join(transcript.chat) if is_new and not is_for_club else ""
    fitting = (each for each in (f"{earlier} {text}".strip(), earlier) if len(each) <= _LONGEST_OFFERED)
    return "" if offer.is_talk else next(fitting, "")


def _answered_here(visit: Visit) -> Offer | None:
    """Words that were typed at one table are not for another that the mail goes on to."""
    return visit.answered if visit.answered and visit.answered in offers_here(visit) else None


def _talk_in(visit: Visit, offer: Offer) -> str:
    is_offered = is_open(visit.club.work, offer) and offer.is_talk
    return offer.lines[0].removeprefix("say ") if is_offered else offer.talk


def _holds_talk(offer: Offer) -> bool:
    return bool(offer.talk) or offer.is_talk


def _say(visit: Visit, text: str) -> None:
    say(visit, Command(Verb.SAY, text))
    visit.add(done=[Done(f"say {text}", visit.room)])


def _has_said(transcript: Transcript) -> bool:
    return any(done.line.startswith("say ") for done in transcript.done)


def _may_be_secret(place: Place, text: str, guesses: Sequence[str]) -> bool:
    """A misread plan, a move that is still to be made, or the words of one who is setting a law or a map."""
    room, member = place
    game = room.game
    if _LIKE_A_PLAN.search(text) or (guesses and game.has_secrets and room.match.running) or _names_a_move(place, text):
        return True
    if game.lead_role:
        return member is room.lead and (room.state is None or member.asked is not None)
    lines = game.setup_keywords if room.state is None else game.legal_moves(room.view(member))
    return any(line.partition(":")[0] in game.setup_keywords for line in lines)


def _names_a_move(place: Place, text: str) -> bool:
    """One that the writer could make now, or in their turn."""
    room, member = place
    view, words = room.view(member), [word.strip(".,;:!?()\"'") for word in text.lower().split()]
    if view is None:
        return False
    spans = (" ".join(words[at : at + length]) for at in range(len(words)) for length in range(1, _LONGEST_MOVE + 1))
    telling = (span for span in dict.fromkeys(spans) if _LIKE_A_MOVE.search(span) and not _A_COUNT.fullmatch(span))
    moves = (move for span in telling if (move := move_in(span, room.game, view)) is not None)
    return any(room.game.can_wait(move, view) or room.step_of(member, move) for move in moves)


def _is_echo(place: Place, text: str) -> bool:
    """Two automatic replies that are not marked as such would otherwise talk to each other for ever."""
    room, member = place
    latest = room.events_for(member, max(room.match.events - _LATEST_EVENTS, 0))
    return any(event.kind == "said" and event.data.get("you") and event.data["text"] == text for event in latest)


HANDLERS = {Verb.PASS_ON: pass_it_on}
