"""Where a piece of the worker's work begins, with a new `Club`, and ends, in one commit."""

from collections.abc import Callable
from dataclasses import dataclass

from mailgame.app.forgetting import erase_traces_of_forgotten
from mailgame.club.club import Club
from mailgame.club.post.dispatch import Dispatch, Post
from mailgame.core.config import Config
from mailgame.render import Renderer
from mailgame.store import Database, Queued, Work


@dataclass
class Desk:
    config: Config
    database: Database
    clock: Callable[[], float]
    new_seed: Callable[[], str]
    is_stopping: Callable[[], bool] = lambda: False
    on_commit: Callable[[], None] = lambda: None

    def new_club(self, now: float | None = None) -> Club:
        return Club(self.config, Work(self.database, self.clock() if now is None else now), self.new_seed)

    def commit(self, club: Club, post: Post, *, has_erased: bool = False) -> None:
        for dispatch in post.dispatches:
            club.work.queue(drafted(club, dispatch))  # Its `Notice` is put into words.
        erase_traces_of_forgotten(club, has_erased=has_erased)
        club.work.commit()  # One transaction: the state, the events, the drafts and the mark on the mail.
        self.on_commit()


def drafted(club: Club, dispatch: Dispatch) -> Queued:
    """The notice in words, for the outbox. It holds the game's state in place of a picture."""
    notice, message_id, (priority, cause) = dispatch.notice, dispatch.message_id, dispatch.account
    draft = Renderer(club.config.address, club.config.policy.plus_addressing).draft(
        notice,
        sender_name=club.config.name,
        message_id=message_id,
        date=club.now,
        references=dispatch.references,
        is_answer=dispatch.is_answer,
    )
    raw, seat, decision = draft.stored(), dispatch.seat_key, notice.ticket.decision if notice.ticket else None
    return Queued(notice.to, message_id, raw, priority, seat, decision, cause, dispatch.news_from, is_draft=True)
