from itertools import cycle

import pytest
from msgspec.structs import replace

from mailgame.core.config import Config, Policy
from mailgame.core.events import Photo
from mailgame.core.notice import Choice, Happened, Listing, Notice, Paragraph, Prompt, Scene, Tone, Usage
from mailgame.core.resources import TEMPLATES
from mailgame.drawing import Canvas
from mailgame.drawing.photos import clean_photo
from mailgame.games import game_names
from mailgame.render import Renderer
from mailgame.render.templates import template
from mailgame.testing import TestClub
from tests.support.browser import DESKTOP, PHONE
from tests.support.notices import played, talk

render = Renderer("games@example.org", plus_addressing=True).render


def faults(browser, html, pictures=None):
    browser.open(html, pictures)
    found = []
    for width, scheme in ((PHONE, "light"), (PHONE, "dark"), (DESKTOP, "dark"), (DESKTOP, "light")):
        browser.view(width, scheme)
        found += [f"{width} px, {scheme}: {fault}" for fault in browser.faults()]
    return found


def faults_in(browser, mail):
    return faults(browser, mail.html, {picture.cid: picture.data for picture in mail.pictures})


@pytest.mark.parametrize(
    "body, expected",
    [
        ('<div style="width:400px;height:9px"></div>', "360 px, light: scrolls sideways"),
        (f'<div style="overflow:hidden">{"W" * 50}</div>', "360 px, light: sticks out"),
        ('<img src="cid:lost" alt="A board">', "does not load"),
        ('<img src="cid:board">', "has no alt text"),
        ('<p style="color:#777;background:#fff">Nearly</p>', "light: contrast 4.48"),
        ('<p style="color:#000">Black on nothing</p>', "dark: contrast 1.12"),
    ],
)
def test_each_check_can_fail(browser, body, expected):
    assert expected in "\n".join(faults(browser, f"<!DOCTYPE html>{body}", {"board": Canvas(9, 9).png()}))


def test_long_unbroken_words_and_wide_photos_fit(browser):
    word = "W" * 200
    event = talk(word, Photo("1", word))
    blocks = (
        *(Paragraph(f"{word} `{word}`", tone) for tone in Tone),
        Listing(word, ((word, "short", word, f"`{word}`"), ("1", "Bartholomew", "Christopher", "1500"))),
        Happened((event,)),
        Prompt(choices=tuple(Choice(f"{n}{word}", word) for n in range(7))),
    )
    prompt = Prompt(word, (Choice(word, word),), (Usage(word, word),), word)
    notice = Notice("alice@example.org", word, word, blocks, Scene(1, "quantum", 0, (word, word)), prompt, (word,))
    assert faults_in(browser, render(notice, lambda _: clean_photo(Canvas(900, 100).png()))) == []


@pytest.mark.parametrize("game", game_names())
def test_the_longest_names_fit_every_board(browser, game):
    notices = list(played(game, names=[letter * 60 for letter in "AWMOH"], players=5 if game == "cat" else None))
    for notice in (notices[len(notices) // 2], notices[-1]):
        assert faults_in(browser, render(notice)) == []


def test_every_part_reads_in_every_hue(browser, tmp_path):
    (tmp_path / "board.html.j2").write_text(
        """{% import "parts.html.j2" as parts %}
        {% for hue in "plain muted blue red green yellow purple orange slate new".split() %}
        {{ parts.grid([[parts.label(hue), parts.cell("X", hue, "5", big=true)]]) }}{{ parts.chips(["5"], hue) }}
        {% endfor %}
        {% for seat in range(7) %}{{ parts.seat(seat, "Alice") }}{% endfor %}
        {{ parts.caption("Table") }}
        {{ parts.table(["Try"], [[parts.code("01"), parts.mark(true), parts.mark(false), parts.note("you")]], [0]) }}"""
    )
    page = {"mark": "[Mailgame]", "headline": "Parts", "call": ""}
    body = template(tmp_path / "board.html.j2").module
    assert faults(browser, template(TEMPLATES / "layout.html.j2").render(page=page, body=body, closing_line="")) == []


def test_the_opening_line_is_the_first_text_and_one_line_when_quoted(browser):
    browser.open(render(replace(next(played("quantum")), headline="Bob accepts.")).html)
    assert browser.text().strip().splitlines()[0] == "[Game 12.1] Bob accepts. Your turn."


def test_every_kind_of_mail_fits_loads_and_reads(browser, gallery):
    found = {name: faults(browser, mail.html, mail.pictures) for name, mail in gallery.items()}
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize("plus_addressing", [True, False])
def test_a_whole_game_is_played_by_pressing_buttons(browser, tmp_path, plus_addressing):
    def press(player, label):
        browser.open(player.last_mail.html, player.last_mail.pictures)
        player.follows(browser.links()[label])

    browser.view(PHONE, "light")
    # The club believes no From, so each link must prove its sender by itself.
    with TestClub(tmp_path, config=Config(policy=Policy(plus_addressing=plus_addressing))) as club:
        alice, bob = club.players("alice", "bob")
        alice.sends(f"new quantum rules=goff with {bob.address}")
        press(alice, "confirm")
        press(bob, "accept")
        for player, label in zip(cycle((alice, bob)), ("1-2", "2-5", "5-9", "8-9", "6-9", "1-5", "collapse 5")):
            press(player, label)
        shown = club.show(alice.last_mail.game)
    assert (shown["status"], shown["winners"]) == ("finished", [bob.address])
    assert "You win" in bob.last_mail.text.splitlines()[0]
