"""Whose is each move, in a mail that speaks for several at one address. What is in doubt is only offered."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from mailgame.club import households
from mailgame.club.club import Club
from mailgame.club.orders import Orders
from mailgame.club.trust.credentials import Sender
from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.reading import Chat, Command, Meaning, Play, Unclear, Verb
from mailgame.reading.intents import PAGES
from mailgame.reading.manners import wordings
from mailgame.reading.speakers import ME, US, Share, shares_in
from mailgame.store import Player

_FOR_ANOTHER = (Verb.AWAY, Verb.BACK, Verb.ACCEPT, Verb.PLAN, Verb.UPDATES)
"""Besides moves. "Tom: resign" is more likely a taunt."""
_DOUBT = lazy(r"(?i)\?\n|^probably |\nor ")
_MOST_SHARES, MOST_IN_DOUBT = 60, 6
Read = Callable[..., Orders]
"""Of a player and their text."""


class Relay(NamedTuple):
    first: Player
    rests: dict[str, str]
    """What the first is taken to have typed, in place of each line that speaks for somebody."""
    for_others: tuple[str, ...]
    in_doubt: tuple[tuple[str, ...], ...]
    """These two are as `for_housemates` and `relayed` in `Sender`."""


class _Turn(NamedTuple):
    share: Share
    players: Sequence[Player]
    """It is one of theirs."""
    lines: Sequence[str]
    is_plain: bool


def relay_in(club: Club, sender: Sender, author: Player | None, lines: Sequence[str], read: Read) -> Relay | None:
    """`author` is whoever has said that they wrote it. None if it speaks for nobody else."""
    # A yes is for the offer that it answers, whoever wrote it.
    is_yes = sender.is_asked and read(sender.player, "\n".join(lines), is_asked=True).asks_for(Verb.YES)
    home, writer = _Home(club, sender, read), sender.player if is_yes or not author else author
    shares = shares_in(lines, [each.name for each in home.seated])
    if not (turns := home.turns_in(shares, author, is_for_another=author not in (None, writer))):
        return None

    def left_over(some: Sequence[Share]) -> str:
        left = (each for each in some if all(each is not turn.share for turn in turns))
        return "\n".join(each.own_words if each.is_labelled and "?" in each.text else each.text for each in left)

    def place_of(turn: _Turn) -> int:
        return next(at for at, share in enumerate(shares) if share is turn.share)

    def is_surmised(turn: _Turn) -> bool:
        """Any words but a move or a courtesy may qualify what they lead up to: "I doubt Tom wants 1-5"."""
        before = shares[: place_of(turn)][-1:]
        words = left_over([each for each in before if each.lines == turn.share.lines and each.who != turn.share.who])
        is_open = wordings(words) and not (turn.share.is_labelled or words.endswith(tuple(".!?")))
        return bool(is_open) and not read(writer, words, is_asked=is_yes).commands

    def stands(turn: _Turn) -> bool:
        """It is plain, and no "no wait" follows."""
        below = left_over(shares[place_of(turn) :]).strip()
        is_doubted = not turn.share.is_labelled and _DOUBT.search(f"{turn.share.text}\n{below[:3]}")
        if not turn.is_plain or is_doubted or is_surmised(turn):
            return False
        texts = {"\n".join(turn.lines), turn.share.own_words} if below else ()
        return all(read(turn.players[0], f"{text}\n{below}").commands for text in texts)

    above = read(writer, left_over(shares[: place_of(turns[0])]), is_asked=sender.is_asked and writer is sender.player)
    if not above.commands and (guess := home.guess_in(writer, above)):
        turns.insert(0, _Turn(Share((), ""), [writer], guess, is_plain=False))
    sure = list(takewhile(stands, turns))
    first = sure[0].players[0] if sure and not above.commands else writer
    opening = list(takewhile(lambda turn: turn.players[0] is first, sure))
    others, doubtful = sure[len(opening) :], turns[len(sure) :]
    below = read(first, left_over(shares[place_of(others[0]) :])).commands if others else ()
    if (others and not sender.is_proven) or any(getattr(line.meaning, "verb", None) not in PAGES for line in below):
        raise Refusal(said("home.one_writer"))
    if len(doubtful) > MOST_IN_DOUBT or not (first is writer or read(first, left_over(shares)).only_plays(*PAGES)):
        raise Refusal(said("home.one_writer"))  # Under "Tom: 1-5", whose is `resign`?
    rests: dict[str, str] = {}
    for typed in {share.lines for share in shares if not left_over([share])}:
        pieces = (
            "".join(f"\n{line}\n" for turn in opening if turn.share is each for line in turn.lines) or left_over([each])
            for each in shares
            if each.lines == typed
        )
        rests |= dict.fromkeys(typed, "") | {typed[0]: " ".join(pieces).strip()}
    return Relay(first, rests, tuple(ways[0] for ways in _labelled(others)), tuple(_labelled(doubtful)))


def _labelled(turns: Sequence[_Turn]) -> Iterator[tuple[str, ...]]:
    """The ways to take each line. Their own words come last, and may read better once their turn has come."""
    for turn in turns:
        own_words = [turn.share.own_words] if len(turn.lines) == 1 and turn.share.own_words else []
        for line in turn.lines:
            yield tuple(households.line_for(each, text) for each in turn.players for text in (line, *own_words))


def _is_order(meaning: Meaning) -> bool:
    return isinstance(meaning, Play) or (isinstance(meaning, Command) and meaning.verb in _FOR_ANOTHER)


class _Home:
    def __init__(self, club: Club, sender: Sender, read: Read) -> None:
        self._club, self._addressee, self._read, place = club, sender.player, read, sender.context.place
        seats = [
            (each, club.candidates(each, place and club.place(place.room.match.id, each)))
            for each in club.household(sender.player)
            if not place or place.room.member_of(each)
        ]
        self.seated = [each for each, places in sorted(seats, key=lambda each: [m.seat or 0 for _, m in each[1][:1]])]
        self._awaited = [each for each, places in seats if any(member.asked is not None for _, member in places)]

    def turns_in(self, every: Sequence[Share], author: Player | None, *, is_for_another: bool) -> list[_Turn]:
        """With `is_for_another`, the mail is not taken as its author's, whose own moves must be set apart too."""
        shares, writer = [share for share in every if share.who][:_MOST_SHARES], author or self._addressee
        if not is_for_another and all(share.who == (ME,) for share in shares):
            return []
        named = [self._called(name) for share in shares if share.is_reported or share.has_value for name in share.who]
        unnamed = [each for each in self.seated if each not in named]
        # Whoever writes "Tom says" is not Tom, though the mail that they answer was his.
        writers = [writer] if author or writer in unnamed else unnamed or [writer]
        turns: list[_Turn] = []
        for share in shares:
            for turn in self._turns(share, writers, [each for each in unnamed if each is not author], writer):
                is_led = bool(turns) or self._is_led(writer, every[: every.index(share)])
                before = turns[-1].players[0] if turns else writer if is_led else None
                turns.append(turn._replace(players=self._in_turn(turn.players, before)))
        is_own = any(turn.share.who == (ME,) for turn in turns)
        # "Tom played 1-5" tells of the past, and "Mum says 3" may be the advice of one who is not playing.
        while turns and turns[0].share.who != (ME,) and not any(each in self._awaited for each in turns[0].players):
            share = turns[0].share
            if self._is_led(writer, every[: every.index(share)]):
                break
            if share.is_reported and (self._called(share.who[0]) or is_own):
                turns[0] = turns[0]._replace(is_plain=turns[0].is_plain and (share.is_labelled or not is_own))
                break
            if turns[0].is_plain:
                break
            del turns[0]
        return turns if is_for_another or any(turn.share.who != (ME,) for turn in turns) else []

    def _is_led(self, writer: Player, above: Sequence[Share]) -> bool:
        """By a move of the writer's own."""
        lines = self._read(writer, "\n".join(each.text for each in above)).commands
        return any(isinstance(line.meaning, Play) for line in lines)

    def _in_turn(self, players: Sequence[Player], before: Player | None) -> list[Player]:
        """The likeliest first: whoever sits after the one before, or else has to move."""
        if before is None or before not in self.seated:
            return sorted(players, key=lambda each: each not in self._awaited)
        return sorted(
            players, key=lambda each: (self.seated.index(each) - self.seated.index(before) - 1) % len(self.seated)
        )

    def _called(self, name: str) -> Player | None:
        player = None if name in (ME, US, "") else households.called(self._club, self._addressee, name)
        return player if player in self.seated else None

    def _turns(self, share: Share, writers: list[Player], unnamed: list[Player], writer: Player) -> Iterator[_Turn]:
        """A word such as "Mum" that is nobody's name here may mean anyone else at the table."""
        strangers = unnamed if share.is_reported or share.has_value else []
        groups = [
            writers if name == ME else [known] if (known := self._called(name)) else strangers
            for name in share.who
            if name != US
        ]
        if US in share.who and len(self._awaited) > 1:
            groups = [[each] for each in self._awaited]
        if not (groups := [*filter(None, groups)]):
            return
        lines, is_plain = self._reading(groups[0][0], share)
        if lines and any(group[0] not in self.seated for group in groups):
            raise Refusal(said("home.one_writer"))
        is_move = not "".join(lines).startswith(_FOR_ANOTHER)
        is_plain &= all(self._called(name) or name == US or (name == ME and writers == [writer]) for name in share.who)
        if not is_move:
            groups = [] if US in share.who else groups
        elif len(groups) > 1:  # A move of several is made by those who have one to make.
            due = [group for group in groups if any(each in self._awaited for each in group)]
            groups, is_plain = due or groups[:1], is_plain and due == groups
        yield from (_Turn(share, players, lines, is_plain) for players in groups if lines)

    def _reading(self, player: Player, share: Share) -> tuple[Sequence[str], bool]:
        """Its lines, and whether they are plain. "Tom: your turn" has none."""
        orders, text = self._read(player, share.own_words), share.own_words
        if not orders.only_plays(*_FOR_ANOTHER):
            return (), False
        if any(_is_order(line.meaning) for line in orders.commands):
            is_bare = text in share.text and not any(line.is_understood for line in orders.commands)
            return [line.source for line in orders.commands], share.is_reported or is_bare
        is_garbled = any(isinstance(line.meaning, Unclear) for line in orders.opening) and any(map(str.isdigit, text))
        if is_garbled and share.is_labelled:
            return [text], True  # so that they hear why
        guess = self.guess_in(player, orders, long_shots_too=share.is_reported and player in self._awaited)
        if not guess or guess[0].startswith(_FOR_ANOTHER):
            return guess, False
        # "Tom is at school" is no guess at a word.
        return guess if share.is_reported or share.has_value or " " not in guess[0] else (), False

    def guess_in(self, player: Player, orders: Orders, *, long_shots_too: bool = False) -> Sequence[str]:
        chats = (line.meaning for line in orders.opening if isinstance(line.meaning, Chat))
        guesses = (
            chat.suggestions[0] for chat in chats if chat.suggestions and (long_shots_too or not chat.is_long_shot)
        )
        guess = self._read(player, next(guesses, ""))
        lines = [line for line in (*guess.opening, *guess.later) if not isinstance(line.meaning, Chat)]
        is_wanted = all(_is_order(line.meaning) or isinstance(line.meaning, Unclear) for line in lines)
        return [line.source for line in lines] if is_wanted else ()
