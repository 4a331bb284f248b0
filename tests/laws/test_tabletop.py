"""Pieces that lie, point and stack."""

from random import Random

import numpy as np
import pytest

from mailgame import laws
from mailgame.laws import tree as t
from mailgame.laws.engine import evaluate
from mailgame.laws.generator import deal
from mailgame.laws.generator.catalogue import LEVELS
from mailgame.laws.proof import shortest
from mailgame.testing.conformance import check_world
from tests.laws import plain_judge
from tests.laws.random_laws import RandomLaws
from tests.laws.wordings import read, wordings

HOME = laws.world("tabletop")


def parse(text):
    return laws.parse(text, "tabletop")


def test_it_conforms():
    check_world(HOME, range(1))


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("R3/B2 + G1>", "r3/b2+g1>"),
        ("r3 / b2 / g1", "r3/b2/g1"),
        ("r1>b2<", "r1> b2<"),
        ("r1 > <b2", "r1> b2<"),
        ("r1→ ｂ２←", "r1> b2<"),
        ("small red on large blue, medium green lying left", "b3/r1 g2<"),
        ("a small green on top of a medium blue on a large red", "r3/b2/g1"),
        ("large red under small blue touching a small green lying down pointing right", "r3/b1+g1>"),
        ("a large red with a small blue on top, and a standing medium yellow", "r3/b1 y2"),
        ("left-pointing small red, big blue on its side, facing right", "r1< b3>"),
        ("small red, upright large blue", "r1 b3"),
        ("small red standing on a large blue", "b3/r1"),
        ("a big green one pointing at a small yellow one", "g3> y1"),
        ("r1 lying down and pointing at b2, which is pointing away from g3", "r1> b2< g3"),
        ("a small red and a big blue pointing at each other", "r1> b3<"),
    ],
)
def test_an_experiment_may_be_written_in_several_ways(text, canonical):
    assert HOME.read(text) == canonical


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("r3/b2>", "Only upright pieces stack, and b2> lies flat"),
        ("small red on large blue lying left", "Only upright"),
        ("small red lying down", "Say how r1 is placed"),
        ("upright small red pointing left", "Say how r1 is placed"),
        ("r1 on b2 under g3", "in one order"),
        ("r1/", "no piece after the last one"),
        ("r1<>", "cannot read a piece"),
        ("small red right of large blue", "cannot read a piece"),
        ("small red pointing left at large blue", "cannot read a piece"),
        ("small red right at large blue", "cannot read a piece"),
        ("r1 pointing at b2 on g3", "cannot read a piece"),
        ("two small reds touching a big blue", "cannot read a piece"),
        ("r1 b2 g3 touching", "cannot read a piece"),
        ("large red with small blue", "cannot read a piece"),
        ("r1/r1/r1 b1/b1/b1", "1 to 5 pieces, and that has 6"),
    ],
)
def test_what_is_no_experiment(text, cause):
    with pytest.raises(laws.BadExperiment, match=cause):
        HOME.read(text)


@pytest.mark.parametrize("world", ["pyramids", "tabletop"])
@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("a small red touching a large blue, then a green medium", "r1+b3 g2"),
        ("two small reds and a large blue", "r1 r1 b3"),
        ("3 big blue pyramids, all touching", "b3+b3+b3"),
        ("a small red and a big blue touching each other", "r1+b3"),
        ("a small red and a big blue, not touching", "r1 b3"),
        ("a tiny red, a gap, then a medium-sized blue", "r1 b2"),
        ("a big blue which is touching another big blue, followed by r1 to the left of y2", "b3+b3 r1 y2"),
        ("red 2 small blue", "r2 b1"),
    ],
)
def test_a_row_may_be_described_in_words(world, text, canonical):
    assert laws.world(world).read(text) == canonical


