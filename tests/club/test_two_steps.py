"""A mail that does two things loses neither."""

import pytest

from tests.support.playing import pairs, told


@pytest.fixture
def friends(club):
    alice, ben = club.players("alice", "ben")
    club.start("new quantum", alice, ben)
    return alice, ben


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
        ("Try 0101. I'd also be curious about 111.", "experiment 111"),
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


@pytest.mark.parametrize("seed", range(6))
def test_an_offer_of_several_guesses_does_not_show_which_would_clash(new_club, seed):
    ann = new_club(seed=seed).player("ann")
    ann.sends("new hangman")
    ann.replies("Should I try E, A, I, O and S? Or not")
    assert "guess e, then guess a, then guess i, then guess o, then guess s" in told(ann)
