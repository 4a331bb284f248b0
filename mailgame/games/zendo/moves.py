"""All that can be typed in a game of Zendo."""

from msgspec import Struct

from mailgame.games.zendo.specimens import ANYTHING
from mailgame.games.zendo.zendo_state import Specimen
from mailgame.games.zendo.zendo_view import View
from mailgame.laws import Law


class Move(Struct, frozen=True):
    pass


class Experiment(Move, frozen=True):
    specimen: Specimen
    known: bool = False
    """It was on the table when it was typed, so it does not count towards a mail's limit."""


class Confer(Move, frozen=True):
    specimen: Specimen
    conjecture: bool | None = None


class Verdict(Move, frozen=True):
    """A scientist's conjecture, or the universe's mark."""

    succeeds: bool
    experiment: str | None = None


class Publish(Move, frozen=True):
    text: str
    law: Law | None = None
    """A bot's theory needs no reading."""


class Check(Move, frozen=True):
    text: str
    supersedes: bool = False
    """An offer is open, and a `yes` after this could be about either theory."""


class Reading(Move, frozen=True):
    number: int
    outdated: bool = False
    """It was typed under a mail from before the latest offer."""


class YesOrNo(Move, frozen=True):
    """The answer to an offer."""

    yes: bool
    outdated: bool = False
    may_be_verdict: bool = False


class Appeal(Move, frozen=True):
    outdated: bool = False


class Pass(Move, frozen=True):
    pass


class Spoiler(Move, frozen=True):
    pass


class GiveUp(Move, frozen=True):
    """A bot has run out of ideas. A person types `resign`."""


class Correct(Move, frozen=True):
    pass


class Refute(Move, frozen=True):
    specimen: Specimen
    succeeds: bool


class Unclear(Move, frozen=True):
    question: str


class Remark(Move, frozen=True):
    experiment: str
    succeeds: bool


class SetLaw(Move, frozen=True):
    text: str


class SetExample(Move, frozen=True):
    specimen: Specimen
    succeeds: bool


def spell(move: Move, view: View) -> str | None:
    world = view.options.world
    words = {True: "success", False: "failure", None: ""}
    match move:
        case Experiment(specimen) if world != ANYTHING:
            return f"experiment {specimen.text}"
        case Confer(specimen, conjecture) if world != ANYTHING:
            return f"conference {specimen.text} {words[conjecture]}".strip()
        case Verdict(succeeds, None):
            return words[succeeds]
        case Publish(text):
            return f"publish {text}"
        case Reading(number):
            return f"reading {number}"
        case YesOrNo(yes, may_be_verdict=False):
            return "yes" if yes else "no"
        case Pass():
            return "pass"
    return None
