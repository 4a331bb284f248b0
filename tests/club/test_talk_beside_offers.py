"""Talk and offers in the same mails: neither is lost to the other."""

import pytest

from tests.support.playing import pairs, told

DOUBTFUL = "The hamster is called Biscuit. I'll play 1-2. Actually no, make that 2-3"


def heard(player, words):
    return any(words in mail.text for mail in player.mails)


@pytest.mark.parametrize("answer", ["yes", "no", "4-5"])
def test_talk_beside_an_offered_move_is_offered_once_that_is_settled(friends, answer):
    alice, ben = friends
    alice.replies(DOUBTFUL)
    alice.replies(answer)
    assert "table.pass_on" in alice.last_mail.ids and not heard(ben, "Biscuit")
    alice.replies("yes")
    assert "Biscuit" in told(ben) and "table.pass_on" not in alice.last_mail.ids


def test_talk_that_waited_is_never_passed_on_unasked(friends):
    alice, ben = friends
    alice.replies("talk on")
    alice.replies("I was thinking of 1-2, or perhaps 2-3")
    alice.replies("no")
    assert not heard(ben, "thinking")


def test_talk_that_was_taken_for_a_wish_can_be_passed_on_instead(club, friends):
    alice, ben = friends
    alice.replies(DOUBTFUL)
    alice.replies("no just tell him that. 4-5")
    assert heard(ben, "Biscuit") and pairs(club) == {"X1": [4, 5]}
    assert "table.pass_on" not in alice.last_mail.ids


@pytest.mark.parametrize(
    ("answer", "is_passed"),
    [
        ("Yes. 5-7, and that gives me a good start I believe!", True),
        ("I am still pondering. And yes, do pass my note on.", True),
        ("Please send it on", True),
        ("Don't pass it on.", False),
        ("Yes. Actually no, leave it", False),
        ("I may ask you to pass it on.", False),
    ],
)
def test_offered_talk_is_taken_by_a_sentence_among_others(friends, answer, is_passed):
    alice, ben = friends
    alice.replies("The garden is full of snow")
    alice.replies(answer)
    assert heard(ben, "snow") == is_passed


def test_a_yes_under_a_friends_talk_brings_back_the_offer_that_it_buried(club, friends):
    alice, ben = friends
    alice.replies("Not 1-2, I'll play 2-3")
    ben.replies("say Are you coming on Sunday?")
    alice.replies("yes")
    assert "table.missed_offer" in alice.last_mail.ids and not pairs(club)
    alice.replies("yes")
    assert pairs(club) == {"X1": [2, 3]}


def test_an_offer_for_an_earlier_position_is_not_brought_back(friends):
    alice, ben = friends
    alice.replies("Not 1-2, I'll play 2-3")
    alice.replies("4-5")
    ben.replies("6-7")
    alice.replies("yes")
    assert "table.no_question" in alice.last_mail.ids


def test_a_greeting_beside_an_invitation_reaches_the_guest_who_accepts(club):
    mia, pops = club.players("mia", "pops")
    mia.sends(f"new quantum with {pops.address}\n\nThe hamster is called Biscuit")
    mia.replies("yes")
    assert not heard(pops, "Biscuit")
    pops.replies("accept")
    assert heard(pops, "Biscuit")


def test_a_puzzled_question_among_friends_gets_its_page_at_once(club):
    leo, gran = club.players("leo", "gran")
    club.start("new ultimate", leo, gran)
    leo.replies("5-5")
    gran.replies("Leo dear, I don't understand why I can't go wherever I like. Which boxes can I use?")
    assert "offers.did_you_mean" not in gran.last_mail.ids and "sends your opponent" in gran.last_mail.text


@pytest.mark.parametrize("answer", ["Yes that's what I said", "OK do that", "yes, that is what I wrote"])
def test_an_impatient_yes_takes_the_offer(club, friends, answer):
    friends[0].replies(DOUBTFUL)
    friends[0].replies(answer)
    assert pairs(club) == {"X1": [2, 3]}


@pytest.mark.parametrize("asker", [0, 1])
def test_another_game_under_a_running_one_is_offered_with_the_same_friend(club, friends, asker):
    friends[asker].replies("nooo. can we do hangman after this")
    assert "offers.same_company" in friends[asker].last_mail.ids
    friends[asker].replies("yes")
    assert club.show(2)["waiting_for"] == [friends[1 - asker].address]


def test_a_box_that_is_described_comes_with_the_note_that_is_passed_on(club):
    leo, gran = club.players("leo", "gran")
    club.start("new ultimate", leo, gran)
    leo.replies("5-5")
    gran.replies("Enjoy your camp, sweetheart.")
    gran.replies("The middle one on the left, I meant. And yes, do pass my note on.")
    assert heard(leo, "Enjoy your camp") and ("5-4" in told(gran) or "box 4" in told(gran))
    assert "answer.not_done" not in gran.last_mail.ids and {"offers.understood", "offers.take"} & {*gran.last_mail.ids}
