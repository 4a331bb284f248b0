"""Moves sent ahead."""

import pytest

from tests.support.cat_by_plans import play_round


@pytest.fixture
def pair(club):
    """Alice is to open a game in which any two boxes are a pair."""
    alice, bob = club.players("alice", "bob")
    club.start("new quantum goff", alice, bob)
    return alice, bob


def marks(club):
    return " ".join("-".join(map(str, boxes)) for boxes in club.show(1)["view"]["pairs"].values())


def test_a_chain_of_plans_is_played_and_told_in_one_mail_each(club, pair):
    alice, bob = pair
    alice.replies("1-2\nif 3-4 then 5-6 then if 7-8 then 2-3\nif 3-4 then 5-6 then if 7-9 then 4-5\nif 4-5 then 8-9")
    assert "if 4-5 then 8-9" in alice.last_mail.text
    before = len(alice.mails), len(bob.mails)
    bob.replies("4 3\nif 5-6 then 7-9")
    assert marks(club) == "1-2 3-4 5-6 7-9 4-5"
    assert (len(alice.mails), len(bob.mails)) == (before[0] + 1, before[1] + 1)
    assert all("X3" in mail.text and "O4" in mail.text for mail in (alice.last_mail, bob.last_mail))
    assert "games.your_turn" not in alice.last_mail.ids
    club.wait(days=6)
    assert club.show(1)["waiting_for"] == [bob.address]
    assert "position.reminder" not in alice.last_mail.ids


@pytest.mark.parametrize(
    "plan, answer",
    [
        ("next 7-8", "7-8"),
        ("Next: collapse 9, 7-8, 8-9", "7-8"),
        ("next move 7,8 or 8,9", "7-8"),
        ("next 8-9\nif 3-4 then 7-8", "7-8"),
        ("next 8-9\nif 4-5 then 7-8", "8-9"),
        ("If 4-5 or a2 c1, then 7-8.", "7-8"),
        ("if 3-4 then collapse 9\nif 3-4 then 7-8", "7-8"),
        ("if 4-5 then 7-8", None),
        ("next collapse 9", None),
    ],
)
@pytest.mark.parametrize("order", ["1-2\n{}", "{}\n1-2"])
def test_what_a_plan_plays(club, pair, plan, answer, order):
    alice, bob = pair
    alice.replies(order.format(plan))
    bob.replies("3-4")
    assert marks(club) == f"1-2 3-4 {answer or ''}".strip()
    assert ("event.plan_dropped" in alice.last_mail.ids) == ("games.your_turn" in alice.last_mail.ids) == (not answer)
    assert "plans.listing" not in alice.last_mail.ids


def test_a_plan_goes_on_from_a_collapse_and_over_a_second_line(club, pair):
    alice, bob = pair
    alice.replies("1-2\nif 1-2 then collapse 1, then 3-4\nthen if 5-6 then 7-8")
    bob.replies("1-2\nif collapse 1 then if 3-4 then 5-6")
    assert marks(club) == "3-4 5-6 7-8"


@pytest.mark.parametrize(
    "line",
    [
        "if 4-5 then banana",
        "if banana then 4-5",
        "next 1-10",
        "next 1-5, banana",
        "if 4-5 then",
        "next banana",
        "if the corner is taken then 4-5",
        "if 4-5 then 7-8; if 5-6 then 2-3",
    ],
)
def test_what_can_never_be_read_is_refused_at_once(club, pair, line):
    alice, _ = pair
    alice.replies(f"1-2\n{line}")
    assert ("answer.not_done" in alice.last_mail.ids, marks(club)) == (True, "1-2")
    assert "plans.listing" not in alice.last_mail.ids


@pytest.mark.parametrize(
    "line", ["Next time!", "next week", "If you like then we can play on Friday", "Next week I am away"]
)
def test_chat_is_no_plan(club, line):
    sam, ada, ben = club.players("sam", "ada", "ben")
    club.start("new hangman\nwords: duck frog", sam, ada, ben)
    ben.replies(line)
    assert not {"plans.listing", "answer.not_done"} & set(ben.last_mail.ids)


@pytest.mark.parametrize("line", ["3-4", "If you play 1-2, I'll go 3-4"])
def test_a_move_out_of_turn_or_a_spoken_plan_is_offered(club, pair, line):
    alice, bob = pair
    bob.replies(line)
    assert "plans.listing" not in bob.last_mail.ids
    bob.replies("yes")
    alice.replies("1-2")
    assert marks(club) == "1-2 3-4"


def test_a_move_that_was_sent_twice_is_not_offered(pair):
    alice, _ = pair
    asked = alice.last_mail
    alice.replies("1-2")
    alice.replies("1-2", to=asked)
    assert "plans.offer" not in alice.last_mail.ids


def test_a_later_mail_corrects_a_plan_and_cancel_drops_all(club, pair):
    alice, bob = pair
    bob.replies("if 1-2 then 3-4\nif 1-3 then 8-9")
    bob.replies("if 1-2 then 5-6")
    bob.replies("plans")
    assert [line in bob.last_mail.text for line in ("then 3-4", "then 8-9", "then 5-6")] == [False, True, True]
    bob.replies("cancel plans")
    alice.replies("1-2")
    assert marks(club) == "1-2"


