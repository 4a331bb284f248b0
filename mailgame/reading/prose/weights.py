"""How much each clue counts, by scope. Two sorts of scope only list things: `known` words, and what may go `unsaid`."""

from collections.abc import Mapping
from functools import cache

from mailgame.core.resources import GRAMMARS

_FILE = GRAMMARS / "sentence_weights.txt"
_HEADING = "# Written by scripts/sentences/train.py. Under each scope stand a weight and a clue to a line."
Weights = Mapping[str, Mapping[str, float]]


@cache
def learnt() -> Weights:
    scopes = (block.split("\n") for block in _FILE.read_text(encoding="utf-8").strip().split("\n\n")[1:])
    rows = {scope: (line.partition(" ") for line in lines) for scope, *lines in scopes}
    return {scope: {clue: float(weight) for weight, _, clue in each} for scope, each in rows.items()}


def save(weights: Weights) -> None:
    blocks = ([scope, *(f"{of[clue]:g} {clue}" for clue in sorted(of))] for scope, of in sorted(weights.items()))
    _FILE.write_text("\n\n".join((_HEADING, *map("\n".join, blocks))) + "\n", encoding="utf-8")
