"""`mailgame init`: from an address and a few answers to a tested config, and the line that keeps it running."""

import ipaddress
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from mailgame.cli.answers import Answers
from mailgame.cli.check import failures_in
from mailgame.cli.discovery import PAGES, Endpoint
from mailgame.cli.interview import PORT, PROVIDER, SECURITY, ask_login, ask_mailbox, ask_password, ask_players
from mailgame.cli.login import sign_in
from mailgame.cli.opening import chosen_config, config_option
from mailgame.cli.schedule import how_to_schedule
from mailgame.core.config import Config
from mailgame.core.config_file import DEFAULT_FILE, keys_as_written, named_file, parse_config, password_oddity
from mailgame.core.errors import MailgameError
from mailgame.core.private_files import write_private
from mailgame.transport.checkup import Finding


def _name_server(_: click.Context, __: click.Parameter, text: str | None) -> tuple[str, int] | None:
    try:
        place = urlsplit(f"//{text}")
        return (str(ipaddress.ip_address(place.hostname or "")), place.port or 53) if text else None
    except ValueError:
        raise click.BadParameter("give an IP address, and perhaps a port: 192.0.2.1:53.") from None


@click.command()
@click.option("--address", metavar="ADDRESS", help="The address that players write to.")
@click.option("--provider", type=PROVIDER, help="Who hosts it, if the address does not show.")
@click.option("--user", help="The login name, if it is not the address.")
@click.option("--imap-host", metavar="HOST")
@click.option("--imap-port", type=PORT, metavar="PORT")
@click.option("--imap-security", type=SECURITY)
@click.option("--smtp-host", metavar="HOST", help="Without it, the IMAP host.")
@click.option("--smtp-port", type=PORT, metavar="PORT")
@click.option("--smtp-security", type=SECURITY)
@click.option("--no-smtp-login", is_flag=True, help="The relay needs no login.")
@click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input, and keep it in the config."
)
@click.option("--password-env", metavar="NAME", help="Read it from a variable. A private .env file sets that for cron.")
@click.option("--password-command", metavar="COMMAND", help="Read it, or an OAuth token, from what a command prints.")
@click.option("--auth", type=click.Choice(["password", "xoauth2"], case_sensitive=False))
@click.option(
    "--ca-file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A private authority's PEM."
)
@click.option("--client-id", metavar="ID", help="Sign in with OAuth, as this client of yours.")
@click.option("--client-secret", metavar="SECRET", help="The secret that Google gives with it.")
@click.option("--allow", multiple=True, metavar="WHO", help="A domain or an address that may play. Without it, anyone.")
@click.option("--folder", help="The folder that game mail lands in, if it is not the inbox.")
@click.option("--data-dir", type=click.Path(file_okay=False, path_type=Path), help="Where to keep the database.")
@click.option("--force", is_flag=True, help="Replace a config that is already there.")
@click.option("--check/--no-check", default=None, help="Sign in and test the config. The default when it asks.")
@click.option("--no-browser", is_flag=True, help="To sign in, print the address and open nothing.")
@click.option(
    "--autoconfig",
    multiple=True,
    default=PAGES,
    envvar="MAILGAME_AUTOCONFIG",
    show_envvar=True,
    metavar="URL",
    help="Look for settings only here. {domain} stands for each domain.",
)
@click.option(
    "--dns",
    envvar="MAILGAME_DNS",
    show_envvar=True,
    metavar="IP[:PORT]",
    callback=_name_server,
    help="Ask this server.",
)
def init(force: bool, check: bool | None, no_browser: bool, **flags: Any) -> None:
    """Write a config for a mailbox, test it, and print the line that runs it every minute.

    It finds the servers from the address, and asks for what the flags leave out. With --address and no terminal it
    asks nothing. With no password flag, $MAILGAME_PASSWORD, if set, is copied into the config.
    """
    for side in ("imap", "smtp"):
        host, port, security = (flags.pop(f"{side}_{key}") for key in ("host", "port", "security"))
        flags[side] = Endpoint(host or "", port or 0, security or "")
    answers = Answers(**flags)
    path = named_file(config_option()) or DEFAULT_FILE
    variables_file = path.with_name(path.name + ".env") if answers.password_env and os.name == "posix" else None
    asking = not answers.password_stdin and (answers.address is None or sys.stdin.isatty())
    for file in (path, variables_file):
        if file and os.path.lexists(file) and not force:
            if not (asking and sys.stdin.isatty() and _may_replace(file, path, answers)):
                raise MailgameError(f"{file} is already there. Edit it, or replace it with --force.")
            force = True

    ask_mailbox(answers, asking)
    ask_login(answers, asking, path.parent)
    if asking and not answers.allow:
        ask_players(answers)
    _write_files(answers, path, variables_file)
    if answers.known and answers.known.passwords and not (asking or answers.client_id):
        click.echo(answers.known.passwords)

    flag = "" if path == DEFAULT_FILE else f' --config "{path}"'
    is_tried, failures = asking if check is None else check, []
    while is_tried and (failures := _failures(chosen_config(), no_browser)):
        if not (asking and answers.password and any(each.is_login for each in failures) and _asked_again(answers)):
            break
        _write_files(answers, path, variables_file)
    if failures:
        click.echo(f"\nThe club is NOT READY. Mend each FAIL, in {path} or by running `mailgame init{flag}` again.")
    if failures or not is_tried:
        first = f"`mailgame login{flag}` signs in, and " if answers.client_id else ""
        click.echo(f"{first}`mailgame check{flag}` tests it. Once that passes, go on as below.")
    else:
        click.echo("All is well.")
    click.echo(f'\nTo try a game, mail "new zendo" to {answers.address} and run `mailgame poll{flag}`.')
    click.echo(how_to_schedule(path, variables_file=variables_file, password_command=answers.password_command))
    if check and failures:
        sys.exit(1)


