"""The process in which `trial.py` has a suspect mail played. After the config, it is told its parent's id."""

import os
import sys

from mailgame.app.app import App
from mailgame.app.offspring import handed_config
from mailgame.core.errors import TRY_AGAIN_LATER
from mailgame.store import StoreBusy


def _main() -> int:
    try:
        worker = App(handed_config()).worker
        worker.warm_up()
        # If the worker that asked has been killed meanwhile, its lock has gone with it.
        # On Windows the parent is a launcher, so there is no telling.
        if sys.platform == "win32" or os.getppid() == int(input()):
            worker.rehearse()
    except StoreBusy:
        return TRY_AGAIN_LATER
    return 0


if __name__ == "__main__":
    sys.exit(_main())
