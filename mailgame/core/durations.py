"""Lengths of time, in seconds and in words."""

from mailgame.core.phrasing import counted

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def spell_duration(seconds: float) -> str:
    """The two largest units: "7 days", "2 days 8 hours", "20 minutes"."""
    left = max(round(seconds / MINUTE), 1) * MINUTE
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        count, left = divmod(left, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2])
