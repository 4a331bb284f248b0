"""What is only ever offered, however well it scores."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import dropwhile, groupby, takewhile

from mailgame.reading.intents import PAGES, Command, Verb
from mailgame.reading.move_line import first_word
from mailgame.reading.prose.part import ANSWERS, VALUES, Kind, Part
from mailgame.reading.prose.passage import CLAUSE_EDGE, Passage
from mailgame.reading.prose.tagging import BREAK, CUE, POLITE, UNKNOWN, Role, Word, roles

STRANGE = UNKNOWN | Role.MUSE | Role.ELSEWHEN
_WEIGHTY = (Verb.END, Verb.UNSUBSCRIBE, Verb.FORGET, Verb.DRAW, Verb.UNDO, Verb.TALK_ON, Verb.START, Verb.CLOSE)
_AROUND_TEXT = POLITE | BREAK | Role.WISH | Role.COMMANDS | Role.OPENERS
_SUBJECTS = Role.ITEM | Role.GAME | Role.COMMANDS
_NEW_CLAUSE = re.compile(r"and (?:i|let)\b", re.I)
_BUT_CANNOT = re.compile(r"(?i)\bbut\b[^.!?]*\b(?:can'?t|cannot|won'?t|will not)\b(?! wait| promise)")
_COURTESY = re.compile(r"(?i)if (?:that|it|this|you)\b")
"""A condition on our own offer, which has been tried: "Yes, if that is allowed"."""
_AFTERTHOUGHTS = ("or", "unless", "otherwise")
_LONGEST_REPLY = 5
"""In words."""
REASONS = ("because", "since", "cos", "coz")


def must_ask(passage: Passage, parts: Sequence[Part], familiar: Container[str] = ()) -> bool:
    """`familiar` words are not listed, but may lead up to it all the same."""
    if parts and all(part.name in PAGES or part.kind is Kind.GAME for part in parts) and any(p.name for p in parts):
        return False
    own = {passage.words[at] for part in parts for at in part.span}
    outright = {part.name for part in parts if not part.is_hint}
    checked = [part for part in parts if part.name not in PAGES and not (part.is_hint and part.name in outright)]
    harmless = own | {word for word in passage.words if word.role & UNKNOWN and word.form in familiar}
    is_doubtful = (
        _is_weighty(passage, p) or _is_qualified(passage, p) or _leaves_out(passage, p, own) for p in checked
    )
    return any(is_doubtful) or any(_is_strange(passage, part, own, harmless) for part in checked)


def _leaves_out(passage: Passage, part: Part, own: set[Word]) -> bool:
    """Whether the next value of its list is passed over, as in "pen, ink, of, paper", or its sentence's keyword."""
    if part.kind not in VALUES:
        return False
    sides = (passage.reach(part.span[0], -1, Role.STOP), passage.reach(part.span[-1], 1, Role.STOP))
    for side in sides:
        gap, other, beyond, *_ = side + passage.words[-1:] * 3
        if part.kind is Kind.ITEM:
            is_left = gap.role is Role.ITEM and gap not in own
        else:
            is_value = not other.role & (POLITE | BREAK | Role.WISH) and (len(other.text) > 1) == (
                part.kind is Kind.WORD
            )
            is_left = bool(gap.text == "," and is_value and beyond.role & BREAK and other not in own and len(own) > 1)
        if is_left:
            return True
    keywords = {line.split()[0] for line in passage.legal if " " in line} - {word.meaning for word in own}
    keywords -= {first_word(passage.move(part.meaning) or "")}
    return any(word.role is Role.KEY and word.meaning in keywords for word in sides[0])


