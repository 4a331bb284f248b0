"""A contest's own mails, and what it adds to those of its games."""

from collections.abc import Iterator

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.contests import daily, puzzles, reports, seasons
from mailgame.club.contests.owning import games_of, names_by_player
from mailgame.club.contests.pairing import LARGEST_ROUND_ROBIN
from mailgame.club.contests.ranking import placings
from mailgame.club.contests.spreadsheet import results_of
from mailgame.club.formatting import few, spell_day, spell_time
from mailgame.club.post.reply import Reply
from mailgame.club.rooms.archived import link_to_archive
from mailgame.club.rooms.room import Place, Room
from mailgame.club.seats.inviting import open_seats
from mailgame.core.notice import (
    Block,
    Choice,
    Happened,
    Headline,
    Listing,
    Notice,
    Paragraph,
    Prompt,
    Rank,
    Scene,
    Usage,
)
from mailgame.core.said import Said, said, together
from mailgame.store import Member, Player, Standing, Status
from mailgame.store.records import Kind, Owed

_TOLD_TO_ALL = ("said", "restored", "aborted", "called_off", "contest_called_off", "tournament_began")
_TOLD_TO_HOST = ("declined", "left", "dropped", "unreachable", "undelivered", "away")
_TOLD_TO_SUBJECT = ("removed", "bye", "declined", "left")
_CLOSE = "close"
"""In `Member.explained`, once they have been told how it ended."""
_LATEST = 8


def of_contest(club: Club, room: Room, member: Member, reply: Reply, frame: Notice) -> Notice:
    match, player = room.match, room.player_of(member)
    is_host = room.is_host(member)
    news = tuple(
        event
        for event in room.events_for(member, member.told)
        if event.kind in (*_TOLD_TO_ALL, *_TOLD_TO_HOST * is_host, *_TOLD_TO_SUBJECT * bool(event.data.get("you")))
    )
    blocks: list[Block] = [*reply.problem, *([Happened(news)] if news else []), *reply.blocks]
    has_left = member.removed or member.declined or (member.standing is Standing.OUT and match.running)
    if has_left and not is_host:
        blocks.append(Headline(said("table.no_longer_in", game=room.label), Rank.LAST_RESORT))
    elif reply.reference and member.owed is not Owed.TURN:
        pass
    elif member.standing is Standing.INVITED:
        blocks += _invitation(room, player)
    elif not match.running:
        blocks += _at_the_close(club, room, member)
    elif not (reply.problem or any(event.kind == "said" for event in news)):
        blocks += _so_far(club, room, member)
    return replace(
        frame,
        blocks=(*blocks, *reply.passed_over, Headline(said("contest.here", game=room.label), Rank.LAST_RESORT)),
        scene=Scene(match.id, match.game, over=not match.running),
        prompt=_host_prompt(club, room, member) if is_host else frame.prompt,
    )


def _terms(room: Room, player: Player) -> Paragraph:
    contest = room.contest
    if contest.kind is Kind.TOURNAMENT:
        return Paragraph(said("contest.tournament_terms", most=LARGEST_ROUND_ROBIN, deadline=room.match.deadline))
    return Paragraph(together(room.game.puzzle_scoring, said("contest.lowest_wins"), _closing_time(room, player)))


def _closing_time(room: Room, player: Player) -> Said:
    closes = puzzles.closes_at(room)
    return said("contest.closes", time=spell_time(closes, player) if closes else "")


def _invitation(room: Room, player: Player) -> Iterator[Block]:
    contest = room.contest
    yield Headline(said("contest.invited", host=room.host.name, title=room.game.title, kind=contest.kind))
    yield Paragraph(together(room.game.blurb, said("contest.own_table") if contest.dealt else ""))
    yield _terms(room, player)


def _so_far(club: Club, room: Room, member: Member) -> Iterator[Block]:
    contest, player = room.contest, room.player_of(member)
    if room.is_host(member) and not member.thread:
        if contest.edition > 1:
            yield Headline(said("contest.repeated", game=room.label, edition=contest.edition))
        described = room.game.describe_setup(room.options, True)
        yield from (Paragraph(each) for each in described if not isinstance(each, Prompt))
        yield _terms(room, player)
        invited = room.names_of(room.members(Standing.INVITED))
        yield from [Paragraph(said("contest.guests", names=invited))] * bool(invited)
        if contest.every:
            yield Paragraph(said("contest.series", every=contest.every, most=seasons.MOST_IGNORED))
    else:
        yield from reports.standings(room, member)
    yield from open_seats(room, member)
    names, games = names_by_player(room), []
    for pairing, game in games_of(club, room, open_only=True) if contest.kind is Kind.TOURNAMENT else ():
        if player.id in pairing.players:
            rival, is_asked = sum(pairing.players) - player.id, game.member_of(player) in game.waiting_for
            games.append((game.label, said("contest.against", name=names[rival], is_yours=is_asked)))
    if games:
        yield Listing(said("contest.your_games"), tuple(games))


