"""The server's real mails, answered by each client."""

from itertools import islice

import pytest

from mailgame.mail.composer import Inline
from mailgame.mail.reader import read_letter
from mailgame.render import Renderer
from tests.support.clients import CLIENTS
from tests.support.mails import our_mail
from tests.support.notices import played


@pytest.mark.parametrize("game", ["zendo", "quantum", "hangman", "cat"])
def test_only_what_was_typed_is_read(game):
    for notice in islice(played(game), 1, 2):
        page = Renderer("games@example.org", True).render(notice)
        pictures = tuple(Inline(picture.cid, picture.data, picture.subtype) for picture in page.pictures)
        for ours in (
            our_mail(text=page.text, html=page.html, pictures=pictures),
            our_mail(text=page.text, html=None, pictures=()),
        ):
            for name, client in CLIENTS.items():
                for typed in ("", "1-5\nsay hello"):
                    letter = read_letter(client(ours, "alice@example.org", typed))
                    assert (letter.typed, letter.pictures) == (typed, ()), name
                    assert letter.quoted_mark == (12, notice.ticket.decision), name
