"""The `mailgame` command. A subcommand's module is imported only when it is run."""

import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from mailgame.core.errors import MailgameError

# By heading: each command's "module:attribute" in this package, and its line of help.
COMMANDS = {
    "Play": {
        "try": ("play:try_", "Play now in the terminal, through a real server on this machine."),
        "demo": ("demo:demo", "Play a game of Zendo and print its mails."),
        "law": ("trying_laws:law", "Try Zendo laws and theories."),
    },
    "Set up and run": {
        "init": ("init:init", "Set up a mailbox: find its settings, sign in and test it."),
        "login": ("login:login", "Sign in to Google or Microsoft through a browser (OAuth)."),
        "check": ("check:check", "Test the logins, and that mail goes out and comes in."),
        "poll": ("poll:poll", "Answer the mail that waits, and exit: run it every minute."),
        "serve": ("serve:serve", "Take mail and play until stopped."),
        "deliver": ("deliver:deliver", "Play one mail from standard input: for a mail server's pipe."),
    },
    "Look after the club": {
        "status": ("operate:status", "Say whether all is well."),
        "games": ("operate:games", "List the games."),
        "show": ("show:show", "Show a game as the public, or one player, sees it."),
        "results": ("show:results", "Print the results of a puzzle, a tournament or a game as CSV."),
        "read": ("read:read", "Show how the server reads a mail, changing nothing."),
        "queue": ("operate:queue", "List mail that waits or was set aside."),
        "retry": ("operate:retry", "Try waiting and set-aside mail again."),
        "site": ("site:site", "Write the archive of public games as web pages."),
        "backup": ("backing_up:backup", "Copy the database, even while the server runs."),
        "restore": ("backing_up:restore", "Go back to a backup."),
        "ban": ("operate:ban", "Ignore an address."),
        "abort": ("operate:abort", "End a game."),
        "forget": ("operate:forget", "Erase a player."),
    },
}
_TARGETS = {name: target for group in COMMANDS.values() for name, (target, _) in group.items()}
CONFIG_FILE = "mailgame.config_file"
"""Where a context's `meta` has the value of --config."""


def _note_config(ctx: click.Context, _: click.Parameter, value: str | None) -> None:
    if value is not None:
        ctx.meta[CONFIG_FILE] = Path(value)


_CONFIG_OPTION = click.Option(
    ["--config"],
    metavar="FILE",
    expose_value=False,
    callback=_note_config,
    help="The config file. Without it: $MAILGAME_CONFIG, then ./config.toml.",
)


def _collect_as_usual(*_: object) -> None:
    gc.set_threshold(10_000)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_TARGETS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _TARGETS:
            return None
        # Loading modules makes little garbage, so the first look for it can wait until they are loaded.
        if _collect_as_usual not in gc.callbacks:
            gc.set_threshold(120_000)
            gc.callbacks.append(_collect_as_usual)
        module, _, attribute = _TARGETS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), attribute)
        # People put --config on either side of the command.
        if not any("--config" in parameter.opts for parameter in command.params):
            command.params.append(_CONFIG_OPTION)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help":
            if not args[1:]:
                click.echo(ctx.get_help())
                ctx.exit()
            args = [args[1], "--help"]
        if args[0] not in _TARGETS and not ctx.resilient_parsing:
            raise click.exceptions.NoSuchCommand(args[0].lower(), f"No such command {args[0]!r}.", _TARGETS, ctx)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _TARGETS))
        for heading, group in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in group.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, EOFError):
            raise
        except Exception as error:
            if os.environ.get("MAILGAME_DEBUG") == "1" or getattr(error, "errno", None) == errno.EPIPE:
                raise  # click ends quietly on a closed pipe
            raise click.ClickException(" ".join(describe_error(error).splitlines())) from None


def describe_error(error: Exception) -> str:
    if isinstance(error, MailgameError):
        return str(error)
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return f"{error.filename}: {cause}." if error.filename else f"{cause}."
    return (
        f"mailgame has a fault ({type(error).__name__}: {error}). Run it with MAILGAME_DEBUG=1 for details to report."
    )


@click.group(
    "mailgame", cls=_LazyGroup, params=[_CONFIG_OPTION], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="mailgame", message="mailgame %(version)s")
def main() -> None:
    """A play-by-email game server. New here? Run `mailgame try`."""
    # NumPy would start a thread for each core, to do algebra that we never ask for.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # On Windows a pipe has a code page, which lacks most of what players and boards write.
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors in ("strict", "surrogateescape"):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    # Collecting garbage on the way out would be a tenth of an empty poll.
    atexit.register(gc.freeze)
