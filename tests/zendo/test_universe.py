"""A person as the universe: sealing a law, and marking by hand."""

import pytest

from mailgame.games import IllegalMove, Setup, load_game


def test_the_universe_alone_sees_how_its_law_was_read(sealed):
    game = sealed(law="len(s) % 2 == 0")
    wording = str(game.state.secret.law)
    assert any(wording in str(line) for line in game.game.describe_setup(game.plan, lead=True))
    assert not any(wording in str(line) for line in game.game.describe_setup(game.plan, lead=False))
    assert wording in game.mail("Hugh").text
    for reader in ("Alice", None):
        mail = game.mail(reader, history=True)
        assert wording not in mail.text + mail.html


@pytest.mark.parametrize(
    ("options", "lines", "words"),
    [
        ({}, {"law": "it has at least one digit"}, "Every experiment succeeds"),
        ({}, {"law": "it ends with 0", "succeeds": "01"}, "Under your law 01 fails"),
        ({}, {"law": "it ends with 0", "fails": "012"}, "digits 0 and 1"),
        ({}, {"law": ""}, "after the colon"),
        ({"marking": "manual"}, {"law": "it is pretty", "succeeds": "1"}, "fails:"),
        ({"marking": "manual"}, {"law": "it is pretty", "succeeds": "1", "fails": "1"}, "both succeed and fail"),
        ({"marking": "manual"}, {"law": "x" * 501}, "at most 500"),
        ({"world": "anything", "marking": "auto"}, {}, "marking=manual"),
    ],
)
def test_a_faulty_set_up_is_refused(options, lines, words):
    with pytest.raises(IllegalMove, match=words):
        load_game("zendo").parse_setup(Setup(options, lines))


def test_who_gets_bots():
    zendo = load_game("zendo")
    setups = [Setup(), Setup(lines={"law": "it ends with 0"}), Setup({"world": "anything"})]
    plans = [zendo.seats(zendo.parse_setup(setup)) for setup in setups]
    assert [(plan.led, plan.bots_when_alone) for plan in plans] == [(False, 0), (True, 2), (True, 0)]


def test_a_named_universe_is_asked_for_its_law(bench):
    game = bench("Alice", led=True)
    assert game.waiting == ["Hugh"]
    assert "zendo.no_law_yet" in game.refused("Alice", "01").ids
    assert "Your law was read as: it ends with" in game.send("Hugh", "law: ends in 0", "succeeds: 1110", "fails: 1111")
    assert (game.waiting, game.table) == (["Alice"], [("1110", True), ("1111", False)])


def test_a_law_is_replaced_without_trace_until_the_first_experiment(sealed):
    game = sealed()
    game.send("Hugh", "law: it ends with 0")
    assert [(each[-1], succeeds) for each, succeeds in game.table] == [("0", True), ("1", False)]
    game.send("Hugh", "succeeds: 110", "fails: 111")
    game.send("Alice", "1")
    history = game.mail("Alice", history=True).text
    assert "110 succeeds and 111 fails" in history
    assert "0011" not in history
    assert "ends with" not in history
    assert "zendo.law_fixed" in game.refused("Hugh", "law: it ends with 1").ids


def test_each_keeps_to_their_role(by_hand, sealed):
    game = by_hand()
    assert "zendo.not_scientist" in game.refused("Hugh", "111").ids
    assert "zendo.not_universe" in game.refused("Alice", "remark 010 success").ids
    assert game.refused("Alice", "11 success").suggestions == ("conference 11 success",)
    assert "zendo.law_sealed" in sealed().refused("Hugh", "remark 010 success").ids


def test_marks_name_their_experiment_when_several_wait(by_hand):
    game = by_hand("Alice")
    game.send("Alice", "1", "11", "111")
    assert (game.waiting, len(game.table)) == (["Hugh"], 2)
    assert "1 success" in game.refused("Hugh", "success").suggestions
    game.send("Hugh", "11 success", "#5 fails", "no")
    assert (game.waiting, game.table[2:]) == (["Alice"], [("1", False), ("11", True), ("111", False)])
    assert game.refused("Hugh", "11 failure").suggestions == ("remark 11 failure",)


def test_the_universe_is_asked_only_once_the_conference_has_closed(by_hand):
    game = by_hand()
    game.send("Alice", "conference 11 success")
    assert "zendo.conference_still_open" in game.refused("Hugh", "success").ids
    game.send("Bob", "failure")
    assert game.waiting == ["Hugh"]
    assert "conjecture" not in game.mail("Hugh").text


