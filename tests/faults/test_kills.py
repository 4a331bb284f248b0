"""kill -9, and processes that overlap."""

from contextlib import contextmanager
from itertools import count

import pytest
from click.testing import CliRunner
from filelock import FileLock

from mailgame.app import locks, moderation, recovery, timekeeper
from mailgame.cli import main
from mailgame.core.errors import MailgameError
from tests.support.nursery import KILLED


def assert_played_once(office, told_before):
    assert len(office.show()["view"]["pairs"]) == 1
    assert office.marks() == ["done"] * 3
    assert [len(office.mails(name)) for name in ("alice", "bob")] == [told + 1 for told in told_before]
    assert len(office.relay.mails) <= sum(told_before) + 3, "one kill repeats one answer at most"
    assert office.rows("SELECT count(*) FROM asks WHERE sent_at IS NOT NULL") == [(1,)], "Bob's clock runs"
    assert office.rows("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("command", ["deliver", "poll"])
def test_a_kill_on_either_side_of_any_commit_loses_and_repeats_nothing(office, command, request):
    office.duel()
    move, told = office.reply("alice", "1-5"), [len(office.mails("alice")), len(office.mails("bob"))]
    if command == "poll":
        dovecot = request.getfixturevalue("dovecot")
        office.configure(dovecot.config_text(office.address, security="none"))
        office.poll()
        dovecot.deliver(move, office.address)
    repeats = 0
    for edge in count(1):
        with office.rehearsal():
            code, _ = office.run(command, stdin=move, die_at=edge, edges_only=True)
            assert office.run(command, stdin=move) == (0, "")  # as the mail server, or cron, would
            assert_played_once(office, told)
            repeats += len(office.relay.mails) - sum(told) - 2
        if code != KILLED:
            break
    assert code == 0
    assert edge > 10 and repeats, "some kills fell between sending an answer and noting that it was sent"


def test_a_kill_while_the_database_is_being_made_is_mended_by_the_next_start(office):
    mail = office.mail("alice", "help")
    for statement in (1, 3, 8, 40):
        assert office.run("deliver", stdin=mail, die_at=statement)[0] == KILLED
    office.deliver(mail)
    assert len(office.mails("alice")) == 1


def test_what_serve_has_acknowledged_survives_its_kill(office):
    office.configure("[listen]\nport = 0\n")
    names = [f"player{number}" for number in range(4)]
    for name in names:
        server = office.serve()
        office.send_by_smtp(office.mail(name, "new quantum"))
        assert server.kill() == KILLED
    office.poll()
    assert [[mail.game for mail in office.mails(name)] for name in names] == [[1], [2], [3], [4]]


def test_processes_that_overlap_on_a_new_folder_answer_each_mail_once_and_leave_none_behind(office):
    names = [f"player{number}" for number in range(5)]
    mails = [office.mail(name, "new quantum") for name in names]
    crowd = [*(office.start("deliver", stdin=raw) for raw in mails * 2), office.start("poll"), office.start("poll")]
    assert [(process.wait(), process.output) for process in crowd] == [(0, "")] * 12
    assert sorted(mail.recipient for mail in office.relay.mails) == [f"{name}@example.org" for name in names]
    assert sorted(office.mails(name)[0].game for name in names) == [1, 2, 3, 4, 5]


def test_a_busy_worker_does_not_hold_up_intake(office):
    office.poll()
    with FileLock(office.data / "worker.lock"):  # as a released version takes it
        office.deliver(office.mail("alice", "help"))
        assert office.marks() == ["new"]
    office.poll()
    assert len(office.mails("alice")) == 1


def test_an_operators_command_answers_what_came_while_it_held_the_lock_even_if_it_is_refused(office, monkeypatch):
    def find_nothing(*_):
        office.deliver(office.mail("alice", "help"))
        assert office.marks() == ["new"]
        raise MailgameError("There is no game 7.")

    monkeypatch.setattr(moderation, "find_room", find_nothing)
    with office.app() as app, pytest.raises(MailgameError, match="no game 7"):
        moderation.abort(app, 7)
    assert len(office.mails("alice")) == 1


def test_a_restore_plays_what_came_while_it_held_the_lock(office, monkeypatch):
    office.duel()
    backup, take_up = str(office.config.with_name("club.db")), recovery.take_up
    assert office.run("backup", backup) == (0, "")

    def take_up_slowly(*arguments):
        office.deliver(office.mail("carol", "help"))
        return take_up(*arguments)

    monkeypatch.setattr(recovery, "take_up", take_up_slowly)
    assert CliRunner().invoke(main, ["--config", str(office.config), "restore", backup]).exit_code == 0
    assert office.marks() == ["done"] * 3


def test_a_process_whose_bots_found_the_lock_taken_answers_what_it_plays_afterwards(office, monkeypatch):
    @contextmanager
    def taken_for_a_moment(*lock):
        with locks.locking(*lock), locks.locking(*lock) as is_ours:
            office.take(office.mail("alice", "help"))
            yield is_ours

    monkeypatch.setattr(timekeeper, "locking", taken_for_a_moment)
    monkeypatch.setattr("mailgame.app.app.next_to_think", lambda *_, **__: 1)
    with office.app() as app:
        app.catch_up()
    assert len(office.mails("alice")) == 1


def test_a_kill_while_a_puzzle_closes_loses_and_repeats_nothing(office):
    office.deliver(office.mail("alice", "new puzzle hangman with bob@example.org\nwords: cat dog"))
    if "confirm.subject" in office.mails("alice")[-1].ids:
        office.deliver(office.reply("alice", "confirm"))
    solving = office.reply("bob", "accept\nguess c\nguess cat")
    for edge in count(1, 3):
        with office.rehearsal():
            code, _ = office.run("deliver", stdin=solving, die_at=edge, edges_only=True)
            assert office.run("deliver", stdin=solving) == (0, "")
            assert office.rows("SELECT status FROM matches") == [("finished",)] * 2
            assert [sum("contest.over" in mail.ids for mail in office.mails(name)) for name in ("alice", "bob")] == [
                1,
                1,
            ]
        if code != KILLED:
            break
    assert code == 0 and edge > 10


@pytest.mark.parametrize(
    ("opening", "name", "typed", "statuses"),
    [
        ("new tournament quantum with bob@example.org", "bob", "accept", ["playing"] * 2),
        ("new puzzle hangman with bob@example.org every=week\nwords: cat dog", "alice", "close", ["finished"]),
        ("help", "alice", "puzzle daily", ["playing"] * 2),
    ],
    ids=["a round begins", "an edition closes", "the day's law is dealt"],
)
def test_a_kill_at_a_turn_of_an_event_does_it_once(office, opening, name, typed, statuses):
    office.deliver(office.mail("alice", opening))
    mail = office.reply(name, typed)
    with office.rehearsal():
        office.deliver(mail)
        told = [each["Subject"].split("{")[0] for each in office.mails("alice")]
    for edge in count(1, 5):
        with office.rehearsal():
            code, _ = office.run("deliver", stdin=mail, die_at=edge, edges_only=True)
            assert office.run("deliver", stdin=mail) == (0, "")
            assert [status for (status,) in office.rows("SELECT status FROM matches")] == statuses
            assert [each["Subject"].split("{")[0] for each in office.mails("alice")] == told
        if code != KILLED:
            break
    assert code == 0 and edge > 5
