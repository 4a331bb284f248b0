"""What a command says while it works: a line for each mail on a terminal, and under cron only what is wrong."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mailgame.app.loop import LOG_FORMAT, LOG_TIME


def is_watched() -> bool:
    # The Task Scheduler's pythonw.exe has no standard error.
    return bool(sys.stderr and sys.stderr.isatty())


def show(text: str) -> None:
    """On a terminal, in the place of the last text that did not end its line."""
    if is_watched():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


class _Terminal(logging.Handler):
    """A DEBUG record says what is going on, and stays only until the next."""

    left_a_line = False

    def emit(self, record: logging.LogRecord) -> None:
        self.left_a_line |= record.levelno > logging.DEBUG
        show(record.getMessage() + (" ..." if record.levelno == logging.DEBUG else "\n"))


@contextmanager
def reporting(*, always: bool = False, if_idle: str = "") -> Iterator[None]:
    """A terminal is told `if_idle` when it has been told nothing else."""
    terminal = _Terminal() if is_watched() and not always else None
    handler = terminal or logging.StreamHandler()
    handler.setFormatter(logging.Formatter(LOG_FORMAT if always else "%(message)s", LOG_TIME))
    logger = logging.getLogger("mailgame")
    logger.setLevel(logging.DEBUG if terminal else logging.INFO if always else logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
        if terminal and if_idle and not terminal.left_a_line:
            show(f"{if_idle}\n")
    finally:
        logger.removeHandler(handler)
        show("")
