import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from mailgame.core.said import said
from mailgame.games import Absence, Choice, Handover, IllegalMove, Setup, Typed
from mailgame.games.cat import Cat
from mailgame.games.cat.cat_rules import blocked_by
from mailgame.games.cat.cat_state import Discard, Predict
from mailgame.games.cat.table import Cell, Colour, Paradox, Table, Token
from tests.support.cat import WITHOUT_PARADOX, Sitting, Stacked, spelt
from tests.support.refusals import says

GAME = Cat()
BLUE_5 = Cell(Colour.BLUE, 5)


def dealt(seats):
    script = WITHOUT_PARADOX[seats]
    return Sitting(seats, Stacked(script.hands.split(), script.spare))


def refusal(sitting, seat, line):
    with pytest.raises(IllegalMove) as caught:
        sitting.send(seat, line)
    return caught.value


def table_of(plays, **fields):
    """For two seats: `0b5` is seat 0's blue 5."""
    tokens = tuple(Token(int(play[0]), Cell(Colour(spelt(play[1:])[:-2]), int(play[2]))) for play in plays.split())
    return Table(2, 0, (None, None), tokens=tokens, **fields)


@pytest.mark.parametrize(
    ("seats", "ranks", "cards", "predictions"),
    [(2, 5, 10, []), (3, 6, 10, [1, 3, 4]), (4, 8, 10, [1, 2, 3]), (5, 9, 9, [1, 2, 3])],
)
def test_the_deal_suits_the_number_of_players(seats, ranks, cards, predictions):
    sitting = Sitting(seats)
    held = Counter(rank for hand in sitting.state.hands for rank in hand.cards)
    assert [len(hand.cards) for hand in sitting.state.hands] == [cards] * seats
    assert held <= Counter(dict.fromkeys(range(1, ranks + 1), 5))
    assert len(sitting.state.table.blocked) == (3 if seats == 2 else 0)
    assert sorted(GAME.pending(sitting.state)) == list(range(seats))
    sitting.play_at_random(Random(0))
    assert [choice.line for choice in GAME.prompt(sitting.view(0)).choices] == [f"predict {n}" for n in predictions]


@pytest.mark.parametrize(
    ("turned_up", "blocked"),
    [
        ([3, 1, 5], ["green 1", "green 3", "green 5"]),
        ([2, 4, 2], ["green 2", "yellow 2", "green 4"]),
        ([5, 5, 5], ["green 5", "yellow 5", "blue 5"]),
    ],
)
def test_turned_up_cards_block_green_then_yellow_then_blue(turned_up, blocked):
    assert [str(cell) for cell in blocked_by(turned_up)] == blocked


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_random_games_agree_with_the_plain_referee(seats):
    for seed in range(8):
        rng = Random(seed)
        sitting, totals = Sitting(seats, rng, rounds="full"), [0] * seats
        for start_player in range(seats):
            while sitting.view(None).phase != "play":
                sitting.play_at_random(rng)
            assert sitting.turn == start_player
            referee = sitting.referee()
            while cards := referee.choices():
                assert sorted(GAME.legal_moves(sitting.view(referee.turn))) == cards
                sitting.send(referee.turn, card := rng.choice(cards))
                referee.play(card)
            totals = [total + score for total, score in zip(totals, referee.scores(), strict=True)]
            assert list(GAME.scores(sitting.view(None)).values()) == totals
        leaders = [seat for seat in range(seats) if totals[seat] == max(totals)]
        last = referee.scores()
        winners = tuple(seat for seat in leaders if last[seat] == max(last[leader] for leader in leaders))
        assert GAME.result(sitting.state).winners == winners


def test_a_prediction_sent_early_waits_unseen_for_its_turn():
    sitting = dealt(3)
    sitting.send(1, "discard 1")
    seen = sitting.view(0)
    sitting.send(1, "predict 4")
    step = sitting.send(1, "predict 3")
    assert sitting.view(0) == seen
    assert not any(event.seen_by(0) for event in step.events)
    sitting.send(2, "discard 4, predict 1")
    sitting.send(0, "discard 6")
    assert sitting.state.table.predictions == (None, None, None)
    step = sitting.send(0, "predict 4")
    assert [(event.seat, event.data["tricks"]) for event in step.events] == [(0, 4), (1, 3), (2, 1)]
    assert step.reveals
    assert sitting.view(0).plays


