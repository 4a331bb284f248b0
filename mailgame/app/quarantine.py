"""A mail that makes the worker raise or die is set aside, so that the queue moves on."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from mailgame.app.deaths import DEATHS_BEFORE_BLAME, Caught, Deaths
from mailgame.app.desk import Desk
from mailgame.club.post.dispatch import Post
from mailgame.club.reception import apologise
from mailgame.mail.reader import read_letter
from mailgame.store import Incoming, Verdict

log = logging.getLogger(__name__)

# For a mail that passes its trial and still kills the worker, or that takes the worker down with the trial.
MOST_DEATHS = 10


class Quarantine:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._deaths = desk, Deaths(desk.config.data_dir / "mail.attempts")

    def clears(self, mail: Incoming) -> bool:
        """False if it has killed the process too often, and is now set aside."""
        if not (deaths := self._deaths.during(mail.id)):
            return True
        from mailgame.app.trial import kills_a_process, warm_up

        warm_up(self._desk)
        if deaths < DEATHS_BEFORE_BLAME or (deaths < MOST_DEATHS and not kills_a_process(self._desk.config)):
            return True
        with self._deaths.counting(mail.id):
            self._set_aside(mail, f"The process died each of the {deaths} times that it read this mail.", deaths)
        self._deaths.record(0, 0)
        return False

    @contextmanager
    def watching(self, mail: Incoming) -> Iterator[int]:
        """Gives the number of this attempt."""
        with self._deaths.counting(mail.id) as deaths:
            with Caught() as caught:
                yield deaths + 1
            if caught.fault:
                self._set_aside(mail, "".join(traceback.format_exception(caught.fault)), deaths + 1)
        if deaths:
            self._deaths.record(0, 0)

    def _set_aside(self, mail: Incoming, why: str, attempts: int) -> None:
        sender, why = "", why.encode(errors="backslashreplace").decode()
        has_apologised = False
        if attempts <= MOST_DEATHS + 2:  # Even the apology may raise, or kill the process.
            with Caught():
                club = self._desk.new_club()
                letter = read_letter(mail.raw.replace(b"\r\n", b"\n").partition(b"\n\n")[0] + b"\n\n")
                club.work.mark_mail(mail, Verdict("aside", sender := letter.sender, why), attempts)
                self._desk.commit(club, Post(club) if mail.retried else apologise(club, letter, mail))
                has_apologised = True
        if not has_apologised:
            work = self._desk.new_club().work
            work.mark_mail(mail, Verdict("aside", sender, why), attempts)
            work.commit()
        log.error("mail %d from %s was set aside; `mailgame queue %d` shows why", mail.id, sender or "nobody", mail.id)
