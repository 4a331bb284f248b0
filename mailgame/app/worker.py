"""The worker: what is played next, and what is done when that fails. Only one plays at a time, under a file lock."""

import errno
import logging
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf

from mailgame.app import locks
from mailgame.app.chores import has_work
from mailgame.app.deaths import Deaths
from mailgame.app.forgetting import erase_elsewhere
from mailgame.app.journey import play_mail
from mailgame.app.writing import write
from mailgame.club.club import Club
from mailgame.club.erasure import finish_erasing
from mailgame.club.errands import follow_up, let_bots_think, look_at, put_off
from mailgame.club.post.dispatch import Post
from mailgame.club.reception import apologise
from mailgame.club.restoring import take_up
from mailgame.club.undelivered import hear_of
from mailgame.core.config import Config
from mailgame.core.errors import MailgameError
from mailgame.games import available_games, match_fault
from mailgame.mail.reader import read_letter
from mailgame.store import Database, Inbox, Incoming, Match, StoreBusy, Verdict, Work, carrying
from mailgame.store.clocks import due_matches
from mailgame.store.failures import Failure, bounced_in_an_outage, next_failure
from mailgame.store.rewind import rewind
from mailgame.store.thinking import next_to_think
from mailgame.store.unerased import unerased

log = logging.getLogger(__name__)

DEATHS_BEFORE_TRIAL = 3
# For a mail that passes its trial and still kills the worker, or that takes the worker down with the trial.
MOST_DEATHS = 10
_MACHINE_TROUBLE = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS, errno.EMFILE, errno.ENFILE}


