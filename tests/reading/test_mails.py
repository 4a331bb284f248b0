from copy import copy

import pytest

from mailgame.reading import Chat, Script

FULL_LINE = "I had been meaning to write all week but it has been hectic towards the"


@pytest.mark.parametrize(
    "typed",
    [
        *("0101", "0101.", "0101 please", "Please 0101, thanks!", "let's try 0101", "Let’s try 0101 :)", "0101 🤞"),
        *("*0101*", "`0101`", "“0101”", "０１０１", "01\u200b01", "\ufeff0101", "0101<tel:0101>", "0101 <tel:0101>"),
        *("Experiment\xa00101", "experiment: 0101", "experiment *0101*", 'experiment "0101"', "- 0101", "Hi, 0101"),
        *("0101\nAlice", "0101\nA", "0101\n\n- Al", "0101\nBob", "Hi Bob,\n0101\nThanks,\nAlice\n0110"),
        *("Thanks!\n0101", "0101\n\nSent from my iPhone", "0101\nAlice Smith\nHead of Maths\n5550123", "0️⃣1️⃣0️⃣1️⃣"),
    ],
)
def test_a_move_survives_phones_and_politeness(read, typed):
    assert read(typed) == ["PLAY 0101"]


@pytest.mark.parametrize(
    ("typed", "at", "meant"),
    [
        ("1–5 :)", "boxes", ["PLAY 1-5"]),
        ("I'll play blue 5", "boxes", ["PLAY blue 5"]),
        ("5\n1-2", "binary boxes", ["PLAY 5", "PLAY 1-2"]),
        ("012", "binary boxes", ["UNCLEAR"]),
        ("preview 1-5", "boxes", ["PREVIEW 1-5"]),
        ("game 12: 0101", "binary", ["GAME 12", "PLAY 0101"]),
        ("0101", "", ["CHAT"]),
        ("0101", "forming", ["CHAT"]),
        ("Cheers,\nAlice\n0101", "binary", ["CHAT | 0101"]),
        ("Cheers,\nAlice\n5550123", "binary", []),
        ("Cheers,\nAlice\nPS experiment 0101", "binary", ["PLAY 0101"]),
        ("board\nAlice\nName: Alice Smith", "binary", ["BOARD"]),
        # Letters and words
        ("E", "boxes", ["PLAY e"]),
        ("A", "boxes", ["PLAY a"]),
        ("I", "boxes", ["PLAY i"]),
        ("Hi,\ne\nA", "boxes", ["PLAY e"]),
        ("a\nBob", "boxes", ["PLAY a"]),
        ("game 2\ne", "boxes", ["GAME 2", "PLAY e"]),
        ("Thanks,\nA", "boxes", []),
        ("Tricky one\nA", "boxes", ["CHAT"]),
        ("Tricky one\ne", "boxes", ["PLAY e", "CHAT"]),
        ("Tricky one\nguess e", "boxes", ["CHAT", "PLAY e"]),
        ("e\nt", "boxes", ["CHAT | guess e\nguess t | guess e | guess t"]),
        ("Apple\nAlice", "words", ["PLAY apple"]),
        ("Apple\nPear", "words", ["CHAT | experiment apple\nexperiment pear | experiment apple | experiment pear"]),
        ("Alice", "words", []),
        ("let's try apple", "words", ["PLAY apple"]),
        ("let's try again", "words", ["CHAT"]),
        ("I see", "words", ["CHAT"]),
        ("board", "words", ["BOARD"]),
        ("experiment board", "words", ["PLAY board"]),
        ("experiment please", "words", ["PLAY please"]),
        ("Yes", "asking binary", ["PLAY yes"]),
        ("Yes", "binary", ["YES"]),
        ("Hi, yes", "binary", ["YES"]),
        ("Hi, Accept", "binary", ["ACCEPT"]),
        ("Dear Games,\n0101", "binary", ["PLAY 0101"]),
        ("Hi Boxes,\n0101", "binary", ["PLAY 0101"]),
        ("planet\nmark\ndirector", "words", ["PLAY planet"]),
        ("Planet\nMark\nDirector", "words", ["PLAY planet"]),
        ("planet\nrose\nsales manager", "words", ["PLAY planet"]),
        ("Planet\nMark", "words", ["PLAY planet"]),
        ("yes\nbut not today", "binary", ["CHAT | yes"]),
        ("name", "words", ["UNCLEAR | experiment name"]),
        ("OK", "words", []),
        ("guess what", "boxes", ["PLAY what"]),
        ("Guess what", "boxes", ["CHAT"]),
        ("guess: what", "boxes", ["PLAY what"]),
        ("e\nBob Day\n+44 20 7946 0000", "boxes", ["PLAY e"]),
        ("e\nBob\nbob@example.org", "boxes", ["PLAY e"]),
        # Sentences
        ("bleu 5", "boxes", ["CHAT | blue 5"]),
        ("Play nice\n1-5", "boxes", ["CHAT", "PLAY 1-5"]),
        ("I think 0101 is next", "binary", ["PLAY 0101"]),
        ("how about 1-5, or blue 5?", "boxes", ["CHAT | 1-5 | blue 5"]),
        ("I wonder if there is an e", "boxes", ["CHAT | guess e"]),
        ("It is a puzzle I like", "boxes", ["CHAT"]),
        ("what about apple?", "words", ["PLAY apple"]),
        ("I think I should resign now", "binary", ["CHAT | resign"]),
        ("I'd like to publish it has two ones", "binary", ["CHAT | publish it has two ones"]),
        (f"{FULL_LINE}\nend.", "binary", ["CHAT | end"]),
        (f"{FULL_LINE} end.\nend", "binary", ["CHAT", "END"]),
        # Running on
        ("publish It has\ntwo Ones.\n\nFingers crossed, eh", "binary", ["PLAY publish It has two Ones.", "CHAT"]),
        ("publish it is odd, or else it\nfails", "words", ["PLAY publish it is odd, or else it fails"]),
        ("publish it ends in\n01", "binary", ["PLAY publish it ends in 01"]),
        ("publish:\nit has two ones", "binary", ["PLAY publish it has two ones"]),
        ("check it is 0*1*\n0101", "binary", ["PLAY check it is 0*1*", "PLAY 0101"]),
        ("*publish* all ones, please :)\nAlice", "binary", ["PLAY publish all ones"]),
        ("publish all ones\nsay got it\nat last\nCheers", "binary", ["PLAY publish all ones", "SAY got it at last"]),
        ("say ring 0101<tel:\n0101> tonight", "boxes", ["SAY ring 0101 tonight"]),
        ("say hi\nGood Luck", "binary", ["SAY hi Good Luck"]),
        ("say count me in\n0101", "binary", ["SAY count me in", "PLAY 0101"]),
        (f"say {FULL_LINE}\nend.", "binary", [f"SAY {FULL_LINE} end."]),
        ("say hi\nresing", "binary", ["SAY hi", "UNCLEAR | resign"]),
        ("say hi\nlaw: all ones", "forming", ["SAY hi", "SETUP law all ones"]),
        ("Law: All\nones.\nsucceeds: 11.", "forming", ["SETUP law All ones.", "SETUP succeeds 11"]),
        ("law: all ones", "binary", ["PLAY law: all ones"]),
    ],
)
def test_a_line_counts_by_where_it_stands(read, typed, at, meant):
    assert read(typed, at) == meant


