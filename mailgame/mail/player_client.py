"""A player's mail client, in miniature. It is built on the standard library, and shares no code with the server."""

import html
import re
from collections.abc import Mapping, Sequence
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import formatdate, make_msgid, parseaddr
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit


class _Headers(HeaderRegistry):
    """The library would make a new class for a header, and parse it again, at every look."""

    __getitem__ = lru_cache(maxsize=64)(HeaderRegistry.__getitem__)
    __call__ = lru_cache(maxsize=256)(HeaderRegistry.__call__)


_READING = policy.default.clone(header_factory=_Headers())
_WRITING = _READING.clone(linesep="\r\n", max_line_length=998)


class Mail:
    """A mail from the server, as its reader sees it."""

    def __init__(self, raw: bytes) -> None:
        self.raw = raw

    def __repr__(self) -> str:
        return f"<{self.subject}\n{self.text}>"

    @cached_property
    def message(self) -> EmailMessage:
        return message_from_bytes(self.raw, policy=_READING)

    def __getitem__(self, header: str) -> str:
        value = next((value for name, value in self._head.raw_items() if name.lower() == header.lower()), "")
        return "".join(value.splitlines()) if value.isascii() and "=?" not in value else str(self._head[header])

    @cached_property
    def _head(self) -> EmailMessage:
        """Parsing the body is slow, and so is parsing a header that needs no decoding."""
        return BytesHeaderParser(policy=_READING).parsebytes(re.split(rb"\n\r?\n", self.raw, maxsplit=1)[0])

    @property
    def subject(self) -> str:
        return self["Subject"]

    @property
    def game(self) -> int | None:
        return int(self["X-Mailgame-Game"]) if self["X-Mailgame-Game"] else None

    @property
    def ids(self) -> list[str]:
        """What it says, whatever the words: `cat.not_in_hand` for an entry of `templates/words/`, or `event.joined`."""
        return self["X-Mailgame-Ids"].split()

    @cached_property
    def text(self) -> str:
        return self._body("plain")

    @cached_property
    def html(self) -> str:
        """Empty when there is no HTML part."""
        return self._body("html")

    @property
    def pictures(self) -> dict[str, bytes]:
        """By Content-ID."""
        parts = [part for part in self.message.walk() if part.get_content_maintype() == "image"]
        return {str(part["Content-ID"]).strip("<>"): part.get_content() for part in parts}

    @property
    def files(self) -> dict[str, bytes]:
        """The spreadsheets that are attached, by name."""
        parts = [part for part in self.message.walk() if part.get_content_type() == "text/csv"]
        return {str(part.get_filename()): part.get_content().encode() for part in parts}

    @property
    def links(self) -> dict[str, str]:
        """The `mailto:` links, by the line that each would send."""
        urls = map(html.unescape, re.findall(r'href="(mailto:[^"]*)"', self.html))
        return {read_link(url)[2]: url for url in urls}

    def _body(self, subtype: str) -> str:
        part = self.message.get_body((subtype,))
        return str(part.get_content()).replace("\r\n", "\n") if part else ""


def read_link(url: str) -> tuple[str, str, str]:
    """The address, subject and body of a `mailto:` link."""
    parts = urlsplit(url)
    fields = parse_qs(parts.query.replace("+", "%2B"))
    return unquote(parts.path), fields.get("subject", [""])[0], fields.get("body", [""])[0].strip()


def write_mail(
    sender: str,
    to: str,
    subject: str,
    body: str,
    *,
    date: float | None = None,
    headers: Mapping[str, str] | None = None,
    pictures: Sequence[bytes] = (),
) -> bytes:
    """`headers` are added or replaced; one given as "" is left out."""
    mail = EmailMessage(policy=_WRITING)
    standard = {
        "From": sender,
        "To": to,
        "Subject": subject,
        "Date": formatdate(date),
        "Message-ID": make_msgid(domain="example.org"),
    }
    for name, value in {**standard, **(headers or {})}.items():
        if value and value.isascii() and value.isprintable():
            mail.set_raw(name, value)  # It needs no encoding, and parsing it is slow.
        elif value:
            mail[name] = value
    mail.set_content(body, cte="quoted-printable")
    for number, picture in enumerate(pictures, 1):
        subtype = "png" if picture.startswith(b"\x89PNG") else "jpeg"
        mail.add_attachment(picture, "image", subtype, filename=f"photo{number}.{subtype}")
    return mail.as_bytes()


def write_reply(
    original: Mail, sender: str, typed: str, *, headers: Mapping[str, str] | None = None, **details: Any
) -> bytes:
    """What pressing Reply and typing above the quotation sends. It takes the options of `write_mail`."""
    quotation = "".join(f"> {line}".rstrip() + "\n" for line in original.text.splitlines())
    thread = {
        "In-Reply-To": original["Message-ID"],
        "References": " ".join([*original["References"].split(), original["Message-ID"]]),
    }
    to = parseaddr(original["Reply-To"] or original["From"])[1]
    body = f"{typed}\n\nOn {original['Date']}, {original['From']} wrote:\n{quotation}"
    return write_mail(sender, to, f"Re: {original.subject}", body, headers={**thread, **(headers or {})}, **details)
