"""`init`'s questions. Each is asked only if neither a flag nor the address has answered it."""

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import click

from mailgame.cli.answers import Answers
from mailgame.cli.discovery import Endpoint, Found, discover, preset, provider_at
from mailgame.cli.providers import CLIENT_IDS, PROVIDERS
from mailgame.core.config_file import PORTS, first_line, is_address, is_loopback, usual_security
from mailgame.core.resources import SIGNING_IN_PAGE

PASSWORD_VARIABLE = "MAILGAME_PASSWORD"
SECURITY = click.Choice(["tls", "starttls", "none"], case_sensitive=False)
PROVIDER = click.Choice([*PROVIDERS, "other"], case_sensitive=False)
PORT = click.IntRange(1, 65535)

# Plainly a command, though its program may be the shell's own or not installed yet.
_LIKE_A_COMMAND = re.compile(
    r"(?:\w+=\S* +)*+(?:[\"']?(?:[.~]?[/\\]|[A-Z]:\\|\$\w+/)"
    r"|(?:pass|gopass|op|bw|oama|gpg|keyring|security|secret-tool|cd|echo|type|exec|\.) )|.* [|&<]+ "
)


def ask_mailbox(answers: Answers, asking: bool) -> None:
    if answers.address is None:
        if not asking:
            raise click.UsageError("--password-stdin needs --address.")
        click.echo("mailgame answers all mail to one address, so keep that for games. An alias of your own will do.")
        earlier = answers.earlier.get("address")
        answers.address = click.prompt("Address", earlier, value_proc=_address)
        user = answers.earlier.get("imap", {}).get("user") if answers.address == earlier else None
        question = "Login name (if that address is an alias, the mailbox's own address)"
        answers.user = answers.user or click.prompt(question, user or answers.address).strip()
    answers.address = _address(answers.address)
    answers.user = answers.user or answers.address
    found = None
    if not (answers.provider or answers.imap.host):
        found = _find(answers, answers.user.lower() if is_address(answers.user) else answers.address)
        if found and not _is_approved(found, asking):
            found = None
        if found is None and asking:
            answers.provider = click.prompt("Provider", type=PROVIDER, default="other")
    if found is None and answers.provider in PROVIDERS:
        found = preset(answers.provider or "", answers.user)
    if found:
        _take(answers, found)
    elif not answers.imap.host:
        if not asking:
            raise click.UsageError(f"Say who hosts {answers.address}: --provider, or --imap-host and --smtp-host.")
        _ask_hosts(answers)
    answers.smtp.host = answers.smtp.host or answers.imap.host
    answers.provider = answers.provider or provider_at(answers.imap.host, answers.smtp.host)


def ask_login(answers: Answers, asking: bool, folder: Path) -> None:
    """`folder` is the config's."""
    known, can_sign_in = answers.known, answers.can_sign_in
    answers.password_command = (answers.password_command or "").strip() or None
    sources = [answers.password_stdin, answers.password_env, answers.password_command, answers.client_id]
    if sum(map(bool, sources)) > 1:
        raise click.UsageError("Give only one of --password-stdin, --password-env, --password-command and --client-id.")
    if answers.client_id and not can_sign_in:
        raise click.UsageError("--client-id needs --provider gmail, microsoft or outlook. For others, edit [oauth].")
    if answers.password_stdin:
        stdin = sys.stdin.buffer
        answers.password = first_line(stdin.readline() if stdin.isatty() else stdin.read(1 << 16))
        if not answers.password:
            raise click.UsageError("The first line of standard input has no password on it.")
    if answers.password_command:
        _command(answers.password_command, folder)
    needs_token = answers.auth == "xoauth2" or bool(answers.auth is None and known and not known.passwords)
    if any(sources):
        answers.auth = "xoauth2" if needs_token and not answers.client_id else answers.auth
    elif needs_token and not asking:
        raise click.UsageError("This mailbox takes no passwords. Give --client-id, or --password-command for a token.")
    elif needs_token and not can_sign_in:
        answers.password_command = click.prompt("Command that prints a token", value_proc=lambda x: _command(x, folder))
    elif needs_token:
        _ask_client(answers)
    elif os.environ.get(PASSWORD_VARIABLE):
        answers.password = os.environ[PASSWORD_VARIABLE]
        click.echo(f"Copying ${PASSWORD_VARIABLE} into the config, where cron can find it.")
    elif asking:
        ask_password(answers)
    else:
        raise click.UsageError("Say where the password is: --password-stdin, --password-env or --password-command.")


def ask_players(answers: Answers) -> None:
    click.echo(
        "List addresses, or domains exactly as they follow the @, such as pupils.example.org. Others are ignored."
    )
    question, earlier = "Who may play?", answers.earlier.get("policy", {}).get("allow")
    default = (earlier if isinstance(earlier, str) else " ".join(earlier or ())) or "anyone"
    if sys.stdin.isatty():
        answers.allow = click.prompt(question, default, value_proc=_players)
    else:
        with suppress(click.Abort):  # Piped answers may end before this one.
            answers.allow = (click.prompt(question, default),)
        answers.allow = _players(" ".join(answers.allow))


def _find(answers: Answers, account: str) -> Found | None:
    for address in (account, answers.address or ""):
        if provider := next((name for name, known in PROVIDERS.items() if known.hosts(address)), None):
            return preset(provider, answers.user or "")
    click.echo(f"Looking up the mail servers of {account.partition('@')[2]} ...")
    found = discover(account, answers.autoconfig, answers.dns)
    if found is None:
        click.echo("None were found.")
    elif not is_address(answers.user or ""):
        found.imap.user = found.smtp.user = answers.user or ""
    return found