def test_only_its_player_is_told_that_a_play_was_forced():
    sitting = Sitting.scripted(4, plays=32)
    forced = [index for index, event in enumerate(sitting.events) if event.kind == "forced"]
    assert forced
    shapes = {(event.weight, event.visible_to, *event.data) for event in sitting.events if event.kind == "played"}
    assert len(shapes) == 1
    for index in forced:
        played, told = sitting.events[index - 1 : index + 1]
        assert (played.kind, played.data["card"], (played.seat,)) == ("played", told.data["card"], told.visible_to)


def test_plays_that_would_declare_a_void_are_labelled():
    sitting = Sitting.scripted(3, plays=1)
    choices = GAME.prompt(sitting.view(1)).choices
    assert choices[0] == Choice("yellow 2", hue="yellow")
    assert {choice.note for choice in choices if "yellow" not in choice.line} == {
        said("cat.declares_void", colour="yellow")
    }
    assert {choice.note for choice in choices if "yellow" in choice.line} == {""}


def test_a_void_is_declared_only_once():
    table = table_of("0b5 1g1 0b4")
    assert table.voids == [[], [Colour.BLUE]]
    assert table.void_declared_by(Cell(Colour.GREEN, 2)) is None


def test_red_may_be_led_once_broken_or_when_there_is_nothing_else():
    assert "red 1" not in map(str, table_of("0b5 1b4").plays([1]))
    assert "red 1" in map(str, table_of("0b5 1r4").plays([1]))
    assert list(map(str, table_of("0b5 1b4", blocked=blocked_by([1, 1, 1])).plays([1, 1]))) == ["red 1"]


def test_a_paradox_costs_a_point_a_trick_and_the_unfinished_trick_leaves_its_tokens():
    table = table_of("0b5 1b1 0b4 1g1 0y3 1y5 1y1", paradox=Paradox(0, (2, 2)))
    assert table.tricks == [2, 1]
    assert [table.points(0), table.points(1)] == [-2, 1 + 3]


def test_tokens_that_touch_only_at_a_corner_are_no_group():
    assert table_of("0b2 1b5 0y3 1y1").largest_group(0) == 1


def test_the_last_round_breaks_a_tie_or_else_it_is_shared():
    first, second = table_of("0b5 1b1", paradox=Paradox(0, ())), table_of("0b1 1b5", paradox=Paradox(1, ()))
    state = replace(Sitting(2).state, rounds=2, past=(first,), table=second)
    assert GAME.result(state).scores == {0: 0, 1: 0}
    assert GAME.result(state).winners == (0,)
    level = table_of("0b1", paradox=Paradox(0, ()))
    assert GAME.result(replace(state, table=level, past=(level,))).winners == (0, 1)


@pytest.mark.parametrize(
    ("seats", "plays", "seat", "line", "rule"),
    [
        (3, 0, 0, "red 4", "cat.red_not_led"),
        (3, 0, 0, "blue 3", "cat.not_in_hand"),
        (3, 0, 0, "blue 99", "cat.not_in_hand"),
        (3, 0, 1, "blue 1", "cat.not_your_turn"),
        (3, 0, 0, "discard 1", "cat.already_discarded"),
        (3, 0, 0, "predict 3", "cat.already_predicted"),
        (3, 1, 1, "yellow 1", said("cat.cell_taken", cell="yellow 1")),
        (3, 6, 1, "green 5", said("cat.void", colour="green")),
        (2, 1, 1, "yellow 2", said("cat.cell_blocked", cell="yellow 2")),
        (2, 0, 0, "predict 2", "cat.no_predictions"),
        (2, 16, 0, "blue 1", "games.over"),
    ],
)
def test_an_illegal_move_is_answered_with_the_rule_and_the_legal_moves(seats, plays, seat, line, rule):
    sitting = Sitting.scripted(seats, plays)
    refused = refusal(sitting, seat, line)
    assert says(refused, rule)
    assert list(refused.suggestions) == GAME.legal_moves(sitting.view(seat))


