"""How long a theory takes to read and judge: typically, at worst, past the limits, and in a new process.

    python benchmarks/laws_speed.py

Times are CPU times. To judge is to show that the theory equals the law, which checks the whole world and is the
slowest case. Exits with 1 if a target is missed, or if a heavy clause is not read.
"""

import resource
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random

from mailgame import laws
from mailgame.laws import limits, tree

WORDINGS = Path(__file__).parent.parent / "tests" / "laws" / "wordings.txt"
# The costliest clause of each kind. {0}, {1} and {2} are kinds of piece and {n} is a number, so that no two are equal.
HEAVY = {
    "bits": [
        "{n}+ runs of {0}s are longer than some later run of {0}s",
        "in every prefix, (at most {n} {0}s are somewhere before a ({1} that is the same as exactly 3 other digits))",
        "in every suffix, the total frequency among the {0}s is {n}",
        "it matches /^(0|1)*{0}.{{{n}}}1(0|1){{20}}$/",
        "value times {n} minus #{0}s is prime",
        "the greatest common divisor of its binary value and (the number of {0}s plus {n}) is 1",
    ],
    "words": [
        "{n}+ {0}s appear exactly twice",
        "in every prefix, (at most {n} {0}s are somewhere before a {1})",
        "{n}+ runs of {0}s are longer than some later run of {0}s",
        "it matches /^.*[aeiou].{{{n}}}s.{{0,40}}$/",
    ],
    "pyramids": [
        "{n}+ {1} {0}s touch a {2}",
        "a group with {n}+ {1} {0}s is longer than every other group",
        "a group with exactly {n} different pieces has more pips than a later group",
        "a {1} {0} touching a {2} is the same as exactly {n} other pieces",
        "in every prefix, a {1} {0} is in a group with {n} pips",
        "the greatest common divisor of (pips({0}) plus {n}) and (len(groups) times count({1})) is prime",
        "the groups with {n}+ {1} {0}s keep changing in pip count",
        "a {0} is left of a ({1} that is right of a ({2} that touches {n}+ pieces))",
    ],
}
KINDS = {
    "bits": [("0", "1"), ("1", "0"), ("0",)],
    "words": [("vowel", "consonant"), ("vowel", "consonant"), ("vowel",)],
    "pyramids": [tree.COLOURS, tree.SIZES, tree.COLOURS],
}


def judged(text: str, world: str) -> float:
    """Seconds to read the text and compare it with an equal law that has another tree."""
    start = time.process_time()
    theory = laws.parse(text, world)
    law = laws.Law(world, tree.Not(tree.Not(theory.tree)))
    assert laws.counterexample(law, theory, Random(0)) is None
    return time.process_time() - start


def plays(text: str) -> bool:
    with suppress(laws.LawError):
        return bool(laws.parse(text))
    return False


def biggest(template: str, world: str) -> str:
    """As many such clauses as the limits allow. One that is refused would measure nothing, so that ends the run."""
    kinds = list(product(*KINDS[world]))
    best = ""
    for size in range(1, limits.MAX_CLAUSES + 1):
        clauses = (template.format(*kinds[at * 7 % len(kinds)], n=at % 5 + 1 + at // 10) for at in range(size))
        text = " or ".join(f"({clause})" for clause in clauses)
        try:
            laws.parse(text, world)
        except laws.LawError as error:
            if not best:
                sys.exit(f"not read in {world}: {text}\n{error.reason}")
            break
        best = text
    return best


def refusal_time(text: str, world: str) -> float:
    start = time.process_time()
    with suppress(laws.LawError):
        laws.parse(text, world)
        raise AssertionError(f"not refused: {text[:60]}")
    return time.process_time() - start


def new_process(code: str) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-c", code], check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(5))


def main() -> None:
    section = WORDINGS.read_text(encoding="utf-8").partition("[bits]")[2].partition("[words]")[0]
    texts = [line.strip() for line in section.splitlines() if line.startswith(" ")]
    texts = [text for text in texts if plays(text)]
    times = sorted(judged(text, "bits") for text in texts)
    median = statistics.median(times)
    print(f"bits, {len(texts)} wordings: median {median * 1000:.1f} ms, slowest {times[-1] * 1000:.0f} ms")
    worst = 0.0
    for world, templates in HEAVY.items():
        for template in templates:
            text = biggest(template, world)
            seconds = judged(text, world)
            worst = max(worst, seconds)
            estimate = 2 * limits.work(laws.parse(text, world).tree, world) / 1000
            clauses = text.count(") or (") + 1
            print(f"{world:9}{seconds:5.2f} s (limit's estimate {estimate:.2f})  {clauses:2} x {template}")
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"worst: {worst:.2f} s; peak memory of this whole run: {memory:.0f} MiB")
    for name, text in {
        "a megabyte": "it has a 1 and " * 70_000,
        "21 clauses": " or ".join(f"len = {n}" for n in range(1, 42, 2)),
        "a pattern of 1,000 states": "it matches /^(.{30}){30}$/",
        "brackets 200 deep": "(" * 200 + "len(s) > 1" + ")" * 200 + " x",
        "500 characters of tangle": ("1 or 0 and 1, " * 40)[:498],
    }.items():
        print(f"refusing {name}: {refusal_time(text, 'bits') * 1000:.1f} ms")
    library = new_process("import mailgame.laws")
    first = new_process("from mailgame import laws; laws.parse('an even number of 1s')")
    print(
        f"a new process: {library:.2f} s to import the library, and {first - library:.2f} s more for its first theory"
    )
    sys.exit(median >= 0.05 or worst >= 2 or memory >= 500)


if __name__ == "__main__":
    main()
