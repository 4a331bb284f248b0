"""What is not read exactly is offered or refused, and each shows a way forward."""

from random import Random

import pytest

from mailgame import laws
from tests.laws.fuzzing import Fuzzer, outcome

BIGGEST = "An experiment contains a group which is bigger than every other group that the experiment contains"


def refusal(text, world, kind=laws.LawError):
    with pytest.raises(kind) as caught:
        laws.parse(text, world)
    for wording in caught.value.suggestions:
        laws.parse(wording, world)
    return caught.value


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("An experiment looks pretty", "taste"),
        ("An experiment has a piece pointing at the CN-tower", "the world outside"),
        ("An experiment has more pieces in it than the last experiment", "other experiments"),
        ("it is longer than my last guess", "other experiments"),
        ("Bob organized the experiment", "the players"),
        ("it has a red piece, except on Tuesdays", "the time"),
    ],
)
def test_a_law_depends_on_the_experiment_alone(text, reason):
    error = refusal(text, "pyramids", laws.Inadmissible)
    assert f"speaks of {reason}." in error.reason
    assert error.suggestions


@pytest.mark.parametrize(
    ("world", "text", "reason"),
    [
        ("pyramids", "a red cone is pointing at a blue", '"pointing" speaks of a direction, which the pieces of this'),
        ("pyramids", "there is an upright green", '"upright" speaks of a pose'),
        ("pyramids", "a small one is stacked on a large one", '"stacked" speaks of stacks'),
        ("pyramids", "it has a purple piece", '"purple" speaks of other colours'),
        ("words", "it has two syllables", '"syllables" speaks of sounds, which the letters of this'),
        ("bits", "at least 2 vowels", '"vowels" belongs to the world words'),
        ("words", "more reds than blues", '"reds" belongs to the world pyramids'),
        ("bits", "it doesn't have to start with 1", "Say only what is required"),
    ],
)
def test_a_refusal_gives_the_true_reason(world, text, reason):
    error = refusal(text, world, laws.NotUnderstood)
    assert reason in error.reason
    assert error.suggestions


@pytest.mark.parametrize(
    ("world", "text", "count"),
    [
        ("bits", "it has a group bigger than the others", 2),
        ("bits", "An experiment has a group of pieces which is bigger than the others", 2),
        ("pyramids", "An experiment has a group of pieces which is bigger than the others", 3),
        ("pyramids", BIGGEST, 2),
        ("pyramids", f"The experiment has more than one group, and there is {BIGGEST.partition('contains ')[2]}", 2),
        ("bits", "it starts with 1 and it ends with 1 or it has an even length", 2),
        ("bits", "len(s) > 3 and s[0] == '1' or s[-1] == '0'", 2),
        ("bits", "it has two 1s", 2),
        ("bits", "it does not contain 00 and 11", 2),
        ("bits", "it is even", 2),
        ("bits", "the first one is followed by a zero", 2),
        ("bits", "it has a 1 on either end", 2),
        ("pyramids", "the biggest one is red", 3),
        ("bits", "every other digit is 1", 2),
        ("bits", "if it has a run of more than one 1, it has even length", 2),
        ("words", "it has an a or it has an e and it ends in t", 2),
        ("words", "all the letters are not vowels", 2),
        ("words", "no letters after m", 2),
        ("pyramids", "it has a red and a large or a blue", 2),
        ("pyramids", "a red piece must touch a blue piece", 2),
        ("pyramids", "the sizes increase", 2),
    ],
)
def test_each_reading_comes_with_an_experiment_that_tells_it_apart(world, text, count):
    error = refusal(text, world, laws.Ambiguous)
    assert len(error.readings) == len(error.experiments) == count
    for number, (reading, experiment) in enumerate(zip(error.readings, error.experiments, strict=True), 1):
        assert any(other.holds(experiment) != reading.holds(experiment) for other in error.readings)
        assert error.details[number - 1].startswith(f"({number}) {reading}: {experiment} ")


@pytest.mark.parametrize("text", ["at least one green, big or small", "it needs a big one, red or blue"])
def test_a_comma_may_describe_a_piece_or_list_several(text):
    assert refusal(text, "pyramids", laws.Unsure).readings


@pytest.mark.parametrize(("world", "text"), [("bits", "it has lots of 1s"), ("pyramids", "it has a big group")])
def test_vague_words_have_no_readings(world, text):
    error = refusal(text, world, laws.Ambiguous)
    assert "too vague" in error.reason
    assert not error.readings


