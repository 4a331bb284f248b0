"""What a game of Zendo remembers.

The secrets are the law, each sealed conjecture, each seat's draft, and what a scientist has checked or holds.
"""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from mailgame.core.said import Text, said
from mailgame.games import Level, Photo, Seat
from mailgame.laws import Law

MOST_EXPERIMENTS = 1000
REFUTATION_COST = 3
"""In a puzzle's score."""
UNIVERSE: Seat = 0
"""The seat of a universe who is a person. The computer has none."""


class Options(Struct, frozen=True):
    world: str = "bits"
    level: Level = Level.EASY
    free_order: bool = False
    by_hand: bool = False
    led: bool = False
    """The universe is a person."""
    is_puzzle: bool = False
    """There is one scientist, who needs no grant to publish."""
    is_hosts_law: bool = False
    """In a puzzle, so its `level` says nothing."""


class Specimen(Struct, frozen=True, omit_defaults=True):
    """An experiment, in its world's own spelling."""

    text: str
    photos: tuple[Photo, ...] = ()

    def is_spelt(self, text: str) -> bool:
        return self.text.casefold() == text.casefold()


class Secret(Struct, frozen=True):
    text: str = ""
    """As the universe wrote it. Empty until then."""
    law: Law | None = None
    """None when the universe marks by hand."""
    succeeds: Specimen | None = None
    fails: Specimen | None = None
    """These two are the examples that the universe chose itself."""

    @property
    def examples(self) -> dict[bool, Specimen]:
        """Those that were given, by their mark."""
        return {mark: example for mark, example in ((True, self.succeeds), (False, self.fails)) if example}


class Draft(Struct, frozen=True):
    """A theory or a law that was not read exactly, kept for `yes`, `reading N` and `appeal`."""

    text: str
    readings: tuple[Law, ...]
    publishing: bool
    """It was to be published or sealed, and not only checked."""
    details: tuple[str, ...] = ()
    """The readings as they were shown."""
    likeliest: bool = False
    """The first reading is likelier than any other."""
    is_open: bool = False
    """Nothing has happened since that a bare `yes` or `no` could be about instead."""
    turns: int | None = None
    """The game's count of turns when it was typed."""

    @property
    def takes_yes(self) -> bool:
        return self.likeliest and (self.is_open or not self.publishing)


class Plan(Struct, frozen=True):
    """All that was typed at `new`."""

    options: Options
    secret: Secret
    draft: Draft | None = None
    """The law, if it is only offered. The secret then holds no more than examples."""


class Source(StrEnum):
    EXAMPLE = "example"
    EXPERIMENT = "experiment"
    CONFERENCE = "conference"
    COUNTEREXAMPLE = "counterexample"


class Row(Struct, frozen=True, omit_defaults=True):
    number: int
    experiment: str
    succeeds: bool | None
    """None while it waits for the universe's mark."""
    source: Source = Source.EXPERIMENT
    seat: Seat | None = None
    """Who organised it, or whose theory it refutes."""
    photos: tuple[Photo, ...] = ()
    mistaken: tuple[Seat, ...] = ()
    """Who conjectured otherwise, and is owed a grant should the mark turn out to be a slip."""

    @property
    def fact(self) -> Text:
        return fact(self.experiment, self.succeeds)

    @property
    def data(self) -> dict[str, Any]:
        """For an event."""
        return {"number": self.number, "experiment": self.experiment, "succeeds": self.succeeds}


class Claim(Struct, frozen=True):
    """A theory as typed, and as the server reads it if it can."""

    text: str
    law: Law | None = None


class Fate(StrEnum):
    WAITING = "waiting"
    REFUTED = "refuted"
    RETURNED = "returned"
    CORRECT = "correct"


class Theory(Struct, frozen=True):
    seat: Seat
    claim: Claim
    turn: int | None
    """The turn that its verdict ends, if it was published on one."""
    fate: Fate = Fate.WAITING
    refuted_by: int | None = None


