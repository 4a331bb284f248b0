"""What the club has to say is worded before the commit. It waits as a draft, which the courier has printed."""

from typing import TYPE_CHECKING

import msgspec

from mailgame.core.notice import Spreadsheet
from mailgame.mail.composer import Outgoing, compose
from mailgame.render import Draft, Photos, Renderer, print_draft
from mailgame.store import Queued

if TYPE_CHECKING:
    from mailgame.club.club import Club
    from mailgame.club.post.dispatch import Post


class Unprinted(msgspec.Struct, frozen=True):
    """All that a mail is made from, so that it comes out the same each time."""

    sender: str
    sender_name: str
    to: str
    message_id: str
    date: float
    references: tuple[str, ...]
    game: int | None
    is_answer: bool
    spreadsheets: tuple[Spreadsheet, ...]
    draft: Draft

    @staticmethod
    def read(stored: bytes) -> "Unprinted":
        return _DECODER.decode(stored)

    def printed(self, photos: Photos, *, plainly: bool = False) -> bytes:
        rendered = print_draft(self.draft, photos, plainly=plainly)
        return compose(
            Outgoing(
                sender=self.sender,
                sender_name=self.sender_name,
                to=self.to,
                subject=rendered.subject,
                message_id=self.message_id,
                date=self.date,
                text=rendered.text,
                html=rendered.html,
                reply_to=rendered.reply_to,
                references=self.references,
                game=self.game,
                unsubscribe=rendered.unsubscribe,
                ids=rendered.ids,
                is_answer=self.is_answer,
                inline=rendered.pictures,
                spreadsheets=tuple((sheet.name, sheet.data) for sheet in self.spreadsheets),
            )
        )


# The hooks are for `Markup`.
_ENCODER = msgspec.json.Encoder(enc_hook=str)
_DECODER = msgspec.json.Decoder(Unprinted, dec_hook=lambda kind, text: kind(text))


def write(club: "Club", post: "Post") -> None:
    config = club.config
    for dispatch in post.dispatches:
        notice = dispatch.notice
        blocks = (block for part in (notice, *notice.parts) for block in part.blocks)
        mail = Unprinted(
            config.address,
            config.name,
            notice.to,
            dispatch.message_id,
            club.now,
            dispatch.references,
            notice.scene.number if notice.scene else None,
            dispatch.is_answer,
            tuple(block for block in blocks if isinstance(block, Spreadsheet)),
            Renderer(config.address, config.policy.plus_addressing).draft(notice),
        )
        club.work.send(
            Queued(
                notice.to,
                mail.message_id,
                _ENCODER.encode(mail),
                dispatch.account.priority,
                dispatch.seat_key,
                notice.ticket.decision if notice.ticket else None,
                dispatch.account.cause,
                dispatch.news_from,
                is_draft=True,
            )
        )
