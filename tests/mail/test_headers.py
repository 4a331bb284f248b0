import sqlite3

import pytest

from mailgame.mail.reader import read_letter
from mailgame.mail.wire import fingerprint
from tests.support.mails import mail, multipart


@pytest.mark.parametrize(
    ("header", "address", "name"),
    [
        ("Alice <Alice@Example.ORG>", "alice@example.org", "Alice"),
        ('"Smith, Alice" <alice@example.org>', "alice@example.org", "Smith, Alice"),
        ("Smith, Alice <alice@example.org>", "alice@example.org", "Smith, Alice"),
        ("alice@example.org (Alice (at home))", "alice@example.org", "Alice at home"),
        ("=?iso-8859-1?q?Zo=EB?= <zoe@example.org>", "zoe@example.org", "Zoë"),
        ("Zoë <zoë@example.org>", "zoë@example.org", "Zoë"),
        (b"Zo\xeb <zoe@example.org>", "zoe@example.org", "Zo\ufffd"),
        (b"zo\xeb@example.org", "", ""),
        ("Alice [Sales] @ Home <alice@example.org>", "alice@example.org", "Alice [Sales] @ Home"),
        ("alice@example.org <alice@example.org>", "alice@example.org", "alice@example.org"),
        ('"alice"@example.org', "alice@example.org", ""),
        ("alice@example.org via", "", ""),
        ("o'neil@bücher.example.org", "o'neil@xn--bcher-kva.example.org", ""),
        ('"bob@example.org" <eve@example.org>', "eve@example.org", "bob@example.org"),
        ('"Bob <bob@example.org>" <eve@example.org>', "eve@example.org", "Bob <bob@example.org>"),
        ("=?utf-8?q?=3Cbob=40example.org=3E?= <eve@example.org>", "eve@example.org", "<bob@example.org>"),
        ("=?utf-8?q?A=0D=0ABcc:_x?= <alice@example.org>", "alice@example.org", "A Bcc: x"),
        ("a@", "", ""),
        ("<>", "", ""),
        ("Alice", "", ""),
        ("bob@example.org@example.net", "", ""),
        ('"a b"@example.org', "", ""),
        ("=?utf-8?q?bob?=@example.org", "", ""),
        ("Bob <bob@example.org> <eve@example.org>", "", ""),
    ],
)
def test_the_sender(header, address, name):
    letter = read_letter(mail("help", From=header))
    assert (letter.sender, letter.sender_name) == (address, name)
    assert sqlite3.connect(":memory:").execute("select ?, ?", (address, name)).fetchone() == (address, name)


@pytest.mark.parametrize("author", ["a@example.org, b@example.org", "a@example.org\nFrom: b@example.org"])
def test_two_authors_are_refused(author):
    letter = read_letter(mail("help", From=author))
    assert (letter.sender, letter.typed) == ("", "")
    assert letter.problem.id == "mail.many_authors"


def test_recipients():
    letter = read_letter(
        mail(
            To='Club: Games+Key@example.org, "B, C" <b@example.org>;, undisclosed-recipients:;',
            Cc="c@example.org; b@example.org",
            Delivered_To="games+key@example.org",
            X_Original_To="<play@example.org>",
        )
    )
    assert letter.recipients == ("games+key@example.org", "b@example.org", "c@example.org")
    assert letter.delivered_to == ("games+key@example.org", "play@example.org")


def test_references_are_clean_and_newest_first():
    letter = read_letter(
        mail(
            Message_ID="<>",
            In_Reply_To="=?utf-8?q?=3Cc=40example=2Eorg=3E?=",
            References="<a@example.org>,<b@exam\n ple.org> <c@example.org> <\xe9@example.org>",
        )
    )
    assert letter.message_id == ""
    assert letter.references == ("<c@example.org>", "<b@example.org>", "<a@example.org>")
    assert read_letter(mail(Message_ID="bare@example.org")).message_id == "<bare@example.org>"


@pytest.mark.parametrize(
    ("header", "moment"),
    [
        ("Thu, 01 Jan 1970 02:00:00 +0100", 3600),
        ("1 Jan 1970 01:00 -0000", 3600),
        ("31 Feb 2027 10:00 +0000", None),
        ("1 Jan 99999999999999999999 10:00 +0000", None),
        ("soon", None),
        (None, None),
    ],
)
def test_the_date(header, moment):
    assert read_letter(mail(Date=header)).date == moment


