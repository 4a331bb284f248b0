from itertools import combinations
from random import Random

import pytest

from mailgame.core.wordlist import words
from mailgame.games import Level, Setup
from mailgame.games.hangman.dictionary import choose_pair, of_length
from mailgame.games.hangman.hangman_bot import chances
from mailgame.games.hangman.hangman_moves import Guess, Keep
from mailgame.games.hangman.hangman_rules import Puzzle
from tests.support.quantum_games import Table, hangman


@pytest.mark.parametrize("level", Level)
def test_the_computers_words_are_listed_plain_and_unlike(level):
    known = set(words())
    for seed in range(20):
        first, second = choose_pair(level, Random(seed))
        assert sum(a == b for a, b in zip(first, second, strict=True)) <= 1
        for word in (first.lower(), second.lower()):
            assert word in known
            assert not (word.endswith("s") and word[:-1] in known)


def test_words_that_were_met_are_not_set_again():
    met = set()
    for _ in range(10):
        step = Table("hangman", seats=1, seed=7, met=met).step
        assert set(step.met) == set(step.state.puzzle.words)
        assert met.isdisjoint(step.met)
        met.update(step.met)


def test_players_who_have_met_every_word_still_get_a_game():
    assert len(set(choose_pair(Level.HARD, Random(1), {word.upper() for word in words()}))) == 2


def test_the_bots_chances_are_those_of_every_pair_that_fits():
    guesses = tuple("AEIRSTNU")
    board = Puzzle(("CAT", "DOG"), 26, False, guesses, tuple("EIRSNU")).board
    unmissed = [word for word in of_length(3) if not set(word) & set(board.misses)]
    pairs = [pair for pair in combinations(unmissed, 2) if Puzzle(pair, 26, False, guesses).board.cells == board.cells]
    fitting = {word for pair in pairs for word in pair}
    assert chances(board) == pytest.approx({word: sum(word in pair for pair in pairs) / len(pairs) for word in fitting})


def test_the_hard_bot_names_a_word_that_is_certain():
    table = hangman("zebra quilt").play(*"zq", "keep z", *"eb")
    assert table.game.bot(table.view(1), Level.HARD, Random(0)) == Guess("ZEBRA")


@pytest.mark.parametrize("level", Level)
def test_every_level_keeps_a_letter_that_wins(level):
    table = hangman("cat dog").play(*"cagt")
    assert {table.game.bot(table.view(1), level, Random(seed)) for seed in range(5)} == {Keep("T")}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("pair", ["xqzv jjkw", "cat xzq", "skunk qqqqq"])
def test_a_bot_finishes_against_words_that_it_does_not_know(level, pair):
    assert hangman(pair, misses="26").play_out({1: level}).result.winners == (1,)


def test_a_bot_can_stand_in_for_the_setter():
    assert Table("hangman", Setup(led=True)).play_out([Level.MEDIUM] * 2).result.winners


def test_hard_beats_easy():
    def wins(level):
        games = (Table("hangman", Setup(level=Level.HARD), 1, seed).play_out([level]) for seed in range(20))
        return sum(bool(game.result.winners) for game in games)

    assert wins(Level.HARD) >= wins(Level.EASY) + 8
