"""The answer to someone who has yet to choose a game: what there is, for what and for whom they asked."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from mailgame.club.club import Club
from mailgame.club.households import plain_address
from mailgame.club.trust.credentials import Sender
from mailgame.core.errors import Refusal
from mailgame.core.marks import is_own_address
from mailgame.core.notice import Block, Choice, Headline, Paragraph, Prompt
from mailgame.core.patterns import lazy
from mailgame.core.said import Text, said
from mailgame.games import AnyGame, Setup, available_games
from mailgame.mail.letter import Letter
from mailgame.reading import titles
from mailgame.reading.people import addresses_in, without_addresses
from mailgame.reading.small_words import any_of, has_small_words

_SIGN_OFF = lazy(rf"(?im)\n(?:--+|_+|(?:\w+ ){{0,2}}{any_of('thanks', 'farewells')}[,.!]?) *$")
_WANTS_MORE = lazy(r"(?i)\?|\b(?:others?|another|different|else|next|new|more|games|instead|try|what|which|help)\b")
_LONGEST_READ = 2000
# The answer may go to someone who never wrote, and each address stands in it once for every game.
_MOST_FRIENDS = 4


class Enquiry(Struct, frozen=True):
    absent: str = ""
    """A well-known game that was asked for, and is not here."""
    nearest: Sequence[AnyGame] = ()
    friends: Sequence[str] = ()
    text: str = ""
    """What was typed, above any sign-off."""

    @property
    def is_farewell(self) -> bool:
        """It shows no wish to hear what else there is."""
        return not (self.absent or self.nearest or self.friends or _WANTS_MORE.search(self.text))


def enquiry_in(club: Club, letter: Letter, sender: Sender) -> Enquiry:
    lines = letter.typed.split("\n")
    typed = _SIGN_OFF.split("\n".join(lines[: len(lines) - letter.trailer])[:_LONGEST_READ])[0]
    absent, nearest = titles.wished_for(typed if letter.is_reply else f"{letter.subject[:200]}\n{typed}")
    # An address that stands in no sentence is likelier to be part of a signature.
    sentences = [line for line in typed.lower().split("\n") if has_small_words(without_addresses(line))]
    own = {plain_address(each) for each in (sender.address, sender.player.address, *sender.player.aliases)}
    friends = [
        each
        for each in dict.fromkeys([*sender.others, *addresses_in(" ".join(sentences))])
        if plain_address(each) not in own and club.allows(each) and not is_own_address(each, club.config.address)
    ]
    return Enquiry(absent, nearest, friends if len(friends) <= _MOST_FRIENDS else (), typed)


def not_here(enquiry: Enquiry) -> Text:
    return said("help.not_here", game=enquiry.absent, nearest=[game.title for game in enquiry.nearest])


def welcome(greeting: Text, enquiry: Enquiry) -> list[Block]:
    blocks: list[Block] = [Headline(not_here(enquiry))] if enquiry.absent else []
    return [*blocks, Headline(greeting), *menu(enquiry)]


def menu(enquiry: Enquiry) -> list[Block]:
    games = list(dict.fromkeys([*enquiry.nearest, *available_games()]))
    friends = enquiry.friends
    shared = [game for game in games if friends and _has_seats(game, len(friends) + 1)]
    company = f" with {', '.join(friends)}" if shared else ""
    choices = tuple(
        Choice(f"new {game.name}{company}", said("help.gist", title=game.title, gist=game.gist or game.blurb))
        for game in shared or games
    )
    offered = [game.name for game in shared or games]
    begin = [game.name for game in enquiry.nearest if game.name in offered]
    advice = said("help.where_to_begin", suiting=begin, games=offered, is_said=bool(enquiry.absent and begin))
    others = [game.name for game in games if game.name not in offered]
    return [
        Prompt(said("help.the_menu", inviting=len(friends) if shared else 0, advice=advice), choices),
        Paragraph(said("help.other_company", inviting=bool(shared), too_small=others)),
    ]


def _has_seats(game: AnyGame, people: int) -> bool:
    with suppress(Refusal):
        plan = game.seats(game.parse_setup(Setup()))
        return plan.least <= people <= plan.most
    return False
