"""A bot scientist, which keeps the laws that fit the table and tries to split them evenly, and its hints."""

from difflib import SequenceMatcher
from random import Random

import numpy as np

from mailgame import laws
from mailgame.core.said import said
from mailgame.games import Choice, Level, Prompt
from mailgame.games.zendo import moves
from mailgame.games.zendo.moves import Move
from mailgame.games.zendo.zendo_state import Fate, Specimen, mark_word, said_outcome
from mailgame.games.zendo.zendo_view import View
from mailgame.laws.generator import Candidates
from mailgame.laws.generator.sample import sample

_EXPERIMENTS_WEIGHED = {Level.EASY: 12, Level.MEDIUM: 60, Level.HARD: 600}
# Shares of the weight that its favourite law must have. A conference asks everyone for a mail, so it waits for one.
_TO_PUBLISH = 0.35
_TO_PUBLISH_IN_A_PUZZLE = 0.75  # where a wrong theory costs as much as three experiments
_TO_CONFER = 0.04
_TO_PLAY_SAFE = 0.85
# Its experiments before it publishes in a race with people, who would otherwise lose on their first turn.
_HEAD_START = {Level.EASY: 6, Level.MEDIUM: 4, Level.HARD: 0}
_PATIENCE = 20
"""Rows of a puzzle's table, after which the laws that are left may be too alike for an experiment to part."""
_MOST_THEORIES = 12
"""It gives up after this many, so that it ends against a law that its own only come close to."""
_TO_BE_SURE = 0.6
"""The share of the weight at which one law stands out."""
_PAIRS_WEIGHED = 2000


def choose(view: View, level: Level, rng: Random) -> Move:
    candidates = _laws_in_play(view)
    if view.conference and view.asked == "conjecture":
        chance = candidates.chance(view.conference.specimen.text) if candidates else rng.random()
        return moves.Verdict(chance >= 0.5)
    if not candidates or sum(theory.seat == view.seat for theory in view.theories) >= _MOST_THEORIES:
        return moves.GiveUp()
    favourite, share = candidates.favourite()
    needed = _TO_PUBLISH_IN_A_PUZZLE if view.options.is_puzzle and len(view.table) < _PATIENCE else _TO_PUBLISH
    if view.may_publish and share >= needed and not _holds_back(view, level):
        return moves.Publish(str(favourite), favourite)
    if not view.may_experiment:
        return moves.Pass() if view.asked == "publish" else moves.GiveUp()
    confers = view.conference is None and not (view.grants or view.options.is_puzzle) and share >= _TO_CONFER
    experiment = _best_experiment(candidates, view, level, rng, safe=confers and share >= _TO_PLAY_SAFE)
    if experiment is None:
        return moves.GiveUp()
    if confers:
        return moves.Confer(Specimen(experiment), candidates.chance(experiment) >= 0.5)
    return moves.Experiment(Specimen(experiment))


def _laws_in_play(view: View) -> Candidates:
    options = view.options
    table = [(row.experiment, bool(row.succeeds)) for row in view.marked] + _implied(view)
    level = None if options.led or options.is_hosts_law else options.level.value
    return _untried(Candidates.fitting(options.world, table, level), view)


def _holds_back(view: View, level: Level) -> bool:
    races = any(other.active and not other.bot and other.seat != view.seat for other in view.scientists)
    return races and sum(row.seat == view.seat for row in view.table) < _HEAD_START[level]


def _implied(view: View) -> list[tuple[str, bool]]:
    """The server's counterexamples are as short as can be, so a refuted theory is right about all that is shorter."""
    short, length_of = sample(view.options.world), laws.world(view.options.world).length
    implied: dict[str, bool] = {}
    for theory in view.theories:
        if theory.refuted_by and theory.claim.law and not view.options.by_hand:
            length = length_of(view.table[theory.refuted_by - 1].experiment)
            marks = zip(short.experiments, short.batch.marks(theory.claim.law.tree).tolist(), strict=True)
            implied |= {experiment: succeeds for experiment, succeeds in marks if length_of(experiment) < length}
    return list(implied.items())


def _untried(candidates: Candidates, view: View) -> Candidates:
    """Less the theories that the universe has handed back, which no counterexample has ruled out."""
    for theory in view.theories:
        if theory.fate is Fate.RETURNED and theory.seat == view.seat and theory.claim.law:
            fingerprint = candidates.clauses.sample.fingerprint(theory.claim.law.tree)
            candidates = candidates.only(candidates.fingerprints != fingerprint)
    return candidates


def _best_experiment(candidates: Candidates, view: View, level: Level, rng: Random, *, safe: bool) -> str | None:
    """The most telling of a few new experiments; or, if `safe`, the one whose result is surest."""
    taken, experiments = view.taken, candidates.clauses.sample.experiments
    fresh = [index for index, experiment in enumerate(experiments) if experiment.casefold() not in taken]
    if not fresh:
        return None
    weighed = np.array(rng.sample(fresh, min(len(fresh), _EXPERIMENTS_WEIGHED[level])))
    lean = abs(candidates.chances(weighed) - 0.5)
    return experiments[int(weighed[lean.argmax() if safe else lean.argmin()])]


def nudge(view: View, rng: Random) -> Prompt | None:
    """A hint for a lone scientist. It never names a law."""
    candidates = _laws_in_play(view)
    if not candidates or not view.may_experiment:
        return None
    favourite, share = candidates.favourite()
    if share < _TO_BE_SURE:
        experiment = _best_experiment(candidates, view, Level.HARD, rng, safe=False)
        line = f"experiment {experiment}"
        return Prompt(said("zendo.hint_telling", experiment=experiment), (Choice(line),)) if experiment else None

    # Nothing shows a law so well as two experiments that are nearly alike, and that it tells apart.
    short, taken = candidates.clauses.sample, {row.experiment for row in view.table}
    marks = zip(short.experiments, short.batch.marks(favourite.tree).tolist(), strict=True)
    rows = view.latest()
    pairs = [(row, new) for new, mark in marks if new not in taken for row in rows if row.succeeds is (not mark)]
    if not pairs:
        return None
    weighed = rng.sample(pairs, min(len(pairs), _PAIRS_WEIGHED))
    row, new = max(weighed, key=lambda pair: SequenceMatcher(None, pair[0].experiment, pair[1]).ratio())
    outcome, expected = said_outcome(row.succeeds), said_outcome(not row.succeeds)
    text = said("zendo.hint_contrast", known=row.experiment, outcome=outcome, experiment=new, expected=expected)
    line = f"experiment {new}" if view.conference else f"conference {new} {mark_word(not row.succeeds)}"
    return Prompt(text, (Choice(line),))
