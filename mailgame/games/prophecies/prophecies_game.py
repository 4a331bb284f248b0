"""Prophecies behind the Game interface."""

from collections.abc import Mapping, Sequence, Set
from random import Random
from typing import Any

from msgspec import Struct

from mailgame.core.resources import GRAMMARS, TEMPLATES
from mailgame.core.said import Text, said
from mailgame.games import (
    Absence,
    Choice,
    Decision,
    Event,
    Game,
    Handover,
    IllegalMove,
    Level,
    Option,
    Picture,
    Prompt,
    Result,
    Seat,
    SeatPlan,
    Setup,
    Sitter,
    Step,
    Typed,
    Usage,
)
from mailgame.games.grid import SIZE_PATTERN, Grid
from mailgame.games.prophecies import prophecies_bot, prophecies_moves
from mailgame.games.prophecies.prophecies_rules import Move, Position

_SHORTEST, _LONGEST = 4, 8
_FOR_TWO, _FOR_MORE = Grid(5, 5), Grid(6, 6)
_MOST_BUTTONS = 40


class View(Struct, frozen=True):
    seat: Seat | None
    position: Position


class Prophecies(Game[Grid | None, Position, Move, View]):
    name = "prophecies"
    title = "Prophecies"
    blurb = said("prophecies.blurb")
    gist = said("prophecies.gist")
    resembles = ("number game", "number games", "sudoku", "dots and boxes")
    other_names = ("prophecy", "numbers on a grid")
    templates = TEMPLATES / "prophecies"
    usages = (Usage("CELL NUMBER", said("prophecies.usage_number")), Usage("CELL x", said("prophecies.usage_cross")))
    options = (Option("size", said("prophecies.option_size", least=_SHORTEST, most=_LONGEST), pattern=SIZE_PATTERN),)
    keywords = frozenset({"move", "block"})
    phrases = GRAMMARS / "prophecies_phrases.toml"
    state_type = Position

    def parse_setup(self, setup: Setup) -> Grid | None:
        """The grid, or None to suit the number of players."""
        if "size" not in setup.options:
            return None
        grid = Grid.sized(setup.options["size"])
        if grid is None or not all(_SHORTEST <= side <= _LONGEST for side in (grid.width, grid.height)):
            raise IllegalMove(said("prophecies.bad_size", size=setup.options["size"], least=_SHORTEST, most=_LONGEST))
        return grid

    def seats(self, options: Grid | None) -> SeatPlan:
        if options and len(options.cells) <= len(_FOR_TWO.cells):
            return SeatPlan(least=2, most=2, bots_when_alone=1, why_no_more=said("prophecies.too_small"))
        return SeatPlan(least=2, most=4, bots_when_alone=1)

    def describe_setup(self, options: Grid | None, lead: bool) -> Sequence[Text]:
        if options:
            return [said("prophecies.size", width=options.width, height=options.height)]
        return [said("prophecies.usual_size", for_two=_FOR_TWO.width, for_more=_FOR_MORE.width)]

    def start(self, options: Grid | None, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[Position]:
        position = Position.blank(options or (_FOR_MORE if sitters[2:] else _FOR_TWO), len(sitters))
        return Step(position, (Event("began", 0),))

    def parse(self, typed: Typed, view: View) -> Move | None:
        return prophecies_moves.parse(typed.text, view.position)

    def terms(self, text: str, view: View) -> Mapping[str, str]:
        return prophecies_moves.terms(text, view.position)

    def spell(self, move: Move, view: View) -> str | None:
        return view.position.spell(move)

    def apply(self, state: Position, seat: Seat, move: Move, rng: Random) -> Step[Position]:
        return prophecies_moves.play(state, seat, move)

    def pending(self, state: Position) -> Mapping[Seat, Decision]:
        return {} if state.turn is None else {state.turn: Decision(f"turn {len(state.moves) + 1}")}

    def result(self, state: Position) -> Result | None:
        return Result(dict(enumerate(state.points)), state.leaders) if state.turn is None else None

    def can_wait(self, move: Move, view: View) -> bool:
        return view.position.cells[move.cell] is None

    def bot(self, view: View, level: Level, rng: Random) -> Move:
        return prophecies_bot.choose(view.position, level, rng)

    def absent(self, state: Position, seat: Seat, why: Absence, rng: Random) -> Step[Position]:
        return Step(state, handover=Handover.BOT if state.players > 2 else Handover.FORFEIT)

    def view(self, state: Position, seat: Seat | None) -> View:
        return View(seat, state)

    def legal_moves(self, view: View) -> Sequence[str]:
        position = view.position
        return [position.spell(move) for move in position.legal_moves()] if view.seat == position.turn else []

    def prompt(self, view: View) -> Prompt:
        position, lines = view.position, self.legal_moves(view)
        if not lines:
            return Prompt()
        examples = position.lines_for(position.empty[len(position.empty) // 2])
        is_many = len(lines) > _MOST_BUTTONS
        text = said("prophecies.ask", number=examples[(len(examples) - 1) // 2], cross=examples[-1])
        note = said("games.for_example") if is_many else ""
        choices = (Choice(line, note) for line in (examples if is_many else lines))
        return Prompt(text, tuple(choices), call=said("games.your_turn"))

    def picture(self, view: View, names: Sequence[str]) -> Picture | None:
        from mailgame.games.prophecies.prophecies_picture import draw

        return draw(view.position, view.seat, names)

    def scores(self, view: View) -> Mapping[Seat, float]:
        return dict(enumerate(view.position.points))

    def summary(self, view: View, labels: Sequence[str]) -> dict[str, Any]:
        position, name = view.position, view.position.grid.name
        return {
            "size": str(position.grid),
            "cells": {name(cell): str(held or "x") for cell, held in enumerate(position.cells) if held is not None},
            "writers": {name(cell): labels[seat] for cell, seat in sorted(position.writers.items())},
        }
