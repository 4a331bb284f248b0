"""The commands for looking after a club."""

import json
import sys
import time
from collections.abc import Sequence
from typing import Any

import click

from mailgame.app import App, moderation
from mailgame.app.health import erasures_that_wait, health
from mailgame.app.viewing import game_report
from mailgame.cli import describe_error
from mailgame.cli.opening import existing_app
from mailgame.cli.progress import reporting
from mailgame.club.formatting import clip
from mailgame.core.errors import MailgameError
from mailgame.core.phrasing import counted
from mailgame.store import overview

_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_NUMBER = click.IntRange(1, 2**63 - 1)


@click.command()
@_JSON
def status(as_json: bool) -> None:
    """Say whether all is well. Exits with 0 if so, 1 if something needs a look, and 2 if the server cannot run."""
    try:
        state = health(existing_app())
    except Exception as error:
        problem = describe_error(error)
        click.echo(
            json.dumps({"ok": False, "problems": [problem]}) if as_json else f"Error: {problem}", err=not as_json
        )
        sys.exit(2)
    if as_json:
        click.echo(json.dumps(state))
    else:
        click.echo("\n".join(map(_printable, state["problems"])) or f"All is well at {state['address']}.")
        quota = f" of {state['daily_limit']}" if state["daily_limit"] else ""
        counts = [(name.title(), state[name].items()) for name in ("games", "incoming", "outgoing")]
        _table(
            [
                ("Last fetch", _when(state["last_fetch"]) if state["last_fetch"] else "none yet"),
                ("Players", state["players"]),
                *((name, ", ".join(f"{n} {what.replace('_', ' ')}" for what, n in items)) for name, items in counts),
                ("Sent in 24 hours", f"{state['sent_in_last_day']}{quota}"),
            ]
        )
    sys.exit(0 if state["ok"] else 1)


@click.command()
@click.option("--all", "ended_too", is_flag=True, help="Include those that have ended.")
@_JSON
def games(ended_too: bool, as_json: bool) -> None:
    """List the running games. With --json, each is a line as `show --json` prints it."""
    app, unread = existing_app(), False
    numbers = overview.match_numbers(app.database, ended_too=ended_too)
    for number in numbers:
        try:
            game = game_report(app, number)
        except Exception as error:  # such as a plug-in that was uninstalled, which should not hide the rest
            click.echo(f"Error: game {number}: {describe_error(error)}", err=True)
            unread = True
            continue
        waiting = f"waiting for {', '.join(game['waiting_for'])}" if game["waiting_for"] else ""
        won = f"won by {', '.join(game['winners'])}" if game["winners"] else ""
        line = f"{game['id']:>5}  {game['game']:<9} {game['status']:<10} {waiting or won}".rstrip()
        click.echo(json.dumps(game) if as_json else line)
    if not numbers and not as_json:
        click.echo("There are no games yet." if ended_too else "No game is running. --all lists those that ended.")
    sys.exit(1 if unread else 0)


@click.command()
@click.argument("number", type=_NUMBER, required=False, metavar="[N]")
@click.option("--recent", is_flag=True, help="List the last 30 mails taken, and what became of each.")
@_JSON
def queue(number: int | None, recent: bool, as_json: bool) -> None:
    """List the mail that waits or was set aside, or show in full what became of incoming mail N."""
    database = existing_app().database
    if number is not None:
        mail = overview.incoming(database, number)
        if mail is None:
            raise MailgameError(f"There is no incoming mail {number}. `mailgame queue --recent` lists the latest.")
        lines = [f"{mail['status']}, from {mail['address'] or 'a sender unknown'}", *mail["note"].splitlines()]
        click.echo(json.dumps(mail) if as_json else "\n".join(map(_printable, lines)))
        return
    queues = {name: overview.queued(database, name) for name in ("incoming", "outgoing")}
    if recent:
        queues = {"incoming": overview.latest_incoming(database, 30)}
    rows = [
        (name, mail["id"], mail["status"], _when(mail["at"]), mail["address"], clip(_last_line(mail["note"]), 200))
        for name, mails in queues.items()
        for mail in mails
    ]
    if as_json:
        click.echo(json.dumps(queues))
    elif rows:
        _table(rows)
    else:
        click.echo("No mail has been taken yet." if recent else "No mail is waiting or set aside.")


@click.command()
@click.argument("number", type=_NUMBER, required=False, metavar="[N]")
@click.option("--drop", is_flag=True, help="Give up on what was set aside, instead of trying it again.")
def retry(number: int | None, drop: bool) -> None:
    """Play set-aside mail again, and send all waiting mail now. With N, only incoming mail N."""
    app = existing_app()
    taken, sent = overview.settle_stuck(app.database, number, drop=drop)
    if number is not None and not taken:
        raise MailgameError(f"Incoming mail {number} is not set aside. `mailgame queue` lists what is.")
    click.echo(f"{'Dropped' if drop else 'Trying again'}: {counted(taken, 'incoming mail')} and {sent} outgoing.")
    _finish(app)


@click.command()
@click.argument("address")
@click.option("--lift", is_flag=True, help="End the ban.")
def ban(address: str, lift: bool) -> None:
    """Ignore all mail from ADDRESS and its aliases, send it none, and resign its games."""
    app = existing_app()
    moderation.ban(app, address, lift=lift)
    click.echo(f"{address} is {'no longer ' if lift else ''}banned.")
    _finish(app)


@click.command()
@click.argument("number", type=_NUMBER, metavar="N")
def abort(number: int) -> None:
    """End game N, unrated, and tell its players."""
    app = existing_app()
    moderation.abort(app, number)
    click.echo(f"Game {number} is ended.")
    _finish(app)


@click.command()
@click.argument("address")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(address: str, yes: bool) -> None:
    """Resign the games of the player at ADDRESS, and erase their addresses, name, mail, talk and ratings."""
    app = existing_app()
    if not yes and sys.stdin.isatty():
        click.confirm(f"Erase {address}? This cannot be undone.", abort=True)
    moderation.forget(app, address)
    click.echo("\n".join([f"{address} is forgotten.", *map(_printable, erasures_that_wait(app))]))
    _finish(app)


def _finish(app: App) -> None:
    with reporting():
        app.catch_up()


def _table(rows: Sequence[Sequence[Any]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        line = "  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
        click.echo(_printable(line).rstrip())


def _printable(line: str) -> str:
    """A note may quote a stranger's mail, which must not drive the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)


def _when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def _last_line(note: str) -> str:
    return note.strip().rpartition("\n")[2]
