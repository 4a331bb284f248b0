"""The stretches of a passage that could be free text: a theory, a name, a date, a move in the game's own words."""

import re
from collections.abc import Iterator

from mailgame.reading.intents import Command, Play, SetupLine, Verb
from mailgame.reading.prose.part import Kind, Part
from mailgame.reading.prose.passage import Passage
from mailgame.reading.prose.tagging import BREAK, CUE, POLITE, UNKNOWN, Role, Word, roles
from mailgame.reading.times import A_DAY, A_SPAN

_PREFACES = ("that", "this", "please", "pls", "as follows", *",;:-=")
_TIMES = ((A_DAY, ("away until",)), (A_SPAN, ("away for", "set deadline")))
_SUBJECT = re.compile("it|the|all|every|no$")
_ANOTHERS_NAME = re.compile(r"(?i)(?:\w's|\bhis|\bher) name\b|\bcall (?:him|her)\b")
_BEFORE_TEXT = BREAK | CUE | POLITE | Role.OPENERS | Role.CHANGE
_AFTER_TEXT = BREAK | POLITE | Role.WISH | Role.OPENERS
# A game may take milliseconds over each stretch.
_MOST_SENTENCES, _MOST_STARTS, _MOST_ENDS = 8, 6, 3


def texts_in(passage: Passage) -> Iterator[Part]:
    words = passage.words
    openers = [(word.meaning, span) for word, span in passage.phrases() if word.role is Role.OPENERS][:_MOST_SENTENCES]
    is_known: dict[tuple[str, range], bool] = {}
    for keyword, span in openers:
        first = next(at for at in range(span.stop, len(words)) if at == len(words) - 1 or not _is_preface(words[at]))
        is_known |= {(keyword, range(first, last + 1)): False for last in _ends(passage, first)}
    for pattern, keywords in _TIMES:
        spans = [passage.between(*found.span()) for found in pattern.finditer(passage.text)][-_MOST_STARTS:]
        is_known |= {(keyword, span): True for span in spans for keyword in keywords if span}
    verbs = (Verb.REMOVE,) if _ANOTHERS_NAME.search(passage.text) else (Verb.NAME, Verb.REMOVE)
    is_known |= {(keyword, span): True for span in passage.names for keyword in verbs}
    for sentence in range(min(words[-1].sentence + 1, _MOST_SENTENCES)):
        if found := _recognised(passage, sentence):
            others = [keyword for keyword, _ in openers if found[0] and keyword in passage.run_on]
            is_known |= {(keyword, found[1]): True for keyword in (found[0], *others)}
    for keyword, span in is_known if passage.tables or passage.is_asked else ():
        line = f"{keyword} {passage.typed(span)}" if keyword else str(passage.move(passage.typed(span).lower()))
        if isinstance(passage.meaning(line), Command | Play | SetupLine):
            yield Part(Kind.TEXT, line, span, is_known[keyword, span])


def _recognised(passage: Passage, sentence: int) -> tuple[str, range] | None:
    """Its longest stretch that a game knows, with the keyword that goes before it, if one does."""
    words = passage.words
    own = [at for at, word in enumerate(words) if word.sentence == sentence and word.role not in BREAK]
    starts = [at for at in own if at == own[0] or words[at - 1].role & _BEFORE_TEXT or _SUBJECT.match(words[at].form)]
    starts = [at for at in starts if not (_is_preface(words[at]) or _is_interjection(words[at], words[at + 1]))]
    for span in (range(first, last + 1) for first in starts[:_MOST_STARTS] for last in _ends(passage, first)):
        text, held = passage.typed(span), roles(words[span.start : span.stop])
        if len(span) < 2 or held & Role.OPENERS:
            continue
        if held & UNKNOWN and passage.move(text.lower()):
            return "", span
        keywords = (line.split()[0] for line in passage.guesses(text)) if passage.run_on else ()
        if keyword := next((each for each in keywords if each in passage.run_on), None):
            return keyword, span
    return None


def _ends(passage: Passage, first: int) -> list[int]:
    """Where a text could end within its sentence, the latest first."""
    words = passage.words
    rest = range(first, first + len(passage.reach(first, 1, Role.STOP)) + (words[first].role is not Role.STOP))
    ends = [at for at in rest if words[at + 1].role & _AFTER_TEXT and words[at + 1].phrase > at]
    return [at for at in ends[::-1] if not _is_parting(words[at])][:_MOST_ENDS]


def _is_preface(word: Word) -> bool:
    is_courtesy = word.role in POLITE and " " in word.meaning
    return is_courtesy or word.meaning in _PREFACES or word.role in Role.OPENERS | Role.STOP


def _is_interjection(word: Word, after: Word) -> bool:
    return word.role is Role.CHANGE or (word.role in POLITE and after.role in BREAK)


def _is_parting(word: Word) -> bool:
    is_hedge = word.role is Role.ASIDE and word.meaning.startswith("i ")
    return is_hedge or word.role in BREAK | Role.CLOSING | Role.NAME
