"""The positions in which the example sentences are written."""

from functools import cache
from random import Random

from mailgame.games import Setup, Sitter, Typed, load_game
from mailgame.reading import Table

_LAW = {"law": "it has at least one 1", "succeeds": "1", "fails": "0"}
_BET = "conference 011 success"
# By situation: the game, its set-up, how many people sit down, and the moves so far. None is any legal move.
_POSITIONS = {
    "zendo": ("zendo", Setup(), 1, ()),
    "words": ("zendo", Setup({"world": "words"}), 1, ()),
    "pyramids": ("zendo", Setup({"world": "pyramids"}), 1, ()),
    "conference": ("zendo", Setup({}, _LAW), 2, (_BET,)),
    "theory": ("zendo", Setup({}, _LAW), 1, (_BET,)),
    "collapse": ("quantum", Setup({"rules": "goff"}), 2, ("1-2", "1-2")),
    "clash": ("hangman", Setup({}, {"words": "planet skills"}), 1, ("a", "i")),
    "discard": ("cat", Setup(), 4, ()),
    "predict": ("cat", Setup(), 4, (None,) * 4),
    "card": ("cat", Setup(), 4, (None,) * 8),
    "lap": ("lap", Setup(), 2, ("map: random",) * 2),
    "ultimate": ("ultimate", Setup(), 2, ()),
    "prophecies": ("prophecies", Setup(), 2, ()),
}
_QUANTUM = ("quantum", Setup({"rules": "goff"}), 2, ())


@cache
def tables_in(situation: str, length: int = 6) -> list[Table]:
    """`length` is that of Hangman's word."""
    if situation in ("stranger", "offered_new"):
        return []
    if situation in ("invited", "host", "setup"):
        return [
            Table(1, load_game("zendo" if situation == "setup" else "quantum"), None, is_invited=situation == "invited")
        ]
    words = Setup({}, {"words": f"{'a' * length} {'b' * length}"})
    name, setup, people, moves = (
        ("hangman", words, 1, ()) if situation == "hangman" else _POSITIONS.get(situation, _QUANTUM)
    )
    game, rng = load_game(name), Random(1)
    sitters = [Sitter(lead=True)] * bool(setup.lines) + [Sitter()] * people
    state = game.start(game.parse_setup(setup), sitters, rng, frozenset()).state
    for line in moves:
        view = game.view(state, seat := min(game.pending(state)))
        state = game.apply(state, seat, game.parse(Typed.of(line or game.legal_moves(view)[0]), view), rng).state
    view, is_alone = game.view(state, min(game.pending(state))), people == 1 or situation == "solo"
    return [Table(1, game, view, is_alone=is_alone, is_over=situation == "over", has_proposal=situation == "proposed")]
