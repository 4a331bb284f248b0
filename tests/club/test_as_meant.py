"""Words reach the table that they were written for, once and unchanged, and nobody is moved for on a mere surmise."""

import pytest

from mailgame.core.durations import DAY
from tests.support.families import ANN, HOME, TOM, mail_for
from tests.support.playing import pairs


def heard(player):
    return " ".join(" ".join(mail.text for mail in player.mails).split())


def test_waiting_words_stay_at_their_table(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    club.start("new quantum", alice, bob)
    with_bob = alice.last_mail
    club.start("new quantum", alice, carol)
    alice.replies("Maybe 1-5? Carol is such a bore at parties.", to=with_bob)
    alice.replies("game 2\nMaybe 2-3?")
    alice.replies("pass it on")
    assert "bore" not in heard(carol)


def test_words_that_wait_in_two_mails_are_passed_on_once(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("Maybe 1-5? The garden is lovely today.")
    first = alice.last_mail
    alice.replies("board\nMaybe 2-3? The roses are blooming nicely.")
    alice.replies("pass it on", to=first)
    alice.replies("pass it on")
    assert heard(bob).count("The garden is lovely") == heard(bob).count("The roses are blooming") == 1


@pytest.mark.parametrize("opening", ["say ", ""])
def test_a_starred_correction_is_passed_on_as_typed(club, opening):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    alice.replies("talk on")
    alice.replies(f"{opening}The cake was lovley\n*lovely")
    assert "lovley" in heard(bob) and "No wait" not in heard(bob)


def test_a_newcomer_to_a_rematch_is_sent_no_talk_before_accepting(club):
    alice, bob, carol = club.players("alice", "bob", "carol")
    club.start("new hangman", alice, bob)
    alice.replies("end")
    alice.replies("rematch")
    alice.replies(f"invite {carol.address}\nsay Buy my marmalade")
    assert "marmalade" not in heard(carol) and "rematch" not in heard(carol)
    carol.replies("accept")
    assert "marmalade" in heard(carol)


@pytest.mark.parametrize(
    "area", ["top 8 rows", "last 8 rows", "top left 7x7", "middle 8x8", "rows 1-2, rows 3-4", "rows a-b"]
)
def test_an_area_that_is_unclear_or_larger_than_the_map_is_not_probed(club, area):
    alice = club.player("alice")
    alice.sends("new lap")
    alice.replies(f"probe {area}")
    assert "Your probe" not in alice.last_mail.text


@pytest.mark.parametrize(
    "text",
    [
        "I bet Tom plays 2-3",
        "I do not think Tom wants 2-3",
        "Maybe Tom wants 2-3",
        "Last time Tom said 2-3",
        "In the last game, Tom said 2-3",
        "When I open like that, Tom plays 2-3",
        "Knowing him, Tom picks 2-3",
        "If it rains, Tom plays 2-3",
        "Tom says 2-3?",
        "Tom says 2-3. Or maybe 4-5",
        "Probably 2-3 for Tom",
        "I hope it rains and Tom picks 2-3",
        "Suppose I had gone 4-5 and then Tom plays 2-3",
        "Tom plays 2-3. " + "It is a lovely day here. " * 85 + "No wait, do not play that.",
        "Tom plays 2-3. " + "It is a lovely day here. " * 850,
    ],
    ids=lambda text: text[:30],
)
def test_a_surmise_moves_for_nobody(club, home, text):
    home.sends(f"new quantum with {TOM}")
    home.replies("1-5", to=mail_for(home, "Jane"))
    home.replies(text, to=mail_for(home, "Jane"))
    assert list(pairs(club)) == ["X1"]


@pytest.mark.parametrize("text", ["Jane says 1-5 and I'll take 2-3.", "I'll take 2-3 and Jane says 1-5."])
def test_a_writer_with_no_seat_here_moves_in_no_other_game(club, home, text):
    home.sends(f"new quantum with {ANN}")
    home.replies("1-2", to=mail_for(home, "Jane"))
    home.sends(f"new quantum with {TOM}")
    home.replies(f"{text}\n\nAnn", to=mail_for(home, "Jane"))
    assert "home.one_writer" in home.last_mail.ids and list(pairs(club)) == ["X1"]


def test_moves_left_over_from_one_game_are_not_offered_in_another(home):
    home.sends(f"new quantum with {TOM}")
    first = mail_for(home, "Jane")
    home.sends(f"new quantum with {TOM}")
    second = mail_for(home, "Jane")
    home.replies("Jane: 1-9\nTom: 2-3", to=first)
    home.replies("4-5", to=second)
    assert "home.left_over" not in mail_for(home, "Jane").ids


@pytest.fixture
def unvouched(new_club):
    club = new_club(trust_from=False)
    home = club.player("smiths")
    home.mailbox = f"Jane Smith <{HOME}>"
    club.start("new quantum", home)
    return club, home, home.last_mail


def test_an_address_does_not_pass_to_a_name_that_was_only_claimed(unvouched):
    club, home, janes = unvouched
    home.sends("I am Tom\nhelp")
    home.replies(f"new hangman with {ANN}", to=janes)
    anns = mail_for(home, "Ann")
    home.replies("forget me", to=janes)
    home.replies("confirm")
    club.now += 8 * DAY
    home.replies("board", to=anns)
    assert "For Ann" in home.last_mail.subject and "answer.not_done" not in home.last_mail.ids


def test_a_claimed_name_lasts_as_long_as_its_request(unvouched):
    club, home, janes = unvouched
    home.sends("I am Tom\nhelp")
    club.now += 6 * DAY
    home.sends("I am Tom\nnew hangman with bob@example.org")
    request = home.last_mail
    club.now += 2 * DAY
    home.replies("board", to=janes)
    home.replies("confirm", to=request)
    assert "Tom invites you" in heard(club.player("bob"))


def test_a_name_may_be_changed_back(club):
    jo = club.player("jo")
    jo.sends("new hangman")
    jo.replies("Please change my name back to Joanna")
    assert "“Joanna”" in jo.last_mail.text


@pytest.mark.parametrize(
    ("opening", "text", "unmeant"),
    [
        ("new zendo", "Let's try 111. By the way, Dad's name is Tom, could you call him that?", "name Tom"),
        ("new hangman", "I hope you are well. My next letter is R.", "guess i"),
        ("new zendo words", "Kettle, please. Hope you are keeping well!", "experiment please"),
        ("new zendo words", "hmmmm tricky", "Your experiment"),
        ("help", "Never mind about the Connect Four. I think the hangman would suit us, and Oliver.", "Does Connect"),
        ("help", "Not hangman, thanks. It's Zendo I want to start.", "Does Zendo"),
    ],
)
def test_a_word_that_only_looks_like_a_name_or_a_move_is_left(club, opening, text, unmeant):
    ann = club.player("ann")
    ann.sends(opening)
    ann.replies(text)
    assert unmeant not in ann.last_mail.text.partition("Reply with a letter")[0]


@pytest.mark.parametrize("text", ["Could I see the rules again please?", "Could you tell me how it is played?"])
def test_whoever_asks_for_the_rules_gets_them_all(club, text):
    ann = club.player("ann")
    ann.sends("new zendo words")
    ann.replies(text)
    assert "help.rules_of" in ann.last_mail.ids