@pytest.mark.parametrize(
    ("subject", "is_reply", "is_forward"),
    [
        *[(f"{prefix} new zendo", True, False) for prefix in ("Re:", "AW:", "RE :", "Re[2]:", "回复：", "[EXT] SV:")],
        *[(f"{prefix} new zendo", True, True) for prefix in ("Fwd:", "FW:", "WG:", "转发:", "Fwd: Re:")],
        ("Re: Fwd: new zendo", True, False),
        *[(subject, False, False) for subject in ("new zendo", "law: all ones", "say: hello", "resign", "rules: cat")],
    ],
)
def test_prefixes(subject, is_reply, is_forward):
    letter = read_letter(mail(Subject=subject))
    assert (letter.is_reply, letter.is_forward) == (is_reply, is_forward)


def test_a_subject_cut_inside_a_character_is_joined():
    assert read_letter(mail(Subject="a =?utf-8?q?Zo=C3?=\n =?UTF-8?b?qw?= b")).subject == "a Zoë b"


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("windows-874", "cp874", "say สวัสดี"),
        ("iso-8859-8-i", "iso8859-8", "say שלום"),
        ("unknown-8bit", "utf-8", "say “café”"),
        (None, "utf-8", "say café"),
        ("ISO-2022-JP", "iso2022-jp", "say こんにちは"),
        (None, "utf-8-sig", "0101"),
        ("us-ascii", "utf-8", "say café"),
        ("iso-8859-1", "cp1252", "say “café”"),
        ("GB2312", "gbk", "say 喆"),
        ("ks_c_5601-1987", "cp949", "say 안녕"),
        ("koi8-r", "koi8-r", "say привет"),
        ("utf-16", "utf-16", "0101"),
        ("utf-7", "utf-7", "say café"),
        ("unicode_escape", "ascii", r"say \n"),
        ("zlib", "utf-8", "say é"),
    ],
)
def test_any_charset_or_none(charset, codec, text):
    raw = mail(text.encode(codec), Content_Type=charset and f'text/plain; charset="{charset}"')
    assert read_letter(raw).typed == text


@pytest.mark.parametrize(("charset", "codec"), [(None, "cp1252"), ("utf-8", "cp1252"), ("iso-8859-1", "utf-8")])
def test_a_false_charset_spoils_only_the_accents(charset, codec):
    raw = mail("say café au lait\n0101".encode(codec), Content_Type=charset and f"text/plain; charset={charset}")
    assert read_letter(raw).typed.encode("ascii", "ignore") == b"say caf au lait\n0101"


def test_an_accent_sent_apart_is_joined():
    assert read_letter(mail("name Zoe\u0308")).typed == "name Zo\u00eb"


def test_the_charset_of_html_may_be_in_the_page():
    raw = mail('<meta charset="koi8-r">привет'.encode("koi8-r"), Content_Type="text/html")
    assert read_letter(raw).typed == "привет"


@pytest.mark.parametrize(
    ("encoding", "body"),
    [("base64", "MDEw\nMQ"), ("BASE64", "MDEwMQ==\n-- \nfooter"), ("Quoted-Printable", "0=31=\n01"), ("odd", "0101")],
)
def test_transfer_encodings(encoding, body):
    assert read_letter(mail(body, Content_Transfer_Encoding=encoding)).typed == "0101"


def test_headers_that_the_standard_parser_raises_on_are_read():
    raw = mail("0101", From="a@", Message_ID="<>")
    assert read_letter(raw).typed == "0101"


def test_a_line_that_lost_its_folding_hides_no_header():
    letter = read_letter(b"Subject: new\nzendo\nFrom: alice@example.org\n\nhelp")
    assert (letter.sender, letter.typed) == ("alice@example.org", "help")


def test_a_boundary_may_be_a_prefix_of_another_and_be_split_over_parameters():
    inner = "--cut2\n\n0101\n--cut2--"
    raw = multipart("mixed", ('multipart/alternative; boundary*0="cu"; boundary*1=t2', inner))
    assert read_letter(raw).typed == "0101"


def test_the_fingerprint_ignores_the_route():
    raw = mail("0101\n", Date="Mon, 4 Jan 2027 10:00:00 +0000", Message_ID="<a@example.org>")
    copies = [
        raw.replace(b"\n", b"\r\n"),
        b"Received: by mx.example.org\n\tfor games\nDelivered-To: games@example.org\n" + raw,
        b"From alice@example.org Mon Jan  4 10:00:00 2027\n" + raw + b"\n",
        raw.replace(b"Re: [", b"Re:\n ["),
    ]
    assert {fingerprint(copy) for copy in copies} == {fingerprint(raw)}
    changes = [(b"0101", b"0100"), (b"alice", b"bob"), (b"<a@", b"<b@"), (b"10:00", b"10:01"), (b"12]", b"13]")]
    assert len({fingerprint(raw), *(fingerprint(raw.replace(*change)) for change in changes)}) == 6


def test_the_fingerprint_is_the_one_that_old_databases_hold():
    assert fingerprint(mail("0101\n", Subject="Zoë\n again")).startswith("abd04d84e31d4e90")
