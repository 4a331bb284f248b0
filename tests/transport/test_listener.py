import logging
import smtplib
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mailgame.core.config import Config, Listen
from mailgame.core.errors import MailgameError
from mailgame.mail.size_limits import MAX_MAIL_BYTES
from mailgame.transport import session
from mailgame.transport.arrival import Arrival
from mailgame.transport.listener import Listener
from tests.support.intake import eventually, mail

GAMES, KEYED, ALICE = "games@example.org", "Games+k7mq2x9d4e.2@example.org", "alice@example.org"
MAIL = mail("move")
ENVELOPE = b"MAIL FROM:<alice@example.org>\r\nRCPT TO:<games@example.org>\r\nDATA\r\n"


@pytest.fixture
def listen(intake, tmp_path):
    with ExitStack() as stack:

        def start(protocol="smtp", **options):
            config = Config(data_dir=tmp_path, listen=Listen(port=0, protocol=protocol))
            return stack.enter_context(Listener(config, intake, **options))

        yield start


@contextmanager
def connect(listener, kind=smtplib.SMTP):
    client = kind("127.0.0.1", listener.port, "client.example.org", timeout=20)
    client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.ehlo()
    yield client
    client.close()


def send(listener, raw=MAIL):
    with connect(listener) as client:
        client.sendmail(ALICE, [GAMES], raw)


def codes(client, count):
    return [client.getreply()[0] for _ in range(count)]


@pytest.mark.parametrize(
    "path", [f"<{KEYED}>", f"<{KEYED}> ", f"  <{KEYED}>", KEYED, f"<@relay.example.org:{KEYED}>", f"<{KEYED}> (note)"]
)
def test_a_recipient_is_the_same_however_it_is_written(listen, intake, path):
    with connect(listen()) as client:
        client.send(f"MAIL FROM:<{ALICE}> SIZE=900 BODY=8BITMIME\r\nRCPT TO:{path}\r\nDATA\r\n".encode())
        assert codes(client, 3) == [250, 250, 354]
        client.send(MAIL + b".\r\n")
        assert codes(client, 1) == [250]
    assert [arrival.recipients for arrival in intake.arrivals] == [(KEYED,)]


def test_mail_arrives_with_its_envelope_and_no_key_is_logged(listen, intake, caplog):
    caplog.set_level(logging.INFO)
    with connect(listen()) as client:
        client.sendmail(ALICE, [KEYED], MAIL)
        client.sendmail("", [GAMES], MAIL)
        client.sendmail("zoë@example.org", [GAMES], MAIL, ["SMTPUTF8"])
    assert intake.arrivals == [
        Arrival(MAIL, "listen", (KEYED,)),
        Arrival(MAIL, "listen", (GAMES,), null_sender=True),
        Arrival(MAIL, "listen", (GAMES,)),
    ]
    assert "k7mq2x9d4e" not in caplog.text


def test_it_takes_its_own_address_only(listen, intake):
    with connect(listen()) as client:
        others = [ALICE, "games2@example.org", "games@other.example.org"]
        refused = client.sendmail(ALICE, [*others, GAMES], MAIL)
        assert {address: code for address, (code, _) in refused.items()} == dict.fromkeys(others, 550)
        client.send(ENVELOPE.replace(b"games", b"bob"))
        assert codes(client, 3) == [250, 550, 503]
    assert [arrival.recipients for arrival in intake.arrivals] == [(GAMES,)]


def test_long_lines_and_eight_bit_bytes_are_kept(listen, intake):
    raw = MAIL + b"x" * 700_000 + b"\r\n\xe9\xff\r\n"
    send(listen(), raw)
    assert intake.arrivals[0].raw == raw


def test_any_mail_survives_any_split_into_packets(listen, intake):
    lines = st.lists(st.sampled_from([b"", b".", b"..", b".a", b"a.", b"a\n.\nb", b"a\r.\r", b"QUIT"]), max_size=5)

    @settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
    @given(lines, st.integers(0, 12))
    def survives(lines, held_back):
        stuffed = b"".join(b"." * line.startswith(b".") + line + b"\r\n" for line in lines) + b".\r\nNOOP\r\n"
        client.send(ENVELOPE)
        assert codes(client, 3) == [250, 250, 354]
        cut = max(0, len(stuffed) - held_back)
        client.sock.sendall(stuffed[:cut])
        time.sleep(0.001)
        client.sock.sendall(stuffed[cut:])
        assert codes(client, 2) == [250, 250]
        assert intake.arrivals[-1].raw == b"".join(line + b"\r\n" for line in lines)

    with connect(listen()) as client:
        survives()


def test_lmtp_answers_for_each_recipient_whatever_the_outcome(listen, intake):
    envelope = ENVELOPE.replace(b"DATA", f"RCPT TO:<{ALICE}>\r\nRCPT TO:<{KEYED}>\r\nDATA".encode())
    with connect(listen("lmtp"), smtplib.LMTP) as client:
        for outcome in (250, 451):
            client.send(envelope)
            assert codes(client, 5) == [250, 250, 550, 250, 354]
            client.send(MAIL + b".\r\nQUIT\r\n"[: 3 if outcome == 250 else None])
            assert codes(client, 2) == [outcome, outcome]
            intake.before_commit = lambda arrivals: 1 / 0
        assert codes(client, 1) == [221]
    assert intake.arrivals == [Arrival(MAIL, "listen", (GAMES, KEYED))]


def test_a_fault_is_temporary_and_tells_the_sender_nothing(listen, intake, monkeypatch):
    def fail(*_):
        raise RuntimeError("database is locked")

    listener = listen()
    intake.before_commit = fail
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        send(listener)
    assert refusal.value.smtp_code == 451
    assert b"locked" not in refusal.value.smtp_error
    monkeypatch.setattr(session, "is_own_address", fail)
    with pytest.raises(smtplib.SMTPRecipientsRefused, match="451"):
        send(listener)


