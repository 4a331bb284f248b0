"""What families and colleagues write to each other's games."""

import pytest

from tests.support.playing import pairs, told


@pytest.mark.parametrize("asker", [0, 1])
@pytest.mark.parametrize("text", ["Well played. Shall we try hangman next?", "How about a game of cat?"])
def test_another_game_under_a_finished_one_is_offered_with_the_same_friend(club, friends, asker, text):
    friends[1].replies("resign")
    asking, other = friends[asker], friends[1 - asker]
    asking.replies(text)
    assert "offers.same_company" in asking.last_mail.ids and other.address not in asking.last_mail.text
    asking.replies("yes")
    assert club.show(2)["waiting_for"] == [other.address] and other.address not in asking.last_mail.text


def test_him_is_the_friend_of_a_finished_game_and_nobody_elsewhere(club, friends):
    alice, ben = friends
    carol = club.player("carol")
    carol.sends("play noughts and crosses with him")
    assert "reading.no_address" in carol.last_mail.ids
    alice.replies("resign")
    alice.replies("play noughts and crosses with him")
    assert club.show(2)["waiting_for"] == [ben.address]


def test_only_a_player_of_a_finished_game_can_invite_its_company(club, friends):
    carol = club.player("carol")
    friends[1].sends("new cat with game 1")
    assert "contest.not_your_game" in friends[1].last_mail.ids
    friends[1].sends("game 1: resign")
    carol.sends("new cat with game 1")
    assert "contest.not_your_game" in carol.last_mail.ids


@pytest.mark.parametrize("text", ["nudge Ben", "can you remind Ben?", "Has Ben moved? Can you give him a nudge?"])
def test_a_nudge_is_told_when_the_reminder_comes_and_can_be_sent_at_once(club, friends, text):
    alice, ben = friends
    alice.replies("1-5")
    alice.replies(text)
    assert "I will remind Ben on Wednesday 6 January" in told(alice) and "answer.no_command" not in alice.last_mail.ids
    alice.replies("yes")
    assert "Alice said: “A friendly nudge" in told(ben)
    club.wait(days=5)
    alice.replies(text)
    assert "Ben has had it, and has until Friday 8 January" in told(alice)


def test_a_host_can_ask_after_a_guest_who_has_not_answered(club):
    alice = club.player("alice")
    alice.sends("new cat with ben@example.org")
    alice.replies("Has Ben answered yet? Can you give him a nudge?")
    assert "I will remind Ben on" in told(alice)
    alice.replies("These cards remind me of school")
    assert "table.reminder" not in alice.last_mail.ids


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("I want the second picture", "collapse 9"),
        ("The first option please, and then 7 and 8.", "collapse 5, then 7-8"),
        ("Put it in 9, I think. Then maybe 2 and 3.", "collapse 9, then 2-3"),
        ("left one, then 2-3", "collapse 5, then 2-3"),
    ],
)
def test_a_collapse_that_is_pointed_at_is_offered_with_the_move_after_it(club, friends, text, lines):
    alice, ben = friends
    for player, move in ((alice, "1-5"), (ben, "5-9"), (alice, "5-9")):
        player.replies(move)
    ben.replies(text)
    assert f"Did you mean “{lines}”?" in told(ben)
    ben.replies("yes")
    assert "You collapsed" in told(ben) and ("O4" in pairs(club)) == ("," in lines)


@pytest.mark.parametrize("answer", ["yes", "They both share this mailbox."])
def test_a_parent_who_names_both_players_hosts_their_game(club, answer):
    home = club.player("harpers")
    home.sends("new quantum with Ellie and Tom")
    home.replies(answer)
    assert club.show(1)["waiting_for"] == [f"Ellie <{home.address}>"]


def test_a_new_name_in_a_household_gets_a_game_of_their_own_and_the_weather_does_not(club):
    home = club.player("harpers")
    home.sends("new quantum with Tom <harpers@example.org>")
    home.sends("Jo here.\nnew hangman")
    assert "For Jo" in home.last_mail.subject
    home.sends("Raining here.\nnew zendo")
    assert "Raining" not in home.last_mail.subject


def test_a_name_that_is_put_right_is_offered(friends):
    friends[0].replies("This is Ellie not Alice!")
    assert "name Ellie" in told(friends[0])


@pytest.mark.parametrize("subject", ["[EXTERNAL] FW: games", "Fwd: games"])
def test_a_stranger_who_brings_the_club_into_a_thread_is_welcomed_once(club, subject):
    mei = club.player("mei")
    for _ in range(2):
        mei.sends("Can I get something going for three?", subject=subject, headers={"Cc": "raj@example.org"})
    assert len(mei.mails) == 1 and "help.welcome" in mei.last_mail.ids


def test_someone_with_no_games_who_asks_for_games_is_told_what_there_is(club):
    mei = club.player("mei")
    mei.sends("What do you have for three players?", subject="Games?")
    assert "help.the_menu" in mei.last_mail.ids


def test_a_card_can_be_named_as_one_of_several(club):
    alice = club.player("alice")
    alice.sends("new cat")
    rank = max(line for line in alice.last_mail.links if line.startswith("discard"))[-1]
    alice.replies(f"I'll get rid of one of my {rank}s.")
    assert f"You discarded a {rank}" in told(alice)


def test_praise_of_the_last_move_is_talk_and_no_choice_of_a_collapse(friends):
    alice, ben = friends
    for player, text in ((alice, "1-5"), (ben, "5-9"), (alice, "5-9"), (ben, "That last one was clever!")):
        player.replies(text)
    assert "table.pass_on" in ben.last_mail.ids
