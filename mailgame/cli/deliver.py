"""`mailgame deliver`."""

import sys
from typing import BinaryIO

import click

from mailgame.cli import describe_error
from mailgame.cli.opening import playing_app
from mailgame.cli.progress import reporting
from mailgame.core.errors import TRY_AGAIN_LATER
from mailgame.mail.size_limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES
from mailgame.transport.arrival import Arrival


@click.command()
@click.option("--recipient", "recipients", multiple=True, metavar="ADDRESS", help="The envelope's recipient.")
def deliver(recipients: tuple[str, ...]) -> None:
    """Take one mail from standard input, play it, send the answers and exit. For a mail server's pipe.

    Exits with 0 once the mail is stored, and with 75 if it could not be, so that the mail server tries again.
    """
    try:
        app = playing_app()
        app.take([_read(sys.stdin.buffer, recipients)])
    except Exception as error:
        click.echo(f"Error: {describe_error(error)}", err=True)
        sys.exit(TRY_AGAIN_LATER)
    with reporting():
        try:
            app.catch_up()
        except Exception as error:
            click.echo(f"The mail is stored, and the next poll will finish the work. {describe_error(error)}", err=True)


def _read(stream: BinaryIO, recipients: tuple[str, ...]) -> Arrival:
    raw = stream.read(MAX_MAIL_BYTES + 1)
    if len(raw) <= MAX_MAIL_BYTES:
        return Arrival(raw, "deliver", recipients)
    while stream.read(1 << 20):  # A mail server takes a pipe that is closed early for a failure.
        pass
    head = raw[:MAX_HEADER_BYTES].replace(b"\r\n", b"\n").partition(b"\n\n")[0]
    return Arrival(head + b"\n\n", "deliver", recipients, oversize=True)
