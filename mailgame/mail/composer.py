"""An outgoing mail as bytes: CRLF, seven bits, short lines, and no text that can become a header."""

import base64
import quopri
import re
from email.header import Header
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.utils import formataddr, formatdate
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from mailgame.core.marks import GAME_HEADER, IDS_HEADER, OWN_HEADER
from mailgame.core.patterns import lazy
from mailgame.mail.charsets import one_line
from mailgame.mail.headers import clean_address, message_ids

_GAP = "%b"
_MAX_REFERENCES = 20
_PLAIN_WORD = lazy(r"(?!.*=\?)[!-~]{1,66}")


class Inline(Struct, frozen=True):
    """A picture. The HTML shows it as `cid:` and its `cid`, which starts with `mg.`."""

    cid: str
    data: bytes
    subtype: str = "png"


class Outgoing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    sender: str
    sender_name: str = ""
    to: str
    subject: str
    message_id: str = ""
    date: float = 0.0
    text: str = ""
    html: str | None = None
    reply_to: str | None = None
    references: tuple[str, ...] = ()
    """Oldest first. The last is the mail being answered."""
    game: int | None = None
    unsubscribe: str = ""
    """A mailto URL."""
    ids: tuple[str, ...] = ()
    is_answer: bool = False
    pictures: tuple[Inline, ...] = ()
    """Attached instead when there is no HTML."""
    spreadsheets: tuple[tuple[str, bytes], ...] = ()
    """CSV files in UTF-8, each with its name."""


def compose(mail: Outgoing) -> bytes:
    """Raises ValueError for an address or a Message-ID that is not one.

    Only an address whose local part is not ASCII leaves seven bits, as it must; it needs SMTPUTF8.
    """
    head = "".join(f"{name}: {value}\n" for name, value in _headers(mail)).encode()
    contents = [_quoted_printable(text) for text in (mail.text, mail.html) if text is not None]
    subtypes = tuple(_token(picture.subtype) for picture in mail.pictures)
    for picture, subtype in zip(mail.pictures, subtypes, strict=True):
        cid = _token(picture.cid)
        # Some clients give a quoted picture a new Content-ID but keep its name, so the name starts with `mg.` too.
        name = f"{cid.partition('@')[0].removesuffix('.' + subtype)}.{subtype}"
        contents += [cid.encode(), name.encode(), base64.encodebytes(picture.data)]
    for name, data in mail.spreadsheets:
        contents += [_token(name).encode(), base64.encodebytes(data)]
    frame = _frame(mail.html is not None, subtypes, len(mail.spreadsheets))
    return (head + frame % tuple(contents)).replace(b"\n", b"\r\n")


def _headers(mail: Outgoing) -> list[tuple[str, str]]:
    """Only text is folded, since a folded Message-ID breaks the thread."""
    if message_ids(mail.message_id) != [mail.message_id]:
        raise ValueError(f"{mail.message_id!r} is not a Message-ID")
    headers = [
        ("From", _mailbox(mail.sender_name, mail.sender)),
        ("To", _mailbox("", mail.to)),
        ("Subject", _folded("Subject", mail.subject)),
        ("Date", formatdate(mail.date).replace("-0000", "+0000")),
        ("Message-ID", mail.message_id),
    ]
    if mail.reply_to:
        headers.append(("Reply-To", _mailbox(mail.sender_name, mail.reply_to)))
    if references := [found for reference in mail.references for found in message_ids(reference)]:
        del references[1 : 1 - _MAX_REFERENCES]
        headers += [("In-Reply-To", references[-1]), ("References", "\n ".join(references))]
    headers += [
        ("Auto-Submitted", "auto-replied" if mail.is_answer else "auto-generated"),
        ("X-Auto-Response-Suppress", "All"),
        ("X-MS-Reactions", "disallow"),
        (OWN_HEADER, "1"),
    ]
    if mail.game is not None:
        headers.append((GAME_HEADER, f"{mail.game:d}"))
    if mail.ids:
        headers.append((IDS_HEADER, _folded(IDS_HEADER, " ".join(mail.ids))))
    if mail.unsubscribe:
        headers.append(("List-Unsubscribe", f"<{quote(mail.unsubscribe, safe=':@?&=%+/', errors='ignore')}>"))
    return headers


def _mailbox(name: str, address: str) -> str:
    clean = clean_address(address)
    if not clean:
        raise ValueError(f"{address!r} is not a mail address")
    spelt = address if address.lower() == clean else clean
    name = one_line(name)[:200]
    if not name:
        return spelt
    if name.isascii() and "=?" not in name and spelt.isascii():
        return formataddr((name, spelt))
    return f"{Header(name, 'utf-8', header_name='Reply-To').encode()} <{spelt}>"


@lru_cache(maxsize=512)
def _folded(name: str, text: str) -> str:
    """Only the stretch that needs it is encoded, so the game's tag and the key stay readable to any program."""
    words = one_line(text).split()
    unfit = [index for index, word in enumerate(words) if not _PLAIN_WORD.fullmatch(word)]
    start, end = (unfit[0], unfit[-1] + 1) if unfit else (0, 0)
    if unfit:
        words[start:end] = Header(" ".join(words[start:end]), "utf-8", 76, name).encode().split()
    return Header(" ".join(words), "us-ascii", 76, name).encode(splitchars=" ")


def _quoted_printable(text: str) -> bytes:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    return quopri.encodestring(lines.encode(errors="replace") + b"\n")


def _token(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9.@_+-]", "", text)[:200]


@lru_cache(maxsize=64)
def _frame(has_html: bool, subtypes: tuple[str, ...], spreadsheets: int) -> bytes:
    """The parts of every mail of this shape, with a gap for each text, Content-ID, file name and file."""
    body, pictures = _part("text", "plain", "quoted-printable", charset="utf-8"), []
    for subtype in subtypes:
        pictures.append(_part("image", subtype, "base64"))
        pictures[-1]["Content-ID"] = f"<{_GAP}>"
        pictures[-1].add_header("Content-Disposition", "inline" if has_html else "attachment", filename=_GAP)
    files = [_part("text", "csv", "base64", charset="utf-8") for _ in range(spreadsheets)]
    for file in files:
        file.add_header("Content-Disposition", "attachment", filename=_GAP)
    if has_html:
        html = _part("text", "html", "quoted-printable", charset="utf-8")
        shown = _multipart("related", [html, *pictures], type="text/html") if pictures else html
        body = _multipart("alternative", [body, shown])
    if attached := [*pictures * (not has_html), *files]:
        body = _multipart("mixed", [body, *attached])
    return body.as_string().encode()


def _part(maintype: str, subtype: str, encoding: str, **parameters: Any) -> Message:
    part = MIMENonMultipart(maintype, subtype, **parameters)
    part["Content-Transfer-Encoding"] = encoding
    part.set_payload(_GAP)
    return part


def _multipart(subtype: str, parts: list[Message], **parameters: Any) -> Message:
    # Neither quoted-printable nor base64 can hold `=_`, so no text can pose as the boundary.
    return MIMEMultipart(subtype, _subparts=parts, boundary=f"=_{subtype}", **parameters)
