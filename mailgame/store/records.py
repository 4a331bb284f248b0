"""What the club keeps. These are stored as JSON: a field may be added with a default, but never renamed."""

from enum import IntEnum, StrEnum
from typing import Any

from msgspec import Struct, convert, field, json

from mailgame.core.events import Seat
from mailgame.core.planned import Turn
from mailgame.core.said import Text


class Tally(Struct):
    """What one address has been sent on one day, for the backstops."""

    day: int = 0
    answers: int = 0
    idle_answers: int = 0
    """In a row, to mail with no command."""
    unproven: int = 0
    invited_by: list[int] = []
    invitations: int = 0
    """Sent by this address, to people who have never accepted one from it."""
    turns: int = 0


class Player(Struct):
    id: int
    address: str
    """Empty once the player is forgotten."""
    name: str
    name_chosen: bool = False
    aliases: list[str] = []
    heard_at: float | None = None
    """When a mail was last proven to come from them. None means that the address is unproven."""
    html: bool = True
    updates_all: bool = False
    talks: bool = False
    """Their prose goes to the table without `say`."""
    welcomed: bool = False
    topic: str = ""
    """What their latest mails have left unsettled, as `reading/topic.py` takes it."""
    topic_at: float = 0.0
    topic_in: int | None = None
    quiet: bool = False
    daily: bool = False
    digest_at: float = 0.0
    """When the latest daily mail was written."""
    timezone: str = "UTC"
    away: tuple[float, float] | None = None
    unsubscribed: bool = False
    banned: bool = False
    blocked: list[int] = []
    blocked_as: dict[str, int] = {}
    """By the name or the address that this player gave, which is all that they may be told of each."""
    other_addresses: list[str] = []
    """No aliases, but mail of theirs came from there, or was to. They are erased with the player."""
    hosts: list[int] = []
    """Those whose invitation they have accepted."""
    met: dict[str, list[str]] = {}
    tally: Tally = field(default_factory=Tally)
    home: int | None = None
    """The player whose mailbox they share. Bans, `unsubscribe` and the daily limits are kept there."""
    shares_address: bool = False
    """They have no plus address of their own, so they are found by name."""
    housemates: list[int] = []
    claimed_at: float | None = None
    """When an unproven mail gave their name. Until a proven one bears it out, they are no part of the household."""
    moved_out: list[int] = []
    """Those at this mailbox who have been forgotten, so that a restore does not bring them back."""
    is_labelled: bool = False
    """Their mail has their name in its subject."""
    streak: tuple[int, int] = (0, 0)
    """The last day whose law they solved, and how many days in a row that made."""


class Status(StrEnum):
    FORMING = "forming"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Role(StrEnum):
    PLAYER = "player"
    LEAD = "lead"
    HOST = "host"
    """A host who takes no turns."""
    WATCHER = "watcher"


class Standing(StrEnum):
    INVITED = "invited"
    IN = "in"
    RESIGNED = "resigned"
    OUT = "out"
    """Declined, removed, replaced or no longer watching."""


class Owed(IntEnum):
    """The strongest reason to write to a member."""

    NOTHING = 0
    NEWS = 1
    TURN = 2
    """A new decision, or the end of the game."""


class Plan(Struct):
    turns: tuple[Turn, ...]
    after: int
    """It is for the first of its owner's decisions that is asked under a higher number."""


