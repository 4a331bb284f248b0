"""Sending through an SMTP relay, and deciding whose fault a refusal is."""

import re
import smtplib
import socket
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import cast

from mailgame.core.config import Config, Smtp
from mailgame.core.errors import MailgameError
from mailgame.core.patterns import lazy
from mailgame.mail.blame import is_dead_address
from mailgame.transport.access import TIMEOUT, Access
from mailgame.transport.outlet import Outlet
from mailgame.transport.server_errors import Deferred, Refused, Rejected, RelayDown

# RFC 5321 asks for patience after the final dot: giving up there sends the mail twice.
_PATIENCE_AFTER_DATA = 5

_ABOUT_RECIPIENT = lazy(r"[45]\.(1\.[1-46]|1\.10|2\.[1-3]|3\.4)\b(?!.*storedrv\.submission)")
_ABOUT_QUOTA = lazy(
    r"[45]\.4\.5\b|(sending|send|daily|hourly|message|submission|relay|rate) ?(quota|limit|rate)|throttl"
    r"|too (many|much) (mail|messages|emails|connections)|storedrv\.submission.*quota"
    r"|(mails|messages|recipients) per (minute|hour|day)"
)
_ABOUT_SENDER = lazy(
    r"5\.(1\.[78]|7\.(8|9|14|57|60))\b|sender|send ?as|from (address|header)|not verified|authenticat|starttls"
    r"|relay(ing)? (access )?(denied|not)|(to|not) relay|client host|helo command"
)


