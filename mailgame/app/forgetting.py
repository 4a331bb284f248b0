"""Carrying an erasure to the rest of `data_dir`: mail that has been written, and copies of the database.

It is done before the commit that forgets the player, so that a process which is killed leaves nothing undone.
"""

import logging
import sqlite3
from collections.abc import Sequence
from functools import partial

from mailgame.club import erasure
from mailgame.club.club import Club
from mailgame.core.errors import MailgameError
from mailgame.core.marks import ANY_GAME
from mailgame.store import Database, Work, unerased
from mailgame.store.erasing import drop_mail_naming

log = logging.getLogger(__name__)


def erase_traces_of_forgotten(club: Club, *, has_erased: bool = False) -> None:
    """Does nothing unless this work forgets someone, or `has_erased` words that were left over."""
    if not (has_erased or club.work.moved_out):
        return
    from mailgame.store import copies
    from mailgame.transport.maildir import erase_mail

    data_dir, addresses = club.config.data_dir, club.work.erased_addresses
    erase_mail(data_dir / "outgoing", addresses, _redact_waiting_mail(club.work))
    for copy in copies.copies_that_hold(data_dir, {*_mailboxes(club.work), unerased.NOTE}):
        try:
            with copies.amending(copy, data_dir) as database:
                _forget_in(database, club)
        except (MailgameError, sqlite3.Error) as error:
            log.warning("%s held a forgotten player and could not be amended, so it was deleted: %s", copy, error)
            for file in copies.files_of(copy):
                file.unlink(missing_ok=True)


def _forget_in(database: Database, club: Club) -> None:
    then = Club(club.config, Work(database, club.now), club.new_seed)
    with database.transaction() as connection:
        for address in _mailboxes(club.work):
            drop_mail_naming(connection, address, "new")
    for address in club.work.erased_addresses:
        erasure.forget_address(then, address)
    erasure.forget_again(then, club.work.moved_out)
    erasure.finish_erasing(then)
    club.work.unerased.extend(each for each in then.work.unerased if each not in club.work.unerased)
    _redact_waiting_mail(then.work)
    then.work.commit()


def _mailboxes(work: Work) -> set[str]:
    return {*work.erased_addresses, *(address for _, address in work.moved_out)}


def _redact_waiting_mail(work: Work) -> partial[bytes]:
    from mailgame.mail.redacting import redacted
    from mailgame.render.blanking import blanked

    def erased(game: int | None, ids: Sequence[str]) -> set[str]:
        return {*work.erased_addresses, *work.erased_words.get(ANY_GAME if "digest.subject" in ids else game, ())}

    work.edit_waiting_mail(
        lambda raw, is_draft: blanked(raw, erased, work.erased_words) if is_draft else redacted(raw, erased)
    )
    return partial(redacted, erased=erased)
