"""A clock runs only against a player who was told."""

import pytest

from mailgame.app.health import health
from mailgame.core.config import Smtp
from mailgame.core.durations import DAY, HOUR
from mailgame.testing import write_reply
from mailgame.transport.way_out import open_outlet
from tests.support.intake import config_with
from tests.support.playing import bounce_of, confirmed, counts, opening, pairs, told
from tests.support.smtp import HANG_UP, Relay


def status(club):
    return club.show(1)["status"]


def problems(club):
    return " ".join(health(club.app)["problems"])


def bounce_everything(club, player, hours, *code):
    """Returns how many mails came back, the latest that the player already has included."""
    bounced = len(player.mails) - 1
    first = bounced
    for _ in range(hours):
        while bounced < len(player.mails):
            club.deliver(bounce_of(player.mails[bounced], *code))
            bounced += 1
        club.wait(hours=1)
    return bounced - first


@pytest.fixture
def duel(club):
    """The usual one, but in plain text, since pictures would take most of these tests' time."""
    alice, bob = club.players("alice", "bob")
    confirmed(alice, "new quantum deadline=1d with bob@example.org\nformat text")
    bob.replies("format text\naccept")
    return club, alice, bob


@pytest.fixture
def relay(duel, monkeypatch):
    """The duel's mail goes through a real relay from now on."""
    club = duel[0]
    keep = club.outlet.send
    with Relay() as server, open_outlet(config_with(server.config_text())) as outlet:
        monkeypatch.setattr(club.outlet, "send", lambda to, raw: (outlet.send(to, raw), keep(to, raw)))
        yield server


@pytest.mark.parametrize(
    "code",
    [
        ("5.1.90", "550 5.1.90 You have reached your daily limit for message recipients"),
        ("5.1.8", "550 5.1.8 Access denied, bad outbound sender"),
        ("5.7.236", ""),
        ("5.0.0", "550 5.7.233 Your tenant has exceeded its daily limit"),
        ("5.2.2", "552 5.2.2 Mailbox full"),
    ],
)
def test_a_bounce_that_is_not_about_the_address_holds_the_clock_and_the_position_is_sent_again(duel, code):
    club, alice, bob = duel
    alice.replies("say good luck\n1-5")
    tries = bounce_everything(club, bob, 4 * 24, *code)
    assert 4 < tries < 16, "it backs off"
    assert status(club) == "playing"
    assert (code[1] or code[0]) in problems(club)
    assert "Mail to Bob is not getting through" in opening(alice)
    assert "X1 in boxes 1 and 5" in bob.mails[-tries + 1].text and "good luck" in bob.mails[-tries + 1].text
    club.wait(hours=13)
    assert "X1 in 1-5" in told(bob)
    bob.replies("2-3")
    assert list(pairs(club)) == ["X1", "O2"] and problems(club) == ""


def test_the_clock_starts_afresh_with_the_mail_that_gets_through(duel):
    club, alice, bob = duel
    alice.replies("1-5")
    club.wait(hours=10)
    club.deliver(bounce_of(bob.last_mail, "5.7.1"))
    club.wait(hours=24)
    assert status(club) == "playing"
    club.wait(hours=3)
    assert club.show(1)["winners"] == [alice.address]


def test_bouncing_only_the_reminder_gains_no_time(duel):
    club, alice, bob = duel
    club.wait(hours=17)
    assert "position.reminder" in alice.last_mail.ids
    club.deliver(bounce_of(alice.last_mail, "5.7.1"))
    club.wait(hours=9)
    assert club.show(1)["winners"] == [bob.address]


@pytest.mark.parametrize("fate", ["bounced", "unsent"])
def test_the_clock_waits_for_the_refusal_of_a_late_move_to_arrive(duel, relay, fate):
    club, alice, _ = duel
    club.wait(hours=23, minutes=45)
    relay.faults = {alice.address: "451 4.3.0 Not now"} if fate == "unsent" else {}
    alice.replies("1-9")
    if fate == "bounced":
        club.deliver(bounce_of(alice.last_mail, "5.1.90"))
    club.wait(minutes=20)
    relay.faults.clear()
    club.wait(hours=1)
    alice.replies("1-5")
    assert list(pairs(club)) == ["X1"]


