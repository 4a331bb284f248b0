"""What a passage of prose asks for: one thing plainly, something that is worth offering, or nothing.

The passage's possible parts are listed, each is scored by its clues, and the likeliest sets of them are assembled.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby
from math import inf

from msgspec import Struct

from mailgame.reading.intents import Table, Verb
from mailgame.reading.move_line import is_listable
from mailgame.reading.prose.assembly import assemble, is_unfinished
from mailgame.reading.prose.caution import PAGES, must_ask
from mailgame.reading.prose.clues import Clues
from mailgame.reading.prose.parts import VALUES, Kind, Part, parts_of
from mailgame.reading.prose.passage import Passage
from mailgame.reading.prose.tagging import BREAK, POLITE, UNKNOWN, Role, roles
from mailgame.reading.prose.weights import learnt

# These are logarithms of odds.
LEAD_TO_PLAY = 2.0
"""How far the best reading must be ahead of every other, silence included."""
LEAD_IF_ALL_LISTED = 1.0
"""The same, where the rest of its sentence is only listed words that cast no doubt."""
LEAD_IF_STRANGE = 5.0
"""The same, where unlisted words lead up to it."""
LAG_TO_OFFER = 1.8
"""How far a reading may be behind the best."""

_UNLISTED = UNKNOWN | Role.ITEM | Role.MUSE | Role.ELSEWHEN | Role.NOT
_FOR_UNFINISHED = 3.0
_MOST_IN_DOUBT = 5
_END_OF_LETTER = 500
"""Of a longer letter only so much is read at each end, and nothing in it is played at once."""
_PERSONAL = re.compile(r"\?|\b(?:i|im|me|my|we|us|thank|let.?s|please|pls)\b", re.I)
_NUMBERING = re.compile(r"(?<!\S)1[.)] .+\s2[.)] .*", re.S)
_IN_GAME = re.compile(
    r"(?:^|(?<=[.,!] )|\b(?:in|for|on) )game (?:#|no\.? |number )?([0-9]{1,9})\b(?![-/.]\w)", re.I | re.M
)


class Gist(Struct, frozen=True):
    options: tuple[str, ...] = ()
    """The likeliest first. One may have several lines."""
    is_plain: bool = False
    chat: str | None = None
    """The sentences that name none of them, if any other does."""
    retracts: bool = False
    """It takes back whatever was typed before it."""
    is_faint: bool = True
    """Its options are long shots."""
    is_everyday: bool = False
    """It is all common talk."""
    adds_to_yes: bool = False
    """It takes our offer, and goes on to something else."""
    besides: tuple[str, ...] = ()
    """What else it asks of the club, such as a new name, to be offered after the rest is done."""


class Reading(Struct, frozen=True):
    lines: tuple[str, ...]
    parts: tuple[Part, ...]
    cost: float
    """The scores that it goes against."""


def understand(text: str, tables: Sequence[Table], name: str = "", is_asked: bool = False) -> Gist:
    if is_long := len(text) > 2 * _END_OF_LETTER:
        text = f"{text[:_END_OF_LETTER].rpartition(' ')[0]}\n{text[-_END_OF_LETTER:].partition(' ')[2]}"
    named = {int(number) for number in _IN_GAME.findall(text) if tables} - {table.number for table in tables}
    passage, weights = passage_of(text, tables, is_asked), learnt()
    signed = {at for at, word in enumerate(passage.words) if word.text.istitle() and word.form in name.lower().split()}
    parts = parts_of(passage, [name for each in passage.settings for name in weights.get(f"unsaid when {each}", ())])
    clues = Clues(passage, parts, weights["known"].keys())
    scores = {part: clues.score(part, weights) for part in parts if not signed & {*part.span[:1]}}
    gist = gist_of(passage, scores)
    elsewhere = [f"{Verb.GAME} {number}\n{option}" for number in sorted(named) for option in gist.options]
    if is_long or named:
        return Gist((*elsewhere, *gist.options), retracts=gist.retracts, is_faint=gist.is_faint)
    return gist


def passage_of(text: str, tables: Sequence[Table], is_asked: bool) -> Passage:
    """Without the numbers of a list's items, or of a game."""
    text = _NUMBERING.sub(lambda found: re.sub(r"(?<!\S)\d\d?[.)] ", "; ", found[0]), text)
    return Passage(_IN_GAME.sub("", text) if tables else text, tables, is_asked)


def readings_of(passage: Passage, scores: Mapping[Part, float]) -> list[Reading]:
    """The cheapest first. They keep the parts that score above nothing, but may overrule the least certain."""
    liked = {part for part in scores if scores[part] > 0}
    in_doubt = sorted((p for p in scores if scores[p] > -3 * LAG_TO_OFFER), key=lambda part: abs(scores[part]))
    overruled = [each for size in range(4) for each in combinations(in_doubt[:_MOST_IN_DOUBT], size)]
    found: dict[tuple[str, ...], Reading] = {}
    costs = {each: sum(abs(scores[part]) for part in each) for each in (*overruled, tuple(liked))}
    for each in sorted(costs, key=costs.__getitem__):
        parts = tuple(part for part in scores if (part in liked) != (part in each))
        if (lines := assemble(passage, parts)) is not None:
            cost = costs[each] + _FOR_UNFINISHED * (len(lines) == 1 and is_unfinished(passage, lines[0]))
            found.setdefault(lines, Reading(lines, parts, cost))
    return sorted(found.values(), key=lambda reading: reading.cost)


