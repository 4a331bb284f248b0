"""Parses one text: exactly, or with repairs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from mailgame.core.phrasing import shortened
from mailgame.core.said import Text, said
from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.english import lexicon, repairs
from mailgame.laws.english.chart import FAR, Beam, Chart, Edge, Hop, Parse, Repair, TooTangled
from mailgame.laws.english.grammar import grammar
from mailgame.laws.english.meanings import interpreter
from mailgame.laws.english.restating import Typed, restatements
from mailgame.laws.english.tokens import stretches, tokenise
from mailgame.laws.worlds import World

_STEPS_FOR_OFFERS, _STEPS_AT_A_POSITION = 16_000, 650
_BEAM_WIDTH = 3 * repairs.WEIGHTY


class Parser:
    def __init__(self, text: str, world: World) -> None:
        self.text, self.world = text, world
        self.tokens = tokenise(text, world)
        self.vocabulary = lexicon.vocabulary(world)
        self.reached = 0  # how many tokens some exact parse got through
        self.open_edges = list(lexicon.open_edges(text, self.tokens, world, repairs.UNQUOTED))
        self.end = 2 * len(self.tokens)  # in the chart

    def exact(self, guessing: bool = False) -> list[Parse]:
        """Every parse that leaves the words as they are, with or without the grammar's guesses. Raises TooTangled."""
        edges = [
            *self.vocabulary.edges([lexicon.spellings(self.tokens, at) for at in range(len(self.tokens))]),
            *self.open_edges,
        ]
        hops = [[Hop(at - at % 2)] for at in range(self.end + 1)]
        chart = Chart(
            grammar(),
            (edge for edge in edges if not edge.repairs and (guessing or not lexicon.is_doubtful(edge, self.tokens))),
            hops,
            interpreter(self.world, guessing),
        )
        self.reached = self.reached or chart.reached // 2
        return _cheapest_first([each for each in chart.theories if each.end == self.end])

    def typed(self, start: int, end: int) -> str:
        """These tokens, as they were typed."""
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]


