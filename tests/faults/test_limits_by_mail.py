"""Each limit is refused by name, in one mail, and nothing past it is played."""

import io

import pytest
from PIL import Image

from tests.support.hard_mails import AT_THE_LIMITS
from tests.support.playing import table, told


def png(width, height):
    file = io.BytesIO()
    Image.new("1", (width, height)).save(file, "PNG")
    return file.getvalue()


def test_the_limits_of_a_mail(office):
    office.address = "games@example.org"
    office.configure()
    office.deliver(office.mail("alice", "new zendo"))
    names = ["too large", "too many headers", "too many parts", "too deep", "too much text", "too much typed"]
    for number, name in enumerate([*names, "too many pictures"], 2):
        make, limit = AT_THE_LIMITS[name]
        office.deliver(make())
        assert len(office.mails("alice")) == number
        assert limit in " ".join(office.mails("alice")[-1].text.split())
    assert len(office.show()["view"]["table"]) == 2
    assert (office.data / "mailgame.db").stat().st_size < 8 << 20, "of the largest, only the headers are kept"


def test_a_mail_with_two_senders_is_refused_to_the_owner_of_its_key(club):
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies("010101", headers={"From": "alice@example.org, bob@example.org"})
    assert "mail.many_authors" in alice.last_mail.ids and len(table(club)) == 2
    assert club.mail_count == 2


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("board\n" * 51, "50 commands"),
        ("check it has an even length\n\n" * 11, "10 theories"),
        ("say " + "x" * 2001, "2,000"),
        ("name " + "x" * 61, "60"),
        ("new zendo seats=41", "40"),
        ("new zendo with " + " ".join(f"p{number}@example.org" for number in range(41)), "40"),
        ("new cat rounds=21", "1 to 20"),
    ],
    ids=lambda value: value[:16],
)
def test_the_limits_of_what_is_typed(club, typed, limit):
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies(typed)
    assert limit in " ".join(told(alice).split()) and "answer.not_done" in alice.last_mail.ids
    assert club.mail_count == 2 and club.app.database.value("SELECT count(*) FROM matches") == 1


def test_a_picture_of_over_fifty_megapixels(club):
    hugh, alice = club.players("hugh", "alice")
    club.start("new zendo anything marking=manual\nlaw: it is red\nsucceeds: a rose\nfails: a leaf", hugh, alice)
    alice.replies("experiment this", pictures=[png(10_000, 5_001)])
    assert "50 megapixels" in told(alice) and club.show(1)["view"]["unmarked"] == []


def test_a_hundred_watchers(club):
    club.player("alice").sends("new zendo public")
    watchers = club.players(*(f"watcher{number}" for number in range(101)))
    for watcher in watchers:
        watcher.sends("watch 1")
    assert "answer.not_done" not in watchers[99].last_mail.ids
    assert "100 watchers" in told(watchers[100])


def test_the_last_experiment(club, monkeypatch):
    """tests/zendo plays all thousand."""
    monkeypatch.setattr("mailgame.games.zendo.experiments.MOST_EXPERIMENTS", 3)
    alice = club.player("alice")
    alice.sends("new zendo")
    alice.replies("\n".join("01" * 4 + "1" * length for length in range(5)))
    assert "at most 3 experiments" in " ".join(told(alice).split())
