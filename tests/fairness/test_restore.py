"""A restore never plays a move unseen, and tells everyone."""

import shutil
from pathlib import Path

import pytest

from mailgame.app import App, moderation
from mailgame.core.config import Policy
from mailgame.store.backups import back_up, restore
from tests.support.playing import EVEN, confirmed, counts, latest, left_of, opening, pairs, table, told
from tests.support.restoring import restore_club

FORMAT_1 = Path(__file__).parents[1] / "operator/fixtures/format-1.db"


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


@pytest.mark.parametrize("loss", ["none", "gone", "damaged"])
@pytest.mark.parametrize("stripped", [{}, {"In-Reply-To": "", "References": ""}], ids=["threaded", "bare"])
def test_a_reply_to_a_lost_mail_is_not_played_and_everyone_gets_a_fresh_clock(duel, backup, loss, stripped):
    club, alice, bob = duel
    club.wait(hours=20)
    back_up(club.app.database, backup)
    alice.replies("1-2")
    lost, before = bob.last_mail, counts(alice, bob)
    restore_club(club, backup, loss)
    club.poll()
    assert counts(alice, bob) == [count + 1 for count in before]
    assert (
        all("restored from a backup" in opening(player) for player in (alice, bob))
        and "games.your_turn" in alice.last_mail.ids
    )
    club.wait(hours=23)
    alice.replies("5-9")
    for typed in ("2-3", "resign"):
        bob.replies(typed, to=lost, headers=stripped)
        assert "trust.lost_mail" in bob.last_mail.ids and "X1 in 5-9" in told(bob)
    assert pairs(club) == {"X1": [5, 9]}
    bob.replies("2-3")
    assert list(pairs(club)) == ["X1", "O2"]


def test_restoring_twice_uses_no_number_again(duel, backup):
    club, alice, bob = duel
    back_up(club.app.database, backup)
    lost = []
    for move in ("1-2", "1-4", "1-5"):
        alice.replies(move)
        lost.append(bob.last_mail)
        restore_club(club, backup)
        club.poll()
    alice.replies("5-9")
    for mail in lost:
        bob.follows(mail.links["7-8"])
    assert list(pairs(club)) == ["X1"]


def test_a_move_that_stands_on_its_own_is_not_played_from_a_lost_mail(club, backup):
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    club.start(EVEN.replace("zendo", "zendo order=free"), hugh, alice, bob)
    kept = bob.last_mail
    back_up(club.app.database, backup)
    alice.replies("101\nsay look at that")
    lost = bob.last_mail
    restore_club(club, backup)
    bob.replies("111", to=lost)
    bob.replies("1111", to=lost, headers={"In-Reply-To": "", "References": ""})
    bob.replies("1100", to=kept)
    assert table(club)[2:] == ["1100"]


@pytest.mark.parametrize("trust_from", [False, True])
@pytest.mark.parametrize("loss", ["none", "gone"])
def test_old_replies_are_not_played_in_the_game_that_the_mailbox_starts_again(open_club, backup, trust_from, loss):
    club = open_club(policy=Policy(trust_from=trust_from))
    alice = club.player("alice")
    back_up(club.app.database, backup)
    mailbox = [alice.sends("new zendo"), alice.replies("0110011001"), alice.sends("experiment 1001100110")]
    club.wait(hours=1)
    restore_club(club, backup, loss)
    seen = len(alice.mails)
    for raw in mailbox:
        club.deliver(raw)
    for mail in alice.mails[seen:]:
        alice.replies("confirm", to=mail)
    number = 2 if loss == "none" else 1
    assert len(table(club, number)) == 2
    assert any("answer.lost" in mail.ids for mail in alice.mails) == (loss == "none")
    alice.replies("0110011001", to=latest(alice, number))
    assert len(table(club, number)) == 3


