"""Leaving a mail server alone after it has failed us, across processes."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import msgspec

from mailgame.core.config import Config
from mailgame.core.durations import HOUR, MINUTE
from mailgame.store import Database
from mailgame.store.outages import LastOutage, MailServer, last_outage, note_outage
from mailgame.transport.server_errors import MailboxDown, Outage, RelayDown

FIRST_WAIT = 5
_FIRST_WAIT_FOR_OPERATOR = 5 * MINUTE


def wait_after(failures: int, longest: float, first: float = FIRST_WAIT) -> float:
    return float(min(first * 2 ** min(failures, 20), longest))


class Backoff:
    def __init__(self, config: Config, database: Database, server: MailServer, clock: Callable[[], float]) -> None:
        self._config = config
        self._database = database
        self._server: MailServer = server
        self._clock = clock
        self._has_failed = False

    @property
    def outage(self) -> LastOutage | None:
        return last_outage(self._database, self._server)

    def is_paused(self) -> bool:
        """A refused login is tried again as soon as the settings change."""
        outage = self.outage
        if outage is None or not -MINUTE < self._clock() - outage.at < outage.wait:
            return False
        return not outage.login or outage.login == self._settings()

    def allows(self, *, despite_pause: bool) -> bool:
        """Even `despite_pause`, a refused login is not tried again too soon."""
        if despite_pause:
            self.check_login()
        return despite_pause or not self.is_paused()

    def check_login(self) -> None:
        """Raise the last refusal again while it is too soon for another try."""
        if (outage := self.outage) and outage.login and self.is_paused():
            when = time.strftime("%H:%M", time.localtime(outage.at + outage.wait))
            advice = f"The next try is at {when}, or once you change the config or run `mailgame retry`."
            raise (MailboxDown if self._server == "imap" else RelayDown)(f"{outage.why} {advice}", needs_operator=True)

    def failed(self, fault: Outage, longest: float = HOUR) -> float:
        """Returns how long to wait."""
        self._has_failed = True
        failures = outage.failures if (outage := self.outage) else 0
        wait = wait_after(failures, longest, _FIRST_WAIT_FOR_OPERATOR if fault.needs_operator else FIRST_WAIT)
        login = self._settings() if fault.is_login else ""
        self._note(LastOutage(str(fault), self._clock(), wait, failures + 1, login))
        return wait

    def succeeded(self) -> bool:
        """Returns whether that ends an outage, even one whose record `login` or `retry` has cleared."""
        if is_noted := bool(self.outage):
            self._note(None)
        had_failed, self._has_failed = self._has_failed, False
        return is_noted or had_failed

    def _note(self, outage: LastOutage | None) -> None:
        with self._database.transaction(durable=False):
            note_outage(self._database, self._server, outage)

    def _settings(self) -> str:
        config = self._config
        account = config.imap if self._server == "imap" else config.smtp
        variable = os.environ.get(account.password_env or "", "") if account else ""
        settings = msgspec.json.encode(account, enc_hook=os.fspath) + os.fsencode(variable)
        with suppress(OSError):
            settings += config.path.read_bytes() if config.path else b""
        return _digest(settings, config.address)


@lru_cache(maxsize=2)
def _digest(settings: bytes, salt: str) -> str:
    """A slow one, since the password is part of it."""
    from hashlib import pbkdf2_hmac

    return pbkdf2_hmac("sha256", settings, salt.encode(), 100_000, 8).hex()
