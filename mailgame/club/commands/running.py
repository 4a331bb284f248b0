"""Running lines in order, until one is refused or must wait for `confirm`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, groupby

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.commands import at_table, host, information, joining, prose, sending_ahead, settings
from mailgame.club.commands.confirmation import answer_offer, confirm, hold
from mailgame.club.commands.moving import play_move
from mailgame.club.commands.new import new_game
from mailgame.club.commands.recasting import is_for_other_people
from mailgame.club.commands.rematch import rematch
from mailgame.club.commands.setup import amend_setup, settle_setup
from mailgame.club.commands.transcript import Done, Refused, Transcript
from mailgame.club.commands.visit import MustConfirm, Visit
from mailgame.club.formatting import quoted
from mailgame.club.households import line_for
from mailgame.club.orders import Orders, read_orders
from mailgame.club.rooms.room import Place, Room
from mailgame.club.trust.credentials import Context, Proof, Sender
from mailgame.club.trust.introductions import as_housemate
from mailgame.club.trust.keys import Keys
from mailgame.core.errors import Refusal
from mailgame.core.notice import Paragraph
from mailgame.core.said import said
from mailgame.games import GameUnavailable
from mailgame.reading import GRAVE, Chat, Command, Line, New, Play, Script, SetupLine, Unclear, Verb
from mailgame.reading.move_line import INITIALS, first_word, is_listable, spelt_out
from mailgame.reading.people import says_address_is_shared
from mailgame.store import Member, Player
from mailgame.store.records import Offer, Owed

_HANDLERS: dict[Verb, Callable[[Visit, Command], None]] = {
    **information.HANDLERS,
    **settings.HANDLERS,
    **joining.HANDLERS,
    **at_table.HANDLERS,
    **host.HANDLERS,
    **sending_ahead.HANDLERS,
    **prose.HANDLERS,
    Verb.REMATCH: rematch,
}
_PAGES = (Verb.HELP, Verb.RULES)
_HARMLESS = (*_PAGES, Verb.GAME, Verb.BOARD, Verb.HISTORY, Verb.SAY, Verb.ACCEPT)
_MOST_UNPROVEN_COMMANDS = 2


def run_orders(visit: Visit, orders: Orders) -> None:
    rest = orders.rest()
    for line in chain(orders.opening, _read_in_turn(rest, visit)):  # `survey` has read the first command.
        if isinstance(line.meaning, Chat):
            _note_chat(visit, line.source, line.meaning)
            continue
        with _refusing_or_holding(visit, line, rest, orders.photos):
            if _is_to_be_run(visit, line, rest):
                _run_line(visit, line)
        if visit.transcript.refused or visit.transcript.held or not visit.player.address or visit.knows_too_much:
            break  # The last two are after `forget me`, and in a trial that would give away a secret.
    settle_setup(visit)  # if the last lines set up a game
    if visit.transcript.refused or visit.knows_too_much:
        visit.add(untried=[line.source for line in rest.ahead(visit.tables())], chat=rest.chat_ahead())


def _run_line(visit: Visit, line: Line) -> None:
    match meaning := line.meaning:
        case Play():
            _refuse_if_maybe_yes_or_no(visit, meaning)
            play_move(visit, meaning, line.source)
        case New():
            new_game(visit, meaning, line.source)
        case SetupLine():
            amend_setup(visit, meaning, line.source)
        case Unclear(reason, details, suggestions):
            raise Refusal(reason, details=details, suggestions=suggestions)
        case Command(Verb.CONFIRM | Verb.YES as verb) if visit.sender.is_asked or verb is Verb.CONFIRM:
            _run_what_waited(visit)
            return
        case Command():
            _run_command(visit, meaning)
    visit.add(done=[Done(line.source, visit.room)])


def _read_in_turn(script: Script, visit: Visit) -> Iterator[Line]:
    """Each in the position that those before it have led to."""
    while line := script.next(visit.tables()):
        yield line


@contextmanager
def _refusing_or_holding(visit: Visit, line: Line, rest: Script, photos: tuple[str, ...]) -> Iterator[None]:
    try:
        yield
    except MustConfirm as wait:
        hold(visit, [line, *rest.ahead(visit.tables())], photos, wait.why)
    except Refusal as refusal:
        visit.record(refused=Refused(line.source, refusal))
    except GameUnavailable as fault:
        visit.record(refused=Refused(line.source, Refusal(said("new.unavailable", name=fault.name))))


def _is_to_be_run(visit: Visit, line: Line, rest: Script) -> bool:
    """Not if the set-up lines above it are refused, or it is a yes that gives way, or was said only in passing."""
    if not isinstance(line.meaning, SetupLine):
        settle_setup(visit)
    if visit.transcript.refused:
        visit.add(untried=[line.source])
        return False
    if _gives_way_to_move(visit, line, rest):
        return False
    standing = visit.sender.offer
    is_too_slight = line.is_in_passing and (not standing or {*GRAVE} & {*standing.lines[0].splitlines()})
    if is_too_slight or is_for_other_people(visit, line):
        visit.add(guesses=[line.source])
        return False
    if line.is_understood:
        visit.add(understood=[line.source])
        visit.is_deliberate = True
    return True


def _run_what_waited(visit: Visit) -> None:
    """The lines of the offer or the request that the mail answers."""
    if (offer := visit.sender.context.offer) and not visit.sender.keys.pending:
        with answer_offer(visit, offer):
            _run_text(visit, offer.lines[0], offer.photos, offer.at)
    else:
        with confirm(visit) as taken:
            _run_text(visit, "\n\n".join(taken.lines), taken.photos, taken.at if isinstance(taken, Offer) else None)


def _drops_what_waited(visit: Visit) -> bool:
    if offer := visit.sender.context.offer:
        with answer_offer(visit, offer):
            visit.tell(said("confirm.dropped"))
    elif (pending := visit.sender.keys.pending) and visit.sender.proof is Proof.FULL:
        pending.done = True
        visit.tell(said("confirm.dropped"))
    else:
        return False
    return True


def _note_chat(visit: Visit, text: str, chat: Chat) -> None:
    if not visit.transcript.guesses:
        visit.record(is_long_shot=chat.is_long_shot)
    visit.record(is_for_club=visit.transcript.is_for_club or chat.is_for_club)
    visit.add(chat=filter(None, [text]), guesses=chat.suggestions)


def try_out(club: Club, sender: Sender, place: Place | None, text: str, photos: Sequence[str]) -> Transcript:
    """What would come of it, as a confirmed reply to a new mail of `place`. It runs in a copy of the club."""
    club = Club(club.config, club.work.fork(), lambda: "trial")
    player, context = club.work.players[sender.player.id], replace(sender.context, place=None)
    if place := place and club.place(place.room.match.id, player):
        context = Context(club.now, place, {place.room.match.id: place.member.decision})
    sender = replace(sender, player=player, mailbox=club.mailbox(player), keys=Keys(), says_shared=False, words="")
    visit = Visit(club, sender.confirmed_in(context))
    visit.confirmed = visit.is_trial = True
    for member in place.room.people if place else ():  # Housemates will have been shown this position too.
        visit.sittings[member.key].has_seen = member.player != player.id
    tables = visit.tables()
    _run_text(visit, text, photos, club.now)
    done, untried = visit.transcript.done, visit.transcript.untried
    takes_turns = place and len(place.room.seated) > 1 and done and untried
    if takes_turns and not (visit.transcript.refused or is_listable([done[-1].line, untried[0]], tables)):
        # It was stopped short. Where others play too, a second move of one kind is taken to be a turn too many.
        last, following = (spelt_out(line, tables) for line in (done[-1].line, untried[0]))
        if last and following and first_word(last) == first_word(following):
            visit.record(refused=Refused(untried[0], Refusal(said("offers.one_turn"))))
    return visit.transcript


def run_for_housemates(visit: Visit, lines: Sequence[str], written_at: float) -> None:
    """Each is as `Tom: 1-5`. The sender is told what was done."""
    club, done, whose = visit.club, list[str](), partial(housemate_in, visit)
    context = replace(visit.sender.context, place=visit.place)
    runs = [[line] for line in lines] if visit.is_trial else [[*run] for _, run in groupby(lines, whose)]
    for theirs in runs:
        if visit.knows_too_much:
            done += theirs
            continue
        if (player := whose(theirs[0])) is None or visit.transcript.refused or visit.transcript.held:
            visit.add(untried=theirs)
            continue
        sender = as_housemate(club, replace(visit.sender, context=context), player, dict.fromkeys(theirs, ""))
        other = Visit(club, replace(sender, context=replace(sender.context, written_at=written_at)))
        if other.place:
            has_moved = any(sitting.moves for sitting in visit.sittings.values())  # This mail made the position.
            has_seen = visit.has_seen_a_game if has_moved else visit.sittings[other.place.member.key].has_seen
            other.sittings[other.place.member.key].has_seen = has_seen
        text = "\n".join(line.removeprefix(line_for(player, "")) for line in theirs)
        run_orders(other, read_orders(text, other.tables(), ()))
        _plan_behind_bots(other)
        done += [line_for(player, each.line) for each in other.transcript.done]
        if other.place and other.sittings[other.place.member.key].moves:
            visit.sittings[other.place.member.key] = other.sittings[other.place.member.key]
            _tell_mover(visit, *other.place)
        if refused := other.transcript.refused:
            mends = [line_for(player, line) for line in refused.refusal.suggestions]
            why = Refusal(refused.refusal.said, details=refused.refusal.said_details, suggestions=mends)
            visit.record(refused=Refused(line_for(player, refused.line or ""), why))
        elif other.transcript.held or other.transcript.guesses or not other.transcript.done:
            meant = [line_for(player, line) for line in other.transcript.guesses]
            why = Refusal(said("home.own_mail", name=player.name), suggestions=meant)
            visit.record(refused=Refused(theirs[-1], why))
    if not visit.transcript.refused:
        visit.show(*quoted(said("home.done_for"), done))
    visit.add(done=[Done(line, visit.room) for line in done])


def _tell_mover(visit: Visit, room: Room, member: Member) -> None:
    """One who has the sender's address sees the answer, and needs no mail of their own until their turn."""
    is_told = room.player_of(member).address == visit.player.address and member.player != visit.player.id
    if is_told and room.match.running and member.asked is None and not member.updates_all:
        member.owed = Owed.NOTHING
    else:
        room.owe(member)


