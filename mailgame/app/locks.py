"""The worker's and the courier's file locks, which let any number of processes overlap."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


def lock_for(data_dir: Path, job: str) -> FileLock:
    return FileLock(data_dir / f"{job}.lock", mode=0o600)


@contextmanager
def if_free(lock: FileLock) -> Iterator[bool]:
    """Whoever gets it must look at the queue again afterwards, as those who did not have left their work behind."""
    with ExitStack() as held:
        is_ours = False
        with suppress(Timeout):
            is_ours = bool(held.enter_context(lock.acquire(blocking=False)))
        yield is_ours
