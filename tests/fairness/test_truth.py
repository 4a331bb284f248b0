"""The operator is told the truth."""

from importlib.metadata import EntryPoint

import pytest
from click.testing import CliRunner

from mailgame.app import App
from mailgame.app.health import health
from mailgame.cli import main
from mailgame.core.config import Config, Imap
from mailgame.core.config_file import load_config
from mailgame.core.durations import DAY, MINUTE
from mailgame.core.errors import MailgameError
from mailgame.games import registry
from mailgame.testing import write_mail
from mailgame.transport import checkup
from mailgame.transport.arrival import Arrival
from tests.support.dovecot import Dovecot, unused_address
from tests.support.playing import confirmed, latest, opening, pairs, told
from tests.support.proxy import Proxy
from tests.support.smtp import Relay


@pytest.fixture
def break_game(monkeypatch):
    """Breaks a game's import. It returns what mends it."""

    def mend():
        monkeypatch.undo()
        registry.load_game.cache_clear()

    def spoil(name):
        broken = EntryPoint(name, "no_such_plug_in:Game", "mailgame.games")
        monkeypatch.setitem(registry.game_entry_points(), name, broken)
        registry.load_game.cache_clear()
        return mend

    yield spoil
    mend()


def run(config, *arguments):
    result = CliRunner().invoke(main, ["--config", str(config), *arguments], catch_exceptions=False)
    return result.exit_code, result.output


def test_a_broken_plug_in_takes_only_its_own_game_down(duel, break_game, tmp_path):
    club, alice, bob = duel
    mend = break_game("quantum")
    carol = club.player("carol")
    carol.sends("help")
    assert "Zendo" in told(carol) and "Quantum Noughts" not in told(carol)
    for typed in ("new quantum", "rules quantum"):
        carol.sends(typed)
        assert "unavailable" in told(carol)
    confirmed(alice, "new cat in the box\ngames\nratings")
    assert "quantum 1 – unavailable" in told(alice) and alice.last_mail.game == 2
    alice.replies("1-5", to=latest(alice, 1))
    assert "table.unavailable" in alice.last_mail.ids
    config = tmp_path / "config.toml"
    config.write_text('address = "games@example.org"')
    for command in ("check", "status"):
        code, output = run(config, command)
        assert code == 1 and "'quantum' cannot be loaded (ModuleNotFoundError" in output
    club.wait(days=5)
    mend()
    club.wait(hours=20)
    alice.replies("1-5", to=latest(alice, 1))
    assert list(pairs(club)) == ["X1"] and "X1" in opening(bob)


def test_clocks_wait_for_a_broken_game_that_nobody_writes_to(duel, break_game):
    club, alice, bob = duel
    club.wait(hours=20)
    mend = break_game("quantum")
    club.wait(days=3)
    mend()
    club.wait(hours=15)
    assert club.show(1)["status"] == "playing" and "games.your_turn" in alice.last_mail.ids
    club.wait(hours=12)
    assert club.show(1)["winners"] == [bob.address]


def poll_for_a_day(config, first_mail=b""):
    """Returns what `status` then finds wrong."""
    now = [1e9]
    with App(load_config(config), clock=lambda: now[0]) as app:
        app.take([Arrival(first_mail, "deliver")] if first_mail else [])
        for _ in range(DAY // (15 * MINUTE)):
            now[0] += 15 * MINUTE
            with pytest.raises(MailgameError, match="refused the login"):
                app.poll()
        return " ".join(health(app)["problems"])


def test_a_refused_imap_login_is_shown_and_backs_off_until_the_config_changes(tmp_path):
    config, address = tmp_path / "config.toml", unused_address()
    with Dovecot() as dovecot, Proxy(dovecot.imap_port) as wire, Relay() as relay:
        imap = dovecot.config_text(address, security="none").replace(str(dovecot.imap_port), str(wire.port))
        good = f'address = "{address}"\n{imap}{relay.config_text()}'
        config.write_text(good)
        assert (run(config, "poll")[0], run(config, "status")[0]) == (0, 0)
        config.write_text(good.replace(dovecot.password, "wrong"))
        assert [run(config, command)[0] for command in ("poll", "poll", "serve")] == [1, 1, 1]
        code, output = run(config, "status")
        assert code == 1 and "refused the login" in output and wire.connections == 2
        config.write_text(good)
        assert (run(config, "poll")[0], run(config, "status")[0]) == (0, 0)


def test_a_refused_smtp_login_is_tried_about_once_an_hour(tmp_path):
    config = tmp_path / "config.toml"
    with Relay(password="secret") as relay:
        config.write_text('address = "games@example.org"\n' + relay.config_text().replace("secret", "wrong"))
        problems = poll_for_a_day(config, write_mail("alice@example.org", "games@example.org", "help", ""))
        assert "refused the login" in problems and 24 <= len(relay.logins) <= 30


def test_status_says_when_no_answer_can_reach_anyone(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('address = "games@example.org"\n[imap]\nhost = "127.0.0.1"\npassword = "x"')
    code, output = run(config, "status")
    assert code == 1 and "no [smtp]" in output


def test_check_fails_when_no_answer_can_reach_anyone(monkeypatch):
    def unreachable(*_):
        raise MailgameError("No mailbox.")

    monkeypatch.setattr(checkup, "Mailbox", unreachable)
    for imap, verdict in ((Imap("127.0.0.1"), "FAIL"), (None, "note")):
        findings = checkup.check_up(Config(imap=imap), 0)
        assert [finding.verdict for finding in findings if "no [smtp]" in finding.text] == [verdict]


def test_whoever_is_forgotten_while_their_game_is_missing_resigns_when_it_is_back(duel, break_game):
    club, alice, bob = duel
    mend = break_game("quantum")
    confirmed(alice, "forget me")
    assert "game 1" in str(health(club.app)["problems"])
    mend()
    club.poll()
    assert club.show(1)["winners"] == [bob.address] and health(club.app)["ok"]
    assert club.app.database.rows("SELECT player FROM ratings") == [(2,)]
