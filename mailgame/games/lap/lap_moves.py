"""Reading a move and playing it: the rule that it breaks, or the state and the events that follow."""

import re
from contextlib import suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.games import Event, IllegalMove, Seat, Step, Weight
from mailgame.games.grid import Grid, cells_in
from mailgame.games.grid_places import with_terms
from mailgame.games.lap.described_areas import areas_in
from mailgame.games.lap.drawn_rows import looks_like_a_map, symbols_in
from mailgame.games.lap.lap_state import Ask, Declare, Draw, Move, State, View
from mailgame.games.lap.maps import LETTERS, Area, answer, areas, random_map, regions_of, rows_of
from mailgame.games.move_grammar import FlatGrammar

_GRAMMAR = FlatGrammar("lap")
_DESCRIBED = lazy(r"^(?:probe|ask)\b.*[a-z]{3}|^(?:rows|col)")


def parse(text: str, view: View) -> Move | None:
    grid = view.grid
    if _DESCRIBED.match(text):
        text = with_terms(text, lambda words: terms(words, view))
    match _GRAMMAR.read(text):
        case "probe", corners:
            return Ask(_area(grid, [grid.named(corner) for corner in corners]))
        case "declare", [rows]:
            return Declare(_read_map(grid, rows))
        case "draw", [rows] if rows.type != "RANDOM_MAP" or view.must_draw:
            return Draw(_read_map(grid, rows) if rows.type == "ROWS" else None)
    if not looks_like_a_map(text):
        return None
    drawn = _read_map(grid, text)
    if view.must_draw:
        return Draw(drawn)
    raise IllegalMove(said("lap.bare_map"), suggestions=[spell(grid, Declare(drawn))])


def terms(text: str, view: View) -> dict[str, str]:
    """Beside two corners, a description only repeats them."""
    return {} if len(re.findall(r"\b[a-h][1-8]\b", text)) > 1 else areas_in(text, view.grid)


def guess(line: str, view: View) -> str | None:
    """A map in a sentence, or the smallest probe that holds a cell which is named alone."""
    side = view.grid.width
    if view.may_ask and line.lower() in map(view.grid.name, view.grid.cells):
        return _smallest_at(view.grid, *divmod(view.grid.named(line.lower()), side))
    if rows := re.search(rf"\b\w{{{side}}}(?:[ /,]+\w{{{side}}}){{{side - 1}}}\b", line):
        with suppress(IllegalMove):
            return spell(view.grid, (Draw if view.must_draw else Declare)(_read_map(view.grid, rows[0].lower())))
    return "map: random" if view.must_draw and "random" in line.lower() else None


def read_drawing(grid: Grid, text: str) -> Draw:
    """What follows `map:`."""
    return Draw(None if text.lower() in ("random", "at random") else _read_map(grid, text))


def spell(grid: Grid, move: Move) -> str:
    if isinstance(move, Ask):
        return f"probe {move.area.name(grid)}"
    rows = "/".join(rows_of(grid, move.drawn)) if move.drawn else "random"
    return f"map: {rows}" if isinstance(move, Draw) else f"declare {rows}"


def _area(grid: Grid, corners: list[int]) -> Area:
    """From any two opposite corners."""
    side = grid.width
    rows, columns = [corner // side for corner in corners], [corner % side for corner in corners]
    area = Area(min(rows) * side + min(columns), max(rows) * side + max(columns))
    if area in areas(grid):
        return area
    is_thin = len(set(rows)) == 1 or len(set(columns)) == 1
    nearest = _smallest_at(grid, min(rows), min(columns))
    raise IllegalMove(said("lap.thin_probe" if is_thin else "lap.large_probe"), suggestions=[nearest])


def _smallest_at(grid: Grid, row: int, column: int) -> str:
    first = min(row, grid.width - 2) * grid.width + min(column, grid.width - 2)
    return spell(grid, Ask(Area(first, first + grid.width + 1)))


def _read_map(grid: Grid, text: str) -> str:
    """With its symbols, in their order, as A to D."""
    side, drawn = grid.width, symbols_in(text)
    parts = [
        row for part in re.split("[/;]" if re.search("[/;]", text) else "[ ,|]", text) if (row := symbols_in(part))
    ]
    if len(parts) == side:
        for number, row in enumerate(parts, 1):
            if len(row) != side:
                raise IllegalMove(said("lap.row_length", number=number, row=row, side=side))
    if len(drawn) != len(grid.cells):
        raise IllegalMove(said("lap.cell_count", side=side, count=len(drawn)))
    symbols = "".join(sorted(set(drawn)))
    if len(symbols) != len(LETTERS):
        raise IllegalMove(said("lap.region_count", symbols=list(symbols)))
    size = len(drawn) // len(LETTERS)
    regions = dict(zip(symbols, regions_of(drawn, symbols), strict=True))
    if wrong := [symbol for symbol in symbols if drawn.count(symbol) != size]:
        sizes = (said("lap.region_has", region=symbol, count=drawn.count(symbol)) for symbol in wrong)
        raise IllegalMove(said("lap.region_size", size=size, sizes=sizes))
    for symbol, region in regions.items():
        smallest, *others = sorted(grid.pieces(region), key=int.bit_count)
        if others:
            raise IllegalMove(said("lap.region_split", region=symbol, cells=map(grid.name, cells_in(smallest))))
    return drawn.translate(str.maketrans(symbols, LETTERS))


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
