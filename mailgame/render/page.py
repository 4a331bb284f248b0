"""A mail's content, worded and in order. `mail.txt.j2` and `mail.html.j2` show each section by its `kind`."""

from typing import ClassVar, TypeAlias

from markupsafe import Markup
from msgspec import Struct, json

from mailgame.core.events import Event, Photo
from mailgame.core.notice import Scene, Usage
from mailgame.games import Picture
from mailgame.mail.composer import Outgoing


class _Section(Struct, frozen=True, tag=True, omit_defaults=True):
    """It is stored under its class's name."""


class Heading(_Section, frozen=True):
    kind: ClassVar[str] = "heading"
    text: str


class Prose(_Section, frozen=True):
    kind: ClassVar[str] = "prose"
    text: str
    tone: str = "plain"
    link: str = ""


class Item(Struct, frozen=True, omit_defaults=True):
    text: str
    details: tuple[str, ...] = ()
    photos: tuple[Photo, ...] = ()
    figure: Picture | None = None


class Items(_Section, frozen=True):
    kind: ClassVar[str] = "items"
    rows: tuple[Item, ...]
    keeps_latest: bool = False


class Table(_Section, frozen=True):
    kind: ClassVar[str] = "table"
    rows: tuple[tuple[str, ...], ...]


class Fixed(_Section, frozen=True):
    """Lines to be shown as they are."""

    kind: ClassVar[str] = "fixed"
    rows: tuple[str, ...]


class Pose(Struct, frozen=True):
    """What a board's picture and HTML will be made from. Its scene has a stored state, and no view."""

    scene: Scene
    news: tuple[Event, ...]


class Board(_Section, frozen=True):
    kind: ClassVar[str] = "board"
    rows: tuple[str, ...]
    html: Markup | None = None
    """All of the board or, with a picture, what that does not show."""
    picture: Picture | None = None
    pose: Pose | None = None


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    link: str
    hue: str = ""


class Buttons(Struct, frozen=True):
    """Choices that share a note."""

    buttons: tuple[Button, ...]
    note: str
    stem: str = ""
    """A first word that all their lines share, and that their labels leave out."""


class Ask(_Section, frozen=True):
    kind: ClassVar[str] = "ask"
    text: str
    rows: tuple[Buttons, ...]
    usages: tuple[Usage, ...]
    urgent: bool


Section: TypeAlias = Heading | Prose | Items | Table | Fixed | Board | Ask


class Page(Struct, frozen=True):
    mark: str
    headline: str
    call: str
    sections: tuple[Section, ...]
    footnotes: tuple[str, ...]
    ids: tuple[str, ...]


class Draft(Struct, frozen=True):
    """All that a mail is made from. It waits in the outbox, so a later version must be able to read it."""

    envelope: Outgoing
    page: Page
    keywords: str
    """Those of its games, with spaces between. No line may read as a move of theirs."""
    html: bool
    without_links: bool
    has_history: bool

    def stored(self) -> bytes:
        return json.encode(self, enc_hook=str)

    @classmethod
    def read(cls, stored: bytes) -> "Draft":
        return json.decode(stored, type=cls, dec_hook=lambda markup, text: markup(text))
