"""Respells JavaScript, logic and pseudocode as one Python expression.

Python has no operator looser than `or`, so `a => b` becomes `a if _implies else b`, and so do `iff`, `xor` and `? :`.
"""

import re

from mailgame.laws.notation.terms import need

QUANTIFIER = re.compile(
    r"(?:(?P<all>for ?all|for every|for each)|(?:there )?exists(?: an?(?= \w\w))?|for some) "
    r"(?:(?P<tie>\w+) pairs? |maximal )?(?:(?P<noun>[a-z]{3,}) ?)?"
    r"(?P<open>\()?(?P<names>\b[a-z](?: ?(?:,|<|!=) ?[a-z])*\b)?(?(open)\))(?: of (?P<of>\w+))?(?: in (?P<in>\w+))?"
    r" ?(?:[:,]|\. |(?=\()|(?(all)(?!)|(?:with|where|such that)\b))",
    re.I | re.A,
)
_TOKEN = re.compile(
    r"""\ *(?:r?(?P<quote>['"])(?P<text>[^'"]*)(?P=quote)
    |(?<![\w)\]])(?<![\w)\]]\ )/(?P<regex>[^/\s]+)/[gi]{0,2}
    |(?<=\w\()(?P<arrow>\w+|\(\w+\))\ ?=>
    |(?:\|[swx]\|_?|\#_)(?P<symbol>[a-z01])\b(?:\([swx]\))?|\#(?P<counted>\w+)(?![\w(])
    |(?P<plain>(?:reverse|default)\ ?=(?!=)|new\ Set\b|\[\.\.\.|\d+\.\d+|\w+|<=>|<->|[=!]==|==>|[<>=!]=|<>|[-=]>
        |&&|\|\||//|[-+*/%<>=!~&|^?:,.()\[\]{}∩⊆⊇]))""",
    re.I | re.A | re.X,
)
_SAME = {"&&": "and", "||": "or", "=": "==", "===": "==", "!==": "!=", "<>": "!=", "mod": "%", "div": "//"}
_SAME |= {"∩": "&", "⊆": "<=", "⊇": ">=", "new set": "set", "true": "True", "false": "False", "null": "none"}
_LOOSE = dict.fromkeys(("=>", "->", "==>", "implies", "then", "?"), "implies")
_LOOSE |= {"<=>": "iff", "<->": "iff", "iff": "iff", "xor": "xor"}
_OPENERS = {"(": ("(", ")"), "[": ("[", "]"), "{": ("{", "}"), "[...": ("list(", "]"), "|": ("_bars(", "|")}
_AFTER_OPERAND = re.compile(r"""(?!(?:and|or|not|in|is|if|else)$)\w+|.*[)\]}'"\d]""")


class _Bracket:
    def __init__(self, closer: str, ending: str) -> None:
        self.closer, self.ending = closer, ending
        self.joints: list[str] = []  # since the last quantifier or `if`


def python(text: str, swapped: bool) -> str:
    """With `swapped`, "and" and "or" change places, which is how to make "or" bind the tighter."""
    text = re.sub(r"(?i)\b(?:output|return) (?=(?:true|false)\b)", "", text)
    text = re.sub(r"^(.+)≡(.+)\(mod (\d+)\)$", r"((\1) - (\2)) % \3 == 0", text).strip()
    out, brackets, at = ["("], [_Bracket("", ")")], 0
    while at < len(text):
        need(len(brackets) < 20 and len(out) < 300)
        found = QUANTIFIER.match(text, at + (text[at] == " ")) or _TOKEN.match(text, at)
        if found is None:
            return ""
        at, inner, after_operand = found.end(), brackets[-1], _AFTER_OPERAND.fullmatch(out[-1])
        word = (found.groupdict().get("plain") or "").lower()
        if found.re is QUANTIFIER or (word == "if" and not after_operand):
            # Each reaches as far to the right as it can.
            opening, ending = ("(", ")") if word else _quantifier(found)
            out.append(opening)
            inner.ending, inner.joints = ending + inner.ending, ["if"] if word else []
        elif not word:
            out.append(_literal(found))
        elif word == inner.closer and (after_operand or word != "|"):
            out.append(brackets.pop().ending)
        elif word in _OPENERS and not (word == "|" and after_operand):
            opening, closer = _OPENERS[word]
            out.append(opening)
            brackets.append(_Bracket(closer, closer if opening == word else ")"))
        elif word in _LOOSE or (word in ("else", ":") and {"then", "?"} & set(inner.joints)):
            inner.joints.append(word)
            out += ["if", f"_{_LOOSE.get(word, 'otherwise')}", "else"]
        elif word == "!":
            need(not after_operand)
            out.append("+~")
        else:
            need(word not in ")]}")
            word = _SAME.get(word) or _name(found["plain"])
            inner.joints += [word] * (word in ("and", "or"))
            out.append({"and": "or", "or": "and"}.get(word, word) if swapped else word)
        loose = [joint for joint in inner.joints if joint not in ("and", "or")]
        # Languages disagree on how any other mixture binds.
        need(loose != ["then"])
        need(loose in (["if"], ["if", "then"], ["if", "then", "else"], ["?", ":"]) or len(loose) < 2)
        need("xor" not in loose or inner.joints == loose)
        need(loose not in (["if"], ["?"]) or (at < len(text) and inner in brackets))
    need(len(brackets) == 1)
    return " ".join([*out, brackets[0].ending])


def _name(word: str) -> str:
    need(not word.startswith("_"))
    if re.fullmatch(r"0\d+|\d{8,}", word):
        return repr(word)
    word = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", word).lower()
    return f"_{word}" if re.fullmatch(r"\d+[a-z_]\w*", word) else word


def _literal(found: re.Match[str]) -> str:
    if found["arrow"]:
        return f"lambda {found['arrow'].strip('()').lower()}:"
    if found["symbol"] or found["counted"]:
        return f"count({repr(found['symbol']) if found['symbol'] else _name(found['counted'])})"
    text = (found["regex"] or found["text"]).replace("\\\\", "\\")
    need(not re.search(r"\\[A-Z]", text))
    return f"_regex({text.lower()!r})" if found["regex"] else repr(text.lower())


def _quantifier(found: re.Match[str]) -> tuple[str, str]:
    """What goes before and after the body, to make a generator of it."""
    noun, names = (found["noun"] or "").lower(), re.findall(r"\w|<|!=", (found["names"] or "").lower())
    need((noun or names) and (noun or not found["of"]))
    source = _name(found["in"] or "") or "_unsaid"
    if noun:
        arguments = [_name(each) for each in (found["in"], found["of"]) if each]
        source = f"{noun.removesuffix('s')}s({', '.join(arguments)})"
    variables = [name for name in names if name.isalpha()] or [noun]
    need(len(variables) == len(set(variables)) < 3)
    loops = "".join(f" for {name} in {source}" for name in variables)
    if names[1:] != variables[1:]:
        loops += f" if {' '.join(names)}"
    if len(variables) == 2 or found["tie"]:
        loops += f" if {(found['tie'] or '_pair').lower()}({', '.join(variables)})"
    return f"{'all' if found['all'] else 'any'}((", f"){loops})"
