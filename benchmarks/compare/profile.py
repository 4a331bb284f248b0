"""Where the CPU time of a move goes: the benchmark's mails, played in one process with no sockets.

It samples the stack, since a tracing profiler would make Python's share look larger than C's.
"""

import argparse
import signal
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from benchmarks.compare import clubs, letters
from benchmarks.compare.plan import FULL
from benchmarks.compare.players import Players
from mailgame.app import App
from mailgame.core.config import Config
from mailgame.transport.arrival import Arrival
from mailgame.transport.outlet import Outlet

# A sample goes to the first of these that is anywhere in its stack.
STAGES = {
    "SQLite": ("mailgame/store/",),
    "Compressing the picture": ("PIL/PngImagePlugin.py", "PIL/ImageFile.py"),
    "Drawing the picture": ("picture.py",),
    "Text and HTML": ("mailgame/render/",),
    "Composing the mail": ("mail/composer.py",),
    "Reading the mail": ("mailgame/mail/",),
    "Parsing the move": ("reading/",),
    "The club and the game's rules": ("",),
}
LOADS = {"Zendo": clubs.ZENDO, "All four games": clubs.ALL_FOUR}

Stack = tuple[str, ...]


class _Tray(Outlet):
    def __init__(self) -> None:
        self.mails: list[bytes] = []

    def send(self, recipient: str, message: bytes) -> None:
        self.mails.append(message)

    def close(self) -> None:
        """There is no connection."""


@contextmanager
def _sampling(spent: Counter[Stack]) -> Iterator[None]:
    last = time.thread_time()

    def sample(_: int, frame: FrameType | None) -> None:
        nonlocal last
        seconds, stack = time.thread_time() - last, []
        while frame:
            stack.append(f"{frame.f_code.co_filename}:{frame.f_code.co_name}")
            frame = frame.f_back
        spent[tuple(stack)] += seconds
        last = time.thread_time()

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def profile(folder: Path, kinds: clubs.Kinds, games: int) -> dict[Stack, float]:
    """The ms for each mail taken, by stack, over as many moves in each game as the benchmark makes."""
    players, tray, spent = Players(clubs.start_games(folder, kinds, games)), _Tray(), Counter[Stack]()
    with App(Config(data_dir=folder / "data"), outlet=tray) as app:

        def play(mails: int, spent: Counter[Stack]) -> None:
            while mails:
                replies = [players.ready.popleft() for _ in range(min(mails, len(players.ready)))]
                arrivals = [Arrival(letters.write(reply)[1], "listen", (reply.to,)) for reply in replies]
                with _sampling(spent):
                    for arrival in arrivals:
                        app.take([arrival])
                    app.play()
                    app.send()
                while tray.mails:
                    players.read(tray.mails.pop(0))
                mails -= len(replies)

        mails = games * FULL.mails // FULL.games
        play(2 * games, Counter())
        play(mails, spent)
    return {stack: 1000 * seconds / mails for stack, seconds in spent.items()}


def _stage(stack: Stack) -> str:
    return next(stage for stage, marks in STAGES.items() if any(mark in call for mark in marks for call in stack))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.compare.profile", description=__doc__)
    parser.add_argument("--games", type=int, default=FULL.games)
    parser.add_argument("--functions", type=int, default=0, metavar="N", help="also list the N costliest functions")
    options, columns = parser.parse_args(), []
    for name, kinds in LOADS.items():
        with tempfile.TemporaryDirectory() as folder:
            spent = profile(Path(folder), kinds, options.games)
        stages, functions = Counter[str](), Counter[str]()
        for stack, ms in spent.items():
            stages.update({_stage(stack): ms, "In all": ms})
            functions.update(dict.fromkeys(stack, ms))
        columns.append(stages)
        for call, ms in functions.most_common(options.functions):
            print(f"{name}: {ms:5.2f} {'/'.join(call.split('/')[-2:])}")
    print(f"| CPU for each mail taken, ms | {' | '.join(LOADS)} |\n|---|---|---|")
    for stage in (*STAGES, "In all"):
        print(f"| {stage} | {' | '.join(f'{column[stage]:.1f}' for column in columns)} |")


if __name__ == "__main__":
    main()
