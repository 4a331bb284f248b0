"""The course of a game: dealing, each kind of move, and all that then happens by itself."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from mailgame.games import Event, Seat, Step, Weight
from mailgame.games.cat.cat_state import Discard, Hand, Move, Phase, Predict, State
from mailgame.games.cat.legality import check
from mailgame.games.cat.table import COPIES, SIZES, Cell, Colour, Paradox, Table, Token

_TURNED_UP = 3
_BLOCKING_ORDER = (Colour.GREEN, Colour.YELLOW, Colour.BLUE)
_REDEALS = 50


def deal(seats: int, rounds: int, rng: Random, past: tuple[Table, ...] = ()) -> Step[State]:
    size = SIZES[seats]
    deck = [rank for rank in range(1, size.ranks + 1) for _ in range(COPIES)]
    rng.shuffle(deck)
    hands = tuple(Hand(_draw(deck, size.dealt)) for _ in range(seats))
    # Only a game for two leaves any cards over.
    table = Table(seats, len(past) % seats, (None,) * seats, blocked=blocked_by(deck[:_TURNED_UP]))
    news = {"round": len(past) + 1, "rounds": rounds, "blocked": [str(cell) for cell in table.blocked]}
    events = [Event("dealt", table.first, news)]
    events += [_private("hand", seat, cards=list(hand.cards)) for seat, hand in enumerate(hands)]
    return Step(State(rounds, table, hands, past), tuple(events), reveals=True)


def blocked_by(turned_up: Sequence[int]) -> tuple[Cell, ...]:
    copies = sorted(Counter(turned_up).items())
    return tuple(Cell(colour, rank) for rank, count in copies for colour in _BLOCKING_ORDER[:count])


def apply(state: State, seat: Seat, move: Move, rng: Random) -> Step[State]:
    check(state.view(seat), move)
    game = _Unfolding(state, rng)
    match move:
        case Discard():
            game.discard(seat, move.rank)
            allowed = state.table.size.predictions
            if move.prediction in allowed:
                game.predict(seat, move.prediction)
            elif move.prediction is not None:  # Were both refused, a corrected number would be taken for the discard.
                game.events.append(_private("mispredicted", seat, Weight.NEWS, allowed=list(allowed)))
        case Predict():
            game.predict(seat, move.tricks)
        case Cell():
            game.play(seat, move)
    game.run_on()
    # Every card counts as a revelation. Otherwise a refused `preview` would tell that the next play is forced.
    reveals = not isinstance(move, Predict) or any(event.seat != seat for event in game.events)
    return Step(game.state, tuple(game.events), reveals=reveals)


def stop(state: State) -> Step[State]:
    if state.view(None).phase is Phase.OVER:
        return Step(state)
    hands = [{"cards": list(hand.cards), "discard": hand.discard} for hand in state.hands]
    event = Event("exposed", data={"hands": hands}, weight=Weight.ASIDE)
    return Step(replace(state, stopped=True), (event,), reveals=True)


def redeal(state: State, seat: Seat | None, rng: Random) -> State:
    """Shuffle the cards and the waiting predictions that `seat` has not seen."""
    view, table = state.view(seat), state.table
    if state.stopped:
        return state
    for _ in range(_REDEALS):
        deck = view.unseen
        rng.shuffle(deck)
        hands = tuple(
            hand
            if other == seat
            else Hand(
                hand.cards if table.caused_paradox(other) else _draw(deck, len(hand.cards)),
                hand.discard and deck.pop(),
                hand.prediction and rng.choice(table.size.predictions),
            )
            for other, hand in enumerate(state.hands)
        )
        # A player who is being waited for must have a choice.
        if view.phase is not Phase.PLAY or len(table.plays(hands[table.player].cards)) > 1:
            return replace(state, hands=hands)
    return state


def _draw(deck: list[int], count: int) -> tuple[int, ...]:
    return tuple(sorted(deck.pop() for _ in range(count)))


def _private(kind: str, seat: Seat, weight: Weight = Weight.ASIDE, **data: Any) -> Event:
    return Event(kind, seat, data, visible_to=(seat,), weight=weight)


class _Unfolding:
    """A state on its way through one legal move, with the events so far."""

    def __init__(self, state: State, rng: Random) -> None:
        self.state = state
        self.events: list[Event] = []
        self._rng = rng

    def discard(self, seat: Seat, rank: int) -> None:
        self._change_hand(seat, cards=self._without(seat, rank), discard=rank)
        self.events.append(_private("discarded", seat, Weight.NEWS, rank=rank))
        if all(hand.discard for hand in self.state.hands):
            self.events.append(Event("all_discarded", weight=Weight.ASIDE))

    def predict(self, seat: Seat, tricks: int) -> None:
        self._change_hand(seat, prediction=tricks)
        view = self.state.view(seat)
        if not (view.phase is Phase.PREDICT and view.must_act):
            self.events.append(_private("prediction_waits", seat, Weight.NEWS, tricks=tricks))

    def play(self, seat: Seat, cell: Cell) -> None:
        before = self.state.table
        void = before.void_declared_by(cell)
        self._change_hand(seat, cards=self._without(seat, cell.rank))
        self._change_table(tokens=(*before.tokens, Token(seat, cell)))
        news = {"card": str(cell), "leads": not before.trick, "void": void and void.value}
        self.events.append(Event("played", seat, news))

    def run_on(self) -> None:
        """Do all that needs nobody's choice."""
        self._announce_predictions()
        self._award_trick()
        while self.state.view(None).phase is Phase.PLAY:
            seat = self.state.table.player
            cards = self.state.hands[seat].cards
            plays = self.state.table.plays(cards)
            if len(plays) > 1:
                return
            if plays:
                self.play(seat, plays[0])
                self.events.append(_private("forced", seat, card=str(plays[0])))
                self._award_trick()
            else:
                self._change_table(paradox=Paradox(seat, cards))
                self.events.append(Event("paradox", seat, {"cards": list(cards)}))
        if self.state.table.ended:
            self._end_round()

    def _announce_predictions(self) -> None:
        while (view := self.state.view(None)).phase is Phase.PREDICT:
            (seat,) = view.waiting_for
            tricks = self.state.hands[seat].prediction
            if tricks is None:
                return
            self._change_hand(seat, prediction=None)
            made = view.table.predictions
            self._change_table(predictions=(*made[:seat], tricks, *made[seat + 1 :]))
            self.events.append(Event("predicted", seat, {"tricks": tricks}))

    def _award_trick(self) -> None:
        table = self.state.table
        if table.taken and not table.trick:
            best = table.best(table.taken[-1])
            self.events.append(Event("took", best.seat, {"trick": len(table.taken), "card": str(best.cell)}))

    def _end_round(self) -> None:
        state, view = self.state, self.state.view(None)
        table = state.table
        rows = [
            {
                "tricks": table.tricks[seat],
                "prediction": table.predictions[seat],
                "paradox": table.caused_paradox(seat),
                "bonus": table.bonus(seat),
                "points": table.points(seat),
            }
            for seat in range(table.seats)
        ]
        news = {"round": view.round, "rounds": state.rounds, "seats": rows}
        self.events.append(Event("scored", data=news, weight=Weight.HEADLINE))
        if view.round < state.rounds:
            dealt = deal(table.seats, state.rounds, self._rng, (*state.past, table))
            self.state = dealt.state
            self.events += dealt.events
            return
        total = max(view.totals)
        tie_broken = view.totals.count(total) > len(view.winners)
        news = {"winners": list(view.winners), "total": total, "tie_broken": tie_broken}
        self.events.append(Event("won", data=news, weight=Weight.HEADLINE))

    def _without(self, seat: Seat, rank: int) -> tuple[int, ...]:
        cards = list(self.state.hands[seat].cards)
        cards.remove(rank)
        return tuple(cards)

    def _change_hand(self, seat: Seat, **changes: Any) -> None:
        hands = list(self.state.hands)
        hands[seat] = replace(hands[seat], **changes)
        self.state = replace(self.state, hands=tuple(hands))

    def _change_table(self, **changes: Any) -> None:
        self.state = replace(self.state, table=replace(self.state.table, **changes))
