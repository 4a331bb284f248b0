import subprocess
import sys
from random import Random

import pytest
from lark import Lark

from mailgame.core.resources import GRAMMARS
from mailgame.core.said import said
from mailgame.games import Setup
from mailgame.games.quantum import Quantum
from mailgame.games.quantum.quantum_moves import Collapse, Placing
from mailgame.games.quantum.quantum_rules import Position, Rules
from tests.support.quantum_games import Table, quantum
from tests.support.refusals import refused_with


def test_a_collapse_forces_the_whole_loop():
    table = quantum("1-2 2-5 1-5>1")
    assert table.summary()["settled"] == {"1": "X3", "2": "X1", "5": "O2"}
    assert table.awaited == 1


@pytest.mark.parametrize(
    ("rules", "moves", "scores", "winners"),
    [
        ("goff", "1-2 2-5 5-9 8-9 6-9 1-5>5", (0, 1), (1,)),
        ("goff", "1-5 3-5 4-5 5-6 5-7 5-9 1-5>5", (1, 0.5), (0,)),
        ("goff", "1-5 3-5 4-5 5-6 5-7 5-9 1-5>1", (0.5, 1), (1,)),
        ("adjacent", "1-5 3-5 4-5 5-6 5-7 5-9 1-5>5", (1, 1), (0, 1)),
        ("goff", "1-2 1-2>2 4-5 4-5>4 7-8 7-8>7 6-9 6-9>9 3", (0, 0), ()),
        ("goff", "1-2 2-3 3-6 6-9 8-9 7-8 4-7 1-4>4 5", (2, 0), (0,)),
        ("adjacent", "1-2 2-3 3-6 6-9 8-9 7-8 4-7 1-4>4 5", (1, 0), (0,)),
        ("goff", "1-4 4-5 2-4 4-6 3-4 4-8 4-7 4-9 4-7>4", (1.5, 0), (0,)),
    ],
)
def test_whole_games(rules, moves, scores, winners):
    table = quantum(moves, rules)
    assert (table.result.scores, table.result.winners) == (dict(enumerate(scores)), winners)
    assert table.awaited is None


@pytest.mark.parametrize(
    ("rules", "paths"), [(Rules.ADJACENT, [20, 420, 8_896, 183_136]), (Rules.GOFF, [36, 1_332, 49_896, 1_855_224])]
)
def test_move_paths(rules, paths):
    counted = {}

    def count(position, depth):
        if position.looped:
            return sum(count(position.after(action), depth) for action in position.actions) if depth else 2
        if not depth:
            return 1
        # Nobody has a line this early, so the order of the marks does not matter.
        key = (depth, *sorted(mark.boxes for mark in position.marks))
        if key not in counted:
            counted[key] = sum(count(position.after(action), depth - 1) for action in position.actions)
        return counted[key]

    assert [count(Position(rules), depth) for depth in (1, 2, 3, 4)] == paths


def test_about_one_random_game_in_three_reaches_a_full_mark():
    rng, reached = Random(1), 0
    for _ in range(600):
        position, full = Position(Rules.ADJACENT), False
        while not position.over:
            action = rng.choice(position.actions)
            full |= len(action) == 1 and not position.looped
            position = position.after(action)
        reached += full
    assert 0.27 < reached / 600 < 0.40


def test_marks_that_hang_off_a_loop_are_not_part_of_it():
    assert quantum("1-2 2-5 5-9 8-9 6-9 1-5").summary()["loop"] == ["X1", "O2", "O6"]


def test_free_boxes_that_do_not_touch_take_full_marks_only_under_adjacent():
    moves = "2-3 2-3>2 4-7 4-7>7 5-6 6-8 5-8>8"
    assert Quantum().legal_moves(quantum(moves, "adjacent").view(1)) == ["1", "9"]
    assert Quantum().legal_moves(quantum(moves, "goff").view(1)) == ["1-9"]


@pytest.mark.parametrize(
    "line",
    [
        "1-5",
        "5-1",
        "1 5",
        "1 - 5",
        "1--5",
        "1,5",
        "1/5",
        "1&5",
        "1+5",
        "1 and 5",
        "1 to 5",
        "(1, 5)",
        "a1 b2",
        "A1-B2",
        "a1b2",
        "a1 5",
        "move 1,5",
        "Move: 1-5",
        "play 1 5",
        "X 1-5",
        "x: 1-5",
        "put x in boxes 1 and 5",
        "box 1 and box 5",
    ],
)
def test_ways_to_type_a_pair(line):
    assert quantum().parse(line) == Placing((1, 5))


