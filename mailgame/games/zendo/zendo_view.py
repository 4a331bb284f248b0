"""What one seat may know, and whom the game waits for."""

from collections.abc import Sequence

from msgspec import Struct

from mailgame import laws
from mailgame.games import Decision, Photo, Seat
from mailgame.games.zendo.zendo_state import (
    MOST_EXPERIMENTS,
    UNIVERSE,
    Draft,
    Phase,
    Record,
    Row,
    Scientist,
    Secret,
    Specimen,
    State,
    Theory,
)

_LATEST_ROWS = 40
_LATEST_THEORIES = 4
_PICTURE_BYTES, _REPORT_BYTES = 26_000, 9_000


class Meeting(Struct, frozen=True):
    """A conference, without the others' conjectures."""

    specimen: Specimen
    waiting_for: tuple[Seat, ...]
    own_conjecture: bool | None


class View(Record, frozen=True, kw_only=True):
    seat: Seat | None
    is_universe: bool
    scientists: tuple[Scientist, ...]
    """Only their grants, and whether they are bots and still play."""
    conference: Meeting | None
    in_turns: bool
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
    def theory_to_judge(self) -> Theory | None:
        return None if self.next_theory is None else self.theories[self.next_theory]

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
            photos += [photo for shown in self.secret.examples.values() for photo in shown.photos]
        return photos

    @property
    def taken(self) -> set[str]:
        """The experiments that are no longer new, without their capitals."""
        called = [self.conference.specimen.text] if self.conference else []
        return {text.casefold() for text in (*called, *(row.experiment for row in self.table))}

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
    me, conference, meeting = state.scientist(seat), state.conference, None
    playing = me is not None and me.active and bool(state.table) and not state.ending
    may_pay = me is not None and (me.grants > 0 or state.options.is_puzzle) and state.has_floor(me)
    if conference:
        own = None if seat is None else conference.conjectures.get(seat)
        meeting = Meeting(conference.specimen, tuple(state.yet_to_conjecture), own)
    return View(
        **{name: getattr(state, name) for name in Record.__struct_fields__},
        seat=seat,
        is_universe=state.is_universe(seat),
        scientists=tuple(Scientist(s.seat, s.bot, s.grants, s.active) for s in state.scientists),
        conference=meeting,
        in_turns=state.in_turns,
        asked=asked,
        may_experiment=playing and (asked == "turn" or not state.in_turns) and state.experiments < MOST_EXPERIMENTS,
        may_publish=playing and may_pay,
        draft=None if state.ending else state.draft_of(seat),
        checked=me.checked if me else (),
        secret=state.secret if state.ending or state.is_universe(seat) else None,
    )


def pending(state: State) -> dict[Seat, Decision]:
    """A key changes only when something new is asked, since each change costs a mail."""
    if state.ending:
        return {}
    if not state.table:
        return {UNIVERSE: Decision(f"law:{state.universe_misses}")}
    asked = _asked_to_play(state)
    if state.conference:
        asked |= dict.fromkeys(state.yet_to_conjecture, Decision(f"conjecture:{state.conference.serial}", brief=True))
    unmarked, theory = state.unmarked, state.next_theory
    if unmarked or theory is not None:
        asked[UNIVERSE] = Decision(f"judge:{unmarked[0].number if unmarked else None}:{theory}:{state.universe_misses}")
    return dict(sorted(asked.items()))


def _asked_to_play(state: State) -> dict[Seat, Decision]:
    if state.in_turns:
        if state.awaits_verdict(state.turn):
            return {}
        deciding = state.phase is Phase.CONFERRED
        return {state.turn: Decision(f"{'publish' if deciding else 'turn'}:{state.turns}", brief=deciding)}
    bots_alone = not state.people
    return {
        scientist.seat: Decision(f"experiment:{scientist.moves}")
        for scientist in state.active
        if not state.awaits_verdict(scientist.seat)
        and ((scientist.due or bots_alone) if scientist.bot else not scientist.silent)
    }
