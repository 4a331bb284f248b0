"""`mailgame show` and `mailgame results`."""

import codecs
import json
import sys

import click

from mailgame.app.viewing import game_report, game_results, game_text
from mailgame.cli.opening import existing_app


@click.command()
@click.argument("number", type=int, metavar="N")
@click.option("--as", "address", metavar="ADDRESS", help="See it as this player does, secrets included.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def show(number: int, address: str | None, as_json: bool) -> None:
    """Show game N as the public, or one player, sees it."""
    app = existing_app()
    click.echo(json.dumps(game_report(app, number, address)) if as_json else game_text(app, number, address))


@click.command()
@click.argument("number", type=int, metavar="N")
def results(number: int) -> None:
    """Print the CSV file that `results` gives the host of puzzle, tournament or game N."""
    data = game_results(existing_app(), number)
    click.echo(data.removeprefix(codecs.BOM_UTF8) if sys.stdout.isatty() else data, nl=False)
