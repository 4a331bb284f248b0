"""One mail of prose with the moves of several at an address: each goes to its own seat, or is offered for it."""

import pytest

from tests.support.families import ANN, HOME, TOM, mail_for
from tests.support.playing import pairs

BOTH = {"X1": [1, 5], "O2": [2, 3]}


@pytest.fixture
def family(home):
    home.sends(f"new quantum with {TOM}")
    return home


@pytest.mark.parametrize(
    "text",
    [
        "I'll take 1 and 5, and Tom says 2 and 3.",
        "1-5 for me and Tom wants 2-3",
        "1 and 5 for me and 2 and 3 for Tom",
        "we are on the sofa\nme 1-5\ntom 2-3",
        "My move is 1-5. Tom is out in the garage and says 2-3 for his go.",
        "I play 1-5. Tom is beside me. He picks 2-3",
        "1-5\nmy son Tom goes for 2 and 3",
        "Jane: 1-5, then Tom: 2-3",
        "1-5 (Jane), 2-3 (Tom)",
        "Jane - 1-5\nTom = 2-3",
        "mine is 1-5 and toms is 2-3",
        "I say 1-5 Tom says 2-3",
        "Hello from the two of us. I shall play 1-5 this time, and then Tom's\nmove is 2-3.",
    ],
)
def test_each_move_is_played_for_its_own_seat(club, family, text):
    family.replies(text, to=mail_for(family, "Jane"))
    assert pairs(club) == BOTH


@pytest.mark.parametrize("under", ["Jane", "Tom"])
def test_the_writer_may_come_second_and_answer_anyones_mail(club, family, under):
    family.replies("Jane plays 1-5, and I'll take 2-3.\n\nTom", to=mail_for(family, under))
    assert pairs(club) == BOTH


@pytest.mark.parametrize(
    ("text", "at_once"),
    [
        ("1-5. Tom will probably go 2-3", ["X1"]),
        ("1-5\nopa wants 2-3", ["X1"]),
        ("Maybe 1-5? Tom says 2-3", []),
        ("Perhaps 1-5 for me, and Tom says 2-3", []),
        ("Jane says 1-5 and I'll take 2-3", ["X1"]),
    ],
)
def test_what_is_in_doubt_is_offered_and_one_yes_takes_it_all(club, family, text, at_once):
    family.replies(text, to=mail_for(family, "Jane"))
    assert list(pairs(club)) == at_once
    family.replies("yes", to=mail_for(family, "Jane"))
    assert pairs(club) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "1-5. Tom doesn't want 2-3",
        "1-5. Tom says 2-3. No wait",
        "1-5. If Tom goes 2-3 I am lost",
        "1-5. Tom says I should have gone 2-3",
        "1-5. Tom says 2-3 is a bad move",
        "1-5. Tom played 2-3 last time",
    ],
)
def test_talk_of_a_housemates_move_plays_none(club, family, text):
    family.replies(text, to=mail_for(family, "Jane"))
    assert "O2" not in pairs(club)


def test_moves_with_no_names_go_round_the_table(club, home):
    home.sends(f"new hangman with {TOM}, {ANN}")
    home.replies("We'd like Q and Z, in that order", to=mail_for(home, "Jane"))
    home.replies("yes", to=mail_for(home, "Jane"))
    assert club.show(1)["waiting_for"] == [ANN]


def test_an_offer_for_several_gives_away_nothing_that_its_first_move_would_show(club, home):
    gran = club.player("gran")
    gran.sends(f"new hangman with {TOM}, {ANN}\nwords: skunk apple")
    for name in ("Tom", "Ann"):
        home.replies("accept", to=mail_for(home, name))
    for word in ("SKUNK", "TABLE"):
        home.replies(f"Maybe {word} for me, and Ann says E", to=mail_for(home, "Tom"))
        assert f"Tom: guess {word.lower()}, then Ann: E" in home.last_mail.text


@pytest.mark.parametrize("text", ["Tom: 2-3", "Tom plays 2-3", "Tom says maybe 2-3"])
def test_a_housemates_move_out_of_turn_is_not_offered_as_the_writers(club, family, text):
    family.replies(text, to=mail_for(family, "Jane"))
    assert "2-3" in family.last_mail.text
    family.replies("yes")
    assert pairs(club) == {}


@pytest.mark.parametrize("question", ["Who is winning so far?", "Tom: who is winning so far?"])
def test_a_question_may_follow_the_moves(club, family, question):
    family.replies(f"Jane: 1-5\nTom: 2-3\n{question}", to=mail_for(family, "Jane"))
    assert pairs(club) == BOTH


@pytest.fixture
def three(home):
    home.sends(f"new prophecies with {TOM}, {ANN}")
    return mail_for(home, "Jane")


