"""The courier: drains the outbox within the quotas. After a crash a mail may go twice, but none is lost."""

import logging
import time
from collections.abc import Callable

from mailgame.app import locks
from mailgame.app.backoff import Backoff, wait_after
from mailgame.club.shares.quota import Quota
from mailgame.core.config import Config
from mailgame.core.durations import DAY, HOUR, MINUTE
from mailgame.store import Database, Outbox, Queued, StoreBusy
from mailgame.transport.outlet import Outlet
from mailgame.transport.server_errors import Deferred, Refused, Rejected, RelayDown
from mailgame.transport.way_out import open_outlet

log = logging.getLogger(__name__)

# So many refusals in a row are about our account, and not about the mails.
_REFUSALS_TO_PAUSE = 3
# Attempts at one mail, after which: later mail to that person may show that the fault is this mail's own, and the
# worker is asked to write the position afresh. That is about a minute, and twenty minutes.
_ATTEMPTS_TO_PASS, _ATTEMPTS_TO_REWRITE = 4, 8
_HANG_UP_AFTER = 30.0
_LONGEST_WAIT = 30 * MINUTE
# Attempts count as well as time, so that downtime gives up no mail.
_MOST_ATTEMPTS, _GIVEN_UP_AFTER = 100, 5 * DAY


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
        self._config = config
        self._database = database
        self._outbox = Outbox(database)
        self._outlet = outlet or open_outlet(config)
        self._backoff = backoff
        self._clock = clock
        self._per_minute = config.smtp.per_minute if config.smtp else None
        self._has_quota = bool(config.smtp and (config.smtp.per_minute or config.smtp.daily_limit))
        self._lock = locks.lock_for(config.data_dir, "sender")  # Released versions use this name.
        self._refusals = 0
        self._synced_below = 0
        self._was_down = False
        self._is_stopping = is_stopping
        self._busy_at = 0.0

    def drain(self, *, despite_pause: bool = False) -> None:
        """Raises RelayDown, having paused the relay."""
        if despite_pause:
            self._backoff.check_login()
        if despite_pause or not self._backoff.is_paused():
            locks.drain(self._lock, lambda: self._next() is not None, self._send_all)

    def close(self) -> None:
        self._outlet.close()

    def hang_up_if_idle(self) -> None:
        if time.monotonic() - self._busy_at > _HANG_UP_AFTER:
            self.close()

    def _send_all(self) -> None:
        self._refusals = self._synced_below = 0
        while mail := self._next():
            if log.isEnabledFor(logging.DEBUG):
                log.debug("Sending: %d left", self._outbox.waiting())
            self._busy_at = time.monotonic()
            try:
                self._attempt(mail)
            except RelayDown as trouble:
                # A few mails that are always refused must not keep new mail waiting for long.
                self._backoff.failed(trouble, 5 * MINUTE if mail.attempts and trouble.is_about_mail else HOUR)
                self._was_down = True
                raise

    def _attempt(self, mail: Queued) -> None:
        error = self._send(mail)
        if error is None:
            return
        outbox, now = self._outbox, self._clock()
        # Whatever else goes wrong with one mail must not hold up the others.
        known = isinstance(error, Deferred | Rejected | RelayDown)
        why = str(error) if known else f"The mail to {mail.recipient} met a fault ({type(error).__name__}). It waits."
        if isinstance(error, RelayDown) and not (error.is_about_mail and mail.attempts):
            if error.is_about_mail:
                outbox.defer(mail, 0.0, why)
            raise error
        log.warning("%s", why)
        is_hopeless = mail.attempts >= _MOST_ATTEMPTS and now - mail.queued_at > _GIVEN_UP_AFTER
        if isinstance(error, Rejected) or is_hopeless or self._is_passed(mail, error):
            outbox.set_aside(mail, now, why, is_dead=isinstance(error, Rejected))
            return
        is_final = isinstance(error, Refused | RelayDown)
        until = now + wait_after(mail.attempts, _LONGEST_WAIT)
        outbox.defer(mail, until, why, tell_worker=(is_final or not known) and mail.attempts == _ATTEMPTS_TO_REWRITE)
        self._refusals += is_final
        if self._refusals >= _REFUSALS_TO_PAUSE:
            pause = RelayDown(f"The relay has refused {self._refusals} mails in a row, so all mail waits. {why}")
            pause.is_about_mail = True
            raise pause

    def _is_passed(self, mail: Queued, error: Exception) -> bool:
        """Whether a later mail to the same person has just gone through, although this one always fails."""
        if mail.attempts < _ATTEMPTS_TO_PASS or (isinstance(error, Deferred) and not isinstance(error, Refused)):
            return False
        follower = self._outbox.follower(mail)
        if follower is None:
            return False
        if (fault := self._send(follower)) is not None:
            self._outbox.defer(follower, 0.0, str(error))
        return fault is None

    def _send(self, mail: Queued) -> Exception | None:
        """Print it, hand it to the outlet, and mark it as sent. Returns what went wrong, if anything."""
        try:
            raw = self._printed(mail) if mail.is_draft else mail.raw
        except StoreBusy:
            raise
        except Exception as error:
            return error
        token = self._count_and_sync(mail, began := self._clock())
        send = self._outlet.send_farewell if self._outbox.is_farewell(mail) else self._outlet.send
        try:
            send(mail.recipient, raw)
        except Exception as error:
            self._outbox.mark_unsent(token)
            return error
        self._outbox.mark_sent(mail, token, began, self._clock())
        self._backoff.succeeded()
        if self._was_down:
            log.info("Sending works again.")
        self._refusals, self._was_down = 0, False
        return None

    def _count_and_sync(self, mail: Queued, now: float) -> int:
        if mail.id < self._synced_below:
            return self._outbox.begin_sending(mail, now, durable=False) if self._has_quota else 0
        # The worker does not wait for the disk. One wait here serves for all that it has played so far.
        self._synced_below = self._outbox.begin_sending(mail, now, durable=True)
        return self._synced_below

    def _printed(self, mail: Queued) -> bytes:
        from mailgame.app.press import printed

        return printed(self._database, mail, self._clock())

    def _next(self) -> Queued | None:
        now, outbox = self._clock(), self._outbox
        if self._is_stopping() or (self._per_minute and outbox.sent_since(now - MINUTE) >= self._per_minute):
            return None
        quota = Quota.of(self._config, outbox, now)
        if quota is None:
            return outbox.next(now)
        allowed = filter(quota.allows, outbox.waiting_by_account(now))
        accounts = sorted(allowed, key=lambda account: (account.priority, quota.used_by(account)))
        return outbox.next_of(accounts, now) if accounts else None
