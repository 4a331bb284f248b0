"""Hundreds of tests begin with the same `start`, or the same mail. It is played once, and the others get a copy."""

import sqlite3
from functools import partial
from hashlib import sha1
from typing import NamedTuple

from msgspec.structs import replace

from mailgame.testing import TestPlayer

_openings = {}


class _Opening(NamedTuple):
    result: object
    database: sqlite3.Connection
    mails: dict
    now: float
    seeds: int


class Openings:
    """Takes over a club's first step. The test must not have patched the server."""

    def __init__(self, club, seed):
        self._club, self._seed, self._seeds, self._has_begun = club, seed, 0, False
        self._app, self._send = club.app, club.outlet.send
        self._new_seed, self._new_player = club.app.new_seed, club.player
        club.app.new_seed, club.player = self._counted_seed, self._player
        club.start = partial(self._step, club.start, "start")

    def _counted_seed(self):
        self._seeds += 1
        return self._new_seed()

    def _player(self, name):
        player = self._new_player(name)
        vars(player).setdefault("sends", partial(self._step, player.sends, player))
        return player

    def _step(self, play, actor, *arguments, **options):
        club, has_begun, self._has_begun = self._club, self._has_begun, True
        if has_begun or club.mail_count or (club.app, club.outlet.send) != (self._app, self._send):
            return play(*arguments, **options)
        database, mailboxes = club.app.database.connection, club.outlet.by_address
        given = [(each.mailbox, each.address) if isinstance(each, TestPlayer) else each for each in (actor, *arguments)]
        before = replace(club.config, data_dir=None), self._seed, self._seeds, club.now, club.strict
        key = sha1(database.serialize()).digest(), repr((before, given, options))
        if key not in _openings:
            result = play(*arguments, **options)
            database.backup(copy := sqlite3.connect(":memory:"))
            mails = {address: [*mails] for address, mails in mailboxes.items()}
            _openings[key] = _Opening(result, copy, mails, club.now, self._seeds)
            return result
        opening = _openings[key]
        opening.database.backup(database)
        for address, mails in opening.mails.items():
            mailboxes[address] += mails
        club.now = opening.now
        while self._seeds < opening.seeds:
            self._counted_seed()
        return opening.result
