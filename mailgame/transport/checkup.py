"""Trying a config for real, without touching the database or any mail that is already there."""

import json
import logging
import os
import re
import secrets
import shutil
import socket
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Literal, NamedTuple

from mailgame.core.config import Config, Listen, ServerAccount
from mailgame.core.errors import MailgameError
from mailgame.core.marks import new_message_id
from mailgame.core.phrasing import listed
from mailgame.games import game_faults, game_names
from mailgame.mail.authentication import deciding_results, trusted_names
from mailgame.mail.composer import Outgoing, compose
from mailgame.mail.letter import Letter
from mailgame.mail.reader import read_letter
from mailgame.mail.size_limits import MAX_HEADER_BYTES
from mailgame.transport.listener import bind
from mailgame.transport.mailbox import Mailbox
from mailgame.transport.relay import Relay
from mailgame.transport.server_errors import Outage, Refused, Rejected
from mailgame.transport.session import MIN_FREE_BYTES

log = logging.getLogger(__name__)

_TIMEOUT = 20.0
_RECENT_MAILS = 20
_PLUS_GRACE_SECONDS = 15.0
_NO_PLUS = "Set policy.plus_addressing = false: replies are then known by their subject and thread."


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    text: str
    is_login: bool = False
    """A server refused the login."""


class _Watch:
    """Looks out for new mail in the folders that the server reads."""

    def __init__(self, mailbox: Mailbox) -> None:
        self.mailbox = mailbox
        folders = filter(None, (mailbox.settings.folder, mailbox.junk_folder()))
        self.last_uids = {folder: mailbox.examine(folder).last_uid for folder in folders}

    def await_probes(self, marks: list[str], wait: float) -> dict[str, tuple[str, Letter]]:
        """The folder and the letter of each mark that came back."""
        returned: dict[str, tuple[str, Letter]] = {}
        deadline, pause = time.monotonic() + wait, 0.1
        while True:
            for folder, last_uid in self.last_uids.items():
                self.mailbox.examine(folder)
                uids = self.mailbox.after(last_uid)
                self.last_uids[folder] = max(uids, default=last_uid)
                for letter in _letters(self.mailbox, uids):
                    # A bounce may repeat the probe's subject.
                    if letter.automatic != "bounce":
                        returned |= {mark: (folder, letter) for mark in marks if mark in letter.subject}
            now = time.monotonic()
            if marks[0] in returned:
                deadline = min(deadline, now + _PLUS_GRACE_SECONDS)
            if len(returned) == len(marks) or now >= deadline:
                return returned
            log.debug("Waiting for the test mails: %.0f s left", deadline - now)
            time.sleep(min(pause, deadline - now))
            pause = min(pause * 2, 2.0)


def check_up(config: Config, wait: float) -> Iterator[Finding]:
    yield from _check_files(config)
    if has_wal_reset_bug(sqlite3.sqlite_version_info):
        yield Finding(
            "note",
            f"SQLite {sqlite3.sqlite_version} keeps the games, and its WAL-reset bug can very rarely damage a busy "
            "database. You can go on, but keep backups with `mailgame backup`. SQLite 3.51.3 mends it.",
        )
    yield from (Finding("FAIL", fault) for fault in game_faults(game_names()))
    if config.listen is not None:
        yield _check_listener(config.listen)
    elif config.imap is None:
        yield Finding("note", "There is no [imap] or [listen], so mail comes in only through `mailgame deliver`.")
    with ExitStack() as stack:
        watch, relay = None, None
        if config.imap is not None:
            log.debug("Logging in to %s", config.imap.host)
            try:
                mailbox = stack.enter_context(Mailbox(config, _TIMEOUT))
                yield Finding("ok", f"IMAP, for reading: {_reached(config.imap, config.imap.user)}.")
                watch = _Watch(mailbox)
                yield Finding("ok", f"Mail is read from {', and stray replies to games from '.join(watch.last_uids)}.")
            except MailgameError as error:
                yield _failure(error)
        if config.smtp is not None:
            log.debug("Connecting to %s", config.smtp.host)
            try:
                connected = stack.enter_context(Relay(config, config.smtp, _TIMEOUT))
                connected.connect()
                yield Finding("ok", f"SMTP, for sending: {_reached(config.smtp, connected.user)}.")
                relay = connected
            except MailgameError as error:
                yield _failure(error)
        else:
            text = f"There is no [smtp], so answers are not sent: they go to {config.data_dir}/outgoing."
            yield Finding("FAIL", f"{text} Add [smtp] to answer the mailbox.") if config.imap else Finding("note", text)
        try:
            if relay is not None:
                yield from _check_round_trip(config, relay, watch, wait)
            if watch is not None:
                yield _check_authserv(watch.mailbox)
        except MailgameError as error:
            yield _failure(error)


def _failure(error: MailgameError) -> Finding:
    return Finding("FAIL", str(error), isinstance(error, Outage) and error.is_login)