def test_a_new_deadline_starts_no_clock_for_one_who_was_not_told(duel, monkeypatch):
    club, alice, bob = duel
    alice.replies("1-5")
    club.deliver(bounce_of(bob.last_mail, "5.1.90"))
    monkeypatch.setattr(club.app, "send", lambda **_: None)
    alice.replies("set deadline=2h")
    assert club.app.database.rows("SELECT sent_at FROM asks") == [(None,)]


def test_the_others_are_told_once_of_a_dead_address_and_its_clock_runs(duel):
    club, alice, bob = duel
    alice.replies("1-5")
    bounce_everything(club, bob, 26, "5.0.0", "550 5.1.1 No such user")
    assert sum("event.unreachable" in mail.ids for mail in alice.mails) == 1
    assert club.show(1)["winners"] == [alice.address] and problems(club) == ""


def test_only_the_host_hears_of_a_mistyped_invitation(club):
    hugh, alice, typo = club.players("hugh", "alice", "typo")
    confirmed(hugh, "new zendo with alice@example.org typo@example.org")
    alice.replies("accept")
    before = counts(alice)
    club.deliver(bounce_of(typo.last_mail))
    assert "Typo cannot be reached" in opening(hugh) and counts(alice) == before


def test_an_invitation_that_never_gets_through_is_given_up(club):
    alice, bob = club.players("alice", "bob")
    confirmed(alice, "new quantum deadline=1d with bob@example.org")
    assert bounce_everything(club, bob, 6 * 24, "5.7.1") == 8
    assert status(club) == "abandoned"


@pytest.mark.parametrize("reply", ["550 5.4.6 Unusual sending activity", "550 Not now, try later", "554 5.7.1 No"])
def test_a_refusal_that_is_not_about_the_address_holds_the_clock_and_no_other_mail(duel, relay, reply):
    club, alice, bob = duel
    relay.faults[bob.address] = reply
    before = len(bob.mails)
    alice.replies("1-5")
    assert "X1" in told(alice) and reply in problems(club)
    club.wait(days=7)
    assert (status(club), len(bob.mails)) == ("playing", before)
    relay.faults.clear()
    club.wait(hours=13)
    bob.replies("2-3")
    assert list(pairs(club)) == ["X1", "O2"]


@pytest.mark.parametrize("reply", ["550 5.1.1 User unknown", "550 No such user", "550 Mailbox unavailable"])
def test_a_refusal_of_the_address_starts_the_clock_and_is_told(duel, relay, reply):
    club, alice, bob = duel
    relay.faults[bob.address] = reply
    alice.replies("1-5")
    assert "Bob cannot be reached" in opening(alice)
    club.wait(hours=26)
    assert club.show(1)["winners"] == [alice.address]


@pytest.mark.parametrize("reply", ["550 5.4.5 Daily sending limit exceeded", "421 4.7.0 Closing", HANG_UP])
def test_one_mail_that_always_looks_like_an_outage_does_not_stop_the_rest(duel, relay, reply):
    club, alice, bob = duel
    relay.faults[bob.address] = reply
    with pytest.raises(Exception, match="SMTP server"):
        alice.replies("1-5")
    carol = club.player("carol")
    carol.sends("help")
    assert "X1" in told(alice) and len(carol.mails) == 1


def test_a_mail_that_a_filter_always_refuses_is_replaced_by_the_bare_position(duel, relay, monkeypatch):
    club, alice, bob = duel
    send = club.outlet.send

    def filtered(to, raw):
        relay.faults = {"DATA": "554 5.7.1 Spam"} if to == bob.address and b"pills" in raw else {}
        send(to, raw)

    monkeypatch.setattr(club.outlet, "send", filtered)
    alice.replies("say cheap pills\n1-5")
    club.wait(hours=12)
    assert "X1 in 1-5" in told(bob) and "1 mail set aside" in problems(club)


@pytest.mark.parametrize("fast", [30 * DAY, 5 * HOUR])
def test_mail_sent_while_the_machines_clock_was_fast_does_not_stop_later_mail(open_club, fast):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=300, per_minute=30))
    club.poll()
    club.now += fast
    for number in range(31):
        club.player(f"early{number}").sends("help")
    club.now -= fast
    club.wait(minutes=2)
    club.player("late").sends("help")
    assert club.mail_count == 32 and health(club.app)["sent_in_last_day"] == 32


