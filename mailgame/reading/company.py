"""Who is to play, as a sentence has it: "just me and Lucy", "me vs ada", "without Jim"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mailgame.core.patterns import lazy
from mailgame.reading import titles
from mailgame.reading.mail_rows import is_common
from mailgame.reading.people import without_addresses
from mailgame.reading.small_words import any_of, listed
from mailgame.reading.writers import any_name, is_given_name

# Each person in the text is first put in braces, or in brackets if only their not being a common word speaks for it.
_KNOWN, _ANYONE = r"(?:\{[^{}]+\}|\b(?:me|myself|i)\b)", r"(?:\{[^{}]+\}|\[\w+\]|\b(?:me|myself|i)\b)"
_NOT = "(?:do|does|wo|ca|can|is|are)(?: ?not|n'?t)"
_VERSUS = r"(?:vs\.?|v|versus|against)"


def _list_of(person: str) -> str:
    return rf"(?:(?:{person}, ){{0,9}}{person},? (?:and|&|n|or) )?{person}"


_SEVERAL = rf"(?={_ANYONE},? (?:(?:and|&|n) )?{_ANYONE}){_list_of(_ANYONE)}"
_ALL_WHO_PLAY = lazy(
    rf"(?i){_list_of(_ANYONE)} {_VERSUS} {_list_of(_ANYONE)}|\b(?:just|only|between) (?:for )?{_SEVERAL}"
    rf"|\b(?:{_VERSUS}|(?:just|only) with|with (?:just|only)) {_list_of(_ANYONE)}"
    rf"|{_SEVERAL} (?:(?:can|could|will|wanna|(?:want|would like) to) )?(?:all |both )?play\b"
    rf"|{_KNOWN} (?:wants|would like) to play [^.!?{{}}]*(?:with|against) {_list_of(_KNOWN)}"
)
_SOME_WHO_PLAY = lazy(
    rf"(?i)\b(?:with|and|plus) {_list_of(_KNOWN)}(?: in)? (?:too|as well)"
    r"|\b(?:can|could|let) \{[^{}]+\} (?:play|join)\b|(?<!and )\{[^{}]+\} (?:wants|would like) to (?:play|join)\b"
    rf"(?![^.!?{{}}]*(?:with|against) \{{)|\b(?:add|include|bring in) {_list_of(_ANYONE)}"
)
_WITH = lazy(rf"(?i)(?:\b(?:with|for|it'?s|called|named|are) |\(|: ){_SEVERAL}|\bwith {_KNOWN}")
_LEFT_OUT = lazy(
    rf"(?i)\b(?:without|skip|minus|except|apart from|not(?: with| against)?|but no|leave out|leaving out) "
    rf"{_list_of(_KNOWN)}"
    rf"|\b(?:leave|count) {_list_of(_KNOWN)} out"
    rf"|{_list_of(_KNOWN)} (?:{_NOT} (?:want to |wanna |be )?(?:play|join)"
    r"|(?:is|are) (?:out|sitting (?:this one |it )?out)\b|(?:has|have) (?:had enough|gone|left))"
)
_RELATION = lazy(
    r"(?i)\b(?:my|our|his|her) (?:(?:little|big|younger|older|two|three|twin) )?"
    r"(?:[{\[]?[a-z-]+[\]}]?,? )??[{\[]([^{}\[\]]+)[\]}]"
)
_KIN_AND_NAME = lazy(rf"(?i)\{{({any_of('kin')})\}} \[(\w+)\]")
_PRONOUN = lazy(
    r"(?i)(\{[^{}]+\})([^{}]*?\b(?:without |skip |(?=s?he wants )))"
    r"(?:(?:his|her|their) (?:turn|go)|him|her|them|s?he)\b"
)
_SITS_OUT = lazy(r"(?i)each other|not me\b|\bi(?:'ll|'m| \w+)? (?:sit(?:ting)? (?:this one |it )?out|not playing)")
_PERSON = lazy(r"[{\[]([^{}\[\]]+)[\]}]")


class Company(NamedTuple):
    named: Sequence[str] = ()
    """Besides the writer."""
    left_out: Sequence[str] = ()
    is_whole: bool = False
    """It says that nobody else plays."""
    is_added: bool = False
    """They play as well as those who did."""
    has_writer: bool = True

    @property
    def is_pointed(self) -> bool:
        """Unlike the "with Tom" of any sentence."""
        return bool(self.left_out) or (bool(self.named) and (self.is_whole or self.is_added))


def _marked(text: str, known: Sequence[str]) -> str:
    def marked(word: re.Match[str]) -> str:
        name = word[0].title() if word[0].islower() else word[0]
        is_long = len(name) > 2 or word[0].istitle()
        is_rare = is_long and name.lower() not in listed("fillers", "pleases", "thanks") and is_given_name(name)
        is_name = is_rare and (name.lower() in listed("given_names") or not is_common(name))
        is_name &= name.lower() not in titles.short_names()
        return f"{{{name}}}" if word["known"] else f"[{name}]" if is_name else word[0]

    words = rf"(?i)(?<![\w'])(?:(?P<known>{any_name(known)}|{any_of('kin')})|(?!{_NOT}\b|wanna)[^\W\d_]+)(?![\w'])"
    text = re.sub(words, marked, re.sub(r"[{}\[\]]| \((?![^()]* and )[^()]{0,40}\)", "", without_addresses(text)))
    return _PRONOUN.sub(r"\1\2\1", _RELATION.sub(r"{\1}", _KIN_AND_NAME.sub(r"{\2}", text)))


def fellow_players(text: str, writer: str) -> list[str]:
    """Everyone else whom a mail introduces, if it is for them all: "We are Jo and Sam", "me and my wife Jean"."""
    if not re.search(r"(?i)\b(?:we|us|together|me and|and (?:me|i))\b", text):
        return []
    described = re.findall(r"\{([^{}]+)\}", _marked(text, [writer]))
    names = dict.fromkeys([*company_in(text, [writer]).named, *described])
    return [name for name in names if name.isalpha() and name not in writer.split() and name not in listed("kin")]


def company_in(text: str, known: Sequence[str]) -> Company:
    text = _marked(text, known)
    left_out = [name for found in _LEFT_OUT.findall(text) for name in _PERSON.findall(found)]
    text = _LEFT_OUT.sub("", text)
    added, whole = _SOME_WHO_PLAY.search(text), _ALL_WHO_PLAY.search(text)
    if not (found := added or whole or _WITH.search(text)):
        return Company(left_out=left_out)
    is_match = re.fullmatch(rf"(?i)between .*|.+ {_VERSUS} .*", found[0]) or _SITS_OUT.search(text)
    has_writer = not is_match or bool(re.search(r"(?i)\b(?:me|myself|i)\b", found[0]))
    return Company(_PERSON.findall(found[0]), left_out, found is whole, found is added, has_writer)
