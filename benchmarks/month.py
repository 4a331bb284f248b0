"""A month of a club on a small quota, under the default policy: `python -m benchmarks.month [SEED...]`.

A class, some pairs of friends, a heavy solo player, a host who invites everyone, and a newcomer a day share one
mailbox. Its provider has bad spells, and on day 18 the operator restores the backup of the day before.
"""

import json
import logging
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mailgame.core.config import Config, Smtp
from mailgame.core.durations import DAY, HOUR, MINUTE
from mailgame.store.backups import back_up
from mailgame.testing import Mail, TestClub, write_mail, write_reply
from mailgame.transport.server_errors import Refused, RelayDown
from tests.support.playing import bounce_of
from tests.support.restoring import restore_club

TICK = 20 * MINUTE
SPELLS = ("bounces", "refuses", "down")
_MISSES = "SELECT match, body FROM events WHERE json_extract(body, '$.kind') IN ('timed_out', 'lapsed')"
_UNTOLD = """
    SELECT key, decision, address FROM asks JOIN addresses USING (player) JOIN matches ON matches.id = match
    WHERE sent_at IS NULL AND allowed AND status = 'playing'
"""


class Plan(NamedTuple):
    seed: int = 1
    daily_limit: int = 300
    pupils: int = 25
    pairs: int = 3
    solo_mails: int = 320
    """On each of the solo player's busy days."""
    busy_every: int = 3


class Provider:
    """In a bad spell it takes mail and bounces it, or refuses each mail, or is down."""

    def __init__(self, club: TestClub) -> None:
        self._club = club
        self.spell = ""
        self.well_since = 0.0
        self.taken: list[float] = []
        self.delivered: list[Mail] = []
        self.bounces: list[bytes] = []
        self.counts = Counter[str]()

    def send(self, recipient: str, raw: bytes) -> None:
        self.counts[self.spell or "delivered"] += 1
        if self.spell == "down":
            raise RelayDown("The relay is down.")
        if self.spell == "refuses":
            raise Refused("550 5.4.6 Unusual sending activity")
        self.taken.append(self._club.now)
        if self.spell:
            self.bounces.append(bounce_of(Mail(raw), "5.0.0", "550 5.1.90 Daily limit reached"))
        elif not recipient.startswith("guest"):
            self.delivered.append(Mail(raw))

    def close(self) -> None:
        """There is no connection."""

    def sent_in_last_day(self) -> int:
        return sum(moment > self._club.now - DAY for moment in self.taken[-2000:])


