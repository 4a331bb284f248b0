import json
import os
import pwd

import pytest

from mailgame.core.durations import DAY, HOUR
from mailgame.testing import Mail, write_mail
from mailgame.transport.arrival import Arrival
from mailgame.transport.server_errors import Rejected
from tests.support.dovecot import free_ports
from tests.support.mailroom import mailroom
from tests.support.smtp import Relay


def sent(data):
    """What the commands themselves have sent, by recipient."""
    mails = [Mail(file.read_bytes()) for file in data.glob("outgoing/new/*")]
    return {mail["To"]: mail.text for mail in mails}


def fresh(subject, name="alice"):
    return write_mail(f"{name}@example.org", "games@example.org", subject, "")


def set_aside(club, monkeypatch, player, typed, why="a fault"):
    def fail(*_):
        raise ValueError(why)

    club.strict = False
    with monkeypatch.context() as patch:
        patch.setattr("mailgame.app.worker.receive", fail)
        player.sends(typed)


def test_poll_shows_its_progress_on_a_terminal_and_leaves_a_line_for_each_mail(tmp_path, nursery, on_a_terminal):
    with mailroom(tmp_path, nursery) as room:
        # The first mail has two answers, since a slow machine sends them before it plays the second.
        room.config.write_text(f"{room.config.read_text()}\n[policy]\ntrust_from = true\n")
        room.writes("alice", "new quantum with carol@example.org")
        room.writes("bob", "help")
        shown = on_a_terminal("poll")
        assert "No new mail" in on_a_terminal("poll")
    assert "Fetching: 2 left" in shown and "Sending: 2 left" in shown and "Sending: 1 left" in shown
    left = [line.rpartition("\x1b[K")[2].partition(":")[0] for line in shown.split("\n")]
    assert left == ["mail 1 from alice@example.org", "mail 2 from bob@example.org", ""]


def test_status_of_a_healthy_club(club, mailgame):
    club.start("new quantum", *club.players("alice", "bob"))
    assert mailgame("status").startswith("All is well at games@example.org.\n")
    state = json.loads(mailgame("status --json"))
    assert state.pop("last_fetch") == pytest.approx(club.now, abs=10)
    assert state == {
        "ok": True,
        "problems": [],
        "address": "games@example.org",
        "players": 2,
        "games": {"forming": 0, "playing": 1, "finished": 0, "abandoned": 0},
        "incoming": {"waiting": 0, "set_aside": 0},
        "outgoing": {"waiting": 0, "set_aside": 0},
        "sent_in_last_day": club.mail_count,
        "daily_limit": None,
    }


def test_status_notices_that_cron_has_stopped(club, mailgame):
    club.now -= 3 * HOUR
    club.poll()
    assert "No fetch has finished for 3 hours" in mailgame("status", exits=1)
    mailgame("poll")
    mailgame("status")


def test_status_notices_a_mailbox_that_was_never_reached(config, mailgame):
    config.write_text(config.read_text() + f'[imap]\nhost = "127.0.0.1"\nport = {free_ports(1)[0]}\npassword = "x"')
    assert "refused the connection" in mailgame("poll", exits=1)
    assert "No fetch has finished yet" in mailgame("status", exits=1)


def test_status_notices_mail_that_nothing_plays(club, mailgame):
    club.now -= 2 * HOUR
    club.app.take([Arrival(fresh("help"), "deliver")])
    assert "to be played" in mailgame("status", exits=1)


def test_status_says_when_the_quota_holds_mail_up(club, config, mailgame):
    club.now -= 2 * HOUR
    club.player("alice").sends("help")
    club.app.take([Arrival(fresh("help", "bob"), "deliver")])
    club.app.play()
    config.write_text(config.read_text() + '[smtp]\nhost = "127.0.0.1"\ndaily_limit = 1')
    shown = mailgame("status", exits=1)
    assert "smtp.daily_limit is reached" in shown and "1 of 1" in shown


def test_status_exits_with_2_when_the_server_cannot_run(config, mailgame):
    config.write_text("adress = 1")
    assert "Did you mean address?" in mailgame("status", exits=2)
    state = json.loads(mailgame("status --json", exits=2))
    assert not state["ok"] and "Did you mean address?" in state["problems"][0]


@pytest.mark.parametrize(
    "line", ["games", "queue", "retry", "show 1", "abort 1", "ban a@example.org", "backup b.db", f"restore {__file__}"]
)
def test_in_the_wrong_folder_no_empty_club_is_made(config, mailgame, line):
    config.unlink()
    assert "There is no config.toml" in mailgame(line, exits=1)
    assert list(config.parent.iterdir()) == []


