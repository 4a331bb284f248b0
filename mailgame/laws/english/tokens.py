"""Cuts a theory into tokens. Every word and sign that was typed is in one; contractions are written out."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from mailgame.laws.notation import read_term
from mailgame.laws.notation.regexes import Regex
from mailgame.laws.worlds import World


class Token(NamedTuple):
    text: str
    start: int  # where in the theory it was typed
    end: int
    kind: Literal["word", "quoted", "regex", "code"] = "word"
    value: Any = None


_SIGNS = str.maketrans(
    {
        **dict.fromkeys("‘’‚′´", "'"),
        **dict.fromkeys("“”„«»″", '"'),
        **dict.fromkeys("‐‑−", "-"),
        **dict.fromkeys("–—", "-"),
        **dict.fromkeys("→⇒⟹", "=>"),
        **dict.fromkeys("↔⇔⟺", "<=>"),
        **dict.fromkeys("\u200b\u200c\u200d\ufeff\u00ad\ufe0f", ""),
        **{"≥": ">=", "≤": "<=", "≠": "!=", "∧": "&&", "∨": "||", "¬": "!", "⊕": " xor ", "×": "*", "·": "*"},
        **{"∈": " in ", "∉": " not in ", "∀": " forall ", "∃": " exists ", "∅": "{}"},
    }
)
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'m": "am", "'s": "'s"}
_AUXILIARIES = "is are was were has have had does do did must should need would could"
_WRITTEN_OUT = {
    **{f"{verb}nt": f"{verb} not" for verb in _AUXILIARIES.split()},
    **{f"{word}s": f"{word} 's" for word in ("it", "there", "that", "here", "everything", "nothing")},
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **{"im": "i am", "ive": "i have", "youre": "you are", "youve": "you have", "theyre": "they are"},
    **{"theyve": "they have", "gotta": "got to", "gonna": "going to", "atleast": "at least", "atmost": "at most"},
    **{"eachother": "each other", "aswell": "as well", "w/": "with", "w/o": "without", "thru": "through"},
    **{"color": "colour", "colors": "colours", "colored": "coloured", "center": "centre", "zeroes": "zeros"},
    **{
        "neighbor": "neighbour",
        "neighbors": "neighbours",
        "neighboring": "neighbouring",
        "ur": "you are",
        "diff": "different",
    },
    **{"->": "=>", "-->": "=>", "==>": "=>", "<->": "<=>", "===": "=", "==": "=", "!==": "!=", "<>": "!="},
    **{"=<": "<=", "=/=": "!=", "&": "and", "&&": "and", "||": "or", "i.e.": "ie", "e.g.": "eg", "i.e": "ie"},
}
_TOKEN = re.compile(
    r"""(?P<slashes>(?<![^\s:=~(])/(?=\S)(?:\\.|[^/\s\\])+/[gi]{0,2}(?![\w/]))
    |(?<!\w)(?P<quote>["'`])(?P<quoted>[^\s"'`]+?)[.,]??(?P=quote)(?P<plural>'?s\b)?(?!\w)
    |(?P<affix>(?<![\w)])-[a-z]{2,}\b)
    |(?P<stop>(?:[.?…]|!(?![\w(=]))+(?!(?<=\d\.)\d)|[:;]-?[)DP](?=\s|$)
        |[\U0001f600-\U0001f644\U0001f910-\U0001f92f🙏🙌👍🎉✨][\U0001f3fb-\U0001f3ff]?)
    |(?P<digits>\d+)(?P<suffix>s|x)\b
    |(?P<word>i\.e\b\.?|e\.g\.|w/o\b|w/(?!\w)|\d+\.\d+|\w+(?:'[a-z]+)?)(?P<hyphen>-(?=[a-z]{2})|(?<=[a-z]{2})-(?=[a-z]))?
    |<=>|<->|-->|==>|===|!==|=/=|[<>=!]=|=[<>~]|->|<>|&&|\|\||\S""",
    re.VERBOSE | re.IGNORECASE,
)
_PATTERN_SIGN = re.compile(r"^\^.|.\$$|[\w.)]\*(?:$|[01.(\[)])|\.[+{]|[)\]][*+?{\[]|\w\{|\\1|^\[\^|^\(?[01]+\+[01]+\+")
_ANNOUNCERS = {"matches", "match", "matching", "regex", "regexp", "expression", "=~", "form"}


def plain(text: str) -> str:
    """The text in plain signs, on one line, without quotes or emphasis around the whole."""
    text = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹])", "^", text)  # or 2⁸ would become 28
    text = " ".join(unicodedata.normalize("NFKC", text.replace("´", "'")).translate(_SIGNS).split())
    while (found := re.fullmatch(r"""(["'`]|\*\*)(.+ .+?)[.!]?\1[.!]?""", text)) and found[1] not in found[2]:
        text = found[2].strip()
    return re.sub(r"(?<!\S)\*{1,2}([a-zA-Z][a-zA-Z ]+)\*{1,2}(?![^\s.,!])", r"\1", text)


def tokenise(text: str, world: World) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while found := _TOKEN.search(text, at):
        start = found.start()
        announced = any(token.text in _ANNOUNCERS for token in tokens[-2:] if tokens[-1].text in (token.text, ":"))
        tokens += _bare_pattern(text, start, world, announced) or _code(text, start, world) or _words(found, world)
        at = tokens[-1].end
    return tokens


def stretches(tokens: Sequence[Token], stops: Iterable[str]) -> list[range]:
    """The tokens between each of these signs and the next."""
    cuts = [-1, *(at for at, token in enumerate(tokens) if token.text in [*stops]), len(tokens)]
    return [range(start + 1, end) for start, end in pairwise(cuts)]


def _bare_pattern(text: str, start: int, world: World, announced: bool) -> list[Token]:
    chunk = text[start:].split(" ", 1)[0]
    if chunk.isalnum() or (start and text[start - 1] not in " :"):
        return []
    chunk = re.sub(r"(?<![.])\.$|[,;]$", "", chunk)
    if chunk.count(")") > chunk.count("("):
        chunk = chunk.removesuffix(")")
    if (announced or _PATTERN_SIGN.search(chunk)) and _is_pattern(chunk, world):
        return [Token("‹pattern›", start, start + len(chunk), "regex", Regex(chunk, "bare"))]
    return []


def _is_pattern(text: str, world: World) -> bool:
    symbols = "".join(world.alphabet)
    part = rf"[{symbols}.^$()|*+?]|\[\^?[{symbols}-]+\]|\{{\d*,?\d*\}}|\\[1dw]|\?:"
    return bool(symbols and text.strip(symbols) and re.fullmatch(f"(?:{part})+", text)) and (
        text.count("(") == text.count(")")
    )


def _code(text: str, start: int, world: World) -> list[Token]:
    term = read_term(text, start, world.name)
    return [Token("‹code›", start, term[0], "code", term[1])] if term else []


def _lower(pattern: str) -> str:
    """Its escapes keep their case, which may turn their meaning round."""
    return re.sub(r"(?<!\\)\w", lambda letter: letter[0].lower(), pattern)


def _words(found: re.Match[str], world: World) -> list[Token]:
    start, end = found.span()
    if found["slashes"]:
        return [Token("‹pattern›", start, end, "regex", Regex(_lower(found[0][1 : found[0].rindex("/")]), "slashes"))]
    if inner := _lower(found["quoted"] or found["affix"] or ""):
        if _is_pattern(inner, world):
            return [Token("‹pattern›", start, end, "regex", Regex(inner, "bare"))]
        quoted = Token("‹quoted›", start, end, "quoted", inner.strip("-"))
        return [quoted, Token("-s", start, end)] if found["plural"] else [quoted]
    word = (found["word"] or found[0]).lower()
    if found["stop"]:
        word = "."
    elif found["digits"]:
        word = f"{found['digits']} {'-s' if found['suffix'] in 'sS' else 'times'}"
    elif word not in _WRITTEN_OUT and (ending := next(filter(word.endswith, _ENDINGS), "")):
        word = f"{word.removesuffix(ending)} {_ENDINGS[ending]}"
    return [Token(each, start, end) for each in written_out(word).split()]


def written_out(phrase: str) -> str:
    words = phrase.split()
    return " ".join(map(_WRITTEN_OUT.get, words, words))
