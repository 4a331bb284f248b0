"""The server's machine: its processes, which are started and killed at random, and the three ways that mail gets in."""

import os
import signal
import smtplib
import time
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from mailgame.testing import Mail
from tests.support.dovecot import GAMES, Dovecot, free_ports
from tests.support.nursery import KILLED, Nursery, Process
from tests.support.proxy import Proxy
from tests.support.smtp import Relay

PATIENCE = 1.5
_MOST_AT_ONCE = {"serve": 1, "poll": 2, "deliver": 2}
# How long a doomed process may live: in seconds, or in SQL statements.
_LIFE = {"serve": (2.0, 600), "poll": (0.4, 150), "deliver": (0.2, 90)}


class Site:
    def __init__(self, folder: Path, seed: int, nursery: Nursery, dovecot: Dovecot, wire: Proxy, relay: Relay) -> None:
        self.dovecot, self.wire, self.relay = dovecot, wire, relay
        self.config, self.database = folder / "config.toml", folder / "data" / "mailgame.db"
        self.kills, self.starts, self.routes, self.errors = (Counter[str]() for _ in range(4))
        self.problems: list[str] = []
        self.handicaps: dict[str, Any] = {}
        """For every process that starts from now on."""
        self.doomed_share = self.cold_share = 0.0
        self._seed, self._rng, self._nursery = seed, Random(seed), nursery
        self._running: dict[Process, tuple[float, bytes]] = {}
        self._unsent: list[tuple[str, bytes]] = []
        self._due = {"serve": 0.0, "poll": 0.0, "listener": 0.0, "deliver": 0.0}
        (self._port,) = free_ports(1)
        imap = dovecot.config_text(security="none").replace(f"port = {dovecot.imap_port}", f"port = {wire.port}")
        self.config.write_text(f'address = "{GAMES}"\n[listen]\nport = {self._port}\n{imap}{relay.config_text()}')

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent) or any(raw for _, raw in self._running.values())

    def post(self, raw: bytes) -> None:
        """One mail in ten is sent twice, perhaps by two routes."""
        copies = 2 if self._rng.random() < 0.1 else 1
        for route in self._rng.choices(("dovecot", "listener", "deliver"), (7, 1.5, 1.5), k=copies):
            self.routes[route] += 1
            self._unsent.append((route, raw))

    def tick(self) -> None:
        self._reap()
        self._unsent = [(route, raw) for route, raw in self._unsent if not self._hand_over(route, raw)]
        now, rng = time.monotonic(), self._rng
        if self._count("serve"):
            self._due["serve"] = now + rng.random()
        elif now > self._due["serve"]:
            self._start("serve")
        if now > self._due["poll"] and self._start("poll"):
            self._due["poll"] = now + rng.uniform(0, 0.6)

    def kill(self, command: str | None = None) -> None:
        for process in self._running:
            if command in (None, process.command):
                process.kill()
        self._reap()

    def _hand_over(self, route: str, raw: bytes) -> bool:
        """As a mail server does, this tries again until the mail is taken."""
        if route == "dovecot":
            self.dovecot.deliver(raw, Mail(raw)["To"])
            return True
        if time.monotonic() < self._due[route]:
            return False
        if route == "deliver":
            return self._start("deliver", raw)
        try:
            with smtplib.SMTP("127.0.0.1", self._port, "client.example.org", timeout=PATIENCE) as client:
                client.sendmail("sender@example.org", [Mail(raw)["To"]], raw)
        except OSError as error:
            if getattr(error, "smtp_code", 0) >= 500:
                self.problems.append(f"the listener bounced a mail: {error}")
            self._due[route] = time.monotonic() + 0.1
            return False
        return True

    def _count(self, command: str) -> int:
        return sum(process.command == command for process in self._running)

    def _start(self, command: str, raw: bytes = b"") -> bool:
        if self._count(command) >= _MOST_AT_ONCE[command]:
            return False
        rng, (seconds, statements) = self._rng, _LIFE[command]
        cold, die_at, kill_at = rng.random() < self.cold_share, None, float("inf")
        if rng.random() < self.doomed_share or (command == "serve" and self.doomed_share):
            if rng.random() < 0.5:
                die_at = rng.randint(1, statements)
            else:
                kill_at = time.monotonic() + rng.uniform(0, seconds + 2 * cold)
        options = {"seed": self._seed, "patience": PATIENCE, "cold": cold, "die_at": die_at, **self.handicaps}
        self._running[self._nursery.start(self.config, command, stdin=raw, **options)] = (kill_at, raw)
        self.starts[command] += 1
        return True

    def _reap(self) -> None:
        for process, (kill_at, raw) in list(self._running.items()):
            if time.monotonic() > kill_at:
                process.signal(signal.SIGKILL)  # With no wait, so that its courier may overlap with the next.
            if (code := process.poll()) is None:
                continue
            del self._running[process]
            if raw and code:
                self._unsent.append(("deliver", raw))
                self._due["deliver"] = time.monotonic() + 0.1
            if code == KILLED:
                self.kills[process.command] += 1
            output = process.output
            for sign in ("disk", "locked", "SMTP server", "IMAP server", "set aside"):
                self.errors[sign] += output.count(sign)
            allowed = (0, KILLED, os.EX_TEMPFAIL if raw else 1)
            if code not in allowed or any(sign in output for sign in ("Traceback", "has a fault", "unexpected ")):
                self.problems.append(f"{process.command} ended with {code}:\n{output}")
