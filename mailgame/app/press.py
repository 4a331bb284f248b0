"""Printing a draft for the courier. The move stands by now, so a board that cannot be drawn goes as text."""

import logging
from functools import partial

from mailgame.app.deaths import DEATHS_BEFORE_BLAME, Deaths
from mailgame.mail.composer import compose
from mailgame.render import Draft, print_draft
from mailgame.store import Database, Outbox, Queued
from mailgame.store.work import stored_photo

log = logging.getLogger(__name__)


def printed(database: Database, mail: Queued, now: float) -> bytes:
    """The board is drawn from the view of the mail's own seat. With the text and HTML, it is composed as MIME."""
    draft, trouble = Draft.read(mail.raw), "it kills the process"
    with Deaths(database.path.with_name("print.attempts")).counting(mail.id) as deaths:
        try:
            if deaths < DEATHS_BEFORE_BLAME:
                return compose(print_draft(draft, partial(stored_photo, database)))
        except (Exception, SystemExit) as error:
            log.debug("A fault in the server or in a game:", exc_info=error)  # Its text may hold secrets.
            trouble = type(error).__name__
    return _with_board_as_text(database, draft, now, trouble)


def _with_board_as_text(database: Database, draft: Draft, now: float, trouble: str) -> bytes:
    raw = compose(print_draft(draft, partial(stored_photo, database), plainly=True))
    why = f"A board of game {draft.envelope.game} could not be drawn ({trouble}), so it was sent as text."
    log.error("%s", why)
    Outbox(database).note_undrawn(why, now)
    return raw
