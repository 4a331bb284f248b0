from random import Random

import pytest

from benchmarks.fuzz_commands import LINES, check, invent, open_tables, read
from mailgame.games import Setup, Typed, game_names, load_game
from mailgame.reading import Chat, Play
from tests.support import playing


@pytest.fixture(scope="module")
def tables():
    return [table for table in open_tables() if table.view is not None]


def test_every_opening_move_survives_a_phone(tables):
    for table in tables:
        for move in table.game.legal_moves(table.view):
            meant = table.game.parse(Typed.of(move), table.view)
            for typed in (
                move,
                f"Hi,\n\n{move.capitalize().replace('-', '–')} please. 🙂\n\nAlice\nSent from my phone",
            ):
                (line,) = read(typed, tables)
                assert line.meaning.moves[table.number] == meant


@pytest.mark.parametrize("name", game_names())
def test_a_game_starts_by_any_of_its_names(name):
    game = load_game(name)
    for called in (game.name, game.title, *game.other_names):
        (line,) = read(f"New {called} with bob@example.org", [])
        assert (line.meaning.game, line.meaning.setup) == (name, Setup())


@pytest.mark.parametrize(
    "typed",
    ["check this out", "I guess not", "Guess what!", "Keep going", "Pass the salt", "Unclear to me", "Move over!"],
)
def test_turns_of_speech_play_nothing(tables, typed):
    assert [type(line.meaning) for line in read(typed, tables)] == [Chat]


def test_a_wrapped_theory_is_one_move(tables):
    (line,) = read("publish An experiment succeeds if it has as many zeros as ones, and otherwise it\nfails.", tables)
    assert isinstance(line.meaning, Play)
    assert line.meaning.typed.original.endswith("otherwise it fails.")


def test_damaged_mails_keep_the_fuzzers_invariants(tables):
    rng, words = Random(0), " ".join(LINES).split()
    for _ in range(500):
        check(invent(rng, LINES, words)[:2000], "", rng.sample(tables, 2))


@pytest.mark.parametrize(
    ("typed", "count"), [("apple\npear\nteacher", 3), ("Apple\nPear\nTeacher", 3), ("apple\npear\nrose\nteacher", 2)]
)
def test_a_list_of_words_ends_at_a_name_above_a_job_title(club, typed, count):
    alice = club.player("alice")
    alice.sends("new zendo words")
    alice.replies(typed)
    assert playing.table(club)[2:] == typed.lower().split()[:count]


def test_a_move_is_taken_back_however_many_stand_above_it(club):
    alice, moves = club.player("alice"), [f"{number:b}" for number in range(600, 606)]
    alice.sends("new zendo")
    garden = "The garden is coming on, and the roses are out. " * 8
    alice.replies("\n".join((*moves, garden, garden + "Truly.", garden + "Really.", "0110011", "Only joking!")))
    assert playing.table(club)[2:] == moves
