import json
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from mailgame.store import Database
from mailgame.store.backups import back_up
from mailgame.testing import TestClub, write_mail
from mailgame.transport.arrival import Arrival
from tests.support.mailroom import mailroom


def game_numbers(mailgame):
    return [json.loads(line)["id"] for line in mailgame("games --json").splitlines()]


def new_game(mailgame):
    mailgame("deliver", typed=write_mail("alice@example.org", "games@example.org", "new quantum", ""))


def test_a_backup_is_one_private_file_and_silent(mailgame, tmp_path):
    (tmp_path / "safe").mkdir()
    for _ in range(2):
        new_game(mailgame)
        assert mailgame("backup safe/club.db") == ""
    assert [(file.name, file.stat().st_mode & 0o777) for file in tmp_path.glob("safe/*")] == [("club.db", 0o600)]
    mailgame("restore safe/club.db")
    assert game_numbers(mailgame) == [1, 2]


def test_a_backup_is_of_one_moment_and_holds_up_no_mail(club, tmp_path):
    alice = club.player("alice")
    alice.sends("new quantum")
    club.app.take(
        [Arrival(write_mail("bob@example.org", "games@example.org", "help", "") + b"x" * (20 << 20), "deliver")]
    )
    club.poll()
    steps = []

    def play_meanwhile(done, total):
        steps.append(done)
        player = threading.Thread(target=alice.sends, args=["new quantum"])
        player.start()
        player.join()

    with closing(Database(club.config.data_dir)) as database:
        back_up(database, tmp_path / "club.db", play_meanwhile)
    assert len(steps) == 3 and steps == sorted(set(steps))
    assert club.show(4)["status"] == "playing"
    with closing(sqlite3.connect(tmp_path / "club.db")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.execute("SELECT id FROM matches").fetchall() == [(1,)]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("config.toml", "is not an earlier backup"),
        ("pipe", "is not an earlier backup"),
        ("data/mailgame.db", "is a club's database"),
        ("data/mailgame.db-wal", "is a part of the database"),
        ("nowhere/club.db", "There is no folder nowhere"),
    ],
)
def test_a_backup_replaces_no_other_file(mailgame, tmp_path, target, words):
    os.mkfifo(tmp_path / "pipe")
    new_game(mailgame)
    assert words in mailgame(f"backup {target}", exits=1)
    assert game_numbers(mailgame) == [1]


def test_a_lost_database_does_not_empty_its_backup(mailgame, data):
    new_game(mailgame)
    mailgame("backup club.db")
    shutil.rmtree(data)
    mailgame("poll")
    assert "mailgame restore" in mailgame("backup club.db", exits=1)
    mailgame("restore club.db")
    assert game_numbers(mailgame) == [1]


def test_a_backup_that_does_not_fit_keeps_the_earlier_one(mailgame, tmp_path):
    new_game(mailgame)
    mailgame("backup club.db")
    before = {file: file.read_bytes() for file in tmp_path.iterdir() if file.is_file()}
    failed = subprocess.run(
        [sys.executable, "-B", "-m", "mailgame", "backup", "club.db"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (65536, 65536)),
        capture_output=True,
        text=True,
    )
    assert failed.returncode == 1 and "Cannot write the backup" in failed.stderr
    assert {file: file.read_bytes() for file in tmp_path.iterdir() if file.is_file()} == before


def test_a_terminal_is_shown_progress(config, on_a_terminal):
    assert "Copying to club.db: 100%" in on_a_terminal("backup", "club.db")


def test_a_restore_is_not_undone_by_a_crashs_log_and_can_be_taken_back(mailgame, data, tmp_path):
    with TestClub(tmp_path / "running") as club:
        club.start("new quantum", club.player("alice"))
        back_up(club.app.database, tmp_path / "club.db")
        club.start("new quantum", club.player("alice"))
        shutil.copytree(tmp_path / "running", data)  # as a power cut leaves it
    said = mailgame("restore club.db")
    assert game_numbers(mailgame) == [1]
    (replaced,) = data.glob("replaced-*")
    assert str(replaced) in said
    mailgame(f"restore {replaced}/mailgame.db")
    assert game_numbers(mailgame) == [1, 2]


@pytest.mark.parametrize("loss", ["damaged", "gone"])
def test_a_restore_mends_a_club_that_cannot_start(mailgame, data, loss):
    new_game(mailgame)
    mailgame("backup club.db")
    if loss == "gone":
        shutil.rmtree(data)
    else:
        (data / "mailgame.db").write_bytes(b"rubbish" * 1000)
    mailgame("restore club.db")
    new_game(mailgame)
    assert game_numbers(mailgame) == [1, 2]
    assert (data / "mailgame.db").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda good: b"", "is not a backup"),
        (lambda good: b"address = 1\n" * 100, "is not a backup"),
        (lambda good: good[:68] + b"else" + good[72:], "is not a backup"),
        (lambda good: good[: len(good) // 2], "malformed|damaged"),
        (lambda good: good[:8192] + b"\xff" * 8192 + good[16384:], "malformed|damaged"),
        (lambda good: good[:60] + (99).to_bytes(4) + good[64:], "from a newer mailgame"),
    ],
    ids=["empty", "text", "foreign", "cut short", "overwritten", "newer"],
)
def test_a_bad_backup_is_not_restored(mailgame, data, tmp_path, spoil, words):
    new_game(mailgame)
    mailgame("backup club.db")
    (tmp_path / "club.db").write_bytes(spoil((tmp_path / "club.db").read_bytes()))
    before = {file: file.is_file() and file.read_bytes() for file in data.iterdir()}
    said = mailgame("restore club.db", exits=1)
    assert "club.db" in said and any(word in said for word in words.split("|"))
    assert {file: file.is_file() and file.read_bytes() for file in data.iterdir()} == before


def test_nothing_is_restored_under_a_running_server(club, mailgame, monkeypatch):
    monkeypatch.setattr("mailgame.store.backups.WAIT_FOR_OTHERS", 0.1)
    mailgame("backup club.db")
    club.start("new quantum", club.player("alice"))
    assert "Stop it first" in mailgame("restore club.db", exits=1)
    assert game_numbers(mailgame) == [1]


def test_after_a_restore_the_mailbox_gives_back_the_moves_made_since(tmp_path, nursery):
    with mailroom(tmp_path, nursery) as room:
        room.writes("alice", "new quantum level=easy")
        room.poll()
        room.run("backup", tmp_path / "club.db")
        room.writes("alice", "1-2")
        room.poll()
        before = room.show(1, "alice")
        assert len(before["view"]["pairs"]) + len(before["view"]["settled"]) == 2
        shutil.rmtree(tmp_path / "data")
        room.run("restore", tmp_path / "club.db")
        room.poll()
        assert room.show(1, "alice") == before
        assert len(room.mails("alice")) == 3
