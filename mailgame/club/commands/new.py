"""`new` and its set-up lines."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from mailgame.club.commands import naming
from mailgame.club.commands.naming import by_name, distinct, friend_called, has_played_out, people_of, told_apart
from mailgame.club.commands.visit import Visit
from mailgame.club.formatting import few
from mailgame.club.households import called, person_of
from mailgame.club.rooms.room import Room
from mailgame.club.seats.founding import DEFAULT_DEADLINE, Lineup, found_game, guests_in
from mailgame.club.seats.inviting import check_guests
from mailgame.core.durations import DAY, HOUR, MINUTE
from mailgame.core.errors import Refusal
from mailgame.core.notice import Paragraph, Tone
from mailgame.core.said import said
from mailgame.games import MOST_SEATS, AnyGame, SeatPlan, Setup, load_game
from mailgame.reading import New, Person
from mailgame.reading.people import spell_people
from mailgame.reading.writers import stands_for_several
from mailgame.store import Role, Standing
from mailgame.store.records import Owed

# Measured on a class that holds three conferences a day, and rounded up.
_DAILY_MAILS_PER_PERSON = 12
_MOST_UNPROVEN_GAMES = 10
_UNITS = ((DAY, "d"), (HOUR, "h"), (MINUTE, "m"))


class BadSetup(Refusal):
    """The game itself objects, so the set-up lines are not worth keeping."""


def new_game(visit: Visit, new: New, source: str) -> None:
    game = load_game(new.game)
    if game.fault(new.setup.options):
        raise Refusal(said("new.unavailable", name=" ".join([game.name, *new.setup.options.values()])))
    if new.company and visit.place and has_played_out(*visit.place):
        new = replace(new, earlier=(visit.place.room.match.id,))
    elif new.company and not visit.sender.others:
        raise Refusal(said("reading.no_address", text=new.company))
    named = () if _names_those_copied(visit, new) else told_apart(visit, new.guests)
    new = _with_addresses(visit, replace(new, guests=named))
    new = replace(new, guests=(*new.guests, *(each for number in new.earlier for each in people_of(visit, number))))
    other_lead = new.lead if new.lead and distinct(visit, [new.lead]) else None
    is_copied = bool(visit.sender.others) and not (new.guests or other_lead)
    guests = distinct(visit, [Person(each) for each in visit.sender.others] if is_copied else new.guests, new.lead)
    if new.contest and is_copied:
        _offer_to_invite(visit, replace(new, guests=tuple(guests)), is_led=False)
        return
    if new.contest:
        from mailgame.club.commands.entering import open_contest

        with _suggesting_whole_mails(source, new):
            open_contest(visit, new, guests)
        _warn_of_seen_secret(visit, new)
        return
    if new.guests and not (guests or other_lead or new.bots or new.seats):
        raise Refusal(said("home.only_yourself"))
    if other_lead and new.setup.lines:
        raise Refusal(said("new.lead_sets_secret", lead=game.lead_role, keyword=next(iter(new.setup.lines))))
    with _suggesting_whole_mails(source, new):
        plan = game.seats(game.parse_setup(new.setup))
    host_role = Role.LEAD if plan.led and not other_lead else Role.PLAYER if new.playing else Role.HOST
    if new.setup.lines and host_role is Role.HOST:
        raise Refusal(said("new.players_only", keyword=next(iter(new.setup.lines))))
    people = len(guests) + (host_role is Role.PLAYER)
    bots, seats = _count_seats(game, plan, new, people, alone=not guests and not other_lead)
    if is_copied:
        _offer_to_invite(visit, replace(new, guests=tuple(guests)), is_led=plan.led)
        return
    host = person_of(visit.player)
    lead = other_lead or (host if plan.led else None)
    players = [*[host] * (host_role is Role.PLAYER), *guests, *[None] * bots]
    _warn_of_seen_secret(visit, new)
    open_game(visit, new, [*[(lead, Role.LEAD)] * bool(lead), *((person, Role.PLAYER) for person in players)], seats)


@contextmanager
def _suggesting_whole_mails(source: str, new: New) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        mails = [_with_line(source, new, suggestion) for suggestion in refusal.suggestions]
        raise BadSetup(refusal.said, details=refusal.said_details, suggestions=mails) from None


def _names_those_copied(visit: Visit, new: New) -> bool:
    """As in "with Ben and Cara", who are in Cc and not at home."""
    known = (guest.address or called(visit.club, visit.sender.mailbox, guest.name) for guest in new.guests)
    return bool(visit.sender.others) and not any(known)


def _with_addresses(visit: Visit, new: New) -> New:
    def seating(people: list[Person]) -> New:
        return replace(new, guests=tuple(people[: len(new.guests)]), lead=people[-1] if new.lead else None)

    typed = [*new.guests, *filter(None, [new.lead])]
    friends = [None if called(visit.club, visit.player, each.name) else friend_called(visit, each) for each in typed]
    people = [friend or each for friend, each in zip(friends, typed, strict=True)]
    found, host = naming.found_or_at_home(visit, people), person_of(visit.player)
    if not (names := naming.new_at_home(visit, people)):
        return seating(found)
    # A friend's address is not given away.
    again = seating([name if friend else each for each, name, friend in zip(found, typed, friends, strict=True)])
    again = _standing_aside(replace(again, guests=by_name(visit, [each for each in again.guests if each != host])))
    others = [each.name or each.address for each in (*again.guests, again.lead) if each and each != host]
    players = [] if new.earlier else [*[said("lists.you")] * again.playing, *others]
    is_nameless = stands_for_several(host.name) and not visit.player.name_chosen
    question = said("home.no_address", names=names, players=players, is_nameless=is_nameless)
    raise Refusal(question, suggestions=[spell_new(again)])


def start_again(visit: Visit, room: Room, newcomers: Sequence[Person]) -> Refusal:
    """For a game that takes no latecomers: the same again, with them."""
    match = room.match
    players = [room.player_of(each) for each in room.people if each in room.seated and each.player != visit.player.id]
    if not room.member_of(visit.player) and any(visit.club.mailbox(p) is not visit.sender.mailbox for p in players):
        return Refusal(said("host.no_latecomers", title=room.game.title))  # Only a player may invite its others.
    guests = [*(Person("", each.name) for each in players), *by_name(visit, distinct(visit, newcomers))]
    defaults = room.game.default_options(len(players) + 1)
    options = {name: value for name, value in match.options.items() if defaults.get(name) != value}
    line = spell_new(New(match.game, Setup(options), guests=tuple(guests), deadline=match.deadline))
    return Refusal(said("home.start_again", game=room.label, names=[each.name for each in guests]), suggestions=[line])


def _standing_aside(new: New) -> New:
    """Whoever names a player for every seat, as a parent may, only hosts the game."""
    game = load_game(new.game)
    with suppress(Refusal):
        plan = game.seats(game.parse_setup(new.setup))
        if len(new.guests) == plan.most and not (new.contest or plan.led):
            return replace(new, playing=False)
    return new


def _with_line(source: str, new: New, suggestion: str) -> str:
    """A refused `new` leaves no game behind, so a set-up line is of use only with all the rest."""
    keyword, colon, text = suggestion.partition(": ")
    if not colon or keyword not in load_game(new.game).setup_keywords:
        return suggestion
    lines = new.setup.lines | {keyword: text}
    return "\n".join([source.partition("\n")[0], *(f"{keyword}: {text}" for keyword, text in lines.items())])


def open_game(visit: Visit, new: New, lineup: Lineup, seats: int = 0) -> Room:
    club, guests = visit.club, guests_in(visit.club, lineup, visit.player)
    if guests or seats or new.public or (not visit.sender.is_proven and _has_had_enough(visit)):
        visit.prove()
    room, host = place = found_game(club, visit.player, new, lineup, seats)
    if visit.place:
        _spare_last_mails(visit, visit.place.room, room)
    visit.arrive(place)
    visit.add(invited=[room.player_of(m) for m in room.members(Standing.INVITED, Standing.OUT)])
    if room.state is None and room.match.running:
        visit.tell(said("new.set_up"))
        if host is room.lead and not new.setup.lines:
            visit.show(Paragraph(said("new.secret_wanted", lead=room.game.lead_role, keywords=room.secret_keywords)))
    _warn_of_quota(visit, max(len(guests) + 1, seats))
    return room


def _spare_last_mails(visit: Visit, room: Room, sequel: Room) -> None:
    """The mailbox that ends a game and starts another needs no news of the end, unless that reveals something."""
    if room.match.running or room.game.has_secrets or all(done.room is not room for done in visit.transcript.done):
        return
    at_home = [each.id for each in visit.club.household(visit.player) if sequel.member_of(each)]
    for member in (each for each in room.people if each.player in at_home):
        if [event.kind for event in room.events_for(member, member.told)] == ["ended"]:
            member.owed = Owed.NOTHING


def _has_had_enough(visit: Visit) -> bool:
    """An unproven mail starts one game at most, and only a few such games wait for the same person."""
    waiting = sum(member.unproven for _, member in visit.club.running(visit.player))
    return visit.has_seen_a_game or waiting >= _MOST_UNPROVEN_GAMES


def _count_seats(game: AnyGame, plan: SeatPlan, new: New, people: int, *, alone: bool) -> tuple[int, int]:
    """How many bots sit down, and how many seats `join` may fill the game to."""
    most = min(plan.most, MOST_SEATS)
    seats, bots = new.seats or 0, new.bots or 0
    if alone and new.bots is None and not seats:
        if new.public and not game.takes_latecomers:
            seats = max(plan.least, people + plan.bots_when_alone)
        else:
            bots = max(plan.bots_when_alone, plan.least - people)
    if bots and plan.why_no_bots:
        raise Refusal(plan.why_no_bots)
    if seats and seats < people + bots:
        raise Refusal(said("new.too_few_seats", seats=seats, named=people + bots, role=game.role))
    total = max(seats, people + bots)
    if total > most and plan.why_no_more:
        raise Refusal(plan.why_no_more)
    if not plan.least <= total <= most:
        raise Refusal(
            said("new.wrong_count", title=game.title, least=plan.least, most=most, role=game.role, total=total)
        )
    return bots, seats


def spell_deadline(seconds: int) -> str:
    size, unit = next((size, unit) for size, unit in _UNITS if seconds % size == 0 or size == MINUTE)
    return f"{seconds // size}{unit}" if seconds else "none"


def spell_new(new: New) -> str:
    """The mail that asks for it."""
    options: dict[str, object] = {**new.setup.options, "level": new.level, "bots": new.bots, "seats": new.seats}
    options |= {"public": "yes" if new.public else None, "playing": None if new.playing else "no"}
    if new.deadline is not None and (new.contest or new.deadline != DEFAULT_DEADLINE):
        options["deadline"] = spell_deadline(new.deadline)
    options[load_game(new.game).lead_role or ""] = new.lead
    options["every"] = new.every or None
    words = ["new", *filter(None, [new.contest]), new.game]
    words += [f"{name}={value}" for name, value in options.items() if value is not None]
    guests = [*(f"game {number}" for number in new.earlier), *filter(None, [spell_people(new.guests)])]
    words += ["with", ", ".join(guests)] if guests else []
    return "\n".join([" ".join(words), *(f"{keyword}: {text}" for keyword, text in new.setup.lines.items())])


def _offer_to_invite(visit: Visit, new: New, *, is_led: bool) -> None:
    """A secret that was typed in front of the guests is left out, and its setter keeps their role."""
    check_guests(visit.club, visit.player, new.guests)
    lead = Person("", "me") if is_led else None
    visit.record(subject=said("new.copied_subject", title=load_game(new.game).title))
    visit.tell(said("new.copied", others=few(visit.sender.others)))
    if new.setup.lines:
        visit.show(Paragraph(said("new.secret_left_out"), Tone.PROBLEM))
    visit.offer(said("new.invite_them"), spell_new(replace(new, lead=lead, setup=replace(new.setup, lines={}))))


def _warn_of_seen_secret(visit: Visit, new: New) -> None:
    if visit.sender.others and new.setup.lines:
        visit.show(Paragraph(said("new.secret_seen", others=few(visit.sender.others)), Tone.PROBLEM))


def _warn_of_quota(visit: Visit, people: int) -> None:
    smtp = visit.club.config.smtp
    needed = people * _DAILY_MAILS_PER_PERSON
    if smtp and smtp.daily_limit and people > 1 and needed > smtp.daily_limit:
        warning = said("limits.lively_game", people=people, needed=needed, quota=smtp.daily_limit)
        visit.show(Paragraph(warning, Tone.PROBLEM))
