"""The lab report: how the table narrowed the laws that the generator knows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from mailgame import laws
from mailgame.games.zendo.specimens import ANYTHING
from mailgame.games.zendo.zendo_state import Row, Source, State

_MOST_COUNTS = 4
_MOST_STEPS = 24


def lab_report(state: State) -> dict[str, Any]:
    marked = state.marked
    report: dict[str, Any] = {
        "experiments": sum(row.source in (Source.EXPERIMENT, Source.CONFERENCE) for row in marked),
        "conferences": sum(row.source is Source.CONFERENCE for row in marked),
        "theories": len(state.theories),
        "remaining": [],
    }
    law = state.secret.law or readable(state.secret.text, state.options.world)
    return report if law is None or state.against(law) else report | _narrowing(law, marked)


def readable(text: str, world: str) -> laws.Law | None:
    readings = exact_readings(text, world)
    return readings if isinstance(readings, laws.Law) else None


@lru_cache(maxsize=256)  # the sentences of a mail are tried many times
def exact_readings(text: str, world: str) -> laws.Law | Sequence[laws.Law]:
    """The law that it means, or else those that it may mean. No word is guessed at."""
    from mailgame.laws.reading import read  # most mails hold no theory, and should not load the parser

    try:
        return () if world == ANYTHING else read(text, world, offering=False)
    except laws.LawError as error:
        return error.readings if isinstance(error, laws.Ambiguous) else ()


def _narrowing(law: laws.Law, rows: list[Row]) -> dict[str, Any]:
    from mailgame.laws.generator import narrowing

    found = narrowing(law, [(row.experiment, bool(row.succeeds)) for row in rows])
    counts = [[row.number, count] for row, count in zip(rows[1:], found.counts, strict=True)]
    changes = [pair for index, pair in enumerate(counts) if index == 0 or pair[1] != counts[index - 1][1]]
    step = -(-len(changes) // _MOST_COUNTS)
    turning = None if found.simplest_after is None else rows[found.simplest_after - 1]
    return {
        "remaining": [*changes[:-1:step], changes[-1]],
        "steps": [*changes[: -1 : -(-len(changes) // _MOST_STEPS)], changes[-1]],
        "simplest_at": turning.number if turning else None,
        "turning_point": turning.experiment if turning else None,
        "rival": str(found.rival) if found.rival else None,
    }
