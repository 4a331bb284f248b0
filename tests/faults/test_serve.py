"""`serve` as a service, and what a command loads."""

import re
import signal
import smtplib
import subprocess
import sys

import pytest

from mailgame.testing import Mail
from tests.support.intake import eventually
from tests.support.playing import key_of

BUSY = "SELECT 1 FROM inbox WHERE status = 'new' UNION SELECT 1 FROM outbox WHERE status = 'waiting'"


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_serve_logs_a_line_for_each_mail_with_no_secret_and_stops_cleanly(office, stop):
    office.configure("[listen]\nport = 0\n")
    server = office.serve(stop_seconds=60)
    office.send_by_smtp(office.mail("alice", "new hangman with bob@example.org\nwords: skunk apple"))
    office.relay.wait_for(2)
    office.send_by_smtp(office.reply("bob", "accept\nsay my password is swordfish"))
    office.send_by_smtp(office.mail("carol", "Away", headers={"Auto-Submitted": "auto-replied"}))
    office.send_by_smtp(office.mail("dev", "new trap raise"))
    office.relay.wait_for(5)
    server.signal(stop)
    assert server.wait() == 0
    _, *mails, last = server.output.splitlines()
    assert [re.search(r"mail (\d) from (\w+)@", line).groups() for line in mails] == [
        ("1", "alice"),
        ("2", "bob"),
        ("3", "carol"),
        ("4", "dev"),
    ]
    assert last.endswith(" stopped")
    keys = [key_of(office.mails(name)[0]) for name in ("alice", "bob")]
    assert not [word for word in (*keys, "skunk", "apple", "swordfish", "xyzzy") if word in server.output.lower()]
    assert not (office.data / "mailgame.db-wal").exists()


def test_a_silent_relay_cannot_keep_serve_from_stopping(office):
    office.relay.delay = 600
    office.take(office.mail("alice", "help"))
    server = office.serve(stop_seconds=0.5)
    eventually(lambda: office.relay.connections)
    server.signal(signal.SIGTERM)
    assert server.wait(timeout=50) == 0 and "kept for the next start" in server.output
    office.relay.delay = 0
    office.poll()
    assert len(office.mails("alice")) == 1


def test_serve_answers_others_while_bots_think(office):
    office.take(office.mail("eve", "new cat bots=5 hard rounds=20 playing=no"))
    office.serve(pause=0.1)
    eventually(lambda: office.mails("eve"))
    office.take(office.mail("alice", "help"))
    eventually(lambda: office.mails("alice"))
    thought = "SELECT json_extract(body, '$.steps') FROM matches"
    so_far = office.rows(thought)
    eventually(lambda: office.rows(thought) > so_far)
    assert office.show()["status"] == "playing"


def test_serve_sends_what_another_process_left_once_the_relay_is_back(office):
    server = office.serve(pause=0.1)
    office.relay.stop()
    office.take(office.mail("alice", "help"))
    eventually(lambda: "SMTP server" in server.output)
    office.relay.start()
    office.relay.wait_for(1)


def bare(mail):
    """What a forwarder that keeps only the words would pass on."""
    return f"Subject: Re: {mail.subject}\n\n{mail.text}".encode()


@pytest.mark.parametrize(("passed_on", "most"), [(lambda mail: mail.raw, 1), (bare, 22)], ids=["whole", "stripped"])
def test_two_servers_made_to_write_to_each_other_fall_silent(new_office, passed_on, most):
    one, two = offices = new_office("one"), new_office("two")
    for office in offices:
        office.configure("[listen]\nport = 0\n")
        office.serve()
    one.send_by_smtp(f"From: {two.address}\r\nTo: {one.address}\r\nSubject: new quantum\r\n\r\n".encode())
    carried = 0
    while True:
        eventually(lambda: not any(office.rows(BUSY) for office in offices))
        if carried == len(one.relay.mails):
            break
        assert carried < most
        sender, recipient, raw, _ = one.relay.mails[carried]
        raw = passed_on(Mail(raw))
        head = b"" if b"\nFrom: " in b"\n" + raw else f"From: {sender}\nTo: {recipient}\n".encode()
        with smtplib.SMTP("127.0.0.1", (one if recipient == one.address else two).port, "example.org") as client:
            client.sendmail(sender, [recipient], head + raw)
        carried += 1
    assert carried


def test_a_responder_that_marks_nothing_and_echoes_a_command_falls_silent(wary_club, monkeypatch):
    monkeypatch.setattr("mailgame.club.shares.backstops.MOST_ANSWERS", 30)
    robot = wary_club.player("robot")
    robot.sends("new quantum\nformat text")
    answered = 0
    while answered < len(robot.mails) <= 40:
        answered = len(robot.mails)
        robot.replies("Thank you for your note. For a list of our services, write\n\nhelp")
    assert len(robot.mails) == 30 and "limits.last_answer" in robot.last_mail.ids


def test_an_empty_poll_loads_nothing_heavy(office, dovecot):
    office.configure(dovecot.config_text(office.address))
    office.duel()
    office.poll()
    command = [sys.executable, "-X", "importtime", "-m", "mailgame", "--config", office.config, "poll"]
    report = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "imapclient" in loaded
    assert not loaded & {"numpy", "PIL", "sqlite_utils", "lark", "jinja2", "aiosmtpd", "mailgame.club"}
