"""How many wordings of theories play at once, how many are offered, and whether any is read wrongly.

    python benchmarks/laws_wordings.py FILE.jsonl [--show]

Each line of the file is {"world", "voice", "text", "succeeds": [...], "fails": [...]}, or has "refuse" in place of
the examples. A reading is right if it marks all the examples so. Exits with 1 if any other reading is played.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from mailgame import laws


def is_right(law: laws.Law, row: dict) -> bool:
    return "refuse" not in row and all(map(law.holds, row["succeeds"])) and not any(map(law.holds, row["fails"]))


def judge(row: dict) -> tuple[str, str, float]:
    """The outcome, what the parser said, and how many seconds it took."""
    start = time.process_time()
    try:
        law = laws.parse(row["text"], row["world"])
    except laws.LawError as error:
        seconds = time.process_time() - start
        offered = any(is_right(each, row) for each in getattr(error, "readings", ()))
        outcome = "refused rightly" if "refuse" in row else "offered" if offered else "missed"
        return outcome, " ".join([error.reason, *error.details]), seconds
    seconds = time.process_time() - start
    return "played" if is_right(law, row) else "wrong", str(law), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each wording that was missed or read wrongly")
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.file.read_text(encoding="utf-8").splitlines() if line.strip()]
    voices, waits = defaultdict(Counter), []
    for row in rows:
        outcome, said, seconds = judge(row)
        if outcome != "refused rightly":
            for voice in ("all", row.get("voice", "no voice")):
                voices[voice][outcome] += 1
        if outcome in ("offered", "missed"):
            waits.append(seconds)
        if arguments.show and outcome in ("missed", "wrong"):
            print(f"{outcome} [{row['world']}] {row['text']}\n      {said}")
    for voice, found in voices.items():
        total, played = found.total(), found["played"]
        right = (played + found["offered"]) / total
        print(f"{voice:12}{total:4}: {played / total:6.1%} at once, {right:6.1%} with offers, {found['wrong']} wrong")
    if waits:
        print(f"an offer or a refusal: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s")
    sys.exit(bool(voices["all"]["wrong"]))


if __name__ == "__main__":
    main()
