"""Nobody can take more than their share: of the worker, the quota, other people's time or the disk."""

import re
from collections import Counter
from random import Random

import pytest

from mailgame.club.shares.quota import Quota
from mailgame.club.stages import bots
from mailgame.core.config import Smtp
from mailgame.mail.player_client import write_reply
from mailgame.store import Account, Priority
from mailgame.testing import TestClub, write_mail
from mailgame.transport.arrival import Arrival
from tests.support.playing import EVEN, confirmed, counts, latest, opening, pairs, table, told

SERVER = "games@example.org"


def addresses(name, count):
    return " ".join(f"{name}{number}@example.org" for number in range(count))


def invited(club, name):
    return sum(len(mails) for address, mails in club.outlet.by_address.items() if address.startswith(name))


def take(club, name, typed):
    club.app.take([Arrival(write_mail(f"{name}@example.org", SERVER, "", typed, date=club.now), "deliver")])


@pytest.fixture
def slow_bots(monkeypatch):
    """Two moves of a bot use up a slice."""
    ticks = iter(range(10**9))
    monkeypatch.setattr(bots.time, "thread_time", lambda: next(ticks) * bots.BOT_SLICE * 0.6)


def steps(club):
    return [count for (count,) in club.app.database.rows("SELECT json_extract(body, '$.steps') FROM matches")]


def test_bots_work_in_slices_behind_waiting_mail_and_hosts_take_turns(club, slow_bots):
    eve, dan, bob = club.players("eve", "dan", "bob")
    confirmed(eve, "format text\n" + "new cat bots=3 easy rounds=1 playing=no\n" * 3)
    dan.sends("new cat bots=3 easy rounds=1 playing=no")
    assert "position.thinking" in dan.last_mail.ids
    before = steps(club)
    take(club, "bob", "help")
    for _ in range(6):
        assert club.app.think()
    club.app.send()
    gained = [now - then for now, then in zip(steps(club), before, strict=True)]
    assert (gained, len(bob.mails)) == ([6, 0, 0, 6], 1)
    club.wait(hours=2)
    assert {club.show(number)["status"] for number in range(1, 5)} == {"finished"}
    assert len(dan.mails) == 2 and "position.play_again" in dan.last_mail.ids


def test_slices_change_neither_the_game_nor_a_players_mail(tmp_path, open_club, request):
    def play(club):
        alice = club.player("alice")
        alice.sends("new cat bots=3 easy")
        for _ in range(3):
            alice.replies(club.show(1, alice)["legal_moves"][0])
        return [mail.text for mail in alice.mails]

    whole = play(open_club())
    request.getfixturevalue("slow_bots")
    with TestClub(tmp_path / "sliced", trust_from=False) as sliced:
        assert play(sliced) == whole


def test_a_poll_sends_as_it_goes(club, monkeypatch):
    for number in range(3):
        take(club, f"player{number}", "help")
    ticks, unplayed = iter(range(10**9)), []
    monkeypatch.setattr("mailgame.app.worker.time.monotonic", lambda: next(ticks) * 0.3)
    query = "SELECT count(*) FROM inbox WHERE status = 'new'"
    monkeypatch.setattr(club.outlet, "send", lambda *_: unplayed.append(club.app.database.value(query)))
    club.app.poll()
    assert len(unplayed) == 3 and unplayed[0] > 0


def test_a_host_has_120_invitations_a_day_and_a_newcomer_does_not_wait(open_club):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=500))
    hugh, nina = club.players("hugh", "nina")
    confirmed(hugh, "\n\n".join(f"new zendo with {addresses(f'guest{line}x', 39)}" for line in range(5)))
    assert (
        invited(club, "guest") == 117
        and "new.too_many_invitations" in hugh.last_mail.ids
        and "limits.invitations_left" in hugh.last_mail.ids
    )
    hugh.replies(f"new zendo with {addresses('more', 4)}")
    assert invited(club, "more") == 0
    nina.sends("new quantum")
    assert nina.last_mail.game
    club.wait(days=1)
    hugh.replies(f"new zendo with {addresses('more', 4)}")
    assert invited(club, "more") == 4


def test_a_host_is_told_how_many_invitations_wait(open_club):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=100))
    hugh, said = club.player("hugh"), 0
    confirmed(hugh, f"new zendo with {addresses('guesta', 30)}")
    assert "limits.invitations_left" in hugh.last_mail.ids
    for name in ("guestb", "guestc"):
        hugh.replies(f"new zendo with {addresses(name, 30)}")
        assert "limits.invitations_left" not in hugh.last_mail.ids
        said += int(re.search(r"(\d+) invitations of 30 must wait", told(hugh))[1])
    assert invited(club, "guest") == 90 - said
    club.wait(hours=26)
    assert invited(club, "guest") == 90


