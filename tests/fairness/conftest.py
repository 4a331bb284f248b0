"""Everything here runs under the default policy, where only a key or a confirmation proves a mail."""

import pytest

from mailgame.core.config import Config


@pytest.fixture
def open_club(new_club):
    return lambda **settings: new_club(config=Config(**settings))


@pytest.fixture
def club(open_club):
    return open_club()


@pytest.fixture
def duel(club):
    """Alice is to move, and has a day."""
    alice, bob = club.players("alice", "bob")
    club.start("new quantum deadline=1d", alice, bob)
    return club, alice, bob
