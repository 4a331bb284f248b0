"""Taking a forgotten player's words out of a draft. It is not printed for that, since printing can fail."""

import re
from collections.abc import Callable, Collection
from typing import Any

from msgspec import DecodeError, Struct
from msgspec.structs import asdict, replace

from mailgame.core.marks import ANY_GAME
from mailgame.games import Picture
from mailgame.mail.redacting import ErasedTexts, without
from mailgame.render.boards import with_plain_boards
from mailgame.render.page import Button, Draft

# JSON's escapes, a link's, and base64: each would hide a word.
_ENCODED = re.compile(r"\\+[nrt]|%[0-9A-F]{2}|[\w+/]{40,}")


def blanked(stored: bytes, erased: ErasedTexts, games: Collection[int | None]) -> bytes:
    """A draft that holds any of the texts will go as plain text. `games` are those whose state may hold them."""
    try:
        draft = Draft.read(stored)
    except (DecodeError, UnicodeError):
        return _blanked_unread(stored, {*erased(ANY_GAME, ()), *erased(None, ())})
    envelope, page = draft.envelope, with_plain_boards(draft.page)
    words = (envelope.subject, page, tuple(data.decode() for _, data in envelope.spreadsheets))
    before: list[str] = []
    _reworded(words, before.append)
    after = without(erased(envelope.game, envelope.ids), before)
    if after == before:
        # A board's pose holds its game's state, and a digest has those of several.
        return replace(draft, page=page).stored() if envelope.game in (None, *games) else stored
    in_turn = iter(after)
    subject, page, sheets = _reworded(words, lambda _: next(in_turn))
    files = tuple((name, text.encode()) for (name, _), text in zip(envelope.spreadsheets, sheets, strict=True))
    envelope = replace(envelope, subject=subject, spreadsheets=files)
    return replace(draft, envelope=envelope, page=page, html=False).stored()


def _reworded(value: Any, reword: Callable[[str], object]) -> Any:
    """Without pictures and buttons' links, in which a name may be drawn or encoded."""
    match value:
        case str():
            return reword(value)
        case tuple():
            return tuple(_reworded(item, reword) for item in value)
        case Picture():
            reword(value.alt)
            return None
        case Button():
            return Button(_reworded(value.label, reword), link="")
        case Struct():
            return replace(value, **{name: _reworded(field, reword) for name, field in asdict(value).items()})
    return value


def _blanked_unread(stored: bytes, texts: Collection[str]) -> bytes:
    """It is damaged. It stays for the courier to report."""
    text = _ENCODED.sub(" ", stored.decode(errors="replace"))
    (rest,) = without(texts, [text])
    return stored if rest == text else rest.encode()