def test_a_nearly_full_disk_gets_452(listen, intake, monkeypatch):
    monkeypatch.setattr(session, "MIN_FREE_BYTES", 2**62)
    with pytest.raises(smtplib.SMTPRecipientsRefused, match=r"452.*disk is nearly full"):
        send(listen())
    assert intake.commits == []


def test_the_size_limit_is_exact_and_named(listen, intake):
    largest = b"x" * (MAX_MAIL_BYTES - 2) + b"\r\n"
    with connect(listen()) as client:
        assert client.esmtp_features["size"] == str(MAX_MAIL_BYTES)
        for extra, code in [(b"x", 552), (b"x" * 2_000_000, 552), (b"", 250)]:
            client.send(ENVELOPE)
            assert codes(client, 3) == [250, 250, 354]
            for block in (extra, largest, b".\r\n"):
                client.sock.sendall(block)
            assert client.getreply() == (code, b"5.3.4 A mail may be at most 40 MiB" if extra else b"2.0.0 Taken")
    assert [len(arrival.raw) for arrival in intake.arrivals] == [MAX_MAIL_BYTES]


def last_words(listener, raw):
    """What the listener says as it hangs up in the middle of this mail."""
    with connect(listener) as client:
        client.send(ENVELOPE)
        assert codes(client, 3) == [250, 250, 354]
        with suppress(ConnectionError):
            client.sock.sendall(raw)
        return client.sock.recv(200)


@pytest.mark.parametrize(("piece", "words"), [(b"x" * 1000, b"at most 40 MiB"), (b"\r\n", b"lines")])
def test_an_endless_mail_is_cut_off_with_its_limit(listen, intake, monkeypatch, piece, words):
    monkeypatch.setattr(session, "MAX_LINES", 1000)
    assert words in last_words(listen(), piece * 90_000)
    assert intake.commits == []


def test_lmtp_refuses_too_large_a_mail_for_each_recipient(listen, monkeypatch):
    monkeypatch.setattr(session, "MAX_MAIL_BYTES", 10)
    with connect(listen("lmtp"), smtplib.LMTP) as client:
        client.send(ENVELOPE.replace(b"DATA", f"RCPT TO:<{KEYED}>\r\nDATA".encode()) + MAIL + b".\r\n")
        assert codes(client, 6) == [250, 250, 250, 354, 552, 552]


def test_too_much_mail_in_memory_is_put_off_but_a_small_one_gets_through(listen, intake, monkeypatch):
    monkeypatch.setattr(session, "MAX_HELD_BYTES", 1_000_000)
    listener = listen()
    assert last_words(listener, MAIL + b"x" * 3_000_000).startswith(b"421 4.3.1 Too much mail")
    send(listener)
    assert [arrival.raw for arrival in intake.arrivals] == [MAIL]


def test_the_fifty_first_connection_must_wait(listen, intake):
    listener = listen()
    with ExitStack() as stack:
        clients = [stack.enter_context(connect(listener)) for _ in range(50)]
        with pytest.raises(smtplib.SMTPConnectError, match=r"421.*At most 50 connections"):
            send(listener)
        clients[0].quit()
        clients[1].noop()
        clients[1].noop()
        send(listener)
    assert len(intake.arrivals) == 1


def test_an_idle_sender_is_dropped_and_half_a_mail_is_never_taken(listen, intake):
    with connect(listen(idle_seconds=1)) as client:
        client.send(ENVELOPE + MAIL)
        assert codes(client, 4) == [250, 250, 354, 421]
    with connect(listener := listen()) as client:
        client.send(ENVELOPE + MAIL)
        assert codes(client, 3) == [250, 250, 354]
    listener.stop()
    assert intake.commits == []


@pytest.fixture
def slow_disk(intake):
    """Commits wait until `done` is set."""
    begun, done = threading.Event(), threading.Event()
    intake.before_commit = lambda arrivals: (begun.set(), done.wait(20))
    return begun, done


def test_no_answer_comes_before_the_commit_and_waiting_mails_share_the_next(listen, intake, slow_disk, monkeypatch):
    heard = []
    monkeypatch.setattr(session, "Arrival", lambda *fields, **more: heard.append(1) or Arrival(*fields, **more))
    begun, done = slow_disk
    listener = listen()
    with ThreadPoolExecutor(6) as senders:
        sending = [senders.submit(send, listener)]
        begun.wait(20)
        sending += [senders.submit(send, listener) for _ in range(5)]
        eventually(lambda: len(heard) == 6)
        with connect(listener) as later:
            later.noop()
        assert not any(sent.done() for sent in sending)
        done.set()
    assert [sent.exception() for sent in sending] == [None] * 6
    assert [len(commit) for commit in intake.commits] == [1, 5]


def test_stopping_finishes_the_commit_under_way(listen, intake, slow_disk):
    begun, done = slow_disk
    listener = listen()
    with ThreadPoolExecutor(1) as sender, connect(listener) as idle:
        sent = sender.submit(send, listener)
        begun.wait(20)
        threading.Timer(0.1, done.set).start()
        listener.stop()
        assert sent.exception() is None
        assert codes(idle, 1) == [421]
    assert len(intake.arrivals) == 1
    with pytest.raises(ConnectionRefusedError):
        send(listener)


def test_a_port_in_use_is_named(listen, intake):
    port = listen().port
    with pytest.raises(MailgameError, match=f"Cannot listen on 127.0.0.1:{port}: the port is in use"):
        Listener(Config(listen=Listen(port=port)), intake).start()