def gist_of(passage: Passage, scores: Mapping[Part, float]) -> Gist:
    words, readings = passage.words, _bare(passage, scores) or readings_of(passage, scores)
    best, options = readings[0], tuple(dict.fromkeys((*_offers(passage, readings), *_long_shots(passage, scores))))
    opening = next((word for word in words if not word.role & (POLITE | BREAK)), words[-1])
    retracts = opening.role in Role.CHANGE | Role.BUT | Role.NOT or opening.meaning == Verb.NO
    retracts &= bool(best.lines) or not roles(words) & UNKNOWN
    if played := _played(passage, readings):
        chat, rest = _chat(passage, best.parts), [line for line in best.lines if line not in played]
        is_wordy = len(best.lines) > 1 or bool(roles(words) & UNKNOWN)
        if Verb.YES in played and is_wordy:
            moves = "\n".join(line for line in played if line != Verb.YES)
            return Gist((moves,) if moves else tuple(rest), bool(moves), chat, adds_to_yes=True)
        return Gist(("\n".join(played),), True, chat, retracts, is_faint=False, besides=tuple(rest))
    is_everyday = len(passage.text) > 1 and not roles(words) & ~(Role.CHAT | POLITE | BREAK)
    if best.lines and options and not is_everyday:
        return Gist(options, False, _chat(passage, best.parts), retracts, is_faint=False)
    return Gist(options, retracts=retracts, is_everyday=is_everyday)


def _bare(passage: Passage, parts: Iterable[Part]) -> list[Reading]:
    """One move or command in other words, with nothing around it to weigh: "middle middle", "another go, thanks"."""
    words, kinds = passage.words, (Kind.ITEM, Kind.COMMAND, *[Kind.LETTER] * (len(passage.words) == 2))
    said = tuple(p for p in parts if p.kind in kinds and p.span and not (p.is_hint or words[p.span[0]].item))
    rest = [word for at, word in enumerate(words) if not any(at in part.span for part in said)]
    is_bare = "?" not in passage.text and not roles(rest) & ~(Role.JOIN | Role.CLOSING | Role.NAME | BREAK)
    lines = (is_bare and assemble(passage, said)) or ()
    is_whole = len(lines) == 1 and (lines[0] in passage.legal or said[0].kind is Kind.COMMAND)
    return [Reading(lines, said, 0)] if is_whole else []


def _played(passage: Passage, readings: Sequence[Reading]) -> list[str]:
    """What is plain enough to act on. Beside a move or a yes, the club's other commands are only offered."""

    def main(lines: Sequence[str]) -> list[str]:
        return [line for line in lines if line == Verb.YES or passage.move(line)] or list(lines)

    best, lines = readings[0], main(readings[0].lines)
    moves = [line for line in lines if passage.move(line)]
    if (
        passage.tables
        and (page := lines or (passage.is_alone and _offers(passage, readings)[:1]))
        and page[0].split()[0] in PAGES
        and len(page) == 1
    ):
        return page
    used = {passage.words[at].sentence for part in best.parts for at in part.span}
    others = [
        w for at, w in enumerate(passage.words) if w.sentence in used and not any(at in p.span for p in best.parts)
    ]
    lead = LEAD_IF_ALL_LISTED if used and not roles(others) & _UNLISTED else LEAD_TO_PLAY
    ahead = min((each.cost for each in readings if main(each.lines) != lines), default=inf)
    is_sure, is_certain = not best.cost and ahead >= lead, ahead >= LEAD_IF_STRANGE
    is_one = len({*lines} - {Verb.YES}) < 2 or (bool(moves) and is_listable(moves, passage.tables))
    is_all = lines == list(best.lines)
    parts = [p for p in best.parts if is_all or p.kind in (*VALUES, Kind.KEY) or p.meaning in lines]
    return lines if is_sure and is_one and not must_ask(passage, parts, is_certain) else []


def _offers(passage: Passage, readings: Sequence[Reading]) -> list[str]:
    is_choice = readings[0].lines and any(word.meaning == "or" for word in passage.words)
    most = readings[0].cost + LAG_TO_OFFER * (2.5 if is_choice else 1)
    near = ["\n".join(each.lines) for each in readings if each.lines and each.cost <= most]
    if passage.tables or passage.is_asked:
        return near
    # A stranger is welcomed anyway, and an advert gets no answer for a word in it.
    is_personal = _PERSONAL.search(passage.text) or not roles(passage.words) & Role.OTHER
    return [line for line in near if is_personal and line.startswith(("new ", "rules ", Verb.UNSUBSCRIBE, Verb.FORGET))]


def _long_shots(passage: Passage, parts: Iterable[Part]) -> Iterator[str]:
    """Free text that is announced ("my theory is") but not recognised, and what a game makes of the first sentence."""
    words, run_on = passage.words, {keyword for table in passage.tables for keyword in table.game.run_on}
    texts = [part for part in parts if part.kind is Kind.TEXT and part.name in run_on and not part.is_known]
    yield from [p.meaning for p in texts if len(p.span) > 3 and not roles(words[: p.span[0]]) & Role.NOT][:1]
    first = [at for at, word in enumerate(words) if not word.sentence and word.role is not Role.STOP]
    for table in passage.tables:
        line = first and table.view is not None and table.game.guess(passage.typed(first[0], first[-1]), table.view)
        if line and line.split()[0] not in run_on:
            yield line


def _chat(passage: Passage, parts: Sequence[Part]) -> str | None:
    used = {passage.words[at].sentence for part in parts for at in part.span}
    sentences = [list(words) for number, words in groupby(passage.words, lambda w: w.sentence) if number not in used]
    talk = [words for words in sentences if roles(words) & (UNKNOWN | Role.ASIDE)]
    said = (passage.text[words[0].start : words[-1].start + 1] for words in talk)
    return " ".join(" ".join(said).split()) if used else None
