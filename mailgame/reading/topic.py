"""What a player's last mail left unsettled, for an answer that only says what to change: "No, with Rosa"."""

import re
from collections.abc import Iterator

from mailgame.reading import titles
from mailgame.reading.intents import New
from mailgame.reading.new_game import read_new
from mailgame.reading.people import address_for, addresses_in

_WITH = re.compile(r"(?i)(?:^| )(?:with|against) ")


class Topic:
    def __init__(self, text: str = "") -> None:
        """`text` was offered or refused. Before a game is chosen, it may be just `with ADDRESSES`."""
        self._line, *self._setup = text.split("\n")
        head, self.guests, *_ = (*_WITH.split(self._line, 1), "")
        named = titles.split_game(head[4:]) if head.lower().startswith("new ") else None
        self.game = named[0] if named else None
        self._options = named[1].split() if named else []
        self.guests = self.guests if named or not head else ""

    def completions(self, line: str, *, with_guests: bool = True) -> list[str]:
        """A `new` with all that it leaves as it was. Then the same without the old options, which may be at fault."""
        head, guests, *_ = (*_WITH.split(line, 1), "")
        if not line.startswith("new ") or "\n" in line:
            return [line]
        setup, fuller = self._setup if self.game and head.split()[1] == self.game.name else [], head
        for option in self._options:
            fuller += f" {option}" if option not in fuller.split() and _is_new(f"{fuller} {option}") else ""
        company = self._with(guests.split(", ")) if guests else self.guests * with_guests
        company = f" with {company}" if company and _is_new(f"{head} with {company}") else ""
        return ["\n".join((each + company, *setup)) for each in dict.fromkeys((fuller, head))]

    def _with(self, guests: list[str]) -> str:
        """A name takes the address that was given for it. An address for one of the names leaves the others in."""
        before, given = self.guests.removesuffix(" (same address)").split(", "), addresses_in(self.guests)
        filled = [each if "@" in each else address_for(each.strip('"'), guests) or each for each in before]
        if all("@" in each and each in filled and each not in before for each in guests):
            return ", ".join(filled)
        return ", ".join(dict.fromkeys(address_for(each, given) or each for each in guests))

    def with_value(self, value: str) -> Iterator[str]:
        """The line with `value` in place of each of its look-alikes: "make it a 5"."""
        words = [] if self.game else list(re.finditer(r"\w+", self._line.lower()))
        alike = [word for word in words if _shape(word[0]) == _shape(value)]
        if all(word[0] != value for word in alike):
            yield from (self._line[: word.start()] + value + self._line[word.end() :] for word in reversed(alike))


def _is_new(line: str) -> bool:
    found = read_new("new", line.removeprefix("new "))
    return bool(found and isinstance(found.meaning, New))


def _shape(word: str) -> str:
    return re.sub("[a-z]", "a", re.sub("[0-9]", "0", word))
