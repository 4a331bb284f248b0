"""The tabletop, in real mails."""

import io

import pytest
from PIL import Image

from mailgame import laws
from mailgame.core.config import Config, Policy
from mailgame.testing import TestClub


def experiments(club):
    return [row["experiment"] for row in club.show(1)["view"]["table"]]


def test_a_law_of_pointing_is_found_in_the_players_own_words(club):
    hugh, alice = club.players("hugh", "alice")
    club.start("new zendo tabletop\nlaw: every flat piece points at a blue piece", hugh, alice)
    alice.replies("r1< b2>+y3 g1<\nsmall red on large blue, medium green lying left")
    assert experiments(club)[-2:] == ["r1< b2>+y3 g1<", "b3/r1 g2<"]
    alice.replies("r1/b2>")
    assert "laws.tabletop_flat_in_stack" in alice.last_mail.ids
    alice.replies("conference b1/b1/b1 y1< success\npublish anything that is lying down has to be pointing at a blue")
    assert club.show(1)["winners"] == [alice.address]


@pytest.mark.parametrize(
    ("typed", "experiment"),
    [
        ("let's try r3/b2 g1<", "r3/b2 g1<"),
        ("Could you test g1>+b2 y3 > please?", "g1>+b2 y3>"),
        ("try <r1 b2 b2", "r1< b2 b2"),
        ("try r1 on b2 on b2", "b2/b2/r1"),
        ("experiment a big green one pointing at a small yellow one", "g3> y1"),
        ("Try a big green one pointing at a small yellow one", "g3> y1"),
    ],
)
def test_a_sentence_loses_no_part_of_an_experiment(club, typed, experiment):
    alice = club.player("alice")
    alice.sends("new zendo tabletop")
    alice.replies(typed)
    assert experiments(club)[2:] == [experiment]


def test_a_class_solves_a_puzzle(club):
    teacher, ann = club.players("teacher", "ann")
    teacher.sends(f"new puzzle zendo tabletop with {ann.address}\nlaw: it has a stack")
    ann.replies("accept\nr1/r1/r1/r1\npublish something is on top of another piece")
    assert ann.last_mail.pictures
    club.wait(days=8)
    assert club.show(1)["winners"] == [ann.address]


@pytest.mark.parametrize(("world", "played"), [("tabletop", "tabletop"), ("gone", "bits")])
def test_the_law_of_the_day_is_in_the_world_that_the_operator_chose(tmp_path, world, played):
    with TestClub(tmp_path, config=Config(daily_world=world, policy=Policy(trust_from=True))) as club:
        ann = club.player("ann")
        ann.sends("puzzle")
        assert club.show(ann.last_mail.game, ann)["view"]["world"] == played


def test_a_long_table_keeps_its_picture(club):
    alice, home = club.player("alice"), laws.world("tabletop")
    alice.sends("new zendo tabletop")
    for length in (2, 2, 5, 1):
        fresh = [each for each in dict.fromkeys(home.spread(length)) if each not in experiments(club)]
        alice.replies("\n".join(fresh[:10]))
        (picture,) = alice.last_mail.pictures.values()
        assert Image.open(io.BytesIO(picture)).width <= 2 * 360
    assert len(experiments(club)) == 42


@pytest.mark.parametrize("typed", ["try r1> on b2", "Let's test b2 on r1> and g1"])
def test_a_sentence_with_an_impossible_stack_is_refused_and_not_flattened(club, typed):
    alice = club.player("alice")
    alice.sends("new zendo tabletop")
    alice.replies(typed)
    assert experiments(club)[2:] == [] and "laws.tabletop_flat_in_stack" in alice.last_mail.ids


def test_pieces_that_are_not_fully_described_are_not_taken_for_a_theory(club):
    alice = club.player("alice")
    alice.sends("new zendo tabletop")
    alice.replies("experiment a red touching a blue")
    assert "laws.pyramids_stray" in alice.last_mail.ids and "check a red" not in alice.last_mail.text


@pytest.mark.parametrize("piece", ["r1 ", "r1<"])
def test_a_line_that_parts_in_very_many_ways_is_answered(club, piece):
    alice = club.player("alice")
    alice.sends("new zendo tabletop")
    alice.replies(piece * 60 + "ok")
    assert (len(alice.mails), len(experiments(club))) == (2, 2)