def test_a_plan_that_crosses_the_move_is_played_but_never_a_turn_late(club, pair):
    alice, bob = pair
    waiting = bob.last_mail
    alice.replies("1-2")
    bob.replies("if 1-2 then 3-4", to=waiting)
    assert marks(club) == "1-2 3-4"
    bob.replies("next 8-9", to=waiting)
    assert "plans.outdated" in bob.last_mail.ids
    alice.replies("5-6")
    assert marks(club) == "1-2 3-4 5-6"


def test_a_plan_alone_on_ones_own_turn_is_for_the_turn_after(club, pair):
    alice, bob = pair
    alice.replies("next 8-9")
    assert marks(club) == ""
    alice.replies("1-2")
    bob.replies("3-4")
    assert marks(club) == "1-2 3-4 8-9"


def test_undo_drops_all_plans(club, pair):
    alice, bob = pair
    alice.replies("1-2\nnext 8-9")
    bob.replies("next 6-7")
    alice.replies("undo")
    bob.replies("agree")
    alice.replies("1-3")
    bob.replies("3-4")
    assert marks(club) == "1-3 3-4"


def test_a_plan_does_not_make_a_proposal_lapse(club, pair):
    alice, bob = pair
    alice.replies("1-2\nnext 8-9")
    bob.replies("3-4\ndraw")
    alice.replies("agree")
    assert (marks(club), club.show(1)["status"]) == ("1-2 3-4", "finished")


def test_nobody_else_learns_of_a_plan_and_forget_me_erases_it(club, pair):
    alice, bob = pair
    alice.replies("1-2\nif 3-4 then 5-6 then if 1-9 then a3 c3")
    bob.replies("3-4")
    bob.replies("history\nplans")
    assert not any("a3 c3" in mail.text or "event.plan_played" in mail.ids for mail in bob.mails)
    assert "a3 c3" not in str([club.show(1), club.show(1, bob)])

    def stored():
        return "\n".join(club.app.database.connection.iterdump())

    assert "a3 c3" in stored()
    alice.replies("forget me")
    alice.replies("confirm")
    assert "a3 c3" not in stored()
    assert "plan_played" not in stored()


def test_a_condition_cannot_see_a_discard(club):
    alice, bob = club.players("alice", "bob")
    club.start("new cat", alice, bob)
    mine, theirs = (club.show(1, player)["view"]["hand"] for player in (alice, bob))
    cards = ", ".join(f"{colour} {mine[-1]}" for colour in ("blue", "yellow", "green"))
    alice.replies(f"discard {mine[0]}\nif discard {theirs[0]} then {cards}")
    bob.replies(f"discard {theirs[0]}")
    assert (club.show(1)["view"]["trick"], "event.plan_dropped" in alice.last_mail.ids) == ([], True)


@pytest.mark.parametrize("led, answer", [("blue", "blue"), ("yellow", "green")])
def test_in_cat_a_condition_may_name_the_colour_led(club, led, answer):
    alice, bob, carol = players = club.players("alice", "bob", "carol")
    club.start("new cat", *players)
    hands = [club.show(1, player)["view"]["hand"] for player in players]
    for player, hand in zip(players, hands, strict=True):
        player.replies(f"discard {hand[4]}\npredict 3")
    rank = hands[2][-1]
    carol.replies(f"if blue is led then blue {rank}\nif yellow is led then green {rank}")
    alice.replies(f"{led} {hands[0][0]}")
    bob.replies(f"red {hands[1][0]}")
    assert club.show(1)["view"]["tokens"][f"{answer} {rank}"] == carol.address


@pytest.mark.parametrize(
    "new, first, plan, field, after",
    [
        ("new hangman", "guess z", "if z then q", "guesses", ["Z", "Q"]),
        ("new hangman", "z", "next z, q", "guesses", ["Z", "Q"]),
        ("new zendo", "0000000001", "if 0000000001 then 1111111110", "table", 4),
        ("new zendo", "0000000001", "if 0000000001 succeeds or 0000000001 fails then 1111111110", "table", 4),
    ],
)
def test_plans_in_other_games(club, new, first, plan, field, after):
    alice, bob = club.players("alice", "bob")
    club.start(new, alice, bob)
    bob.replies(plan)
    alice.replies(first)
    shown = club.show(1)["view"][field]
    assert after in (shown, len(shown))
    assert club.show(1)["waiting_for"] == [alice.address]


def test_a_game_without_secrets_needs_no_code_for_conditions(club):
    alice, bob = club.players("alice", "bob")
    club.start("new ultimate", alice, bob)
    bob.replies("if 5-1 then 1-5\nif 5-3 then 3-7")
    alice.replies("5-3")
    assert all(line.startswith("7-") for line in club.show(1, alice)["legal_moves"])
    alice.replies("2\nif 4 then 9")
    bob.replies("2-4")
    assert all(line.startswith("9-") for line in club.show(1, bob)["legal_moves"])


