"""Commands that only tell: help, rules, and the lists of games and players."""

from collections import defaultdict

from mailgame.club.club import Club
from mailgame.club.commands import manual
from mailgame.club.commands.answering import answers_to
from mailgame.club.commands.visit import Visit
from mailgame.club.commands.welcome import Enquiry, menu
from mailgame.club.formatting import few
from mailgame.club.rooms.room import Place, Room
from mailgame.core.errors import Refusal
from mailgame.core.notice import Block, Choice, Listing, Paragraph, Prompt, Rules, Tone
from mailgame.core.patterns import lazy
from mailgame.core.said import Said, Text, said
from mailgame.games import available_games, load_game
from mailgame.reading import Command, Verb
from mailgame.reading.intents import CONTESTS
from mailgame.store import Member, Player, Role, Standing, Status

_LADDER_LENGTH = 25
_MOST_LISTED = 30
_MOST_IN_RECORD = 1000

_ALL_THE_RULES = lazy(r"(?i)\b(?:rules|instructions)\b(?! (?:say|about|on|allow))|\bis played\b|\bhow to play\b")


def show_help(visit: Visit, command: Command) -> None:
    if command.text == CONTESTS:
        visit.page(said("help.subject", title=CONTESTS), said("help.for_contests"), *manual.contest_help())
        return
    game = load_game(command.text) if command.text else visit.room.game if visit.room else None
    if not game and _is_looking_round(visit, command):
        greet(visit)
        return
    visit.page(
        said("help.subject", title=game.title if game and command.text else ""),
        said("help.for_game", title=game.title) if game else said("help.headline"),
        *(manual.game_help(game) if game else manual.the_games()),
        *(() if command.text else manual.club_help()),
    )


def greet(visit: Visit) -> None:
    mailbox = visit.sender.mailbox
    is_first = not (mailbox.welcomed or mailbox.heard_at)
    visit.record(wants_welcome=True, subject=said("help.welcome_subject" if is_first else "help.the_games"))
    mailbox.welcomed = True


def _is_looking_round(visit: Visit, command: Command) -> bool:
    """A sentence was read as this command, from someone who is in no game."""
    is_in_none = not any(map(visit.club.running, visit.club.household(visit.player)))
    return command.verb in visit.transcript.understood and is_in_none


def rules(visit: Visit, command: Command) -> None:
    name = command.text or (visit.room.match.game if visit.room else "")
    if not name:
        raise Refusal(said("help.which_rules"), suggestions=[f"rules {game.name}" for game in available_games()])
    game, understood = load_game(name), visit.transcript.understood
    asked = tuple(line for line in understood if line.startswith(Verb.RULES))
    visit.answers = answers_to(visit.prose, game, visit) if asked and not _ALL_THE_RULES.search(visit.prose) else {}
    if visit.answers:
        visit.record(understood=tuple(line for line in understood if line not in asked))
    else:
        visit.page(said("help.rules_subject", title=game.title), said("help.rules_of", title=game.title), Rules(name))
    if not (visit.room and visit.room.game is game):
        visit.offer(said("help.play_it"), f"new {name}")


def games(visit: Visit, command: Command) -> None:
    if _is_looking_round(visit, command) and not visit.club.ended(visit.player, 1):
        greet(visit)
        return
    visit.prove()
    running = visit.club.running(visit.player, unavailable_too=True)
    headline = said("lists.your_games", count=len(running))
    visit.page(said("lists.games_subject"), headline, *list_games(visit.club, visit.player, running))


def list_games(club: Club, player: Player, running: list[Place]) -> list[Block]:
    blocks: list[Block] = [
        Listing(title, tuple((place.room.label, _standing(*place)) for place in places))
        for title, places in ((said("lists.running"), running), (said("lists.ended"), club.ended(player, 5)[::-1]))
        if places
    ]
    blocks += others_at_home(club, player)
    if not blocks:
        return menu(Enquiry())
    return [*blocks, Paragraph(said("lists.to_play")) if running else manual.new_games()]


