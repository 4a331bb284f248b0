"""`mailgame backup` and `mailgame restore`."""

from pathlib import Path

import click

from mailgame.cli.opening import chosen_config, existing_app
from mailgame.cli.progress import show
from mailgame.store import backups
from mailgame.store.copying import Progress


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to FILE. It is safe while the server runs, and silent under cron."""
    backups.back_up(existing_app().database, file, _progress(f"Copying to {file}"))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Check the backup FILE and make it the database. The one that it replaces is kept. Stop `serve` first."""
    data_dir = chosen_config().data_dir
    if not data_dir.is_dir():
        chosen_config(required=True)  # or it would go into whatever folder this was run in
    replaced, was_read = backups.restore(file, data_dir, _progress(f"Copying from {file}"))
    click.echo(f"Restored {file} into {data_dir}." + (f" What was there is in {replaced}." if replaced else ""))
    if not was_read:
        click.echo("The old database could not be read, so do again any `ban` or `forget` since the backup.")
    from mailgame.app.moderation import as_operator  # `backup` needs no club.

    with as_operator(existing_app()):  # which takes up the restore
        click.echo("The next `poll`, or `serve`, sends every player the position.")


def _progress(label: str) -> Progress:
    return lambda done, total: show(f"{label}: {done * 100 // total}%" + "\n" * (done == total))