def _plan_behind_bots(visit: Visit) -> None:
    """Bots move after a mail's lines. A move that was meant to follow theirs waits for them."""
    refused = visit.transcript.refused
    if refused and "plans.offer" in refused.refusal.ids and visit.room and visit.room.match.next_bot:
        visit.record(refused=None)
        _run_text(visit, refused.refusal.suggestions[0], ())


def housemate_in(visit: Visit, line: str) -> Player | None:
    return next((each for each in visit.club.household(visit.player) if line.startswith(line_for(each, ""))), None)


def _run_text(visit: Visit, text: str, photos: Sequence[str], offered_at: float | None = None) -> None:
    """What was offered for a housemate is played only in the position that it was offered in."""
    lines = text.splitlines() if offered_at is not None else ()
    theirs = [line for line in lines if housemate_in(visit, line)]
    visit.sender = replace(visit.sender, says_shared=visit.sender.says_shared or says_address_is_shared(text))
    own = "\n".join(line for line in text.split("\n") if line not in theirs)
    run_orders(visit, read_orders(own, visit.tables(), photos, is_asked=visit.sender.is_asked))
    if theirs and offered_at is not None:
        run_for_housemates(visit, theirs, offered_at)


def _run_command(visit: Visit, command: Command) -> None:
    sender, verb = visit.sender, command.verb
    if (verb is Verb.NO and _drops_what_waited(visit)) or (verb in _PAGES and command in visit.commands):
        return
    # The answer to an unproven mail may reach someone who never wrote, so it is kept short and carries no talk.
    is_long = len(visit.commands) >= _MOST_UNPROVEN_COMMANDS or verb is Verb.SAY
    if (is_long and not sender.is_proven) or (sender.is_disowned and verb not in _HARMLESS):
        visit.prove()
    visit.commands.append(command)
    if verb in _HANDLERS:
        _HANDLERS[verb](visit, command)
    else:
        from mailgame.club.commands import competing  # Most mail needs nothing of contests.

        competing.HANDLERS[verb](visit, command)


