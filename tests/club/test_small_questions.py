"""Questions about the game, and leaving the move to the server."""

import pytest

from tests.support.playing import opening, pairs, told


@pytest.mark.parametrize(
    ("game", "typed", "answer"),
    [
        ("quantum", "whats a loop", "When the pairs form a loop"),
        ("quantum", "How long do I have to reply?", "You have 7 days"),
        ("quantum", "Can I go in a square that Bob is already in?", "many small marks"),
        ("cat", "Do I have to follow suit?", "never have to follow"),
        ("prophecies", "Can we make the board smaller?", "size=6x4"),
        ("ultimate", "What happens if I get sent to a full board?", "any open board"),
    ],
)
def test_a_question_gets_its_paragraph_and_is_not_taken_for_talk(club, game, typed, answer):
    alice, bob = club.players("alice", "bob")
    club.start(f"new {game}", alice, bob)
    alice.replies(typed)
    assert answer in told(alice)
    assert not {"help.rules_of", "table.pass_on", "offers.did_you_mean"} & {*alice.last_mail.ids}


@pytest.mark.parametrize("typed", ["How is your knee?", "Are you ready to lose?", "Did the box of books arrive?"])
def test_a_question_for_a_friend_is_offered_to_them(club, typed):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies(typed)
    assert "Shall I pass your words on" in opening(alice)


def test_a_question_beside_a_move_is_answered_under_the_news(club):
    alice = club.player("alice")
    alice.sends("new hangman")
    alice.replies("e\n\nHow many lives do I get, and who is winning?")
    assert "You guessed E" in opening(alice) and "The eighth miss loses" in told(alice)


def test_asking_how_to_play_gets_all_the_rules(club):
    alice = club.player("alice")
    alice.sends("new hangman")
    alice.replies("How do I play this game?")
    assert "help.rules_of" in alice.last_mail.ids and "{#" not in told(alice)


def test_the_rules_of_another_game_offer_to_start_it(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("rules hangman")
    alice.replies("yes")
    assert club.show(2)["game"] == "hangman"


@pytest.mark.parametrize("typed", ["You choose for me, dear", "idk just pick one"])
def test_a_move_is_offered_to_one_who_does_not_mind_which(club, typed):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies(typed)
    assert not pairs(club)
    alice.replies("yes")
    assert list(pairs(club)) == ["X1"]


def test_a_goodbye_gets_no_menu_and_a_record_no_talk_of_ratings(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("resign")
    alice.replies("Thank you, that was lovely. Goodbye for now!")
    assert "Thank you for playing" in opening(alice) and "help.the_menu" not in alice.last_mail.ids
    alice.replies("ratings")
    assert "Your record against the computer" in opening(alice)


@pytest.mark.parametrize(
    "typed",
    [
        "I shall finish this tomorrow if that is all right.",
        "May we put the game aside for a week, and carry on afterwards?",
    ],
)
def test_a_lone_player_is_told_that_the_game_will_wait(club, typed):
    alice = club.player("alice")
    alice.sends("new cat")
    alice.replies(typed)
    assert "There is no deadline" in told(alice)


def test_who_is_winning_gets_the_score(club):
    alice, bob = club.players("alice", "bob")
    club.start("new prophecies 4x4", alice, bob)
    alice.replies("Who's winning?")
    assert "Nobody has any points yet" in told(alice)
    for player, move in ((alice, "a1 1"), (bob, "b1 x"), (alice, "c1 x"), (bob, "d1 x")):
        player.replies(move)
    alice.replies("Who's winning?")
    assert "The score so far: Alice 1 and Bob 0." in told(alice)


def test_a_theory_put_as_a_question_is_offered_and_gets_no_rule(club):
    alice = club.player("alice")
    alice.sends("new zendo words")
    alice.replies("Is it that the word has five letters?")
    assert "check the word has five letters" in opening(alice) and "questions.you_asked" not in alice.last_mail.ids


def test_a_long_note_is_shown_once(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("say Dearest Bob, " + "the garden is looking well this year, and " * 4 + "that is all.")
    assert told(bob).count("Dearest Bob") == 1


def test_small_talk_beside_a_move_is_not_read_back_to_a_lone_player(club):
    alice = club.player("alice")
    alice.sends("new hangman")
    alice.replies("E, please.\n\nIt has rained all day here and the dog will not go out.")
    assert "You guessed E" in opening(alice) and "rained" not in told(alice)


def test_a_game_that_is_only_mentioned_is_not_asked_for(club):
    alice = club.player("alice")
    alice.sends("new hangman")
    alice.replies("My niece came to tea, and we did the crossword.")
    assert "help.not_here" not in alice.last_mail.ids


def test_one_cell_in_lap_gets_a_probe_offered_and_talk_on_is_not_suggested_again(club):
    alice, bob = club.players("alice", "bob")
    club.start("new lap\nmap: random", alice, bob)
    bob.replies("map: random")
    bob.replies("talk on\nb4")
    assert "Did you mean “probe b4-c5”" in told(bob) and "position.also_say" not in bob.last_mail.ids
    assert "“b4”" not in told(alice)
