"""One line as a plan. English sentences start with "if" and "next" too."""

import re
from collections.abc import Sequence
from contextlib import suppress

from mailgame.core.patterns import lazy
from mailgame.core.planned import spell_plan
from mailgame.core.said import said
from mailgame.games.planning import Unplanned, opens_plan, read_plan, unspoken
from mailgame.reading.finding import Finding, Footing, unclear
from mailgame.reading.intents import Chat, Command, Table, Unclear, Verb
from mailgame.reading.manners import Wording
from mailgame.reading.move_line import legal_lines
from mailgame.reading.small_words import has_small_words

_A_TIME = lazy(r"next (?:time|one|game|go|move|turn|round|week(?:end)?|month|year|\w*day)\W*")
_PRONOUN = lazy(r"\b(?:i|you|your|we|he|she|they|it|that|this|there|so|not)\b")
_WRAPPED_AFTER = 55


def read_plan_line(wording: Wording, tables: Sequence[Table]) -> Finding | None:
    text, found = wording.core.lower(), None
    is_for_now = text.startswith("next move") and " or " not in text and legal_lines(tables)
    heads_list = wording.whole.endswith(":")  # "Next two:"
    if not text.startswith(("if ", "next", "then")) or is_for_now or heads_list or _A_TIME.fullmatch(text):
        return None
    if tables and all(table.view is None for table in tables) and opens_plan(text) and re.search("[0-9]", text):
        return None if _PRONOUN.search(text) else Finding(Command(Verb.PLAN, text), Footing.DOUBTFUL)
    for table in (table for table in tables if table.view is not None):
        try:
            if opens_plan(text):
                read_plan(text, table.game, table.view)
                if len(text) > _WRAPPED_AFTER and wording.whole.endswith(","):
                    return Finding(Unclear(said("plans.unfinished")), Footing.WORDY)
                is_words = all(len(word) > 1 and word.isalpha() for word in text.replace(",", " ").split())
                is_words &= table.game.keywords.isdisjoint(text.split())
                return Finding(Command(Verb.PLAN, text), Footing.DOUBTFUL if is_words else Footing.WORDY)
        except Unplanned as fault:
            if not _is_prose(fault, table):
                found = found or Finding(unclear(fault), Footing.WORDY if fault.is_meant else Footing.DOUBTFUL)
        with suppress(Unplanned):
            if plain := unspoken(text):
                return Finding(Chat((spell_plan(read_plan(plain, table.game, table.view)),)))
    return found


def _is_prose(fault: Unplanned, table: Table) -> bool:
    """A faulty plan is refused, since prose may be passed on to the other players. A theory may have "if" too."""
    if " " not in fault.part or (fault.is_meant and fault.part.partition(" ")[0] in table.game.keywords):
        return False
    if fault.is_meant and not table.game.run_on:
        return _PRONOUN.search(fault.part) is not None
    return has_small_words(fault.part) or fault.part.count(" ") > 2
