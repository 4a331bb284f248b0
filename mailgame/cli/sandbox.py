"""A throw-away club for `try` and `demo`: a real server on loopback, with real mail in both directions."""

import logging
import shutil
import smtplib
import tempfile
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from mailgame.app import App
from mailgame.app.server import Server
from mailgame.core.config import Config, Listen, Policy
from mailgame.core.errors import MailgameError
from mailgame.games import GameUnavailable, game_names, load_game
from mailgame.mail.player_client import Mail, write_mail, write_reply
from mailgame.store.thinking import next_to_think

_PATIENCE = 120


class Sandbox:
    def __init__(self, app: App, port: int) -> None:
        self._app = app
        self._port = port
        self._read: set[Path] = set()
        self.folder = app.config.data_dir
        self.latest: dict[str, Mail] = {}
        """The last mail to each address."""

    def send(self, name: str, typed: str, *, fresh: bool = False) -> list[Mail]:
        """Write as this player, in reply to their last mail if they have one, and return all the mail it causes."""
        address, server = address_of(name), self._app.config.address
        sender = f"{name.title()} <{address}>"
        if fresh or address not in self.latest:
            raw = write_mail(sender, server, "A game, please", typed)
        else:
            raw = write_reply(self.latest[address], sender, typed)
        with smtplib.SMTP("127.0.0.1", self._port, "localhost", timeout=_PATIENCE) as client:
            client.sendmail(address, [server], raw)
        deadline = time.monotonic() + _PATIENCE
        app = self._app
        while app.inbox.has_new() or next_to_think(app.database, app.clock()) or app.outbox.has_waiting():
            if time.monotonic() > deadline:
                raise MailgameError(f"The server did not answer within {_PATIENCE} seconds. Is the disk full?")
            time.sleep(0.01)
        paths = sorted(set(self.folder.glob("outgoing/new/*")) - self._read)
        self._read.update(paths)
        mails = [Mail(path.read_bytes()) for path in paths]
        self.latest.update((mail["To"], mail) for mail in mails)
        return mails


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    """It ignores any config, so that nothing can reach a real club or a real relay."""
    with tempfile.TemporaryDirectory(prefix="mailgame-") as folder:
        config = Config(data_dir=Path(folder), listen=Listen(port=0), policy=Policy(trust_from=True))
        with _tracebacks_shown(), App(config) as app, Server(app) as server:
            assert server.listener is not None
            yield Sandbox(app, server.listener.port)


@contextmanager
def _tracebacks_shown() -> Iterator[None]:
    """For a game's author, in place of the log's advice to look in a database that will be gone."""
    log, handler = logging.getLogger("mailgame.app"), logging.StreamHandler()
    handler.addFilter(lambda record: bool(record.exc_info))
    log.addHandler(handler)
    log.setLevel(logging.DEBUG)
    try:
        for name in game_names():
            try:
                load_game(name)
            except GameUnavailable as fault:
                log.error("%s", fault, exc_info=fault.__cause__)
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(logging.NOTSET)


def address_of(name: str) -> str:
    return f"{name}@example.org"


def print_mail(mail: Mail) -> None:
    width = min(shutil.get_terminal_size().columns, 100) - 2
    click.secho(f"\n┌ To: {mail['To']}\n│ Subject: {mail.subject}\n│", fg="cyan")
    for line in mail.text.splitlines():
        for part in textwrap.wrap(line, width, subsequent_indent="  " * line.startswith(("›", " "))) or [""]:
            click.echo(f"{click.style('│', fg='cyan')} {part}".rstrip())
    click.secho("└", fg="cyan")