def _may_replace(file: Path, config_file: Path, answers: Answers) -> bool:
    with suppress(MailgameError):
        answers.earlier = keys_as_written(config_file)
    kept = " Its games are kept, and so is each setting that is not asked for." * bool(answers.earlier)
    return click.confirm(f"{file} is already there.{kept} Replace it?")


def _asked_again(answers: Answers) -> bool:
    question = "Try another password" + ", or sign in through a browser" * answers.can_sign_in
    with suppress(click.Abort):
        if click.confirm(f"\n{question}?", default=True):
            ask_password(answers)
            return True
    return False


def _write_files(answers: Answers, path: Path, variables_file: Path | None) -> None:
    data = answers.config_text().encode(errors="surrogateescape")
    try:
        parse_config(data, path)
    except MailgameError as error:
        raise MailgameError(f"Nothing was written. {error}") from None
    _write(path, data)
    click.echo(f"Wrote {path}{', which only you can read' * (os.name == 'posix')}.")
    if oddity := password_oddity(answers.password or ""):
        click.echo(oddity, err=True)
    if name := answers.password_env:
        if variables_file is None:
            click.echo(f"The Task Scheduler sees {name} only if it was set with `setx`.")
            return
        value = os.environ.get(name, "")
        if not value and variables_file.is_file() and f"{name}=".encode() in variables_file.read_bytes():
            click.echo(f"${name} is not set here, so {variables_file} stays as it is.")
            return
        _write(variables_file, os.fsencode(f"export {name}={shlex.quote(value)}\n"))
        state = "holds its value, for you alone" if value else "is ready for it: put the password there"
        click.echo(f"Cron will not see ${name}, so {variables_file} {state}.")


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_private(path, data)
    except OSError as error:
        raise MailgameError(f"Cannot write {path}: {error.strerror}. Name another file with --config.") from None


def _failures(config: Config, no_browser: bool) -> list[Finding]:
    """Nothing may be asked after a sign-in, which goes on reading standard input."""
    click.echo()
    try:
        if config.oauth:
            sign_in(config, no_browser=no_browser)
    except (MailgameError, KeyboardInterrupt) as error:
        failure = Finding("FAIL", str(error) or "The sign-in was stopped.")
        click.echo(f"\nFAIL  {failure.text}")
        return [failure]
    return failures_in(config)
