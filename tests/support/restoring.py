"""Restoring a backup under a TestClub."""

import shutil

from mailgame.app import App
from mailgame.store.backups import restore


def restore_club(club, backup, loss="none"):
    """`loss` is what has become of the database meanwhile: "none", "gone" or "damaged"."""
    club.app.close()
    if loss == "gone":
        shutil.rmtree(club.config.data_dir)
    elif loss == "damaged":
        (club.config.data_dir / "mailgame.db").write_bytes(b"rubbish" * 1000)
    assert restore(backup, club.config.data_dir).was_read == (loss == "none")
    club.app = App(club.config, clock=lambda: club.now, new_seed=club.app.new_seed, outlet=club.outlet)
