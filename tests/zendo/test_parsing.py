"""What a typed line means, in each world."""

import pytest

from mailgame.games import IllegalMove
from mailgame.games.zendo import moves
from mailgame.games.zendo.zendo_state import Specimen

ANYTHING = {"law": "red", "succeeds": "rose", "fails": "leaf"}


@pytest.fixture
def read(bench):
    return lambda world, line: bench("Alice", world=world, lines=ANYTHING if world == "anything" else None).parse(
        "Alice", line
    )


@pytest.mark.parametrize(
    ("world", "line", "move"),
    [
        ("bits", "Experiment: 0101 1100 1", moves.Experiment(Specimen("010111001"))),
        ("bits", "conference on 0101, success", moves.Confer(Specimen("0101"), True)),
        ("bits", "conference 0101 no", moves.Confer(Specimen("0101"), False)),
        ("bits", "conjecture fail", moves.Verdict(False)),
        ("bits", "I think it will succeed", moves.Verdict(True)),
        ("bits", "succeeds", moves.Verdict(True)),
        ("bits", "Publish: It's #1s > 2.", moves.Publish("It's #1s > 2.")),
        ("bits", "reading 2", moves.Reading(2)),
        ("words", "Passport", moves.Experiment(Specimen("passport"))),
        ("words", "checkers", moves.Experiment(Specimen("checkers"))),
        ("words", "pass", moves.Pass()),
        ("words", "experiment pass", moves.Experiment(Specimen("pass"))),
        ("words", "conference success", moves.Confer(Specimen("success"))),
        ("words", "conference failure success", moves.Confer(Specimen("failure"), True)),
        ("pyramids", "small red + medium blue, large green", moves.Experiment(Specimen("r1+b2 g3"))),
        ("pyramids", "conference R1 + B2 fails", moves.Confer(Specimen("r1+b2"), False)),
        ("anything", "experiment Dr No", moves.Experiment(Specimen("Dr No"))),
        ("anything", "conference No Entry sign success", moves.Confer(Specimen("No Entry sign"), True)),
    ],
)
def test_a_line_names_a_move(read, world, line, move):
    assert read(world, line) == move


@pytest.mark.parametrize("world", ["bits", "words", "pyramids", "anything"])
def test_chat_and_the_servers_own_rows_are_no_move(bench, world):
    game = bench("Alice", world=world, lines=ANYTHING if world == "anything" else None)
    row = f"#1  {game.table[0][0]}   succeeds"
    for line in ("see you at 10", "great success", "pass the salt", "yes", "no", "call 555 0123", "", ":)", row):
        assert game.parse("Alice", line) is None, line


@pytest.mark.parametrize(
    ("world", "line", "words", "meant"),
    [
        ("bits", "0121", "digits 0 and 1", []),
        ("bits", "O1O1", "digits 0 and 1", ["0101"]),
        ("bits", "conference o1 failure", "digits 0 and 1", ["conference 01 failure"]),
        ("bits", "experiment 01 and 11", "digits 0 and 1", ["experiment 01\nexperiment 11"]),
        ("bits", "1" * 17, "1 to 16 digits", []),
        ("bits", "experiment cat", "digits 0 and 1", []),
        ("bits", "conference", "Name the experiment, as in `conference 0110`", []),
        ("bits", "publish", "Write your theory .* as in `publish it has", []),
        ("bits", "conjecture maybe", "success or failure", ["success", "failure"]),
        ("words", "café", "a to z", ["cafe"]),
        ("words", "experiment ice cream", "a space", ["experiment icecream", "experiment ice\nexperiment cream"]),
        ("words", "a" * 21, "1 to 20 letters", []),
        ("pyramids", "r4 b1", "cannot read a piece", []),
        ("pyramids", "experiment smal red", "cannot read a piece", ["experiment small red"]),
        ("pyramids", "r1+", "no piece after", ["r1"]),
        ("pyramids", "r1 r1 r1 r1 r1 r1", "1 to 5 pieces", []),
        ("pyramids", "experiment r1 pointing at b2", "stand upright", []),
        ("pyramids", "experiment r1 on b2", "stand upright", []),
        ("tabletop", "small red lying down", "Say how", ["r1<", "r1>"]),
        ("anything", "experiment", "attach a picture", []),
    ],
)
def test_a_garbled_move_says_why_and_suggests_only_what_may_have_been_meant(read, world, line, words, meant):
    with pytest.raises(IllegalMove, match=words) as refusal:
        read(world, line)
    assert list(refusal.value.suggestions) == meant