def test_a_remark_tells_everyone_and_pays_those_who_were_right(by_hand):
    game = by_hand()
    game.send("Alice", "conference 11 success")
    game.send("Bob", "failure")
    game.send("Hugh", "failure", "remark 11 success")
    assert game.log[-1].wakes_all
    assert (game.table[-1], game.grants) == (("11", True), {"Alice": 1, "Bob": 1})


@pytest.fixture
def judging(by_hand):
    """Alice and Bob hold a grant each, in free order."""
    game = by_hand(order="free")
    game.send("Alice", "conference 01 success")
    game.send("Bob", "success")
    game.send("Hugh", "success")
    return game


def test_theories_are_put_one_at_a_time_and_an_unclear_one_is_free(judging):
    judging.send("Alice", "publish It has a nice rhythm")
    judging.send("Bob", "publish It pairs up")
    assert "Is this theory your law? “It has a nice rhythm”" in judging.mail("Hugh").text
    assert "Is this theory your law? “It pairs up”" in judging.send("Hugh", "unclear What is Nice?")
    assert "asks: “What is Nice?”" in judging.mail("Alice").text
    assert judging.grants == {"Alice": 1, "Bob": 0}
    judging.send("Hugh", "correct")
    assert judging.result.winners == (2,)


def test_an_unclear_theory_does_not_cost_the_turn(by_hand):
    game = by_hand()
    game.send("Alice", "conference 01 failure")
    game.send("Bob", "success")
    game.send("Hugh", "success")
    game.send("Bob", "publish It pairs up")
    game.send("Hugh", "unclear Pairs of what?")
    assert game.view("Bob").asked == "turn"


def test_a_refutation_must_agree_with_the_table_and_is_free_if_it_is_there(judging):
    judging.send("Alice", "publish It has a nice rhythm")
    assert judging.refused("Hugh", "refute 010 success").suggestions == ("remark 010 success",)
    judging.send("Hugh", "refute 010 failure")
    assert (len(judging.table), judging.grants["Alice"]) == (3, 1)


def test_a_theory_that_the_table_has_since_contradicted_is_not_correct(judging):
    judging.send("Alice", "publish it ends with 1")
    judging.send("Bob", "1")
    judging.send("Hugh", "failure")
    assert "refute 1 failure" in judging.refused("Hugh", "correct").suggestions


def test_anything_takes_free_text_and_numbered_pictures(bench):
    game = bench("Alice", world="anything")
    game.send("Hugh", "law: It is red", "succeeds:", "fails:", photos=("rose", "leaf"))
    game.send("Alice", "experiment A London Bus")
    game.send("Alice", "", photos=("cherry",))
    assert [photo.id for photo in game.log[-1].photos] == ["cherry"]
    game.send("Hugh", "a london bus success", "picture 3 success")
    game.send("Alice", "conference My Hat failure", photos=("hat",))
    game.send("Hugh", "failure")
    game.send("Alice", "publish It is shiny")
    game.send("Hugh", "refute failure", photos=("spoon",))
    assert game.table == [
        ("picture 1", True),
        ("picture 2", False),
        ("A London Bus", True),
        ("picture 3", True),
        ("My Hat (picture 4)", False),
        ("picture 5", False),
    ]


def test_free_text_stays_text(bench):
    game = bench("Alice", world="anything", lines={"law": "red", "succeeds": "<b>{{ rose }}", "fails": "leaf"})
    mail = game.mail("Alice")
    assert "<b>{{ rose }}" in mail.text
    assert "&lt;b&gt;{{ rose }}" in mail.html


def test_a_list_of_experiments_is_never_run_together(club):
    hugh, alice = club.players("hugh", "alice")
    new = "new zendo marking=manual\nlaw: even length\nsucceeds: 11{}\nfails: 1"
    hugh.sends(new.format(", 0011"))
    assert "moves.one_or_several" in hugh.last_mail.ids
    number = club.start(new.format(""), hugh, alice)
    for player, line, meant in [
        (hugh, "fails: 010, 000", "fails: 000"),
        (alice, "experiment 01, 10", "experiment 0110"),
        (alice, "conference 01, 10 success", "conference 10 success"),
        (hugh, "refute 10, 00 success", "Only one"),
    ]:
        player.replies(line)
        assert "moves.one_or_several" in player.last_mail.ids
        assert meant in player.last_mail.text
    assert [row["experiment"] for row in club.show(number)["view"]["table"]] == ["11", "1"]
