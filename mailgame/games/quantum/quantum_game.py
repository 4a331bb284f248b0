"""Quantum Noughts and Crosses behind the Game interface. Seat 0 is X."""

from collections.abc import Mapping, Sequence, Set
from random import Random
from types import MappingProxyType
from typing import Any

from mailgame.core.resources import GRAMMARS, TEMPLATES
from mailgame.core.said import Text, said
from mailgame.games import (
    Choice,
    Decision,
    Event,
    Game,
    IllegalMove,
    Level,
    Option,
    Picture,
    Prompt,
    Result,
    Seat,
    Setup,
    Sitter,
    Step,
    Typed,
    Usage,
)
from mailgame.games.quantum import quantum_bot, quantum_moves
from mailgame.games.quantum.quantum_moves import Move, Placing, line_for
from mailgame.games.quantum.quantum_rules import LETTERS, PAIRS, Position, Rules
from mailgame.games.quantum.quantum_view import State, View


class Quantum(Game[Rules, State, Move, View]):
    name = "quantum"
    title = "Quantum Noughts and Crosses"
    blurb = said("quantum.blurb")
    gist = said("quantum.gist")
    other_names = ("noughts and crosses", "naughts and crosses", "quantum tic tac toe", "tic tac toe", "tictactoe")
    templates = TEMPLATES / "quantum"
    usages = (
        Usage("BOX-BOX", said("quantum.usage_pair")),
        Usage("collapse BOX", said("quantum.usage_collapse")),
        Usage("BOX", said("quantum.usage_full")),
    )
    options = (Option("rules", said("quantum.option_rules"), tuple(map(str, Rules))),)
    keywords = frozenset({"move", "collapse", "settle"})
    told_moves = MappingProxyType(
        {"paired": "{boxes[0]}-{boxes[1]}", "filled": "{boxes[0]}", "collapsed": "collapse {box}"}
    )
    phrases = GRAMMARS / "quantum_phrases.toml"
    state_type = State

    guess = staticmethod(quantum_moves.guess)
    terms = staticmethod(quantum_moves.terms)

    def parse_setup(self, setup: Setup) -> Rules:
        rules = setup.options.get("rules", Rules.ADJACENT)
        if rules not in tuple(Rules):
            lines = [f"new quantum rules={known}" for known in Rules]
            raise IllegalMove(said("quantum.no_such_rules", rules=rules), suggestions=lines)
        return Rules(rules)

    def describe_setup(self, options: Rules, lead: bool) -> Sequence[Text]:
        return (said("quantum.rules", goff=options is Rules.GOFF),)

    def start(self, options: Rules, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[State]:
        return Step(State(Position(options)), (Event("began", data={"rules": options.value}),))

    def parse(self, typed: Typed, view: View) -> Move | None:
        return quantum_moves.parse(typed.text)

    def spell(self, move: Move, view: View) -> str | None:
        if isinstance(move, Placing):
            return line_for(view.position, move.boxes) if len(move.boxes) == 1 else "-".join(map(str, move.boxes))
        then = "-".join(map(str, move.then.boxes)) if move.then else None
        return " ".join(filter(None, ("collapse", move.mark, str(move.box), then)))

    def apply(self, state: State, seat: Seat, move: Move, rng: Random) -> Step[State]:
        return quantum_moves.play(state, seat, move)

    def pending(self, state: State) -> Mapping[Seat, Decision]:
        return {} if state.position.over else {state.position.side: Decision(f"action {len(state.actions) + 1}")}

    def result(self, state: State) -> Result | None:
        if not state.position.over:
            return None
        scores = dict(enumerate(state.position.points))
        return Result(scores, tuple(seat for seat, points in scores.items() if points == max(scores.values()) > 0))

    def bot(self, view: View, level: Level, rng: Random) -> Move:
        return Placing(quantum_bot.choose(view.position, level, rng))

    def can_wait(self, move: Move, view: View) -> bool:
        position = view.position
        if not isinstance(move, Placing) or position.looped:
            return isinstance(move, Placing)
        return move.boxes in position.actions

    def why_never(self, move: Move, view: View) -> Text:
        place = move if isinstance(move, Placing) else move.then
        if place is None or len(place.boxes) == 1 or place.boxes in PAIRS[view.position.rules]:
            return ""
        return quantum_moves.why_no_pair(place.boxes)

    def view(self, state: State, seat: Seat | None) -> View:
        return View(state.position, seat)

    def legal_moves(self, view: View) -> Sequence[str]:
        return [line_for(view.position, action) for action in view.position.actions] if view.to_act else []

    def prompt(self, view: View) -> Prompt:
        position = view.position
        if not view.to_act:
            return Prompt()
        if position.looped:
            choices = (
                Choice(f"collapse {outcome.box}", said("quantum.on_side", is_right=at, verdict=outcome.verdict))
                for at, outcome in enumerate(view.outcomes)
            )
            following = None if all(outcome.verdict for outcome in view.outcomes) else position.next_name
            can_skip = view.is_all_one and len(view.outcomes[0].position.actions[0]) == 2
            text = said("quantum.ask_collapse", mark=position.marks[-1].name, following=following, can_skip=can_skip)
            return Prompt(text, tuple(choices), call=said("quantum.call_collapse"))
        choices = (
            Choice(line_for(position, action), said("quantum.closes_loop") if position.after(action).looped else "")
            for action in position.actions
        )
        if len(position.actions[0]) == 1:
            text = said("quantum.ask_full", letter=LETTERS[position.side])
        else:
            touching, is_first = position.rules is Rules.ADJACENT, len(position.marks) < len(LETTERS)
            text = said("quantum.ask_pair", touching=touching, mark=position.next_name, is_first=is_first)
        return Prompt(text, tuple(choices), call=said("games.your_turn"))

    def picture(self, view: View, names: Sequence[str]) -> Picture | None:
        from mailgame.games.quantum.quantum_picture import draw

        return draw(view, names)

    def scores(self, view: View) -> Mapping[Seat, float]:
        return dict(enumerate(view.position.points))

    def summary(self, view: View, labels: Sequence[str]) -> dict[str, Any]:
        position = view.position
        return {
            "rules": position.rules.value,
            "sides": dict(zip(LETTERS, labels, strict=False)),
            "settled": {str(box): mark.name for box, mark in position.settled.items()},
            "pairs": {mark.name: list(mark.boxes) for mark in position.small},
            "loop": [mark.name for mark in position.loop],
            "lines": [list(line.boxes) for line in position.lines],
        }
