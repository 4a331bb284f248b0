"""Hints, and what to try after a win."""

import pytest

from mailgame.games import Level, Setup, game_names, load_game


def hinted(player):
    """The line of the hint's own button, which is the mail's first."""
    player.replies("hint")
    assert "solo.hint" in player.last_mail.ids, player.last_mail.text
    return next(iter(player.last_mail.links))


@pytest.mark.parametrize("game", game_names())
def test_a_hint_changes_nothing_and_can_be_played(club, game):
    ada = club.player("ada")
    number = club.start(f"new {game} easy", ada)
    before = club.show(number, ada)
    line = hinted(ada)
    assert club.show(number, ada) == before
    ada.replies(line)
    assert "answer.not_done" not in ada.last_mail.ids
    assert club.show(number, ada) != before


@pytest.mark.parametrize("line", ["Give me a hint", "hint please", "Can I have a hint?", "I need a hint"])
def test_ways_to_ask(club, line):
    ada = club.player("ada")
    club.start("new hangman", ada)
    ada.replies(line)
    assert "solo.hint" in ada.last_mail.ids


@pytest.mark.parametrize("new", ["new quantum", "new hangman\nwords: skunk apple"])
def test_nobody_gets_a_hint_against_a_person(club, new):
    players = club.players("ada", "bob")
    club.start(new, *players)
    for player in players:
        player.replies("hint")
        assert "solo.no_hints" in player.last_mail.ids


def test_zendos_hints_lead_to_the_law_without_naming_it(club):
    ada, said = club.player("ada"), []
    number = club.start("new zendo", ada)
    for _ in range(12):
        line = hinted(ada)
        said += ada.last_mail.ids
        ada.replies(line)
        if club.show(number)["view"]["grants"][ada.address]:
            break
    assert "zendo.hint_contrast" in said
    ada.replies("resign")
    assert club.show(number)["view"]["law"] not in said
    assert "solo.next_challenge" not in ada.last_mail.ids


def test_a_win_leads_to_the_next_level_with_the_same_options(club):
    ada = club.player("ada")
    number = club.start("new hangman easy strict misses=20", ada)
    while club.show(number)["status"] == "playing":
        ada.replies(hinted(ada))
    line = next(iter(ada.last_mail.links))
    assert set(line.split()) == {"new", "hangman", "strict", "20", "misses", "medium"}
    ada.replies(line)
    view = club.show(number + 1)["view"]
    assert (view["strict"], view["misses_left"]) == (True, 20)


@pytest.mark.parametrize(
    "world, level, following",
    [
        ("bits", None, ("bits", "medium")),
        ("bits", Level.HARD, ("words", "easy")),
        ("words", Level.MEDIUM, ("words", "hard")),
    ],
)
def test_after_zendos_hardest_level_comes_the_next_world(world, level, following):
    setup = load_game("zendo").harder(Setup({"world": world}, level=level))
    assert (setup.options["world"], setup.level) == following


def test_laps_hints_stop_short_of_the_map(club):
    ada = club.player("ada")
    club.start("new lap", ada)
    for _ in range(30):
        line = hinted(ada)
        if "lap.hint_enough" in ada.last_mail.ids:
            break
        assert line.startswith("probe")
        ada.replies(line)
    assert "lap.hint_enough" in ada.last_mail.ids
