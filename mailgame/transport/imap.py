"""Taking mail from a mailbox that a person may be using too.

- Nothing is marked, moved or deleted. Progress is a cursor, committed with the mail that it covers.
- The first contact fixes a horizon, one day back. Mail received before it is never taken, even if it is later
  moved into the folder or renumbered.
- A folder with no valid cursor is scanned for the last week. The store drops what it has seen before.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import date

from mailgame.core.config import Config
from mailgame.core.durations import DAY
from mailgame.mail.size_limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES
from mailgame.transport.access import TIMEOUT
from mailgame.transport.arrival import Arrival, Cursor, Intake
from mailgame.transport.mailbox import Fetched, Mailbox, NoSuchFolder
from mailgame.transport.server_errors import MailboxDown

log = logging.getLogger(__name__)

FIRST_CONTACT_SECONDS = DAY
_RESCAN_SECONDS = 7 * DAY
BATCH_MAILS = 100
BATCH_BYTES = 8 * 1024 * 1024
SHORTEST_IDLE = 2.0
LONGEST_IDLE = 60.0
SHORTEST_RETRY = 0.5
LONGEST_RETRY = 300.0
ASK_EVERY = 1.0


def fetch(config: Config, intake: Intake, *, timeout: float = TIMEOUT) -> None:
    """One complete fetch, or MailboxDown. What was taken before a fault stays taken."""
    log.debug("Opening the mailbox")
    with Mailbox(config, timeout) as mailbox:
        _Reader(config.address, mailbox, intake).read_all()


def watch(
    config: Config,
    intake: Intake,
    stop: threading.Event,
    fetched: Callable[[], None],
    failed: Callable[[MailboxDown], float] = lambda _: 0.0,
    is_mended: Callable[[], bool] = lambda: False,
    *,
    timeout: float = TIMEOUT,
) -> None:
    """Fetch until `stop` is set, calling `fetched` after each complete fetch: at least once a minute.

    Faults are logged and outlived, except that a wrong password, certificate or folder at the start is raised.
    `failed` hears of each, and gives the least time to wait. The wait ends early once `is_mended`.
    """
    started = was_down = False
    retry = SHORTEST_RETRY
    while not stop.is_set():
        try:
            with Mailbox(config, timeout) as mailbox, mailbox.cut_when(stop):
                reader = _Reader(config.address, mailbox, intake)
                idle = SHORTEST_IDLE
                while not stop.is_set():
                    had_news = reader.read_all()
                    if was_down:
                        log.info("Fetching works again.")
                    started, was_down = True, False
                    fetched()
                    # News of a mail that came during a fetch is not repeated in IDLE, so end on an empty fetch.
                    if had_news:
                        idle = SHORTEST_IDLE
                    else:
                        mailbox.wait(idle)
                        idle, retry = min(idle * 2, LONGEST_IDLE), SHORTEST_RETRY
        except Exception as error:
            if stop.is_set():
                return
            wait = retry
            if isinstance(error, MailboxDown):
                wait = max(retry, failed(error), LONGEST_IDLE * error.needs_operator)
                if error.needs_operator and not started:
                    raise
            log.warning("%s Fetching again in %g s.", error, wait)
            was_down, until = True, time.monotonic() + wait
            while (left := until - time.monotonic()) > 0 and not (stop.wait(min(left, ASK_EVERY)) or is_mended()):
                pass
            retry = min(retry * 2, LONGEST_RETRY)


class _Reader:
    def __init__(self, address: str, mailbox: Mailbox, intake: Intake) -> None:
        self._address = address
        self._mailbox = mailbox
        self._intake = intake
        self._junk: str | None = None

    def read_all(self) -> bool:
        """Say whether there was anything new. The inbox is read last, and is left open for IDLE."""
        settings = self._mailbox.settings
        news, junk_fault = False, None
        try:
            self._junk = self._junk or self._mailbox.junk_folder()
            if self._junk:
                news = self._read(self._junk, junk=True)
        except MailboxDown as fault:
            # Trouble in the junk folder must not hold up the inbox. One that we found ourselves may just have gone.
            self._junk = None
            if settings.junk_folder or not isinstance(fault, NoSuchFolder):
                junk_fault = fault
        news |= self._read(settings.folder, junk=False)
        if junk_fault is not None:
            raise junk_fault
        return news

    def _read(self, name: str, *, junk: bool) -> bool:
        folder = self._mailbox.examine(name)
        # Two accounts can share a folder name and a UIDVALIDITY.
        key = f"{self._mailbox.settings.user}/{name}"
        cursor = self._intake.cursor(key)
        if cursor is not None and cursor.uid > folder.last_uid:
            folder = self._mailbox.examine(name)  # another process may have just read newer mail
        end = Cursor(key, folder.uidvalidity, folder.last_uid)
        if cursor == end:
            return False
        horizon = self._horizon()
        if cursor is not None and cursor.uidvalidity == end.uidvalidity and cursor.uid < end.uid:
            uids = self._mailbox.after(cursor.uid)
            for arrivals, uid in self._batches(uids, junk, horizon, written_since=None):
                cursor = Cursor(key, end.uidvalidity, uid)
                self._intake.take(arrivals, cursor)
            if cursor.uid >= end.uid:
                return True
        else:
            since = max(horizon, time.time() - _RESCAN_SECONDS)
            # SINCE counts whole days, in the server's time zone.
            uids = self._mailbox.search("SINCE", date.fromtimestamp(since - 2 * DAY))
            # Imported mail looks newly received, so its Date counts too. No cursor yet: a broken scan starts again.
            for arrivals, _ in self._batches(uids, junk, since, written_since=horizon):
                if arrivals:
                    self._intake.take(arrivals)
        self._intake.take((), end)
        return True

    def _horizon(self) -> int:
        """Kept as the cursor of the account itself, with the time in place of a UID."""
        key = f"{self._mailbox.settings.user}/"
        mark = self._intake.cursor(key)
        if mark is None or mark.uid > time.time():  # as it is if the clock was fast at first contact
            mark = Cursor(key, 0, int(time.time()) - FIRST_CONTACT_SECONDS)
            self._intake.take((), mark)
        return mark.uid

    def _batches(
        self, uids: Sequence[int], junk: bool, received_since: float, written_since: float | None
    ) -> Iterator[tuple[list[Arrival], int]]:
        """Our mail among `uids`, a bounded amount at a time, each with the last UID that is then dealt with."""
        from mailgame.transport.sift import FIELDS, is_wanted

        for start in range(0, len(uids), BATCH_MAILS):
            log.debug("Fetching: %d left", len(uids) - start)
            batch = uids[start : start + BATCH_MAILS]
            heads = self._mailbox.peek(batch, f"HEADER.FIELDS ({FIELDS})", MAX_HEADER_BYTES)
            wanted: dict[int, Fetched] = {}
            size = 0
            for uid, head in sorted(heads.items()):
                if head.received < received_since:
                    continue
                if is_wanted(head.content, self._address, keyed_only=junk, written_since=written_since):
                    if wanted and size + head.size > BATCH_BYTES:
                        yield self._download(wanted, junk), max(wanted)
                        wanted, size = {}, 0
                    wanted[uid] = head
                    size += head.size
            yield self._download(wanted, junk), batch[-1]

    def _download(self, heads: dict[int, Fetched], junk: bool) -> list[Arrival]:
        oversize = [uid for uid, head in heads.items() if head.size > MAX_MAIL_BYTES]
        mails = self._mailbox.peek([uid for uid in heads if uid not in oversize])
        mails |= self._mailbox.peek(oversize, "HEADER", MAX_HEADER_BYTES)
        return [Arrival(mails[uid].content, "imap", oversize=uid in oversize, junk=junk) for uid in sorted(mails)]
