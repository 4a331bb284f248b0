"""A mail that is suggested, as a person would write it on one line. It reads back as the same."""

import re

from mailgame.core.marks import NEXT_LINE
from mailgame.games.interface import AnyGame, Level
from mailgame.games.registry import is_available, load_game


def shown(mail: str) -> str:
    return NEXT_LINE.join(map(_with_plain_options, mail.splitlines()))


def _with_plain_options(line: str) -> str:
    new = re.match(r"new (\w+)(?: \w+=\S+)+", line)
    if not (new and is_available(new[1])):
        return line
    options = (_plain(load_game(new[1]), *option.split("=", 1)) for option in new[0].split()[2:])
    return " ".join(["new", new[1], *options]) + line[new.end() :]


def _plain(game: AnyGame, name: str, value: str) -> str:
    """`world=words` is "words", and `bots=2` is "2 bots"."""
    told = [o.name for o in game.options if value in o.values or (o.pattern and re.fullmatch(o.pattern, value))]
    if (told or ["level"] * (value in set(Level))) == [name]:
        return value
    if value == "yes" and any(option.switch and option.name == name for option in game.options):
        return name
    return f"{value} {name}" if value.isdecimal() and int(value) > 1 and name.endswith("s") else f"{name}={value}"
