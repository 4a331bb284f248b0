"""What is only ever offered, however well it scores."""

import re
from collections.abc import Sequence
from itertools import dropwhile, groupby, takewhile

from mailgame.reading.intents import Command, Verb
from mailgame.reading.prose.parts import ANSWERS, Kind, Part
from mailgame.reading.prose.passage import CLAUSE_EDGE, Passage
from mailgame.reading.prose.tagging import BREAK, CUE, POLITE, UNKNOWN, Role, Word, roles

PAGES = (Verb.HELP, Verb.RULES, Verb.BOARD, Verb.HISTORY, Verb.GAMES, Verb.PLANS, Verb.RATINGS)
"""These cost nothing to be wrong about."""
_WEIGHTY = (Verb.END, Verb.UNSUBSCRIBE, Verb.FORGET, Verb.DRAW, Verb.UNDO, Verb.TALK_ON, Verb.START, Verb.CLOSE)
_AROUND_TEXT = POLITE | BREAK | Role.WISH | Role.COMMANDS | Role.OPENERS
_ABOUT_TEXT = Role.ITEM | Role.JOIN | Role.BUT | Role.IF | Role.NOT | Role.NOUN
_REFERS = re.compile(r"it'?s?|they|them|that'?s?|there|must|only|too")
_STRANGE = UNKNOWN | Role.MUSE | Role.ELSEWHEN
_NEW_CLAUSE = re.compile(r"and (?:i|let)\b", re.I)


def must_ask(passage: Passage, parts: Sequence[Part], is_certain: bool = False) -> bool:
    """Scores that are as good as certain outweigh unlisted words, but nothing else."""
    if any(part.name in PAGES for part in parts):
        return False
    own = {passage.words[at] for part in parts for at in part.span}
    if any(_is_weighty(passage, part) or _is_qualified(passage, part) for part in parts):
        return True
    return any(_is_strange(passage, part, own, Role.MUSE | Role.ELSEWHEN if is_certain else _STRANGE) for part in parts)


def _is_weighty(passage: Passage, part: Part) -> bool:
    if part.kind is Kind.TEXT:
        is_free_text = any(part.name.rstrip(":") in table.game.run_on for table in passage.tables)
        lead = passage.text[: passage.words[part.span[0]].start]
        is_announced = roles(passage.words) & Role.OPENERS and (part.is_known or ":" in lead)
        return isinstance(passage.meaning(part.meaning), Command) or (is_free_text and not is_announced)
    if part.kind in (Kind.GAME, Kind.OPTION):
        return not passage.is_alone or "@" in passage.text
    if part.name == Verb.RESIGN:
        return not (passage.tables and passage.is_alone) or "?" in passage.text.partition(",")[0]
    return part.name in _WEIGHTY or any(part.name in table.game.grave for table in passage.tables)


def _is_qualified(passage: Passage, part: Part) -> bool:
    """By a negation, a condition or a change of mind. Free text is by most words that follow it."""
    clause = sentence = later = passage.words
    if part.span:
        first, last = part.span[0], part.span[-1]
        clause, later = passage.reach(first, -1, CLAUSE_EDGE), passage.words[last + 1 :]
        sentence = passage.reach(first, -1, Role.STOP) + passage.reach(last, 1, Role.STOP)
    if roles(later) & Role.CHANGE or roles(sentence) & Role.IF or (part.kind is Kind.TEXT and _goes_on(passage, part)):
        return True
    turned = list(dropwhile(lambda word: word.role is not Role.BUT and word.meaning not in ("sorry", Verb.NO), later))
    if part.span and any(w.role & (Role.ITEM | Role.KEY) or w.meaning in ("yes", "ok", Verb.ACCEPT) for w in turned):
        return True
    if ANSWERS.get(part.name) == Verb.NO:
        return False
    # A clause with no word of any other subject is about the move: "But don't play it yet".
    afterthoughts = (roles(words) for _, words in groupby(later, lambda word: word.role & CLAUSE_EDGE))
    is_taken_back = any(held & Role.NOT and not held & (UNKNOWN | Role.ITEM | Role.GAME) for held in afterthoughts)
    return is_taken_back or bool(roles(clause) & (Role.NOT if passage.is_alone else Role.NOT | Role.HEDGE))


def _goes_on(passage: Passage, text: Part) -> bool:
    rest, later = passage.reach(text.span[-1], 1, Role.STOP), passage.words[text.span.stop :]
    is_other_topic = text.is_known and not any(w.role & _ABOUT_TEXT or _REFERS.fullmatch(w.form) for w in later)
    return bool(roles(rest if is_other_topic else later) & ~_AROUND_TEXT)


def _is_strange(passage: Passage, part: Part, own: set[Word], strange: Role) -> bool:
    """Whether the words around it could be saying anything else of it."""
    words = passage.words
    if not part.span:
        return bool(roles(words) & _STRANGE)
    first, last = words[part.span[0]], part.span[-1]
    before, after = passage.reach(part.span[0], -1, CLAUSE_EDGE), passage.reach(last, 1, CLAUSE_EDGE)
    is_reason = words[part.span[0] - len(before) - 1].form in ("because", "since", "cos", "coz")
    is_inexact = part.is_hint or (part.kind not in (Kind.LETTER, Kind.WORD, Kind.TEXT, Kind.KEY) and first.is_slip)
    cues = roles(word for word in words if word.sentence == first.sentence and word is not first)
    # Where any word is a move, something must point at it.
    is_loose = part.kind is Kind.WORD and not (cues & CUE & ~Role.WISH or passage.is_quoted(first) or first.text.isupper() or len(own) > 2)
    before = list(takewhile(lambda word: not _NEW_CLAUSE.match(passage.text, word.start), before))
    # After a cue or an answer, what follows is a reason.
    is_cued = roles(passage.reach(part.span[0], -1, Role.STOP)) & CUE and part.kind not in (Kind.COMMAND, Kind.GAME, Kind.WORD)
    near = before if is_cued or part.name in ANSWERS else before + after
    return is_reason or is_inexact or is_loose or bool(roles(word for word in near if word not in own) & strange)
