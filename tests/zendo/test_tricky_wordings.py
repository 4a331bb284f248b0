"""Wordings that are easily misread, played by mail against the laws that were meant."""

import pytest

from mailgame import laws


@pytest.mark.parametrize(
    ("world", "theory", "law"),
    [
        ("bits", "it has ones all the way through", "every digit is 1"),
        ("bits", "it starts with 1 but not 11", "it starts with 1 and it does not start with 11"),
        ("bits", "it starts with 1, not 0", "it starts with 1"),
        ("bits", "it contains 11 immediately after 00", "it contains 0011"),
        ("bits", "It starts with 1. No wait, it ends with 1.", "it ends with 1"),
        ("bits", "it has a 1 followed by 00 or 11", "it contains 100 or it contains 111"),
        ("pyramids", "there is a red block", "it contains a red piece"),
        ("pyramids", "it has exactly two reds and nothing else", "it has exactly two pieces and every piece is red"),
        ("pyramids", "there is a red piece, a big one", "it contains a large red piece"),
    ],
)
def test_it_wins_at_once_or_after_yes(club, world, theory, law):
    hugh, alice = club.players("hugh", "alice")
    club.start(f"new zendo {world}\nlaw: {law}", hugh, alice)
    experiment = {"bits": "0101010101", "pyramids": "y1 y1 y1 y1 y1"}[world]
    alice.replies(f"conference {experiment} {'success' if laws.parse(law, world).holds(experiment) else 'failure'}")
    alice.replies(f"publish {theory}")
    if club.show(1)["status"] == "playing":
        assert club.show(1)["view"]["grants"] == {alice.address: 1}
        alice.replies("yes")
    assert club.show(1)["winners"] == [alice.address]
