"""Reading a move and playing it: the rule that it breaks, or the state and the events that follow."""

import re
from typing import Any

from mailgame.core.patterns import lazy
from mailgame.core.phrasing import number_in
from mailgame.core.said import said
from mailgame.games import Event, IllegalMove, Seat, Step, Weight
from mailgame.games.grid_places import places_in, with_terms
from mailgame.games.move_grammar import FlatGrammar
from mailgame.games.prophecies.prophecies_bot import turning_point
from mailgame.games.prophecies.prophecies_rules import CROSS, Move, Position, Prophecy

_GRAMMAR = FlatGrammar("prophecies")
_LAST_CELL = lazy(r"(?:last|only|remaining)(?: empty| free)? (?:square|box|cell|space)")


def parse(text: str, position: Position) -> Move | None:
    if re.search("row|col|left|right", text):
        text = with_terms(text, lambda words: terms(words, position))
    parts = {token.type: str(token) for token in _GRAMMAR.read(text)[1]}
    if not parts:
        return None
    name = _cell_name(parts)
    is_cell_alone = parts.keys().isdisjoint(("NUMBER", "CROSS", "BLOCK"))
    if is_cell_alone and (name not in map(position.grid.name, position.empty) or text.startswith("a ")):
        return None
    cell = position.grid.named(name)
    if "CROSS" in parts or ("BLOCK" in parts and "NUMBER" not in parts):
        return Move(cell, CROSS)
    number = number_in(parts.get("NUMBER", "0"))
    if number not in position.numbers:
        lines = position.lines_for(cell) if cell in position.empty else []
        raise IllegalMove(said("prophecies.no_such_number", most=position.numbers[-1]), suggestions=lines)
    return Move(cell, number)


def _cell_name(parts: dict[str, str]) -> str:
    if cell := parts.get("CELL"):
        return cell if cell[0].isalpha() else cell[::-1]
    return f"{parts['SPELT_CELL'][0]}{number_in(parts['SPELT_CELL'][1:].strip(' -'))}"


def terms(text: str, position: Position) -> dict[str, str]:
    """A number that is written just once names its cell: "under your 4"."""
    grid, cells = position.grid, position.cells
    named = {grid.name(cell): cell for cell in grid.cells}
    once = [number for number in position.numbers if cells.count(number) == 1]
    named |= {f"{whose} {number}": cells.index(number) for number in once for whose in ("my", "your")}
    found = {place.words: " and ".join(map(grid.name, place.cells)) for place in places_in(text, grid, named)}
    if len(position.empty) == 1:
        found |= dict.fromkeys(_LAST_CELL.findall(text), grid.name(position.empty[0]))
    return found


def play(position: Position, seat: Seat, move: Move) -> Step[Position]:
    _check(position, seat, move)
    after, name = position.after(move), position.grid.name
    data = {
        "cell": name(move.cell),
        "number": move.number,
        "forced": [name(cell) for cell in position.empty if cell != move.cell and after.cells[cell] == CROSS],
        "true": [_told(after, each) for each in after.fulfilled if each not in position.fulfilled],
    }
    events = [Event("wrote", seat, data)]
    if after.turn is None:
        ending = {"winners": list(after.leaders), "points": after.points}
        events += [Event("ended", data=ending, weight=Weight.HEADLINE), _look_back(after)]
    return Step(after, tuple(events))


def _check(position: Position, seat: Seat, move: Move) -> None:
    name = position.grid.name
    if seat != position.turn:
        raise IllegalMove(said("games.over" if position.turn is None else "games.not_your_turn"))
    if (held := position.cells[move.cell]) is not None:
        empty = [name(cell) for cell in position.empty]
        raise IllegalMove(said("prophecies.cell_full", cell=name(move.cell), number=held, empty=empty))
    for in_row, line in zip((True, False), position.lines_through(move.cell), strict=True):
        for cell in line:
            if position.cells[cell] == move.number != CROSS:
                reason = said("prophecies.twice", number=move.number, cell=name(cell), in_row=in_row)
                raise IllegalMove(reason, suggestions=position.lines_for(move.cell))


def _told(position: Position, prophecy: Prophecy) -> dict[str, Any]:
    cell = position.grid.name(prophecy.cell)
    return {"cell": cell, "number": prophecy.number, "seat": prophecy.seat, "in_row": prophecy.in_row}


def _look_back(end: Position) -> Event:
    if slip := turning_point(end):
        winner = end.leaders[0] if len(end.leaders) == 1 else None
        return Event("decided", slip.before.turn, slip.told(len(slip.before.moves) + 1, end.spell, winner))
    earned = {move: sum(each.number for each in end.fulfilled if each.cell == move.cell) for move in end.moves}
    # Of equals, the latest is named.
    best = max(reversed(end.moves), key=lambda move: earned[move] * (end.writers[move.cell] in end.leaders))
    data = {"turn": end.moves.index(best) + 1, "played": end.spell(best), "points": earned[best]}
    return Event("earned", end.writers[best.cell], data)
