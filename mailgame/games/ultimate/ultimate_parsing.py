"""From a typed line to a move."""

from lark import Token, Transformer

from mailgame.core.phrasing import DIGIT_WORDS
from mailgame.core.resources import GRAMMARS
from mailgame.core.said import said
from mailgame.games import IllegalMove, MoveGrammar
from mailgame.games.ultimate.ultimate_rules import NUMBERS, OPEN, WHEREVER, Move, Position

_STEPS_FROM_THE_MIDDLE = {"top": -3, "upper": -3, "bottom": 3, "lower": 3, "left": -1, "right": 1}


def _numbers(token: Token) -> list[int]:
    """All that it may name, the likeliest first."""
    if token[-1].isdigit():
        return [int(token[-1])]
    if named := [number for number in NUMBERS if token.endswith(DIGIT_WORDS[number]) and token.type != "EDGE"]:
        return named
    step = sum(_STEPS_FROM_THE_MIDDLE.get(word, 0) for word in token.replace("-", " ").split())
    along = 3 // abs(step) if token.type == "EDGE" else 0
    return list(dict.fromkeys((5 + step, 5 + step - along, 5 + step + along)))


class _Places(Transformer[Token, tuple[int | None, list[int]]]):
    def within(self, tokens: list[Token]) -> Token:
        return tokens[0].update(type="BOARD")

    def start(self, tokens: list[Token]) -> tuple[int | None, list[int]]:
        """The board, if one is named, and the boxes that may be meant."""
        first, *others = sorted(tokens, key=lambda token: token.type != "BOARD")
        return (_numbers(first)[0], _numbers(others[0])) if others else (None, _numbers(first))


GRAMMAR: MoveGrammar[tuple[int | None, list[int]]] = MoveGrammar(GRAMMARS / "ultimate.lark", _Places())


def parse(text: str, position: Position, *, is_ahead: bool) -> Move | None:
    found = GRAMMAR.parse(text)
    # "Right" is chat, and out of turn so is "top".
    if found is None or (text.isalpha() and found[1][1:] and (is_ahead or text == "right")):
        return None
    board, boxes = found
    boards = position.playable if board is None else [board]
    if 0 in (board, *boxes):
        raise IllegalMove(said("ultimate.no_zero"))
    if is_ahead and board is None and len(boxes) == 1:
        return Move(WHEREVER, boxes[0])
    if len(boards) == len(boxes) == 1:
        return Move(boards[0], boxes[0])
    if not boards:
        raise IllegalMove(said("games.over"))
    lines = [str(Move(each, box)) for each in boards for box in boxes if position.mark(each, box) == OPEN]
    raise IllegalMove(said("ultimate.board_wanted" if boards[1:] else "ultimate.box_wanted"), suggestions=lines[:9])