class Member(Struct):
    """A person or a bot in a match."""

    key: str
    """Names the member for good, and is their secret key until that is replaced."""
    player: int | None
    role: Role = Role.PLAYER
    standing: Standing = Standing.IN
    bot: str | None = None
    """The level of the bot that plays this seat."""
    seat: Seat | None = None
    decision: int = 1
    """Goes up whenever `asked` changes, and with each offer, so that a reply tells what its sender had seen."""
    asked: str | None = None
    misses: int = 0
    updates_all: bool = False
    told: int = 0
    """How many of the match's events have been passed on."""
    owed: Owed = Owed.NOTHING
    news_at: float | None = None
    """When to send what is owed, if it was put off."""
    subject: str = ""
    thread: list[str] = []
    """The Message-IDs of the first and the latest mail."""
    removed: bool = False
    """By the host, before they had a seat."""
    declined: bool = False
    is_asked_back: bool = False
    offers: int = 0
    """How far offers, or a restore, have moved `decision` on since `asked` changed."""
    offered: int = 0
    """The value of `decision` at the latest of all."""
    new_keys: list[str] = []
    """Each replaced the one before, which others had seen."""
    called: str = ""
    """What the host called a guest. Their name in the club is not shown until they accept."""
    listed_as: str = ""
    """The name in the host's list, if it had one. The host's results keep it, whatever the guest is called later."""
    supplied: str = ""
    """The address that the host gave for them. The host is never shown any other."""
    unproven: bool = False
    """They began the game by a mail that anyone could have forged, and have not answered since."""
    free_text: list[str] = []
    """What they typed in their own words, such as a law, so that it can be found and erased."""
    setup_lines: dict[str, str] = {}
    """A guest's own, in a game with no lead. The host's are the match's."""
    away_used: float = 0.0
    held_by: tuple[int, int] | None = None
    """The decision whose clock a held move has paused, and that move's request."""
    explained: dict[str, float] = {}
    """For each kind of delay, the occasion that the others were last told of."""
    restored_under: int = 0
    """The number that `decision` leapt to at the latest restore. A mail with a lower one may have been lost."""
    plans: list[Plan] = []
    """Secret. They are alternatives for the same turn."""
    plans_from: int = 0
    """A plan that was typed under a mail with a lower number was meant for a turn that has been played."""
    skips_digest: bool = False
    """The digest did not arrive, so the next mail goes by itself."""

    @property
    def is_present(self) -> bool:
        return self.standing in (Standing.IN, Standing.INVITED)

    @property
    def asked_under(self) -> int:
        """The number of the first mail that showed the open decision."""
        return self.decision - self.offers

    @property
    def secret_key(self) -> str:
        return self.new_keys[-1] if self.new_keys else self.key

    @property
    def all_keys(self) -> list[str]:
        return [self.key, *self.new_keys]


class Proposal(Struct):
    kind: str
    at: float
    agreed: list[str]
    """Members' keys, the proposer's first."""


class FinalScore(Struct):
    scores: dict[Seat, float] = {}
    winners: list[Seat] = []


class Act(StrEnum):
    START = "start"
    MOVE = "move"
    REFUSED = "refused"
    """A move that the game refused, but remembers."""
    NOTED = "noted"
    """A query that the game remembers."""
    ABSENT = "absent"
    CLOSE = "close"
    SET = "set"
    LATECOMER = "latecomer"
    UNDO = "undo"
    STOP = "stop"


class Logged(Struct, frozen=True, omit_defaults=True):
    """One change of a game's state. It may be secret, so players are told events and never these."""

    act: Act
    seat: Seat | None = None
    text: str = ""
    """A move as its game spells it, the reason for an absence, or an option as `name=value`."""
    details: dict[str, Any] = {}
    """Whatever else it takes to do the same again."""


class Kind(StrEnum):
    PUZZLE = "puzzle"
    TOURNAMENT = "tournament"
    DAILY = "daily"
    """The law of the day: a puzzle for the whole club."""


class Pairing(Struct, omit_defaults=True):
    """One of a contest's games, or a bye."""

    players: list[int]
    game: int | None
    round: int = 1
    scores: list[float] | None = None
    """By player, once it has ended. A puzzle that was not solved has none."""


class Form(Struct, omit_defaults=True):
    """One player's season."""

    points: float = 0.0
    """In tournaments; or how many puzzles they solved."""
    total: int = 0
    """Their scores in those puzzles."""
    played: int = 0
    ignored: int = 0
    """In a row."""


class Contest(Struct):
    """What makes a match an event, which owns games and has no state itself. Times count from its `created_at`."""

    kind: Kind
    host_plays: bool = False
    pairings: list[Pairing] = []
    rounds: int = 1
    dealt: Logged | None = None
    """The step that each table of a puzzle starts with."""
    par: int | None = None
    lasts: int = 0
    closes_after: float | None = None
    wakes_after: float | None = None
    was_reminded: bool = False
    was_extended: bool = False
    host_has_seen: bool = False
    """The players' work, and so may no longer play."""
    is_settled: bool = False
    """Its end has been dealt with."""
    every: int = 0
    edition: int = 1
    late_by: float = 0.0
    """It began so long after its turn in the series."""
    unplayed: int = 0
    """Editions in a row."""
    season: dict[int, Form] = {}
    """By player. For the law of the day, its subscribers."""
    met: list[str] = []
    sequel: int | None = None

    def table_of(self, player: int | None) -> int | None:
        pairings = () if self.kind is Kind.TOURNAMENT else self.pairings
        return next((pairing.game for pairing in pairings if player in pairing.players), None)


