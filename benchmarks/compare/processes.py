"""Starting a server's processes, and reading what they use from Linux's /proc."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.compare.clubs import write_config

MAILGAME = (sys.executable, "-m", "mailgame")
_START_SECONDS = 120


class Server(NamedTuple):
    port: int
    pids: list[int]

    @property
    def family(self) -> list[int]:
        """With the processes that they have started."""
        lists = (file for pid in self.pids for file in Path(f"/proc/{pid}/task").glob("*/children"))
        return [*self.pids, *(int(child) for file in lists for child in file.read_text().split())]

    def cpu_seconds(self) -> float:
        """User and system time, of every thread."""
        stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in self.family)
        return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")

    def peak_mib(self) -> float:
        return sum(map(peak_mib, self.family))


def peak_mib(pid: int) -> float:
    """The most that it has had resident; 0 once it has ended. `ru_maxrss` would count its parent's memory too."""
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0.0


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running(commands: Sequence[Sequence[str | Path]], folder: Path, port: int) -> Iterator[Server]:
    """Runs the commands until the block ends. It begins once `port` is open."""
    with ExitStack() as stack:
        log = stack.enter_context((folder / "output.log").open("w"))
        processes = []
        for command in commands:
            processes.append(stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)))
            stack.callback(processes[-1].kill)
        deadline = time.monotonic() + _START_SECONDS
        while not _is_open(port):
            if time.monotonic() > deadline or any(process.poll() is not None for process in processes):
                raise RuntimeError(f"{commands[0][0]} did not start:\n{Path(log.name).read_text()}")
            time.sleep(0.05)
        yield Server(port, [process.pid for process in processes])


@contextmanager
def serving(folder: Path, sink_port: int) -> Iterator[Server]:
    """`mailgame serve`, for the club in `folder`."""
    port = free_port()
    listen = f'[listen]\nhost = "127.0.0.1"\nport = {port}\nprotocol = "lmtp"'
    config = write_config(folder, sink_port=sink_port, way_in=listen)
    with running([(*MAILGAME, "--config", config, "serve")], folder, port) as server:
        yield server


def _is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
