"""A game in which every mail of Alice's is written by real mutt, from her Dovecot mailbox."""

import os
import pty
import subprocess
import threading
from contextlib import suppress

from mailgame.testing import Mail
from tests.support.mailroom import SERVER, mailroom
from tests.support.postfix import needed

MUTTRC = """\
set from="Alice <alice@example.org>" hostname=example.org
set folder=imaps://127.0.0.1:{imaps}/ spoolfile=+INBOX imap_user=alice@example.org imap_pass="{password}"
set imap_authenticators=plain smtp_url=smtp://alice@127.0.0.1:{smtp}/ smtp_pass="{smtp_password}"
set certificate_file={home}/authorities.pem ssl_ca_certificates_file={home}/authorities.pem ssl_verify_host=no
set editor={home}/editor signature={home}/signature tmpdir={home}
set copy=no include=yes fast_reply=yes reply_to=yes quit=yes move=no mark_old=no sort=mailbox-order sleep_time=0
"""

# A file's time can run a tick ahead of mutt's clock. It would then stop to ask about a modified attachment.
EDITOR = """\
#!/bin/sh
awk -v typed="$TYPED" '{where} {{ print typed "\\n" }} {{ print }}' "$1" > "$1.new" && cat "$1.new" > "$1"
touch -t 202001010000 "$1"
"""
ABOVE, BELOW = "NR == 1", "/^-- $/"


class Mutt:
    def __init__(self, home, room):
        self.program, self.home, self.room = needed("mutt", "mutt"), home, room
        dovecot, relay = room.dovecot, room.relay
        home.mkdir()
        (home / "authorities.pem").write_text(dovecot.ca_file.read_text() + relay.ca_file.read_text())
        (home / "signature").write_text("Alice\nresign\n")
        ports = {"imaps": dovecot.imaps_port, "smtp": relay.port}
        (home / "muttrc").write_text(
            MUTTRC.format(home=home, password=dovecot.password, smtp_password=relay.password, **ports)
        )

    def writes(self, subject):
        self._run("-s", subject, SERVER, stdin=subprocess.DEVNULL)

    def replies(self, typed, where):
        (self.home / "editor").write_text(EDITOR.format(where=where))
        (self.home / "editor").chmod(0o700)
        screen, terminal = pty.openpty()
        shown = []

        def watch():
            with suppress(OSError):
                shown.extend(iter(lambda: os.read(screen, 65536), b""))

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            keys = "push <last-entry><reply><send-message><quit>"
            self._run("-e", keys, typed=typed, stdin=terminal, stdout=terminal, stderr=terminal)
        finally:
            os.close(terminal)
            watcher.join()
            os.close(screen)
            print(b"".join(shown).decode(errors="replace"))  # pytest shows it on a failure

    def _run(self, *arguments, typed="", **streams):
        environment = {"HOME": self.home, "PATH": "/usr/bin:/bin", "TERM": "vt100", "LANG": "C.UTF-8", "TYPED": typed}
        command = [self.program, "-n", "-F", self.home / "muttrc", *arguments]
        subprocess.run(command, env=environment, check=True, timeout=60, start_new_session=True, **streams)
        self.room.poll()


def test_alice_wins_a_game_of_hangman_with_mutt(tmp_path, nursery):
    with mailroom(tmp_path, nursery) as room:
        alice = Mutt(tmp_path / "alice", room)
        room.writes("hugh", "new hangman with alice@example.org\nwords: skunk apple")
        room.poll()
        room.writes("hugh", "confirm")
        room.poll()
        for typed, where in [("accept", ABOVE), ("n", BELOW), ("l", ABOVE), ("keep n", BELOW), ("guess skunk", ABOVE)]:
            alice.replies(typed, where)
        assert "alice@example.org" in room.show(1)["winners"]
        assert len(room.mails("alice")) == 6
        last = Mail(room.dovecot.mails(SERVER)[-1])
        assert last.text.startswith("guess skunk\n") and "\n> " in last.text and "\n-- \nAlice\nresign" in last.text
        alice.writes("new zendo")
        assert room.mails("alice")[-1].game == 2
