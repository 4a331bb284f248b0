"""The wordings of wordings.txt, and what becomes of one."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from mailgame import laws


class Wording(NamedTuple):
    world: str
    text: str
    succeeds: tuple[str, ...]
    fails: tuple[str, ...]


def wordings():
    found, world, marks = [], "", ((), ())
    for line in Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            world = line.strip("[]")
        elif line.startswith("yes "):
            marks = tuple(tuple(side.split(", ")) for side in line.removeprefix("yes ").split("; no "))
        elif line.startswith(" "):
            found.append(Wording(world, line.strip(), *marks))
    return found


@cache
def read(text, world):
    """Whether the text plays at once, and the laws that it is read as or offered."""
    try:
        return True, [laws.parse(text, world)]
    except laws.LawError as error:
        return False, list(getattr(error, "readings", ()))


@cache
def assert_read_back(law):
    played, readings = read(str(law), law.world)
    assert played and laws.counterexample(law, readings[0]) is None, str(law)
