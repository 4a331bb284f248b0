"""The interface between a game and the club.

A game is pure. It knows nothing of mail, addresses, SQL or the clock, and takes all its chance from the `Random`
that it is handed. States are frozen msgspec Structs, stored as JSON. Templates, pictures, prompts and
bots get a view and never a state, so they cannot leak what a seat may not know.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence, Set
from enum import Enum, StrEnum
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, cast

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from mailgame.core.errors import Refusal
from mailgame.core.events import Event, Seat
from mailgame.core.notice import Choice, Prompt, Usage
from mailgame.core.said import Text, said
from mailgame.core.typed import Typed

Options = TypeVar("Options")
State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")

MOST_SEATS = 40


class IllegalMove(Refusal):
    """A move or a set-up that the rules forbid. The reason names the rule.

    `remember` is a state to keep all the same, for a refusal that a later line may refer to. It counts as an offer.
    """

    def __init__(
        self, reason: Text, *, details: Iterable[Text] = (), suggestions: Iterable[str] = (), remember: object = None
    ) -> None:
        super().__init__(reason, details=details, suggestions=suggestions)
        self.remember = remember


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Option(Struct, frozen=True):
    """An option of `new`, typed as `name=value`."""

    name: str
    meaning: Text
    values: tuple[str, ...] = ()
    """All that it accepts, each of which may also be typed bare. Empty when the game checks the value itself."""
    switch: bool = False
    """Typed as its bare name, and handed over as "yes" or "no"."""
    settable: bool = False
    """The host may `set` it after `new`, so neither the seats nor the set-up lines may depend on it."""
    pattern: str = ""
    """A regular expression for values that may be typed bare, where they are too many to list."""


class Setup(Struct, frozen=True):
    """What was typed at `new`, less the options that every game has."""

    options: dict[str, str] = {}
    """Only names that the game declares, in lower case."""
    lines: dict[str, str] = {}
    """Set-up lines by keyword: `law: TEXT` is `{"law": "TEXT"}`. They are the lead's secrets."""
    level: Level | None = None
    led: bool = False
    """A person was named for the lead role, and may give the set-up lines later, as moves."""


class SeatPlan(Struct, frozen=True):
    """How many ordinary seats a game has, not counting a lead."""

    least: int
    most: int
    bots_when_alone: int = 0
    led: bool = False
    """Seat 0 is a person in the game's `lead_role`."""
    why_no_bots: Text = ""
    """The refusal of `bots=N`, where bots cannot play."""
    why_no_more: Text = ""
    """The refusal of too many players, where another set-up would seat them."""


class Sitter(Struct, frozen=True):
    """Who is in a seat, as far as a game may know."""

    bot: bool = False
    lead: bool = False
    lines: dict[str, str] = {}
    """The set-up lines that they sent. In a game with no `lead_role`, each player may send their own."""


class Timing(Enum):
    DECISION = "decision"
    """Answers the open decision, so it is not played from a mail written before that was asked."""
    ANY_MAIL = "any mail"
    """Stands on its own, under whichever of the game's mails it was typed."""
    QUERY = "query"
    """No move, though the state may note it. Its events go to the sender alone, unlogged, after the end too."""


class Decision(Struct, frozen=True):
    """Something that a seat is asked for. A new `key` brings a mail, a new number and a new clock."""

    key: str
    brief: bool = False
    """It gets a third of the game's deadline."""


class Absence(Enum):
    TIMED_OUT = "timed out"
    SKIPPED = "skipped"
    """By the host."""
    LEFT = "left"
    """Resigned, or was removed."""


class Handover(Enum):
    """What the club does about an absent seat."""

    NOTHING = "nothing"
    BOT = "bot"
    """A bot plays the move; it takes the seat at the second miss, or when the player left."""
    FORFEIT = "forfeit"
    """The other seats win. After a host's `skip`, a bot plays the move instead."""


class Step(Struct, Generic[State], frozen=True):
    state: State
    events: tuple[Event, ...] = ()
    reveals: bool = False
    """It showed or committed something hidden, which rules out `undo` and `preview`."""
    handover: Handover = Handover.NOTHING
    met: tuple[str, ...] = ()
    """Short names for secrets that these players should not be dealt again."""
    offers: bool = False
    """It makes the mover an offer. `Typed.before_offer` then tells the answers to older ones."""


