"""Mail as offices and phones send it."""

import pytest

from mailgame.mail.authentication import disowned, vouched
from mailgame.mail.reader import read_letter
from tests.support.mails import OUR_TEXT, html_mail, mail, multipart, our_mail
from tests.support.playing import pairs

CAUTION = (
    "CAUTION: This email originated from outside of the organisation. Do not click links or open attachments unless"
    " you recognise the sender and know the content is safe."
)
WARNINGS = [
    CAUTION,
    CAUTION.replace("organisation. Do not", "organisation. Do\nnot").replace("sender and", "sender\nand"),
    CAUTION.replace(". ", ".\n"),
    "[EXTERNAL EMAIL]",
    "[CAUTION: Non-Hill Email]",
    "CAUTION\nThis email originated from outside the Trust.",
    "⚠️ CAUTION ⚠️\n\nThis e-mail is from an external source.\n\nIf in doubt, ring the helpdesk.",
    "This came from the Internet. Be careful.",
    "*** External sender: take care ***",
    "⚠ EXTERNAL EMAIL\n\nDo not open attachments that you did not expect.",
    "This message came from outside Hill School.",
    "You don't often get email from alice@example.org. Learn why this is important<https://example.org/why>",
    f"You don't often get email from alice@example.org. Learn why this is important\n\n{CAUTION}",
    "ZjQcmQRYFpfptBannerStart\nThis Message Is From an External Sender\nZjQcmQRYFpfptBannerEnd",
    "ACHTUNG: Diese E-Mail stammt von einem externen Absender. Öffnen Sie keine Anhänge.",
    "ATTENTION : ce message provient de l'extérieur.",
]
RULE = "_" * 32
OUTLOOKS_QUOTE = f"\n{RULE}\nFrom: Games <games@example.org>\nSent: 04 January 2027 10:00\nTo: Alice\n\n{OUR_TEXT}"
GROUP = {
    "List-ID": "<games.example.org>",
    "Precedence": "list",
    "Mailing-list": "list games@example.org; contact games+owners@example.org",
    "List-Unsubscribe": "<mailto:games+unsubscribe@example.org>",
}
KEYED = "Re: [Zendo 12] {k7mq2x9d4e.3}"


@pytest.mark.parametrize("warning", WARNINGS)
def test_a_gateways_warning_is_not_typed(warning):
    for layout in ("{}\n{rule}\n", "{}\n\n{rule}\n\n", "{rule}\n{}\n{rule}\n", "{}\n\n", "{}\n"):
        for typed in ("1-5", "planet", "guess a", "say the links are broken", "Thanks!\n0101"):
            assert read_letter(mail(layout.format(warning, rule=RULE) + typed + OUTLOOKS_QUOTE)).typed == typed
    markup = f"<table><tr><td>{warning.replace(chr(10), '<br>')}</td></tr></table><hr><div>1-5</div>"
    assert read_letter(html_mail(markup)).typed == "1-5"


@pytest.mark.parametrize(
    "typed", ["warning", "CAUTION", "external", "Attention all: I am away", "This mail is late, sorry\n1-5", "Notice"]
)
def test_a_players_own_alarm_stays(typed):
    assert read_letter(mail(typed + OUTLOOKS_QUOTE)).typed == typed


def test_a_warning_in_another_language_is_known_by_its_rule():
    assert read_letter(mail(f"DİKKAT: Bu e-posta kurum dışından gönderilmiştir.\n{RULE}\n1-5")).typed == "1-5"
    for typed in ("PUBLISH: it has “two” ones – no more", "Let's try 3 and 6."):
        assert read_letter(mail(f"{CAUTION}\n\n{typed}\n{RULE}\nAlice")).typed.startswith(typed)


