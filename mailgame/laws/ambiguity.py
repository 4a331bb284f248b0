"""The refusals that carry the laws that a text may mean."""

from collections.abc import Iterable
from typing import Any

from mailgame.core.said import Text
from mailgame.laws.exceptions import LawError
from mailgame.laws.law import Law


class Ambiguous(LawError):
    """The text has several readings. `experiments[i]` is one that `readings[i]` and another reading mark differently.

    Both are empty when the text is too vague to have readings, as in "lots of 1s".
    """

    def __init__(
        self,
        reason: Text,
        *,
        readings: Iterable[Law] = (),
        experiments: Iterable[str] = (),
        details: Iterable[Text] = (),
        suggestions: Iterable[str] = (),
    ) -> None:
        super().__init__(reason, details=details, suggestions=suggestions)
        self.readings = tuple(readings)
        self.experiments = tuple(experiments)


class Unsure(Ambiguous):
    """The text was not read exactly. `readings` are one to three laws that it may mean, the likeliest first.

    `ignored[i]` is the typed words that `readings[i]` passes over or respells, with spaces between; it may be empty.
    """

    def __init__(self, reason: Text, *, ignored: Iterable[str], **rest: Any) -> None:
        super().__init__(reason, **rest)
        self.ignored = tuple(ignored)
