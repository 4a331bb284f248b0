"""Mails made to cost the reader time or memory: each with the words of its refusal, or None if it is read.

Run as a module, it reads them all under a cap on memory and CPU time, and prints a line of JSON for each.
"""

import json
import resource
import time

from mailgame.mail.reader import read_letter
from mailgame.mail.wire import fingerprint
from tests.support.mails import html_mail, mail, multipart

MIB = 2**20
SAID = "On 4 Jan 2027 at 10:00, Games <games@example.org> wrote:\n"
PHOTOGRAPH = "image/jpeg\nContent-Transfer-Encoding: base64"


def nested(depth):
    opens = "".join(f"--{level}\nContent-Type: multipart/mixed; boundary={level + 1}\n\n" for level in range(depth - 1))
    body = f"{opens}--{depth - 1}\n\n0101\n" + "".join(f"--{level}--\n" for level in reversed(range(depth)))
    return mail(body, Content_Type="multipart/mixed; boundary=0")


def attached(count, part):
    return multipart("mixed", ("text/plain", "0101"), *[part] * count)


AT_THE_LIMITS = {
    "too large": (lambda: attached(1, ("application/pdf", b"\n" * 40 * MIB)), "40 MiB"),
    "large": (lambda: attached(1, ("application/pdf", b"\n" * 39 * MIB)), None),
    "a large photograph": (lambda: attached(1, (PHOTOGRAPH, (b"A" * 76 + b"\n") * 500_000)), None),
    "too many lines": (lambda: attached(19, ("a/b", b"\n" * 2 * MIB)), "1,310,720 lines"),
    "too many headers": (lambda: mail("0101", X="a\nX: " * 60_000), "256 KiB of headers"),
    "too long a header": (lambda: mail("0101", X="a" * MIB), "256 KiB of headers"),
    "too many headers in parts": (lambda: attached(100, ("a/b" + "\nX: a" * 20_000, "")), "256 KiB of headers"),
    "too many parts": (lambda: attached(200, ("a/b", "")), "200 parts"),
    "far too many parts": (lambda: attached(200_000, ("a/b", "")), "200 parts"),
    "many parts": (lambda: attached(199, ("a/b", "")), None),
    "too deep": (lambda: nested(21), "20 deep"),
    "far too deep": (lambda: nested(5_000), "20 deep"),
    "deep": (lambda: nested(20), None),
    "too much text": (lambda: mail("0101\n" + ">\n" * MIB), "2 MiB of text"),
    "too much HTML": (lambda: html_mail("<b>" * 10 * MIB), "2 MiB of text"),
    "much text": (lambda: mail("0101\n" + "> quoted text\n" * 140_000), None),
    "too much typed": (lambda: mail("x" * 20_001), "20,000 typed characters"),
    "far too much typed": (lambda: mail("0\n" * 200_000), "20,000 typed characters"),
    "much typed": (lambda: mail("0\n" * 10_000), None),
    "too many pictures": (lambda: attached(11, ("image/png", "x")), "10 pictures"),
    "many pictures": (lambda: attached(10, ("image/png", "x")), None),
    "too long a subject": (lambda: mail("0101", Subject="x" * 2_001), "2,000 characters"),
    "no boundary": (lambda: mail("0101", Content_Type="multipart/mixed"), "not readable MIME"),
    "no parts": (lambda: mail("0101", Content_Type="multipart/mixed; boundary=a"), "not readable MIME"),
    "cut off": (lambda: multipart("mixed", ("text/plain", "0101"))[:-10], "not readable MIME"),
    "encrypted": (lambda: multipart("encrypted", ("application/octet-stream", "x")), "encrypted"),
    "empty": (lambda: b"", "not a mail"),
    "comments": (lambda: mail("0101", To="(" * 200_000), None),
    "encoded words": (lambda: mail("0101", From="=?utf-8?q?a?= " * 15_000 + "<a@example.org>"), None),
    "open words": (lambda: mail("0101", From="=?a?q?" * 40_000 + "<a@example.org>"), None),
    "groups": (lambda: mail("0101", To="a:" * 100_000), None),
    "parameters": (lambda: mail("0101", Content_Type='text/plain; a="' + ";" * 200_000), None),
    "sections": (lambda: mail("0101", Content_Type="text/plain; charset*=a; charset*0=b"), None),
    "recipients": (lambda: mail("0101", To="a@example.org," * 15_000), None),
    "open comments": (lambda: html_mail("0101" + "<!--" * 200_000), None),
    "open tags": (lambda: html_mail("0101" + '<a b="' * 200_000), None),
    "deep HTML": (lambda: html_mail("0101" + "<div>" * 20_000 + "<blockquote>" + "</div>" * 20_000), None),
    "labels": (lambda: mail("0101\n" + "Content-Type: text/plain; charset=a\n" * 500), None),
    "attributions": (lambda: mail("0101\n" + f"{SAID}\ta\nb\nc\n>\n" * 5_000), None),
}


def main():
    resource.setrlimit(resource.RLIMIT_AS, (400 * MIB, 400 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    for name, (make, _) in AT_THE_LIMITS.items():
        raw = make()
        start = time.process_time()
        letter = read_letter(raw)
        fingerprint(raw)
        seconds = round(time.process_time() - start, 3)
        problem = letter.problem and str(letter.problem)
        print(json.dumps({"name": name, "seconds": seconds, "problem": problem, "typed": letter.typed[:10]}))


if __name__ == "__main__":
    main()
