"""Running one of our modules in a process of its own. It is handed the config by a pipe, and ends with that pipe."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import FileIO
from typing import Any

import msgspec

from mailgame.core.config import Config


def start(module: str, config: Config, **options: Any) -> "subprocess.Popen[bytes]":
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    command = [sys.executable, "-P", "-m", module]
    child = subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, env=environment, **options)
    # Unlike msgspec's, this JSON can hold a file name that is not UTF-8.
    tell(child, json.dumps([msgspec.to_builtins(config, enc_hook=os.fspath), os.getenv("PYTHONPATH", "")]).encode())
    return child


def tell(child: "subprocess.Popen[bytes]", line: bytes) -> None:
    """If it has died, its exit code says so."""
    assert child.stdin is not None
    with suppress(OSError):
        child.stdin.write(line + b"\n")


def handed_config() -> Config:
    # The path that found our modules would break a `password_command` that is another Python's script.
    config, os.environ["PYTHONPATH"] = json.loads(_next_line())
    return msgspec.convert(config, Config, dec_hook=lambda kind, text: kind(text))


def listen(hear: Callable[[bytes], object] = lambda _: None) -> None:
    """Have a thread pass on each line that the parent tells."""

    def hear_all() -> None:
        while True:
            hear(_next_line())

    threading.Thread(target=hear_all, daemon=True).start()


@cache
def _pipe() -> FileIO:
    """Moved off standard input, since on Windows NumPy cannot be imported while a thread waits for that."""
    pipe = FileIO(os.dup(0), closefd=False)  # Python cannot shut down while a thread waits in a buffered read.
    with FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def _next_line() -> bytes:
    line = _pipe().readline()
    if not line.endswith(b"\n"):
        os._exit(0)  # The parent is dead, and its locks are free. So must ours be, however long a relay is silent.
    return line[:-1]
