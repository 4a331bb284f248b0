"""What a player's regular expression says of the whole experiment."""

import re
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct

from mailgame.core.said import said
from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.automaton import automaton
from mailgame.laws.exceptions import NotUnderstood
from mailgame.laws.worlds import world as world_named

_SAME = t.Like("piece", "=")
_ENDS_ALIKE = a.some(t.Pieces(a.nth(1)), t.Related("later", a.nth(-1), _SAME))
# An automaton has no back-references, but the usual ones say what the language can say in other ways.
_BACK_REFERENCES: dict[str, t.Part] = {
    r".*(.)\1.*": t.Not(t.Ordered("piece", "!=")),
    r".*(.)\1+.*": t.Not(t.Ordered("piece", "!=")),
    r".*(.).*\1.*": a.some(t.Pieces(), t.Related("elsewhere", like=_SAME)),
    r"(.).*\1": _ENDS_ALIKE,
    r"(.)(.*\1)?": a.some(t.Pieces(a.nth(1)), t.Related("anywhere", a.nth(-1), _SAME)),
    r"(.).*\1.*": a.some(t.Pieces(a.nth(1)), t.Related("later", like=_SAME)),
    r"(.)\1.*": a.some(t.Pieces(a.nth(1)), t.Related("next", like=_SAME)),
    r".*(.)\1": a.some(t.Pieces(a.nth(-1)), t.Related("previous", like=_SAME)),
    r"(.)\1*": t.Ordered("piece", "="),
    r"(.+)\1": t.Shape("doubled"),
    r"(.*)\1": t.Shape("doubled"),
    r"(.+)\1+": t.Shape("periodic"),
    **{
        rf".*(.){repeat}.*": a.some(t.Groups(), t.Holds(t.LENGTH, t.Range(times + 1, None)))
        for times in range(2, 6)
        for repeat in (r"\1" * times, rf"\1{{{times}}}", rf"\1{{{times},}}")
    },
}


class Regex(Struct, frozen=True):
    """`use` says how the pattern was given: between slashes, bare, or to a function that says where to look."""

    text: str
    use: Literal["slashes", "bare", "search", "start", "whole"]


def regex_readings(regex: Regex, world: str) -> list[t.Part]:
    if not world_named(world).alphabet:
        raise NotUnderstood(said("laws.not_a_string", world=world), suggestions=world_named(world).samples[:1])
    text, use = regex.text, regex.use
    anchored = any(each.startswith("^") or each.endswith("$") for each in _branches(text))
    stretchy = re.search(r"[*+]|,\}", text)
    uses = [use]
    if anchored and use in ("slashes", "bare"):
        uses = ["search"]
    elif use == "bare":
        uses = ["whole"] if stretchy else ["whole", "search"]
    elif use == "slashes":
        # A repeat at the edge adds nothing to a search, so its writer may have meant the whole.
        uses = ["search", "whole"] if re.search(r"[*+]$|^(\w|\[[^]]*\]|\([^()]*\))[*+]", text) else ["search"]
    return [_claim(text, each, world) for each in uses]


def _depths(text: str) -> list[int]:
    """How many brackets are open after each symbol."""
    return list(accumulate((symbol == "(") - (symbol == ")") for symbol in text))


def _branches(text: str) -> list[str]:
    bars = [at for at, depth in enumerate(_depths(text)) if text[at] == "|" and not depth]
    return [text[start + 1 : end] for start, end in pairwise([-1, *bars, len(text)])]


def _claim(text: str, use: str, world: str) -> t.Part:
    whole = []
    for branch in _branches(text):
        left = "" if branch.startswith(("^", ".*")) or use != "search" else ".*"
        right = "" if branch.endswith(("$", ".*")) or use == "whole" else ".*"
        whole.append(left + branch.removeprefix("^").removesuffix("$") + right)
    regex = "|".join(whole)
    first, *_, last = world_named(world).alphabet
    anything = rf"\\w|\[{first}-{last}\]" + r"|\\d|\[01\]" * (world_named(world).alphabet == t.DIGITS)
    if known := _BACK_REFERENCES.get(re.sub(anything, ".", regex)):
        return known
    if regex[:1] + regex[-1:] == "()" and "|" in regex and all(_depths(regex[:-1])):
        regex = regex[1:-1].removeprefix("?:")
    automaton(regex, world_named(world).alphabet)
    return t.Matches(regex)
