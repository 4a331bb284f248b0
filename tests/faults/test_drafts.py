"""The outbox holds drafts, and the courier draws and composes each as it leaves."""

import csv
import email.policy
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from mailgame.app import moderation
from mailgame.app.deaths import DEATHS_BEFORE_BLAME
from mailgame.app.health import health
from mailgame.app.server import Server
from mailgame.games.quantum import Quantum
from mailgame.store.database import FILE_NAME
from mailgame.testing import TestClub
from mailgame.transport.server_errors import RelayDown
from tests.support.contests import LAW, latest, set_up
from tests.support.intake import eventually
from tests.support.nursery import KILLED

FIXTURES = Path(__file__).parents[1] / "operator/fixtures"


@contextmanager
def relay_down(club, monkeypatch):
    """Gives the mails that it was offered. One line may be sent in the block."""
    offered = []

    def refuse(_, message):
        offered.append(message)
        raise RelayDown("The relay is down.")

    with monkeypatch.context() as patch, suppress(RelayDown):
        patch.setattr(club.outlet, "send", refuse)
        yield offered


def waiting(club):
    return b"".join(raw for (raw,) in club.app.database.rows("SELECT raw FROM outgoing_mail"))


def test_a_mail_waits_in_a_fraction_of_its_size_and_is_the_same_whenever_it_leaves(club, monkeypatch):
    alice = club.player("alice")
    club.start("new zendo pyramids", alice)
    with relay_down(club, monkeypatch) as offered:
        alice.replies("r1+b2 g3")
    stored = len(waiting(club))
    with relay_down(club, monkeypatch):
        alice.replies("y1 y2")
    club.wait(hours=1)
    assert [alice.mails[-2].raw] == offered and alice.mails[-2].pictures
    assert 0 < stored < len(offered[0]) / 5


def test_printing_loads_neither_numpy_nor_lark(club, monkeypatch):
    for world in ("bits", "words", "pyramids", "tabletop"):
        with relay_down(club, monkeypatch):
            club.player(world).sends(f"new zendo {world}")
    script = """
import sys
from mailgame.games import load_game
from mailgame.render import Draft, print_draft
pictures = [len(print_draft(Draft.read(line), bytes).pictures) for line in sys.stdin.buffer]
games = [load_game(name) for name in ("quantum", "hangman", "cat", "prophecies", "lap", "ultimate")]
print(pictures, {"numpy", "lark"} & {*sys.modules})"""
    drafts = b"\n".join(raw for (raw,) in club.app.database.rows("SELECT raw FROM outgoing_mail ORDER BY id"))
    assert subprocess.check_output([sys.executable, "-c", script], input=drafts).strip() == b"[0, 0, 1, 1] set()"


def test_a_board_that_cannot_be_drawn_goes_as_text_and_the_operator_is_told(club, monkeypatch, caplog):
    club.strict = False
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    monkeypatch.setattr(Quantum, "picture", lambda *_: {}["a secret"])
    alice.replies("1-5")
    assert not bob.last_mail.pictures and "X1" in bob.last_mail.html
    (problem,) = health(club.app)["problems"]
    assert "game 1" in problem and "KeyError" in problem and problem in caplog.text and "secret" not in caplog.text
    club.wait(hours=25)
    assert health(club.app)["ok"]


def test_a_picture_that_kills_its_process_holds_up_no_mail(office):
    office.take(office.mail("alice", "new trap"))
    ends = [office.run("poll", environment={"PICTURE_TRAP": "kill"}) for _ in range(DEATHS_BEFORE_BLAME + 1)]
    assert [code for code, _ in ends] == [KILLED] * DEATHS_BEFORE_BLAME + [0] and "sent as text" in ends[-1][1]
    assert [(mail.game, bool(mail.pictures)) for mail in office.mails("alice")] == [(1, False)]


