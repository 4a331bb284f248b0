"""A notice is worded as a draft, which can be stored."""

from typing import Any

from msgspec.structs import replace

from mailgame.core.notice import Happened, Notice, Rules, Spreadsheet
from mailgame.games import load_game
from mailgame.mail.composer import Outgoing
from mailgame.render.arranging import lay_out, with_part
from mailgame.render.links import Links
from mailgame.render.narrator import Narrator
from mailgame.render.page import Draft
from mailgame.render.printing import Photos, print_draft


class Renderer:
    def __init__(self, address: str, plus_addressing: bool) -> None:
        self._address = address
        self._plus_addressing = plus_addressing

    def render(self, notice: Notice, photos: Photos = lambda _: b"") -> Outgoing:
        return print_draft(self.draft(notice), photos)

    def draft(self, notice: Notice, **headers: Any) -> Draft:
        """`headers` are the fields of `Outgoing` that a notice does not give."""
        links = Links(notice, self._address, self._plus_addressing)
        page = lay_out(notice, Narrator(notice.scene), links.mailing)
        for part in notice.parts:
            page = with_part(page, part, Links(part, self._address, self._plus_addressing).mailing)
        games = [block.game for block in notice.blocks if isinstance(block, Rules)]
        games += [part.scene.game for part in (notice, *notice.parts) if part.scene]
        blocks = (block for part in (notice, *notice.parts) for block in part.blocks)
        envelope = Outgoing(
            sender=self._address,
            to=notice.to,
            subject=links.subject,
            reply_to=links.reply_to,
            unsubscribe=links.unsubscribe,
            game=notice.scene.number if notice.scene else None,
            ids=page.ids,
            spreadsheets=tuple((block.name, block.data) for block in blocks if isinstance(block, Spreadsheet)),
            **headers,
        )
        return Draft(
            envelope,
            replace(page, ids=()),
            keywords=" ".join(word for game in map(load_game, games) for word in game.keywords | game.setup_keywords),
            html=notice.html,
            without_links=notice.without_links,
            has_history=any(isinstance(block, Happened) and block.history for block in notice.blocks),
        )
