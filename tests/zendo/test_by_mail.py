"""Whole games through the club, in real mails."""

import io
from random import Random

import pytest
from PIL import Image

LAW = "An experiment succeeds if and only if it has an even number of digits in it"
SET_UP = f"law: {LAW}\nsucceeds: 0011\nfails: 010"


def table(club, number):
    return [(row["experiment"], row["succeeds"]) for row in club.show(number)["view"]["table"]]


@pytest.mark.parametrize("marking", ["auto", "manual"])
def test_the_reference_game(club, marking):
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    number = club.start(f"new zendo marking={marking}\n{SET_UP}", hugh, alice, bob)

    def by_hand(line):
        if marking == "manual":
            assert club.show(number)["waiting_for"] == [hugh.address]
            hugh.replies(line)

    for player, experiment, mark in [
        (alice, "101", "fails"),
        (bob, "110", "fails"),
        (alice, "01", "succeeds"),
        (bob, "000111", "succeeds"),
    ]:
        player.replies(experiment)
        by_hand(mark)
        assert f"{experiment} {mark}" in player.last_mail.text
    alice.replies("conference 0101")
    bob.replies("failure")
    alice.replies("success")
    by_hand("success")
    assert "0101 succeeds" in alice.last_mail.text
    assert "0101 succeeds" in bob.last_mail.text
    assert club.show(number)["view"]["grants"] == {alice.address: 1, bob.address: 0}

    alice.replies("publish An experiment succeeds if it has an equal number of\nzeros and ones.")
    by_hand("refute 1111 failure")
    by_hand("refute 1111 success")
    assert "event.refuted" in alice.last_mail.ids
    assert table(club, number)[-1] in [("1111", True), ("00", True), ("11", True)]

    bob.replies(
        "check An experiment succeeds if it has some number of zeros, possibly none,"
        " before a string of consecutive ones"
    )
    assert "0101 succeeds" in bob.last_mail.text
    bob.replies("conference 1 failure\npublish the length is even")
    alice.replies("no")
    by_hand("failure")
    by_hand("correct")
    assert club.show(number)["winners"] == [bob.address]
    for scientist in (alice, bob):
        assert [LAW in mail.text for mail in scientist.mails].index(True) == len(scientist.mails) - 1


def test_bots_work_on_a_lone_universes_law(club):
    hugh = club.player("hugh")
    number = club.start(f"new zendo\n{SET_UP}", hugh)
    assert club.show(number)["status"] == "finished"
    assert "event.solved" in hugh.last_mail.ids


def test_an_ambiguous_theory_is_settled_in_a_reply(club):
    hugh, alice = club.players("hugh", "alice")
    number = club.start(f"new zendo\n{SET_UP}", hugh, alice)
    alice.replies("conference 01 success\npublish it starts with 1 and it has two digits or the length is even")
    assert "reading 2" in alice.last_mail.text
    alice.replies("reading 1")
    if club.show(number)["status"] == "playing":
        alice.replies("reading 2")
    assert club.show(number)["winners"] == [alice.address]


def test_a_round_of_a_class_of_thirty_costs_one_mail_a_move(club):
    teacher, *pupils = club.players("teacher", *(f"pupil{number}" for number in range(30)))
    number = club.start("new zendo order=free playing=no", teacher, *pupils)
    teacher.replies("updates turn")
    before = club.mail_count
    for index, pupil in enumerate(pupils):
        pupil.replies(f"{index:012b}")
    assert len(table(club, number)) == 32
    assert club.mail_count - before == 30


def test_a_photo_reaches_the_universe(club):
    hugh, alice = club.players("hugh", "alice")
    number = club.start("new zendo anything\nlaw: it is red\nsucceeds: a rose\nfails: a leaf", hugh, alice)
    photo = io.BytesIO()
    Image.new("RGB", (400, 300), "red").save(photo, "JPEG")
    alice.replies("", pictures=[photo.getvalue()])
    assert len(hugh.last_mail.pictures) == 1
    hugh.replies("yes")
    assert table(club, number)[-1] == ("picture 1", True)


def test_a_silent_round_abandons_the_game(club):
    alice, bob = club.players("alice", "bob")
    number = club.start("new zendo pyramids deadline=12h", alice, bob)
    assert len(alice.last_mail.pictures) == 1
    club.wait(hours=26)
    assert club.show(number)["status"] == "abandoned"
    assert "event.revealed" in alice.last_mail.ids


def test_a_player_is_not_dealt_the_same_law_again(club):
    alice, laws = club.player("alice"), set()
    for _ in range(25):
        number = club.start("new zendo", alice)
        alice.replies("resign")
        laws.add(club.show(number)["view"]["law"])
    assert len(laws) == 25


@pytest.mark.parametrize(("sizes", "lengths"), [("123", (1, 2, 3, 4, 5)), ("23", (3, 4)), ("3", (5,))])
def test_a_long_game_of_pyramids_keeps_its_picture(club, sizes, lengths):
    alice, rng = club.player("alice"), Random(0)
    club.start("new zendo pyramids", alice)

    def row():
        return " ".join(rng.choice("rygb") + rng.choice(sizes) for _ in range(rng.choice(lengths)))

    for _ in range(12):
        alice.replies("\n".join(row() for _ in range(4)))
        assert len(alice.last_mail.pictures) == 1
        assert len(alice.last_mail.raw) < 60_000
