"""What holds for every kind of mail, as the club really sends it."""

import re

import pytest

from mailgame.core.marks import CLOSING_LINE, OPENING_MARK
from mailgame.games import game_names
from mailgame.mail.reader import read_letter
from mailgame.render import MOST_BYTES
from tests.support.as_text import html_lines
from tests.support.clients import CLIENTS
from tests.support.notices import commands_among, midgame


def test_each_scene_got_the_mail_that_it_is_named_for(gallery):
    refused = {name for name, mail in gallery.items() if "Not done" in mail.text.partition("\n")[0]}
    assert refused == {"new chess", "refusal", "did you mean"}
    assert len({mail.raw for mail in gallery.values()}) == len(gallery)


def test_each_opens_and_closes_with_our_marks_and_is_small(gallery):
    for name, mail in gallery.items():
        for lines in (mail.text.splitlines(), html_lines(mail.html)):
            assert (bool(OPENING_MARK.match(lines[0])), lines[-1]) == (True, CLOSING_LINE), name
        assert len(mail.raw) < MOST_BYTES, name
        assert set(re.findall(r'src="cid:([^"]+)', mail.html)) == set(mail.pictures), name


@pytest.mark.parametrize("client", CLIENTS)
def test_a_reply_that_types_nothing_holds_nothing_to_play(gallery, client):
    replies = {name: read_letter(CLIENTS[client](mail.raw, mail["To"], "")) for name, mail in gallery.items()}
    assert {name: letter.typed for name, letter in replies.items() if letter.typed or letter.pictures} == {}


def test_no_line_is_a_command_in_any_game(gallery):
    lines = [line for mail in gallery.values() for line in mail.text.splitlines() + html_lines(mail.html)]
    assert commands_among(lines, *(midgame(game).scene for game in game_names())) == []
