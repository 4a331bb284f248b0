"""The first answer to a newcomer, and what a game's end or failure to begin leads to."""

from random import Random

import pytest

from mailgame.games import Level
from mailgame.games.hangman.dictionary import choose_pair, of_length, undealt
from tests.support.playing import told


@pytest.mark.parametrize(
    ("subject", "typed", "absent", "first"),
    [
        ("Chess", "Kindly set up a board for me.", "chess", "new ultimate"),
        ("Hello", "got connect-4 or something?", "Connect 4", "new ultimate"),
        ("Hello", "I used to be fond of bridge.", "bridge", "new cat"),
        ("Battleships", "", "battleships", "new lap"),
        ("Hello", "Can we play ludo?", "ludo", "new cat"),
        ("Hello", "I am fond of word puzzles.", None, "new hangman"),
        ("Hello", "I live by the bridge, and will have a go.\n\nRegards,\nAl\nChess Supplies Ltd", None, "new cat"),
    ],
)
def test_the_welcome_says_what_is_not_here_and_puts_the_nearest_first(club, subject, typed, absent, first):
    alice = club.player("alice")
    alice.sends(typed, subject=subject)
    assert next(iter(alice.last_mail.links)) == first and "a word game" in told(alice)
    assert f"I do not have {absent}." in told(alice) if absent else "help.not_here" not in alice.last_mail.ids


def test_every_line_of_the_welcome_invites_those_who_were_copied(club):
    alice = club.player("alice")
    alice.sends("What could the three of us play?", headers={"Cc": "ben@example.org, cara@example.org"})
    games = ("cat", "hangman", "prophecies", "zendo")
    assert list(alice.last_mail.links) == [f"new {game} with ben@example.org, cara@example.org" for game in games]


def test_an_address_in_a_sentence_is_a_friend_and_one_in_a_signature_is_not(club):
    alice, oliver = club.players("alice", "oliver")
    alice.sends(f"Draughts, please. His address is {oliver.address}.\n\nYours,\nAl\nWrite to us at hr@example.org")
    alice.replies(next(iter(alice.last_mail.links)))
    assert "Ultimate" in oliver.last_mail.subject and club.mail_count == 3


def test_only_a_typed_help_gets_the_whole_manual(club):
    alice = club.player("alice")
    alice.sends("Would you kindly tell me how to begin?")
    assert "help.the_menu" in alice.last_mail.ids and "help.for_the_host" not in alice.last_mail.ids
    alice.replies("Goodness, what a lot of them.")
    assert "help.the_menu" in alice.last_mail.ids and "answer.no_command" not in alice.last_mail.ids
    alice.replies("help")
    assert "help.for_the_host" in alice.last_mail.ids


@pytest.mark.parametrize("game", ["lap", "hangman", "zendo", "quantum"])
def test_a_game_that_every_guest_declines_is_called_off_and_the_computer_is_offered(club, game):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new {game} with {bob.address}")
    bob.replies("decline")
    assert "called off" in told(alice)
    alice.replies(next(iter(alice.last_mail.links)))
    assert club.show(2)["waiting_for"] == [alice.address]


@pytest.mark.parametrize("options", ["4x4 hard", "size=4x4 level=hard", "4x4 hard bots=1"])
def test_a_rematch_takes_the_options_of_new(club, options):
    alice = club.player("alice")
    alice.sends("new prophecies")
    alice.replies("resign")
    alice.replies(f"rematch {options}")
    assert alice.last_mail.game == 2 and "| d |\n" in alice.last_mail.text
    alice.replies("rematch")
    assert "new prophecies 4x4 hard" in told(alice)


@pytest.mark.parametrize("options", ["size=3x3", "colour=red", "hrad", "pyramids"])
def test_a_rematch_refuses_what_new_would(club, options):
    alice = club.player("alice")
    alice.sends("new prophecies")
    alice.replies("resign")
    alice.replies(f"rematch {options}")
    assert alice.last_mail.game == 1 and "answer.not_done" in alice.last_mail.ids


@pytest.mark.parametrize("new", ["new prophecies 6x6 deadline=2d", "new cat bots=1", "new zendo universe=me"])
@pytest.mark.parametrize("asker", [0, 1])
def test_a_rematch_in_a_running_game_suggests_a_new_one_for_the_same_company(club, new, asker):
    players = club.players("alice", "bob")
    club.start(new, *players)
    players[asker].replies("rematch easy")
    assert "new.terms_fixed" in players[asker].last_mail.ids
    [line] = [line for line in players[asker].last_mail.links if line.startswith("new ")]
    assert "level=easy" in line
    players[asker].replies(line)
    invitation = players[1 - asker].last_mail
    assert invitation.game == 2 and "position.unknown_host" not in invitation.ids


def test_a_rematch_of_a_game_that_is_forming_says_so_and_corrects_the_invitation(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new cat with {bob.address}")
    alice.replies("rematch bots=1")
    assert "has not begun" in told(alice) and "under way" not in told(alice)
    alice.replies("yes")
    assert bob.last_mail.game == 2 and club.show(1)["status"] == "abandoned"


def test_a_second_wish_for_a_rematch_on_other_terms_is_not_taken_for_acceptance(club):
    alice, bob = club.players("alice", "bob")
    club.start("new prophecies", alice, bob)
    alice.replies("resign")
    ended = bob.last_mail
    alice.replies("rematch")
    bob.replies("rematch 4x4", to=ended)
    assert "new.terms_fixed" in bob.last_mail.ids and club.show(2)["waiting_for"] == [bob.address]


def test_an_invitation_gives_the_terms(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new hangman hard deadline=2d with {bob.address}")
    assert all(part in told(bob) for part in ("one team", "will be hard", "2 days for each move", "not know the host"))


def test_a_proposer_is_told_who_has_yet_to_agree(club):
    alice, bob, cara = club.players("alice", "bob", "cara")
    club.start("new prophecies", alice, bob, cara)
    alice.replies("draw")
    assert "The draw still needs Bob and Cara to agree" in told(alice)


def test_whoever_plays_only_the_computer_need_not_be_away(club):
    alice = club.player("alice")
    alice.sends("new quantum")
    alice.replies("away for 3 days")
    assert "settings.no_hurry" in alice.last_mail.ids


def test_a_hurtful_word_is_not_dealt_even_when_few_others_are_new():
    listed = {word for length in range(5, 9) for word in of_length(length)}
    assert "FASCIST" in undealt() and undealt() <= listed
    for level in Level:
        assert not undealt() & {*choose_pair(level, Random(1), listed - undealt())}


@pytest.mark.parametrize("game", ["lap", "quantum", "prophecies", "ultimate", "hangman"])
def test_the_opening_sentence_is_not_repeated(club, game):
    alice, bob = club.players("alice", "bob")
    club.start(f"new {game}", alice, bob)
    opening = alice.last_mail.text.partition("] ")[2].partition(".")[0]
    assert alice.last_mail.text.count(opening) == 1


def test_a_word_to_try_is_no_wish_for_another_game(club):
    alice = club.player("alice")
    alice.sends("new zendo words")
    alice.replies("do you have chess?")
    assert "help.not_here" not in alice.last_mail.ids


def test_a_game_whose_only_invitation_lapses_is_called_off(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new lap with {bob.address}")
    club.wait(days=3)
    assert "called off" in told(alice) and list(alice.last_mail.links) == ["new lap"]
