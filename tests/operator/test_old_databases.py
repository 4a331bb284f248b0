"""Every later version must open each fixture, made by scripts/make_fixture.py, and play its games to the end."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from mailgame.core.durations import DAY
from mailgame.store.database import FILE_NAME, FORMAT_VERSION
from mailgame.testing import Mail, TestClub

FOLDER = Path(__file__).parent / "fixtures"
CLUBS = {file.stem: json.loads(file.read_text()) for file in sorted(FOLDER.glob("format-*.json"))}


def holds(new, old):
    """A later version may show more, but nothing else."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_format_has_its_fixture():
    assert set(CLUBS) == {f"format-{version}" for version in range(1, FORMAT_VERSION + 1)}


@pytest.mark.parametrize(
    ("fixture", "name"), [(fixture, name) for fixture in CLUBS for name in CLUBS[fixture]["games"]]
)
def test_the_game_stands_as_it_did_and_is_played_to_its_end(tmp_path, fixture, name):
    game = CLUBS[fixture]["games"][name]
    number = game["shown"]["id"]
    shutil.copyfile(FOLDER / f"{fixture}.db", tmp_path / FILE_NAME)
    # From is not believed, so only the keys in the old mails can prove a move.
    with TestClub(tmp_path, trust_from=False) as club:
        club.now = CLUBS[fixture]["now"] + 600
        players = {address: club.player(address.partition("@")[0]) for address in game["mails"]}
        for address, headers in game["mails"].items():
            players[address].mails.append(Mail("\r\n".join([*headers, "", ""]).encode()))
        alice = club.player("alice")
        assert holds(club.show(number, alice), game["shown"])

        def play(player, line):
            before = club.show(number, player)
            player.replies(line)
            assert club.show(number, player) != before, player.last_mail.text

        for address, line in game["lines"]:
            play(players[address], line)
        while waiting := club.show(number)["waiting_for"]:
            assert game["shown"]["game"] != "zendo", "the true theory did not win"
            player = players[waiting[0]]
            play(player, club.show(number, player)["legal_moves"][0])
        assert club.show(number)["status"] == "finished"
        alice.replies("history\nratings")
        assert "answer.not_done" not in alice.last_mail.ids


@pytest.mark.parametrize(("days", "works"), [(1, True), (31, False)])
def test_a_game_that_ended_in_format_1_keeps_its_key_for_30_days_and_the_file_can_shrink(tmp_path, days, works):
    old, file = CLUBS["format-1"], tmp_path / FILE_NAME
    game = old["games"]["zendo bits computer"]
    shutil.copyfile(FOLDER / "format-1.db", file)
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        ended = "UPDATE matches SET status = 'abandoned', body = json_set(body, '$.status', 'abandoned') WHERE id = ?"
        database.execute(ended, [game["shown"]["id"]])
        database.execute("UPDATE inbox SET status = 'ignored' WHERE id = 1")
        database.execute("INSERT OR REPLACE INTO raw_mail VALUES (1, zeroblob(9000000))")
    with TestClub(tmp_path, trust_from=False) as club:
        club.now = old["now"] + days * DAY
        alice = club.player("alice")
        alice.replies("name Al", to=Mail("\r\n".join([*game["mails"][alice.address], "", ""]).encode()))
        assert all("confirm.subject" not in mail.ids for mail in alice.mails) == works
    assert file.stat().st_size < 3_000_000
