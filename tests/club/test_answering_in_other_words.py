"""Answers to an offer other than `yes`, and wishes that name no command."""

import pytest

from tests.support.playing import pairs


@pytest.fixture
def alice(club):
    return club.player("alice")


@pytest.fixture
def duel(club, alice):
    club.start("new quantum", alice, club.player("bob"))


@pytest.mark.parametrize(("letter", "lines"), [("y", {"guess r", "guess y"}), ("N", {"guess n"})])
def test_an_initial_under_an_offer_is_not_taken_for_a_guess(alice, letter, lines):
    alice.sends("new hangman")
    alice.replies("I wonder whether r is any good")
    alice.replies(letter)
    assert "offers.answer_or_move" in alice.last_mail.ids and lines <= {*alice.last_mail.links}
    assert not {"event.hit", "event.missed", "event.guesses"} & {*alice.last_mail.ids}


def test_an_initial_is_a_guess_when_nothing_is_offered(alice):
    alice.sends("new hangman")
    alice.replies("y")
    assert "You guessed Y" in alice.last_mail.text


@pytest.mark.parametrize(("letter", "played"), [("y", {"X1": [3, 6]}), ("n", {})])
def test_an_initial_answers_an_offer_where_it_is_no_move(club, alice, duel, letter, played):
    alice.replies("I wonder whether 3-6 is any good")
    alice.replies(letter)
    assert pairs(club) == played and "answer.no_command" not in alice.last_mail.ids


@pytest.mark.parametrize(
    "typed", ["the second one", "Yes, the 2nd please\n\nLove, Gran", "Yes\nthe last one", "No, I meant the second"]
)
def test_an_option_is_taken_by_its_place(club, alice, duel, typed):
    alice.replies("1-2 or 3-6?")
    alice.replies(typed)
    assert pairs(club) == {"X1": [3, 6]}


@pytest.mark.parametrize("typed", ["Is it the second one?", "yes\nI like the second one best", "not the second one"])
def test_an_option_that_is_only_spoken_of_is_not_taken(club, alice, duel, typed):
    alice.replies("1-2 or 3-6?")
    alice.replies(typed)
    assert pairs(club) == {} and "offers.did_you_mean" in alice.last_mail.ids


def test_a_letter_that_has_been_tried_is_not_offered(alice):
    alice.sends("new hangman\nq")
    alice.replies("It must be COARSE, I think. Or hoarse, but you have tried Q.")
    assert "offers.did_you_mean" in alice.last_mail.ids and "“guess coarse”" in alice.last_mail.text


def test_a_theory_without_a_grant_is_offered_as_a_check(alice):
    alice.sends("new zendo")
    alice.replies("Is it that there are at least five zeros?")
    alice.replies("yes")
    assert "read as: it has at least five 0s" in alice.last_mail.text


def test_yes_to_the_rules_starts_the_game(club, alice):
    alice.sends("rules zendo")
    alice.replies("yes")
    assert club.show(1)["status"] == "playing"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("yay! ok medium then", "rematch medium"),
        ("Hooray for us! Shall we have another? I am free all week", "rematch"),
        ("That was hard", None),
        ("too hard", None),
    ],
)
def test_wishes_after_a_game(alice, typed, line):
    alice.sends("new zendo\nresign")
    alice.replies(typed)
    assert (
        "offers.did_you_mean" in alice.last_mail.ids and f"“{line}”" in alice.last_mail.text
        if line
        else "offers.take" not in alice.last_mail.ids
    )


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Could you send fewer mails? Just one a day is plenty.", "updates daily"),
        ("I'm back early, so no need to pause any more.", "back"),
        ("Sorry all, I have to drop out, too much on.", "resign"),
        ("In future please pass on everything I write", "talk on"),
    ],
)
def test_a_wish_for_the_club_is_not_offered_as_talk(alice, duel, typed, line):
    alice.replies(typed)
    assert "offers.did_you_mean" in alice.last_mail.ids and f"“{line}”" in alice.last_mail.text


def test_a_yes_above_another_command_takes_the_offer(club, alice, duel):
    alice.replies("I wonder whether 3-6 is any good")
    alice.replies("Yes\n\nname Anna")
    assert pairs(club) == {"X1": [3, 6]} and "“Anna”" in alice.last_mail.text


def test_a_name_beside_a_move_is_offered(club, alice, duel):
    alice.replies("My name is Anna\nI play 3-6")
    assert pairs(club) == {"X1": [3, 6]} and "name Anna" in alice.last_mail.links


def test_do_pass_it_on(alice, duel):
    alice.replies("I'm buying coffee")
    alice.replies("Yes, do pass it on, thank you.")
    assert "You said: “I'm buying coffee”" in alice.last_mail.text


@pytest.mark.parametrize("move", ["1-2", "I play 1-2"])
def test_a_yes_above_a_move_takes_an_offer_of_talk(club, alice, duel, move):
    alice.replies("I'm buying coffee")
    alice.replies(f"Yes\n{move}")
    assert pairs(club) == {"X1": [1, 2]} and "You said: “I'm buying coffee”" in alice.last_mail.text


@pytest.mark.parametrize(("move", "boxes"), [("3-6", [3, 6]), ("1-2", [1, 2]), ("I play 1-2", [1, 2])])
def test_a_yes_above_a_rival_move_is_told_that_the_offer_was_left(club, alice, duel, move, boxes):
    alice.replies("I wonder whether 3-6 is any good")
    alice.replies(f"Yes\n{move}")
    assert pairs(club) == {"X1": boxes} and "answer.not_done" not in alice.last_mail.ids
    assert ("offers.not_taken" in alice.last_mail.ids) == (move != "3-6")


def test_a_yes_above_an_experiment_plays_both(club, alice):
    alice.sends("new zendo")
    alice.replies("I wonder whether 0110011 is any good")
    alice.replies("Yes\n1110001")
    assert [row["experiment"] for row in club.show(1)["view"]["table"][-2:]] == ["0110011", "1110001"]


def test_a_conference_that_cannot_be_read_is_told_what_is_wrong_with_its_experiment(club, alice):
    alice.sends("new zendo tabletop")
    alice.replies("conference a green one pointing at a small yellow one success")
    assert "answer.not_done" in alice.last_mail.ids and "zendo.no_conference" not in alice.last_mail.ids


@pytest.mark.parametrize(("opening", "is_contest"), [("puzzle", True), ("new zendo", False)])
def test_the_leaderboard_of_a_contest_is_its_standings(alice, opening, is_contest):
    alice.sends(opening)
    alice.replies("leaderboard")
    assert ("contest.standings_of" in alice.last_mail.ids) == is_contest


def test_a_discard_with_a_prediction_in_other_words(alice):
    alice.sends("new cat")
    card = next(iter(alice.last_mail.links)).split()[-1]
    alice.replies(f"Discard the {card} and put me down for 3 tricks")
    assert "predicted 3" in alice.last_mail.text


@pytest.mark.parametrize("new", ["new quantum", "new zendo words", "new hangman"])
@pytest.mark.parametrize("typed", ["I'm Anna, not Millers", "Sorry, I\u2019m Anna, not the Millers."])
def test_a_name_that_is_put_right_is_offered(alice, new, typed):
    alice.sends(new)
    alice.replies(typed)
    assert "offers.did_you_mean" in alice.last_mail.ids and "“name Anna”" in alice.last_mail.text
