"""Learn `grammars/sentence_weights.txt` from the examples, by logistic regression. It takes a few minutes.

Run it as `python -m scripts.sentences.train`, after `pip install -e '.[train]'`, whenever the examples, the listed
phrases or the clues have changed.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from mailgame.reading import Verb
from mailgame.reading.prose.caution import lead_in, must_ask
from mailgame.reading.prose.clues import Clues
from mailgame.reading.prose.part import REPLIES, Kind, Part
from mailgame.reading.prose.sentences import gist_of
from mailgame.reading.prose.spotting import parts_of
from mailgame.reading.prose.tagging import UNKNOWN
from mailgame.reading.prose.weights import FILE
from scripts.sentences import labelling
from scripts.sentences.labelling import TESTED, Example

# In how many examples something must stand to be learnt.
LEAST_FOR_A_WORD, LEAST_FOR_UNSAID, LEAST_FOR_A_CLUE = 6, 3, 3
LEAST_WEIGHT = 0.17
IDLE_USES_OF_FAMILIAR = 4
"""How often a word may stand in a row that asks for nothing, for each time that it leads up to a plain request."""
SHARE_OF_DOUBTFUL = 0.7
"""How often what should only be offered is taken to be meant."""
SHARE_IF_CAUGHT = 0.9
"""The same, where a rule of caution keeps it from being played anyway."""
SHARE_OF_RIVAL = 0.4
"""The same for the other one of a choice."""
_WHOLE = ("away for 1 week", "updates", "format", *(verb for verb in Verb if " " in verb))
HEADING = "# Written by scripts/sentences/train.py. Under each scope stand a weight and a clue to a line."
Scores = NDArray[np.float64]


@dataclass
class Lesson:
    example: Example
    parts: list[Part]
    clues: list[NDArray[np.int32]]
    """For each part, by their numbers."""
    solutions: list[set[Part]]

    def scores(self, weights: Scores) -> dict[Part, float]:
        return {part: float(weights[clues].sum()) for part, clues in zip(self.parts, self.clues, strict=True)}

    def labels(self, weights: Scores | None) -> Iterator[tuple[NDArray[np.int32], bool, float]]:
        """Clues, whether their part is meant, and how much that counts. Earlier weights choose among the solutions."""
        example = self.example
        if not self.solutions:
            wanted, undecided = set[Part](), {part for part in example.fitting(self.parts) if part.span}
        elif weights is None:
            undecided = set.union(*self.solutions)
            wanted = set.intersection(*self.solutions) | {part for part in undecided if part.kind is Kind.KEY}
        else:
            scores = self.scores(weights)
            wanted = undecided = max(self.solutions, key=lambda found: sum(scores[part] for part in found))
        count, share = 6 if example.file == TESTED else 1, 1.0
        if example.is_doubtful:
            share = SHARE_IF_CAUGHT if must_ask(example.passage, [*wanted]) else SHARE_OF_DOUBTFUL
        is_choice = example.is_doubtful and re.search(r"\bor\b(?! rather)", example.typed)
        rivals = {part.kind for part in wanted if is_choice and part.kind is not Kind.WORD}
        for part, clues in zip(self.parts, self.clues, strict=True):
            is_rival = part.kind in rivals and part.span and part.meaning not in ("a", "i")
            meant = share if part in wanted else SHARE_OF_RIVAL if is_rival else 0
            if part in wanted or part not in undecided:
                yield from (
                    row for row in ((clues, True, count * meant), (clues, False, count * (1 - meant))) if row[2]
                )


class Course:
    def __init__(self, examples: Sequence[Example]) -> None:
        used = Counter(form for each in examples for form in {word.form for word in each.passage.words})
        self.vocabulary = {form for form, count in used.items() if count >= LEAST_FOR_A_WORD and form.strip()}
        solved = [each.solutions(parts_of(each.passage, _names(each))) for each in examples]
        needed = Counter(
            ("asked" if part.name in REPLIES else each.passage.situation, part.name)
            for each, solutions in zip(examples, solved, strict=True)
            for found in solutions[:1]
            for part in found
            if not part.span
        )
        self.unsaid = sorted(pair for pair, count in needed.items() if count >= LEAST_FOR_UNSAID)
        self.numbers: dict[tuple[str, str], int] = {}
        self.lessons = list(map(self._lesson, examples, solved))

    def _lesson(self, example: Example, solutions: list[set[Part]]) -> Lesson:
        passage, numbers = example.passage, self.numbers
        parts = parts_of(passage, [name for situation, name in self.unsaid if situation in passage.settings])
        clues = Clues(passage, parts, self.vocabulary)
        named = ([(scope, clue) for scope, each in clues.of(part).items() for clue in each] for part in parts)
        rows = [np.array([numbers.setdefault(name, len(numbers)) for name in row], np.int32) for row in named]
        return Lesson(example, parts, rows, [found for found in solutions if found <= {*parts}])

    def fit(self, lessons: Sequence[Lesson]) -> Scores:
        """Once on the sure labels, again with the solutions chosen, and last on the clues that count for something."""
        weights = None
        for is_last in (False, False, True):
            rows, labels, counts = zip(*(row for lesson in lessons for row in lesson.labels(weights)), strict=True)
            columns, size = np.concatenate(rows), len(self.numbers)
            matrix = csr_matrix((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), (len(rows), size))
            kept = abs(weights) > LEAST_WEIGHT if is_last else np.bincount(columns, minlength=size) >= LEAST_FOR_A_CLUE
            model = LogisticRegression(
                solver="liblinear",
                dual=True,
                fit_intercept=False,
                tol=0.1 if is_last else 1,
                max_iter=500,
                random_state=0,
            )
            weights = np.zeros(size)
            weights[kept] = model.fit(matrix[:, kept], labels, counts).coef_[0]
        return weights.round(2)

    def _familiar_words(self) -> list[str]:
        leading, idle = Counter[str](), Counter[str]()
        for lesson in self.lessons:
            example, passage = lesson.example, lesson.example.passage
            if not example.means:
                idle.update({word.form for word in passage.words})
            elif lesson.solutions and not example.is_doubtful:
                said = [part for part in min(lesson.solutions, key=len) if part.span]
                near = {word for part in said for word in lead_in(passage, part) if word.role & UNKNOWN}
                leading.update({word.form for word in near - {passage.words[at] for part in said for at in part.span}})
        return [form for form, count in leading.items() if idle[form] <= IDLE_USES_OF_FAMILIAR * count]

    def save(self, weights: Scores) -> None:
        scopes = defaultdict[str, dict[str, float]](dict, known=dict.fromkeys(self.vocabulary, 0))
        scopes["familiar"] = dict.fromkeys(self._familiar_words(), 0)
        for situation, name in self.unsaid:
            scopes[f"unsaid when {situation}"][name] = 0
        for (scope, clue), weight in zip(self.numbers, weights, strict=True):
            if weight:
                scopes[scope][clue] = weight
        blocks = ([scope, *(f"{of[clue]:g} {clue}" for clue in sorted(of))] for scope, of in sorted(scopes.items()))
        FILE.write_text("\n\n".join((HEADING, *map("\n".join, blocks))) + "\n", encoding="utf-8")


def _names(example: Example) -> list[str]:
    """All that its commands and moves could be leaving unsaid."""
    ends = (name for line in example.means for name in (line.split()[0], line.split()[-1]))
    return [*dict.fromkeys((*ends, *(line for line in example.means if line.startswith(_WHOLE))))]


def report(lessons: Sequence[Lesson], weights: Scores) -> None:
    counts = Counter[str]()
    for lesson in lessons:
        example, gist = lesson.example, gist_of(lesson.example.passage, lesson.scores(weights))
        lines = [*["yes"] * gist.adds_to_yes, *"".join(gist.options[:1]).splitlines(), *gist.besides]
        done = "played" if gist.is_plain else "offered" if lines else "left"
        verdict = f"{done} {'rightly' if example.is_meant(lines) else 'wrongly'}"
        counts[verdict] += 1
        if verdict.endswith("wrongly"):
            print(f"{verdict:16} {example.situation:11} {example.typed!r} = {example.means} -> {lines}")
    print(", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hold-out", metavar="NAME", help="learn without this file, list its errors, and save nothing")
    held = parser.parse_args().hold_out
    course = Course(list(labelling.read(sorted(labelling.FOLDER.glob("*.txt")))))
    weights = course.fit([lesson for lesson in course.lessons if lesson.example.file != held])
    report([lesson for lesson in course.lessons if lesson.example.file == (held or TESTED)], weights)
    if not held:
        course.save(weights)


if __name__ == "__main__":
    main()
