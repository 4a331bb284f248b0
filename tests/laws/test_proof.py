"""Words are judged on every string of 1 to 20 letters, though there are too many to list."""

import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from mailgame import laws
from mailgame.laws import algebra as a
from mailgame.laws import proof
from mailgame.laws import tree as t
from mailgame.laws.engine import truth
from mailgame.laws.generator import deal
from mailgame.laws.law import sampled_counterexample
from mailgame.laws.rows import Rows
from mailgame.laws.unknowns import Unknowns
from tests.laws import plain_judge
from tests.laws.random_laws import RandomLaws
from tests.laws.rewordings import count, reworded, rewordings

EVEN_LENGTH = t.Is(t.LENGTH, t.EVEN)
DIFFERENT = t.Aggregate("different", "piece")
ALL_DIFFERENT = t.Compare("=", DIFFERENT, t.LENGTH)
VOWELS, CONSONANTS = count(a.kind(t.VOWELS)), count(a.kind(t.CONSONANTS))


def exactly(number, value):
    return t.Is(number, t.Range(value, value))


def adding_up_to(total):
    return exactly(t.Aggregate("total", "piece"), total)


def between(one, other, seed=0, table=()):
    return laws.counterexample(laws.Law("words", one), laws.Law("words", other), Random(seed), table)


def unknown_like(rows, circuit):
    """Rows of unknowns, and the literals which say that they are this one experiment."""
    pins = []

    def hide(column, values):
        unknown = circuit.one_of(np.array(values, np.int8))
        pins.append(unknown.literals[int(column[0])])
        return unknown

    if alphabet := rows.world.alphabet:
        codes = range(2) if len(alphabet) == 2 else range(1, 27)
        return rows.world.of_symbols([hide(column, codes) for column in rows.traits["piece"]]), pins
    domains = {"colour": range(1, 5), "size": range(1, 4), "pose": range(1, 4), "placing": range(7)}
    traits = {name: [hide(column, domains[name]) for column in columns] for name, columns in rows.traits.items()}
    joins = {name: [np.int8(0), *(hide(column, range(2)) for column in row[1:])] for name, row in rows.joins.items()}
    return Rows(rows.world, rows.length, (1,), traits, joins), pins


@pytest.mark.parametrize("world", laws.WORLDS)
def test_the_engine_means_the_same_on_unknowns(world):
    maker, home, nodes = RandomLaws(Random(3), world), laws.world(world), set()
    for _ in range(150):
        claim, experiment = maker.claim(), maker.experiment()[: 8 if home.alphabet else None]
        nodes |= {type(node) for node in t.walk(claim)}
        circuit = Unknowns(10**8)
        rows, pins = unknown_like(home.rows([experiment]), circuit)
        marks, expected = truth(claim, rows), plain_judge.holds(claim, experiment, world)
        if marks.ndim:
            assert [circuit.satisfy([marks.literals[mark], *pins], 10**8) for mark in (0, 1)] == [
                not expected,
                expected,
            ], claim
        else:
            assert marks == expected, claim
    absent = {"bits": {t.Also}, "words": {t.Also, t.Binary}, "tabletop": {t.Binary, t.Matches}}.get(
        world, {t.Also, t.Binary, t.Matches}
    )
    assert {each for each in t.Node.__subclasses__() if each.__module__ == t.__name__} - nodes == absent


@pytest.mark.parametrize(("world", "longest"), [("bits", 8), ("words", 3)])
def test_the_solver_finds_what_listing_everything_finds(world, longest):
    rng, home = Random(4), laws.world(world)
    maker, lengths = RandomLaws(rng, world), range(1, longest + 1)
    for _ in range(40):
        claim = t.And((maker.claim(), maker.claim()))
        whole = (rows for rows in home.search(claim) if np.prod(rows.shape) == len(home.alphabet) ** rows.length)
        shortest = next((n for n, rows in zip(lengths, whole, strict=False) if truth(claim, rows).any()), 0)
        found = proof.shortest(home, claim, lengths, rng) or ""
        assert len(found) == shortest, claim
        assert not found or plain_judge.holds(claim, found, world), claim


@pytest.mark.parametrize(
    ("loophole", "length"),
    [
        (adding_up_to(493), 19),
        (a.both(adding_up_to(401), t.Shape("palindrome")), 17),
        (a.both(*(exactly(count(a.kind(letter)), 3) for letter in "bqxz")), 13),
    ],
)
def test_a_loophole_outside_the_sample_is_found_at_its_shortest(loophole, length):
    law, theory = laws.Law("words", EVEN_LENGTH), laws.Law("words", a.either(EVEN_LENGTH, loophole))
    assert sampled_counterexample(law, theory) is None
    found = laws.counterexample(law, theory, Random(0))
    assert len(found) == length
    assert theory.holds(found)


