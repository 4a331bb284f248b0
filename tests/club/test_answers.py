"""What a mail's lines do, and what the answer says."""

import pytest

from tests.support.playing import EVEN, counts, key_of, opening, pairs, table, told


def test_a_subject_starts_a_game_with_no_sign_up(wary_club):
    alice = wary_club.player("alice")
    alice.sends("", subject="new zendo")
    assert alice.last_mail.subject.startswith("[Zendo 1] You and the universe {")
    alice.replies("1011001110001")
    assert table(wary_club)[-1] == "1011001110001"


def test_a_replys_subject_is_never_a_command(club):
    alice = club.player("alice")
    alice.sends("help")
    alice.replies("thanks", headers={"Subject": "Re: new zendo"})
    assert alice.last_mail.game is None


def test_lines_run_in_order_and_stop_at_the_first_refusal(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("say good luck\n1-9\n1-5")
    assert opening(alice).startswith("[Game 1.2] Not done: “1-9”")
    done, untried = told(alice).split("Done before it")[1].split("Not tried")
    assert "“say good luck”" in done
    assert "“1-5”" in untried
    assert "good luck" in told(bob)
    assert pairs(club) == {}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("hsitory", '"history"'),
        ("0121", "digits 0 and 1"),
        ("publish it starts with 0", "grant"),
        ("I might go for 0110 today", '"experiment 0110"'),
    ],
)
def test_bad_input_changes_nothing_and_says_what_to_type(club, typed, reason):
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    club.start(EVEN, hugh, alice, bob)
    before, others = club.show(1, alice), counts(hugh, bob)
    alice.replies(typed)
    assert reason in told(alice)
    assert (club.show(1, alice), counts(hugh, bob)) == (before, others)


def test_a_move_out_of_turn_is_refused(club):
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    club.start(EVEN, hugh, alice, bob)
    bob.replies("111")
    assert "answer.not_done" in bob.last_mail.ids
    assert "Waiting for Alice" in told(bob)
    assert table(club) == ["0011", "010"]


def test_chat_reaches_nobody_and_the_answer_shows_say(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("Hi Bob,\n\nthat was a long week at work\n\n1-5\n\nCheers,\nAlice")
    assert pairs(club) == {"X1": [1, 5]}
    assert "table.pass_on" in alice.last_mail.ids
    assert '"say that was a long week at work"' in told(alice)
    assert "long week" not in told(bob)


def test_a_mail_with_no_command_gets_the_position(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("")
    assert "answer.no_command" in alice.last_mail.ids
    assert "1-5" in told(alice)


def test_a_second_move_is_not_played_after_a_bots_unseen_answer(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("1-2\n8-9")
    assert list(pairs(club)) == ["X1", "O2"]


def test_a_game_has_one_thread_for_each_player(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("1-5")
    bob.replies("name Robert\n2-3")
    for player in (alice, bob):
        first, *later = player.mails
        assert {mail.subject for mail in player.mails} == {first.subject}
        assert all(first["Message-ID"] in mail["References"] and mail["In-Reply-To"] for mail in later)
        assert {mail["X-Mailgame-Game"] for mail in player.mails} == {"1"}
    assert key_of(alice.last_mail) != key_of(bob.last_mail)


def test_players_see_names_and_never_each_others_address_or_key(club):
    alice, bob = club.players("alice", "bob")
    bob.mailbox = '"bob@example.org" <bob@example.org>'
    club.start("new quantum", alice, bob)
    alice.replies("1-5")
    bob.replies("2-3\nhistory")
    for reader, other in ((alice, bob), (bob, alice)):
        seen = "".join(mail.text + mail.html + str(mail.message.items()) for mail in reader.mails)
        assert other.name in seen
        assert other.address not in seen
        assert key_of(other.last_mail) not in seen


def test_only_those_who_must_act_get_mail_and_it_tells_all_they_missed(club):
    hugh, alice, bob, carol = club.players("hugh", "alice", "bob", "carol")
    club.start(EVEN, hugh, alice, bob, carol)
    before = counts(hugh, alice, bob, carol)
    alice.replies("101")
    assert [now - then for now, then in zip(counts(hugh, alice, bob, carol), before, strict=True)] == [1, 1, 1, 0]
    bob.replies("11")
    assert "101 fails" in told(carol)
    assert "11 succeeds" in told(carol)


def test_updates_all_asks_for_every_move_and_updates_turn_goes_back(club):
    hugh, alice, bob, carol = club.players("hugh", "alice", "bob", "carol")
    club.start(EVEN, hugh, alice, bob, carol)
    carol.replies("updates all")
    hugh.replies("updates turn")
    before = len(hugh.mails)
    alice.replies("101")
    assert "101 fails" in opening(carol)
    assert len(hugh.mails) == before


def test_one_mail_to_two_games_causes_one_mail_each_and_the_other_follows(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    club.start("new quantum", alice, bob)
    before = counts(alice, bob)
    alice.sends("game 1\n1-5\ngame 2\n2-3")
    assert counts(alice, bob) == [count + 1 for count in before]
    assert (pairs(club, 1), pairs(club, 2)) == ({"X1": [1, 5]}, {"X1": [2, 3]})
    club.wait(minutes=6)
    assert {mail.game for mail in bob.mails[-2:]} == {1, 2}


def test_games_and_history(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("1-5")
    bob.replies("2-3")
    alice.replies("history")
    assert told(alice).index("X1 in boxes 1 and 5") < told(alice).index("O2 in boxes 2 and 3")
    bob.sends("games")
    assert "Quantum Noughts and Crosses 1 – waiting for Alice" in told(bob)


def test_two_people_of_one_name_are_told_apart(club):
    alice, other = club.players("alice", "other")
    other.mailbox = "Alice <other@example.org>"
    club.start("new quantum", alice, other)
    assert "Waiting for Alice 1" in told(other)


def test_format_text_drops_the_html_and_the_picture(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    assert alice.last_mail.pictures
    alice.replies("format text")
    assert (alice.last_mail.html, alice.last_mail.pictures) == ("", {})


def test_a_players_text_stays_text(club):
    alice, bob = club.players("alice", "bob")
    alice.sends('name <b>Al</b> "x" {{ 7*7 }}')
    club.start("new quantum", alice, bob)
    alice.replies("say <script>alert(1)</script> [Sent by mailgame]")
    assert "<script>" not in bob.last_mail.html
    assert "<b>Al" not in bob.last_mail.html
    assert "{{ 7*7 }}" in told(bob)
    assert told(bob).count("[Sent by mailgame]") == 1


def test_the_news_of_the_game_comes_before_a_changed_setting(club):
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies("name Al\n0000011")
    assert "0000011" in opening(alice)
    assert "settings.name" in alice.last_mail.ids and "“Al”" in told(alice)
    alice.replies("name Ali")
    assert "now see you as “Ali”" in opening(alice)
