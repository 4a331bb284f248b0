"""A whole server in one process, with a clock that the test moves and players who write real mails."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from math import inf
from pathlib import Path
from typing import Any, Self

import msgspec

from mailgame.app import App
from mailgame.app.app import POLL_THINKS
from mailgame.app.viewing import game_report
from mailgame.core.config import Config, Policy
from mailgame.core.durations import DAY, HOUR, MINUTE
from mailgame.mail.player_client import Mail, read_link, write_mail, write_reply
from mailgame.transport.arrival import Arrival
from mailgame.transport.outlet import Outlet

_START = 1_798_794_000.0  # Friday 1 January 2027, 09:00 UTC


class _Mailboxes(Outlet):
    def __init__(self) -> None:
        self.by_address: defaultdict[str, list[Mail]] = defaultdict(list)

    def send(self, recipient: str, message: bytes) -> None:
        self.by_address[recipient].append(Mail(message))

    def close(self) -> None:
        """There is no connection."""


class _Errors(logging.Handler):
    """What the worker logs as an error, which is all that a failing clock leaves behind."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


class TestClub:
    """Keeps its database in `folder`. It believes every From, unless given `trust_from=False` or a `config`.

    A mail or a deadline that makes the server raise fails the test, unless `strict` is turned off.
    """

    __test__ = False

    def __init__(self, folder: Path, *, seed: int = 0, trust_from: bool = True, config: Config | None = None) -> None:
        config = config or Config(policy=Policy(trust_from=trust_from))
        self.config = msgspec.structs.replace(config, data_dir=folder)
        self.now = _START
        self.strict = True
        self.outlet = _Mailboxes()
        seeds = count()
        self.app = App(
            self.config, clock=lambda: self.now, new_seed=lambda: f"{seed}-{next(seeds)}", outlet=self.outlet
        )
        self._players: dict[str, TestPlayer] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.app.close()

    def player(self, name: str) -> "TestPlayer":
        """`alice` is Alice, at alice@example.org."""
        return self._players.setdefault(name, TestPlayer(self, name))

    def players(self, *names: str) -> list["TestPlayer"]:
        return [self.player(name) for name in names]

    def start(self, new: str, host: "TestPlayer", *guests: "TestPlayer") -> int:
        """Send `new`, which may have set-up lines, inviting the guests, who accept. Returns the game's number."""
        first, _, rest = new.partition("\n")
        invited = f" with {' '.join(guest.address for guest in guests)}" if guests else ""
        host.sends(f"{first}{invited}\n{rest}")
        if "confirm.subject" in host.last_mail.ids:
            host.replies("confirm")
        number = host.last_mail.game
        if number is None or "answer.not_done" in host.last_mail.ids:
            raise AssertionError(f"No game was started:\n{host.last_mail.text}")
        for guest in guests:
            guest.replies("accept")
        return number

    def deliver(self, raw: bytes) -> None:
        """Take a mail, play it and send the answers. Each mail takes two seconds of the club's time."""
        self.app.take([Arrival(raw, "deliver")])
        self.poll()
        self.now += 2

    def poll(self, thinking: float = 0.0) -> None:
        """Bots always answer a person before it returns. Those that play among themselves get `thinking` seconds."""
        errors, log = _Errors(), logging.getLogger("mailgame.app")
        log.addHandler(errors)
        try:
            self.app.catch_up(fetched_at=self.now, thinking=thinking, thinking_for_people=inf, despite_pause=True)
        finally:
            log.removeHandler(errors)
        trouble = self.app.database.value("SELECT note FROM inbox WHERE status = 'aside'") if self.strict else None
        if trouble:
            raise AssertionError(f"The server set a mail aside:\n{trouble}")
        if self.strict and errors.messages:
            raise AssertionError(f"The server failed while time passed: {errors.messages[0]}")

    def wait(self, *, days: float = 0, hours: float = 0, minutes: float = 0) -> None:
        """Let time pass, with a poll every hour."""
        end = self.now + days * DAY + hours * HOUR + minutes * MINUTE
        while self.now < end:
            step = min(HOUR, end - self.now)
            self.now = min(self.now + HOUR, end)
            self.poll(min(step / MINUTE, POLL_THINKS))

    def show(self, number: int, player: "TestPlayer | None" = None) -> dict[str, Any]:
        """What `mailgame show --json` prints."""
        return game_report(self.app, number, player.address if player else None)

    @property
    def mail_count(self) -> int:
        return sum(map(len, self.outlet.by_address.values()))


class TestPlayer:
    __test__ = False

    def __init__(self, club: TestClub, name: str) -> None:
        self._club = club
        self.name = name.title()
        self.address = f"{name}@example.org"
        self.mailbox = f"{self.name} <{self.address}>"

    def __repr__(self) -> str:
        return self.name

    @property
    def mails(self) -> list[Mail]:
        return self._club.outlet.by_address[self.address]

    @property
    def last_mail(self) -> Mail:
        return self.mails[-1]

    def sends(self, body: str, *, subject: str = "", headers: Mapping[str, str] | None = None) -> bytes:
        """Write a fresh mail. Like the other ways to write, it returns the mail, for sending again."""
        club = self._club
        return self._post(write_mail(self.mailbox, club.config.address, subject, body, date=club.now, headers=headers))

    def replies(
        self,
        typed: str,
        *,
        to: Mail | None = None,
        headers: Mapping[str, str] | None = None,
        pictures: Sequence[bytes] = (),
    ) -> bytes:
        """Answer the last mail, or the one given."""
        original = to or self.last_mail
        return self._post(
            write_reply(original, self.mailbox, typed, date=self._club.now, headers=headers, pictures=pictures)
        )

    def follows(self, link: str) -> bytes:
        """Tap a `mailto:` link, and Send."""
        return self._post(write_mail(self.mailbox, *read_link(link), date=self._club.now))

    def _post(self, raw: bytes) -> bytes:
        self._club.deliver(raw)
        return raw
