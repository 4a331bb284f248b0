"""Negations, conditions and changes of mind. A part that one of them touches is only offered."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from mailgame.reading.intents import Verb
from mailgame.reading.prose.part import ANSWERS, Kind, Part
from mailgame.reading.prose.passage import CLAUSE_EDGE, Passage
from mailgame.reading.prose.tagging import BREAK, POLITE, STRANGE, UNKNOWN, Role, Word, roles

_AROUND_TEXT = POLITE | BREAK | Role.WISH | Role.COMMANDS | Role.OPENERS
_SUBJECTS = Role.ITEM | Role.GAME | Role.COMMANDS
_DOUBTS = Role.IF | Role.MUSE | Role.ELSEWHEN
_BUT_CANNOT = re.compile(r"(?i)\bbut\b[^.!?]*\b(?:can'?t|cannot|won'?t|will not)\b(?! wait| promise)")
_AFTERTHOUGHTS = ("or", "unless", "otherwise")


class Setting:
    """The words around a part. Around one that goes unsaid, they are all the words there are."""

    def __init__(self, passage: Passage, part: Part) -> None:
        self._passage, self._part, self._answer = passage, part, ANSWERS.get(part.name)
        self._clause = self._before = self._sentence = self._later = passage.words
        if part.span:
            first, last = part.span[0], part.span[-1]
            self._clause, self._before = (passage.reach(first, -1, edge) for edge in (CLAUSE_EDGE, Role.STOP))
            end = Role.STOP | Role.JOIN if part.name == Verb.YES else Role.STOP  # "Yes, and tell Bob I said hello"
            self._sentence, self._later = self._before + passage.reach(last, 1, end), passage.words[last + 1 :]

    def qualifies(self) -> bool:
        return self._wavers() or self._is_conditional() or self._turns() or self._denies() or self._goes_on()

    def lets_stand(self) -> bool:
        """Whether nothing in or after its clause asks or doubts. That is enough for what we have just offered."""
        is_doubted = roles(self._before) & _DOUBTS or roles(self._later) & (_DOUBTS | Role.NOT | Role.CHANGE | Role.BUT)
        is_denied = roles(self._clause) & (Role.NOT | Role.HEDGE) or any(map(_is_no, self._later))
        return not (is_doubted or is_denied or any(word.text == "?" for word in self._later))

    def _wavers(self) -> bool:
        around = self._later if self._part.name == Verb.PASS_ON else self._passage.words
        return any(self._is_change(w) or (_is_no(w) and self._answer != Verb.NO) for w in around if w.phrase)

    def _is_change(self, word: Word) -> bool:
        """Of mind. Such a word may be in the news that comes first: "Lunch is on Monday instead. I take 3-6"."""
        if word.role is not Role.CHANGE:
            return False
        words, span = self._passage.words, self._part.span
        news = [each for each in words if each.sentence == word.sentence]
        is_earlier = span and word.sentence < words[span[0]].sentence and word is not news[0]
        return not (is_earlier and " " not in word.meaning and roles(news) & STRANGE)

    def _is_conditional(self) -> bool:
        return bool(roles(self._sentence) & Role.IF) or any(word.meaning in _AFTERTHOUGHTS for word in self._later)

    def _turns(self) -> bool:
        """To something else, after a "but" or a "sorry". A yes may be followed by any news, dates and all."""
        if self._answer == Verb.YES and _BUT_CANNOT.search(self._passage.text):
            return True
        turned = dropwhile(lambda w: w.role is not Role.BUT and w.meaning not in ("sorry", Verb.NO), self._later)
        other = Role.ITEM | Role.KEY
        if self._part.name == Verb.REMATCH:
            other |= Role.OTHER  # "Same again, but the kids only"
        rivals = [w for w in turned if w.role & other or w.meaning in ("yes", "ok", Verb.ACCEPT)]
        dates = [w for w in rivals if self._part.name == Verb.YES and w.role is Role.ITEM and w.text[-1].isalpha()]
        return bool(self._part.span) and len(rivals) > len(dates)

    def _denies(self) -> bool:
        passage, is_said = self._passage, bool(self._part.span)
        if self._answer == Verb.NO:  # "Don't count me out"
            return is_said and any(word.role is Role.NOT and word.meaning != Verb.NO for word in self._clause[:3])
        lead = self._before if self._answer else self._clause  # "No way is it going to fail", "No, but I sure am glad"
        if is_said and not passage.is_asked and any(word.meaning == Verb.NO for word in lead):
            return True
        if any(held & Role.NOT and held & Role.ITEM for held in _clauses(self._sentence)):  # "Not 1-2, I'll play 2-3"
            return True
        # A clause with no word of any other subject is about the move: "But don't play it yet".
        is_taken_back = any(held & Role.NOT and not held & (UNKNOWN | _SUBJECTS) for held in _clauses(self._later))
        return is_taken_back or bool(roles(self._clause) & (Role.NOT if passage.is_alone else Role.NOT | Role.HEDGE))

    def _goes_on(self) -> bool:
        """Whether the words after free text could be more of it. "Publish that" and "That's my theory" are not."""
        clauses = _clauses(self._later) if self._part.kind is Kind.TEXT else ()
        return any(held & ~(_AROUND_TEXT | Role.FILLER if held & Role.OPENERS else _AROUND_TEXT) for held in clauses)


def _is_no(word: Word) -> bool:
    return word.role is Role.COMMANDS and word.meaning == Verb.NO


def _clauses(words: Sequence[Word]) -> Iterator[Role]:
    return (roles(clause) for _, clause in groupby(words, lambda word: word.role & CLAUSE_EDGE))
