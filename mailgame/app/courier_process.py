"""The courier in a process of its own, so that `serve` draws and sends on one core while it plays on another."""

import gc
import logging
import signal
import sys
from subprocess import Popen

from mailgame.app import offspring
from mailgame.app.app import App
from mailgame.app.loop import LOG_FORMAT, LOG_TIME, Loop
from mailgame.core import cache
from mailgame.core.config import Config
from mailgame.core.errors import MailgameError

_LOOK, _STOP = b"", b"stop"


class CourierProcess:
    """The parent's end. The child lives no longer than the pipe between them."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._child: Popen[bytes] | None = None

    def prompt(self) -> None:
        if self._child is None:
            self._child = offspring.start(__name__, self._config)
        if (code := self._child.poll()) is not None:
            self.close()
            raise MailgameError(f"The process that sends mail ended ({code}), and is started again. No mail is lost.")
        offspring.tell(self._child, _LOOK)

    def close(self) -> None:
        """Wait for it to finish the mail in hand."""
        if self._child is not None:
            with self._child as child:
                self._child = None
                offspring.tell(child, _STOP)
                child.wait()


def _main() -> None:
    # A terminal or a service manager signals both processes, and the parent says when to stop.
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, signal.SIG_IGN)
    gc.set_threshold(10_000)
    bytes(2**21)  # Once glibc has freed a block this large, it stops giving back and fetching each picture's memory.
    logging.basicConfig(format=LOG_FORMAT, datefmt=LOG_TIME)
    logging.getLogger("mailgame").setLevel(logging.INFO)
    with App(offspring.handed_config()) as app:
        cache.keep_in(app.config.data_dir)
        loop = Loop(app.send_and_linger, app.stopping)
        offspring.listen(lambda order: loop.stop() if order == _STOP else loop.prompt())
        loop.run()


if __name__ == "__main__":
    try:
        _main()
    except MailgameError as error:
        sys.exit(str(error))