def test_games_lists_the_running_ones_unless_asked_for_all(club, mailgame):
    assert "There are no games yet" in mailgame("games --all")
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    bob.replies("resign")
    club.start("new zendo", bob)
    assert [line.split() for line in mailgame("games --all").splitlines()] == [
        ["1", "quantum", "finished", "won", "by", alice.address],
        ["2", "zendo", "playing", "waiting", "for", bob.address],
    ]
    assert mailgame("games --json") == mailgame("show 2 --json")


def test_a_game_whose_plug_in_has_gone_hides_no_other(club, mailgame):
    alice = club.player("alice")
    club.start("new quantum", alice)
    club.start("new zendo", alice)
    club.app.database.rows("UPDATE matches SET body = json_set(body, '$.game', 'chess') WHERE id = 1")
    shown = mailgame("games", exits=1)
    assert "game 1: The game 'chess' is not installed" in shown
    assert "2  zendo" in shown


def test_show_gives_a_hand_only_as_its_player(club, mailgame):
    alice = club.player("alice")
    club.start("new cat", alice)
    assert "hand" not in json.loads(mailgame("show 1 --json"))["view"]
    assert json.loads(mailgame("show 1 --json --as Alice@Example.org")) == club.show(1, alice)
    assert "Your hand" in mailgame("show 1 --as alice@example.org")
    assert "Your hand" not in mailgame("show 1")
    assert "is not in game 1" in mailgame("show 1 --as bob@example.org", exits=1)
    assert "There is no game" in mailgame(f"show {10**30}", exits=1)


def test_a_mail_that_was_set_aside_is_seen_and_played_again(club, data, mailgame, monkeypatch):
    assert "No mail is waiting" in mailgame("queue")
    for player in club.players("alice", "bob"):
        set_aside(club, monkeypatch, player, "new zendo")
    assert "2 mails set aside" in mailgame("status", exits=1)
    assert "alice@example.org  ValueError: a fault" in mailgame("queue")
    assert "Traceback" in mailgame("queue 1")
    mailgame("retry 2")
    assert list(sent(data)) == ["bob@example.org"]
    assert [mail["id"] for mail in json.loads(mailgame("queue --json"))["incoming"]] == [1]
    assert "is not set aside" in mailgame("retry 2", exits=1)
    assert "Dropped: 1 incoming mail" in mailgame("retry --drop")
    assert list(sent(data)) == ["bob@example.org"]
    mailgame("status")


def test_a_strangers_text_in_a_note_cannot_drive_the_terminal(club, mailgame, monkeypatch):
    set_aside(club, monkeypatch, club.player("alice"), "help", why="\x1b]0;title\x07")
    for line in ("queue", "queue 1"):
        assert "ValueError" in mailgame(line) and "\x1b" not in mailgame(line)


def test_queue_tells_why_a_mail_got_no_answer(club, mailgame):
    club.player("alice").sends("Cheap watches at https://example.org/watches")
    assert "a stranger's mail with no key and no command" in mailgame("queue --recent")
    assert "There is no incoming mail 2" in mailgame("queue 2", exits=1)


def test_retry_sends_at_once_when_the_relay_is_mended(config, mailgame):
    with Relay() as relay:
        config.write_text(config.read_text() + relay.config_text())
        relay.faults["bob@example.org"] = "550 5.1.1 User unknown"
        mailgame("deliver", typed=fresh("help", "bob"))
        relay.faults["MAIL"] = "550 5.4.5 Daily user sending limit exceeded"
        mailgame("deliver", typed=fresh("help"))
        assert "Daily user sending limit" in mailgame("status", exits=1)
        assert [mail["status"] for mail in json.loads(mailgame("queue --json"))["outgoing"]] == ["aside", "waiting"]
        assert "Daily user sending limit" in mailgame("retry", exits=1)
        relay.faults.clear()
        mailgame("retry")
        assert sorted(mail.recipient for mail in relay.mails) == ["alice@example.org", "bob@example.org"]
    mailgame("status")


def test_mail_that_can_never_be_sent_is_dropped_only_on_request(club, data, mailgame, monkeypatch):
    def refuse(*_):
        raise Rejected("no such user")

    monkeypatch.setattr(club.outlet, "send", refuse)
    club.player("alice").sends("help")
    assert "no such user" in mailgame("queue")
    assert "1 outgoing" in mailgame("retry --drop")
    mailgame("retry")
    mailgame("status")
    assert sent(data) == {}