def has_wal_reset_bug(version: tuple[int, ...]) -> bool:
    """It takes two connections that write and checkpoint at one instant, as overlapping polls and `serve` may."""
    return version < {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get((version[0], version[1]), (3, 51, 3))


def _check_files(config: Config) -> Iterator[Finding]:
    yield Finding("ok", f"{config.path} is a valid config for {config.address}.")
    accounts = [account for account in (config.imap, config.smtp) if account]
    has_password = any(account.password for account in accounts)
    if config.path and has_password and os.name == "posix" and config.path.stat().st_mode & 0o044:
        yield Finding("note", f"Other users can read the password in it. Run: chmod 600 {config.path}")
    for name in sorted({account.password_env for account in accounts if account.password_env} & os.environ.keys()):
        yield Finding("note", f"Cron and systemd will not see this shell's ${name}; it must be set there too.")
    nearest = next(folder for folder in (config.data_dir, *config.data_dir.parents) if os.path.lexists(folder))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        yield Finding("FAIL", f"{nearest} is not a folder that this user can write to. Change it, or data_dir.")
    elif shutil.disk_usage(nearest).free < MIN_FREE_BYTES:
        yield Finding("FAIL", f"The disk of {nearest} is nearly full. Free some space, or change data_dir.")
    else:
        yield Finding("ok", f"Games are kept in {config.data_dir}.")


def _check_listener(listen: Listen) -> Finding:
    place = f"{listen.host}:{listen.port}"
    try:
        bind(listen).close()
    except MailgameError as error:
        try:
            with socket.create_connection((listen.host, listen.port), timeout=2) as other:
                if other.recv(200).rstrip().endswith(b" mailgame"):
                    return Finding("ok", f"mailgame is listening on {place}.")
        except OSError:
            pass
        return Finding("FAIL", str(error))
    return Finding("ok", f"`mailgame serve` can listen on {place}.")


def _reached(account: ServerAccount, user: str | None) -> str:
    safety = "without TLS" if account.security == "none" else "with TLS and a trusted certificate"
    login = f"logged in as {user}" if user else "did not log in, as no user is set"
    return f"reached {account.host}:{account.port} {safety}, and {login}"


def _check_round_trip(config: Config, relay: Relay, watch: _Watch | None, wait: float) -> Iterator[Finding]:
    plain, plus = secrets.token_hex(6), secrets.token_hex(6)
    plus_address = config.address.replace("@", "+check@")
    log.debug("Sending a test mail")
    relay.send(config.address, _probe(config, config.address, plain))
    yield Finding("ok", f"The SMTP server takes mail from {config.address}.")
    if watch is None:
        yield Finding("note", "With no mailbox to look in, the test mail's arrival was not checked.")
        return
    expected = [plain]
    if config.policy.plus_addressing:
        try:
            relay.send(plus_address, _probe(config, plus_address, plus))
            expected.append(plus)
        except (Rejected, Refused):
            yield Finding("FAIL", f"The SMTP server refuses mail to {plus_address}. {_NO_PLUS}")
    returned, settings = watch.await_probes(expected, wait), watch.mailbox.settings
    if plain not in returned:
        yield Finding(
            "FAIL",
            f"The test mail did not reach {' or '.join(watch.last_uids)} in {wait:g} seconds. Check that mail to "
            f"{config.address} lands in the mailbox of {settings.user} and that no filter moves it, "
            "or try a longer --wait.",
        )
        return
    folder, letter = returned[plain]
    yield Finding("ok", f"Round trip: the test mail came back to {folder}.")
    if folder != settings.folder:
        yield Finding("note", f"Add a filter that keeps mail to {config.address} out of {folder}.")
    if letter.sender != config.address:
        yield Finding(
            "FAIL",
            f"The SMTP server changed the sender to {letter.sender}. "
            f"Add {config.address} to the addresses that the account may send from, in the provider's settings.",
        )
    if plus in returned:
        yield Finding("ok", f"Plus addresses arrive, such as {plus_address}. Players' replies go to those.")
    elif plus in expected:
        yield Finding("FAIL", f"Mail to {plus_address} did not arrive, so replies would not. {_NO_PLUS}")


def _probe(config: Config, recipient: str, mark: str) -> bytes:
    return compose(
        Outgoing(
            sender=config.address,
            to=recipient,
            subject=f"mailgame check {mark}",
            message_id=new_message_id(config.address),
            date=time.time(),
            text="This mail tested the way out and back in. The server ignores it, and you may delete it.",
        )
    )


def _check_authserv(mailbox: Mailbox) -> Finding:
    """Recent mail is the evidence: a probe to oneself often skips the provider's checks."""
    last_uid = mailbox.examine(mailbox.settings.folder).last_uid
    letters = _letters(mailbox, mailbox.after(max(0, last_uid - 10 * _RECENT_MAILS))[-_RECENT_MAILS:])
    seen = [header.server for header in map(deciding_results, letters) if header and header.server]
    trusted = trusted_names(mailbox.settings.authserv)
    if not seen:
        advice = "players may be asked to confirm a mail that is not a reply"
        if trusted:
            advice = f"imap.authserv ({listed(trusted)}) is unconfirmed"
        return Finding(
            "note",
            f"No recent mail has Authentication-Results, the provider's word on who sent it, so {advice}. "
            "That is usual in a new mailbox. Run `mailgame check` again once someone has written.",
        )
    working = [name for name in seen if name in trusted]
    names = _sister_names(Counter(working or seen).most_common(1)[0][0], seen)
    if set(names) <= set(trusted):
        return Finding("ok", f"Your provider ({listed(names)}) vouches for senders, as imap.authserv says.")
    found = f"Recent mail has Authentication-Results from {listed(names)}"
    wanted = sorted({*names, *trusted}) if working else names
    fix = (
        f"If that is your provider's own server, set imap.authserv = {json.dumps(wanted if wanted[1:] else wanted[0])}"
    )
    if trusted and not working:
        return Finding("FAIL", f"{found}, never from {listed(trusted, 'or')}. {fix}.")
    return Finding("note", f"{found}. {fix}, so that players need not confirm a mail that is not a reply.")


def _sister_names(name: str, seen: list[str]) -> list[str]:
    """Servers may take turns, as mx1 and mx2 do. Any other name may be one that a sender made up."""
    return sorted({other for other in seen if re.sub(r"\d+", "", other) == re.sub(r"\d+", "", name)})


def _letters(mailbox: Mailbox, uids: list[int]) -> list[Letter]:
    return [read_letter(mail.content) for mail in mailbox.peek(uids, "HEADER", MAX_HEADER_BYTES).values()]
