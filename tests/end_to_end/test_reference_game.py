"""The reference game of Zendo through Dovecot and SMTP, with the default policy and a new process for each poll."""

import re

import pytest

from tests.support.mailroom import mailroom

LAW = "An experiment succeeds if and only if it has an even number of digits in it"
EQUAL = "An experiment succeeds if it has an equal number of zeros and ones."
EXPERIMENTS = [("alice", "101", False), ("bob", "110", False), ("alice", "01", True), ("bob", "000111", True)]


@pytest.mark.parametrize("by_hand", [False, True], ids=["sealed", "by hand"])
def test_the_reference_game_is_played_to_a_win(tmp_path, nursery, by_hand):
    with mailroom(tmp_path, nursery) as room:

        def turn(*mails):
            for name, typed in mails:
                room.writes(name, typed)
            room.poll()

        def hugh_answers(typed):
            if by_hand:
                turn(("hugh", typed))

        def latest(name):
            return room.mails(name)[-1].text

        new = f"new zendo {'marking=manual ' if by_hand else ''}with alice@example.org bob@example.org"
        turn(("hugh", f"{new}\nlaw: {LAW}\nsucceeds: 0011\nfails: 010"))
        assert room.mails("alice") == []
        turn(("hugh", "confirm"))
        turn(("alice", "accept"), ("bob", "accept"))
        for name, experiment, succeeds in EXPERIMENTS:
            turn((name, experiment))
            hugh_answers("success" if succeeds else "failure")
            assert f"{experiment} {'succeeds' if succeeds else 'fails'}" in latest(name)

        turn(("alice", "conference 0101"))
        before = len(room.mails("alice"))
        turn(("bob", "failure"))
        assert len(room.mails("alice")) == before
        room.writes("alice", "history")
        room.poll()
        assert not re.search(r"Bob[^.\n]*failure", latest("alice"))
        turn(("alice", "success"))
        hugh_answers("success")
        assert room.show(1)["view"]["grants"] == {"alice@example.org": 1, "bob@example.org": 0}
        assert re.search(r"(?is)Bob.*failure|failure.*Bob", latest("alice"))

        turn(("alice", f"publish {EQUAL}"))
        if by_hand:
            turn(("hugh", "refute 1111 failure"))
            assert "Not done" in latest("hugh")
            turn(("hugh", "refute 1111 success"))
        view = room.show(1)["view"]
        assert view["grants"]["alice@example.org"] == 0
        assert [row["experiment"] for row in view["table"][:7]] == ["0011", "010", "101", "110", "01", "000111", "0101"]
        assert view["table"][7] in [{"experiment": bits, "succeeds": True} for bits in ("00", "11", "1111")]

        turn(("bob", "conference 1110 success"))
        turn(("alice", "failure"))
        hugh_answers("success")
        for mail in room.mails("alice") + room.mails("bob"):
            assert not re.search(r"(?i)\beven\b", mail.text + mail.html)
        turn(("bob", "publish its length is even"))
        hugh_answers("correct")

        shown = room.show(1)
        assert (shown["status"], shown["winners"]) == ("finished", ["bob@example.org"])
        for name in ("alice", "bob", "hugh"):
            assert re.search(r"\beven\b", latest(name))
