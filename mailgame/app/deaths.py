"""Counting the processes that die during a job. It is done first, because the dead cannot count."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

_RECORD = struct.Struct("<qq")


class Deaths:
    """Holds one job's number and its count, since jobs are done in order. For the holder of their lock.

    It is a file that is overwritten in place, and not a row, so that an attempt can be taken back when the database
    is locked or the disk is full.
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
