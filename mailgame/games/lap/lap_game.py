"""LAP behind the Game interface."""

from collections.abc import Mapping, Sequence, Set
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mailgame.core.resources import GRAMMARS, TEMPLATES
from mailgame.core.said import Text, said
from mailgame.games import (
    Attempt,
    Choice,
    Decision,
    Event,
    Game,
    IllegalMove,
    Level,
    Option,
    Picture,
    Prompt,
    Result,
    Seat,
    SeatPlan,
    Setup,
    Sitter,
    Step,
    Timing,
    Typed,
    Usage,
)
from mailgame.games.grid import SIZE_PATTERN, Grid
from mailgame.games.interface import hint_at
from mailgame.games.lap import drawn_rows, lap_moves
from mailgame.games.lap.lap_state import Ask, Declare, Draw, Move, Seeker, State, View, view_of
from mailgame.games.lap.maps import (
    LARGE,
    LETTERS,
    SMALL,
    areas,
    map_of,
    quarters,
    random_map,
    regions_of,
    rows_of,
    unasked,
    wander,
)

_DECLARE = Usage("declare ROWS", said("lap.usage_declare"))


class Options(Struct, frozen=True):
    grid: Grid
    level: Level
    """How winding the computer's map is."""
    drawing: Draw | None
    """The host's."""


