"""Mails that lean on the one before, and mails that ask for two things."""

import pytest

from tests.support.playing import pairs, told


def offered(player):
    return next(iter(player.last_mail.links)) if "offers.take" in player.last_mail.ids else None


@pytest.mark.parametrize(
    "choice",
    ["Prophecies sounds good", "Prophecies please", "new prophecies with Tom", "Let's do prophecies, me against Tom"],
)
def test_the_friend_of_a_first_mail_is_remembered_until_a_game_is_chosen(club, choice):
    priya, tom = club.players("priya", "tom")
    priya.sends("Can I play chess with Tom?", headers={"Cc": tom.address})
    priya.replies("What is prophecies like?")
    assert offered(priya) == f"new prophecies with {tom.address}"
    priya.replies(choice)
    if not tom.mails:
        priya.replies("yes")
    assert club.show(1)["waiting_for"] == [tom.address]


@pytest.mark.parametrize("choice", ["new hangman", "I'd like hangman on my own"])
def test_a_game_alone_can_still_be_had(club, choice):
    priya, tom = club.players("priya", "tom")
    priya.sends("Can I play chess with Tom?", headers={"Cc": tom.address})
    priya.replies(choice)
    if offered(priya):
        priya.replies("yes")
    assert club.show(1)["status"] == "playing" and not tom.mails


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("No, make it hard please", "new zendo hard words with rosa@example.org"),
        ("Sorry, I meant hangman", "new hangman easy with rosa@example.org"),
        ("No, with luis@example.org", "new zendo easy words with luis@example.org"),
    ],
)
def test_an_offered_game_is_changed_only_where_the_answer_says(club, answer, line):
    ann = club.player("ann")
    ann.sends("Could we have an easy game of zendo with words? My sister is rosa@example.org")
    ann.replies(answer)
    assert sorted(offered(ann).split()) == sorted(line.split())


def test_a_refused_move_is_amended_by_one_value(club):
    ann, ben = club.players("ann", "ben")
    club.start("new prophecies", ann, ben)
    ann.replies("c3 4")
    ben.replies("c5 4")
    ben.replies("Sorry, my mistake. Make it a 5 instead.")
    assert offered(ben) == "c5 5"


def test_what_was_settled_is_not_carried_into_the_next_game(club):
    ann = club.player("ann")
    ann.sends("Could we play quantum? My sister is rosa@example.org")
    ann.replies("yes")
    ann.sends("Hangman please")
    assert "rosa@" not in ann.last_mail.text


@pytest.mark.parametrize("is_copied", [False, True])
def test_a_refused_games_law_is_carried_on_unless_a_guest_has_seen_it(club, is_copied):
    hugh = club.player("hugh")
    headers = {"Cc": "ann@example.org"} if is_copied else {}
    hugh.sends("new zendo seats=1 with ann@example.org, bo@example.org\nlaw: it ends with 1", headers=headers)
    hugh.replies("Zendo with Ann and Bo, please")
    assert ("it ends with 1" in "".join(hugh.last_mail.links)) != is_copied


def test_a_forged_mail_cannot_plant_a_guest(wary_club):
    ann = wary_club.player("ann")
    ann.sends("new hangman")
    ann.replies("resign")
    ann.sends("Can I play chess with mallory@example.org?")
    ann.sends("I would like a game of zendo")
    assert "mallory" not in ann.last_mail.text


def test_a_forgotten_address_is_not_offered_as_a_guest(club):
    priya, tom = club.players("priya", "tom")
    priya.sends("Can I play chess with Tom?", headers={"Cc": tom.address})
    tom.sends("forget me")
    tom.replies("confirm")
    priya.replies("Prophecies please")
    assert tom.address not in priya.last_mail.text


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("I'll take 3 and 6. I am off fishing until Monday, so hold the game for me.", "away until Monday"),
        ("3-6\n\nSent from the airport. Shall we just call it a draw?", "draw"),
        ("3 and 6 please. And my name is just Margaret.", "name Margaret"),
        ("3-6\nShall we call it a draw and do hangman instead?", "draw\nnew hangman"),
    ],
)
def test_a_wish_beside_a_move_is_offered_once_the_move_is_played(club, friends, text, line):
    friends[0].replies(text)
    assert pairs(club) == {"X1": [3, 6]} and offered(friends[0]).replace("\r", "").startswith(line)


def test_a_question_beside_a_move_is_answered(club, friends):
    friends[0].replies("Berlin is freezing! 3-6. what does closing a loop mean?")
    assert pairs(club) == {"X1": [3, 6]} and "When the pairs form a loop" in friends[0].last_mail.text


def test_what_follows_an_acceptance_is_read_in_the_game_that_it_starts(club):
    tom, priya = club.players("tom", "priya")
    tom.sends(f"new lap with {priya.address}")
    priya.replies("Happy to accept. Please pick a random map for me.")
    assert club.show(1)["status"] == "playing" and offered(priya) == "map: random"


def test_a_wish_that_cannot_be_granted_is_told_why(friends):
    friends[1].replies("Please set the deadline to 14 days.")
    assert "host.only_host" in friends[1].last_mail.ids


