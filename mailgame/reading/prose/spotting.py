"""Everything in a passage that could be part of a command or a move. Whether it is, is for the weights to say."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby, takewhile

from msgspec.structs import replace

from mailgame.games import Level
from mailgame.reading import titles
from mailgame.reading.intents import Verb
from mailgame.reading.people import address_for
from mailgame.reading.prose.free_text import texts_in
from mailgame.reading.prose.part import ANSWERS, YES_AND_NO, Kind, Part
from mailgame.reading.prose.passage import CLAUSE_EDGE, Passage
from mailgame.reading.prose.tagging import CUE, POLITE, STRANGE, UNKNOWN, Role, roles
from mailgame.reading.small_words import listed

# A negation reaches across these, as far as a new subject.
_DENIABLE = CUE | Role.NOT | Role.FILLER | Role.ARTICLE | Role.ASIDE
_NEW_SUBJECT = re.compile(r"(?:i|we)(?:'?(?:m|ll|d))?|just|please")
_MOST_VALUES = 60
"""More are no request, and would take seconds to put together."""
_ARTICLE_OF_LETTER = re.compile(r"(?<!\b[a-z] )a [a-z]\b(?! [a-z]\b)", re.I)


def parts_of(passage: Passage, unsaid: Iterable[str]) -> list[Part]:
    """`unsaid` names the commands and keywords that may be meant here without being said."""
    named = [*_listed(passage), *_narrowed(passage, [*_words(passage)]), *_options(passage), *_guests(passage)]
    if sum(part.kind in (Kind.ITEM, Kind.LETTER) for part in named) > _MOST_VALUES:
        return []
    said = [*filter(None, (_despite_negation(passage, part) for part in named)), *texts_in(passage)]
    keywords = {key for table in passage.tables if table.view is not None for key in table.game.keywords}
    names = {part.name for part in (*said, *(each for each in named if each.kind is Kind.KEY))}
    others = [Part(Kind.KEY if name in keywords else Kind.COMMAND, name) for name in unsaid if name not in names]
    return said + [part for part in others if part.kind is Kind.KEY or part.name.startswith(tuple(Verb))]


def _listed(passage: Passage) -> Iterator[Part]:
    answers = YES_AND_NO.get(passage.settings[-1])
    for word, span in passage.phrases():
        name = word.meaning.rstrip("?")
        if word.role in Role.ITEM | Role.KEY | Role.GAME:
            yield Part(Kind[str(word.role.name)], word.meaning, span)
        elif word.role is not Role.COMMANDS:
            continue
        elif name not in ("ok", Verb.YES, Verb.NO):
            yield Part(Kind.COMMAND, name, span, is_hint=name != word.meaning)
        elif answers:
            yield Part(Kind.COMMAND, answers[name == Verb.NO], span)
        elif name != "ok" and (verdict := passage.move(name)):
            yield Part(Kind.KEY, verdict, span, is_hint=bool(roles(passage.words) & UNKNOWN))


def _words(passage: Passage) -> Iterator[Part]:
    """Where a game takes a letter or a word as a move, any word may be one."""
    for at, word in enumerate(passage.words):
        if word.item:
            yield Part(Kind.ITEM, word.item, range(at, at + 1))
        text = re.sub(r"(?<=^.)'?s$", "", word.text.lower()) if word.role is Role.OTHER else word.text.lower()
        is_named = passage.is_quoted(word) or passage.words[at - 1].role & (Role.NOUN | Role.TRY | Role.JOIN)
        is_polite = word.role in POLITE or word.form in listed("pleases")
        is_manner = word.role is Role.NAME or (is_polite and len(text) > 1 and not is_named)
        is_title = word.role is Role.GAME and word.phrase in (passage.words[at + 1].phrase, at - 1, at - 2)
        if is_manner or is_title or not text.isalpha() or _ARTICLE_OF_LETTER.match(passage.text, word.start):
            continue
        is_subject = text == "i" and passage.words[at + 1].role & (STRANGE | Role.ASIDE) and not is_named
        if is_subject and len(passage.legal) != 2:  # "I hope", but not the "I stays" of a choice
            continue
        if " " in (passage.move(text) or ""):
            yield Part(Kind.WORD if len(text) > 1 else Kind.LETTER, text, range(at, at + 1))


def _narrowed(passage: Passage, parts: list[Part]) -> list[Part]:
    """Where one of two letters must be chosen and one is named, any other is only a reason for it."""
    choices = {line.split()[-1] for line in passage.legal} if len(passage.legal) == 2 else ()
    return [part for part in parts if part.kind is Kind.LETTER and part.meaning in choices] or parts


def _options(passage: Passage) -> Iterator[Part]:
    """Of the games that are spoken of. Of those that are being played, only levels and the likes of `4x4`."""
    named = {word.meaning for word in passage.words if word.role is Role.GAME}
    games = [game for name in sorted(named) if (game := titles.game_called(name))]
    values = {game.lead_role: f"{game.lead_role}=me" for game in games if game.lead_role}
    games = games or [*filter(None, [passage.topic.game])]
    values |= {value: value for value in (*Level, *(v for game in games for each in game.options for v in each.values))}
    steps = {} if games else {Level.EASY.value: "easier", Level.HARD.value: "harder"}
    games = games or [table.game for table in passage.tables]
    patterns = "|".join((r"\w+=.+", *(each.pattern for game in games for each in game.options if each.pattern)))
    for word, span in passage.phrases() if games else ():
        if word.meaning in values or re.fullmatch(patterns, word.meaning):
            meanings = steps if word.form.endswith("er") else values
            yield Part(Kind.OPTION, meanings.get(word.meaning, word.meaning), span)


def _guests(passage: Passage) -> Iterator[Part]:
    """A name stands for an address that has it in."""
    addresses = [range(at, at + 1) for at, word in enumerate(passage.words) if re.match("[^=]+@", word.text)]
    given = [*map(passage.typed, addresses[:_MOST_VALUES])]
    for span in (*addresses[:_MOST_VALUES], *passage.names):
        typed = passage.typed(span)
        name = typed.title() if typed.islower() else typed
        yield Part(Kind.GUEST, typed if "@" in typed else address_for(typed, given) or name, span)


def _despite_negation(passage: Passage, part: Part) -> Part | None:
    """What is denied is not asked for. Where there are just two answers, to deny one is to give the other."""
    pairs = [YES_AND_NO["invited"], YES_AND_NO["proposed"], *_verdicts(passage)]
    opposite = next((b for pair in pairs for a, b in (pair, pair[::-1]) if a == part.name), None)
    before = passage.reach(part.span[0], -1, CLAUSE_EDGE)
    if part.kind is Kind.KEY and opposite:
        reach = takewhile(lambda word: word.role is not Role.KEY, before)
    else:
        before = list(dropwhile(lambda word: word.role & (Role.ITEM | Role.JOIN), before))
        reach = takewhile(lambda word: word.role & _DENIABLE and not _NEW_SUBJECT.fullmatch(word.form), before)
    if len({word.phrase for word in reach if word.role is Role.NOT}) % 2 == 0 or ANSWERS.get(part.name) == Verb.NO:
        return part
    return replace(part, meaning=opposite) if opposite else None


def _verdicts(passage: Passage) -> Iterator[tuple[str, ...]]:
    """Pairs of keywords that legal moves differ by, and by nothing else."""
    for _, lines in groupby(passage.legal, lambda line: line.split()[:-1]):
        ends = tuple(line.split()[-1] for line in lines)
        if len(ends) == 2 and all(map(str.isalpha, ends)):
            yield ends
