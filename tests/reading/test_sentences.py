"""Sentences, read against real games. `!` marks what is played, and `?` the first thing that is offered."""

from random import Random

import pytest

from mailgame.reading import Chat, Script, Unclear
from scripts.sentences.situations import tables_in


def outcome(situation, typed, **mail):
    script = Script(typed, sender_name="Alice Smith", **mail)
    lines = list(iter(lambda: script.next(tables_in(situation)), None))
    if played := [line.source for line in lines if not isinstance(line.meaning, Chat | Unclear)]:
        return "!" + "\n".join(played)
    return next(("?" + each for line in lines for each in line.meaning.suggestions), "")


SENTENCES = {
    "invited": {
        "!accept": ["Oh yes, deal me in", "Hi I'm in", "I'd be glad to play with you!\n\nLove,\nGran", "OK", "yesss"],
        "!decline": ["I'll sit this one out, thanks", "Sorry, too busy"],
        "?decline": ["It sounds lovely, but I can't", "Yes. No wait, count me out", "Chess isn't for people like me"],
        "?accept": ["Count me in if Dad plays too", "I acept, then"],
        "": ["Who sent me this?", "How long does a game take?"],
    },
    "quantum": {
        "!3-6": [
            "What a week! I shall take 3 and 6, love Gran",
            "top right and middle right please",
            "Next move 3-6",
            "three n six pls",
        ],
        "?3-6": [
            *("Maybe 3 and 6", "Not 2-5, I want 3-6", "3 and 6 unless that is silly", "Tom wants me to play 3 and 6"),
            *("2-5\nNo wait, 3-6", "2 and 5. Sorry, make that 3 and 6", "I'll take 3-6 or 2-5", "3-6\nOnly joking!"),
        ],
        "?resign": ["I give up", "I'd like to resign", "resign\nJust kidding"],
        "!rules": ["Please send the rules, I have lost them"],
        "": ["We are in Wales between 3 and 6 May", "Never play 3-6", "Last time I played 3-6", "I won't resign"],
    },
    "zendo": {
        "!experiment 0\nexperiment 1": ["Let's test 0 and 1", "0, 1", "1) 0 2) 1", "First 0. Then 1."],
        "!experiment 00\nexperiment 11": ["experiment 00, 11", "00 / 11"],
        "!experiment 0110": ["Will 0110 work?", "maybe 0110", "im 11 and i want to try 0110", "011 failed so try 0110"],
        "!conference 0110 failure": ["I reckon 0110 will fail", "A conference on 0110, please. I bet it fails."],
        "?conference 0110 failure": ["Hold a conference on 0110. I don't think it will work."],
        "!resign": ["I give up!"],
        "!hint": ["I'm stuck, any hints?"],
        "!rematch hard": ["Let's play again, but hard this time"],
        "?resign": ["Can I give up?", "I'm out of ideas"],
        "": ["I'll play in 10 minutes", "Don't try 0110"],
    },
    "pyramids": {"!conference b2 b2 success": ["I predict b2 b2 will succeed"]},
    "words": {
        "!experiment kettle": ['Does "kettle" succeed?', "Let's try kettle, Gran", "Give kettle a go"],
        "!experiment put\nexperiment all\nexperiment cat": [
            "experiment put, all, cat",
            "try these\nput\nall\ncat",
            "Please check these: put, all, cat",
        ],
        "": ["Thanks!", "Let's try again", "I'll try later", "Love from Gran"],
    },
    "conference": {
        "!failure": ["My money is on failure", "That one will flop, I'm afraid"],
        "?failure": ["It won't work", "Success. No, wait, failure", "I doubt that it succeeds"],
        "": ["OK", "Sounds good"],
    },
    "theory": {
        "!publish it contains 010": [
            "Got it! The law is that it contains 010",
            "My theory: it contains 010. Thanks!",
            "My theory: it contains 010 I think",
        ],
        "!publish first digit is 1": ["I think the rule is first digit is 1"],
        "?publish it contains 010": ["Aha, it contains 010", "The law is that it contains 010. Unless I am wrong"],
        "?publish it has to start with 1": ["I think it has to start with 1"],
        "?publish The first number is 1": ["The first number is 1"],
        "": ["I can't publish yet"],
    },
    "setup": {
        "!law: it ends with 0": ["The law is: it ends with 0"],
        "?law: it ends with 0": ["my law is it ends with 0"],
    },
    "hangman": {
        "!guess t": [
            "Is there a T in it?",
            "T for Tommy, please",
            "can u do t",
            "Any Ts?",
            "is it t?",
            "I'll have a T please x",
        ],
        "!guess e\nguess t\nguess a": ["e t a"],
        "!guess a": ["How about an A?", "I'll try a"],
        "!guess t\nguess s\nguess r": ["T / S / R", "t, s and r next"],
        "": ["I need a rest", "So do I"],
    },
    "discard": {"!discard 4": ["I'll throw away the 4"]},
    "stranger": {
        "!new zendo easy words": ["Could I have an easy game of Zendo with words?"],
        "!new quantum": ["I fancy noughts and crosses, please"],
        "!new zendo universe=me": ["Let's play Zendo! I'll be the universe"],
        "?new hangman": ["I'd like hangman with my son", "Zendo please. Actually no, hangman"],
        "": ["I don't want zendo", "Hangman kits at https://example.org, please buy"],
    },
}


