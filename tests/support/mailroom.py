"""A club as an operator runs it: Dovecot, an SMTP relay, a config file, and a new process for each command."""

import json
from contextlib import contextmanager

from mailgame.testing import Mail, write_mail, write_reply
from tests.support.dovecot import Dovecot
from tests.support.smtp import Relay

SERVER = "games@example.org"


class Mailroom:
    def __init__(self, folder, nursery, dovecot, relay):
        self._nursery, self.dovecot, self.relay = nursery, dovecot, relay
        self.config = folder / "config.toml"
        self.config.write_text(f'address = "{SERVER}"\n{dovecot.config_text()}{relay.config_text()}')

    def run(self, *arguments):
        """All that a command prints. It must succeed."""
        process = self._nursery.start(self.config, *map(str, arguments), afresh=True)
        assert process.wait() == 0, process.output
        return process.output

    def poll(self):
        assert self.run("poll") == ""

    def show(self, number, name=None):
        return json.loads(self.run("show", str(number), "--json", *(["--as", address(name)] if name else [])))

    def mails(self, name):
        return [Mail(raw) for raw in self.dovecot.mails(address(name))]

    def writes(self, name, typed):
        """A reply that quotes the server's last mail, if there is one."""
        sender, mails = f"{name.title()} <{address(name)}>", self.mails(name)
        raw = write_reply(mails[-1], sender, typed) if mails else write_mail(sender, SERVER, "A game", typed)
        self.dovecot.deliver(raw, Mail(raw)["To"], address(name))


def address(name):
    return f"{name}@example.org"


@contextmanager
def mailroom(folder, nursery):
    with Dovecot() as dovecot, Relay(forward_to=dovecot, security="starttls", password="relay secret") as relay:
        yield Mailroom(folder, nursery, dovecot, relay)
