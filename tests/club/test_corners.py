"""Commands that are each sound alone, in combinations that could leak, strand or change something."""

import io

import pytest
from PIL import Image

from tests.support import crowd
from tests.support.playing import EVEN, bounce_of, opening, pairs, table, told


@pytest.mark.parametrize("seed", [0, 1])
def test_a_random_crowd_breaks_no_promise(tmp_path, seed):
    assert "finished" in crowd.run(tmp_path, seed, mails=150)


def test_an_unproven_mail_invites_nobody_to_the_game_that_it_starts(wary_club):
    alice, bob = wary_club.players("alice", "bob")
    alice.sends("new zendo\n\nboard\n\ninvite bob@example.org")
    assert bob.mails == []
    alice.replies("confirm")
    assert "position.invited" in bob.last_mail.ids


@pytest.mark.parametrize("removed", [False, True])
def test_whoever_is_out_of_a_private_game_hears_no_more_of_it(club, removed):
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    hugh.sends(EVEN.replace("zendo", "zendo with alice@example.org bob@example.org"))
    alice.replies("accept")
    bob.replies("accept" if removed else "decline")
    if removed:
        hugh.replies("remove Bob")
    assert ("event.removed" if removed else "event.declined") in bob.last_mail.ids
    alice.replies("111111\nsay between ourselves")
    bob.replies("check it has fewer than 6 digits and an even number of digits")
    assert "answer.not_done" in bob.last_mail.ids
    hugh.replies("end")
    bob.replies("hello?")
    assert not any(word in mail.text for mail in bob.mails for word in ("111111", "ourselves", "law was"))


