"""How many distinct laws each level has, and what the first deal costs a new process.

    python benchmarks/zendo_laws.py

A law counts if it can be dealt: its marks on the sample differ from those of every other law, it is at its lowest
level, and 15% to 85% of all short experiments succeed. Exits with 1 if a count is under its target.
"""

import subprocess
import sys

import numpy as np

from mailgame import laws
from mailgame.laws.engine import evaluate
from mailgame.laws.generator import Candidates
from mailgame.laws.generator.catalogue import LEVELS
from mailgame.laws.generator.sample import FAIR

TARGETS = {"bits": (50, 250, 50_000), "words": (100, 400, 50_000), "pyramids": (100, 400, 50_000)}
FIRST_DEAL = """
import random, sys, time
from mailgame.laws import generator
started = time.process_time()
generator.deal(sys.argv[1], sys.argv[2], random.Random(0))
print(round(1000 * (time.process_time() - started)))
"""


def distinct(world: str) -> Candidates:
    """The simplest wording of each law that is fair on the sample."""
    every = Candidates.fitting(world, [])
    order = np.lexsort((every.costs, every.fingerprints))
    simplest = np.zeros(len(order), np.bool_)
    simplest[order[np.unique(every.fingerprints[order], return_index=True)[1]]] = True
    return every.only(simplest & every.fair)


def exact_shares(found: Candidates) -> np.ndarray:
    clauses, shares = found.clauses, np.zeros(len(found.first))
    for length in laws.world(clauses.world).short:
        rows = laws.world(clauses.world).every(length)
        packed = np.array([np.packbits(evaluate(claim, rows)) for claim in clauses.claims])
        packed = np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)
        pairs = zip(found.first, found.second, strict=True)
        both = np.array([np.bitwise_count(packed[first] & packed[second]).sum() for first, second in pairs])
        shares += both / np.prod(rows.shape) / len(laws.world(clauses.world).short)
    return np.where(found.negated, 1 - shares, shares)


def main() -> bool:
    print("world     level      laws   target  first deal, CPU ms")
    passed = True
    for world, targets in TARGETS.items():
        found = distinct(world)
        shares = exact_shares(found)
        counts = np.bincount(found.levels[(shares >= FAIR[0]) & (shares <= FAIR[1])])
        for level, count, target in zip(LEVELS, counts, targets, strict=True):
            cost = int(subprocess.check_output([sys.executable, "-c", FIRST_DEAL, world, level]))
            print(f"{world:9} {level:7} {count:7,} {target:8,} {cost:19}", flush=True)
            passed &= bool(count >= target)
    return passed


if __name__ == "__main__":
    sys.exit(not main())
