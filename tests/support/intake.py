"""The far side of a transport, for tests that look at exactly what it hands over."""

import re
import time
from email.utils import formatdate
from pathlib import Path

from mailgame.core.config_file import parse_config


class MemoryIntake:
    """Unlike the store it keeps repeats, so that a test can see them."""

    def __init__(self):
        self.commits = []
        self.cursors = {}
        self.before_commit = lambda arrivals: None

    def take(self, arrivals, cursor=None):
        self.before_commit(arrivals)
        self.commits.append(list(arrivals))
        if cursor is not None:
            self.cursors[cursor.folder] = cursor

    def cursor(self, folder):
        return self.cursors.get(folder)

    @property
    def arrivals(self):
        return [arrival for commit in self.commits for arrival in commit]

    @property
    def subjects(self):
        return [re.search(rb"(?m)^Subject: (.*)\r", arrival.raw)[1].decode() for arrival in self.arrivals]


def mail(subject, to="games@example.org", *, days_old=0, body="0101", headers=""):
    date = formatdate(time.time() - days_old * 86400)
    text = f"From: alice@example.org\nTo: {to}\nDate: {date}\nSubject: {subject}\n{headers}\n{body}\n"
    return text.replace("\n", "\r\n").encode()


def config_with(tables, address="games@example.org"):
    return parse_config(f'address = "{address}"\n{tables}'.encode(), Path("config.toml"))


def eventually(condition, timeout=60):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
