import os
import plistlib
import pty
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mailgame.cli import main
from mailgame.cli.providers import PROVIDERS
from mailgame.cli.schedule import how_to_schedule
from mailgame.core.config import Imap, Policy, Smtp
from mailgame.core.config_file import load_config
from mailgame.transport.access import Access
from tests.support.dovecot import Dovecot
from tests.support.intake import mail
from tests.support.smtp import Relay

GAMES = "games@example.org"
OWN_HOST = ("--address", GAMES, "--imap-host", "mail.example.org")
MANUAL = Path(__file__).parents[2] / "docs/configuration.md"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("MAILGAME_CONFIG", "MAILGAME_PASSWORD"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def init(*arguments, typed=None):
    """Without its check, which would contact the hosts that these tests name."""
    return CliRunner().invoke(main, ["init", "--no-check", *map(str, arguments)], input=typed)


def test_questions_for_a_known_provider(folder):
    result = init(typed="games\nGames@Example.org\nhugh@example.org\nGmail\nabcd efgh\n")
    assert "'games' is not a bare address" in result.output
    assert "Gmail needs an app password" in result.output
    config = load_config(None)
    assert config.address == GAMES
    assert config.imap == Imap("imap.gmail.com", 993, "tls", "hugh@example.org", "abcd efgh", authserv="mx.google.com")
    assert config.smtp == Smtp("smtp.gmail.com", 465, "tls", "hugh@example.org", "abcd efgh", daily_limit=500)
    assert [(file.name, file.stat().st_mode & 0o777) for file in folder.iterdir()] == [("config.toml", 0o600)]


def test_questions_for_any_other_host():
    init(typed=f"{GAMES}\n\n\nmail.example.org\n\n\n587\n\nsecret\n")
    config = load_config(None)
    assert config.imap == Imap("mail.example.org", 993, "tls", GAMES, "secret")
    assert config.smtp == Smtp("mail.example.org", 587, "starttls", GAMES, "secret")


def test_an_unusual_port_brings_more_questions(folder):
    (folder / "ca.pem").touch()
    result = init(typed=f"{GAMES}\n\n\nlocalhost\n1143\nstarttls\n\n2525\nnone\nn\ntypo.pem\nca.pem\nsecret\n")
    assert "There is no file typo.pem" in result.output
    config = load_config(None)
    assert config.imap == Imap("localhost", 1143, "starttls", GAMES, "secret", ca_file=folder / "ca.pem")
    assert config.smtp == Smtp("localhost", 2525, "none")


@pytest.mark.parametrize("name", PROVIDERS)
def test_each_provider_is_known_by_its_domain(name):
    provider = PROVIDERS[name]
    init(
        "--address",
        GAMES,
        "--user",
        "games@" + provider.domains[0].replace("*", "example"),
        "--password-command",
        "true",
    )
    config = load_config(None)
    assert (config.imap.host, config.smtp.host) == (provider.imap_host, provider.smtp_host)
    assert config.smtp.security == {465: "tls", 587: "starttls"}[config.smtp.port]
    microsoft = name in ("outlook", "microsoft")
    assert (config.imap.auth, config.smtp.per_minute) == (("xoauth2", 30) if microsoft else ("password", None))


@pytest.mark.parametrize(("address", "limit"), [("games@school.onmicrosoft.com", 100), ("games@example.org", 10_000)])
def test_microsofts_limit_depends_on_the_domain(address, limit):
    init("--address", address, "--provider", "microsoft", "--password-command", "echo token")
    assert load_config(None).smtp.daily_limit == limit


def test_any_password_is_kept_exactly_and_never_shown():
    password = " \"pa\\ss' #é😀\t\x7f"
    result = init(*OWN_HOST, "--password-stdin", typed=password + "\r\n")
    assert load_config(None).imap.password == password
    assert "#é" not in result.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("end", ["", "\n", "\r\n", "\r", "\n \n\n", "\nlogin: games\n"])
def test_a_password_file_from_any_editor_will_do(folder, encoding, end):
    (folder / "password.txt").write_bytes(f"correct hörse{end}".encode(encoding))
    result = init(*OWN_HOST, "--password-stdin", typed=(folder / "password.txt").read_bytes())
    assert (load_config(None).imap.password, result.stderr) == ("correct hörse", "")
    init(*OWN_HOST, "--password-command", "cat password.txt", "--force")
    config = load_config(None)
    assert Access(config, config.imap).secret() == "correct hörse"


@pytest.mark.parametrize(("password", "words"), [("hunter2 ", "ends with a space"), ("hunter\u00a02", "invisible")])
def test_a_password_that_looks_badly_pasted_is_kept_and_pointed_out(password, words):
    assert words in init(*OWN_HOST, "--password-stdin", typed=password + "\n").stderr
    config = load_config(None)
    access = Access(config, config.imap)
    assert access.secret() == password
    assert words in str(access.login_refused("Authentication failed"))


def test_an_old_config_is_replaced_only_by_force(folder):
    (folder / "config.toml").write_text("mine")
    (folder / "config.toml").chmod(0o644)
    result = init(*OWN_HOST, "--password-command", "true")
    assert (result.exit_code, (folder / "config.toml").read_text()) == (1, "mine")
    assert "--force" in result.stderr
    assert init(*OWN_HOST, "--password-command", "true", "--force").exit_code == 0
    assert (folder / "config.toml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("provider", "folder_name", "limit"), [("gmail", "Games", 2000), ("yahoo", "INBOX", 200)])
def test_a_second_init_on_a_terminal_keeps_what_it_does_not_ask_for(folder, provider, folder_name, limit):
    flags = "--user hugh@example.org --provider gmail --folder Games --data-dir old --allow example.org"
    init("--address", GAMES, *flags.split(), "--password-command", "true")
    file = folder / "config.toml"
    edited = file.read_text().replace("500", "2000").replace(GAMES, f"{GAMES.title()} ")
    file.write_text(f'name = "Class 9"\n{edited}trust_from = true\n', encoding="utf-16", newline="\r\n")
    keys, terminal = pty.openpty()
    os.write(keys, b"y\n\n\n\n")
    command = [sys.executable, "-m", "mailgame", "init", "--no-check", "--provider", provider]
    subprocess.run(command, stdin=terminal, env=os.environ | {"MAILGAME_PASSWORD": "new"}, check=True, timeout=60)
    os.close(keys)
    os.close(terminal)
    config = load_config(None)
    assert (config.address, config.name, config.data_dir) == (GAMES, "Class 9", folder / "old")
    assert config.policy == Policy(trust_from=True, plus_addressing=provider == "gmail", allow=("example.org",))
    assert (config.imap.user, config.imap.password, config.imap.password_command) == ("hugh@example.org", "new", None)
    assert (config.imap.folder, config.smtp.daily_limit) == (folder_name, limit)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--address", "games"), "not a bare address"),
        (("--address", GAMES), "--provider, or --imap-host"),
        (OWN_HOST, "Say where the password is"),
        ((*OWN_HOST, "--password-stdin"), "has no password"),
        ((*OWN_HOST, "--password-env", "A", "--password-command", "b"), "only one of"),
        ((*OWN_HOST, "--password-env", "A;b"), "bare name of a variable"),
        ((*OWN_HOST, "--password-env", "A", "--imap-security", "none"), "loopback only"),
        (("--address", GAMES, "--provider", "outlook"), "Give --client-id"),
        ((*OWN_HOST, "--client-id", "a"), "--client-id needs --provider"),
        ((*OWN_HOST, "--dns", "example.org"), "give an IP address"),
        ((), "Aborted"),
    ],
)
def test_bad_answers_write_nothing(folder, arguments, words):
    result = init(*arguments)
    assert result.exit_code != 0
    assert words in result.stderr
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("password", ["hunter2", "abcd efgh ijkl mnop", "1//0abc|d=e", "correct horse battery"])
def test_a_password_is_refused_where_a_command_is_wanted(folder, password):
    flagged = init(*OWN_HOST, "--password-command", password)
    assert flagged.exit_code == 2 and "not a command" in flagged.stderr and password not in flagged.output
    asked = init("--imap-host", "localhost", "--auth", "xoauth2", typed=f"{GAMES}\n\n{password}\nA=b cat token\n")
    assert "not a command" in asked.output and load_config(None).imap.password_command == "A=b cat token"