def test_a_round_at_one_table_is_answered_by_one_mail(home, three):
    before = len(home.mails)
    home.replies("Jane: a1 3\nTom: b2 4\nAnn: c3 x", to=three)
    assert len(home.mails) == before + 1 and "Ann crossed out c3" in home.last_mail.text


def test_a_yes_for_a_child_may_stand_above_ones_own_move(club, family):
    family.replies("Maybe 1-5?", to=mail_for(family, "Jane"))
    family.replies("yes\n\nand my move is 2-3\n\nTom")
    assert pairs(club) == BOTH


def test_a_signed_wish_is_its_signers_whoever_has_to_move(club, family):
    family.replies("resign\n\nTom", to=mail_for(family, "Jane"))
    assert "Tom has resigned" in mail_for(family, "Jane").text


def test_mum_and_dad_are_taken_in_turn(home, three):
    home.replies("Mum a1 3\nDad b2 4\nAnn c3 x", to=mail_for(home, "Ann"))
    home.replies("yes")
    assert "Tom wrote 4 in b2" in mail_for(home, "Ann").text


def test_moves_behind_a_refused_one_are_offered_once_it_is_mended(club, home, three):
    home.replies("a1 3", to=three)
    home.replies("Tom a2 3, Ann c3 x", to=mail_for(home, "Tom"))
    home.replies("b2 4", to=mail_for(home, "Tom"))
    assert "home.left_over" in mail_for(home, "Tom").ids
    home.replies("yes", to=mail_for(home, "Tom"))
    assert club.show(1)["waiting_for"] == [HOME]


def test_a_move_waits_for_a_bot_that_sits_between(club, home, three):
    home.replies("remove Tom", to=three)
    home.replies("Jane: a1 3\nAnn: c3 x", to=mail_for(home, "Jane"))
    assert "Ann crossed out c3" in mail_for(home, "Jane").text


def test_a_yes_under_the_newest_mail_takes_what_the_one_beside_it_offered(club, home, three):
    home.replies("a1 3. Can we pause until Tuesday?", to=three)
    home.replies("Yes, all of us", to=mail_for(home, "Tom"))
    assert "settings.away" in mail_for(home, "Jane").ids


def test_a_household_is_offered_fewer_mails_and_not_its_own_talk(home, three):
    home.replies("Could you send just one email to the three of us instead of three each time?", to=three)
    home.replies("yes")
    before = len(home.mails)
    home.replies("a1 3", to=mail_for(home, "Jane"))
    assert home.mails[before:] == [mail_for(home, "Tom")]
    home.replies("Lovely weather today")
    assert "table.pass_on" not in home.last_mail.ids


def test_the_last_move_may_be_told_before_ones_own(club, family):
    family.replies("1-5", to=mail_for(family, "Jane"))
    family.replies("Jane played 1-5, so I'll go for 2-3", to=mail_for(family, "Tom"))
    assert pairs(club) == BOTH


@pytest.mark.parametrize("text", ["1-5 for me, and Tom says 1-9", "1-5 for me, and Tom says maybe 1-9"])
def test_a_move_that_cannot_be_made_is_named(club, family, text):
    family.replies(text, to=mail_for(family, "Jane"))
    assert list(pairs(club)) == ["X1"] and "Tom: 1-9" in mail_for(family, "Jane").text


@pytest.mark.parametrize(
    ("text", "is_played"),
    [
        ("Jane again, Tom is out in the garage and says T for his go.", True),
        ("No, it is Tom's turn. Tom guesses T.\n\nJane", True),
        ("T for Tom", True),
        ("T, says Tom", True),
        ("On behalf of Tom: T", True),
        ("I'm typing for Tom, he wants T", True),
        ("Kisses from Tom", False),
        ("Tom says dinner", False),
        ("Tom wants lunch", False),
        ("Tom cheats", False),
        ("Good luck!\n\nTom x", False),
    ],
)
def test_a_guess_is_told_from_other_words(club, home, text, is_played):
    home.sends(f"new hangman with {TOM}, {ANN}")
    home.replies("q", to=mail_for(home, "Jane"))
    home.replies(text, to=mail_for(home, "Jane"))
    assert club.show(1)["waiting_for"] == [ANN if is_played else TOM]


@pytest.mark.parametrize(
    "text",
    [
        "Tom thinks it will succeed and so do I.\n\nAnn",
        "We both say success.\n\nTom and Ann",
        "Tom and Ann say success",
    ],
)
def test_several_may_give_one_answer(club, home, text):
    home.sends(f"new zendo with {TOM}, {ANN}")
    home.replies("conference 0110110 success", to=mail_for(home, "Jane"))
    assert club.show(1)["waiting_for"] == [TOM, ANN]
    home.replies(text, to=mail_for(home, "Ann"))
    assert "came from" in mail_for(home, "Jane").text and len(club.show(1)["waiting_for"]) == 1
