"""The one place where the club turns text into lines: a mail's, or that of a request or an offer.

What a line means depends on the position, which the line above it may change. So only the first command is read for
good. The rest are read once to judge the mail by, and again as each is reached. For the same reason, lines that wait
for `confirm` or `yes` are kept as text.
"""

from collections.abc import Sequence
from copy import copy

from msgspec import Struct

from mailgame.reading import Chat, Command, Line, Play, Script, Table, Unclear, Verb


def orders_in(script: Script, tables: Sequence[Table]) -> "Orders":
    opening = []
    while line := script.next(tables):
        opening.append(line)
        if not isinstance(line.meaning, Chat):
            break
    return Orders(tuple(opening), tuple(script.ahead(tables)), script.photos, script)


class Orders(Struct, frozen=True):
    opening: tuple[Line, ...] = ()
    """The first line that is no chat, and the chat before it."""
    later: tuple[Line, ...] = ()
    """The other commands, as they read before anything is run."""
    photos: tuple[str, ...] = ()
    _rest: Script | None = None

    def rest(self) -> Script:
        """A new reader of all that follows `opening`."""
        return copy(self._rest) if self._rest else Script("")

    @property
    def commands(self) -> list[Line]:
        return [line for line in (*self.opening, *self.later) if not isinstance(line.meaning, Chat | Unclear)]

    def asks_for(self, *verbs: Verb) -> bool:
        return any(isinstance(line.meaning, Command) and line.meaning.verb in verbs for line in self.commands)

    def only_plays(self, *besides: Verb) -> bool:
        """Whether it asks for nothing but moves, talk and these."""
        others = (line.meaning for line in self.commands if not isinstance(line.meaning, Play))
        return all(isinstance(each, Command) and each.verb in (Verb.SAY, *besides) for each in others)


def read_orders(text: str, tables: Sequence[Table], photos: Sequence[str], *, is_asked: bool = False) -> Orders:
    return orders_in(Script(text, photos=tuple(photos), is_asked=is_asked), tables)


def commands_in(text: str, *, in_prose_too: bool = True) -> list[Line]:
    """As it would read outside any game."""
    return Script(text).ahead((), in_prose_too=in_prose_too)
