"""The database file: opening it safely, and transactions.

A file that is damaged, foreign or from a newer version is refused before anything is written to it.
Everyday queries use plain `sqlite3`, because importing sqlite-utils also imports NumPy, which an empty poll cannot
afford.
"""

import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from mailgame.core.durations import DAY
from mailgame.core.errors import MailgameError
from mailgame.store import folder

FORMAT_VERSION = 4
APPLICATION_ID = 0x6D67616D  # "mgam"
FILE_NAME = "mailgame.db"
RESTORED = "restored"
"""The note that a restore leaves for the worker."""

_BUSY_SECONDS = 20.0
_IMPATIENT_MILLISECONDS = 200
# Checking every page takes a few milliseconds up to this size. A larger file is checked once a day, and
# every time once it has been found damaged.
_ALWAYS_CHECKED_BYTES = 4 << 20
_HEADER_BYTES = 100
_CACHE_KIB = 512
_LOG_PAGES = 4000
"""The log is written into the file when it is this long, and every writer waits for that."""
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_REMEDIES = {
    sqlite3.SQLITE_BUSY: "another program holds it locked; close that program",
    sqlite3.SQLITE_LOCKED: "another program holds it locked; close that program",
    sqlite3.SQLITE_PROTOCOL: "too many programs are using it at once; try again",
    sqlite3.SQLITE_FULL: "the disk is full; free some space",
    sqlite3.SQLITE_IOERR: "the disk failed or is full; check it",
    sqlite3.SQLITE_READONLY: "it is read-only; give this user write access to it and its folder",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; give this user access to it and its folder",
}


class StoreBusy(MailgameError):
    """The database cannot be used just now. It is no mail's fault, so the work is tried again later."""


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)


class Database:
    """May be shared between threads: each gets a connection of its own."""

    def __init__(self, data_dir: Path, busy_seconds: float = _BUSY_SECONDS) -> None:
        self.path = data_dir / FILE_NAME
        self._log = Path(f"{os.path.realpath(self.path)}-wal")
        self._busy_seconds = busy_seconds
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        # SQLite waits for another writer by sleeping, which is slow between our own threads.
        self._writing = threading.Lock()
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._leave_folder = weakref.finalize(self, folder.enter(data_dir).close)
        self._checked = data_dir / "last-checked"
        if not self.path.exists():
            self.path.touch(mode=0o600)
        elif self.path.stat().st_size < _HEADER_BYTES and (data_dir / "worker.lock").exists():
            # SQLite would take it for a new one, but games have been played here.
            self.close()
            raise self._damaged("it is empty; to start afresh, delete it")
        try:
            self._prepare()
        except BaseException:
            self._close_untouched()
            raise

    @property
    def connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = sqlite3.connect(
                self.path, timeout=self._busy_seconds, isolation_level=None, check_same_thread=False
            )
            self._local.connection = connection
            self._connections.append(connection)
            # Each commit by another thread empties it, so a larger cache would only hold memory.
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
            connection.execute("PRAGMA synchronous = NORMAL")  # `transaction` syncs the commits that need it.
            connection.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
            # Always, and not only when erasing: each update leaves an old copy. Builds of SQLite differ in this.
            connection.execute("PRAGMA secure_delete = ON")
        return connection

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self.connection.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            self._explain(error)

    def value(self, sql: str, values: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, values)
        return rows[0][0] if rows else None

    def note(self, name: str) -> Any:
        return self.value("SELECT value FROM notes WHERE name = ?", [name])

    def set_notes(self, **values: object) -> None:
        """Inside a transaction."""
        self.connection.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", values.items())

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """A commit that is not `durable` survives the process, but perhaps not a power cut."""
        with self._writing, self.explaining():
            connection = self.connection
            # A deferred transaction that reads and then writes fails at once under a second writer.
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.execute("COMMIT")
            finally:
                if connection.in_transaction:
                    connection.execute("ROLLBACK")
        if durable:
            self.sync()

    def sync(self) -> None:
        """What `synchronous = FULL` adds to a commit, but without keeping every other writer waiting for the disk.

        SQLite holds no lock on the log, so closing it drops none.
        """
        try:
            with self._log.open("r+b", buffering=0) as log:
                getattr(os, "fdatasync", os.fsync)(log.fileno())
        except OSError as error:
            raise self._busy(sqlite3.SQLITE_IOERR) from error

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            self._explain(error)

    @contextmanager
    def impatient(self) -> Iterator[None]:
        """For a chore that can be left for later: it does not wait for others, and what stops it is no error."""
        patience = self.value("PRAGMA busy_timeout")
        self.rows(f"PRAGMA busy_timeout = {_IMPATIENT_MILLISECONDS}")
        try:
            with suppress(StoreBusy):
                yield
        finally:
            self.rows(f"PRAGMA busy_timeout = {patience}")

    def verify(self) -> None:
        verdict = self.value("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise self._damaged(" ".join(verdict.split()))

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()
        self._local = threading.local()
        self._leave_folder()

    def _close_untouched(self) -> None:
        """The last connection to close writes a crash's log into the file, unless it is a read-only one."""
        with suppress(OSError, sqlite3.Error):
            if self._log.stat().st_size:
                with closing(read_only(self.path)) as last:
                    with suppress(sqlite3.Error):
                        last.execute("PRAGMA user_version").fetchall()
                    self.close()
        self.close()

    def _prepare(self) -> None:
        ((owner, version, tables),) = self.rows(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if tables and owner != APPLICATION_ID:
            raise MailgameError(f"{self.path} is not a mailgame database: set data_dir to another folder.")
        if version > FORMAT_VERSION:
            raise MailgameError(
                f"{self.path} is from a newer mailgame (format {version}; this one reads up to {FORMAT_VERSION})"
                " and was left untouched: upgrade mailgame."
            )
        if version < FORMAT_VERSION or self.path.stat().st_size <= _ALWAYS_CHECKED_BYTES:
            self.verify()
        elif not self._checked.exists() or abs(time.time() - self._checked.stat().st_mtime) > DAY:
            self.verify()
            with suppress(OSError):
                self._checked.touch()
        if version < FORMAT_VERSION:
            self._migrate()
        self.rows("PRAGMA journal_mode = WAL")

    def _migrate(self) -> None:
        """In one transaction, after copying the file if it holds anything."""
        from filelock import FileLock

        from mailgame.store.copying import copy_database
        from mailgame.store.schema import migrate

        with FileLock(self.path.with_name("migrate.lock")):
            version = self.value("PRAGMA user_version")
            if version >= FORMAT_VERSION:
                return
            if version:
                copy_database(self.connection, self.path.with_name(f"mailgame-format-{version}.db"))
            else:
                self.rows("PRAGMA auto_vacuum = INCREMENTAL")
            # Under the lock, since SQLite does not wait for other connections to change this.
            self.rows("PRAGMA journal_mode = WAL")
            with self.transaction() as connection:
                migrate(connection, version)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def _explain(self, error: sqlite3.DatabaseError) -> NoReturn:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE:
            raise self._damaged(str(error)) from error
        if code in _REMEDIES:
            raise self._busy(code) from error
        raise error

    def _busy(self, code: int) -> StoreBusy:
        return StoreBusy(f"Cannot use {self.path}: {_REMEDIES[code]}. No mail is lost.")

    def _damaged(self, detail: str) -> StoreBusy:
        with suppress(OSError):
            self._checked.unlink()
        return StoreBusy(
            f"{self.path} is damaged ({detail}) and was left untouched: restore a backup with `mailgame restore FILE`."
        )
