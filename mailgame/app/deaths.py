"""A job can fail in two ways: it raises, or the process dies in it."""

import errno
import logging
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Self

from mailgame.store import StoreBusy

log = logging.getLogger(__name__)

DEATHS_BEFORE_BLAME = 3
_RECORD = struct.Struct("<qq")
_MACHINE_TROUBLE = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS, errno.EMFILE, errno.ENFILE}


class Caught:
    """Keeps what its block raises, unless the machine is to blame: that goes on, and the job is tried again later."""

    def __init__(self, complaint: str = "") -> None:
        self._complaint, self.kind = complaint, ""
        self.fault: BaseException | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        is_machine = isinstance(error, StoreBusy) or (isinstance(error, OSError) and error.errno in _MACHINE_TROUBLE)
        if is_machine or not isinstance(error, Exception | SystemExit):
            return False
        self.fault, self.kind = error, type(error).__name__
        log.debug("A fault in the server or in a game:", exc_info=error)  # It may hold secrets, so only `try` shows it.
        if self._complaint:
            log.error(self._complaint, self.kind)
        return True


class Deaths:
    """Holds one job's number and its count, since jobs are done in order. For the holder of their lock.

    It counts first, because the dead cannot. It is a file that is overwritten in place, and not a row, so that an
    attempt can be taken back when the database is locked or the disk is full.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def during(self, job: int) -> int:
        with self._opened() as file:
            noted, count = _read(file)
        return count if noted == job else 0

    @contextmanager
    def counting(self, job: int) -> Iterator[int]:
        """Add one for as long as the block runs, and so for good if the process dies in it. Gives those before."""
        with self._opened() as file:
            noted, count = _read(file)
            before = count if noted == job else 0
            _write(file, job, before + 1)
            try:
                yield before
            finally:
                with suppress(OSError):
                    _write(file, noted, count)

    def record(self, job: int, count: int) -> None:
        with self._opened() as file:
            _write(file, job, count)

    def _opened(self) -> FileIO:
        return FileIO(self._path, "r+", opener=lambda path, flags: os.open(path, flags | os.O_CREAT, 0o600))


def _read(file: FileIO) -> tuple[int, int]:
    data = file.read(_RECORD.size)
    return _RECORD.unpack(data) if len(data) == _RECORD.size else (0, 0)


def _write(file: FileIO, job: int, count: int) -> None:
    file.seek(0)
    file.write(_RECORD.pack(job, count))
