"""What IMAP and SMTP share: the password, verified TLS, and words for a connection or login that fails."""

import os
import re
import socket
import ssl
from collections.abc import Callable

from mailgame.core.config import Config, Imap, ServerAccount
from mailgame.core.config_file import NOT_FOR_A_PASSWORD, PORTS, first_line, password_oddity
from mailgame.core.errors import MailgameError
from mailgame.transport.grant import SignedOut
from mailgame.transport.server_errors import MailboxDown, Outage, RelayDown
from mailgame.transport.token_file import TokenFile

TIMEOUT = 60.0
_COMMAND_TIMEOUT = 60.0
# By OpenSSL's X509_V_ERR codes: what a strict check asks for, and a plain `openssl req -x509` may leave out.
_EXTENSIONS = {
    85: "the server's certificate needs authorityKeyIdentifier=keyid",
    86: "an authority's certificate needs subjectKeyIdentifier=hash",
    89: "an authority's certificate needs basicConstraints=critical,CA:TRUE",
    92: "an authority's certificate needs keyUsage=critical,keyCertSign,cRLSign",
}


class Access:
    """One account of the config. No error made here holds its secret, even if the server repeats it."""

    def __init__(self, config: Config, account: ServerAccount) -> None:
        self.account = account
        self.table = "imap" if isinstance(account, Imap) else "smtp"
        self.server = f"{self.table.upper()} server {account.host}:{account.port}"
        self._tokens = TokenFile(config) if config.oauth and not account.password_keys else None
        self.signs_in = self._tokens is not None
        self._passes_over_sign_in = bool(config.oauth and account.password_keys)
        self.has_token = self.signs_in or account.auth == "xoauth2"
        self.user = account.user or (config.imap and config.imap.user) or config.address
        self._folder = config.path.parent if config.path else None
        self._secrets: list[str] = []
        self._tls: ssl.SSLContext | None = None

    def fault(self, text: str, *, needs_operator: bool = False) -> Outage:
        return (MailboxDown if self.table == "imap" else RelayDown)(text, needs_operator=needs_operator)

    def secret(self) -> str:
        """The password or token, read afresh for each login since tokens expire."""
        account = self.account
        if self._tokens:
            return self._token(self._tokens)
        if account.password_command:
            key, secret = "password_command", self._run(account.password_command)
        elif account.password_env:
            key, secret = "password_env", os.environ.get(account.password_env, "").rstrip("\r\n")
        else:
            key, secret = "password", account.password or ""
        if not secret and key == "password_env":
            # Not every name is shown: someone may have put the password itself here.
            name = account.password_env or ""
            is_a_name = re.fullmatch(r"[A-Z]+(_[A-Z0-9]+)+|PASSWORD", name)
            unset = f"${name}, named by {self.table}.password_env, is not set. Export it"
            if not is_a_name:
                unset = f"{self.table}.password_env names no variable that is set. {NOT_FOR_A_PASSWORD}"
            raise self.fault(
                f"There is no password: {unset}. Cron sees no exported variables, so there use password or "
                "password_command.",
                needs_operator=True,
            )
        if not secret or re.search("[\r\n\0\ud800-\udfff\ufffd]", secret):
            raise self.fault(f"{self.table}.{key} must give one line of UTF-8 text.", needs_operator=True)
        self._secrets = [secret]
        return secret

    def log_in(self, attempt: Callable[[str], None], secret: str) -> None:
        """A token can be withdrawn before its time. One that is refused is replaced, once."""
        try:
            attempt(secret)
        except Outage as refusal:
            if not (refusal.is_login and self._tokens) or self._tokens.was_refreshed:
                raise
            attempt(self._token(self._tokens, refused=secret))

    def conceal(self, form: str) -> str:
        """Note another form of the secret, such as its base64, to be kept out of errors."""
        self._secrets.append(form)
        return form

    def quote(self, said: object) -> str:
        """A server's or a library's words, as one short line."""
        text = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = text.replace(secret, "***")
        text = re.sub(r"""^b(['"])(.*)\1$""", r"\2", text)
        return " ".join("".join(c if c.isprintable() else " " for c in text[:300]).split()).rstrip(".")

    def tls(self) -> ssl.SSLContext:
        if self._tls is None:
            try:
                self._tls = ssl.create_default_context(cafile=self.account.ca_file)
            except OSError as error:
                cause = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
                raise self.fault(
                    f"Cannot use {self.table}.ca_file {self.account.ca_file}: {cause}. Name the authority's PEM file.",
                    needs_operator=True,
                ) from None
        return self._tls

    def cannot_connect(self, error: BaseException) -> Outage:
        table, cause = self.table, error
        # smtplib wraps a time-out in an error of its own.
        if isinstance(error.__context__, TimeoutError):
            cause = error.__context__
        ports = PORTS[table]
        check_port = (
            f'Check {table}.port and {table}.security: {ports["tls"]} usually goes with "tls", '
            f'and {ports["starttls"]} with "starttls".'
        )
        if isinstance(cause, ssl.SSLCertVerificationError):
            if "mismatch" in cause.verify_message:
                fix = f"Set {table}.host to the name on the certificate."
            elif re.search("expired|not yet valid", cause.verify_message):
                fix = "Check this machine's clock, or have the certificate renewed."
            elif missing := _EXTENSIONS.get(cause.verify_code):
                fix = f"From Python 3.13, {missing}. Make the certificate again with that extension."
            else:
                fix = f"If you trust its issuer, name the issuer's PEM file in {table}.ca_file."
            return self.fault(
                f"The certificate of the {self.server} is not trusted ({self.quote(cause.verify_message)}). {fix}",
                needs_operator=True,
            )
        if isinstance(cause, ssl.SSLError) and not isinstance(cause, ssl.SSLEOFError):
            return self.fault(f"TLS with the {self.server} failed ({cause.reason}). {check_port}", needs_operator=True)
        if isinstance(cause, socket.gaierror | UnicodeError):
            return self.fault(f"Cannot find the {self.server}. Check {table}.host and the network.")
        if isinstance(cause, ConnectionRefusedError):
            return self.fault(f"The {self.server} refused the connection. Is it running? {check_port}")
        if isinstance(cause, TimeoutError):
            return self.fault(f"The {self.server} did not answer in time. {check_port} A firewall may block it.")
        return self.fault(f"Cannot connect to the {self.server} ({self.quote(cause)}). {check_port}")

    def no_starttls(self) -> Outage:
        return self.fault(
            f"The {self.server} does not offer STARTTLS, so nothing was sent. "
            f'Try {self.table}.port = {PORTS[self.table]["tls"]} with {self.table}.security = "tls".',
            needs_operator=True,
        )

    def login_refused(self, said: object, *, temporary: bool = False, offers_oauth: bool = False) -> Outage:
        words, table = self.quote(said), self.table
        key = next(iter(self.account.password_keys), "password")
        oauth = "run `mailgame init` again and give it a client id, with which `mailgame login` signs in"
        # Exchange says no more than this to any password, right or wrong.
        bars_passwords = re.search(r"basic ?auth", words, re.I) or (
            offers_oauth and re.search("(LOGIN|AUTHENTICATE) failed$", words)
        )
        if temporary:
            fix = "It calls the fault temporary, so try again later."
        elif self._passes_over_sign_in and (bars_passwords or "5.7.139" not in words):
            fix = f"Check {table}.{key}, or take that key out so that the sign-in of [oauth] is used."
        elif bars_passwords and not self.has_token:
            fix = f"It takes no passwords, only OAuth: {oauth}."
        elif "5.7.139" in words:
            fix = (
                "SMTP is switched off for this mailbox, so no password or token helps. An administrator must tick "
                "Authenticated SMTP in the Microsoft 365 admin center, under the user's Mail, Manage email apps."
            )
        elif self.signs_in:
            fix = f"Run `mailgame login` and sign in as {table}.user. Check that the mailbox has {table.upper()} on."
        elif self._secrets and (oddity := password_oddity(self._secrets[0])):
            fix = f"Check {table}.{key}. {oddity}"
        elif self.has_token:
            fix = f"Check {table}.user, and that {table}.{key} gives a fresh access token."
        elif re.search(r"app(lication)?[- ](specific )?password|web ?(browser|login)", words, re.I):
            fix = f"It needs an app password, from the account's security settings. If those are switched off, {oauth}."
        elif re.search(r"privacyrequired|encryption required|starttls", words, re.I):
            fix = f'It wants TLS first: set {table}.security = "starttls".'
        else:
            fix = f"Check {table}.user and the password ({table}.{key}); most providers need an app password."
        fault = self.fault(f"The {self.server} refused the login of {self.user} ({words}). {fix}")
        fault.needs_operator = fault.is_login = not temporary
        return fault

    def lost(self, error: BaseException) -> Outage:
        # After a cut, imaplib quotes the bytes that it stopped at. They may be from a mail, and hold a key.
        cause = "its answer broke off" if re.search(r"\bb['\"]", str(error)) else self.quote(error)
        return self.fault(f"Lost the connection to the {self.server} ({cause}). Try again later.")

    def _token(self, tokens: TokenFile, refused: str | None = None) -> str:
        try:
            self._secrets = [tokens.access_token(refused=refused)]
        except MailgameError as error:
            raise self.fault(str(error), needs_operator=isinstance(error, SignedOut)) from None
        except OSError as error:
            raise self.fault(f"Cannot use {tokens.path}: {error.strerror}. Check its disk and its owner.") from None
        return self._secrets[0]

    def _run(self, command: str | tuple[str, ...]) -> str:
        import subprocess

        # Neither the command nor what it prints is shown: either may hold the secret.
        try:
            done = subprocess.run(
                command,
                shell=isinstance(command, str),
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                timeout=_COMMAND_TIMEOUT,
            )
        except subprocess.TimeoutExpired:
            cause = f"took over {_COMMAND_TIMEOUT:g} seconds"
        except (OSError, ValueError):
            cause = "could not be started"
        else:
            if done.returncode == 0 and (line := first_line(done.stdout)):
                return line
            silence = "printed an empty first line" if done.stdout else "printed nothing"
            cause = f"failed with status {done.returncode}" if done.returncode else silence
        raise self.fault(
            f"{self.table}.password_command {cause}. It must be a program that prints the password, with full paths "
            f"under cron: run it by hand to see. {NOT_FOR_A_PASSWORD}.",
            needs_operator=True,
        )
