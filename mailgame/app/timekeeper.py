"""The worker's jobs that no mail asks for: looking at the clocks, and giving bots more time."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mailgame.app.deaths import DEATHS_BEFORE_BLAME, Caught, Deaths
from mailgame.app.locks import locking
from mailgame.app.worker import Worker
from mailgame.club.club import Club
from mailgame.club.errands import let_bots_think, look_at, put_off
from mailgame.club.post.dispatch import Post
from mailgame.store import Match
from mailgame.store.clocks import due_matches
from mailgame.store.failures import bounced_in_an_outage
from mailgame.store.thinking import next_to_think

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._desk = worker, worker.desk
        self._deaths = Deaths(worker.desk.config.data_dir / "clock.attempts")

    def keep_time(self, fetched_at: float) -> None:
        """As of the fetch, since a move that was sent after it may be waiting in the mailbox."""
        with self._between_mails() as is_ours:
            if is_ours:
                self._try_again(fetched_at)
                for number in due_matches(self._desk.database, fetched_at):
                    self._tend(number, "clocks", look_at, fetched_at)

    def think(self, *, attended_only: bool) -> bool:
        """Give one game's bots a slice of time. False if another process is at work."""
        desk = self._desk
        with self._between_mails() as is_ours:
            if is_ours and (number := next_to_think(desk.database, desk.clock(), attended_only=attended_only)):
                self._tend(number, "bots", let_bots_think, desk.clock())
        return is_ours

    @contextmanager
    def _between_mails(self) -> Iterator[bool]:
        with locking(self._desk.config.data_dir, "worker") as is_ours:
            if is_ours:
                self._worker.play_waiting()
            yield is_ours
        self._worker.drain()

    def _try_again(self, now: float) -> None:
        if keys := bounced_in_an_outage(self._desk.database, now):
            work = self._desk.new_club(now).work
            for _, member in filter(None, map(work.seat_with, keys)):
                member.news_at = member.news_at and now
            work.commit()

    def _tend(self, number: int, what: str, job: Callable[[Club, Match], Post], now: float) -> None:
        if self._desk.is_stopping():
            return
        with self._deaths.counting(number) as deaths, Caught() as caught:
            if deaths < DEATHS_BEFORE_BLAME:
                self._desk.commit(club := self._desk.new_club(now), job(club, club.work.matches[number]))
        if caught.fault or deaths >= DEATHS_BEFORE_BLAME:
            log.error(
                "the %s of game %d failed (%s), and wait for an hour",
                what,
                number,
                caught.kind or "they kill the process",
            )
            put_off(club := self._desk.new_club(), club.work.matches[number])
            club.work.commit()
        if deaths:
            self._deaths.record(0, 0)
