"""The ways in which a law or an experiment is refused. Each costs a player nothing and shows a way forward."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mailgame.core.errors import Refusal

if TYPE_CHECKING:
    from mailgame.laws.law import Law


class LawError(Refusal):
    """`reason` is whole sentences, `details` are lines to show under it, and `suggestions` are wordings that parse."""


class NotUnderstood(LawError):
    """The text could not be read, or is past a limit."""


class Inadmissible(LawError):
    """The text is no law: it depends on something besides the experiment, or it marks all experiments alike."""


class Ambiguous(LawError):
    """The text has several readings. `experiments[i]` is one that `readings[i]` and another reading mark differently.

    Both are empty when the text is too vague to have readings, as in "lots of 1s".
    """

    def __init__(
        self,
        reason: str,
        *,
        readings: Iterable["Law"] = (),
        experiments: Iterable[str] = (),
        details: Iterable[str] = (),
        suggestions: Iterable[str] = (),
    ) -> None:
        super().__init__(reason, details=details, suggestions=suggestions)
        self.readings = tuple(readings)
        self.experiments = tuple(experiments)


class Unsure(Ambiguous):
    """The text was not read exactly. `readings` are one to three laws that it may mean, the likeliest first.

    `ignored[i]` is the typed words that `readings[i]` passes over or respells, with spaces between; it may be empty.
    """

    def __init__(
        self,
        reason: str,
        *,
        readings: Iterable["Law"],
        ignored: Iterable[str],
        experiments: Iterable[str] = (),
        details: Iterable[str] = (),
        suggestions: Iterable[str] = (),
    ) -> None:
        super().__init__(reason, readings=readings, experiments=experiments, details=details, suggestions=suggestions)
        self.ignored = tuple(ignored)


class Unsettled(LawError):
    """Two laws differ on nothing that was tried, but could not be proved the same within the bound on work."""


class BadExperiment(LawError):
    """The text is not an experiment of this world."""
