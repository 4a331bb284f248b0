"""What it costs to skip, respell or supply a word. Costs only order offers: no repaired reading is ever played."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import cache, lru_cache
from itertools import accumulate, product

from msgspec.structs import replace

from mailgame.core.phrasing import plural_of
from mailgame.core.wordlist import dictionary
from mailgame.laws import tree as t
from mailgame.laws.english.chart import Edge, Hop, Repair
from mailgame.laws.english.lexicon import BEFORE_LETTERS, Spelling, Vocabulary, is_doubtful
from mailgame.laws.english.tokens import Token, stretches
from mailgame.laws.english.values import PIECES, Amount, Quantified

GUESS = 12  # a rule that is not sure of its meaning
SPACED = (14, 12)  # "x y" as a row of letters, which is more often a list, and "1 0" as a row of digits
UNQUOTED = {"short": 10, "long": 20, "unannounced": 70}
WEIGHTY = 50  # skipping a word that laws turn on
_ANY_SKIP, _SIGN, _LIGHT, _CORRECTED = 10, 1, 6, 2
_RESPELT, _RESPELT_WORD, _ANY_NOUN = 2, 12, 18
_RECALLED, _DISMISSED = 9, 25
_SUPPLIED = {
    "a": 12,
    "the": 12,
    "of": 14,
    "is": 16,
    "to": 14,
    "with": 18,
    "and": 20,
    "has": 24,
    "than": 14,
    "as": 14,
    ",": 13,
}

_WEIGHTY_TERMINALS = {
    *("KIND", "NUMBER", "ORDINAL", "UNIT", "COMPARATIVE", "SUPERLATIVE", "RELATE", "PLACED", "STATE", "STATED"),
    *("OUTNUMBER", "LACK", "RISE", "FALL", "DIFFER", "MATCH", "START", "END", "FAIL", "ALTERNATE"),
    *("REGEX", "CODE_CLAIM", "CODE_NUMBER", "CODE_ITEM"),
}
_WEIGHTY_WORDS = {
    *("not", "no", "never", "none", "nothing", "neither", "nor", "without", "except", "unless", "or", "xor"),
    *("only", "every", "all", "each", "exactly", "least", "most", "more", "less", "fewer", "same", "different"),
    *("even", "odd", "prime", "last", "before", "after", "next", "followed", "row", "between", "half", "middle"),
    *("twice", "double", "palindrome", "alphabetical", "length", "longer", "longest", "shorter", "shortest"),
    *("count", "sum", "total", "colour", "colours", "size", "sizes", "<", ">", "<=", ">=", "!="),
}
# Everyday words that are also a letter or a number.
_SLIGHT = {"a", "i", "u", "x", "one"}
CORRECTION = (
    r"(?:no (?:, )?wait|wait(?: ,)?(?: no)?|(?<=[.,-] )no(?= [.,])|sorry|oops|whoops|i meant?|actually(?: no)?"
    r"|or rather|make that|(?:scratch|scrap|forget|ignore) that|correction|on second thoughts?"
    r"|i beg your pardon|pardon|(?<=\. )well|hang on|hold on"
    r"|now i think|my new (?:guess|theory)|no actually|but (?:really|actually|now|no(?= [.,:])|i (?:say|think|reckon))"
    r"|(?<=\. )i think)"
)
# Words that say what makes no difference: the rest of their phrase, and all of it.
_DISMISSES_THE_REST = (
    r"regardless|irrespective|no matter|however many|whether|whatever (?:else|the|its|their)|never mind"
)
_DISMISSES_ALL = (
    r"(?<!no )(?<!for that )matters?|irrelevant|unimportant|optional|red herring|up to you|not care|no difference"
    r"|nothing to do with|not about|(?:can|could|may|might)(?:$| be the same)|not necessarily"
    r"|no restrictions?|(?:fine|true|ok|okay) if there|with or without"
    r"|not enough|anything goes|or otherwise|none is (?:fine|ok|okay)"
    r"|(?:else|others|rest) (?:is|are) (?:welcome|free)"
    r"|(?:can|may|could) be (?:any\w*|whatever)|need not|not (?:have|need) to"
    r"|not (?:needed|required|important|necessary)|as (?:many \w+ as )?you (?:like|want)"
    r"|forget (?:about )?the|i thought|at first"
)
_NEGATIONS = {"not", "no", "never", "none", "without", "fail", "fails", "wrong", "lose", "opposite"}
_AMOUNTS = {"some", "any", "more", "fewer", "less", "many", "multiple", "several", "both", "other", "each", "every"}
_BEFORE_CLAUSES = {"and", "but", "or", "if", "when", "that", "then", "unless", "think", "say", "so", "as", "rather"}
_PRONOUNS: dict[str, tuple[Amount, ...]] = {
    "it": ("a", "every"),
    "they": ("the",),
    "them": ("bare", "the"),
    "none": (t.ZERO,),
    "one": ("a",),
}
# What is typed, and what it may stand for though the two are spelt far apart or both are words of ours.
_SOUND_ALIKE = {
    "their": "there",
    "there": "they are",
    "to": "two",
    "too": "two",
    "two": "to",
    "know": "no",
    "off": "of",
    "won": "one",
    "peace": "piece",
    "loose": "lose",
    "for": "four",
    "our": "are",
    "r": "are",
    "n": "and",
    "an": "and",
    "read": "red",
    "blew": "blue",
    "ate": "eight",
    "aloud": "allowed",
    "were": "where",
    "of": "or",
    "form": "from",
    "then": "than",
    "one": "those",
    "'s": "has",
}
_CONTRACTED = {f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "must", "should", "is", "are")} | {
    "cannot": "can not"
}


def _keys(word: str) -> set[str]:
    """Words that share a key are a slip of the finger or of the ear apart."""
    sound = re.sub(r"c(?=[eiy])|z", "s", word.replace("ph", "f")).replace("c", "k")
    skeleton = re.sub(r"(.)\1+", r"\1", sound[0] + re.sub("[aeiouyw]", "", sound[1:]))
    slips = {word[:at] + word[at + 1 :] for at in range(len(word))} if len(word) > 2 else set()
    return {word, f"{skeleton}?", *slips}


@cache
def _index(vocabulary: Vocabulary) -> dict[str, list[str]]:
    index = defaultdict(list)
    for word in sorted({*vocabulary.words, *_CONTRACTED}):
        for key in _keys(word) if word.isalpha() and len(word) > 1 else ():
            index[key].append(word)
    return index


@cache
def _long_words(vocabulary: Vocabulary) -> list[str]:
    return sorted(word for word in vocabulary.words if len(word) > 7)


def respellings(token: Token, at: int, vocabulary: Vocabulary) -> list[Spelling]:
    word = token.text
    known = word in vocabulary.words
    near = {_SOUND_ALIKE[word]: 2 * _RESPELT_WORD if known else _RESPELT} if word in _SOUND_ALIKE else {}
    if word.isalpha() and len(word) > 1 and not known:
        cost = _RESPELT_WORD if word in dictionary() else _RESPELT
        slips = [each for key in sorted(_keys(word)) for each in _index(vocabulary).get(key, ())]
        for each in slips or get_close_matches(word, _long_words(vocabulary) * (len(word) > 7), 1, 0.7):
            unlike = round(30 * (1 - SequenceMatcher(None, word, each).ratio())) + (8 if len(word) > 4 else 20) * (
                each[0] != word[0]
            )
            near.setdefault(_CONTRACTED.get(each, each), cost + unlike)
        # A noun that nobody has listed is most often a name for a piece.
        near.setdefault(plural_of(vocabulary.piece) if word.endswith("s") else vocabulary.piece, _ANY_NOUN + cost)
    near.pop(word, None)
    return [Spelling(each, cost, (Repair("respelt", at, at + 1, each),)) for each, cost in near.items()]


def priced(edge: Edge, tokens: Sequence[Token]) -> Edge:
    """Where words are being skipped, "a" and "I" are seldom letters, unless they are announced."""
    at = edge.start // 2
    if (
        edge.symbol == "KIND"
        and tokens[at].text in ("a", "i")
        and not (at and tokens[at - 1].text in BEFORE_LETTERS | {"an"})
    ):
        return edge._replace(cost=edge.cost + 3 * _LIGHT + _ANY_SKIP)
    return edge._replace(cost=edge.cost + GUESS + 1) if is_doubtful(edge, tokens) else edge


@lru_cache(maxsize=128)
def supplied(at: int, vocabulary: Vocabulary) -> list[Edge]:
    """The words that may have been left out before this token."""
    return [
        Edge(2 * at, 2 * at + 1, terminal, value, cost, (Repair("supplied", at, at, word),))
        for word, cost in _SUPPLIED.items()
        for terminal, value in vocabulary.phrases[word]
        if terminal not in _WEIGHTY_TERMINALS
    ]


def recalled(tokens: Sequence[Token], edges: Sequence[Edge]) -> Iterator[Edge]:
    """An earlier noun, where a number has none, or in place of a pronoun."""
    numbers = {edge.end // 2 for edge in edges if edge.symbol == "NUMBER" and not edge.cost}
    nouns = [
        edge
        for edge in sorted(edges, key=lambda edge: -edge.end)
        if edge.symbol in ("KIND", "PIECE", "GROUP", "UNIT") and not edge.cost and tokens[edge.start // 2].text != "one"
    ]
    pieces = Edge(0, 0, "PIECE", PIECES)
    for at in range(1, len(tokens) + 1):
        earlier = [edge for edge in nouns if edge.end < 2 * at][:2]
        if at in numbers or tokens[at - 1].text in _AMOUNTS:
            for rank, edge in enumerate([*earlier, pieces]):
                noun = replace(edge.value, plural=True, pun=False)
                yield Edge(2 * at, 2 * at + 1, edge.symbol, noun, _RECALLED + 3 * rank, (Repair("supplied"),))
        word = tokens[at - 1].text
        is_subject = word == "it" and (not tokens[at - 2].text.isalpha() or tokens[at - 2].text in _BEFORE_CLAUSES)
        for rank, (edge, amount) in enumerate(product(earlier, () if is_subject else _PRONOUNS.get(word, ()))):
            noun = replace(edge.value, plural=word not in ("it", "one"), pun=False)
            yield Edge(
                2 * at - 1, 2 * at, "item", Quantified(amount, noun), 2 * _RECALLED + rank, (Repair("supplied"),)
            )


def _dismissed(tokens: Sequence[Token]) -> Iterator[int]:
    for stretch in stretches(tokens, [*".,:;-()", "but", "and", "though", "so"]):
        line = " ".join(tokens[at].text for at in stretch)
        if found := re.search(rf"\b(?:({_DISMISSES_THE_REST})|{_DISMISSES_ALL})\b", line):
            yield from stretch[line.count(" ", 0, found.start()) if found[1] else 0 :]


class Skipping:
    """The cost of passing over any stretch of the tokens."""

    def __init__(self, tokens: Sequence[Token], edges: Sequence[Edge], vocabulary: Vocabulary) -> None:
        self.weights = [_LIGHT if token.text.isalnum() else _SIGN for token in tokens]
        for edge in edges:
            at = edge.start // 2
            if edge.symbol in _WEIGHTY_TERMINALS and edge.cost <= _RESPELT_WORD and edge.start % 2:
                weight = 3 * _LIGHT if tokens[at].text in _SLIGHT or edge.cost else WEIGHTY
                self.weights[at] = max(self.weights[at], weight)
        for at, token in enumerate(tokens):
            if token.text in _WEIGHTY_WORDS:
                self.weights[at] = WEIGHTY
        dismissed = set(_dismissed(tokens))
        is_more = any(weight > _LIGHT for at, weight in enumerate(self.weights) if at not in dismissed)
        self.dismissed = dismissed if is_more else set()
        self.weights = [_SIGN if at in self.dismissed else weight for at, weight in enumerate(self.weights)]
        self.weighty = {at for at, weight in enumerate(self.weights) if _LIGHT < weight == max(self.weights)}
        self._sums = [0, *accumulate(self.weights)]
        self._chat = list(self._chatty_stretches(tokens, edges, vocabulary))
        chat = {at for start, end, _ in self._chat for at in range(start, end)} | self.dismissed
        self.negations = {at for at, token in enumerate(tokens) if token.text in _NEGATIONS and at not in chat}
        line = "".join(f"{token.text} " for token in tokens)
        spans = [
            [line.count(" ", 0, edge) for edge in found.span()]
            for found in re.finditer(f"{CORRECTION} ", line)
            if line[found.start() - 1] == " "
        ]
        self.corrections = [
            (start, end) for start, end in spans if self._has_weight(0, start) and self._has_weight(end, len(tokens))
        ]

    def _chatty_stretches(
        self, tokens: Sequence[Token], edges: Sequence[Edge], vocabulary: Vocabulary
    ) -> Iterator[tuple[int, int, int]]:
        """Each stretch between stops that has a word which is not ours, and what is saved by skipping it whole."""
        kinds = {edge.start // 2 for edge in edges if edge.symbol == "KIND" and not edge.cost}
        near = {edge.start // 2 for edge in edges if edge.repairs and edge.cost < _RESPELT_WORD}
        for stretch in stretches(tokens, ".,:;-()"):
            if any(
                tokens[at].text.isalpha() and tokens[at].text not in vocabulary.words and at not in near
                for at in stretch
            ):
                cost = sum(self.weights[at] // 2 if at in kinds else min(self.weights[at], 2) for at in stretch)
                yield stretch.start, stretch.stop, self._sums[stretch.stop] - self._sums[stretch.start] - cost

    def priced(self, edge: Edge) -> Edge:
        """What the writer has said makes no difference is dear to read."""
        is_dismissed = edge.start // 2 in self.dismissed and edge.symbol in ("KIND", "PIECE", "NUMBER")
        return edge._replace(cost=edge.cost + _DISMISSED) if is_dismissed else edge

    def _has_weight(self, start: int, end: int) -> bool:
        return max(self.weights[start:end], default=0) > _LIGHT

    def cost(self, start: int, end: int) -> int:
        # What stands before a correction is cheap to drop with it, and dear to keep.
        within = [(first, last) for first, last in self.corrections if start <= first and last <= end]
        if within and self._has_weight(start, within[-1][0]):
            after = within[-1][1]
            return _ANY_SKIP + _CORRECTED * (after - start) + self._sums[end] - self._sums[after]
        saved = sum(saving for first, last, saving in self._chat if start <= first and last <= end)
        return _ANY_SKIP + self._sums[end] - self._sums[start] - saved + WEIGHTY * len(within)

    def hop(self, origin: int, position: int) -> Hop:
        """From one position of the chart to a later one."""
        start, end = origin // 2, position // 2
        return Hop(origin, self.cost(start, end), (Repair("skipped", start, end),)) if start < end else Hop(origin)
