"""A game that is asked for or on offer, with just the people whom the mail says should play it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, islice

from msgspec.structs import replace

from mailgame.club.commands.new import spell_deadline, spell_new
from mailgame.club.commands.transcript import Refused
from mailgame.club.commands.visit import Visit
from mailgame.club.formatting import plain_name
from mailgame.club.households import called
from mailgame.club.orders import commands_in
from mailgame.club.rooms.room import Room
from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.reading import Command, Line, New, Person, Verb
from mailgame.reading.company import Company, company_in
from mailgame.reading.people import address_for, addresses_in, spell_people
from mailgame.reading.small_words import listed
from mailgame.reading.times import SPAN, parse_deadline
from mailgame.reading.topic import Topic

_GAMES = ("new ", Verb.REMATCH)
_ANOTHER_GAME = lazy(
    r"(?i)\b(?:again|another|re(?:match|start)|(?:a|same|new|next) (?:game|round)|one more|play|join|yes)\b"
)
_LEAVING = lazy(r"(?i)\b(?:without|skip|leave|play|playing|enough|bed)\b")
_EACH_MOVE = lazy(rf"(?i)\b(?P<time>{SPAN}) (?:for each|for every|per|a|each) (?:move|turn|go)\b")
_GARBLED = {"reading.no_address", "reading.unknown_option"}
_MOST_WAYS = 3


def is_for_other_people(visit: Visit, line: Line) -> bool:
    """Whether the line would start a game, though not for those whom the mail names."""
    verb, offer = getattr(line.meaning, "verb", None), visit.sender.offer
    text = offer.lines[0] if offer and verb is Verb.YES else line.source if line.is_understood or verb else ""
    return [each.lower() for each in _recast(visit, text)] not in ([], [text.lower()])


def recast_guesses(visit: Visit) -> None:
    """They may be said of what was guessed, offered or refused, or of the game whose mail is answered."""
    _guess_deadline(visit)
    sender, guesses, room = visit.sender, visit.transcript.guesses, _table(visit)
    if refused := visit.transcript.refused:
        _recast_refused(visit, refused)
        return
    if not (guesses or visit.transcript.chat) or any(done.line.startswith(_GAMES) for done in visit.transcript.done):
        return
    wishes = [*guesses[:2], *(sender.offer.lines[:1] if sender.offer else ())]
    wishes += [] if room and room.match.running else [sender.player.topic]
    if room and _company(visit).is_pointed:
        wishes += _same_game(visit, room)
    wish = next((each for each in wishes if each.rpartition("\n")[2].startswith(_GAMES)), "")
    if options := _recast(visit, wish) if wish else _in_this_game(visit):
        visit.record(guesses=(*options, *(each for each in guesses if each != Verb.YES)), is_long_shot=False)


def _guess_deadline(visit: Visit) -> None:
    """As in "a fortnight for each move"."""
    guesses = visit.transcript.guesses
    if "".join(guesses[:1]).startswith("new ") and (span := _EACH_MOVE.search(visit.sender.words)):
        with suppress(Refusal):
            option = f"deadline={spell_deadline(parse_deadline(span['time']))}"
            visit.record(guesses=(re.sub(r"^new \w+(?!.*deadline)\b", rf"\g<0> {option}", guesses[0]), *guesses))


def _recast_refused(visit: Visit, refused: Refused) -> None:
    """As in `new quantum tom vs ann`."""
    topic = Topic(refused.line or "")
    if not (topic.game and _GARBLED.intersection(refused.refusal.ids)) or "\n" in str(refused.line):
        return
    options = _recast(visit, topic.completions(f"new {topic.game.name}", with_guests=False)[0])
    if options and not visit.transcript.untried:
        visit.record(refused=None, guesses=options, is_long_shot=False)


def _same_game(visit: Visit, room: Room) -> list[str]:
    guess, is_asked_for = "".join(visit.transcript.guesses[:1]), _ANOTHER_GAME.search(visit.sender.words)
    if not room.match.running:
        return [Verb.REMATCH] if is_asked_for else []
    if guess == Verb.END and is_asked_for:
        return [f"{Verb.END}\n{Verb.REMATCH}"]
    # "Not the computer, against my sister Ada"
    return [] if len(room.people) > 1 or guess.startswith(Verb.INVITE) else [f"new {room.match.game}"]


def _in_this_game(visit: Visit) -> list[str]:
    """As in "Can Dad play too?" and "Tom has gone to bed"."""
    transcript, room = visit.transcript, visit.room
    is_skip = Verb.SKIP in visit.sender.words.lower()
    if not (room and room.match.running) or (transcript.guesses and not (transcript.is_long_shot or is_skip)):
        return []
    company, players = _company(visit), _players(visit)
    if company.is_added and (newcomers := [name for name in company.named if name not in players]):
        return [f"{Verb.INVITE} {spell_people(_people(visit, newcomers))}"]
    verbs = (Verb.SKIP, Verb.REMOVE) if is_skip else (Verb.REMOVE, Verb.SKIP)
    leaving = company.left_out[:1] if _LEAVING.search(visit.sender.words) else ()
    return [f"{verb} {name}" for name in leaving if is_skip or called(visit.club, visit.player, name) for verb in verbs]


def _table(visit: Visit) -> Room | None:
    """A housemate who had no seat may write under its mail too."""
    room = visit.room or (visit.sender.keys.seat.room if visit.sender.keys.seat else None)
    return room if room and not room.match.in_contest else None


def _players(visit: Visit) -> list[str]:
    """The others at that table, if the writer sat there."""
    room = _table(visit)
    if room is None or room.member_of(visit.player) not in room.seated:
        return []
    return room.names_of(
        each for each in room.seated if each.player not in (None, visit.player.id) and not each.removed
    )


def _proper(visit: Visit, name: str) -> str:
    """As the club has it."""
    if housemate := called(visit.club, visit.player, name):
        return housemate.name
    fitting = (each for each in _players(visit) if plain_name(name) in (plain_name(each), *plain_name(each).split()))
    return next(fitting, name)


def _are_same(names: Sequence[str], others: Sequence[str]) -> bool:
    return {name.lower().split()[0] for name in names} == {name.lower().split()[0] for name in others}


def _company(visit: Visit) -> Company:
    sender = visit.sender
    company = company_in(sender.words, [*_players(visit), *(each.name for each in visit.club.household(visit.player))])
    if (
        sender.asks_to_join
        and not (company.named or visit.place)
        and (room := _table(visit))
        and not room.match.running
    ):
        at_home = visit.club.household(visit.player)
        return Company([each.name for each in at_home if room.member_of(each) in room.seated], is_whole=True)
    named = [*dict.fromkeys(_proper(visit, name) for name in company.named)]
    return company._replace(
        named=[name for name in named if name != visit.player.name],
        left_out=[_proper(visit, name) for name in company.left_out],
        has_writer=company.has_writer or visit.player.name in named,
    )


def _recast(visit: Visit, text: str) -> list[str]:
    """Each way to spell it for that company. There is none if it is no game, or nobody is named."""
    *before, last = text.split("\n")
    if not last.lower().startswith(_GAMES) or not ((company := _company(visit)).named or company.left_out):
        return []
    room, players = _table(visit), _players(visit)
    match [line.meaning for line in commands_in(last, in_prose_too=False)]:
        case [New() as new] if not (_addresses(visit) or any(guest.address for guest in new.guests)):
            guests = [_proper(visit, guest.name) for guest in new.guests]
            if guests and not (company.is_pointed or {*guests} - {visit.player.name} < {*company.named}):
                return []
            there = players + guests if company.is_added else players if company.named else guests or players
            casts = _casts(company, [*dict.fromkeys(there)])
            lines = [last if _are_same(names, guests) else _new_for(visit, new, names) for names in casts]
        case [Command(Verb.REMATCH) as rematch] if room and not rematch.people:
            # "Again with Dad", who was not there, is no wish to be rid of the others.
            is_added = company.is_added or not (company.is_whole or {*company.named} & {*players})
            casts = _casts(company._replace(is_added=is_added), players)
            lines = [
                last if _are_same(names, players) else _rematch_for(visit, room, rematch, names) for names in casts
            ]
        case _:
            return []
    before = [line for line in before if not line.startswith(Verb.INVITE)]  # They are invited to the new game.
    return ["\n".join((*before, line)) for line in lines]


def _casts(company: Company, players: Sequence[str]) -> list[list[str]]:
    """A word such as "Mummy", which is nobody's name here, may be for any of the players."""
    others = [name for name in players if name not in (*company.named, *company.left_out)]
    kin = [name for name in (*company.named, *company.left_out) if name in listed("kin") and name not in players]
    if company.named and not company.is_added:
        may_be_seated = len(players) >= max(len(company.named), 2)
        unknown = [name for name in company.named if name in kin] if may_be_seated else []
        known = [name for name in company.named if name not in unknown]
        casts = ([*known, *some] for some in combinations(others, len(unknown)))
    else:
        staying = max(len(others) - len({*kin} & {*company.left_out}), 0)
        casts = ([*some, *company.named] for some in combinations(others, staying))
    return list(islice(filter(None, casts), _MOST_WAYS))


