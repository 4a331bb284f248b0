"""Debian's Postfix in a folder of its own, on loopback. It has no SMTP client, so no mail can leave it."""

import os
import pwd
import shlex
import shutil
import signal
import smtplib
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path

import pytest

import mailgame
from mailgame.testing import Mail
from tests.support.dovecot import free_ports

USER = "nobody"

MAIN = """\
compatibility_level = 3.6
queue_directory = {root}/queue
data_directory = {root}/state
maillog_file = {root}/log
maillog_file_prefixes = {root}
myhostname = mx.example.org
mydestination = example.org
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mynetworks = 127.0.0.1/32
default_transport = error:no mail leaves this machine
relay_transport = $default_transport
smtpd_peername_lookup = no
lmtp_dns_support_level = disabled
alias_maps = inline:{{ alice={root}/alice/ }}
alias_database =
biff = no
in_flow_delay = 0
"""

MASTER = """\
127.0.0.1:{port} inet n - n - - smtpd
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
error unix - - n - - error
retry unix - - n - - error
local unix - n n - - local
lmtp unix - - n - - lmtp
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""


def needed(name, package):
    """The path of one of Debian's programs."""
    return shutil.which(name, path=f"{os.environ.get('PATH', '')}:/usr/sbin") or _missing(
        f"{name} is not installed (on Debian: apt-get install {package})"
    )


def _missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need_postfix():
    needed("postfix", "postfix")
    if os.geteuid() != 0:
        _missing("only root can start Postfix")


class Postfix:
    """`root` must have a short path that anyone can enter. Its one person is alice@example.org."""

    def __init__(self, root):
        self.root = root
        (self.port,) = free_ports(1)
        self.main, self.master = MAIN.format(root=root), MASTER.format(port=self.port)

    def __enter__(self):
        for name in ("etc", "queue", "alice"):
            (self.root / name).mkdir(parents=True)
        shutil.chown(self.root / "alice", USER)
        for name, text in (("main.cf", self.main), ("master.cf", self.master)):
            (self.root / "etc" / name).write_text(text)
            # Postfix waits while a config file is under a second old.
            os.utime(self.root / "etc" / name, (time.time() - 60,) * 2)
        self._run("postfix", "check")
        master = Path(self._run("postconf", "-h", "daemon_directory").strip()) / "master"
        self._process = subprocess.Popen([master, "-c", self.root / "etc", "-d", "-e", "600"], start_new_session=True)
        try:
            self.wait_until(lambda: "daemon started" in self.log)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGTERM)
        self._process.wait()

    @property
    def log(self):
        return (self.root / "log").read_text() if (self.root / "log").exists() else ""

    @property
    def mails(self):
        files = sorted(self.root.glob("alice/new/*"), key=lambda file: file.stat().st_mtime_ns)
        return [Mail(file.read_bytes()) for file in files]

    def send(self, raw, *, to=None, sender="alice@example.org"):
        with smtplib.SMTP("127.0.0.1", self.port, "client.example.org", timeout=60) as smtp:
            smtp.sendmail(sender, [to or Mail(raw)["To"]], raw)

    def flush(self):
        """A mail is logged as deferred before it is in that queue, and a flush in between would miss it."""
        self.wait_until(lambda: any(files for _, _, files in os.walk(self.root / "queue/deferred")))
        self._run("postqueue", "-f")

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.log
            time.sleep(0.02)

    def _run(self, program, *arguments):
        command = [needed(program, "postfix"), "-c", self.root / "etc", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stderr + self.log
        return done.stdout


def as_user():
    """Arguments for `subprocess`."""
    user = pwd.getpwnam(USER)
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": [], "cwd": "/", "env": {"PATH": "/usr/bin:/bin"}}


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def install_for_anyone(prefix):
    """Write `prefix/bin/mailgame`. Postfix runs no pipe as root, so what lies in a private folder is copied out."""

    def public(folder, name, *unwanted):
        folder = Path(folder).resolve()
        if all(step.stat().st_mode & 0o001 for step in (folder, *folder.parents)):
            return folder
        shutil.copytree(folder, prefix / name, True, shutil.ignore_patterns(*unwanted), _link_or_copy)
        (prefix / name).chmod(0o755)
        return prefix / name

    unused = "site-packages test tests config-* *.opt-?.pyc include share idlelib lib2to3 distutils ensurepip"
    python = public(sys.base_prefix, "python", *unused.split())
    libraries = public(sysconfig.get_path("purelib"), "libraries", "playwright", "mypy*")
    source = public(Path(mailgame.__file__).parents[1], "source", ".*", "tests", "docs")
    program = prefix / "bin/mailgame"
    program.parent.mkdir(parents=True)
    variables = [f"PYTHONHOME={python}", f"LD_LIBRARY_PATH={python}/lib", f"PYTHONPATH={source}:{libraries}"]
    interpreter = f"{python}/bin/python{sysconfig.get_python_version()}"
    program.write_text(f'#!/bin/sh\nexec env {shlex.join([*variables, interpreter])} -P -m mailgame "$@"\n')
    program.chmod(0o755)
