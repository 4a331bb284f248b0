"""Taking words out of a mail of ours."""

import re
from collections.abc import Callable, Collection, Sequence
from email import message_from_bytes
from email.policy import EmailPolicy
from itertools import count

from mailgame.core.marks import ERASED, GAME_HEADER, IDS_HEADER, OWN_HEADER

_WORD = re.compile(r"\w+")
# So many words in a row give a text away, however it was wrapped or cut short.
_TELLING = 4

ErasedTexts = Callable[[int | None, Sequence[str]], Collection[str]]
"""What must go from a mail, given its game and its ids."""


def redacted(raw: bytes, erased: ErasedTexts) -> bytes:
    """A mail that holds any of the texts keeps only its plain part, since a name may be drawn in a picture."""
    as_it_is = EmailPolicy(linesep="\r\n" if b"\r\n" in raw else "\n", refold_source="none", utf8=not raw.isascii())
    mail = message_from_bytes(raw, policy=as_it_is)
    body = mail.get_body(["plain"]) if OWN_HEADER in mail else None
    if body is None:
        return raw
    before = [str(mail["Subject"]), body.get_content()]
    subject, text = without(erased(int(mail.get(GAME_HEADER, 0)) or None, mail.get(IDS_HEADER, "").split()), before)
    if [subject, text] == before:
        return raw
    mail.replace_header("Subject", subject)
    mail.clear_content()
    mail.set_content(text, cte="quoted-printable")
    return mail.as_bytes()


def without(texts: Collection[str], parts: Sequence[str]) -> list[str]:
    """A text may run on from one part into the next. Lines and commas stay, so a spreadsheet keeps its shape."""
    runs = {
        tuple(words[at : at + _TELLING])
        for words in map(_WORD.findall, texts)
        for at in range(max(len(words) - _TELLING, 0) + 1)
    }
    words = tuple(_WORD.findall(" ".join(parts)))
    spans = ((at, at + length) for at in range(len(words)) for length in range(1, _TELLING + 1))
    erased = {place for start, end in spans if words[start:end] in runs for place in range(start, end)}
    places = count()
    marked = (_WORD.sub(lambda word: "\0" if next(places) in erased else word[0], part) for part in parts)
    return [re.sub(r"\0(?:[^\w,\n]*\0)?", ERASED, part) for part in marked]
