"""Signing in, against stand-ins on loopback. Dovecot asks their authorisation server about each token."""

import json
import logging
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlsplit
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from mailgame.app import App
from mailgame.app.server import Server
from mailgame.cli import main
from mailgame.core.config_file import read_config
from mailgame.core.errors import MailgameError
from mailgame.transport.token_file import TokenFile
from tests.support.dovecot import unused_address
from tests.support.intake import config_with, eventually
from tests.support.stand_in import StandIn


@pytest.fixture(scope="module")
def schools():
    with StandIn("google") as google, StandIn("microsoft") as microsoft:
        yield {"google": google, "microsoft": microsoft}


class Operator:
    def __init__(self, school, folder, monkeypatch):
        self.school, self.authority, self.address = school, school.authority, unused_address()
        self.config, self.tokens = folder / "config.toml", folder / "data/tokens.json"
        self.config.write_text(school.config_text(self.address))
        self.player = f"pupil-of-{self.address.partition('@')[0]}"
        self.authority.refreshes, self.authority.life, self.authority.delay = 0, 3600, 0
        self.authority.device_user = self.address
        monkeypatch.setattr("webbrowser.open", lambda page: urlopen(page).close())

    def run(self, *arguments, exits=0):
        result = CliRunner().invoke(main, ["--config", str(self.config), *arguments])
        assert result.exit_code == exits, result.output
        assert not [secret for secret in self.secrets() if secret in result.output]
        return result.output

    def start(self, *arguments):
        command = [sys.executable, "-m", "mailgame", "--config", self.config, *arguments]
        return subprocess.Popen(command, text=True, **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE))

    def secrets(self):
        return [*self.authority.access_tokens, *self.authority.refresh_tokens]

    def let_token_lapse(self):
        self.tokens.write_text(json.dumps(json.loads(self.tokens.read_text()) | {"given_at": 0}))

    def asks_for_help(self):
        self.school.write(self.player, "help", to=self.address)

    @property
    def answers(self):
        return len(self.school.mails(self.player))


@pytest.fixture
def operator(schools, tmp_path, monkeypatch, request):
    return Operator(schools[getattr(request, "param", "microsoft")], tmp_path, monkeypatch)


def printed_address(process):
    return next(found[0] for line in process.stdout if (found := re.search(r"http://[^\s,]+", line)))


@pytest.mark.parametrize("operator", ["google", "microsoft"], indirect=True)
def test_a_sign_in_lasts_through_refreshes_and_stays_private(operator, tmp_path):
    assert "Run `mailgame login`" in operator.run("poll", exits=1)
    assert operator.run("check", exits=1).count("FAIL") == 1
    operator.run("login")
    assert "Round trip" in operator.run("check")
    operator.asks_for_help()
    for _ in range(2):
        operator.let_token_lapse()
        assert operator.run("poll") == ""
    assert (operator.answers, operator.authority.refreshes) == (1, 2)
    operator.run("backup", str(tmp_path / "club.db"))
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    holders = [file for file in files if any(secret.encode() in file.read_bytes() for secret in operator.secrets())]
    assert (holders, operator.tokens.stat().st_mode & 0o777) == ([operator.tokens], 0o600)


def test_the_last_address_can_be_pasted_and_a_stray_visit_is_turned_away(operator):
    with operator.start("login", "--no-browser") as login:
        query = dict(parse_qsl(urlsplit(printed_address(login)).query))
        with pytest.raises(HTTPError, match="400"):
            urlopen(f"{query['redirect_uri']}?code=stray&state=other")
        _, ended_on = operator.authority.pages["/authorize"](query)
        login.stdin.write(f'\n "{ended_on.removeprefix("http://")}" \r\n')
        login.stdin.flush()
        assert (login.wait(60), login.stderr.read()) == (0, "")
    operator.run("poll")


def test_the_address_of_another_sign_in_is_refused(operator):
    _, errors = (login := operator.start("login", "--no-browser")).communicate("http://localhost/?code=a&state=b\n")
    assert login.returncode == 1 and "not the address" in errors and not operator.tokens.exists()


def test_the_device_flow(operator):
    with operator.start("login", "--device") as login:
        urlopen(printed_address(login)).close()
        assert login.wait(60) == 0
    operator.run("poll")


@pytest.mark.parametrize(
    ("operator", "old", "new", "flags", "words"),
    [
        ("google", "", "", ["--device"], "Google allows no device flow"),
        ("google", "club-client-secret", "typo", [], "Check oauth.client_id and oauth.client_secret"),
        ("google", "[oauth]", '[oauth]\nscope = "email"', [], "Check oauth.scope"),
        ("google", 'provider = "google"', 'scope = "https://mail.google.com/"', [], "gave no refresh token"),
        ("microsoft", "/token", "/typo", [], "gave no token (HTTP 404)"),
    ],
    indirect=["operator"],
)
def test_a_sign_in_that_fails_names_the_fix_and_keeps_nothing(operator, old, new, flags, words):
    operator.config.write_text(operator.config.read_text().replace(old, new))
    assert words in operator.run("login", *flags, exits=1).splitlines()[-1]
    assert not operator.tokens.exists()


def test_those_who_overlap_share_one_refresh(operator):
    operator.run("login")
    operator.let_token_lapse()
    operator.authority.delay = 0.2
    config = read_config(operator.config)
    with operator.start("poll") as poll, ThreadPoolExecutor(6) as pool:
        tokens = set(pool.map(lambda _: TokenFile(config).access_token(), range(6)))
        assert poll.wait(60) == 0
    assert (len(tokens), operator.authority.refreshes) == (1, 1)


