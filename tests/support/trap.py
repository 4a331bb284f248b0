"""A plug-in game that goes wrong on request: `new trap raise`, or any look at a game of it while $TRAP is set.

$PICTURE_TRAP does the same for its picture.
"""

import errno
import os
import signal
import sys

from mailgame.games import Option
from mailgame.games.quantum import Quantum
from mailgame.games.quantum.quantum_rules import Rules


def _spring(how):
    if how == "raise":
        raise ValueError("the secret is xyzzy \ud800")
    if how == "exit":
        sys.exit(3)
    if how == "full":
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if how == "both":  # as when the kernel ends a whole service for want of memory
        os.killpg(0, signal.SIGKILL)
    if how == "kill":
        os.kill(os.getpid(), signal.SIGKILL)


class Trap(Quantum):
    name, title, other_names = "trap", "Trap", ()
    options = (Option("how", "what goes wrong", ("raise", "exit", "kill", "both")),)

    def parse_setup(self, setup):
        _spring(setup.options.get("how"))
        return Rules.ADJACENT

    def view(self, state, seat):
        _spring(os.environ.get("TRAP"))
        return super().view(state, seat)

    def picture(self, view, names):
        _spring(os.environ.get("PICTURE_TRAP"))
        return super().picture(view, names)


def install(folder):
    """It is found by any process with `folder` and the repository on its path."""
    metadata = folder / "trap-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: trap\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[mailgame.games]\ntrap = {__name__}:Trap\n")
