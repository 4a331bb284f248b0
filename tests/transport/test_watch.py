import threading
from contextlib import contextmanager

import pytest

from mailgame.transport import imap
from mailgame.transport.server_errors import MailboxDown
from tests.support.intake import config_with, eventually, mail
from tests.support.proxy import Proxy


@pytest.fixture
def wire(dovecot):
    with Proxy(dovecot.imap_port) as proxy:
        yield proxy


@pytest.fixture
def watching(dovecot, wire, address, intake, monkeypatch):
    """Runs `watch`. By default an IDLE outlasts the test, so only the server's word can end it."""
    text = dovecot.config_text(address, security="none").replace(str(dovecot.imap_port), str(wire.port))

    @contextmanager
    def run(idle=600, timeout=600):
        monkeypatch.setattr(imap, "SHORTEST_IDLE", idle)
        monkeypatch.setattr(imap, "LONGEST_IDLE", idle)
        monkeypatch.setattr(imap, "SHORTEST_RETRY", 0.05)
        stop, told = threading.Event(), []
        arguments = (config_with(text, address), intake, stop, lambda: told.append(len(intake.arrivals)))
        thread = threading.Thread(target=imap.watch, args=arguments, kwargs={"timeout": timeout}, daemon=True)
        thread.start()
        eventually(lambda: told)
        yield told
        stop.set()
        thread.join(60)
        assert not thread.is_alive()

    return run


def idling(wire):
    eventually(lambda: wire.sent[-1].endswith(b"IDLE\r\n"))


def test_idle_hears_of_new_mail(dovecot, address, wire, intake, watching):
    with watching() as told:
        idling(wire)
        dovecot.deliver(mail("move", address), address)
        eventually(lambda: told[-1] == 1)
    assert intake.subjects == ["move"]
    assert wire.connections == 1


@pytest.mark.parametrize("news_first", [False, True])
def test_mail_that_lands_just_before_idle_does_not_wait(dovecot, address, wire, intake, watching, caplog, news_first):
    def deliver_once(command):
        if command.endswith(b" IDLE\r\n") and not dovecot.mails(address):
            dovecot.deliver(mail("move", address), address)

    def in_one_packet(answer):
        if answer.startswith(b"+ idling") and not intake.arrivals:
            return b"* 1 EXISTS\r\n+ idling\r\n" if news_first else b"+ idling\r\n* 1 EXISTS\r\n"
        return b"" if answer.startswith(b"* 1 EXISTS") else answer

    wire.intercept, wire.rewrite_answer = deliver_once, in_one_packet
    with watching():
        eventually(lambda: intake.subjects == ["move"])
    assert (wire.connections, caplog.text) == (1, "")


def test_mail_that_lands_during_a_fetch_does_not_wait_for_the_next(dovecot, address, intake, watching):
    dovecot.deliver(mail("first", address), address)

    def deliver_meanwhile(arrivals):
        if arrivals and not intake.arrivals:
            dovecot.deliver(mail("second", address), address)

    intake.before_commit = deliver_meanwhile
    with watching():
        eventually(lambda: intake.subjects == ["first", "second"])


@pytest.mark.parametrize("last_words", [b"* BYE Shutting down\r\n", b""])
def test_it_reconnects_when_the_server_hangs_up(dovecot, address, wire, intake, watching, last_words):
    with watching():
        idling(wire)
        wire.hang_up(last_words)
        dovecot.deliver(mail("move", address), address)
        eventually(lambda: intake.subjects == ["move"])
    assert wire.connections == 2


def test_it_reconnects_after_silence(dovecot, address, wire, intake, watching, caplog):
    with watching(idle=0.2, timeout=1):
        wire.go_silent()
        dovecot.deliver(mail("move", address), address)
        eventually(lambda: intake.subjects == ["move"])
    assert "Lost the connection to the IMAP server" in caplog.text


def test_it_stops_at_once_although_the_server_is_silent(wire, watching, caplog):
    with watching(idle=0.05, timeout=600):
        wire.go_silent()
        threading.Event().wait(0.3)
    assert caplog.text == ""


def test_a_server_without_idle_is_polled(dovecot, address, wire, intake, watching):
    wire.rewrite_answer = lambda data: data.replace(b" IDLE", b"")
    with watching(idle=0.05):
        dovecot.deliver(mail("move", address), address)
        eventually(lambda: intake.subjects == ["move"])
    assert b"IDLE" not in b"".join(wire.sent)


def test_a_full_disk_is_outlived_and_is_no_complete_fetch(dovecot, address, intake, watching, caplog):
    def refuse(arrivals):
        raise OSError(28, "No space left on device")

    with watching(idle=0.05) as told:
        intake.before_commit = refuse
        dovecot.deliver(mail("move", address), address)
        eventually(lambda: "No space left" in caplog.text)
        told.clear()
        eventually(lambda: caplog.text.count("No space left") > 2)
        intake.before_commit = lambda arrivals: None
        eventually(lambda: told)
    assert set(told) == {1}


def test_a_wrong_password_at_the_start_is_raised(dovecot, address, intake):
    config = config_with(dovecot.config_text(address).replace(dovecot.password, "wrong"), address)
    with pytest.raises(MailboxDown, match="refused the login"):
        imap.watch(config, intake, threading.Event(), lambda: None)
