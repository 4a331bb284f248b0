"""Checks of the rules' plumbing: offered moves, storage, replay and grammars."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec
from lark import Lark, LarkError

from mailgame.games import AnyGame, Event, IllegalMove, MoveGrammar, decode_state, encode_state
from mailgame.reading import Play
from mailgame.testing.conformance.playing import Nonconformance, Playthrough, named, play, require
from mailgame.testing.conformance.rendering import meanings_of, render


def check_moves(played: Playthrough) -> None:
    """Every listed move and prompt choice parses, is legal, leaves the old state alone, and can be mailed."""
    game = played.game
    mailed: set[str] = set()
    for moment in played.moments:
        with played.at(moment.number):
            before = encode_state(moment.state)
            for seat in played.readers:
                view, lines = game.view(moment.state, seat), played.offered(moment.state, seat)
                if seat is None:
                    require(not lines, "the public is offered moves")
                    continue
                for line, move in lines.items():
                    step = played.attempt(moment.state, seat, move, played.dice(moment.number + 1))
                    require(not isinstance(step, IllegalMove), f"{line!r} is offered to seat {seat}, but: {step}")
                    if line not in mailed:
                        meaning = next(iter(meanings_of(line, game, view)), None)
                        require(isinstance(meaning, Play), f"{line!r} is offered, but in a mail it means {meaning}")
                        mailed.add(line)
            require(encode_state(moment.state) == before, "trying a move changed the state that it was tried on")


def check_storage(played: Playthrough) -> None:
    """States come back from JSON equal, events come back with the same words, and the summary is JSON."""
    game = played.game
    for moment in played.moments:
        with played.at(moment.number):
            stored = decode_state(game, encode_state(moment.state), game.state_version)
            require(stored == moment.state, f"the state comes back from JSON as {stored}, not {moment.state}")
            for event in moment.step.events:
                _require_json(event.data, f"the data of the event {event.kind!r}")
            for reader in played.readers:
                summary = game.summary(game.view(stored, reader), played.names)
                _require_json(summary, f"the summary for {named(reader)}")
    last = played.moments[-1]
    with played.at(last.number):
        for reader in played.readers:
            events = played.history(last, reader)
            logged = msgspec.json.decode(msgspec.json.encode(events), type=list[Event])
            if logged != events:
                fresh, old = (render(played, last.state, reader, log, html=False) for log in (events, logged))
                require(fresh == old, f"the history of {named(reader)} reads differently once it has been stored")


def _require_json(value: Any, what: str) -> None:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Nonconformance(f"{what} is not plain JSON: {error}") from None


def check_replay(played: Playthrough) -> None:
    """The same seed gives the same moves, states and events, the bots' included."""
    again = play(played.game, played.setup, played.seed, unlisted=played.unlisted)
    for first, second in zip(played.moments, again.moments, strict=False):
        with played.at(first.number):
            require(first == second, "a replay went otherwise: take all chance from the Random that is handed over")


def check_grammars(game: AnyGame) -> list[Path]:
    """Build each `MoveGrammar` of the game's package with Lark's `strict`, and return their paths.

    It finds those of loaded modules, so play first if the game imports them lazily. It needs `interegular`.
    """
    home = sys.modules[type(game).__module__]
    package = f"{home.__package__ or home.__name__}."
    holders = [*type(game).__mro__, *(module for name, module in sys.modules.items() if f"{name}.".startswith(package))]
    values = [*vars(game).values(), *(value for holder in holders for value in vars(holder).values())]
    paths = sorted({value.path for value in values if isinstance(value, MoveGrammar)})
    for path in paths:
        try:
            Lark(path.read_text(encoding="utf-8"), parser="lalr", strict=True)
        except LarkError as error:
            raise Nonconformance(f"{path.name} does not build strictly: {error}") from None
    return paths
