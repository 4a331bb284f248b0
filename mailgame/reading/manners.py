"""Greetings, sign-offs and the politeness around a command."""

import re
from enum import Enum

from msgspec import Struct

from mailgame.core.patterns import lazy
from mailgame.reading.cleaning import folded
from mailgame.reading.small_words import any_of, has_small_words, listed

_HELLO, _THANKS = any_of("hellos"), any_of("thanks")
_GREETING = lazy(rf"ok(?:ay)?|hmm+|{_HELLO}(?:,? (?P<whom>[^\W\d][^\d,:!]{{0,30}}))?", re.I)
_FAREWELL = rf"(?:{_THANKS} (?:and|&) )?(?:{any_of('before_farewells')} )*(?:{any_of('farewells')}|xx+)"
_CLOSING = lazy(rf"(?:(?P<thanks>{_THANKS})|{_FAREWELL})(?:[,.! -]+(?P<name>.+))?", re.I)
_RULE_OR_APP = lazy(rf"[-_=~*]{{2,}}|{any_of('app_openings')} [^?]*", re.I)
_KISS_OR_KIN = lazy(rf"X|x(?: x)*|{any_of('kin')}(?: ?[xX]+)?")

_EMOJI = "\u200d\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\U000e0020-\U000e007f"
EMOJI = lazy(f"[{_EMOJI}]")
_SMILEY = r"[:;=]'?-?[()]+|(?<= )(?:[:;]-?[dpo/|\]]|<3|\^_*\^|xd)"
_LAST_WORDS = rf"(?<!word )(?<=[ ,.!])(?:{any_of('pleases')}|(?:cheers|{_THANKS})(?-i: [A-Z][a-z]+)?)"
_TAIL = lazy(rf"(?:[{_EMOJI}]+|{_SMILEY}|{_LAST_WORDS})\Z", re.I)
_FIRST_WORDS = rf"{_HELLO}(?: [^\W\d]+[,!:]| there| all)?|{any_of('courtesies', 'thanks')}|hmm+|p\.? ?s"
_COURTESY = lazy(rf"[{_EMOJI}]+ ?|(?:{_FIRST_WORDS})[,.!:]*(?: -)? (?=.)", re.I)
_WISH = lazy(rf"{any_of('wishes')}(?: please| hereby)? ", re.I)
_HONOURS = lazy(r"(?:\(?[A-Z][A-Za-z.]{1,7}\)?,? ?){1,4}")
_PARTING = r"[^\W\d_]+(?:[ '-]+[^\W\d_]+){0,5}"
_STOPS = " .,;!?"
_MOST_TRIMMINGS = 8


class Wording(Struct, frozen=True):
    """One way to take a line."""

    whole: str
    """All that follows any politeness."""
    kept: str
    """Without politeness and emoji at the end."""
    core: str
    """Without closing punctuation either."""
    is_polite: bool
    is_wish: bool
    """Words such as "I'd like to" stood before it, so it may be a command, but a move is left to `prose`."""


def trimmed(text: str) -> str:
    """Without politeness and emoji at the end. A full stop that closes the text itself stays."""
    for _ in range(_MOST_TRIMMINGS):
        bare = text.rstrip(_STOPS)
        tail = _TAIL.search(bare, max(0, len(bare) - 40))
        if tail is None or not bare[: tail.start()].strip(_STOPS):
            break
        text = bare[: tail.start()].rstrip(" ,;-")
    return text


def free_text(text: str) -> str:
    """As `trimmed`, but in a game's own text `<3` may be a comparison."""
    kept = trimmed(text)
    return text if "<3" in text[len(kept) :] else kept


def core_of(text: str) -> str:
    return trimmed(text).rstrip(_STOPS)


def wordings(line: str) -> list[Wording]:
    """The line as it stands, then with more and more taken off its front."""
    found = [_wording(line)]
    while len(found) < _MOST_TRIMMINGS and (courtesy := _COURTESY.match(found[-1].core)):
        found.append(_wording(line := line[courtesy.end() :], is_polite=True))
    if wish := _WISH.match(found[-1].core):
        found.append(_wording(line[wish.end() :], is_wish=True))
    return [wording for wording in found if wording.core]


