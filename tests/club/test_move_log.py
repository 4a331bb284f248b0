"""A game replays from its log."""

import shutil
from pathlib import Path

import pytest

from mailgame.club.club import Club
from mailgame.store import Work
from mailgame.store.database import FILE_NAME
from mailgame.store.records import Act
from mailgame.testing import TestClub
from tests.support.playing import EVEN, play_out, replay


def room_of(club, number=1):
    return Club(club.config, Work(club.app.database, club.now), str).numbered(number)


def replayed_log(club):
    room = room_of(club)
    assert replay(room.work, room.match) == room.state
    return room.work.moves(room.match)


@pytest.mark.parametrize("new", ["new quantum easy", "new cat bots=2 easy rounds=1", "new hangman"])
def test_a_game_with_bots_and_chance_replays(club, new):
    alice = club.player("alice")
    alice.sends(f"format text\n{new}")
    play_out(club, 1, alice)
    assert len(replayed_log(club)) > 3


def test_a_move_is_logged_with_its_seat_as_the_game_spells_it_and_an_undo_replays(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("5 and 1 please")
    bob.replies("2-3\nundo")
    alice.replies("agree")
    bob.replies("8-9")
    alice.replies("resign")
    log = replayed_log(club)
    assert [(move.seat, move.text) for move in log if move.act is Act.MOVE] == [(0, "1-5"), (1, "2-3"), (1, "8-9")]


def test_what_the_host_and_the_clock_do_replays(club):
    hugh, alice, bob, carol = club.players("hugh", "alice", "bob", "carol")
    hugh.sends(EVEN.replace("zendo", f"zendo deadline=1d with {alice.address} {bob.address} {carol.address}"))
    alice.replies("accept")
    bob.replies("accept")
    hugh.replies("start")
    carol.replies("accept")
    alice.replies("conference 0101 success")
    hugh.replies("close")
    alice.replies("publish it looks nice")
    club.wait(hours=9)
    hugh.replies("set order=free")
    bob.replies("111\ncheck it ends with 1")
    hugh.replies("end")
    assert {move.act for move in replayed_log(club)} == set(Act) - {Act.UNDO}


def test_forget_me_takes_a_players_own_words_out_of_the_log(club):
    hugh, zelda, bob = club.players("hugh", "zelda", "bob")
    club.start("new zendo anything order=free\nlaw: it is loud\nsucceeds: a bell\nfails: a cat", hugh, zelda, bob)
    zelda.replies("experiment a xylophone")
    bob.replies("experiment a drum")
    assert "xylophone" in str(replayed_log(club))
    zelda.replies("forget me")
    zelda.replies("confirm")
    room = room_of(club)
    left = str(room.work.moves(room.match))
    assert "drum" in left and "xylophone" not in left
    assert replay(room.work, room.match) is None


def test_a_game_begun_before_the_log_keeps_its_history(tmp_path):
    shutil.copyfile(Path(__file__).parents[1] / "operator/fixtures/format-1.db", tmp_path / FILE_NAME)
    with TestClub(tmp_path) as club:
        alice = club.player("alice")
        number = club.app.database.value("SELECT id FROM matches WHERE game = 'quantum' AND status = 'playing'")
        alice.sends(f"game {number}\nhistory")
        assert "event.paired" in alice.last_mail.ids
        room = room_of(club, number)
        assert replay(room.work, room.match) is None
