"""One game played at random and recorded, so that any step of it can be tried again with something changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any

from mailgame.games import AnyGame, Event, IllegalMove, Level, Seat, Setup, Sitter, Step, Typed

MOST_MOVES = 2000
_SEAT_COUNTS = 4
_BOT_SHARE = 0.25
# Where the listed moves are only examples, random play might never win. From this move on, bots play.
_RANDOM_MOVES = 30
_NAMES = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank")


class Nonconformance(AssertionError):
    """A game broke a promise of the Game interface."""


class Dice(Random):
    """A seeded generator that counts its draws, and may get one of them wrong.

    One changed draw gives nearly the same deal, which some seat often cannot tell from the first.
    """

    def __init__(self, seed: str, nudge: int | None = None) -> None:
        super().__init__(seed)
        self.draws = 0
        self._nudge = nudge

    def random(self) -> float:
        return (super().random() + 0.5 * self._is_nudged()) % 1

    def getrandbits(self, bits: int, /) -> int:
        return super().getrandbits(bits) ^ (self._is_nudged() and bits > 0)

    def _is_nudged(self) -> bool:
        self.draws += 1
        return self.draws - 1 == self._nudge


@dataclass(frozen=True)
class Moment:
    """The start, or a move, with the state that it left."""

    number: int
    step: Step[Any]
    draws: int
    seat: Seat | None = None
    move: Any = None

    @property
    def state(self) -> Any:
        return self.step.state


@dataclass
class Playthrough:
    game: AnyGame
    setup: Setup
    seed: int
    sitters: Sequence[Sitter]
    unlisted: Sequence[str]
    samples: int
    moments: list[Moment] = field(default_factory=list)

    @property
    def readers(self) -> list[Seat | None]:
        return [*range(len(self.sitters)), None]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(_NAMES[seat] if seat < len(_NAMES) else f"Player {seat + 1}" for seat in range(len(self.sitters)))

    def sampled(self) -> list[Moment]:
        """The first two moments, the last, and a few from between."""
        between = self.moments[2:-1]
        chosen = Random(self.seed).sample(between, max(min(self.samples - 3, len(between)), 0))
        numbers = {moment.number for moment in (*self.moments[:2], *chosen, self.moments[-1])}
        return [self.moments[number] for number in sorted(numbers)]

    def history(self, moment: Moment, reader: Seat | None) -> list[Event]:
        so_far = self.moments[: moment.number + 1]
        return [event for earlier in so_far for event in earlier.step.events if event.seen_by(reader)]

    def dice(self, number: int, nudge: int | None = None) -> Dice:
        """The chance that moment `number` was handed."""
        return Dice(f"{self.seed} {number}", nudge)

    def start(self, dice: Dice) -> Step[Any]:
        return self.game.start(self.game.parse_setup(self.setup), self.sitters, dice, frozenset())

    def attempt(self, state: Any, seat: Seat, move: Any, dice: Dice) -> Step[Any] | IllegalMove:
        try:
            return self.game.apply(state, seat, move, dice)
        except IllegalMove as refusal:
            return refusal

    def offered(self, state: Any, seat: Seat | None) -> dict[str, Any]:
        """The seat's listed moves and prompt choices, by line."""
        view = self.game.view(state, seat)
        lines = (*self.game.legal_moves(view), *(choice.line for choice in self.game.prompt(view).choices))
        return {line: self.parse(line, view) for line in dict.fromkeys(lines)}

    def parse(self, line: str, view: Any) -> Any:
        move = self.game.parse(Typed.of(line), view)
        require(move is not None, f"{line!r} is offered, but does not parse")
        return move

    @contextmanager
    def at(self, number: int) -> Iterator[None]:
        """Say where any fault within was met."""
        where = f"{self.game.name}, {self.setup}, seed {self.seed}, {len(self.sitters)} seats, after move {number}"
        try:
            yield
        except Nonconformance as fault:
            raise Nonconformance(f"{fault} ({where})") from None
        except Exception as error:
            raise Nonconformance(f"{type(error).__name__}: {error} ({where})") from error


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Nonconformance(fault)


def named(reader: Seat | None) -> str:
    return "the public" if reader is None else f"seat {reader}"


def play(game: AnyGame, setup: Setup, seed: int, *, unlisted: Sequence[str] = (), samples: int = 5) -> Playthrough:
    """Play to the end, with offered moves, out of turn too, and some from the easy bot. It must end.

    `unlisted` are more lines, played now and then where they are legal: free text that no list or bot would offer.
    `samples` is how many moments get the costly checks.
    """
    plan = game.seats(game.parse_setup(setup))
    counts = range(plan.least, plan.most + 1)[:_SEAT_COUNTS]
    sitters = [Sitter(lead=True)] * plan.led + [Sitter()] * counts[seed % len(counts)]
    played = Playthrough(game, setup, seed, sitters, unlisted, samples)
    chooser = Random(seed)
    with played.at(0):
        dice = played.dice(0)
        played.moments.append(Moment(0, played.start(dice), dice.draws))
        has_bots = not plan.why_no_bots
    for number in range(1, MOST_MOVES + 2):
        state = played.moments[-1].state
        with played.at(number - 1):
            pending, result = game.pending(state), game.result(state)
            require(bool(pending) == (result is None), "a game must either wait for a seat or have a result")
            if result:
                require({*result.scores, *result.winners} <= {*range(len(sitters))}, "the result names no real seat")
                break
            require(number <= MOST_MOVES, f"random play has not ended in {MOST_MOVES} moves")
            seat, source, move = _choose(played, chooser, has_bots)
            dice = played.dice(number)
            step = played.attempt(state, seat, move, dice)
            if isinstance(step, IllegalMove):
                raise Nonconformance(f"{source} move {move} is refused: {step}")
            played.moments.append(Moment(number, step, dice.draws, seat, move))
    return played


def _choose(played: Playthrough, chooser: Random, has_bots: bool) -> tuple[Seat, str, Any]:
    game, state = played.game, played.moments[-1].state
    pending, is_late = game.pending(state), len(played.moments) > _RANDOM_MOVES
    seat = chooser.randrange(len(played.sitters))
    if seat not in pending and not is_late and (out_of_turn := played.offered(state, seat)):
        return seat, "the offered", chooser.choice(list(out_of_turn.values()))
    seat = chooser.choice(sorted(pending))
    view = game.view(state, seat)
    lines = game.legal_moves(view)
    require(lines, f"{named(seat)} is waited for, but has no listed move")
    if has_bots and not played.sitters[seat].lead and (is_late or chooser.random() < _BOT_SHARE):
        return seat, "the bot's", game.bot(view, Level.EASY, Random(chooser.random()))
    while True:
        line = chooser.choice([*lines, *played.unlisted])
        if line in lines or _is_legal(played, state, seat, line):
            return seat, "the listed", played.parse(line, view)


def _is_legal(played: Playthrough, state: Any, seat: Seat, line: str) -> bool:
    try:
        move = played.game.parse(Typed.of(line), played.game.view(state, seat))
    except IllegalMove:
        return False
    return move is not None and isinstance(played.attempt(state, seat, move, played.dice(len(played.moments))), Step)
