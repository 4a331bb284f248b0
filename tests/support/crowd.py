"""A crowd that sends a seeded mix of every command, and the promises that must hold after each mail.

For a longer run than the tests make: `python -m tests.support.crowd FIRST_SEED LAST_SEED`.
"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from mailgame.club.club import Club
from mailgame.core.durations import DAY
from mailgame.store import Standing, Status, Work
from mailgame.testing import TestClub

NAMES = ("alice", "bob", "carol", "dave")
# No move or theory below has these words, so they can only come from the set-up.
SECRETS = ("palindrome", "skunk")
GAMES = (
    *("zendo", "zendo order=free", "zendo marking=manual", "zendo anything", "zendo universe={address}"),
    *("quantum", "cat", "cat rounds=2", "hangman", "hangman strict misses=3", "hangman setter={address}"),
    *("prophecies size=4x4", "lap", "ultimate"),
    "lap{}\nmap: random",
    "zendo{}\nlaw: it is a palindrome",
    "zendo marking=manual{}\nlaw: a palindrome\nsucceeds: 11\nfails: 10",
    "hangman{}\nwords: skunk apple",
    *("puzzle zendo{}\nlaw: it is a palindrome", "puzzle hangman misses=2{}\nwords: skunk apple", "puzzle zendo"),
    *("tournament quantum", "tournament hangman misses=2", "tournament zendo every=week"),
)
OPTIONS = ("bots=1", "seats=3", "public", "playing=no", "deadline=1d", "deadline=none")
COMMANDS = (
    *("accept", "accept", "accept", "decline", "yes", "no", "start", "start", "join {number}", "watch {number}"),
    *("standings", "results", "puzzle"),
    *("unwatch", "board", "history", "say hello", "undo", "draw", "agree", "agree", "disagree", "resign", "rematch"),
    *("rematch", "invite {address}", "skip {name}", "remove {name}", "close", "confirm", "game {number}"),
    *("set order=free", "set order=turns", "set deadline=2d", "set marking=manual", "set world=anything"),
    *(
        "help",
        "games",
        "open",
        "ratings",
        "updates all",
        "talk on",
        "away until tomorrow",
        "back",
        "what a game",
        "spoiler",
    ),
    *("{bits}", "conference {bits}", "conference {bits} success", "success", "failure", "pass", "appeal", "correct"),
    *("publish it ends with 0", "publish it looks nice", "check it starts with 1", "reading 1", "unclear what?"),
    *("refute {bits} success", "remark {bits} failure", "law: it ends with 0", "words: cat dog", "predict 1"),
    *(
        "next {bits}",
        "next e, t, a",
        "next 1-2, 5-6, 8-9",
        "if blue is led then blue 3",
        "if e then a then if t then o",
    ),
    *("plans", "cancel plans", "hint", "updates quiet", "updates daily"),
)
RARE_COMMANDS = ("end", "end", "unsubscribe", "block {name}", "unblock {name}", "forget me", "alias {address}")
# The first mail of a contest's game waits for no other, and a series may go on as soon as an edition ends.
_OF_A_CONTEST = {"contest.part_of", "contest.also", "contest.comes_again", "contest.repeated"}
_ABOUT_MAIL = ("told", "owed", "news_at", "subject", "thread", "explained", "unproven", "offers")


class Crowd:
    def __init__(self, club, seed):
        self.club, self.rng = club, Random(seed)
        self.players = club.players(*NAMES)
        self.typed = dict.fromkeys(self.players, "")
        self.diary = []

    def play(self, mails):
        try:
            for player in self.players:
                self._send(player, "format text", None)
                self._send(player, "confirm", player.last_mail)
            for _ in range(mails):
                self._act()
            self._fall_silent()
        except Exception as fault:
            fault.add_note("\n".join(self.diary[-25:]))
            raise

    def _rooms(self):
        club = Club(self.club.config, Work(self.club.app.database, self.club.now), str)
        return [club.numbered(number) for (number,) in self.club.app.database.rows("SELECT id FROM matches")]

    def _act(self):
        rng, rooms = self.rng, self._rooms()
        running = [room for room in rooms if room.match.running]
        player, roll = rng.choice(self.players), rng.random()
        if not rooms or roll < (0.02 if len(running) > 1 else 0.15):
            self._send(player, self._new(player), None)
        elif roll > 0.96:
            self._wait(rng.choice([0.1, 1, 3, 6]))
        else:
            self._write_to(rng.choice(running if running and rng.random() < 0.85 else rooms[-3:]), player)

    def _write_to(self, room, player):
        rng = self.rng
        shown = self.club.show(room.match.id)
        awaited = [other for other in self.players if other.address in shown["waiting_for"]]
        if awaited and rng.random() < 0.45:
            player = rng.choice(awaited)
            lines = [rng.choice(self.club.show(room.match.id, player)["legal_moves"] or ["board"])]
            lines[0] = f"preview {lines[0]}" if rng.random() < 0.05 else lines[0]
        else:
            player = self.players[room.match.host % len(NAMES) - 1] if rng.random() < 0.3 else player
            lines = [self._command(room)]
        lines += [self._command(room)] * (rng.random() < 0.15)
        lines += [self._new(player)] * (rng.random() < 0.01)
        thread = [mail for mail in player.mails if mail.game == room.match.id]
        to = None if not thread or rng.random() < 0.08 else thread[-1] if rng.random() < 0.9 else rng.choice(thread)
        self._send(player, "\n\n".join(lines), to)

    def _fill(self, text, *head, number=0):
        other = self.rng.choice(self.players)
        bits = f"{self.rng.randrange(64):b}"
        return text.format(*head, address=other.address, name=other.name, number=number, bits=bits)

    def _command(self, room):
        commands = RARE_COMMANDS if self.rng.random() < 0.04 else COMMANDS
        return self._fill(self.rng.choice(commands), number=room.match.id)

    def _new(self, host):
        rng = self.rng
        guests = rng.sample([other.address for other in self.players if other is not host], rng.choice([0, 1, 1, 2]))
        head = " ".join(["", *rng.sample(OPTIONS, rng.choice([0, 1, 2])), *["with"] * bool(guests), *guests])
        game = rng.choice(GAMES)
        return "new " + self._fill(game if "{}" in game else game + "{}", head)

    def _send(self, player, text, to):
        self.club.poll()
        self.diary.append(f"{player} under {to and to.subject}: {text!r}")
        self.typed[player] += text
        counts, before = [len(other.mails) for other in self.players], self._games()
        player.replies(text, to=to) if to else player.sends(text)
        answers = player.mails[counts[self.players.index(player)] :]
        for other, count in zip(self.players, counts, strict=True):
            mails = [mail for mail in other.mails[count:] if mail["References"] or not _OF_A_CONTEST & {*mail.ids}]
            assert len(mails) <= 1, f"{other} got two mails: {mails}"
        self._check(counts)
        # A refused theory is kept for `reading N` and `appeal`.
        if answers and "answer.not_done" in answers[0].ids and "answer.done_before" not in answers[0].ids:
            refused = answers[0].text.partition("\n")[0]
            assert self._games() == before or "publish" in text + refused, "a refusal changed a game"
        if answers and "confirm.subject" in answers[0].ids and self.rng.random() < 0.7:
            self._send(player, "confirm", answers[0])

    def _wait(self, days):
        self.diary.append(f"{days} days pass")
        counts = [len(player.mails) for player in self.players]
        self.club.wait(days=days)
        self._check(counts)
        if days >= 3:
            asks = self.club.app.database.rows("SELECT match, key FROM asks WHERE sent_at IS NULL")
            soon = [
                member.key
                for room in self._rooms()
                for member in room.waiting_for
                if member.news_at and member.news_at < self.club.now + DAY and room.player_of(member).daily
            ]
            unsent = [match for match, key in asks if key not in soon]
            assert not unsent, f"someone was never asked to move in games {unsent}"

    def _games(self):
        games = [msgspec.to_builtins(room.match) for room in self._rooms()]
        for game in games:
            for member in game["members"]:
                member.update(dict.fromkeys(_ABOUT_MAIL), decision=member["decision"] - member["offers"])
        return games

    def _check(self, counts):
        rooms = self._rooms()
        for room in rooms:
            present = [m.player for m in room.members(Standing.IN, Standing.INVITED) if m.player]
            assert len(present) == len(set(present)), f"someone is in {room.label} twice"
            if room.match.status is Status.PLAYING and not room.match.contest:
                self._check_moving(room)
        for player, count in zip(self.players, counts, strict=True):
            for mail in player.mails[count:]:
                self._check_secrecy(player, mail, rooms)

    def _check_moving(self, room):
        awaited = [member for member in room.waiting_for if member.seat is not None]
        assert awaited, f"{room.label} waits for nobody"
        for member in awaited:
            assert member in room.people and not member.bot, f"{room.label} waits for someone who cannot act"
            timed = room.work.ask(member.key).allowed is not None
            company = len(room.people) + len(room.members(Standing.INVITED)) > 1
            assert timed == bool(room.match.deadline and company), f"{room.label} has the wrong clock"

    def _check_secrecy(self, player, mail, rooms):
        text = mail.text.lower().replace("words: skunk", "")  # the example in help
        for other in self.players:
            given = other is player or other.address in self.typed[player] or "alias" in text
            assert given or other.address not in text, f"{player} was told an address in {mail}"
        for room in rooms:
            for member in room.match.members:
                owner = room.work.players[member.player] if member.player else None
                own = owner and owner.address in (player.address, "")
                assert own or member.key not in mail.subject + text, f"{player} was told a key in {mail}"
            leads = room.lead and room.work.players[room.lead.player].address == player.address
            whole = room.work.matches[room.match.parent or room.match.id]
            has_solved = room.match.veils and room.match.outcome and room.match.outcome.winners
            if room.match.id == mail.game and whole.running and not leads and not has_solved:
                for secret in SECRETS:
                    known = secret in self.typed[player] or secret not in str(whole.setup_lines)
                    assert known or secret not in text, f"{player} was told a secret in {mail}"

    def _fall_silent(self):
        """Deadlines alone must end every game in which one person can keep another waiting."""
        for _ in range(40):
            timed = [r for r in self._rooms() if r.match.deadline and r.waiting_for and len(r.people) > 1]
            if not timed:
                return
            self._wait(7)
        raise AssertionError(f"{timed[0].label} never ends")


def run(folder, seed, mails):
    with TestClub(folder, seed=seed, trust_from=seed % 2 == 0) as club:
        Crowd(club, seed).play(mails)
        return [status for (status,) in club.app.database.rows("SELECT status FROM matches")]


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with TemporaryDirectory() as folder:
            print(f"seed {seed}: {len(run(Path(folder), seed, 300))} games", flush=True)
