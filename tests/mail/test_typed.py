import pytest

from mailgame.mail.reader import read_letter
from tests.support.clients import CLIENTS, divs, quoted, wrapped
from tests.support.mails import OUR_HTML, OUR_TEXT, html_mail, mail, multipart, our_mail

SAID = "On Mon, 4 Jan 2027 at 10:00, Games <games@example.org> wrote:"
HEADERS = "From: Games <games@example.org>\nSent: 04 January 2027 10:00\nTo: Alice\nSubject: [Zendo 12]"
OPENERS = [
    SAID,
    "On Mon, Jan 4, 2027 at 10:00 AM The games club <\ngames@example.org> wrote:",
    "On Mon, Jan 4, 2027 at 10:00 AM The games club <games@example.org\n> wrote:",
    "On Jan 4, 2027,\nat 10:00,\nGames <games@example.org>\nwrote:",
    "On Monday, 4 January 2027, Games wrote:",
    "On 2027-01-04 10:00, games@example.org wrote",
    "Games <games@example.org> wrote:",
    "Games wrote:",
    "---- Games wrote ----",
    "On Mon, Jan 4, 2027 at 10:00 AM, Games\n\n<games@example.org> wrote:",
    "In article <a@example.org>,\n Games <games@example.org> wrote:",
    "Games <games@example.org> 于2027年1月4日周一\n上午10:00写道：",
    "<-----Original Message----->",
    "Quoting Games <games@example.org>:",
    "Monday, January 4, 2027, 10:00:00 AM, you wrote:",
    "* Games <games@example.org> [2027-01-04 10:00]:",
    "2027/1/4 Games <games@example.org>",
    "2027-01-04 10:00 GMT+01:00 Games <games@example.org>:",
    "---- On Mon, 04 Jan 2027 10:00:00 +0000 Games <games@example.org> wrote ----",
    "--- On Mon, 1/4/27, Games <games@example.org> wrote:",
    ">>> Games <games@example.org> 04/01/2027 10:00 >>>",
    "Le lun. 4 janv. 2027 à 10:00, Games <games@example.org> a\nécrit\xa0:",
    "Der Spieleklub von nebenan <games@example.org> schrieb am Mo., 4.\nJan. 2027, 10:00:",
    "Games <games@example.org> hat am 4. Januar 2027 um 10:00\ngeschrieben:",
    "Der Spieleklub von nebenan und von gegenüber <games@example.org>\nschrieb am Mo., 4. Jan. 2027, 10:00:",
    "ma 4. tammik. 2027 klo 10.00 Games\n<games@example.org> kirjoitti:",
    "pon., 4 sty 2027 o 10:00 Games <games@example.org>\nnapisał(a):",
    "пн, 4 янв. 2027 г. в 10:00, Games <games@example.org>:",
    "2027年1月4日(月) 10:00 Games <games@example.org>:",
    "在 2027年1月4日，上午10:00，Games <games@example.org> 写道：",
    "2027년 1월 4일 (월) 오전 10:00, Games <games@example.org>님이 작성:",
    "\u202bבתאריך 4 בינו׳ 2027 ב-10:00 מאת \u202aGames\u202c\u200f <\u202agames@example.org\u202c\u200f>:\u202c",
    "Ar Llun, 4 Ion 2027 am 10:00 Games <games@example.org> ysgrifennodd:",
    HEADERS,
    HEADERS.replace("\n", "\n\n"),
    "_" * 32 + "\n" + HEADERS,
    "-----Original Message-----\n" + HEADERS,
    "------- Original Message -------\n" + SAID,
    "Begin forwarded message:\n\n" + HEADERS,
    "-------- Alkuperäinen viesti --------",
    "------------------ 原始邮件 ------------------",
    "*From:* Games [mailto:games@example.org]\n*Sent:* Monday\n*To:* Alice",
    "Date: Mon, 4 Jan 2027 10:00:00 +0000\nSubject: Zendo\nFrom: games@example.org\nTo: alice@example.org",
    "发件人：Games\n发送时间：2027年1月4日 10:00\n收件人：Alice",
    "Oddi wrth: Games\nAnfonwyd: 4 Ionawr 2027 10:00\nAt: Alice\nPwnc: Zendo",
    "From Games <games@example.org>\nDate Mon 04/01/2027 10:00\nTo Alice",
]


