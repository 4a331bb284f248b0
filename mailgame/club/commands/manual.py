"""The text of `help`."""

from mailgame.core.notice import Block, Choice, Listing, Paragraph, Prompt, Usage
from mailgame.core.said import Said, said
from mailgame.games import AnyGame, Option, available_games

SECTIONS = {
    said("help.finding"): {
        "new GAME": said("help.new"),
        "new GAME with ADDRESS": said("help.new_with"),
        "open": said("help.open"),
        "join N": said("help.join"),
        "watch N": said("help.watch"),
        "games": said("help.games"),
        "game N": said("help.game"),
        "help GAME": said("help.help"),
        "rules GAME": said("help.rules"),
        "ratings": said("help.ratings"),
    },
    said("help.in_a_game"): {
        "board": said("help.board"),
        "history": said("help.history"),
        "hint": said("help.hint"),
        "say TEXT": said("help.say"),
        "preview MOVE": said("help.preview"),
        "next MOVE, MOVE": said("help.next"),
        "if MOVE then MOVE": said("help.if_then"),
        "plans": said("help.plans"),
        "undo": said("help.undo"),
        "draw": said("help.draw"),
        "resign": said("help.resign"),
        "rematch": said("help.rematch"),
    },
    said("help.options"): {
        "bots=N": said("help.bots"),
        "level=easy|medium|hard": said("help.level"),
        "deadline=3d|12h|none": said("help.deadline"),
        "seats=N": said("help.seats"),
        "public": said("help.public"),
        "playing=no": said("help.playing"),
    },
    said("help.for_the_host"): {
        "start": said("help.start"),
        "invite ADDRESS": said("help.invite"),
        "skip NAME": said("help.skip"),
        "remove NAME": said("help.remove"),
        "close": said("help.close"),
        "set OPTION": said("help.set"),
        "end": said("help.end"),
    },
    said("help.contests"): {
        "puzzle": said("help.puzzle"),
        "puzzle daily|off": said("help.puzzle_daily"),
        "new puzzle GAME with ADDRESSES": said("help.new_puzzle"),
        "new tournament GAME with ADDRESSES": said("help.new_tournament"),
        "every=day|week|month": said("help.every"),
        "with game N": said("help.with_game"),
        "standings": said("help.standings"),
        "results": said("help.results"),
    },
    said("help.own_affairs"): {
        "I am NAME": said("help.i_am"),
        "name TEXT": said("help.name"),
        "format text|html": said("help.format"),
        "updates all|turn": said("help.updates"),
        "updates quiet|daily": said("help.fewer_updates"),
        "talk on|off": said("help.talk"),
        "pass it on": said("help.pass_it_on"),
        "remind them": said("help.remind"),
        "timezone ZONE": said("help.timezone"),
        "away until DATE": said("help.away"),
        "alias ADDRESS": said("help.alias"),
        "block NAME": said("help.block"),
        "unsubscribe": said("help.unsubscribe"),
        "forget me": said("help.forget"),
    },
}


def the_games() -> list[Block]:
    games = tuple((game.title, game.blurb) for game in available_games())
    return [Listing(said("help.the_games"), games), new_games()]


def new_games() -> Prompt:
    return Prompt(said("help.play_now"), tuple(Choice(f"new {game.name}") for game in available_games()))


def club_help() -> list[Block]:
    return [*map(_section, SECTIONS), Paragraph(said("help.one_to_a_line"))]


def contest_help() -> list[Block]:
    titles = [game.title for game in available_games() if game.puzzle_columns]
    return [Paragraph(said("help.about_contests", titles=titles)), _section(said("help.contests"))]


def _section(title: Said) -> Prompt:
    return Prompt(title, usages=tuple(map(Usage, SECTIONS[title], SECTIONS[title].values())))


def game_help(game: AnyGame) -> list[Block]:
    options = [Usage(_form(option), option.meaning) for option in game.options]
    if game.lead_role and all(option.name != game.lead_role for option in game.options):
        options.append(Usage(f"{game.lead_role}=ADDRESS", said("help.lead", lead=game.lead_role)))
    blocks: list[Block] = [Paragraph(game.blurb), Prompt(said("help.moves"), usages=game.usages)]
    if options:
        blocks.append(Prompt(said("help.game_options", name=game.name), usages=tuple(options)))
    return [*blocks, Paragraph(said("help.for_the_rules", name=game.name))]


def _form(option: Option) -> str:
    return option.name if option.switch else f"{option.name}={'|'.join(option.values) or '…'}"
