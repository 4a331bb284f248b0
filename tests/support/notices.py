"""Notices made straight from the games, with no club in between."""

from functools import cache
from random import Random

from msgspec.structs import replace

from mailgame.core.events import Event
from mailgame.core.marks import Ticket
from mailgame.core.notice import Happened, Notice, Scene
from mailgame.games import Level, Setup, Sitter, load_game
from mailgame.reading import Command, New, Play, Script, SetupLine, Table

NAMES = ("Alice", "Bob", "Zoë", "Dmitri", "Mei")


def played(name, names=NAMES, options=None, players=None, seed=1):
    """Seat 0's notice at each of its turns in a game between bots, and at the end."""
    for notice in _played(name, tuple((options or {}).items()), players, seed):
        yield replace(notice, scene=replace(notice.scene, names=tuple(names[: len(notice.scene.names)])))


@cache
def _played(name, options, players, seed):
    return tuple(_turns(name, dict(options), players, seed))


def _turns(name, options, players, seed):
    game, rng = load_game(name), Random(seed)
    chosen = game.parse_setup(Setup(options, level=Level.EASY))
    plan = game.seats(chosen)
    count = players or min(max(plan.least, 3), plan.most)
    step = game.start(chosen, [Sitter()] * count, rng, set())
    untold = list(step.events)
    for decision in range(1, 1000):
        pending = game.pending(step.state)
        if 0 in pending or not pending:
            view = game.view(step.state, 0)
            yield Notice(
                to="alice@example.org",
                subject=f"[{game.title} 12] You and the others",
                blocks=(Happened(tuple(event for event in untold if event.seen_by(0))),),
                scene=Scene(12, name, 0, NAMES[:count], view, over=not pending),
                prompt=game.prompt(view),
                footnotes=("Reply by Friday 1 January, 18:00 UTC.", "You can also type `history`, or `help`."),
                ticket=Ticket("k7mq2x9d4e", decision),
            )
            untold = []
        if not pending:
            return
        seat = min(pending)
        step = game.apply(step.state, seat, game.bot(game.view(step.state, seat), Level.MEDIUM, rng), rng)
        untold += step.events


@cache
def midgame(game):
    notices = list(played(game))
    return notices[len(notices) // 2]


def talk(text, *photos):
    return Event("said", data={"name": "Bob", "you": False, "text": text}, photos=photos, by_club=True)


def commands_among(lines, *scenes):
    """Those that the club would act on as they stand, each mailed alone by a player of these games."""
    tables = [Table(scene.number, load_game(scene.game), scene.view) for scene in scenes]
    return [
        line
        for line in dict.fromkeys(lines)
        for found in Script(line).ahead(tables, in_prose_too=False)
        if isinstance(found.meaning, Command | New | Play | SetupLine)
    ]
