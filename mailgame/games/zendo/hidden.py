"""What one seat holds in private: erasing it for a player who is forgotten, and dealing it again for the tests."""

from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from mailgame.core.marks import ERASED
from mailgame.games import Event, Seat
from mailgame.games.zendo.zendo_state import Claim, Draft, Scientist, Secret, State

Worded = TypeVar("Worded", Claim, Draft, Secret)


def fields_of(event: Event, state: State, seat: Seat) -> tuple[str, ...]:
    if state.is_universe(seat):
        return ("law", "question")
    return ("theory",) if event.seat == seat else ()


def erase(state: State, seat: Seat) -> State:
    if state.is_universe(seat):
        draft = state.universe_draft
        return replace(state, secret=_erased(state.secret), universe_draft=draft and _erased(draft))
    return replace(
        state,
        scientists=tuple(_silenced(each) if each.seat == seat else each for each in state.scientists),
        theories=tuple(replace(t, claim=_erased(t.claim)) if t.seat == seat else t for t in state.theories),
    )


def _silenced(scientist: Scientist) -> Scientist:
    draft = scientist.draft
    return replace(scientist, draft=draft and _erased(draft), held=tuple(_erased(claim) for claim in scientist.held))


def _erased(worded: Worded) -> Worded:
    return replace(worded, text=ERASED) if worded.text else worded


def redeal(state: State, seat: Seat | None, rng: Random) -> State:
    if state.ending:
        return state
    if conference := state.conference:
        conjectures = {who: said if who == seat else rng.random() < 0.5 for who, said in conference.conjectures.items()}
        state = replace(state, conference=replace(conference, conjectures=conjectures))
    scientists = tuple(
        scientist
        if scientist.seat == seat
        else replace(scientist, draft=None, checked=(), held=tuple(Claim("another theory") for _ in scientist.held))
        for scientist in state.scientists
    )
    if not state.is_universe(seat):
        state = replace(state, secret=_other_secret(state, rng), universe_draft=None, draft_examples=Secret())
    return replace(state, scientists=scientists)


@lru_cache(maxsize=1)  # A table is dealt again for each of its readers in turn.
def _fitting(world: str, table: tuple[tuple[str, bool], ...]) -> Any:
    from mailgame.laws.generator import Candidates

    return Candidates.fitting(world, table)


def _other_secret(state: State, rng: Random) -> Secret:
    secret = state.secret
    if secret.law is None:
        return replace(secret, text=f"secret law {rng.getrandbits(32)}") if secret.text else secret
    fitting = _fitting(secret.law.world, tuple((row.experiment, bool(row.succeeds)) for row in state.table))
    if not fitting:
        return secret
    law = fitting.law(rng.randrange(len(fitting.first)))
    return replace(secret, text=str(law), law=law)
