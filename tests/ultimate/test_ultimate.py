from random import Random

import pytest

from mailgame.core.notice import Happened, Notice, Scene
from mailgame.games import Event, IllegalMove, Level, Typed, decode_state
from mailgame.games.ultimate import Ultimate
from mailgame.games.ultimate.ultimate_rules import Move, Position
from mailgame.render import Renderer
from tests.support.playing import play_out

GAME = Ultimate()
X_WON, O_WON, DRAWN, EMPTY = "XXXOO....", "OOOXX....", "XOXXOOOXX", "........."
SENT_TO_5 = Position(False).after(Move(1, 5))


def read(line, position=SENT_TO_5):
    return GAME.parse(Typed.of(line), GAME.view(position, position.turn))


@pytest.mark.parametrize(
    "line",
    [
        *("5-3", "5 3", "53", "move 5,3", "5/3", "3", "box 3", "board 5, box 3", "put an o in box 3 of board 5"),
        *("top right", "the top-right corner of the middle board", "centre board, upper right"),
    ],
)
def test_ways_to_type_a_move(line):
    assert read(line) == Move(5, 3)


@pytest.mark.parametrize("line", ["board 5", "right", "right", "533", "2 to go"])
def test_what_is_no_move(line):
    assert read(line) is None


def test_a_box_alone_is_not_enough_when_the_board_is_free():
    with pytest.raises(IllegalMove) as refusal:
        read("3", Position(False))
    assert refusal.value.suggestions == tuple(f"{board}-3" for board in range(1, 10))


@pytest.mark.parametrize(
    "sentence", ["I'll play 3 in 7", "box 3 on board 7, I think", "Let me have the top right of the bottom left board."]
)
def test_a_sentence_may_give_the_box_first(club, sentence):
    alice = club.player("alice")
    club.start("new ultimate easy", alice)
    alice.replies(sentence)
    assert club.show(1)["view"]["boards"][6][2] == "X"


def test_a_move_sends_the_opponent_to_a_board(club):
    alice, bob = club.players("alice", "bob")
    club.start("new ultimate", alice, bob)
    alice.replies("Board 5, box 3")
    assert "Choose a box in board 3" in bob.last_mail.text
    bob.replies("7-7")
    assert "yours must go in board 3" in bob.last_mail.text
    bob.replies("5")
    assert "Bob marked box 5 of board 3." in alice.last_mail.text
    assert alice.last_mail.pictures


def test_a_game_against_the_computer_plays_to_the_end(club):
    alice = club.player("alice")
    play_out(club, club.start("new ultimate", alice), alice)
    assert club.show(1)["winners"] == ["Bot"]
    assert "Bot wins, with boards" in alice.last_mail.text


def test_a_finished_board_frees_the_choice():
    position = Position(False, (X_WON, *[EMPTY] * 8)).after(Move(5, 1))
    assert position.playable == [2, 3, 4, 5, 6, 7, 8, 9]
    with pytest.raises(IllegalMove, match="Board 1 is finished"):
        GAME.apply(position, 1, Move(1, 9), Random(0))


@pytest.mark.parametrize(("tiebreak", "winners"), [(False, ()), (True, (0,))])
def test_drawn_boards_make_no_line_but_a_tiebreak_counts_the_rest(tiebreak, winners):
    position = Position(tiebreak, (DRAWN, DRAWN, DRAWN, X_WON, O_WON, X_WON, DRAWN, DRAWN, DRAWN))
    assert GAME.result(position).winners == winners


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("turn", "boards"), [(0, (X_WON, X_WON, "XX.OO....")), (1, (O_WON, O_WON, "OO.XX...."))])
def test_the_bot_takes_a_win(level, turn, boards):
    position = Position(False, (*boards, *[EMPTY] * 6), turn)
    assert GAME.bot(GAME.view(position, turn), level, Random(0)) == Move(3, 3)


def test_what_the_example_plug_in_stored_plays_on():
    boards = '".........",".........","....O....",".........","..X......"' + ',"........."' * 4
    stored = f'{{"tiebreak":true,"boards":[{boards}],"turn":0,"last":{{"board":3,"box":5}}}}'
    state = decode_state(GAME, stored, 1)
    assert GAME.pending(state)[0].key == "after 3-5"
    assert GAME.apply(state, 0, read("7", state), Random(0)).state.boards[4] == "..X...X.."

    events = (Event("began", 0), Event("marked", 0, {"board": 5, "box": 3, "result": "."}), Event("ended", 1))
    notice = Notice("a@example.org", "", blocks=(Happened(events, True),), scene=Scene(1, "ultimate", 0, ("Al", "Bo")))
    text = Renderer("games@example.org", True).render(notice).text
    assert "You marked box 3 of board 5." in text and "Bo wins." in text


@pytest.mark.parametrize(
    ("typed", "box"),
    [("the 3rd box of the 8th board", 3), ("left middle", 4), ("I play in the middle on the right", 6), ("block 7", 7)],
)
def test_boxes_as_people_name_them(club, typed, box):
    alice, bob = club.players("alice", "bob")
    club.start("new ultimate", alice, bob)
    alice.replies("5-8")
    bob.replies(typed)
    assert club.show(1)["view"]["boards"][7].find("O") == box - 1


@pytest.mark.parametrize(
    ("mails", "box"),
    [(["if 9 then 2"], 2), (["if 5-9 then 2"], 2), (["next 2"], 2), (["2", "yes"], 2), (["if 8 then 2\nnext 3"], 3)],
)
def test_a_box_alone_in_a_plan_is_in_whichever_board_is_played(club, mails, box):
    alice, bob = club.players("alice", "bob")
    club.start("new ultimate", alice, bob)
    for mail in mails:
        bob.replies(mail)
    alice.replies("5-9")
    assert club.show(1)["view"]["boards"][8].find("O") == box - 1


def test_a_plan_in_a_sentence_is_offered_and_never_passed_on_as_talk(club):
    alice, bob = club.players("alice", "bob")
    club.start("new ultimate", alice, bob)
    alice.replies("talk on")
    alice.replies("5-1\nIf he plays 1-3, I will play 3-7")
    assert "if 1-3 then 3-7" in alice.last_mail.links
    assert "answer.passed_over" not in alice.last_mail.ids
    assert all("3-7" not in mail.text for mail in bob.mails)


def test_plans_and_ratings_are_asked_for_in_words(club):
    alice, bob = club.players("alice", "bob")
    club.start("new ultimate", alice, bob)
    bob.replies("next 5")
    bob.replies("What are my plans?")
    assert "plans.these" in bob.last_mail.ids
    alice.replies("resign")
    bob.replies("what's my rating?")
    assert "won 1 of 1" in bob.last_mail.text
    bob.replies("5-5")
    assert bob.last_mail.text.count('"history"') == 1


@pytest.mark.parametrize(
    ("typed", "lines"), [("board 4, top", ("4-2", "4-1", "4-3")), ("the left of board nine", ("9-4", "9-1", "9-7"))]
)
def test_an_edge_is_answered_with_its_boxes(typed, lines):
    with pytest.raises(IllegalMove, match="more than one box") as refusal:
        read(typed, Position(False))
    assert refusal.value.suggestions == lines


def test_an_edge_of_the_wrong_board_is_told_of_the_right_one():
    with pytest.raises(IllegalMove, match="must go in board 5"):
        GAME.apply(SENT_TO_5, SENT_TO_5.turn, read("board 4, top"), Random(0))
