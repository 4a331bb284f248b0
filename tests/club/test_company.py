"""People who write to each other as well as to the club: Cc, Reply All, talk, and a whole class."""

import pytest

from tests.support.playing import EVEN, counts, pairs, table, told


def ids(player):
    return player.last_mail.ids


def test_friends_in_cc_are_invited_on_yes_with_the_options_and_without_the_law_they_saw(wary_club):
    hugh, *friends = wary_club.players("hugh", "alice", "bob", "carol")
    copied = {"Cc": ", ".join(friend.mailbox for friend in friends)}
    hugh.sends(EVEN.replace("zendo", "zendo order=free deadline=36h"), headers=copied)
    assert "new.secret_left_out" in ids(hugh) and wary_club.mail_count == 1
    hugh.replies("yes")
    assert "new.secret_wanted" in ids(hugh) and "even" not in told(hugh)
    for friend in friends:
        assert "zendo.no_turns" in ids(friend) and "12 hours" in told(friend)
        friend.replies("accept")
    assert wary_club.show(1)["waiting_for"] == [hugh.address]
    hugh.replies("law: it starts with 1")
    assert set(wary_club.show(1)["view"]["grants"]) == {friend.address for friend in friends}


@pytest.mark.parametrize("typed", ["Let's play Zendo! I'll be the universe", "If nobody minds, we could play zendo"])
def test_a_sentence_to_friends_is_offered_and_their_replies_to_all_are_not(wary_club, typed):
    hugh, alice = wary_club.players("hugh", "alice")
    hugh.sends(typed, subject="Game night", headers={"Cc": alice.address})
    alice.sends("Sure, let's play zendo!", subject="Re: Game night", headers={"Cc": hugh.address})
    assert counts(hugh, alice) == [1, 0]
    hugh.replies("Yes please")
    assert "position.invited" in ids(alice) and ("new.secret_wanted" in ids(hugh)) == ("universe" in typed)


def test_more_friends_in_cc_than_seats_is_refused_and_no_invites_nobody(club):
    alice = club.player("alice")
    alice.sends("new quantum", headers={"Cc": "bob@example.org, carol@example.org"})
    assert "new.wrong_count" in ids(alice)
    alice.sends("new quantum", headers={"Cc": "bob@example.org"})
    alice.replies("no")
    assert club.mail_count == len(alice.mails) == 3


@pytest.mark.parametrize("club_name", ["club", "wary_club"])
@pytest.mark.parametrize("copied_to_server", [True, False])
def test_a_move_under_another_players_mail_is_asked_of_its_writer(request, club_name, copied_to_server):
    club = request.getfixturevalue(club_name)
    bob, carol = club.players("bob", "carol")
    club.start("new quantum", bob, carol)
    bobs = bob.last_mail
    bob.replies("1-5", headers={"Cc": carol.address} if copied_to_server else {})
    before = counts(bob, carol)
    carol.replies("Nice one!", to=bobs, headers={"Cc": bob.address})
    assert counts(bob, carol) == before
    carol.replies("2-3", to=bobs, headers={"Cc": bob.address})
    assert "trust.neighbours_mail" in ids(carol) and "confirm.becomes_alias" not in ids(carol)
    assert len(bob.mails) == before[0] and list(pairs(club)) == ["X1"]
    carol.replies("yes")
    assert pairs(club)["O2"] == [2, 3]


def test_prose_is_offered_to_the_table_and_talk_on_passes_it_unasked(wary_club):
    alice, bob = wary_club.players("alice", "bob")
    wary_club.start("new quantum", alice, bob)
    alice.replies("The garden is full of snow\n\n1-5")
    assert "table.pass_on" in ids(alice) and "snow" not in told(bob)
    alice.replies("yes")
    assert "snow" in told(bob)
    alice.replies("talk on")
    alice.replies("The cat is asleep on the piano\n\nLove,\nAlice")
    assert "“The cat is asleep on the piano”" in told(bob) and "answer.no_command" not in ids(alice)
    before = counts(bob)
    alice.replies("The cat is asleep on the piano")
    alice.replies("talk off\n\nThe dog is out in the rain")
    assert counts(bob) == before


def test_talk_on_keeps_back_what_may_be_a_secret(club):
    alice, bob = club.players("alice", "bob")
    club.start(f"new hangman setter={alice.address}", alice, bob)
    alice.replies("talk on")
    alice.replies("maybe the words are tiger and zebra")
    assert not any("tiger" in mail.text for mail in bob.mails)


def test_a_newcomer_with_no_command_is_welcomed_once(wary_club):
    alice = wary_club.player("alice")
    for _ in range(2):
        alice.sends("My grandson told me about you", subject="Hello")
    assert len(alice.mails) == 1 and "help.welcome" in ids(alice) and len(told(alice).split()) < 160
    alice.follows(alice.last_mail.links["new zendo"])
    assert alice.last_mail.game == 1


@pytest.mark.parametrize("subject", ["new quantum", "Re: new quantum"])
def test_a_new_game_in_the_subject_of_a_reply_is_offered(wary_club, subject):
    alice = wary_club.player("alice")
    alice.sends("new hangman")
    alice.replies("", headers={"Subject": subject})
    assert "new.in_subject" in ids(alice) and alice.last_mail.game == 1
    alice.replies("yes")
    assert wary_club.show(2)["game"] == "quantum"


def test_ratings_shows_a_solo_players_record(club):
    alice = club.player("alice")
    for _ in range(2):
        alice.sends("format text\nnew quantum easy")
        alice.replies("resign")
    alice.sends("ratings")
    assert "lists.solo_record" in ids(alice) and "won 0 of 2" in told(alice)


@pytest.mark.parametrize(("options", "guests", "is_free"), [("", 5, False), ("", 6, True), ("order=turns", 6, False)])
def test_more_than_six_scientists_take_no_turns_unless_told(club, options, guests, is_free):
    hugh = club.player("hugh")
    hugh.sends(f"new zendo {options} with " + " ".join(f"p{number}@example.org" for number in range(guests)))
    assert ("zendo.no_turns" in ids(hugh)) == is_free


def test_a_class_game_of_five_experiments_takes_under_a_hundred_mails(wary_club):
    club, teacher = wary_club, wary_club.player("teacher")
    pupils = club.players(*(f"pupil{number}" for number in range(27)))
    teacher.sends(EVEN.replace("zendo", "zendo with " + " ".join(pupil.address for pupil in pupils)))
    teacher.replies("confirm")
    for pupil in pupils[:25]:
        pupil.replies("accept")
    club.wait(hours=2)
    assert len(teacher.mails) == 3 and "25 have joined" in told(teacher)
    teacher.replies("start")
    before = club.mail_count
    pupils[0].replies("say lol")
    assert club.mail_count == before + 1
    for pupil, bits in zip(pupils[1:], ["1", "11", "101", "1100", "01010"], strict=False):
        pupil.replies(bits)
    assert len(table(club)) == 7 and "“lol”" in told(pupils[1])
    teacher.replies("end")
    club.wait(days=2)
    assert club.mail_count < 100
