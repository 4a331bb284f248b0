"""What is done when a mail cannot be sent: it waits, it is set aside, or all mail waits for the relay."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mailgame.app.backoff import Backoff, wait_after
from mailgame.core.durations import DAY, HOUR, MINUTE
from mailgame.store import Outbox, Queued, StoreBusy
from mailgame.transport.server_errors import Deferred, Refused, Rejected, RelayDown

log = logging.getLogger(__name__)

# So many refusals in a row are about our account, and not about the mails.
_REFUSALS_TO_PAUSE = 3
# Attempts at one mail, after which: later mail to that person may show that the fault is this mail's own, and the
# worker is asked to write the position afresh. That is about a minute, and twenty minutes.
_ATTEMPTS_TO_PASS, _ATTEMPTS_TO_REWRITE = 4, 8
_LONGEST_WAIT = 30 * MINUTE
# Attempts count as well as time, so that downtime gives up no mail.
_MOST_ATTEMPTS, _GIVEN_UP_AFTER = 100, 5 * DAY


class Retries:
    """For one run through the outbox."""

    def __init__(
        self, outbox: Outbox, backoff: Backoff, clock: Callable[[], float], send: Callable[[Queued], None]
    ) -> None:
        self._outbox, self._backoff, self._clock, self._send = outbox, backoff, clock, send
        self._refusals = 0

    @contextmanager
    def watching(self, mail: Queued) -> Iterator[None]:
        """Raises RelayDown, having paused the relay."""
        try:
            yield
        except StoreBusy:
            raise
        except Exception as error:  # Whatever goes wrong with one mail must not hold up the others.
            if outage := self._deal_with(mail, error):
                # A few mails that are always refused must not keep new mail waiting for long.
                self._backoff.failed(outage, 5 * MINUTE if mail.attempts and outage.is_about_mail else HOUR)
                raise outage from None
        else:
            self._succeeded()

    def _succeeded(self) -> None:
        self._refusals = 0
        if self._backoff.succeeded():
            log.info("Sending works again.")

    def _deal_with(self, mail: Queued, error: Exception) -> RelayDown | None:
        outbox, now = self._outbox, self._clock()
        known = isinstance(error, Deferred | Rejected | RelayDown)
        why = str(error) if known else f"The mail to {mail.recipient} met a fault ({type(error).__name__}). It waits."
        if isinstance(error, RelayDown) and not (error.is_about_mail and mail.attempts):
            if error.is_about_mail:
                outbox.defer(mail, 0.0, why)
            return error
        log.warning("%s", why)
        is_hopeless = mail.attempts >= _MOST_ATTEMPTS and now - mail.queued_at > _GIVEN_UP_AFTER
        if isinstance(error, Rejected) or is_hopeless or self._is_passed(mail, error):
            outbox.set_aside(mail, now, why, is_dead=isinstance(error, Rejected))
            return None
        is_final = isinstance(error, Refused | RelayDown)
        until = now + wait_after(mail.attempts, _LONGEST_WAIT)
        outbox.defer(mail, until, why, tell_worker=(is_final or not known) and mail.attempts == _ATTEMPTS_TO_REWRITE)
        self._refusals += is_final
        if self._refusals < _REFUSALS_TO_PAUSE:
            return None
        pause = RelayDown(f"The relay has refused {self._refusals} mails in a row, so all mail waits. {why}")
        pause.is_about_mail = True
        return pause

    def _is_passed(self, mail: Queued, error: Exception) -> bool:
        """Whether a later mail to the same person has just gone through, although this one always fails."""
        if mail.attempts < _ATTEMPTS_TO_PASS or (isinstance(error, Deferred) and not isinstance(error, Refused)):
            return False
        if (follower := self._outbox.follower(mail)) is None:
            return False
        try:
            self._send(follower)
        except StoreBusy:
            raise
        except Exception:
            self._outbox.defer(follower, 0.0, str(error))
            return False
        self._succeeded()
        return True
