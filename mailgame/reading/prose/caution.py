"""What is only ever offered, however well it scores."""

import re
from collections.abc import Container, Sequence
from itertools import takewhile

from mailgame.reading.intents import PAGES, Command, Verb
from mailgame.reading.move_line import first_word
from mailgame.reading.prose.part import ANSWERS, VALUES, Kind, Part
from mailgame.reading.prose.passage import CLAUSE_EDGE, Passage
from mailgame.reading.prose.qualifiers import Setting
from mailgame.reading.prose.tagging import BREAK, CUE, POLITE, STRANGE, UNKNOWN, Role, Word, roles

_WEIGHTY = (Verb.END, Verb.UNSUBSCRIBE, Verb.FORGET, Verb.DRAW, Verb.UNDO, Verb.TALK_ON, Verb.START, Verb.CLOSE)
_NEW_CLAUSE = re.compile(r"and (?:i|let)\b", re.I)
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
    if any(_is_weighty(passage, part) or Setting(passage, part).qualifies() for part in checked):
        return True
    return any(_leaves_out(passage, part, own) or _is_strange(passage, part, own, harmless) for part in checked)


def _leaves_out(passage: Passage, part: Part, own: set[Word]) -> bool:
    """Whether a value passes over the next of its list, or over a keyword that leads up to it."""
    if part.kind not in VALUES:
        return False
    before, after = passage.reach(part.span[0], -1, Role.STOP), passage.reach(part.span[-1], 1, Role.STOP)
    keywords = {line.split()[0] for line in passage.legal if " " in line} - {word.meaning for word in own}
    keywords -= {first_word(passage.move(part.meaning) or "")}
    ends = passage.words[-1:] * 3
    is_cut_short = any(_has_neighbour(part, [*side, *ends][:3], own) for side in (before, after))
    return is_cut_short or any(word.role is Role.KEY and word.meaning in keywords for word in before)


def _has_neighbour(part: Part, beside: Sequence[Word], own: set[Word]) -> bool:
    """One that is left out, as the last of "zero zero one one" or the "of" of "pen, ink, of, paper" might be."""
    gap, other, beyond = beside
    if part.kind is Kind.ITEM:
        return gap.role is Role.ITEM and gap not in own
    is_alike = (len(other.text) > 1) == (part.kind is Kind.WORD) and not other.role & (POLITE | BREAK | Role.WISH)
    return bool(gap.text == "," and is_alike and beyond.role & BREAK and other not in own and len(own) > 1)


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
