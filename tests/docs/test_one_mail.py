"""The walk in docs/architecture.md is the way that a move really takes."""

import ast
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
STOPS = re.findall(r"(?m)^\d+\. `(\S+\.py)`: ((?:`\w+`(?:, )?)+)", (ROOT / "docs/architecture.md").read_text("utf-8"))
WALK = [(path, name) for path, names in STOPS for name in re.findall(r"\w+", names)]


def length_of(path, name):
    nodes = ast.walk(ast.parse((ROOT / path).read_text("utf-8")))
    (function,) = (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name)
    return function.end_lineno - function.lineno + 1


def test_the_walk_is_short():
    assert 0 < sum(length_of(*stop) for stop in WALK) <= 360


def test_a_move_comes_to_each_file_in_the_order_of_the_walk(club):
    alice, bob = club.players("alice", "bob")
    club.start("new quantum", alice, bob)
    called = []
    sys.setprofile(lambda frame, event, _: event == "call" and called.append(frame.f_code))
    try:
        alice.replies("1-5")
    finally:
        sys.setprofile(None)
    stops = {(str(ROOT / path), name): (path, name) for path, name in WALK}
    met = list(filter(None, (stops.get((code.co_filename, code.co_name)) for code in called)))
    assert set(met) == set(WALK[1:-1]), "a TestClub has no command line and no relay"
    assert list(dict.fromkeys(path for path, _ in met)) == [path for path, _ in STOPS[1:-1]]
