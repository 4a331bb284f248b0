"""A mail's bytes as programs and people save them, put in the form that the parser expects."""

import hashlib

from mailgame.core.patterns import lazy
from mailgame.mail.size_limits import MAX_HEADER_BYTES

ENVELOPE_HEADERS = (
    "delivered-to",
    "x-original-to",
    "envelope-to",
    "x-envelope-to",
    "x-delivered-to",
    "x-rcpt-to",
    "x-forwarded-to",
    "x-apparently-to",
    "x-resolved-to",
)
"""Where mail servers note the address that a mail was delivered to."""

_PREAMBLE = lazy(rb"\A(?:\xef\xbb\xbf)?(?:>?From (?![ \t]*:)[^\n]{0,998}\n)?")
_FIELD = lazy(rb"(?m)^([!-9;-~]{1,200})[ \t]{0,20}(:[^\n]*+(?:\n[ \t][^\n]*+)*+)\n?")
_IDENTIFYING = (b"from", b"message-id", b"date", b"subject")


def head_and_body(raw: bytes) -> tuple[bytes, bytes]:
    """With LF line ends, and without a byte-order mark or an mbox From line."""
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        raw = raw.decode("utf-16", "replace").encode()
    data = _PREAMBLE.sub(b"", raw.replace(b"\r\n" if b"\n" in raw else b"\r", b"\n"), count=1)
    if not _FIELD.match(data):
        return b"", data
    head, blank, body = data.partition(b"\n\n")
    if len(head) > MAX_HEADER_BYTES:
        return head, body
    if not blank:
        # The body, if there is one, starts straight after the fields.
        end = 0
        while field := _FIELD.match(data, end):
            end = field.end()
        head, body = data[:end], data[end:]
    # The parser would end the headers at a line that lost its folding, or at a space before a colon.
    return b"".join(name + value + b"\n" for name, value in _FIELD.findall(head.replace(b"\r", b""))), body


def fingerprint(raw: bytes) -> str:
    """The same for two copies of a mail, whatever route each took: a hash of From, Message-ID, Date, Subject, body."""
    head, body = head_and_body(raw)
    fields = [(name.lower(), value[1:]) for name, value in _FIELD.findall(head[:MAX_HEADER_BYTES])]
    digest = hashlib.sha256()
    for wanted in _IDENTIFYING:
        for name, value in fields:
            if name == wanted:
                digest.update(b" ".join(value.split()) + b" ")
        digest.update(b"\n")
    digest.update(body.rstrip())
    return digest.hexdigest()
