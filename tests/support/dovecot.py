"""A throw-away Dovecot on loopback. Every user name has a mailbox, and one password opens them all.

with Dovecot() as dovecot, Relay(forward_to=dovecot) as relay:
    config.write_text(f'address = "games@example.org"\\n{dovecot.config_text()}{relay.config_text()}')
    dovecot.deliver(raw, "games@example.org")
    dovecot.mails("alice@example.org")
"""

import grp
import os
import pwd
import secrets
import shutil
import signal
import smtplib
import socket
import ssl
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import trustme
from imapclient import IMAPClient

PASSWORD = "correct-horse-7"
GAMES = "games@example.org"

CONFIG = """\
{dialect}
protocols = imap lmtp
listen = 127.0.0.1
hostname = mx.example.org
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
mail_fsync = never
mail_max_userip_connections = 100
recipient_delimiter = {delimiter}
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
auth_failure_delay = 0
auth_username_chars =
namespace inbox {{
  inbox = yes
  mailbox Junk {{
    auto = create
    special_use = \\Junk
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {imap}
  }}
  inet_listener imaps {{
    port = {imaps}
  }}
}}
service lmtp {{
  process_min_avail = 1
  inet_listener lmtp {{
    port = {lmtp}
  }}
}}
"""
# What each version spells in its own way: how tokens are checked, and the rest.
DIALECTS = {
    "2.3": (
        """\
auth_mechanisms = plain xoauth2
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {root}/oauth2.conf
}}
""",
        """\
{token_check}
mail_location = maildir:{root}/mail/%u
ssl_cert = <{root}/server.pem
ssl_key = <{root}/server.pem
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/home/%u allow_all_users=yes
}}
service imap-login {{
  service_count = 0
}}
""",
    ),
    "2.4": (
        """\
auth_mechanisms = plain xoauth2
oauth2 {{
  introspection_url = {token_checker}
  introspection_mode = post
  active_attribute = active
  active_value = true
}}
""",
        """\
dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
{token_check}
mail_driver = maildir
mail_path = {root}/mail/%{{user}}
ssl_server_cert_file = {root}/server.pem
ssl_server_key_file = {root}/server.pem
passdb static {{
  password = {password}
}}
userdb static {{
  allow_all_users = yes
  fields {{
    uid = {user}
    gid = {group}
    home = {root}/home/%{{user}}
  }}
}}
service imap-login {{
  restart_request_count = unlimited
}}
""",
    ),
}
INTROSPECTION = "introspection_mode = post\nactive_attribute = active\nactive_value = true\nintrospection_url = "


def free_ports(count):
    """Each is left in TIME_WAIT: a server may ask for it, but for a minute the kernel hands it to nobody else."""
    ports = []
    for _ in range(count):
        with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()):
            server.accept()[0].close()
            ports.append(server.getsockname()[1])
    return ports


def unused_address():
    return f"games-{secrets.token_hex(4)}@example.org"


