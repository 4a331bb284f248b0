import pty
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from mailgame.cli import main
from mailgame.testing import TestClub
from tests.support.terminal import all_shown


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text('address = "games@example.org"\n[policy]\ntrust_from = true\n')
    return path


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def club(data):
    """A running server on the config's database, at the time that the commands see."""
    with TestClub(data) as club:
        club.now = time.time() - 60
        yield club


@pytest.fixture
def mailgame(config, monkeypatch):
    """Run a command in the config's folder, and check how it exits."""
    monkeypatch.chdir(config.parent)
    for name in ("MAILGAME_CONFIG", "MAILGAME_DEBUG"):
        monkeypatch.delenv(name, raising=False)

    def run(line, *, exits=0, typed=None):
        result = CliRunner().invoke(main, line, input=typed, catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result.output

    return run


@pytest.fixture
def on_a_terminal(tmp_path):
    """Run a command, and return what it wrote to a terminal on standard error."""

    def run(*arguments):
        screen, terminal = pty.openpty()
        command = [sys.executable, "-m", "mailgame", "--config", "config.toml", *arguments]
        subprocess.run(command, cwd=tmp_path, stderr=terminal, check=True)
        return all_shown(screen, terminal)

    return run
