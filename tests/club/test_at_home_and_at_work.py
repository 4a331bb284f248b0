"""Pauses, answers to offers, and friends who are named or copied."""

import pytest

from tests.support.playing import pairs, told


@pytest.fixture
def friends(club):
    alice, tom = club.players("alice", "tom")
    club.start("new quantum", alice, tom)
    return alice, tom


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("We're away at Grandma's till Monday, can we pause it?", "away until monday"),
        ("I'm out of the office from tomorrow until the 11th, so don't time me out please.", "away until the 11th"),
        ("I am on annual leave for two weeks", "away for two weeks"),
        ("Can we put this on hold? Back on 12 January.", "away until 12 january"),
        ("pause", "away for 1 week"),
        ("I need more time", "away for 1 week"),
    ],
)
def test_a_pause_is_offered_for_as_long_as_was_said(friends, text, line):
    alice, tom = friends
    alice.replies(text)
    assert f"did you mean “{line}”?" in told(alice).lower()
    alice.replies("yes")
    assert "Alice is away" in told(tom)


@pytest.mark.parametrize(
    "text", ["That gave me pause", "No need to pause for me", "I'm off to lunch", "We're away between 5 and 8 May"]
)
def test_talk_of_other_things_is_no_pause(friends, text):
    friends[0].replies(text)
    assert "“away " not in told(friends[0])


def test_a_pause_can_follow_a_no(friends):
    friends[0].replies("What a week!")
    friends[0].replies("no, pause the game")
    assert "away for 1 week" in told(friends[0])


@pytest.mark.parametrize("answer", ["Confirmed.", "Yes, correct.", "Correct", "OK do that"])
def test_an_offer_is_taken_in_the_words_of_the_office(club, answer):
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies("Not 0011, maybe 110011")
    assert "offers.did_you_mean" in alice.last_mail.ids
    alice.replies(answer)
    assert "Your experiment 110011" in told(alice)


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize("asker", [0, 1])
def test_a_name_is_that_of_the_friend_in_the_game_that_is_answered(club, friends, asker, is_over):
    asking, other = friends[asker], friends[1 - asker]
    if is_over:
        other.replies("resign")
    asking.replies(f"new hangman with {['Tom', 'Alice'][asker]}")
    assert club.show(2)["waiting_for"] == [other.address] and other.address not in asking.last_mail.text


def test_a_friends_address_is_not_told_beside_a_name_that_has_none(friends):
    alice, tom = friends
    tom.replies("new cat with Alice and Zoe")
    assert "home.no_address" in tom.last_mail.ids and alice.address not in tom.last_mail.text


@pytest.mark.parametrize(
    "text",
    [
        "noughts and crosses with my gran, she's in cc",
        "I want to play noughts and crosses with my gran, she's in cc",
        "Can I play hangman with my gran? I have copied her in",
        "new zendo with words with my gran",
    ],
)
def test_gran_in_cc_is_invited_on_a_yes(club, text):
    alice, gran = club.players("alice", "gran")
    alice.sends(text, subject="Hello", headers={"Cc": gran.address})
    alice.replies("yes")
    assert club.show(1)["waiting_for"] == [gran.address]


def test_a_colleague_who_is_copied_in_and_asked_for_is_invited_on_a_yes(club):
    alice, raj, tom = club.players("alice", "raj", "tom")
    club.start("new zendo", alice, raj)
    alice.replies("Could you add Tom from Finance as well?", headers={"Cc": f"{raj.address}, {tom.address}"})
    assert f"Did you mean “invite {tom.address}”?" in told(alice)
    alice.replies("yes")
    assert "invites you" in told(tom)


def test_a_first_question_with_colleagues_in_cc_is_answered(club):
    dana = club.player("dana")
    text = "Hi,\n\nRaj and Mei (copied) and I would like a lunchtime game. What can three of us play?"
    dana.sends(text, subject="[EXT] Lunchtime game", headers={"Cc": "raj@example.org, mei@example.org"})
    assert "new zendo" in dana.last_mail.text


def test_a_fresh_mail_asks_for_no_game_with_old_company(club, friends):
    friends[0].replies("resign")
    friends[0].sends("Could I have a game of Zendo on my own while those two play? An easy one")
    assert "offers.same_company" not in friends[0].last_mail.ids and "new zendo easy" in told(friends[0])


def test_a_family_can_vote_for_a_move(club, friends):
    friends[0].replies("We all vote for 1 and 5")
    assert "X1" in pairs(club)


@pytest.mark.parametrize(
    "text",
    [
        "Hi! I want to play noughts and crosses with my grandpa, his email is walter@example.org",
        "I want to play hangman with Walter, whose address is walter@example.org",
        "new quantum with my grandad, he's at walter@example.org",
        "can me and my grandpa play hangman? he's walter@example.org",
        "Could we play hangman? My grandpa is walter@example.org",
    ],
)
def test_an_address_that_is_given_in_a_clause_of_its_own_is_invited(club, text):
    lucy, walter = club.players("lucy", "walter")
    lucy.sends(text)
    if not walter.mails:
        lucy.replies("yes")
    assert "Lucy invites you" in told(walter)


def test_an_address_that_is_only_mentioned_is_not_offered_a_seat(club):
    lucy = club.player("lucy")
    lucy.sends("A colleague said I could play Zendo here. He is walter@example.org")
    assert "with walter@example.org" not in told(lucy)


def test_one_who_plays_alone_is_not_told_that_chat_reached_nobody(club):
    lucy = club.player("lucy")
    lucy.sends("new hangman")
    lucy.replies("Lovely weather we are having here, 20 degrees.\nguess e")
    assert "I took “Lovely weather" in told(lucy) and "To tell the others" not in told(lucy)
    lucy.replies("Oh dear.\nguess t")
    assert "answer.passed_over" not in lucy.last_mail.ids


def test_games_as_a_subject_is_only_a_heading_above_a_wish_to_play(club):
    smiths = club.player("smiths")
    smiths.sends("Hello, we are Jo, Sam and Ellie. Can we play hangman together?", subject="Games")
    assert next(iter(smiths.last_mail.links)).startswith("new hangman with")
    assert "no running game" not in told(smiths)


@pytest.mark.parametrize("text", ["", "Which ones am I in?"])
def test_games_as_a_subject_lists_them_otherwise(friends, text):
    friends[0].sends(text, subject="Games")
    assert "Your games" in friends[0].last_mail.subject


@pytest.mark.parametrize(
    "text",
    [
        "Hooray!! Now noughts and crosses, Ellie against Sam",
        "Can Ellie and Sam play noughts and crosses against each other?",
        "Let's try noughts and crosses",
    ],
)
def test_the_words_of_a_title_are_no_guesses(club, text):
    smiths = club.player("smiths")
    smiths.sends("new zendo easy words")
    before = club.show(1)["view"]
    smiths.replies(text)
    assert "new quantum" in told(smiths)
    assert club.show(1)["view"] == before
