from email.message import EmailMessage
from random import Random

import pytest

from mailgame.games import Setup, Sitter, load_game
from mailgame.reading import Chat, Script, Table, with_moves_folded

ROWS = ["AAAABB", "AACABB", "AACBBB", "CCCCBB", "CDCDDD", "CDDDDD"]
QUARTERS = ["AAABBB"] * 3 + ["CCCDDD"] * 3
DRAWN = "\n".join(ROWS)
TABLE = "\n".join(f"| {number} | {' | '.join(row)} |" for number, row in enumerate(ROWS, 1))
BOX = "+---" * 6 + "+"

WAYS = {
    "six lines": f"map:\n{DRAWN}",
    "spaces": f"map: {' '.join(ROWS)}",
    "slashes": f"Map: {' / '.join(ROWS).lower()}.",
    "commas": f"map: {', '.join(ROWS)}",
    "first row beside the word": f"map: {DRAWN}",
    "no colon": f"map\n{DRAWN}",
    "no word": DRAWN,
    "digits": "map:\n" + DRAWN.translate(str.maketrans("ABCD", "1234")),
    "other letters, spaced": "map:\n"
    + "\n".join(" ".join(row) for row in ROWS).translate(str.maketrans("ABCD", "WXYZ")),
    "tabs": "map:\n" + "\n".join("\t".join(row) for row in ROWS),
    "a phone's capitals and paragraphs": "Here is my map:\n\n"
    + "\n\n".join(row.title() for row in ROWS)
    + "\n\nHannah",
    "a table": f"map:\n|   | a | b | c | d | e | f |\n|---|---|---|---|---|---|---|\n{TABLE}\n\nThanks,\nDad",
    "a copy of ours": "map:\n" + "\n".join(f"›   {line}" for line in TABLE.splitlines()),
    "boxes": f"map:\n{BOX}\n" + "\n".join(f"| {' | '.join(row)} |\n{BOX}" for row in ROWS),
    "a cell to a line": "map:\n" + "\n".join("".join(ROWS)),
    "wrapped": f"map: {' / '.join(' '.join(row) for row in ROWS[:5])} / C D\nD D D D",
}


def own_map(club, player):
    return club.show(1, player)["view"]["maps"].get(player.address)


@pytest.mark.parametrize("way", WAYS)
def test_a_map_is_read_under_new_and_under_accept(club, way):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new lap with {bob.address}\n{WAYS[way]}")
    bob.replies(f"accept\n{WAYS[way]}")
    assert (own_map(club, alice), own_map(club, bob)) == (ROWS, ROWS)


def test_a_table_pasted_from_a_spreadsheet(club):
    alice = club.player("alice")
    club.start("new lap bots=1", alice)
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = alice.mailbox, club.config.address, "My map"
    cells = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in ROWS)
    mail.set_content(f"<p>map:</p><table>{cells}</table><p>Alice</p>", subtype="html")
    club.deliver(bytes(mail))
    assert own_map(club, alice) == ROWS


def test_a_game_for_two(club):
    alice, bob = club.players("alice", "bob")
    club.start("new lap", alice, bob)
    bob.replies(f"map:\n{DRAWN}\nprobe c3-d4")
    assert club.show(1)["waiting_for"] == [alice.address]
    alice.replies("map:\n" + "\n".join(QUARTERS))
    assert "c3-d4" not in alice.last_mail.text.replace("c3-d4,", "")
    alice.replies("b1-c2")
    assert club.show(1, alice)["view"]["probes"] == [{"area": "b1-c2", "counts": {"A": 3, "B": 0, "C": 1, "D": 0}}]
    assert "Your probe c3-d4 holds A 1, B 1, C 1, D 1." in bob.last_mail.text
    assert club.show(1)["view"]["maps"] == {}
    alice.replies(DRAWN)
    assert "lap.bare_map" in alice.last_mail.ids
    alice.replies(f"I declare:\n{DRAWN}")
    bob.replies("probe a1-f2")
    assert club.show(1)["winners"] == [alice.address]
    assert club.show(1)["view"]["maps"] == {alice.address: QUARTERS, bob.address: ROWS}


def test_each_guest_may_send_a_map_before_the_game_begins(club):
    host, alice, bob = club.players("hugh", "alice", "bob")
    host.sends(f"new lap playing=no with {alice.address} {bob.address}\nmap: random")
    assert "new.players_only" in host.last_mail.ids
    host.sends(f"new lap playing=no with {alice.address} {bob.address}")
    alice.replies(f"accept\nmap:\n{DRAWN}")
    bob.replies("accept")
    assert (own_map(club, alice), own_map(club, bob)) == (ROWS, None)
    assert club.show(1, host)["view"]["maps"] == {}