def _at_the_close(club: Club, room: Room, member: Member) -> Iterator[Block]:
    contest, ranked = room.contest, placings(room)
    member.explained[_CLOSE], member.owed = club.now, Owed.NOTHING
    if room.match.status is not Status.ABANDONED or contest.pairings:
        winners = few((each.name for each in ranked if each.place == 1), 4)
        place = next((each.place for each in ranked if each.player == member.player), None)
        yield Headline(said("contest.over", game=room.label, winners=winners, place=place, of=len(ranked)))
        yield from reports.standings(room, member)
    yield from link_to_archive(club.config, room)
    if room.is_host(member) and contest.pairings and len(room.match.members) > 1:
        yield from reports.results(room, results_of(club, room), with_notes=True)
        gone = [name for player, name in names_by_player(room).items() if seasons.has_drifted_off(room, player)]
        yield from [Paragraph(said("contest.no_longer_mailed", names=gone))] * bool(gone and contest.every)
    if contest.kind is not Kind.DAILY and (repeats := seasons.repeats_at(club, room)):
        yield Paragraph(said("contest.next_one", time=spell_time(max(repeats, club.now), room.player_of(member))))


def _host_prompt(club: Club, room: Room, member: Member) -> Prompt | None:
    match, contest = room.match, room.contest
    if not match.running:
        is_last = not (contest.sequel or seasons.repeats_at(club, room))
        return Prompt(said("contest.again"), (Choice("rematch"),)) if is_last and len(match.members) > 1 else None
    forms = {"results": said("contest.use_results"), "say TEXT": said("contest.use_say")}
    if match.is_forming:
        forms = {"start": said("position.start")}
    if room.takes_players:
        forms["invite ADDRESS"] = said("contest.use_invite")
    if puzzles.may_host_play(room) and not contest.table_of(member.player):
        forms["accept"] = said("contest.use_accept")
    if contest.every:
        forms["close"] = said("contest.use_close")
    forms["end"] = said("contest.use_end", repeats=bool(contest.every))
    return Prompt(said("contest.as_host"), usages=tuple(map(Usage, forms, forms.values())))


def within_contest(club: Club, game: Room, member: Member, notice: Notice, *, is_news: bool) -> Notice:
    """The mail of a game that a contest owns. `is_news` if it tells of a new decision, or of the end."""
    room, entrant = club.in_parent(Place(game, member))
    if room is game:  # One who watches it.
        return notice
    player, contest, blocks = game.player_of(member), room.contest, list(notice.blocks)
    if contest.kind is Kind.TOURNAMENT:
        also = said("contest.part_of", game=room.label, is_swiss=contest.rounds > 1, is_over=not game.match.running)
        notice = replace(notice, footnotes=(*notice.footnotes, also))
    else:
        closing = [_closing_time(room, player)] * (room.match.running and game.match.running and bool(member.thread))
        notice = replace(notice, footnotes=(*closing, said("contest.also", is_over=not game.match.running)))
        if not member.thread and game.match.running:
            blocks += _welcome(club, room, player)
        if not game.match.running and is_news:
            headline, *more = _verdict(room, game, player)
            blocks = [headline, *blocks, *more]
    if not room.match.running and _CLOSE not in entrant.explained:
        blocks += _at_the_close(club, room, entrant)
    if not game.match.running:
        notice = replace(notice, prompt=None)
    return replace(notice, blocks=tuple(blocks))


def _welcome(club: Club, room: Room, player: Player) -> Iterator[Block]:
    is_daily = room.contest.kind is Kind.DAILY
    day, level = _day_of(room), room.match.level
    yield Headline(said("daily.welcome", day=day, level=level) if is_daily else said("contest.welcome"))
    yield _terms(room, player)
    if not is_daily:
        return
    for earlier, entrant in reversed(club.ended(player, _LATEST)):
        contest = earlier.match.contest
        if contest and contest.kind is Kind.DAILY and _CLOSE not in entrant.explained:
            entrant.explained[_CLOSE] = club.now
            solution = earlier.game.solution(puzzles.opening_state(earlier))
            yield Paragraph(said("daily.earlier", day=_day_of(earlier), solution=solution))
            break
    yield Paragraph(said("daily.to_stop" if player.id in room.contest.season else "daily.to_subscribe"))


def _verdict(room: Room, table: Room, player: Player) -> Iterator[Block]:
    ranked, is_open = placings(room), room.match.running
    own = next((each for each in ranked if each.player == player.id), None)
    if own is None:
        yield Headline(said("contest.unsolved"))
        if is_open:
            by_mail = room.contest.kind is not Kind.DAILY
            yield Paragraph(together(said("contest.answer_later", by_mail=by_mail), _closing_time(room, player)))
        return
    shared = sum(each.place == own.place for each in ranked) > 1
    yield Headline(
        said("contest.solved", score=int(own.score), place=own.place, of=len(ranked), shared=shared, is_open=is_open)
    )
    if room.contest.kind is Kind.DAILY:
        counts = [f"{column} {count}" for column, count in puzzles.attempt_at(table).columns.items()]
        streak = player.streak[1] if player.streak[0] == daily.day_of(room.match.created_at) else 1
        day, level = _day_of(room), room.match.level
        yield Paragraph(said("daily.streak", streak=streak, par=room.contest.par))
        yield Paragraph(said("daily.share", day=day, level=level, score=int(own.score), counts=counts, streak=streak))
    elif is_open:
        yield Paragraph(said("contest.keep_it"))


def _day_of(room: Room) -> str:
    return spell_day(room.match.created_at, room.host)