def test_a_draft_that_cannot_be_printed_is_kept_and_later_mail_passes_it(club, monkeypatch):
    alice = club.player("alice")
    with monkeypatch.context() as patch:
        patch.setattr("mailgame.app.press.compose", lambda mail: 1 / 0)
        alice.sends("new quantum")
    assert "ZeroDivisionError" in health(club.app)["problems"][0]
    club.wait(hours=1)
    assert alice.last_mail.game == 1

    with relay_down(club, monkeypatch):
        alice.sends("games")
    club.app.database.rows("UPDATE outgoing_mail SET raw = CAST('{}' AS BLOB)")
    alice.sends("help")
    club.wait(hours=6)
    assert len(alice.mails) == 2 and health(club.app)["outgoing"] == {"waiting": 0, "set_aside": 1}
    club.player("bob").sends("help")
    moderation.forget(club.app, "bob@example.org")
    assert waiting(club) == b"{}" and health(club.app)["outgoing"]["set_aside"] == 1


def test_forgetting_reaches_the_state_in_a_draft_and_spares_the_pictures_of_other_games(club, monkeypatch):
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    club.start("new zendo anything\nlaw: it is ineffably red\nsucceeds: a rose\nfails: a leaf", hugh, alice)
    club.start("new quantum", bob)
    for player, line in ((alice, "board"), (bob, "board")):
        with relay_down(club, monkeypatch):
            player.replies(line)
    assert b"ineffably" in waiting(club)
    with relay_down(club, monkeypatch):
        moderation.forget(club.app, hugh.address)
    assert b"ineffably" not in waiting(club) and b"Hugh" not in waiting(club)
    told = [len(alice.mails), len(bob.mails)]
    club.poll()
    assert alice.mails[told[0]].game == 1 and bob.mails[told[1]].pictures


def test_an_erasure_loses_no_mail_that_cannot_be_printed_just_then(club, monkeypatch):
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    club.start("new zendo anything\nlaw: it is ineffably red\nsucceeds: a rose\nfails: a leaf", hugh, alice)
    told = len(alice.mails)
    with monkeypatch.context() as patch:
        patch.setattr("mailgame.render.printing.filled", lambda *_, **__: 1 / 0)
        bob.sends("help")
        hugh.replies("say meet me behind the old boathouse")
        alice.sends("games")
        alice.replies("board")
        assert b"boathouse" in waiting(club) and b"ineffably" in waiting(club)
        moderation.forget(club.app, hugh.address)
    assert not any(word in waiting(club).lower() for word in (b"ineffably", b"boathouse", b"hugh"))
    queued = club.app.outbox.waiting()
    club.wait(hours=1)
    assert len(bob.mails) == 1 and bob.last_mail.html and len(alice.mails) - told == queued - 1 >= 2


def test_a_waiting_spreadsheet_loses_only_the_forgotten_players_cells(club, monkeypatch):
    hilda, zelda, bob = club.players("hilda", "zelda", "bob")
    set_up(hilda, "new puzzle zendo", [zelda, bob], LAW)
    for guest in (zelda, bob):
        guest.replies("accept", to=latest(guest, 1))
    told = len(hilda.mails)
    with relay_down(club, monkeypatch):
        hilda.replies("results", to=latest(hilda, 1))
    moderation.forget(club.app, zelda.address)
    club.poll()
    (sheet,) = email.message_from_bytes(hilda.mails[told].raw, policy=email.policy.default).iter_attachments()
    head, *rows = csv.reader(sheet.get_content().splitlines())
    assert [len(row) for row in rows] == [len(head)] * 2
    assert {row[0] for row in rows} == {"Bob", "(erased)"} and "zelda" not in str(rows).lower()


def test_an_erasure_takes_its_words_out_of_a_damaged_draft(club, monkeypatch):
    hugh, alice = club.players("hugh", "alice")
    club.start("new zendo anything\nlaw: it is ineffably red\nsucceeds: a rose\nfails: a leaf", hugh, alice)
    with relay_down(club, monkeypatch):
        alice.replies("board")
    club.app.database.rows("UPDATE outgoing_mail SET raw = substr(raw, 2)")
    assert b"ineffably" in waiting(club)
    with relay_down(club, monkeypatch):
        moderation.forget(club.app, hugh.address)
    assert b"ineffably" not in waiting(club) and b"hugh" not in waiting(club).lower()
    assert waiting(club).startswith(b'"envelope"')