def _is_approved(found: Found, asking: bool) -> bool:
    title = f"the mailbox is at {PROVIDERS[found.provider].title}" if found.provider else "these are the settings"
    click.echo(f"By {found.source}, {title}:")
    for name, server in (("Reading (IMAP)", found.imap), ("Sending (SMTP)", found.smtp)):
        click.echo(f"  {name}  {server.host}, port {server.port}, security {server.security}, as {server.user}")
    for key, value in _own_oauth(found).items():
        click.echo(f"  Signing in      {key} {value}")
    return not asking or click.confirm("Use these?", default=True)


def _own_oauth(found: Found) -> dict[str, str]:
    """A known provider's servers take only its own tokens, whatever a page says."""
    is_usual = found.provider and found.imap.host == PROVIDERS[found.provider].imap_host
    return {} if is_usual else dict(found.oauth)


def _take(answers: Answers, found: Found) -> None:
    answers.provider, answers.oauth = found.provider, _own_oauth(found)
    for ours, theirs in ((answers.imap, found.imap), (answers.smtp, found.smtp)):
        ours.host, ours.user = ours.host or theirs.host, theirs.user
        if not (ours.port or ours.security):
            ours.port, ours.security = theirs.port, theirs.security


def _ask_hosts(answers: Answers) -> None:
    click.echo("Your provider's help pages name two servers: IMAP for reading mail, and SMTP for sending it.")
    _ask_server("imap", answers.imap)
    _ask_server("smtp", answers.smtp, answers.imap.host)
    if not answers.no_smtp_login and (answers.smtp.security == "none" or answers.smtp.port == 25):
        answers.no_smtp_login = not click.confirm("Does the SMTP server need a login?")
    if answers.ca_file is None and {answers.imap.security, answers.smtp.security} != {"none"}:
        question = "For a private certificate, its authority's PEM file (Enter for none)"
        answers.ca_file = click.prompt(question, default="", show_default=False, value_proc=_pem_file)


def _ask_server(table: str, server: Endpoint, usual_host: str | None = None) -> None:
    name, ports = table.upper(), PORTS[table]
    server.host = server.host or click.prompt(f"{name} host", usual_host)
    server.port = server.port or click.prompt(f"{name} port", ports[server.security or "tls"], type=PORT)
    if not server.security and (server.port not in (ports["tls"], ports["starttls"]) or is_loopback(server.host)):
        server.security = click.prompt(f"{name} security", usual_security(server.port), type=SECURITY)


def ask_password(answers: Answers) -> None:
    if answers.known and answers.known.passwords:
        click.echo(answers.known.passwords)
    if answers.can_sign_in:
        click.echo("If you cannot get one, press Enter to sign in through a browser (OAuth).")
    question, blank = "Password (kept in the config)", "" if answers.can_sign_in else None
    answers.password = click.prompt(question, blank, hide_input=sys.stdin.isatty(), show_default=False) or None
    if answers.password is None:
        _ask_client(answers)


def _ask_client(answers: Answers) -> None:
    provider = answers.known.oauth if answers.known else None
    click.echo("To sign in you need a client id: a free code by which the provider knows your copy of mailgame.")
    click.echo(CLIENT_IDS.get(provider or "", "Ask the provider for one."))
    click.echo(f"Each step, and a note for a school's administrator, is in {SIGNING_IN_PAGE}")
    click.echo("If you have none yet, press Ctrl+C, and run `mailgame init` again when you do.")
    answers.client_id = click.prompt("Client id", value_proc=_client_id)
    if provider != "microsoft" and not answers.client_secret:
        blank = None if provider == "google" else ""
        answers.client_secret = click.prompt("Client secret", blank, show_default=False).strip()


def _client_id(text: str) -> str:
    if not re.fullmatch("[!-~]+", text.strip()):
        raise click.UsageError("A client id has no spaces in it. Paste only the code.")
    return text.strip()


def _command(text: str, folder: Path) -> str:
    """The refusal does not repeat it."""
    program = re.sub(r"\A(?:\w+=\S* +)*", "", text.strip()).partition(" ")[0]
    if not (_LIKE_A_COMMAND.match(text.strip()) or shutil.which(program) or shutil.which(folder / program)):
        raise click.UsageError(
            "That is not a command: it names no program on this machine. "
            "For a password itself use --password-stdin, and to sign in with OAuth use --client-id."
        )
    return text.strip()


def _players(text: str) -> tuple[str, ...]:
    entries = re.findall(r"[^\s,;]+", text.lower())
    if entries in (["anyone"], ["everyone"], ["all"], ["*"]):
        return ()
    if odd := next((entry for entry in entries if not re.fullmatch(r"(?:[^@<>]*@)?[\w-]+(?:\.[\w-]+)+", entry)), None):
        raise click.UsageError(f"{odd!r} is neither a domain, such as example.org, nor an address.")
    return tuple(entries)


def _address(text: str) -> str:
    address = text.strip().lower()
    if not is_address(address):
        raise click.UsageError(
            f"{text!r} is not a bare address. Type one in full and with no name, such as games@example.org."
        )
    return address


def _pem_file(text: str) -> Path | None:
    if not text.strip():
        return None
    path = Path(os.path.expanduser(text.strip()))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    if not path.is_file():
        raise click.UsageError(f"There is no file {path}.")
    return path
