import pty
import shutil
import ssl
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mailgame.cli import main
from mailgame.core.config import Config, Listen
from mailgame.mail.reader import read_letter
from mailgame.transport.listener import Listener
from tests.support.dovecot import Dovecot, unused_address
from tests.support.intake import MemoryIntake, mail
from tests.support.smtp import Relay
from tests.support.terminal import all_shown


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def relay(dovecot):
    with Relay(forward_to=dovecot, security="starttls", password="relay-secret") as server:
        yield server


@pytest.fixture
def address():
    return unused_address()


@pytest.fixture
def check(tmp_path, dovecot, relay, address):
    def run(imap=None, smtp=None, wait=10, mode=0o600):
        imap = dovecot.config_text(address) if imap is None else imap
        smtp = relay.config_text(address) if smtp is None else smtp
        path = tmp_path / "config.toml"
        path.write_text(f'address = "{address}"\n{imap}\n{smtp}')
        path.chmod(mode)
        result = CliRunner().invoke(main, ["--config", str(path), "check", "--wait", str(wait)])
        result.failures = [line for line in result.stdout.splitlines() if line.startswith("FAIL")]
        assert result.exit_code == bool(result.failures), result.output
        assert dovecot.password not in result.output and "relay-secret" not in result.output
        return result

    return run


def test_a_good_setup_passes_and_leaves_only_probes_that_the_server_ignores(check, dovecot, address, tmp_path):
    result = check()
    assert "Round trip: the test mail came back to INBOX" in result.stdout
    assert "Plus addresses arrive" in result.stdout
    assert (result.stdout.splitlines()[-1], result.stderr) == ("All is well.", "")
    assert [read_letter(raw).automatic for raw in dovecot.mails(address)] == ["own", "own"]
    assert [file.name for file in tmp_path.iterdir()] == ["config.toml"]


def test_each_side_fails_by_itself_with_its_fix(check, dovecot, relay, address):
    relay.faults["AUTH"] = "534 5.7.9 Application-specific password required"
    imap, smtp = check(imap=dovecot.config_text(address) + 'folder = "Games"').failures
    assert "Set imap.folder to one of: 'INBOX', 'Junk'" in imap
    assert "It needs an app password" in smtp
    imap, smtp = check(
        imap=dovecot.config_text(address).replace(dovecot.password, "wrong"),
        smtp=relay.config_text(address).replace(str(relay.ca_file), str(dovecot.ca_file)),
    ).failures
    assert "Check imap.user and the password" in imap
    assert "smtp.ca_file" in smtp


def test_a_refused_sender(check, relay, address):
    relay.faults["RCPT"] = "553 5.7.1 Sender address rejected: not owned by user"
    (failure,) = check().failures
    assert f"refused the sender {address}" in failure


def test_a_rewritten_sender(check, relay, address):
    relay.rewrite = lambda raw: raw.replace(f"From: {address}".encode(), b"From: hugh@example.org")
    (failure,) = check().failures
    assert "changed the sender to hugh@example.org" in failure


def test_the_wrong_mailbox(check, dovecot):
    (failure,) = check(imap=dovecot.config_text("someone@example.org"), wait=0.2).failures
    assert "The test mail did not reach INBOX or Junk in 0.2 seconds" in failure


def test_plus_addresses_that_vanish(check, address):
    with Dovecot(plus_addresses=False) as dovecot, Relay(forward_to=dovecot) as relay:
        (failure,) = check(dovecot.config_text(address), relay.config_text(), wait=0.3).failures
        assert "Set policy.plus_addressing = false" in failure
        assert not check(
            dovecot.config_text(address), relay.config_text() + "[policy]\nplus_addressing = false"
        ).failures


def test_plus_addresses_that_are_refused(check, relay, address):
    relay.faults[address.replace("@", "+check@")] = "550 5.1.1 User unknown"
    (failure,) = check().failures
    assert "Set policy.plus_addressing = false" in failure


def test_it_finds_whose_authentication_results_the_mailbox_carries(check, dovecot, address):
    assert "No recent mail has Authentication-Results" in check().stdout
    for server in ("mx1", "mx2"):
        stamps = [f"Authentication-Results: {name}.example.org; spf=pass\n" for name in (f"{server}.in", "forged")]
        dovecot.deliver(mail("hello", address, headers="".join(stamps)), address)
    both = 'authserv = ["mx1.in.example.org", "mx2.in.example.org"]'
    assert f"set imap.{both}" in check().stdout
    assert f"set imap.{both}" in check(dovecot.config_text(address) + 'authserv = "mx1.in.example.org"').stdout
    assert "as imap.authserv says" in check(dovecot.config_text(address) + both).stdout
    for name in ("forged.example.org", "in.example.org"):
        (failure,) = check(dovecot.config_text(address) + f'authserv = "{name}"').failures
        assert f"never from {name}" in failure and both in failure


def test_it_advises_the_server_whose_header_holds_the_verdict(check, dovecot, address):
    stamps = ("bimi.example.org; bimi=none", "dmarc.example.org; dmarc=pass", "spf.example.org; spf=pass")
    headers = "".join(f"Authentication-Results: {stamp}\n" for stamp in stamps)
    dovecot.deliver(mail("hello", address, headers=headers), address)
    assert 'set imap.authserv = "dmarc.example.org"' in check().stdout


def test_it_tells_of_an_sqlite_with_the_wal_reset_bug(check, monkeypatch):
    for version, has_it in {(3, 40, 1): True, (3, 50, 7): False, (3, 51, 2): True, (3, 51, 3): False}.items():
        monkeypatch.setattr("sqlite3.sqlite_version_info", version)
        assert ("WAL-reset" in check("", "").stdout) == has_it


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
def test_it_names_the_extension_that_a_newer_python_wants_of_a_private_authority(check, tmp_path, monkeypatch):
    def openssl(name, *more):
        new = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -keyout {name}.key"
        subprocess.run(["openssl", *new.split(), "-out", f"{name}.pem", *more], cwd=tmp_path, capture_output=True)

    def strict(*purpose, make=ssl.create_default_context, **options):
        context = make(*purpose, **options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr("ssl.create_default_context", strict)
    key_usage = "keyUsage=critical,keyCertSign,cRLSign"
    for extension, failures in (((), [True]), (("-addext", key_usage), [])):
        openssl("ca", *extension)
        leaf = ("-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE")
        openssl("relay", "-CA", "ca.pem", "-CAkey", "ca.key", *leaf)
        with Relay(security="starttls") as relay:
            relay.tls.load_cert_chain(tmp_path / "relay.pem", tmp_path / "relay.key")
            result = check("", relay.config_text().replace(str(relay.ca_file), "ca.pem"))
        assert [key_usage in failure for failure in result.failures] == failures


def test_files(check, tmp_path):
    assert "chmod 600" in check(smtp="", mode=0o644).stdout
    (tmp_path / "data").write_text("in the way")
    (failure,) = check("", "").failures
    assert "is not a folder that this user can write to" in failure


def test_a_listeners_port_may_be_held_by_mailgame_but_by_nothing_else(check):
    with Listener(Config(listen=Listen(port=0)), MemoryIntake()) as listener:
        assert "mailgame is listening" in check(f"[listen]\nport = {listener.port}", "").stdout
    with Relay() as other:
        (failure,) = check(f"[listen]\nport = {other.port}", "").failures
    assert "the port is in use" in failure


def test_progress_shows_on_a_terminal(check, tmp_path):
    check()
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "mailgame", "--config", tmp_path / "config.toml", "check"]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert "Logging in to 127.0.0.1 ..." in all_shown(screen, terminal)