def test_windows_gets_a_task_and_macos_a_job(folder):
    def told(platform):
        return how_to_schedule(folder / "a b.toml", variables_file=None, password_command=None, platform=platform)

    task = rf"schtasks /create .* /sc minute /tr \"'.*pythonw\.exe' -m mailgame --config '{folder}/a b.toml' poll\""
    assert re.fullmatch(task, told("win32").splitlines()[-1])
    assert told("darwin").endswith("launchctl load -w ~/Library/LaunchAgents/mailgame.plist")
    job = plistlib.loads((folder / "mailgame.plist").read_bytes())
    assert job["StartInterval"] == 60 and job["ProgramArguments"][2].endswith(f"--config '{folder}/a b.toml' poll")


def test_the_manuals_examples_run():
    examples = re.findall(r"(?m)^mailgame init ([^<\n]*)", MANUAL.read_text())
    assert [init(*shlex.split(example), "--force", typed="secret").exit_code for example in examples] == [0, 0]


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.mark.parametrize("source", ["copied", "variable", "command"])
def test_the_crontab_line_answers_a_mail_in_crons_bare_environment(folder, dovecot, monkeypatch, source):
    address = f"{source}@example.org"
    vault = folder / "bin/vault"
    vault.parent.mkdir()
    vault.write_text(f"#!/bin/sh\necho {dovecot.password}\n")
    vault.chmod(0o700)
    monkeypatch.setenv("PATH", f"{vault.parent}:{os.environ['PATH']}")
    monkeypatch.setenv("MAILGAME_PASSWORD", dovecot.password)
    flags = {"copied": "", "variable": "--password-env MAILGAME_PASSWORD", "command": "--password-command vault"}
    with Relay() as relay:
        result = init(
            *f"--address {address} --imap-host 127.0.0.1 --imap-port {dovecot.imaps_port} {flags[source]}".split(),
            *f"--smtp-port {relay.port} --smtp-security none --no-smtp-login".split(),
            *("--ca-file", os.path.relpath(dovecot.ca_file), "--config", "Hugh's 100% club/games.toml"),
        )
        line = result.stdout.splitlines()[-1]
        assert line.startswith("* * * * * ") and not re.search(r"(?<!\\)%", line)
        dovecot.deliver(mail("help", address, body="help"), address)
        cron = subprocess.run(
            ["/bin/sh", "-c", line[10:].replace(r"\%", "%")],
            env={"PATH": "/usr/bin:/bin"},
            cwd="/",
            capture_output=True,
        )
    assert (cron.returncode, cron.stdout, cron.stderr) == (0, b"", b"")
    assert [sent.recipient for sent in relay.mails] == ["alice@example.org"]
    assert dovecot.password not in result.output
    holders = [file for file in folder.glob("Hugh*/games.*") if dovecot.password in file.read_text()]
    assert {file.name: file.stat().st_mode & 0o777 for file in holders} == {
        "copied": {"games.toml": 0o600},
        "variable": {"games.toml.env": 0o600},
        "command": {},
    }[source]


@pytest.mark.parametrize(("now", "kept"), [("", "first"), ("second", "second")])
def test_a_password_that_is_kept_for_cron_is_replaced_only_by_another(folder, monkeypatch, now, kept):
    for value in ("first", now):
        monkeypatch.setenv("CLUB_PASSWORD", value)
        assert init(*OWN_HOST, "--password-env", "CLUB_PASSWORD", "--force").exit_code == 0
    assert (folder / "config.toml.env").read_text() == f"export CLUB_PASSWORD={kept}\n"
