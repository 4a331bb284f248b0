"""A mail that does two things loses neither."""

import pytest

from tests.support.playing import pairs, told


@pytest.fixture
def clash(club):
    ann, setter = club.players("ann", "setter")
    club.start("new hangman\nwords: planet skills", setter, ann)
    ann.replies("a")
    ann.replies("i")
    return ann


@pytest.mark.parametrize(
    "text", ["I shall keep the A, thank you, and try a T.", "Keep the A. Next I'd like a T please."]
)
def test_a_choice_and_the_move_after_it_are_both_played(clash, text):
    clash.replies(text)
    assert "You kept A" in told(clash) and "You guessed T" in told(clash)


@pytest.mark.parametrize("text", ["keep the a, I think the word is planet", "Keep the A. I think the word is planet."])
def test_what_may_be_only_the_reason_for_a_choice_is_offered(clash, text):
    clash.replies(text)
    assert "You kept A" in told(clash) and "You guessed" not in told(clash)
    clash.replies("yes")
    assert "You win" in told(clash)


def test_a_collapse_and_a_move_in_two_sentences_are_played(club, friends):
    alice, ben = friends
    for player, move in ((alice, "1-5"), (ben, "5-9"), (alice, "5-9")):
        player.replies(move)
    ben.replies("Put it in 9. Then I'll go 2 and 3.")
    assert pairs(club) == {"O4": [2, 3]}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Please run 0101 for me. I'd also be curious about 111.", "experiment 111"),
        ("Try 0101, and while you are at it give me a hint", "hint"),
    ],
)
def test_the_rest_of_a_mail_is_read_once_its_move_is_played(club, text, line):
    ann = club.player("ann")
    ann.sends("new zendo")
    ann.replies(text)
    assert "Your experiment 0101" in told(ann)
    assert f"“{line}”" in told(ann) or f'"{line}"' in told(ann)


def test_a_move_beside_a_yes_is_not_lost(club):
    ann = club.player("ann")
    ann.sends("new hangman")
    ann.replies("I am off fishing until Monday, so hold the game for me.")
    ann.replies("Yes. And I'll guess A before I go.")
    assert "You guessed A" in told(ann) or "“guess a”" in told(ann)


@pytest.mark.parametrize("answer", ["Yes, it came safely.", "Yes. It is on the mantelpiece, thank you dear."])
@pytest.mark.parametrize("talk", ["Did the parcel arrive?", "The parcel is on its way."])
def test_a_yes_with_news_takes_no_offer_while_a_friend_waits_for_an_answer(club, friends, talk, answer):
    alice, ben = friends
    ben.replies(f"say {talk}")
    alice.replies("Not 1-2, I will play 3-6")
    alice.replies(answer)
    assert pairs(club) == ({} if "?" in talk else {"X1": [3, 6]})


def test_a_bare_yes_takes_the_offer_all_the_same(club, friends):
    alice, ben = friends
    ben.replies("say Did the parcel arrive?")
    alice.replies("Not 1-2, I will play 3-6")
    alice.replies("Yes please")
    assert pairs(club) == {"X1": [3, 6]}


@pytest.mark.parametrize("talks", [False, True])
def test_words_beside_a_refused_move_are_offered_and_not_lost(friends, talks):
    alice, ben = friends
    if talks:
        alice.replies("talk on")
    alice.replies("3-3\nHow is Irene doing these days?")
    assert "answer.not_done" in alice.last_mail.ids and "Irene" not in told(ben)
    alice.replies("yes")
    assert "How is Irene" in told(ben)


def test_a_command_below_the_signature_counts(friends):
    alice, ben = friends
    alice.replies("Dear Ben,\n\nThe garden is full of snow. My move is 3 and 6.\n\nYours,\nAlice\n\ntalk on")
    assert "full of snow" in told(ben)


