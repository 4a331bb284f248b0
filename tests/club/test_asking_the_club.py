"""Questions and corrections, from people who have read no manual."""

import pytest

from tests.support.playing import told


def test_a_second_hello_is_told_what_the_games_are(club):
    alice = club.player("alice")
    alice.sends("Good morning")
    alice.sends("Lovely weather")
    assert len(alice.mails) == 2 and "help.the_games" in alice.last_mail.ids
    assert not {"help.welcome", "answer.no_command"} & {*alice.last_mail.ids}


def test_unproven_questions_are_answered_within_the_daily_limit(wary_club):
    alice = wary_club.player("alice")
    for _ in range(8):
        alice.sends("Anyone there?")
    assert len(alice.mails) == 5


@pytest.mark.parametrize("typed", ["Great, so is that the answer? Did I win?", "Does a conference cost anything?"])
def test_a_question_about_a_solo_game_gets_a_page(club, typed):
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies(typed)
    assert "answer.no_command" not in alice.last_mail.ids and "answer.passed_over" not in alice.last_mail.ids


def test_a_question_about_the_game_gets_the_rules_and_may_still_be_passed_on(club):
    gran, tom = club.players("gran", "tom")
    club.start("new quantum", gran, tom)
    gran.replies("Why are there two boxes, dear?")
    assert "Name two different boxes" in told(gran) and "answer.no_command" not in gran.last_mail.ids
    gran.replies("yes")
    assert "Why are there two boxes" in told(tom)


@pytest.mark.parametrize("typed", ["How was school?", "What are you having for tea?", "Did you win at football?"])
def test_a_question_for_the_other_player_gets_no_rules(club, typed):
    gran, tom = club.players("gran", "tom")
    club.start("new quantum", gran, tom)
    gran.replies(typed)
    assert "help.rules_of" not in gran.last_mail.ids


@pytest.mark.parametrize("typed", ["her email is gran@example.org", "No, she is at gran@example.org."])
def test_an_address_that_was_asked_for_completes_the_game(club, typed):
    tom, gran = club.players("tom", "gran")
    tom.sends("new quantum with gran")
    tom.replies(typed)
    assert not gran.mails
    tom.replies("yes")
    assert gran.last_mail.game == 1


def test_an_offered_solo_game_can_be_given_a_guest(club):
    tom = club.player("tom")
    tom.sends("rules hangman")
    tom.replies("No, not the computer, with gran@example.org")
    assert list(tom.last_mail.links) == ["new hangman with gran@example.org"]


def test_a_no_may_be_followed_by_the_game_that_was_meant(club):
    tom, gran = club.players("tom", "gran")
    tom.sends("rules hangman")
    tom.replies("no. new quantum with gran@example.org")
    assert gran.last_mail.game == 1 and club.show(1)["game"] == "quantum"


def test_a_no_may_be_followed_by_a_correction(club):
    gran, tom = club.players("gran", "tom")
    club.start("new quantum", gran, tom)
    gran.replies("Shall I resign?")
    gran.replies("No, I mean I am away until Monday.")
    assert "paused until Monday" in told(gran) and "nothing was done" not in told(gran)


@pytest.mark.parametrize(
    ("typed", "boxes"),
    [
        ("I'll have the centre and the one above it", "2 and 5"),
        ("I'll have the top right corner and the one underneath it", "3 and 6"),
    ],
)
def test_the_one_above_or_below_a_box_is_its_neighbour(club, typed, boxes):
    gran, tom = club.players("gran", "tom")
    club.start("new quantum", gran, tom)
    gran.replies(typed)
    assert f"in boxes {boxes}" in told(tom)


def test_asking_how_to_stop_the_mails_is_offered_the_way(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("How do I stop getting these emails?")
    assert "unsubscribe" in alice.last_mail.links
