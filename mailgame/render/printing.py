"""A draft is printed as a mail's parts, within its size."""

import binascii
import hashlib
from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup, escape
from msgspec.structs import replace

from mailgame.core.marks import CLOSING_LINE
from mailgame.core.resources import TEMPLATES
from mailgame.core.said import said
from mailgame.games import Picture
from mailgame.mail.composer import Inline, Outgoing
from mailgame.render.boards import with_dressed_boards, with_plain_boards
from mailgame.render.clipping import clipped, longest_section
from mailgame.render.guard import guarded_html, guarded_text
from mailgame.render.page import Draft, Items, Page
from mailgame.render.plain import plain, restored, unlinked, unlinked_html, with_quotes
from mailgame.render.templates import filled

MOST_BYTES = 60_000
"""A whole mail as it is sent, players' photos aside."""
MOST_PHOTOS = 10

_HEADER_BYTES = 3_000
_SHORTEST_SECTION = 200
_TEXT, _HTML, _FRAME = (TEMPLATES / name for name in ("mail.txt.j2", "mail.html.j2", "layout.html.j2"))

Photos = Callable[[str], bytes]
"""Gives the JPEG for a photo's id, or no bytes if it is gone."""


def print_draft(draft: Draft, photos: Photos, *, plainly: bool = False) -> Outgoing:
    """`plainly` shows its boards as text, and runs no code of any game."""
    page = with_plain_boards(draft.page)
    mail = _printed(draft, page if plainly else with_dressed_boards(draft.page), photos)
    if _size(mail) <= MOST_BYTES:
        return mail
    # Looks go before words do: the board is shown as text, and so is all of a long history.
    draft = replace(draft, html=draft.html and not draft.has_history)
    mail, most = _printed(draft, page, photos), longest_section(page)
    while (size := _size(mail)) > MOST_BYTES and most != _SHORTEST_SECTION:
        most = max(int(most * 0.9 * MOST_BYTES / size), _SHORTEST_SECTION)
        mail = _printed(draft, clipped(page, most), photos)
    return mail


def _size(mail: Outgoing) -> int:
    """As quoted-printable and base64, with CRLF."""
    parts = binascii.b2a_qp((mail.text + (mail.html or "")).encode())
    drawn = sum(len(picture.data) for picture in mail.pictures if picture.subtype == "png")
    return _HEADER_BYTES + len(parts) + parts.count(b"\n") + drawn * 78 // 57


def _printed(draft: Draft, page: Page, stored_photos: Photos) -> Outgoing:
    photos = _latest_photos(page, stored_photos)
    opening = " ".join(filter(None, (page.mark, with_quotes(page.headline), page.call)))
    body = guarded_text(filled(_TEXT, page=page, photos=photos), _as_set(draft.keywords))
    text = "\n\n".join(filter(None, (opening, body, CLOSING_LINE))) + "\n"
    drawn: list[Inline] = []
    markup = restored(_html(draft, page, photos, drawn)) if draft.html else None
    return replace(
        draft.envelope,
        text=restored(unlinked(text) if draft.without_links else text),
        html=markup,
        pictures=tuple(dict.fromkeys([*drawn, *photos.values()])),
    )


def _html(draft: Draft, page: Page, photos: dict[str, Inline], drawn: list[Inline]) -> str:
    keywords = _as_set(draft.keywords)

    def attach(picture: Picture, board: tuple[str, ...] = ()) -> dict[str, object]:
        """With pictures off, the board's lines are shown in its place. Some clients quote them."""
        more = (*board, "", str(said("layout.pictures_off"))) if board else ()
        drawn.append(_inline(picture.png, "png"))
        alt = guarded_text(with_quotes("\n".join([plain(picture.alt), "", *more])), keywords)
        alt = escape(unlinked(alt) if draft.without_links else alt).replace("\n", Markup("&#10;"))
        return {"cid": drawn[-1].cid, "alt": alt, "width": picture.width}

    body = filled(_HTML, page=page, photos=photos, attach=attach)
    if draft.without_links:
        body, page = unlinked_html(body), replace(page, headline=unlinked(page.headline))
    return filled(_FRAME, page=page, body=Markup(guarded_html(body, keywords)), closing_line=CLOSING_LINE)


def _latest_photos(page: Page, photos: Photos) -> dict[str, Inline]:
    items = (item for section in page.sections if isinstance(section, Items) for item in section.rows)
    latest = list(dict.fromkeys(reversed([photo.id for item in items for photo in item.photos])))[:MOST_PHOTOS]
    return {id_: _inline(data, "jpeg") for id_ in reversed(latest) if (data := photos(id_))}


def _inline(data: bytes, subtype: str) -> Inline:
    # Some clients keep a picture under its Content-ID, and would show an old board for a new one.
    return Inline(f"mg.{hashlib.sha256(data).hexdigest()[:16]}@mailgame", data, subtype)


@lru_cache(maxsize=64)
def _as_set(keywords: str) -> frozenset[str]:
    """The same object each time, which the guard's caches compare at a glance and keep only once."""
    return frozenset(keywords.split())
