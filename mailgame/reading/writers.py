"""How a mail says who wrote it: "This is Tom", or a signature. What to believe is left to the club."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mailgame.core.patterns import lazy
from mailgame.core.wordlist import dictionary
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.manners import Manner, looks_like_name, manner_of
from mailgame.reading.small_words import any_of, listed
from mailgame.reading.times import NUMBER_WORDS

_MOST_LINES, _LONGEST_LINE = 50, 200
_NAME = r"[^\W\d_][\w'-]{0,20}(?: [^\W\d_][\w'-]{0,20})?"
_SEVERAL = lazy(r"(?i) (?:&|and|\+) |^the \w+s$|\b(?:famil(?:y|ie|le|ia)|household|casa)\b")
_FIRST_NAMES = lazy(r"(\w+)(?=,| (?:&|and|\+) )|(?<= [&+] )(\w+)|(?<= and )(\w+)")
_SIGNED = lazy(
    rf"(?P<rest>.*[.!?] )??(?:[-~]+ ?|(?P<thanks>(?i:{any_of('thanks')}|cheers|ta), )"
    rf"|(?i:(?:{any_of('before_farewells')} )*(?:love|regards|wishes|yours|from)(?: from)?,? ))?"
    rf"(?P<name>{_NAME}?)(?: [xX]+)*\.?"
)
_MAY_INTRODUCE = lazy(r"(?i)\b(?:i am|i'?m|this is|it'?s|here|again)\b")
_KISSES = lazy(r"[xX ]+|\W+")
_LAUGHTER = lazy(r"(?i)(?:h[aeio]|l+o+l|hm+|xx|woo|hoo|ya+y|oo+|aa+)+h?")
REPORTED = (
    "(?:says|said|thinks|reckons|guesses|predicts|plays|picks|chooses|wants|would like|goes|tries|bets|leads|follows"
    "|puts|takes|keeps|writes|crosses|discards|throws|probes)"
)
_ROLL_CALL = lazy(
    r"(?i)\bme \((?P<own>\w+)\)|\b(?:we are|we'?re|our names are|(?P<count>\w+) of us(?: here| are)?)[ ,:(-]+"
    r"(?P<names>(?:[\w-]+, ){0,10}[\w-]+(?:,? and | & |, )[\w-]+)(?!['\w]| (?!and |here)\w)"
)


class Claim(NamedTuple):
    line: str
    """As it was typed."""
    name: str
    rest: str
    """What else the line says."""
    is_firm: bool = True
    """It can hardly be anything else. "Jo here" may be the weather, and "Thanks, Jo" may thank her."""


def is_given_name(text: str) -> bool:
    """Unlike "Ready", "Raining" and "Haha"."""
    first = text.partition(" ")[0].lower()
    is_word = first in dictionary() or _LAUGHTER.fullmatch(first)
    return looks_like_name(text) and (not is_word or first in listed("given_names") or text in listed("kin"))


def stands_for_several(name: str) -> bool:
    """As do "Harold & Margaret Hartley" and "The Millers"."""
    return bool(_SEVERAL.search(name))


def first_names_in(name: str) -> list[str]:
    return ["".join(found) for found in _FIRST_NAMES.findall(name)] if stands_for_several(name) else []


def roll_call(lines: Sequence[str]) -> list[str]:
    """Names of which the writer's is one: "we are Jo and Sam", "3 of us: Jo, Sam and Mum", or just "me (Jo)"."""
    for found in _ROLL_CALL.finditer("\n".join(_clean(line)[: _LONGEST_LINE * 10] for line in lines)):
        names, count = re.split(",? and | & |, ", found["own"] or found["names"]), (found["count"] or "all").lower()
        given = [name for name in names if is_given_name(name.title())]
        is_whole = str(NUMBER_WORDS.get(count, count)) in ("all", str(len(names)))
        if given and is_whole and all(name in given or name.istitle() for name in names):
            return [name.title() if name.islower() else name for name in names]
    return []


def own_lines(typed: str) -> list[str]:
    """What follows `say` is talk."""
    return re.sub(r"(?im)^say\b.*(?:\n.+)*", "say", typed).splitlines()[:_MOST_LINES]


def _clean(line: str) -> str:
    return plain(tidy(line))


def any_name(known: Sequence[str]) -> str:
    names = {*known, *(name.partition(" ")[0] for name in known if not stands_for_several(name))}
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def introductions(lines: Sequence[str], known: Sequence[str]) -> Iterator[Claim]:
    """At the start of a sentence. A name that is `known` may be of any shape, and needs no stop after it."""
    if not (lines := [line for line in lines if _MAY_INTRODUCE.search(_clean(line))]):
        return  # The pattern differs for each household, and is slow to compile.
    name = "|".join([*(re.escape(each) for each in known if not re.fullmatch(_NAME, each)), _NAME])
    met = any_name(known)
    pattern = re.compile(
        r"(?i)(?:^|(?<=[.!] ))(?:(?:hi|hello|hey)(?: there)?[,!.]? )?"
        rf"(?:(?:i am|i'?m):? (?!not )(?P<firm>{name})"
        rf"|(?:this is|(?:^|(?<=^hi )|(?<=^hi, ))it'?s) (?P<this>{name})|(?P<here>{name}) here)"
        r"(?: again)?(?:[.,:;!]+(?: |\Z)| - | and |\Z)"
        rf"|^(?:(?:hi|hey),? )?(?:(?:i am|i'?m|this is|it'?s) ({met})(?: here)?|({met}) here) "
        rf"(?!(?:is(?! it)|has|who|{REPORTED}) )|^({met}) again(?:[.,:;!]+ |\.?\Z)"
    )
    for line in lines:
        if (found := pattern.search(text := _clean(line), 0, _LONGEST_LINE)) and found.end() < _LONGEST_LINE:
            rest = text[: found.start()] + text[found.end() :]
            yield Claim(
                line, found[found.lastindex or 0], rest.strip(), found.lastgroup == "firm" and not found.start()
            )


def signature(lines: Sequence[str]) -> Claim | None:
    """A name that closes the mail, alone on its line or after a full stop. "Your turn, Tom" and "Tom!" address him."""
    written = [line for line in lines if _clean(line)]
    while written and (_KISSES.fullmatch(last := _clean(written[-1])) or _is_footer(last)):
        written.pop()
    if not written or len(text := _clean(written[-1])) > _LONGEST_LINE or not (found := _SIGNED.fullmatch(text)):
        return None
    if text == found["name"] and text in dictionary():
        return None  # "lily" may be a guess
    if found["rest"]:
        return Claim(written[-1], found["name"], found["rest"].strip(), not (found["thanks"] or text.endswith(".")))
    return Claim(written[-1], found["name"], written[-1], not found["thanks"]) if len(written) > 1 else None


def _is_footer(line: str) -> bool:
    return line.lower().startswith(listed("app_openings")) and manner_of(line, "") is Manner.SIGN_OFF
