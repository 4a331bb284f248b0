"""The questions in some prose, and the paragraph that best answers each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

from msgspec import Struct

from mailgame.core.patterns import lazy
from mailgame.core.said import Text
from mailgame.reading.small_words import SMALL_WORDS, listed

_SENTENCE = lazy(r"[^.!?\n]+[.!?]*")
_ASKS = lazy(
    r"(?i)\?|^\W*(?:(?:and|but|so|wait|btw|also|ok|lol)\W+)*"
    r"(?:(?!what an? )(?:what|how|who|where|which)(?:'?s)?\b(?!.*!$)|when(?:'?s| is| do| does| can)\b"
    r"|(?:can|could|may|do|does|is|are|am|must) (?:i|we|u|it|there|this|the|an?)\b)"
    r"|\b(?:don'?t|do not) (?:understand|get|know) (?:what|how|why|the)\b"
    r"|\b(?:explain|why (?:can|do|is|ha|am|are|won)|how do i|if that(?:'?s| is) (?:ok|all ?right))"
)
# These put forward an answer, and ask for none.
_VENTURES = lazy(r"(?i)\b(?:is it (?:that|because|just|simply)|(?:could|might) it be|is the (?:secret )?(?:rule|law) )")
_PERSONAL = lazy(r"(?i)(?<!how do )\b(?:you|u|your|ur|she|her|was|were|did)\b(?!.*\b(?:explain|mean|tell me))")
_ENDING = lazy(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s|ly)$")
_CLOSE = 0.7
_FOR_A_CUE = 3
"""How much more it counts that a paragraph was marked for a word than that it holds it."""


class Answer(Struct, frozen=True):
    text: Text
    cues: Sequence[str] = ()
    """Words and phrases with which people ask for it."""


def questions_in(text: str) -> list[str]:
    return [
        sentence.strip()
        for sentence in _SENTENCE.findall(text)
        if _ASKS.search(sentence) and not _VENTURES.search(sentence)
    ]


def answers_in(rules: str) -> Iterator[Answer]:
    """Of a rulebook. A comment on the line above a paragraph lists its cues. An example answers nothing by itself."""
    cues, is_example = "", False
    for line in rules.splitlines():
        if line.startswith("# "):
            is_example = "example" in line.lower()
        elif line[:1].strip() and not (is_example or re.search("{[{%#]", line)):
            yield Answer(line.removeprefix("- "), cues.split(",") if cues else ())
        cues = line[2:-2] if line.startswith("{#") else ""


def best_answers(question: str, answers: Sequence[Answer], names: str, *, may_be_talk: bool) -> list[Text]:
    """One, and any close rival. The game's and the players' `names` tell nothing.

    What may be talk for another player must keep to words that the answers know.
    """
    spoken, idle = _stems(question), {*_stems(" ".join((names, *SMALL_WORDS, *listed("in_any_question"))))}
    asked = {word for word in spoken if word not in idle}
    held = [{*_stems(" ".join((str(each.text), *each.cues)))} for each in answers]
    counts = Counter(word for words in held for word in words)

    def weight(words: set[str]) -> float:
        return sum(log(1 + len(held) / counts[word]) for word in words)

    def score(at: int) -> float:
        cues = [cue for cue in map(_stems, answers[at].cues) if f" {' '.join(cue)} " in f" {' '.join(spoken)} "]
        shared = asked & held[at]
        is_about_it = cues or len(shared) > len(asked) / 2
        return weight(shared) + _FOR_A_CUE * sum(map(len, cues)) if is_about_it else 0

    is_strange = len(asked - counts.keys()) > len(asked) / 3
    if may_be_talk and (is_strange or _PERSONAL.search(question)):
        return []
    best = sorted(range(len(answers)), key=score, reverse=True)[:2]
    return [answers[at].text for at in best if score(at) > _CLOSE * score(best[0])]


def _stems(text: str) -> list[str]:
    words = re.findall(r"[a-z]+|[01]s", re.sub(r"'s\b|'", "", text.lower()))
    return [re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word)) for word in words]
