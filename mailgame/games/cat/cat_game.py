"""Cat in the Box behind the Game interface."""

from collections.abc import Mapping, Sequence, Set
from random import Random
from types import MappingProxyType
from typing import Any

from mailgame.core.resources import GRAMMARS, TEMPLATES
from mailgame.core.said import Text, said
from mailgame.games import (
    Absence,
    Decision,
    Game,
    Handover,
    IllegalMove,
    Level,
    Option,
    Picture,
    Result,
    Seat,
    SeatPlan,
    Setup,
    Sitter,
    Step,
    Usage,
)
from mailgame.games.cat import cat_parsing, cat_rules, legality
from mailgame.games.cat.cat_state import Discard, Move, Phase, Predict, State, View
from mailgame.games.cat.table import SIZES

MOST_ROUNDS = 20
_ROUNDS = {"full": None} | {str(count): count for count in range(1, MOST_ROUNDS + 1)}


class Cat(Game[int | None, State, Move, View]):
    name = "cat"
    title = "Cat in the Box"
    blurb = said("cat.blurb")
    gist = said("cat.gist")
    resembles = (
        "cards",
        "card game",
        "card games",
        "whist",
        "bridge",
        "hearts",
        "spades",
        "euchre",
        "rummy",
        "poker",
        "Uno",
    )
    other_names = ("cat in a box", "card game", "card one", "cat game")
    templates = TEMPLATES / "cat"
    usages = (
        Usage("discard RANK", said("cat.usage_discard")),
        Usage("predict TRICKS", said("cat.usage_predict")),
        Usage("COLOUR RANK", said("cat.usage_play")),
    )
    options = (
        Option("rounds", said("cat.option_rounds", most=MOST_ROUNDS)),
        Option("full", said("cat.option_full"), switch=True),
    )
    keywords = frozenset({"discard", "predict", "play"})
    told_moves = MappingProxyType({"played": "{card}", "predicted": "predict {tricks}"})
    phrases = GRAMMARS / "cat_phrases.toml"
    state_type = State

    terms = staticmethod(cat_parsing.terms)
    parse = staticmethod(cat_parsing.read)
    holds = staticmethod(cat_parsing.is_led)
    legal_moves = staticmethod(legality.legal_moves)
    prompt = staticmethod(legality.prompt)
    can_wait = staticmethod(legality.can_wait)
    why_never = staticmethod(legality.why_never)
    apply = staticmethod(cat_rules.apply)
    stop = staticmethod(cat_rules.stop)
    redeal = staticmethod(cat_rules.redeal)

    def parse_setup(self, setup: Setup) -> int | None:
        """The number of rounds. None is one for each player."""
        full = setup.options.get("full") == "yes"
        rounds = setup.options.get("rounds", "full" if full else "1").lower()
        if rounds not in _ROUNDS:
            raise IllegalMove(said("cat.bad_rounds", most=MOST_ROUNDS))
        if full and rounds != "full":
            raise IllegalMove(said("cat.full_and_rounds", rounds=rounds))
        return _ROUNDS[rounds]

    def seats(self, options: int | None) -> SeatPlan:
        return SeatPlan(least=min(SIZES), most=max(SIZES), bots_when_alone=2)

    def describe_setup(self, options: int | None, lead: bool) -> Sequence[Text]:
        return (said("cat.length", rounds=options),)

    def start(self, options: int | None, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[State]:
        return cat_rules.deal(len(sitters), options or len(sitters), rng)

    def spell(self, move: Move, view: View) -> str | None:
        if isinstance(move, Discard):
            return f"discard {move.rank}" + ("" if move.prediction is None else f" predict {move.prediction}")
        return f"predict {move.tricks}" if isinstance(move, Predict) else str(move)

    def pending(self, state: State) -> Mapping[Seat, Decision]:
        view = state.view(None)
        return dict.fromkeys(view.waiting_for, Decision(f"{view.round} {view.phase} {len(view.table.tokens)}"))

    def result(self, state: State) -> Result | None:
        view = state.view(None)
        if view.phase is not Phase.OVER:
            return None
        return Result(dict(self.scores(view)), view.winners, abandoned=state.stopped)

    def bot(self, view: View, level: Level, rng: Random) -> Move:
        from mailgame.games.cat.cat_bot import choose

        return choose(view, level, rng)

    def absent(self, state: State, seat: Seat, why: Absence, rng: Random) -> Step[State]:
        return Step(state, handover=Handover.FORFEIT if state.table.seats == 2 else Handover.BOT)

    def view(self, state: State, seat: Seat | None) -> View:
        return state.view(seat)

    def picture(self, view: View, names: Sequence[str]) -> Picture | None:
        from mailgame.games.cat.cat_picture import draw

        return draw(view, names)

    def scores(self, view: View) -> Mapping[Seat, float]:
        return dict(enumerate(view.totals))

    def summary(self, view: View, labels: Sequence[str]) -> dict[str, Any]:
        table = view.table
        summary: dict[str, Any] = {
            "round": view.round,
            "rounds": view.rounds,
            "phase": view.phase.value,
            "tricks": dict(zip(labels, table.tricks, strict=True)),
            "predictions": dict(zip(labels, table.predictions, strict=True)),
            "voids": {label: list(map(str, voids)) for label, voids in zip(labels, table.voids, strict=True)},
            "tokens": {str(cell): labels[seat] for cell, seat in table.owners.items()},
            "blocked": [str(cell) for cell in table.blocked],
            "trick": [str(token.cell) for token in table.trick],
            "paradox": table.paradox and {"by": labels[table.paradox.seat], "hand": list(table.paradox.hand)},
        }
        if view.hand:
            summary |= {"hand": list(view.hand.cards), "discard": view.hand.discard}
        return summary
