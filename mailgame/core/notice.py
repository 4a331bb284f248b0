"""What the server has to say to one person, before it is laid out as a mail. Every string is plain text."""

from enum import Enum
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from mailgame.core.events import Event, Seat
from mailgame.core.marks import Ticket
from mailgame.core.said import Text


class Choice(Struct, frozen=True):
    """A line that can be mailed as it stands. It becomes a button."""

    line: str
    note: Text = ""
    """What it would do, where the line does not say: "declares you void in blue"."""
    hue: Literal["", "red", "blue", "yellow", "green", "purple", "orange", "slate"] = ""
    """The button's colour, where the move has one."""


class Usage(Struct, frozen=True):
    """A form of command, such as `publish THEORY`, and what it does."""

    form: str
    meaning: Text


class Prompt(Struct, frozen=True):
    """What to type next."""

    text: Text = ""
    choices: tuple[Choice, ...] = ()
    usages: tuple[Usage, ...] = ()
    call: Text = ""
    """A few words for the opening line, when the reader must act: "Your turn."."""


class Tone(Enum):
    PLAIN = "plain"
    PROBLEM = "problem"
    ASIDE = "aside"


class Paragraph(Struct, frozen=True):
    text: Text
    tone: Tone = Tone.PLAIN
    link: str = ""
    """A web address of the operator's, shown after the text."""


class Rank(Enum):
    ABOVE_NEWS = "above news"
    BELOW_NEWS = "below news"
    LAST_RESORT = "last resort"
    """It is left out unless it opens the mail."""


class Headline(Struct, frozen=True):
    """A sentence that may open the mail. The first of the highest rank does, and the others are paragraphs."""

    text: Text
    rank: Rank = Rank.ABOVE_NEWS


class Listing(Struct, frozen=True):
    """Short rows under a title, each of one or more cells."""

    title: Text
    rows: tuple[tuple[Text, ...], ...]


class Happened(Struct, frozen=True):
    """Events that the reader may see, oldest first."""

    events: tuple[Event, ...]
    history: bool = False


class Rules(Struct, frozen=True):
    """A game's `rules.txt.j2`."""

    game: str


class Columns(Struct, frozen=True):
    """Lines that are set in type of one width."""

    lines: tuple[str, ...]


class Figure(Struct, frozen=True):
    png: bytes
    alt: Text
    width: int


class Spreadsheet(Struct, frozen=True):
    """A CSV file, which is attached."""

    name: str
    data: bytes


Block: TypeAlias = Headline | Paragraph | Listing | Happened | Rules | Prompt | Columns | Figure | Spreadsheet


class Scene(Struct, frozen=True):
    """The game that a notice is about, as its reader may see it."""

    number: int
    game: str
    seat: Seat | None = None
    names: tuple[str, ...] = ()
    """By seat."""
    view: Any = None
    """None when no board is to be shown."""
    over: bool = False
    stored: tuple[str, int] | None = None
    """The state that `view` is of, as JSON, and its version. With it, the picture can wait until the mail leaves."""


class Notice(Struct, frozen=True):
    """Laid out as: the opening line, `blocks`, the scene's board and `prompt`, `footnotes`, the closing line."""

    to: str
    subject: Text
    """Without the key, which is added from `ticket`."""
    headline: Text = ""
    """The opening line. When empty, a `Headline` or the heaviest event in `blocks` gives it."""
    blocks: tuple[Block, ...] = ()
    scene: Scene | None = None
    prompt: Prompt | None = None
    footnotes: tuple[Text, ...] = ()
    ticket: Ticket | None = None
    html: bool = True
    """False for a player who asked for `format text`: no HTML part and no drawn pictures."""
    without_links: bool = False
    """It answers a mail that anyone could have forged, and so must not pass that mail's web addresses on."""
    parts: "tuple[Notice, ...]" = ()
    """The games of a digest, which follow `blocks`. Each one's buttons answer with its own ticket."""