def _program():
    program = shutil.which("dovecot", path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
    if program is None:
        reason = "Dovecot is not installed (on Debian: apt-get install dovecot-imapd dovecot-lmtpd)"
    elif (version := subprocess.check_output([program, "--version"], text=True)[:3]) not in DIALECTS:
        reason = f"these tests write a config for Dovecot {' or '.join(DIALECTS)}, and this is {version}"
    else:
        return program, version
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


class Dovecot:
    def __init__(self, *, password=PASSWORD, plus_addresses=True, token_checker=None):
        """`token_checker` is the address at which an authorisation server says whose a token is."""
        self._token_checker = token_checker
        self.password = password
        self._delimiter = "+" if plus_addresses else ""
        self._process = None

    def __enter__(self):
        self._program, self.version = _program()
        # Not pytest's folder: Dovecot will not run as root, and the path of a Unix socket must be short.
        folder = "/dev/shm" if tempfile.gettempdir() == "/dev/shm" else "/tmp"
        self.root = Path(tempfile.mkdtemp(prefix="dovecot-", dir=folder))
        self._owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        os.chown(self.root, self._owner.pw_uid, self._owner.pw_gid)
        authority = trustme.CA()
        self.ca_file = self.root / "ca.pem"
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert("127.0.0.1", "localhost").private_key_and_cert_chain_pem.write_to_path(
            self.root / "server.pem"
        )
        (self.root / "server.pem").chmod(0o644)
        self.imap_port, self.imaps_port, self.lmtp_port = free_ports(3)
        try:
            self.start()
        except RuntimeError:
            shutil.rmtree(self.root)
            raise
        return self

    def __exit__(self, *_):
        if self._process is not None:
            os.killpg(self._process.pid, signal.SIGKILL)  # an orderly stop takes seconds
        self.stop()
        shutil.rmtree(self.root, ignore_errors=True)

    def start(self):
        """After `stop`, this brings the same mailboxes back on the same ports."""
        owner, config = self._owner, self.root / "dovecot.conf"
        (self.root / "oauth2.conf").write_text(f"{INTROSPECTION}{self._token_checker}\n")
        (self.root / "oauth2.conf").chmod(0o644)
        values = {
            "root": self.root,
            "user": owner.pw_name,
            "group": grp.getgrgid(owner.pw_gid).gr_name,
            "password": self.password,
            "token_checker": self._token_checker,
        }
        token_check, dialect = DIALECTS[self.version]
        dialect = dialect.format(token_check=token_check.format(**values) if self._token_checker else "", **values)
        ports = {"imap": self.imap_port, "imaps": self.imaps_port, "lmtp": self.lmtp_port}
        config.write_text(CONFIG.format(dialect=dialect, delimiter=self._delimiter, **ports, **values))
        config.chmod(0o644)
        identity = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []} if os.geteuid() == 0 else {}
        with (self.root / "stderr").open("w") as errors:
            self._process = subprocess.Popen(
                [self._program, "-F", "-c", config], stderr=errors, process_group=0, **identity
            )
        deadline = time.monotonic() + 30
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                with socket.create_connection(("127.0.0.1", self.lmtp_port), timeout=10) as probe:
                    if b"Dovecot" in probe.recv(200):
                        return
            except OSError:
                time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"Dovecot did not start: {(self.root / 'stderr').read_text()}")

    def stop(self):
        if self._process is not None:
            self._process.terminate()
            self._process.wait()
            self._process = None

    def config_text(self, user=GAMES, *, security="tls"):
        """An [imap] table for mailgame. More keys may follow it."""
        port = self.imaps_port if security == "tls" else self.imap_port
        return (
            f'[imap]\nhost = "127.0.0.1"\nport = {port}\nsecurity = "{security}"\n'
            f'user = "{user}"\npassword = "{self.password}"\nca_file = "{self.ca_file}"\n'
        )

    def deliver(self, raw, recipient=GAMES, sender="sender@example.org"):
        """By LMTP, as a mail server would."""
        with smtplib.LMTP("127.0.0.1", self.lmtp_port, "client.example.org") as lmtp:
            lmtp.sendmail(sender, [recipient], raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))

    def client(self, user=GAMES):
        """A logged-in IMAPClient, for doing what a person with the mailbox open might do."""
        context = ssl.create_default_context(cafile=self.ca_file)
        client = IMAPClient("127.0.0.1", self.imaps_port, ssl_context=context, timeout=60)
        client.plain_login(user, self.password)
        return client

    def mails(self, user, folder="INBOX"):
        """Every mail in the folder as bytes, oldest first."""
        with self.client(user) as client:
            client.select_folder(folder, readonly=True)
            found = client.fetch(client.search(), ["BODY.PEEK[]"])
        return [found[uid][b"BODY[]"] for uid in sorted(found)]

    def renumber(self, user=GAMES):
        """Give the inbox a new UIDVALIDITY and new UIDs, as a restore or a move to another server does."""
        with self.client(user) as client:
            old = client.select_folder("INBOX", readonly=True)[b"UIDVALIDITY"]
        folder = self.root / "mail" / user
        for index in [*folder.glob("dovecot.index*"), *folder.glob("dovecot.list.index*")]:
            index.unlink()
        (folder / "dovecot-uidlist").write_text(f"3 V{old + 1} N1\n")
        os.chown(folder / "dovecot-uidlist", self._owner.pw_uid, self._owner.pw_gid)
