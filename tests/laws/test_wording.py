"""The server's own wording of a law is read back as that law."""

from random import Random

import pytest

from mailgame import laws
from mailgame.laws import algebra, tree
from mailgame.laws.generator import deal, ingredients
from mailgame.laws.generator.catalogue import MEDIUM, catalogue
from mailgame.laws.law import seem_alike
from mailgame.laws.limits import MAX_CHARACTERS
from tests.laws.random_laws import RandomLaws
from tests.laws.wordings import assert_read_back, read


@pytest.mark.parametrize("world", laws.WORLDS)
def test_random_laws(world):
    maker = RandomLaws(Random(3), world)
    made = [law for _ in range(150) if len(str(law := laws.Law(world, maker.claim()))) <= MAX_CHARACTERS]
    outcomes = [(law, *read(str(law), world)) for law in made]
    assert not [str(law) for law, played, readings in outcomes if played and laws.counterexample(law, readings[0])]
    # A tangle of negations that no player would write may only be offered.
    assert sum(played for _, played, _ in outcomes) >= (0.95 if world == "tabletop" else 0.98) * len(made)


@pytest.mark.parametrize("world", laws.WORLDS)
def test_every_generated_clause_and_its_denial(world):
    for family in (*ingredients.easy(world), *ingredients.medium(world)):
        for claim in (*family, *map(algebra.negate, family)):
            assert_read_back(laws.Law(world, claim))


@pytest.mark.parametrize("world", laws.WORLDS)
def test_every_clause_can_be_published_in_the_servers_own_words(world):
    clauses = catalogue(world, MEDIUM)
    for claim, marks in zip(clauses.claims, clauses.marks, strict=True):
        wording = str(laws.Law(world, claim))
        played, readings = read(wording, world)
        assert played, wording
        assert readings[0].tree == claim or (clauses.sample.batch.marks(readings[0].tree) == marks).all(), wording


@pytest.mark.parametrize("world", laws.WORLDS)
def test_hard_generated_laws(world):
    for seed in range(30):
        assert_read_back(deal(world, "hard", Random(seed)).law)


def test_a_common_divisor_with_a_negative_number_is_read_back():
    assert_read_back(laws.parse("the greatest common divisor of the number of vowels and -10 is 2", "words"))


def test_a_denial_covers_every_clause():
    assert_read_back(laws.parse("not (no two adjacent letters are the same or it ends in s)", "words"))


@pytest.mark.parametrize(
    ("world", "text"),
    [
        ("bits", "the number of 1s is not a multiple of 3"),
        ("bits", "the digits are not all the same"),
        ("bits", "every digit in an odd position is a 0"),
        ("words", "it has a double letter"),
        ("words", "the letters are not in alphabetical order"),
        ("words", "it contains a vowel directly followed by a consonant"),
        ("pyramids", "every red piece is bigger than every blue piece"),
        ("pyramids", "no piece is touching another piece"),
    ],
)
def test_plain_english_is_worded_back_as_it_came(world, text):
    assert str(laws.parse(text, world)) == text


@pytest.mark.parametrize(
    ("world", "text", "plainly"),
    [
        ("bits", "the last two numbers are 0 then 1", "it ends with 01"),
        ("bits", "it matches /01$/", "it ends with 01"),
        ("bits", "it starts with exactly two 0s and then a 1", "it starts with 001"),
        ("bits", "it does not match /^.*0+1+.*$/", "it does not contain 01"),
        ("bits", "it matches /^1.*0$/", "it starts with 1 and it ends with 0"),
        ("bits", "it matches /^1.*1$/", "it starts with 1 and it ends with 1 and it has at least two digits"),
        ("bits", "it matches /^0+$/", "every digit is a 0"),
        ("bits", "it matches 0*1+", "it consists of any number of 0s, then one or more 1s"),
        ("bits", "it matches (01)+", "it matches /^(01)+$/"),
        ("words", "re.search('[aeiou]{2}', w)", "it contains two vowels in a row"),
    ],
)
def test_a_pattern_is_said_in_plain_words_where_there_are_any(world, text, plainly):
    assert str(laws.parse(text, world)) == plainly


@pytest.mark.parametrize(("world", "symbols"), [("bits", "0 1 1 . [01]"), ("words", "s t . [aeiou] [^aeiou] [b-f]")])
def test_patterns_in_plain_words_are_read_back(world, symbols):
    rng = Random(0)
    for _ in range(60):
        repeats = rng.choices(["", "", "", "*", "+", "{2}", "{2,}"], k=rng.randint(1, 3))
        parts = [rng.choice(symbols.split()) + repeat for repeat in repeats]
        for _ in range(rng.randint(0, 2)):
            parts.insert(rng.randint(0, len(parts)), ".*")
        matches = tree.Matches("".join(parts))
        law = laws.Law(world, rng.choice([matches, tree.Not(matches)]))
        assert seem_alike(law, laws.parse(str(law), world)), (matches, str(law))
