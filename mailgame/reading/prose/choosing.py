"""From the scores of a passage's parts to its readings, and which of those are played or offered."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from msgspec import Struct

from mailgame.reading.intents import PAGES, Verb
from mailgame.reading.move_line import is_listable
from mailgame.reading.prose.assembly import assemble, is_unfinished
from mailgame.reading.prose.caution import must_ask
from mailgame.reading.prose.part import ANSWERS, REPLIES, VALUES, Kind, Part
from mailgame.reading.prose.passage import Passage
from mailgame.reading.prose.qualifiers import Setting
from mailgame.reading.prose.tagging import BREAK, STRANGE, Role, roles
from mailgame.reading.prose.weights import learnt

# These are logarithms of odds, as scores are.
LEAD_TO_PLAY, LEAD_AMONG_LISTED_WORDS, LEAD_PAST_FAMILIAR_WORDS = 2.0, 1.0, 4.0
"""How far the best reading must be ahead of every other, silence included."""
LAG_TO_OFFER, LAG_IN_A_CHOICE, LAG_AMONG_PEOPLE = 1.8, 4.5, 1.0
"""How far a reading may be behind the best."""
_COST_OF_UNFINISHED = 3.0
_MOST_IN_DOUBT, _MOST_OVERRULED = 5, 3
_LONGEST_NOTE = 12
_PERSONAL = re.compile(r"\?|\b(?:i|im|me|my|we|us|thank|let.?s|please|pls)\b", re.I)
_BY_THE_WAY = (Verb.AWAY, Verb.SET, Verb.NAME, Verb.REMOVE)
_FOR_STRANGERS = ("new ", "rules ", Verb.GAMES, Verb.UNSUBSCRIBE, Verb.FORGET)


class Reading(Struct, frozen=True):
    lines: tuple[str, ...]
    parts: tuple[Part, ...]
    cost: float
    """The scores that it goes against."""
    is_forced: bool = False
    """One of those is for a move, or a piece of one."""


def readings_of(passage: Passage, scores: Mapping[Part, float]) -> list[Reading]:
    """The cheapest first. They keep the parts that score above nothing, but may overrule the least certain."""
    if bare := _bare(passage, scores):
        return [bare]
    liked = tuple(part for part in scores if scores[part] > 0)
    in_doubt = sorted(scores, key=lambda part: abs(scores[part]))[:_MOST_IN_DOUBT]
    in_doubt = [part for part in in_doubt if scores[part] > -LAG_IN_A_CHOICE]
    overruled = [each for size in range(_MOST_OVERRULED + 1) for each in combinations(in_doubt, size)]
    costs = {each: sum(abs(scores[part]) for part in each) for each in (*overruled, liked)}
    found: dict[tuple[str, ...], Reading] = {}
    for each in sorted(costs, key=costs.__getitem__):
        parts = tuple(part for part in scores if (part in liked) != (part in each))
        if (lines := assemble(passage, parts)) is not None:
            cost = costs[each] + _COST_OF_UNFINISHED * any(is_unfinished(passage, line) for line in lines[:1])
            is_forced = any(part.kind is not Kind.GUEST and part.name not in _BY_THE_WAY for part in each)
            found.setdefault(lines, Reading(lines, parts, cost, is_forced or cost > costs[each]))
    return sorted(found.values(), key=lambda reading: reading.cost)


def _bare(passage: Passage, parts: Iterable[Part]) -> Reading | None:
    """One move or command in other words, with nothing around it to weigh: "middle middle", "another go, thanks"."""
    words, kinds = passage.words, (Kind.ITEM, Kind.COMMAND, *[Kind.LETTER] * (len(passage.words) == 2))
    said = tuple(p for p in parts if p.kind in kinds and p.span and not (p.is_hint or words[p.span[0]].item))
    rest = [word for at, word in enumerate(words) if not any(at in part.span for part in said)]
    is_bare = "?" not in passage.text and not roles(rest) & ~(Role.JOIN | Role.CLOSING | Role.NAME | BREAK)
    lines = (is_bare and assemble(passage, said)) or ()
    is_whole = len(lines) == 1 and (lines[0] in passage.legal or said[0].kind is Kind.COMMAND)
    return Reading(lines, said, 0) if is_whole else None


def to_offer(passage: Passage, readings: Sequence[Reading]) -> list[str]:
    choices = [at for at, word in enumerate(passage.words) if word.meaning == "or"]
    most = readings[0].cost + LAG_TO_OFFER
    if choices and any(each.lines and each.cost <= most for each in readings):
        most = readings[0].cost + LAG_IN_A_CHOICE
    # Among people, a long shot at a command would take the `yes` from their talk.
    is_talk = passage.situation in ("playing", "over") and not (
        readings[0].lines or passage.is_alone or passage.is_asked
    )
    commands = ("new ", *Verb) if is_talk else ()
    likely = [each for each in readings if each.lines and each.cost <= most]
    # Of two that "or" parts, the first is named first.
    likely.sort(key=lambda each: not any(0 <= at - part.span.stop < 2 for part in each.parts for at in choices[:1]))
    near = [each.lines for each in likely if each.cost <= LAG_AMONG_PEOPLE or not each.lines[0].startswith(commands)]
    near[1:] = [lines for lines in near[1:] if not ({*lines} > {*near[0]} or is_unfinished(passage, lines[0]))]
    options = ["\n".join(lines) for lines in near]
    if passage.tables or passage.is_asked:
        return options
    # A stranger is welcomed anyway, and an advert gets no answer for a word in it.
    is_note = readings[0].lines and len(passage.words) < _LONGEST_NOTE
    is_personal = (
        _PERSONAL.search(passage.text) or is_note or passage.topic.guests or not roles(passage.words) & Role.OTHER
    )
    return [line for line in options if is_personal and line.startswith(_FOR_STRANGERS)]


def to_play(passage: Passage, readings: Sequence[Reading]) -> list[str]:
    """What is plain enough to act on. Beside a move or an answer, commands other than pages are only offered."""

    def main(lines: Sequence[str]) -> list[str]:
        return [line for line in lines if line in (*ANSWERS, *REPLIES) or passage.move(line)] or list(lines)

    best, lines = readings[0], main(readings[0].lines)
    if (passage.tables or passage.is_asked) and len(lines) == 1 and lines[0].startswith(PAGES) and not best.is_forced:
        return lines
    if again := _restated_offer(passage, best):
        return again
    lead = LEAD_AMONG_LISTED_WORDS if _is_among_listed_words(passage, best.parts) else LEAD_TO_PLAY
    rivals = [each.lines for each in readings if each.cost < best.cost + lead]
    is_sure = not best.is_forced and all(main(each) == lines for each in rivals)
    acts = [line for line in lines if line not in REPLIES]
    is_one = len(acts) < 2 or is_listable(acts, passage.tables)
    parts = [p for p in best.parts if lines == [*best.lines] or p.kind in (*VALUES, Kind.KEY) or p.meaning in lines]
    is_far_ahead = all(main(each.lines) == lines for each in readings if each.cost < LEAD_PAST_FAMILIAR_WORDS)
    if is_sure and is_one and not must_ask(passage, parts, learnt().get("familiar", ()) if is_far_ahead else ()):
        return lines + [line for line in best.lines if line in PAGES and line not in lines]
    # A reply to our offer may be plain, though what stands beside it is not.
    sure = [
        p for p in best.parts if p.name in REPLIES and not best.is_forced and all(p.name in each for each in rivals)
    ]
    return [line for line in lines if any(p.name == line and not must_ask(passage, [p]) for p in sure)]


def _restated_offer(passage: Passage, best: Reading) -> list[str]:
    """To offer it once more would be to ask the same question twice."""
    lines = [line for line in best.lines if line != Verb.YES]
    said = sorted((part for part in best.parts if part.span and not part.is_hint), key=lambda part: part.span[0])
    is_offered = any("\n".join(lines) in table.offered for table in passage.tables)
    return lines if is_offered and said and not best.is_forced and Setting(passage, said[0]).lets_stand() else []


def _is_among_listed_words(passage: Passage, parts: Sequence[Part]) -> bool:
    own = {passage.words[at] for part in parts for at in part.span}
    sentences = {word.sentence for word in own}
    around = roles(word for word in passage.words if word.sentence in sentences and word not in own)
    return bool(own) and not around & (STRANGE | Role.ITEM | Role.NOT)