@pytest.mark.parametrize(
    ("situation", "typed", "meant"),
    [(where, typed, meant) for where, rows in SENTENCES.items() for meant, each in rows.items() for typed in each],
)
def test_a_sentence_is_played_offered_or_left(situation, typed, meant):
    assert outcome(situation, typed) == meant


@pytest.mark.parametrize(
    ("situation", "typed", "meant"),
    [
        ("invited", "Yes! Oh wait, I'm in Spain then. Make that a no.", "?decline"),
        ("invited", "Yes please. Actually I can't, I have exams", "?decline"),
        ("zendo", "End the game and tell me the law", "?resign"),
        ("words", "try hat, cap and boot", "!experiment hat\nexperiment cap\nexperiment boot"),
        ("words", "Next two:\n* desk\n* lunch", "!experiment desk\nexperiment lunch"),
        ("words", "try:\ndesk\nchair", "!experiment desk\nexperiment chair"),
        ("ultimate", "middle middle", "!5-5"),
        ("words", "Could you run dinner and winner?", "!experiment dinner\nexperiment winner"),
        ("theory", "My theory: it ends with 00. No, sorry: it ends with 0.", "?publish it ends with 0"),
        ("theory", "The law is that it ends with 00. Actually, it starts with 0", "?publish it starts with 0"),
        ("hangman", "I'll take an M. Cheers, K", "!guess m"),
        ("hangman", "Thanks, K", "!Thanks, K"),
        ("words", "Test gardn. Sorry, the correct word is garden.", "?experiment garden"),
        ("quantum", "I resign", "?resign"),
        ("zendo", "I resign", "!resign"),
        ("quantum", "Very well: talk on", "!Very well: talk on"),
        ("quantum", "In game 1 I'll take 3 and 6", "!3-6"),
        ("quantum", "I'll take 3 and 6 in game 4", "?game 4\n3-6"),
        ("quantum", "Well done in game 4", ""),
        ("quantum", "I think I'll join game 4", "?join 4"),
        ("hangman", "its donkey!", "?guess donkey"),
        ("words", "try sun and moon next pls x", "!experiment sun\nexperiment moon"),
        ("quantum", "The hamster is called Biscuit. Not 1-2, I'll play 2-3", "?2-3"),
        ("invited", "Sure. What are the rules?", "!accept\nrules"),
        ("conference", "Having seen the results, I doubt it will succeed.", "?failure"),
        ("hangman", "ill go w/ p", "!guess p"),
        ("collapse", "collapse 2 GET REKT", "!collapse 2"),
        ("zendo", "Please run 0111 rather than 0110", "?experiment 0111"),
    ],
)
def test_a_correction_a_list_or_an_initial_is_taken_as_meant(situation, typed, meant):
    assert outcome(situation, typed) == meant


