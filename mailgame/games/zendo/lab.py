"""A state that is being changed by one move, with the events so far, and the steps that several moves share."""

from random import Random
from typing import Any

from msgspec.structs import replace

from mailgame.games import Event, Photo, Seat, Step, Weight
from mailgame.games.zendo.report import lab_report
from mailgame.games.zendo.zendo_state import Draft, Ending, Row, Scientist, Source, Specimen, State, wording


class Lab:
    def __init__(self, state: State, rng: Random) -> None:
        self.state = state
        self.rng = rng
        self.events: list[Event] = []
        self.offers = False

    def step(self) -> Step[State]:
        # Nearly every move learns something of the law, and one rule is easier to trust than a list of exceptions.
        return Step(self.state, tuple(self.events), reveals=True, offers=self.offers)

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def change_scientist(self, seat: Seat, **fields: Any) -> None:
        self.change(scientists=tuple(replace(s, **fields) if s.seat == seat else s for s in self.state.scientists))

    def change_scientists(self, **fields: Any) -> None:
        self.change(scientists=tuple(replace(s, **fields) for s in self.state.scientists))

    def keep_draft(self, seat: Seat, draft: Draft | None) -> None:
        if self.state.is_universe(seat):
            self.change(universe_draft=draft)
        else:
            self.change_scientist(seat, draft=draft)

    def close_offer(self, seat: Seat) -> None:
        """A bare `yes` could now be about something else. The readings can still be had by number."""
        if draft := self.state.draft_of(seat):
            self.keep_draft(seat, replace(draft, is_open=False))

    def change_row(self, number: int, **fields: Any) -> Row:
        self.change(table=tuple(replace(row, **fields) if row.number == number else row for row in self.state.table))
        return self.state.table[number - 1]

    def scientist(self, seat: Seat) -> Scientist:
        scientist = self.state.scientist(seat)
        assert scientist is not None
        return scientist

    def pay(self, seat: Seat, grants: int) -> None:
        if not self.state.options.is_puzzle:
            self.change_scientist(seat, grants=self.scientist(seat).grants + grants)

    def tell(
        self,
        kind: str,
        seat: Seat | None = None,
        *,
        only: Seat | None = None,
        wakes: tuple[Seat, ...] = (),
        wakes_all: bool = False,
        weight: Weight = Weight.NEWS,
        photos: tuple[Photo, ...] = (),
        **data: Any,
    ) -> None:
        visible_to = None if only is None else (only,)
        self.events.append(Event(kind, seat, data, visible_to, wakes, wakes_all, weight, photos))

    def add_row(self, specimen: Specimen, succeeds: bool | None, source: Source, seat: Seat | None) -> Row:
        row = Row(len(self.state.table) + 1, specimen.text, succeeds, source, seat, specimen.photos)
        self.change(table=(*self.state.table, row))
        return row

    def perform(self, specimen: Specimen, source: Source, seat: Seat) -> None:
        """Put an experiment on the table, and mark it unless that is for the universe to do."""
        row = self.add_row(specimen, None, source, seat)
        if source is Source.CONFERENCE and self.state.conference:
            self.change(conference=replace(self.state.conference, row=row.number))
        if law := self.state.secret.law:
            self.mark(row, law.holds(row.experiment))
        else:
            self.tell("submitted", seat, photos=row.photos, **row.data)

    def close_conference(self) -> None:
        conference = self.state.conference
        assert conference is not None
        for seat in self.state.yet_to_conjecture:
            self.close_offer(seat)
        self.perform(conference.specimen, Source.CONFERENCE, conference.organiser)

    def mark(self, row: Row, succeeds: bool) -> Row:
        row = self.change_row(row.number, succeeds=succeeds)
        organiser = () if row.seat is None else (row.seat,)
        conference = self.state.conference
        if conference is None or conference.row != row.number:
            self.tell("marked", row.seat, wakes=organiser, photos=row.photos, **row.data)
            return row
        right = sorted(seat for seat, conjecture in conference.conjectures.items() if conjecture == succeeds)
        wrong = sorted(set(conference.conjectures) - set(right))
        for seat in right:
            self.pay(seat, 1)
        self.change(conference=None)
        joined = tuple(sorted({*organiser, *right, *wrong}))
        self.tell("verdict", row.seat, wakes=joined, photos=row.photos, right=right, wrong=wrong, **row.data)
        return self.change_row(row.number, mistaken=tuple(wrong))

    def end(self, ending: Ending, winner: Seat | None = None) -> None:
        self.change(ending=ending, winner=winner, conference=None)
        secret = self.state.secret
        if ending not in (Ending.SOLVED, Ending.STOPPED):
            self.tell("ended", wakes_all=True, weight=Weight.HEADLINE, why=ending.value, led=self.state.options.led)
        if secret.text:
            self.tell("revealed", wakes_all=True, law=secret.text, wording=wording(secret.text, secret.law))
        if self.state.begun:
            self.tell("report", weight=Weight.ASIDE, **lab_report(self.state))