@pytest.mark.parametrize(("name", "typed"), [("Alice B. Smith", "b"), ("Ann Blue", "blue 5"), ("E", "e")])
def test_a_move_that_resembles_the_senders_name_is_played(read, name, typed):
    assert read(typed, sender_name=name) == [f"PLAY {typed}"]


def test_a_move_is_read_by_every_table_that_can(read):
    assert read.one("0101", "binary boxes asking forming").moves == {1: "0101", 4: "0101"}


def test_tables_may_change_between_lines(read):
    script = Script("new digits\n0101\nnice\nboard")
    assert read.account(script.next([]).meaning) == "NEW digits"
    assert [line.source for line in script.ahead(read.tables("binary"))] == ["0101", "board"]
    assert read.account(script.next(read.tables("binary")).meaning) == "PLAY 0101"


def test_moves_for_a_game_that_the_mail_starts_count_towards_the_limit(read):
    script = Script("new digits\n" + "01\n" * 60)
    script.next([])
    (refusal,) = iter(lambda: script.next(read.tables("binary")), None)
    assert refusal.meaning.reason.id == "reading.many_commands"


@pytest.mark.parametrize(
    ("below", "meant"),
    [
        ("0101\n0110\n\nBob", ["PLAY 0101", "PLAY 0110"]),
        ("Experiment 0101\n\nThis mail is confidential.", ["PLAY 0101"]),
        ("board\n\nWe make things", ["BOARD"]),
        ("Check our offers\nand save", []),
        ("History", []),
    ],
)
def test_only_plain_commands_go_on_below_the_quotation(read, below, meant):
    accounts = read(f"Tricky one\n\n{below}", "binary", trailer=below.count("\n") + 1)
    assert [each for each in accounts if not each.startswith("CHAT")] == meant


def test_a_copy_reads_on_by_itself(read):
    script, tables = Script("board\n0101\nhistory"), read.tables("binary")
    script.next(tables)
    twin = copy(script)
    assert [line.source for line in iter(lambda: twin.next(tables), None)] == ["0101", "history"]
    assert script.next(tables).source == "0101"


