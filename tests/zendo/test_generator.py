"""Generated laws and candidates. benchmarks/zendo_laws.py counts the hard laws against whole worlds."""

from random import Random

import numpy as np
import pytest

from mailgame import laws
from mailgame.laws.generator import Candidates, deal, narrowing
from mailgame.laws.generator.catalogue import EASY, LEVELS, MEDIUM, catalogue
from mailgame.laws.generator.sample import FAIR, sample, share

WORLDS = ["bits", "words", "pyramids", "tabletop"]


@pytest.mark.parametrize(
    ("world", "easy", "medium"),
    [("bits", 50, 250), ("words", 100, 400), ("pyramids", 100, 400), ("tabletop", 200, 600)],
)
def test_each_level_has_enough_distinct_laws(world, easy, medium):
    clauses = catalogue(world, MEDIUM)
    assert len({marks.tobytes() for marks in clauses.marks}) == len(clauses.claims)
    fair = [
        level
        for level, claim, fair in zip(clauses.levels, clauses.claims, clauses.fair, strict=True)
        if fair and FAIR[0] <= share(claim, world) <= FAIR[1]
    ]
    assert fair.count(EASY) >= easy
    assert fair.count(MEDIUM) >= medium
    every = Candidates.fitting(world, [])
    assert len(np.setdiff1d(every.fingerprints[every.fair], clauses.fingerprints)) >= 50_000


@pytest.mark.parametrize("world", WORLDS)
def test_a_hard_law_is_fair_and_no_single_clause(world):
    rng = Random(0)
    for _ in range(10):
        law = deal(world, "hard", rng).law
        assert len(law.tree.parts) == 2
        assert sample(world).fingerprint(law.tree) not in catalogue(world, MEDIUM).fingerprints
        assert FAIR[0] <= share(law.tree, world) <= FAIR[1]
        assert laws.counterexample(law, laws.parse(str(law), world)) is None


def test_no_law_is_met_twice_and_a_finished_level_gives_way_to_the_next():
    rng, met, short = Random(0), {}, sample("bits").batch
    easy = catalogue("bits", EASY)
    for _ in range(easy.fair.sum() + 1):
        law, name = deal("bits", "easy", rng, met.keys())
        met[name] = law
    assert len({short.marks(law.tree).tobytes() for law in met.values()}) == easy.fair.sum() + 1
    assert law.tree not in easy.claims


def test_a_game_passes_on_the_law_that_was_met(bench):
    first = bench("Alice")
    second = bench("Alice", met=set(first.opening.met))
    assert first.state.secret.law == bench("Alice").state.secret.law != second.state.secret.law


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("level", LEVELS)
def test_candidates_agree_with_the_engine(world, level):
    rng = Random(3)
    law = deal(world, level, rng).law
    experiments = sample(world).experiments
    table = [(each, law.holds(each)) for each in (*laws.examples(law, rng), *rng.sample(experiments, 6))]
    candidates = Candidates.fitting(world, table)
    assert sample(world).fingerprint(law.tree) in candidates.fingerprints
    for index in rng.choices(range(len(candidates.first)), k=10):
        other = candidates.law(index)
        assert [(each, other.holds(each)) for each, _ in table] == table
        assert sample(world).fingerprint(other.tree) == candidates.fingerprints[index]
    columns = rng.sample(range(len(experiments)), 5)
    assert candidates.chances(np.array(columns)).tolist() == [candidates.chance(experiments[i]) for i in columns]


def test_the_law_becomes_the_simplest_when_its_last_rival_falls():
    law = laws.parse("an even number of digits")
    table = [(each, law.holds(each)) for each in ("0011", "010", "101", "110", "01", "000111", "0101", "11", "1", "00")]
    found = narrowing(law, table)
    assert found.counts == sorted(found.counts, reverse=True)
    assert found.counts[-1] == Candidates.fitting("bits", table).count()
    fits = [found.rival.holds(each) == succeeds for each, succeeds in table]
    assert fits.index(False) + 1 == found.simplest_after
    assert narrowing(law, table[:4]).simplest_after is None
