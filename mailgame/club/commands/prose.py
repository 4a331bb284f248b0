"""Prose in a reply: it goes to the table after `talk on`, and is otherwise offered."""

from collections.abc import Sequence

from mailgame.club.commands.at_table import say
from mailgame.club.commands.transcript import Done
from mailgame.club.commands.visit import Visit
from mailgame.club.formatting import few
from mailgame.club.rooms.room import Place
from mailgame.club.trust.credentials import Proof
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.games.planning import move_in
from mailgame.reading import Command, Verb
from mailgame.reading.club_line import LONGEST_SAY

_LONGEST_OFFERED = 500
_LATEST_EVENTS = 6
_LIKE_A_PLAN = lazy(r"(?i)\bif\b[^.!?]*[0-9]")
_LONGEST_MOVE = 3
"""In words."""
# Any word could be a guess in Hangman, and "see you at 5" names no box.
_LIKE_A_MOVE, _A_COUNT = lazy(r"[0-9]|(?:^| )[b-hj-z]$"), lazy(r"[0-9]{1,2}")


def pass_on_prose(visit: Visit) -> None:
    transcript, sender, text = visit.transcript, visit.sender, " ".join(visit.transcript.chat)
    if not (text and visit.place) or transcript.held or transcript.refused or sender.context.barred:
        return
    room, member = visit.place
    if member not in room.people or len(room.people) < 2:
        return
    is_proven = sender.proof is Proof.FULL or visit.sittings[member.key].has_key
    may_pass = visit.player.talks and is_proven and len(text) <= LONGEST_SAY
    if may_pass and not (_may_be_secret(visit.place, text, transcript.guesses) or _is_echo(visit.place, text)):
        say(visit, Command(Verb.SAY, text))
        visit.add(done=[Done(f"say {text}", room)])
    elif transcript.guesses or len(text) > _LONGEST_OFFERED or room.awaits_yes(member):
        return
    else:
        others = few(room.names_of(other for other in room.people if other is not member))
        lead_in = "" if transcript.done else said("answer.no_command")
        visit.offer(said("table.pass_on", lead_in=lead_in, names=others), f"say {text}")
    visit.record(chat=())


def _may_be_secret(place: Place, text: str, guesses: Sequence[str]) -> bool:
    """A misread plan, a move that is still to be made, or the words of one who is setting a law or a map."""
    room, member = place
    game = room.game
    if _LIKE_A_PLAN.search(text) or (guesses and game.has_secrets) or _names_a_move(place, text):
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
