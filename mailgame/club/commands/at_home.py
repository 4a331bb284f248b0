"""Where people share an address, what would be refused or half done becomes a question that one `yes` settles."""

from collections.abc import Sequence
from itertools import cycle, islice

from mailgame.club.commands.new import start_again
from mailgame.club.commands.running import housemate_in, try_out
from mailgame.club.commands.transcript import Refused, Suggestion, Transcript
from mailgame.club.commands.visit import Visit
from mailgame.club.formatting import few, local_time
from mailgame.club.households import games_at_home, line_for
from mailgame.club.orders import read_orders
from mailgame.club.trust.relays import MOST_IN_DOUBT
from mailgame.core.notice import Paragraph, Tone
from mailgame.core.patterns import lazy
from mailgame.core.said import Text, said
from mailgame.reading import Play, Verb
from mailgame.reading.intents import PAGES
from mailgame.reading.move_line import first_word
from mailgame.reading.topic import Topic
from mailgame.store import Player

_QUESTIONS = ("home.no_address", "home.start_again")
"""Refusals whose one suggestion is what the writer most likely wants."""
_AWAY = lazy(r"(?im)^away ")
_FOR_ANOTHER = lazy(r"(?i)\b(?:tak(?:e|es|ing)|has|have|play(?:s|ing)?) (?:her|his|\w+'s) (?:go|turn)|\binstead of\b")
_FEWER_MAILS = lazy(
    r"(?i)\b(?:fewer|less|(?:too|so) many) (?:e-?mails|mails|copies)\b"
    r"|\b(?:one|1|single|three|3|separate) (?:e-?mails?|mails?|cop(?:y|ies))\b.*\b(?:instead|each|every|for all)\b"
)
_ALL_OF_US = lazy(r"(?i)\b(?:we|us|our|all|both|family|everyone|game)\b")


def ask_about_housemates(visit: Visit) -> bool:
    """Returns whether a refusal has become a question."""
    if (relayed := visit.sender.relayed) and not visit.transcript.held:
        if visit.transcript.refused:
            visit.add(untried=[ways[0] for ways in relayed])
        else:
            _offer_in_turn(visit, relayed)
        return False
    if refused := visit.transcript.refused:
        return bool(refused.line) and (_ask_instead(visit, refused) or _ask_whose_move(visit, refused))
    if not visit.transcript.held and visit.player.address:
        _say_whom_a_pause_covers(visit)
        _ask_whose_guesses(visit)
        _ask_about_left_over(visit)
        _ask_about_guess(visit)
        _ask_for_the_rest(visit)
    return False


def _ask_instead(visit: Visit, refused: Refused) -> bool:
    refusal = refused.refusal
    if getattr(refusal.said, "id", "") not in _QUESTIONS:
        return False
    named = refusal.suggestions[0].partition(" (")[0]
    if "@" not in named and "@" in (recalled := Topic(visit.player.topic).completions(named))[0]:
        _ask(visit, Suggestion((*recalled, refusal.suggestions[0])))  # Their addresses were in the mail before.
        return True
    if deeper := try_out(visit.club, visit.sender, visit.place, refusal.suggestions[0], ()).refused:
        visit.record(refused=Refused(refused.line, deeper.refusal))
        return False
    lines = "\n".join([refusal.suggestions[0], *visit.transcript.untried])
    _ask(visit, Suggestion((lines, refusal.suggestions[0])[: 1 + bool(visit.transcript.untried)], refusal.said))
    return True


def _ask_whose_move(visit: Visit, refused: Refused) -> bool:
    """A move out of turn, while the game waits for someone else at the address."""
    if not visit.place or visit.place.member.asked is not None or _is_surely_the_senders(visit):
        return False
    room, lines = visit.place.room, [refused.line or "", *visit.transcript.untried]
    waiting = (room.player_of(each) for each in room.waiting_for if each.player)
    at_home = [each for each in waiting if visit.club.mailbox(each) is visit.sender.mailbox]
    meanings = [line.meaning for line in read_orders(lines[0], visit.tables(), ()).commands] if at_home else []
    if visit.transcript.done or not any(isinstance(meaning, Play) for meaning in meanings):
        return False
    if not read_orders("\n".join(lines), visit.tables(), ()).only_plays(*PAGES):
        return False  # The question names only the move.
    texts = {"\n".join(line_for(each, line) for line in lines): each for each in at_home}
    if not (
        options := [text for text in texts if not try_out(visit.club, visit.sender, visit.place, text, ()).refused]
    ):
        return False
    question = said("home.whose_move", name=texts[options[0]].name, addressee=visit.player.name, line=lines[0])
    _ask(visit, Suggestion((*options, *refused.refusal.suggestions), question))
    visit.show(Paragraph(said("home.not_played", name=visit.player.name, why=refused.refusal.said), Tone.ASIDE))
    return True


def _is_surely_the_senders(visit: Visit) -> bool:
    """As "Sam says T" is, unless the mail also speaks of a turn: "Sam will take Jean's go"."""
    return visit.sender.is_attributed and not _FOR_ANOTHER.search(visit.sender.words)


def _ask_about_left_over(visit: Visit) -> None:
    """The others' moves that stood behind a refused one, now that it has been mended."""
    lines = [line for line in visit.player.topic.split("\n") if housemate_in(visit, line)]
    place = visit.place if visit.room and visit.room.match.id == visit.player.topic_in else None
    if lines and place and visit.sittings[place.member.key].moves and not visit.sender.is_attributed:
        _offer_in_turn(visit, [[line] for line in lines[:MOST_IN_DOUBT]], said("home.left_over"))