class Month:
    def __init__(self, club: TestClub, plan: Plan) -> None:
        self._club, self._plan, self._rng = club, plan, Random(plan.seed)
        self._provider = Provider(club)
        club.outlet.send = self._provider.send  # type: ignore[method-assign, assignment]
        self._latest: defaultdict[str, dict[int | None, Mail]] = defaultdict(dict)
        self._to_answer: dict[tuple[str, int | None], float] = {}
        self._mailbox: list[bytes] = []
        self._pupils = [f"pupil{number}" for number in range(plan.pupils)]
        self._untold_since: dict[tuple[str, int], float] = {}
        self._bounced: set[tuple[str, int]] = set()
        self._experimented: dict[str, float] = {}
        self._newcomers: dict[str, float] = {}
        self.longest: defaultdict[str, float] = defaultdict(float)
        self.missed: set[str] = set()
        self.busiest_day = 0

    def play(self, backup: Path) -> None:
        club, rng, provider = self._club, self._rng, self._provider
        spells = {day: SPELLS[place % 3] for place, day in enumerate(sorted(rng.sample(range(2, 29, 3), 6)))}
        spell_ends = 0.0
        self._begin()
        for tick in range(30 * DAY // TICK):
            day, hour = tick * TICK // DAY, tick * TICK % DAY / HOUR
            if hour == 1 and day in spells:
                provider.spell, spell_ends = spells[day], club.now + rng.choice([2, 9, 30]) * HOUR
            # Each kind of spell lasts until the club has met it.
            if provider.counts[provider.spell] and club.now > spell_ends:
                provider.spell, provider.well_since = "", club.now
            if (day, hour) == (17, 0):
                back_up(club.app.database, backup)
                self._mailbox.clear()
            if (day, hour) == (18, 0):
                self._restore(backup)
            self._routine(day, hour)
            self._answer_mail()
            club.now += TICK
            with suppress(RelayDown):
                club.poll()
            self._measure()
        self._note_misses()

    def _begin(self) -> None:
        pupils = " ".join(f"{name}@example.org" for name in self._pupils)
        self._write(
            "teacher", f"format text\nnew zendo playing=no order=free with {pupils}\n\nlaw: an even number of digits"
        )
        for number in range(self._plan.pairs):
            self._write(f"ann{number}", f"format text\nnew quantum deadline=1d with ben{number}@example.org")
        # He accepts and then falls silent, which shows that deadlines are kept at all.
        self._write("keen", "format text\nnew quantum deadline=1d with idler@example.org")
        self._write("solo", "format text\nnew zendo")
        self._write("host", "format text")

    def _routine(self, day: int, hour: float) -> None:
        rng, plan = self._rng, self._plan
        if day % plan.busy_every == 0 and hour == 2:
            for _ in range(plan.solo_mails):
                self._reply("solo", f"experiment {rng.getrandbits(14):b}")
            self._write("solo", "new zendo")
        if day % 5 == 1 and hour == 3:
            guests = [" ".join(f"guest{day}x{line}x{n}@example.org" for n in range(39)) for line in range(5)]
            self._write("host", "\n\n".join(f"new zendo with {line}" for line in guests))
        if day and hour in (4, 9):
            self._reply(rng.choice(self._pupils), f"conference {rng.getrandbits(12):b} success")
        if hour == 12:
            self._newcomers[f"new{day}@example.org"] = self._club.now
            self._write(f"new{day}", "help")

    def _answer_mail(self) -> None:
        """Everyone acts on the latest mail that has reached them in each game, within hours, and on nothing else."""
        club, provider = self._club, self._provider
        while provider.bounces:
            self._post(provider.bounces.pop())
        while provider.delivered:
            mail = provider.delivered.pop(0)
            name = mail["To"].partition("@")[0]
            if mail.game or mail.subject.startswith("Please confirm"):
                self._latest[name][mail.game] = mail
                self._to_answer.setdefault((name, mail.game), club.now + self._rng.uniform(0, 6) * HOUR)
            if (asked := self._newcomers.pop(mail["To"], None)) is not None:
                self._note_wait("first answer", asked)
        for (name, number), when in list(self._to_answer.items()):
            if when <= club.now:
                del self._to_answer[name, number]
                if typed := self._choose(name, self._latest[name][number]):
                    self._post(write_reply(self._latest[name][number], f"{name}@example.org", typed, date=club.now))

    def _choose(self, name: str, mail: Mail) -> str:
        if mail.game is None:
            return "confirm"
        if "invites you" in mail.text or '"accept" or "decline"' in mail.text:
            return "format text\naccept"
        if name.startswith("ann") and "The game is over" in mail.text and "Not done" not in mail.text:
            return "rematch"
        if name in ("idler", "host") or "Your deadline is" not in mail.text:
            return ""
        if name in self._pupils:
            asked = "conjecture" in mail.text.partition("\n")[0].lower() or '"success"' in mail.text
            if asked:
                return self._rng.choice(["success", "failure"])
            # It is always their turn, and a game holds a thousand experiments.
            is_pressed = any(words in mail.text for words in ("A reminder", "Not done", "Already on the table"))
            if not is_pressed and self._club.now < self._experimented.get(name, 0) + 2 * DAY:
                return ""
            self._experimented[name] = self._club.now
            return f"experiment {self._rng.getrandbits(12):b}"
        exists = self._club.app.database.rows("SELECT 1 FROM matches WHERE id = ?", [mail.game])
        moves = self._club.show(mail.game, self._club.player(name))["legal_moves"] if exists else []
        return self._rng.choice(moves or ["1-2"])

    def _write(self, name: str, typed: str) -> None:
        self._post(write_mail(f"{name}@example.org", self._club.config.address, "", typed, date=self._club.now))

    def _reply(self, name: str, typed: str) -> None:
        if numbers := [number for number in self._latest[name] if number]:
            self._post(write_reply(self._latest[name][max(numbers)], f"{name}@example.org", typed, date=self._club.now))

    def _post(self, raw: bytes) -> None:
        self._mailbox.append(raw)
        with suppress(RelayDown):
            self._club.deliver(raw)

    def _restore(self, backup: Path) -> None:
        self._note_misses()
        restore_club(self._club, backup)
        self._untold_since.clear()
        self._bounced.clear()
        for raw in self._mailbox[:]:
            self._post(raw)

    def _measure(self) -> None:
        """A turn waits from when its decision opens until the provider first takes a mail that tells of it."""
        sent, rows = self._provider.sent_in_last_day(), self._club.app.database.rows
        self.busiest_day = max(self.busiest_day, sent)
        if sent >= self._plan.daily_limit:
            self._provider.well_since = self._club.now
        self._bounced.update(rows("SELECT seat_key, decision FROM outbox WHERE blame IS NOT NULL"))
        untold = {(key, decision) for key, decision, address in rows(_UNTOLD) if not address.startswith("guest")}
        for turn in {*untold, *self._untold_since}:
            since = self._untold_since.setdefault(turn, self._club.now - TICK)
            self._note_wait("turn that bounced" if turn in self._bounced else "turn", since)
            if turn not in untold:
                del self._untold_since[turn]

    def _note_wait(self, what: str, since: float) -> None:
        if not self._provider.spell:
            self.longest[what] = max(self.longest[what], self._club.now - max(since, self._provider.well_since))

    def _note_misses(self) -> None:
        database = self._club.app.database
        for number, event in database.rows(_MISSES):
            members = json.loads(database.value("SELECT body FROM matches WHERE id = ?", [number]))["members"]
            player = members[json.loads(event)["data"]["member"]]["player"]
            address = database.value("SELECT address FROM addresses WHERE player = ?", [player])
            self.missed.update([] if address.startswith("guest") else [address])

    def figures(self) -> dict[str, object]:
        return {
            "mails taken": self._club.app.database.value("SELECT count(*) FROM inbox"),
            "tries at sending": dict(self._provider.counts),
            "busiest 24 hours": self.busiest_day,
            "games": dict(self._club.app.database.rows("SELECT status, count(*) FROM matches GROUP BY status")),
            "missed a deadline": sorted(self.missed),
            "longest waits, in minutes": {what: round(wait / MINUTE) for what, wait in self.longest.items()},
        }


def simulate(folder: Path, plan: Plan) -> dict[str, object]:
    config = Config(smtp=Smtp("127.0.0.1", daily_limit=plan.daily_limit))
    with TestClub(folder / "data", seed=plan.seed, config=config) as club:
        month = Month(club, plan)
        month.play(folder / "backup.db")
        return month.figures()


if __name__ == "__main__":
    logging.getLogger("mailgame.app.retries").setLevel(logging.ERROR)
    for seed in map(int, sys.argv[1:] or ["1"]):
        with TemporaryDirectory() as scratch:
            print(f"seed {seed}:", json.dumps(simulate(Path(scratch), Plan(seed))), flush=True)
