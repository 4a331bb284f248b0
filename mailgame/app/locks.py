"""The worker's and the courier's file locks, which let any number of processes overlap."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor  # A FileLock takes ten times as long.


@contextmanager
def locking(data_dir: Path, job: str, *, wait: bool = False) -> Iterator[bool]:
    """Whoever gets it must look at the queue again afterwards, as those who did not have left their work behind."""
    with ExitStack() as stack:
        file = os.open(data_dir / f"{job}.lock", os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o600)
        stack.callback(os.close, file)
        if is_ours := lock_descriptor(file, blocking=wait):
            stack.callback(unlock_descriptor, file)
        yield is_ours
