"""Prose in a reply: a question gets a page, and talk goes to the table after `talk on` or is offered."""

import re
from collections.abc import Sequence

from mailgame.club.commands.at_table import say
from mailgame.club.commands.information import rules, show_help
from mailgame.club.commands.transcript import Done, Transcript
from mailgame.club.commands.visit import Visit
from mailgame.club.formatting import few, plain_name, spell_time
from mailgame.club.rooms.room import Place
from mailgame.club.seats.deadlines import due_at
from mailgame.club.trust.credentials import Proof, Sender
from mailgame.core.notice import Paragraph
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.games import AnyGame
from mailgame.games.planning import move_in
from mailgame.reading import Command, Verb
from mailgame.reading.club_line import LONGEST_SAY
from mailgame.reading.small_words import has_small_words
from mailgame.store import Standing
from mailgame.store.clocks import REMIND_AFTER
from mailgame.store.records import Offer

_LONGEST_OFFERED = 500
_LATEST_EVENTS = 6
_MOST_REMINDERS = 6
_REMINDING = lazy(
    r"\b(?:nudge|remind|chase|prod|poke|reminder to) (\w+)|\b(\w+) an? (?:\w+ )?(?:nudge|reminder|prod|poke)\b"
)
_BRINGING_IN = lazy(r"(?i)\b(?:add|invite|include|(?:can|could|may|let) (?!i |we )\w+ (?:join|play))\b")
_LIKE_A_PLAN = lazy(r"(?i)\bif\b[^.!?]*[0-9]")
_LONGEST_MOVE = 3
"""In words."""
# Any word could be a guess in Hangman, and "see you at 5" names no box.
_LIKE_A_MOVE, _A_COUNT = lazy(r"[0-9]|(?:^| )[b-hj-z]$"), lazy(r"[0-9]{1,2}")
_QUESTION, _OPEN_QUESTION = lazy(r"[^.!?]+[.!?]"), lazy(r"\b(?:why|how|what|where|which)\b")
_TERMS_OF_PLAY = "win lose score point move allowed"
_EVERYDAY = "get give name new put right say see such take two will work wrong"


def answer_question(visit: Visit) -> None:
    """One about the game gets its rules. Any other gets the help, unless it may be for the other players."""
    transcript, room = visit.transcript, visit.room
    if not room or transcript.done or transcript.held or transcript.refused:
        return
    if {*transcript.guesses} - {Verb.HELP, Verb.RULES}:
        return
    questions = [each for each in _QUESTION.findall(" ".join(transcript.chat).lower() + ".") if each.endswith("?")]
    is_alone = len(room.people) < 2
    ours = " ".join(each for each in questions if is_alone or _OPEN_QUESTION.search(each))
    if room.match.running and _stems(ours) & _terms(room.game):
        rules(visit, Command(Verb.RULES))
    elif is_alone and _OPEN_QUESTION.search(ours):
        show_help(visit, Command(Verb.HELP))
    if visit.transcript.reference:
        visit.record(guesses=(), chat=() if is_alone else transcript.chat)


def _terms(game: AnyGame) -> set[str]:
    usages = (f"{use.form} {use.meaning}" for use in game.usages)
    return _stems(" ".join([_TERMS_OF_PLAY, *game.keywords, *usages])) - _stems(_EVERYDAY)


def _stems(text: str) -> set[str]:
    words = re.findall("[a-z]{3,}", text.lower())
    return {re.sub("e?s$|e$", "", word) for word in words if not has_small_words(word)}


def offer_to_those_copied(visit: Visit) -> None:
    """A friend who is to be added, and is in Cc, needs no address in the text."""
    transcript, others = visit.transcript, visit.sender.others
    if not (visit.place and others and _BRINGING_IN.search(" ".join(transcript.chat))) or transcript.held:
        return
    room, member = visit.place
    if room.is_host(member):  # Nobody else may learn whose addresses are at the table.
        others = tuple(each for each in others if not ((known := room.work.player_at(each)) and room.member_of(known)))
    if others:
        visit.record(guesses=[f"{Verb.INVITE} {', '.join(others)}", *transcript.guesses])


def pass_on_prose(visit: Visit, answered: Offer | None) -> None:
    transcript, sender, text = visit.transcript, visit.sender, " ".join(visit.transcript.chat)
    is_settled = transcript.done and not any(done.line.startswith("say ") for done in transcript.done)
    earlier = answered.talk if answered and is_settled else ""
    if not ((text or earlier) and visit.place) or transcript.held or transcript.refused or sender.context.barred:
        return
    room, member = visit.place
    is_proven = sender.proof is Proof.FULL or visit.sittings[member.key].has_key
    if is_proven and member in room.people and _wants_a_reminder(visit.place, text):
        _tell_of_reminders(visit, visit.place, text)
        transcript = visit.transcript
    listeners = [other for other in (*room.people, *room.members(Standing.INVITED)) if other is not member]
    if member not in room.people or not listeners:
        return
    may_pass = text and visit.player.talks and is_proven and len(text) <= LONGEST_SAY
    if may_pass and not (_may_be_secret(visit.place, text, transcript.guesses) or _is_echo(visit.place, text)):
        say(visit, Command(Verb.SAY, text))
        visit.add(done=[Done(f"say {text}", room)])
    elif transcript.guesses or len(text) > _LONGEST_OFFERED or room.awaits_yes(member):
        return
    else:
        others, text = few(room.names_of(listeners)), f"{earlier} {text}".strip()
        lead_in = "" if transcript.done or transcript.reference else said("answer.no_command")
        visit.offer(said("table.pass_on", lead_in=lead_in, names=others, talks=visit.player.talks), f"say {text}")
    visit.record(chat=())


def talk_in_waiting(sender: Sender, transcript: Transcript, offered: str) -> str:
    """What cannot be offered to the table yet, since `yes` is needed for something else."""
    earlier = sender.offer.talk if sender.offer and not transcript.done else ""
    text = "" if offered.startswith("say ") else earlier or " ".join(transcript.chat)
    return text if len(text) <= _LONGEST_OFFERED else ""


def _wants_a_reminder(place: Place, text: str) -> bool:
    """For someone else, whom the game waits for."""
    room, member = place
    names = [plain_name(name) for name in room.names_of(each for each in room.waiting_for if each is not member)]
    targets = {"him", "her", "them", "everyone", *(word for name in names for word in name.split())}
    return bool(names) and any((found[1] or found[2]) in targets for found in _REMINDING.finditer(plain_name(text)))


def _tell_of_reminders(visit: Visit, place: Place, text: str) -> None:
    room, member = place
    visit.tell(said("table.reminders"))
    for other in [each for each in room.waiting_for if each is not member][:_MOST_REMINDERS]:
        ask = visit.club.work.ask(other.key)
        is_sent = bool(ask and ask.reminded)
        due = ask and due_at(visit.club, ask, 1.0 if is_sent else REMIND_AFTER)
        time = spell_time(due, visit.player) if due else ""
        visit.show(Paragraph(said("table.reminder", name=room.name_of(other), time=time, is_sent=is_sent)))
    visit.add(done=[Done(text, room)])
    visit.record(guesses=[line for line in visit.transcript.guesses if line != Verb.HINT])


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