def test_a_turn_whose_draft_is_damaged_is_told_again_despite_an_erasure(club, monkeypatch):
    alice, bob, carol = club.players("alice", "bob", "carol")
    club.start("new quantum", alice, bob)
    carol.sends("help")
    told = len(bob.mails)
    with relay_down(club, monkeypatch):
        alice.replies("1-5")
    club.app.database.rows("UPDATE outgoing_mail SET raw = CAST('{}' AS BLOB)")
    moderation.forget(club.app, carol.address)
    for _ in range(90):
        club.wait(minutes=1)
    assert len(bob.mails) == told + 1 and "1-5" in bob.last_mail.text


def test_a_draft_outlives_a_restore_and_its_plug_in(office, tmp_path):
    office.relay.faults["MAIL"] = "451 4.3.0 Not now"
    office.run("deliver", stdin=office.mail("alice", "new trap"))
    assert [office.run(command, str(tmp_path / "club.db"))[0] for command in ("backup", "restore")] == [0, 0]
    office.relay.faults.clear()
    with office.app() as app:  # This process has no such game.
        app.send(despite_pause=True)
    (mail,) = office.mails("alice")
    assert "Trap 1" in mail.subject and "Your turn" in mail.text and not mail.pictures


@pytest.mark.parametrize("fixture", ["format-1", "format-3"])
def test_a_whole_mail_that_an_older_format_had_queued_goes_as_it_is(tmp_path, fixture):
    raw = b"From: games@example.org\r\nSubject: Old\r\n\r\nIt waited.\r\n"
    with closing(sqlite3.connect(shutil.copyfile(FIXTURES / f"{fixture}.db", tmp_path / FILE_NAME))) as old, old:
        old.execute("UPDATE outbox SET status = 'waiting', recipient = 'alice@example.org' WHERE id = 1")
        old.execute("INSERT INTO outgoing_mail VALUES (1, ?)", [raw])
    with TestClub(tmp_path) as club:
        club.app.send()
        assert club.player("alice").last_mail.raw == raw


def test_the_drafts_of_format_4_can_be_printed(tmp_path):
    shutil.copyfile(FIXTURES / "format-4.db", tmp_path / FILE_NAME)
    with TestClub(tmp_path) as club:
        club.now = json.loads((FIXTURES / "format-4.json").read_text())["now"]
        club.poll()
        assert [bool(mail.pictures) for mail in club.player("carol").mails] == [True, True, False, False]


needs_children = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux's lists of children")


def children_of(pid):
    children = []
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # It has just ended.
            children += map(int, (thread / "children").read_text().split())
    return children


@needs_children
def test_serve_starts_its_courier_again_and_takes_it_along_when_killed(office):
    office.relay.delay = 600
    office.take(office.mail("alice", "help"))
    server = office.serve(pause=0.1)
    eventually(lambda: office.relay.connections)
    os.kill(*children_of(server.pid), signal.SIGKILL)
    eventually(lambda: "is started again" in server.output)
    eventually(lambda: office.relay.connections == 2)
    assert server.kill() == KILLED
    office.relay.delay = 0
    office.poll()
    assert office.mails("alice")


@needs_children
def test_the_courier_stops_without_waiting_for_the_worker_and_leaves_standard_input_alone(office):
    office.take(office.mail("alice", "help"))
    others = children_of("self")
    with office.app() as app, Server(app, sends_apart=True) as server:
        office.relay.wait_for(1)
        (courier,) = {*children_of("self")} - {*others}
        assert Path(f"/proc/{courier}/fd/0").samefile(os.devnull)
        server.stopped.set()
        eventually(lambda: not Path(f"/proc/{courier}").exists())


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
def test_the_courier_works_in_any_folder_and_runs_a_password_command_as_serve_would(new_office, monkeypatch):
    office = new_office(os.fsdecode(b"caf\xe9"))
    monkeypatch.setenv("PYTHONPATH", "mine")
    office.configure('user = "games"\npassword_command = "printenv PYTHONPATH"')
    office.relay.password = "mine"
    office.take(office.mail("alice", "help"))
    with office.app() as app, Server(app, sends_apart=True):
        office.relay.wait_for(1)
