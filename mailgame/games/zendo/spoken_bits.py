"""Strings of bits as people say them: "four zeros", "three ones then a zero", "one double oh one"."""

import re

from mailgame.core.patterns import lazy
from mailgame.core.phrasing import DIGIT_WORDS, number_in

_TIMES = {"double": 2, "triple": 3, "treble": 3, "ten": 10}
_BIT = "(?:zero|nought|oh|one|[01])"
_COUNTED = rf"(?:[2-9]|ten|{'|'.join(DIGIT_WORDS[2:])}) {_BIT}(?:e?s|'s)|(?:double|triple|treble) {_BIT}"
_SINGLE = rf"(?:(?:a single|a|an) |(?<=then )one |(?<=and )one |(?<=by )one )?{_BIT}"
_PIECE = lazy(rf"\b(?>(?:{_COUNTED}|{_SINGLE})\b)")
_RUN = lazy(rf"{_PIECE.pattern}(?:(?: ,)?(?: and)?(?: then| followed by)? {_PIECE.pattern})*(?: in a row)?")
# Among other words, the same would be a theory: "it has three ones".
_ASKED_FOR = lazy(
    r"(?:^(?:(?:ok|okay|now|next|just|please|then|,) )*|\b(?:try|test|experiment|conference|on|about|go (?:for|with)) )"
    rf"(?P<run>{_RUN.pattern})(?= (?:[,.!?\n]|please|pls|next|this time|success|failure))"
)


def bits_in(text: str) -> dict[str, str]:
    runs = (found["run"] for found in _ASKED_FOR.finditer(text))
    spoken = (run for run in runs if re.search(f"{_COUNTED}|one oh", run))
    return {run: "".join(map(_digits, _PIECE.findall(run))) for run in spoken}


def _digits(piece: str) -> str:
    first, *_, last = piece.split() * 2
    times = (_TIMES.get(first) or number_in(first)) if re.fullmatch(_COUNTED, piece) else 1
    return ("1" if last.startswith(("one", "1")) else "0") * times
