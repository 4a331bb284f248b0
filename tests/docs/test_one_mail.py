"""The call tree in docs/architecture.md is the way that a move really takes."""

import inspect
import pkgutil
import re
import sys
import traceback
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pytest


class Stop(NamedTuple):
    depth: int
    name: str
    is_side_trip: bool
    path: str

    @property
    def function(self):
        return pkgutil.resolve_name(f"{self.path.removesuffix('.py').replace('/', '.')}:{self.name}")


PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
ROWS = re.findall(r"(?m)^( *)([\w.]+)(\*?) +(mailgame/\S+\.py)", PAGE)
TREE = [Stop(len(indent) // 2, name, bool(star), path) for indent, name, star, path in ROWS]
MAIN_LINE = [stop for stop in TREE if not stop.is_side_trip]


@pytest.fixture
def calls(club):
    """Each function that a move calls, in order, with the stack that it is first called on."""
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    stacks = {}

    def note(frame, event, _):
        if event == "call" and frame.f_code not in stacks:
            stacks[frame.f_code] = [caller.f_code for caller, _ in traceback.walk_stack(frame.f_back)]

    sys.setprofile(note)
    try:
        alice.replies("1-5")
    finally:
        sys.setprofile(None)
    return stacks


def test_the_main_line_is_short_and_enters_no_file_twice():
    files = [path for path, _ in groupby(stop.path for stop in MAIN_LINE)]
    assert len(files) == len(set(files)) <= 12
    assert 0 < sum(len(inspect.getsourcelines(stop.function)[0]) for stop in MAIN_LINE) <= 170


def test_a_move_makes_the_calls_of_the_tree_in_its_order_and_at_its_depths(calls):
    stops = {stop.function.__code__: stop for stop in TREE}
    met = [stops[code]._replace(depth=len(stops.keys() & stack)) for code, stack in calls.items() if code in stops]
    assert met == TREE[:-1], "a TestClub has no relay"


@pytest.mark.parametrize("trip", ["reader", "game"])
def test_each_function_of_a_side_trip_is_called_under_the_one_before(calls, trip):
    *callers, last = re.findall(r"`([\w.]+)`", re.search(rf"\*\*The {trip}:\*\*.*", PAGE)[0])
    stack = next(stack for code, stack in calls.items() if code.co_qualname == last)
    assert [code.co_qualname for code in reversed(stack) if code.co_qualname in callers] == callers
