"""Time zones, by IANA name, city or offset."""

import re
from functools import cache
from importlib.resources import files

from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.reading.cleaning import folded
from mailgame.reading.near_misses import closest
from mailgame.reading.small_words import meanings

_OFFSET = lazy(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?([0-9]{1,2}))?")
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def _zones() -> dict[str, str]:
    names = [name for name in files("tzdata").joinpath("zones").read_text().split() if not re.search("[+-][0-9]", name)]
    # Where two zones end in the same city, the one under a continent wins.
    names.sort(key=lambda name: (name.startswith(_REGIONS), name.count("/")))
    return {folded(name.rpartition("/")[2]): name for name in names} | {folded(name): name for name in names}


def parse_zone(text: str) -> str:
    """The IANA name."""
    if offset := _OFFSET.fullmatch(text.lower()):
        hours = int(offset[1] + offset[2])
        if int(offset[3] or 0) or not -12 <= hours <= 14:
            raise Refusal(said("reading.bad_offset"), suggestions=["timezone Asia/Kolkata"])
        return f"Etc/GMT{-hours:+d}" if hours else "UTC"  # IANA's signs are the other way round
    if re.fullmatch(r"etc/gmt(?:\+(?:[0-9]|1[0-2])|-(?:[0-9]|1[0-4]))", text.lower()):
        return "Etc/GMT" + text[7:]
    key = folded(text[:100]).removesuffix(" time")
    everyday = meanings("zones").get(key)
    if not everyday and key in _zones():
        return _zones()[key]
    city = folded(text[:100].partition(",")[0].rpartition("/")[2])
    alike = (name for name in _zones() if name[0] == city[:1])
    guesses = [everyday] if everyday else [_zones()[near] for near in closest(city, alike, cutoff=0.75)]
    raise Refusal(
        said("reading.bad_zone", text=text), suggestions=[f"timezone {zone}" for zone in dict.fromkeys(guesses)]
    )
