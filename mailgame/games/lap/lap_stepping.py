"""Playing a move: the rule that it breaks, or the state and the events that follow."""

from random import Random
from typing import Any

from msgspec.structs import replace

from mailgame.core.said import said
from mailgame.games import Event, IllegalMove, Seat, Step, Weight
from mailgame.games.lap.lap_parsing import spell
from mailgame.games.lap.lap_state import Ask, Declare, Draw, Move, State
from mailgame.games.lap.maps import answer, random_map, regions_of


def play(state: State, seat: Seat, move: Move, rng: Random) -> Step[State]:
    if state.over:
        raise IllegalMove(said("games.over"))
    if isinstance(move, Draw):
        return _draw(state, seat, move, rng)
    if state.must_draw(seat):
        raise IllegalMove(said("lap.draw_first"), suggestions=["map: random"])
    if state.seekers[seat].sealed:
        raise IllegalMove(said("lap.already_sealed"))
    state = _changed(state, seat, sealed=move)
    if all(seeker.sealed for seeker in state.seekers):
        return _open_the_seals(state)
    line = spell(state.grid, move) if isinstance(move, Ask) else None
    return Step(state, (Event("sealed", seat, {"line": line}, visible_to=(seat,)),), reveals=True)


def _draw(state: State, seat: Seat, move: Draw, rng: Random) -> Step[State]:
    is_alone = len(state.seekers) == 1
    if is_alone or state.round > 1:
        instead = [spell(state.grid, Declare(move.drawn))] if move.drawn else []
        raise IllegalMove(said("lap.map_fixed", alone=is_alone, drawn=bool(instead)), suggestions=instead)
    after = _changed(state, 1 - seat, target=move.drawn or random_map(state.grid, rng))
    event = Event("drew", seat, {"again": not state.must_draw(seat)}, visible_to=(seat,))
    return Step(after, (event,), reveals=True)


def _changed(state: State, seat: Seat, **changes: Any) -> State:
    seekers = list(state.seekers)
    seekers[seat] = replace(seekers[seat], **changes)
    return replace(state, seekers=tuple(seekers))


def _open_the_seals(state: State) -> Step[State]:
    grid, events = state.grid, []
    for seat, seeker in enumerate(state.seekers):
        assert seeker.target and seeker.sealed
        if isinstance(seeker.sealed, Declare):
            state = _changed(state, seat, sealed=None, declared=seeker.sealed.drawn)
            if state.seekers[1:]:
                events.append(Event("declared", seat, _verdict(state, seat)))
        else:
            probe = answer(grid, regions_of(seeker.target), seeker.sealed.area)
            state = _changed(state, seat, sealed=None, probes=(*seeker.probes, probe))
            data = {"area": probe.area.name(grid), "counts": list(probe.counts)}
            # Each is told of their own probe in words that open the mail, and of the other's in passing.
            events.append(Event("probed", seat, data, visible_to=(seat,)))
            events.append(Event("was_probed", seat, data, weight=Weight.ASIDE))
    return Step(state, (*events, _ending(state)) if state.over else tuple(events), reveals=True)


def _verdict(state: State, seat: Seat) -> dict[str, Any]:
    is_right = state.verdicts[seat]
    return {"right": is_right, "twin": is_right and bool(state.seekers[seat].astray)}


def _ending(state: State) -> Event:
    if state.seekers[1:]:
        ending = {"winners": list(state.winners), "found": any(state.verdicts.values())}
        return Event("ended", data=ending, weight=Weight.HEADLINE)
    from mailgame.games.lap.lap_bot import par

    (seeker,) = state.seekers
    data = {"probes": len(seeker.probes), "par": par(state.grid, seeker.target), **_verdict(state, 0)}
    return Event("solved" if state.winners else "failed", 0, data, weight=Weight.HEADLINE)
