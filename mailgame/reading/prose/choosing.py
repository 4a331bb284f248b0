"""From the scores of a passage's parts to its readings, and which of those are played or offered."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from msgspec import Struct

from mailgame.reading.intents import Verb
from mailgame.reading.move_line import is_listable
from mailgame.reading.prose.assembly import assemble, is_unfinished
from mailgame.reading.prose.caution import STRANGE, must_ask
from mailgame.reading.prose.part import ANSWERS, PAGES, VALUES, Kind, Part
from mailgame.reading.prose.passage import Passage
from mailgame.reading.prose.tagging import BREAK, Role, roles

# These are logarithms of odds, as scores are.
LEAD_TO_PLAY, LEAD_AMONG_LISTED_WORDS = 2.0, 1.0
"""How far the best reading must be ahead of every other, silence included."""
LAG_TO_OFFER, LAG_IN_A_CHOICE = 1.8, 4.5
"""How far a reading may be behind the best."""
_COST_OF_UNFINISHED = 3.0
_MOST_IN_DOUBT, _MOST_OVERRULED = 5, 3
_PERSONAL = re.compile(r"\?|\b(?:i|im|me|my|we|us|thank|let.?s|please|pls)\b", re.I)
_FOR_STRANGERS = ("new ", "rules ", Verb.UNSUBSCRIBE, Verb.FORGET)


class Reading(Struct, frozen=True):
    lines: tuple[str, ...]
    parts: tuple[Part, ...]
    cost: float
    """The scores that it goes against."""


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
            cost = costs[each] + _COST_OF_UNFINISHED * (len(lines) == 1 and is_unfinished(passage, lines[0]))
            found.setdefault(lines, Reading(lines, parts, cost))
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
    is_choice = readings[0].lines and any(word.meaning == "or" for word in passage.words)
    most = readings[0].cost + (LAG_IN_A_CHOICE if is_choice else LAG_TO_OFFER)
    near = ["\n".join(each.lines) for each in readings if each.lines and each.cost <= most]
    near[1:] = [lines for lines in near[1:] if not is_unfinished(passage, lines)]
    if passage.tables or passage.is_asked:
        return near
    # A stranger is welcomed anyway, and an advert gets no answer for a word in it.
    is_personal = _PERSONAL.search(passage.text) or not roles(passage.words) & Role.OTHER
    return [line for line in near if is_personal and line.startswith(_FOR_STRANGERS)]


def to_play(passage: Passage, readings: Sequence[Reading]) -> list[str]:
    """What is plain enough to act on. Beside a move or an answer, commands other than pages are only offered."""

    def main(lines: Sequence[str]) -> list[str]:
        return [line for line in lines if line in ANSWERS or passage.move(line)] or list(lines)

    best, lines = readings[0], main(readings[0].lines)
    likeliest = lines or (to_offer(passage, readings)[:1] if passage.is_alone else [])
    if passage.tables and len(likeliest) == 1 and likeliest[0].split(" ")[0] in PAGES:
        return likeliest
    lead = LEAD_AMONG_LISTED_WORDS if _is_among_listed_words(passage, best.parts) else LEAD_TO_PLAY
    is_sure = not best.cost and all(each.cost >= lead for each in readings if main(each.lines) != lines)
    acts = [line for line in lines if line != Verb.YES]
    is_one = len(acts) < 2 or is_listable(acts, passage.tables)
    parts = [p for p in best.parts if lines == [*best.lines] or p.kind in (*VALUES, Kind.KEY) or p.meaning in lines]
    if not (is_sure and is_one) or must_ask(passage, parts):
        return []
    return lines + [line for line in best.lines if line in PAGES and line not in lines]


def _is_among_listed_words(passage: Passage, parts: Sequence[Part]) -> bool:
    own = {passage.words[at] for part in parts for at in part.span}
    sentences = {word.sentence for word in own}
    around = roles(word for word in passage.words if word.sentence in sentences and word not in own)
    return bool(own) and not around & (STRANGE | Role.ITEM | Role.NOT)