@pytest.mark.parametrize("wrong_by", [365 * DAY, 2 * DAY, -365 * DAY])
def test_one_poll_at_the_wrong_time_moves_no_deadline_and_prunes_nothing(duel, wrong_by):
    club, alice, bob = duel
    alice.sends("name Al")
    request = alice.last_mail
    club.wait(hours=10)
    kept = club.app.database.rows("SELECT id FROM raw_mail")
    club.now += wrong_by
    club.poll()
    club.now -= wrong_by
    club.wait(hours=12)
    assert status(club) == "playing" and club.app.database.rows("SELECT id FROM raw_mail") == kept
    club.wait(hours=5)
    assert club.show(1)["winners"] == [bob.address]
    alice.replies("confirm", to=request)
    assert "settings.name" in alice.last_mail.ids and "“Al”" in told(alice)


def test_a_turn_that_began_under_a_fast_clock_has_its_day_and_no_more(duel):
    club, alice, _ = duel
    club.now += 90 * DAY
    alice.replies("1-5")
    club.now -= 90 * DAY
    club.wait(hours=23)
    assert status(club) == "playing"
    club.wait(hours=4)
    assert club.show(1)["winners"] == [alice.address]


@pytest.mark.parametrize(("written_on_day", "invited"), [(6, True), (8, False)])
def test_a_confirm_counts_by_when_it_was_sent_if_the_server_was_down(club, written_on_day, invited):
    alice, bob = club.players("alice", "bob")
    alice.sends("new quantum with bob@example.org")
    answer = write_reply(alice.last_mail, alice.mailbox, "confirm", date=club.now + written_on_day * DAY)
    club.now += 40 * DAY
    club.deliver(answer)
    assert bool(bob.mails) == invited


@pytest.mark.parametrize(
    "said",
    [
        "550 Your account has been disabled",
        "550 Invalid address in From header",
        "550 5.2.1 Daily sending limit reached",
        "550 Helo command rejected: Host not found",
        "550 Too many invalid recipients",
    ],
)
def test_words_about_the_sender_do_not_blame_the_recipient(duel, said):
    club, alice, bob = duel
    alice.replies("1-5")
    bounce_everything(club, bob, 27, "5.0.0", said)
    assert status(club) == "playing" and said in problems(club)


def test_after_a_late_bounce_the_clock_runs_from_the_mail_that_did_arrive(duel):
    club, alice, bob = duel
    alice.replies("1-5")
    turn = bob.last_mail
    club.wait(hours=20)
    assert "position.reminder" in bob.last_mail.ids
    club.deliver(bounce_of(turn, "5.7.705"))
    club.wait(hours=19)
    assert status(club) == "playing"
    club.wait(hours=4)
    assert club.show(1)["winners"] == [alice.address]


@pytest.mark.parametrize("spared", [0, 1], ids=["all", "all but the latest"])
def test_bounces_hold_a_turn_for_three_weeks_at_most(duel, spared):
    club, alice, bob = duel
    bounced = len(bob.mails)
    alice.replies("1-5")
    for day in range(24):
        assert day > 20 or status(club) == "playing"
        for _ in range(6):
            while bounced < len(bob.mails) - spared:
                club.deliver(bounce_of(bob.mails[bounced], "5.2.2"))
                bounced += 1
            club.wait(hours=4)
    assert club.show(1)["winners"] == [alice.address]
    assert sum("event.unreachable" in mail.ids for mail in alice.mails) == 1


def test_one_who_blocks_an_opponent_hears_of_their_turn_and_no_talk(duel):
    club, alice, bob = duel
    bob.replies("block Alice")
    before = len(bob.mails)
    alice.replies("say you will lose\n1-5")
    alice.replies("say hurry up")
    assert len(bob.mails) == before + 1 and "games.your_turn" in bob.last_mail.ids
    club.wait(hours=17)
    assert "position.reminder" in bob.last_mail.ids
    assert not any(talk in mail.text for mail in bob.mails for talk in ("you will lose", "hurry up"))


@pytest.mark.parametrize("is_full", [False, True])
def test_a_turn_that_bounced_in_an_outage_goes_once_other_mail_gets_through(duel, is_full):
    club, alice, bob = duel
    carol = club.player("carol")
    carol.sends("new quantum")
    alice.replies("1-5")
    bounce_everything(club, bob, 22, "5.1.90")
    tried = len(bob.mails)
    for _ in range(12):
        carol.replies("board")
        club.wait(minutes=20)
        assert len(bob.mails) == tried + 1
        if is_full:
            club.deliver(bounce_of(bob.last_mail, "5.2.2"))
