"""From a typed line to a move."""

import re
from difflib import get_close_matches

from mailgame.core.patterns import lazy
from mailgame.core.phrasing import number_in
from mailgame.core.said import said
from mailgame.games import IllegalMove, Typed
from mailgame.games.cat.cat_state import Discard, Move, Phase, Predict, View
from mailgame.games.cat.legality import legal_moves, prediction_lines
from mailgame.games.cat.table import Cell, Colour
from mailgame.games.move_grammar import FlatGrammar

_GRAMMAR = FlatGrammar("cat")
_COLOURS = {colour[0]: colour for colour in Colour}
_LONGEST_PLAY = 30
_LED = lazy(r"(.+?)(?: is| was| gets)? (?:led|lead)|(?:the )?lead is (.+)")
_EXTREME = lazy(
    r"(?P<words>(?:my |the )?(?:(?P<low>lowest|smallest)|highest|biggest)(?: card| one| number)?)"
    r"(?: (?:in |as )?(?P<colour>red|blue|yellow|green))?"
)
_LONG_WORD = re.compile(r"[a-z]{3,8}")


def _card(text: str) -> Cell | None:
    rule, tokens = _GRAMMAR.read(text)
    if rule != "card":
        return None
    colour, rank = sorted(tokens, key=lambda token: token.type != "COLOUR")
    return Cell(_COLOURS[colour[0]], number_in(rank))


def read(typed: Typed, view: View) -> Move | None:
    match _GRAMMAR.read(typed.text):
        case "discard", numbers:
            return Discard(*map(number_in, numbers))
        case "predict", [tricks]:
            return Predict(number_in(tricks))
        # A number alone answers whatever the seat has been asked.
        case "bare_number", _ if not view.must_act:
            return None
        case "bare_number", [number] if view.phase is not Phase.PLAY:
            return Discard(int(number)) if view.phase is Phase.DISCARD else Predict(int(number))
        case "bare_number" | "half_card", [token]:
            part = _COLOURS[token[0]] if token.type == "COLOUR" else str(number_in(token))
            near = [line for line in legal_moves(view) if part in line.split()]
            raise IllegalMove(said("moves.half_card"), suggestions=near or legal_moves(view))
        case "coloured_discard", _:
            raise IllegalMove(said("moves.coloured_discard"), suggestions=legal_moves(view))
        case "empty_discard", _:
            raise IllegalMove(said("moves.empty_discard"), suggestions=legal_moves(view))
        case "empty_prediction", _:
            raise IllegalMove(said("moves.empty_prediction"), suggestions=prediction_lines(view))
        case "", _ if view.must_act and (meant := _respelt(typed.text)) in view.plays:
            raise IllegalMove(said("moves.colours"), suggestions=[str(meant)])
    return _card(typed.text)


def terms(text: str, view: View) -> dict[str, str]:
    """The rank of "my lowest card", or of "the highest blue" that can be played."""
    found = {}
    for each in _EXTREME.finditer(text):
        ranks = [cell.rank for cell in view.plays if each["colour"] in (None, cell.colour)]
        if ranks := ranks or ([] if each["colour"] else list(view.cards)):
            found[each["words"]] = str(min(ranks) if each["low"] else max(ranks))
    return found


def is_led(condition: str, view: View) -> bool | None:
    """Whether the trick was led as "blue is led", "blue 5 is led" or "I lead" says. None for any other words."""
    trick = view.table.trick
    if condition in ("i lead", "i am to lead"):
        return view.phase is Phase.PLAY and not trick
    found = _LED.fullmatch(condition)
    led = found[1] or found[2] if found else condition
    if led in tuple(Colour):
        return view.table.led == led
    card = _card(led) if found else None
    return bool(trick) and trick[0].cell == card if card else None


def _respelt(text: str) -> Cell | None:
    """What the line would be if each word that is nearly a colour were one."""

    def nearest(word: re.Match[str]) -> str:
        return next(iter(get_close_matches(word[0], list(Colour), n=1, cutoff=0.65)), word[0])

    return _card(_LONG_WORD.sub(nearest, text)) if len(text) <= _LONGEST_PLAY else None
