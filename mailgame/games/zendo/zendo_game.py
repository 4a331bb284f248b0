"""Zendo, as the club sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from mailgame import laws
from mailgame.core.resources import GRAMMARS, TEMPLATES
from mailgame.core.said import Text, said
from mailgame.games import MOST_SEATS, Event, Game, Level, Option, Picture, Prompt, Result, SeatPlan, Setup, Step, Usage
from mailgame.games.planning import move_in
from mailgame.games.zendo import (
    hidden,
    moves,
    sealing,
    turns,
    zendo_parsing,
    zendo_prompts,
    zendo_puzzle,
    zendo_rules,
    zendo_view,
)
from mailgame.games.zendo.lab import Lab
from mailgame.games.zendo.moves import Move
from mailgame.games.zendo.specimens import ANYTHING
from mailgame.games.zendo.zendo_state import REFUTATION_COST, UNIVERSE, Ending, Plan, State, wording
from mailgame.games.zendo.zendo_view import View


class Zendo(Game[Plan, State, Move, View]):
    name = "zendo"
    title = "Zendo"
    blurb = said("zendo.blurb")
    usual_level = Level.EASY
    gist = said("zendo.gist")
    resembles = ("logic", "riddles", "Mastermind", "Cluedo", "twenty questions", "20 questions", "Guess Who")
    other_names = ("the game of science", "game of science", "science", "secret rule", "secret law")
    templates = TEMPLATES / "zendo"
    spoilers = dict.fromkeys(("published", "returned", "solved", "revealed", "report"), said("zendo.show_the_law"))
    usages = (
        Usage("experiment X", said("zendo.usage_experiment")),
        Usage("conference X [success|failure]", said("zendo.usage_conference")),
        Usage("success|failure", said("zendo.usage_verdict")),
        Usage("publish THEORY", said("zendo.usage_publish")),
        Usage("check THEORY", said("zendo.usage_check")),
        Usage("publish that", said("zendo.usage_publish_that")),
        Usage("yes|no", said("zendo.usage_yes")),
        Usage("reading N", said("zendo.usage_reading")),
        Usage("appeal", said("zendo.usage_appeal")),
        Usage("pass", said("zendo.usage_pass")),
        Usage("spoiler", said("zendo.usage_spoiler")),
        Usage("law: TEXT", said("zendo.usage_law")),
        Usage("correct", said("zendo.usage_correct")),
        Usage("refute X success|failure", said("zendo.usage_refute")),
        Usage("unclear QUESTION", said("zendo.usage_unclear")),
        Usage("remark X success|failure", said("zendo.usage_remark")),
    )
    setup_keywords = frozenset({"law", "succeeds", "fails"})
    keywords = frozenset(
        {"experiment", "conference", "conjecture", "publish", "check", "reading", "appeal", "pass", "spoiler"}
        | {"success", "failure", "correct", "refute", "unclear", "remark"}
        | setup_keywords
    )
    run_on = frozenset({"publish", "check", "law", "unclear"})
    role = "scientist"
    lead_role = "universe"
    takes_latecomers = True
    long_board = True
    told_moves = MappingProxyType(dict.fromkeys(("marked", "verdict"), "experiment {experiment}") | {"passed": "pass"})
    phrases = GRAMMARS / "zendo_phrases.toml"
    grave = frozenset({"correct", "spoiler", "appeal"})
    puzzle_columns = ("experiments", "theories")
    puzzle_scoring = said("zendo.puzzle_scoring", cost=REFUTATION_COST)
    state_type = State

    parse_setup = staticmethod(sealing.read_setup)
    answer_setup = staticmethod(sealing.answer_setup)
    parse = staticmethod(zendo_parsing.parse)
    terms = staticmethod(zendo_parsing.terms)
    guess = staticmethod(zendo_parsing.guess)
    timing = staticmethod(zendo_rules.timing)
    check_mail = staticmethod(zendo_rules.check_mail)
    why_never = staticmethod(zendo_rules.why_never)
    apply = staticmethod(zendo_rules.apply)
    pending = staticmethod(zendo_view.pending)
    view = staticmethod(zendo_view.view_of)
    absent = staticmethod(turns.absent)
    administer = staticmethod(turns.administer)
    erase = staticmethod(hidden.erase)
    free_text = staticmethod(hidden.fields_of)
    redeal = staticmethod(hidden.redeal)
    attempt = staticmethod(zendo_puzzle.attempt)
    legal_moves = staticmethod(zendo_prompts.legal_moves)
    prompt = staticmethod(zendo_prompts.prompt)
    describe_setup = staticmethod(sealing.describe)
    start = staticmethod(sealing.start)
    deal_puzzle = staticmethod(zendo_puzzle.deal)
    spell = staticmethod(moves.spell)

    @cached_property
    def options(self) -> tuple[Option, ...]:  # type: ignore[override]
        return (
            Option("world", said("zendo.option_world"), (*laws.world_names(), ANYTHING)),
            Option("order", said("zendo.option_order"), turns.ORDERS, settable=True),
            Option("marking", said("zendo.option_marking"), ("auto", "manual")),
        )

    def fault(self, options: Mapping[str, str]) -> str | None:
        world = options.get("world", ANYTHING)
        return None if world == ANYTHING else laws.world_fault(world)

    def seats(self, options: Plan) -> SeatPlan:
        led = options.options.led
        plan = SeatPlan(least=1, most=MOST_SEATS - led, led=led)
        if options.options.world == ANYTHING:
            return replace(plan, why_no_bots=said("zendo.no_bots"))
        return replace(plan, bots_when_alone=2 if led else 0)

    def default_options(self, players: int) -> dict[str, str]:
        return {"order": "free"} if players > turns.MOST_IN_TURNS else {}

    def takes_photos(self, view: View) -> bool:
        return view.options.world == ANYTHING

    def result(self, state: State) -> Result | None:
        if state.ending is None:
            return None
        winner = UNIVERSE if state.ending is Ending.UNSOLVED and state.options.led else state.winner
        winners = () if winner is None else (winner,)
        scores = dict.fromkeys((scientist.seat for scientist in state.scientists), 0.0) | dict.fromkeys(winners, 1.0)
        return Result(scores, winners, abandoned=state.ending not in (Ending.SOLVED, Ending.UNSOLVED))

    def bot(self, view: View, level: Level, rng: Random) -> Move:
        from mailgame.games.zendo import zendo_bot

        return zendo_bot.choose(view, level, rng)

    def hint(self, view: View, rng: Random) -> Prompt | None:
        from mailgame.games.zendo.zendo_bot import nudge

        return super().hint(view, rng) if view.asked == "conjecture" else nudge(view, rng)

    def harder(self, setup: Setup) -> Setup | None:
        """After the hardest level comes the next world."""
        if setup.level is not Level.HARD:
            return super().harder(setup)
        dealt = list(laws.WORLDS)
        later = dealt[dealt.index(self.parse_setup(setup).options.world) + 1 :]
        return replace(setup, options=setup.options | {"world": later[0]}, level=Level.EASY) if later else None

    def holds(self, condition: str, view: View) -> bool | None:
        """`0101 succeeds` or `0101 fails`, by the table. For the universe, `0101` holds while it waits for a mark."""
        if view.is_universe and isinstance(made := move_in(condition, self, view), moves.Experiment):
            return view.row_of(made.specimen.text) in view.unmarked
        typed, _, outcome = condition.rpartition(" ")
        move = move_in(f"experiment {typed}", self, view) if outcome in ("succeeds", "fails") else None
        if not isinstance(move, moves.Experiment):
            return None
        row = view.row_of(move.specimen.text)
        return row is not None and row.succeeds is (outcome == "succeeds")

    def can_wait(self, move: Move, view: View) -> bool:
        is_new = isinstance(move, moves.Experiment | moves.Confer) and not view.row_of(move.specimen.text)
        return is_new and view.in_turns and not view.is_universe

    def stop(self, state: State) -> Step[State]:
        lab = Lab(state, Random(0))  # ending leaves nothing to chance
        if not state.ending:
            lab.end(Ending.STOPPED)
        return lab.step()

    def solution(self, state: State) -> Text:
        return said("zendo.solution", law=state.secret.text, wording=wording(state.secret.text, state.secret.law))

    def with_news(self, view: View, events: Sequence[Event]) -> View:
        marks = (event for event in events if event.kind in ("marked", "verdict", "refuted", "remarked"))
        return replace(view, new=frozenset(event.data["number"] for event in marks))

    def figure(self, event: Event) -> Picture | None:
        if event.kind != "report" or len(event.data["remaining"]) < 2:
            return None
        from mailgame.games.zendo.report_chart import draw_report

        return draw_report(event.data)

    def picture(self, view: View, names: Sequence[str]) -> Picture | None:
        home = None if view.options.world == ANYTHING else laws.world(view.options.world)
        if not (home and home.is_pictured and view.table):
            return None
        from mailgame.games.zendo.zendo_picture import draw_table

        return draw_table(view, home)

    def summary(self, view: View, labels: Sequence[str]) -> dict[str, Any]:
        summary: dict[str, Any] = {
            "world": view.options.world,
            "table": [{"experiment": row.experiment, "succeeds": row.succeeds} for row in view.marked],
            "unmarked": [row.experiment for row in view.unmarked],
            "conference": view.conference.specimen.text if view.conference else None,
            "grants": {labels[scientist.seat]: scientist.grants for scientist in view.scientists},
        }
        return summary | ({"law": view.secret.text} if view.secret else {})
