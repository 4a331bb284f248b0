"""Damaged mail, and what must hold of any mail at all."""

from random import Random

import msgspec

from mailgame.mail.authentication import vouched
from mailgame.mail.reader import read_letter
from mailgame.mail.wire import fingerprint
from tests.support import corpus
from tests.support.clients import CLIENTS
from tests.support.mails import OUR_HTML, OUR_TEXT, html_mail, mail, our_mail

PIECES = [
    *b'\n|\n\n|\r|\t| |>|\n> |\n\t|<|"|(|)|\\|:|;|,|@|=|=\n|-|--|\n-- \n|*|_|0|\0|\xff|\x1b$B|\xed\xa0\x80'.split(b"|"),
    *b"=?utf-8?q?=0A?=|=?utf-7?q?+2AA-?=|=?utf-16?b?2A?=|&#|&#x85;|<!--|<style>|<blockquote>|</div>|<pre>".split(b"|"),
    *b"[Game 1.2]|\n[Mailgame]|[Sent by mailgame]| wrote:|On 1 May 2027 10:00 |a@example.org|\nFrom: |\nTo: ".split(
        b"|"
    ),
    *b"\n-----Original Message-----|<img src=cid:a>|<div class=gmail_signature>|\xc2\xa0|\xe2\x80\x8b".split(b"|"),
    *b"\nDate: 1 Jan 1 0:0 +9999|\nAuthentication-Results: a; spf=pass |\nContent-Transfer-Encoding: base64".split(
        b"|"
    ),
    *(b"\nContent-Type: text/plain; format=flowed; charset=" + name for name in (b"utf-7", b"utf-16", b"idna", b"hz")),
]


def damaged_mails(seed, public=False):
    rng = Random(seed)
    originals = [client(our_mail(), "alice@example.org", "0101") for client in CLIENTS.values()]
    originals += [mail(f"0101\n{OUR_TEXT}"), html_mail(f"0101{OUR_HTML}"), mail("0101")] * 4
    if public and corpus.CORPUS.is_dir():
        originals = originals * 8 + [raw for _, raw, _ in corpus.replies() + corpus.automatic_mails()]
    while True:
        raw = bytearray(rng.choice(originals))
        for _ in range(rng.choice((1, 3, 10, 30))):
            start = rng.randint(0, len(raw))
            other = rng.choice(originals)
            offset = rng.randrange(len(other))
            piece = rng.choice((rng.choice(PIECES), rng.choice(PIECES), rng.randbytes(2), other[offset : offset + 80]))
            times = rng.choices((0, 1, 3, 1_000), (40, 200, 20, 1))[0]
            raw[start : start + rng.choice((0, 0, 1, 8, 100))] = piece * times
        yield bytes(raw)


def check(raw):
    letter = read_letter(raw)
    fingerprint(raw)
    vouched(letter, "a")
    # Encoding refuses lone surrogates, as SQLite does.
    msgspec.json.encode(letter)
    lines = [letter.sender, letter.sender_name, letter.subject, letter.message_id, *letter.recipients]
    assert all(len(line.splitlines()) <= 1 for line in lines), "a header of two lines"
    assert len(letter.typed) <= 20_000 and not (letter.problem and letter.typed), "typed text past a limit"
    assert not any(flag in letter.typed for flag in "\0\1\2\3\4"), "a control character"
    if letter.sender:
        answer = our_mail(to=letter.sender, subject=letter.subject, references=(letter.message_id, *letter.references))
        echo = read_letter(answer)
        assert (echo.recipients, echo.subject) == ((letter.sender,), letter.subject.strip()), "a changed echo"