def _is_weighty(passage: Passage, part: Part) -> bool:
    if part.kind is Kind.TEXT:
        is_marked = part.is_known or ":" in passage.text[: passage.words[part.span[0]].start]
        is_announced = is_marked and roles(passage.words) & Role.OPENERS
        is_free = part.name.rstrip(":") in passage.run_on
        return isinstance(passage.meaning(part.meaning), Command) or (is_free and not is_announced)
    if part.kind in (Kind.GAME, Kind.OPTION, Kind.GUEST):
        is_named = any(word.role is Role.GAME or word.meaning == Verb.REMATCH for word in passage.words)
        return not (passage.is_alone and is_named) or "@" in passage.text
    if part.name == Verb.RESIGN:
        return not (passage.tables and passage.is_alone) or "?" in passage.text.partition(",")[0]
    is_open = part.name.startswith((Verb.AWAY, Verb.INVITE))  # Its time or its guest is only a guess.
    return is_open or part.name in _WEIGHTY or any(part.name in table.game.grave for table in passage.tables)


def _is_qualified(passage: Passage, part: Part) -> bool:
    """By a negation, a condition or a change of mind. Free text may be by any words that follow it."""
    clause = sentence = later = passage.words
    if part.span:
        first, last = part.span[0], part.span[-1]
        clause, later = passage.reach(first, -1, CLAUSE_EDGE), passage.words[last + 1 :]
        sentence = passage.reach(first, -1, Role.STOP) + passage.reach(last, 1, Role.STOP)
        if part.name == Verb.YES:  # "Yes, and tell Bob I said hello"
            sentence = passage.reach(first, -1, Role.STOP) + passage.reach(last, 1, Role.STOP | Role.JOIN)
            sentence = [word for word in sentence if not _COURTESY.match(passage.text, word.start)]
            later = [word for word in later if word.role is not Role.ITEM or word.text[-1].isdigit()]
    is_refusal = ANSWERS.get(part.name) == Verb.NO
    around = later if part.name == Verb.PASS_ON else passage.words
    wavers = any(_is_change(passage, w, part) or (_is_no(w) and not is_refusal) for w in around if w.phrase)
    if part.span:  # "No way is that going to fail", "No ma'am, but I sure am glad", "Don't count me out"
        lead = passage.reach(first, -1, Role.STOP) if ANSWERS.get(part.name) == Verb.YES else clause
        is_denied = any(word.meaning == Verb.NO for word in lead) and not (is_refusal or passage.is_asked)
        wavers |= is_denied or (is_refusal and any(w.role is Role.NOT and w.meaning != Verb.NO for w in clause[:3]))
    is_conditional = roles(sentence) & Role.IF or any(word.meaning in _AFTERTHOUGHTS for word in later)
    if wavers or is_conditional or (part.kind is Kind.TEXT and _may_go_on(later)):
        return True
    if ANSWERS.get(part.name) == Verb.YES and _BUT_CANNOT.search(passage.text):
        return True
    turned = dropwhile(lambda word: word.role is not Role.BUT and word.meaning not in ("sorry", Verb.NO), later)
    if part.span and any(w.role & (Role.ITEM | Role.KEY) or w.meaning in ("yes", "ok", Verb.ACCEPT) for w in turned):
        return True
    if is_refusal:
        return False
    if any(held & Role.NOT and held & Role.ITEM for held in _clauses(sentence)):  # "Not 1-2, I'll play 2-3"
        return True
    # A clause with no word of any other subject is about the move: "But don't play it yet".
    is_taken_back = any(held & Role.NOT and not held & (UNKNOWN | _SUBJECTS) for held in _clauses(later))
    return is_taken_back or bool(roles(clause) & (Role.NOT if passage.is_alone else Role.NOT | Role.HEDGE))


def _is_change(passage: Passage, word: Word, part: Part) -> bool:
    """Of mind. Some words of one may be in the news that comes first: "Lunch is on Monday instead. I take 3-6"."""
    news = [each for each in passage.words if each.sentence == word.sentence]
    is_earlier = part.span and word.sentence < passage.words[part.span[0]].sentence and word is not news[0]
    return word.role is Role.CHANGE and not (is_earlier and " " not in word.meaning and roles(news) & STRANGE)


