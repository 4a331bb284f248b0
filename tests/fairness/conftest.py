"""Everything here runs under the default policy, where only a key or a confirmation proves a mail."""

from contextlib import ExitStack

import pytest

from mailgame.core.config import Config
from mailgame.testing import TestClub


@pytest.fixture
def open_club(club_folder):
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(TestClub(club_folder, config=Config(**settings)))


@pytest.fixture
def club(open_club):
    return open_club()


@pytest.fixture
def duel(club):
    """Alice is to move, and has a day."""
    alice, bob = club.players("alice", "bob")
    club.start("new quantum deadline=1d", alice, bob)
    return club, alice, bob
