"""Holding lines until their player confirms them, and adding aliases."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.commands.transcript import Held
from mailgame.club.commands.visit import Visit
from mailgame.club.erasure import note_address
from mailgame.club.formatting import quoted
from mailgame.club.post.reply import page
from mailgame.club.trust.credentials import Context, Proof
from mailgame.club.trust.keys import PENDING_LIFE, is_open, open_requests
from mailgame.core.errors import Refusal
from mailgame.core.marks import Ticket
from mailgame.core.notice import Block, Choice, Headline, Paragraph, Prompt, Tone
from mailgame.core.said import Text, said
from mailgame.games import Timing
from mailgame.reading import Command, Line, Play, Verb
from mailgame.store import Request
from mailgame.store.records import Offer, Pending

# Every line is shown, since all will be run. Between them they get about this much room.
_ECHO, _LEAST_ECHO = 1000, 24
_CONFIRM = (Choice("confirm"),)
_IGNORE = Paragraph(said("confirm.if_not_you"), Tone.ASIDE)


def hold(visit: Visit, lines: Sequence[Line], photos: Sequence[str], why: Text = "") -> None:
    sender, context = visit.sender, visit.sender.context
    request = visit.club.work.issue(Request, visit.player, written_at=context.written_at, barred=context.barred)
    request.lines, request.photos = [line.source for line in lines], list(photos)
    request.moves_in = _games_moved_in(visit, lines)
    if room := visit.room:
        request.match, request.decision = room.match.id, context.numbers.get(room.match.id)
    if not sender.is_at_home:
        request.other_address = sender.address
        why = said("confirm.other_address", address=sender.address)
    visit.record(held=Held(request, said("confirm.please"), why or sender.doubt or said("confirm.no_key")))


def _games_moved_in(visit: Visit, lines: Sequence[Line]) -> list[int]:
    numbers: set[int] = set()
    for line in lines if not visit.sender.context.barred else ():
        match line.meaning:
            case Play(moves=moves, preview=False):
                rooms = visit.club.rooms
                numbers |= {n for n, move in moves.items() if rooms[n].game.timing(move) is not Timing.QUERY}
            case Command(Verb.ACCEPT | Verb.YES):
                numbers |= {room.match.id for room, member in visit.candidates() if member not in room.people}
    return sorted(numbers)


def show_request(club: Club, held: Held) -> Iterator[Block]:
    request, room = held.request, club.numbered(held.request.match)
    title = said("confirm.lines", game=room.label if room else "")
    yield from (Headline(held.headline), Paragraph(held.why))
    yield from quoted(title, request.lines, max(_ECHO // len(set(request.lines)), _LEAST_ECHO))
    yield Prompt(said("confirm.go_ahead"), _CONFIRM)
    if request.other_address:
        yield Paragraph(said("confirm.becomes_alias", address=request.other_address))
    yield _IGNORE


def ask_alias(visit: Visit, address: str) -> None:
    request = visit.club.work.issue(Request, visit.player, other_address=address)
    note_address(visit.player, address)
    headline = said("confirm.alias", name=visit.player.name)
    reply = page(said("confirm.alias_subject"), headline, said("confirm.alias_means"))
    reply = reply.plus(Prompt(said("confirm.if_you"), _CONFIRM), _IGNORE)
    visit.add(elsewhere=[(address, replace(reply, ticket=Ticket(request.key)))])


@contextmanager
def confirm(visit: Visit) -> Iterator[Pending]:
    """Within it, the lines that waited run as if their mail had been proved when it came."""
    pending = _take_pending(visit)
    place, barred = visit.club.place(pending.match, visit.player), pending.barred
    if place and not place.room.available:
        barred, place = place.room.wait_for_game(), None
    elif place:
        place.member.unproven = False
        place.room.touched = True  # The held mail may have started it, and its first mail waits for this one.
    numbers = {pending.match: pending.decision} if pending.match and pending.decision else {}
    context = Context(pending.written_at, place, numbers, barred).with_offer(visit.player)
    visit.sender, visit.place = visit.sender.confirmed_in(context), place
    # An offer was not asked about as `forget me` must be.
    visit.confirmed, visit.is_deliberate = isinstance(pending, Request), isinstance(pending, Offer)
    yield pending
    visit.confirmed = visit.is_deliberate = False


@contextmanager
def answer_offer(visit: Visit, offer: Offer) -> Iterator[None]:
    """Within it, the offer's lines run as if this mail had held them."""
    visit.enter("yes")
    if not is_open(visit.club.work, offer):
        raise Refusal(said("offers.taken")) if offer.done else Refusal(said("offers.lapsed"), suggestions=offer.lines)
    visit.sender = replace(visit.sender, context=replace(visit.sender.context, offer=None))
    visit.is_deliberate = True
    yield
    visit.is_deliberate = False
    offer.done = not visit.transcript.refused


def _take_pending(visit: Visit) -> Pending:
    """What this mail's `confirm` answers. It can be used only once."""
    work, sender, pending = visit.club.work, visit.sender, visit.sender.keys.pending
    if pending is None and sender.proof is Proof.FULL:
        waiting = [request for request in open_requests(work, visit.player) if request.lines]
        pending = waiting[0] if len(waiting) == 1 else None
    if pending is None:
        raise Refusal(said("confirm.what"))
    if pending.done:
        raise Refusal(said("confirm.already"))
    if not is_open(work, pending) or sender.context.written_at > max(pending.at, pending.written_at) + PENDING_LIFE:
        raise Refusal(said("confirm.lapsed"))
    other_address = pending.other_address if isinstance(pending, Request) else None
    if sender.address == other_address:
        _add_alias(visit, sender.address, has_lines=bool(pending.lines))
    elif not pending.lines:
        raise Refusal(said("confirm.from_alias", address=other_address))
    pending.done = True
    return pending


def _add_alias(visit: Visit, address: str, *, has_lines: bool) -> None:
    owner = visit.club.work.player_at(address)
    if owner is visit.player:
        return
    if owner and visit.club.is_established(owner):
        raise Refusal(said("confirm.alias_plays", address=address, has_lines=has_lines))
    if owner:
        owner.address, owner.aliases, owner.name = "", [], ""
    visit.player.aliases.append(address)
    visit.record(subject=said("settings.subject"))
    visit.show(Paragraph(said("confirm.alias_added", address=address)))
