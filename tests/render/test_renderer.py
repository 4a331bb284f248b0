import email
import email.policy
import re
import subprocess
import sys
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest
from msgspec.structs import replace

from mailgame.core.errors import MailgameError
from mailgame.core.events import Event, Photo, Weight
from mailgame.core.marks import CLOSING_LINE, Ticket, ticket_in_address, ticket_in_subject
from mailgame.core.notice import Choice, Happened, Listing, Notice, Paragraph, Prompt, Rules, Scene, Tone, Usage
from mailgame.games import game_names
from mailgame.mail.composer import Inline, Outgoing, compose
from mailgame.render import MOST_BYTES, Renderer
from mailgame.render.styles import inlined
from tests.support.as_text import html_lines
from tests.support.notices import played

TICKET = Ticket("k7mq2x9d4e", 3)
SCENE = Scene(12, "quantum", 0, ("Alice", "Bob"))
render = Renderer("games@example.org", plus_addressing=True).render


def notice(*blocks, **fields):
    return Notice("alice@example.org", "[Zendo 12] You & Bob", blocks=blocks, **{"ticket": TICKET, **fields})


def pair(seat, mark, **fields):
    return Event("paired", seat, {"mark": mark, "boxes": [1, 5], "looped": False}, **fields)


def opened(link):
    url = urlsplit(link.replace("&amp;", "&"))
    return {"to": unquote(url.path), **dict(parse_qsl(url.query))}


def links(mail):
    return [opened(link) for link in re.findall(r'href="([^"]*)"', mail.html)]


def on_the_wire(mail):
    inline = tuple(Inline(picture.cid, picture.data, picture.subtype) for picture in mail.pictures)
    return compose(
        Outgoing(
            sender="games@example.org",
            to="alice@example.org",
            subject=mail.subject,
            message_id="<1@example.org>",
            date=0,
            text=mail.text,
            html=mail.html,
            pictures=inline,
            references=tuple(f"<{number}{'x' * 80}@example.org>" for number in range(20)),
        )
    )


def test_a_button_mails_its_line_to_the_plus_address():
    mail = render(notice(prompt=Prompt(choices=(Choice("say 1+1 & é?"), Choice("new zendo\nlaw: x")))))
    assert mail.subject == "[Zendo 12] You & Bob {k7mq2x9d4e}"
    assert mail.reply_to == "games+k7mq2x9d4e.3@example.org"
    assert links(mail) == [
        {"to": mail.reply_to, "subject": "Re: " + mail.subject, "body": body}
        for body in ("say 1+1 & é?", "new zendo\r\nlaw: x")
    ]
    leave = opened(mail.unsubscribe)
    assert (ticket_in_address(leave["to"]), leave["subject"], leave["body"]) == (TICKET, "unsubscribe", "unsubscribe")


def test_without_plus_addressing_a_link_carries_the_ticket_in_its_subject():
    mail = Renderer("games@example.org", False).render(notice(prompt=Prompt(choices=(Choice("accept"),))))
    assert (mail.reply_to, ticket_in_subject(mail.subject)) == (None, Ticket(TICKET.key))
    for link in (*links(mail), opened(mail.unsubscribe)):
        assert (link["to"], ticket_in_subject(link["subject"])) == ("games@example.org", TICKET)


def test_a_mail_with_no_ticket_and_no_game():
    mail = render(notice(headline="Hello.", ticket=None))
    assert (mail.subject, mail.reply_to) == ("[Zendo 12] You & Bob", None)
    assert mail.text == f"[Mailgame] Hello.\n\n{CLOSING_LINE}\n"


def test_a_name_in_the_subject_cannot_pose_as_the_key():
    mail = render(replace(notice(), subject="You and {aaaaaaaaaa}\r\nBcc: x"))
    assert mail.subject == "You and (aaaaaaaaaa) Bcc: x {k7mq2x9d4e}"


def test_both_parts_open_with_the_latest_heaviest_event():
    events = (pair(0, "X1", weight=Weight.HEADLINE), pair(1, "O2", weight=Weight.HEADLINE), pair(0, "X3"))
    mail = render(notice(Happened(events), scene=SCENE, prompt=Prompt(call="Your turn.")))
    for lines in (mail.text.splitlines(), html_lines(mail.html)):
        assert (lines[0], lines[-1]) == ("[Game 12.3] Bob put O2 in boxes 1 and 5. Your turn.", CLOSING_LINE)
        assert re.findall("put (..)", " ".join(lines[1:])) == ["X1", "O2", "X3"]


def test_the_only_news_is_told_once_and_keeps_its_details():
    mail = render(notice(Happened((Event("began", data={"rules": "goff"}),)), scene=SCENE))
    for part in (mail.text, mail.html):
        assert (part.count("Bob is O"), part.count("any two boxes")) == (1, 1)


def test_an_event_with_no_macro_is_named():
    with pytest.raises(MailgameError, match="no macro for the event 'danced'"):
        render(notice(Happened((Event("danced"),)), scene=SCENE))


def test_the_text_part_says_all_that_the_html_does_in_the_same_order():
    mail = render(
        notice(
            Paragraph("word1 `word2`", Tone.PROBLEM),
            Listing("word3", (("word4", "word5"),)),
            headline="word0",
            prompt=Prompt("word6", (Choice("word7", "word8"),), (Usage("word9", "word10"),)),
            footnotes=("word11",),
        )
    )
    for part in (mail.text, " ".join(html_lines(mail.html))):
        assert re.findall(r"word(\d+)", part) == [str(number) for number in range(12)]
    assert '"word2"' in mail.text
    assert ">word2</code>" in mail.html


