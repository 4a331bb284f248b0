"""A game of Zendo driven by typed lines, with no club and no mail."""

from random import Random

import msgspec
import pytest

from mailgame.core.notice import Happened, Notice, Scene
from mailgame.games import (
    Event,
    IllegalMove,
    Level,
    Setup,
    Sitter,
    Timing,
    Typed,
    decode_state,
    encode_state,
    load_game,
)
from mailgame.render.renderer import Renderer

GAME = load_game("zendo")
EVEN = "an even number of digits"


class Bench:
    """Seats go by name. Hugh is the universe, if there is one, and a name that starts with Bot is a bot."""

    def __init__(self, *names, lines=None, level=None, led=False, seed=1, met=frozenset(), **options):
        self.game, self.rng, self.level = GAME, Random(seed), level or Level.EASY
        self.plan = GAME.parse_setup(Setup(options, lines or {}, level, led))
        self.names = ["Hugh"] * GAME.seats(self.plan).led + list(names)
        sitters = [Sitter(bot=name.startswith("Bot"), lead=name == "Hugh") for name in self.names]
        self.log = []
        self.opening = self.take(GAME.start(self.plan, sitters, self.rng, met))

    def take(self, step):
        self.state = decode_state(GAME, encode_state(step.state), GAME.state_version)
        self.log += msgspec.json.decode(msgspec.json.encode(step.events), type=list[Event])
        return step

    def seat(self, name):
        return None if name is None else self.names.index(name)

    def view(self, name=None):
        return GAME.view(self.state, self.seat(name))

    def parse(self, name, line, photos=()):
        return GAME.parse(msgspec.structs.replace(Typed.of(line), photos=photos), self.view(name))

    def send(self, name, *lines, photos=()):
        """Play one mail, and return its answer."""
        moves, events = [], []
        for line in lines:
            moves.append(self.parse(name, line, photos))
            assert moves[-1] is not None, f"{line!r} is no move"
            GAME.check_mail(moves, self.view(name))
            try:
                step = GAME.apply(self.state, self.seat(name), moves[-1], self.rng)
            except IllegalMove as refusal:
                self.state = refusal.remember or self.state
                raise
            self.state = step.state
            events += step.events if GAME.timing(moves[-1]) is Timing.QUERY else self.take(step).events
        return self.mail(name, events).text

    def refused(self, name, *lines):
        """The refusal of a mail's last line."""
        with pytest.raises(IllegalMove) as refusal:
            self.send(name, *lines)
        return refusal.value

    def absent(self, name, why):
        return self.take(GAME.absent(self.state, self.seat(name), why, self.rng))

    def administer(self, action):
        return self.take(GAME.administer(self.state, action, self.rng))

    def run_bots(self):
        played = 0
        while bots := [name for name in self.waiting if name.startswith("Bot")]:
            move = GAME.bot(self.view(bots[0]), self.level, self.rng)
            self.take(GAME.apply(self.state, self.seat(bots[0]), move, self.rng))
            played += 1
            assert played < 400, "the bots play on for ever"
        return played

    def earn(self, name, experiment):
        """A conference at which all conjecture rightly."""
        word = "success" if self.state.secret.law.holds(experiment) else "failure"
        answer = self.send(name, f"conference {experiment} {word}")
        for seat in self.state.yet_to_conjecture:
            self.send(self.names[seat], word)
        return answer

    def mail(self, name, events=None, history=False):
        seat, view = self.seat(name), self.view(name)
        seen = tuple(event for event in (self.log if events is None else events) if event.seen_by(seat))
        scene = Scene(12, "zendo", seat, tuple(self.names), view, over=self.result is not None)
        notice = Notice(
            "a@example.org", "Zendo", blocks=(Happened(seen, history),), scene=scene, prompt=GAME.prompt(view)
        )
        return Renderer("games@example.org", True).render(notice, photos=lambda _: b"jpeg")

    @property
    def keys(self):
        return {self.names[seat]: decision.key for seat, decision in GAME.pending(self.state).items()}

    @property
    def waiting(self):
        return list(self.keys)

    @property
    def table(self):
        return [(row["experiment"], row["succeeds"]) for row in GAME.summary(self.view(), self.names)["table"]]

    @property
    def grants(self):
        return GAME.summary(self.view(), self.names)["grants"]

    @property
    def result(self):
        return GAME.result(self.state)


@pytest.fixture
def bench():
    return Bench


@pytest.fixture
def sealed():
    """Hugh's law of the reference game, with these scientists."""

    def make(*names, law=EVEN, **options):
        return Bench(*names or ("Alice", "Bob"), lines={"law": law, "succeeds": "0011", "fails": "010"}, **options)

    return make


@pytest.fixture
def by_hand(sealed):
    return lambda *names, **options: sealed(*names, marking="manual", **options)
