"""What a typed line can turn out to be."""

from enum import StrEnum
from typing import Any, TypeAlias

from msgspec import Struct

from mailgame.core.said import Text
from mailgame.core.typed import Typed
from mailgame.games import AnyGame, Level, Setup

CONTESTS = "puzzles and tournaments"
"""The one subject of `help` that is not a game."""


class Verb(StrEnum):
    """The club's commands other than `new`. A comment gives the fields of `Command` that each one fills."""

    HELP = "help"  # text: a game's name, CONTESTS, or empty
    RULES = "rules"  # text: a game's name, or empty
    GAMES = "games"
    OPEN = "open"
    JOIN = "join"  # number; text: the code in lower case, or empty
    WATCH = "watch"  # number
    UNWATCH = "unwatch"  # number, or None
    GAME = "game"  # number
    NAME = "name"  # text, as typed
    FORMAT = "format"  # text: "text" or "html"
    UPDATES = "updates"  # text: "all", "turn", "quiet" or "daily"
    TALK_ON = "talk on"
    TALK_OFF = "talk off"
    TIMEZONE = "timezone"  # text: an IANA name
    ALIAS = "alias"  # people: exactly one
    CONFIRM = "confirm"
    AWAY = "away"  # text: the date as typed, without "until"
    BACK = "back"
    RATINGS = "ratings"  # text: a game's name, or empty
    UNSUBSCRIBE = "unsubscribe"
    BLOCK = "block"  # text: a name or an address
    UNBLOCK = "unblock"  # text: a name or an address
    FORGET = "forget me"
    ACCEPT = "accept"
    DECLINE = "decline"
    YES = "yes"  # a bare yes that no game reads as a move
    NO = "no"
    START = "start"
    BOARD = "board"
    HISTORY = "history"
    HINT = "hint"
    PLAN = "next"  # text: the whole line, in lower case
    PLANS = "plans"
    CANCEL_PLANS = "cancel plans"
    SAY = "say"  # text, as typed
    PASS_ON = "pass it on"
    REMIND = "remind them"
    UNDO = "undo"
    DRAW = "draw"
    AGREE = "agree"
    DISAGREE = "disagree"
    RESIGN = "resign"
    REMATCH = "rematch"  # text: options, as after `new GAME`; people: those after `without`
    INVITE = "invite"  # people
    SKIP = "skip"  # text: a name or an address
    REMOVE = "remove"  # text: a name or an address
    CLOSE = "close"
    SET = "set"  # text: "name=value", in lower case
    END = "end"
    STANDINGS = "standings"  # number, or None
    RESULTS = "results"  # number, or None
    PUZZLE = "puzzle"  # text: "daily", "off" or empty


GRAVE = (Verb.RESIGN, Verb.END, Verb.FORGET, Verb.UNSUBSCRIBE, Verb.CONFIRM, Verb.DECLINE)
"""What cannot be taken back, and so is never read into a question or a signature."""
PAGES = (Verb.HELP, Verb.RULES, Verb.BOARD, Verb.HISTORY, Verb.GAMES, Verb.PLANS, Verb.RATINGS, Verb.REMIND)
"""These only tell, and so cost nothing to be wrong about."""


class Person(Struct, frozen=True):
    address: str
    """In lower case, and safe in a header. Empty where only a name was typed."""
    name: str = ""
    is_housemate: bool = False
    """The club's finding that the name tells this person from others at the address."""
    is_private: bool = False
    """The club has put in the address, which the host may not know."""

    @property
    def quoted_name(self) -> str:
        return '"{}"'.format(self.name.replace('"', "'"))

    def __str__(self) -> str:
        name = self.name if self.name.isalpha() else self.quoted_name
        return f"{name} <{self.address}>" if self.name and self.address else self.address or self.name


class Command(Struct, frozen=True):
    verb: Verb
    text: str = ""
    number: int | None = None
    people: tuple[Person, ...] = ()


class New(Struct, frozen=True):
    """`new`, with its set-up lines. Options that were not typed are None."""

    game: str
    setup: Setup
    guests: tuple[Person, ...] = ()
    lead: Person | None = None
    """From `universe=ADDRESS` and the like."""
    bots: int | None = None
    level: Level | None = None
    deadline: int | None = None
    """In seconds; 0 for `deadline=none`."""
    seats: int | None = None
    public: bool = False
    playing: bool = True
    contest: str = ""
    """`puzzle` or `tournament`, if it is one."""
    every: str = ""
    earlier: tuple[int, ...] = ()
    """From `with game N`."""
    company: str = ""
    """The last word of `with him`, which points at those of the game in hand."""


class SetupLine(Struct, frozen=True):
    """`law: TEXT` or the like, for a game that has not started."""

    keyword: str
    text: str


class Play(Struct, frozen=True):
    """A move. `moves` holds it as read by each table that can read it, by game number."""

    typed: Typed
    moves: dict[int, Any]
    preview: bool = False


class Unclear(Struct, frozen=True):
    """It looks like a command or a move, but is not one. It stops the mail, as any refusal does."""

    reason: Text
    details: tuple[Text, ...] = ()
    suggestions: tuple[str, ...] = ()

    @property
    def reason_id(self) -> str:
        """Empty for a plug-in's plain text."""
        return getattr(self.reason, "id", "")


class Chat(Struct, frozen=True):
    """Prose that is neither a greeting nor a sign-off. It is passed over."""

    suggestions: tuple[str, ...] = ()
    """What it may have meant, the likeliest first."""
    is_long_shot: bool = False
    """More likely it meant none of them."""
    unread: tuple[str, ...] = ()
    """What stood beside a move, to be read again once that has been played."""
    is_for_club: bool = False
    """Its letter is addressed to the server, and not to a player."""


Meaning: TypeAlias = Command | New | SetupLine | Play | Unclear | Chat


class Line(Struct, frozen=True):
    source: str
    """As typed, with wrapped lines joined. Reading it again alone gives the same meaning."""
    meaning: Meaning
    is_understood: bool = False
    """`source` is not as typed, but what a sentence asked for."""
    is_in_passing: bool = False
    """The yes of "Yes, and ...", which is too slight for what cannot be taken back."""


class Table(Struct, frozen=True):
    """A game that a line may be meant for."""

    number: int
    game: AnyGame
    view: Any
    """None until the game starts."""
    setup: Setup | None = None
    """For the lead, until then."""
    before_offer: bool = False
    before_decision: bool = False
    """These two are as in `Typed`."""
    is_over: bool = False
    is_invited: bool = False
    has_proposal: bool = False
    is_alone: bool = False
    """No other person is there to chat to."""
    in_contest: bool = False
    offered: tuple[str, ...] = ()
    """By the mail that is answered."""
    is_questioned: bool = False
    """Besides our offer, a friend's question waits for an answer."""
