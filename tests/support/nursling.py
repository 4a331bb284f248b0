"""The far end of a Nursery: it forks a process for each order, which runs the real command line."""

import fcntl
import gc
import json
import os
import resource
import runpy
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import traceback
from functools import partial, partialmethod
from importlib import import_module
from itertools import count
from pathlib import Path

_COURIER = "mailgame.app.courier_process"
_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")


def numbered_seed(app, seed):
    """The same for game N in any process, however often its first mail is tried."""
    return f"{seed}-{app.database.value('SELECT count(*) FROM matches')}"


def run(
    arguments,
    *,
    seed=0,
    ahead=0,
    patience=None,
    pause=None,
    stop_seconds=None,
    die_at=None,
    edges_only=False,
    file_limit=None,
    pages_full=False,
    environment=None,
):
    """Run a command, with its clock `ahead` by some seconds, and `patience` seconds for locks and servers.

    It waits `pause` seconds, or else as long as its patience, before it looks or tries again.
    It gets SIGKILL just before its SQL statement number `die_at`; `edges_only` counts just those that begin or end a
    write. It may write no file past `file_limit` bytes, and with `pages_full` SQLite may not enlarge the database.
    The courier's process, which has no `arguments`, has the handicaps of its `serve`.
    """
    from mailgame.app import App
    from mailgame.cli import main

    inherited = {"ahead": ahead, "patience": patience, "pause": pause, "die_at": die_at, "pages_full": pages_full}
    os.environ.update(environment or {})
    plain_init, plain_connect, plain_popen, statements = App.__init__, sqlite3.connect, subprocess.Popen, count(1)

    def init(app, config):
        plain_init(app, config, clock=lambda: time.time() + ahead, new_seed=partial(numbered_seed, app, seed))

    def trace(connection, sql):
        edge = sql == "COMMIT" or (not connection.in_transaction and sql.lstrip().startswith(_WRITES))
        if (edge or not edges_only) and next(statements) == die_at:
            os.kill(os.getpid(), signal.SIGKILL)

    def connect(*arguments, **options):
        connection = plain_connect(*arguments, **options | ({"timeout": patience} if patience else {}))
        if pages_full:
            connection.execute("PRAGMA max_page_count = 1")  # which means its present size
        if die_at:
            connection.set_trace_callback(partial(trace, connection))
        return connection

    def popen(command, **options):
        if command[-1] == _COURIER:
            command = [*command[:-1], __spec__.name, json.dumps({"arguments": None, **inherited})]
        return plain_popen(command, **options)

    App.__init__, sqlite3.connect, subprocess.Popen = init, connect, popen
    if pause := pause or patience:
        from mailgame.app import backoff, loop
        from mailgame.transport import imap

        backoff.FIRST_WAIT = loop.WAIT_AFTER_FAULT = imap.SHORTEST_IDLE = pause
        loop.LOOK_EVERY = min(loop.LOOK_EVERY, pause)
    if patience:
        from mailgame.transport import imap, relay

        imap.fetch, imap.watch = partial(imap.fetch, timeout=patience), partial(imap.watch, timeout=patience)
        relay.Relay.__init__ = partialmethod(relay.Relay.__init__, timeout=patience)
    if stop_seconds:
        import_module("mailgame.cli.serve").STOP_SECONDS = stop_seconds
    if file_limit is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))
    if arguments is None:
        runpy.run_module(_COURIER, run_name="__main__")
        sys.exit()
    main(arguments, "mailgame")


def _become(files, cold=False, afresh=False, **order):
    """`cold` starts a new interpreter, as cron does. `afresh` keeps the libraries, but loads all of mailgame again."""
    code = 70
    try:
        os.setsid()
        os.dup2(os.open(f"{files}.in", os.O_RDONLY), 0)
        os.dup2(os.open(f"{files}.out", os.O_WRONLY | os.O_APPEND), 1)
        os.dup2(1, 2)
        fcntl.flock(1, fcntl.LOCK_SH)  # It is held until all its children have ended too.
        if cold:
            os.execv(sys.executable, [sys.executable, "-m", __spec__.name, json.dumps(order)])
        for module in [name for name in sys.modules if afresh and name.partition(".")[0] == "mailgame"]:
            del sys.modules[module]
        sys.stdin = open(0)  # noqa: SIM115
        run(**order)
    except SystemExit as stop:
        code = stop.code
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(code or 0)


def _warm_up():
    from mailgame.testing import TestClub

    for module in ("cli.poll", "cli.serve", "cli.deliver", "cli.operate", "cli.show", "cli.backing_up"):
        import_module(f"mailgame.{module}")
    for module in ("imap", "listener", "relay", "sift"):
        import_module(f"mailgame.transport.{module}")
    with tempfile.TemporaryDirectory() as folder, TestClub(Path(folder)) as club:
        for number, game in enumerate(("quantum", "hangman", "cat", "zendo"), 1):
            player = club.player(game)
            player.sends(f"new {game} level=easy")
            player.replies(club.show(number, player)["legal_moves"][0])
        player.replies("check it has an even length")
        player.sends("help")
        player.sends("Thank you, that was fun.")
        club.start("new quantum", player, club.player("guest"))
    gc.freeze()


def _serve_orders():
    _warm_up()
    for order in map(json.loads, sys.stdin):
        if isinstance(order, int):
            ended, status = os.waitpid(order, os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif not (answer := os.fork()):
            _become(**order)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        run(**json.loads(sys.argv[1]))
    _serve_orders()
