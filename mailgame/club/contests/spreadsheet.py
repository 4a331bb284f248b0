"""`results`: a row for each player who was invited or joined, and the same as a CSV file."""

import csv
import io
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from mailgame.club.club import Club
from mailgame.club.contests.owning import entrants, games_of
from mailgame.club.contests.puzzles import attempt_at
from mailgame.club.contests.ranking import placings
from mailgame.club.formatting import plain_name
from mailgame.club.rooms.room import Room
from mailgame.core.said import Text
from mailgame.games import Attempt
from mailgame.store import Member, Role, Standing
from mailgame.store.records import Kind

_TOURNAMENT_COLUMNS = ("wins", "draws", "losses", "place")


class Showing(Struct, frozen=True):
    status: str
    score: float | None = None
    counts: dict[str, int] = {}
    notes: tuple[Text, ...] = ()


class Results(Struct, frozen=True):
    columns: tuple[str, ...]
    """Those of each showing's `counts`."""
    rows: list[tuple[str, str, Showing]]
    """With a name and the address that the host supplied, by name."""


def results_of(club: Club, room: Room) -> Results:
    contest, columns, names = room.match.contest, room.game.puzzle_columns, room.names()
    if contest is None:
        members = {m.player: m for m in room.match.members if m.player and m.role is Role.PLAYER}
        showings = dict(_in_a_game(room))
    elif contest.kind is Kind.TOURNAMENT:
        members, showings, columns = entrants(room), dict(_in_a_tournament(room)), _TOURNAMENT_COLUMNS
    else:
        members = entrants(room)
        showings = {each.players[0]: _tried(table, 0, attempt_at(table)) for each, table in games_of(club, room)}
    rows = []
    for player, member in members.items():
        showing = showings.get(player) or Showing("declined" if member.declined else "not started")
        name = member.listed_as or names[member.key]
        rows.append((name, member.supplied, Showing("removed") if member.removed else showing))
    return Results(columns, sorted(rows, key=lambda row: plain_name(row[0])))


def _tried(room: Room, seat: int, attempt: Attempt) -> Showing:
    """A score that is not a solver's would pass for a good one."""
    status = "solved" if attempt.solved else _status(room, room.seated[seat], "unsolved")
    return Showing(status, attempt.score if attempt.solved else None, attempt.columns, attempt.notes)


def _status(room: Room, member: Member, at_the_end: str) -> str:
    if member.standing is not Standing.IN:
        return "gave up"
    return "playing" if room.match.running else at_the_end


def _in_a_game(room: Room) -> Iterator[tuple[int, Showing]]:
    game, outcome = room.game, room.match.outcome
    for seat, member in enumerate(room.seated):
        if member.player and game.puzzle_columns:
            yield member.player, _tried(room, seat, game.attempt(game.view(room.state, seat)))
        elif member.player:
            scores = outcome.scores if outcome else game.scores(room.view(None))
            status = _status(room, member, "won" if outcome and seat in outcome.winners else "finished")
            yield member.player, Showing(status, scores.get(seat))


def _in_a_tournament(room: Room) -> Iterator[tuple[int, Showing]]:
    members, played = entrants(room), [each for each in room.contest.pairings if each.game and each.scores]
    for player, member in members.items():
        if room.match.is_forming and member.standing is Standing.IN:
            yield player, Showing("playing")
    for placing in placings(room):
        player = placing.player
        own = [each.scores[each.players.index(player)] for each in played if each.scores and player in each.players]
        counts = dict(zip(_TOURNAMENT_COLUMNS, (*map(own.count, (1, 0.5, 0)), placing.place), strict=True))
        yield player, Showing(_status(room, members[player], "finished"), placing.score, counts)


def as_csv(results: Results) -> bytes:
    """Excel takes a file for UTF-8 only if it begins with the mark."""
    file = io.StringIO()
    csv.writer(file).writerow(("name", "address", "status", "score", *results.columns))
    # Text is quoted, since a spreadsheet may split at semicolons and tabs as well.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    for name, address, showing in results.rows:
        score = showing.score if showing.score is None or showing.score % 1 else int(showing.score)
        counts = map(showing.counts.get, results.columns)
        writer.writerow((_as_text(name), _as_text(address), showing.status, score, *counts))
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula, a number or a date."""
    first = next((sign for sign in unicodedata.normalize("NFKC", cell) if sign.isprintable() and sign != " "), "a")
    return f"'{cell}" if first in "=+-@" or (first.isdigit() and "@" not in cell) else cell
