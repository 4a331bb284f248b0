"""`mailgame site`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from mailgame.archive.publisher import Publisher
from mailgame.archive.site_folder import SiteFolder
from mailgame.cli.opening import existing_app
from mailgame.cli.progress import is_watched, reporting
from mailgame.core.config import Config
from mailgame.core.errors import MailgameError
from mailgame.core.phrasing import counted, listed
from mailgame.store.folder import hold
from mailgame.store.overview import finished_in_public

_MOST_NAMED = 5


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the public games, events and ratings to FOLDER, as web pages that need no server.

    Run it again to bring FOLDER up to date. It changes no file there that it did not write.
    """
    app, folder = existing_app(), folder.expanduser()
    _refuse_to_expose(app.config, folder)
    try:
        lock = hold(app.config.data_dir / "site.lock", alone=True, patience=0)
    except TimeoutError:
        raise MailgameError("Another `mailgame site` is running for this club. Try again when it is done.") from None
    with closing(lock), reporting():
        pages, numbers = SiteFolder(folder), finished_in_public(app.database)
        is_hidden = not is_watched()
        with click.progressbar(numbers, label="Publishing", show_pos=True, file=sys.stderr, hidden=is_hidden) as bar:
            Publisher(app.config, app.database, pages).publish(bar)
    click.echo(
        f"{folder / 'index.html'} has {counted(len(numbers), 'public game or event', 'public games and events')}:"
        f" wrote {counted(pages.written, 'file')} and removed {pages.removed}."
    )
    if names := [str(folder / name) for name in sorted(pages.in_the_way)]:
        more = [f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else []
        raise MailgameError(
            f"Left alone, as mailgame did not write it or it was edited since: {listed(names[:_MOST_NAMED] + more)}."
            " Move each away and run this again, or name a folder for the archive alone."
        )


def _refuse_to_expose(config: Config, folder: Path) -> None:
    for secret in filter(None, (config.data_dir, config.path)):
        if secret.resolve().is_relative_to(folder.resolve()):
            raise MailgameError(
                f"{folder} holds {secret}, which must never be put on the web. Name another, such as {folder / 'site'}."
            )
