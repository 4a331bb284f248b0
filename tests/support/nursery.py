"""Real `mailgame` processes, by the hundred: each is forked from one that has done the importing.

with Nursery() as nursery:
    poll = nursery.start(config, "poll", die_at=40)
    assert poll.wait() == KILLED
"""

import fcntl
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from tests.support import trap

KILLED = -signal.SIGKILL
ROOT = Path(__file__).parents[2]


class Nursery:
    def __enter__(self):
        self._temporary = tempfile.TemporaryDirectory(prefix="nursery-")
        self._folder, self._numbers, self._started = Path(self._temporary.name), count(), []
        trap.install(self._folder)
        self._parent = subprocess.Popen(
            [sys.executable, "-m", "tests.support.nursling"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONPATH": f"{ROOT}{os.pathsep}{self._folder}"},
        )
        return self

    def __exit__(self, *_):
        self.kill_all()
        self._parent.communicate()
        self._temporary.cleanup()

    def start(self, config, *arguments, stdin=b"", **handicaps):
        """`nursling.run` lists the handicaps."""
        files = self._folder / str(next(self._numbers))
        files.with_suffix(".in").write_bytes(stdin)
        files.with_suffix(".out").touch()
        order = {"files": str(files), "arguments": ["--config", str(config), *arguments], **handicaps}
        self._started.append(Process(self, self.ask(order), arguments[0], files.with_suffix(".out")))
        return self._started[-1]

    def kill_all(self):
        while self._started:
            process = self._started.pop()
            if process.poll() is None:
                with suppress(ProcessLookupError):  # It may not have made its group yet.
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()

    def ask(self, question):
        print(json.dumps(question), file=self._parent.stdin, flush=True)
        return json.loads(self._parent.stdout.readline())


class Process:
    """It is reaped only by `poll`, so its id cannot pass to another process while it may still be signalled."""

    def __init__(self, nursery, pid, command, output):
        self.pid, self.command = pid, command
        self._nursery, self._output, self._code = nursery, output, None

    @property
    def output(self):
        return self._output.read_text()

    def poll(self):
        if self._code is None:
            self._code = self._nursery.ask(self.pid)
        return self._code

    def wait(self, timeout=120):
        """For its children too: a courier outlives a killed `serve` by a moment, and holds its lock meanwhile."""
        start = time.monotonic()
        while self.poll() is None or self._has_children():
            waited = time.monotonic() - start
            assert waited < timeout, f"{self.command} never ended:\n{self.output}"
            time.sleep(min(0.003 + waited / 30, 0.1))
        return self._code

    def _has_children(self):
        with self._output.open() as output:
            try:
                fcntl.flock(output, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.signal(signal.SIGKILL)
        return self.wait()
