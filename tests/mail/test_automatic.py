import pytest

from mailgame.mail.letter import Bounce
from mailgame.mail.reader import read_letter
from tests.support import corpus
from tests.support.mails import mail, multipart, our_mail

OUR_ID = "<mg.k7mq2x9d4e.3-0123456789abcdef@example.org>"
needs_corpus = pytest.mark.skipif(not corpus.CORPUS.is_dir(), reason="the public mails are not beside this checkout")


@pytest.mark.parametrize(
    ("headers", "kind"),
    [
        ({"From": "MAILER-DAEMON <>"}, "bounce"),
        ({"From": "post_master@example.org"}, "bounce"),
        ({"From": "Mail Delivery Subsystem <x@example.org>"}, "bounce"),
        ({"Subject": "Undeliverable: [Zendo 12]"}, "bounce"),
        ({"Auto_Submitted": "Auto-Replied (vacation)"}, "vacation"),
        ({"X_Autoreply": "yes"}, "vacation"),
        ({"Precedence": "auto_reply"}, "vacation"),
        ({"Subject": "Automatic reply: [Zendo 12]"}, "vacation"),
        ({"Subject": "Out of Office Re: [Zendo 12]"}, "vacation"),
        ({"Subject": "Automatische Antwort: [Zendo 12]"}, "vacation"),
        ({"Subject": "Read: [Zendo 12]"}, "receipt"),
        ({"Auto_Submitted": "auto-generated"}, "report"),
        ({"Return_Path": "<>"}, "report"),
        ({"From": "no-reply@example.org"}, "report"),
        ({"List_Id": "<chess.example.org>"}, "list"),
        ({"Precedence": "bulk"}, "list"),
        ({"From": "chess-request@example.org"}, "list"),
        ({"X_Mailgame": "1"}, "own"),
    ],
)
def test_automatic_mail_is_known(headers, kind):
    assert read_letter(mail("0101", **headers)).automatic == kind


@pytest.mark.parametrize(
    "headers",
    [
        *({"Subject": text} for text in ("new zendo", "away until Monday", "back", "read the rules", "vacation plans")),
        {"Subject": "Re: Automatic reply: [Zendo 12]"},
        {"Subject": "out of office soon, so away until Monday"},
        {"Auto_Submitted": "no"},
        {"X_Auto_Response_Suppress": "All"},
        {"Disposition_Notification_To": "alice@example.org"},
        {"From": "Norman Mailer <mailer@example.org>"},
        {"From": "games@example.org"},
        {"From": "postmaster@example.org", "User_Agent": "Mutt"},
    ],
)
def test_a_person_is_never_taken_for_a_program(headers):
    assert read_letter(mail("say I was out of office, and my mail was undeliverable", **headers)).automatic is None


def report(action, status, diagnostic=""):
    fields = f"Final-Recipient: rfc822; home@example.org\nAction: {action}\nStatus: {status}"
    fields += f"\nDiagnostic-Code: smtp; {diagnostic}" * bool(diagnostic)
    return multipart(
        "report",
        ("text/plain", "Sorry."),
        (
            "message/delivery-status",
            f"Reporting-MTA: dns; mx\n\nOriginal-Recipient: rfc822;<Bob@example.org>\n{fields}",
        ),
        ("message/rfc822", our_mail()),
    )


def test_a_hard_bounce_names_the_address_and_our_mail():
    letter = read_letter(report("failed", "5.1.1"))
    assert (letter.automatic, letter.bounce) == ("bounce", Bounce(("bob@example.org",), (OUR_ID,), True, "5.1.1"))


@pytest.mark.parametrize(
    ("action", "status", "diagnostic", "is_dead"),
    [
        ("failed", "5.1.10", "", True),
        ("failed", "5.0.0", "550 5.1.1 The account that you tried\n to reach does not exist", True),
        ("failed", "5.0.0", "550 Unknown user", True),
        ("failed", "5.4.1", "550 5.4.1 Recipient address rejected: Access denied", True),
        ("failed", "5.4.4", "Host or domain name not found", True),
        ("failed", "5.0.0", "", False),
        ("failed", "5.0.0", "550 Refused:\n 5.1.90 You have reached your daily limit", False),
        ("failed", "5.1.1", "550 5.1.8 Access denied, bad outbound sender", False),
        ("failed", "5.1.0", "550 5.1.0 Sender address rejected: domain not found", False),
        ("failed", "5.2.1", "550 5.2.1 The user is receiving mail at a rate that prevents more", False),
        ("failed", "5.2.2", "", False),
        ("failed", "5.7.26", "", False),
        ("failed", "4.4.7", "450 User unknown", False),
        ("delayed", "4.4.1", "", False),
    ],
)
def test_only_a_code_about_the_recipient_blames_the_address(action, status, diagnostic, is_dead):
    bounce = read_letter(report(action, status, diagnostic)).bounce
    assert (bounce.is_dead, bounce.message_ids) == (is_dead, (OUR_ID,))


def test_a_report_of_delivery_is_no_bounce():
    letter = read_letter(report("delivered", "2.0.0"))
    assert (letter.automatic, letter.bounce) == ("receipt", None)


@pytest.mark.parametrize(
    ("notice", "is_dead"),
    [("550 no such user", True), ("A permanent error.", False), ("451 later", False), ("552 mailbox full", False)],
)
def test_a_bounce_in_prose_returns_one_mail_and_not_its_thread(notice, is_dead):
    returned = f"Received: by mx\nReferences: {OUR_ID.replace('.3-', '.2-')}\nMessage-ID: {OUR_ID}\nTo: c@example.org"
    body = f"Mail from games@example.org to <bob@example.org>:\n{notice}\n\n{returned}"
    bounce = read_letter(mail(body, From="MAILER-DAEMON@example.org")).bounce
    assert (bounce.recipients, bounce.message_ids, bounce.is_dead) == (("bob@example.org",), (OUR_ID,), is_dead)


def test_a_mail_past_a_limit_is_still_known_as_automatic():
    letter = read_letter(mail("x " * 20_000, Auto_Submitted="auto-replied"))
    assert letter.automatic == "vacation" and letter.problem


@needs_corpus
def test_public_automatic_mail():
    assert [name for name, raw, _ in corpus.automatic_mails() if not read_letter(raw).automatic] == []


@needs_corpus
def test_public_replies():
    letters = [(name, read_letter(raw), label) for name, raw, label in corpus.replies()]
    assert [name for name, letter, _ in letters if letter.automatic or letter.problem] == []
    wrong = [name for name, letter, label in letters if not corpus.is_right(letter.typed, label)]
    assert len(wrong) <= 0.03 * len(letters), wrong