def test_a_replaced_refresh_token_survives_a_kill_as_soon_as_it_is_written(operator):
    operator.run("login")
    operator.let_token_lapse()
    dying = (
        "import os, sys, pathlib; from mailgame.cli import main;"
        "pathlib.Path.replace = lambda *_: os._exit(9); main(['--config', sys.argv[1], 'poll'])"
    )
    assert subprocess.run([sys.executable, "-c", dying, operator.config]).returncode == 9
    operator.run("poll")
    assert operator.authority.refreshes == 1


def test_a_token_that_is_withdrawn_early_is_replaced(operator):
    operator.run("login")
    operator.authority.access_tokens.clear()
    operator.run("poll")
    assert operator.authority.refreshes == 1


def test_a_revoked_sign_in_is_one_line_and_loses_no_mail(operator):
    operator.run("login")
    operator.asks_for_help()
    operator.school.smtp()
    assert "tick Authenticated SMTP" in operator.run("poll", exits=1)
    operator.school.smtp()
    operator.run("login")
    operator.school.write(operator.player, "rules zendo", to=operator.address)
    refresh_token = json.loads(operator.tokens.read_text())["refresh_token"]
    operator.let_token_lapse()
    operator.school.revoke()
    (line,) = operator.run("poll", exits=1).splitlines()
    assert line.count("Run `mailgame login`") == 1 and refresh_token not in line
    assert "mailgame login" in operator.run("status", exits=1)
    operator.run("login")
    operator.run("poll")
    operator.run("status")
    assert operator.answers == 2


def test_a_check_that_passes_ends_the_wait_after_a_refused_login(operator):
    operator.run("login")
    operator.asks_for_help()
    operator.school.smtp()
    operator.run("poll", exits=1)
    operator.run("check", exits=1)
    operator.school.smtp()
    assert "The next try is at" in operator.run("poll", exits=1)
    operator.run("check")
    operator.run("poll")
    assert operator.answers == 1


@pytest.mark.parametrize("trouble", ["revoked", "refused"])
def test_a_running_server_goes_on_as_soon_as_login_succeeds(operator, monkeypatch, caplog, trouble):
    monkeypatch.setattr("mailgame.transport.imap.ASK_EVERY", 0.05)
    caplog.set_level(logging.INFO, "mailgame")
    school = operator.school
    operator.run("login")
    with App(read_config(operator.config)) as app, Server(app):
        eventually(lambda: app.database.note("fetched_at"))
        with monkeypatch.context() as patch:
            if trouble == "revoked":
                school.revoke()
            else:
                refusal = rb"\1 NO [AUTHENTICATIONFAILED] No"
                patch.setattr(
                    school.imap, "rewrite_answer", lambda data: re.sub(rb"(\w+) OK .*Logged in", refusal, data)
                )
            school.imap.hang_up(b"")
            eventually(lambda: re.search("Fetching again in (60|[0-9]{3}) s", caplog.text))
        operator.asks_for_help()
        operator.run("login")
        eventually(lambda: operator.answers == 1, timeout=30)
        eventually(lambda: "Fetching works again" in caplog.text)


def test_a_running_server_says_when_it_can_send_again(operator, caplog, monkeypatch):
    monkeypatch.setattr("mailgame.app.loop.WAIT_AFTER_FAULT", 0.1)
    monkeypatch.setattr("mailgame.app.loop.LOOK_EVERY", 0.1)
    caplog.set_level(logging.INFO, "mailgame")
    operator.run("login")
    operator.asks_for_help()
    operator.school.smtp()
    with App(read_config(operator.config)) as app, Server(app):
        eventually(lambda: "SMTP is switched off" in caplog.text)
        operator.school.smtp()
        operator.run("login")
        eventually(lambda: "Sending works again" in caplog.text, timeout=30)


def test_a_password_left_beside_a_sign_in_is_pointed_out(operator):
    operator.run("login")
    text = operator.config.read_text()
    operator.config.write_text(text.replace("[smtp]", f'[smtp]\nuser = "{operator.address}"\npassword = "hunter2"'))
    assert "Check smtp.password, or take that key out" in operator.run("check", exits=1)


def test_an_outage_at_the_provider_keeps_the_sign_in(operator, monkeypatch):
    operator.run("login")
    operator.let_token_lapse()
    with monkeypatch.context() as outage:
        outage.setitem(operator.authority.pages, "/token", lambda _: (503, "<html>"))
        assert "Try again later" in operator.run("poll", exits=1)
    operator.run("poll")


def test_an_empty_poll_with_a_good_token_loads_no_oauth_library(operator):
    operator.run("login")
    script = "import sys; from mailgame.cli import main; main(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, "--config", operator.config, "poll"], text=True)
    assert "imapclient" in loaded and not re.search(r"oauthlib|urllib\.request", loaded)


def test_exchanges_bare_refusal_of_a_password_leads_to_oauth(operator):
    text = operator.config.read_text().partition("[smtp]")[0]
    operator.config.write_text(text + 'password = "hunter2"')
    assert re.search(r"LOGIN failed\). It takes no passwords.*mailgame login", operator.run("check", exits=1))


def test_a_provider_fills_in_its_addresses():
    oauth = config_with('[oauth]\nprovider = "Microsoft"\nclient_id = " a "\ntenant = "example.org"').oauth
    assert oauth.client_id == "a" and "offline_access" in oauth.scope
    assert oauth.device_url == "https://login.microsoftonline.com/example.org/oauth2/v2.0/devicecode"


@pytest.mark.parametrize(
    "url", ["http://example.org/t", "http://127.0.0.1.example.org/", "http://127.0.0.1@example.org/", "file:///t", "t"]
)
def test_plain_http_is_for_loopback_only(url):
    with pytest.raises(MailgameError, match=r"oauth\.token_url must be"):
        config_with(f'[oauth]\nprovider = "google"\nclient_id = "a"\ntoken_url = "{url}"')
