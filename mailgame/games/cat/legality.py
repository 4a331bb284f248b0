"""What a seat is asked for, and the rule that any other move breaks. It works from the view, so nothing can leak."""

from mailgame.core.said import Text, said
from mailgame.games import Choice, IllegalMove, Prompt
from mailgame.games.cat.cat_state import Discard, Move, Phase, Predict, View
from mailgame.games.cat.table import DUEL_LIMIT, Cell, Table


def legal_moves(view: View) -> list[str]:
    if not view.must_act:
        return []
    if view.phase is Phase.DISCARD:
        return [f"discard {rank}" for rank in sorted(set(view.cards))]
    if view.phase is Phase.PREDICT:
        return prediction_lines(view)
    return [str(cell) for cell in view.plays]


def prediction_lines(view: View) -> list[str]:
    return [f"predict {tricks}" for tricks in view.table.size.predictions if view.may_predict]


def check(view: View, move: Move) -> None:
    """Raise IllegalMove, with the rule and the moves that are open, unless the seat may make this move."""
    if view.phase is Phase.OVER:
        raise IllegalMove(said("games.over"))
    match move:
        case Discard():
            fault = _holding_fault(view, move.rank) if view.seat in view.to_discard else said("cat.already_discarded")
            if not fault and move.prediction in view.table.size.predictions:
                fault = _prediction_fault(view, move.prediction)
        case Predict():
            fault = _prediction_fault(view, move.tricks)
        case Cell():
            fault = _play_fault(view, move)
    if fault:
        wanted = prediction_lines(view) if isinstance(move, Predict) else []
        raise IllegalMove(fault, suggestions=wanted or legal_moves(view))


def can_wait(move: Move, view: View) -> bool:
    """Discards and predictions are taken early anyway, so only a card has to wait."""
    table = view.table
    if not isinstance(move, Cell) or view.seat is None or move.colour in table.voids[view.seat]:
        return False
    return move.rank in view.cards and move not in table.owners and move not in table.blocked


def why_never(move: Move, view: View) -> Text:
    size = view.table.size
    if not isinstance(move, Predict) and not 1 <= move.rank <= size.ranks:
        return said("cat.no_such_rank", most=size.ranks)
    tricks = move.tricks if isinstance(move, Predict) else move.prediction if isinstance(move, Discard) else None
    return "" if tricks is None else _never_predicted(view, tricks)


def _prediction_fault(view: View, tricks: int) -> Text:
    if view.table.size.predictions and not view.may_predict:
        return said("cat.already_predicted")
    return _never_predicted(view, tricks)


def _never_predicted(view: View, tricks: int) -> Text:
    allowed = view.table.size.predictions
    if not allowed:
        return said("cat.no_predictions", limit=DUEL_LIMIT)
    return "" if tricks in allowed else said("cat.bad_prediction", players=view.table.seats, tricks=allowed)


def _play_fault(view: View, cell: Cell) -> Text:
    table = view.table
    if cell in view.plays:
        return ""
    if view.phase is Phase.DISCARD:
        return said("cat.discards_first")
    if view.phase is Phase.PREDICT:
        return said("cat.predictions_first")
    if not view.must_act:
        return said("cat.not_your_turn")
    if cell.rank not in view.cards:
        return _holding_fault(view, cell.rank)
    if cell in table.owners:
        return said("cat.cell_taken", cell=cell)
    if cell in table.blocked:
        return said("cat.cell_blocked", cell=cell)
    if cell.colour in table.voids[table.player]:
        return said("cat.void", colour=cell.colour)
    return said("cat.red_not_led")


def _holding_fault(view: View, rank: int) -> Text:
    return "" if rank in view.cards else said("cat.not_in_hand", rank=rank, hand=view.cards)


def prompt(view: View) -> Prompt:
    table = view.table
    predictions = tuple(map(Choice, prediction_lines(view)))
    may_predict = predictions and view.hand and view.hand.prediction is None
    if not view.must_act:
        return Prompt(said("cat.may_predict"), predictions) if may_predict else Prompt()
    if view.phase is Phase.DISCARD:
        text = said("cat.ask_discard", tricks=table.size.predictions if may_predict else ())
        return Prompt(text, tuple(map(Choice, legal_moves(view))), call=said("cat.call_discard"))
    if view.phase is Phase.PREDICT:
        return Prompt(said("cat.ask_prediction"), predictions, call=said("cat.call_prediction"))
    # Plays that follow the lead come first.
    plays = sorted(view.plays, key=lambda cell: cell.colour != table.led)
    choices = tuple(Choice(str(cell), _note(table, cell), cell.colour.value) for cell in plays)
    if table.led is None:
        return Prompt(said("cat.ask_lead"), choices, call=said("cat.call_lead"))
    text = said("cat.ask_card", colour=table.led, best=table.best(table.trick).cell)
    return Prompt(text, choices, call=said("games.your_turn"))


def _note(table: Table, cell: Cell) -> Text:
    void = table.void_declared_by(cell)
    return said("cat.declares_void", colour=void) if void else ""
