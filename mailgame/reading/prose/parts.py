"""Everything in a passage that could be part of a command or a move. Whether it is, is for the weights to say."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import dropwhile, groupby, takewhile

from msgspec import Struct
from msgspec.structs import replace

from mailgame.games import Level
from mailgame.reading import titles
from mailgame.reading.intents import Command, Play, SetupLine, Verb
from mailgame.reading.prose.passage import CLAUSE_EDGE, Passage
from mailgame.reading.prose.tagging import BREAK, CUE, POLITE, UNKNOWN, Role, Word, roles

_ANSWERS = {
    "invited": {"yes": Verb.ACCEPT, "ok": Verb.ACCEPT, "no": Verb.DECLINE},
    "proposed": {"yes": Verb.AGREE, "ok": Verb.AGREE, "no": Verb.DISAGREE},
    "asked": {"ok": Verb.YES},
}
ANSWERS: dict[str, str] = {
    verb: word for answers in _ANSWERS.values() for word, verb in answers.items() if word != "ok"
}
ANSWERS |= {Verb.YES: Verb.YES, Verb.NO: Verb.NO}
_DENIABLE = CUE | Role.NOT | Role.FILLER | Role.ARTICLE | Role.ASIDE
_PREFACES = ("that", "this", "please", "pls", "as follows", *",;:-=")
_ONESELF = re.compile(r"(?:i|we)(?:'?(?:m|ll|d))?|just|please")
_OWN_NAME = re.compile(r"\b(?i:i'?m|i am|this is) ([A-Z]\w+(?: [A-Z]\w+)?),? not (?:the )?[A-Z]")
_SUBJECT = re.compile("it|the|all|every|no$")
_SENTENCES_WITH_TEXT, _STARTS_TRIED = 8, 6


class Kind(StrEnum):
    ITEM = "item"
    LETTER = "letter"
    WORD = "word"
    KEY = "key"
    """One of a game's keywords."""
    COMMAND = "command"
    GAME = "game"
    OPTION = "option"
    TEXT = "text"
    """A whole line that ends in free text, such as a theory."""


VALUES = (Kind.ITEM, Kind.LETTER, Kind.WORD)


class Part(Struct, frozen=True):
    kind: Kind
    meaning: str
    span: range = range(0)
    """The words that say it. Some things can be meant without: "I have exams" declines an invitation."""
    is_known: bool = False
    """Free text that a game recognises."""
    is_hint: bool = False
    """Its words only hint at it."""

    @property
    def name(self) -> str:
        """What it has weights of its own under, if anything."""
        if self.kind is Kind.TEXT:
            return self.meaning.split()[0]
        return self.meaning if self.kind in (Kind.KEY, Kind.COMMAND) else ""


def parts_of(passage: Passage, unsaid: Iterable[str]) -> list[Part]:
    """`unsaid` names the commands and keywords that may be meant in this situation without being said."""
    named = [*_listed(passage), *_words(passage), *_options(passage)]
    said = [*filter(None, (_despite_negation(passage, part) for part in named)), *_free_text(passage)]
    keywords = {key for table in passage.tables if table.view is not None for key in table.game.keywords}
    names = {part.name for part in said}
    others = [Part(Kind.KEY if name in keywords else Kind.COMMAND, name) for name in unsaid if name not in names]
    return said + [part for part in others if part.kind is Kind.KEY or isinstance(passage.meaning(part.name), Command)]


def _despite_negation(passage: Passage, part: Part) -> Part | None:
    """What is denied is not asked for. Where there are just two answers, to deny one is to give the other."""
    pairs = [(Verb.ACCEPT, Verb.DECLINE), (Verb.AGREE, Verb.DISAGREE), *_verdicts(passage)]
    opposite = next((b for pair in pairs for a, b in (pair, pair[::-1]) if a == part.name), None)
    before = passage.reach(part.span[0], -1, CLAUSE_EDGE)
    if part.kind is Kind.KEY and opposite:
        before = list(takewhile(lambda word: word.role is not Role.KEY, before))
    else:
        before = list(dropwhile(lambda word: word.role & (Role.ITEM | Role.JOIN), before))
        before = list(takewhile(lambda w: w.role & _DENIABLE and not _ONESELF.fullmatch(w.form), before))
    if len({word.phrase for word in before if word.role is Role.NOT}) % 2 == 0 or ANSWERS.get(part.name) == "no":
        return part
    return replace(part, meaning=opposite) if opposite else None