class Repairer:
    """Parses a text that has no exact reading, by skipping, respelling and supplying words."""

    def __init__(self, parser: Parser) -> None:
        tokens, world, vocabulary = parser.tokens, parser.world, parser.vocabulary
        self.tokens, self.world, self._typed, self._mean = tokens, world, parser.typed, interpreter(world, True)
        spellings = [
            lexicon.spellings(tokens, at) + repairs.respellings(token, at, vocabulary)
            for at, token in enumerate(tokens)
        ]
        edges = [*vocabulary.edges(spellings), *parser.open_edges]
        self.skipping = skipping = repairs.Skipping(tokens, edges, vocabulary)
        edges = [repairs.priced(edge, tokens) for edge in edges]
        edges += [*repairs.recalled(tokens, edges)]
        edges = [skipping.priced(edge) for edge in edges]
        edges += lexicon.spaced_rows(tokens, world, repairs.SPACED[world.alphabet == t.DIGITS])
        self._restatements = list(self._restated(parser, edges))
        self._end = parser.end
        # A word is supplied only where it is read at once. The last may be supplied after all that was typed.
        self._hops: list[list[Hop]] = []
        for at in range(0, parser.end + 1, 2):
            skips = [skipping.hop(origin, at) for origin in range(0, at + 1, 2)]
            self._hops += [skips, [*skips, Hop(at + 1)]]
        self._ahead = self._least_ahead(edges)
        self._edges = [*edges, *(edge for at in range(len(tokens)) for edge in repairs.supplied(at, vocabulary))]
        self.least = self._ahead[0]  # no parse costs less

    def _least_ahead(self, edges: Sequence[Edge]) -> list[int]:
        """What the text after each position must cost, even if any word could follow any other."""
        starting = defaultdict(list)
        for edge in edges:
            starting[edge.start].append(edge)
        least = [FAR] * self._end + [0, 0]
        for at in reversed(range(len(least))):
            least[at] = min([least[at], *(edge.cost + least[edge.end] for edge in starting[at])])
            for hop in self._hops[at]:
                least[hop.origin] = min(least[hop.origin], hop.cost + least[at])
        return least

    def parses(self, most: int) -> list[Parse]:
        """The cheapest first: all that a bounded search finds up to this cost, and perhaps some that cost more."""
        steps = min(_STEPS_FOR_OFFERS // (self._end + 1), _STEPS_AT_A_POSITION)
        beam = Beam(_BEAM_WIDTH, steps, [most - ahead for ahead in self._ahead])
        theories, hop = [], cache(self.skipping.hop)
        for each in Chart(grammar(), self._edges, self._hops, self._mean, beam).theories:
            before, after = hop(0, each.start), hop(each.end, self._end)
            theories.append(
                each._replace(cost=each.cost + after.cost, repairs=before.repairs + each.repairs + after.repairs)
            )
        parses = _cheapest_first(theories)
        parses += [*self._restatements, *(other for each in parses[:3] for other in self._contrary(each))]
        return sorted(parses, key=lambda parse: parse.cost)

    def _restated(self, parser: Parser, edges: Sequence[Edge]) -> Iterator[Parse]:
        @cache
        def read(text: str) -> list[Parse]:
            with suppress(TooTangled):
                return Parser(text, parser.world).exact(guessing=True)[:2]
            return []

        terminals = defaultdict(set)
        for edge in edges:
            if edge.end == edge.start + 1 and not edge.cost:
                terminals[edge.start // 2].add(edge.symbol)
        return restatements(Typed(parser.text, self.tokens, terminals), read)

    def _contrary(self, parse: Parse) -> Iterator[Parse]:
        """A parse that passes over a negation may say just the opposite of what was meant."""
        if len(negations := self.skipping.negations & self.skipped(parse)) == 1:
            (at,), (*rest, last) = negations, a.conjuncts(parse.claim) or (t.ANY,)
            around = [each for each in parse.repairs if each.how == "skipped" and each.start <= at < each.end]
            split = [part for each in around for part in (each._replace(end=at), each._replace(start=at + 1))]
            mended = (each for each in (*parse.repairs, *split) if each not in around and each.start < each.end)
            yield Parse(a.both(*rest, a.negate(last)), parse.cost + 1, (*mended, Repair("supplied")))

    def skipped(self, parse: Parse) -> set[int]:
        return {at for how, start, end, _ in parse.repairs if how == "skipped" for at in range(start, end)}

    def keeps_enough(self, parse: Parse) -> bool:
        """Whether it is worth offering: it reads a fair part of the words that matter in the sentences it uses."""
        skipped = self.skipped(parse)
        if (not skipped and parse.cost <= 2 * repairs.GUESS) or any(
            start in skipped for start, _ in self.skipping.corrections
        ):
            return True
        weighty = self.skipping.weighty.intersection(self.sentences_used(parse, ".:"))
        return 2 * len(skipped & weighty) <= len(weighty) > 0

    def sentences_used(self, parse: Parse, stops: str = ".") -> list[int]:
        """The tokens of each sentence in which the parse reads a word that matters."""
        matter = self.skipping.weighty - self.skipped(parse)
        return [at for sentence in stretches(self.tokens, stops) if matter.intersection(sentence) for at in sentence]

    def describe(self, parse: Parse) -> tuple[str, tuple[Text, ...]]:
        """The typed words that the parse does not take as they stand, and notes of what it did with them."""
        mended = [
            (each, self._typed(each.start, each.end).strip(" ,.;:")) for each in parse.repairs if each.how != "supplied"
        ]
        mended = sorted(((each, words) for each, words in mended if words), key=lambda pair: pair[0].start)
        skips = [f'"{shortened(words, 60)}"' for each, words in mended if each.how == "skipped"]
        notes = [said("laws.ignoring", words=skips)] * bool(skips)
        notes += [said("laws.respelt", typed=words, meant=each.word) for each, words in mended if each.how == "respelt"]
        return " ".join(words for _, words in mended), tuple(notes)


def _cheapest_first(theories: Sequence[Edge]) -> list[Parse]:
    return [Parse(each.value, each.cost, each.repairs) for each in sorted(theories, key=lambda each: each.cost)]
