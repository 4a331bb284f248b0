"""What the club has to say is worded before the commit. It waits as a draft, which is printed when it leaves."""

from mailgame.club.club import Club
from mailgame.club.post.dispatch import Post
from mailgame.render import Renderer
from mailgame.store import Queued


def write(club: Club, post: Post) -> None:
    renderer = Renderer(club.config.address, club.config.policy.plus_addressing)
    for each in post.dispatches:
        notice, (priority, cause) = each.notice, each.account
        draft = renderer.draft(
            notice,
            sender_name=club.config.name,
            message_id=each.message_id,
            date=club.now,
            references=each.references,
            is_answer=each.is_answer,
        ).stored()
        decision = notice.ticket.decision if notice.ticket else None
        club.work.send(
            Queued(
                notice.to,
                each.message_id,
                draft,
                priority,
                each.seat_key,
                decision,
                cause,
                each.news_from,
                is_draft=True,
            )
        )
