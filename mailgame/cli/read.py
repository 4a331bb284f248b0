"""`mailgame read`: how the server reads a mail. It needs no config and changes nothing."""

import json
import sys
import textwrap

import click

from mailgame.mail.letter import Letter
from mailgame.mail.reader import read_letter
from mailgame.mail.size_limits import MAX_MAIL_BYTES


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def read(files: tuple[str, ...], as_json: bool) -> None:
    """Show how the server reads these mails, changing nothing.

    Each FILE is one saved mail (.eml), or - for standard input.
    """
    failed = False
    for file in files:
        name = click.format_filename(file)
        try:
            letter = read_letter(_load(file))
        except OSError as error:
            click.echo(f"Error: cannot read {name}: {error.strerror}. Name a saved mail (.eml).", err=True)
            failed = True
        else:
            click.echo(_as_json(name, letter) if as_json else _as_text(name, letter))
    if failed:
        sys.exit(1)


def _load(file: str) -> bytes:
    # One byte more is enough to know that the limit is passed.
    with click.open_file(file, "rb") as stream:
        return bytes(stream.read(MAX_MAIL_BYTES + 1))


def _as_json(name: str, letter: Letter) -> str:
    row = {"file": name, "from": letter.sender, "automatic": letter.automatic is not None, "typed": letter.typed}
    return json.dumps(row | ({"problem": str(letter.problem)} if letter.problem else {}))


def _as_text(name: str, letter: Letter) -> str:
    facts = {
        "From": letter.sender or "no valid address",
        "Subject": letter.subject,
        "Automatic": letter.automatic and f"{letter.automatic}, so it gets no answer",
        "Failed for": letter.bounce and ", ".join(letter.bounce.recipients),
        "Quotes": letter.quoted_mark and f"a mail of game {letter.quoted_mark[0]}",
        "Pictures": len(letter.pictures),
        "Problem": letter.problem,
        "Typed": "nothing" if not letter.typed else letter.typed.replace("\n", "\n" + " " * 12),
    }
    lines = [f"{label + ':':<12}{fact}" for label, fact in facts.items() if fact]
    return name + "\n" + textwrap.indent("\n".join(lines), "  ")
