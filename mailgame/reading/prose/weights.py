"""How much each clue counts, by scope. Some scopes only list things: `known` and `familiar` words, and the `unsaid`."""

from collections.abc import Mapping
from functools import cache

from mailgame.core.resources import GRAMMARS

FILE = GRAMMARS / "sentence_weights.txt"
Weights = Mapping[str, Mapping[str, float]]


@cache
def learnt() -> Weights:
    _heading, *blocks = FILE.read_text(encoding="utf-8").strip().split("\n\n")
    rows = {scope: (line.partition(" ") for line in lines) for scope, *lines in (block.split("\n") for block in blocks)}
    return {scope: {clue: float(weight) for weight, _, clue in each} for scope, each in rows.items()}