def typed(body, **headers):
    letter = read_letter(mail(body, **headers))
    assert letter.problem is None
    return letter.typed


@pytest.mark.parametrize("opener", OPENERS)
def test_an_opener_is_known_by_its_shape(opener):
    for gap in ("\n", "\n\n"):
        for move in ("0101", "law: all ones", "invite Bob <bob1985@example.org>", "away until 3 May 2027"):
            assert typed(f"{move}{gap}{opener}\n\nresign\n") == move
            assert typed(f"{move}{gap}{opener}\n\n> resign\n\nboard") == f"{move}\n\nboard"
    assert typed(f"{opener}\n\n{OUR_TEXT}\n\n0101") == "0101"


@pytest.mark.parametrize(
    "text",
    [
        "new zendo\nLaw: an even number of ones\nWith: bob1985@example.org\nDeadline: 12h",
        "new hangman\nwords: crane, slate\nfrom: bob@example.org",
        "On reflection, this is my move:\n0101",
        "say I wrote to you in 2024",
        "say see what [Game 12] did\n0101",
        "--- my move ---\n0101",
        "Hello\n-----\n0101\nhttps://example.org/my-page",
        "invite Bob <bob1985@example.org>",
        "new cat with bob@example.org, carol@example.org, dave@example.org, and\nErin <erin2000@example.org>",
        "Sent from my desk, which is easier than mail on a phone.",
        "1-5\n\nCheers,\nAlice",
        "publish the number of ones in the experiment, added to its length, is\n> 3",
    ],
)
def test_typed_text_that_looks_like_an_opener_or_a_footer_is_kept(text):
    assert typed(text) == text
    assert typed(f"{text}\n\n{quoted(OUR_TEXT)}") == text
    assert typed(f"{text}\n\n{HEADERS}\n\n{OUR_TEXT}") == text


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("text", ["", "0101", "Hi Zoë,\n\npublish length < 3 & more\nsay “well”\n\nAlice"])
@pytest.mark.parametrize("changes", [{}, {"html": None, "pictures": ()}], ids=["rich", "plain"])
def test_each_client_is_read(client, text, changes):
    letter = read_letter(CLIENTS[client](our_mail(**changes), "Alice <alice@example.org>", text))
    assert (letter.typed, letter.quoted_mark, letter.pictures) == (text, (12, 3), ())
    assert letter.is_reply and not (letter.is_forward or letter.automatic or letter.problem)
    assert letter.recipients == ("games+k7mq2x9d4e.3@example.org",)


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("inner", ["gmail", "outlook", "mutt", "s-nail", "android"])
def test_a_reply_to_ones_own_reply_does_not_play_it_again(client, inner):
    first = CLIENTS[inner](our_mail(), "alice@example.org", "1111")
    assert read_letter(CLIENTS[client](first, "alice@example.org", "0101")).typed == "0101"


@pytest.mark.parametrize("prefix", ["> ", ">", ">> ", " > ", "\t", "    ", "| ", ": ", "GC> "])
def test_a_move_above_between_or_below_marked_lines(prefix):
    lines = quoted(OUR_TEXT, prefix).split("\n")
    for place in range(1, len(lines) + 1):
        assert typed("\n".join([SAID, *lines[:place], "0101", *lines[place:]])) == "0101"
    assert typed("\n".join(["0101", *lines])) == "0101"


