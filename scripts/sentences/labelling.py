"""The example sentences, and which of a sentence's parts make what it means.

A file of examples has a line `[situation]` above each group of rows `MEANS | TYPED`. MEANS is commands parted by
` ; `, with `?` in front if it should only be offered, or `-` for nothing. `\\n` is a line break. All rows are
model-written and model-labelled.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace

from mailgame import laws
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.prose.assembly import assemble
from mailgame.reading.prose.part import Kind, Part
from mailgame.reading.prose.passage import Passage
from scripts.sentences.situations import tables_in

FOLDER = Path(__file__).parent / "examples"
TESTED = "tested"
"""The file whose rows the tests require to be read rightly. They count for more."""
ALONE_OR_NOT = ("zendo", "words", "pyramids", "theory", "hangman", "clash", "over")
_TOPICS = {"offered_new": "new quantum"}
_MOST_PARTS = 11


@dataclass
class Example:
    file: str
    situation: str
    typed: str
    means: list[str]
    is_doubtful: bool
    passage: Passage

    def is_meant(self, lines: Sequence[str]) -> bool:
        return sorted(map(self._sense, lines)) == sorted(map(self._sense, self.means))

    def fitting(self, parts: Iterable[Part]) -> list[Part]:
        """Those that may be among what is meant."""
        senses = [*map(self._sense, self.means)]
        meant = " ".join((*self.means, *senses)).lower().replace("rematch ", "rematch easier harder ")

        def fits(part: Part) -> bool:
            if part.kind is Kind.TEXT:
                return self._sense(part.meaning) in senses
            is_piece = part.kind is Kind.ITEM and (part.meaning in meant or not self.passage.move(part.meaning))
            return (
                is_piece
                or part.kind is Kind.KEY
                or {*re.findall(r"\w+", part.meaning.lower())} <= {*re.findall(r"\w+", meant), "and"}
            )

        return list(filter(fits, parts)) if self.means else []

    def solutions(self, parts: Iterable[Part]) -> list[set[Part]]:
        """The sets of parts that make what is meant, with as little as possible left unsaid."""
        fitting = self.fitting(parts)[:_MOST_PARTS]
        sets = (each for size in range(len(fitting) + 1) for each in combinations(fitting, size))
        found = [each for each in sets if (lines := assemble(self.passage, each)) is not None and self.is_meant(lines)]
        unsaid = [sum(not part.span for part in each) for each in found]
        return [{*each} for each, count in zip(found, unsaid, strict=True) if count == min(unsaid)]

    def _sense(self, line: str) -> str:
        keyword, _, text = line.partition(" ")
        if keyword in ("publish", "check", "law:") and (law := _law(text)):
            return f"{keyword} {law}"
        line = self.passage.move(line.lower()) or line.lower()
        if keyword in ("new", "rematch", "invite"):
            words = line.replace(",", " ").replace("easier", "easy").replace("harder", "hard").split()
            return " ".join(sorted({*words} - {"and"}))
        return re.sub(r"\W*$|[\"']", "", line)


@cache
def _law(text: str) -> str | None:
    with suppress(laws.LawError):
        return str(laws.parse(text, "bits"))
    return None


def read(files: Iterable[Path]) -> Iterator[Example]:
    for file in files:
        situation = ""
        for row in filter(None, file.read_text(encoding="utf-8").splitlines()):
            if row.startswith("["):
                situation = row.strip("[]")
                continue
            label, _, typed = row.partition(" | ")
            means = [] if label == "-" else label.lstrip("?").split(" ; ")
            typed = "\n".join(plain(tidy(line)) for line in typed.split(r"\n"))
            # Hangman's word is as long as the one that is guessed, or else of any length.
            guessed = re.search(r"guess ([a-z]{3,12})", label)
            length = len(guessed[1]) if guessed else 4 + len(typed) % 5
            tables = tables_in(situation, length) if situation == "hangman" else tables_in(situation)
            # Zendo and Hangman are played both alone and in company, so their examples take turns.
            turns = (True, False) if file.stem == TESTED else (len(typed) % 3 > 0,)
            for is_alone in turns if situation in ALONE_OR_NOT else (None,):
                seen = [table if is_alone is None else replace(table, is_alone=is_alone) for table in tables]
                passage = Passage(typed, seen, situation.startswith("offered"), _TOPICS.get(situation, ""))
                yield Example(file.stem, situation, typed, means, label.startswith("?"), passage)
