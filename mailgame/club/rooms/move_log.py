"""A game's log: every change of its state, from which it replays. Live play takes the same steps through `perform`."""

from collections.abc import Iterator
from copy import copy
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from mailgame.core.errors import Refusal
from mailgame.games import (
    Absence,
    AnyGame,
    Close,
    Event,
    IllegalMove,
    Latecomer,
    Level,
    SetOption,
    Setup,
    Sitter,
    Step,
    Typed,
    decode_state,
    encode_state,
    load_game,
)
from mailgame.store import Match, Work
from mailgame.store.records import Act, Logged


def chance(match: Match, steps: int) -> Random:
    return Random(f"{match.seed}:{steps}")


def options_of(game: AnyGame, setup: Setup) -> Any:
    """If a newer version refuses the stored lines, the lead is asked again."""
    try:
        return game.parse_setup(setup)
    except Refusal:
        return game.parse_setup(replace(setup, lines={}))


def typed_move(game: AnyGame, view: Any, seat: int, move: Any, typed: Typed) -> Logged:
    if not typed.photos and (line := game.spell(move, view)):
        typed = replace(typed, text=line, original="")
    details = {name: value for name, value in msgspec.structs.asdict(typed).items() if value and name != "text"}
    return Logged(Act.MOVE, seat, typed.text, details)


def has_own_words(game: AnyGame, logged: Logged) -> bool:
    """Whether it holds a secret or free text of a person's, which must go when they are forgotten."""
    if logged.act is Act.START:
        return bool(logged.details["setup"]["lines"])
    keyword = logged.text.partition(" ")[0].rstrip(":")
    return "original" in logged.details or "photos" in logged.details or keyword in game.run_on | game.setup_keywords


def perform(game: AnyGame, state: Any, logged: Logged, rng: Random) -> Step[Any]:
    seat, details = logged.seat or 0, logged.details
    match logged.act:
        case Act.START if "dealt" in details:
            state = decode_state(game, encode_state(details["dealt"]), details["version"])
            return Step(state, msgspec.convert(details["events"], tuple[Event, ...]), True, met=tuple(details["met"]))
        case Act.START:
            options = options_of(game, msgspec.convert(details["setup"], Setup))
            return game.start(options, msgspec.convert(details["sitters"], list[Sitter]), rng, set(details["met"]))
        case Act.ABSENT:
            return game.absent(state, seat, Absence(logged.text), rng)
        case Act.CLOSE:
            return game.administer(state, Close(), rng)
        case Act.SET:
            return game.administer(state, SetOption(*logged.text.split("=", 1)), rng)
        case Act.LATECOMER:
            return game.administer(state, Latecomer(seat), rng)
        case Act.STOP:
            return game.stop(state)
    return game.apply(state, seat, _move_of(game, game.view(state, seat), logged, rng), rng)


def _move_of(game: AnyGame, view: Any, logged: Logged, rng: Random) -> Any:
    details = logged.details
    if "bot" in details and not logged.text:  # No line plays it, so the bot must choose again.
        return game.bot(view, Level(details["bot"]), copy(rng))
    typed = {"text": logged.text} if "original" in details else msgspec.structs.asdict(Typed.of(logged.text))
    return game.parse(msgspec.convert(typed | details, Typed), view)


def replayed_steps(work: Work, match: Match) -> Iterator[Step[Any]]:
    """One for each line of the log. None if the game began before the log, or some of it has been erased."""
    log, game = work.moves(match), load_game(match.game)
    if not log or len(log) < match.moves or log[0].act is not Act.START:
        return
    if match.parent and (contest := work.matches[match.parent].contest) and contest.dealt:
        log[0] = contest.dealt
    state, steps = None, 0
    takebacks: list[tuple[int | None, Any]] = []
    for logged in log:
        if logged.act is Act.UNDO:
            while (takeback := takebacks.pop())[0] != logged.seat:
                pass
            yield Step(state := takeback[1])
            continue
        try:
            step = perform(game, state, logged, chance(match, steps))
        except IllegalMove as illegal:
            if logged.act is not Act.REFUSED:
                raise
            yield Step(state := illegal.remember)
        else:
            is_step = logged.act is not Act.NOTED
            takebacks += [(logged.seat, state)] * is_step
            state, steps = step.state, steps + is_step
            yield step if is_step else Step(state)