def test_a_solo_player_cannot_spend_what_turns_and_newcomers_need(open_club):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=60))
    alice, bob, nina = club.players("alice", "bob", "nina")
    club.start("new quantum", alice, bob)
    bob.replies("format text\nnew zendo")
    for number in range(70):
        bob.replies(f"experiment 1{number:08b}", to=latest(bob, 2))
    assert len(table(club, 2)) >= 70 and club.app.outbox.waiting() == 1
    assert "limits.share_spent" in bob.last_mail.ids and club.mail_count < 45
    alice.replies("1-5")
    nina.sends("help")
    assert "X1" in told(bob) and len(nina.mails) == 1
    club.wait(hours=27)
    assert "101000101" in latest(bob, 2).text


def test_a_move_that_costs_no_turn_is_answered_however_little_quota_is_left(open_club):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=20))
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    club.start(EVEN, hugh, alice, bob)
    for _ in range(6):
        bob.replies("board")
    assert club.mail_count >= 10
    alice.replies("0011")
    assert "event.known" in alice.last_mail.ids


def test_asking_for_the_board_does_not_reach_the_reserve_or_stop_the_clock(open_club):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=60))
    alice, bob = club.players("alice", "bob")
    club.start("new quantum deadline=6h", alice, bob)
    alice.replies("format text")
    for _ in range(60):
        alice.replies("board")
    club.wait(hours=8)
    assert club.mail_count < 45 and club.show(1)["winners"] == [bob.address] and "you win" in told(bob)


@pytest.mark.parametrize("seed", range(20))
def test_whatever_others_send_a_turn_and_a_first_answer_can_go_at_three_quarters(seed):
    rng, spent = Random(seed), Counter()
    limit = rng.choice([50, 100, 500])
    accounts = [Account(rng.choice([Priority.ANSWER, Priority.CHATTER]), cause) for cause in range(rng.randint(1, 2))]
    accounts.append(Account(Priority.INVITATION, 9))
    while allowed := [account for account in accounts if Quota(limit, spent).allows(account)]:
        spent[rng.choice(allowed)] += 1
    quota = Quota(limit, spent)
    assert limit / 2 <= quota.total <= limit * 3 / 4
    assert all(quota.allows(Account(kind, 99)) for kind in Priority)


@pytest.mark.parametrize("typed", ["new quantum\n" * 50, "new zendo\nresign\nrematch", "new hangman\nname Spam"])
def test_an_unproven_mail_gets_one_short_answer_and_starts_one_game(club, typed):
    victim = club.player("victim")
    victim.sends(typed)
    club.wait(days=2)
    assert len(victim.mails) == 1 and len(told(victim)) < 700
    assert club.app.database.value("SELECT count(*) FROM matches") == 1


def test_what_an_unproven_mail_started_follows_its_confirm(club):
    alice = club.player("alice")
    confirmed(alice, "new quantum\nnew zendo")
    club.wait(minutes=6)
    assert {mail.game for mail in alice.mails} == {None, 1, 2}


def test_repeating_a_page_does_not_lengthen_the_answer(club):
    once, often = club.players("once", "often")
    once.sends("help")
    often.sends("help\n" * 50)
    assert told(often) == told(once)


def test_forged_games_do_not_fill_a_players_allowance(club, monkeypatch):
    monkeypatch.setattr("mailgame.club.seats.seating.MOST_RUNNING_GAMES", 3)
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("format text")
    for _ in range(12):
        alice.sends("new quantum")
    assert "confirm.subject" in alice.last_mail.ids
    alice.replies("new quantum", to=latest(alice, 1))
    assert alice.last_mail.game == 12


@pytest.mark.parametrize(
    "typed",
    [
        "say visit https://spam.example.org/win",
        "new quantum\nsay see www.spam.example.org",
        "new quantum\nCheap pills at spam.example.org/pills, today only",
        "new quantum http://spam.example.org=1",
        "new zendo\ncheck it is HTTP://SPAM.EXAMPLE.ORG",
        "new zendo with first.last@example.org\nlaw: go to spam.example.org",
    ],
)
def test_an_unproven_mail_is_not_echoed_with_its_links(club, typed):
    victim = club.player("victim")
    victim.mailbox = f'"spam.example.org" <{victim.address}>'
    victim.sends(typed)
    (answer,) = victim.mails
    assert "spam.example" not in (answer.subject + answer.text + answer.html).lower()
    assert ("first.last@example.org" in answer.text) == ("first.last" in typed)


