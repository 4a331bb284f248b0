"""The solver's notebook: a 2×2 probe is written where its cells meet, and a larger one on a small grid below."""

from collections.abc import Sequence

from mailgame.core.said import Text, said
from mailgame.drawing import BLUE, GREEN, PURPLE, RED, WIDTH, Canvas, Colour, Strip, stack
from mailgame.games import Picture, Seat
from mailgame.games.grid import Grid
from mailgame.games.lap.lap_state import Seeker, View
from mailgame.games.lap.maps import LETTERS, Probe, areas
from mailgame.games.table_picture import Layout

_HUES = dict(zip(LETTERS, (BLUE, RED, GREEN, PURPLE), strict=True))
_LEFT, _TOP, _SIDE = 26, 50, 280
_SMALL_SIDE = 128
_LARGER_SHOWN, _LARGER_HEIGHT = 20, 62


def draw(view: View, names: Sequence[str]) -> Picture:
    strips, grid = [], view.grid
    for seat in range(len(view.seekers)) if view.seat is None else [view.seat]:
        seeker, drawer = view.seekers[seat], names[1 - seat] if view.seekers[1:] else None
        title = said("lap.title", drawer=drawer, probes=len(seeker.probes))
        strips += [_notebook(grid, seeker, title), *_larger_probes(grid, seeker.probes)]
    if small := _small_maps(view, view.seat):
        strips.append(small)
    return Picture(stack(strips), str(said("lap.picture")), WIDTH)


def _notebook(grid: Grid, seeker: Seeker, title: Text) -> Strip:
    canvas, layout = Canvas(WIDTH, _TOP + _SIDE + 10), Layout(grid, _LEFT, _TOP, _SIDE // grid.width)
    canvas.text(WIDTH / 2, 16, title, bold=True, max_width=WIDTH - 16)
    layout.label(canvas)
    _cells(canvas, layout, seeker.known(grid))
    for probe in () if seeker.target else seeker.probes:
        if probe.area.is_smallest(grid):
            x, y = layout.corner(probe.area.last)
            step = layout.pitch / 4 - 1
            fill = Colour.HIGHLIGHT if probe is seeker.probes[-1] else Colour.WHITE
            canvas.box(x - 2 * step - 1.5, y - 8, 4 * step + 3, 16, fill=fill, outline=Colour.MUTED, radius=5)
            found = "".join(letter * count for letter, count in zip(LETTERS, probe.counts, strict=True))
            for index, letter in enumerate(found):
                canvas.text(x + (index - 1.5) * step, y, letter, _HUES[letter].dark, size=step + 2, bold=True)
    return canvas.strip()


def _cells(canvas: Canvas, layout: Layout, letters: dict[int, str], marked: Sequence[int] = ()) -> None:
    grid, pitch = layout.grid, layout.pitch
    for cell in grid.cells:
        letter = letters.get(cell)
        fill = Colour.HIGHLIGHT if cell in marked else _HUES[letter].tint if letter else Colour.WHITE
        canvas.box(*layout.corner(cell), pitch + 1, pitch + 1, fill=fill, outline=Colour.RULE)
        if letter:
            canvas.text(*layout.centre(cell), letter, _HUES[letter].dark, size=max(pitch // 2.6, 10))
    for cell, letter in letters.items():
        x, y = layout.corner(cell)
        if cell % grid.width and letters.get(cell - 1, letter) != letter:
            canvas.line(x, y, x, y + pitch, stroke=2)
        if letters.get(cell - grid.width, letter) != letter:
            canvas.line(x, y, x + pitch, y, stroke=2)


def _larger_probes(grid: Grid, probes: Sequence[Probe]) -> list[Strip]:
    larger = [probe for probe in probes if not probe.area.is_smallest(grid)][-_LARGER_SHOWN:]
    if not larger:
        return []
    canvas = Canvas(WIDTH, _LARGER_HEIGHT * ((len(larger) + 1) // 2))
    for index, probe in enumerate(larger):
        layout = Layout(grid, 10 + index % 2 * 156, 6 + index // 2 * _LARGER_HEIGHT, 8)
        if probe is probes[-1]:
            canvas.box(layout.left - 5, layout.top - 5, 154, _LARGER_HEIGHT - 4, fill=Colour.HIGHLIGHT, radius=6)
        for cell in grid.cells:
            is_in = areas(grid)[probe.area] >> cell & 1
            canvas.box(*layout.corner(cell), 7, 7, fill=Colour.MUTED if is_in else Colour.RULE)
        left = layout.left + 56
        canvas.text(left, layout.top + 6, probe.area.name(grid), size=13, bold=True, anchor="lm")
        for place, (letter, count) in enumerate(zip(LETTERS, probe.counts, strict=True)):
            x, y = left + place % 2 * 44, layout.top + 24 + place // 2 * 17
            colour = _HUES[letter].dark if count else Colour.MUTED
            canvas.text(x, y, f"{letter} {count}", colour, size=13, bold=bool(count), anchor="lm")
    return [canvas.strip()]


def _small_maps(view: View, seat: Seat | None) -> Strip | None:
    own = Seeker() if seat is None else view.seekers[seat]
    maps = [(said("lap.you_declared"), own.declared, own.astray), (said("lap.your_map"), view.own_map, [])]
    shown = [(title, drawn, astray) for title, drawn, astray in maps if drawn]
    if not shown:
        return None
    canvas, pitch = Canvas(WIDTH, _SMALL_SIDE + 52), _SMALL_SIDE // view.grid.width
    for index, (title, drawn, astray) in enumerate(shown):
        middle = WIDTH * (index + 0.5) / len(shown)
        layout = Layout(view.grid, middle - _SMALL_SIDE / 2 + 4, 42, pitch)
        canvas.text(middle + 4, 14, title, size=13, bold=True)
        layout.label(canvas, size=10)
        _cells(canvas, layout, dict(enumerate(drawn)), astray)
    return canvas.strip()
