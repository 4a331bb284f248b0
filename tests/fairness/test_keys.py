"""A key opens one seat, while it is secret; and what is private stays so."""

import codecs

import pytest

from mailgame.app import App, moderation
from mailgame.core.config import Config, Deliver, Policy
from mailgame.testing import write_mail
from mailgame.transport.arrival import Arrival
from mailgame.transport.maildir import MaildirOutlet
from tests.support.playing import EVEN, bounce_of, confirmed, counts, key_of, latest, left_of, pairs, told

FAILED = {"Authentication-Results": "mx.example.org; spf=fail; dmarc=fail header.from=example.org"}


@pytest.mark.parametrize(("days", "works"), [(29, True), (31, False)])
def test_a_key_lapses_30_days_after_its_game(duel, days, works):
    club, alice, _ = duel
    alice.replies("resign")
    old = alice.last_mail
    club.wait(days=days)
    alice.replies("name Mallory\nunsubscribe", to=old)
    assert ("confirm.subject" not in alice.last_mail.ids) == works
    assert works or "trust.former_key" in alice.last_mail.ids


def test_the_owner_of_a_lapsed_key_can_still_confirm_and_come_back(duel):
    club, alice, bob = duel
    alice.replies("resign")
    old = alice.last_mail
    alice.replies("unsubscribe")
    club.wait(days=40)
    before = counts(alice)
    alice.sends("games")
    assert counts(alice) == before
    alice.replies("rematch", to=old)
    alice.replies("confirm")
    assert "settings.resumed" in alice.last_mail.ids and "position.invited" in bob.last_mail.ids


def test_a_spent_request_proves_nothing(duel):
    _, alice, _ = duel
    alice.sends("games")
    request = alice.last_mail
    alice.replies("confirm")
    alice.replies("unsubscribe", to=request)
    assert "confirm.subject" in alice.last_mail.ids


@pytest.mark.parametrize(
    "copied", [{"Cc": "bob@example.org"}, {"To": "bob@example.org", "Delivered-To": "games@example.org"}]
)
def test_a_reply_that_went_to_others_is_played_and_its_key_is_replaced(duel, copied):
    club, alice, bob = duel
    seen = alice.last_mail
    alice.replies("1-5", headers=copied)
    fresh = alice.last_mail
    assert list(pairs(club)) == ["X1"] and key_of(fresh) != key_of(seen)
    assert "trust.key_replaced" in fresh.ids and "bob@example.org" in fresh.text and "trust.seen_hand" in fresh.ids
    alice.replies("resign", to=seen)
    assert club.show(1)["status"] == "playing"
    bob.replies("2-3")
    alice.replies("8-9")
    assert list(pairs(club)) == ["X1", "O2", "X3"]
    club.wait(hours=26)
    assert club.show(1)["winners"] == [alice.address], "the clocks follow the new key"


def test_a_copy_to_oneself_replaces_nothing(duel):
    _, alice, _ = duel
    seen = alice.last_mail
    alice.replies("1-5", headers={"Cc": alice.address})
    assert key_of(alice.last_mail) == key_of(seen)


def test_a_universe_is_told_that_its_law_was_seen(club):
    hugh, alice = club.players("hugh", "alice")
    hugh.sends(EVEN.replace("zendo", "zendo with alice@example.org"), headers={"Cc": alice.address})
    assert "new.secret_seen" in hugh.last_mail.ids and "alice@example.org" in told(hugh)
    seen = hugh.last_mail
    hugh.replies("hmm", headers={"Cc": alice.address})
    hugh.replies("confirm", to=seen)
    assert alice.mails == []
    hugh.replies("confirm", to=hugh.mails[1])
    hugh.replies("board", headers={"Cc": alice.address})
    assert "trust.seen_setup" in hugh.last_mail.ids


@pytest.mark.parametrize(
    "typed", ["resign", "end", "unsubscribe", "name Mallory", "draw", "new cat with eve@example.org"]
)
def test_after_a_dmarc_failure_a_key_moves_but_does_nothing_grave(open_club, typed):
    club = open_club(deliver=Deliver(authserv=("other.example.org", "mx.example.org")))
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("1-5\nsay hello", headers=FAILED)
    assert list(pairs(club)) == ["X1"]
    before = club.mail_count
    alice.replies(typed, headers=FAILED)
    assert (
        "confirm.subject" in alice.last_mail.ids
        and "trust.disowned" in alice.last_mail.ids
        and club.mail_count == before + 1
    )
    alice.replies("confirm", headers=FAILED)
    assert "confirm.subject" not in alice.last_mail.ids


