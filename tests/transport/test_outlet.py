import mailbox
import socket
from base64 import b64encode

import pytest
from msgspec.structs import replace

from mailgame.core.config import Config
from mailgame.transport import relay as relay_module
from mailgame.transport.server_errors import Deferred, Refused, Rejected, RelayDown
from mailgame.transport.way_out import open_outlet
from tests.support.intake import config_with, mail
from tests.support.smtp import HANG_UP, Relay

ALICE, BOB = "alice@example.org", "bob@example.org"
MAIL = mail("Your turn")


def outlet_to(relay, timeout=30, **changes):
    config = config_with(relay.config_text())
    return relay_module.Relay(config, replace(config.smtp, **changes), timeout)


@pytest.fixture
def relay():
    with Relay() as server:
        yield server


def test_it_connects_late_and_once_and_logs_in_only_if_told_to(relay):
    with open_outlet(config_with(relay.config_text())) as outlet:
        assert relay.connections == 0
        outlet.send(ALICE, MAIL)
        outlet.send(BOB, MAIL)
    assert [sent[:3] for sent in relay.mails] == [("games@example.org", to, MAIL) for to in (ALICE, BOB)]
    assert (relay.connections, relay.logins) == (1, [])


def test_line_ends_become_crlf_and_a_dot_cannot_end_the_mail(relay):
    with outlet_to(relay) as outlet:
        outlet.send(ALICE, b"Subject: x\n\n.\nQUIT\r.\r\n..two\nlast")
    assert relay.mails_to(ALICE) == [b"Subject: x\r\n\r\n.\r\nQUIT\r\n.\r\n..two\r\nlast\r\n"]


def test_a_kept_connection_that_was_dropped_is_opened_again(relay):
    with outlet_to(relay) as outlet:
        outlet.send(ALICE, MAIL)
        relay.hang_up()
        outlet.send(BOB, MAIL)
        relay.stop()
        with pytest.raises(RelayDown, match="refused the connection") as fault:
            outlet.send(ALICE, MAIL)
        relay.start()
        outlet.send(ALICE, MAIL)
    assert not fault.value.needs_operator
    assert [sent.recipient for sent in relay.mails] == [ALICE, BOB, ALICE]


