"""`init` from the address alone, against DNS and autoconfig pages of the tests' own."""

import re
import signal
from pathlib import Path
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from mailgame.cli import main
from mailgame.core.config_file import load_config
from mailgame.testing import Mail
from tests.support.stand_in import StandIn
from tests.support.stubs import CLIENT_ID, CLIENT_SECRET, NameServer, Site, autoconfig

GAMES = "games@example.org"
IMAP, SMTP = ("imap.example.org", 993, "SSL"), ("smtp.%EMAILDOMAIN%", 587, "STARTTLS")
PAGE = autoconfig(IMAP, SMTP)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("MAILGAME_CONFIG", "MAILGAME_PASSWORD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def stubs():
    with Site() as site, NameServer() as names:
        yield site, names


@pytest.fixture
def init(stubs):
    site, names = stubs

    def run(pages, exchangers=(), typed=None):
        """Without its check, which would contact the hosts that the pages name."""
        site.pages, site.visits, names.exchangers["example.org"] = pages, [], exchangers
        flags = [f"--autoconfig={site.url}/{place}/{{domain}}" for place in ("own", "list")]
        flags += [] if typed else ["--address", GAMES, "--password-command", "true"]
        result = CliRunner().invoke(main, ["init", "--no-check", f"--dns=127.0.0.1:{names.port}", *flags], input=typed)
        return result.output, load_config(None)

    return run


def test_the_domains_own_page_comes_first_and_is_shown_for_approval(init):
    pages = {"/own/example.org": autoconfig(IMAP, SMTP, user="%EMAILLOCALPART%")}
    pages["/list/example.org"] = PAGE.replace("imap.example", "old.example")
    said, config = init(pages, typed=f"{GAMES}\n\n\nsecret\nSchool.example.org, ann@example.org\n")
    assert "smtp.example.org, port 587, security starttls, as games\nUse these?" in said
    assert (config.imap.host, config.imap.user, config.imap.authserv) == ("imap.example.org", "games", None)
    assert config.policy.allow == ("school.example.org", "ann@example.org")


def test_settings_that_are_turned_down_are_asked_for(init):
    _, config = init({"/own/example.org": PAGE}, typed=f"{GAMES}\n\nn\n\nmail.example.org\n\n\n\n\nsecret\nanyone\n")
    assert (config.imap.host, config.smtp.host, config.policy.allow) == ("mail.example.org", "mail.example.org", ())


def test_the_host_of_the_mx_is_looked_up_but_never_a_public_suffix(init, stubs):
    init({}, ["example.co.uk"])
    assert not [visit for visit in stubs[0].visits if visit.endswith("/co.uk")]
    _, config = init({"/list/example.co.uk": PAGE}, ["mx1.eu.example.co.uk", "backup.example.net"])
    assert config.imap.host == "imap.example.org"


@pytest.mark.parametrize(
    ("exchanger", "host", "authserv"),
    [
        ("ASPMX.L.GOOGLE.com", "smtp.gmail.com", "mx.google.com"),
        ("example-org.mail.protection.outlook.com", "smtp.office365.com", "microsoft"),
        ("example-org.a-v1.mx.microsoft", "smtp.office365.com", "microsoft"),
        ("aspmx.l.google.com.example.net", "smtp.example.org", None),
    ],
)
def test_google_and_microsoft_are_seen_behind_a_domain_whatever_its_web_host_says(init, exchanger, host, authserv):
    _, config = init({"/own/example.org": PAGE}, [exchanger])
    assert (config.smtp.host, config.imap.authserv) == (host, authserv)


@pytest.mark.parametrize(
    "page",
    [
        "<html><p>Welcome",
        '<?xml version="1.0" encoding="nonsense"?><a/>',
        PAGE.replace("SSL", "plain"),
        PAGE.replace('"imap"', '"pop3"'),
        PAGE.replace("993", "99999"),
        PAGE.replace("imap.example.org", 'a"\nb'),
        lambda _: (302, "http://127.0.0.1:1/"),
    ],
)
def test_a_page_that_is_broken_or_unsafe_is_passed_over(init, page):
    _, config = init({"/own/example.org": page, "/list/example.org": PAGE.replace("imap.example", "good.example")})
    assert config.imap.host == "good.example.org"


@pytest.mark.parametrize(
    ("provider", "typed"), [("google", f"\n{CLIENT_ID}\n{CLIENT_SECRET}"), ("microsoft", CLIENT_ID)]
)
def test_from_an_address_to_a_first_answered_mail(provider, typed, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda page: urlopen(page).close())
    with StandIn(provider) as school:
        said = CliRunner().invoke(main, "init", input=f"{GAMES}\n\n\n{typed}\nexample.org\n", env=school.variables)
        assert "All is well." in said.output and said.output.splitlines()[-1].startswith("* * * * * "), said.output
        school.write("alice", "new quantum with bob@example.org")
        assert CliRunner().invoke(main, "poll").output == ""
        # Bob is invited with no `confirm`, since the provider vouches for Alice.
        assert [Mail(raw).game for raw in (*school.mails("alice"), *school.mails("bob"))] == [1, 1]


@pytest.fixture(scope="module")
def google():
    with StandIn("google") as school:
        yield school


def test_a_refused_password_is_asked_for_again_and_may_give_way_to_a_sign_in(google, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda page: urlopen(page).close())
    typed = f"{GAMES}\n\n\nhunter2\n\ny\n\nmy id\n{CLIENT_ID}\n{CLIENT_SECRET}\n"
    said = CliRunner().invoke(main, "init", input=typed, env=google.variables).output
    assert "All is well." in said and "NOT READY" not in said and "no spaces" in said, said
    assert "hunter2" not in Path("config.toml").read_text()
    assert "## Google" in Path(re.search(r"is in (.*signing-in\.md)", said)[1]).read_text()


def test_a_sign_in_that_is_stopped_says_how_to_go_on(google, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda _: signal.default_int_handler(signal.SIGINT, None))
    said = CliRunner().invoke(main, "init", input=f"{GAMES}\n\n\n\ntypo\nsecret\n\n", env=google.variables).output
    assert re.search("(?s)sign-in was stopped.*NOT READY.*`mailgame login` signs in", said), said
