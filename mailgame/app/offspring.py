"""Running one of our modules in a process of its own. It is handed the config by a pipe, and ends with that pipe."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from mailgame.core.config import Config


def start(module: str, config: Config, **options: Any) -> "subprocess.Popen[bytes]":
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    command = [sys.executable, "-P", "-m", module]
    child = subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, env=environment, **options)
    tell(child, msgspec.json.encode(config, enc_hook=os.fspath))
    return child


def tell(child: "subprocess.Popen[bytes]", line: bytes) -> None:
    """If it has died, its exit code says so."""
    assert child.stdin is not None
    with suppress(OSError):
        child.stdin.write(line + b"\n")


def handed_config() -> Config:
    return msgspec.json.decode(_next_line(), type=Config, dec_hook=lambda kind, text: kind(text))


def listen(hear: Callable[[bytes], object] = lambda _: None) -> None:
    """Have a thread pass on each line that the parent tells."""

    def hear_all() -> None:
        while True:
            hear(_next_line())

    threading.Thread(target=hear_all, daemon=True).start()


def _next_line() -> bytes:
    # Python cannot shut down while a thread waits in a buffered read.
    line: bytes = sys.stdin.buffer.raw.readline()  # type: ignore[union-attr]
    if not line.endswith(b"\n"):
        os._exit(0)  # The parent is dead, and its locks are free. So must ours be, however long a relay is silent.
    return line[:-1]
