"""Carrying an erasure to the rest of `data_dir`: mail that has been composed, and copies of the database.

It is done before the commit that forgets the player, so that a process which is killed leaves nothing undone.
"""

import logging
import sqlite3
from functools import partial

from mailgame.club import erasure
from mailgame.club.club import Club
from mailgame.core.errors import MailgameError
from mailgame.mail.composer import compose
from mailgame.render import Draft, print_draft
from mailgame.store import Database, StoreBusy, Work, unerased
from mailgame.store.erasing import drop_mail_naming

log = logging.getLogger(__name__)


def erase_elsewhere(club: Club, *, has_erased: bool = False) -> None:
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

    redact = partial(redacted, texts_of_game=lambda game: {*work.erased_addresses, *work.erased_words.get(game, ())})

    def edit(raw: bytes, is_draft: bool) -> bytes | None:
        if not is_draft:
            return redact(raw)
        # A draft holds its game's state, and a digest's those of several. Printed plainly, it holds only its words.
        names_them = any(address.encode() in raw.lower() for address in work.erased_addresses)
        try:
            draft = Draft.read(raw)
            is_touched = names_them or draft.envelope.game in (None, *work.erased_words)
            return redact(compose(print_draft(draft, work.photo, plainly=True))) if is_touched else raw
        except StoreBusy:
            raise
        except Exception as error:
            log.error("A waiting mail cannot be printed (%s), and an erasure has dropped it.", type(error).__name__)
            return None

    work.edit_waiting_mail(edit)
    return redact
