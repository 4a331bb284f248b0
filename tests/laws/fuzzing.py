"""Damaged and made-up theories, for the quick test here and for benchmarks/fuzz_laws.py."""

from collections import defaultdict
from random import Random

from mailgame import laws
from mailgame.laws.english.grammar import grammar
from mailgame.laws.english.lexicon import vocabulary
from mailgame.laws.limits import MAX_CHARACTERS
from tests.laws.random_laws import RandomLaws
from tests.laws.wordings import wordings

NUMBERS = ["0", "1", "2", "3", "two", "5", "17", "127", "128", "300", "99999", "4194303"]
OPEN_WORDS = {
    "NUMBER": NUMBERS,
    "ORDINAL": ["first", "2nd", "third", "99th"],
    "REGEX": ["/^0*1+$/", "/a.*b/", "(01)*", "/(.)\\1/"],
    "CODE_CLAIM": ["s.endswith('1')", "any(p.size > 1 for p in pieces)"],
    "CODE_NUMBER": ["len(s)", "count(red)", "int(s, 2)"],
    "CODE_ITEM": ["s[0]", "s[-2]"],
}
ROWS = ['"ab"', '"ing"', "01", "110"]
ODD = [
    *"()[]{}|/\\*+-^$#%&!?.,;:'\"`<>=_~ \n\t\0",
    "𝟘",
    "２",
    "²",
    "½",
    "é",
    "İ",
    "ß",
    "\u202e",
    "\ud800",
    "😀",
    "≥",
    "٣",
    "9" * 30,
]


class Fuzzer:
    def __init__(self, rng):
        self.rng, self.texts, self.rules, self.phrases = rng, defaultdict(list), defaultdict(list), defaultdict(list)
        for wording in wordings():
            self.texts[wording.world].append(wording.text)
        for rule in grammar().rules:
            self.rules[rule.name].append(rule.symbols)
        for name, world in laws.WORLDS.items():
            for phrase, terminals in vocabulary(world).phrases.items():
                for terminal, _ in terminals:
                    self.phrases[name, terminal].append(phrase)

    def theory(self):
        world = self.rng.choice(list(laws.WORLDS))
        make = self.rng.choice([self.derived, self.derived, self.spliced, self.reworded, self.damaged, self.repeated])
        return world, make(world)

    def derived(self, world, symbol=None, depth=0):
        """A sentence of the grammar, which need not make sense."""
        rng = self.rng
        symbol = symbol or rng.choice(["start", "clause", "clause", "clause", "formula", "phrase", "deed"])
        if symbol in self.rules:
            options = rng.sample(self.rules[symbol], min(1 + depth, len(self.rules[symbol])))
            shortest = min(options, key=lambda side: sum(each in self.rules for each in side))
            return " ".join(self.derived(world, each, depth + 1) for each in shortest) if depth < 14 else "it"
        if symbol in OPEN_WORDS or (symbol == "KIND" and rng.random() < 0.2):
            return rng.choice(OPEN_WORDS.get(symbol, ROWS))
        return min(rng.choices(self.phrases[world, symbol] or ROWS, k=2), key=len)

    def spliced(self, world):
        one, other = (text.split() for text in self.rng.sample(self.texts[world], 2))
        return " ".join(one[: self.rng.randint(1, len(one))] + other[self.rng.randrange(len(other)) :])

    def reworded(self, world):
        words = self.rng.choice(self.texts[world]).replace("(", "( ").split()
        source = self.rng.choice(self.texts[self.rng.choice(list(self.texts))]).replace("(", "( ").split() + NUMBERS
        at = self.rng.randrange(len(words))
        words[at : at + self.rng.randint(0, 2)] = self.rng.choices(source, k=self.rng.randint(0, 2))
        return " ".join(words).replace("( ", "(")

    def damaged(self, world):
        text = self.rng.choice(self.texts[self.rng.choice([world, world, "bits"])])
        for _ in range(self.rng.randint(1, 3)):
            at = self.rng.randint(0, len(text))
            text = text[:at] + self.rng.choice([*ODD, *NUMBERS, ""]) + text[at + self.rng.randint(0, 3) :]
        return text

    def repeated(self, world):
        words = self.rng.choice(self.texts[world]).split()
        start = self.rng.randrange(len(words))
        stop = self.rng.randint(start + 1, len(words))
        middle = [*words[start:stop], self.rng.choice(["", "", "and", "or", ","])] * self.rng.choice([2, 2, 3, 5, 60])
        return " ".join(words[:start] + middle + words[start:])[:MAX_CHARACTERS]


def outcome(text, world):
    """What became of the text. Raises if anything is amiss."""
    try:
        law = laws.parse(text, world)
    except laws.LawError as error:
        assert error.reason
        return type(error).__name__
    maker = RandomLaws(Random(0), world)
    batch = laws.world(world).batch([maker.experiment() for _ in range(40)])
    marks = batch.marks(law.tree)
    if len(str(law)) <= MAX_CHARACTERS:
        try:
            again = [laws.parse(str(law), world)]
        except laws.Unsure as unsure:
            again = unsure.readings
        except laws.LawError as error:
            raise AssertionError(f"{law} was not read back: {error.reason}") from None
        assert any((batch.marks(each.tree) == marks).all() for each in again), f"{law} was read back as {again[0]}"
    return "read"