def test_an_address_does_not_give_away_whose_it_is(club):
    alice, work, eve = club.players("alice", "work", "eve")
    confirmed(alice, "name Zuleika\nalias work@example.org")
    work.replies("confirm")
    eve.sends("new quantum")
    game = eve.last_mail
    for address in (alice.address, work.address):
        for typed in ("block {}", "unblock nobody", "unblock Zuleika", "unblock {}"):
            eve.replies(typed.format(address), to=game)
            assert ("answer.not_done" in eve.last_mail.ids) == ("{}" not in typed)
    eve.replies("new cat with work@example.org", to=game)
    alice.replies("decline")
    eve.replies("history\ngames")
    assert [
        mail for mail in eve.mails if "Zuleika" in mail.subject + mail.text and "answer.not_done" not in mail.ids
    ] == []
    club.wait(days=1)
    club.start("new quantum", eve, alice)
    assert "Zuleika" in told(eve)


@pytest.mark.parametrize("law_at_new", [True, False])
def test_forget_me_leaves_no_byte_behind(club, law_at_new):
    zelda, alice, second = club.players("zelda", "alice", "zsecond")
    setup = "law: It looks like a xylophone.\nsucceeds: a ladder\nfails: a ball"
    if law_at_new:
        club.start(f"new zendo anything\n{setup}", zelda, alice)
    else:
        confirmed(alice, "new zendo anything universe=zelda@example.org")
        zelda.replies("accept")
        zelda.replies(setup)
    zelda.replies("say I live in Zanzibar")
    alice.replies("experiment a drum\n\nblock zelda@example.org\nunblock zelda@example.org\nblock zelda@example.org")
    club.deliver(bounce_of(zelda.last_mail, "5.2.2", "552 zelda@example.org is full"))
    second.replies("board", to=latest(zelda, 1))
    words = ("zelda", "zsecond", "xylophone", "zanzibar")
    assert left_of(club, *words) == list(words)
    zelda.replies("forget me", to=latest(zelda, 1))
    zelda.replies("confirm")
    assert "settings.forgotten" in zelda.last_mail.ids and left_of(club, *words) == []
    alice.replies("history")
    assert "a ladder" in told(alice)


def test_forgetting_one_player_spares_another_who_answered_their_mail(duel):
    club, alice, bob = duel
    bob.replies("1-5", to=alice.last_mail)
    moderation.forget(club.app, alice.address)
    assert club.show(1)["winners"] == [bob.address]


def test_forget_reaches_the_maildir(duel):
    club, alice, bob = duel
    maildir = MaildirOutlet(club.config.data_dir / "outgoing")
    for mail in (*alice.mails, *bob.mails):
        maildir.send(mail["To"], mail.raw)
    moderation.forget(club.app, alice.address)
    assert left_of(club, alice.address, bob.address) == [bob.address]
    assert len(list(club.config.data_dir.glob("outgoing/new/*"))) == len(bob.mails)


def test_a_spoiler_shows_no_digit(club):
    hugh, alice = club.players("hugh", "alice")
    club.start("new zendo\nlaw: it starts with 101", hugh, alice)
    hugh.replies("end")
    alice.replies("spoiler")
    (line,) = [line for line in told(alice).splitlines() if "ROT13" in line and "“" in line]
    assert "one zero one" in codecs.decode(line, "rot13") and "101" not in line


def test_the_farewell_in_the_maildir_names_nobody(tmp_path):
    with App(Config(data_dir=tmp_path, policy=Policy(trust_from=True))) as app:
        for typed in ("new quantum", "forget me", "confirm"):
            app.take([Arrival(write_mail("Zelda <zelda@example.org>", app.config.address, "", typed), "deliver")])
            app.poll()
        (farewell,) = tmp_path.glob("outgoing/new/*")
        assert "You are forgotten" in farewell.read_text() and left_of(app, "zelda") == []


def test_forget_reaches_what_waits_for_anothers_yes_or_confirm(club):
    alice, zelda = club.players("alice", "zelda")
    zelda.sends("help")
    alice.sends("new quantum", headers={"Cc": zelda.address})
    alice.sends("new quantum with Zelda@example.org")
    moderation.forget(club.app, zelda.address)
    assert left_of(club, zelda.address) == []
    alice.replies("confirm")
    assert alice.last_mail.game is None


def test_forget_spares_a_request_that_names_a_longer_address(club):
    alice, zelda, grizelda = club.players("alice", "zelda", "grizelda")
    zelda.sends("help")
    alice.sends(f"new quantum with {grizelda.address}")
    moderation.forget(club.app, zelda.address)
    alice.replies("confirm")
    assert grizelda.last_mail.game == 1
