"""Small mails to feed the reader."""

from mailgame.core.marks import CLOSING_LINE
from mailgame.mail.composer import Inline, Outgoing, compose

OUR_TEXT = f"""[Game 12.3] The universe has written down its law, and it is now your turn to find out what it is.

› 0011 succeeds
› 010 fails

Reply with an experiment, which is any string of up to twelve ones and zeros, such as 101.

{CLOSING_LINE}"""
OUR_HTML = f"""<html><head><style>p{{margin:0}}</style></head><body><table><tr><td>
<h1><span>[Game 12.3]</span> The universe has written down its law.</h1><img src="cid:mg.board@example.org" alt="Table">
<table><tr><td>0011</td></tr><tr><td>010</td></tr></table>
<div><a href="mailto:games@example.org?subject=x&amp;body=resign">resign</a></div>
</td></tr></table><div>{CLOSING_LINE}</div></body></html>"""


def mail(body="", **headers):
    """A header is named with `_` for `-`, and left out if it is None."""
    fields = {"From": "alice@example.org", "To": "games@example.org", "Subject": "Re: [Zendo 12]", **headers}
    head = b"".join(_bytes(name.replace("_", "-")) + b": " + _bytes(v) + b"\n" for name, v in fields.items() if v)
    return head + b"\n" + _bytes(body)


def html_mail(markup, **headers):
    return mail(markup, Content_Type="text/html; charset=utf-8", **headers)


def multipart(subtype, *parts, **headers):
    """Each part is its content type, with any further headers, and its body."""
    body = b"".join(b"--cut\nContent-Type: " + _bytes(head) + b"\n\n" + _bytes(text) + b"\n" for head, text in parts)
    return mail(body + b"--cut--\n", Content_Type=f"multipart/{subtype}; boundary=cut", **headers)


def our_mail(**changes):
    fields = {
        "sender": "games@example.org",
        "sender_name": "The games club",
        "to": "alice@example.org",
        "subject": "[Zendo 12] You and the universe {k7mq2x9d4e}",
        "message_id": "<mg.k7mq2x9d4e.3-0123456789abcdef@example.org>",
        "date": 1_800_000_000.0,
        "text": OUR_TEXT,
        "html": OUR_HTML,
        "reply_to": "games+k7mq2x9d4e.3@example.org",
        "game": 12,
        "unsubscribe": "mailto:games@example.org?subject=unsubscribe",
        "pictures": (Inline("mg.board@example.org", b"\x89PNG a board"),),
    }
    return compose(Outgoing(**fields | changes))


def _bytes(value):
    return value if isinstance(value, bytes) else value.encode()
