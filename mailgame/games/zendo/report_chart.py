"""The lab report's picture: a staircase of the laws that still fitted, as the table grew."""

from itertools import pairwise
from math import ceil, log10
from typing import Any

from mailgame.core.said import said
from mailgame.drawing import BLUE, ORANGE, WIDTH, Canvas, Colour, text_width
from mailgame.games import Picture

_HEIGHT = 150
_LEFT, _RIGHT, _TOP, _FLOOR = 8, WIDTH - 8, 42, 130


def draw_report(report: dict[str, Any]) -> Picture:
    steps: list[list[int]] = report.get("steps") or report["remaining"]
    (first, most), turning = steps[0], report["simplest_at"]
    width = (_RIGHT - _LEFT) / (max(steps[-1][0], turning or 0) - first + 1)
    canvas = Canvas(WIDTH, _HEIGHT)
    canvas.text(_LEFT, 12, said("zendo.chart_title"), size=12, bold=True, anchor="lm")

    def left_of(number: int) -> int:
        return round(_LEFT + (number - first) * width)

    # The counts fall by orders of magnitude, so heights are logarithms.
    tops = [_FLOOR - ceil(4 + (_FLOOR - _TOP - 4) * log10(count) / log10(max(most, 2))) for _, count in steps]
    edges = [*(left_of(number) for number, _ in steps), _RIGHT]
    for (left, right), top in zip(pairwise(edges), tops, strict=True):
        canvas.box(left, top, right - left, _FLOOR - top, fill=BLUE.tint)
        canvas.box(left, top, right - left, 2, fill=BLUE.dark)
    canvas.box(_LEFT, _FLOOR, _RIGHT - _LEFT, 1, fill=Colour.MUTED)

    # A step is labelled if there is room. The last always is.
    last_width = text_width(f"{steps[-1][1]:,}", 10, bold=True)
    last_left, free = min(edges[-2], _RIGHT - ceil(max(last_width, 28))), 0.0
    for (number, count), left in zip(steps, [*edges[:-2], last_left], strict=True):
        needed = max(text_width(f"{count:,}", 10, bold=True), text_width(f"#{number}", 10)) + 5
        if number == steps[-1][0] or (free <= left and left + needed <= last_left):
            above = min(each for each, edge in zip(tops, edges[1:], strict=True) if edge > left)
            canvas.text(left + 1, above - 7, f"{count:,}", BLUE.dark, size=10, bold=True, anchor="lm")
            canvas.text(left + 1, _FLOOR + 10, f"#{number}", Colour.MUTED, size=10, anchor="lm")
            free = left + needed
    if turning and turning > first:
        canvas.circle(left_of(turning) + width / 2, _FLOOR - 6, 4, fill=ORANGE.bright, outline=Colour.INK)
        key = canvas.text(_RIGHT, 12, said("zendo.chart_simplest"), Colour.MUTED, size=10, anchor="rm")
        canvas.circle(_RIGHT - key - 8, 12, 4, fill=ORANGE.bright, outline=Colour.INK)
    numbers, counts = zip(*report["remaining"], strict=True)
    return Picture(canvas.png(), str(said("zendo.narrowing", numbers=numbers, counts=counts)), WIDTH)
