from functools import cache
from itertools import product
from random import Random

import pytest

from mailgame.games import IllegalMove, Level, Setup, Sitter, Typed
from mailgame.games.prophecies import Prophecies
from mailgame.games.prophecies.prophecies_bot import ALWAYS_SOLVED
from mailgame.games.prophecies.prophecies_rules import Position
from tests.support.playing import play_out

GAME = Prophecies()


class Referee:
    """The rules again, as one would apply them on paper. It shares no code with the game."""

    def __init__(self, width, height, players):
        self.names = [column + row for row in "12345678"[:height] for column in "abcdefgh"[:width]]
        self.digits, self.players = "12345678"[: max(width, height)], players
        self.cells, self.writers = {}, {}

    def may(self, cell, mark):
        neighbours = (held for other, held in self.cells.items() if other[0] == cell[0] or other[1] == cell[1])
        return cell not in self.cells and (mark == "x" or mark not in neighbours)

    def legal(self):
        return [f"{cell} {mark}" for cell, mark in product(self.names, self.digits + "x") if self.may(cell, mark)]

    def play(self, line):
        cell, mark = line.split()
        self.cells[cell], self.writers[cell] = mark, len(self.writers) % self.players
        for other in self.names:
            if other not in self.cells and not any(self.may(other, digit) for digit in self.digits):
                self.cells[other] = "x"

    def scores(self):
        scores = dict.fromkeys(range(self.players), 0)
        for (cell, mark), side in product(self.cells.items(), (0, 1)):
            if mark == str(sum(held != "x" for other, held in self.cells.items() if other[side] == cell[side])):
                scores[self.writers[cell]] += int(mark)
        return scores


def start(size="5x5", players=2):
    return GAME.start(GAME.parse_setup(Setup({"size": size})), [Sitter()] * players, Random(0), set()).state


def step(position, line):
    return GAME.apply(position, position.turn, GAME.parse(Typed.of(line), GAME.view(position, None)), Random(0))


def after(*lines, size="5x5"):
    position = start(size)
    for line in lines:
        position = step(position, line).state
    return position


def with_empty_cells(most, size, seed):
    position, rng = start(size), Random(seed)
    while len(position.empty) > most:
        position = position.after(rng.choice(position.legal_moves()))
    return position


def lead(position):
    """The first player's, with best play, by trying everything."""
    return lead_of(
        position.cells, frozenset(cell for cell, seat in position.writers.items() if seat), position.turn, position.grid
    )


@cache
def lead_of(cells, seconds, turn, grid):
    lines = (*grid.rows, *grid.columns)
    if None not in cells:
        true = (cell for line in lines for cell in line if cells[cell] == sum(bool(cells[other]) for other in line))
        return sum(-cells[cell] if cell in seconds else cells[cell] for cell in true)
    blank = Position(grid, 2, cells)
    return (min if turn else max)(
        lead_of(blank.after(move).cells, seconds | {move.cell} if turn else seconds, 1 - turn, grid)
        for move in blank.legal_moves()
    )


@pytest.mark.parametrize(("width", "height", "players"), [(4, 4, 2), (5, 5, 2), (4, 7, 3), (8, 4, 4), (6, 6, 3)])
@pytest.mark.parametrize("seed", range(2))
def test_random_games_agree_with_an_independent_referee(width, height, players, seed):
    rng, referee, position = Random(seed), Referee(width, height, players), start(f"{width}x{height}", players)
    while legal := referee.legal():
        (seat,) = GAME.pending(position)
        assert seat == len(referee.writers) % players
        assert GAME.legal_moves(GAME.view(position, seat)) == legal
        while (line := f"{rng.choice(referee.names)} {rng.choice(referee.digits + 'x9')}") not in legal:
            with pytest.raises(IllegalMove):
                step(position, line)
        position = step(position, line).state
        referee.play(line)
        assert GAME.summary(GAME.view(position, None), "ABCD")["cells"] == referee.cells
    scores, result = referee.scores(), GAME.result(position)
    assert result.scores == scores
    assert result.winners == tuple(seat for seat in scores if scores[seat] == max(scores.values()))


@pytest.mark.parametrize(
    ("line", "means"),
    [
        *((line, "b3 4") for line in ("B3=4", "b3: 4", "b3-4", "move b3, four", "4 in b3", "put a 4 in cell b3")),
        *((line, "b3 x") for line in ("b3x", "b3 ×", "x b3", "cross out b3", "put a cross on b3", "fill b3 with an x")),
        *((line, None) for line in ("m25", "b34", "4", "b3 b4", "x", "a 4")),
    ],
)
def test_ways_to_type_a_move(line, means):
    view = GAME.view(start(), 0)
    move = GAME.parse(Typed.of(line), view)
    assert (move and GAME.spell(move, view)) == means


