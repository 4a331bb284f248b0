"""Games by the names that people call them. Only a name that is not a game's own loads them all."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache

from mailgame.games import AnyGame, GameUnavailable, Level, game_names, load_game
from mailgame.reading.cleaning import folded
from mailgame.reading.near_misses import closest
from mailgame.reading.small_words import listed

_LONGEST_NAME = 8


def short_names() -> tuple[str, ...]:
    return game_names()


def all_games() -> list[AnyGame]:
    return _loaded(game_names())


def named_in(text: str) -> list[AnyGame]:
    words = set(folded(text).split())
    return _loaded(name for name in game_names() if name in words)


def wished_for(text: str) -> tuple[str, list[AnyGame]]:
    """A well-known game that the text names and that is not here, if any, and the games that are like its wish."""
    lines, games = [f" {folded(line)} " for line in text.splitlines()], all_games()
    padded, here, everyday = f" {folded(text)} ", by_name(games), listed("games_or_words")

    def is_named(name: str) -> bool:
        word = folded(name)
        if name not in everyday:
            return f" {word} " in padded
        return f" {word} " in lines or any(f" {cue} {word} " in padded for cue in listed("before_a_game"))

    absent = [name for name in listed("other_games", "games_or_words") if folded(name) not in here and is_named(name)]
    return max(absent, key=len, default=""), [game for game in games if any(map(is_named, game.resembles))]


def unavailable(name: str) -> bool:
    return name in game_names() and not _loaded([name])


def _loaded(names: Iterable[str]) -> list[AnyGame]:
    games = []
    for name in names:
        with suppress(GameUnavailable):
            games.append(load_game(name))
    return games


@cache
def _names_of(game: AnyGame) -> tuple[str, ...]:
    return tuple(folded(name) for name in (game.name, game.title, *game.other_names))


def by_name(games: Iterable[AnyGame]) -> dict[str, AnyGame]:
    return {name: game for game in games for name in _names_of(game)}


def split_game(text: str) -> tuple[AnyGame, str] | None:
    """The game whose name opens the text, and what follows that name."""
    name, _, rest = text.partition(" ")
    word = rest.partition(" ")[0].lower()
    for game in _loaded({folded(name[:100])}.intersection(game_names())):
        # With any other word after it, it may be the start of another game's title.
        known = {"", "with", "against", "public", *Level, *(each for o in game.options for each in (o.name, *o.values))}
        if word in known or re.search("[=@0-9]", word):
            return game, rest
    return _longest(text, lambda opening, names: [opening] if opening in names else [])


def guess_game(text: str) -> tuple[AnyGame, str] | None:
    """As `split_game`, for a misspelt name."""
    return _longest(
        text, lambda typed, names: closest(typed, (n for n in names if n.count(" ") == typed.count(" ")), 0.8)
    )


def _longest(text: str, matches: Callable[[str, Collection[str]], list[str]]) -> tuple[AnyGame, str] | None:
    games, words = by_name(all_games()), text.split(" ", _LONGEST_NAME)
    for count in range(min(len(words), _LONGEST_NAME), 0, -1):
        if names := matches(folded(" ".join(words[:count])[:100]), games):
            return games[names[0]], " ".join(words[count:])
    return None


def game_called(text: str) -> AnyGame | None:
    found = split_game(text)
    return found[0] if found and not found[1] else None
