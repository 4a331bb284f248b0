"""From a typed line to a move."""

from typing import TYPE_CHECKING

from mailgame.core.phrasing import DIGIT_WORDS
from mailgame.core.said import said
from mailgame.games import IllegalMove
from mailgame.games.move_grammar import FlatGrammar
from mailgame.games.ultimate.ultimate_rules import NUMBERS, OPEN, WHEREVER, Move, Position

if TYPE_CHECKING:
    from lark import Token

_GRAMMAR = FlatGrammar("ultimate")
_STEPS_FROM_THE_MIDDLE = {"top": -3, "upper": -3, "bottom": 3, "lower": 3, "left": -1, "right": 1}


def _numbers(token: "Token") -> list[int]:
    """All that it may name, the likeliest first."""
    if token[-1].isdigit():
        return [int(token[-1])]
    if named := [number for number in NUMBERS if token.endswith(DIGIT_WORDS[number]) and token.type != "EDGE"]:
        return named
    step = sum(_STEPS_FROM_THE_MIDDLE.get(word, 0) for word in token.replace("-", " ").split())
    along = 3 // abs(step) if token.type == "EDGE" else 0
    return list(dict.fromkeys((5 + step, 5 + step - along, 5 + step + along)))


def places(text: str) -> tuple[int | None, list[int]] | None:
    """The board, if one is named, and the boxes that may be meant."""
    match _GRAMMAR.read(text):
        case _, [box]:
            return None, _numbers(box)
        case rule, [first, second]:
            board, box = (second, first) if rule == "within" or second.type == "BOARD" else (first, second)
            return _numbers(board)[0], _numbers(box)
    return None


def parse(text: str, position: Position, *, is_ahead: bool) -> Move | None:
    found = places(text)
    # "Right" is chat, and out of turn so is "top".
    if found is None or (text.isalpha() and found[1][1:] and (is_ahead or text == "right")):
        return None
    board, boxes = found
    boards = position.playable if board is None else [board]
    if 0 in (board, *boxes):
        raise IllegalMove(said("ultimate.no_zero"))
    if is_ahead and board is None and len(boxes) == 1:
        return Move(WHEREVER, boxes[0])
    is_wrong_board = board is not None and board not in position.playable and not is_ahead  # whichever box was meant
    if len(boards) == len(boxes) == 1 or is_wrong_board:
        return Move(boards[0], boxes[0])
    if not boards:
        raise IllegalMove(said("games.over"))
    lines = [str(Move(each, box)) for each in boards for box in boxes if position.mark(each, box) == OPEN]
    raise IllegalMove(said("ultimate.board_wanted" if boards[1:] else "ultimate.box_wanted"), suggestions=lines[:9])
