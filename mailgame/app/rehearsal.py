"""The process in which `trial.py` has a suspect mail played."""

import sys

from mailgame.app import App, offspring
from mailgame.core.errors import TRY_AGAIN_LATER
from mailgame.store import StoreBusy

if __name__ == "__main__":
    config = offspring.handed_config()
    offspring.listen()
    try:
        App(config).worker.rehearse()
    except StoreBusy:
        sys.exit(TRY_AGAIN_LATER)
