"""The clues to whether a part is asked for: short facts about the words around it, each of which has a weight.

Words are seen twice: as they are spelt, and by their roles. Moves are blanked out, so the clues serve any game.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby, pairwise

from mailgame.core.wordlist import dictionary
from mailgame.reading.prose.part import ANSWERS, REPLIES, VALUES, Kind, Part
from mailgame.reading.prose.passage import CLAUSE_EDGE, Passage
from mailgame.reading.prose.tagging import BREAK, POLITE, UNKNOWN, Role, Word, roles
from mailgame.reading.prose.weights import Weights

_IN_LIST = Role.JOIN | Role.PAUSE | Role.ARTICLE
_EDGE = ("^", "^", "^")


class Clues:
    def __init__(self, passage: Passage, parts: Sequence[Part], vocabulary: Set[str]) -> None:
        self._passage, self._words = passage, passage.words
        self._values = {at for part in parts if part.kind in VALUES for at in part.span}
        self._texts = {at for part in parts if part.kind is Kind.TEXT and part.is_known for at in part.span}
        self._shapes = {word: self._shape(at, vocabulary) for at, word in enumerate(self._words)}
        self._salient = [part for part in parts if part.span and self._stands_out(part)]
        self._setting = [f"is {passage.situation}", "is alone" if passage.is_alone else "is in company"]
        self._setting += ["is about a new game"] * bool(passage.topic.game)
        shapes = ["^", *self._spelt(self._words)]
        self._whole = [*_each("has", shapes[1:]), *_each("has", _pairs(shapes)), *self._overview(parts)]

    def score(self, part: Part, weights: Weights) -> float:
        """The logarithm of the odds that it is asked for."""
        scopes = [(weights.get(scope, {}), clues) for scope, clues in self.of(part).items()]
        return sum(of.get(clue, 0.0) for of, clues in scopes for clue in clues)

    def of(self, part: Part) -> dict[str, list[str]]:
        """By the scope whose weights they take: every part's, its kind's, and its name's."""
        facts = (*self._own(part), *self._around(part)) if part.span else ("is unsaid",)
        setting = ["is asked"] if part.name in REPLIES else self._setting
        near = list(dict.fromkeys(map(str.strip, (*setting, *facts, *self._rivals(part)))))
        names = [part.name, f"any {ANSWERS[part.name]}" if part.name in ANSWERS else ""]
        names.append(f"every {part.kind}" if part.kind in (Kind.GAME, Kind.OPTION, Kind.GUEST) else "")
        return {"any": near, f"any {part.kind}": near} | {name: near + self._whole for name in names if name}

    def _rivals(self, part: Part) -> Iterator[str]:
        """What stands between it and the nearest others of its sort."""
        words, sort = self._words, VALUES if part.kind in VALUES else (part.kind,)
        others = [each for each in self._salient if each.kind in sort and each.meaning != part.meaning]
        for other in others if part.kind not in VALUES else ():
            before = self._cast(self._passage.reach(other.span[0], -1, CLAUSE_EDGE))
            yield f"rival after {before.count('NOT') % 2} NOT, {'said' if part.span else 'unsaid'}"
        if not part.span:
            return
        first, last = self._list_of(part)
        left = [words[each.span.stop : first] for each in others if each.span.stop <= first]
        right = [words[last + 1 : each.span.start] for each in others if each.span.start > last]
        for side, gaps in (("since rival", left), ("until rival", right)):
            gap = min(gaps, key=len, default=None)
            yield from _each(
                side, ["none"] if gap is None else [*self._spelt(gap), *self._cast(gap), " ".join(self._cast(gap))]
            )

    def _list_of(self, part: Part) -> tuple[int, int]:
        first, last = part.span[0], part.span[-1]
        return (self._end_of_list(first, -1), self._end_of_list(last, 1)) if part.kind in VALUES else (first, last)

    def _stands_out(self, part: Part) -> bool:
        """Where any word may be a move, most are only words."""
        word = self._words[part.span[0]]
        if part.kind is Kind.WORD:
            return word.role is Role.OTHER and bool(self._words[part.span.stop].role & (BREAK | POLITE))
        return part.kind not in VALUES or self._shapes[word] == "#"

    def _shape(self, at: int, vocabulary: Set[str]) -> str:
        word = self._words[at]
        is_word = word.form in ("a", "i") or word.form != word.text.lower() or len(word.text) > 1
        if word.role is Role.GAME:
            return "GAME"
        if "@" in word.text[1:]:
            return "ADDRESS"
        if (word.role is Role.ITEM and word.form != "one") or (at in self._values and not is_word):
            return "#"
        if word.form in vocabulary or word.form == "\n":
            return word.form.replace("\n", "/n")
        if word.role is Role.NAME or (word.text.istitle() and at and self._words[at - 1].role is not Role.STOP):
            return "Name"
        return "?" + next((end for end in ("ed", "ing", "ly", "s") if word.form.endswith(end)), "")

    def _spelt(self, words: Iterable[Word]) -> list[str]:
        return [self._shapes[word] for word in words]

    def _cast(self, words: Iterable[Word]) -> list[str]:
        """A role for each phrase, less politeness."""
        phrases = (next(group) for _, group in groupby(words, lambda word: word.phrase))
        cast = ("ITEM" if self._shapes[w] == "#" else str(w.role.name) for w in phrases if w.role is not Role.ASIDE)
        return [role for role, _ in groupby(cast)]

    def _overview(self, parts: Sequence[Part]) -> Iterator[str]:
        cast = self._cast(word for word in self._words if not word.role & POLITE)
        yield from _each("has", [*cast, *_pairs(cast)])
        yield f"has {min(len(self._words).bit_length(), 6)} bits of length"
        names = [(part.name or part.kind, part.span) for part in parts if part.span and part.kind not in VALUES]
        for name, span in names:
            before = self._cast(self._passage.reach(span[0], -1, CLAUSE_EDGE))
            yield f"says {name}"
            yield f"says {name} after {before.count('NOT') % 2} NOT"
            yield from (f"says {name} after {role}" for role in before)
        yield from _each("says last", [name for name, _ in names[-1:]])

    def _own(self, part: Part) -> Iterator[str]:
        first, last = self._words[part.span[0]], self._words[part.span[-1]]
        text, legal = self._passage.text, self._passage.legal
        facts = {
            "quoted": self._passage.is_quoted(first),
            "among known words": not roles(self._words) & (UNKNOWN | Role.ELSEWHEN | Role.MUSE | Role.NOT | Role.IF),
            "in capitals": first.text.isupper() and not text.isupper(),
            "with a capital": first.text.istitle(),
            "in words": first.text.isalpha(),
            "respelt": first.form != first.text.lower(),
            "in the dictionary": first.form in dictionary(),
            "in a phrase": first.phrase < part.span[0] or self._words[part.span.stop].phrase < part.span.stop,
            "a hint": part.is_hint,
            "a move": part.kind in VALUES and bool(self._passage.move(part.meaning)),
            "signed": any(w.role is Role.CLOSING for w in self._words[max(part.span[0] - 2, 0) : part.span[0]]),
            "on a line": self._words[part.span[0] - 1].text == "\n" or not part.span[0],
            "allowed": any(line.startswith(f"{part.name} ") for line in legal),
            "neither choice": len(legal) == 2 and part.kind in VALUES and part.meaning not in " ".join(legal).split(),
            "recognised": part.is_known,
            "in a text": part.kind is not Kind.TEXT and part.span[0] in self._texts,
            "part of a text": part.kind is Kind.TEXT and bool(self._texts - {*part.span}),
            "repeated": sum(word.form == first.form for word in self._words) > 1,
        }
        yield from (f"is {fact}" for fact, holds in facts.items() if holds)
        yield from ("is said", f"is {first.role.name}", f"starts {self._shapes[first]}", f"ends {self._shapes[last]}")
        if part.kind is Kind.TEXT:
            inside = self._words[part.span.start : part.span.stop]
            yield from _each("holds", [*self._cast(inside), f"{min(len(inside), 5)} words"])
        elif part.kind not in VALUES:
            yield f"reads {' '.join(self._spelt(self._words[part.span.start : part.span.stop]))}"

    def _around(self, part: Part) -> Iterator[str]:
        first, last = self._list_of(part)
        if part.kind in VALUES:
            yield from self._next_to("beside", part.span[0], part.span[-1])
            yield f"is listed {min(part.span[0] - first, 3)} in, with {min(last - part.span[-1], 3)} to go"
        yield from self._next_to("by", first, last)
        if part.kind in (Kind.WORD, Kind.LETTER):
            own = self._words[part.span[0]]
            yield from self._next_to("unlisted by" if own.role is Role.OTHER else "listed by", first, last)
        outline = []
        for side, at, step in (("before", first, -1), ("after", last, 1)):
            clause, sentence = self._passage.reach(at, step, CLAUSE_EDGE), self._passage.reach(at, step, Role.STOP)
            rest = self._words[at::step][1 + len(sentence) :]
            for reach, words in (("clause", clause), ("sentence", sentence[len(clause) :]), ("mail", rest)):
                yield from _each(f"{side} in {reach}", [*self._spelt(words), *self._cast(words)])
            yield from _each(f"{side} in sentence", [*_pairs(self._spelt(sentence)), *_pairs(self._cast(sentence))])
            yield from _each(f"{side} in mail", _pairs(self._cast(rest)))
            yield f"{side} far {' '.join(self._spelt(clause[-2:]))}"
            outline.append(" ".join(self._cast(clause)))
            yield f"{side} all {outline[-1]}"
        closing = self._words[min(last + 1 + len(sentence), len(self._words) - 1)]
        opening = self._spelt(self._passage.reach(first, -1, CLAUSE_EDGE)[-1:])
        yield from (f"outline {' _ '.join(outline)}", f"closes {self._shapes[closing]}")
        yield f"frame {''.join(opening)} {self._shapes[closing]}"

    def _next_to(self, label: str, first: int, last: int) -> Iterator[str]:
        for see in (self._spelt, self._cast):
            left, right = [*_EDGE, *see(self._words[:first])], [*see(self._words[last + 1 :]), *_EDGE]
            for before, after in ((1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (1, 1), (2, 1)):
                yield f"{label} {' '.join((*left[len(left) - before :], '_', *right[:after]))}"

    def _end_of_list(self, at: int, step: int) -> int:
        """The furthest value of the same sort that only commas and the like part from this one."""
        is_word = self._shapes[self._words[at]] not in ("#", "a", "i")
        end, is_parted = at, False
        for other in range(at + step, len(self._words) if step > 0 else -1, step):
            word = self._words[other]
            if word.role & _IN_LIST and word.text != ":":
                is_parted |= word.role is not Role.ARTICLE
            elif (
                self._shapes[word] == "#"
                if not is_word
                else is_parted and other in self._values and word.role not in POLITE
            ):
                end, is_parted = other, False
            else:
                break
        return end


def _each(label: str, facts: Iterable[str]) -> list[str]:
    return [f"{label} {fact}".strip() for fact in dict.fromkeys(facts)]


def _pairs(facts: Sequence[str]) -> list[str]:
    return [f"{a} {b}" for a, b in pairwise(facts)]
