"""`mailgame check`."""

from itertools import chain

import click

from mailgame.cli.opening import chosen_config
from mailgame.cli.progress import reporting, show
from mailgame.core.config import Config
from mailgame.core.phrasing import counted
from mailgame.render.proofreading import faults_in_templates
from mailgame.store.outages import end_outages
from mailgame.transport.checkup import Finding, check_up

_WAIT = 60
_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
@click.option(
    "--wait",
    type=click.FloatRange(0, 3600),
    default=_WAIT,
    metavar="SECONDS",
    help="How long to wait for the test mails to come back (60).",
)
def check(wait: float) -> None:
    """Test the logins, TLS and a round trip, naming the fix for each failure.

    It sends two test mails to the server's own address. They stay in the mailbox, and the server ignores them.
    """
    if failures := len(failures_in(chosen_config(required=True), wait)):
        raise click.ClickException(f"{counted(failures, 'check')} failed.")
    click.echo("All is well.")


def failures_in(config: Config, wait: float = _WAIT) -> list[Finding]:
    """Print each finding as it is made. If nothing fails, mail that waits for a server is tried at once."""
    failures: list[Finding] = []
    faults = [Finding("FAIL", fault) for fault in faults_in_templates(config.templates)] if config.templates else []
    with reporting():
        for finding in chain(faults, check_up(config, wait)):
            if finding in failures:  # Both servers share the sign-in.
                continue
            show("")
            click.echo(f"{click.style(finding.verdict.ljust(4), fg=_COLOURS[finding.verdict])}  {finding.text}")
            if finding.verdict == "FAIL":
                failures.append(finding)
    if not failures:
        end_outages(config.data_dir)
    return failures