@pytest.mark.parametrize(
    ("world", "text"),
    [
        ("bits", ""),
        ("bits", "it can start with 1"),
        ("bits", "it fails if there's a single 0"),
        ("bits", "it is a palindrome, i.e. it starts and ends with the same digit"),
        ("pyramids", "It has a red piece. Bob sent it."),
        ("pyramids", "red and large or blue"),
        ("bits", "it doesn't have to start with 1"),
        ("bits", "it doesn't always start with 1"),
        ("bits", "I don't think it starts with 1"),
        ("bits", "I used to think it starts with 1"),
        ("bits", "The opposite of this: it starts with 1"),
        ("bits", "Dave wrongly thinks it starts with 1"),
        ("bits", "Here is what loses: it starts with 1"),
        ("bits", "It starts with 1. Scrap that."),
        ("bits", "Adjacent I think, exactly three ones"),
        ("bits", "it has exactly three ones, consecutively I think"),
        ("bits", "It has exactly three ones. Spread out is my guess."),
        ("bits", "more 1s than 0s, one more"),
        ("bits", "it fails if it has 000, unless it ends in 1, in which case it must start with 1"),
        ("bits", "It has exactly three ones. Oops, I mean zeros."),
        ("words", "it has five letters, something I can eat"),
        ("pyramids", "it has a red, a huge one"),
        ("pyramids", "a tie of pips and the others"),
        ("bits", "It is sneaky. It starts with 1."),
        ("bits", "it starts with 1 most of the time"),
        ("bits", "it starts with 1 ❌"),
        ("bits", "all zeros except one"),
        ("bits", "it starts with 1 and every other digit is 0"),
        ("bits", "it has no 00 and it may start with 1"),
        ("words", "at least 3 consonants, not counting y"),
        ("bits", "1s and 0s come in pairs"),
        ("bits", "length != 3, 4"),
        ("bits", "odd digits are 1"),
        ("bits", "it is a palindrome, such as 100"),
        ("bits", "it contains 11, not necessarily adjacent"),
        ("bits", "s[1] == 1 (1-indexed)"),
        ("bits", "s.count('11') == 2"),
        ("bits", "s[0] == 2"),
        ("bits", "for each run r of 1s: length % 2 == 0"),
        ("bits", "__import__('os').getcwd() == s"),
        ("bits", "at least 2 vowels"),
        ("words", "it starts with a vowl"),
        ("words", "it ends in s, meh"),
        ("words", "exactly 4 distinct letters blorping"),
        ("words", "it starts with a vowel and a consonant"),
        ("words", "at least two vowels (y counts)"),
        ("words", "it has two different vowels, counting repeats"),
        ("pyramids", "there are more reds than blues or greens"),
        ("pyramids", "no red, blue"),
        ("words", "it has no e and o or t"),
        ("pyramids", "the groups are equal"),
        ("pyramids", "it matches /r.*/"),
    ],
)
def test_no_word_that_could_change_the_meaning_is_passed_over_unasked(world, text):
    assert refusal(text, world).suggestions


def test_a_size_before_two_colours_may_belong_to_one_or_both():
    assert list(map(str, refusal("it has small reds and blues", "pyramids", laws.Ambiguous).readings)) == [
        "it has at least one small red piece and it has at least one small blue piece",
        "it has at least one small red piece and it has at least one blue piece",
    ]


def test_it_says_where_it_stopped():
    error = refusal("it has a wobbly length", "bits", laws.NotUnderstood)
    assert 'I stopped at "wobbly length"' in error.reason
    assert error.details == ('I do not know "wobbly".',)


@pytest.mark.parametrize("world", laws.WORLDS)
def test_every_suggestion_is_a_law_with_something_to_find(world):
    for text in laws.world(world).samples:
        law = laws.parse(text, world)
        assert [law.holds(each) for each in laws.examples(law, Random(0))] == [True, False]


@pytest.mark.parametrize(
    ("world", "text", "limit"),
    [
        ("bits", "it has a 1 and " * 40, "at most 500 characters"),
        ("bits", " or ".join(f"len = {n}" for n in range(1, 42, 2)), "at most 20 clauses"),
        ("bits", "it matches /^(.{30}){30}$/", "more than 62 symbols"),
        ("bits", "value times value is prime", "must stay under"),
        ("words", "in every prefix, (a vowel is left of a vowel that is the same as exactly 3 letters)", "too long to"),
        ("bits", ("1 or 0 and 1, " * 35)[:-2], "too many ways"),
    ],
)
def test_limits(world, text, limit):
    assert limit in refusal(text, world, laws.NotUnderstood).reason


def test_twenty_clauses_are_within_the_limits():
    law = laws.parse(" or ".join(f"len = {n}" for n in range(1, 40, 2)))
    assert laws.counterexample(law, laws.parse("odd length")) is None


def test_a_secret_law_must_leave_something_to_find():
    with pytest.raises(laws.Inadmissible, match="Every experiment succeeds"):
        laws.examples(laws.parse("it has at least one digit"))


def test_damaged_theories_raise_nothing_but_law_errors():
    fuzzer = Fuzzer(Random(0))
    outcomes = {outcome(text, world) for world, text in (fuzzer.theory() for _ in range(200))}
    assert outcomes >= {"read", "NotUnderstood", "Unsure"}


@pytest.mark.parametrize(
    ("world", "text"),
    [
        ("bits", "abs(- zeros) <= 1"),
        ("bits", "max string length of position ( 1 ) is 2"),
        ("words", "it has same number of 300 numbered slot in each half"),
        ("pyramids", "add the positions of the slots ( 17 ) and you get 17"),
        ("bits", "len % 2 == 0 > zeros"),
        ("bits", "the only singles be ones"),
        ("pyramids", "go past 99999 pc"),
        ("pyramids", "count(red) >= -20"),
        ("words", "vowelCount % 2 == 1 is even"),
        ("words", "the length is within 17 of -3"),
        ("words", "the first 4194303 letters are vowels"),
        ("bits", "it contains the sequence [a digit, a digit, a digit]"),
        ("pyramids", "pc only comes in any even slot among the blue chunk"),
        ("bits", "it contains 17 consecutive zeros"),
        ("words", "w[0] == w[-1128]"),
        ("pyramids", "singles in a position (none) from the right"),
        ("pyramids", "the second one at either end"),
        ("pyramids", "not both alternates in position and repeat position"),
        ("pyramids", "blocks of large size - 0 divides by 3"),
        ("bits", "it is everything succeeds"),
        ("bits", "is written only with the bottom row of a keyboard"),
        ("words", "each group does not hold repeated sizes"),
        ("bits", "int(s, 2) % 20000 == 3"),
        ("pyramids", "a character of the top row of a keyboard at all perfect cube numbered slot"),
    ],
)
def test_what_fuzzing_found(world, text):
    assert outcome(text, world) in ("read", "NotUnderstood", "Unsure")
