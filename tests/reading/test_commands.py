import pytest
from lark import Lark

from mailgame.reading import Chat, Verb
from mailgame.reading.keywords import GRAMMAR

COMMANDS = {
    "HELP": ["help", "Help me!", "help please", "commands", "HELP?", "help say", "Hi, help"],
    "HELP digits": ["help digits", "help me with Digits and Dials", "digits help"],
    "RULES": ["rules", "How do I play?", "send me the rules"],
    "RULES boxes": ["rules boxes", "Rules of Boxes in the Attic.", "how to play boxes", "boxes rules"],
    "HINT": ["hint", "Give me a hint, please"],
    "STANDINGS": ["standings", "Show me the standings"],
    "RESULTS": ["results", "send the results"],
    "PUZZLE": ["puzzle", "Daily puzzle"],
    "PLANS": ["plans", "show my plans"],
    "CANCEL PLANS": ["cancel plans", "Drop all my plans."],
    "GAMES": ["games", "my games", "list my games"],
    "OPEN": ["open", "open games"],
    "JOIN 12": ["join 12", "Join game #12.", "join12", "Join 12 now", "I'd like to join game 12"],
    "JOIN 12 k7mq": ["join 12 K7MQ", "join 12, code k7mq", "join 12 with code: k7mq"],
    "WATCH 3": ["watch 3"],
    "UNWATCH": ["unwatch", "stop watching"],
    "UNWATCH 3": ["unwatch 3"],
    "GAME 12": ["game 12", "#12", "Game #12:", "game １２"],
    "NAME Zoë O'Neil": ["name Zoë O’Neil", "Name: Zoë O'Neil", "change my name to Zoë O'Neil please"],
    "NAME Bob the Builder": ["name Bob the Builder"],
    "FORMAT text": ["format text", "format=text", "Format: plain text", "set format to text"],
    "UPDATES all": ["updates all"],
    "TIMEZONE America/New_York": ["timezone new york", "Time zone: AMERICA/NEW_YORK"],
    "ALIAS al@example.org": ["alias AL@example.org.", "alias al@example.org<mailto:al@example.org>"],
    "CONFIRM": ["confirm", "Confirmed, thanks", "yes, confirm"],
    "AWAY 5 January": ["away until 5 January", "I'm away till 5 January."],
    "AWAY for 2 weeks": ["away for 2 weeks"],
    "TALK ON": ["talk on"],
    "TALK OFF": ["Talk off, please"],
    "BACK": ["back", "I’m back!"],
    "RATINGS": ["ratings"],
    "RATINGS digits": ["ratings for digits"],
    "UNSUBSCRIBE": ["UNSUBSCRIBE", "Please unsubscribe me"],
    "BLOCK Bob": ["block Bob"],
    "UNBLOCK bob@example.org": ["unblock Bob <bob@example.org>"],
    "FORGET ME": ["forget me"],
    "ACCEPT": ["accept", "I accept", "*Accept*", "accept 👍🏽", "Yes, I accept the invitation. Thanks!", '"accept"'],
    "DECLINE": ["decline", "Sorry, I decline"],
    "YES": ["yes", "Yes please!", "yep"],
    "NO": ["no", "No thanks."],
    "START": ["start", "let's start the game"],
    "BOARD": ["board", "\x1b[1mboard\x1b[0m", "show me the board"],
    "HISTORY": ["history"],
    "SAY It’s 1–0, thanks :)": ["say It’s 1–0, thanks :)", "Say: It’s 1–0, thanks :)", "P.S. say It’s 1–0, thanks :)"],
    "SAY thanks": ["say thanks"],
    "PASS IT ON": ["pass it on", "Please pass it on."],
    "REMIND THEM": ["remind them"],
    "UNDO": ["undo", "Undo my last move"],
    "DRAW": ["draw?", "I offer a draw"],
    "AGREE": ["agree", "Agreed"],
    "DISAGREE": ["I disagree"],
    "RESIGN": ["resign", "Resign.", "re\u200bsign", "ｒｅｓｉｇｎ"],
    "REMATCH": ["rematch?"],
    "REMATCH hard": ["rematch hard", "Rematch on hard please"],
    "INVITE b@example.org c@example.org": [
        "invite b@example.org and c@example.org", "invite b@example.org,\nc@example.org",
    ],
    "SKIP Bob": ["skip Bob"],
    "REMOVE Bob Day": ["remove Bob Day"],
    "CLOSE": ["close", "close the conference"],
    "SET deadline=3 days": ["set deadline = 3 days", "Set the deadline to 3 days"],
    "SET order=free": ["set order=free", "set order free", "set free"],
    "END": ["end", "end the game"],
}  # fmt: skip