def test_many_choices_take_one_line_of_text_and_keep_their_whole_moves():
    lines = [f"guess {letter}" for letter in "abcdefghijkl"]
    mail = render(notice(prompt=Prompt(choices=tuple(map(Choice, lines)))))
    assert '› "guess" and one of: a, b, c, d, e, f, g, h, i, j, k, l\n' in mail.text
    assert [link["body"] for link in links(mail)] == lines


def test_the_text_part_lists_choices_unless_the_prompt_has_named_them_all():
    choices = (Choice("accept"), Choice("decline"))
    assert render(notice(prompt=Prompt("Send `accept` or `decline`.", choices))).text.count("decline") == 1
    assert '› "accept" or "decline"' in render(notice(prompt=Prompt("Send `accept`, or not.", choices))).text


@pytest.mark.parametrize("game", game_names())
def test_rules_lose_their_markup(game):
    mail = render(notice(Rules(game)))
    assert "<h2" in mail.html
    assert "<code" in mail.html
    assert not re.search("`|^# ", mail.text + mail.html, re.MULTILINE)


def test_each_position_has_its_own_content_id_and_text_readers_get_no_picture():
    notices = list(played("quantum"))
    mails = [render(each) for each in notices]
    assert len({mail.pictures[0].cid for mail in mails}) == len(mails)
    assert all(mail.pictures[0].cid.startswith("mg.") and f"cid:{mail.pictures[0].cid}" in mail.html for mail in mails)
    plain = render(replace(notices[1], html=False))
    assert (plain.text, plain.html, plain.pictures) == (mails[1].text, None, ())


@pytest.mark.parametrize("html", [True, False])
def test_the_latest_ten_photos_come_with_their_captions(html):
    events = tuple(pair(1, "O2", photos=(Photo(str(n), f"Picture {n}"),)) for n in range(12))
    mail = render(notice(Happened(events), scene=SCENE, html=html), lambda id_: b"" if id_ == "5" else id_.encode())
    assert [int(picture.data) for picture in mail.pictures] == [2, 3, 4, 6, 7, 8, 9, 10, 11]
    assert re.findall(r"Picture (\d+) \(not attached\)", mail.text) == ["0", "1", "5"]
    assert not html or re.findall(r'src="cid:([^"]+)', mail.html) == [picture.cid for picture in mail.pictures]


def test_a_long_history_is_sent_whole_as_text():
    mail = render(notice(Happened(tuple(pair(1, f"O{n}") for n in range(1000)), history=True), scene=SCENE))
    assert mail.html is None
    assert len(set(re.findall(r"O\d+", mail.text))) == 1000
    assert len(on_the_wire(mail)) < MOST_BYTES


def test_long_news_keeps_the_latest_and_counts_the_rest():
    news = Happened(tuple(pair(1, f"O{n}") for n in range(3000)))
    mail = render(replace(next(played("quantum", options={"rules": "goff"})), blocks=(news,)))
    left_out = int(re.search(r"leaves out (\d+) earlier events", mail.text)[1])
    assert re.findall(r"› Bob put O(\d+)", mail.text) == [str(n) for n in range(left_out, 2999)]
    assert "Bob put O2999" in mail.text.splitlines()[0]
    assert len(links(mail)) == 36
    assert MOST_BYTES * 0.7 < len(on_the_wire(mail)) < MOST_BYTES


@pytest.mark.parametrize(
    "blocks, said",
    [
        ((Listing("Ladder", (("李" * 60, "1500"),) * 2000),), "more rows"),
        ((Happened((pair(1, "🎲" * 2000),) * 50),), "earlier events"),
        ((Paragraph("é" * 20_000),), "…"),
        (tuple(Paragraph(f"This is line {n} of a long answer. " * 4) for n in range(2000)), "more paragraphs"),
        ((Prompt(choices=tuple(Choice(str(n)) for n in range(2000))),), "more choices"),
    ],
    ids=["listing", "talk", "paragraph", "paragraphs", "choices"],
)
def test_whatever_is_too_long_is_clipped_and_what_to_type_stays(blocks, said):
    mail = render(notice(*blocks, scene=SCENE, prompt=Prompt("Reply with two boxes.")))
    assert len(on_the_wire(mail)) < MOST_BYTES
    text = email.message_from_bytes(on_the_wire(mail), policy=email.policy.default).get_body("plain").get_content()
    assert said in text
    assert "Reply with two boxes." in text


@pytest.mark.parametrize("game, options, players", [("cat", {}, 5), ("zendo", {"world": "pyramids"}, 3)])
def test_the_fullest_boards_fit_with_their_pictures_and_nothing_cut(game, options, players):
    for mail in map(render, played(game, options=options, players=players)):
        assert len(on_the_wire(mail)) < MOST_BYTES
        assert len(mail.pictures) == 1 + ("Lab report" in mail.text)
        assert "leaves out" not in mail.text


def test_a_games_own_styles_are_kept_beside_inlined_ones():
    styled = inlined('<tr>{% if x %}<td style="width:{{ w }}px" class="datum" align="right">{% endif %}')
    assert re.fullmatch(
        r'<tr>{% if x %}<td class="datum" style="padding:[^"]*;width:{{ w }}px" align="right">{% endif %}', styled
    )


def test_a_mail_with_no_board_does_not_load_pillow():
    program = (
        "import sys; from mailgame.render import Renderer; from mailgame.core.notice import Notice;"
        "Renderer('games@example.org', True).render(Notice('alice@example.org', 'Hello'));"
        "print('PIL' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
