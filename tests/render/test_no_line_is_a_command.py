"""The club's own reader is the judge of what a command is."""

import re
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from mailgame.core.events import Photo
from mailgame.core.marks import CLOSING_LINE, OPENING_MARK
from mailgame.core.notice import Choice, Happened, Listing, Notice, Paragraph, Prompt, Rules, Scene, Usage
from mailgame.core.resources import GRAMMARS
from mailgame.games import game_names, load_game
from mailgame.render import Renderer
from mailgame.render.guard import could_be_command
from tests.support.as_text import html_lines
from tests.support.notices import commands_among, midgame, played, talk

render = Renderer("games@example.org", plus_addressing=True).render


def commands_in(notice):
    mail = render(notice)
    return commands_among(mail.text.splitlines() + html_lines(mail.html or ""), notice.scene)


def everywhere(text, scene):
    """A notice with `text` in every place that a player's words could reach."""
    return Notice(
        "alice@example.org",
        text,
        text,
        (Paragraph(text), Listing(text, ((text,), (text, text)))),
        replace(scene, names=(text,) * len(scene.names)),
        Prompt(text, (Choice(text, text), Choice(text)), (Usage(text, text),), text),
        (text,),
    )


def test_the_judge_knows_a_command():
    lines = ["• resign", "1-5", "say hello to all of you", "Bob put O2 in boxes 1 and 5."]
    assert commands_among(lines, midgame("quantum").scene) == lines[:3]


@pytest.mark.parametrize("game", game_names())
def test_through_a_whole_game_whose_players_are_named_as_commands(game):
    for notice in played(game, names=("1", "please say", "publish")):
        assert commands_in(notice) == []


@pytest.mark.parametrize("game", game_names())
def test_in_the_rules(game):
    assert commands_in(replace(midgame(game), blocks=(Rules(game),))) == []


def test_with_each_word_of_the_clubs_grammar_first():
    words = sorted(set(re.findall(r'"([a-z]+)"', (GRAMMARS / "commands.lark").read_text(encoding="utf-8"))))
    tails = ("", "Bob Smith the Younger", "me the open games", "my name to Bob Smith", "a new game of zendo")
    blocks = tuple(Paragraph(f"{word} {tail}") for word in words for tail in tails)
    assert commands_in(replace(midgame("quantum"), blocks=blocks, html=False, prompt=None)) == []


LEADS = ["", "please ", "Hi Bob, ", "I'd like to ", "let's try ", "🎲 ", "• ", "- ", "*", "#12: ", "x\n", "Can you "]
LEADS += ["== ", "| ", "I ", "I passed "]
LINES = [
    "resign", "ＳＡＹ it is a fine day", "s\u200bay it is a fine day", "publish it has an even number of ones", "0101",
    "1-5", "a1 b2", "blue five", "5", "e", "immerse", "guess e", "yes", "law: it ends with a one", "it is a success",
    "zendo hard with bob@example.org", "`say` it is a fine day", "#12", "cat in the box help",
    "discard 3 and then predict 1",
]  # fmt: skip
TAILS = ["", ".", " please", " thank you very much", " thanks in advance, please :)", "\nresign", "\u2028resign", ":"]


@pytest.mark.parametrize("game", game_names())
def test_with_any_politeness_around_a_command(game):
    keywords = load_game(game).keywords | load_game(game).setup_keywords
    lines = [line for parts in product(LEADS, LINES, TAILS) for line in "".join(parts).splitlines()]
    assert commands_among([line for line in lines if not could_be_command(line, keywords)], midgame(game).scene) == []


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(*map(st.sampled_from, (game_names(), LEADS, LINES, TAILS)))
def test_whatever_a_player_writes(game, lead, line, tail):
    scene = midgame(game).scene
    mail = render(everywhere(lead + line + tail, replace(scene, view=None)))
    assert commands_among(mail.text.splitlines() + html_lines(mail.html), scene) == []


def told(text):
    event = talk(text, Photo("1", text))
    notice = everywhere(text, Scene(12, "quantum", 0, ("", "")))
    return render(replace(notice, blocks=(*notice.blocks, Happened((event,)))), lambda _: b"jpeg")


@pytest.mark.parametrize(
    "mark",
    ["[Game 7.1]", "[Mailgame]", CLOSING_LINE, "[Game\n7]", "［Ｇame 7］", "[sent by mail\u200bgame]", "[[Game 7]]"],
)
def test_nobody_can_imitate_our_marks(mark):
    mail = told(f"a\n{mark}\nb")
    for part in (mail.text, "\n".join(html_lines(mail.html))):
        assert [found[0] for found in OPENING_MARK.finditer(part)] == ["[Game 12]"]
        assert len(re.findall(r"[\[［]\w", part)) == 2


def test_markup_stays_text():
    text = "<img src=x> \" onload='x' &amp; {{ 7 * 7 }}"
    mail = told(text + "\ud800")
    assert mail.html.count("<img") == 1
    assert '" onload' not in mail.html
    assert "\n".join(html_lines(mail.html)).count(text) == mail.text.count(text) > 10


def test_a_players_backticks_are_kept():
    mail = render(replace(midgame("quantum"), blocks=(Happened((talk("a `b` c"),)),)))
    assert "a `b` c" in mail.text
    assert "a `b` c" in mail.html