def test_moves_before_the_first_trick_are_refused_in_their_own_terms():
    sitting = dealt(3)
    assert "cat.not_in_hand" in refusal(sitting, 0, "discard 3").ids
    assert "cat.discards_first" in refusal(sitting, 0, "blue 1").ids
    assert says(refusal(sitting, 0, "predict 2"), said("cat.bad_prediction", players=3, tricks=[1, 3, 4]))
    assert refusal(sitting, 0, "predict 2").suggestions == ("predict 1", "predict 3", "predict 4")
    for seat in range(3):
        sitting.send(seat, "discard 1")
    assert "cat.predictions_first" in refusal(sitting, 0, "blue 1").ids


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        ("blue 5|b5|B 5|5b|5 blue|play 5 blue|play blue five|lead the 5 as blue|blue-5|i play a blue 5", BLUE_5),
        ("discard 3|discard3|discard a three|i discard my 3|discard: 3|3", Discard(3)),
        ("predict 3|predict three tricks|bid 3|prediction: 3", Predict(3)),
        ("discard 2 predict 3|discard 2, predict 3|discard 2 and then predict 3", Discard(2, 3)),
        ("|blue|bluey 5|purple 5|b555|b5 b6|play well|discarded 3|one|blue 5 was a mistake|2025", None),
    ],
)
def test_the_ways_to_type_a_move(lines, move):
    view = dealt(3).view(0)
    assert {line: GAME.parse(Typed.of(line), view) for line in lines.split("|")} == dict.fromkeys(
        lines.split("|"), move
    )


def test_a_bare_number_answers_only_what_was_asked():
    sitting = dealt(3)
    sitting.send(0, "6")
    assert GAME.parse(Typed.of("3"), sitting.view(0)) is None
    for seat, line in [(1, "1"), (2, "4"), (0, "3"), (1, "1"), (2, "4")]:
        sitting.send(seat, line)
    assert sitting.state.table.predictions == (3, 1, 4)
    assert refusal(sitting, 0, "5").suggestions == ("blue 5", "yellow 5", "green 5")


@pytest.mark.parametrize(
    ("line", "meant"), [("bleu 5", "blue 5"), ("play yelow 1", "yellow 1"), ("4 gren", "green 4"), ("blu2", "blue 2")]
)
def test_a_misspelt_colour_is_offered_and_not_played(line, meant):
    assert refusal(Sitting.scripted(3), 0, line).suggestions == (meant,)


@pytest.mark.parametrize(
    ("line", "rule"),
    [("discard blue 4", "no colour"), ("discard", "rank"), ("predict", "number of tricks"), ("play blue", "both")],
)
def test_a_garbled_move_is_explained(line, rule):
    refused = refusal(dealt(3), 0, line)
    assert rule in refused.reason
    assert refused.suggestions


@pytest.mark.parametrize(
    ("options", "rounds"), [({}, 1), ({"rounds": "20"}, 20), ({"rounds": "full"}, 4), ({"full": "yes"}, 4)]
)
def test_the_number_of_rounds(options, rounds):
    assert Sitting(4, **options).state.rounds == rounds


@pytest.mark.parametrize(
    "options", [*({"rounds": bad} for bad in ("0", "21", "-1", "2.5", "many", "")), {"rounds": "2", "full": "yes"}]
)
def test_a_bad_number_of_rounds_is_refused(options):
    with pytest.raises(IllegalMove, match="full"):
        GAME.parse_setup(Setup(options))


@pytest.mark.parametrize(("seats", "handover"), [(2, Handover.FORFEIT), (3, Handover.BOT), (5, Handover.BOT)])
def test_an_absent_player_forfeits_only_a_game_for_two(seats, handover):
    assert GAME.absent(Sitting(seats).state, 0, Absence.TIMED_OUT, Random(0)).handover is handover


def test_stopping_shows_every_hand_and_discard():
    step = GAME.stop(Sitting.scripted(2).state)
    assert step.events[0].seen_by(None)
    assert step.events[0].data["hands"][1] == {"cards": [1, 1, 2, 2, 3, 4, 4, 5, 5], "discard": 4}
    assert GAME.result(step.state).abandoned
    assert not GAME.pending(step.state)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_a_redeal_moves_only_the_unseen_cards(seats):
    state = Sitting.scripted(seats, plays=7).state
    other = GAME.redeal(state, 0, Random(1))
    assert other.hands[0] == state.hands[0]
    assert other.hands[1] != state.hands[1]
    cards = Counter(rank for hand in other.hands for rank in (*hand.cards, hand.discard))
    cards.update(cell.rank for cell in (*other.table.owners, *other.table.blocked))
    assert max(cards.values()) == 5


def test_the_summary_shows_a_hand_only_to_its_holder():
    sitting = Sitting.scripted(2, plays=3)
    own, public = (GAME.summary(sitting.view(seat), ["a", "b"]) for seat in (1, None))
    assert (own["hand"], own["tricks"], own["round"]) == ([1, 1, 2, 3, 4, 4, 5, 5], {"a": 1, "b": 0}, 1)
    assert own.keys() - public.keys() == {"hand", "discard"}


def test_importing_the_game_does_not_load_pillow():
    script = "import sys, mailgame.games.cat; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
