import email
import email.policy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mailgame.mail.charsets import one_line
from mailgame.mail.reader import read_letter
from tests.support.mails import OUR_HTML, OUR_TEXT, our_mail

NASTY = st.lists(
    st.text(max_size=30)
    | st.sampled_from(["\r\nBcc: e@example.org", "=?utf-8?q?=0ABcc:_e?=", "\n\n", '"\\', "x" * 99]),
    max_size=5,
).map("".join)


def parsed(**changes):
    raw = our_mail(**changes)
    assert raw.isascii() and raw.count(b"\n") == raw.count(b"\r\n") == raw.count(b"\r")
    assert max(map(len, raw.split(b"\r\n"))) <= 998
    message = email.message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=email.policy.default)
    assert not any(part.defects for part in message.walk())
    return message


def test_the_headers():
    message = parsed(references=("<a@example.org>", "<b@example.org>"), is_answer=True)
    assert dict(message.items()) | {"Content-Type": ""} == {
        "From": "The games club <games@example.org>",
        "To": "alice@example.org",
        "Subject": "[Zendo 12] You and the universe {k7mq2x9d4e}",
        "Date": "Fri, 15 Jan 2027 08:00:00 +0000",
        "Message-ID": "<mg.k7mq2x9d4e.3-0123456789abcdef@example.org>",
        "Reply-To": "The games club <games+k7mq2x9d4e.3@example.org>",
        "In-Reply-To": "<b@example.org>",
        "References": "<a@example.org> <b@example.org>",
        "Auto-Submitted": "auto-replied",
        "X-Auto-Response-Suppress": "All",
        "X-MS-Reactions": "disallow",
        "X-Mailgame": "1",
        "X-Mailgame-Game": "12",
        "List-Unsubscribe": "<mailto:games@example.org?subject=unsubscribe>",
        "MIME-Version": "1.0",
        "Content-Type": "",
    }
    assert parsed()["Auto-Submitted"] == "auto-generated"


def test_an_address_beyond_ascii_is_written_as_it_is():
    assert "\r\nTo: zoë@example.org\r\n".encode() in our_mail(to="zoë@example.org")


def test_pictures_are_related_to_the_html():
    parts = list(parsed().walk())
    types = ["multipart/alternative", "text/plain", "multipart/related", "text/html", "image/png"]
    assert [part.get_content_type() for part in parts] == types
    assert [parts[index].get_content() for index in (1, 3, 4)] == [OUR_TEXT + "\n", OUR_HTML + "\n", b"\x89PNG a board"]
    assert parts[4]["Content-ID"] == "<mg.board@example.org>"


def test_without_html_pictures_are_attached():
    assert [part.get_filename() for part in parsed(html=None).iter_attachments()] == ["mg.board.png"]
    assert parsed(html=None, pictures=()).get_content_type() == "text/plain"


def test_a_long_id_is_neither_encoded_nor_cut():
    long_id = f"<{'A' * 90}@example.org>"
    raw = our_mail(references=(long_id,))
    assert f"In-Reply-To: {long_id}\r\nReferences: {long_id}\r\n".encode() in raw


def test_a_long_thread_keeps_its_first_and_latest_ids():
    ids = tuple(f"<{number}@example.org>" for number in range(100))
    assert parsed(references=ids)["References"].split() == [ids[0], *ids[-19:]]


@settings(derandomize=True, deadline=None, max_examples=100, suppress_health_check=[HealthCheck.too_slow])
@given(NASTY)
def test_no_text_becomes_a_header(text):
    message = parsed(subject=text, sender_name=text, unsubscribe="mailto:" + text[:20], text=text, html=text)
    assert message.keys() == parsed().keys()
    assert message["Subject"] == read_letter(our_mail(subject=text)).subject == one_line(text)
    assert [address.addr_spec for address in message["From"].addresses] == ["games@example.org"]
    assert message.get_body(("plain",)).get_content().split() == text.split()


@pytest.mark.parametrize("field", ["to", "sender", "reply_to", "message_id"])
@pytest.mark.parametrize("value", ["a@example.org\r\nBcc: e@example.org", "a@example.org, e@example.org", "a"])
def test_a_bad_address_or_id_is_an_error(field, value):
    with pytest.raises(ValueError, match="is not a"):
        our_mail(**{field: value})
