"""Counting the processes that die during a job. It is done first, because the dead cannot count."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
        noted, count = self._read()
        return count if noted == job else 0

    @contextmanager
    def counting(self, job: int) -> Iterator[int]:
        """Add one for as long as the block runs, and so for good if the process dies in it. Gives those before."""
        noted, count = self._read()
        before = count if noted == job else 0
        self.record(job, before + 1)
        try:
            yield before
        finally:
            with suppress(OSError):
                self.record(noted, count)

    def clear(self) -> None:
        self.record(0, 0)

    def _read(self) -> tuple[int, int]:
        try:
            with self._path.open("rb", buffering=0) as file:
                return _RECORD.unpack(file.read(_RECORD.size + 1))
        except (FileNotFoundError, struct.error):
            return 0, 0

    def record(self, job: int, count: int) -> None:
        descriptor = os.open(self._path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)
        try:
            os.write(descriptor, _RECORD.pack(job, count))
        finally:
            os.close(descriptor)
