"""Only an exact reading plays. Everything else is offered, with the words that it passed over."""

from pathlib import Path
from random import Random

import pytest

from mailgame import laws
from mailgame.games.zendo.report import readable
from mailgame.laws.law import sampled_counterexample
from tests.laws.wordings import read, wordings

TRAPS = [
    ("bits", "it has ones all the way through", "every digit is a 1"),
    ("bits", "it starts with 1 but not 11", "it starts with 1 and it does not start with 11"),
    ("bits", "it starts with 1, not 0", "it starts with 1"),
    ("bits", "it contains 11 immediately after 00", "it contains 0011"),
    ("bits", "It starts with 1. No wait, it ends with 1.", "it ends with 1"),
    ("bits", "it has a 1 followed by 00 or 11", "it contains 100 or it contains 111"),
    ("pyramids", "there is a red block", "it has at least one red piece"),
    ("pyramids", "it has exactly two reds and nothing else", "it has exactly two pieces and every piece is red"),
    ("pyramids", "there is a red piece, a big one", "it has at least one large red piece"),
]


def offer(text, world="bits"):
    with pytest.raises(laws.Unsure) as caught:
        laws.parse(text, world)
    return caught.value


def means(law, plainly):
    return laws.counterexample(law, laws.parse(plainly, law.world)) is None


@pytest.mark.parametrize(("world", "text", "meant"), TRAPS)
def test_a_trap_is_played_or_offered_first_as_it_was_meant(world, text, meant):
    assert means(read(text, world)[1][0], meant)


@pytest.mark.parametrize(
    ("world", "text", "meant"),
    [
        ("pyramids", "it has at least one piece of every one of the four colours", "it has exactly four colours"),
        ("pyramids", "no pieces share a size", "no size appears more than once"),
        ("pyramids", "exactly two pieces touch each other", "exactly two pieces are touching another piece"),
        ("pyramids", "no two are the same colour", "no colour appears more than once"),
        ("pyramids", "they all had to be the same size", "it has exactly one size"),
        ("pyramids", "when there is a blue cone present", "it has a blue piece"),
        ("pyramids", "it needs a red triangle it has to have a small shape", "it has a red and it has a small"),
        ("bits", "it holds exactly as many 1s as it does 0s", "#1s == #0s"),
        ("bits", "you aren't allowed to use the digit 1", "it has no 1s"),
        ("bits", "more ones then zeros", "#1s > #0s"),
        ("bits", "Hi Miss, I think the law is that it must have a 1 in it. Thanks, Linda", "#1s > 0"),
        ("words", "it has an instance of 'ab' and ends with vowels", 'it contains "ab" and it ends with a vowel'),
    ],
)
def test_what_people_write_plays_at_once(world, text, meant):
    assert means(laws.parse(text, world), meant)


@pytest.mark.parametrize(
    ("world", "text", "meant", "ignored"),
    [
        ("bits", "it starts with 1 blorp", "it starts with 1", "blorp"),
        ("bits", "it has a wobbly even number of 0s", "it has an even number of 0s", "wobbly"),
        ("bits", "It has at least two 1s. Sorry, at least three 0s.", "#0s >= 3", "at least two 1s. Sorry"),
        ("bits", "it dose not end in 1", "it ends with 0", "dose"),
        ("words", "it has no vowls", "it has no vowels", "vowls"),
        ("words", "it dosent end in s", 'it does not end with "s"', "dosent"),
        ("pyramids", "there is a large blew piece", "it has a large blue piece", "blew"),
        ("pyramids", "there are at least two red pimwits", "it has at least two reds", "pimwits"),
        ("pyramids", "the first piece same colour as last piece is", "s[0].color == s[-1].color", "is"),
        ("words", "no more vowels consonants", "it has at most as many vowels as consonants", ""),
    ],
)
def test_an_offer_names_what_it_passed_over(world, text, meant, ignored):
    error = offer(text, world)
    assert means(error.readings[0], meant)
    assert error.ignored[0] == ignored
    assert error.details[0].startswith(f"(1) {error.readings[0]}") and ignored in error.details[0]


