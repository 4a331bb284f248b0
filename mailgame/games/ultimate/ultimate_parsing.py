"""From a typed line to a move."""

from typing import TYPE_CHECKING

from mailgame.core.patterns import lazy
from mailgame.core.phrasing import DIGIT_WORDS, number_in
from mailgame.core.said import said
from mailgame.games import IllegalMove
from mailgame.games.grid import Grid
from mailgame.games.grid_places import places_in, with_terms
from mailgame.games.move_grammar import FlatGrammar
from mailgame.games.ultimate.ultimate_rules import NUMBERS, OPEN, WHEREVER, Move, Position

if TYPE_CHECKING:
    from lark import Token

_GRAMMAR = FlatGrammar("ultimate")
_BOARDS = ("board", "grid", "section", "game", "big", "large")
_NUMBERED = lazy(
    r"\b(?:(big|large|small|little) (?:square |box )?|(board|grid|section|square|box|cell) )(?:number )?"
    rf"([1-9]|{'|'.join(DIGIT_WORDS[1:])})\b(?![-/.:]\w)"
)
_EDGES = {"top": [2, 1, 3], "bottom": [8, 7, 9], "left": [4, 1, 7], "right": [6, 3, 9]}


def _numbers(token: "Token") -> list[int]:
    """All that it may name, the likeliest first."""
    if token[-1].isdigit():
        return [int(token[-1])]
    return next(boxes for edge, boxes in _EDGES.items() if edge in token)


def places(text: str, position: Position) -> tuple[int | None, list[int]] | None:
    """The board, if one is named, and the boxes that may be meant."""
    match _GRAMMAR.read(with_terms(text, lambda words: terms(words, position))):
        case _, [box]:
            return None, _numbers(box)
        case rule, [first, second]:
            board, box = (second, first) if rule == "within" or second.type == "BOARD" else (first, second)
            return _numbers(board)[0], _numbers(box)
    return None


def terms(text: str, position: Position) -> dict[str, str]:
    found = [(each[0], each[1] or each[2], [number_in(each[3])]) for each in _NUMBERED.finditer(text)]
    described = places_in(text, Grid(3, 3), {str(number): number - 1 for number in NUMBERS})
    found += [(place.words, place.noun, [cell + 1 for cell in place.cells]) for place in described]
    if len(found) == 1 and position.playable[1:] and found[0][0].startswith(("very", "dead")):
        return {found[0][0]: "board 5 box 5"}
    return {
        words: f"{'board' if noun in _BOARDS else 'box'} {numbers[0]}" if len(numbers) == 1 else ""
        for words, noun, numbers in found
    }


def parse(text: str, position: Position, *, is_ahead: bool) -> Move | None:
    found = places(text, position)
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
