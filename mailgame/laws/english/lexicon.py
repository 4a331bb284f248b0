"""What each stretch of tokens may be: a phrase of the grammar, a word of the world, a number or a row of symbols.

Token n lies between positions 2n + 1 and 2n + 2 of the chart, which leaves room before it for a supplied word.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from mailgame.core.phrasing import plural_of
from mailgame.core.wordlist import dictionary
from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.declarations import Scale
from mailgame.laws.english.chart import Edge, Repair, Repairs
from mailgame.laws.english.grammar import expand, grammar
from mailgame.laws.english.tokens import Token, written_out
from mailgame.laws.english.values import Form, Noun, Predicate, Relation
from mailgame.laws.exceptions import BadExperiment
from mailgame.laws.phrases import NUMBER_NAMES, ORDINALS
from mailgame.laws.worlds import World

_IRREGULAR = {
    "be": "is are was were am",
    "have": "has had",
    "do": "does did",
    "go": "goes went",
    "get": "gets got",
    "begin": "begins began",
    "come": "comes came",
    "hold": "holds held",
    "sit": "sits sat",
    "stand": "stands stood",
    "take": "takes took",
    "make": "makes made",
    "win": "wins won",
    "lose": "loses lost",
    "read": "reads",
    "lie": "lies lay",
    "lay": "lays laid",
    "carry": "carries carried",
}
_DOUBLING = ("begin", "get", "sit", "win", "occur", "total", "equal", "stop", "drop", "swap", "flip")
BEFORE_LETTERS = {
    *("with", "in", "on", "by", "contain", "contains", "containing", "has", "have", "ends", "starts"),
    *("no", "or", "and", ",", "letters", "word", "string"),
}
_TENS = {
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "hundred": 100,
    "a hundred": 100,
    "a dozen": 12,
    "a couple of": 2,
}


class Spelling(NamedTuple):
    word: str
    cost: int = 0
    repairs: Repairs = ()


def inflections(verb: str) -> Iterator[tuple[str, Form]]:
    stem = verb + verb[-1] if verb in _DOUBLING else verb if verb == "be" else verb.removesuffix("e")
    yield verb, Form.BASE
    yield "lying" if verb == "lie" else f"{stem}ing", Form.ING
    for finite in _IRREGULAR.get(verb, f"{plural_of(verb)} {stem}ed").split():
        yield finite, Form.FINITE


class Vocabulary:
    """Every phrase that means something in one world, with the terminals that it is and their values."""

    def __init__(self, world: World) -> None:
        self.phrases: dict[str, list[tuple[str, Any]]] = defaultdict(list)
        for terminal, phrases in grammar().terminals.items():
            for phrase in phrases:
                (self._add_verb if terminal[0].isupper() else self._add)(phrase, terminal)
        for name, number in (*zip(NUMBER_NAMES, range(21), strict=True), *_TENS.items()):
            self._add(name, "NUMBER", number)
        for rank, name in enumerate(ORDINALS, 1):
            self._add(name, "ORDINAL", rank)
        self._add_world(world)
        self.piece = world.piece
        self.prefixes: set[str] = set()
        for phrase in self.phrases:
            while (phrase := phrase.rpartition(" ")[0]) and phrase not in self.prefixes:
                self.prefixes.add(phrase)
        self.words = set(" ".join(self.phrases).split())

    def _add(self, phrases: str, terminal: str, value: Any = None) -> None:
        for phrase in phrases.split("|") if len(phrases) > 1 else phrases:
            self.phrases[written_out(phrase)].append((terminal, value))

    def _add_verb(self, phrase: str, terminal: str, value: Any = None) -> None:
        verb, gap, rest = phrase.partition(" ")
        for word, form in inflections(verb):
            self._add(word + gap + rest, terminal, form if value is None else replace(value, form=form))

    def _add_noun(self, phrases: str, terminal: str, noun: Noun) -> None:
        for phrase in filter(None, phrases.replace("-", " ").split("|")):
            one = replace(noun, pun=phrase == "one", numeral=phrase.isdigit() or phrase in NUMBER_NAMES)
            self._add(phrase, terminal, one)
            self._add(f"{phrase} -s", terminal, replace(one, plural=True))
            if len(phrase) > 1:
                self._add(plural_of(phrase), terminal, replace(one, plural=True))

    def _add_world(self, world: World) -> None:
        self._add_noun(world.pieces, "PIECE", Noun())
        self._add_noun(world.groups, "GROUP", Noun(t.Groups()))
        for noun in world.wholes.split("|"):
            self._add(noun, "_WHOLE")
            self._add(plural_of(noun), "_WHOLES")
        self._add_relations(world)
        self._add(world.settings, "_IN_IT")
        for phrases, values in world.states.items():
            for verb in expand(phrases):
                if verb.startswith("be "):
                    self._add(verb.removeprefix("be "), "STATED", Predicate("piece", world.kind(values)))
                elif verb.startswith("than "):
                    self._add(verb, "THAN_STATE", Predicate("piece", world.kind(values)))
                else:
                    is_open = any(verb.split()[0] in link.verbs.split("|") for link in world.relations.values())
                    self._add_verb(verb, "STATE", Predicate("piece", world.kind(values), open_ended=is_open))
        for by, grouping in world.groupings.items():
            self._add_noun(grouping.nouns, "GROUP", Noun(t.Groups(by=by)))
            self._add(grouping.extents, "EXTENT", t.Aggregate("most", grouping.trait))
            self._add_scale(grouping.scale, grouping.trait)
        for attribute in world.attributes:
            if not attribute.kinds:
                self._add(attribute.nouns, "HEIGHT", t.Aggregate("most", attribute.trait))
                continue
            self._add_noun(attribute.nouns, "TRAIT", Noun(trait=attribute.trait))
            for verb in filter(None, attribute.verbs.split("|")):
                self._add_verb(verb, "TRAIT_VERB", Relation(like=t.Like(attribute.trait, "=")))
            if attribute.unit:
                self._add_noun(attribute.unit, "UNIT", Noun(trait=attribute.trait, unit=True))
            for phrases, values in attribute.kinds.items():
                literal = len(values) == 1 and values[0] in world.alphabet
                self._add_noun(phrases, "KIND", Noun(t.Pieces(world.kind(values)), literal=literal))
            if attribute.scale:
                self._add_scale(attribute.scale, attribute.trait)

    def _add_scale(self, scale: Scale, trait: t.Trait) -> None:
        likes = [t.Like(trait, "<"), t.Like(trait, ">")] * 2
        for phrases, terminal, like in zip(scale, ["COMPARATIVE"] * 2 + ["SUPERLATIVE"] * 2, likes, strict=True):
            self._add(phrases, terminal, like)

    def _add_relations(self, world: World) -> None:
        for where, link in world.relations.items():
            for verb in filter(None, link.verbs.split("|")):
                self._add_verb(verb, "RELATE", Relation(where))
            alone = Predicate("piece", t.Related(where)) if link.inverse else Predicate("mutual", Relation(where))
            for phrases, terminal, value in (
                (link.prepositions, "PLACED", Relation(where)),
                (link.adverbs, "ADVERB", Relation(where)),
                (link.alone, "STATED", alone),
            ):
                self._add("|".join(expand(phrases)), terminal, value)

    def edges(self, spellings: Sequence[Sequence[Spelling]]) -> Iterator[Edge]:
        """Every phrase that some spelling of each token makes."""
        for start, begun in enumerate(spellings):
            for end, following in enumerate([*spellings[start + 1 :], ()], start):
                for phrase, cost, repairs in begun:
                    for terminal, value in self.phrases.get(phrase, ()):
                        yield Edge(2 * start + 1, 2 * end + 2, terminal, value, cost, repairs)
                begun = [
                    Spelling(f"{head.word} {word}", head.cost + cost, head.repairs + repairs)
                    for head in begun
                    if head.word in self.prefixes
                    for word, cost, repairs in following
                ]
                if not begun:
                    break


@cache
def vocabulary(world: World) -> Vocabulary:
    return Vocabulary(world)


def spellings(tokens: Sequence[Token], at: int) -> list[Spelling]:
    if tokens[at].text != "'s":
        return [Spelling(tokens[at].text)]
    verb = "has" if "got" in [token.text for token in tokens[at + 1 : at + 3]] else "is"
    return [Spelling(word) for word in ("'s", verb, "-s")]


def is_doubtful(edge: Edge, tokens: Sequence[Token]) -> bool:
    """Whether its neighbours suggest that the word is meant otherwise."""
    if edge.symbol != "NUMBER":
        return edge.symbol == "KIND" and _may_be_a_pronoun(edge, tokens)
    at = edge.start // 2
    before, word, after = (tokens[each].text if 0 <= each < len(tokens) else "" for each in (at - 1, at, at + 1))
    return {word, after} <= {*t.DIGITS} and before in BEFORE_LETTERS


def _may_be_a_pronoun(edge: Edge, tokens: Sequence[Token]) -> bool:
    """In "it starts with a 0 and ends with one too", "one" is not surely the digit."""
    words = [token.text for token in tokens[: edge.start // 2 + 1]]
    if words[-1] != "one" or edge.value.plural:
        return False
    bare = BEFORE_LETTERS | {"is", "be"}
    # But "starts with zero and ends with one" names two digits alike.
    zeros = (
        word in ("0", "zero", "zeros") and not (word == "zero" and before in bare)
        for before, word in pairwise(["", *words])
    )
    return any(zeros) and words[-2] in bare


def open_edges(text: str, tokens: Sequence[Token], world: World, guess: Mapping[str, int]) -> Iterator[Edge]:
    """What no list holds: numbers, rows of symbols, notation and names. `guess` has the costs of unquoted rows."""
    for at, token in enumerate(tokens):
        start, end, typed = 2 * at + 1, 2 * at + 2, text[token.start : token.end]
        for terminal, value in _open_words(token, typed, world):
            yield Edge(start, end, terminal, value)
        symbols = token.value if token.kind == "quoted" else token.text
        if not (symbols and world.alphabet and set(symbols) <= set(world.alphabet)):
            continue
        rows = [(symbols, False)] if token.kind == "quoted" or len(symbols) > 1 else []
        if token.kind != "quoted" and len(symbols) == 2 and symbols[1] == "s":
            rows = [(symbols[0], True), *rows * (not re.fullmatch("[A-Z]s", typed))]
        stands_out = token.kind == "quoted" or symbols.isdigit() or (typed[:2].isupper() and not text.isupper())
        doubt = "" if stands_out or re.fullmatch("[A-Z]s", typed) else _doubt(symbols, world)
        if doubt and (tokens[at - 1].text not in BEFORE_LETTERS if at else symbols in vocabulary(world).words):
            doubt = "unannounced"
        if doubt == "unannounced" and symbols in vocabulary(world).words and not _is_announced(tokens, at):
            continue
        cost, repairs = (guess[doubt], (Repair("supplied", at, at + 1, "quotes"),)) if doubt else (0, ())
        for row, many in rows:
            noun = Noun(row=a.literal(row)) if len(row) > 1 else Noun(t.Pieces(a.kind(row)))
            yield Edge(start, end, "KIND", replace(noun, plural=many, literal=True), cost, repairs)
            if tokens[at + 1 : at + 2] and tokens[at + 1].text in ("-s", "'s"):
                yield Edge(start, end + 2, "KIND", replace(noun, plural=True, literal=True), cost, repairs)
        if token.kind == "word" and symbols.isalpha() and len(symbols) > 1 and symbols not in vocabulary(world).words:
            yield Edge(start, end, "SPELT", Noun(row=a.literal(symbols), literal=True))


def _is_announced(tokens: Sequence[Token], at: int) -> bool:
    """Whether a word of ours stands where letters would, and no more of a phrase follows."""
    after = [token.text for token in tokens[at + 1 : at + 2]]
    is_last = not after or after[0] in (".", ",", "and", "or", "but", "in", "somewhere", "anywhere", "at")
    return is_last and at > 0 and tokens[at - 1].text in BEFORE_LETTERS | {"an", "a", "the", "not"}


def spaced_rows(tokens: Sequence[Token], world: World, cost: int) -> Iterator[Edge]:
    """ "1 0 1" and "one zero one" may be 101."""
    digits = {name: str(number) for number, name in enumerate(NUMBER_NAMES[:2])}
    symbols = [digits.get(token.text, token.text) for token in tokens]
    for is_symbol, places in groupby(range(len(tokens)), lambda at: symbols[at] in world.alphabet):
        first, *rest = places
        if is_symbol and rest:
            noun = Noun(row=a.literal("".join(symbols[at] for at in (first, *rest))), literal=True)
            yield Edge(2 * first + 1, 2 * rest[-1] + 2, "KIND", noun, cost, (Repair("supplied"),))


def _doubt(letters: str, world: World) -> str:
    """Why letters without quotes may not be meant as letters."""
    if letters in vocabulary(world).words:
        return "short" if len(letters) == 2 and letters != "it" else "unannounced"
    if len(letters) == 2 or (len(letters) == 3 and letters not in dictionary()):
        return ""
    return "short" if len(letters) <= 4 else "long"


def _open_words(token: Token, typed: str, world: World) -> Iterator[tuple[str, Any]]:
    if token.kind == "regex":
        yield "REGEX", token.value
    elif token.kind == "code":
        for value in token.value:
            if isinstance(value, t.Items):
                yield "CODE_ITEM", Noun(value)
            else:
                yield "CODE_NUMBER" if isinstance(value, t.Number) else "CODE_CLAIM", value
    elif re.fullmatch("0|[1-9][0-9]{0,8}", token.text):
        yield "NUMBER", int(token.text)
    elif found := re.fullmatch("([1-9][0-9]?)(?:st|nd|rd|th)", token.text):
        yield "ORDINAL", int(found[1])
    elif typed.istitle() and typed.isalpha() and token.text not in vocabulary(world).words:
        yield "_NAME", None
    if token.kind == "quoted" or (token.kind == "word" and not token.text.isalpha()):
        try:
            experiment = world.read(token.value or token.text)
        except BadExperiment:
            return
        yield "EXPERIMENT", experiment
