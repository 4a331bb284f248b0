"""What one seat may know."""

from collections.abc import Sequence

from msgspec import Struct

from mailgame import laws
from mailgame.games import Photo, Seat
from mailgame.games.zendo.waiting import pending
from mailgame.games.zendo.zendo_state import (
    MOST_EXPERIMENTS,
    Draft,
    Ending,
    Fate,
    Options,
    Row,
    Secret,
    Specimen,
    State,
    Theory,
)

_LATEST_ROWS = 40
_LATEST_THEORIES = 4
_PICTURE_BYTES, _REPORT_BYTES = 26_000, 9_000


class Colleague(Struct, frozen=True):
    seat: Seat
    grants: int
    active: bool
    bot: bool


class Meeting(Struct, frozen=True):
    """A conference, without the others' conjectures."""

    organiser: Seat
    specimen: Specimen
    waiting_for: tuple[Seat, ...]
    own_conjecture: bool | None


class View(Struct, frozen=True):
    seat: Seat | None
    options: Options
    is_universe: bool
    table: tuple[Row, ...]
    scientists: tuple[Colleague, ...]
    conference: Meeting | None
    theories: tuple[Theory, ...]
    in_turns: bool
    turn: Seat
    begun: bool
    ending: Ending | None
    winner: Seat | None
    asked: str
    """The kind of decision that is open for this seat: law, judge, conjecture, turn, publish, experiment or none."""
    may_experiment: bool
    may_publish: bool
    draft: Draft | None
    checked: tuple[laws.Law, ...]
    """These two are this seat's own."""
    secret: Secret | None
    """For the universe, and for all at the end."""
    new: frozenset[int] = frozenset()
    """The numbers of the rows that the mail in hand tells of."""

    @property
    def grants(self) -> int:
        return next((colleague.grants for colleague in self.scientists if colleague.seat == self.seat), 0)

    @property
    def is_lone(self) -> bool:
        return sum(colleague.active for colleague in self.scientists) == 1

    @property
    def marked(self) -> list[Row]:
        return [row for row in self.table if row.succeeds is not None]

    @property
    def unmarked(self) -> list[Row]:
        return [row for row in self.table if row.succeeds is None]

    @property
    def theory_to_judge(self) -> Theory | None:
        return next((theory for theory in self.theories if theory.fate is Fate.WAITING), None)

    @property
    def offered_law(self) -> Draft | None:
        return self.draft if self.is_universe and self.draft and self.draft.publishing and not self.begun else None

    @property
    def wants_verdict(self) -> bool:
        return bool(self.unmarked) if self.is_universe else self.asked == "conjecture"

    @property
    def photos(self) -> list[Photo]:
        photos = [photo for row in self.table for photo in row.photos]
        if self.conference:
            photos += self.conference.specimen.photos
        if self.secret:
            photos += [photo for shown in (self.secret.succeeds, self.secret.fails) if shown for photo in shown.photos]
        return photos

    def latest(self, count: int = _LATEST_ROWS) -> tuple[Row, ...]:
        """The rows that a mail has room for: the two examples, and the newest of the rest."""
        return self.table if len(self.table) <= count else self.table[:2] + self.table[2 - count :]

    def pictured(self) -> tuple[Row, ...]:
        """Of those, the ones that a picture has room for. The last mail also holds the report's."""
        rows, room = self.latest(), _PICTURE_BYTES - (_REPORT_BYTES if self.ending else 0)
        while _bytes_drawn(rows, laws.world(self.options.world)) > room:
            rows = rows[:2] + rows[3:]
        return rows

    @staticmethod
    def columns(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
        """Those that succeed and those that fail, the newest first."""
        newest = rows[::-1]
        return [row for row in newest if row.succeeds], [row for row in newest if row.succeeds is False]

    def refuted(self) -> list[Theory]:
        """The latest few."""
        return [theory for theory in self.theories if theory.refuted_by is not None][-_LATEST_THEORIES:]


def _bytes_drawn(rows: Sequence[Row], world: laws.World) -> int:
    """Near enough: a line of the picture takes 770 bytes, besides its pieces."""
    pieces = sum(world.length(row.experiment) for row in rows)
    return 770 * max(map(len, View.columns(rows))) + world.piece_bytes * pieces


def view_of(state: State, seat: Seat | None) -> View:
    decision = pending(state).get(seat) if seat is not None else None
    asked = decision.key.partition(":")[0] if decision else "none"
    me = state.scientist(seat)
    playing = me is not None and me.active and bool(state.table) and not state.ending
    conference = state.conference
    meeting = None
    if conference:
        own = None if seat is None else conference.conjectures.get(seat)
        meeting = Meeting(conference.organiser, conference.specimen, tuple(state.yet_to_conjecture), own)
    return View(
        seat=seat,
        options=state.options,
        is_universe=state.is_universe(seat),
        table=state.table,
        scientists=tuple(Colleague(s.seat, s.grants, s.active, s.bot) for s in state.scientists),
        conference=meeting,
        theories=state.theories,
        in_turns=state.in_turns,
        turn=state.turn,
        begun=state.begun,
        ending=state.ending,
        winner=state.winner,
        asked=asked,
        may_experiment=playing and (asked == "turn" or not state.in_turns) and state.experiments < MOST_EXPERIMENTS,
        may_publish=playing
        and me is not None
        and (me.grants > 0 or state.options.is_puzzle)
        and (not state.in_turns or state.turn == seat or me.may_publish),
        draft=None if state.ending else state.draft_of(seat),
        checked=me.checked if me else (),
        secret=state.secret if state.ending or state.is_universe(seat) else None,
    )