def _gives_way_to_move(visit: Visit, line: Line, rest: Script) -> bool:
    """A yes to an offered move, above a typed one. Unless both can be played, the typed one is what was meant."""
    offer = visit.sender.context.offer
    if not offer or line.meaning != Command(Verb.YES):
        return False
    tables, offered = visit.tables(), offer.lines[0]
    typed = [each.meaning.typed.text for each in rest.ahead(tables) if isinstance(each.meaning, Play)]
    if not typed or not (move := spelt_out(offered.partition("\n")[0], tables)):
        return False
    if "\n" not in offered and move in (spelt_out(each, tables) for each in typed):
        return True
    if not try_out(visit.club, visit.sender, visit.place, "\n".join((offered, *typed)), offer.photos).refused:
        return False
    visit.show(Paragraph(said("offers.not_taken", line=", ".join(offered.splitlines()))))
    return True


def _refuse_if_maybe_yes_or_no(visit: Visit, move: Play) -> None:
    """Under an offer, "y" may as well be a yes as a guess at hangman."""
    letter, answer = move.typed.text, INITIALS.get(move.typed.text)
    if not answer or move.preview or not (options := visit.sender.open_options(visit.club.work)):
        return
    lines = dict.fromkeys([*[options[0]] * (answer is Verb.YES), spelt_out(letter, visit.tables()) or letter])
    if len(lines) > 1 or answer is Verb.NO:
        raise Refusal(said("offers.answer_or_move", answer=answer.value), suggestions=list(lines))