def test_a_bare_letter_counts_above_a_plan(club):
    sam, ada, ben = club.players("sam", "ada", "ben")
    club.start("new hangman\nwords: duck frog", sam, ada, ben)
    ada.replies("z\nnext q")
    ben.replies("x")
    assert club.show(1)["view"]["guesses"] == ["Z", "X", "Q"]


def test_a_plan_before_the_start_is_refused(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new quantum with {bob.address}")
    alice.replies("next 1-5")
    assert "plans.no_turns" in alice.last_mail.ids


def test_a_plan_under_the_last_move_of_a_game_is_no_fault(club):
    ada = club.player("ada")
    club.start("new hangman\nwords: duck frog", club.player("sam"), ada)
    ada.replies("guess duck\nnext e")
    assert (club.show(1)["status"], "answer.not_done" in ada.last_mail.ids) == ("finished", False)


def test_a_theory_cannot_be_planned_and_may_still_say_if(club):
    alice, bob = club.players("alice", "bob")
    club.start("new zendo", alice, bob)
    bob.replies("next publish it ends with 0")
    assert "plans.not_ahead" in bob.last_mail.ids
    bob.replies("check\nif it starts with 0 then it ends with 1")
    assert "event.checked" in bob.last_mail.ids


def test_a_round_of_cat_for_four_takes_few_mails(club):
    hand_offs, mails = play_round(club)
    assert (club.show(1)["status"], hand_offs <= 18, mails <= 36) == ("finished", True, True), (hand_offs, mails)


def test_a_plan_that_is_confirmed_after_its_turn_is_not_played_on_a_later_one(wary_club):
    alice, bob = wary_club.players("alice", "bob")
    wary_club.start("new quantum goff", alice, bob)
    alice.replies("1-2")
    alice.sends("next 7-8")
    request = alice.last_mail
    for player, move in ((bob, "3-4"), (alice, "5-6"), (bob, "1-9")):
        player.replies(move)
    alice.replies("confirm", to=request)
    assert "plans.outdated" in alice.last_mail.ids and marks(wary_club) == "1-2 3-4 5-6 1-9"
    alice.replies("2-3")
    alice.sends("next 7-8")
    request = alice.last_mail
    bob.replies("4-5")
    alice.replies("confirm", to=request)
    assert marks(wary_club).endswith("4-5 7-8")


@pytest.mark.parametrize(
    "game, secret",
    [
        ("quantum goff", "1-5\nif 2-3 than 7-8"),
        ("quantum goff", "my plan: if 2-3 then 7-8"),
        ("lap", "my map will be AAABBB AAABBB AAABBB CCCDDD CCCDDD CCCDDA ok"),
    ],
)
def test_talk_on_keeps_back_a_plan_or_a_map_that_was_not_read(club, game, secret):
    alice, bob = club.players("alice", "bob")
    club.start(f"new {game}", alice, bob)
    alice.replies("talk on")
    alice.replies(secret)
    assert not any("event.said" in mail.ids for mail in bob.mails)


@pytest.mark.parametrize(
    "game, plan",
    [
        ("quantum", "if 5-9 then 1-1"),
        ("quantum", "if 1-9 then 1-2"),
        ("quantum", "next 1-2, 3-7"),
        ("quantum", "next collapse 1 4-4"),
        ("cat", "next blue 9"),
        ("cat", "next predict 2"),
        ("hangman", "next guess abcdefghijklmnop"),
    ],
)
def test_a_plan_with_a_move_that_no_position_allows_is_refused(club, game, plan):
    alice, bob = club.players("alice", "bob")
    club.start(f"new {game}", alice, bob)
    for player in (alice, bob):
        player.replies(plan)
        assert "plans.impossible" in player.last_mail.ids and "plans.listing" not in player.last_mail.ids


@pytest.mark.parametrize(
    "game, prose, is_held",
    [
        ("quantum", "Should she open in the centre my answer would have to be 7-8, I reckon", True),
        ("quantum", "Against a corner opening I am keeping 2-3 up my sleeve", True),
        ("quantum", "It was 2-3 or 7-8 that my coach said to keep for later, so that is the idea", True),
        ("quantum", "Lovely weather here. See you at 5, and bring the dog", False),
        ("prophecies", "After her turn I am thinking about b2 3 or thereabouts", True),
        ("hangman", "After her turn I am thinking about Q as my letter", True),
        ("hangman", "What a hard word this is, I am stuck", False),
    ],
)
def test_talk_on_offers_prose_that_names_a_move_of_the_writers(club, game, prose, is_held):
    alice, bob = club.players("alice", "bob")
    club.start(f"new {game}", alice, bob)
    bob.replies("talk on")
    bob.replies(prose)
    assert any("event.said" in mail.ids for mail in alice.mails) != is_held
    assert bool({"table.pass_on", "offers.could_send"} & set(bob.last_mail.ids)) == is_held
