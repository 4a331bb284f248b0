"""The words of a passage of prose, each with what `sentences.toml` and the games' phrases say of it."""

import re
import tomllib
from collections import ChainMap
from collections.abc import Iterable, Sequence, Set
from enum import Flag
from functools import cache, lru_cache
from itertools import pairwise, product
from pathlib import Path

from msgspec import Struct

from mailgame.core.resources import GRAMMARS
from mailgame.core.wordlist import dictionary
from mailgame.reading import titles
from mailgame.reading.intents import Table, Verb
from mailgame.reading.manners import EMOJI
from mailgame.reading.move_line import legal_lines
from mailgame.reading.near_misses import slips
from mailgame.reading.writers import is_given_name

# `sentences.toml` explains most. KEY is a game's keyword, ITEM a number or a listed part of a move, and OTHER unlisted.
Role = Flag(
    "Role",
    "STOP PAUSE JOIN ARTICLE ASIDE GREETING CLOSING FILLER CHAT WISH TRY ASK HEDGE NOUN NOT MUSE ELSEWHEN IF BUT "
    "CHANGE COMMANDS OPENERS GAME OPTION KEY ITEM NAME OTHER",
)
POLITE = Role.ASIDE | Role.GREETING | Role.CLOSING | Role.NAME
BREAK = Role.STOP | Role.PAUSE
CUE = Role.TRY | Role.KEY | Role.NOUN | Role.ASK | Role.WISH | Role.HEDGE
UNKNOWN = Role.CHAT | Role.OTHER
STRANGE = UNKNOWN | Role.MUSE | Role.ELSEWHEN

_TIP = r"(?:(?<=[a-zA-Z]\d)(?:[<>←→]+| [<>←→](?!\w)))?"  # "r1>" is another piece than "r1"
_TOKEN = re.compile(
    r"[\w.+-]{1,64}@[\w.-]+\w|\b(?i:p\.s\b|w/(?= ))|[a-z]+=\S*\w"
    rf"|(?:[#£$€]|<(?=[a-zA-Z]\d\b))?\w*\d\w*{_TIP}(?:[-/.:+]\w*\d\w*{_TIP})*%?"
    r"|[^\W\d]+(?:'\w+)?|(?<![^\W\d])-|[:;]-?[()DP](?!\w)|\.{2,}|[^\w \"'*-]"
)
_SPELLING_AID = re.compile(r"(?<![\w'])([a-z]),? (?P<idle>(?:for|as in|like) \1[a-z]+)", re.I)  # T for Tommy
_KISSES = re.compile(r"(?:[.!?]|(?<=[\w,] )(?:please|pl[sz]|for me)|\d[-&]\d)\s+(?P<idle>x(?: x)*)\W*$", re.I)
_SIGNED = re.compile(r"(?:[.!?]\s+|\s(?=from ))(?P<idle>(?:from )?(?P<name>[A-Z]\w+)(?:,? aged? \d\d?)?)[ x.]*$")
_FULL_FORMS = {"'ll": " will", "'d": " would", "'m": " am", "'ve": " have", "let's": "let us", "it's": "it is"}
_ENGLISH = GRAMMARS / "sentences.toml"
_SECTIONS = {
    "roles": None,
    "commands": Role.COMMANDS,
    "openers": Role.OPENERS,
    "moves": Role.ITEM,
    "options": Role.OPTION,
}
_LONGEST_PHRASE, _LONGEST_NAME = 8, 3
_Lexicon = dict[str, tuple[Role, str]]


class Word(Struct, eq=False):
    text: str
    start: int
    form: str
    """In lower case, and as it is usually spelt."""
    role: Role
    meaning: str
    """What the club or the game calls it. This and the role are those of the whole phrase that it stands in."""
    phrase: int
    """Where that phrase begins among the words."""
    sentence: int
    item: str
    """The part of a move that it would be by itself, if it stands in a phrase that is none."""

    @property
    def is_slip(self) -> bool:
        """As "sucess" is, and "yess" is not."""
        return bool(slips(self.text.lower(), [self.form])) and not self.text.lower().startswith(self.form)


def roles(words: Iterable[Word]) -> Role:
    return Role(sum({word.role.value for word in words}))


def tag(text: str, tables: Sequence[Table], situation: str) -> list[Word]:
    """The last word is always a stop."""
    own, tokens = _own_phrases(tables), list(_TOKEN.finditer(text + "\n"))
    lexicon = ChainMap(_entries(_ENGLISH, situation), own, _entries(_ENGLISH))
    known = _known_words(situation, frozenset(own))
    forms = [_usual_spelling(token[0], text[token.end() :], known) for token in tokens]
    lexicon = lexicon.new_child(terms := _terms(" ".join(forms), tables))
    longest = max((_LONGEST_PHRASE, *(term.count(" ") + 1 for term in terms)))
    words: list[Word] = []
    while (at := len(words)) < len(tokens):
        phrases = (" ".join(forms[at : at + size]) for size in range(longest, 0, -1))
        phrase = next((each for each in phrases if each in lexicon), forms[at])
        role, meaning = lexicon.get(phrase) or (_unlisted(phrase), phrase)
        sentence = words[-1].sentence + (words[-1].role is Role.STOP) if words else 0
        size = phrase.count(" ") + 1 if phrase in lexicon else 1
        for token, form in zip(tokens[at : at + size], forms[at:], strict=False):
            alone, item = lexicon.get(form) or (_unlisted(form), form)
            is_hidden = alone is Role.ITEM and role not in Role.ITEM | Role.GAME
            words.append(Word(token[0], token.start(), form, role, meaning, at, sentence, item * is_hidden))
    for word, after in pairwise(words):
        if word.meaning == Verb.NO and after.role & (BREAK | POLITE):  # and not the "no" of "no luck"
            word.role = Role.COMMANDS
    signed = [found for found in _SIGNED.finditer(text) if is_given_name(found["name"])]
    for found in (*_SPELLING_AID.finditer(text), *_KISSES.finditer(text), *signed):
        for word in (word for word in words if found.start("idle") <= word.start < found.end("idle")):
            word.role = Role.NAME
    _mark_names(words)
    return words


