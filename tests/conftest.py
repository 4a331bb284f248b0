import gc
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack

import pytest

from mailgame.store.database import FILE_NAME
from mailgame.testing import TestClub
from tests.support.nursery import Nursery
from tests.support.stubs import NameServer, Site

# Many images set this variable. Each of the processes that tests start would then compile all of mailgame again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# As the command line does. NumPy's spare threads would spin on a core that another worker needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Garbage is collected between tests, so that no pause falls within one.
gc.disable()


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests of servers spend much of their time waiting."""
    return (yield) + 1


def pytest_configure():
    """Every mail waits twice for the disk, so files go to memory, unless there is as little of it as Docker gives."""
    if "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK):
        memory = os.statvfs("/dev/shm")
        if memory.f_bavail * memory.f_frsize > 2**30 and not memory.f_flag & os.ST_NOEXEC:
            os.environ["TMPDIR"] = tempfile.tempdir = "/dev/shm"


def pytest_collection_modifyitems(items):
    """One worker starts the servers and browsers, and does the waiting. The others soon take its last folders."""
    first = ["end_to_end", "faults", "operator", "archive", "render", "cli", "transport", "fairness", "laws"]
    ranks = {folder: rank for rank, folder in enumerate(first)}
    items.sort(key=lambda item: ranks.get(item.path.parent.name, len(first)))


def pytest_runtest_logstart():
    """What outlives a test mostly stays to the end, so it is walked through only once."""
    gc.collect(0)
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def discovery_stubs():
    """`init` asks these, which know no domain, and never the machine's resolver or a real site."""
    with NameServer() as names, Site() as site, pytest.MonkeyPatch.context() as patch:
        variables = {"MAILGAME_DNS": f"127.0.0.1:{names.port}", "MAILGAME_AUTOCONFIG": f"{site.url}/{{domain}}"}
        for name, value in variables.items():
            patch.setenv(name, value)
        yield variables


@pytest.fixture(scope="session")
def nursery():
    with Nursery() as nursery:
        yield nursery


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    with TestClub(tmp_path_factory.mktemp("empty")) as club:
        return club.config.data_dir / FILE_NAME


@pytest.fixture
def club_folder(tmp_path, empty_database):
    """Copying the tables is quicker than making them."""
    (folder := tmp_path / "club").mkdir(mode=0o700)
    shutil.copy(empty_database, folder)
    return folder


@pytest.fixture
def new_club(club_folder):
    """Takes the options of TestClub."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(TestClub(club_folder, **options))


@pytest.fixture
def club(new_club):
    """A club that believes every From."""
    return new_club()


@pytest.fixture
def wary_club(new_club):
    """A club with the default policy: only a key or a confirmation proves a mail."""
    return new_club(trust_from=False)


@pytest.fixture
def home(club):
    home = club.player("smiths")
    home.mailbox = "Jane Smith <smiths@example.org>"
    return home


@pytest.fixture
def friends(club):
    alice, ben = club.players("alice", "ben")
    club.start("new quantum", alice, ben)
    return alice, ben
