"""From a typed line to a move."""

from lark import Token, Transformer

from mailgame.core.phrasing import DIGIT_WORDS
from mailgame.core.resources import GRAMMARS
from mailgame.core.said import said
from mailgame.games import IllegalMove, MoveGrammar
from mailgame.games.grid import Grid
from mailgame.games.prophecies.prophecies_rules import CROSS, Move, Position


class _Parts(Transformer[Token, dict[str, str]]):
    def start(self, tokens: list[Token]) -> dict[str, str]:
        return {token.type: str(token) for token in tokens}


GRAMMAR: MoveGrammar[dict[str, str]] = MoveGrammar(GRAMMARS / "prophecies.lark", _Parts())


def parse(text: str, position: Position) -> Move | None:
    parts = GRAMMAR.parse(text)
    if parts is None:
        return None
    name = _cell_name(parts, position.grid)
    if parts.keys().isdisjoint(("NUMBER", "CROSS", "BLOCK")) and (
        name not in map(position.grid.name, position.empty) or text.startswith("a ")
    ):
        return None
    cell = position.grid.named(name)
    if "CROSS" in parts or ("BLOCK" in parts and "NUMBER" not in parts):
        return Move(cell, CROSS)
    number = _number(parts.get("NUMBER", "0"))
    if number not in position.numbers:
        lines = [position.spell(move) for move in position.legal_moves() if move.cell == cell]
        raise IllegalMove(said("prophecies.no_such_number", most=position.numbers[-1]), suggestions=lines)
    return Move(cell, number)


def _number(typed: str) -> int:
    return DIGIT_WORDS.index(typed) if typed in DIGIT_WORDS else int(typed)


def _cell_name(parts: dict[str, str], grid: Grid) -> str:
    if corner := parts.get("CORNER"):
        return grid.name(grid.rows[-("bottom" in corner)][-("right" in corner)])
    if cell := parts.get("CELL"):
        return cell if cell[0].isalpha() else cell[::-1]
    if cell := parts.get("SPELT_CELL"):
        return f"{cell[0]}{_number(cell[1:].strip(' -'))}"
    return parts["COLUMN"][-1] + parts["ROW"].split()[-1]