def _mark_names(words: list[Word]) -> None:
    """Who is greeted, and who signs, says nothing."""
    for at, word in enumerate(words):
        is_apart = word.text == words[at - 1].text == "\n" and all(each.text not in "!?" for each in words[at:])
        is_signing = at and (word.role is Role.CLOSING or is_apart)
        rest = words[at + 1 : at + 2] if word.role is Role.GREETING else words[at + 1 :] if is_signing else []
        names = [each for each in rest if not each.role & (POLITE | BREAK) and each.form != "x"]
        is_name = (each.text.istitle() and (each.role & UNKNOWN or each.form in "ai") for each in names)
        if len(names) <= _LONGEST_NAME and all(is_name) and (word.role & POLITE or len(names) > 1):
            for each in rest:
                each.role = each.role if each.role & (BREAK | POLITE) else Role.NAME


def _usual_spelling(text: str, after: str, known: Set[str]) -> str:
    """Of "wat", "yesss" and "plese"."""
    word = text.lower()
    if short := _entries(_ENGLISH, "spellings").get(word):
        return short[1] if len(text) > 1 or (text == word and re.match(r" (?:\d|\w\w)", after)) else word
    if len(word) < 3 or not word.isalpha() or word in known or word in dictionary():
        return word
    stretched = [re.sub(r"([a-z])\1+", to, word) for to in (r"\1", r"\1\1") if re.search(r"(.)\1(?:\1|$)", word)]
    alike = [each for each in stretched if each in known and len(each) > 1] or slips(word, known)
    return alike[0] if alike and (stretched or not text.istitle()) else word


def _unlisted(word: str) -> Role:
    if "@" in word or "=" in word[1:]:
        return Role.OPTION
    if any(map(str.isdigit, word)):
        return Role.ITEM
    if word[0].isalpha():
        return Role.OTHER
    return Role.STOP if word == "\n" else Role.ASIDE if EMOJI.match(word) or word[0] in ":;" else Role.PAUSE


def _terms(text: str, tables: Sequence[Table]) -> _Lexicon:
    found = (table.game.terms(text, table.view) for table in tables if table.view is not None)
    return {words: (Role.ITEM, part) if part else (Role.IF, words) for each in found for words, part in each.items()}


def _own_phrases(tables: Sequence[Table]) -> _Lexicon:
    """The names of all games, and the words of those that are being played."""
    own: _Lexicon = {called: (Role.GAME, game.name) for called, game in titles.by_name(titles.all_games()).items()}
    for table in tables:
        game, legal = table.game, legal_lines([table])
        known = {word: (Role.ITEM, word) for line in legal if line.count(" ") == 1 for word in line.split()[:1]}
        known |= {keyword: (Role.KEY, keyword) for keyword in game.keywords - game.setup_keywords}
        known |= _entries(game.phrases) if game.phrases and table.view is not None else {}
        for phrase, (role, meaning) in known.items():
            is_key = role in Role.KEY | Role.ITEM and meaning in game.keywords
            own[phrase] = Role.OPENERS if is_key and meaning in game.run_on else Role.KEY if is_key else role, meaning
        for key in game.setup_keywords:
            if table.view is None or any(line.startswith(f"{key}:") for line in legal):
                openers = _spelt(f"(the|my|) (secret|two|) {key} (is|are|will be|)")
                own |= dict.fromkeys(openers, (Role.OPENERS, f"{key}:")) | (
                    _entries(game.phrases, key) if game.phrases else {}
                )
    return own


@lru_cache(64)
def _known_words(situation: str, own: frozenset[str]) -> frozenset[str]:
    return frozenset[str]().union(*map(str.split, (*_entries(_ENGLISH), *_entries(_ENGLISH, situation), *own)))


@cache
def _entries(file: Path, situation: str = "") -> _Lexicon:
    sections = tomllib.loads(file.read_text(encoding="utf-8"))
    sections = sections.get(situation, {}) if situation else sections
    found: _Lexicon = {}
    for section, role in _SECTIONS.items():
        for key, phrases in sections.get(section, {}).items():
            found |= {phrase: (role, key) if role else (Role[key.upper()], phrase) for phrase in _spelt(phrases)}
    return found


def _spelt(phrases: str) -> list[str]:
    if nested := re.search(r"\([^)]*\(.*", phrases):
        raise ValueError(f"A choice of words cannot hold another: {nested[0]}")
    choices = (product(*(part.split("|") for part in re.split("[()]", each))) for each in phrases.split(","))
    spelt = [" ".join("".join(parts).split()) for choice in choices for parts in choice]
    spelt += [each.replace(short, full) for each in spelt for short, full in _FULL_FORMS.items() if short in each]
    # People leave out apostrophes, but "well" and "were" are words of their own.
    return list(filter(None, spelt + [each.replace("'", "") for each in spelt if each not in ("we'll", "we're")]))