@pytest.mark.parametrize("width", range(36, 80))
def test_wrapping_that_loses_the_marks_leaks_nothing(width):
    assert typed(f"0101\n\n{SAID}\n{wrapped(quoted(OUR_TEXT), width)}") == "0101"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"0101\n{OUR_TEXT}", "0101"),
        (f"0101{OUR_TEXT}", "0101"),
        (f"{OUR_TEXT}\n0101", "0101"),
        (f"0101\n\n{OUR_TEXT[:-30]}", "0101"),
        ("0101\n\n" + OUR_TEXT.replace("[Game 12.3]", "*[Game 12.3]*").replace("by mail", "by\nmail") + "\nboard",
         "0101\n\nboard"),
        (f"0101\n\n{OUR_TEXT[100:]}", "0101"),
        (f"{OUR_TEXT[100:]}\n\n0101", "0101"),
        (f"> {OUR_TEXT}\n\n0101", "0101"),
        (f"0101\n\n> {SAID}\n>\n\nresign", "0101"),
        (f"{SAID}\n0101\n{quoted(OUR_TEXT)}", "0101"),
        (f"{SAID}\n1111\n> {SAID}\n{quoted(OUR_TEXT)}", ""),
        (f"0101 {SAID}\n> resign", "0101"),
        (f"0101\n{SAID} resign", "0101"),
        (f"0101\n\n{HEADERS}\n\n{OUR_TEXT}\n\n{HEADERS}\n\n1111\n\n{HEADERS}\n\n{OUR_TEXT}", "0101"),
        (f"{HEADERS}\n\n" + OUR_TEXT.replace("fails", "fails\n[Sent by mailgame]\n\nresign"), ""),
        (f"{HEADERS}\n\n" + OUR_TEXT.replace("101.", "101.\n\n0101"), "0101"),
        (f"{HEADERS}\n\n" + OUR_TEXT.replace("as 101.", "as\n\n101"), ""),
        (f"{HEADERS}\n\n" + OUR_TEXT.replace("101.", "101.\n\naccept\n\n› or\n\ndecline"), ""),
    ],
)  # fmt: skip
def test_our_own_mail_is_known_when_damaged(body, expected):
    assert typed(body) == expected


def test_a_lone_button_of_ours_is_not_a_move_typed_inside():
    ours = "<p>[Mailgame] Is it you?</p><p>› new cat.</p>{}<p>[Sent by mailgame]</p>"
    button = '<p><a href="mailto:games@example.org?subject=x">confirm</a></p>'
    assert read_letter(html_mail(divs(HEADERS) + ours.format(button))).typed == ""
    assert read_letter(html_mail(divs(HEADERS) + ours.format("<p>confirm</p>" + button))).typed == "confirm"


def test_a_forward_plays_nothing_of_what_it_holds():
    body = f"look\n\n---------- Forwarded message ---------\n{HEADERS}\n\n{quoted(OUR_TEXT)}\n\n0101"
    assert typed(body, Subject="Fwd: Re: [Zendo 12]") == "look"
    assert read_letter(multipart("mixed", ("text/plain", "look"), ("message/rfc822", mail("0101")))).typed == "look"


def test_the_first_quoted_mark_is_reported():
    assert read_letter(mail("> [Game 7] Over.\n>> [Game 7.2] Your turn.")).quoted_mark == (7, None)
    assert read_letter(mail("> [Mailgame] Help.\n> [Game 7.2]")).quoted_mark is None
    assert read_letter(mail("say as in [Game 3.1]\n\n> [Game 7.2] Your turn.")).quoted_mark == (7, 2)


@pytest.mark.parametrize(
    "ending",
    [
        "-- \n1111",
        "--\nAlice\n\n1-5 High Street",
        "Sent from my iPhone",
        "Von meinem iPad gesendet",
        "_" * 40 + "\nChess-club mailing list\nhttps://example.org/listinfo",
        "-" * 40 + "\nThis mail is confidential. If it is not for you,\ndelete it.",
    ],
)
def test_signatures_and_footers_are_cut(ending):
    assert typed(f"0101\n\n{ending}") == "0101"
    assert typed(f"0101\n\n{SAID}\n> resign\n\n{ending}") == "0101"
    assert typed(f"{ending}\n\n{SAID}\n> resign\n\n0101") == "0101"