class Match(Struct):
    """One game, from `new` to its end."""

    id: int
    game: str
    host: int
    seed: str
    created_at: float
    options: dict[str, str] = {}
    setup_lines: dict[str, str] = {}
    level: str | None = None
    deadline: int = 0
    """In seconds; 0 is none."""
    seats: int = 0
    """How many ordinary seats `join` may fill the game to."""
    code: str = ""
    public: bool = False
    rated: bool = True
    status: Status = Status.FORMING
    members: list[Member] = []
    state: str | None = None
    state_version: int = 0
    steps: int = 0
    """Each step draws on a random generator of its own, seeded from `seed` and this number."""
    events: int = 0
    moves: int = 0
    """How many are in its log."""
    takebacks: list[tuple[Seat, int, str]] = []
    """For `undo`: who moved, and the version and text of the state before."""
    proposal: Proposal | None = None
    outcome: FinalScore | None = None
    has_room: bool = False
    rematch: int | None = None
    ended_at: float | None = None
    bot_moves: int = 0
    """In a row."""
    contest: Contest | None = None
    parent: int | None = None
    """The contest that owns it."""
    veils: bool = False
    """It is a table of a puzzle that is still open, so its end shows the secret only to a solver."""

    @property
    def in_contest(self) -> bool:
        return self.contest is not None or self.parent is not None

    def wake(self, at: float | None) -> None:
        """Set a contest's alarm."""
        if self.contest:
            self.contest.wakes_after = None if at is None else at - self.created_at

    @property
    def is_forming(self) -> bool:
        return self.status is Status.FORMING

    @property
    def running(self) -> bool:
        return self.status in (Status.FORMING, Status.PLAYING)

    @property
    def next_bot(self) -> Member | None:
        return next((member for member in self.members if member.bot and member.asked is not None), None)

    @property
    def attended(self) -> bool:
        """Whether a person has a seat, and so waits while the bots think."""
        return any(member.seat is not None and not member.bot for member in self.members)


class Ask(Struct):
    """A member's open decision and its clock, which starts when the mail that asks has been sent."""

    key: str
    decision: int
    match: int
    player: int
    allowed: float | None
    sent_at: float | None = None
    extra: float = 0.0
    reminded: bool = False
    wake_at: float | None = None


class Rating(Struct):
    id: int
    player: int
    game: str
    mu: float
    sigma: float
    points: int = 0
    played: int = 0
    won: int = 0


class Shown(Struct, frozen=True):
    """One game in a digest."""

    secret_key: str
    decision: int
    news_from: int
    is_seen: bool = True
    """False if it had no room for a position that was new."""

    @property
    def answers(self) -> int:
        """The decision that a reply may answer. Every member has left the first behind."""
        return self.decision if self.is_seen else 1


class Token(Struct):
    """What a key stands for, if not for a seat."""

    id: int
    key: str
    player: int
    at: float


class Digest(Token):
    """A daily mail."""

    seats: dict[str, Shown] = {}
    """Those that its key opens, by their members' keys."""


class Pending(Token):
    """Lines that wait for a word from their player, and can be run once."""

    lines: list[str] = []
    match: int | None = None
    decision: int | None = None
    written_at: float = 0.0
    photos: list[str] = []
    barred: Text = ""
    """Why the lines may not act in a game, even when they are confirmed."""
    done: bool = False


class Request(Pending):
    """The player's own lines, which wait for `confirm`."""

    other_address: str | None = None
    """The new address that sent the lines or, with no lines, the alias that was asked to confirm."""
    moves_in: list[int] = []
    """The games in which the lines would be a move."""


class Offer(Pending):
    """The club's suggestion, which waits for `yes`. Its `decision` numbers the mail that made it."""

    other_options: list[str] = []
    """What was offered after the lines, for "the second one"."""
    talk: str = ""
    """What else the mail had said, to be offered to the table once the lines are settled."""
    is_offer: bool = True

    @property
    def options(self) -> list[str]:
        return [*self.lines, *self.other_options]

    @property
    def is_talk(self) -> bool:
        """It offers to pass words on."""
        return self.lines[0].startswith("say ")


def decode_token(body: str) -> Token:
    """All kinds share a table, and are told apart by their fields."""
    fields = json.decode(body)
    return convert(fields, Digest if fields.get("seats") else Offer if fields.get("is_offer") else Request)
