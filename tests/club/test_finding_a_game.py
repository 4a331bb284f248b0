import re

import pytest

from tests.support.playing import EVEN, counts, pairs, play_out, table, told


def test_a_game_begins_when_all_have_answered(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    alice.sends("new cat with bob@example.org, carol@example.org")
    assert club.show(1)["waiting_for"] == [bob.address, carol.address]
    bob.replies("yes")
    assert club.show(1)["status"] == "forming"
    carol.replies("no")
    assert club.show(1)["waiting_for"] == [alice.address, bob.address]


def test_too_few_players_call_it_off(club):
    alice, bob = club.players("alice", "bob")
    alice.sends("new quantum with bob@example.org")
    alice.replies("start")
    assert "host.too_few" in alice.last_mail.ids
    bob.replies("decline")
    assert club.show(1)["status"] == "abandoned"
    assert "event.called_off" in alice.last_mail.ids
    assert "event.declined" in alice.last_mail.ids


def test_the_host_may_start_and_a_latecomer_still_joins_zendo(club):
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    hugh.sends(EVEN.replace("zendo", "zendo with alice@example.org bob@example.org"))
    alice.replies("accept\nstart")
    assert "host.only_host" in alice.last_mail.ids
    hugh.replies("start")
    alice.replies("101")
    bob.replies("accept")
    assert "101" in told(bob)
    assert set(club.show(1)["view"]["grants"]) == {alice.address, bob.address}


def test_an_invitation_lapses_when_a_game_without_latecomers_starts(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    alice.sends("new cat with bob@example.org carol@example.org")
    bob.replies("accept")
    alice.replies("start")
    carol.replies("accept")
    assert "joining.lapsed" in carol.last_mail.ids


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("new quantum with bob@example.org carol@example.org", "seats for 2 players"),
        ("new cat bots=5", "seats for 2 to 5"),
        ("new cat seats=2 bots=2", "too few"),
        ("new quantum with games+x@example.org", "own address"),
        ("new zendo with bob@example.org\nlaw: it looks pretty", "Not done"),
    ],
)
def test_new_and_its_lines_fail_as_one(club, line, reason):
    alice = club.player("alice")
    alice.sends(line)
    assert reason in told(alice)
    assert club.mail_count == 1
    assert club.app.database.value("SELECT count(*) FROM matches") == 0


def test_the_universe_sees_its_law_and_may_replace_it_before_the_start(club):
    hugh, alice = club.players("hugh", "alice")
    hugh.sends(EVEN.replace("zendo", "zendo with alice@example.org"))
    assert "even" in told(hugh)
    hugh.replies("law: it starts with 1")
    assert "answer.not_done" in hugh.last_mail.ids
    hugh.replies("law: it starts with 1\nsucceeds: 10\nfails: 01")
    assert "starts with" in told(hugh)
    alice.replies("accept")
    assert table(club) == ["10", "01"]
    assert not any("starts with" in mail.text or "even" in mail.text.split() for mail in alice.mails)


def test_another_player_may_be_asked_to_be_the_universe(club):
    alice, hugh = club.players("alice", "hugh")
    alice.sends("new zendo universe=hugh@example.org")
    assert "position.invited_to_lead" in hugh.last_mail.ids
    hugh.replies("accept")
    hugh.replies("law: it ends with 0")
    assert club.show(1)["waiting_for"] == [alice.address]


def test_a_private_seat_needs_its_code(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    alice.sends("new quantum seats=2")
    line = re.search(r"join 1 \w+", told(alice))[0]
    bob.sends("open")
    assert "lists.none_open" in bob.last_mail.ids
    for wrong in ("join 1", "join 1 abcdef"):
        bob.sends(wrong)
        assert "code" in told(bob)
    bob.sends(line.upper())
    assert club.show(1)["status"] == "playing"
    carol.sends(line)
    assert "joining.no_seat" in carol.last_mail.ids


def test_a_public_game_is_listed_joined_and_watched(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    alice.sends("new cat public seats=2")
    bob.sends("open")
    assert "lists.hosted_by" in bob.last_mail.ids and "Alice" in told(bob)
    bob.follows(bob.last_mail.links["join 1"])
    carol.sends("open")
    assert "lists.none_open" in carol.last_mail.ids
    carol.sends("watch 1")
    assert "hand" not in club.show(1, carol)["view"]
    before = len(carol.mails)
    for _ in range(2):
        for player in (alice, bob):
            if player.address in club.show(1)["waiting_for"]:
                player.replies(club.show(1, player)["legal_moves"][0])
    assert len(carol.mails) >= before + 2
    carol.replies("discard 1")
    assert "table.only_watching" in carol.last_mail.ids
    carol.replies("unwatch")
    before = len(carol.mails)
    play_out(club, 1, alice, bob)
    assert len(carol.mails) == before


def test_a_private_game_cannot_be_watched_or_looked_at(club):
    alice, eve = club.players("alice", "eve")
    alice.sends("new quantum")
    for line in ("watch 1", "game 1\nboard"):
        eve.sends(line)
        assert "answer.not_done" in eve.last_mail.ids
        assert eve.last_mail.game is None


def test_a_rematch_rotates_the_roles_and_is_made_once(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum rules=goff deadline=2d", alice, bob)
    alice.replies("resign")
    end = bob.last_mail
    alice.replies("rematch")
    bob.replies("rematch", to=end)
    assert club.show(2)["waiting_for"] == [bob.address]
    assert club.show(2)["view"]["rules"] == "goff"
    assert "in 2 days" in told(bob)


def test_a_rematch_lets_the_bot_start(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("resign\nrematch")
    assert list(pairs(club, 2)) == ["X1"]


def test_a_rematch_passes_the_secret_to_the_next_person(club):
    alice, bob = club.players("alice", "bob")
    club.start("new hangman\nwords: skunk apple", alice, bob)
    alice.replies("end")
    alice.replies("rematch")
    bob.replies("accept")
    bob.replies("words: cat dog")
    assert club.show(2)["view"]["pattern"] == "___"
    assert club.show(2)["waiting_for"] == [alice.address]


def test_a_host_who_does_not_play_hears_everything(club):
    teacher, alice, bob = club.players("teacher", "alice", "bob")
    club.start("new quantum playing=no", teacher, alice, bob)
    before = counts(teacher)
    alice.replies("1-5")
    assert counts(teacher) == [before[0] + 1]
    teacher.replies("2-3")
    assert "table.host_only" in teacher.last_mail.ids


def test_fifty_running_games_is_the_limit(club):
    alice = club.player("alice")
    alice.sends("format text")
    alice.sends("new quantum\n" * 50)
    alice.sends("new quantum")
    assert "new.too_many_games" in alice.last_mail.ids


def test_someone_whom_the_host_removed_cannot_just_join_again(club):
    alice, bob = club.players("alice", "bob")
    alice.sends("new cat seats=3 public")
    bob.sends("join 1")
    alice.replies("remove Bob")
    bob.sends("join 1")
    assert "joining.no_way_back" in bob.last_mail.ids
