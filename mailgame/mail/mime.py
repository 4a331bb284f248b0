"""A mail as the standard parser's tree of parts. It has no limits, so ours are checked before and as it runs."""

from collections import Counter
from email.feedparser import BytesFeedParser
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import Compat32
from email.utils import collapse_rfc2231_value
from typing import Any, cast

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.mail.charsets import decode
from mailgame.mail.size_limits import (
    MAX_DEPTH,
    MAX_HEADER_BYTES,
    MAX_LINES,
    MAX_PARTS,
    MAX_TEXT_BYTES,
    SHORT_LINE,
    Unreadable,
)

_FIRST_WORD = lazy(r"[\s\"]*([^\s\";(]*)\"?(.*)")
_CHUNK = 2**16


class _Policy(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        """What the parser sees of a Content header: its first word set apart, and cut short, as it reads slowly."""
        word, rest = _FIRST_WORD.findall(_unfolded(value[:2_000]))[0]
        return str(word if name.lower() == "content-transfer-encoding" else f"{word};{rest}")


class Part(Message):
    """Read headers with `header` and `headers`, which take names in lower case and never raise."""

    def __init__(self, policy: Any = None) -> None:
        super().__init__(_POLICY)
        self.fields: list[tuple[str, str]] = []
        self._first: dict[str, str] = {}
        self._depth = 0
        self._type: str | None = None
        # Shared by a mail's parts. A link to the root would keep a large mail in memory until garbage is collected.
        self._totals = Counter[str]()

    def __contains__(self, name: object) -> bool:
        return str(name).lower() in self._first

    def header(self, name: str) -> str:
        return _text(self._first[name]) if name in self._first else ""

    def headers(self, *names: str) -> list[str]:
        return [_text(value) for name, value in self.fields if name in names]

    def keyword(self, name: str) -> str:
        """A header's first word in lower case, without its parameters or comments."""
        return str(_FIRST_WORD.findall(value)[0][0]).lower() if (value := self.header(name)) else ""

    def parameter(self, name: str, header: str = "content-type") -> str:
        if name not in self._first.get(header, "").lower():  # The standard way to find one is slow.
            return ""
        try:
            value = collapse_rfc2231_value(self.get_param(name, "", header))
        except (TypeError, ValueError):  # sections or charsets that RFC 2231 does not allow
            return ""
        return value if value.isascii() else value.encode(errors="replace").decode()

    @property
    def type(self) -> str:
        return self.get_content_type()

    @property
    def children(self) -> list["Part"]:
        return cast(list[Part], self.get_payload()) if self.is_multipart() else []

    @property
    def filename(self) -> str:
        return self.parameter("filename", "content-disposition") or self.parameter("name")

    def content(self) -> bytes:
        """The body with its transfer encoding undone."""
        return cast(bytes | None, self.get_payload(decode=True)) or b""

    def text(self, limit: int) -> str:
        return decode(self.content()[:limit], self.parameter("charset"))

    # The parser calls the rest.

    def get_content_type(self) -> str:
        """An enclosed mail is someone else's. Under the type `enclosed/`, the parser leaves it shut."""
        if self._type is None:
            self._type = super().get_content_type().replace("message/", "enclosed/")
        return self._type

    def set_default_type(self, ctype: str) -> None:
        super().set_default_type(ctype)
        self._type = None

    def get_boundary(self, failobj: Any = None) -> Any:
        return self.parameter("boundary").strip() or failobj

    def set_raw(self, name: str, value: str) -> None:
        super().set_raw(name, value)
        self.fields.append((name.lower(), value))
        self._first.setdefault(name.lower(), value)
        self._type = None
        if self._depth:
            self.count_headers(len(name) + len(value) + 3)

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        match self.keyword("content-transfer-encoding"):
            case "base64":  # A list may have added its footer after the encoded text.
                payload = payload.partition("\n--")[0].partition("\n__")[0]
            case "quoted-printable":  # A gateway may have padded a soft line break.
                payload = payload.replace("= \n", "=\n")
        super().set_payload(payload, charset)

    def count_headers(self, size: int) -> None:
        self._totals["header bytes"] += size
        if self._totals["header bytes"] > MAX_HEADER_BYTES:
            raise Unreadable(said("mail.many_headers", limit=MAX_HEADER_BYTES // 2**10))

    def attach(self, payload: Any) -> None:
        payload._totals, payload._depth = self._totals, self._depth + 1
        self._totals["parts"] += 1
        if self._totals["parts"] > MAX_PARTS:
            raise Unreadable(said("mail.many_parts", limit=MAX_PARTS))
        if payload._depth > MAX_DEPTH:
            raise Unreadable(said("mail.too_deep", limit=MAX_DEPTH))
        super().attach(payload)


_POLICY = _Policy(message_factory=Part)


def parse_head(head: bytes) -> Part:
    return cast(Part, BytesHeaderParser(policy=_POLICY).parsebytes(head[:MAX_HEADER_BYTES]))


def parse(head: bytes, body: bytes) -> Part:
    """Raises Unreadable."""
    Part().count_headers(len(head))
    parser = BytesFeedParser(policy=_POLICY)
    data = head + b"\n" + _with_few_lines(body)
    is_too_long = _count_lines(data) > MAX_LINES
    # The start of such a mail may show a limit that says more.
    for start in range(0, 2 * MAX_HEADER_BYTES if is_too_long else len(data), _CHUNK):
        parser.feed(data[start : start + _CHUNK])
    if is_too_long:
        raise Unreadable(said("mail.many_lines", limit=MAX_LINES))
    root = cast(Part, parser.close())
    root.count_headers(len(head))
    if any(part.get_content_maintype() == "multipart" and not part.is_multipart() for part in root.walk()):
        raise Unreadable(said("mail.no_parts"))
    return root


def _with_few_lines(body: bytes) -> bytes:
    """The parser spends time and memory on each line.

    A part that is too long for text, and whose lines are too short for base64, is never read. One long line
    stands for most of it.
    """
    pieces = body.split(b"\n--", 50 * MAX_PARTS)
    for index, piece in enumerate(pieces[: 50 * MAX_PARTS]):
        if len(piece) > MAX_HEADER_BYTES + MAX_TEXT_BYTES and _count_lines(piece) > len(piece) // SHORT_LINE:
            pieces[index] = piece[: MAX_HEADER_BYTES + 2**10] + b"x" * 2 * MAX_TEXT_BYTES
    return b"\n--".join(pieces)


def _count_lines(data: bytes) -> int:
    return data.count(b"\n") + data.count(b"\r")


def _unfolded(value: str) -> str:
    return value.replace("\n", "").replace("\r", "").strip()


def _text(value: str) -> str:
    """The parser keeps bytes beyond ASCII as surrogates. In a header they are UTF-8 (RFC 6532)."""
    return _unfolded(value).encode(errors="surrogateescape").decode(errors="replace")
