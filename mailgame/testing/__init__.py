"""For testing a game: a club to play it in by mail, and the conformance suite in `mailgame.testing.conformance`."""

from mailgame.mail.player_client import Mail, write_mail, write_reply
from mailgame.testing.harness import TestClub, TestPlayer

__all__ = ["Mail", "TestClub", "TestPlayer", "write_mail", "write_reply"]