def _people(visit: Visit, names: Sequence[str]) -> tuple[Person, ...]:
    known = [*_players(visit), *(each.name for each in visit.club.household(visit.player))]
    addresses = (None if name in known else address_for(name, _addresses(visit)) for name in names)
    return tuple(
        Person(address) if address else Person("", name, is_housemate=visit.sender.says_shared and name not in known)
        for name, address in zip(names, addresses, strict=True)
    )


def _addresses(visit: Visit) -> list[str]:
    return [*addresses_in(visit.sender.words.lower()), *visit.sender.others]


def _new_for(visit: Visit, new: New, names: Sequence[str]) -> str:
    playing = new.playing and _company(visit).has_writer
    line = spell_new(replace(new, guests=_people(visit, names), earlier=(), playing=playing))
    return Topic(visit.player.topic).completions(line)[0]  # Their addresses may have been in the mail before.


def _rematch_for(visit: Visit, room: Room, rematch: Command, names: Sequence[str]) -> str:
    players, options = _players(visit), f" {rematch.text}".partition(" with ")[0].rstrip()
    left_out, added = [each for each in players if each not in names], [each for each in names if each not in players]
    if not (players and _company(visit).has_writer) or (left_out and added):
        return _new_for(visit, New(room.match.game, replace(room.setup, options={}, lines={})), names)
    guests = f" with {spell_people(_people(visit, added))}" if added else ""
    return Verb.REMATCH + options + (f" without {spell_people(_people(visit, left_out))}" if left_out else guests)