def test_a_confirmed_link_reaches_the_table_whole(duel):
    _, alice, bob = duel
    confirmed(alice, "say see https://example.org/rules")
    assert "https://example.org/rules" in told(bob)


def days_until_over(club, each_day):
    for day in range(60):
        if club.show(1)["status"] != "playing":
            return day
        each_day(day)
        club.wait(days=1)
    raise AssertionError("the game never ends")


@pytest.mark.parametrize(("typed", "days"), [("board", 2), ("preview 1-5", 2), ("say wait", 2), ("1-5", 8)])
def test_only_a_held_move_pauses_a_clock_and_only_once(duel, typed, days):
    club, alice, bob = duel
    assert days - 1 <= days_until_over(club, lambda day: day % 3 or alice.sends(typed)) <= days
    assert sum("event.held_up" in mail.ids for mail in bob.mails) == (typed == "1-5")


def test_the_next_decision_may_be_paused_again(duel):
    club, alice, bob = duel
    for mine, his in (("1-5", "2-3"), ("8-9", "4-7")):
        alice.sends(mine)
        request = alice.last_mail
        club.wait(days=2)
        alice.replies("confirm", to=request)
        bob.replies(his)
    assert len(pairs(club)) == 4


def test_away_has_a_budget_in_each_game_and_the_others_are_told(duel):
    club, alice, bob = duel
    alice.replies("away for 2 weeks")
    assert "Alice is away" in opening(bob) and "15 January" in opening(bob)
    assert days_until_over(club, lambda day: day % 10 or alice.replies("away for 2 weeks")) in (31, 32)
    assert any("settings.away_budget" in mail.ids for mail in alice.mails)


def test_moving_does_not_refill_the_budget_but_a_new_game_has_its_own(duel):
    club, alice, bob = duel
    alice.replies("away for 25 days")
    club.wait(days=24)
    alice.replies("1-5")
    bob.replies("2-3")
    alice.replies("away for 20 days")
    club.start("new quantum deadline=1d", alice, bob)
    club.wait(days=8)
    assert [club.show(number)["status"] for number in (1, 2)] == ["finished", "playing"]
    assert "event.away" in latest(bob, 2).ids


def test_no_body_of_ignored_mail_is_kept_and_the_file_shrinks(club):
    before = counts(club.player("eve"))
    for number in range(3):
        club.deliver(write_mail("eve@example.org", "other@example.org", f"No. {number}", "") + b"x" * (6 << 20))
    assert counts(club.player("eve")) == before
    assert sum(file.stat().st_size for file in club.config.data_dir.glob("mailgame.db*")) < 1 << 20


def test_refused_moves_cannot_spend_the_reserve(open_club):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=50))
    alice, bob, eve, dan = club.players("alice", "bob", "eve", "dan")
    club.start("new quantum", alice, bob)
    club.start("new quantum", eve, dan)
    for typed in ["board"] * 25 + ["1-1"] * 35:
        eve.replies(typed)
    alice.replies("1-5")
    assert "X1" in told(bob) and club.mail_count < 40


def test_a_class_of_newcomers_is_answered_while_the_quota_is_idle(open_club):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=100))
    for number in range(60):
        club.player(f"pupil{number}").sends("help")
    assert invited(club, "pupil") == 50


def test_nor_does_a_housemate_stop_the_clock_by_asking_for_the_board(open_club):
    club = open_club(smtp=Smtp("127.0.0.1", daily_limit=80))
    smiths, bob = club.players("smiths", "bob")
    confirmed(smiths, "format text")
    confirmed(smiths, f"I am Tom\nnew quantum deadline=6h with {bob.address}")
    bob.replies("accept")
    club.wait(hours=5)
    for _ in range(45):
        smiths.replies("board")
    assert club.app.outbox.has_waiting()
    club.wait(hours=1, minutes=10)
    assert club.show(1)["winners"] == [bob.address]


def test_in_a_backlog_turns_go_first_and_each_takes_the_answer_to_its_move_along(club, monkeypatch):
    alice, bob, carol, dave = club.players("alice", "bob", "carol", "dave")
    club.start("new quantum", alice, bob)
    club.start("new quantum", carol, dave)
    take(club, "erin", "help")
    for mover in (alice, carol):
        club.app.take([Arrival(write_reply(mover.last_mail, mover.address, "1-5", date=club.now), "deliver")])
    sent = []
    monkeypatch.setattr(club.outlet, "send", lambda recipient, _: sent.append(recipient.partition("@")[0]))
    club.app.play()
    club.app.send()
    assert sent == ["bob", "alice", "dave", "carol", "erin"]