@pytest.mark.parametrize(
    "signature",
    ["Bob", "Jo\nTeacher", "Jo Bloggs\nHead of Sales", "Jo Bloggs | Acme\nHistory", "Jo\njo@example.org"],
)
@pytest.mark.parametrize("typed", ["publish it ends with 1", "say well played"])
def test_free_text_stops_at_a_signature_that_has_no_sign_off(read, typed, signature):
    assert [line.source for line in read.lines(f"{typed}\n{signature}", "binary")] == [typed]


@pytest.mark.parametrize(
    ("move", "at", "meant"),
    [
        ("e", "boxes", "PLAY e"),
        ("apple", "words", "PLAY apple"),
        ("012", "binary", "UNCLEAR"),
        ("new boxes", "", "NEW boxes"),
    ],
)
@pytest.mark.parametrize("answer", ["Yes", "yes please", "No."])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_answer_counts_above_any_command(read, answer, gap, move, at, meant):
    assert read(f"{answer}{gap}{move}", at, is_asked=True) == [answer.strip(".").split()[0].upper(), meant]


def test_an_answer_to_a_game_counts_above_a_move(read):
    assert read("Yes\n0101", "asking") == ["PLAY yes", "PLAY 0101"]
    assert read("Yes\n\nThanks!", "asking") == ["PLAY yes"]
    assert read("Yes\nThanks\n0101", "binary", is_asked=True) == ["YES", "CHAT | 0101"]
    assert "YES" not in read("yes\nno", "binary", is_asked=True)


def test_a_flood_of_chat_hides_no_command(read):
    assert read("la la\n" * 3000 + "board") == ["CHAT", "BOARD"]


def test_pictures_go_with_the_move_or_stand_for_one(read):
    assert read.one("experiment 01", "anything", photos=("p",)).typed.photos == ("p",)
    assert read.one("Sent from my iPad", "anything", photos=("p",)).moves == {6: ("p",)}
    assert read("", "binary", photos=("p",)) == []


@pytest.mark.parametrize(
    ("subject", "body", "meant"),
    [
        ("new digits", "", ["NEW digits"]),
        ("new digits", "New digits.", ["NEW digits"]),
        ("new digits", "new digits with bob@example.org", ["NEW digits"]),
        ("new digits hard", "new digits", ["NEW digits"]),
        ("help", "help", ["HELP"]),
        ("help", "new digits", ["HELP", "NEW digits"]),
        ("Help", "How does all this work?", ["HELP", "CHAT"]),
        ("game 1", "0101", ["GAME 1", "PLAY 0101"]),
        ("new digtis", "", ["UNCLEAR | new digits"]),
        ("new digtis", "new digits", ["NEW digits"]),
        ("New game", "new digits", ["NEW digits"]),
        ("Boxes in the Attic", "new boxes", ["NEW boxes"]),
        ("Hello there", "board", ["BOARD"]),
        ("Lunch on Friday?", "", []),
        ("0101", "", []),
        ("012", "", []),
        ("yes", "", []),
        ("Thanks", "0101", ["PLAY 0101"]),
    ],
)
def test_a_subject_counts_only_as_a_command(read, subject, body, meant):
    assert read(body, subject=subject) == meant


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Say goodbye to hair loss", "Our cream works in days.\nOrder today"),
        ("New arrivals", "See our winter range at https://shop.example.org\n\nUnsubscribe\nHelp"),
        ("Hello dear", "My name is Grace and I need your help with a transfer.\nName: Grace\nhttp://example.org"),
        ("Confirm", "Your account will be closed. Visit https://example.org/login"),
        ("Open", "You have won a prize, so claim it at www.example.org\nAccept\nDecline"),
        ("Offer", "Say goodbye to bills\nand hello to savings of up to 40%\nBlock paving\nStart"),
        ("Watch 24 films free", "Join now\nRemove wrinkles\nSet yourself free\nName your price"),
        ("New digits for your phone", "Vanity numbers from £5 a month."),
    ],
)
def test_spam_holds_no_command(read, subject, body):
    assert {line.meaning for line in read.lines(body, "", subject=subject)} == {Chat()}


def test_a_stranger_may_chat_around_a_command(read):
    assert read("A friend told me about this.\nnew digits", "") == ["CHAT", "NEW digits"]
    assert read("Stop sending me these.\nunsubscribe", "") == ["CHAT | unsubscribe", "UNSUBSCRIBE"]
    assert read("confirm\n\nThis mail is private: see https://example.org/terms", "") == ["CONFIRM"]
    assert read("See https://example.org\nname Al\nnew digits", "") == ["CHAT", "NAME Al", "NEW digits"]
    assert read("help\n\nAlice Smith\nhttps://example.org", "") == ["HELP"]
