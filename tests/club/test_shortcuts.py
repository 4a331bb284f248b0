"""What saves the tests time leaves a club as it would have been."""

from mailgame.testing import Mail, TestClub
from tests.support.late_printing import LateMail, printing_late
from tests.support.openings import Openings


def test_a_mail_that_is_printed_late_reads_as_it_would_have(club_folder):
    with TestClub(club_folder) as club, printing_late(club):
        alice, bob = club.players("alice", "bob")
        alice.sends("name Zoë")
        club.start("new quantum", alice, bob)
        for player, line in [(alice, "1-2"), (bob, "3-4"), (alice, "5-6"), (bob, "7-8")]:
            player.replies(line)
    late = alice.last_mail
    assert isinstance(late, LateMail) and "raw" not in vars(late)
    whole = Mail(late.raw)
    assert {name: late[name] for name in whole.message} == dict(whole.message.items())
    assert late.text == whole.text and late.pictures


def test_a_copied_opening_goes_on_as_a_played_one_does(tmp_path):
    def play(folder):
        with TestClub(tmp_path / folder, seed=77) as club:
            Openings(club, 77)
            alice, bob = club.players("alice", "bob")
            club.start("new zendo", alice, bob)
            bob.sends("new hangman")
            club.wait(days=5)
            return bob.mails[0], [mail.text for mail in alice.mails + bob.mails], club.now

    played, copied = play("played"), play("copied")
    assert played[0] is copied[0] and played[1:] == copied[1:]