def test_a_cell_alone_is_answered_with_what_it_may_take():
    with pytest.raises(IllegalMove) as refusal:
        step(after("b1 1", "a3 2", size="4x4"), "b3")
    assert refusal.value.suggestions == ("b3 3", "b3 4", "b3 x")


def test_a_cell_that_takes_no_number_is_crossed_at_no_cost_of_a_turn():
    crossing = step(after("b1 1", "c1 2", "a2 3", size="4x4"), "a3 4")
    assert crossing.events[0].data["forced"] == ["a1"]
    assert crossing.state.turn == 0


def test_the_example_in_the_rules():
    opening = ("a1 3", "b1 4", "c1 x", "d1 1")
    assert after(*opening, "e1 x").points == [3, 0]
    assert after(*opening, "e5 x", "e1 2").points == [0, 4]
    assert {each.in_row for each in after(*opening).possible if each.number == 1} == {False}


@pytest.mark.parametrize("seed", range(6))
def test_a_prophecy_is_shown_as_possible_just_when_some_play_fulfils_it(seed):
    def endings(position):
        return set(position.fulfilled).union(*(endings(position.after(move)) for move in position.legal_moves()))

    position = with_empty_cells(3, "5x5", seed)
    shown = {(each.cell, each.in_row) for each in (*position.possible, *position.fulfilled)}
    assert shown == {(each.cell, each.in_row) for each in endings(position) if position.cells[each.cell]}


@pytest.mark.parametrize(
    ("size", "empty", "seed"), [("4x4", ALWAYS_SOLVED, 0), *product(["5x5", "7x4"], [4], range(3))]
)
def test_the_hard_bot_ends_perfectly(size, empty, seed):
    position = with_empty_cells(empty, size, seed)
    move = GAME.bot(GAME.view(position, position.turn), Level.HARD, Random(seed))
    assert lead(position.after(move)) == lead(position)


def test_the_deciding_move_is_the_last_that_changed_the_outlook():
    def outlook(position):
        return (lead(position) > 0) - (lead(position) < 0)

    checked = 0
    for seed in range(10):
        position, rng, slip = with_empty_cells(4, "4x4", seed), Random(seed), None
        while position.turn is not None:
            line = position.spell(rng.choice(position.legal_moves()))
            made = step(position, line)
            slip = (position, line) if outlook(made.state) != outlook(position) else slip
            position = made.state
        if slip:
            (before, line), told = slip, made.events[-1].data
            assert (told["played"], told["number"]) == (line, len(before.moves) + 1)
            assert outlook(step(before, told["better"]).state) == outlook(before)
            checked += 1
    assert checked >= 3


def test_a_game_by_mail(club):
    alice, bob = club.players("alice", "bob")
    club.start("new prophecies 4 by 4", alice, bob)
    alice.replies("I think I'll write a 4 in B3, please.")
    bob.replies("b1 4")
    assert "Column b already has the number 4, in b3." in bob.last_mail.text
    bob.replies("e1 4")
    assert "games.no_cell" in bob.last_mail.ids and "e1" in bob.last_mail.text
    play_out(club, 1, alice, bob)
    assert "The move that decided the game was" in alice.last_mail.text


def test_more_players_get_a_larger_grid(club):
    alice = club.player("alice")
    alice.sends("new prophecies size=5x5 bots=2")
    assert "prophecies.too_small" in alice.last_mail.ids
    assert club.show(club.start("new prophecies bots=2", alice))["view"]["size"] == "6x6"


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("I'll block d1", {"d1": "x"}),
        ("Block d1 with a 3", {"d1": "3"}),
        ("column b row 3, number 4", {"b3": "4"}),
        ("I'll put a 4 in the third row, second column", {"b3": "4"}),
        ("Put a three in the bottom left corner", {"a5": "3"}),
        ("2c 2", {"c2": "2"}),
        ("d five, one", {"d5": "1"}),
        ("a one, two", {"a1": "2"}),
        ("a four in c 3", {"c3": "4"}),
        ("a 4, b3", {"b3": "4"}),
        ("That will block d1", {}),
        ("I won't block d1", {}),
    ],
)
def test_cells_and_crosses_as_people_name_them(club, typed, cells):
    alice, bob = club.players("alice", "bob")
    club.start("new prophecies", alice, bob)
    alice.replies(typed)
    assert club.show(1)["view"]["cells"] == cells


@pytest.mark.parametrize("typed", ["block Bob", "I want to block Bob"])
def test_a_person_can_still_be_blocked(club, typed):
    alice, bob = club.players("alice", "bob")
    club.start("new prophecies", alice, bob)
    alice.replies(typed)
    assert "settings.blocked" in alice.last_mail.ids and "Bob" in alice.last_mail.text
