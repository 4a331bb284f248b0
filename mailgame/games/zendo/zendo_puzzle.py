"""Zendo as a puzzle: a lone scientist, who is scored by experiments and refuted theories."""

from collections.abc import Set
from random import Random

from msgspec.structs import replace

from mailgame.core.said import said
from mailgame.games import Attempt, IllegalMove, Sitter, Step
from mailgame.games.zendo import offers, sealing
from mailgame.games.zendo.zendo_state import REFUTATION_COST, Fate, Plan, Source, State
from mailgame.games.zendo.zendo_view import View


def deal(plan: Plan, rng: Random, met: Set[str]) -> Step[State]:
    if plan.options.by_hand:
        raise IllegalMove(said("zendo.puzzle_by_hand"))
    if plan.draft:
        raise IllegalMove(
            said("zendo.puzzle_law_unsure", text=plan.draft.text),
            details=offers.listing(plan.draft),
            suggestions=[f"law: {law}" for law in plan.draft.readings[: 1 if plan.draft.likeliest else None]],
        )
    if plan.options.led and plan.secret.law is None:
        raise IllegalMove(said("zendo.puzzle_lacks_law"))
    options = replace(plan.options, led=False, is_puzzle=True, is_hosts_law=plan.options.led)
    return sealing.start(replace(plan, options=options), [Sitter()], rng, met)


def attempt(view: View) -> Attempt:
    experiments = sum(row.seat == view.seat and row.source is not Source.COUNTEREXAMPLE for row in view.table)
    theories = [theory for theory in view.theories if theory.seat == view.seat and theory.fate is not Fate.RETURNED]
    refuted = [(theory.claim.text, view.table[theory.refuted_by - 1]) for theory in theories if theory.refuted_by]
    return Attempt(
        solved=view.seat is not None and view.winner == view.seat,
        score=experiments + REFUTATION_COST * len(refuted),
        columns={"experiments": experiments, "theories": len(theories)},
        notes=tuple(said("zendo.refuted_by", theory=text, fact=row.fact) for text, row in refuted),
    )
