"""Checks of a game's mails, through the real renderer and the real reader of commands."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any

from mailgame.core.notice import Happened, Listing, Notice, Rules, Scene
from mailgame.games import Absence, AnyGame, Event, Seat, Step, decode_state, encode_state, game_names, load_game
from mailgame.mail.composer import Outgoing
from mailgame.reading import Meaning, Script, Table, Unclear
from mailgame.render import Renderer
from mailgame.testing.conformance.playing import Moment, Playthrough, named, require

_RENDERER = Renderer("games@example.org", plus_addressing=True)
_UNSHOWN = re.compile(r"<(head|style)\b.*?</\1>|<!--.*?-->", re.S)
_BREAK = re.compile(r"</?(?:div|p|h[1-6]|table|tr|t[dh]|[uo]l|li|pre|br)\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")


def render(
    played: Playthrough,
    state: Any,
    reader: Seat | None,
    events: Sequence[Event],
    *,
    history: bool = True,
    html: bool = True,
) -> Outgoing:
    """The mail that tells `reader` of these events, and shows this state."""
    game = played.game
    is_installed = game.name in game_names() and type(load_game(game.name)) is type(game)
    require(is_installed, f"{type(game).__name__} is not installed as {game.name!r} in the group mailgame.games")
    view = game.view(state, reader)
    scene = Scene(1, game.name, reader, played.names, view, over=game.result(state) is not None)
    news = Happened(tuple(event for event in events if event.seen_by(reader)), history)
    notice = Notice("reader@example.org", game.title, blocks=(news,), scene=scene, prompt=game.prompt(view), html=html)
    return _RENDERER.render(notice)


def meanings_of(line: str, game: AnyGame, view: Any) -> list[Meaning]:
    """The commands in a mail that holds only this line. Sentences are never played beside our marks."""
    return [read.meaning for read in Script(line).ahead([Table(1, game, view)], in_prose_too=False)]


def check_mails(played: Playthrough) -> None:
    """The news, the history and the rules all render, and no line of them is by itself a move or a command."""
    game, last = played.game, played.moments[-1]
    usages = Listing("Moves", tuple((usage.form, usage.meaning) for usage in game.usages))
    read: set[tuple[str, bool]] = set()

    def check_lines(mail: Outgoing, moment: Moment, reader: Seat | None) -> None:
        view, acts = game.view(moment.state, reader), reader in game.pending(moment.state)
        for line in _lines(mail):
            if (line, acts) not in read:
                read.add((line, acts))
                is_inert = all(isinstance(meaning, Unclear) for meaning in meanings_of(line, game, view))
                require(is_inert, f"the line {line!r} of a mail to {named(reader)} would be played if it were quoted")

    for moment in played.sampled():
        with played.at(moment.number):
            for reader in chief_readers(played, moment):
                mail = render(played, moment.state, reader, moment.step.events, history=False)
                check_lines(mail, moment, reader)
                # Reading sentences calls on more of the game, such as its phrases, and must not raise.
                Script(next(_lines(mail))).ahead([Table(1, game, game.view(moment.state, reader))])
    with played.at(last.number):
        # Old lines may be quoted at any time, so these are read as the first mover would send them.
        first = played.moments[0]
        mover = min(game.pending(first.state), default=None)
        for reader in played.readers:
            check_lines(render(played, last.state, reader, played.history(last, reader), html=False), first, mover)
        rules = Notice("reader@example.org", game.title, game.blurb, (Rules(game.name), usages))
        check_lines(_RENDERER.render(rules), first, mover)


def chief_readers(played: Playthrough, moment: Moment) -> list[Seat | None]:
    """One seat that must act, and one other reader: a different one at each move."""
    acting = sorted(played.game.pending(moment.state))[:1]
    others = [reader for reader in played.readers if reader not in acting]
    return [*acting, others[(played.seed + moment.number) % len(others)]]


def _lines(mail: Outgoing) -> Iterator[str]:
    as_text = html.unescape(_TAG.sub("", _BREAK.sub("\n", _UNSHOWN.sub("", mail.html or ""))))
    return filter(None, (line.strip() for line in f"{mail.text}\n{as_text}".splitlines()))


def check_early_ends(played: Playthrough) -> None:
    """Stopping the game, and each kind of absence, leave a state that can be stored and news that can be told."""
    game = played.game
    for moment in played.sampled()[:-1]:
        with played.at(moment.number):
            seat = min(game.pending(moment.state))
            steps: dict[str, Step[Any]] = {"stop": game.stop(moment.state)}
            for why in Absence:
                name = f"absent ({why.value})"
                steps[name] = step = game.absent(moment.state, seat, why, played.dice(moment.number + 1))
                require(game.pending(step.state) or game.result(step.state), f"{name} leaves the game stuck")
            for name, step in steps.items():
                if step.events or step.state != moment.state:
                    stored = decode_state(game, encode_state(step.state), game.state_version)
                    require(stored == step.state, f"the state after {name} does not survive JSON")
                    render(played, step.state, seat, step.events, history=False, html=False)