def test_a_move_under_a_warning_and_a_rule_is_played(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies(f"{CAUTION}\n{RULE}\n1-5")
    assert "X1" in pairs(club)


@pytest.mark.parametrize(
    "subject",
    [
        *(f"{tag} new zendo" for tag in ("[External]", "EXTERNAL:", "[EXT]:", "**EXTERNAL**", "(External Email)")),
        *(f"{tag} new zendo" for tag in ("{External}", "External Email -", "[club] [SPAM 5.2]", "[外部]", "EXTERNAL")),
        *(f"new zendo {tag}" for tag in ("[SEC=UNOFFICIAL]", "[SEC=OFFICIAL:Sensitive]", "(UNCLASSIFIED)", "[EXT]")),
    ],
)
def test_a_gateways_tag_is_not_part_of_the_subject(subject):
    letter = read_letter(mail(Subject=subject))
    assert (letter.subject, letter.is_reply, letter.automatic) == ("new zendo", False, None)


@pytest.mark.parametrize("subject", ["[Zendo 12] 0101", "new zendo [easy]", "[help]", "say: hello", KEYED])
def test_other_brackets_stay(subject):
    assert read_letter(mail(Subject=subject)).subject == subject


def test_a_tag_hides_neither_a_reply_nor_a_program():
    assert read_letter(mail(Subject="External Email: RE: new zendo")).is_reply
    for subject in ("EXTERNAL: Automatic reply: new zendo", "[Auto-Reply] new zendo"):
        assert read_letter(mail(Subject=subject)).automatic == "vacation"


def test_a_tagged_subject_starts_a_game(club):
    alice = club.player("alice")
    alice.sends("", subject="[External] new zendo [SEC=UNOFFICIAL]")
    assert alice.last_mail.game == 1


@pytest.mark.parametrize("rewritten", [False, True])
def test_a_keyed_move_through_a_google_group_is_played(wary_club, rewritten):
    alice = wary_club.player("alice")
    alice.sends("new quantum")
    author = {"From": "'Alice' via Games <games@example.org>", "X-Original-From": alice.mailbox} if rewritten else {}
    alice.replies("1-5\n\n-- \nYou received this message because you are subscribed.", headers=GROUP | author)
    assert "X1" in pairs(wary_club)


@pytest.mark.parametrize(
    "headers",
    [
        {"Subject": "Minutes", "To": "games+unsubscribe@example.org"},
        {"Auto_Submitted": "auto-generated"},
        {"X_Autoreply": "yes"},
        {"From": "games-bounces@example.org"},
    ],
)
def test_a_program_behind_a_group_is_still_a_program(headers):
    assert read_letter(mail("1-5", **GROUP | {"Subject": KEYED} | headers)).automatic


def test_nobody_vouches_for_the_writer_that_a_list_names():
    passed = "mx.example.org; dmarc=pass header.from=example.org"
    letter = read_letter(mail(X_Original_From="head@example.org", Authentication_Results=passed, **GROUP))
    assert (vouched(letter, "mx.example.org"), disowned(letter, "mx.example.org")) == (False, True)


@pytest.mark.parametrize(
    "raw",
    [
        multipart(
            "alternative",
            ("text/plain", "👍\n\nAlice reacted via Gmail"),
            ("text/vnd.google.email-reaction+json", '{"version": 1, "emoji": "👍"}'),
        ),
        mail("👍", Content_Disposition="reaction"),
        mail("[like]  Alice Smith reacted to your message:" + OUTLOOKS_QUOTE),
        mail("[heart]\tAlice a réagi à votre message :" + OUTLOOKS_QUOTE),
        html_mail('<img src="https://example.org/assets/reaction/sad.png"> Alice hat reagiert:<hr>'),
    ],
)
def test_a_reaction_gets_no_answer(raw):
    assert read_letter(raw).automatic == "reaction"


def test_a_reply_above_a_quoted_reaction_is_a_persons():
    assert read_letter(mail("1-5\n\n> [like] Bob reacted to your message:")).automatic is None


def test_outlook_is_asked_to_offer_no_reactions():
    assert b"\r\nX-MS-Reactions: disallow\r\n" in our_mail()


@pytest.mark.parametrize("body", ["1-5 \nAlice", "guess planet \nLove, Gran", "0101 \nalice", "new zendo \n- Alice"])
def test_a_stray_space_in_flowed_text_joins_no_name_to_a_move(body):
    assert read_letter(mail(body, Content_Type="text/plain; format=flowed")).typed == body.replace(" \n", "\n")


def test_a_full_flowed_line_runs_on_into_a_name():
    line = "new zendo with bob@example.org, carol@example.org and my old friend "
    assert read_letter(mail(f"{line}\nDave", Content_Type="text/plain; format=flowed")).typed == f"{line}Dave"


def test_a_body_of_type_pgp_is_read_unless_it_is_encrypted():
    signed = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n1-5\n-----BEGIN PGP SIGNATURE-----\n\nAAAA\n"
    assert read_letter(mail(signed, Content_Type="application/pgp; format=text; x-action=sign")).typed == "1-5"
    sealed = read_letter(mail("-----BEGIN PGP MESSAGE-----\n\nAAAA\n", Content_Type="application/pgp"))
    assert sealed.problem.id == "mail.encrypted"


def test_a_mail_that_is_only_a_winmail_dat_is_told_so():
    winmail = ('application/ms-tnef; name="winmail.dat"\nContent-Transfer-Encoding: base64', "eJ8+Ig==")
    for raw in (multipart("mixed", ("text/plain", "\n"), winmail), mail("x", Content_Type="application/ms-tnef")):
        assert read_letter(raw).problem.id == "mail.winmail"
    assert read_letter(multipart("mixed", ("text/plain", "1-5"), winmail)).typed == "1-5"
