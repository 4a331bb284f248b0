"""Sign-offs, offers and news, as someone reads them who has seen no manual."""

import pytest

from mailgame.games import load_game
from mailgame.games.showing import shown
from mailgame.reading.new_game import read_options
from mailgame.testing import TestClub
from tests.support.playing import told


@pytest.fixture
def table(club):
    gene, walt = club.players("gene", "walt")
    club.start("new ultimate", gene, walt)
    return (gene, walt) if "Your turn" in gene.last_mail.text else (walt, gene)


@pytest.mark.parametrize("closing", ["Groeten, {}", "Your shipmate,\n{}", "All my love and blessings,\nNani"])
def test_a_closing_on_no_list_is_not_offered_as_talk(table, closing):
    first, _ = table
    first.replies("5-5\n\nHow is the new hip?\n\n" + closing.format(first.address.partition("@")[0].title()))
    assert '"say How is the new hip?"' in first.last_mail.text


def test_a_move_that_looks_like_a_closing_is_played(table):
    first, second = table
    first.replies("5-5")
    second.replies("Well now.\n\nTop right,\nNani")
    assert "marked box 3 of board 5" in told(first)


@pytest.mark.parametrize(
    ("answer", "words"),
    [("I will take the top right.\n\n", "Enjoy Birmingham!"), ("Absolutely not. ", "A move is a move.")],
)
def test_words_beside_a_move_reach_the_table(table, answer, words):
    first, second = table
    second.replies("talk on")
    first.replies("5-5")
    if "not" in answer:
        first.replies("undo")
    second.replies(f"{answer}{words}\n\nBest,\nPriya")
    assert words in told(first)


def test_a_headline_asks_one_thing(table):
    first, _ = table
    first.replies("Lovely weather today.")
    headline = first.last_mail.text.splitlines()[0].partition("] ")[2]
    assert headline.startswith("Shall I pass") and headline.endswith("?")
    assert "no move to play" in told(first) and "talk on" in told(first)


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("new zendo world=words level=hard", "new zendo words hard"),
        ("new hangman strict=yes misses=6", "new hangman strict 6 misses"),
        ("new cat rounds=3 bots=2", "new cat 3 rounds 2 bots"),
        ("new prophecies size=4x4 bots=1", "new prophecies 4x4 bots=1"),
        (
            "new quantum rules=goff deadline=3d with tom@example.org",
            "new quantum goff deadline=3d with tom@example.org",
        ),
    ],
)
def test_options_are_shown_plainly_and_read_back(line, plainly):
    game = load_game(line.split()[1])
    assert shown(line) == plainly
    assert read_options(game, plainly.split(" ", 2)[2]) == read_options(game, line.split(" ", 2)[2])


@pytest.mark.parametrize(
    ("game", "mail"),
    [
        ("hangman", "guess e\nguess t\naway for a fortnight"),
        ("zendo", "new zendo\nlaw: if it starts with 0, then it ends with 1"),
        ("zendo", "experiment 1\nexperiment 0"),
        ("quantum", "1-5\nname Walter"),
    ],
)
def test_an_offer_of_several_lines_can_be_copied_as_it_is_shown(tmp_path_factory, game, mail):
    answers = []
    for typed in (mail, shown(mail)):
        with TestClub(tmp_path_factory.mktemp("club"), seed=1) as club:
            alice = club.player("alice")
            alice.sends(f"new {game}")
            alice.replies(typed)
            answers.append(alice.last_mail.text)
    assert answers[0] == answers[1]


@pytest.mark.parametrize("typed", ["say if you win, then resign", "5-5, then resign"])
def test_a_grave_step_after_then_is_not_taken(table, typed):
    first, second = table
    first.replies(typed)
    assert "position.play_again" not in first.last_mail.ids + second.last_mail.ids


def test_a_finished_board_does_not_trail_an_offer_of_another_game(club):
    alice = club.player("alice")
    alice.sends("new ultimate")
    alice.replies("resign")
    assert "[_ _ _]" in alice.last_mail.text or "[1 2 3]" in alice.last_mail.text
    alice.replies("Perhaps noughts and crosses, or not?")
    assert not alice.last_mail.pictures
    alice.replies("board")
    assert alice.last_mail.pictures


@pytest.mark.parametrize(
    ("game", "step", "level"),
    [
        ("quantum", "harder", "hard"),
        ("quantum", "easier", "easy"),
        ("quantum easy", "harder", "medium"),
        ("quantum hard", "harder", "hard"),
        ("zendo", "harder", "medium"),
    ],
)
def test_a_rematch_goes_one_level_from_the_games_own(club, game, step, level):
    alice = club.player("alice")
    alice.sends(f"new {game}")
    alice.replies("resign")
    alice.replies(f"rematch {step}")
    assert alice.last_mail.game == 2
    assert any("solo.last_level" in mail.ids for mail in alice.mails) == game.endswith("hard")
    alice.replies("rematch")
    assert f"new {game.split()[0]} {level}" in told(alice)
