import re
import shutil
import smtplib
import time
from contextlib import contextmanager

import pytest

from mailgame.app import App
from mailgame.app.viewing import game_report
from mailgame.core.config_file import load_config
from mailgame.testing import Mail, write_mail, write_reply
from mailgame.transport.arrival import Arrival
from tests.support.dovecot import Dovecot, unused_address
from tests.support.intake import eventually
from tests.support.smtp import Relay


class Office:
    """A config file, its relay and its processes. It believes every From."""

    def __init__(self, folder, nursery, relay, address=None):
        folder.mkdir(exist_ok=True)
        self.config, self.data, self.address = folder / "config.toml", folder / "data", address or unused_address()
        self.relay, self._nursery = relay, nursery
        self.configure()

    def configure(self, more=""):
        """`more` goes on from the [smtp] table."""
        head = f'address = "{self.address}"\n[policy]\ntrust_from = true\n'
        self.config.write_text(f"{head}{self.relay.config_text()}{more}")

    def start(self, *arguments, **handicaps):
        return self._nursery.start(self.config, *arguments, **handicaps)

    def run(self, *arguments, **handicaps):
        process = self.start(*arguments, **handicaps)
        return process.wait(), process.output

    def poll(self, **handicaps):
        assert self.run("poll", **handicaps) == (0, "")

    def deliver(self, raw, **handicaps):
        assert self.run("deliver", stdin=raw, **handicaps) == (0, "")

    def serve(self, **handicaps):
        """Returns once it is ready."""
        server = self.start("serve", **handicaps)
        eventually(lambda: "answers go to" in server.output or server.poll() is not None)
        assert server.poll() is None, server.output
        if port := re.search(r"SMTP on 127.0.0.1:(\d+)", server.output):
            self.port = int(port[1])
        return server

    def send_by_smtp(self, raw):
        with smtplib.SMTP("127.0.0.1", self.port, "client.example.org", timeout=60) as client:
            client.sendmail("sender@example.org", [self.address], raw)

    def app(self):
        return App(load_config(self.config))

    def take(self, *mails):
        """Store mails without playing them."""
        with self.app() as app:
            app.take([Arrival(raw, "deliver") for raw in mails])

    def rows(self, sql):
        with self.app() as app:
            return app.database.rows(sql)

    def marks(self):
        return [status for (status,) in self.rows("SELECT status FROM inbox ORDER BY id")]

    def show(self, number=1):
        with self.app() as app:
            return game_report(app, number)

    def mail(self, name, typed, **options):
        return write_mail(f"{name.title()} <{name}@example.org>", self.address, "", typed, **options)

    def reply(self, name, typed):
        return write_reply(self.mails(name)[-1], f"{name.title()} <{name}@example.org>", typed, date=time.time())

    def mails(self, name):
        """As a mail client shows them: one for each Message-ID."""
        return list(
            {mail["Message-ID"]: mail for mail in map(Mail, self.relay.mails_to(f"{name}@example.org"))}.values()
        )

    def duel(self, options=""):
        """Alice and Bob sit down to Quantum Noughts and Crosses. It is her move."""
        self.deliver(self.mail("alice", f"new quantum {options} with bob@example.org"))
        self.deliver(self.reply("bob", "accept"))

    @contextmanager
    def rehearsal(self):
        """Afterwards the database, and what the relay has taken, are as they were."""
        saved, sent = shutil.copytree(self.data, self.data.with_name("saved")), len(self.relay.mails)
        yield
        shutil.rmtree(self.data)
        saved.rename(self.data)
        del self.relay.mails[sent:]


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def new_office(tmp_path, nursery):
    with Relay() as relay:
        yield lambda name: Office(tmp_path / name, nursery, relay)
        nursery.kill_all()


@pytest.fixture
def office(new_office):
    return new_office("club")
