"""A teacher and 30 pupils play Zendo on a mailbox with a quota of 500 mails a day."""

from email.utils import parsedate_to_datetime
from random import Random

import pytest

from mailgame.core.config import Config, Smtp
from mailgame.core.durations import DAY
from tests.support.playing import bounce_of

EXPERIMENTS = ["1", "11", "101", "1100", "01010", "111000", "0000000", "10101010", "110011001"]


def play_class(club):
    """Returns the pupils by kind. Up to three conferences are called a day, and the teacher closes each."""
    rng = Random(1)
    teacher = club.player("teacher")
    pupils = club.players(*(f"pupil{number}" for number in range(30)))
    keen, quiet, absent, (late, bouncing) = pupils[:22], pupils[22:25], pupils[25:28], pupils[28:]
    addresses = "\n".join(pupil.address + "," for pupil in pupils).rstrip(",")
    teacher.sends(f"format text\nnew zendo playing=no order=free with {addresses}\n\nlaw: an even number of digits")
    teacher.replies("confirm")
    for pupil in [*keen, *quiet, bouncing]:
        pupil.replies("accept")
    teacher.replies("start")

    def asked(pupil):
        return "success" in club.show(1, pupil)["legal_moves"]

    table = {row["experiment"] for row in club.show(1)["view"]["table"]}
    for number, bits in enumerate(experiment for experiment in EXPERIMENTS if experiment not in table):
        if number == 4:
            late.replies("accept")
            keen.append(late)
        organiser, right = keen[number], "failure" if len(bits) % 2 else "success"
        organiser.replies(f"conference {bits} {right}\npass")
        club.deliver(bounce_of(bouncing.last_mail))
        for pupil in keen:
            if pupil is not organiser and asked(pupil):
                pupil.replies(right if pupil is late else rng.choice(["success", "failure"]))
        teacher.replies("close")
        club.wait(hours=2 if number % 3 < 2 else 20)
    late.replies("publish the length is even")
    club.wait(days=1)
    return teacher, keen, quiet, absent, late, bouncing


def busiest_day(club):
    times = sorted(
        parsedate_to_datetime(mail["Date"]).timestamp() for mails in club.outlet.by_address.values() for mail in mails
    )
    return max(sum(start <= time < start + DAY for time in times) for start in times)


@pytest.fixture
def school(new_club):
    return new_club(config=Config(smtp=Smtp("127.0.0.1", daily_limit=500)))


def test_a_class_plays_to_a_win_inside_the_quota(school):
    teacher, keen, quiet, absent, late, bouncing = play_class(school)
    assert school.show(1)["winners"] == [late.address]
    # By the time that each mail was written, so none was merely held back by the quota.
    assert busiest_day(school) <= 500
    assert school.app.outbox.waiting() == 0
    for person in [teacher, *keen, *quiet]:
        assert "position.play_again" in person.last_mail.ids
    assert [len(pupil.mails) for pupil in absent] == [1, 1, 1]
    assert len(bouncing.mails) < len(quiet[0].mails)


def test_the_host_of_a_game_too_big_for_the_quota_is_warned(new_club):
    teacher = new_club(config=Config(smtp=Smtp("127.0.0.1", daily_limit=100))).player("teacher")
    for seats, warned in ((5, False), (30, True)):
        teacher.sends(f"new zendo seats={seats}")
        teacher.replies("confirm")
        assert ("limits.lively_game" in teacher.last_mail.ids) == warned
