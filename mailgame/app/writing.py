"""From what the club has to say to the mails that wait in the outbox."""

from mailgame.club.club import Club
from mailgame.club.post.dispatch import Dispatch, Post
from mailgame.core.notice import Spreadsheet
from mailgame.mail import Inline, Outgoing, compose
from mailgame.render import Renderer
from mailgame.store import Queued


def write(club: Club, post: Post) -> None:
    for dispatch in post.dispatches:
        club.work.send(_written(club, dispatch))


def _written(club: Club, dispatch: Dispatch) -> Queued:
    config, notice = club.config, dispatch.notice
    rendered = Renderer(config.address, config.policy.plus_addressing).render(notice, club.work.photo)
    blocks = (block for part in (notice, *notice.parts) for block in part.blocks)
    mail = Outgoing(
        sender=config.address,
        sender_name=config.name,
        to=notice.to,
        subject=rendered.subject,
        message_id=dispatch.message_id,
        date=club.now,
        text=rendered.text,
        html=rendered.html,
        reply_to=rendered.reply_to,
        references=dispatch.references,
        game=notice.scene.number if notice.scene else None,
        unsubscribe=rendered.unsubscribe,
        ids=rendered.ids,
        is_answer=dispatch.is_answer,
        inline=tuple(Inline(picture.cid, picture.data, picture.subtype) for picture in rendered.pictures),
        spreadsheets=tuple((block.name, block.data) for block in blocks if isinstance(block, Spreadsheet)),
    )
    (priority, cause), decision = dispatch.account, notice.ticket.decision if notice.ticket else None
    return Queued(
        notice.to, mail.message_id, compose(mail), priority, dispatch.seat_key, decision, cause, dispatch.news_from
    )
