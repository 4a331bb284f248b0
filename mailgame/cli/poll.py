"""`mailgame poll`."""

import click

from mailgame.cli.opening import playing_app
from mailgame.cli.progress import reporting


@click.command()
def poll() -> None:
    """Fetch new mail, play it, look at the deadlines, send the answers and exit. For cron: silent when all is well."""
    with reporting(if_idle="No new mail to play."):
        playing_app().poll()
