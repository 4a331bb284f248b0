"""Printing a draft for the courier. The move stands by now, so a board that cannot be drawn goes as text."""

import logging
from functools import partial

from mailgame.app.deaths import Deaths
from mailgame.mail.composer import compose
from mailgame.render import Draft, print_draft
from mailgame.store import Database, Outbox, Queued
from mailgame.store.work import stored_photo

log = logging.getLogger(__name__)

DEATHS_BEFORE_TEXT = 3


def printed(database: Database, mail: Queued, now: float) -> bytes:
    draft, photos = Draft.read(mail.raw), partial(stored_photo, database)
    deaths, trouble = Deaths(database.path.with_name("print.attempts")), "it kills the process"
    with deaths.counting(mail.id) as so_far:
        try:
            if so_far < DEATHS_BEFORE_TEXT:
                return compose(print_draft(draft, photos))
        except (Exception, SystemExit) as error:
            log.debug("A fault in the server or in a game:", exc_info=error)  # Its text may hold secrets.
            trouble = type(error).__name__
    raw = compose(print_draft(draft, photos, plainly=True))
    why = f"A board of game {draft.envelope.game} could not be drawn ({trouble}), so it was sent as text."
    log.error("%s", why)
    Outbox(database).note_undrawn(why, now)
    return raw
