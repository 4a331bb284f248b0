"""Offers for a last phrase that takes the place of earlier words: "sorry, 0", "but not than six", "1s likewise"."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from mailgame.core.patterns import lazy
from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english.chart import Parse, Repair
from mailgame.laws.english.repairs import CORRECTION, GUESS
from mailgame.laws.english.tokens import Token

_SIGNS = {*".,-:;()"}
_JOINTS = {*_SIGNS, "and", "but", "or", "though"}
_LONGEST_TAIL, _FARTHEST, _MOST_TRIED = 5, 14, 12
_TAIL = lazy(
    rf"""(?:(?:[.,;:(-]|and|but|(?P<or>or)|though|just|also|even|then|maybe)\ )*
    (?:(?P<instead>{CORRECTION.replace(" ", "[ ]")})\ (?:[.,:-]\ |i\ meant?\ |make\ that\ )*
        |(?P<otherwise>if\ not|if\ it\ (?:does|is)\ not|otherwise|else)\ (?:,\ )?
        |(?P<not>not|never|nor)\ |(?P<same>(?:(?:the\ )?same|likewise|ditto)\ (?:goes\ )?(?:for\ |with\ )?))?
    (?P<words>(?:[^\s.,;]+\ ){{1,{_LONGEST_TAIL}}}?)(?:,\ )?
    (?:(?:(?P<meant>that\ is|i\ meant?|i\ should\ say|rather|instead|sorry)
        |(?P<again>too|as\ well|likewise|also|either|the\ same)
        |(?P<allowed>(?:also\ )?(?:(?:will|would)\ (?:also\ )?(?:do|work)|counts?|works?
            |(?:is|are)\ (?:also\ )?(?:fine|ok|okay))(?:\ too|\ as\ well|\ instead)?)
        |(?P<barred>(?:is|are|does|do|can|must|will)\ not(?:\ count|\ do|\ work)?))\ )?
    (?:[.)]\ )*""",
    re.VERBOSE,
)


class Typed(NamedTuple):
    typed: str
    tokens: Sequence[Token]
    terminals: Mapping[int, set[str]]  # what each token may be


def restatements(text: Typed, read: Callable[[str], list[Parse]]) -> Iterator[Parse]:
    words = [token.text for token in text.tokens]
    for at in range(max(len(words) - _FARTHEST, 1), len(words)):
        line = "".join(f"{word} " for word in words[at:])
        found = words[at - 1] not in _JOINTS and _TAIL.fullmatch(line)
        if found and (words[at] in _JOINTS or found["instead"]):
            first, end = (at + line.count(" ", 0, edge) for edge in found.span("words"))
            yield from _with_tail(text, at, range(first, end), found, read)


def _with_tail(
    text: Typed, joint: int, tail: range, how: re.Match[str], read: Callable[[str], list[Parse]]
) -> Iterator[Parse]:
    tokens = text.tokens
    head, phrase = text.typed[: tokens[joint - 1].end], text.typed[tokens[tail[0]].start : tokens[tail[-1]].end]
    corrects = how["instead"] or how["meant"]
    # An "and" or a comma alone is seldom a sign of words left out.
    base = GUESS * (1 if any(how[name] for name in how.re.groupindex if name not in ("or", "words")) else 3)
    for cost, span in sorted(_spans(text, joint, tail, bool(corrects)), key=lambda pair: pair[0])[:_MOST_TRIED]:
        for other in read(head[: tokens[span.start].start] + phrase + head[tokens[span[-1]].end :]):
            if corrects:
                is_apart = span.stop < joint
                gaps = [(span.start, span.stop), (joint, tail.start)] if is_apart else [(span.start, tail.start)]
                dropped = tuple(Repair("skipped", *gap) for gap in gaps)
                yield Parse(other.claim, base + cost + other.cost, dropped)
                continue
            for one in read(head):
                if one.claim != other.claim and (claim := _joined(how, one.claim, other.claim)):
                    yield Parse(claim, base + cost + one.cost + other.cost, (Repair("supplied"),))


def _spans(text: Typed, joint: int, tail: range, anywhere: bool) -> Iterator[tuple[int, range]]:
    """The words that the tail may replace. The likelier are as long as it is, and begin and end as it does."""
    words = [at for at in range(joint) if text.tokens[at].text not in _SIGNS][-_FARTHEST:]
    for first, last in combinations_with_replacement(words, 2):
        starts, ends = (
            text.terminals[one] & text.terminals[other] for one, other in ((first, tail[0]), (last, tail[-1]))
        )
        if (change := abs(last + 1 - first - len(tail))) <= 2 and (starts or ends or (anywhere and not change)):
            yield 3 * change + 3 * (not starts) + 8 * (not ends) + (words[-1] - last) // 3, range(first, last + 1)


def _joined(how: re.Match[str], one: t.Part, other: t.Part) -> t.Part | None:
    if how["otherwise"]:
        if isinstance(one, t.Joined) and isinstance(other, t.Joined) and one.left == other.left:
            return a.either(a.both(one.left, one.right), a.both(a.negate(one.left), other.right))
        return None
    if how["not"] or how["barred"]:
        other = a.both(*(part for part in a.conjuncts(other) if part not in a.conjuncts(one)))
        return a.both(one, a.negate(other))
    return a.either(one, other) if how["or"] or how["allowed"] else a.both(one, other)