class Close(Struct, frozen=True):
    """The host's `close`: stop waiting for answers that are given all at once."""


class SetOption(Struct, frozen=True):
    name: str
    value: str


class Latecomer(Struct, frozen=True):
    """A new player, who gets the next seat number."""

    seat: Seat


HostAction: TypeAlias = Close | SetOption | Latecomer


class Result(Struct, frozen=True):
    scores: dict[Seat, float]
    """Higher is better. A seat that did not compete is left out."""
    winners: tuple[Seat, ...]
    abandoned: bool = False
    """It stopped without being played out, and is not rated."""


class Attempt(Struct, frozen=True):
    """How far one seat has got with finding the secret."""

    solved: bool
    score: int
    """So far. Among those who solve a puzzle, the lowest wins."""
    columns: dict[str, int]
    """For `results`, under the names in `Game.puzzle_columns`."""
    notes: tuple[Text, ...] = ()
    """More for the host to read, such as refuted theories."""


class Picture(Struct, frozen=True):
    png: bytes
    alt: str
    width: int
    """In CSS pixels. The PNG may hold more, for sharp screens."""


def hint_at(line: str | None) -> Prompt | None:
    return Prompt(said("games.hint", line=line), (Choice(line),)) if line else None


class Game(ABC, Generic[Options, State, Move, View]):
    """Subclass this, and register the class in the entry-point group `mailgame.games`."""

    name: ClassVar[str]
    """As typed after `new`, and as in the entry point."""
    title: ClassVar[str]
    blurb: ClassVar[Text]
    """One sentence for `help` and invitations."""
    usual_level: ClassVar[Level] = Level.MEDIUM
    """What it is played at when `new` names no level."""
    gist: ClassVar[Text] = ""
    """A few words after the title in the welcome, in place of `blurb`: what kind of game, and for how many."""
    resembles: ClassVar[tuple[str, ...]] = ()
    """Better-known games and kinds of game. A newcomer who asks for one is pointed to this."""
    other_names: ClassVar[tuple[str, ...]] = ()
    templates: ClassVar[Path]
    """A folder with `events.txt.j2`, `board.txt.j2` and `rules.txt.j2`, and perhaps `board.html.j2`."""
    usages: ClassVar[tuple[Usage, ...]]
    options: ClassVar[tuple[Option, ...]] = ()
    keywords: ClassVar[frozenset[str]] = frozenset()
    """First words of the game's commands. A move that starts otherwise is bare, and is read more warily."""
    run_on: ClassVar[frozenset[str]] = frozenset()
    """Keywords and set-up keywords whose free text runs on over wrapped lines."""
    setup_keywords: ClassVar[frozenset[str]] = frozenset()
    grave: ClassVar[frozenset[str]] = frozenset()
    """Keywords of moves that stake the game. One that stands in a sentence is offered, and never played at once."""
    phrases: ClassVar[Path | None] = None
    """A TOML file of other words for the parts of moves, as in `grammars/cat_phrases.toml`."""
    role: ClassVar[str] = "player"
    lead_role: ClassVar[str | None] = None
    """The role of whoever sets the secret. `ROLE=ADDRESS` at `new` offers it to someone else."""
    takes_latecomers: ClassVar[bool] = False
    is_team: ClassVar[bool] = False
    """Apart from a lead, the players have no secrets from each other."""
    long_board: ClassVar[bool] = False
    """The board grows with the game, so a mail says what to type before it."""
    puzzle_columns: ClassVar[tuple[str, ...]] = ()
    """What `results` counts. A game that has some can be a puzzle, and writes the three methods for that."""
    told_moves: ClassVar[Mapping[str, str]] = {}
    """For the `if` of a plan: by an event's kind, the move that it tells, to be filled in from its data.

    A condition is matched against the events that its owner may see. A game without secrets needs none.
    """
    spoilers: ClassVar[Mapping[str, Text]] = {}
    """The kinds of event that give the answer away. The archive folds each under these words."""
    puzzle_scoring: ClassVar[Text] = ""
    """A sentence on what a puzzle's score counts."""
    duel_is_led: ClassVar[bool] = False
    """Two ordinary seats would be on one side, so in a tournament one of each pair takes the `lead_role`."""
    state_type: ClassVar[type]
    state_version: ClassVar[int] = 1

    # Setting up

    def fault(self, options: Mapping[str, str]) -> str | None:
        """For the operator: why these options need a plug-in that is missing or broken. Such a match waits."""
        return None

    def parse_setup(self, setup: Setup) -> Options:
        """Read the options at `new`, before anyone is invited, or raise IllegalMove."""
        return cast(Options, setup)

    def seats(self, options: Options) -> SeatPlan:
        return SeatPlan(least=2, most=2, bots_when_alone=1)

    def default_options(self, players: int) -> dict[str, str]:
        """Values for settable options that were not typed, where so many players are expected."""
        return {}

    def describe_setup(self, options: Options, /, lead: bool) -> Sequence[Text | Prompt]:
        """Sentences on how this game is set up, shown before it starts. Only the lead's may hold secrets."""
        return ()

    def answer_setup(self, typed: Typed, setup: Setup) -> tuple[str, str] | None:
        """The set-up keyword and text that the lead means by answering a prompt of `describe_setup`, or IllegalMove."""
        return None

    @abstractmethod
    def start(self, options: Options, /, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[State]:
        """Deal. Seats are in turn order, after any lead. `met` is every earlier `Step.met` of these players.

        It is too late to refuse here, since people have accepted: that is for `parse_setup` and `seats`.
        """

    # Playing

    def fold(self, lines: Sequence[str]) -> Sequence[str]:
        """A mail's raw lines, with each move that is drawn over several put on the first, and the others left empty."""
        return lines

    @abstractmethod
    def parse(self, typed: Typed, view: View) -> Move | None:
        """The move that a line names, legal or not; None if it is no move; IllegalMove if it is a garbled one.

        It is also tried on parts of chat, so it must be quick.
        """

    def spell(self, move: Move, view: View) -> str | None:
        """The one line that the game's log keeps for a move, however it was typed. None keeps it as typed."""
        return next((line for line in self.legal_moves(view) if self.parse(Typed.of(line), view) == move), None)

    def timing(self, move: Move) -> Timing:
        return Timing.DECISION

    def check_mail(self, moves: Sequence[Move], /, view: View) -> None:
        """Raise IllegalMove if the last of `moves` may not follow the others in one mail."""

    def takes_photos(self, view: View) -> bool:
        """Whether to fill `Typed.photos`. Pictures that come with no move are then parsed as an empty line."""
        return False

    @abstractmethod
    def apply(self, state: State, seat: Seat, move: Move, rng: Random) -> Step[State]:
        """What follows, or IllegalMove, out of turn too. A move that is sent early may wait in the state."""

    @abstractmethod
    def pending(self, state: State) -> Mapping[Seat, Decision]:
        """Whom the game waits for. This drives mail, staleness, clocks and bots. Empty only at the end."""

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    def bot(self, view: View, level: Level, rng: Random) -> Move:
        """A legal move for a pending seat, bounded by work and never by time. By default it is a random one."""
        return cast(Move, self.parse(Typed.of(rng.choice(self.legal_moves(view))), view))

    def hint(self, view: View, rng: Random) -> Prompt | None:
        """Help for a pending seat that plays against the computer alone. By default, the move of the `hard` bot."""
        return hint_at(self.spell(self.bot(view, Level.HARD, rng), view))

    def harder(self, setup: Setup) -> Setup | None:
        """What to try after beating the computer. By default, the next level."""
        level = {Level.EASY: Level.MEDIUM, Level.MEDIUM: Level.HARD}.get(setup.level or self.usual_level)
        return replace(setup, level=level) if level else None

    def holds(self, condition: str, view: View) -> bool | None:
        """For the `if` of a plan: whether a condition such as "blue is led" is true. None if it is no condition."""
        return None

    def can_wait(self, move: Move, view: View) -> bool:
        """Whether a move that was refused out of turn may be legal in turn, and is worth offering as a plan."""
        return True

    def why_never(self, move: Move, view: View) -> Text:
        """The rule that a move breaks in every position, if one does. A plan that holds it is refused at once."""
        return ""

    # When play does not go on by itself

    def absent(self, state: State, seat: Seat, why: Absence, rng: Random) -> Step[State]:
        """Deal with a missing player, or ask the club to. The club tells everyone who is missing and why."""
        return Step(state, handover=Handover.FORFEIT)

    def administer(self, state: State, action: HostAction, rng: Random) -> Step[State]:
        raise IllegalMove(said("games.nothing_to_change", title=self.title))

    def stop(self, state: State) -> Step[State]:
        """The club is ending the game early, by a forfeit, a draw or the host's word: reveal every secret."""
        return Step(state)

    def erase(self, state: State, seat: Seat) -> State:
        """The state without the free text of this seat, whose player has left and asked to be forgotten."""
        return state

    def free_text(self, event: Event, state: State, seat: Seat) -> Sequence[str]:
        """The keys under which the event's data may hold free text of this seat's, to be erased likewise."""
        return ()

    def upgrade(self, stored: Any, version: int) -> Any:
        """Turn the plain JSON of a state of `version` into that of `version + 1`."""
        raise NotImplementedError(f"{self.name} cannot upgrade a state of version {version}")

    # As a puzzle, in which many people each have a table of their own with the same secret

    def deal_puzzle(self, options: Options, /, rng: Random, met: Set[str]) -> Step[State]:
        """The step that every table starts from. Its only seat is 0, and any set-up lines give the secret.

        It may raise IllegalMove, since nobody has been invited yet.
        """
        raise NotImplementedError

    def attempt(self, view: View) -> Attempt:
        """For the view's seat, at any time, in an ordinary game too."""
        raise NotImplementedError

    def solution(self, state: State) -> Text:
        """The secret, in a sentence for everyone when the puzzle closes."""
        raise NotImplementedError

    # Showing

    @abstractmethod
    def view(self, state: State, seat: Seat | None) -> View:
        """All that this seat may know, its own number included. None is the public."""

    @property
    def has_secrets(self) -> bool:
        return type(self).redeal is not Game.redeal

    def redeal(self, state: State, seat: Seat | None, rng: Random) -> State:
        """A state with other secrets, which this seat could not tell from `state`. For the secrecy test."""
        return state

    @abstractmethod
    def legal_moves(self, view: View) -> Sequence[str]:
        """The lines that this seat could play now, or examples where they cannot be listed."""

    def terms(self, text: str, view: View) -> Mapping[str, str]:
        """As `phrases`, for words that have to be worked out, such as "the one below it" or "my lowest card".

        `text` is a passage in lower case, with a space between any two words or marks. A stretch of it that is
        given an empty meaning is unclear, and no move beside it is played unasked.
        """
        return {}

    def guess(self, line: str, view: View) -> str | None:
        """The move that a line of chat may have meant. It is only offered."""
        return None

    def prompt(self, view: View) -> Prompt:
        """What this seat can type now. The club adds whom the game waits for."""
        return Prompt(choices=tuple(map(Choice, self.legal_moves(view))), call=said("games.your_turn"))

    def with_news(self, view: View, events: Sequence[Event]) -> View:
        """The view for the board and picture of a mail that tells of these events, so that they can mark them."""
        return view

    def picture(self, view: View, names: Sequence[str]) -> Picture | None:
        """It takes the board's place in HTML. With pictures off, its `alt` is shown and then `board.txt.j2`."""
        return None

    def figure(self, event: Event) -> Picture | None:
        """A picture for an event. In HTML it takes the place of the event's detail that equals its `alt`."""
        return None

    def scores(self, view: View) -> Mapping[Seat, float]:
        """The scores so far."""
        return {}

    def summary(self, view: View, labels: Sequence[str]) -> dict[str, Any]:
        """The `view` field of `mailgame show --json`. `labels` are the seats' addresses."""
        return cast(dict[str, Any], to_builtins(view))


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