def others_at_home(club: Club, player: Player) -> list[Block]:
    others = [each.name for each in club.household(player) if each is not player and club.running(each)]
    return [Paragraph(said("home.others_here", names=others))] if others else []


def _standing(room: Room, member: Member) -> Said:
    if not room.available:
        return said("lists.unavailable")
    if room.match.contest and member.asked is None:
        return said("contest.in_list", status=room.match.status)
    if room.match.outcome:
        if winners := [room.seated[seat] for seat in room.match.outcome.winners]:
            names = few(said("lists.you") if one is member else room.name_of(one) for one in winners)
            return said("lists.won", names=names)
        return said("lists.called_off" if room.match.status is Status.ABANDONED else "lists.nobody_won")
    if member.asked is not None:
        return said("lists.invited" if member.standing is Standing.INVITED else "lists.your_turn")
    waiting = few(room.names_of(room.waiting_for), 3)
    return said("lists.waiting", names=waiting, watching=member.role is Role.WATCHER)


def open_games(visit: Visit, command: Command) -> None:
    visit.prove()
    club, subject = visit.club, said("lists.open_subject")
    rooms = [room for room in map(club.room, club.work.listed_matches(_MOST_LISTED)) if room.available]
    if not rooms:
        visit.page(subject, said("lists.none_open"), Paragraph(said("lists.to_open")))
        return
    rows = tuple(
        (room.label, said("lists.hosted_by", name=room.host.name), said("lists.free_seats", count=room.free_seats))
        for room in rooms
    )
    choices = tuple(Choice(f"join {room.match.id}", room.game.title) for room in rooms)
    headline = said("lists.open", count=len(rooms))
    visit.page(subject, headline, Listing("", rows), Prompt(said("lists.take_a_seat"), choices))


def ratings(visit: Visit, command: Command) -> None:
    visit.prove()
    work = visit.club.work
    ladders: list[Block] = []
    for name in [command.text] if command.text else [game.name for game in available_games()]:
        ladder = work.ladder(name, _LADDER_LENGTH)
        own = work.rating(visit.player.id, name)
        rungs = [(f"{number}.", rating) for number, rating in enumerate(ladder, 1)]
        rungs += [("…", own)] if own and own not in ladder else []
        rows: tuple[tuple[Text, ...], ...] = tuple(
            (
                f"{rung} {work.players[rating.player].name}",
                str(rating.points),
                said("lists.won_of", won=rating.won, played=rating.played),
            )
            for rung, rating in rungs
        )
        ladders += [Listing(load_game(name).title, rows)] if rows else []
    subject, record = said("lists.ratings_subject"), _solo_record(visit.club, visit.player, command.text)
    title = said("lists.solo_record") if record else ""
    headline = said("lists.ratings") if ladders else said("lists.no_ratings", record=title)
    ladders += [Listing(title if ladders else "", record)] if record else []
    visit.page(subject, headline, *ladders, Paragraph(said("lists.when_rated"), Tone.ASIDE))


def _solo_record(club: Club, player: Player, game: str) -> tuple[tuple[Text, ...], ...]:
    wins: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    for room, member in club.ended(player, _MOST_IN_RECORD):
        match, people = room.match, [sitter for sitter in room.seated if sitter.player]
        if match.outcome and not match.parent and people == [member] and game in ("", match.game):
            wins[room.game.title, match.level or ""].append(member.seat in match.outcome.winners)
    return tuple(
        (said("lists.at_level", title=title, level=level), said("lists.won_of", won=sum(won), played=len(won)))
        for (title, level), won in sorted(wins.items())
    )


HANDLERS = {
    Verb.HELP: show_help,
    Verb.RULES: rules,
    Verb.GAMES: games,
    Verb.OPEN: open_games,
    Verb.RATINGS: ratings,
}
