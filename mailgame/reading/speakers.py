"""A mail that speaks for several, cut into what each of them says: "Mum says 3, and I'll take 5"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mailgame.core.patterns import lazy
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.small_words import any_of
from mailgame.reading.writers import REPORTED, any_name

ME, US = "I", "we"
_NARROWEST_WRAP = 55
_PRONOUNS = dict.fromkeys(("i", "me", "my", "mine"), ME) | dict.fromkeys(("we", "us", "both of us", "all of us"), US)
_JOINT = "and|then|but|so|while|now|also"
_LEAD_IN = rf"(?:(?:{_JOINT}|ok|okay|can|could|shall|so do|so does|same|for|on behalf of) ){{0,3}}"
_SAYS = lazy(r"(?i)(?:.* (?:and|but) | )(?:says|said|shouts|(?:asked|told) me to)(?: that)?[:,]? ")
_IS_REPORTED = lazy(
    rf"(?i)(?:.* and)? (?:both |all )?{REPORTED}\b|'?s (?:(?:move|go|guess|turn|card|pick|choice)(?: is|:)|is )| - "
)
_AGREES = lazy(r"(?i)\W*(?:too|as well|agrees?|(?:says |thinks )?the same)?\W*")
_VALUE = lazy(r"\d|\b(?![Ia]\b)[A-Za-z](?![\w'])(?<!'.)|\b[A-Z]{2}")
_ADVICE = lazy(r"(?i)\b(?:i|we|you|tells me)\b")
_FIRST_PERSON = {"he": "I", "she": "I", "he's": "I'm", "she's": "I'm", "his": "my", "her": "my"}
_VERBS = {"is": "am", "are": "am", "has": "have", "was": "was", "tries": "try", "doesn't": "don't"}


class Share(NamedTuple):
    lines: tuple[str, ...]
    """The typed line that it is part of, or several if that was wrapped."""
    text: str
    who: tuple[str, ...] = ()
    """Names, `ME` or `US`."""
    own_words: str = ""
    """As they would have put it themselves."""
    is_labelled: bool = False
    """By a name and a colon."""
    is_reported: bool = False
    """It says that they do it, unlike "Tom may well go 1-5"."""

    @property
    def has_value(self) -> bool:
        """A number, a letter or a word in capitals."""
        return bool(_VALUE.search(self.own_words))


def shares_in(lines: Sequence[str], known: Sequence[str]) -> list[Share]:
    name = rf"(?:{any_name(known)}|{any_of('kin')})"
    person = rf"\b({name}|s?he|{'|'.join(_PRONOUNS)})(?:\b|(?=s (?:is|move|go|guess)\b))"
    one = rf"(?:(?:my|our) (?:\w+ )?(?={name}\b))?{person}"
    group = rf"(?:(?:{one}, ){{0,9}}{one},? (?:and|&) )?{one}"
    marks = re.compile(
        rf"(?i)(?:,? (?:for|from|says)| \((?:that'?s|for)?) ?(?P<owner>{group})(?:'s)?(?: too| please|\))?"
        rf"(?=[,.;!]| (?:{_JOINT}) |$)[,.;!]?"
        rf"|(?:^|(?<=[.!?,;] )| (?=(?:{_JOINT}) |{name} {REPORTED}\b))(?P<lead>{_LEAD_IN})(?P<subject>{group})"
        r"(?P<colon> ?[:=])?|[.!?] "
    )
    shares: list[Share] = []
    for typed in _unwrapped(lines):
        for text, mark in _pieces(plain(tidy(" ".join(typed))), marks):
            if mark is None:
                shares.append(Share(typed, text, own_words=text))
                continue
            last_named = next((each for share in shares[::-1] for each in share.who if each not in (ME, US)), "")
            called = _PRONOUNS | {"he": last_named, "she": last_named}
            who = tuple(
                called.get(each.lower(), each) for each in re.findall(one, mark["subject"] or mark["owner"], re.I)
            )
            if shares and mark["subject"] and _agrees(text, mark):
                shares[-1] = shares[-1]._replace(who=(*(shares[-1].who or [ME]), *who))
                shares.append(Share(typed, ""))
            else:
                shares.append(_share(typed, text, who, mark))
    return shares


def _unwrapped(lines: Sequence[str]) -> Iterator[tuple[str, ...]]:
    run: list[str] = []
    for line, below in pairwise([*lines, ""]):
        run.append(line)
        if len(line) < _NARROWEST_WRAP or line.rstrip().endswith(tuple(".!?")) or re.match(r"\s*$|[\w ]+:", below):
            yield tuple(run)
            run = []


def _pieces(text: str, marks: re.Pattern[str]) -> Iterator[tuple[str, re.Match[str] | None]]:
    """One begins with "Tom" or ends with "for Tom", and none outlasts its sentence, unless it begins with "Tom:"."""
    start, opening = 0, None
    for mark in marks.finditer(text):
        if opening and opening["colon"] and not mark["colon"]:
            continue
        cut = mark.start() if mark["subject"] else mark.end()
        if piece := text[start:cut].strip():
            yield piece, mark if mark["owner"] and not _names_another(opening) else opening
        start, opening = cut, mark if mark["subject"] else None
    if text[start:] or not text:
        yield text[start:].strip(), opening


def _names_another(mark: re.Match[str] | None) -> bool:
    return mark is not None and mark["subject"].lower() not in _PRONOUNS


def _after(text: str, mark: re.Match[str]) -> str:
    return text[len(mark[0].strip()) :]


def _agrees(text: str, mark: re.Match[str]) -> bool:
    """As do "me too" and "so does Tom"."""
    rest = _after(text, mark)
    return bool(_AGREES.fullmatch(rest) and (re.search(r"\w", rest) or re.search("(?i)so do|same", mark["lead"])))


def _share(lines: tuple[str, ...], text: str, who: tuple[str, ...], mark: re.Match[str]) -> Share:
    if mark["owner"]:
        own_words = re.sub(rf"(?i)^(?:(?:{_JOINT}) )+", "", text[: -len(mark[0])])
        is_reported = " " not in own_words or bool(_VALUE.search(own_words))  # unlike "I am typing for Tom"
        return Share(lines, text, who, f"{own_words} for me", is_reported=is_reported)
    rest = _after(text, mark).rstrip(",;. ")
    if not (mark["colon"] or any(map(str.isalnum, rest))):  # It only signs the mail, or calls them.
        return Share(lines, "")
    if mark["colon"] or re.search("(?i)for|behalf", mark["lead"]):
        return Share(lines, text, who, rest.strip(", "), is_labelled=bool(mark["colon"]), is_reported=True)
    if who in ((ME,), (US,)):
        own_words = {"me": "", "mine": "my move"}.get(mark["subject"].lower(), mark["subject"]) + rest
        return Share(lines, text, who, own_words.strip(), is_reported=who == (ME,) or bool(re.search("both|all", text)))
    is_reported, rest = bool(_IS_REPORTED.match(rest) or _SAYS.match(rest)), rest.removeprefix(" - ")
    if said := _SAYS.match(rest):
        rest = re.sub(r"^(?=[a-z]{2,}\W*$)", "I say ", rest[said.end() :])  # "Mum says dinner" need be no guess.
    if rest.startswith(",") or _ADVICE.search(rest):  # "Tom, watch this", "Tom thinks I should pass"
        return Share(lines, text)
    return Share(lines, text, who, _in_first_person(rest), is_reported=is_reported or len(who) > 1)


def _in_first_person(text: str) -> str:
    """It begins with a space if a name stood before it, as in " plays his 3"."""
    if owned := re.match(r"(?i)'?s (?:(\w+ing )|(is ))?", text):
        return f"{'I am' if owned[1] else 'my move' if owned[2] else 'my'} {text.partition(' ')[2]}"
    text = " ".join(_FIRST_PERSON.get(word.lower(), word) for word in text.split(" "))
    return re.sub(
        r"^(?:I | )(?:both |all )?([a-z']{2,})(?![\w-])", lambda verb: f"I {_plain_verb(verb[1])}", text
    ).strip()


def _plain_verb(verb: str) -> str:
    return _VERBS.get(verb) or re.sub("(?:(?<=ss|sh|ch)|(?<=o))es$|(?<!s)s$", "", verb)