def test_a_length_that_is_hard_to_rule_out_does_not_hide_a_loophole(monkeypatch):
    monkeypatch.setattr(proof, "MAX_STEPS", 5_000_000)
    # Only five vowels differ, so this needs 19 letters. Counting so is the pigeonhole problem, which solvers find hard.
    loophole = a.both(t.Contains(a.literal("qxj")), exactly(DIFFERENT, 13), exactly(VOWELS, 11))
    assert len(proof.shortest(laws.world("words"), loophole, [18, 19], Random(0))) == 19


def test_a_long_counterexample_from_the_sample_is_shortened():
    claim = a.both(t.Contains(a.literal("qxj")), adding_up_to(180))
    assert len(sampled_counterexample(laws.Law("words", claim), laws.Law("words", t.NONE), Random(0))) > 8
    assert len(between(claim, t.NONE)) == 8


def test_a_counterexample_does_not_show_which_letters_matter():
    claim = a.both(t.Shape("doubled"), a.contains(a.literal("q")), exactly(t.LENGTH, 18), exactly(DIFFERENT, 8))
    found = [proof.shortest(laws.world("words"), claim, [18], Random(seed)) for seed in range(8)]
    assert len(set("".join(found))) > 20
    assert len({each.index("q") for each in found}) > 2
    assert Counter("".join(found))["a"] < 20
    assert proof.shortest(laws.world("words"), claim, [18], Random(0)) == found[0]


@pytest.mark.parametrize(
    "claim", [ALL_DIFFERENT, t.Compare(">", VOWELS, CONSONANTS), t.Is(VOWELS, t.EVEN), t.Contains(a.literal("th"))]
)
def test_a_law_is_proved_the_same_as_its_rewordings(claim):
    others = Random(0).sample(rewordings(claim), 2)
    assert [between(claim, other) for other in others] == [None, None]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_generated_law_is_proved_the_same_as_a_rewording(level):
    rng = Random(level)
    for _ in range(5):
        law = deal("words", level, rng).law
        assert between(law.tree, reworded(law.tree, rng)) is None, law


def test_clauses_that_are_each_hard_to_prove_are_proved_one_by_one():
    odd = t.Is(t.Aggregate("different", "piece", t.Pieces(a.kind(t.VOWELS))), t.ODD)
    no_repeat = t.Is(t.Aggregate("most", "frequency"), t.Range(0, 1))
    assert between(t.And((ALL_DIFFERENT, odd)), t.And((rewordings(odd)[0], no_repeat))) is None


def test_a_pattern_with_very_many_sets_of_states_is_proved():
    assert between(t.Matches(".*[aeiou].{18}"), a.some(t.Pieces(a.nth(-19)), a.kind(t.VOWELS))) is None


def test_past_the_bound_nothing_is_claimed(monkeypatch):
    monkeypatch.setattr(proof, "MAX_STEPS", 200_000)
    theory = a.either(EVEN_LENGTH, adding_up_to(493))
    with pytest.raises(laws.Unsettled, match=r"cannot prove.*every string of 1 to 20 letters"):
        between(EVEN_LENGTH, theory)
    assert between(EVEN_LENGTH, theory, table=["cat", "Y" + "Z" * 18]) == "y" + "z" * 18
    assert between(a.both(t.Contains(a.literal("qxj")), adding_up_to(180)), t.NONE)
    with pytest.raises(laws.Unsettled, match="Every experiment that I tried fails"):
        laws.examples(laws.Law("words", adding_up_to(493)))


@pytest.mark.parametrize("claim", [adding_up_to(493), t.Not(adding_up_to(493))])
def test_examples_are_found_outside_the_sample(claim):
    law = laws.Law("words", claim)
    assert [law.holds(each) for each in laws.examples(law, Random(0))] == [True, False]


def test_a_law_that_nothing_can_pass_is_inadmissible():
    with pytest.raises(laws.Inadmissible, match="Every experiment fails"):
        laws.examples(laws.Law("words", a.both(adding_up_to(493), t.Is(t.LENGTH, t.Range(0, 18)))))


def test_the_solver_is_not_loaded_while_the_sample_will_do():
    program = """
import sys
from mailgame import laws
from mailgame.laws import tree as t
even, odd = (laws.Law("words", t.Is(t.LENGTH, parity)) for parity in (t.EVEN, t.ODD))
laws.examples(even), laws.counterexample(even, odd)
assert "pysat" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