def test_a_refused_rematch_gives_away_no_address(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    bob.replies("resign")
    end = bob.last_mail
    bob.replies("rematch")
    alice.replies("decline")
    bob.replies("rematch", to=end)
    assert "new.invited_today" in bob.last_mail.ids and "Alice" in told(bob)
    assert alice.address not in told(bob)


def test_a_rematch_seats_once_someone_who_left_and_came_back(club):
    alice, bob = club.players("alice", "bob")
    club.start("new hangman", alice, bob)
    bob.replies("resign")
    bob.replies("confirm")
    alice.replies("invite bob@example.org")
    bob.replies("accept")
    alice.replies("end\nrematch")
    assert club.show(2)["waiting_for"] == [bob.address]


def test_a_confirmed_agree_does_not_answer_a_later_proposal(wary_club):
    alice, bob = wary_club.players("alice", "bob")
    wary_club.start("new quantum", alice, bob)
    alice.replies("1-5\nundo")
    bob.sends("agree")
    request = bob.last_mail
    alice.replies("draw")
    bob.replies("confirm", to=request)
    assert wary_club.show(1)["status"] == "playing"


def test_an_address_that_cannot_be_an_alias_does_not_act_as_one(club):
    alice, bob = club.players("alice", "bob")
    alice.sends("new quantum")
    bob.sends("new quantum")
    alice.sends("alias bob@example.org")
    bob.replies("confirm\ngame 1\nresign")
    assert club.show(1)["status"] == "playing"
    assert "confirm.alias_plays" in alice.last_mail.ids


@pytest.mark.parametrize("guests", ["", " with alice@example.org"])
def test_bots_that_cannot_play_are_refused_before_there_is_a_game(club, guests):
    hugh = club.player("hugh")
    hugh.sends(f"new zendo anything bots=1{guests}")
    assert "zendo.no_bots" in hugh.last_mail.ids
    assert (club.mail_count, club.app.database.value("SELECT count(*) FROM matches")) == (1, 0)


@pytest.mark.parametrize("line", ["set marking=manual", "set world=words"])
def test_the_host_cannot_set_what_the_seats_or_the_law_rest_on(club, line):
    alice, hugh = club.players("alice", "hugh")
    alice.sends("new zendo universe=hugh@example.org with bob@example.org")
    hugh.replies("accept")
    hugh.replies("law: it contains 0110")
    alice.replies(line)
    assert "host.no_such_option" in alice.last_mail.ids
    assert "0110" not in told(alice)
    alice.replies("set order=free")
    assert "set the order to free" in told(alice)


@pytest.mark.parametrize("new", ["new hangman setter=hugh@example.org", "new zendo universe=hugh@example.org"])
@pytest.mark.parametrize("refusal", ["unsubscribe", "block alice@example.org"])
def test_a_game_is_called_off_when_its_lead_takes_no_invitations(club, new, refusal):
    alice, hugh = club.players("alice", "hugh")
    hugh.sends(refusal)
    alice.sends(new)
    assert club.show(1)["status"] == "abandoned"
    assert "event.declined" in alice.last_mail.ids


def test_a_latecomer_is_not_kept_waiting_for_ever(club):
    alice, bob = club.players("alice", "bob")
    alice.sends("new hangman public seats=2")
    alice.replies("start")
    bob.sends("join 1")
    club.wait(days=8)
    assert club.show(1)["waiting_for"] == [bob.address]


def test_whoever_is_left_alone_with_the_computer_has_no_deadline(club):
    alice, bob = club.players("alice", "bob")
    alice.sends("new hangman with bob@example.org")
    alice.replies("start")
    bob.replies("decline")
    club.wait(days=8)
    assert club.show(1)["status"] == "playing"


def test_whoever_is_removed_before_the_start_is_told(club):
    alice, bob = club.players("alice", "bob")
    alice.sends("new cat with bob@example.org carol@example.org")
    bob.replies("accept")
    alice.replies("remove Bob")
    assert "event.removed" in bob.last_mail.ids


@pytest.mark.parametrize("verb", ["skip", "remove"])
def test_all_are_told_when_the_host_drops_a_latecomer(club, verb):
    hugh, alice = club.players("hugh", "alice")
    club.start(EVEN, hugh, alice)
    hugh.replies("invite bob@example.org")
    hugh.replies(f"{verb} Bob")
    assert "Bob" in told(alice)


def test_a_picture_from_a_new_address_is_held_with_its_mail(wary_club):
    hugh, alice, phone = wary_club.players("hugh", "alice", "phone")
    wary_club.start("new zendo anything\nlaw: red things\nsucceeds: a rose\nfails: a leaf", hugh, alice)
    Image.new("RGB", (30, 30), "red").save(photo := io.BytesIO(), "PNG")
    phone.replies("", to=alice.last_mail, pictures=[photo.getvalue()])
    assert "answer.your_picture" in alice.last_mail.ids
    alice.replies("confirm")
    hugh.replies("success")
    assert table(wary_club)[-1] == "picture 1"


def test_a_repeated_guess_is_no_move(club):
    alice, bob = club.players("alice", "bob")
    club.start("new hangman", alice, bob)
    alice.replies("e")
    bob.replies("guess e\nundo")
    assert "table.nothing_to_undo" in bob.last_mail.ids
    bob.replies("draw")
    alice.replies("guess e\nagree")
    assert club.show(1)["status"] == "finished"


def test_a_blocked_player_cannot_write_by_asking_for_an_alias(club):
    alice, eve = club.players("alice", "eve")
    alice.sends("block eve@example.org")
    eve.sends("alias alice@example.org")
    assert len(alice.mails) == 1


def test_a_paused_address_is_answered_when_it_writes_afresh(wary_club):
    alice = wary_club.player("alice")
    alice.sends("new quantum")
    alice.replies("board")
    for mail in list(alice.mails):
        wary_club.deliver(bounce_of(mail))
    alice.sends("games")
    alice.replies("confirm")
    assert "1 running game" in opening(alice)


def test_a_refusal_of_the_whole_mail_quotes_no_empty_line(club):
    alice = club.player("alice")
    alice.sends("help\n" * 51)
    assert "reading.many_commands" in alice.last_mail.ids
    assert "Not done: “your mail”." in opening(alice)


@pytest.mark.parametrize("look", ["history", "preview 1-5"])
@pytest.mark.parametrize("then", ["new zendo", "game 2\nboard", "forget me", "game 9"])
def test_a_look_at_one_game_is_not_shown_as_another(club, look, then):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.sends("new cat")
    alice.replies(f"{look}\n\n{then}", to=alice.mails[0])
    assert f"game 1: {look}" in told(alice)
    assert "X1" not in told(alice)


def test_a_previewed_board_gives_way_to_a_later_move(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("preview 1-5\nskip Alice")
    first, second = pairs(club)["X1"]
    assert (first, second) != (1, 5)
    assert f"X1 in {first}-{second}" in told(alice).rpartition("Nothing has been played")[2]
