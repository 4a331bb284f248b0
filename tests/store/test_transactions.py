"""The store against SQLite's and sqlite-utils' pitfalls, on real files."""

import errno
import os
import re
import sqlite3
import threading

import pytest

from mailgame.store import Database, Inbox, Incoming, Outbox, Player, Priority, Queued, StoreBusy, Verdict, Work, schema
from mailgame.testing import write_mail
from mailgame.transport.arrival import Arrival

DONE = Verdict("done", "alice@example.org", "done")


@pytest.fixture
def database(tmp_path):
    database = Database(tmp_path)
    yield database
    database.close()


@pytest.fixture
def inbox(database):
    return Inbox(database)


def dump(database):
    return list(database.connection.iterdump())


def a_move(database, mail, verdict=DONE):
    work = Work(database, 100.0)
    work.players.add(Player(work.players.next_id(), "alice@example.org", "Alice"))
    work.queue(Queued("alice@example.org", "<1@example.org>", b"an answer", Priority.ANSWER))
    work.mark_mail(mail, verdict, 1)
    return work


@pytest.fixture
def on_sync(monkeypatch):
    """What is added to it is called with the status of each file that is synced."""
    listeners = []

    def sync(descriptor):
        for listener in listeners:
            listener(os.fstat(descriptor))

    monkeypatch.setattr(os, "fdatasync", sync, raising=False)
    return listeners


def test_intake_and_work_that_no_mail_would_redo_are_synced_after_the_commit(database, inbox, tmp_path, on_sync):
    assert (database.value("PRAGMA journal_mode"), database.value("PRAGMA synchronous")) == ("wal", 1)
    log, synced = (tmp_path / "mailgame.db-wal").stat(), []
    on_sync.append(lambda file: synced.append(os.path.samestat(file, log) and not database.connection.in_transaction))
    inbox.add([("a", Incoming(b"a", 1, "imap"))])
    Outbox(database).mark_unsent(0)
    Work(database, 100.0).commit()
    assert synced == [True, True]


def test_no_writer_waits_for_the_sync_of_another(database, inbox, on_sync):
    def write_meanwhile(_):
        writer = threading.Thread(target=a_move(database, inbox.next()).commit, daemon=True)
        writer.start()
        writer.join(10)
        assert not inbox.has_new()

    on_sync.append(write_meanwhile)
    inbox.add([("a", Incoming(b"a", 1, "imap"))])
    assert Outbox(database).has_waiting()


def test_a_mail_that_cannot_be_synced_is_not_called_taken(inbox, on_sync):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    on_sync.append(fail)
    with pytest.raises(StoreBusy, match="the disk failed"):
        inbox.add([("a", Incoming(b"a", 1, "imap"))])


def test_no_answer_leaves_before_its_move_is_synced_and_waiting_answers_share_one_sync(club, monkeypatch, on_sync):
    app, unsynced, written, syncs = club.app, set(), set(), []
    send = club.outlet.send

    def ask(name):
        app.take([Arrival(write_mail(f"{name}@example.org", club.config.address, "", "help"), "deliver")])

    def trace(sql):
        if sql.startswith("INSERT INTO outbox"):
            unsynced.update(re.findall(r"'(\w+@example.org)'", sql))
            written.update(unsynced)

    def synced(_):
        syncs.append(len(unsynced))
        unsynced.clear()

    def send_while_the_worker_plays(recipient, message):
        assert recipient in written - unsynced
        send(recipient, message)
        if recipient == "bob@example.org":
            ask("dave")
            app.play()

    monkeypatch.setattr(club.outlet, "send", send_while_the_worker_plays)
    app.database.connection.set_trace_callback(trace)
    on_sync.append(synced)
    for name in ("alice", "bob", "carol"):
        ask(name)
    app.play()
    app.send()
    assert club.mail_count == 4
    assert [answers for answers in syncs if answers] == [3, 1]


@pytest.mark.parametrize("table", ["players", "addresses", "outbox", "outgoing_mail"])
def test_a_unit_of_work_is_written_whole_or_not_at_all(database, inbox, table):
    inbox.add([("a", Incoming(b"a", 1, "imap"))])
    database.rows(f"CREATE TRIGGER fail BEFORE INSERT ON {table} BEGIN SELECT raise(FAIL, 'stop'); END")
    before = dump(database)
    with pytest.raises(sqlite3.IntegrityError):
        a_move(database, inbox.next()).commit()
    assert dump(database) == before and not database.connection.in_transaction


def test_the_cursor_moves_only_with_the_mail_that_it_covers(inbox):
    def breaks_off():
        yield "a", Incoming(b"a", 1, "imap")
        raise OSError

    with pytest.raises(OSError):
        inbox.add(breaks_off(), ("INBOX", 1, 2))
    assert (inbox.cursor("INBOX"), inbox.next()) == (None, None)


def test_reading_and_then_writing_waits_for_a_second_writer(database, tmp_path):
    def count_up():
        own = Database(tmp_path)
        for _ in range(50):
            with own.transaction(durable=False):
                own.set_notes(count=(own.note("count") or 0) + 1)
        own.close()

    writers = [threading.Thread(target=count_up) for _ in range(3)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert database.note("count") == 150


def test_a_unit_of_work_holds_no_transaction_until_it_commits(database, inbox, tmp_path):
    inbox.add([("a", Incoming(b"a", 1, "imap"))])
    work = a_move(database, inbox.next())
    impatient = Database(tmp_path, busy_seconds=0)
    Inbox(impatient).add([("b", Incoming(b"b", 2, "listen"))])
    impatient.close()
    work.commit()
    assert inbox.next().raw == b"b"


def test_a_mail_is_played_once_even_if_the_lock_fails(database, inbox):
    inbox.add([("a", Incoming(b"a", 1, "imap"))])
    first, second = a_move(database, inbox.next()), a_move(database, inbox.next())
    first.commit()
    with pytest.raises(StoreBusy, match="in spite of the lock"):
        second.commit()
    assert Outbox(database).waiting() == 1


def test_a_mail_that_is_moved_out_of_junk_while_it_is_being_passed_over_is_still_played(database, inbox):
    inbox.add([("a", Incoming(b"a", 1, "imap", junk=True))])
    work = Work(database, 2)
    work.mark_mail(inbox.next(), Verdict("ignored", "", "in the junk folder"), 1)
    inbox.add([("a", Incoming(b"a", 2, "imap"))])
    work.commit()
    assert not inbox.next().junk


def test_sqlite_utils_commits_nothing_early_while_it_makes_the_tables(tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, lambda db: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        Database(tmp_path)
    plain = sqlite3.connect(tmp_path / "mailgame.db")
    assert plain.execute("SELECT name FROM sqlite_master").fetchall() == []
    plain.close()


def test_a_number_too_big_for_sqlite_names_no_record(database):
    assert Work(database, 0).matches.get(2**63) is None


@pytest.mark.parametrize(
    ("accent", "mark"), [("é".encode(), ("done", "andré@example.org")), (b"\xe9", ("ignored", ""))]
)
def test_an_address_of_raw_bytes_is_stored_if_it_is_utf8_and_never_guessed(club, accent, mark):
    club.deliver(b"From: Andr\xe9 <andr%s@example.org>\nTo: games@example.org\nSubject: \xff\n\nhelp\n" % accent)
    assert club.app.database.rows("SELECT status, sender FROM inbox") == [mark]