class Lap(Game[Options, State, Move, View]):
    name = "lap"
    title = "LAP"
    other_names = ("hidden map", "map game", "map one")
    blurb = said("lap.blurb")
    gist = said("lap.gist")
    resembles = ("battleships", "battleship", "minesweeper", "Stratego")
    templates = TEMPLATES / "lap"
    usages = (Usage("map: ROWS", said("lap.usage_map")), Usage("probe CELL-CELL", said("lap.usage_probe")), _DECLARE)
    options = (Option("size", said("lap.option_size"), pattern=SIZE_PATTERN),)
    keywords = frozenset({"map", "probe", "declare"})
    grave = frozenset({"declare"})
    phrases = GRAMMARS / "lap_phrases.toml"
    setup_keywords = frozenset({"map"})
    puzzle_columns = ("probes",)
    puzzle_scoring = said("lap.puzzle_scoring")
    state_type = State

    fold = staticmethod(drawn_rows.fold)
    terms = staticmethod(lap_moves.terms)
    guess = staticmethod(lap_moves.guess)
    apply = staticmethod(lap_moves.play)
    view = staticmethod(view_of)

    def parse_setup(self, setup: Setup) -> Options:
        grid = Grid.sized(setup.options.get("size", str(SMALL)))
        if grid is None or grid not in (SMALL, LARGE):
            raise IllegalMove(said("lap.bad_size", size=setup.options["size"]))
        drawing = lap_moves.read_drawing(grid, setup.lines["map"]) if "map" in setup.lines else None
        return Options(grid, setup.level or Level.MEDIUM, drawing)

    def seats(self, options: Options) -> SeatPlan:
        # Whoever draws a map wants someone to look for it.
        return SeatPlan(least=2 if options.drawing else 1, most=2)

    def describe_setup(self, options: Options, lead: bool) -> Sequence[Text]:
        return [said("lap.setup", side=options.grid.width)]

    def start(self, options: Options, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[State]:
        if len(sitters) == 1:
            return self.deal_puzzle(replace(options, drawing=None), rng, met)
        state = State(options.grid, (Seeker(), Seeker()))
        for seat, sitter in enumerate(sitters):
            if "map" in sitter.lines:
                state = self.apply(state, seat, lap_moves.read_drawing(state.grid, sitter.lines["map"]), rng).state
        return Step(state, (Event("began", data={"side": state.grid.width}),), reveals=True)

    def parse(self, typed: Typed, view: View) -> Move | None:
        return lap_moves.parse(typed.text, view)

    def spell(self, move: Move, view: View) -> str | None:
        return lap_moves.spell(view.grid, move)

    def timing(self, move: Move) -> Timing:
        return Timing.ANY_MAIL if isinstance(move, Draw) else Timing.DECISION

    def pending(self, state: State) -> Mapping[Seat, Decision]:
        return {
            seat: Decision("map" if state.must_draw(seat) else f"round {state.round}")
            for seat, seeker in enumerate(state.seekers)
            if not (state.over or seeker.sealed)
        }

    def result(self, state: State) -> Result | None:
        if not state.over:
            return None
        winners, seats = state.winners, range(len(state.seekers))
        is_drawn = len(seats) == 2 and not winners
        scores = {seat: 0.5 if is_drawn else float(seat in winners) for seat in seats}
        return Result({}, (), abandoned=True) if state.stopped else Result(scores, winners)

    def bot(self, view: View, level: Level, rng: Random) -> Move:
        if view.must_draw:
            return Draw(None)
        from mailgame.games.lap.lap_bot import choose  # It loads NumPy.

        return choose(view.grid, view.probes, level, rng)

    def why_never(self, move: Move, view: View) -> Text:
        if isinstance(move, Draw):  # A plan is played after the decision in hand, and by then a map is drawn.
            return said("lap.map_not_ahead")
        is_known = isinstance(move, Ask) and move.area not in unasked(view.grid, view.probes)
        return said("lap.asked_before") if is_known else ""

    def hint(self, view: View, rng: Random) -> Prompt | None:
        """The map is for the player to work out."""
        move = self.bot(view, Level.HARD, rng)
        return Prompt(said("lap.hint_enough")) if isinstance(move, Declare) else hint_at(self.spell(move, view))

    def stop(self, state: State) -> Step[State]:
        return Step(replace(state, stopped=not state.over), reveals=True)

    def deal_puzzle(self, options: Options, rng: Random, met: Set[str]) -> Step[State]:
        hidden = (options.drawing and options.drawing.drawn) or random_map(options.grid, rng, options.level)
        event = Event("hidden", data={"side": options.grid.width})
        return Step(State(options.grid, (Seeker(hidden),)), (event,), reveals=True)

    def attempt(self, view: View) -> Attempt:
        solved = State(view.grid, view.seekers).verdicts.get(view.seat or 0, False)
        return Attempt(solved, len(view.probes), {"probes": len(view.probes)})

    def solution(self, state: State) -> Text:
        return said("lap.solution", rows=rows_of(state.grid, state.seekers[0].target or ""))

    def redeal(self, state: State, seat: Seat | None, rng: Random) -> State:
        grid, seekers = state.grid, []
        for seeker, seen in zip(state.seekers, view_of(state, seat).seekers, strict=True):
            if seeker.target and not seen.target:
                *_, other = wander(grid, regions_of(seeker.target), rng, seeker.probes)
                seeker = replace(seeker, target=map_of(grid, other))
            if seeker.sealed and not seen.sealed:
                seeker = replace(seeker, sealed=Ask(rng.choice(list(areas(grid)))))
            seekers.append(seeker)
        return replace(state, seekers=tuple(seekers))

    def legal_moves(self, view: View) -> Sequence[str]:
        """The maps are examples."""
        example = quarters(view.grid)
        moves: list[Move] = [Draw(None), Draw(example)] if view.must_draw else []
        if view.may_ask:
            moves = [*map(Ask, unasked(view.grid, view.probes)), Declare(example)]
        return [lap_moves.spell(view.grid, move) for move in moves]

    def prompt(self, view: View) -> Prompt:
        grid = view.grid
        if view.must_draw:
            text = said("lap.ask_map", side=grid.width, example=lap_moves.spell(grid, Draw(quarters(grid))))
            return Prompt(text, (Choice("map: random"),), call=said("lap.call_map"))
        if not view.may_ask:
            return Prompt()
        lines = [lap_moves.spell(grid, Ask(area)) for area in unasked(grid, view.probes) if area.is_smallest(grid)]
        text = said("lap.ask_probe", any_size=grid == SMALL)
        return Prompt(text, tuple(map(Choice, lines)), (_DECLARE,), call=said("games.your_turn"))

    def picture(self, view: View, names: Sequence[str]) -> Picture | None:
        from mailgame.games.lap.lap_picture import draw

        return draw(view, names)

    def summary(self, view: View, labels: Sequence[str]) -> dict[str, Any]:
        grid = view.grid
        drawers = labels[::-1] if view.seekers[1:] else ["computer"]
        return {
            "size": str(grid),
            "probes": [
                {"area": probe.area.name(grid), "counts": dict(zip(LETTERS, probe.counts, strict=True))}
                for probe in view.probes
            ],
            "maps": {
                drawer: rows_of(grid, seeker.target)
                for drawer, seeker in zip(drawers, view.seekers, strict=False)
                if seeker.target
            },
        }
