from random import Random

import pytest


@pytest.fixture
def pair(club):
    return club.players("alice", "bob")


def test_a_reference_game_by_mail(club, pair):
    alice, bob = pair
    game = club.start("new quantum rules=goff", alice, bob)
    for turn, line in enumerate(["1-5", "3 5", "a2 b2", "move 5,6", "5–7 please", "5-9.", "1-5"]):
        pair[turn % 2].replies(line)
    assert club.show(game, bob)["legal_moves"] == ["collapse 1", "collapse 5"]
    bob.replies("5")
    shown = club.show(game)
    assert (shown["scores"], shown["winners"]) == ({alice.address: 1, bob.address: 0.5}, [alice.address])
    assert 'decided the game was Bob\'s "collapse 5"' in alice.last_mail.text


def test_a_collapse_and_a_move_in_one_mail(club, pair):
    alice, bob = pair
    game = club.start("new quantum", alice, bob)
    alice.replies("1-2")
    bob.replies("2-5")
    alice.replies("1-5")
    bob.replies("collapse 1\n3-6")
    view = club.show(game)["view"]
    assert (view["settled"], view["pairs"]) == ({"1": "X3", "2": "X1", "5": "O2"}, {"O4": [3, 6]})


def test_an_illegal_move_changes_nothing(club, pair):
    alice, bob = pair
    game = club.start("new quantum", alice, bob)
    before = club.show(game, alice)
    alice.replies("1-9")
    assert club.show(game, alice) == before
    assert "quantum.not_touching" in alice.last_mail.ids
    assert "1-2" in alice.last_mail.links


@pytest.mark.parametrize("rules", ["adjacent", "goff"])
def test_a_whole_game_by_links_alone(club, pair, rules):
    game, rng = club.start(f"new quantum {rules}", *pair), Random(2)
    while waiting := club.show(game)["waiting_for"]:
        player = next(player for player in pair if player.address in waiting)
        legal = club.show(game, player)["legal_moves"]
        assert set(legal) <= player.last_mail.links.keys()
        player.follows(player.last_mail.links[rng.choice(legal)])
        assert club.show(game, player)["legal_moves"] != legal
    assert club.show(game)["status"] == "finished"


def test_the_hard_bot_by_mail(club):
    alice = club.player("alice")
    game = club.start("new quantum hard", alice)
    while legal := club.show(game, alice)["legal_moves"]:
        alice.replies(legal[0])
    scores = club.show(game)["scores"]
    assert scores[alice.address] == min(scores.values())
    assert "decided the game" in alice.last_mail.text


@pytest.mark.parametrize(("new", "is_played"), [("new quantum", True), ("new quantum goff", False)])
def test_a_collapse_that_makes_no_difference_may_be_left_out(club, new, is_played):
    alice, bob = club.players("alice", "bob")
    club.start(new, alice, bob)
    for player, move in ((alice, "1-2"), (bob, "8-9"), (alice, "1-2")):
        player.replies(move)
    assert ("Both ways leave the same board" in bob.last_mail.text) == is_played
    bob.replies("5-6")
    assert ("O4" in club.show(1)["view"]["pairs"]) == is_played
