"""`mailgame login`."""

import os
import queue
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import click

from mailgame.cli.opening import chosen_config
from mailgame.core.config import Config
from mailgame.core.errors import MailgameError
from mailgame.store.outages import end_outages
from mailgame.transport.grant import Tokens
from mailgame.transport.oauth_client import OAuthClient
from mailgame.transport.token_file import TokenFile

_PATIENCE = 15 * 60
_TO_PASTE = """
If that browser is on another machine, it ends on a page that cannot be loaded.
Copy that page's whole address, paste it here and press Enter.
If the provider does not know the client id, press Ctrl+C, and correct it with `mailgame init`."""
_NOT_THE_ANSWER = "That is not the address that this sign-in ended on. Copy all of it, with its `code=` and `state=`."


@click.command()
@click.option("--no-browser", is_flag=True, help="Print the address to visit, and open nothing.")
@click.option("--device", is_flag=True, help="Type a short code on another device. Google does not allow this.")
def login(no_browser: bool, device: bool) -> None:
    """Sign in to the mailbox through a browser, as the config's [oauth] says. It lasts until it is revoked."""
    sign_in(chosen_config(required=True), no_browser=no_browser, device=device)
    click.echo("`mailgame check` tests it.")


def sign_in(config: Config, *, no_browser: bool, device: bool = False) -> None:
    if config.oauth is None:
        raise MailgameError(
            f"{config.path} has no [oauth] table, and a password needs no `login`. "
            "To sign in through a browser instead, run `mailgame init` again and give it a client id."
        )
    client, file = OAuthClient(config.oauth), TokenFile(config)
    user = next((account.user for account in (config.imap, config.smtp) if account and account.user), config.address)
    if device:
        tokens = client.by_device(lambda page, code: click.echo(f"Visit {page}, type {code} and sign in as {user}."))
    else:
        # Microsoft's portal takes plain http only for this name.
        host = "localhost" if config.oauth.provider == "microsoft" else "127.0.0.1"
        tokens = _by_browser(client, host, user, no_browser)
    file.keep(tokens)
    click.echo(f"Signed in. That is kept in {file.path}: guard it like a password.")
    end_outages(config.data_dir)


def _by_browser(client: OAuthClient, host: str, user: str, no_browser: bool) -> Tokens:
    heard: queue.SimpleQueue[str] = queue.SimpleQueue()
    with _listening(client.is_answer, heard.put) as port:
        redirect = f"http://{host}:{port}/"
        page = client.page_to_visit(redirect, user)
        click.echo(f"Sign in as {user} at this address:\n\n{page}\n{_TO_PASTE}")
        if not no_browser:
            webbrowser.open(page)
        threading.Thread(target=_read_pasted, args=[heard.put], daemon=True).start()
        # In short waits, since Ctrl+C does not interrupt one on Windows.
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                if client.is_answer(url := heard.get(timeout=0.5)):
                    return client.redeem(url, redirect)
                if not sys.stdin.isatty():
                    raise MailgameError(_NOT_THE_ANSWER)
                click.echo(_NOT_THE_ANSWER)
    raise MailgameError(f"Nobody signed in within {_PATIENCE // 60} minutes. Run `mailgame login` again.")


def _read_pasted(hear: Callable[[str], None]) -> None:
    """Not through `sys.stdin`, whose lock this thread would still hold when the program ends."""
    with (
        suppress(OSError, ValueError, AttributeError),
        os.fdopen(os.dup(sys.stdin.fileno()), errors="replace") as lines,
    ):
        for line in filter(str.strip, lines):
            hear(line)


@contextmanager
def _listening(is_answer: Callable[[str], bool], hear: Callable[[str], None]) -> Iterator[int]:
    class Redirected(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            ours = is_answer(self.path)
            self.send_response(200 if ours else 400)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(b"Close this page, and go back to mailgame." if ours else _NOT_THE_ANSWER.encode())
            if ours:
                hear(self.path)

        def log_message(self, *_: object) -> None:
            """The address holds the code."""

    with ThreadingTCPServer(("127.0.0.1", 0), Redirected) as server:
        server.daemon_threads = True  # Browsers open spare connections and leave them idle.
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