def test_an_easier_computer_is_offered_as_another_game(club):
    dev = club.player("dev")
    dev.sends("new quantum")
    dev.replies("can u make the bot easier")
    dev.replies("yes")
    assert club.show(2)["game"] == "quantum" and club.show(1)["status"] == "playing"


def test_a_letter_to_the_club_is_not_passed_on_unasked(friends):
    alice, ben = friends
    alice.replies("talk on")
    alice.replies("Dear Secretary,\n\nHe is rather slow, between ourselves.\n\nYours,\nAlice")
    assert not any("slow" in mail.text for mail in ben.mails) and "table.pass_on" in alice.last_mail.ids


def test_talk_on_passes_on_the_words_that_were_just_offered(friends):
    alice, ben = friends
    alice.replies("The garden is full of snow")
    alice.replies("talk on")
    assert told(ben).count("full of snow") == 1


def test_words_are_passed_on_only_once(friends):
    alice, ben = friends
    alice.replies("The garden is full of snow")
    offer = alice.last_mail
    alice.replies("pass it on")
    alice.replies("pass it on", to=offer)
    assert "table.nothing_to_pass" in alice.last_mail.ids
    assert sum("full of snow" in mail.text for mail in ben.mails) == 1


def test_a_yes_that_repeats_the_offered_move_plays_it_once(club):
    ann = club.player("ann")
    ann.sends("new hangman")
    ann.replies("I wonder whether there might be an E")
    ann.replies("Yes, E for elephant")
    assert told(ann).count("You guessed") == 1 and "already" not in told(ann)


@pytest.mark.parametrize(
    "answer", ["Yes, invite her.", "Thank you for your reply. Yes, that will do nicely, she is a clever girl."]
)
def test_a_yes_with_more_words_takes_an_offer_outside_a_game(club, answer):
    ann, rosa = club.players("ann", "rosa")
    ann.sends("new quantum", headers={"Cc": rosa.address})
    ann.replies(answer)
    assert club.show(1)["waiting_for"] == [rosa.address]


def test_a_yes_that_is_a_sentence_of_its_own_takes_a_grave_offer(club, friends):
    friends[0].replies("Please cancel this game")
    friends[0].replies("Yes. All three of us agree.")
    assert club.show(1)["status"] != "playing"


@pytest.mark.parametrize(
    "answer",
    ["Fine, we carry on. I'll take 3 and 6.", "k 5 and 9", "No, not that! I meant my first letter.\n\ntalk on"],
)
def test_offered_words_go_only_on_a_plain_yes(friends, answer):
    alice, ben = friends
    alice.replies("The garden is full of snow")
    alice.replies(answer)
    assert not any("snow" in mail.text for mail in ben.mails)


def test_a_game_after_a_resignation_is_offered_with_the_same_friend(club, friends):
    alice, ben = friends
    alice.replies("I cannot make head nor tail of this one, so I give up. Could we try hangman together?")
    alice.replies("yes")
    assert club.show(1)["status"] == "finished" and club.show(2)["waiting_for"] == [ben.address]


def test_several_probes_against_the_computer_are_offered_together(club):
    ann = club.player("ann")
    ann.sends("new lap")
    ann.replies("Please probe c5-d6 and b3-c4.")
    ann.replies("Yes. And then probe c1-d2 as well, please.")
    assert [probe["area"] for probe in club.show(1, ann)["view"]["probes"]] == ["c5-d6", "b3-c4", "c1-d2"]


def test_a_yes_is_kept_where_the_move_beside_it_needs_what_was_offered(club):
    tom, bill = club.players("tom", "bill")
    tom.sends(f"new lap with {bill.address}")
    bill.replies("Happy to accept. Please pick a random map for me.")
    bill.replies("Yes\nprobe c3-d4")
    assert "answer.not_done" not in bill.last_mail.ids and "offers.not_taken" not in bill.last_mail.ids


def test_a_collapse_in_a_sentence_comes_before_the_move_below_it(club, friends):
    alice, ben = friends
    for player, move in ((alice, "1-5"), (ben, "5-9"), (alice, "5-9")):
        player.replies(move)
    ben.replies("Both look the same to me. Collapse 9.\n2-3")
    assert pairs(club) == {"O4": [2, 3]}


@pytest.mark.parametrize(
    ("text", "game"), [("I should like to try the card game", "cat"), ("the hidden map one please", "lap")]
)
def test_a_game_can_be_asked_for_by_what_it_is(club, text, game):
    ann = club.player("ann")
    ann.sends(text)
    if offered(ann):
        ann.replies("yes")
    assert club.show(1)["game"] == game


@pytest.mark.parametrize("text", ["experiment r1, lying on its side", "Please try r1 b2, stacked"])
def test_a_pose_after_a_comma_is_not_passed_over(club, text):
    ann = club.player("ann")
    ann.sends("new zendo tabletop")
    before = club.show(1)["view"]["table"]
    ann.replies(text)
    assert club.show(1)["view"]["table"] == before
