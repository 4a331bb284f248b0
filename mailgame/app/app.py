"""One server. It loads the club, the games and the mail parser only when there is work for them."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Self

from mailgame.app.backoff import Backoff
from mailgame.app.chores import has_work
from mailgame.core.config import Config
from mailgame.core.errors import MailgameError
from mailgame.core.own_templates import use_own_templates
from mailgame.store import Database, Inbox, Incoming, Outbox, StoreBusy
from mailgame.store.clocks import due_matches, record_fetch
from mailgame.store.failures import bounced_in_an_outage, next_failure
from mailgame.store.thinking import next_to_think
from mailgame.store.unerased import unerased
from mailgame.store.upkeep import prune, tidy
from mailgame.transport.arrival import Arrival, Cursor
from mailgame.transport.server_errors import MailboxDown, RelayDown

if TYPE_CHECKING:
    from mailgame.app.courier import Courier
    from mailgame.app.timekeeper import Timekeeper
    from mailgame.app.worker import Worker
    from mailgame.transport.outlet import Outlet


POLL_THINKS = 20.0
"""How many seconds one poll gives to bots that need more than their first slice. The next poll goes on."""

_SEND_EVERY = 1.0


class App:
    def __init__(
        self,
        config: Config,
        *,
        clock: Callable[[], float] = time.time,
        new_seed: Callable[[], str] = lambda: os.urandom(16).hex(),
        outlet: "Outlet | None" = None,
    ) -> None:
        use_own_templates(config.templates)
        self.config = config
        self.clock = clock
        self.new_seed = new_seed
        self.database = Database(config.data_dir)
        self.inbox = Inbox(self.database)
        self.outbox = Outbox(self.database)
        self.mailbox_backoff = Backoff(config, self.database, "imap", clock)
        self.relay_backoff = Backoff(config, self.database, "smtp", clock)
        self.stopping = threading.Event()
        """Once it is set, the worker and the courier finish the mail in hand and take no more."""
        self._outlet = outlet

    def take(self, arrivals: Sequence[Arrival], cursor: Cursor | None = None) -> None:
        """Every way in ends here. The mail is on the disk when this returns, and a second copy is dropped."""
        from mailgame.mail.wire import fingerprint

        now = self.clock()
        mails = [
            Incoming(new.raw, now, new.via, new.recipients, new.null_sender, new.oversize, new.junk) for new in arrivals
        ]
        position = (cursor.folder, cursor.uidvalidity, cursor.uid) if cursor else None
        self.inbox.add([(fingerprint(mail.raw), mail) for mail in mails], position)

    def catch_up(
        self,
        *,
        fetched_at: float | None = None,
        thinking: float = 0.0,
        thinking_for_people: float = POLL_THINKS,
        despite_pause: bool = False,
    ) -> None:
        """Play the mail and send the answers. With `fetched_at`, look at the clocks. Give bots some seconds."""
        with self._outlasting_the_relay(despite_pause) as try_to_send:  # which calls `send`
            while self.play(_SEND_EVERY):
                try_to_send()
            if fetched_at is not None:
                self.keep_time(fetched_at)
            try_to_send()
            self._finish_off(try_to_send, thinking, thinking_for_people)

    def play(self, seconds: float = inf) -> bool:
        """Returns whether the time ran out first."""
        return has_work(self.database, self.clock()) and self.worker.drain(seconds)

    def send(self, *, despite_pause: bool = False) -> None:
        """Raises RelayDown if the relay fails now."""
        if self.outbox.has_waiting() and self.relay_backoff.allows(despite_pause=despite_pause):
            self.courier.drain()

    @contextmanager
    def _outlasting_the_relay(self, despite_pause: bool) -> Iterator[Callable[[], None]]:
        """If the relay fails, the rest is still done before that is raised."""
        failures: list[RelayDown] = []

        def try_to_send() -> None:
            try:
                if not failures:
                    self.send(despite_pause=despite_pause)
            except RelayDown as fault:
                failures.append(fault)

        yield try_to_send
        if failures:
            raise failures[0]

    def _finish_off(self, send: Callable[[], None], thinking: float, thinking_for_people: float) -> None:
        began = time.monotonic()
        while (spent := time.monotonic() - began) < max(thinking, thinking_for_people):
            if not self.think(attended_only=spent >= thinking):
                break
            send()
        if next_failure(self.database):
            self.play()
        send()  # `think` may have played mail, even if it found the lock taken at first.
        tidy(self.database)

    def think(self, *, attended_only: bool = False) -> bool:
        """Give waiting bots one slice of time. Returns whether there was any such work for this process."""
        waiting = next_to_think(self.database, self.clock(), attended_only=attended_only)
        return waiting is not None and self.timekeeper.think(attended_only=attended_only)

    def keep_time(self, fetched_at: float) -> None:
        """Look at the clocks. Every mail that was sent to us before `fetched_at` must have been taken."""
        record_fetch(self.database, fetched_at)
        is_due = due_matches(self.database, fetched_at) or bounced_in_an_outage(self.database, fetched_at)
        if is_due or unerased(self.database):
            self.timekeeper.keep_time(fetched_at)
        prune(self.database, fetched_at, self.config.keep_mail_days)

    def send_and_linger(self) -> None:
        """For `serve`, which keeps its connection to the relay for a while."""
        self.send()
        self.courier.hang_up_if_idle()

    def cursor(self, folder: str) -> Cursor | None:
        position = self.inbox.cursor(folder)
        return Cursor(folder, *position) if position else None

    def poll(self) -> None:
        """Fetch, play, look at the clocks and send. What is already here is dealt with even if the fetch fails."""
        started, unfetched = self.clock(), None
        try:
            self._fetch()
        except StoreBusy:
            raise
        except Exception as fault:
            unfetched = fault
        try:
            # Cron's own interval is the back-off here.
            self.catch_up(fetched_at=None if unfetched else started, thinking=POLL_THINKS, despite_pause=True)
        except MailgameError as fault:
            if unfetched is None or str(unfetched) == str(fault):
                raise
            raise MailgameError(f"{unfetched} {fault}") from fault
        if unfetched is not None:
            raise unfetched

    def _fetch(self) -> None:
        if self.config.imap is None:
            return
        self.mailbox_backoff.check_login()
        from mailgame.transport.imap import fetch

        try:
            fetch(self.config, self)
        except MailboxDown as fault:
            self.mailbox_backoff.failed(fault)
            raise
        self.mailbox_backoff.succeeded()

    @cached_property
    def worker(self) -> "Worker":
        from mailgame.app.desk import Desk
        from mailgame.app.worker import Worker

        return Worker(Desk(self.config, self.database, self.clock, self.new_seed, self.stopping.is_set))

    @cached_property
    def timekeeper(self) -> "Timekeeper":
        from mailgame.app.timekeeper import Timekeeper

        return Timekeeper(self.worker)

    @cached_property
    def courier(self) -> "Courier":
        from mailgame.app.courier import Courier

        return Courier(self.config, self.database, self._outlet, self.relay_backoff, self.clock, self.stopping.is_set)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if "courier" in vars(self):
            self.courier.close()
        self.database.close()
