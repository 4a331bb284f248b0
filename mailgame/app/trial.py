"""Telling a mail that kills its process from one that was merely in hand when something else did.

The suspect is played in a process of its own, which commits nothing. Only if that dies too is the mail to blame.
"""

import sys
from subprocess import DEVNULL, TimeoutExpired

from mailgame.app import App, offspring
from mailgame.app.deaths import Caught, Deaths
from mailgame.app.desk import Desk, drafted
from mailgame.club.reception import receive
from mailgame.core.config import Config
from mailgame.core.errors import TRY_AGAIN_LATER
from mailgame.games import available_games
from mailgame.mail.reader import read_letter
from mailgame.store import Inbox, Incoming, StoreBusy

_PATIENCE = 120.0


def kills_a_process(config: Config) -> bool:
    """Try the mail at the head of the queue. The caller holds the worker's lock."""
    try:
        trial = offspring.start(__name__, config, stdout=DEVNULL, stderr=DEVNULL)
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


def warm_up(desk: Desk) -> None:
    """Load what any mail may need, so that a process killed while it starts does not count against a mail."""
    available_games()
    address = desk.config.address
    _rehearse(desk, Incoming(f"From: warm-up.{address}\nTo: {address}\n\nhelp\n".encode(), desk.clock(), "deliver"))


def _rehearse(desk: Desk, mail: Incoming) -> None:
    """All that the worker does with it, short of the commit."""
    with Caught():
        post, _ = receive(club := desk.new_club(), read_letter(mail.raw, is_cut_short=mail.oversize), mail)
        for dispatch in post.dispatches:
            drafted(club, dispatch)


def _main(config: Config) -> None:
    offspring.listen()
    warm_up(desk := App(config).worker.desk)
    if mail := Inbox(desk.database).next():
        with Deaths(config.data_dir / "mail.attempts").counting(mail.id):
            _rehearse(desk, mail)


if __name__ == "__main__":
    try:
        _main(offspring.handed_config())
    except StoreBusy:
        sys.exit(TRY_AGAIN_LATER)
