"""What scientists and universes type when they have read no manual."""

import pytest

from mailgame import laws
from tests.support.playing import opening, table, told

BY_HAND = "new zendo anything marking=manual\nlaw: it is food\nsucceeds: an apple\nfails: a brick"


@pytest.fixture
def alice(club):
    return club.player("alice")


@pytest.mark.parametrize("typed", ["101 110", "00, 01, 10"])
def test_a_list_is_not_glued_into_one_experiment(club, alice, typed):
    alice.sends("new zendo")
    alice.replies(typed)
    alice.replies("1 0 1 1 0 0 0")
    assert table(club)[2:] == [*typed.replace(",", "").split(), "1011000"]


def test_several_words_are_several_experiments(club, alice):
    alice.sends("new zendo words")
    alice.replies("chip\nthin")
    assert table(club)[2:] == ["chip", "thin"]


def test_the_word_end_does_not_end_a_game_of_words_unasked(club, alice):
    alice.sends("new zendo words")
    alice.replies("end")
    assert club.show(1)["status"] == "playing"
    alice.replies("confirm")
    assert club.show(1)["status"] == "finished"


def test_a_misspelt_conjecture_is_no_experiment(club, alice):
    bob = club.player("bob")
    club.start("new zendo words order=free", alice, bob)
    alice.replies("conference zzyzx success")
    bob.replies("sucess")
    assert len(table(club)) == 2
    assert '"success", "failure" or "experiment sucess"' in told(bob)


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("I think it has to have at least three zeros", "check it has to have at least three zeros"),
        ("conferance 110 sucess", "conference 110 success"),
    ],
)
def test_a_near_miss_is_offered_whole(alice, typed, offer):
    alice.sends("new zendo")
    alice.replies(typed)
    assert f'› "{offer}"\n' in told(alice)


def test_free_text_is_taken_whole_and_a_doubtful_verdict_ends_nothing(club, alice):
    hugh = club.player("hugh")
    club.start(BY_HAND, hugh, alice)
    alice.replies("a cheese sandwich")
    assert '"experiment a cheese sandwich"' in told(alice)
    alice.replies("conference an exam that I fail")
    alice.replies("failure")
    hugh.replies("success")
    hugh.replies("remark 3 failure")
    assert club.show(1)["view"]["table"][2] == {"experiment": "an exam that I fail", "succeeds": False}
    alice.replies("publish it is a fruit")
    hugh.replies("correct?")
    assert "Not done" in opening(hugh)
    hugh.replies("not correct")
    assert "offers.did_you_mean" not in hugh.last_mail.ids
    hugh.replies("No, a wild mushroom succeeds")
    assert '"refute a wild mushroom success"' in told(hugh)
    assert club.show(1)["status"] == "playing"


def test_thanks_by_name_does_not_hide_a_command(club, alice):
    bob = club.player("bob")
    alice.sends(f"new zendo with {bob.address}")
    bob.replies("accept, thanks Alice")
    assert club.show(1)["status"] == "playing"


def test_an_easy_bot_gives_a_person_a_head_start(club, alice):
    alice.sends("new zendo easy bots=2")
    for _ in range(5):
        while "pass" not in club.show(1, alice)["legal_moves"]:
            alice.replies("success")
        alice.replies("pass")
        assert club.show(1)["status"] == "playing"


@pytest.mark.parametrize("command", ["check", "publish", "law:"])
@pytest.mark.parametrize(
    "theory",
    [
        "It starts with 1. No wait, it ends with 1.",
        "It starts with 1.\nSorry, it ends with 1.",
        "It starts with 1.\n\nNo wait, it ends with 1.",
        "it has an even number of digits, and the digit which comes first is a\n1",
        "s[0] == '1' and len(s) <3",
    ],
)
def test_all_of_a_theory_reaches_the_parser(club, alice, monkeypatch, command, theory):
    def refuse(text, world):
        raise laws.NotUnderstood(f"I was handed <{text}>")

    alice.sends("new zendo")
    alice.replies("conference 1111111 success\nconference 11111111 success\nconference 0000000 failure")
    monkeypatch.setattr(laws, "parse", refuse)
    alice.replies(f"{'new zendo ' * (command == 'law:')}{command} {theory}\n\nThanks,\nAlice")
    assert f"<{' '.join(theory.split())}>" in told(alice)


@pytest.mark.parametrize(
    ("below", "read"),
    [("Red", "at least one large red piece"), ("Priya", "one large piece"), ("Dad", "one large piece")],
)
def test_a_last_line_with_a_capital_is_part_of_a_theory_unless_it_is_a_name(club, alice, below, read):
    alice.sends("new zendo pyramids")
    alice.replies(f"check there is a large\n{below}")
    assert read in told(alice) and "not sure" not in told(alice)


@pytest.mark.parametrize("above", ["", "That one is far too hard for my class.\n\n"])
def test_the_law_of_a_new_game_is_not_published_in_the_one_whose_mail_it_answers(club, alice, above):
    alice.sends("new puzzle zendo")
    before = club.show(table := alice.last_mail.game, alice)
    alice.replies(f"{above}new zendo law: it starts with 1")
    assert alice.last_mail.game > table and "it starts with 1" in told(alice)
    assert club.show(table, alice) == before


@pytest.mark.parametrize(
    ("world", "typed", "tried"),
    [("words", "Kindly check mango once", ["mango"]), ("bits", "check 1000000 & 0000001", ["1000000", "0000001"])],
)
def test_things_to_check_are_offered_as_experiments(club, alice, world, typed, tried):
    alice.sends(f"new zendo {world}")
    alice.replies(typed)
    assert len(club.show(1)["view"]["table"]) == 2
    alice.replies("yes")
    assert [row["experiment"] for row in club.show(1)["view"]["table"][2:]] == tried


@pytest.mark.parametrize(
    "footer", ["Verzonden vanaf mijn telefoon", "从我的手机发送", "enviado do meu celular", "Sendt fra min OnePlus 9"]
)
def test_a_theory_above_a_footer_in_any_language_is_read_without_it(club, alice, footer):
    alice.sends("new zendo")
    alice.replies(f"check it ends with 1\n{footer}")
    assert "read as: it ends with 1\n" in told(alice) and "not sure" not in told(alice)


@pytest.mark.parametrize("below", ["It has fourr digits", "Contians 010", "Written on a tiny keyboard"])
def test_a_last_line_that_may_be_a_part_of_a_theory_is_not_dropped(club, alice, below):
    alice.sends("new zendo")
    alice.replies(f"check it ends with 1\n{below}")
    assert '"yes"' in told(alice)
