"""The example world is found as a stranger's would be, and a world that is gone or broken stops only its own games."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from mailgame import laws
from mailgame.app import moderation
from mailgame.app.health import health
from mailgame.club.club import FORGOTTEN
from mailgame.core.config import Config, Policy
from mailgame.games import game_faults, load_game
from mailgame.laws.declarations import Attribute
from mailgame.laws.worlds import plug_ins
from mailgame.store.backups import back_up
from mailgame.testing import TestClub
from mailgame.testing.conformance import Nonconformance, check_world
from tests.support.playing import latest, left_of
from tests.support.public_games import everything, publish

EXAMPLE = Path(__file__).parents[2] / "examples" / "cards"
ENTRIES = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]["entry-points"]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes these the installed worlds, as after a restart."""

    def restart():
        plug_ins.cache_clear()
        vars(load_game("zendo")).pop("options", None)

    def install(**worlds):
        package = tmp_path / "site" / "worlds-1.dist-info"
        package.mkdir(parents=True, exist_ok=True)
        (package / "METADATA").write_text("Name: worlds\nVersion: 1\n")
        lines = (f"{name} = {value}" for name, value in worlds.items())
        (package / "entry_points.txt").write_text("\n".join(["[mailgame.worlds]", *lines]))
        monkeypatch.syspath_prepend(package.parent)
        restart()

    monkeypatch.syspath_prepend(EXAMPLE)
    install(**ENTRIES["mailgame.worlds"])
    yield install
    shutil.rmtree(tmp_path / "site")
    restart()


def test_the_example_is_short_and_passes_its_own_tests(install, tmp_path, monkeypatch):
    assert sum(len(path.read_text("utf-8").splitlines()) for path in EXAMPLE.rglob("*.py")) < 200
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "--rootdir", EXAMPLE, "-c", "pyproject.toml"]
    done = subprocess.run(command, cwd=EXAMPLE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("worlds", "why"), [({}, "is not installed"), ({"cards": "no_such_library:Cards"}, "No module named")]
)
def test_a_missing_or_broken_world_stops_only_its_own_games(club, install, worlds, why):
    alice, bob = club.players("alice", "bob")
    alice.sends("new zendo cards")
    alice.replies("queen of hearts, 10 of clubs")
    assert club.show(1)["view"]["table"][-1]["experiment"] == "QH 10C"
    position = alice.last_mail

    install(**worlds)
    alice.replies("2D")
    assert "table.unavailable" in alice.last_mail.ids
    assert why in load_game("zendo").fault({"world": "cards"})
    assert bool(game_faults(["zendo"])) == bool(worlds)
    assert list(laws.WORLDS) == ["bits", "words", "pyramids", "tabletop"]
    bob.sends("new zendo cards")
    assert "answer.not_done" in bob.last_mail.ids
    bob.sends("new zendo pyramids")
    bob.replies("r1+r1+r1+r1\ncheck it has a wobbly length")
    assert club.show(2)["view"]["table"][-1]["experiment"] == "r1+r1+r1+r1"

    install(**ENTRIES["mailgame.worlds"])
    alice.replies("2D 2D 2D 2D", to=position)
    assert club.show(1)["view"]["table"][-1]["experiment"] == "2D 2D 2D 2D"


def test_a_ban_resigns_a_game_when_its_world_is_back(club, install):
    alice = club.player("alice")
    alice.sends("new zendo cards")
    alice.replies("2D")
    install()
    moderation.ban(club.app, alice.address)
    before = club.mail_count
    club.wait(hours=2)
    assert club.show(1)["status"] == "playing"
    install(**ENTRIES["mailgame.worlds"])
    club.wait(hours=2)
    assert club.show(1)["status"] != "playing" and club.mail_count == before


def test_a_puzzle_in_a_missing_world_waits(club, install):
    teacher, ann = club.players("teacher", "ann")
    teacher.sends(f"new puzzle zendo cards deadline=2d with {ann.address}\nlaw: it has a heart")
    ann.replies("accept")
    position = ann.last_mail
    install()
    club.wait(days=3)
    ann.replies("2D", to=position)
    assert "table.unavailable" in ann.last_mail.ids
    assert club.show(1)["status"] == "playing"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"inviting": ("qh",)}, "'qh' is not read as itself"),
        ({"samples": ("it is a full house",)}, "could not read"),
        ({"read": lambda self, text: text}, "is read as an experiment"),
        ({"draw": lambda self, experiment, felt: laws.world("cards").draw("AS", felt)}, "look the same"),
        ({"attributes": Attribute("luck", "luck", {"lucky": ("seven",)}, of="rank")}, "each value of rank once"),
    ],
)
def test_the_check_names_a_worlds_fault(install, change, fault):
    cards = type(laws.world("cards"))
    if "attributes" in change:
        change = {"attributes": (*cards.attributes, change["attributes"])}
    with pytest.raises(Nonconformance, match=fault):
        check_world(type("Faulty", (cards,), change)())


@pytest.mark.parametrize("new", ["new zendo cards public", "new puzzle zendo cards public"])
@pytest.mark.parametrize("is_over", [False, True])
def test_what_forget_could_not_reach_goes_when_the_world_is_back(club, install, tmp_path, new, is_over):
    hugh, zelda, bob = club.players("hugh", "zelda", "bob")
    club.start(f"{new}\nlaw: at least one of the cards is a heart", hugh, zelda, bob)
    if "puzzle" not in new:
        hugh.replies("start")
    zelda.replies("publish one or more cards are hearts")
    if is_over:
        hugh.replies("close", to=latest(hugh, 1))
    back_up(club.app.database, club.config.data_dir / "monday.db")
    words = ["one of the cards is", "one or more cards"]
    install()
    for player in (zelda, hugh):
        moderation.forget(club.app, player.address)
    club.wait(hours=2)
    assert left_of(club, "zelda", "hugh", words[0]) == words[:1]
    assert "forgotten player's words" in str(health(club.app)["problems"])

    install(**ENTRIES["mailgame.worlds"])
    publish(club, tmp_path / "web")
    assert words[0] not in everything(tmp_path / "web")
    club.poll()
    assert left_of(club, *words) == [] and health(club.app)["ok"]
    assert FORGOTTEN not in str(club.show(1)["waiting_for"])
    assert not club.app.database.rows("SELECT 1 FROM ratings WHERE player < 3")


def test_the_law_of_the_day_goes_on_without_yesterdays_world(tmp_path, install):
    with TestClub(tmp_path / "club", config=Config(daily_world="cards", policy=Policy(trust_from=True))) as club:
        ann = club.player("ann")
        ann.sends("puzzle daily")
        install()
        club.wait(days=1)
        assert ["daily.welcome" in mail.ids for mail in ann.mails] == [True] * 2
