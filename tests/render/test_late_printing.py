from mailgame.testing import Mail
from tests.support.late_printing import LateMail, printing_late


def test_a_mail_that_is_printed_late_reads_as_it_would_have(club):
    alice, bob = club.players("alice", "bob")
    with printing_late(club):
        alice.sends("name Zoë")
        club.start("new quantum", alice, bob)
        for player, line in [(alice, "1-2"), (bob, "3-4"), (alice, "5-6"), (bob, "7-8")]:
            player.replies(line)
    late = alice.last_mail
    assert isinstance(late, LateMail) and "raw" not in vars(late)
    whole = Mail(late.raw)
    assert {name: late[name] for name in whole.message} == dict(whole.message.items())
    assert late.text == whole.text and late.pictures
