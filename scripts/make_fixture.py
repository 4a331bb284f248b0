"""Write tests/operator/fixtures/format-N.db, a club with every kind of game in mid-play, and format-N.json beside it.

    python scripts/make_fixture.py

Run it when the format changes. Never make the fixture of a released format again: every later version must open that
very file, and play on. The JSON holds each game as it stood, the headers of each player's last mail, and lines to go on
with.
"""

import io
import json
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from mailgame.store.backups import back_up
from mailgame.store.database import FILE_NAME, FORMAT_VERSION
from mailgame.testing import TestClub, write_mail
from mailgame.transport.arrival import Arrival

FIXTURE = Path(__file__).parents[1] / f"tests/operator/fixtures/format-{FORMAT_VERSION}.db"

# A law, then a success, a failure and two more successes.
WORLDS = {
    "bits": ("an even number of digits", "0011", "010", "0110100110010110", "1001011001101001"),
    "words": ("it contains the letter z", "zebra", "horse", "quizzically", "zigzagging"),
    "pyramids": ("it has a red piece", "r1", "b2", "r1+b2 g3 y1 y2", "r3 r2+g1 b1+b3"),
}


def set_up(club):
    """Yield a name for each game, its number, and the lines that are to come."""
    hugh, alice, bob = club.players("hugh", "alice", "bob")
    for world, (law, success, failure, played, to_come) in WORLDS.items():
        number = club.start(f"new zendo {world}", alice)
        alice.replies(played)
        mark, wording = peek(club, number, to_come)
        yield f"zendo {world} computer", number, [(alice, f"conference {to_come} {mark}\npublish {wording}")]

        lines = f"law: {law}\nsucceeds: {success}\nfails: {failure}"
        number = club.start(f"new zendo {world}\n{lines}", hugh, alice, bob)
        alice.replies(played)
        bob.replies(f"conference {to_come} success")
        yield f"zendo {world} sealed", number, [(alice, "failure"), (bob, f"publish {law}")]

        number = club.start(f"new zendo {world} marking=manual\n{lines}", hugh, alice)
        alice.replies(f"conference {played} success")
        yield f"zendo {world} by hand", number, [(hugh, "success"), (alice, f"publish {law}"), (hugh, "correct")]

    number = club.start("new zendo anything\nlaw: it is red\nsucceeds: a rose\nfails: a leaf", hugh, alice)
    photo = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(photo, "JPEG")
    alice.replies("", pictures=[photo.getvalue()])
    ending = [(alice, "conference a ruby success"), (hugh, "success"), (alice, "publish red things"), (hugh, "correct")]
    yield "zendo anything by hand", number, [(hugh, "success"), *ending]

    number = club.start("new quantum rules=goff", alice, bob)
    for player, line in [(alice, "1-2"), (bob, "2-5"), (alice, "1-5")]:
        player.replies(line)
    yield "quantum with a loop", number, [(bob, "collapse 1")]

    number = club.start("new hangman\nwords: skunk apple", hugh, alice)
    for letter in "rnl":
        alice.replies(letter)
    yield "hangman with a clash", number, [(alice, "keep n"), (alice, "guess skunk")]

    number = club.start("new cat", alice, bob)
    alice.replies(club.show(number, alice)["legal_moves"][0])
    yield "cat with a sealed discard", number, []

    for game, moves in [("quantum", 1), ("hangman", 2), ("cat", 4)]:
        number = club.start(f"new {game} level=easy", alice)
        for _ in range(moves):
            alice.replies(club.show(number, alice)["legal_moves"][0])
        yield f"{game} computer", number, []

    alice.sends(f"new quantum with {bob.address}")
    yield "an invitation", alice.last_mail.game, [(bob, "accept")]


def peek(club, number, experiment):
    """In a copy of the club, learn the computer's mark for an experiment, and its law."""
    with tempfile.TemporaryDirectory() as folder:
        back_up(club.app.database, Path(folder, FILE_NAME))
        with TestClub(Path(folder)) as copy:
            copy.now = club.now
            alice = copy.player("alice")
            alice.replies(experiment, to=club.player("alice").last_mail)
            alice.replies("resign")
            if alice.last_mail.subject.startswith("Please confirm"):
                alice.replies("confirm")
            view = copy.show(number)["view"]
    return "success" if view["table"][-1]["succeeds"] else "failure", view["law"]


def describe(club, number, lines):
    last = {
        player: [mail for mail in player.mails if mail.game == number]
        for player in club.players("hugh", "alice", "bob")
    }
    headers = ("From", "Reply-To", "Subject", "Date", "Message-ID")
    return {
        "shown": club.show(number, club.player("alice")),
        "mails": {
            player.address: [f"{name}: {mails[-1][name]}" for name in headers]
            for player, mails in last.items()
            if mails
        },
        "lines": [(player.address, line) for player, line in lines],
    }


def leave_drafts(club):
    """Mail that is played and not yet sent."""
    for line in ("new quantum", "new zendo pyramids", "help", "rules cat"):
        club.app.take([Arrival(write_mail("Carol <carol@example.org>", club.config.address, "", line), "deliver")])
    club.app.play()


def main():
    with tempfile.TemporaryDirectory() as folder, TestClub(Path(folder)) as club:
        alice, bob = club.players("alice", "bob")
        club.start("new quantum", alice, bob)
        bob.replies("resign")  # so that there are ratings
        games = {name: describe(club, number, lines) for name, number, lines in set_up(club)}
        leave_drafts(club)
        club.app.database.rows("VACUUM")
        back_up(club.app.database, Path(folder, "fixture"))
        shutil.copyfile(Path(folder, "fixture"), FIXTURE)
    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(game)}" for name, game in games.items())
    FIXTURE.with_suffix(".json").write_text(f'{{"now": {club.now}, "games": {{\n{rows}\n}}}}\n')
    print(f"Wrote {FIXTURE}, with {len(games)} games in play.")


if __name__ == "__main__":
    main()
