"""Cuts a theory into tokens in one spelling: lower case, no contractions, plain signs."""

import re
import unicodedata
from typing import Any, Literal, NamedTuple

from mailgame.laws.notation import read_term
from mailgame.laws.notation.regexes import Regex


class Token(NamedTuple):
    text: str  # for a literal, a mark that no phrase of the grammar has
    raw: str
    at: int
    kind: Literal["word", "quoted", "plural", "regex", "code"] = "word"
    value: Any = None


_SIGNS = str.maketrans(
    {
        **dict.fromkeys("‘’‚′´", "'"),
        **dict.fromkeys("“”„«»″", '"'),
        **dict.fromkeys("‐‑−", "-"),
        **dict.fromkeys("–—", " - "),
        **dict.fromkeys("→⇒⟹", "=>"),
        **dict.fromkeys("↔⇔⟺", "<=>"),
        **dict.fromkeys("\u200b\u200c\u200d\ufeff\u00ad", ""),
        **{"≥": ">=", "≤": "<=", "≠": "!=", "∧": "&&", "∨": "||", "¬": "!", "⊕": " xor ", "×": "*", "·": "*"},
        **{"∈": " in ", "∉": " not in ", "∀": " forall ", "∃": " exists ", "∅": "{}"},
    }
)
_RESPELT = {
    **{f"{verb}n{mark}t": f"{verb} not" for mark in ("'", "") for verb in ("is", "are", "has", "have", "does", "do")},
    **{f"{verb}n{mark}t": f"{verb} not" for mark in ("'", "") for verb in ("must", "should", "need", "would", "could")},
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **{"there's": "there is", "theres": "there is", "it's": "it is", "that's": "that is", "thats": "that is"},
    **{"i'm": "i am", "im": "i am", "you're": "you are", "they're": "they are", "here's": "here is"},
    **{"i'd": "i would", "i'll": "i will", "i've": "i have", "it'll": "it will", "you'll": "you will"},
    **{"you've": "you have", "let's": "let us", "what's": "what is", "gotta": "got to", "gonna": "going to"},
    **{"color": "colour", "colors": "colours", "colored": "coloured", "multicolored": "multicoloured"},
    **{"neighbor": "neighbour", "neighbors": "neighbours", "neighboring": "neighbouring", "center": "centre"},
    **{"i.e.": "ie", "i.e": "ie", "e.g.": "eg", "e.g": "eg", "etc.": "and so on", "etc": "and so on"},
    **{"w/": "with", "w/o": "without", "atleast": "at least", "atmost": "at most", "zeroes": "zeros"},
    **{"->": "=>", "-->": "=>", "==>": "=>", "<->": "<=>", "===": "==", "!==": "!=", "<>": "!=", "=/=": "!="},
    **{"=<": "<=", "..": ". .", "diff": "different", "consec": "consecutive", "ltrs": "letters"},
    **{"incl": "inclusive", "vs.": "vs", "min.": "min", "max.": "max", "divisable": "divisible", "nums": "numbers"},
    **{
        "eachother": "each other",
        "aswell": "as well",
        "thru": "through",
        "everythings": "everything is",
        "cos": "because",
    },
    **{
        "denary": "decimal",
        "akhtbn": "it succeeds",
        "alot": "a lot",
        "wanna": "want to",
        "youre": "you are",
        "theyre": "they are",
        "ive": "i have",
    },
    **{
        "btwn": "between",
        "b/w": "between",
        "yel": "yellow",
        "grn": "green",
        "blu": "blue",
        "lg": "large",
        "sm": "small",
    },
    **{
        "cnt": "count",
        "val": "value",
        "dbl": "double",
        "adj": "adjacent",
        "nothing's": "nothing is",
        "ltr": "letter",
        "vwls": "vowels",
        "whilst": "while",
        "amongst": "among",
    },
    **{
        f"{who}'{short}": f"{who} {verb}"
        for who in ("we", "they", "you", "it", "that", "there", "he", "she", "who")
        for short, verb in (("re", "are"), ("ve", "have"), ("ll", "will"), ("d", "would"))
    },
    **{f"{verb}n{mark}t": f"{verb} not" for mark in ("'", "") for verb in ("was", "were", "did")},
    **{"ain't": "is not", "aint": "is not", "hafta": "have to", "theyve": "they have", "youve": "you have"},
    **{"noughts": "zeros", "nowt": "nothing", "owt": "anything", "pls": "please", "plz": "please", "thx": "thanks"},
    **{"occurences": "occurrences", "occurence": "occurrence", "lenght": "length", "palindrom": "palindrome"},
}
_TOKEN = re.compile(
    r"""(?P<slashes>(?<![^\s:=~(])/(?=\S)(?:\\.|[^/\s\\])+/[gi]{0,2}(?![\w/]))
    |(?<!\w)r?(?P<quote>["'`])(?P<quoted>[^\s"'`]+?)[.,]??(?P=quote)(?P<plural>'?s\b)?(?!\w)
    |(?P<ending>(?<![\w)])-[a-z]{2,}\b|\b[a-z]{2,3}-(?![\w(]))
    |(?P<word>i\.e\b\.?|e\.g\b\.?|(?:etc|vs)\.|(?:min|max)\.(?=\ \d)|w/o\b|w/(?!\w)
        |\d+\.\d+|\d+(?=x\b)|\w+(?:'[a-z]+)?'?)
    |(?P<sign>\.{3,}|\.\.|<=>|<->|-->|==>|===|!==|=/=|[<>=!]=|=[<>~]|->|<>|&&|\|\||\S)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_PATTERN = {
    "bits": re.compile(r"(?:[01.^$()|*+?]|\[\^?[01]+\]|\{\d*,?\d*\}|\\[1dw]|\?:)+"),
    "words": re.compile(r"(?:[a-z.^$()|*+?]|\[\^?[a-z-]+\]|\{\d*,?\d*\}|\\[1w]|\?:)+"),
}
_PATTERN_SIGN = {
    "bits": re.compile(r"^\^.|.\$$|[01.)]\*(?:$|[01.(\[)]|\^)|\)[+?{]|\]|[01]\{|\\1|^\(?[01]+\+[01]+\+"),
    "words": re.compile(r"^\^.|.\$$|\.[*+{]|\][*+?{\[]|\\1|^\[\^"),
}
# Faces and hands only: a cross or a coloured square may be part of the law.
_SMILES = re.compile(
    "[\U0001f600-\U0001f644\U0001f910-\U0001f92f\U0001f970-\U0001f97a\U0001f9d0🙏🙌👀👍💀💡🎉✨🔥][\U0001f3fb-\U0001f3ff\ufe0f]?"
)
_ANNOUNCERS = {"matches", "match", "matching", "regex", "regexp", "expression", "fullmatch", "=~", "form"}


def plain(text: str) -> str:
    """The text in plain signs, on one line, without quotes or emphasis around the whole."""
    text = _SMILES.sub(" . ", re.sub(r" [:;]-?[DP]\s*$", " .", text))
    text = " ".join(unicodedata.normalize("NFKC", text.replace("´", "'")).translate(_SIGNS).split())
    while (found := re.fullmatch(r"""(["'`]|\*\*)(.+ .+?)[.!]?\1[.!]?""", text)) and found[1] not in found[2]:
        text = found[2].strip()
    # "{w : ...}" and "|w|_1", as a mathematician writes them.
    text = re.sub(r"(?i)^(?:the language is |l ?= ?)?\{ ?[swx](?: +in +\S+)? ?[:|] (.*)\}\.?$", r"\1", text)
    text = re.sub(r"\|[swx]\|_?([01])\b|#_([01])\([swx]\)", r"count(\1\2)", text)
    return re.sub(r"(?<!\S)\*{1,2}([a-zA-Z][a-zA-Z ]+)\*{1,2}(?![^\s.,!])", r"\1", text)


def tokenise(text: str, world: str) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while found := _TOKEN.search(text, at):
        start = found.start()
        announced = any(token.text in _ANNOUNCERS for token in tokens[-2:] if tokens[-1].text in (token.text, ":"))
        new = (
            _bare_pattern(text, start, world, announced) or _code(text, start, world) or _plain(found, world, announced)
        )
        tokens += new
        at = max(found.end(), start + len(new[0].raw)) if new else found.end()
    return tokens


def _bare_pattern(text: str, start: int, world: str, announced: bool) -> list[Token]:
    if world not in _PATTERN or (start and text[start - 1] not in " :"):
        return []
    chunk = re.sub(r"(?<![.])\.$|[,;]$", "", text[start:].split(" ", 1)[0])
    if chunk.count(")") > chunk.count("("):
        chunk = chunk.removesuffix(")")
    if not _is_pattern(chunk, world, announced):
        return []
    return [Token("‹pattern›", chunk, start, "regex", Regex(chunk, "bare"))]


def _is_pattern(text: str, world: str, announced: bool) -> bool:
    if world not in _PATTERN or not _PATTERN[world].fullmatch(text) or text.count("(") != text.count(")"):
        return False
    return bool(_PATTERN_SIGN[world].search(text) or (announced and re.search(r"[^a-z01]", text)))


def _code(text: str, start: int, world: str) -> list[Token]:
    term = read_term(text, start, world)
    return [Token("‹code›", text[start : term[0]], start, "code", term[1])] if term else []


def _plain(found: re.Match[str], world: str, announced: bool) -> list[Token]:
    raw, start = found[0], found.start()
    if found["slashes"]:
        return [Token("‹pattern›", raw, start, "regex", Regex(raw[1 : raw.rindex("/")].lower(), "slashes"))]
    if inner := (found["quoted"] or (found["ending"] or "").strip("-")).lower():
        if inner.strip("-").isalnum():
            return [Token("‹quoted›", raw, start, "plural" if found["plural"] else "quoted", inner.strip("-"))]
        if _is_pattern(inner, world, True):
            return [Token("‹pattern›", raw, start, "regex", Regex(inner, "bare"))]
        return [Token(raw, raw, start)]
    word = re.sub(r"^soo+$", "so", raw.lower())
    if word == "-" and _is_hyphen(found.string, start):
        return []
    if word in ('"', "`") or (word == "'" and not found.string[start + 1 : start + 2].isdigit()):
        return []
    if word == "?" or (word == "!" and not re.match(r"[\w(]", found.string[start + 1 : start + 2])):
        word = "."
    elif word.startswith("..."):
        word = "and so on" if re.search(r"\d(st|nd|rd|th)?,? ?$", found.string[:start]) else "."
    elif re.fullmatch(r"(\w|[01]+)'s", word):
        return [Token("‹quoted›", raw, start, "plural", word[:-2])]
    elif word not in _RESPELT:
        # A possessive reads as "is" does: "the word's length", "the length's even".
        if not re.search(r"(?i)\b(?:first|second|third|last|middle|each|every) $", found.string[:start]):
            word = re.sub(r"(?<=one|ero)'s$", "s", word)
        word = re.sub(r"(?<=s)'$", "", word).replace("'s", " is")
    return [Token(each, raw, start) for each in _RESPELT.get(word, word).split()]


def _is_hyphen(text: str, at: int) -> bool:
    """As in "second-to-last" and "3-letter", but not "a-m", "3-5" or "length-1"."""
    before, after = re.search(r"\w*$", text[:at]), re.match(r"\w*", text[at + 1 :])
    assert before and after
    if before[0].lower() == "non" or (before[0].lower() in ("size", "all", "base") and after[0]):
        return True
    return bool(before[0] and after[0][:1].isalpha() and (len(before[0]) > 1 or len(after[0]) > 1))