def _verdicts(passage: Passage) -> Iterator[tuple[str, ...]]:
    """Pairs of keywords that legal moves differ by, and by nothing else."""
    for _, lines in groupby(passage.legal, lambda line: line.split()[:-1]):
        ends = tuple(line.split()[-1] for line in lines)
        if len(ends) == 2 and all(map(str.isalpha, ends)):
            yield ends


def _phrases(passage: Passage) -> Iterator[tuple[Word, range]]:
    for start, words in groupby(passage.words, lambda word: word.phrase):
        yield passage.words[start], range(start, start + len(list(words)))


def _listed(passage: Passage) -> Iterator[Part]:
    for word, span in _phrases(passage):
        if word.role in Role.ITEM | Role.KEY | Role.GAME:
            yield Part(Kind[str(word.role.name)], word.meaning, span)
        elif word.role is Role.COMMANDS:
            name = word.meaning.rstrip("?")
            name = _ANSWERS.get(passage.settings[-1], {}).get(name, name)
            verdict = passage.move(name) if name in (Verb.YES, Verb.NO) and not passage.is_asked else None
            if verdict or name not in ("ok", Verb.YES, Verb.NO) or passage.is_asked:
                yield (
                    Part(Kind.KEY, verdict, span)
                    if verdict
                    else Part(Kind.COMMAND, name, span, is_hint=word.meaning.endswith("?"))
                )


def _words(passage: Passage) -> Iterator[Part]:
    """Where a game takes a letter or a word as a move, any word may be one."""
    for at, word in enumerate(passage.words):
        if word.item:
            yield Part(Kind.ITEM, word.item, range(at, at + 1))
        text = word.text.lower() if word.role is not Role.OTHER else re.sub(r"(?<=^.)'?s$", "", word.text.lower())
        is_article = (
            text == "a"
            and re.match(r"(?i)a [a-z]\b(?! [a-z]\b)", passage.text[word.start :])
            and not re.search(r"\b[a-z] $", passage.text[: word.start], re.I)
        )
        is_named = passage.is_quoted(word) or passage.words[at - 1].role & (Role.NOUN | Role.TRY | Role.JOIN)
        is_manner = word.role is Role.NAME or (word.role in POLITE and len(text) > 1 and not is_named)
        if text.isalpha() and not (is_article or is_manner) and " " in (passage.move(text) or ""):
            yield Part(Kind.WORD if len(text) > 1 else Kind.LETTER, text, range(at, at + 1))


def _options(passage: Passage) -> Iterator[Part]:
    named = {word.meaning for word in passage.words if word.role is Role.GAME}
    games = [game for name in sorted(named) if (game := titles.game_called(name))]
    values = {value: value for game in games for option in game.options for value in option.values}
    values |= {game.lead_role: f"{game.lead_role}=me" for game in games if game.lead_role}
    values |= {
        level: level
        for level in Level
        if games or any(word.meaning.startswith(Verb.REMATCH) for word in passage.words) or passage.situation == "over"
    }
    for word, span in _phrases(passage):
        if word.meaning in values or (games and re.search(".[@=]", word.meaning)):
            yield Part(Kind.OPTION, values.get(word.meaning, word.meaning), span)


