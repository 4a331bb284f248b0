"""A real SMTP relay on loopback, which records mail and may pass it to a Dovecot.

with Relay(security="starttls", password="secret") as relay:
    relay.faults["RCPT"] = "550 5.4.5 Daily user sending limit exceeded"
"""

import asyncio
import logging
import shutil
import smtplib
import ssl
import tempfile
import threading
import time
from base64 import b64decode
from pathlib import Path
from typing import NamedTuple

import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from tests.support.dovecot import free_ports

HANG_UP = "hang up"


class _Session(SMTP):
    line_length_limit = 12288  # RFC 4954 allows a token this much


class Relayed(NamedTuple):
    sender: str
    recipient: str
    raw: bytes
    options: tuple[str, ...]


class Relay:
    """`faults` maps AUTH, MAIL, RCPT, DATA or a recipient to the reply that it gets, or to HANG_UP.

    `delay` holds back the answer to each mail, in seconds. `rewrite` changes a mail on its way, as a provider may.
    """

    def __init__(self, *, forward_to=None, security="none", password=None, smtputf8=True, without_mechanisms=()):
        self.security, self.password = security, password
        self.mails = []
        self.logins = []
        self.connections = 0
        self.faults = {}
        self.delay = 0
        self.rewrite = lambda raw: raw
        self.accepts = lambda user, secret: secret == self.password
        (self.port,) = free_ports(1)
        self._dovecot = forward_to
        self._options = {"enable_SMTPUTF8": smtputf8, "auth_exclude_mechanism": without_mechanisms}
        self._sessions = []
        self._server = None

    def __enter__(self):
        logging.getLogger("mail.log").setLevel(logging.ERROR)
        self._folder = Path(tempfile.mkdtemp(prefix="relay-"))
        self.ca_file = self._folder / "ca.pem"
        self.tls = None
        if self.security != "none":
            authority = trustme.CA()
            authority.cert_pem.write_to_path(self.ca_file)
            self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            authority.issue_cert("127.0.0.1").configure_cert(self.tls)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        shutil.rmtree(self._folder)

    def start(self):
        """After `stop`, this listens again on the same port."""
        tls = self.tls if self.security == "tls" else None
        self._server = self._call(self._loop.create_server(self._session, "127.0.0.1", self.port, ssl=tls))

    def stop(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.hang_up()

    def hang_up(self):
        """Drop every open connection."""

        async def drop():
            while self._sessions:
                if transport := self._sessions.pop().transport:
                    transport.abort()
            for _ in range(10):  # Sessions end within a few turns of the loop.
                await asyncio.sleep(0)

        self._call(drop())

    def config_text(self, user="games@example.org"):
        """An [smtp] table for mailgame. More keys may follow it."""
        text = f'[smtp]\nhost = "127.0.0.1"\nport = {self.port}\nsecurity = "{self.security}"\n'
        if self.security != "none":
            text += f'ca_file = "{self.ca_file}"\n'
        if self.password is not None:
            text += f'user = "{user}"\npassword = "{self.password}"\n'
        return text

    def mails_to(self, recipient):
        return [mail.raw for mail in self.mails if mail.recipient == recipient]

    def wait_for(self, count, timeout=60):
        deadline = time.monotonic() + timeout
        while len(self.mails) < count:
            assert time.monotonic() < deadline, f"only {len(self.mails)} of {count} mails reached the relay"
            time.sleep(0.01)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self.password is not None and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if fault := self._fault(server, "MAIL"):
            return fault
        envelope.mail_from, envelope.mail_options = address, options
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if fault := self._fault(server, "RCPT") or self._fault(server, address):
            return fault
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.delay:
            await asyncio.sleep(self.delay)
        if fault := self._fault(server, "DATA"):
            return fault
        raw = self.rewrite(envelope.content)
        for recipient in envelope.rcpt_tos:
            if self._dovecot is not None:
                try:
                    self._dovecot.deliver(raw, recipient, envelope.mail_from)
                except (OSError, smtplib.SMTPException):
                    return "451 4.4.1 The next server is down"
            self.mails.append(Relayed(envelope.mail_from, recipient, raw, tuple(envelope.mail_options)))
        return "250 OK"

    async def auth_XOAUTH2(self, server, arguments):
        answer = b64decode(arguments[1]) if len(arguments) > 1 else await server.challenge_auth("")
        user, token = (field.partition(b"=")[2] for field in answer.split(b"\1")[:2])
        result = self._verify(server, None, None, "XOAUTH2", (user, token.removeprefix(b"Bearer ")))
        if not result.success:
            await server.challenge_auth('{"status":"401"}')
        return result

    def _verify(self, server, session, envelope, mechanism, login):
        user, password = login
        self.logins.append((mechanism, user.decode()))
        if "AUTH" in self.faults or not self.accepts(user.decode(), password.decode()):
            return AuthResult(success=False, handled=False, message=self.faults.get("AUTH"))
        return AuthResult(success=True)

    def _fault(self, server, name):
        if self.faults.get(name) == HANG_UP:
            server.transport.abort()
        return self.faults.get(name)

    def _session(self):
        self.connections += 1
        session = _Session(
            self,
            hostname="relay.example.org",
            tls_context=self.tls if self.security == "starttls" else None,
            require_starttls=True,
            authenticator=self._verify,
            auth_require_tls=self.security == "starttls",
            loop=self._loop,
            **self._options,
        )
        self._sessions = [*(old for old in self._sessions if old.transport or not old.session), session]
        return session

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()
