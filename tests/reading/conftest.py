"""Two small games, so that the reader is tested apart from any real one."""

import re

import pytest

from mailgame.games import IllegalMove, Option, Prompt, Timing, Usage
from mailgame.reading import Chat, Command, New, Play, Script, SetupLine, Table, Unclear, titles


class Digits:
    name, title, other_names = "digits", "Digits and Dials", ("the dial game",)
    lead_role = "universe"
    options = (
        Option("world", "what is tested", ("binary", "words")),
        Option("order", "who moves when", ("turns", "free")),
        Option("misses", "how many are allowed"),
        Option("strict", "no mercy", switch=True),
    )
    keywords = frozenset({"experiment", "publish", "check", "pass"})
    run_on = frozenset({"publish", "check", "law"})
    setup_keywords = frozenset({"law", "succeeds", "fails"})
    usages = (Usage("publish THEORY", "spend a grant"),)
    phrases, grave = None, frozenset()

    def parse(self, typed, view):
        word, _, rest = typed.text.partition(" ")
        if word in ("publish", "check", "law:") and rest:
            return typed.original
        if typed.text == "pass" or (view == "asking" and typed.text in ("yes", "no")):
            return typed.text
        tried = rest if word == "experiment" else typed.text
        if re.fullmatch("[a-z]+" if view == "words" else "[01]+", tried):
            return tried
        if tried.isdecimal():
            raise IllegalMove("Only 0 and 1 may be used.")
        return typed.photos if typed.photos and not typed.text else None

    def terms(self, text, view):
        return {}

    def guess(self, line, view):
        return None

    def spell(self, move, view):
        return f"experiment {move}" if view == "words" and move.isalpha() else None

    def timing(self, move):
        return Timing.ANY_MAIL

    def prompt(self, view):
        return Prompt()

    def legal_moves(self, view):
        return ["01"]

    def takes_photos(self, view):
        return view == "anything"


class Boxes:
    name, title, other_names = "boxes", "Boxes in the Attic", ()
    lead_role, options, usages = None, (), ()
    keywords = frozenset({"guess", "play"})
    run_on = setup_keywords = frozenset()

    def parse(self, typed, view):
        found = re.fullmatch(r"(?:play )?([1-9][- ][1-9]|[2-9]|blue [1-9]|[a-z])|(?:i )?guess ([a-z]+)", typed.text)
        return found and (found[1] or found[2])

    guess, timing, prompt, phrases, grave = Digits.guess, Digits.timing, Digits.prompt, None, frozenset()

    terms = Digits.terms

    def spell(self, move, view):
        return f"guess {move}" if move.isalpha() else move

    def legal_moves(self, view):
        return ["1-2", "blue 5"]

    def takes_photos(self, view):
        return False


GAMES = {"digits": Digits(), "boxes": Boxes()}
TABLES = {
    "binary": Table(1, GAMES["digits"], "binary"),
    "boxes": Table(2, GAMES["boxes"], "boxes"),
    "words": Table(3, GAMES["digits"], "words"),
    "asking": Table(4, GAMES["digits"], "asking"),
    "forming": Table(5, GAMES["digits"], None),
    "anything": Table(6, GAMES["digits"], "anything"),
}


class Reader:
    """`at` names the tables. Calling it gives a short account of each line."""

    def tables(self, at):
        return [TABLES[name] for name in at.split()]

    def lines(self, text, at="binary boxes", sender_name="Alice Smith", **mail):
        script = Script(text, sender_name=sender_name, **mail)
        return list(iter(lambda: script.next(self.tables(at)), None))

    def one(self, text, at="binary boxes", **mail):
        (line,) = self.lines(text, at, **mail)
        return line.meaning

    def __call__(self, text, at="binary boxes", **mail):
        return [self.account(line.meaning) for line in self.lines(text, at, **mail)]

    def account(self, meaning):
        match meaning:
            case Command(verb, text, number, people):
                parts = (verb, number, text, *(person.address for person in people))
                return " ".join(str(part) for part in parts if part).replace(verb, verb.upper(), 1)
            case Play(_, moves, preview):
                return f"{'PREVIEW' if preview else 'PLAY'} {next(iter(moves.values()))}"
            case New(game):
                return f"NEW {game}"
            case SetupLine(keyword, text):
                return f"SETUP {keyword} {text}"
            case Unclear(suggestions=suggestions) | Chat(suggestions=suggestions):
                return " | ".join((type(meaning).__name__.upper(), *suggestions))


@pytest.fixture
def read(monkeypatch):
    monkeypatch.setattr(titles, "game_names", lambda: tuple(GAMES))
    monkeypatch.setattr(titles, "load_game", GAMES.__getitem__)
    return Reader()
