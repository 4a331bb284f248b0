from random import Random

import pytest

from mailgame.core.said import said
from mailgame.games import Absence, Handover, Latecomer, Level, SeatPlan, Setup, Timing
from mailgame.games.hangman import Hangman
from mailgame.games.hangman.hangman_moves import Guess, Keep, SetWords
from tests.support.quantum_games import Table, hangman
from tests.support.refusals import refused_with


def board(table):
    summary = table.summary()
    return summary["pattern"], summary["misses"]


@pytest.mark.parametrize(("strict", "misses"), [("no", ["R"]), ("yes", ["R", "A", "E", "L"])])
def test_skunk_and_apple(strict, misses):
    table = hangman(strict=strict).play(*"rane")
    assert board(table) == ("A__NE", ["R"])
    assert table.play("l").summary()["clash"]["N"] == {"pattern": "___N_", "misses": misses}
    assert board(table.play("keep n")) == ("___N_", misses)


def test_after_the_clash_the_dropped_word_and_its_new_letters_miss_but_old_ones_are_free():
    table = hangman().play(*"ranel", "keep n", "a", "p", "guess apple", "apple")
    assert board(table) == ("___N_", ["R", "P", "APPLE"])
    assert table.play(*"suk").result.winners == (1,)


def test_a_repeated_guess_costs_neither_a_miss_nor_the_turn():
    table = hangman(guessers=2).play("r")
    before = table.state
    assert table.play("r").state == table.play("r", seat=1).state == before
    assert "R has been tried already" in table.mail(2).text
    assert "tried already" not in table.mail(0).text


def test_guessers_take_turns_and_whoever_made_the_clash_settles_it():
    table = hangman(guessers=2)
    assert [table.play(line).awaited for line in ("n", "l", "keep n", "s")] == [2, 2, 1, 2]
    assert table.play("skunk").result.scores == {0: 0, 1: 1, 2: 1}


def test_the_leftmost_clash_decides_all():
    table = hangman("stop tops").play("o", "s", "t")
    assert table.summary()["pattern"] == "??OS"
    with refused_with(said("hangman.not_in_clash", several=True, letters=["S", "T"])):
        table.play("keep o")
    assert board(table.play("keep t")) == ("TO_S", [])


def test_a_row_filled_from_both_words_is_no_win():
    table = hangman("cat dog").play(*"cot")
    assert (board(table), table.result) == (("COT", []), None)
    assert "mixture of both words" in table.mail(1).text
    assert board(table.play("cot")) == ("COT", ["COT"])


def test_a_clash_comes_before_a_win():
    table = hangman("cat dog").play(*"cagt")
    assert table.result is None
    assert [str(choice.note) for choice in table.game.prompt(table.view(1)).choices] == ["leaves _ _ G", "wins"]
    assert table.play("keep t").result.winners == (1,)


def test_a_loss_comes_before_a_win():
    table = hangman("cat dog", strict="yes", misses="1").play(*"cagt", "keep t")
    assert (board(table), table.result.winners) == (("CAT", ["G"]), (0,))


@pytest.mark.parametrize("lines", [list("cat"), ["guess dog"], ["c", "dog"]])
def test_either_word_wins_with_no_clash(lines):
    assert hangman("cat dog").play(*lines).result.winners == (1,)


def test_the_eighth_miss_loses_and_shows_both_words():
    table = hangman().play(*"bcdfghi")
    assert (table.result, table.summary(1)["words"]) == (None, [])
    assert table.play("zebra").result.scores == {0: 1, 1: 0}
    assert "Alice wins. The words were SKUNK and APPLE." in table.mail(1).text


