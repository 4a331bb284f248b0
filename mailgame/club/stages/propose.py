"""Stage 7: what the sender might send next. Only lines that would work are shown, and `yes` may take the first."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from mailgame.club.club import Club
from mailgame.club.commands.naming import has_played_out
from mailgame.club.commands.new import BadSetup
from mailgame.club.commands.prose import talk_in_waiting
from mailgame.club.commands.running import try_out
from mailgame.club.commands.transcript import Refused, Suggestion
from mailgame.club.formatting import clip, few
from mailgame.club.households import line_for
from mailgame.club.rooms.room import Place
from mailgame.club.stages.run import Outcome
from mailgame.core.errors import Refusal
from mailgame.core.notice import Block, Choice, Headline, Paragraph, Prompt, Tone
from mailgame.core.patterns import lazy
from mailgame.core.said import Text, said
from mailgame.games import IllegalMove
from mailgame.games.showing import shown
from mailgame.reading import Person, Verb
from mailgame.reading.company import fellow_players
from mailgame.reading.intents import PAGES
from mailgame.reading.people import spell_people
from mailgame.reading.topic import Topic
from mailgame.store.records import Offer

_MOST_TRIALS = 12
_MOST_OPTIONS = 6
_ASKING_WHICH = {"moves.not_a_theory", "moves.which_theory", "new.terms_fixed", "table.missed_offer"}
_ASKING_WHICH |= {"home.no_address", "home.start_again"}
_AMENDABLE = lazy(r"[^:]{1,24}")
"""Short, and no secret such as a `law:` line."""
_BARE_NEW = lazy(r"new \w+")
_NEW_FOR_NOBODY = lazy(r"new(?: (?!with\b)\w+)+")


def propose(club: Club, outcome: Outcome) -> "Proposed":
    """After a move that was played and nothing else, this is empty."""
    trials = _Trials(club, outcome)
    instead, taken = _for_refused_line(outcome, trials)
    blocks, taken = _for_other_words(outcome, trials, taken)
    _keep_topic(club, outcome, "".join(taken[:1]))
    return Proposed(tuple(instead), tuple(blocks), _keep_offer(club, outcome, taken) if taken else None)


class Proposed(Struct, frozen=True):
    instead: tuple[Block, ...]
    """What could be sent in place of the line that was refused."""
    blocks: tuple[Block, ...]
    offer: Offer | None
    """What a `yes` to the answer takes."""

    @property
    def opens_mail(self) -> bool:
        return bool(self.blocks) and isinstance(self.blocks[0], Headline)


def _for_refused_line(outcome: Outcome, trials: "_Trials") -> tuple[list[Block], Sequence[str]]:
    """What to show, and the lines that `yes` takes."""
    refused = outcome.transcript.refused
    if not (refused and (lines := trials.in_place_of(refused.refusal))):
        return [], ()
    by_yes = _is_yes_free(outcome) and _may_yes_mend(refused, lines, outcome.thread)
    return [Prompt(said("offers.could_send", by_yes=by_yes), tuple(map(Choice, lines)))], lines if by_yes else ()


def _for_other_words(outcome: Outcome, trials: "_Trials", taken: Sequence[str]) -> tuple[list[Block], Sequence[str]]:
    """Likewise. `yes` takes only the first that is offered."""
    refused, is_yes_free = outcome.transcript.refused, _is_yes_free(outcome)
    blocks: list[Block] = []
    suggestions = _suggestions(outcome, trials)
    for suggestion in suggestions:
        by_yes = is_yes_free and not taken and (suggestion.needs_yes or not refused)
        if (by_yes or not suggestion.needs_yes) and (lines := trials.working(suggestion.options)[:_MOST_OPTIONS]):
            taken = lines if by_yes else taken
            question = "" if suggestion.is_about_first and lines[0] != suggestion.options[0] else suggestion.question
            blocks += _asking(question, lines, by_yes=by_yes, opens_mail=by_yes and outcome.is_idle)
            blocks += [Paragraph(suggestion.note, Tone.ASIDE)] if suggestion.note else []
    guess = "".join(suggestions[0].options[:1])
    why, is_talk = trials.refusals.get(guess), "".join(taken[:1]).startswith("say ")
    # Beside a move, another is mostly only talked about. And every mail of a game that is over says so.
    is_wish = guess.startswith(("new", *Verb)) and not outcome.transcript.is_long_shot
    is_owed = is_wish or (outcome.is_idle and not is_talk)
    if why and is_owed and not (refused or "table.over" in why.ids) and (is_talk or not blocks):
        blocks.append(Paragraph(said("offers.would_fail", line=_in_a_line(guess), why=why.said), Tone.ASIDE))
    return blocks, taken


def _is_yes_free(outcome: Outcome) -> bool:
    return not (outcome.transcript.held or (outcome.thread and _has_asked_own_question(outcome, outcome.thread)))


def _asking(question: Text, lines: Sequence[str], *, by_yes: bool, opens_mail: bool) -> Iterator[Block]:
    is_solo = bool(_BARE_NEW.fullmatch(lines[0].rpartition("\n")[2]))
    question = question or said("offers.did_you_mean", line=_in_a_line(lines[0]), is_solo=is_solo)
    if opens_mail:
        yield Headline(question)
    text = said("offers.take", question="" if opens_mail else question, by_yes=by_yes, count=len(lines))
    yield Prompt(text, tuple(map(Choice, lines)))


def _keep_offer(club: Club, outcome: Outcome, options: Sequence[str]) -> Offer:
    """It belongs to the one mail that makes it."""
    offer, context = club.work.issue(Offer, outcome.sender.player), outcome.sender.context
    offer.lines, offer.other_options, offer.photos = [options[0]], list(options[1:]), list(outcome.photos)
    if outcome.thread is None:
        offer.written_at, offer.barred = context.written_at, context.barred
        return offer
    # No other mail of the thread gets this number, so a `yes` to the news or the talk in one takes nothing.
    room, member = outcome.thread
    offer.match, offer.decision = room.match.id, member.decision + 1
    offer.talk = talk_in_waiting(outcome.sender.offer, outcome.transcript, offer)
    member.decision += 2
    member.offers += 2
    return offer


def _keep_topic(club: Club, outcome: Outcome, offered: str) -> None:
    """What the next mail may amend. Pages, chat and a `no` leave it standing."""
    sender, transcript = outcome.sender, outcome.transcript
    is_stranger = sender.mailbox.heard_at is None and all(member.unproven for _, member in club.running(sender.player))
    if not sender.player.address or not (sender.is_proven or (is_stranger and sender.is_at_home)):
        return
    lines = filter(None, (transcript.refused and transcript.refused.line, offered, *transcript.guesses[:1]))
    open_lines = (line for line in lines if line.lower().startswith("new ") or _AMENDABLE.fullmatch(line))
    is_settled = any(not done.line.lower().startswith((*PAGES, Verb.NO)) for done in transcript.done)
    company = () if outcome.place else outcome.enquiry.friends or fellow_players(sender.words, sender.player.name)
    standing = "" if is_settled else f"with {', '.join(company)}" if company else sender.player.topic
    topic = next((line for line in open_lines if not line.startswith(("say ", *PAGES))), standing)
    # A secret below it is of no more use once it has been refused, or seen by others.
    if sender.others or (transcript.refused and isinstance(transcript.refused.refusal, BadSetup)):
        topic = topic.partition("\n")[0]
    if transcript.refused and not topic.startswith("new "):
        labels = tuple(line_for(each, "") for each in club.household(sender.player))
        topic = "\n".join((topic.partition("\n")[0], *(line for line in transcript.untried if line.startswith(labels))))
    if topic != sender.player.topic:
        sender.player.topic, sender.player.topic_at = topic, club.now
        sender.player.topic_in = outcome.place.room.match.id if outcome.place else None


def _may_yes_mend(refused: Refused, lines: Sequence[str], place: Place | None) -> bool:
    ids = set(refused.refusal.ids)
    is_wanted = _is_mend(refused.line or "", lines) or bool(ids & _ASKING_WHICH)
    return is_wanted and ("reading.no_command" in ids or not (place and place.room.awaits_yes(place.member)))


def _is_mend(line: str, suggestions: Sequence[str]) -> bool:
    """An example of a good line is not what the player asked for."""
    typed, first = line.lower()[:300], "".join(suggestions[:1]).lower()[:300]
    is_alike = typed in first or SequenceMatcher(None, typed, first).ratio() > 0.6
    return len(suggestions) == 1 and bool(typed) and is_alike


def _suggestions(outcome: Outcome, trials: "_Trials") -> list[Suggestion]:
    """A move that may have been meant comes before all that the club would do for the player."""
    transcript = outcome.transcript
    guesses = [line for line in transcript.guesses if all(line != done.line for done in transcript.done)]
    if standing := outcome.sender.offer:
        guesses = [line for line in guesses if line != Verb.YES or guesses[0] != Verb.NO]
        # A yes that was only guessed at must not bury the mail's own move under the old offer.
        guesses.sort(key=lambda line: line == Verb.YES or standing.lines[0].startswith(f"{line} "))
        guesses = [line for each in guesses for line in _spelt_out(each, standing)]
    guessed = _in_same_company(guesses, outcome.sender.context.place and outcome.thread)
    is_failing = guesses and not (transcript.is_long_shot or trials.working(guessed.options[:1]))
    if is_failing and (why := trials.refusals.get(guessed.options[0])):
        is_mended = _is_mend(guessed.options[0], why.suggestions) or _ASKING_WHICH.intersection(why.ids)
        guessed = (
            Suggestion(tuple(why.suggestions), said("offers.instead", why=why.said))
            if is_mended and why.suggestions
            else guessed
        )
    topic = Topic(outcome.sender.player.topic)
    return [guessed, *(_completed(each, topic) for each in transcript.suggestions)]


def _spelt_out(guess: str, standing: Offer) -> list[str]:
    """An answer to the offer that stands cannot be offered itself. What it would take can, with what else was asked."""
    offered, (answer, _, rest) = standing.lines[0], guess.partition("\n")
    talk = f"say {standing.talk}" if standing.talk else offered
    rest = (rest if answer in (Verb.YES, Verb.NO) else guess).replace(Verb.PASS_ON, talk)
    if answer != Verb.YES or rest.startswith(offered):
        return [rest] if rest else []
    return [f"{offered}\n{rest}", rest] if rest and standing.is_talk else [rest or offered]


def _completed(suggestion: Suggestion, topic: Topic) -> Suggestion:
    whole = topic.completions(suggestion.options[0])
    return suggestion if whole[0] == suggestion.options[0] else Suggestion((*whole, *suggestion.options))


def _in_same_company(guesses: Sequence[str], place: Place | None) -> Suggestion:
    """Under a game with friends, another game is likelier to be with them than with the computer."""
    if place and guesses and _NEW_FOR_NOBODY.fullmatch(guesses[0].rpartition("\n")[2]) and place.room.state is not None:
        room, member = place
        friends = [each for each in room.seated if each.player not in (None, member.player)]
        if friends and member in room.seated and not room.match.in_contest:
            people = [Person("", name) for name in room.names_of(friends)]
            company = f"game {room.match.id}" if has_played_out(*place) else spell_people(people)
            together = f"{guesses[0]} with {company}"
            question = said("offers.same_company", line=_in_a_line(guesses[0]), names=few(room.names_of(friends)))
            return Suggestion((together, *guesses), question, is_about_first=True)
    return Suggestion(tuple(guesses))


def is_question(refusal: Refusal) -> bool:
    """The game keeps the move, and asks what it meant. That can be answered only once the move has been sent."""
    return isinstance(refusal, IllegalMove) and refusal.remember is not None and bool(refusal.suggestions)


def _in_a_line(text: str) -> str:
    return clip(shown(text), 100)


def _has_asked_own_question(outcome: Outcome, place: Place) -> bool:
    """Whether this answer will ask a question of the game's own, such as which reading of a theory was meant."""
    room, member = place
    if room.state is None and member is room.lead:
        return any(isinstance(each, Prompt) for each in room.game.describe_setup(room.options, True))
    return member.offered > outcome.sender.context.numbers.get(room.match.id, member.asked_under)


class _Trials:
    def __init__(self, club: Club, outcome: Outcome) -> None:
        self._club, self._outcome = club, outcome
        self._verdicts: dict[str, bool] = {}
        self.refusals: dict[str, Refusal] = {}

    def in_place_of(self, refusal: Refusal) -> Sequence[str]:
        return refusal.suggestions if is_question(refusal) else self.working(refusal.suggestions)

    def working(self, lines: Sequence[str]) -> Sequence[str]:
        if not lines or not self._outcome.sender.player.address:
            return []
        place = self._outcome.thread
        view = place and place.room.view(place.member)
        legal = place.room.game.legal_moves(view) if place and view is not None else ()
        return [line for line in dict.fromkeys(lines) if line in legal or self._works(line)]

    def _works(self, text: str) -> bool:
        if text not in self._verdicts:
            self._verdicts[text] = len(self._verdicts) < _MOST_TRIALS and self._try(text)
        return self._verdicts[text]

    def _try(self, text: str) -> bool:
        tried = try_out(self._club, self._outcome.sender, self._outcome.thread, text, self._outcome.photos)
        if tried.refused:
            self.refusals[text] = tried.refused.refusal
            return is_question(tried.refused.refusal)
        return bool(tried.done or tried.held)