def test_a_bad_map_under_accept_leaves_the_guest_in_the_game(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new lap with {bob.address}\nmap: random")
    bob.replies("accept\nmap:\n" + "\n".join(ROWS[:5]))
    assert "I count 30 cells" in bob.last_mail.text
    bob.replies("map: random")
    assert len(own_map(club, bob)) == 6


def test_a_map_accepts_the_invitation_and_sentences_play(club):
    alice, bob = club.players("alice", "bob")
    alice.sends(f"new lap with {bob.address}")
    bob.replies(f"Yes please!\nmap:\n{DRAWN}")
    assert own_map(club, bob) == ROWS
    alice.replies("Just give me a random map, please.")
    alice.replies(f"I'd like to declare {'/'.join(ROWS)} please")
    bob.replies("I'll probe the rectangle from a1 to f2")
    assert club.show(1)["waiting_for"] == [alice.address]
    alice.replies("yes")
    assert club.show(1)["winners"] == [alice.address]


def test_alone_the_last_mail_compares_with_a_solver(club):
    alice = club.player("alice")
    club.start("new lap", alice)
    alice.replies("probe a1-b2\nprobe a3-f6")
    alice.replies("declare\n" + "\n".join(QUARTERS))
    assert "you lose after 2 probes" in alice.last_mail.text
    assert "The computer's solver needs" in alice.last_mail.text
    assert club.show(1)["winners"] == []


def test_no_map_is_read_from_a_mail_of_ours_that_is_quoted_without_marks(club):
    alice, game = club.player("alice"), load_game("lap")
    club.start(f"new lap bots=1\nmap:\n{DRAWN}", alice)
    alice.replies("rules")
    state = game.start(game.parse_setup(Setup()), [Sitter()] * 2, Random(0), set()).state
    tables = [Table(1, game, game.view(state, 0))]
    for mail in alice.mails:
        script = Script(with_moves_folded(mail.text, "", tables))
        assert all(isinstance(line.meaning, Chat) for line in iter(lambda: script.next(tables), None))  # noqa: B023


@pytest.mark.parametrize(
    ("mails", "area"),
    [
        (["probe columns c to e and rows 1 and 2"], "c1-e2"),
        (["How many of each are in rows 2-3, columns a-b?", "yes"], "a2-b3"),
        (["I'll probe the bottom left corner, please"], "a5-b6"),
    ],
)
def test_rectangles_as_people_name_them(club, mails, area):
    alice = club.player("alice")
    club.start("new lap", alice)
    for mail in mails:
        alice.replies(mail)
    assert [probe["area"] for probe in club.show(1, alice)["view"]["probes"]] == [area]


def test_the_text_fills_in_what_a_probe_says_outright_and_names_the_cells_that_lost(club):
    alice, bob = club.players("alice", "bob")
    club.start("new lap", alice, bob)
    alice.replies("map: random\nprobe d4-f6")
    bob.replies(f"map: {'/'.join(QUARTERS)}\nprobe a1-b2")
    assert "| 3 | _ | _ | _ | _ | _ | _ |\n" in alice.last_mail.text
    assert "| 4 | _ | _ | _ | D | D | D |\n" in alice.last_mail.text
    alice.replies("declare 222211/222111/221111/333444/333444/333444")
    bob.replies("probe c1-d2")
    assert "The cells in another region are d1 and c3." in alice.last_mail.text


def test_losing_a_puzzle_tells_nothing_of_the_map_before_the_close(club):
    host, alice, bob = club.players("hugh", "alice", "bob")
    host.sends(f"new puzzle lap with {alice.address} {bob.address}\nmap:\n{DRAWN}")
    alice.replies("accept")
    alice.replies(f"declare {'/'.join(QUARTERS)}")
    assert "contest.unsolved" in alice.last_mail.ids
    assert "another region" not in alice.last_mail.text
    assert not alice.last_mail.pictures


def test_a_probe_that_has_been_answered_is_no_plan(club):
    alice = club.player("alice")
    alice.sends("new lap")
    alice.replies("a1-b2\nnext a1-b2")
    assert "lap.asked_before" in alice.last_mail.ids


def test_a_map_is_looked_for_only_in_the_first_three_hundred_lines():
    fold = load_game("lap").fold
    assert fold([""] * 299 + ["map:", *ROWS])[299] == f"map: {'/'.join(ROWS)}"
    assert fold([""] * 300 + ["map:", *ROWS])[300:] == ["map:", *ROWS]