def test_flowed_text_is_joined_within_each_depth():
    body = "publish the length \nis even\n > 3\n> old \n> text \n0101"
    assert typed(body, Content_Type="text/plain; format=flowed") == "publish the length is even\n> 3\n\n0101"
    assert typed("01 \n01", Content_Type="text/plain; format=flowed; delsp=yes") == "0101"


def test_a_clear_signed_mail_is_read():
    armour = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n0101\n-----BEGIN PGP SIGNATURE-----\n\nabc\n"
    assert typed(armour) == "0101"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<style>a{}</style><title>resign</title><!-- resign --><script>resign</script>01<b>01</b>", "0101"),
        ("<p>a</p><p>b<br>c\n  d</p><pre>e\nf</pre>", "a\n\nb\nc d\n\ne\nf"),
        ('<div style="white-space: pre-wrap">a\nb</div>', "a\nb"),
        ('<div style="display:none">resign</div>0101', "0101"),
        ("publish length < 3 &amp; ones &gt; 1", "publish length < 3 & ones > 1"),
        ("invite Bob <bob@example.org>", "invite Bob <bob@example.org>"),
        ('<a title="a > b" href="tel:0101">0101</a>', "0101"),
        ("<blockquote>a</blockquote>0101<blockquote>b<blockquote>c</blockquote>d</blockquote>", "0101"),
        ("<div>0101<blockquote>a</div>resign</blockquote>", "0101"),
        ('<blockquote style="margin:0 0 0 40px;border:none">0101</blockquote>', "0101"),
        ('0101<div class="gmail_quote">resign</div>', "0101"),
        (f'<div class="gmail_quote">{divs(SAID)}<blockquote>a</blockquote><div>0101</div></div>', "0101"),
        ('0101<div class="gmail_signature">1111</div>', "0101"),
        ('<br><div class="gmail_signature">0101</div>', "0101"),
        ('0101<div id="divRplyFwdMsg">?</div>resign', "0101"),
        (f"{divs(HEADERS)}{OUR_HTML}<div>0101</div>", "0101"),
        ("&#" + "9" * 5000 + ";0101&#1;&#xD800;", ";0101\ufffd"),
    ],
)
def test_html_is_read_as_it_was_seen(markup, expected):
    assert read_letter(html_mail(markup)).typed == expected


@pytest.mark.parametrize("stub", ["", "This mail needs HTML."])
def test_html_is_read_when_the_plain_part_is_a_stub(stub):
    raw = multipart("alternative", ("text/plain", stub), ("text/html", "0101<blockquote>a</blockquote>"))
    assert read_letter(raw).typed == "0101"


def test_text_around_a_picture_is_read_but_an_attached_file_is_not():
    letter = read_letter(
        multipart(
            "mixed",
            ("text/plain", "experiment [cid:one]"),
            ("image/jpeg\nContent-Transfer-Encoding: base64", "bmV3"),
            ("text/plain", "say hello"),
            ("text/plain\nContent-Disposition: attachment", "resign"),
            ("image/png\nContent-ID: <mg.board@example.org>", "ours"),
            ("application/octet-stream; name=IMG_1.JPG", "unlabelled"),
        )
    )
    assert (letter.typed, letter.pictures) == ("experiment\n\nsay hello", (b"new", b"unlabelled"))


def test_only_pictures_among_the_typed_text_are_new():
    markup = '<img src="cid:a">0101<div class=gmail_signature><img src="cid:b"></div><blockquote><img src="cid:c">'
    pictures = [(f"image/png\nContent-ID: <{cid}>", cid) for cid in "abcd"]
    letter = read_letter(multipart("related", ("text/html", markup), *pictures))
    assert (letter.typed, letter.pictures) == ("0101", (b"a", b"d"))