def test_bans_erasures_and_replaced_keys_carry_over(duel, backup):
    club, alice, bob = duel
    zelda, quiet, eve = club.players("zelda", "quiet", "eve")
    club.start("new quantum", zelda, eve)
    quiet.sends("help")
    back_up(club.app.database, backup)
    leaked = alice.last_mail
    alice.replies("board", headers={"Cc": bob.address})
    mailbox = [zelda.sends("new zendo"), zelda.replies("forget me"), zelda.replies("confirm")]
    confirmed(quiet, "forget me")
    moderation.ban(club.app, eve.address)
    club.poll()
    before = counts(zelda, quiet, eve)
    restore_club(club, backup)
    for raw in mailbox:
        club.deliver(raw)
    eve.sends("help")
    alice.replies("resign", to=leaked)
    assert counts(zelda, quiet, eve) == before
    assert [club.show(number)["status"] for number in (1, 2)] == ["playing", "finished"]
    stored = b"".join(file.read_bytes() for file in club.config.data_dir.glob("mailgame.db*")).lower()
    assert b"zelda" not in stored and b"quiet@" not in stored


def test_an_erasure_in_an_unrelated_database_erases_nobody(duel, backup):
    club, alice, _ = duel
    back_up(club.app.database, backup)
    club.app.close()
    shutil.rmtree(club.config.data_dir)
    club.app = App(club.config, clock=lambda: club.now, outlet=club.outlet)
    confirmed(club.player("zelda"), "forget me")
    restore_club(club, backup)
    club.poll()
    assert club.show(1)["waiting_for"] == [alice.address]


def test_a_backup_of_format_1_is_restored_over_a_database_of_format_1(club):
    club.app.close()
    shutil.copyfile(FORMAT_1, club.config.data_dir / "mailgame.db")
    assert restore(FORMAT_1, club.config.data_dir).was_read
    club.app = App(club.config, clock=lambda: club.now, outlet=club.outlet)
    club.now += 86400
    club.poll()
    alice = club.player("alice")
    running = club.app.database.value("SELECT count(*) FROM members WHERE running AND player = 1")
    assert running > 5 and len(alice.mails) >= running
    assert all("event.restored" in mail.ids for mail in alice.mails)


def test_a_plan_that_may_have_been_cancelled_is_not_played(duel, backup):
    club, alice, bob = duel
    alice.replies("1-5\nnext 7-8")
    back_up(club.app.database, backup)
    alice.replies("cancel plans")
    restore_club(club, backup)
    club.poll()
    assert "event.plan_undone" in alice.last_mail.ids
    bob.replies("2-3")
    assert list(pairs(club)) == ["X1", "O2"]


def test_a_second_restore_straight_after_the_first_loses_nothing_that_it_carried(duel, backup):
    club, alice, bob = duel
    back_up(club.app.database, backup)
    leaked = alice.last_mail
    alice.replies("board", headers={"Cc": bob.address})
    bob.replies("unsubscribe")
    club.start("new quantum", alice, carol := club.player("carol"))
    before = counts(bob)
    for _ in range(2):
        restore_club(club, backup)
    club.poll()
    alice.replies("resign", to=leaked)
    assert (club.show(1)["status"], counts(bob)) == ("playing", before)
    assert "answer.lost" in carol.last_mail.ids


def test_puzzle_off_outlasts_a_restore(club, backup):
    alice, bob = club.players("alice", "bob")
    for player in (alice, bob):
        confirmed(player, "puzzle daily")
    back_up(club.app.database, backup)
    confirmed(alice, "puzzle off")
    restore_club(club, backup)
    club.poll()
    before = counts(alice, bob)
    club.wait(days=2)
    assert len(bob.mails) - before[1] > 1 >= len(alice.mails) - before[0]


def test_the_mailbox_does_not_invite_a_forgotten_address_again(club, backup):
    alice, zelda = club.players("alice", "zelda")
    back_up(club.app.database, backup)
    invitation = alice.sends(f"new quantum with {zelda.address}")
    alice.replies("confirm")
    other = club.player("grizelda").sends("help")
    moderation.forget(club.app, zelda.address)
    restore_club(club, backup)
    club.deliver(invitation)
    assert left_of(club, " zelda@") == []
    club.deliver(other)
    assert counts(zelda, club.player("grizelda")) == [1, 2]
