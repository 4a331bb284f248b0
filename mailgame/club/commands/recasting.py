"""A game that is asked for or on offer, with just the people whom the mail says should play it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice

from msgspec.structs import replace

from mailgame.club.commands.new import spell_deadline, spell_new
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
    return _starts_a_game(text) and _Cast(visit).recast(text) not in ([], [text])


def recast_guesses(visit: Visit) -> None:
    transcript = visit.transcript
    if refused := transcript.refused:  # as is `new quantum tom vs ann`
        topic, is_whole = Topic(refused.line or ""), "\n" not in str(refused.line) and not transcript.untried
        if not (topic.game and is_whole and _GARBLED.intersection(refused.refusal.ids)):
            return
        options = _Cast(visit).recast(topic.completions(f"new {topic.game.name}", with_guests=False)[0])
    elif (transcript.guesses or transcript.chat) and not any(_starts_a_game(done.line) for done in transcript.done):
        _guess_deadline(visit)
        cast = _Cast(visit)
        wish = next(filter(_starts_a_game, cast.wishes()), "")
        options = cast.recast(wish) if wish else cast.comings_and_goings()
    else:
        return
    if options:
        others = (each for each in visit.transcript.guesses if each != Verb.YES)
        visit.record(refused=None, guesses=(*options, *others), is_long_shot=False)


def _starts_a_game(text: str) -> bool:
    return text.rpartition("\n")[2].lower().startswith(("new ", Verb.REMATCH))


def _guess_deadline(visit: Visit) -> None:
    """As in "a fortnight for each move"."""
    guesses = visit.transcript.guesses
    if "".join(guesses[:1]).startswith("new ") and (span := _EACH_MOVE.search(visit.sender.words)):
        with suppress(Refusal):
            option = f"deadline={spell_deadline(parse_deadline(span['time']))}"
            visit.record(guesses=(re.sub(r"^new \w+(?!.*deadline)\b", rf"\g<0> {option}", guesses[0]), *guesses))


class _Cast:
    """Whom the mail names, beside those who sat at the game whose mail it answers."""

    def __init__(self, visit: Visit) -> None:
        self._visit, sender, player = visit, visit.sender, visit.player
        room = visit.room or (sender.keys.seat.room if sender.keys.seat else None)  # A housemate may have had no seat.
        self._room = room = room if room and not room.match.in_contest else None
        seated = [each for each in room.seated if each.player and not each.removed] if room else []
        at_home = visit.club.household(player)
        self._has_sat = any(each.player == player.id for each in seated)
        seen = (each for each in seated if self._has_sat or each.player in [other.id for other in at_home])
        self._players = room.names_of(each for each in seen if each.player != player.id) if room else []
        self._known = [*self._players, *(each.name for each in at_home)]
        self._addresses = [*addresses_in(sender.words.lower()), *sender.others]
        company = company_in(sender.words, self._known)
        named = [*dict.fromkeys(map(self._proper, company.named))]
        self._company = company._replace(
            named=[name for name in named if name != player.name],
            left_out=[*map(self._proper, company.left_out)],
            has_writer=company.has_writer or player.name in named,
        )
        if sender.asks_to_join and room and not (named or self._has_sat or room.match.running):
            self._company = Company(self._players, is_whole=True)

    def wishes(self) -> Iterator[str]:
        """What it may say them of, the likeliest first."""
        sender, guesses, room = self._visit.sender, self._visit.transcript.guesses, self._room
        yield from (*guesses[:2], *(sender.offer.lines[:1] if sender.offer else ()))
        if not (room and room.match.running):
            yield sender.player.topic
        if not (room and self._company.is_pointed):
            return
        if _ANOTHER_GAME.search(sender.words) and (not room.match.running or guesses[:1] == (Verb.END,)):
            yield f"{Verb.END}\n{Verb.REMATCH}" if room.match.running else Verb.REMATCH
        elif room.match.running and len(room.people) == 1 and not "".join(guesses[:1]).startswith(Verb.INVITE):
            yield f"new {room.match.game}"  # "Not the computer, against my sister Ada"

    def comings_and_goings(self) -> list[str]:
        """As in "Can Dad play too?" and "Tom has gone to bed"."""
        visit, company = self._visit, self._company
        is_skip, is_unsure = Verb.SKIP in visit.sender.words.lower(), visit.transcript.is_long_shot
        if not (visit.room and visit.room.match.running) or (visit.transcript.guesses and not (is_unsure or is_skip)):
            return []
        if company.is_added and (newcomers := [name for name in company.named if name not in self._players]):
            return [f"{Verb.INVITE} {spell_people(self._people(newcomers))}"]
        verbs = (Verb.SKIP, Verb.REMOVE) if is_skip else (Verb.REMOVE, Verb.SKIP)
        leaving = [name for name in company.left_out[:1] if is_skip or called(visit.club, visit.player, name)]
        return [f"{verb} {name}" for name in leaving for verb in verbs if _LEAVING.search(visit.sender.words)]

    def recast(self, text: str) -> list[str]:
        """Each way to spell it for them. There is none if nobody is named."""
        (*before, last), company, players = text.split("\n"), self._company, self._players
        match [line.meaning for line in commands_in(last, in_prose_too=False) if company.named or company.left_out]:
            case [New() as new] if not (self._addresses or any(guest.address for guest in new.guests)):
                guests = [self._proper(guest.name) for guest in new.guests]
                if guests and not (company.is_pointed or {*guests} - {self._visit.player.name} < {*company.named}):
                    return []
                there = players + guests if company.is_added else players if company.named else guests or players
                casts = _casts(company, [*dict.fromkeys(there)])
                lines = [last if _are_same(names, guests) else self._new_for(new, names) for names in casts]
            case [Command(Verb.REMATCH) as rematch] if self._room and not rematch.people:
                # "Again with Dad", who was not there, is no wish to be rid of the others.
                is_added = company.is_added or not (company.is_whole or {*company.named} & {*players})
                casts = _casts(company._replace(is_added=is_added), players)
                lines = [self._rematch_for(self._room, last, names) for names in casts]
            case _:
                return []
        before = [line for line in before if not line.startswith(Verb.INVITE)]  # They are invited to the new game.
        return ["\n".join((*before, line)) for line in lines]

    def _proper(self, name: str) -> str:
        """As the club has it."""
        if housemate := called(self._visit.club, self._visit.player, name):
            return housemate.name
        fitting = (each for each in self._players if plain_name(name) in (plain_name(each), *plain_name(each).split()))
        return next(fitting, name)

    def _people(self, names: Sequence[str]) -> tuple[Person, ...]:
        def person(name: str) -> Person:
            is_new = name not in self._known
            address = address_for(name, self._addresses) if is_new else None
            return Person(address) if address else Person("", name, is_new and self._visit.sender.says_shared)

        return tuple(map(person, names))

    def _new_for(self, new: New, names: Sequence[str]) -> str:
        new = replace(new, guests=self._people(names), earlier=(), playing=new.playing and self._company.has_writer)
        return Topic(self._visit.player.topic).completions(spell_new(new))[0]  # with addresses from the mail before

    def _rematch_for(self, room: Room, line: str, names: Sequence[str]) -> str:
        left_out = self._people([each for each in self._players if each not in names])
        added = self._people([each for each in names if each not in self._players])
        if not (self._has_sat and self._company.has_writer) or (left_out and added):
            return self._new_for(New(room.match.game, replace(room.setup, options={}, lines={})), names)
        change = f"without {spell_people(left_out)}" if left_out else f"with {spell_people(added)}"
        return f"{line.partition(' with ')[0]} {change}" if left_out or added else line


def _are_same(names: Sequence[str], others: Sequence[str]) -> bool:
    return {name.lower().split()[0] for name in names} == {name.lower().split()[0] for name in others}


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