@pytest.mark.parametrize("seed", range(3))
def test_an_offer_of_several_guesses_does_not_show_which_would_clash(new_club, seed):
    ann = new_club(seed=seed).player("ann")
    ann.sends("new hangman")
    ann.replies("Should I try E, I, O, S and T? Or not")
    assert "guess e, then guess i, then guess o, then guess s, then guess t" in told(ann)


@pytest.mark.parametrize(
    "answer",
    [
        "Yes, that is precisely what I meant.",
        "Yes please, though it is only a hunch.",
        "Yes, if that is what it is called.",
        "Yes. But you have left out the part about lunch on the 28th.",
        "Oh no, not the other! I meant 3 and 6.",
        "ye",
    ],
)
def test_a_question_that_was_answered_is_not_asked_again(club, friends, answer):
    friends[0].replies("Not 1-2, I will play 3-6")
    friends[0].replies(answer)
    assert pairs(club) == {"X1": [3, 6]}


@pytest.mark.parametrize(
    "answer",
    [
        "Yes, if Ben is not going there.",
        "Yes, but not yet.",
        "Is 3-6 any good?",
        "3-6, or perhaps not",
        "Yes. No wait.",
    ],
)
def test_a_doubtful_answer_plays_nothing(club, friends, answer):
    friends[0].replies("Not 1-2, I will play 3-6")
    friends[0].replies(answer)
    assert pairs(club) == {}


def test_a_letter_reaches_the_table_whole_beside_a_move(club, friends):
    alice, ben = friends
    alice.replies("talk on")
    alice.replies("I hear you are away. Lunch will have to be the 28th instead.\n\nI shall take 3 and 6.")
    assert pairs(club) == {"X1": [3, 6]} and "Lunch will have to be the 28th instead." in told(ben)


def test_a_letter_is_kept_beside_two_steps(friends):
    alice, ben = friends
    for player, move in ((alice, "1-5"), (ben, "5-9"), (alice, "5-9"), (ben, "talk on")):
        player.replies(move)
    ben.replies("The picture on the right please, and then 3-6.\nBig mistake, Alice!")
    assert "“collapse 9, then 3-6”" in told(ben) and "Big mistake" in told(alice)


def test_a_letter_waits_through_one_offer_after_another(friends):
    alice, ben = friends
    alice.replies("The garden is full of snow. Not 1-2, I will play 3-6.")
    alice.replies("Yes. Could we call it a draw?")
    alice.replies("pass it on")
    assert "full of snow" in told(ben)


def test_a_no_before_a_move_drops_the_offer_and_plays_the_move(club, friends):
    alice, ben = friends
    for player, move in ((alice, "1-5"), (ben, "5-9"), (alice, "5-9"), (ben, "The garden is full of snow")):
        player.replies(move)
    ben.replies("no. collapse 9\n2-3")
    assert pairs(club) == {"O4": [2, 3]} and "snow" not in told(alice)


def test_cards_that_are_only_spoken_of_are_not_offered_as_more_discards(club):
    ann = club.player("ann")
    ann.sends("new cat")
    cards = [line.split()[1] for line in ann.last_mail.links if line.startswith("discard")]
    ann.replies(f"Maybe I should discard {cards[0]}, and then discard {cards[1]}? Or not")
    assert "then discard" not in told(ann).partition("Did you mean")[2].partition("?")[0]


def test_a_step_that_cannot_be_read_is_said_to_be_passed_over(club):
    ann = club.player("ann")
    ann.sends("new zendo")
    ann.replies("Please run 0101 for me, and then the last one backwards")
    assert "Your experiment 0101" in told(ann) and "the last one backwards" in told(ann)


@pytest.mark.parametrize("answer", ["YES. I resign.", "I am afraid so. Thank you for your trouble."])
def test_a_resignation_is_asked_about_only_once(club, friends, answer):
    friends[0].replies("You have me beaten, so I give up.")
    friends[0].replies(answer)
    assert club.show(1)["status"] == "finished"


