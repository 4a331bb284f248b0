"""The worker plays the mail in the inbox, oldest first. Only one plays at a time, under a file lock."""

import logging
import time
from math import inf

from mailgame.app.chores import has_work
from mailgame.app.desk import Desk
from mailgame.app.locks import locking
from mailgame.app.quarantine import Quarantine
from mailgame.app.recovery import recover, tell_of_undelivered
from mailgame.club.post.dispatch import Post
from mailgame.club.reception import receive
from mailgame.club.stages.screen import Ignored
from mailgame.mail.reader import read_letter
from mailgame.store import Inbox, Incoming, Verdict

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, desk: Desk) -> None:
        self.desk, self._inbox, self._quarantine = desk, Inbox(desk.database), Quarantine(desk)

    def drain(self, seconds: float = inf) -> bool:
        """Returns whether the time ran out first, and the caller must come back."""
        until = time.monotonic() + seconds
        while not self.desk.is_stopping() and has_work(self.desk.database, self.desk.clock()):
            if time.monotonic() >= until:
                return True
            with locking(self.desk.config.data_dir, "worker") as is_ours:
                if not is_ours:
                    break
                self.play_waiting(until)
        return False

    def play_waiting(self, until: float = inf) -> None:
        recover(self.desk)  # from a restore, or an erasure that was left unfinished
        while not self.desk.is_stopping() and time.monotonic() < until:
            if tell_of_undelivered(self.desk):
                continue
            if not (mail := self._inbox.next()):
                break
            if self._quarantine.clears(mail):  # A mail that raises, or kills the process, is set aside.
                with self._quarantine.watching(mail) as attempt:
                    self._play_mail(mail, attempt)

    def _play_mail(self, mail: Incoming, attempt: int) -> None:
        letter = read_letter(mail.raw, is_cut_short=mail.oversize)  # its headers, and what was typed above the quote
        club = self.desk.new_club()  # It loads what it needs, and changes only in memory until the commit.
        try:
            post, verdict = receive(club, letter, mail)
        except Ignored as why:
            club = self.desk.new_club()
            post, verdict = Post(club), Verdict("ignored", letter.sender, str(why))
        club.work.mark_mail(mail, verdict, attempt)
        self.desk.commit(club, post)
        log.info("mail %d from %s: %s; %d to send", mail.id, letter.sender or "nobody", verdict, len(post.dispatches))