@pytest.mark.parametrize(
    ("situation", "typed", "meant"),
    [
        ("quantum", "１ー５", "!１ー５"),
        ("hangman", "guess+a", "!guess a"),
        ("stranger", "new+zendo+hard", "!new zendo hard"),
        ("zendo", "0110100 <011-0100>", "!0110100"),
        ("zendo", "1. 0011\n2. 1100", "!1. 0011\n2. 1100"),
        ("zendo", "a) 0011\nb) 1100", "!a) 0011\nb) 1100"),
        ("hangman", "E\nA\nT", "!E\nA\nT"),
        ("hangman", "e\nx", "!e"),
        ("hangman", "e\n\nAcme makes the best widgets in town\nwidgets\nDisclaimer", "!e"),
        ("hangman", "E\nSkickat från min telefon", "!E"),
        ("words", "planet\n\nThis mail is for its reader alone.\nConfidential\nAcme", "!planet"),
        ("words", "planet\n\nDisclaimer\n\nIf you are not its reader, delete it.", "!planet"),
        ("words", "Planet\n\nDisclaimer\n\nThis message is confidential.", "!Planet"),
        ("words", "Planet\nWarning\nViruses may lurk.", "!Planet"),
        ("words", "planet\n\nPlease think before printing\nPrivacy", "!planet"),
        ("words", "planet\nJo, Head of Sales", "!planet"),
        ("words", "planet\nx", "!planet"),
        ("words", "Planet\n\nx", "!Planet"),
        ("words", "planet\nJo\nHead of Sales", "!planet"),
        ("words", "Planet\n\nJo Bloggs\nManager", "!Planet"),
        ("words", "planet\nx x", "!planet"),
        ("words", "planet\njo bloggs\nhead of sales", "!planet"),
        ("words", "Planet\n\npriya\nteacher", "!Planet"),
        ("words", "Planet\n\nMark\nDirector", "!Planet"),
        ("words", "Planet\nMark\nDirector", "!Planet"),
        ("words", "Planet\nMARK\nDIRECTOR", "!Planet"),
        ("words", "Apple\nPear\nBill\nTeacher", "!Apple\nPear"),
        ("words", "Apple\nPear\nTwist", "!Apple\nPear\nTwist"),
        ("words", "Planet\nJO BLOGGS\nHEAD OF SALES", "!Planet"),
        ("words", "Planet\n\nDr Jo McDonald (she/her), Senior Lecturer", "!Planet"),
        ("words", "apple\npear\nteacher", "!apple\npear\nteacher"),
        ("words", "apple\noops sorry\nteacher", "?experiment teacher"),
        ("words", "Apple\nPear\nPlum", "!Apple\nPear\nPlum"),
        ("words", "Apple\nGran", "!Apple"),
        ("words", "FEDERAL\n\nAlice Smith", "!FEDERAL"),
        ("words", "interesting\n\nWhat a puzzle this is", "?experiment interesting"),
        ("theory", "publish it ends with 1\nSkickat från min iPhone", "!publish it ends with 1"),
        ("theory", "publish it ends with 1\nGesendet mit der GMX Mail App", "!publish it ends with 1"),
        ("theory", "The law is that it ends with 1\niPhoneから送信", "!publish it ends with 1"),
    ],
)
def test_mail_as_offices_and_phones_send_it(situation, typed, meant):
    assert outcome(situation, typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "Thanks,\nAlice\nPlease try 0110",
        "Hmm.\n\nJo Bloggs | Acme\nPlease try 0110",
        "› Bob says: hello.\nPlease try 0110",
        "[Game 1.2] Your turn.\n\nPlease try 0110",
    ],
)
def test_a_sentence_in_a_signature_or_beside_our_own_text_is_not_played(typed):
    assert not outcome("zendo", typed).startswith("!")


