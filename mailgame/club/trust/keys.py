"""A key opens one seat or token, while it is fresh and secret: finding a mail's, and replacing one that others saw."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from mailgame.club.club import Club
from mailgame.club.formatting import few
from mailgame.club.rooms.room import Place
from mailgame.core import marks
from mailgame.core.durations import DAY
from mailgame.core.marks import Ticket
from mailgame.core.notice import Paragraph, Tone
from mailgame.core.said import said
from mailgame.mail.letter import Letter
from mailgame.store import Player, Request, Role, Work
from mailgame.store.records import Digest, Pending

KEY_LIFE = 30 * DAY
"""From the end of its game."""
PENDING_LIFE = 7 * DAY


class Keys(Struct, frozen=True):
    """What the first good key in a mail belongs to."""

    owner: Player | None = None
    seat: Place | None = None
    pending: Pending | None = None
    """A request, or an offer that was made outside any game."""
    is_open: bool = False
    """That can still be taken up."""
    decision: int | None = None
    digest: Digest | None = None
    digested: tuple[Place, ...] = ()
    """The seats that a digest's key still opens."""
    wrong: bool = False
    """It has a key, but none that is known."""
    former: "Keys | None" = None
    """It has only a key that has lapsed or been replaced. That proves nothing, but says what the mail answers."""

    @property
    def seats(self) -> tuple[Place, ...]:
        return (self.seat,) if self.seat else self.digested

    @property
    def request(self) -> Request | None:
        return self.pending if isinstance(self.pending, Request) else None


def find_keys(club: Club, letter: Letter, our_addresses: Sequence[str]) -> Keys:
    # The subject leads, as it is the one that the player can see. Older References give a key but no decision,
    # since they name mails before the one that was answered.
    older = filter(None, map(marks.ticket_in_message_id, letter.references[1:]))
    found = [
        marks.ticket_in_subject(letter.subject),
        *map(marks.ticket_in_address, our_addresses),
        *map(marks.ticket_in_message_id, letter.references[:1]),
        *(Ticket(ticket.key) for ticket in older),
    ]
    tickets, former = [ticket for ticket in found if ticket], None
    for key in list(dict.fromkeys(ticket.key for ticket in tickets))[:10]:
        seat = club.seat_with(key)
        token = None if seat else club.work.token(key)
        owner = club.work.players.get((seat.member.player or 0) if seat else token.player if token else 0)
        if not (owner and owner.address):
            continue
        if isinstance(token, Digest):
            return Keys(owner, digest=token, digested=tuple(_seats_in(club, token)))
        if isinstance(token, Pending):
            return Keys(owner, pending=token, is_open=is_open(club.work, token))
        numbers = (ticket.decision for ticket in tickets if ticket.key == key and ticket.decision is not None)
        keys = Keys(owner, seat, decision=next(numbers, None))
        if seat and _opens(key, seat, club.now):
            return keys
        former = former or keys
    return Keys(wrong=bool(tickets) and not former, former=former)


def _seats_in(club: Club, digest: Digest) -> Iterator[Place]:
    for shown in digest.seats.values():
        if (seat := club.seat_with(shown.secret_key)) and _opens(shown.secret_key, seat, club.now):
            yield seat


def _opens(key: str, seat: Place, now: float) -> bool:
    ended_at = seat.room.match.ended_at
    return key == seat.member.secret_key and (ended_at is None or now < ended_at + KEY_LIFE)


def is_open(work: Work, pending: Pending) -> bool:
    """Time that the server was down does not count: a `confirm` may have been waiting for it."""
    return not pending.done and pending.at >= work.uptime_ago(PENDING_LIFE)


def open_requests(work: Work, player: Player) -> list[Request]:
    return [request for request in work.tokens_of(player, Request) if is_open(work, request)]


def replace_if_seen(keys: Keys, seen_by: Sequence[str]) -> list[Paragraph]:
    """A reply carries its key, and quotes all that its sender was shown, to everyone that it goes to."""
    if seen_by and keys.seats:
        secrets = said("trust.seen_hand")
        for room, member in keys.seats:
            member.new_keys.append(marks.new_key())
            room.owe(member)
            if member.role is Role.LEAD and room.available:
                secrets = said("trust.seen_setup", keywords=room.secret_keywords)
    elif seen_by and keys.pending and keys.is_open:
        keys.pending.key, secrets = marks.new_key(), said("trust.seen_lines")
    else:
        return []
    return [Paragraph(said("trust.key_replaced", others=few(seen_by), secrets=secrets), Tone.PROBLEM)]