@pytest.mark.parametrize(
    ("step", "reply", "kind", "needs_operator"),
    [
        ("RCPT", "550 5.1.1 <sender@example.org>: User unknown in relay recipient table", Rejected, None),
        ("RCPT", "550 No such user sender@example.org", Rejected, None),
        ("RCPT", "550 Requested action not taken: mailbox unavailable", Rejected, None),
        ("RCPT", "550 5.5.0 Requested action not taken: mailbox unavailable (S2017062302)", Rejected, None),
        ("RCPT", "550 <alice@example.org> is not a valid mailbox", Rejected, None),
        ("RCPT", "550 Sorry, no mailbox here by that name", Rejected, None),
        ("RCPT", "450 Requested mail action not taken: mailbox unavailable", Deferred, None),
        ("DATA", "550 Request failed; Mailbox unavailable", Refused, None),
        ("DATA", "550 Requested action not taken: mailbox unavailable Reject due to policy", Refused, None),
        ("RCPT", "552 5.2.2 The account that you tried to reach is over quota", Refused, None),
        ("RCPT", "452 4.2.2 Mailbox quota exceeded", Deferred, None),
        ("RCPT", "450 4.2.1 The user is receiving too much mail", Deferred, None),
        ("RCPT", "450 4.7.1 Greylisted", Deferred, None),
        ("DATA", "552 5.3.4 Message size limit exceeded", Refused, None),
        ("DATA", "554 5.7.1 This looks like spam", Refused, None),
        ("DATA", "550 5.4.6 Unusual sending activity", Refused, None),
        ("RCPT", "550 Requested action not taken: mailbox unavailable, try again later", Refused, None),
        ("RCPT", "550 Denied for unknown.user@example.org", Refused, None),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException", Refused, None),
        ("DATA", "451 4.3.0 Queue file write error", Deferred, None),
        ("MAIL", "550 5.4.5 Daily user sending limit exceeded", RelayDown, False),
        ("DATA", "550 5.4.5 Daily sending quota exceeded", RelayDown, False),
        ("RCPT", "550 5.7.1 games@example.org: You have exceeded your daily sending limit", RelayDown, False),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", RelayDown, False),
        ("DATA", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException", RelayDown, False),
        ("RCPT", "550 Domain example.org has exceeded the max emails per hour (200/200)", RelayDown, False),
        ("RCPT", "421 4.7.0 Try again later, closing connection", RelayDown, False),
        ("MAIL", "451 4.3.0 Temporary lookup failure", RelayDown, False),
        ("MAIL", HANG_UP, RelayDown, False),
        ("DATA", HANG_UP, RelayDown, False),
        ("MAIL", "550 Not you", RelayDown, True),
        ("RCPT", "553 5.7.1 <games@example.org>: Sender address rejected: not owned by user", RelayDown, True),
        ("RCPT", "554 5.7.1 <alice@example.org>: Relay access denied", RelayDown, True),
        ("RCPT", "530 5.7.0 Log in first", RelayDown, True),
        ("DATA", "554 5.2.252 SendAsDenied; you may not send as that address", RelayDown, True),
    ],
)
def test_whose_fault_a_refusal_is(relay, step, reply, kind, needs_operator):
    with outlet_to(relay) as outlet:
        relay.faults[step] = reply
        with pytest.raises(kind) as fault:
            outlet.send(ALICE, MAIL)
        relay.faults.clear()
        outlet.send(BOB, MAIL)
    assert type(fault.value) is kind
    assert getattr(fault.value, "needs_operator", None) is needs_operator
    assert reply == HANG_UP or reply in str(fault.value)
    assert [sent.recipient for sent in relay.mails] == [BOB]
    assert relay.connections == (2 if kind is RelayDown else 1)


def test_a_slow_relay_times_out(relay):
    relay.delay = 60
    with outlet_to(relay, timeout=0.1) as outlet, pytest.raises(RelayDown, match=r"timed out|in time") as fault:
        outlet.send(ALICE, MAIL)
    assert not fault.value.needs_operator


@pytest.mark.parametrize("recipient", ["", "alice", "a@example.org>\r\nRCPT TO:<b@example.org", "\udce9@example.org"])
def test_a_recipient_cannot_smuggle_a_command(relay, recipient):
    with outlet_to(relay) as outlet, pytest.raises(Rejected, match="is not an address"):
        outlet.send(recipient, MAIL)
    assert relay.connections == 0


def test_a_non_ascii_recipient_needs_smtputf8():
    with Relay() as relay, outlet_to(relay) as outlet:
        outlet.send("zoë@example.org", MAIL)
    assert (relay.mails[0].recipient, relay.mails[0].options) == ("zoë@example.org", ("SMTPUTF8",))
    with Relay(smtputf8=False) as relay, outlet_to(relay) as outlet, pytest.raises(Rejected, match="lacks SMTPUTF8"):
        outlet.send("zoë@example.org", MAIL)


@pytest.mark.parametrize(
    ("security", "password", "auth", "mechanism"),
    [
        ("tls", "sécret", "password", "PLAIN"),
        ("starttls", "secret", "password", "LOGIN"),
        ("starttls", "token", "xoauth2", "XOAUTH2"),
        ("tls", "long" * 150, "xoauth2", "XOAUTH2"),
    ],
    ids=["plain", "login", "token", "long token"],
)
def test_logins(security, password, auth, mechanism):
    with Relay(security=security, password=password, without_mechanisms=["PLAIN"] * (mechanism == "LOGIN")) as relay:
        with outlet_to(relay, auth=auth) as outlet:
            outlet.send(ALICE, MAIL)
        with pytest.raises(RelayDown, match=r"refused the login of games@example\.org \(535") as fault:
            outlet_to(relay, auth=auth, password="wrong").send(ALICE, MAIL)
    assert fault.value.needs_operator
    assert relay.logins == [(mechanism, "games@example.org")] * 2
    assert len(relay.mails) == 1


@pytest.mark.parametrize(
    ("reply", "words", "needs_operator"),
    [
        ("534 5.7.9 Application-specific password required", "It needs an app password", True),
        ("535 5.7.139 Authentication unsuccessful, basic authentication is disabled", "mailgame login", True),
        ("535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled", "Authenticated SMTP", True),
        ("454 4.7.0 Temporary authentication failure", "try again later", False),
        (
            "535 Not hunter2, sent as " + b64encode(b"\0games@example.org\0hunter2").decode(),
            "Not ***, sent as ***)",
            True,
        ),
    ],
)
def test_a_refused_login_names_the_fix_and_not_the_password(reply, words, needs_operator):
    with Relay(password="hunter2") as relay, pytest.raises(RelayDown) as fault:
        relay.faults["AUTH"] = reply
        outlet_to(relay).send(ALICE, MAIL)
    assert words in str(fault.value)
    assert fault.value.needs_operator is needs_operator


@pytest.mark.parametrize(
    ("security", "changes", "words"),
    [
        ("tls", {"ca_file": None}, "is not trusted .* smtp.ca_file"),
        ("starttls", {"ca_file": None}, "is not trusted .* smtp.ca_file"),
        ("starttls", {"host": "localhost"}, "Set smtp.host to the name on the certificate"),
        ("starttls", {"security": "tls"}, "TLS with .* failed .* Check smtp.port and smtp.security"),
        ("starttls", {"security": "none"}, "offers nothing to log in with"),
        ("none", {"security": "starttls"}, "does not offer STARTTLS"),
        ("tls", {"user": None}, "refused the sender .* Set smtp.user"),
    ],
)
def test_no_password_is_sent_over_a_doubtful_connection(security, changes, words):
    with Relay(security=security, password="secret") as relay, pytest.raises(RelayDown, match=words) as fault:
        outlet_to(relay, **changes).send(ALICE, MAIL)
    assert fault.value.needs_operator
    assert (relay.logins, relay.mails) == ([], [])


def test_a_server_that_never_greets_suggests_the_port(relay):
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(RelayDown, match=r"in time\. Check smtp\.port"):
        outlet_to(relay, timeout=0.1, port=mute.getsockname()[1]).send(ALICE, MAIL)


def test_without_a_relay_mail_goes_to_a_private_maildir_in_order(tmp_path):
    with open_outlet(Config(data_dir=tmp_path / "data")) as outlet:
        for number in range(12):
            outlet.send(ALICE, mail(str(number)))
    folder = tmp_path / "data/outgoing"
    box = mailbox.Maildir(folder, create=False)
    assert [box[key]["Subject"] for key in sorted(box.keys())] == [str(number) for number in range(12)]
    assert folder.stat().st_mode & 0o077 == 0
    assert list((folder / "tmp").iterdir()) == []


def test_a_maildir_that_cannot_be_written_pauses_the_mail(tmp_path):
    (tmp_path / "outgoing").write_text("in the way")
    with pytest.raises(RelayDown, match="Cannot write to the Maildir"):
        open_outlet(Config(data_dir=tmp_path)).send(ALICE, MAIL)