def _ask_whose_guesses(visit: Visit) -> None:
    """Moves with no names that cannot all be the writer's go to those at home, as their turns come."""
    lines, guesses = "".join(visit.transcript.guesses[:1]).splitlines(), visit.transcript.guesses
    if not visit.place or _is_surely_the_senders(visit):
        return
    if len(lines) <= (visit.place.member.asked is not None) or visit.transcript.done:
        return
    room, at_home = visit.place.room, [each.id for each in visit.club.household(visit.player)]
    seats = [member for member in room.seated if member.player in at_home]
    due = [at for at, member in enumerate(seats) if member.asked is not None]
    are_alike = len({*map(first_word, lines)}) == 1 and not guesses[0].startswith(("new ", *Verb))
    if len(seats) < 2 or not (due and are_alike) or len(lines) > MOST_IN_DOUBT:
        return
    if not try_out(visit.club, visit.sender, visit.place, guesses[0], ()).refused:
        return
    players = (room.player_of(member) for member in islice(cycle(seats), due[0], None))
    _offer_in_turn(visit, [[line_for(each, line)] for each, line in zip(players, lines, strict=False)])


def _offer_in_turn(visit: Visit, lines: Sequence[Sequence[str]], question: Text = "") -> None:
    """Each goes to the first for whom it works, after those before it. One that works for nobody is named."""

    def after_kept(line: str) -> Transcript:
        return try_out(visit.club, visit.sender, visit.place, "\n".join((*kept, line)), ())

    def as_meant(line: str) -> Transcript:
        why = refused.refusal if (refused := (tried := after_kept(line)).refused) else None
        return after_kept(why.suggestions[0]) if why and "home.own_mail" in why.ids and why.suggestions else tried

    kept: list[str] = []
    for ways in lines:
        if works := next((tried for tried in map(as_meant, ways) if not tried.refused), None):
            kept = [done.line for done in works.done]
        elif refused := as_meant(ways[0]).refused:
            visit.show(Paragraph(said("offers.would_fail", line=refused.line, why=refused.refusal.said)))
    if kept:
        _ask(visit, Suggestion(("\n".join(kept),), question))


def _ask(visit: Visit, suggestion: Suggestion) -> None:
    visit.record(refused=None, untried=(), guesses=(), suggestions=(suggestion, *visit.transcript.suggestions))


def _ask_about_guess(visit: Visit) -> None:
    """What a sentence may mean only where there are housemates."""
    sender, guesses = visit.sender, visit.transcript.guesses
    is_left_out = sender.asks_to_join and sender.is_proven and not visit.place
    first, at_home = "".join(guesses[:1]), visit.club.household(visit.player)
    pause = next((line for line in first.split("\n") if _AWAY.match(line) or line == Verb.BACK), "")
    is_for_all = pause and _ALL_OF_US.search(sender.words)
    if is_left_out and (rooms := games_at_home(visit.club, visit.player)):
        again = None if rooms[0].takes_players else start_again(visit, rooms[0], [])
        if again and not again.suggestions:
            visit.tell(again.said)
            return
        line = again.suggestions[0] if again else f"{Verb.JOIN} {rooms[0].match.id}"
        question = again.said if again else said("home.join", game=rooms[0].label)
    elif visit.place and not visit.transcript.done and len(at_home) > 1 and _FEWER_MAILS.search(sender.words):
        quiet = f"{Verb.UPDATES} quiet"
        line = "\n".join([quiet, *(line_for(each, quiet) for each in at_home if each is not visit.player)])
        question = said("home.fewer_mails")
    elif is_for_all and (rest := _the_rest(visit, is_away=pause != Verb.BACK)):
        line = "\n".join([first, *(line_for(each, pause) for each in rest)])
        question = said(
            "home.all_away", line=first.replace("\n", ", then "), names=[each.name for each in (visit.player, *rest)]
        )
    else:
        return
    _ask(visit, Suggestion((line, *guesses), question, is_about_first=True))


def _say_whom_a_pause_covers(visit: Visit) -> None:
    """Nobody can pause the clock of a player at another address, though "let's pause the game" asks for it."""
    lines = [*(done.line for done in visit.transcript.done), *visit.transcript.guesses[:1]]
    lines += visit.sender.open_options(visit.club.work)[:1] * (lines == [Verb.YES])
    if visit.room and visit.room.match.running and visit.room.match.deadline and _AWAY.search("\n".join(lines)):
        friends = [
            m for m in visit.room.people if visit.club.mailbox(visit.room.player_of(m)) is not visit.sender.mailbox
        ]
        if friends and _ALL_OF_US.search(visit.sender.words):
            visit.show(Paragraph(said("home.own_pause", names=few(visit.room.names_of(friends))), Tone.ASIDE))


def _ask_for_the_rest(visit: Visit) -> None:
    """Those who share a mailbox are mostly away from it together."""
    command = next((each for each in reversed(visit.commands) if each.verb in (Verb.AWAY, Verb.BACK)), None)
    if command and (rest := _the_rest(visit, is_away=command.verb is Verb.AWAY)):
        until = visit.player.away and local_time(visit.player.away[1], visit.player)
        line = f"{Verb.AWAY} until {until.day} {until:%B %Y}" if until else Verb.BACK.value
        question = said("home.the_rest", names=[each.name for each in rest], is_away=bool(until))
        suggestion = Suggestion(("\n".join(line_for(each, line) for each in rest),), question)
        visit.record(suggestions=(suggestion, *visit.transcript.suggestions))


def _the_rest(visit: Visit, *, is_away: bool) -> list[Player]:
    """The housemates with deadlines who have yet to say the same."""
    club = visit.club
    return [
        each
        for each in club.household(visit.player)
        if each is not visit.player and is_away != bool(each.away and each.away[1] > club.now)
        if any(room.match.deadline and len(room.people) > 1 for room, _ in club.running(each))
    ]