class Relay(Outlet):
    def __init__(self, config: Config, smtp: Smtp, timeout: float = TIMEOUT) -> None:
        self._access = Access(config, smtp)
        self._sender = config.address
        self._timeout = timeout
        self._client: smtplib.SMTP | None = None
        self.user: str | None = None
        """Who has logged in."""
        self._has_sender = False
        """The relay has taken this mail's MAIL FROM."""

    def send(self, recipient: str, message: bytes) -> None:
        if not recipient.isprintable() or not re.fullmatch(r'(?:[^\s<>"]+|"[^<>"]+")@[^\s<>@]+', recipient):
            raise Rejected(f"{recipient!r} is not an address that mail can be sent to.")
        with self._resetting_on_failure():
            if not self._sends_envelope_on_kept_connection(recipient, message):
                self._send_envelope(recipient, message)  # on a new one
            self._send_data(recipient, message)

    def _sends_envelope_on_kept_connection(self, recipient: str, message: bytes) -> bool:
        """The relay may have hung up on it, or had enough mails on it. Nothing is sent yet."""
        try:
            if self._client is not None:
                self._send_envelope(recipient, message)
        except (OSError, RelayDown):
            self._drop()
        return self._client is not None

    def _send_envelope(self, recipient: str, message: bytes) -> None:
        self._has_sender = False
        client = self.connect()
        options = ["BODY=8BITMIME"] if not message.isascii() and client.has_extn("8bitmime") else []
        if not (recipient.isascii() and message.partition(b"\r\n\r\n")[0].isascii()):
            if client.has_extn("smtputf8"):
                options.append("SMTPUTF8")
            elif not recipient.isascii():
                raise Rejected(f"The {self._access.server} lacks SMTPUTF8, which the address {recipient} needs.")
        code, words = client.mail(self._sender, options)
        if code != 250:
            raise self._refusal(recipient, code, words, of_sender=True)
        self._has_sender = True
        code, words = client.rcpt(recipient)
        if code not in (250, 251):
            raise self._refusal(recipient, code, words, of_sender=False)

    def _send_data(self, recipient: str, message: bytes) -> None:
        client = self.connect()
        assert client.sock is not None
        if not message.count(b"\r\n") == message.count(b"\n") == message.count(b"\r"):
            message = re.sub(rb"\r\n|\r|\n", b"\r\n", message)
        client.sock.settimeout(self._timeout * _PATIENCE_AFTER_DATA)
        try:
            code, words = client.data(message)
        except smtplib.SMTPDataError as refusal:
            code, words = refusal.smtp_code, cast(bytes, refusal.smtp_error)
        client.sock.settimeout(self._timeout)
        if code != 250:
            raise self._refusal(recipient, code, words, of_sender=False)

    @contextmanager
    def _resetting_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (Rejected, Deferred):
            self._reset()
            raise
        except BaseException as error:
            self._drop()
            if not isinstance(error, OSError | RelayDown):
                raise
            outage = error if isinstance(error, RelayDown) else self._access.lost(error)
            outage.is_about_mail = self._has_sender
            raise outage from None

    def connect(self) -> smtplib.SMTP:
        """Connect, secure and log in, unless that is done."""
        if self._client is None:
            try:
                self._open()
            except BaseException as error:
                self._drop()
                if isinstance(error, OSError | UnicodeError):
                    raise self._access.cannot_connect(error) from None
                raise
        assert self._client is not None
        return self._client

    def close(self) -> None:
        if self._client is not None:
            with suppress(OSError):
                self._client.putcmd("QUIT")  # its answer is not worth a round trip
        self._drop()

    def _drop(self) -> None:
        if self._client is not None:
            with suppress(OSError):
                self._client.close()
        self._client = None

    def _reset(self) -> None:
        with suppress(OSError):
            if self._client is not None and self._client.rset()[0] == 250:
                return
        self._drop()

    def _open(self) -> None:
        access, account = self._access, self._access.account
        secret = access.secret() if account.user else ""
        # Without a name of our own, smtplib would ask DNS for one.
        name = self._sender.rpartition("@")[2]
        dial = partial(smtplib.SMTP_SSL, context=access.tls()) if account.security == "tls" else smtplib.SMTP
        client = self._client = dial(account.host, account.port, name, timeout=self._timeout)
        assert client.sock is not None
        client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.ehlo_or_helo_if_needed()
        if account.security == "starttls":
            if not client.has_extn("starttls"):
                raise access.no_starttls()
            client.starttls(context=access.tls())
            client.ehlo_or_helo_if_needed()
        # With [oauth] the user need not be named twice, but a relay of one's own may still take no login.
        if account.user is None and access.signs_in and "XOAUTH2" in client.esmtp_features.get("auth", "").upper():
            secret = access.secret()
        if secret:
            access.log_in(lambda secret: self._log_in(client, access.user, secret), secret)
            self.user = access.user

    def _log_in(self, client: smtplib.SMTP, user: str, secret: str) -> None:
        """`smtplib.login` knows no XOAUTH2, fails on a non-ASCII password and tries a wrong one repeatedly."""
        access = self._access
        offered = client.esmtp_features.get("auth", "").upper().split()
        if access.has_token:
            # After a refusal the server sends details, and waits for an empty line.
            mechanism, first, answers = "XOAUTH2", f"user={user}\1auth=Bearer {secret}\1\1", [""]
        elif "PLAIN" in offered:
            mechanism, first, answers = "PLAIN", f"\0{user}\0{secret}", []
        else:
            mechanism, first, answers = "LOGIN", "", [user, secret]
        if mechanism not in offered:
            raise RelayDown(
                f"The {access.server} offers {'only ' + ', '.join(offered) if offered else 'nothing'} to log in with. "
                "Check smtp.auth, smtp.port and smtp.security, or take out smtp.user and its password.",
                needs_operator=True,
            )

        def encoded(text: str) -> str:
            return access.conceal(b64encode(text.encode()).decode()) if text else ""

        # A command is 512 bytes at most, so a long token must wait to be asked for (RFC 4954).
        if len(encoded(first)) > 480:
            first, answers = "", [first, *answers]
        code, words = client.docmd("AUTH", f"{mechanism} {encoded(first)}".strip())
        while code == 334 and answers:
            code, words = client.docmd(encoded(answers.pop(0)))
        if code != 235:
            raise access.login_refused(b"%d %s" % (code, words), temporary=code // 100 == 4)

    def _refusal(self, recipient: str, code: int, words: bytes, *, of_sender: bool) -> MailgameError:
        """Relays may refuse a sender or report a quota at any step, so the words decide as well as the step."""
        server, said = self._access.server, self._access.quote(b"%d %s" % (code, words))
        # An address such as sender@example.org must not sway the verdict.
        gist = re.sub(r"\S+@\S+", "", said[4:].lower())
        permanent = code // 100 == 5
        if of_sender or code == 421 or not _ABOUT_RECIPIENT.match(gist):
            if _ABOUT_QUOTA.search(gist):
                return RelayDown(
                    f"The {server} will take no more mail for now ({said}). "
                    "Mail waits; lower smtp.daily_limit or smtp.per_minute to stay inside its quota."
                )
            if permanent and (of_sender or code in (530, 534, 535, 538) or _ABOUT_SENDER.search(gist)):
                return RelayDown(
                    f"The {server} refused the sender {self._sender} ({said}). "
                    "Set smtp.user and its password to an account that may send from that address.",
                    needs_operator=True,
                )
            if of_sender or code == 421 or code // 100 not in (4, 5):
                return RelayDown(f"The {server} is taking no mail for now ({said}). Mail waits.")
        if permanent and is_dead_address(said):
            return Rejected(f"The {server} refused the mail to {recipient} ({said}). Check that address.")
        if permanent:
            return Refused(f"The {server} refused the mail to {recipient} ({said}). It waits, and is tried again.")
        return Deferred(f"The {server} put off the mail to {recipient} ({said}). It waits.")