PROSE = [
    "End of term is near",
    "Name a better game",
    "Name dropping is rude",
    "Name three good games",
    "Say, that was good",
    "Back to you",
    "check this out",
    "Check your inbox",
    "I'll check tomorrow",
    "I'll publish later",
    "I guess so",
    "Guess what!",
    "Play nice",
    "New record!",
    "I want to say how much I liked it",
    "Let's say we stop there",
    "Skip it",
    "Watch out!",
    "Join us at the pub",
    "Game on",
    "Game 12 was fun",
    "New phone, who is this",
    "Set in stone",
    "Help is on the way",
    "Close but no cigar",
    "Play it again",
    "Open your eyes",
    "Draw your own conclusions",
    "Rules are rules",
    "Resign? Never",
    "Should I resign?",
    "resign?",
    "I won't resign",
    "newbie",
    "Black coffee",
    "Invite me next time",
    "Away with you",
    "I'm away for the weekend",
    "Hi Bob, nice move",
    "End game 3",
]


def test_the_grammar_has_no_conflicts():
    assert Lark(GRAMMAR.read_text(), parser="lalr", strict=True).parse_interactive().choices()


@pytest.mark.parametrize(("typed", "meant"), [(line, meant) for meant, lines in COMMANDS.items() for line in lines])
def test_a_command_as_people_type_it(read, typed, meant):
    (line,) = read.lines(typed)
    assert read.account(line.meaning) == meant
    assert read(f"Hello,\r\n\r\n  {typed}\xa0\r\n\r\nCheers,\r\nAlice\r\n555 0101") == [meant]
    assert read.one(line.source) == line.meaning


def test_every_verb_can_be_typed(read):
    assert {read.one(lines[0]).verb for lines in COMMANDS.values()} == set(Verb) - {Verb.PLAN}  # it needs a game


@pytest.mark.parametrize("typed", PROSE)
@pytest.mark.parametrize("at", ["binary boxes", "words", ""])
def test_prose_is_chat(read, typed, at):
    meaning = read.one(typed, at)
    assert isinstance(meaning, Chat) or (typed, at) == ("newbie", "words")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("resing", "resign"),
        ("Acept", "accept"),
        ("hlep", "help"),
        ("jion 12", "join 12"),
        ("nwe digits", "new digits"),
        ("sya hello", "say hello"),
        ("away untill monday", "away until monday"),
        ("pubish It has two ones", "publish It has two ones"),
        ("experimnet 0101", "experiment 0101"),
        ("rules digts", "rules digits"),
        ("format txt", "format text"),
        ("set dedline 3d", "set deadline=3d"),
        ("timezone Londn", "timezone Europe/London"),
    ],
)
def test_a_near_miss_is_asked_about(read, typed, meant):
    assert read(typed)[0].split(" | ")[:2] == ["UNCLEAR", meant]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("join", "number"),
        ("join twelve", "number"),
        ("say", "message"),
        ("invite bob", "not an email address"),
        ("alias a@example.org b@example.org", "one address"),
        ("publish", "not a move"),
        ("preview 9999x", "nothing to preview"),
        ("name " + "x" * 61, "60"),
        ("say " + "x" * 2001, "2,000"),
        ("say " + "la la la\n" * 300, "2,000"),
        ("board\n" * 51, "50"),
        ("\n".join(map(str, range(501))), "500 different lines"),
        ("x" * 20_001, "20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(read, typed, cause):
    assert cause in str(read.one(typed).reason)


def test_the_limits_themselves_are_allowed(read):
    assert read("board\nnice one\n" * 50).count("BOARD") == 50
    assert read.one("say " + "x" * 2000).text == "x" * 2000
    assert read.one("name " + "x" * 60).text == "x" * 60


def test_a_joiner_beside_any_kind_of_space_is_dropped(read):
    assert read("say a\xa0\u200d’b") == read("say a \u200d’b") == ["SAY a ’b"]
