"""Ultimate Noughts and Crosses behind the Game interface. Seat 0 is X."""

from collections.abc import Mapping, Sequence, Set
from random import Random
from typing import Any

from msgspec import Struct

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
    Weight,
    best_move,
)
from mailgame.games.ultimate import ultimate_parsing
from mailgame.games.ultimate.ultimate_rules import DRAWN, MARKS, NUMBERS, OPEN, WHEREVER, Move, Position, line_in

_DEPTHS = {Level.EASY: 1, Level.MEDIUM: 2, Level.HARD: 12}
_POSITIONS = 12_000

_MOST_BUTTONS = 18


class View(Struct, frozen=True):
    seat: Seat | None
    position: Position


class Ultimate(Game[bool, Position, Move, View]):
    name = "ultimate"
    title = "Ultimate Noughts and Crosses"
    blurb = said("ultimate.blurb")
    gist = said("ultimate.gist")
    resembles = (
        "chess",
        "draughts",
        "checkers",
        "Connect 4",
        "Connect Four",
        "four in a row",
        "gomoku",
        "Othello",
        "Go",
    )
    other_names = ("ultimate tic-tac-toe", "ultimate tictactoe", "super tic-tac-toe")
    templates = TEMPLATES / "ultimate"
    usages = (Usage("BOARD-BOX", said("ultimate.usage_move")), Usage("BOX", said("ultimate.usage_box")))
    options = (Option("tiebreak", said("ultimate.option_tiebreak"), switch=True),)
    keywords = frozenset({"move", "block"})
    phrases = GRAMMARS / "ultimate_phrases.toml"
    state_type = Position

    def parse_setup(self, setup: Setup) -> bool:
        """Whether there is a tiebreak."""
        return setup.options.get("tiebreak") == "yes"

    def describe_setup(self, options: bool, lead: bool) -> Sequence[Text]:
        return [said("ultimate.tiebreak")] * options

    def start(self, options: bool, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[Position]:
        return Step(Position(options), (Event("began", 0),))

    def parse(self, typed: Typed, view: View) -> Move | None:
        return ultimate_parsing.parse(typed.text, view.position, is_ahead=view.seat not in (None, view.position.turn))

    def terms(self, text: str, view: View) -> Mapping[str, str]:
        return ultimate_parsing.terms(text, view.position)

    def spell(self, move: Move, view: View) -> str | None:
        return str(move)

    def apply(self, state: Position, seat: Seat, move: Move, rng: Random) -> Step[Position]:
        if seat not in self.pending(state):
            raise IllegalMove(said("games.not_your_turn"))
        if move not in state.moves():
            near = [other for other in state.moves() if other.board == move.board] or state.moves()
            raise IllegalMove(_broken_rule(state, move), suggestions=map(str, near[:9]))
        after = state.after(move)
        events = [Event("marked", seat, {"board": move.board, "box": move.box, "result": after.big[move.board - 1]})]
        if result := self.result(after):
            data = {"line": list(line_in(after.big)), "boards": sorted(map(after.big.count, MARKS), reverse=True)}
            events.append(Event("ended", next(iter(result.winners), None), data, weight=Weight.HEADLINE))
        return Step(after, tuple(events))

    def pending(self, state: Position) -> Mapping[Seat, Decision]:
        return {state.turn: Decision(f"after {state.last}")} if state.outcome == OPEN else {}

    def result(self, state: Position) -> Result | None:
        if state.outcome == OPEN:
            return None
        if state.outcome == DRAWN:
            return Result({0: 0.5, 1: 0.5}, winners=())
        winner = MARKS.index(state.outcome)
        return Result({winner: 1, 1 - winner: 0}, winners=(winner,))

    def holds(self, condition: str, view: View) -> bool | None:
        """A box alone is the other's, in whichever board."""
        match ultimate_parsing.places(condition, view.position):
            case None, [box] if box in NUMBERS:
                return view.position.last is not None and view.position.last.box == box
        return None

    def can_wait(self, move: Move, view: View) -> bool:
        return move.board == WHEREVER or view.position.mark(move.board, move.box) == OPEN

    def bot(self, view: View, level: Level, rng: Random) -> Move:
        return best_move(view.position, rng, depth=_DEPTHS[level], positions=_POSITIONS)

    def view(self, state: Position, seat: Seat | None) -> View:
        return View(seat, state)

    def legal_moves(self, view: View) -> Sequence[str]:
        return [str(move) for move in view.position.moves()] if view.seat == view.position.turn else []

    def prompt(self, view: View) -> Prompt:
        position, lines = view.position, self.legal_moves(view)
        if not lines:
            return Prompt()
        if len(position.playable) == 1:
            text = said("ultimate.ask_box", board=position.playable[0], mark=MARKS[position.turn])
        else:
            sent_to = position.last and position.last.box
            text = said("ultimate.ask_both", sent_to=sent_to, mark=MARKS[position.turn], example=lines[len(lines) // 2])
        # Dozens of buttons would be a wall, so a wide choice has those of one board.
        is_wide, board = len(lines) > _MOST_BUTTONS, lines[len(lines) // 2][0]
        note = said("games.for_example") if is_wide else ""
        choices = (Choice(line, note) for line in lines if not is_wide or line.startswith(board))
        return Prompt(text, tuple(choices), call=said("games.your_turn"))

    def picture(self, view: View, names: Sequence[str]) -> Picture | None:
        from mailgame.games.ultimate.ultimate_picture import draw

        return draw(view.position, view.seat, names)

    def summary(self, view: View, labels: Sequence[str]) -> dict[str, Any]:
        return {"boards": list(view.position.boards), "big": view.position.big, "playable": view.position.playable}


def _broken_rule(position: Position, move: Move) -> Text:
    if position.big[move.board - 1] != OPEN and len(position.playable) > 1:
        return said("ultimate.board_finished", board=move.board)
    if move.board not in position.playable:
        return said("ultimate.wrong_board", board=position.playable[0])
    return said("ultimate.box_taken", board=move.board, box=move.box)