@pytest.mark.parametrize(
    ("situation", "typed"),
    [
        *(("quantum", "Squares 3 and 6 are taken"), ("quantum", "Ignore this: 3 and 6"), ("quantum", "We won 3-2!")),
        *(("quantum", "Lunch? How about 1-2?"), ("quantum", "I'll take 3 and 6. But don't play it yet")),
        *(("zendo", "Please call me on 0110"), ("zendo", "So 0110 is a success"), ("zendo", "I give up for today")),
        *(("zendo", "I wonder about 0110, 1001 and 111"), ("zendo", "Yesterday I tried 01, 10 and 11")),
        *(("zendo", "Try 01 because 10 and 11 both work"), ("hangman", "I already tried a, e and i")),
        ("conference", "No way is that going to fail."),
        *(("conference", "I'll work it out"), ("conference", "I hope it works"), ("conference", "Will it succeed?")),
        *(("invited", "I can't accept"), ("invited", "I'm in a meeting"), ("invited", "Yes, but not yet")),
        *(("quantum", "Is 3-6 a good move?"), ("invited", "Carol will accept, I bet"), ("words", "Set in stone")),
        *(("invited", "I'll pass this on to my husband"), ("conference", "Yep, that's my address")),
        *(("hangman", "Is it hard?"), ("hangman", "I got an A!"), ("words", "Noted"), ("stranger", "I have a cat")),
    ],
)
def test_talk_about_a_move_does_not_play_it(situation, typed):
    assert not outcome(situation, typed).startswith("!")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Yes, and give my love to the twins", "!yes"),
        ("Yes dear, my eyes are getting dreadful.", "!yes"),
        ("Yes please, and I'll take 3 and 6", "!yes\n3-6"),
        ("Yes, and the roses are out.\n3-6", "!yes\n3-6"),
        ("Yes, thanks. And 3 and 6.", "!yes\n3-6"),
        ("Yes\naway until 11 January", "!Yes\naway until 11 January"),
        ("No. updates daily", "!no\nupdates daily"),
        ("Yes. updates daily", "!yes\nupdates daily"),
        ("No, I need a little pause", "!no"),
        ("Yes, 3 and 6", "!Yes, 3 and 6"),
        ("Yes, but the other way round", "?yes"),
        ("Yes, and wait, that's a blunder", "?yes"),
    ],
)
def test_an_answer_to_an_offer_may_go_on(typed, meant):
    assert outcome("quantum", typed, is_asked=True) == meant


@pytest.mark.parametrize(
    ("situation", "typed"),
    [
        ("pyramids", "r3 b3 g3 y3 r3 b3"),
        ("pyramids", "r3, b3, g3, y3, r3, b3"),
        ("pyramids", "I think I'll try r3 b3 g3 y3 r3 b3"),
        ("zendo", "0 1 " * 20),
    ],
)
def test_an_experiment_that_is_too_long_is_refused_and_not_cut_up(situation, typed):
    (line,) = Script(typed).ahead(tables_in(situation))
    assert isinstance(line.meaning, Unclear)


def test_a_flood_of_numbers_in_a_sentence_is_left():
    assert outcome("zendo", "I want " + "1, 0, " * 100) == ""


def test_two_experiments_are_not_run_together():
    assert "1011011" not in outcome("zendo", "A conference on 101, I mean it, 1011, and I say it fails")


def test_a_move_at_the_end_of_a_long_letter_is_offered():
    assert outcome("quantum", "The garden is coming on. " * 80 + "I'll go for 3 and 6.") == "?3-6"


def test_a_sentence_below_the_quotation_is_not_played():
    assert not outcome("zendo", "Thanks!\n\nPlease try 0110", trailer=1).startswith("!")


def test_a_move_is_not_played_again_from_a_sentence_about_it():
    assert outcome("quantum", "I'll go for 3 and 6.\n\n3-6") == "!3-6"
    assert outcome("quantum", "I'll go for 2 and 5.\n\n3-6") == "!3-6"


def test_any_run_of_known_words_can_be_read():
    rng = Random(0)
    pieces = [
        word for rows in SENTENCES.values() for each in rows.values() for typed in each for word in typed.split(" ")
    ]
    for situation in [*SENTENCES] * 25:
        typed = " ".join(rng.choices(pieces, k=rng.randint(1, 12)))
        script = Script(typed)
        assert all(line.source for line in script.ahead(tables_in(situation))), typed
