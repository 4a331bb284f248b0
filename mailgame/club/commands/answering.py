"""A small question gets the paragraph of the rules or the help that answers it."""

import re
from functools import reduce
from itertools import zip_longest

from mailgame.club.commands.visit import Visit
from mailgame.club.rooms.room import Place
from mailgame.core.notice import Paragraph
from mailgame.core.own_templates import from_either
from mailgame.core.patterns import lazy
from mailgame.core.said import Text, said
from mailgame.games import AnyGame
from mailgame.reading import Verb
from mailgame.reading.intents import PAGES
from mailgame.reading.small_words import listed, meanings

_WHO_LEADS = lazy(
    r"(?i)\b(?:who(?:['’]?s| is)|am i|are we) (?:winning|ahead|leading|in the lead)"
    r"|what(?:['’]?s| is| are) the scores?\b"
)
_MOST_ANSWERS, _MOST_QUESTIONS = 2, 6


def answer_questions(visit: Visit) -> None:
    """Those in the mail's talk, or in a sentence that was taken to ask for a page."""
    transcript = visit.transcript
    if transcript.held or transcript.reference:
        return
    if _needs_no_pause(visit):
        visit.answers = {"": [said("questions.time", deadline=0)]}
        visit.record(guesses=())
    elif visit.room and not visit.answers:
        text = visit.prose if Verb.BOARD in transcript.understood else " ".join(transcript.chat)
        visit.answers = answers_to(text, visit.room.game, visit)
    best_first = (text for rank in zip_longest(*visit.answers.values()) for text in rank if text)
    if not (answers := list(dict.fromkeys(best_first))[:_MOST_ANSWERS]):
        return
    guesses = tuple(line for line in visit.transcript.guesses if _is_still_likely(line, transcript.is_long_shot))
    visit.record(guesses=guesses)
    if guesses or transcript.refused or any(not done.line.startswith(Verb.RULES) for done in transcript.done):
        visit.add(answers=map(Paragraph, (said("questions.you_asked", answer=answers[0]), *answers[1:])))
    else:
        visit.page(said("questions.subject"), said("questions.here_it_is"), *map(Paragraph, answers))
    if not (visit.player.talks or _is_to_a_friend(visit)):
        left = reduce(lambda chat, question: chat.replace(question, ""), visit.answers, " ".join(transcript.chat))
        visit.record(chat=(" ".join(left.split()),) if any(map(str.isalpha, left)) else ())


def _needs_no_pause(visit: Visit) -> bool:
    """They seem to ask for one, but play nobody except the computer."""
    is_wanted = visit.place and "".join(visit.transcript.guesses[:1]).startswith(Verb.AWAY)
    return bool(is_wanted) and all(room.is_solo(member) for room, member in visit.club.running(visit.player))


def _is_still_likely(guess: str, is_long_shot: bool) -> bool:
    """The "guess a" of "Can I guess a word?" is not, but a cell, a card or a theory is named on purpose."""
    is_deliberate = any(map(str.isdigit, guess)) or guess.count(" ") > 2
    return not guess.startswith(PAGES) and (is_deliberate or not is_long_shot)


def _is_to_a_friend(visit: Visit) -> bool:
    """Then it may still be passed on."""
    others = (
        visit.room.names_of(each for each in visit.room.people if each.player != visit.player.id) if visit.room else []
    )
    called = "|".join(map(re.escape, ("dear", *listed("kin"), *(name.split()[0] for name in others))))
    return not visit.transcript.is_for_club and bool(re.search(rf"(?im)(?:^|, )(?:{called})\b", visit.prose))


def answers_to(text: str, game: AnyGame, visit: Visit) -> dict[str, list[Text]]:
    """By the question."""
    if not text:
        return {}
    from mailgame.reading.questions import Answer, answers_in, best_answers, questions_in  # Most mail has no prose.

    if not (questions := questions_in(text)[:_MOST_QUESTIONS]):
        return {}
    rules = from_either(game.templates / "rules.txt.j2", lambda file: file.read_text(encoding="utf-8-sig"))
    usages = [(usage.form, usage.meaning) for usage in game.usages] + [(o.name, o.meaning) for o in game.options]
    answers = [*answers_in(rules), *(Answer(said("reading.usage", form=form, meaning=it)) for form, it in usages)]
    cues = meanings("questions")
    for topic, words in _about_the_club(game, visit.place).items():
        answers.append(Answer(words, [cue for cue in cues if cues[cue] == topic]))
    people = visit.room.names_of(visit.room.people) if visit.room else []
    may_be_talk = len(people) > 1 and not visit.transcript.is_for_club
    names = " ".join((game.name, game.title, *people))
    found = {
        each: [
            *_score(each, visit.place),
            *best_answers(_WHO_LEADS.sub("", each), answers, names, may_be_talk=may_be_talk),
        ]
        for each in questions
    }
    return dict([(question, texts) for question, texts in found.items() if texts][:_MOST_ANSWERS])


def _score(question: str, place: Place | None) -> list[Text]:
    if not (place and _WHO_LEADS.search(question)) or (view := place.room.view(place.member)) is None:
        return []
    scores, names = place.room.game.scores(view), place.room.names_of(place.room.seated)
    points = [f"{names[seat]} {score:g}" for seat, score in scores.items()] if any(scores.values()) else []
    return [said("questions.score", points=points)]


def _about_the_club(game: AnyGame, place: Place | None) -> dict[str, Text]:
    """By their topics in `word_lists.toml`."""
    is_solo = place is None or place.room.is_solo(place.member)
    time = said("questions.time", deadline=place.room.match.deadline if place and not is_solo else 0)
    return {
        **({"pause": time} if is_solo else {}),
        "time": time,
        "level": said("questions.level", name=game.name),
        "price": said("questions.price"),
        "opponent": said("questions.opponent", name=game.name, is_solo=is_solo),
        "talk": said("questions.talk", is_solo=is_solo),
        "undo": said("questions.undo", is_solo=is_solo),
        "stop": said("questions.stop"),
    }
