"""A mail's HTML, pictures and MIME cost as much as the move, and most tests read only its headers and text.

So the first mail of each kind is printed as it is sent, and the others when a test looks at more than that.
`pytest --in-full` turns this off.
"""

from contextlib import contextmanager
from functools import cached_property

import pytest
from msgspec.structs import replace

from mailgame.app import press
from mailgame.mail.composer import compose
from mailgame.render import Draft, print_draft
from mailgame.render.page import Board, Items
from mailgame.testing import Mail

_LONGEST_DRAFT = 12_000  # A longer one may have to be cut, which only printing all of it shows.
_printed_kinds = set()


class LateMail(Mail):
    def __init__(self, draft):
        self._draft = draft

    def __getitem__(self, header):
        return (super() if header.lower().startswith("content-") else self._envelope).__getitem__(header)

    @cached_property
    def _envelope(self):
        return Mail(compose(self._draft.envelope))

    @cached_property
    def text(self):
        return print_draft(replace(self._draft, html=False), _no_photo, plainly=True).text

    @cached_property
    def raw(self):
        printed = print_draft(self._draft, _no_photo)
        assert printed.text == self.text
        return compose(printed)


def _no_photo(_):
    raise AssertionError("A photo may be erased, so its mail cannot wait.")


def _can_wait(draft):
    sections = draft.page.sections
    if any(item.photos for section in sections if isinstance(section, Items) for item in section.rows):
        return False
    games = (section.pose.scene.game for section in sections if isinstance(section, Board) and section.pose)
    kind = frozenset([*draft.envelope.ids, *map(type, sections), *games]), draft.html, draft.without_links
    is_known = kind in _printed_kinds
    _printed_kinds.add(kind)
    return is_known


@contextmanager
def printing_late(club):
    """Only while its mail goes straight to its players: a test that puts in another `send` gets bytes."""
    print_now, mailboxes = press.printed, club.outlet.by_address

    def send(recipient, mail):
        mailboxes[recipient].append(mail if isinstance(mail, Mail) else Mail(mail))

    def printed(database, mail, now):
        is_ours = database is club.app.database and club.outlet.send is send and not club.config.templates
        if is_ours and len(mail.raw) <= _LONGEST_DRAFT and _can_wait(draft := Draft.read(mail.raw)):
            return LateMail(draft)
        return print_now(database, mail, now)

    club.outlet.send = send
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(press, "printed", printed)
        yield
