"""A full disk and a locked database are nobody's fault: they are named, and retried for as long as they last."""

import os
import smtplib
import sqlite3
from contextlib import closing, contextmanager

import pytest

from mailgame.app.quarantine import MOST_DEATHS
from tests.support.intake import eventually


@contextmanager
def locked(office):
    with closing(sqlite3.connect(office.data / "mailgame.db", isolation_level=None, timeout=60)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("full", [{"file_limit": 4_000}, {"file_limit": 40_000}, {"pages_full": True}], ids=str)
def test_deliver_on_a_full_disk_asks_the_mail_server_to_try_again(office, full):
    office.poll()
    mail = office.mail("alice", "help\n\n" + "> padding\n" * 10_000)
    code, output = office.run("deliver", stdin=mail, **full)
    assert code == os.EX_TEMPFAIL and "full" in output and output.count("\n") == 1
    assert office.marks() == []
    office.deliver(mail)
    assert len(office.mails("alice")) == 1


@pytest.mark.parametrize("full", [{"file_limit": 33_000}, {"pages_full": True}], ids=str)
def test_a_full_disk_never_sets_a_mail_aside(office, full):
    office.take(office.mail("alice", "new quantum"))
    for _ in range(4):
        code, output = office.run("poll", **full)
        assert code == 1 and "full" in output and output.count("\n") == 1
    office.poll()
    assert office.rows("SELECT status, attempts FROM inbox") == [("done", 1)]
    assert [mail.game for mail in office.mails("alice")] == [1]


def test_nor_does_a_full_disk_that_a_game_meets(office):
    office.take(office.mail("alice", "new trap"))
    assert office.run("poll", environment={"TRAP": "full"}) == (1, "Error: No space left on device.\n")
    office.poll()
    assert office.marks() == ["done"]


def test_a_locked_database_is_named_and_never_sets_a_mail_aside(office):
    office.take(office.mail("alice", "help"))
    with locked(office):
        code, output = office.run("deliver", stdin=office.mail("bob", "help"), patience=0.01)
        assert code == os.EX_TEMPFAIL and "locked" in output
        for _ in range(MOST_DEATHS + 1):
            code, output = office.run("poll", patience=0.01)
            assert code == 1 and "locked" in output
    office.poll()
    assert office.rows("SELECT status, attempts FROM inbox") == [("done", 1)]


def test_a_short_lock_is_waited_for(office):
    office.poll()
    with locked(office):
        delivery = office.start("deliver", stdin=office.mail("alice", "help"))
        assert office.run("show", "1")[1].startswith("Error: There is no game 1"), "reading goes on"
        assert delivery.poll() is None
    assert (delivery.wait(), len(office.mails("alice"))) == (0, 1)


def test_an_answer_whose_sending_cannot_be_noted_is_not_sent_over_and_over(office):
    office.poll()
    office.take(office.mail("alice", "help"))
    with office.app() as app:
        app.play()
    with locked(office):
        for _ in range(2):
            with office.app() as app, pytest.raises(Exception, match="locked"):
                app.database.rows("PRAGMA busy_timeout = 1")
                app.send()
    assert office.relay.mails == []
    office.poll()
    assert len(office.relay.mails) == 1


def test_serve_puts_senders_off_while_the_database_is_locked_and_then_goes_on(office):
    office.configure("[listen]\nport = 0\n")
    server, mail = office.serve(patience=1, pause=0.1), office.mail("alice", "help")
    with locked(office), pytest.raises(smtplib.SMTPDataError) as refusal:
        office.send_by_smtp(mail)
    assert refusal.value.smtp_code == 451
    office.send_by_smtp(mail)
    eventually(lambda: office.mails("alice"))
    assert server.poll() is None and "locked" in server.output