class Scientist(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    bot: bool = False
    grants: int = 0
    active: bool = True
    moves: int = 0
    silent: bool = False
    """Let a turn run out, and has not been heard from since."""
    due: bool = False
    """A bot that may answer a person's move, where there is no turn order."""
    may_publish: bool = False
    """Made the latest experiment, or has published since."""
    draft: Draft | None = None
    held: tuple[Claim, ...] = ()
    holds_pass: bool = False
    """`held` and this were sent before the verdict on the scientist's own experiment, and wait for it."""
    checked: tuple[Law, ...] = ()
    """For `publish that`: the theories that were checked since any other words were sent, the latest first."""


class Conference(Struct, frozen=True):
    organiser: Seat
    specimen: Specimen
    serial: int
    conjectures: dict[Seat, bool] = {}
    excused: tuple[Seat, ...] = ()
    row: int | None = None
    """Set once it has closed, while its experiment waits for a mark."""


class Phase(StrEnum):
    """How far the turn has got."""

    FRESH = "fresh"
    CONFERRED = "conferred"
    DONE = "done"


class Ending(StrEnum):
    SOLVED = "solved"
    UNSOLVED = "unsolved"
    """Every scientist left or gave up."""
    SILENCE = "silence"
    NO_UNIVERSE = "no universe"
    STOPPED = "stopped"


class Record(Struct, frozen=True, kw_only=True):
    """What is public, and so goes from the state into every view as it is."""

    options: Options
    turn: Seat
    table: tuple[Row, ...] = ()
    """Empty until the universe has given all that it must."""
    begun: bool = False
    """An experiment has been organised, so the law can no longer be replaced."""
    theories: tuple[Theory, ...] = ()
    ending: Ending | None = None
    winner: Seat | None = None

    @property
    def marked(self) -> list[Row]:
        return [row for row in self.table if row.succeeds is not None]

    @property
    def unmarked(self) -> list[Row]:
        return [row for row in self.table if row.succeeds is None]

    @property
    def next_theory(self) -> int | None:
        """The index of the theory that is before the universe."""
        return next((index for index, theory in enumerate(self.theories) if theory.fate is Fate.WAITING), None)

    def row_of(self, experiment: str) -> Row | None:
        wanted = experiment.casefold()
        return next((row for row in self.table if row.experiment.casefold() == wanted), None)

    def against(self, law: Law | None) -> Row | None:
        """The first marked row that `law` gets wrong."""
        return next((row for row in self.marked if law.holds(row.experiment) != row.succeeds), None) if law else None


class State(Record, frozen=True, kw_only=True):
    secret: Secret
    scientists: tuple[Scientist, ...]
    turns: int = 0
    phase: Phase = Phase.FRESH
    conference: Conference | None = None
    conferences: int = 0
    universe_misses: int = 0
    universe_left: bool = False
    universe_draft: Draft | None = None
    draft_examples: Secret = Secret()
    """Those that were given for a law that is only offered."""

    def scientist(self, seat: Seat | None) -> Scientist | None:
        return next((scientist for scientist in self.scientists if scientist.seat == seat), None)

    def is_universe(self, seat: Seat | None) -> bool:
        return self.options.led and seat == UNIVERSE

    def draft_of(self, seat: Seat | None) -> Draft | None:
        if scientist := self.scientist(seat):
            return scientist.draft
        return self.universe_draft if self.is_universe(seat) else None

    @property
    def offered_law(self) -> Draft | None:
        draft = self.universe_draft
        return draft if draft and draft.publishing and not self.begun else None

    @property
    def active(self) -> list[Scientist]:
        return [scientist for scientist in self.scientists if scientist.active]

    @property
    def people(self) -> list[Scientist]:
        return [scientist for scientist in self.active if not scientist.bot]

    @property
    def in_turns(self) -> bool:
        return not self.options.free_order and len(self.active) > 1

    @property
    def experiments(self) -> int:
        """How many the scientists have organised, that of an open conference included."""
        performed = sum(row.source in (Source.EXPERIMENT, Source.CONFERENCE) for row in self.table)
        return performed + (self.conference is not None and self.conference.row is None)

    @property
    def yet_to_conjecture(self) -> list[Seat]:
        conference = self.conference
        if conference is None or conference.row is not None:
            return []
        return [
            s.seat for s in self.active if s.seat not in conference.conjectures and s.seat not in conference.excused
        ]

    def can_pay(self, scientist: Scientist) -> bool:
        """Whether they hold a grant, or may earn one at their own conference."""
        may_earn = self.conference is not None and self.conference.organiser == scientist.seat
        return self.options.is_puzzle or scientist.grants > 0 or may_earn

    def has_floor(self, scientist: Scientist) -> bool:
        """Whether this is a time at which they may publish."""
        return not self.in_turns or self.turn == scientist.seat or scientist.may_publish

    def awaits_mark(self, seat: Seat) -> bool:
        if self.conference is not None and self.conference.organiser == seat:
            return True
        return self.options.by_hand and any(row.seat == seat for row in self.unmarked)

    def awaits_verdict(self, seat: Seat) -> bool:
        return self.awaits_mark(seat) or any(t.seat == seat and t.fate is Fate.WAITING for t in self.theories)


def outcome(succeeds: bool | None) -> str:
    """As a keyword."""
    return "succeeds" if succeeds else "fails"


def said_outcome(succeeds: bool | None) -> Text:
    return said("zendo.succeeds" if succeeds else "zendo.fails")


def fact(experiment: str, succeeds: bool | None) -> Text:
    return said("zendo.fact", experiment=experiment, outcome=said_outcome(succeeds))


def mark_word(succeeds: bool | None) -> str:
    return "success" if succeeds else "failure"


def mark_line(row: Row, succeeds: bool | None) -> str:
    """A mark that names its experiment: by number, where that is less to type."""
    return f"{row.experiment if len(row.experiment) <= 20 else f'#{row.number}'} {mark_word(succeeds)}"


def wording(text: str, law: Law | None) -> str:
    """How the server puts a law, if that is not as it was typed."""
    return str(law) if law and str(law) != text else ""
