"""Other secrets behind the same view, for the test that no seat can see one."""

from functools import lru_cache
from random import Random

from msgspec.structs import replace

from mailgame.games import Seat
from mailgame.games.zendo.zendo_state import Claim, Secret, State
from mailgame.laws.generator import Candidates

# A table is dealt again for each of its readers in turn.
_fitting = lru_cache(maxsize=1)(Candidates.fitting)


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


def _other_secret(state: State, rng: Random) -> Secret:
    secret = state.secret
    if secret.law is None:
        return replace(secret, text=f"secret law {rng.getrandbits(32)}") if secret.text else secret
    fitting = _fitting(secret.law.world, tuple((row.experiment, bool(row.succeeds)) for row in state.table))
    if not fitting:
        return secret
    law = fitting.law(rng.randrange(len(fitting.first)))
    return replace(secret, text=str(law), law=law)
