"""A job that `serve` does whenever it is prompted."""

import logging
import threading
from collections.abc import Callable

from mailgame.core.errors import MailgameError

log = logging.getLogger(__name__)

LOG_FORMAT, LOG_TIME = "%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"

# How often the queues are looked at unprompted: for mail that waited, and for what another process left behind.
LOOK_EVERY = 1.0
WAIT_AFTER_FAULT = 5.0


class Loop:
    def __init__(self, job: Callable[[], None], stopped: threading.Event) -> None:
        self._job = job
        self._prompted = threading.Event()
        self._stopped = stopped

    def prompt(self) -> None:
        self._prompted.set()

    def stop(self) -> None:
        self._stopped.set()
        self._prompted.set()

    def run(self) -> None:
        while not self._stopped.is_set():
            try:
                self._job()
            except Exception as error:
                # The text of any other error could hold a secret of a game.
                plain = isinstance(error, MailgameError | OSError)
                log.error("%s", error if plain else f"unexpected {type(error).__name__}")
                self._stopped.wait(WAIT_AFTER_FAULT)
            self._prompted.wait(LOOK_EVERY)
            self._prompted.clear()
