"""What people write who have read no manual."""

import pytest

from tests.support.playing import told

COPIED = {"Cc": "Ben <ben@example.org>, Cara <cara@example.org>"}
INVITING = "new cat with ben@example.org, cara@example.org"


def test_a_first_mail_with_friends_in_cc_is_welcomed_and_the_reply_may_name_a_game(club):
    alice = club.player("alice")
    alice.sends("Could you set up a game for the three of us?", headers=COPIED)
    assert "help.welcome" in alice.last_mail.ids and club.mail_count == 1
    alice.replies("Thanks. Let's do Cat in the Box with Ben and Cara (cc'd).", headers=COPIED)
    assert list(alice.last_mail.links) == [INVITING]


@pytest.mark.parametrize(
    ("typed", "line"),
    [("Lovely, I have copied in Ben and Cara so that they know.", INVITING), ("rules cat", "new cat")],
)
def test_a_reply_to_the_welcome_with_friends_in_cc_gets_one_answer(club, typed, line):
    alice = club.player("alice")
    alice.sends("Hello")
    alice.replies(typed, headers=COPIED)
    assert len(alice.mails) == club.mail_count == 2 and line in alice.last_mail.links


def test_chat_that_only_copies_the_club_gets_no_answer(club):
    club.player("alice").sends("Fancy a game?", headers={"To": "ben@example.org", "Cc": club.config.address})
    assert club.mail_count == 0


def test_names_of_friends_in_cc_are_not_taken_for_people_at_home(club):
    alice = club.player("alice")
    alice.sends("new cat with Ben and Cara", headers=COPIED)
    assert list(alice.last_mail.links) == [INVITING]


def test_a_question_under_the_welcome_is_told_what_the_games_are(club):
    alice = club.player("alice")
    alice.sends("Hello")
    alice.replies("What are these? I don't know any of them")
    assert "help.the_menu" in alice.last_mail.ids


@pytest.mark.parametrize("guest", ["my grandma ruth@example.org", "our friend Ruth <ruth@example.org>"])
def test_a_guest_may_be_described(club, guest):
    ruth = club.player("ruth")
    club.player("tom").sends(f"new hangman with {guest}")
    assert ruth.last_mail.game == 1


def test_an_offered_game_keeps_its_guests_or_says_that_it_has_none(club):
    home = club.player("home")
    home.sends("I am Dan\nnew cat with Leo <home@example.org>")
    home.replies("No, Dad is Dan. new ultimate with Dan")
    assert next(iter(home.last_mail.links)) == "new ultimate with Dan"
    home.replies("I wonder whether we should play hangman")
    assert "“new hangman with Dan”?" in told(home)
    alice = club.player("alice")
    alice.sends("new cat")
    alice.replies("I wonder whether we should play hangman")
    assert "“new hangman”, against the computer?" in told(alice)


def test_a_question_about_a_game_starts_none(club):
    alice = club.player("alice")
    alice.sends("Whose go is it in the cat game?", subject="cat")
    assert alice.last_mail.game is None


@pytest.mark.parametrize("news", ["I had to resign from the flower committee.", "The cat won't go out."])
def test_news_from_home_does_not_hold_up_a_move(club, news):
    ruth, tom = club.players("ruth", "tom")
    club.start("new hangman", ruth, tom)
    ruth.replies(f"Dear Tom,\n\nI shall try B next. {news}\n\nLove, Grandma")
    assert "Ruth guessed B" in told(tom)


def test_a_number_may_be_a_word_and_a_card_may_have_a_comma(club):
    players = club.players("dan", "maria", "leo")
    club.start("new cat", *players)
    for player in players:
        player.replies(next(line for line in player.last_mail.links if line.startswith("discard")))
    for player in players:
        player.replies("one")
    dan = players[0]
    rank = next(line for line in dan.last_mail.links if line.startswith("green")).split()[1]
    dan.replies(f"the {rank}, in green")
    assert f"You led green {rank}" in told(dan)


def test_being_out_of_the_office_is_no_resignation(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("I'm out of office until 11 January")
    assert "away until 11 January" in alice.last_mail.links and "resign" not in alice.last_mail.links
    alice.replies("I'm out of the office today")
    assert "resign" not in alice.last_mail.links


@pytest.mark.parametrize(("typed", "game"), [("Another one please", 2), ("Another game please, a bit harder", 1)])
def test_a_wish_for_a_harder_game_does_not_start_the_same_again(club, typed, game):
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies("resign")
    alice.replies(typed)
    assert alice.last_mail.game == game