@pytest.mark.parametrize(
    "mails",
    [
        [
            "The garden is lovely.",
            "Dear Mailgame,\n\nYes. Pass on all that I write. There is no need to pester.",
            "yes",
        ],
        ["The garden is lovely.\n\nP.S. To the Secretary: this is a fine way to pester people.", "talk on"],
    ],
)
def test_words_for_the_club_do_not_go_to_the_table_with_the_others(friends, mails):
    alice, ben = friends
    for text in mails:
        alice.replies(text)
    assert "lovely" in told(ben) and not any("pester" in mail.text for mail in ben.mails)


def test_with_talk_on_a_letter_follows_as_soon_as_the_move_beside_it_is_settled(club):
    gran, tom = club.players("gran", "tom")
    club.start("new hangman", gran, tom)
    gran.replies("talk on")
    gran.replies("The garden is full of snow. Not E, I will try R.")
    gran.replies("yes")
    assert "full of snow" in told(tom)


def test_with_talk_on_a_garbled_move_is_not_taken_for_talk(friends):
    alice, ben = friends
    alice.replies("talk on\nq44")
    assert not any("q44" in mail.text for mail in ben.mails)


def test_a_yes_and_a_word_for_the_waiting_letter_do_both(club, friends):
    alice, ben = friends
    alice.replies("The garden is full of snow. Not 1-2, I will play 3-6.")
    alice.replies("Yes, and pass it on.")
    assert pairs(club) == {"X1": [3, 6]} and "full of snow" in told(ben)


@pytest.mark.parametrize("text", ["My two squares:\n- 3\n- 6", "My move:\n- square 3\n- square 6", "3\n6"])
def test_the_squares_of_one_move_may_stand_in_a_list(club, friends, text):
    friends[0].replies(text)
    assert pairs(club) == {"X1": [3, 6]}


@pytest.mark.parametrize("answer", ["Correct.", "I meant yes."])
def test_an_offer_may_be_called_correct(club, friends, answer):
    friends[0].replies("Not 1-2, I will play 3-6")
    friends[0].replies(answer)
    assert pairs(club) == {"X1": [3, 6]}


def test_a_plan_after_a_move_in_one_sentence_is_offered_with_it_and_kept_from_the_table(club):
    ann, ben = club.players("ann", "ben")
    club.start("new prophecies", ann, ben)
    ann.replies("talk on")
    ann.replies("c4 x, and if he plays a2 1 then a3 x")
    ann.replies("yes")
    assert not any("a3" in mail.text.partition("|")[0] for mail in ben.mails[-1:])
    ben.replies("a2 1")
    assert club.show(1)["waiting_for"] == [ben.address]


def test_words_beside_a_map_are_not_passed_on_once_it_is_hidden(club):
    ann, ben = club.players("ann", "ben")
    club.start("new lap", ann, ben)
    ann.replies("talk on")
    ann.replies("Stripes would be cunning, he never expects those. Maybe a random map?")
    ann.replies("yes")
    assert "Your map is hidden" in told(ann) and not any("Stripes" in mail.text for mail in ben.mails)


def test_what_follows_a_pick_is_still_read(club, friends):
    alice, ben = friends
    alice.replies("I'll take 3-6 or 2-5")
    alice.replies("The second one, please. The garden is full of snow.")
    alice.replies("yes")
    assert pairs(club) == {"X1": [2, 5]} and "full of snow" in told(ben)


def test_an_offer_that_has_lapsed_is_not_taken_by_saying_it_again(club):
    alice, ben = club.players("alice", "ben")
    club.start("new quantum deadline=none", alice, ben)
    alice.replies("You have me beaten, so I give up.")
    offer = alice.last_mail
    for _ in range(9):
        club.wait(days=1)
    alice.replies("Well, I give up.", to=offer)
    assert club.show(1)["status"] == "playing" and "offers.did_you_mean" in alice.last_mail.ids
