"""Running one of our modules in a process of its own, which is handed the config on its standard input."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import Any

import msgspec

from mailgame.core.config import Config


def start(module: str, config: Config, **options: Any) -> "subprocess.Popen[bytes]":
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    command = [sys.executable, "-P", "-m", module]
    child = subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, env=environment, **options)
    tell(child, msgspec.json.encode(config, enc_hook=os.fspath) + b"\n")
    return child


def tell(child: "subprocess.Popen[bytes]", message: bytes) -> None:
    """If it has died, its exit code says so."""
    assert child.stdin is not None
    with suppress(OSError):
        child.stdin.write(message)


def handed_config() -> Config:
    """For the child, which ends quietly if its parent already has."""
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:  # What follows the line stays unread.
        line = pipe.readline()
    if not line.endswith(b"\n"):
        sys.exit()
    return msgspec.json.decode(line, type=Config, dec_hook=lambda kind, text: kind(text))
