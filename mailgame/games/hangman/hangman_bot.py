"""A guesser that sees only the board.

The easy one knows which letters are common. The hard one knows the word list, and weighs each word by the number of
partners with which it would explain the board. The medium one guesses now like one and now like the other.
"""

import re
from collections import Counter
from collections.abc import Mapping
from math import log2
from random import Random

from mailgame.games import Level
from mailgame.games.hangman.dictionary import BY_FREQUENCY, choose_pair, of_length
from mailgame.games.hangman.hangman_moves import Guess, Keep, Move, SetWords
from mailgame.games.hangman.hangman_rules import Board, Verdict, View

_THINKS = {Level.EASY: 0, Level.MEDIUM: 1 / 3, Level.HARD: 1}
"""The share of its guesses for which a bot consults the word list."""
_BITS_FOR_A_MISS = 2
"""A miss in hand is taken to be worth as much as having a quarter as many words to choose from."""


def choose(view: View, level: Level, rng: Random) -> Move:
    if view.board is None:
        return SetWords(choose_pair(level, rng))
    if view.choices:
        letters = rng.sample(list(view.choices), len(view.choices))
        return Keep(max(letters, key=lambda letter: _promise(view.choices[letter], level)))
    return Guess(_guess(view.board, level, rng))


def chances(board: Board) -> Mapping[str, float]:
    """For each listed word that fits, the chance that it is in play."""
    unseen = f"[^{''.join(guess for guess in board.guesses if len(guess) == 1)} ]"
    either = "{}" if board.collapsed else f"(?:{{}}|{unseen})"
    fits = re.compile("".join(either.format(cell) if cell else unseen for cell in board.cells)).fullmatch
    words = [word for word in filter(fits, of_length(len(board.cells))) if word not in board.guesses]
    if board.collapsed:
        return {word: 1 / len(words) for word in words}

    shown = [(index, cell) for index, cell in enumerate(board.cells) if cell]
    lacks = [sum(1 << index for index, cell in shown if word[index] != cell) for word in words]
    counts = Counter(lacks)
    # A word that lacks nothing would otherwise be counted as its own partner.
    partners = {mine: sum(n for theirs, n in counts.items() if not mine & theirs) - (not mine) for mine in counts}
    pairs = sum(partners[mine] for mine in lacks) / 2
    if not pairs:
        return {word: 1 / len(words) for word in words}  # One of the setter's words is not in the list.
    return {word: partners[mine] / pairs for word, mine in zip(words, lacks, strict=True) if partners[mine]}


def _promise(board: Board, level: Level) -> float:
    if board.verdict is not Verdict.OPEN:
        return float("inf" if board.verdict is Verdict.WON else "-inf")
    if level is Level.EASY:
        return 0
    candidates = len(chances(board)) or len(of_length(len(board.cells)))
    return _BITS_FOR_A_MISS * board.left - log2(candidates)


def _guess(board: Board, level: Level, rng: Random) -> str:
    common = [letter for letter in BY_FREQUENCY if letter not in board.guesses]
    words = chances(board) if rng.random() < _THINKS[level] else {}
    if not words:
        return rng.choice(common[: 1 if level is Level.HARD else 5])

    likeliest = max(words, key=words.__getitem__)
    if words[likeliest] > 0.999:
        return likeliest
    weights = dict.fromkeys(common, 0.0)
    for word, chance in words.items():
        for letter in weights.keys() & word:
            weights[letter] += chance
    return max(common, key=weights.__getitem__)