def test_a_banned_player_resigns_and_is_ignored_until_the_ban_is_lifted(club, data, mailgame):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    mailgame("ban Bob@Example.org")
    assert club.show(1)["winners"] == [alice.address]
    assert list(sent(data)) == [alice.address]
    before = len(bob.mails)
    bob.sends("help")
    alice.sends("new quantum with bob@example.org")
    assert len(bob.mails) == before
    mailgame("ban --lift bob@example.org")
    bob.sends("help")
    assert len(bob.mails) == before + 1
    assert "is not banned" in mailgame("ban --lift bob@example.org", exits=1)
    assert "is not a mail address" in mailgame("ban bob", exits=1)


def test_a_stranger_can_be_banned_and_gets_none_of_the_mail_that_waited(club, data, mailgame):
    mailgame("ban carol@example.org")
    club.player("carol").sends("help")
    club.app.take([Arrival(fresh("help", "dan"), "deliver")])
    club.app.play()
    mailgame("ban dan@example.org")
    club.poll()
    assert (club.mail_count, sent(data)) == (0, {})


@pytest.mark.parametrize("game", ["zendo", "quantum", "hangman", "cat"])
@pytest.mark.parametrize("accepted", [False, True])
def test_abort_ends_a_game_unrated_and_tells_its_players(club, data, mailgame, game, accepted):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new {game} with {bob.address}")
    if accepted:
        bob.replies("accept")
    mailgame("abort 1")
    assert club.show(1)["status"] == "abandoned"
    told = {address for address, text in sent(data).items() if "operator" in text.partition("\n")[0]}
    assert told == ({alice.address, bob.address} if accepted else {alice.address})
    assert club.app.database.value("SELECT count(*) FROM ratings") == 0
    assert "has already ended" in mailgame("abort 1", exits=1)
    assert "There is no game 2" in mailgame("abort 2", exits=1)


def test_forget_leaves_no_byte_of_the_player_once_others_mail_is_pruned(club, data, mailgame):
    alice, zelda = club.players("alice", "zelda")
    club.start("new quantum", alice, zelda)
    alice.replies("1-2")
    zelda.replies("say my cat is called Xylophone")
    alice.sends("new zendo universe=zelda@example.org")
    club.now += 31 * DAY
    club.poll()
    zelda.sends("new zendo\nsay I live in Zanzibar")
    mailgame("forget zelda@example.org --yes")
    stored = b"".join(file.read_bytes() for file in data.glob("mailgame.db*")).lower()
    assert [word for word in (b"alice", b"zelda", b"xylophone", b"zanzibar") if word in stored] == [b"alice"]
    assert "A former player" in mailgame("show 1")
    assert "No player has the address" in mailgame("forget zelda@example.org", exits=1)


def test_old_mail_is_pruned_but_games_repeats_and_set_aside_mail_are_remembered(club, monkeypatch):
    def kept():
        return [number for (number,) in club.app.database.rows("SELECT id FROM raw_mail")]

    def pass_days(days):
        club.wait(days=days)

    alice, bob = club.players("alice", "bob")
    first = alice.sends("new zendo")
    set_aside(club, monkeypatch, bob, "help")
    pass_days(29)
    alice.replies("0000000")
    assert kept() == [1, 2, 3]
    pass_days(2)
    assert kept() == [2, 3]
    before = club.mail_count
    club.deliver(first)
    assert club.mail_count == before
    alice.replies("history")
    assert "0000000" in alice.last_mail.text


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make a file for another user")
def test_a_command_run_by_root_leaves_the_files_to_the_servers_user(data, tmp_path, mailgame):
    nobody = pwd.getpwnam("nobody").pw_uid
    data.mkdir()
    os.chown(data, nobody, -1)
    roots = [tmp_path / "secret", tmp_path / "other secret", data / "notes.txt"]
    for file in roots:
        file.touch()
    (data / "a.lock").symlink_to(roots[0])
    (data / "b.lock").hardlink_to(roots[1])
    mailgame("deliver", typed=fresh("new zendo"))
    mailgame("backup b.db")
    mailgame("restore b.db")
    assert {file.name for file in data.rglob("*") if file.stat().st_uid != nobody} == {"a.lock", "b.lock", "notes.txt"}
    assert [file.stat().st_uid for file in roots] == [0, 0, 0]
