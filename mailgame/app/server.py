"""`serve`: the listener, IMAP IDLE, the worker and the courier, each in a thread or a process of its own."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from mailgame.app.app import App
from mailgame.app.courier_process import CourierProcess
from mailgame.app.loop import Loop
from mailgame.store import StoreBusy
from mailgame.store.upkeep import tidy
from mailgame.transport.server_errors import MailboxDown

if TYPE_CHECKING:
    from mailgame.transport.listener import Listener

_KEEP_TIME_EVERY = 5.0
# While the worker is behind, answers gather for this long, so that many share one wait for the disk.
_GATHER_FOR = 0.05
# An operator's command, which polls for the worker's lock, gets it then.
_REST_BETWEEN_SLICES = 0.1


class Server:
    def __init__(self, app: App, *, sends_apart: bool = False) -> None:
        """With `sends_apart`, the courier's thread only keeps a process of its own at work."""
        self._app = app
        self.listener: Listener | None = None
        self.stopped = app.stopping
        self.failure: Exception | None = None
        """What made it stop by itself."""
        self._apart = CourierProcess(app.config) if sends_apart else None
        self._playing = Loop(self._work, self.stopped)
        self._sending = Loop(self._send, self.stopped)
        self._fetched_at: float | None = None
        self._kept_time_at = 0.0
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> Self:
        app = self._app
        app.database.verify()
        app.inbox.on_arrival, app.worker.desk.on_commit = self._playing.prompt, self._sending.prompt
        jobs: dict[str, Callable[[], None]] = {"worker": self._playing.run, "courier": self._keep_sending}
        if app.config.imap:
            jobs["imap"] = self._watch
        if app.config.listen:
            from mailgame.transport.listener import Listener

            self.listener = Listener(app.config, app)
            self.listener.start()
        self._threads = [threading.Thread(target=job, name=name, daemon=True) for name, job in jobs.items()]
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Finish the mail in hand. The rest is on disk, and waits for the next start."""
        if self.listener:
            self.listener.stop()
        self._playing.stop()
        self._sending.stop()
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        app = self._app
        fetched_at = self._fetched_at if app.config.imap else app.clock()
        app.play()
        if fetched_at is not None:
            fetched_at = min(fetched_at, app.clock())  # The machine's clock may have gone back since.
        if fetched_at is not None and abs(fetched_at - self._kept_time_at) >= _KEEP_TIME_EVERY:
            app.keep_time(fetched_at)
            tidy(app.database)
            self._kept_time_at = fetched_at
        if app.think():
            self.stopped.wait(_REST_BETWEEN_SLICES)
            self._playing.prompt()

    def _keep_sending(self) -> None:
        self._sending.run()
        if self._apart:  # At once: if it went on while a slow worker finishes, it would be cut off within a mail.
            self._apart.close()

    def _send(self) -> None:
        if self._apart is None:
            self._app.send_and_linger()
        elif self._app.outbox.has_waiting():
            self._apart.prompt()
        if self._app.inbox.has_new():
            self.stopped.wait(_GATHER_FOR)

    def _watch(self) -> None:
        from mailgame.transport.imap import watch

        backoff = self._app.mailbox_backoff
        is_noted = False

        def fetched() -> None:
            self._fetched_at = self._app.clock()
            self._playing.prompt()
            backoff.succeeded()

        def failed(fault: MailboxDown) -> float:
            nonlocal is_noted
            is_noted = False
            with suppress(StoreBusy):
                wait, is_noted = backoff.failed(fault), True
                return wait * fault.is_login
            return 0.0

        def is_mended() -> bool:
            """`login`, `check` and `retry` take the note of an outage away."""
            nonlocal is_noted
            with suppress(StoreBusy):
                if is_noted and backoff.outage is None:
                    is_noted = False
                    return True
            return False

        try:
            # A service manager starts us again and again.
            backoff.check_login()
            watch(self._app.config, self._app, self.stopped, fetched, failed, is_mended)
        except Exception as error:
            self.failure = error
            self.stopped.set()