@pytest.mark.parametrize(
    ("line", "move"),
    [
        *((line, Guess("E")) for line in ("e", "E?", "'e'", "guess e", "Guess: E", "letter e")),
        *((line, Guess("A")) for line in ("a", "guess a", "guess an a", "I guess the letter a")),
        *((line, Guess("SKUNK")) for line in ("skunk", "guess skunk", 'guess "skunk"')),
        ("guess guess", Guess("GUESS")),
        ("guess the word words", Guess("WORDS")),
        ("keeps", Guess("KEEPS")),
        *((line, Keep("N")) for line in ("keep n", "keep the N", "keep: n")),
        *(
            (f"words{rest}", SetWords(("CAT", "DOG")))
            for rest in (": cat dog", " cat, dog", ":Cat and Dog", " = cat/dog")
        ),
        *((line, None) for line in ("", "thanks", "good game", "5", "keep going", "guess", "I guess that is it", "é")),
    ],
)
def test_what_people_type(line, move):
    assert hangman().parse(line, 1) == move


def test_in_a_clash_a_bare_clashing_letter_is_kept():
    table = hangman().play("n", "l")
    assert (table.parse("n", 1), table.parse("s", 1)) == (Keep("N"), Guess("S"))
    assert [table.game.timing(move) for move in (Keep("N"), Guess("S"))] == [Timing.DECISION, Timing.ANY_MAIL]


@pytest.mark.parametrize(
    ("before", "seat", "line", "rule", "suggestions"),
    [
        ("nl", 2, "s", "hangman.keep_first", ("keep l", "keep n")),
        ("nl", 2, "guess skunk", "hangman.keep_first", ("keep l", "keep n")),
        ("nl", 2, "keep s", said("hangman.not_in_clash", several=False, letters=["L", "N"]), ("keep l", "keep n")),
        ("nl", 2, "keep skunk", said("hangman.not_in_clash", several=False, letters=["L", "N"]), ("keep l", "keep n")),
        ("nl", 1, "keep n", "hangman.not_your_clash", ()),
        ("nl", 1, "s", "hangman.other_keeps", ()),
        ("e", 2, "keep e", "hangman.no_clash", ("guess a", "guess r", "guess i")),
        (
            "",
            1,
            "guess cat",
            said("hangman.wrong_length", length=5, guess="CAT", has=3),
            ("guess e", "guess a", "guess r"),
        ),
        ("", 1, "guess é", "moves.not_letters", ()),
        ("", 2, "e", "hangman.not_your_turn", ()),
        ("", 0, "e", "hangman.not_guesser", ()),
        ("", 1, "words: cat dog", "hangman.not_setter", ()),
        ("e", 0, "words: cat dog", "hangman.words_fixed", ()),
        ("skun", 1, "e", "games.over", ()),
    ],
)
def test_an_illegal_move_names_its_rule(before, seat, line, rule, suggestions):
    table = hangman(guessers=2).play(*before)
    with refused_with(rule) as refusal:
        table.play(line, seat=seat)
    assert refusal.value.suggestions == suggestions


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("", "moves.two_words"),
        ("skunk", "moves.two_words"),
        ("cat dog pig", "moves.two_words"),
        ("skunk cat", "moves.unequal_words"),
        ("at on", "moves.word_length"),
        ("international communication", "moves.word_length"),
        ("Cat cat", "moves.same_words"),
        ("café cats", "moves.not_letters"),
        ("r2d2 c3po", "moves.not_letters"),
    ],
)
def test_bad_words(words, rule):
    with refused_with(rule):
        hangman(words)


@pytest.mark.parametrize("words", ["Cat And", "“cat”, “and”.", "cat and and", "*cat*\u00a0and"])
def test_words_as_phones_type_them(words):
    assert hangman(words).summary(0)["words"] == ["CAT", "AND"]


@pytest.mark.parametrize("misses", ["0", "27", "-1", "six", "", "²"])
def test_a_bad_allowance(misses):
    with refused_with("hangman.bad_misses"):
        hangman(misses=misses)


def test_seats():
    game = Hangman()
    assert game.seats(game.parse_setup(Setup())) == SeatPlan(1, 40)
    for setup in (Setup(led=True), Setup(lines={"words": "cat dog"})):
        assert game.seats(game.parse_setup(setup)) == SeatPlan(1, 39, bots_when_alone=1, led=True)


