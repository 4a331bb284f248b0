"""The courier sends the mail in the outbox, within the quotas. After a crash one may go twice, but none is lost."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mailgame.app.backoff import Backoff
from mailgame.app.locks import locking
from mailgame.app.retries import Retries
from mailgame.club.shares.quota import Quota
from mailgame.core.config import Config
from mailgame.core.durations import MINUTE
from mailgame.store import Database, Outbox, Priority, Queued
from mailgame.transport.outlet import Outlet
from mailgame.transport.way_out import open_outlet

log = logging.getLogger(__name__)

_HANG_UP_AFTER = 30.0


class Courier:
    def __init__(
        self,
        config: Config,
        database: Database,
        outlet: Outlet | None,
        backoff: Backoff,
        clock: Callable[[], float],
        is_stopping: Callable[[], bool],
    ) -> None:
        self._config, self._database, self._outbox = config, database, Outbox(database)
        self._outlet = outlet or open_outlet(config)
        self._backoff, self._clock, self._is_stopping = backoff, clock, is_stopping
        self._per_minute = config.smtp.per_minute if config.smtp else None
        self._has_quota = bool(config.smtp and (config.smtp.per_minute or config.smtp.daily_limit))
        self._synced_below, self._latest_turn, self._busy_at = 0, 0, 0.0

    def drain(self) -> None:
        while self._next():
            with locking(self._config.data_dir, "sender") as is_ours:  # Released versions use this name.
                if not is_ours:
                    break
                retries = Retries(self._outbox, self._backoff, self._clock, self._print_and_send)
                self._synced_below = 0
                while mail := self._next():
                    with retries.watching(mail):  # If it fails, it waits or is set aside.
                        self._print_and_send(mail)

    def _print_and_send(self, mail: Queued) -> None:
        from mailgame.app.press import printed  # A poll whose mail must wait draws nothing.

        raw = printed(self._database, mail, self._clock()) if mail.is_draft else mail.raw  # MIME, with the board
        send = self._outlet.send_farewell if self._outbox.is_farewell(mail) else self._outlet.send
        with self._marking_as_sent(mail):  # which starts the clock of the decision that it asks for
            send(mail.recipient, raw)  # The outlet is the SMTP `Relay`, or else a local Maildir.

    @contextmanager
    def _marking_as_sent(self, mail: Queued) -> Iterator[None]:
        if log.isEnabledFor(logging.DEBUG):
            log.debug("Sending: %d left", self._outbox.waiting())
        self._busy_at, self._latest_turn = time.monotonic(), mail.id if mail.priority == Priority.TURN else 0
        token = self._count_and_sync(mail, began := self._clock())
        try:
            yield
        except Exception:
            self._outbox.mark_unsent(token)
            raise
        self._outbox.mark_sent(mail, token, began, self._clock())

    def _count_and_sync(self, mail: Queued, now: float) -> int:
        if mail.id < self._synced_below:
            return self._outbox.begin_sending(mail, now, durable=False) if self._has_quota else 0
        # The worker does not wait for the disk. One wait here serves for all that it has played so far.
        self._synced_below = self._outbox.begin_sending(mail, now, durable=True)
        return self._synced_below

    def _next(self) -> Queued | None:
        now, outbox = self._clock(), self._outbox
        if self._is_stopping() or (self._per_minute and outbox.sent_since(now - MINUTE) >= self._per_minute):
            return None
        quota = Quota.of(self._config, outbox, now)
        if quota is None:
            return outbox.next(now, after=0 if self._per_minute else self._latest_turn)
        allowed = filter(quota.allows, outbox.waiting_by_account(now))
        accounts = sorted(allowed, key=lambda account: (account.priority, quota.used_by(account)))
        return outbox.next_of(accounts, now) if accounts else None

    def close(self) -> None:
        self._outlet.close()

    def hang_up_if_idle(self) -> None:
        if time.monotonic() - self._busy_at > _HANG_UP_AFTER:
            self.close()
