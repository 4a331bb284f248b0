"""Mail that makes the worker raise or die, by way of the plug-in game in tests/support/trap.py."""

import pytest

from mailgame.app.deaths import Deaths
from mailgame.app.quarantine import MOST_DEATHS
from mailgame.core.durations import DAY, HOUR
from tests.support.nursery import KILLED
from tests.support.playing import opening


def assert_one_apology_and_the_queue_moved_on(office):
    assert office.marks() == ["aside", "done"]
    (apology,) = office.mails("alice")
    assert "Sorry" in apology.text and "xyzzy" not in apology.text and "Traceback" not in apology.text
    assert len(office.mails("bob")) == 1


@pytest.mark.parametrize(("how", "cause"), [("raise", "ValueError: the secret is xyzzy"), ("exit", "SystemExit")])
def test_a_mail_that_raises_is_set_aside_with_its_traceback(office, how, cause):
    bad = office.mail("alice", f"new trap {how}")
    office.take(bad, office.mail("bob", "help"))
    code, output = office.run("poll")
    assert (code, output) == (0, "mail 1 from alice@example.org was set aside; `mailgame queue 1` shows why\n")
    assert cause in office.run("queue", "1")[1]
    office.deliver(bad)
    assert "was set aside" in office.run("retry")[1]
    assert_one_apology_and_the_queue_moved_on(office)
    assert office.rows("SELECT count(*) FROM matches") == [(0,)]


def test_a_mail_that_kills_the_process_three_times_is_set_aside(office):
    office.take(office.mail("alice", "new trap kill"), office.mail("bob", "help"))
    assert [office.run("poll")[0] for _ in range(4)] == [KILLED, KILLED, KILLED, 0]
    assert "died each of the 3 times" in office.run("queue", "1")[1]
    assert_one_apology_and_the_queue_moved_on(office)


def test_a_mail_that_was_only_in_hand_for_three_kills_is_played(office):
    office.take(office.mail("alice", "new quantum"))
    assert [office.run("poll", die_at=2, edges_only=True)[0] for _ in range(3)] == [KILLED] * 3
    office.poll()
    assert office.rows("SELECT status, attempts FROM inbox") == [("done", 4)]
    assert office.rows("SELECT count(*) FROM matches") == [(1,)], "its trial committed nothing"
    assert [mail.game for mail in office.mails("alice")] == [1]


def test_a_mail_that_takes_the_worker_down_with_its_trial_is_still_counted(office):
    office.take(office.mail("alice", "new trap both"), office.mail("bob", "help"))
    Deaths(office.data / "mail.attempts").record(1, MOST_DEATHS - 1)
    assert [office.run("poll")[0] for _ in range(2)] == [KILLED, 0]
    assert_one_apology_and_the_queue_moved_on(office)


def test_the_queue_moves_on_even_if_no_apology_can_be_written(club, monkeypatch):
    club.strict = False
    alice, bob = club.players("alice", "bob")
    with monkeypatch.context() as patch:
        patch.setattr("mailgame.app.desk.Renderer", lambda *_: 1 / 0)
        alice.sends("new quantum")
    bob.sends("help")
    marks = club.app.database.rows("SELECT status, sender, note LIKE '%ZeroDivisionError%' FROM inbox")
    assert marks == [("aside", alice.address, True), ("done", bob.address, False)]
    assert (len(alice.mails), len(bob.mails)) == (0, 1)


def test_a_players_clock_waits_while_their_move_is_set_aside(club, monkeypatch):
    club.strict = False
    alice, bob = club.players("alice", "bob")
    club.start("new quantum deadline=12h", alice, bob)
    with monkeypatch.context() as patch:
        patch.setattr("mailgame.app.worker.receive", lambda *_: 1 / 0)
        alice.replies("1-5")
    assert "Sorry" in opening(alice)
    club.wait(days=2)
    assert club.show(1)["status"] == "playing"


@pytest.mark.parametrize(("how", "deaths"), [("raise", 0), ("kill", 3)])
def test_a_game_whose_clock_goes_wrong_is_put_off_and_holds_up_no_other_mail(office, how, deaths):
    office.deliver(office.mail("alice", "new trap with bob@example.org"))
    office.deliver(office.reply("bob", "accept"))
    office.take(office.mail("carol", "help"))
    sprung = {"ahead": 5 * DAY, "environment": {"TRAP": how}}
    assert [office.run("poll", **sprung)[0] for _ in range(deaths)] == [KILLED] * deaths
    code, output = office.run("poll", **sprung)
    assert code == 0 and "the clocks of game 1 failed" in output and "xyzzy" not in output
    assert len(office.mails("carol")) == 1
    office.poll(**sprung)
    office.poll(ahead=5 * DAY + HOUR + 60)
    assert "position.reminder" in office.mails("alice")[-1].ids