def _wording(whole: str, is_polite: bool = False, is_wish: bool = False) -> Wording:
    return Wording(whole, kept := trimmed(whole), kept.rstrip(_STOPS), is_polite, is_wish)


class Manner(Enum):
    GREETING = "greeting"
    THANKS = "thanks"
    """It may open a mail as well as close one."""
    SIGN_OFF = "sign-off"
    INITIAL = "initial"
    """A sign-off under other text, but a move when it stands alone."""


def manner_of(line: str, sender_name: str) -> Manner | None:
    if len(line) > 80 or line[0].isdigit():
        return None
    if _RULE_OR_APP.fullmatch(line):
        return Manner.SIGN_OFF
    bare = core_of(line).strip(" -~/:")
    if closing := _CLOSING.fullmatch(bare):
        name = closing["name"]
        is_signed = _signature(name, sender_name) is Manner.SIGN_OFF if name else line.endswith(",")
        if is_signed or not name or looks_like_name(name) or name.lower() in ("all", "everyone"):
            return Manner.THANKS if closing["thanks"] and not is_signed else Manner.SIGN_OFF
    if greeting := _GREETING.fullmatch(bare):
        whom = greeting["whom"] or ""
        # "Hi bob" and "Hi, Bob" greet, and "Hi, yes" says more.
        if looks_like_name(whom) or whom in ("all", "everyone", "there") or ("," not in bare and whom.count(" ") < 3):
            return Manner.GREETING
    signature = Manner.INITIAL if _KISS_OR_KIN.fullmatch(bare) else _signature(bare, sender_name)
    return Manner.SIGN_OFF if line[0] in "-~" and (signature or looks_like_name(bare)) else signature


def _signature(text: str, sender_name: str) -> Manner | None:
    """Whether it is the sender's initials, or some of their names."""
    names, words = folded(sender_name.partition("@")[0][:200]).split(), folded(text).split()
    if not (names and text[:1].isalpha()):
        return None
    if len(words) > 1 and not words[-1].strip("xo"):
        words.pop()  # kisses
    initials = "".join(name[0] for name in names)
    if "".join(words) in (initials, initials[0], initials[0] + initials[-1]):
        return Manner.INITIAL
    if len(names) > 1 and words[: len(names)] == names and _HONOURS.fullmatch(" ".join(text.split()[len(names) :])):
        return Manner.SIGN_OFF
    spelt = {word for word in words if len(word) > 1 or not word.isalpha()}
    return Manner.SIGN_OFF if spelt and spelt.issubset(names) else None


def closing_of(line: str, sender_name: str, is_above_name: bool) -> str:
    """The end of a mail's last line that only signs it: a few words that say nothing, before or with the name."""
    sentence = re.split(r"(?<=[.!?]) ", line)[-1]
    words = sentence.split()
    signed = next((at for at in range(len(words))[-3:] if _signature(" ".join(words[at:]), sender_name)), None)
    if signed is None or len(words[signed]) < 2 or line[-1] in "!?":
        signed = len(words) if is_above_name and sentence == line and line.endswith((",", " from")) else None
    parting = " ".join(words[:signed]).rstrip(" ,-")
    says_more = has_small_words(" ".join(set(parting.lower().split()).difference(listed("in_farewells"))))
    is_parting = re.fullmatch(_PARTING, parting) and not says_more and "I" not in words and sentence == line
    return "" if signed is None else sentence if is_parting else " ".join(words[signed:]) * (not parting)


def looks_like_name(text: str) -> bool:
    words = text.rstrip(_STOPS).split()
    return (
        len(text) > 1
        and 1 <= len(words) <= 3
        and all(word.istitle() and re.sub("[-'.]", "", word).isalpha() for word in words)
        and not has_small_words(text)
        and words[0].lower() not in listed("cries")
    )
