"""IMAP's troubles, with the real store behind them."""

import pytest

from mailgame.core.durations import DAY, MINUTE
from tests.support.intake import eventually
from tests.support.proxy import Proxy


@pytest.fixture
def wire(office, dovecot):
    with Proxy(dovecot.imap_port) as wire:
        imap = dovecot.config_text(office.address, security="none")
        office.configure(imap.replace(f"port = {dovecot.imap_port}", f"port = {wire.port}"))
        yield wire


def test_a_fetch_that_breaks_is_reported_and_what_was_already_here_is_answered(office, dovecot, wire):
    def cut_the_download(command):
        if b"BODY.PEEK[]" in command:
            wire.cut_after = 300

    office.take(office.mail("alice", "help"))
    dovecot.deliver(office.mail("bob", "help"), office.address)
    wire.intercept = cut_the_download
    code, output = office.run("poll")
    assert code == 1 and "IMAP server" in output and output.count("\n") == 1
    assert office.marks() == ["done"] and len(office.mails("alice")) == 1
    wire.intercept = lambda _: None
    office.poll()
    assert len(office.relay.mails) == 2 and len(office.mails("bob")) == 1


def test_no_clock_is_read_after_a_failed_fetch_and_both_outages_are_named(office, wire):
    office.duel("deadline=12h")
    sent = len(office.relay.mails)
    wire.intercept = lambda _: wire.hang_up()
    assert office.run("poll", ahead=DAY)[0] == 1
    assert len(office.relay.mails) == sent
    office.relay.stop()
    office.take(office.mail("carol", "help"))
    _, output = office.run("poll", ahead=DAY)
    assert "IMAP server" in output and "SMTP server" in output


def test_a_deadline_that_passes_during_a_slow_poll_waits_for_the_next_fetch(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    club.start("new cat deadline=12h", alice, bob, carol)
    club.wait(hours=9)
    told = club.mail_count
    # Alice's clock alone is due when the fetch begins. By the time that it ends, so are the others'.
    club.app.database.rows("UPDATE asks SET wake_at = ? WHERE player = 1", [club.now])
    began, club.now = club.now, club.now + DAY
    club.app.keep_time(began)
    club.app.send()
    assert club.mail_count == told and len(club.show(1)["waiting_for"]) == 3


def test_a_short_outage_across_a_deadline_forfeits_nobody(club):
    def poll_for(minutes):
        for _ in range(minutes // 5):
            club.wait(minutes=5)

    club.start("new quantum deadline=3h", *club.players("alice", "bob"))
    poll_for(minutes=160)
    club.now += 40 * MINUTE
    club.poll()
    poll_for(minutes=15)
    assert club.show(1)["status"] == "playing"
    poll_for(minutes=10)
    assert club.show(1)["status"] == "finished"


def test_a_new_uidvalidity_and_an_owner_who_reads_and_deletes_repeat_and_lose_nothing(office, dovecot, wire):
    for name in ("alice", "bob"):
        dovecot.deliver(office.mail(name, "new quantum"), office.address)
    office.poll()
    dovecot.deliver(office.mail("carol", "new quantum"), office.address)
    with dovecot.client(office.address) as owner:
        owner.select_folder("INBOX")
        owner.add_flags(owner.search(), ["\\Seen"])
        owner.delete_messages(owner.search()[0])
        owner.expunge()
    dovecot.renumber(office.address)
    office.poll()
    office.poll()
    assert [mail.recipient for mail in office.relay.mails] == [f"{n}@example.org" for n in ("alice", "bob", "carol")]
    assert len(dovecot.mails(office.address)) == 2


def test_serve_outlives_silence_in_idle(office, dovecot, wire):
    server = office.serve(patience=1, pause=0.1)
    eventually(lambda: any(b"IDLE" in sent for sent in wire.sent))
    wire.go_silent()
    dovecot.deliver(office.mail("alice", "help"), office.address)
    eventually(lambda: office.mails("alice"))
    assert wire.connections > 1 and "Fetching again" in server.output
