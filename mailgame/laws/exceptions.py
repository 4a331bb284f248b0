"""The ways in which a law or an experiment is refused. Each costs a player nothing and shows a way forward."""

from mailgame.core.errors import Refusal


class LawError(Refusal):
    """`reason` is whole sentences, `details` are lines to show under it, and `suggestions` are wordings that parse."""


class NotUnderstood(LawError):
    """The text could not be read, or is past a limit."""


class Inadmissible(LawError):
    """The text is no law: it depends on something besides the experiment, or it marks all experiments alike."""


class Unsettled(LawError):
    """Two laws differ on nothing that was tried, but could not be proved the same within the bound on work."""


class BadExperiment(LawError):
    """The text is not an experiment of this world. Its `suggestions` are guesses, which may be none either."""
