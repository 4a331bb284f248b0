"""Mail that gets no answer, the backstops, and a player's right to be left alone."""

import pytest

from mailgame.core.config import Config
from mailgame.testing import TestClub, write_mail
from mailgame.transport.arrival import Arrival
from tests.support.playing import bounce_of, counts, pairs, told

SERVER = "games@example.org"


@pytest.mark.parametrize(
    "headers", [{"Auto-Submitted": "auto-replied"}, {"Precedence": "bulk"}, {"List-Unsubscribe": "<a:b>"}]
)
def test_automatic_mail_is_neither_played_nor_answered(club, headers):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("1-5", headers=headers)
    assert (pairs(club), len(alice.mails)) == ({}, 1)


@pytest.mark.parametrize(
    ("more", "headers"),
    [(" at https://example.org/cruise", {}), (". It is free" * 50, {}), ("", {"To": "", "Delivered-To": SERVER})],
    ids=["link", "long", "blind copy"],
)
def test_an_advert_gets_nothing_and_leaves_no_record(club, more, headers):
    club.player("spammer").sends(f"You have won a cruise, write back today{more}", subject="Good news", headers=headers)
    assert club.mail_count == 0
    assert club.app.database.value("SELECT count(*) FROM players") == 0


def test_junk_needs_a_key_until_someone_moves_it_to_the_inbox(club):
    alice = club.player("alice")
    raw = write_mail(alice.mailbox, SERVER, "help", "")
    for junk, answers in ((True, 0), (False, 1), (False, 1)):
        club.app.take([Arrival(raw, "imap", junk=junk)])
        club.poll()
        assert len(alice.mails) == answers


def test_a_responder_that_marks_nothing_as_automatic_falls_silent(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    for _ in range(14):
        alice.replies("Your note has reached our team and will be read in due course.")
    assert len(alice.mails) == 11
    assert "limits.last_idle" in alice.last_mail.ids
    alice.replies("1-5")
    assert len(alice.mails) == 12


def test_two_servers_made_to_write_to_each_other_fall_silent(tmp_path):
    with TestClub(tmp_path / "a") as one, TestClub(tmp_path / "b", config=Config("other@example.org")) as two:
        one.player("other").sends("help")
        two.deliver(one.player("other").last_mail.raw)
        assert (one.mail_count, two.mail_count) == (1, 0)


def test_an_unproven_address_gets_five_mails_a_day(wary_club):
    victim = wary_club.player("victim")
    for _ in range(8):
        victim.sends("new zendo")
    assert len(victim.mails) == 5
    assert "limits.last_unproven" in victim.last_mail.ids
    assert wary_club.app.database.value("SELECT count(*) FROM matches") == 5
    victim.replies("board")
    assert len(victim.mails) == 6


def test_forged_mail_cannot_use_up_a_players_answers(wary_club):
    alice = wary_club.player("alice")
    alice.sends("new quantum")
    alice.replies("board")
    turn = alice.last_mail
    for _ in range(25):
        alice.sends("resign")
    assert len(alice.mails) == 22
    alice.replies("1-5", to=turn)
    assert "X1" in told(alice)


def test_past_300_answers_moves_are_played_and_told_the_next_day(club):
    alice = club.player("alice")
    alice.sends("format text\nnew quantum")
    for _ in range(299):
        alice.sends("back")
    assert "limits.last_answer" in alice.last_mail.ids
    alice.replies("1-5", to=alice.mails[0])
    assert (len(alice.mails), list(pairs(club))) == (300, ["X1", "O2"])
    club.wait(days=1)
    assert "O2" in told(alice)


def test_a_host_may_invite_a_stranger_once_a_day_and_sends_no_reminder(club):
    alice, bob = club.players("alice", "bob")
    alice.sends("new quantum with bob@example.org")
    alice.sends("new cat with bob@example.org")
    assert "new.invited_today" in alice.last_mail.ids
    club.wait(days=3)
    assert len(bob.mails) == 1
    assert club.show(1)["status"] == "abandoned"


def test_repeated_bounces_pause_an_address_until_it_writes_again(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    for _ in range(2):
        alice.replies("say hello")
        club.deliver(bounce_of(bob.last_mail))
    before = len(bob.mails)
    alice.replies("1-5")
    assert len(bob.mails) == before
    bob.replies("board")
    assert "X1 in 1-5" in told(bob)


def test_unsubscribe_stops_all_mail_but_not_the_clock(wary_club):
    alice, bob, carol = wary_club.players("alice", "bob", "carol")
    wary_club.start("new quantum", alice, bob)
    bob.follows(bob.last_mail["List-Unsubscribe"].strip("<> "))
    assert "settings.unsubscribed" in bob.last_mail.ids
    before = counts(bob)
    alice.replies("1-5")
    bob.sends("help")
    carol.sends("new cat with bob@example.org")
    carol.replies("confirm")
    wary_club.wait(days=8)
    assert counts(bob) == before
    assert wary_club.show(1)["winners"] == [alice.address]
    bob.replies("games")
    assert "settings.resumed" in bob.last_mail.ids


def test_block_stops_a_players_talk_and_invitations(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    bob.replies("block alice")
    before = counts(bob)
    alice.replies("say you will lose")
    alice.sends("new cat with bob@example.org")
    assert counts(bob) == before
    bob.replies("history\nunblock Alice")
    assert "you will lose" in told(bob)
    alice.sends("game 1\nsay sorry")
    assert "sorry" in told(bob)


def test_forget_me_is_confirmed_and_erases_the_player(club):
    alice, zelda = club.players("alice", "zelda")
    club.start("new quantum", alice, zelda)
    zelda.replies("say my private remark")
    zelda.replies("forget me")
    assert club.show(1)["status"] == "playing"
    zelda.replies("confirm")
    assert "settings.forgotten" in zelda.last_mail.ids
    assert club.show(1)["winners"] == [alice.address]
    club.wait(days=2)
    database = club.app.database
    dump = "\n".join(line for line in database.connection.iterdump()).lower()
    assert "zelda" not in dump
    assert "private remark" not in dump
    alice.replies("history")
    assert "A former player" in told(alice)