def _free_text(passage: Passage) -> Iterator[Part]:
    """What follows an opener, such as "call me", and the longest stretch of each sentence that a game recognises."""
    words, found = passage.words, dict[tuple[str, range], bool]()
    openers = [span for word, span in _phrases(passage) if word.role is Role.OPENERS][:_SENTENCES_WITH_TEXT]
    for span in openers if passage.tables else ():
        first = next(at for at in range(span.stop, len(words)) if at == len(words) - 1 or not _is_preface(words[at]))
        for last in _ends(passage, first):
            found[words[span.start].meaning, range(first, last + 1)] = False
    # "I'm Anna, not the Millers" puts a name right.
    for named in _OWN_NAME.finditer(passage.text) if passage.tables else ():
        own = [at for at, word in enumerate(words) if named.start(1) <= word.start < named.end(1)]
        found[Verb.NAME, range(own[0], own[-1] + 1)] = True
    guests = [at for at, word in enumerate(words) if "@" in word.text[1:] and passage.tables]
    found |= {(Verb.INVITE, range(at, at + 1)): False for at in guests[:_STARTS_TRIED]}
    for sentence in range(min(words[-1].sentence + 1, _SENTENCES_WITH_TEXT)):
        for keyword, span in _recognised(passage, sentence):
            opened = [words[each.start].meaning for each in openers if keyword]
            found |= {
                (each, span): True for each in (keyword, *opened) if not each or _is_alike(passage, each, keyword)
            }
    for (keyword, span), is_known in found.items():
        line = f"{keyword} {passage.typed(span[0], span[-1])}".strip()
        if isinstance(passage.meaning(line), Command | Play | SetupLine):
            yield Part(Kind.TEXT, line if keyword else str(passage.move(line.lower())), span, is_known)


def _is_alike(passage: Passage, keyword: str, other: str) -> bool:
    return any({keyword, other} <= table.game.run_on for table in passage.tables)


def _is_preface(word: Word) -> bool:
    return (
        word.meaning in _PREFACES
        or word.role in Role.OPENERS | Role.STOP
        or (" " in word.meaning and word.role in POLITE)
    )


def _ends(passage: Passage, first: int) -> list[int]:
    """Where a text could end within its sentence, the latest first."""
    words, edge = passage.words, BREAK | POLITE | Role.WISH | Role.OPENERS
    rest = range(first, first + len(passage.reach(first, 1, Role.STOP)) + (words[first].role is not Role.STOP))
    ends = [
        at for at in rest if words[at].role not in BREAK and words[at + 1].role & edge and words[at + 1].phrase > at
    ]
    return [at for at in ends[::-1] if not _is_parting(words[at])][:3]


def _is_parting(word: Word) -> bool:
    return word.role in Role.CLOSING | Role.NAME or (word.role is Role.ASIDE and word.meaning.startswith("i "))


def _recognised(passage: Passage, sentence: int) -> Iterator[tuple[str, range]]:
    """With the keyword that the game puts before it, or none for a move that it reads in words of its own."""
    words, lead = passage.words, BREAK | CUE | POLITE | Role.OPENERS | Role.CHANGE
    own = [at for at, word in enumerate(words) if word.sentence == sentence and word.role not in BREAK]
    starts = [at for at in own if at == own[0] or words[at - 1].role & lead or _SUBJECT.match(words[at].form)]
    starts = [at for at in starts if words[at].role not in Role.OPENERS | Role.CHANGE and not _is_preface(words[at])]
    starts = [at for at in starts if not (words[at].role in POLITE and words[at + 1].role in BREAK)]
    for first in starts[:_STARTS_TRIED]:
        for last in _ends(passage, first):
            span, text = range(first, last + 1), passage.typed(first, last)
            if len(span) < 2 or roles(words[first : last + 1]) & Role.OPENERS:
                continue
            if roles(words[first : last + 1]) & UNKNOWN and passage.move(text.lower()):
                yield "", span
                return
            for table in passage.tables:
                line = table.view is not None and table.game.run_on and table.game.guess(text, table.view)
                if line and line.split()[0] in table.game.run_on:
                    yield line.split()[0], span
                    return
