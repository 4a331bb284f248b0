"""What a contest tells: its standings, what is learnt at its close, and the host's results."""

from collections.abc import Iterator, Sequence

from mailgame.club.contests import puzzles
from mailgame.club.contests.owning import entrants
from mailgame.club.contests.ranking import Placing, cross_table, placings, season_placings, spell_points
from mailgame.club.contests.spreadsheet import Results, as_csv
from mailgame.club.rooms.room import Room
from mailgame.core.notice import Block, Columns, Figure, Listing, Paragraph, Spreadsheet, Tone
from mailgame.core.said import Said, Text, said
from mailgame.store import Member, Standing
from mailgame.store.records import Kind

_TOP = 10


def standings(room: Room, reader: Member | None) -> Iterator[Block]:
    """Before the close it spoils nothing. No `reader` is the operator."""
    contest, ranked = room.contest, placings(room)
    if room.match.is_forming:
        ready = room.names_of(member for member in entrants(room).values() if member.standing is Standing.IN)
        yield Paragraph(said("contest.ready", names=ready, invited=len(room.members(Standing.INVITED))))
    elif contest.kind is Kind.TOURNAMENT:
        if contest.pairings:
            yield Columns(tuple(cross_table(room)))
            yield Paragraph(said("contest.table_key", is_swiss=contest.rounds > 1), Tone.ASIDE)
    else:
        if not room.match.running:
            yield Paragraph(room.game.solution(puzzles.opening_state(room)))
        yield Paragraph(_progress(room, len(ranked)))
        if rows := [(f"{each.place}. {each.name}", f"{each.score:g}") for each in _shown(room, ranked, reader)]:
            yield Listing(said("contest.standings"), tuple(rows))
        if not room.match.running and contest.pairings and reader and room.player_of(reader).html:
            yield field(room, reader.player)
    if contest.kind is not Kind.DAILY and (contest.edition > 1 or (contest.every and not room.match.running)):
        yield from _season(room, reader)


def _progress(room: Room, solved: int) -> Said:
    contest = room.contest
    return said(
        "contest.progress",
        solved=solved,
        began=len(contest.pairings),
        playing=sum(each.scores is None for each in contest.pairings),
        invited=len(room.members(Standing.INVITED)),
        par=None if room.match.running else contest.par,
    )


def _shown(room: Room, ranked: Sequence[Placing], reader: Member | None) -> list[Placing]:
    sees_all = reader is None or reader.player == room.match.host
    return [
        each for row, each in enumerate(ranked) if sees_all or row < _TOP or (reader and reader.player == each.player)
    ]


def _season(room: Room, reader: Member | None) -> Iterator[Block]:
    contest, rows = room.contest, []
    for each in _shown(room, season_placings(room), reader):
        form = contest.season[each.player]
        text = said("contest.season_row", points=spell_points(form.points), total=form.total, kind=contest.kind)
        rows.append((f"{each.place}. {each.name}", text))
    if rows:
        yield Listing(
            said("contest.season", kind=contest.kind, count=contest.edition - room.match.running), tuple(rows)
        )


def field(room: Room, player: int | None = None) -> Figure:
    from mailgame.club.contests.field_picture import draw_field

    scores = {each.player: int(each.score) for each in placings(room)}
    unsolved = sum(not each.scores for each in room.contest.pairings)
    return draw_field(tuple(scores.values()), unsolved, room.contest.par, scores.get(player or 0))


def results(room: Room, found: Results, *, with_notes: bool) -> Iterator[Block]:
    rows: list[tuple[Text, ...]] = []
    for name, _, showing in found.rows:
        counts = [f"{column} {count}" for column, count in showing.counts.items()]
        score = "" if showing.score is None else f"{showing.score:g}"
        rows.append((name, said("contest.outcome", status=showing.status, score=score), ", ".join(counts)))
    yield Listing(said("contest.results"), tuple(rows))
    notes = tuple((name, note) for name, _, showing in found.rows for note in showing.notes)
    if notes:
        yield Listing(said("contest.notes"), notes) if with_notes else Paragraph(said("contest.notes_later"))
    name = f"results-{room.match.id}.csv"
    yield from (Paragraph(said("contest.attached", name=name)), Spreadsheet(name, as_csv(found)))