def restates(passage: Passage, parts: Sequence[Part]) -> bool:
    """Whether nothing in or after their clause asks or doubts. That is enough for what we have just offered."""
    if not (starts := [part.span[0] for part in parts if part.span and not part.is_hint]):
        return False
    first = min(starts)
    sentence = roles(passage.reach(first, -1, Role.STOP)) & (Role.IF | Role.MUSE | Role.ELSEWHEN)
    later = passage.words[first:]
    is_doubted = roles(later) & (Role.IF | Role.NOT | Role.CHANGE | Role.BUT | Role.MUSE | Role.ELSEWHEN)
    is_denied = roles(passage.reach(first, -1, CLAUSE_EDGE)) & (Role.NOT | Role.HEDGE) or any(map(_is_no, later))
    return not (sentence or is_doubted or is_denied or "?" in passage.text[later[0].start :])


def _may_go_on(later: Sequence[Word]) -> bool:
    """Whether the words after free text could be more of it. "Publish that" and "That's my theory" are not."""
    clauses = _clauses(later)
    return any(held & ~(_AROUND_TEXT | Role.FILLER if held & Role.OPENERS else _AROUND_TEXT) for held in clauses)


def _is_no(word: Word) -> bool:
    return word.role is Role.COMMANDS and word.meaning == Verb.NO


def _clauses(words: Sequence[Word]) -> Iterator[Role]:
    return (roles(clause) for _, clause in groupby(words, lambda word: word.role & CLAUSE_EDGE))


def _is_strange(passage: Passage, part: Part, own: set[Word], harmless: set[Word]) -> bool:
    """Whether the words around it could be saying anything else of it."""
    is_reply = passage.is_asked and part.name in (Verb.YES, Verb.NO)
    if not part.span:
        is_brief = sum(not word.role & (POLITE | BREAK) for word in passage.words) <= _LONGEST_REPLY
        return bool(roles(passage.words) & STRANGE) and not (is_reply and is_brief and "?" not in passage.text)
    first, last, word = part.span[0], part.span[-1], passage.words[part.span[0]]
    before = passage.reach(first, -1, CLAUSE_EDGE)
    if part.is_hint or passage.words[first - len(before) - 1].form in REASONS:
        return True
    if part.kind not in (Kind.LETTER, Kind.WORD, Kind.TEXT) and word.is_slip:
        return True
    if is_reply:
        return _answers_another(passage, first)
    leading = roles(passage.reach(first, -1, Role.STOP))
    is_pointed_at = (leading | roles(passage.reach(last, 1, Role.STOP))) & CUE & ~Role.WISH or len(own) > 2
    if part.kind is Kind.WORD and not (is_pointed_at or passage.is_quoted(word) or word.text.isupper()):
        return True
    return bool(roles(word for word in lead_in(passage, part) if word not in harmless) & STRANGE)


def lead_in(passage: Passage, part: Part) -> list[Word]:
    """The words of its clause that bear on it."""
    before, after = passage.reach(part.span[0], -1, CLAUSE_EDGE), passage.reach(part.span[-1], 1, CLAUSE_EDGE)
    leading = roles(passage.reach(part.span[0], -1, Role.STOP))
    near = list(takewhile(lambda each: not _NEW_CLAUSE.match(passage.text, each.start), before))
    # What follows an answer, or a move that was led up to, is a reason for it.
    if part.name not in ANSWERS and (part.kind in (Kind.COMMAND, Kind.GAME, Kind.WORD) or not leading & CUE):
        near += after
    return near


def _answers_another(passage: Passage, at: int) -> bool:
    """A yes that opens a sentence is for us. "Sure enough it rained" and "Fine, we carry on" are only talk."""
    if any(table.is_questioned for table in passage.tables):
        return bool(roles(passage.words) & STRANGE)
    around = passage.reach(at, -1, Role.STOP) + passage.reach(at, 1, Role.STOP | Role.JOIN)
    return not is_outright_yes(passage, at) and bool(roles(around) & STRANGE)


def is_outright_yes(passage: Passage, at: int) -> bool:
    before, after = roles(passage.reach(at, -1, Role.STOP)), passage.reach(at, 1, Role.STOP)
    is_plain = not (before & ~(POLITE | BREAK | Role.JOIN) or any(word.form == "but" for word in after))
    return is_plain and passage.words[at].form.startswith(("ye", "yup"))
