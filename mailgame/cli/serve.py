"""`mailgame serve`."""

import gc
import logging
import os
import signal
import threading
import time
from functools import partial

import click

from mailgame.app.server import Server
from mailgame.cli.opening import playing_app
from mailgame.cli.progress import reporting
from mailgame.core.config import Config

log = logging.getLogger(__name__)

STOP_SECONDS = 5.0


@click.command()
def serve() -> None:
    """Take mail from the listener or by IMAP IDLE, play it, keep the deadlines and send the answers, until stopped."""
    gc.collect()  # Putting off the first look for garbage saves time only once, and costs memory for good.
    app = playing_app(required=False)
    with reporting(always=True):
        server = Server(app, sends_apart=True)
        for stop in (signal.SIGTERM, signal.SIGINT):
            # In a thread, because the handler may interrupt this one while it holds the event's lock.
            former = signal.signal(stop, lambda *_: threading.Thread(target=_stop, args=[server], daemon=True).start())
            click.get_current_context().call_on_close(partial(signal.signal, stop, former))
        with server:
            log.info("%s", _greeting(app.config, server))
            while not server.stopped.wait(1):  # On Windows, Ctrl+C does not interrupt a wait.
                pass
        if server.failure:
            raise server.failure
        log.info("stopped")


def _stop(server: Server) -> None:
    server.stopped.set()
    time.sleep(STOP_SECONDS)
    # A silent relay could keep us for minutes. Everything is built to survive a kill, so leaving is safe.
    log.info("stopped without waiting for the mail in hand, which is kept for the next start")
    os._exit(0)


def _greeting(config: Config, server: Server) -> str:
    ways_in = [f"watching {config.imap.host}"] if config.imap else []
    if config.listen and server.listener:
        ways_in.append(f"listening for {config.listen.protocol.upper()} on {config.listen.host}:{server.listener.port}")
    way_out = config.smtp.host if config.smtp else f"the Maildir {config.data_dir / 'outgoing'}"
    return f"{config.address}: {' and '.join(ways_in) or 'taking mail only from `deliver`'}; answers go to {way_out}"