def test_a_garbled_sentence_is_offered():
    readings = offer("it some number of ones, possible none, before a run of zeros").readings
    assert any(means(law, "it matches /^1*0+$/") for law in readings)


def test_offers_are_different_laws_and_at_most_three():
    error = offer("it has an a between b and c", "words")
    assert isinstance(error, laws.Ambiguous)
    assert len(error.readings) == len(error.ignored) == 3
    assert all(laws.counterexample(error.readings[at], error.readings[at - 1]) for at in range(3))


def test_claims_that_contradict_each_other_play_only_in_the_servers_own_words():
    assert "every experiment would fail" in offer("it starts with 1 and it starts with 0 too").reason
    assert not laws.parse("it starts with 1 and it starts with 0").holds("10")


def inserted(words, seed):
    """Exact wordings of ours, each with one of the words put in at random."""
    rng = Random(seed)
    for world, text, _, _ in rng.sample(wordings(), 70):
        if law := readable(text, world):
            parts = text.split()
            parts.insert(rng.randint(0, len(parts)), rng.choice(words))
            yield world, " ".join(parts), law


def test_an_unknown_word_never_leaves_a_theory_exact():
    changed = list(inserted(["blorp", "wibble", "seldom", "roundabout"], seed=1))
    assert len(changed) > 40
    assert [text for world, text, _ in changed if readable(text, world)] == []


def test_a_negation_never_leaves_a_theory_exact_with_its_old_law():
    changed = list(inserted(["not", "no", "never"], seed=2))
    assert len(changed) > 40
    for world, text, old in changed:
        law = readable(text, world)
        assert not law or laws.counterexample(old, law), text


def table(name):
    return [line.split(" | ") for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]]


@pytest.mark.parametrize(("world", "outcome", "text", "meant"), table("likeliest.txt"))
def test_the_likeliest_reading_plays_or_comes_first(world, outcome, text, meant):
    played, readings = read(text, world)
    assert played == (outcome == "plays")
    assert sampled_counterexample(laws.parse(meant, world), readings[0]) is None


@pytest.mark.parametrize(("world", "text", "meant"), table("idioms.txt"))
def test_an_idiom_is_played_or_offered_as_it_was_meant(world, text, meant):
    law = laws.parse(meant, world)
    assert any(sampled_counterexample(law, each) is None for each in read(text, world)[1])


@pytest.mark.parametrize(
    ("world", "text"),
    [
        ("words", "Some letter appears twice in a row, and it's a vowel"),
        ("pyramids", "it has a red and a yellow that is not touching"),
        ("pyramids", "A small touching a large, the small on the right."),
        ("pyramids", "it has pieces of one colour"),
        ("pyramids", "one with three pips"),
        ("pyramids", "red touches neither blue nor green"),
        ("pyramids", "a piece touching a red is blue"),
        ("pyramids", "there are two pieces touching, a red and a blue"),
        ("pyramids", "a large red touches a small one"),
        ("words", "it uses only two vowels"),
        ("words", "u always follows q"),
        ("words", "it has vowels a, e, i, o and u"),
        ("bits", "Exactly two zeros, one at each end."),
        ("bits", "It has 0s but doesn't begin or end with one."),
        ("bits", "No digit is the same as its neighbour."),
        ("bits", "If it starts with a 0 it has to end with one too."),
    ],
)
def test_words_that_may_belong_to_either_neighbour_are_only_offered(world, text):
    assert offer(text, world).readings


@pytest.mark.parametrize("text", ['it has no "s"s', 'it has at least two "s"s', 'it has more "s"s than "e"s'])
def test_the_letter_s_is_written_with_no_second_s(text):
    law = laws.parse(text, "words")
    assert '"s"s' not in str(law)
    assert laws.counterexample(law, laws.parse(str(law), "words")) is None
