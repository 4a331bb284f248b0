"""Reading a move and playing it: the rule that it breaks, or the state and the events that follow."""

import re
from functools import partial
from typing import Any

from msgspec import Struct

from mailgame.core.said import Text, said
from mailgame.games import Event, IllegalMove, Seat, Step, Weight
from mailgame.games.grid import Grid
from mailgame.games.grid_places import places_in
from mailgame.games.move_grammar import FlatGrammar
from mailgame.games.quantum.quantum_bot import turning_point
from mailgame.games.quantum.quantum_rules import BOXES, LETTERS, Action, Boxes, Position
from mailgame.games.quantum.quantum_view import State, View, in_halves

_GRAMMAR = FlatGrammar("quantum")
_SQUARES = {f"{column}{row}": 3 * (row - 1) + index for row in (1, 2, 3) for index, column in enumerate("abc", 1)}
_NAMES = {str(box): box for box in BOXES} | _SQUARES
_MOST_SUGGESTIONS = 6


class Placing(Struct, frozen=True):
    """Two boxes are a pair. One is a full mark, or a collapse when a loop waits."""

    boxes: Boxes


class Collapse(Struct, frozen=True):
    box: int
    mark: str | None = None
    """The mark that goes there, if it was named. Any mark of the loop fixes all the others."""
    then: Placing | None = None


Move = Placing | Collapse


def line_for(position: Position, action: Action) -> str:
    return f"collapse {action[0]}" if position.looped else "-".join(map(str, action))


def _box(name: str) -> int:
    if name in _NAMES:
        return _NAMES[name]
    run_together = name.isdigit() and len(set(name)) == 2 and "0" not in name
    raise IllegalMove(said("moves.no_box", name=name), suggestions=["-".join(name)] if run_together else [])


def parse(text: str) -> Move | None:
    _, parts = _GRAMMAR.read(text)
    if not parts:
        return None
    # Boxes are checked only once the whole line has parsed, so that chat which starts like a move is left alone.
    boxes = [_box(str(part)) for part in parts if part.type in ("NUMBER", "SQUARE")]
    if parts[0].type != "COLLAPSE":
        return Placing(tuple(sorted(boxes)))
    mark = parts[1].upper() if parts[1].type == "MARK" else None
    return Collapse(boxes[0], mark, Placing(tuple(sorted(boxes[1:]))) if boxes[1:] else None)


def terms(text: str, view: View) -> dict[str, str]:
    places = places_in(text, Grid(3, 3), {name: box - 1 for name, box in _NAMES.items()})
    return {place.words: " and ".join(str(cell + 1) for cell in place.cells) for place in places}


def guess(line: str, view: View) -> str | None:
    """A collapse by its picture. "Right" may be only a word of assent."""
    side = re.fullmatch(r"(?i)(?:the |option )?(?:(left|a)|right|b)(?: side| one)?(?: please| pls)?", line)
    return f"collapse {view.outcomes[not side[1]].box}" if side and view.outcomes and view.to_act else None


def play(state: State, seat: Seat, move: Move) -> Step[State]:
    position = state.position
    if position.over:
        raise IllegalMove(said("games.over"))
    if seat != position.side:
        if position.looped:
            raise IllegalMove(said("quantum.other_collapses", side=LETTERS[position.side]))
        raise IllegalMove(said("quantum.not_your_turn", side=LETTERS[position.side], you=LETTERS[seat]))
    if isinstance(move, Placing) and len(move.boxes) == 2 and View(position, seat).is_all_one:
        move = Collapse(position.actions[0][0], then=move)
    action = _collapse(position, move) if isinstance(move, Collapse) else _place(position, move.boxes)

    after = State(position.after(action), (*state.actions, action))
    events = (_event(position, action),)
    if after.position.over:
        return Step(after, (*events, *_ending(after)))
    if isinstance(move, Collapse) and move.then:
        try:
            rest = play(after, seat, move.then)
        except IllegalMove as refusal:
            first = line_for(position, action)
            raise IllegalMove(
                said("quantum.nor_the_collapse", reason=refusal.said),
                suggestions=[first, *(f"{first}, then {line}" for line in refusal.suggestions if "-" in line)],
            ) from None
        return Step(rest.state, events + rest.events)
    return Step(after, events)


def _refusal(position: Position, reason: Text, near: Boxes = ()) -> IllegalMove:
    nearest = sorted(position.actions, key=lambda action: -len(set(action) & set(near)))[:_MOST_SUGGESTIONS]
    return IllegalMove(reason, suggestions=[line_for(position, action) for action in nearest])


def _collapse(position: Position, move: Collapse) -> Action:
    if not position.looped:
        raise _refusal(position, said("quantum.no_loop"), (move.box,))
    name = move.mark or position.marks[-1].name
    mark = next((mark for mark in position.loop if mark.name == name), None)
    if mark is None:
        raise _refusal(position, said("quantum.not_in_loop", mark=name))
    if move.box not in mark.boxes:
        first, second = mark.boxes
        raise _refusal(position, said("quantum.not_its_box", mark=name, first=first, second=second))
    return next(a for a in position.actions if position.after(a).marks[mark.number - 1].boxes == (move.box,))


def _place(position: Position, boxes: Boxes) -> Action:
    if position.looped and len(boxes) == 1:
        return _collapse(position, Collapse(boxes[0]))
    if boxes in position.actions:
        return boxes
    raise _refusal(position, _broken_rule(position, boxes), boxes)


def _broken_rule(position: Position, boxes: Boxes) -> Text:
    if position.looped:
        return said("quantum.collapse_first", mark=position.marks[-1].name)
    for box in boxes:
        if box in position.settled:
            return said("quantum.box_settled", box=box, mark=position.settled[box].name)
    if len(position.actions[0]) == 1:
        return said("quantum.no_pair_left")
    return why_no_pair(boxes)


def why_no_pair(boxes: Boxes) -> Text:
    if len(set(boxes)) == 1:
        return said("quantum.two_boxes")
    return said("quantum.not_touching", first=boxes[0], second=boxes[1])


def _event(position: Position, action: Action) -> Event:
    if position.looped:
        settles = [[mark.name, mark.boxes[0]] for mark in position.newly_settled(action)]
        return Event("collapsed", position.side, {"box": action[0], "settles": settles})
    data = {"mark": position.next_name, "boxes": list(action), "looped": position.after(action).looped}
    return Event("paired" if len(action) == 2 else "filled", position.side, data)


def _ending(state: State) -> tuple[Event, Event]:
    end = state.position
    x, o = end.points
    winner = None if x == o else int(o > x)
    lines = [{"seat": line.side, "boxes": list(line.boxes), "highest": line.highest} for line in end.lines]
    score = f"{in_halves(max(x, o))} to {in_halves(min(x, o))}"
    ended = Event("ended", winner, {"lines": lines, "score": score, "rules": end.rules.value}, weight=Weight.HEADLINE)

    slip = turning_point(end.rules, state.actions)
    if slip is None:
        data: dict[str, Any] = {"opening": "-".join(map(str, state.actions[0])), "last": end.marks[-1].name}
        return ended, Event("faultless", winner, data)
    data = slip.told(len(slip.before.marks) + 1, partial(line_for, slip.before), winner)
    return ended, Event("decided", slip.before.side, data)