class Worker:
    def __init__(
        self,
        config: Config,
        database: Database,
        clock: Callable[[], float],
        new_seed: Callable[[], str],
        is_stopping: Callable[[], bool],
    ) -> None:
        self._config = config
        self._database = database
        self._inbox = Inbox(database)
        self._clock = clock
        self._new_seed = new_seed
        self._lock = locks.lock_for(config.data_dir, "worker")
        self._mail_deaths = Deaths(config.data_dir / "mail.attempts")
        self._clock_deaths = Deaths(config.data_dir / "clock.attempts")
        self.on_commit: Callable[[], None] = lambda: None
        self._is_stopping = is_stopping
        self._warm = False

    def drain(self, seconds: float = inf) -> bool:
        """Play the waiting mail. Returns whether the time ran out first, and the caller must come back."""
        until = time.monotonic() + seconds

        def may_go_on() -> bool:
            return not self._is_stopping() and time.monotonic() < until

        def has_more() -> bool:
            return has_work(self._database, self._clock())

        had_lock = locks.drain(self._lock, lambda: may_go_on() and has_more(), lambda: self._play_all(may_go_on))
        return had_lock and not self._is_stopping() and has_more()

    def keep_time(self, fetched_at: float) -> None:
        def look_at_all() -> None:
            self._try_again(fetched_at)
            # As of the fetch, since a move that was sent after it may be waiting in the mailbox.
            for number in due_matches(self._database, fetched_at):
                if not self._is_stopping():
                    self._tend(number, "clocks", look_at, fetched_at)

        self._between_mails(look_at_all)

    def _try_again(self, now: float) -> None:
        if keys := bounced_in_an_outage(self._database, now):
            work = Work(self._database, now)
            for _, member in filter(None, map(work.seat_with, keys)):
                member.news_at = member.news_at and now
            work.commit()

    def think(self, *, attended_only: bool = False) -> bool:
        """Give one game's bots a slice of time, after all waiting mail. False if another process is at work."""

        def one_slice() -> None:
            number = next_to_think(self._database, self._clock(), attended_only=attended_only)
            if number is not None and not self._is_stopping():
                self._tend(number, "bots", let_bots_think, self._clock())

        return self._between_mails(one_slice)

    def _between_mails(self, job: Callable[[], None]) -> bool:
        def after_mail() -> None:
            self._play_all(lambda: not self._is_stopping())
            job()

        once = iter([True])
        had_lock = locks.drain(self._lock, lambda: next(once, False), after_mail)
        self.drain()
        return had_lock

    def take_up_restore(self) -> None:
        with self._lock:
            if carried := carrying.carried(self._database):
                club = self._new_club()
                self._commit(club, take_up(club, carried))

    @contextmanager
    def club(self) -> Iterator[Club]:
        """For an operator's command: waits for the lock, and commits at the end with the mail that is owed."""
        try:
            with self._lock:
                self.take_up_restore()
                club = self._new_club()
                yield club
                self._commit(club, follow_up(club))
        except MailgameError:
            # Even a refused command has kept other processes from playing what they took.
            self.drain()
            raise
        self.drain()

    def rehearse(self) -> None:
        """Do all that the next mail needs, short of the commit. Returning at all shows that it does not kill."""
        self._warm_up()
        if mail := self._inbox.next():
            with self._mail_deaths.counting(mail.id):
                _fault_of(lambda: play_mail(self._new_club, mail, 0, is_trial=True))

    def _play_all(self, may_go_on: Callable[[], bool]) -> None:
        rewind(self._database, self._clock())
        self.take_up_restore()
        can_erase = any(not match_fault(each.game, each.options) for each in unerased(self._database))
        if can_erase and (fault := _fault_of(self._finish_erasing)):
            log.error("erasing a forgotten player's words failed (%s)", type(fault).__name__)
        while may_go_on():
            if failure := next_failure(self._database):
                self._hear_of(failure)
            elif mail := self._inbox.next():
                self._attempt(mail)
            else:
                break

    def _finish_erasing(self) -> None:
        club = self._new_club()
        finish_erasing(club)
        self._commit(club, follow_up(club), has_erased=True)

    def _hear_of(self, failure: Failure) -> None:
        club = self._new_club()
        if fault := _fault_of(lambda: self._commit(club, hear_of(club, failure))):
            log.error(
                "outgoing mail %d did not arrive, and telling its game failed (%s)", failure.id, type(fault).__name__
            )
            work = Work(self._database, self._clock())
            work.mark_heard(failure)
            work.commit()

    def _attempt(self, mail: Incoming) -> None:
        deaths = self._mail_deaths.during(mail.id)
        if deaths:
            self._warm_up()
        deadly = deaths >= MOST_DEATHS or (deaths >= DEATHS_BEFORE_TRIAL and self._fails_trial())
        with self._mail_deaths.counting(mail.id):
            if deadly:
                self._set_aside(mail, f"The process died each of the {deaths} times that it read this mail.", deaths)
            elif fault := _fault_of(lambda: self._play(mail, deaths + 1)):
                self._set_aside(mail, "".join(traceback.format_exception(fault)), deaths + 1)
        if deaths:
            self._mail_deaths.record(0, 0)

    def _fails_trial(self) -> bool:
        from mailgame.app.trial import kills_a_process

        return kills_a_process(self._config)

    def _play(self, mail: Incoming, attempts: int) -> None:
        verdict, answers = play_mail(self._new_club, mail, attempts)
        self.on_commit()
        outcome = f"ignored: {verdict.note}" if verdict.status == "ignored" else verdict.note
        log.info("mail %d from %s: %s; %d to send", mail.id, verdict.sender or "nobody", outcome, answers)

    def _set_aside(self, mail: Incoming, why: str, attempts: int) -> None:
        sender, why = "", why.encode(errors="backslashreplace").decode()

        def with_apology() -> None:
            nonlocal sender
            club = self._new_club()
            letter = read_letter(mail.raw.replace(b"\r\n", b"\n").partition(b"\n\n")[0] + b"\n\n")
            sender = letter.sender
            club.work.mark(mail, Verdict("aside", sender, why), attempts)
            self._commit(club, Post(club) if mail.retried else apologise(club, letter, mail))

        # If even the apology raises, or has killed the process, the mail is set aside without one.
        if attempts > MOST_DEATHS + 2 or _fault_of(with_apology):
            work = Work(self._database, self._clock())
            work.mark(mail, Verdict("aside", sender, why), attempts)
            work.commit()
        log.error("mail %d from %s was set aside; `mailgame queue %d` shows why", mail.id, sender or "nobody", mail.id)

    def _tend(self, number: int, what: str, job: Callable[[Club, Match], Post], now: float) -> None:
        def tend() -> None:
            club = self._new_club(now)
            self._commit(club, job(club, club.work.matches[number]))

        deaths, trouble = self._clock_deaths.during(number), "they kill the process"
        if deaths < DEATHS_BEFORE_TRIAL:
            with self._clock_deaths.counting(number):
                # The error's own text could hold a secret of the game.
                trouble = type(fault).__name__ if (fault := _fault_of(tend)) else ""
        if trouble:
            log.error("the %s of game %d failed (%s), and wait for an hour", what, number, trouble)
            club = self._new_club()
            put_off(club, club.work.matches[number])
            club.work.commit()
        if deaths:
            self._clock_deaths.record(0, 0)

    def _warm_up(self) -> None:
        """Load what any mail may need, so that a process killed while it starts does not count against a mail."""
        if self._warm:
            return
        self._warm = True
        available_games()
        address = self._config.address
        plea = Incoming(f"From: warm-up.{address}\nTo: {address}\n\nhelp\n".encode(), self._clock(), "deliver")
        with suppress(Exception):
            play_mail(self._new_club, plea, 0, is_trial=True)

    def _new_club(self, now: float | None = None) -> Club:
        return Club(self._config, Work(self._database, self._clock() if now is None else now), self._new_seed)

    def _commit(self, club: Club, post: Post, *, has_erased: bool = False) -> None:
        write(club, post)
        erase_elsewhere(club, has_erased=has_erased)
        club.work.commit()
        self.on_commit()


def _fault_of(job: Callable[[], object]) -> BaseException | None:
    """What the job raised, unless the machine was to blame: that is raised on, and the job is tried again later."""
    try:
        job()
    except (Exception, SystemExit) as error:
        if isinstance(error, StoreBusy) or (isinstance(error, OSError) and error.errno in _MACHINE_TROUBLE):
            raise
        log.debug("A fault in the server or in a game:", exc_info=error)  # It may hold secrets, so only `try` shows it.
        return error
    return None
