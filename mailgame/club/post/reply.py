"""What one mail says of its own accord. In a game's thread, `notices` sets it around the news and the position."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from mailgame.core.marks import Ticket
from mailgame.core.notice import Block, Headline, Paragraph
from mailgame.core.said import Text


class Reply(Struct, frozen=True):
    blocks: tuple[Block, ...] = ()
    subject: Text = ""
    """For a mail outside any game's thread."""
    reference: bool = False
    """It is something to read, such as the rules, and needs no board under it."""
    wanted: bool = False
    """The reader asked to see the position."""
    ticket: Ticket | None = None
    """Outside a game's thread: the key of the request, offer or digest that it makes."""
    offered_under: int | None = None
    """It makes an offer in a game's thread, and bears this number in place of the member's decision."""
    problem: tuple[Block, ...] = ()
    """A refusal, which stands above the news."""
    passed_over: tuple[Block, ...] = ()
    """What was taken for chat, which stands last."""
    preview: Any = None
    """A view to show in place of the real one."""

    def plus(self, *blocks: Block) -> Self:
        return replace(self, blocks=(*self.blocks, *blocks))


def page(subject: Text, headline: Text, text: Text) -> Reply:
    return Reply((Headline(headline), Paragraph(text)), subject, reference=True)