@pytest.mark.parametrize(
    "line", ["5", "b2", "collapse 5", "Collapse: b2", "collapse to 5", "settle in box 5", "collapse X3 in 5", "pick 5"]
)
def test_ways_to_type_a_collapse(line):
    assert quantum("1-2 2-5 1-5").play(line).summary()["settled"] == {"1": "X1", "2": "O2", "5": "X3"}


def test_any_mark_of_the_loop_may_name_the_collapse():
    assert quantum("1-2 2-5 1-5").play("collapse o2 in 5").summary()["settled"]["1"] == "X3"


@pytest.mark.parametrize("line", ["collapse 5, then 3-6", "collapse 5 3-6", "collapse 5 and play 3 6"])
def test_a_collapse_and_a_move_on_one_line(line):
    table = quantum("1-2 2-5 1-5")
    assert table.parse(line) == Collapse(5, then=Placing((3, 6)))
    assert table.play(line).state == quantum("1-2 2-5 1-5>5 3-6").state


@pytest.mark.parametrize("line", ["", "hello", "1-2-3", "555-1234", "12 monkeys", "2026", "move along", "x", "at 5"])
def test_chat_is_no_move(line):
    assert quantum().parse(line) is None


@pytest.mark.parametrize(("line", "suggestions"), [("1-10", ()), ("0 5", ()), ("d1 a1", ()), ("15", ("1-5",))])
def test_a_box_off_the_board_is_named(line, suggestions):
    with refused_with("moves.no_box") as refusal:
        quantum().parse(line)
    assert refusal.value.suggestions == suggestions


@pytest.mark.parametrize(
    ("moves", "line", "rule"),
    [
        ("", "1-9", said("quantum.not_touching", first=1, second=9)),
        ("", "5-5", "quantum.two_boxes"),
        ("", "5", "quantum.two_boxes"),
        ("", "collapse 5", "quantum.no_loop"),
        ("1-2 1-2>2", "2-3", said("quantum.box_settled", box=2, mark="O2")),
        ("1-2 2-5 1-5", "3-6", "quantum.collapse_first"),
        ("1-2 2-5 1-5", "collapse 2", said("quantum.not_its_box", mark="X3", first=1, second=5)),
        ("1-2 2-5 1-2", "collapse o2 in 5", said("quantum.not_in_loop", mark="O2")),
        (
            "1-2 2-5 1-5",
            "collapse 5 then 1-4",
            said("quantum.nor_the_collapse", reason=said("quantum.box_settled", box=1, mark="X1")),
        ),
        ("2-3 2-3>2 4-7 4-7>7 5-6 6-8 5-8>8", "1-9", "quantum.no_pair_left"),
    ],
)
def test_an_illegal_move_names_its_rule_and_moves_that_are_legal(moves, line, rule):
    with refused_with(rule) as refusal:
        quantum(moves, "adjacent").play(line)
    assert refusal.value.suggestions
    for suggestion in refusal.value.suggestions:
        assert quantum(moves, "adjacent").play(suggestion).state != quantum(moves, "adjacent").state


@pytest.mark.parametrize(
    ("moves", "line", "rule"),
    [
        ("", "1-2", said("quantum.not_your_turn", side="X", you="O")),
        ("1-2 1-2", "collapse 1", said("quantum.other_collapses", side="X")),
        ("1-2 2-5 5-9 8-9 6-9 1-5>5", "3-4", "games.over"),
    ],
)
def test_out_of_turn(moves, line, rule):
    with refused_with(rule):
        quantum(moves).play(line, seat=1)


def test_the_rules_option():
    assert Table("quantum").summary()["rules"] == "adjacent"
    with refused_with("quantum.no_such_rules"):
        Table("quantum", Setup(options={"rules": "classic"}))


@pytest.mark.parametrize("name", ["quantum", "hangman"])
def test_the_grammar_has_no_conflicts(name):
    assert Lark((GRAMMARS / f"{name}.lark").read_text(), parser="lalr", strict=True).rules


def test_the_games_load_without_pillow():
    code = "import sys, mailgame.games.quantum, mailgame.games.hangman; print('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