def test_only_the_setter_is_told_the_words_before_the_start():
    game = Hangman()
    options = game.parse_setup(Setup(lines={"words": "cat dog"}))
    assert ["CAT" in " ".join(map(str, game.describe_setup(options, lead))) for lead in (True, False)] == [True, False]


def test_a_named_setter_is_asked_for_the_words_and_may_mend_them_until_the_first_guess():
    table = Table("hangman", Setup(led=True))
    assert table.awaited == 0
    assert "words: skunk apple" in table.mail(0).text
    with refused_with("hangman.no_words_yet"):
        table.play("guess e", seat=1)
    asked = table.game.pending(table.play("words: cat dog").state)
    table.play("words: skunk apple", seat=0)
    assert (table.awaited, board(table)) == (1, ("_____", []))
    assert table.game.pending(table.state) != asked


def test_a_latecomer_guesses_last():
    table = hangman(guessers=2)
    table.take(table.game.administer(table.state, Latecomer(3), table.rng))
    assert [table.play(letter).awaited for letter in "xyz"] == [2, 3, 1]


@pytest.mark.parametrize(
    ("setup", "seats", "seat", "handover"),
    [
        (Setup(lines={"words": "cat dog"}), 2, 0, Handover.NOTHING),
        (Setup(lines={"words": "cat dog"}), 2, 1, Handover.FORFEIT),
        (Setup(lines={"words": "cat dog"}), 3, 1, Handover.BOT),
        (Setup(led=True), 2, 0, Handover.FORFEIT),
        (Setup(led=True), 3, 0, Handover.BOT),
        (Setup(), 2, 0, Handover.BOT),
    ],
)
def test_absence(setup, seats, seat, handover):
    table = Table("hangman", setup, seats)
    assert table.game.absent(table.state, seat, Absence.LEFT, table.rng).handover is handover


def test_stopping_reveals_the_words():
    table = hangman().play("n", "l")
    table.take(table.game.stop(table.state))
    assert (table.awaited, table.result.abandoned) == (None, True)
    assert "The words were SKUNK and APPLE." in table.mail(1).text


def test_guesses_reveal_and_keeping_does_not():
    table = hangman()
    assert [table.play(line).step.reveals for line in ("n", "l", "keep n", "n")] == [True, True, False, False]


@pytest.mark.parametrize("strict", ["yes", "no"])
def test_other_words_give_a_guesser_the_same_game(strict):
    for seed in range(20):
        table, lines = Table("hangman", Setup({"strict": strict}), seats=1, seed=seed), []
        while table.awaited is not None:
            other = table.game.redeal(table.state, 0, Random(seed))
            assert table.game.view(other, 0) == table.view(0)
            if len(lines) < 4:
                assert set(other.puzzle.words) != set(table.state.puzzle.words)
            twin = hangman(" ".join(other.puzzle.words), strict=strict).play(*lines)
            assert [event.data for event in twin.events] == [event.data for event in table.events]
            lines.append(table.rng.choice(table.game.legal_moves(table.view(0))))
            table.play(lines[-1])


def test_the_mail_shows_what_each_choice_leaves_and_no_word():
    mail = hangman(strict="yes").play(*"ranel").mail(1)
    assert 'With "keep l":  A _ _ L E  (misses: R, N)' in mail.text
    assert 'With "keep n":  _ _ _ N _  (misses: R, A, E, L)' in mail.text
    assert not any(word in (mail.text + mail.html).upper() for word in ("SKUNK", ">APPLE", " APPLE"))


@pytest.mark.parametrize("misses", ["1", "8", "26"])
def test_every_move_changes_the_picture(misses):
    table, pictures = hangman("abbreviation championship", misses=misses), []
    while table.awaited is not None:
        move = table.game.bot(table.view(1), Level.EASY, table.rng)
        table.take(table.game.apply(table.state, 1, move, table.rng))
        pictures.append(table.mail(1).pictures[0].data)
    assert len(set(pictures)) == len(pictures) > 0
