import pytest

from mailgame.mail.authentication import disowned, vouched
from mailgame.mail.reader import read_letter
from tests.support.mails import mail

HEADER = "Authentication-Results: "
RECEIVED = "Received: from out.example.org by mx.example.net\n"
PASS = HEADER + "mx.example.net; dkim=pass header.d=example.org\n"
GMAIL = f"""{RECEIVED}{HEADER}mx.google.com;
       dkim=pass header.i=@example.org header.s=s1 header.b="Ab+/";
       spf=pass (google.com: domain of alice@example.org designates 192.0.2.1 as permitted sender)
       smtp.mailfrom=alice@example.org;
       dmarc=pass (p=NONE sp=NONE dis=NONE) header.from=example.org
"""
MICROSOFT = f"""{RECEIVED}{HEADER}spf=pass (sender IP is 192.0.2.1)
 smtp.mailfrom=example.org; dkim=none (message not signed)
 header.d=none;dmarc=bestguesspass action=none header.from=example.org;compauth=pass reason=109
"""
FASTMAIL = f"""{RECEIVED}{HEADER}mx4.messagingengine.com; x-csa=none; x-ptr=pass smtp.helo=out.example.org
{HEADER}mx4.messagingengine.com; bimi=skipped (DMARC Policy is not at enforcement)
{HEADER}mx4.messagingengine.com; arc=none (no signatures found)
{HEADER}mx4.messagingengine.com; dkim=none; dmarc=pass policy.policy-from=p (p=none,d=none) header.from=example.org
{RECEIVED}"""
ICLOUD = f"""{RECEIVED}{HEADER}bimi.icloud.com; bimi=skipped reason="insufficient dmarc"
{HEADER}arc.icloud.com; arc=none
{HEADER}dmarc.icloud.com; dmarc=pass header.from=example.org
{HEADER}dkim-verifier.icloud.com; dkim=pass header.d=example.org
"""
SERVERS = {
    "mx.google.com": GMAIL,
    "microsoft": MICROSOFT,
    "mx4.messagingengine.com": FASTMAIL,
    "dmarc.icloud.com": ICLOUD,
    "MX.example.net": PASS,
}


def letter(trace, sender="alice@example.org"):
    return read_letter(trace.encode() + mail("help", From=sender))


@pytest.mark.parametrize("server", SERVERS)
def test_a_server_vouches_for_the_domain_that_it_checked(server):
    assert [name for name in [*SERVERS, ""] if vouched(letter(SERVERS[server]), name)] == [server]
    assert not vouched(letter(SERVERS[server], "alice@example.com"), server)
    assert not vouched(letter(SERVERS[server], "a@"), server)


@pytest.mark.parametrize("server", SERVERS)
@pytest.mark.parametrize("between", ["", RECEIVED])
def test_a_forged_header_below_the_real_one_never_counts(server, between):
    real = SERVERS[server].replace("=pass", "=none")
    assert not vouched(letter(real + between + SERVERS[server].replace(RECEIVED, "")), server)


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("spf=pass smtp.mailfrom=bounce@mail.example.org", True),
        ('DKIM/1 = Pass (good) header.d="Example.org"', True),
        ("dkim=fail header.d=example.org; dkim=pass header.d=example.org", True),
        ("dkim=pass header.d=badexample.org", False),
        ("dkim=pass header.d=example.org.example.com", False),
        ("dkim=pass header.d=org", False),
        ("dkim=pass header.d=example.com header.i=@example.org", False),
        ("dmarc=pass", False),
        ("spf=pass smtp.helo=example.org", False),
        ("spf=pass smtp.mailfrom=example.org@example.com", False),
        ("spf=softfail smtp.mailfrom=example.org", False),
        ("spf=pass smtp.mailfrom=a.example.org; dmarc=fail header.from=example.org", False),
        ("arc=pass (i=1; dkim=pass header.d=example.org)", False),
        ("spf=fail (a (b) \\); dkim=pass header.d=example.org )", False),
        ("spf=fail (open; dkim=pass header.d=example.org", False),
        ('spf=pass smtp.mailfrom="; dkim=pass header.d=example.org "@example.com', False),
        ('spf=pass smtp.mailfrom="a@example.org "@example.com', False),
        ("spf=fail =?utf-8?q?=3B_dkim=3Dpass_header.d=3Dexample.org?=", False),
        ("x-arc-dkim=pass header.d=example.org", False),
    ],
)
def test_only_an_aligned_pass_counts(results, expected):
    assert vouched(letter(f"{HEADER}mx.example.net 1; {results}\n"), "mx.example.net") is expected


@pytest.mark.parametrize(
    "trace",
    [
        "",
        "ARC-" + PASS,
        f"{HEADER}mx.example.net; none\n{PASS}",
        f"{HEADER}mx.example.net; arc=none\n{RECEIVED}{PASS}",
        f"{HEADER}other.example.net; spf=fail\n{PASS}",
        PASS.replace("mx.", "evilmx."),
        PASS.replace("mx.", "x.mx."),
        PASS.replace("mx.", ""),
    ],
)
def test_no_verdict_of_the_server_is_no_proof(trace):
    assert not vouched(letter(trace), "mx.example.net")


def test_each_server_of_a_list_is_trusted_and_no_other():
    names = ("mx.google.com", "MX4.messagingengine.com")
    assert [vouched(letter(trace), names) for trace in (GMAIL, FASTMAIL, ICLOUD)] == [True, True, False]


def test_only_the_trusted_server_can_report_a_dmarc_failure():
    failed = letter(ICLOUD.replace("dmarc=pass", "dmarc=fail"))
    assert [disowned(failed, name) for name in ("dmarc.icloud.com", "mx.example.net", None)] == [True, False, False]
    assert not disowned(letter(ICLOUD), "dmarc.icloud.com")
