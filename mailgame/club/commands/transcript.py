"""What became of a mail's lines. The answer is made from it."""

from typing import Any, NamedTuple

from msgspec import Struct

from mailgame.club.post.reply import Reply
from mailgame.club.rooms.room import Room
from mailgame.core.errors import Refusal
from mailgame.core.notice import Block
from mailgame.core.said import Text
from mailgame.store import Player, Request


class Done(NamedTuple):
    line: str
    room: Room | None


class Refused(NamedTuple):
    line: str | None
    """None for the whole mail."""
    refusal: Refusal


class Held(NamedTuple):
    request: Request
    headline: Text
    why: Text


class Suggestion(NamedTuple):
    options: tuple[str, ...]
    """The likeliest first. One may have several lines."""
    question: Text = ""
    is_about_first: bool = False
    """The question is not asked if the first option would be refused."""
    needs_yes: bool = False
    """It is left out if `yes` takes something else."""
    note: Text = ""
    """It stands under the offer."""


class Look(NamedTuple):
    """What a line asked to see of one game."""

    room: Room
    line: str
    blocks: tuple[Block, ...]
    view: Any = None
    """Shown in place of the real one, unless the game has taken more than `steps` by then."""
    steps: int = 0


class Transcript(Struct, frozen=True):
    done: tuple[Done, ...] = ()
    held: Held | None = None
    refused: Refused | None = None
    untried: tuple[str, ...] = ()
    chat: tuple[str, ...] = ()
    is_for_club: bool = False
    is_long_shot: bool = False
    """These two are as in `Chat`."""
    understood: tuple[str, ...] = ()
    """The lines that were read out of sentences."""
    guesses: tuple[str, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    blocks: tuple[Block | Look, ...] = ()
    answers: tuple[Block, ...] = ()
    """To questions that were asked by the way. They follow any offer."""
    subject: Text = ""
    reference: bool = False
    wanted: bool = False
    """These three are as in `Reply`."""
    wants_welcome: bool = False
    """The sender asked, in whatever words, what there is to play."""
    has_accepted: bool = False
    farewell: str = ""
    """The address of someone who is to get no mail after this one."""
    invited: tuple[Player, ...] = ()
    elsewhere: tuple[tuple[str, Reply], ...] = ()
    """Answers for other addresses than the player's own."""

    def preview(self, room: Room | None) -> Any:
        looks = (look for look in reversed(self.blocks) if isinstance(look, Look) and look.view is not None)
        return next((look.view for look in looks if look.room is room and look.steps == look.room.match.steps), None)
