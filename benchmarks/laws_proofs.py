"""How long it takes to prove a generated law about words the same as a rewording, and to find a loophole in one.

    python -m benchmarks.laws_proofs [HARD_LAWS]

Every easy and medium clause meets each of its rewordings, and so many hard laws meet one. Times are CPU times of
`laws.counterexample`, with the sample. Exits with 1 if a pair is unsettled or is judged wrongly.
"""

import statistics
import sys
import time
from collections.abc import Iterable
from random import Random

from mailgame import laws
from mailgame.laws import algebra as a
from mailgame.laws import tree as t
from mailgame.laws.generator import deal
from mailgame.laws.generator.catalogue import EASY, MEDIUM, catalogue
from mailgame.laws.law import sampled_counterexample
from tests.laws.rewordings import reworded, rewordings


def report(name: str, pairs: Iterable[tuple[t.Part, t.Part]], same: bool) -> int:
    """Prints the times, and gives the number of faults."""
    times, faults = [], 0
    for one, other in pairs:
        law, theory = laws.Law("words", one), laws.Law("words", other)
        start = time.process_time()
        try:
            found = laws.counterexample(law, theory, Random(0))
            right = found is None if same else found is not None and law.holds(found) != theory.holds(found)
            fault = "" if right else "wrong"
        except laws.Unsettled:
            fault = "unsettled"
        times.append(time.process_time() - start)
        if fault:
            faults += 1
            print(f"  {fault} after {times[-1]:.1f} s: {law} | {other}")
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name}: {len(times)} pairs, median {median:.2f} s, 95% {high:.2f} s, worst {max(times):.2f} s")
    return faults


def loopholes(claims: Iterable[t.Part], rng: Random) -> Iterable[tuple[t.Part, t.Part]]:
    """Each claim, and the same turned round for one total of the letters that the sample never reaches."""
    for claim in claims:
        total = rng.randint(400, 500)
        theory = t.Joined("xor", claim, a.passes(t.Aggregate("total", "piece"), t.Range(total, total)))
        if sampled_counterexample(laws.Law("words", claim), laws.Law("words", theory)) is None:
            yield claim, theory


def main() -> None:
    rng, clauses = Random(0), catalogue("words", MEDIUM)
    hard = [deal("words", "hard", rng).law.tree for _ in range(int(sys.argv[1]) if sys.argv[1:] else 300)]
    faults = report("loopholes", loopholes(hard[:100], rng), same=False)
    faults += report("hard", ((claim, reworded(claim, rng)) for claim in hard), same=True)
    for name, level in (("easy", EASY), ("medium", MEDIUM)):
        # A clause's negation follows it, and needs the same proof.
        claims = [claim for claim, its in zip(clauses.claims, clauses.levels, strict=True) if its == level][::2]
        faults += report(name, ((claim, other) for claim in claims for other in rewordings(claim)), same=True)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