@pytest.mark.parametrize("opening", ["", "small ", "r1 ", "r1, "])
@pytest.mark.parametrize("pose", ["standing upright ", "left pointing "])
def test_a_long_run_of_poses_is_refused(opening, pose):
    with pytest.raises(laws.BadExperiment, match=r"cannot read a piece|Say how"):
        HOME.read(opening + pose * 28 + "x")


def test_right_next_to_lays_no_piece_flat():
    assert HOME.read("r1 pointing right next to b2") == "r1> b2"
    for text in ("small red right next to large blue", "r1 right beside b2", "r1 right touching b2"):
        with pytest.raises(laws.BadExperiment, match="right"):
            HOME.read(text)


def test_every_experiment_is_listed_once():
    sizes = [int(np.prod(HOME.every(length).shape)) for length in range(1, 6)]
    assert sizes == [layouts * 12**length for length, layouts in enumerate((3, 19, 121, 771, 4913), 1)]
    assert f"{sum(sizes):,}" in HOME.checked
    listed = {HOME.spell(HOME.every(2), index) for index in range(sizes[1])}
    assert len(listed) == sizes[1]
    assert all(HOME.read(each) == each for each in listed)


def test_the_solver_finds_what_a_sweep_does():
    maker, rng, outcomes = RandomLaws(Random(4), "tabletop"), Random(0), set()
    for _ in range(30):
        claim = t.And((maker.clause(), maker.clause(), maker.clause()))
        found = shortest(HOME, claim, [3], rng)
        assert bool(found) == evaluate(claim, HOME.every(3)).any(), claim
        assert not found or (HOME.read(found) == found and plain_judge.holds(claim, found, "tabletop")), claim
        outcomes.add(bool(found))
    assert outcomes == {True, False}


def test_laws_that_differ_on_one_experiment_in_a_billion():
    law = parse("it has a stack that has exactly five large yellow pieces")
    assert laws.counterexample(law, parse("it has at least six pieces"), Random(0)) == "y3/y3/y3/y3/y3"


def test_a_counterexample_is_smallest_though_a_larger_is_easier_to_find():
    law = parse("it has exactly five pieces, or it has exactly four small left-pointing green pieces")
    found = laws.counterexample(law, parse("it has exactly five pieces"), Random(0))
    assert found.replace("+", " ") == "g1< g1< g1< g1<"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("the tallest stack has a red piece in it", 3),
        ("no two pieces have the same orientation", 2),
        ("a red is under a blue", 2),
        ("there are exactly two pieces on the table", 2),
    ],
)
def test_words_that_players_use_in_two_ways_are_offered(text, count):
    played, readings = read(text, "tabletop")
    assert (played, len(readings)) == (False, count)


def test_what_can_be_said_of_pyramids_means_the_same_of_upright_pieces_here():
    row = laws.world("pyramids")
    experiments = [each for length in row.short for each in row.spread(length)]
    there, here, same, tried = row.batch(experiments), HOME.batch(experiments), 0, 0
    for wording in [each for each in wordings() if each.world == "pyramids"][::2]:
        played, readings = read(wording.text, "pyramids")
        if played:
            marks = there.marks(readings[0].tree)
            plays_here, readings = read(wording.text, "tabletop")
            agrees = any((here.marks(each.tree) == marks).all() for each in readings)
            assert agrees or not plays_here, wording.text
            same, tried = same + (agrees and plays_here), tried + 1
    assert same >= 0.97 * tried > 50


@pytest.mark.parametrize("text", ["a red is lying down", "a red points at a blue", "it has a tower", "a red is on top"])
def test_a_law_of_poses_or_stacks_in_pyramids_is_pointed_here(text):
    with pytest.raises(laws.NotUnderstood, match="new zendo tabletop"):
        laws.parse(text, "pyramids")


@pytest.mark.parametrize("level", LEVELS)
def test_most_generated_laws_need_the_tabletop(level):
    rng = Random(0)
    dealt = [deal("tabletop", level, rng).law for _ in range(20)]
    assert sum(bool(HOME.features(law.tree) & HOME.featured) for law in dealt) > 10
