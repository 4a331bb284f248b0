"""How well and how fast mail is read and composed: python -m benchmarks.mail"""

import email
import email.policy
import time
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from itertools import islice

from mailgame.mail.composer import Inline
from mailgame.mail.reader import read_letter
from mailgame.mail.wire import fingerprint
from mailgame.render import Renderer
from tests.support import corpus
from tests.support.clients import CLIENTS
from tests.support.mails import our_mail
from tests.support.notices import played


def milliseconds(work, *arguments):
    """CPU time: the best of five rounds."""
    rounds = []
    for _ in range(5):
        start = time.process_time()
        for _ in range(40):
            work(*arguments)
        rounds.append((time.process_time() - start) / 40)
    return min(rounds) * 1000


def standard_parse(raw):
    """Only decodes the sender, the subject and the body. It looks for no quotation."""
    message = email.message_from_bytes(raw, policy=email.policy.default)
    return message["From"], message["Subject"], message.get_body(("plain", "html")).get_content()


def standard_compose(page):
    related = MIMEMultipart("related", _subparts=[MIMEText(page.html, "html", "utf-8")])
    for picture in page.pictures:
        related.attach(MIMEImage(picture.data, picture.subtype))
    return MIMEMultipart("alternative", _subparts=[MIMEText(page.text, "plain", "utf-8"), related]).as_bytes()


def accuracy():
    replies = [(name, read_letter(raw), label) for name, raw, label in corpus.replies()]
    wrong = [name for name, letter, label in replies if not corpus.is_right(letter.typed, label)]
    print(f"Replies right: {len(replies) - len(wrong)} of {len(replies)}; wrong: {', '.join(wrong) or 'none'}")
    print(f"Replies taken for automatic: {sum(bool(letter.automatic) for _, letter, _ in replies)}")
    marked = [bool(read_letter(raw).automatic) for _, raw, _ in corpus.automatic_mails()]
    print(f"Automatic mail marked: {sum(marked)} of {len(marked)}")


def speed():
    page = Renderer("games@example.org", True).render(next(islice(played("zendo"), 1, None)))
    pictures = tuple(Inline(picture.cid, picture.data, picture.subtype) for picture in page.pictures)

    def composed():
        return our_mail(text=page.text, html=page.html, pictures=pictures)

    print(f"Compose: {milliseconds(composed):.2f} ms; email.mime {milliseconds(standard_compose, page):.2f} ms")
    print(f"{'Reply from':<22}{'kB':>5}{'read ms':>9}{'email ms':>10}{'hash ms':>9}")
    for name, client in CLIENTS.items():
        raw = client(composed(), "alice@example.org", "0101")
        ours, standard, hashed = (milliseconds(work, raw) for work in (read_letter, standard_parse, fingerprint))
        print(f"{name:<22}{len(raw) / 1000:>5.0f}{ours:>9.2f}{standard:>10.2f}{hashed:>9.2f}")


if __name__ == "__main__":
    if corpus.CORPUS.is_dir():
        accuracy()
    speed()
