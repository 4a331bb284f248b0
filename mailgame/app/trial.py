"""Telling a mail that kills its process from one that was merely in hand when something else did.

The suspect is played by `rehearsal.py`, which commits nothing. Only if that process dies too is the mail to blame.
"""

from subprocess import DEVNULL, TimeoutExpired

from mailgame.app import offspring
from mailgame.core.config import Config
from mailgame.core.errors import TRY_AGAIN_LATER
from mailgame.store import StoreBusy

_PATIENCE = 120.0


def kills_a_process(config: Config) -> bool:
    """Try the mail at the head of the queue. The caller holds the worker's lock."""
    try:
        trial = offspring.start("mailgame.app.rehearsal", config, stdout=DEVNULL, stderr=DEVNULL)
    except OSError:
        return True
    with trial:
        try:
            trial.wait(_PATIENCE)
        except TimeoutExpired:
            trial.kill()
    if trial.returncode == TRY_AGAIN_LATER:
        raise StoreBusy(f"Cannot use the database in {config.data_dir} just now. No mail is lost.")
    return trial.returncode != 0
