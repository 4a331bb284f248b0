"""A player's own affairs."""

from contextlib import suppress

from mailgame.club.commands.confirmation import ask_alias
from mailgame.club.commands.naming import pick
from mailgame.club.commands.visit import Visit
from mailgame.club.erasure import forget, leaves_address_in_use
from mailgame.club.formatting import local_time, plain_name, spell_time
from mailgame.club.households import addresses_of, rename
from mailgame.club.rooms.away import AWAY_BUDGET
from mailgame.club.rooms.room import Place
from mailgame.club.seats import deadlines
from mailgame.club.trust.credentials import Proof
from mailgame.core.durations import MINUTE
from mailgame.core.errors import Refusal
from mailgame.core.marks import is_own_address
from mailgame.core.notice import Listing, Paragraph
from mailgame.core.said import said
from mailgame.reading import Command, Verb, parse_until
from mailgame.store import Player, Role

_MOST_ALIASES = 10


def change(visit: Visit, command: Command) -> None:
    visit.prove()
    visit.record(subject=said("settings.subject"))
    _SETTINGS[command.verb](visit, visit.player, command)


def _name(visit: Visit, player: Player, command: Command) -> None:
    taken = [plain_name(each.name) for each in visit.club.household(player) if each is not player]
    if plain_name(command.text) in taken:
        raise Refusal(said("home.name_taken", name=command.text))
    rename(visit.club, player, command.text)
    visit.note(said("settings.name", name=player.name))


def _mail_format(visit: Visit, player: Player, command: Command) -> None:
    player.html = command.text == "html"
    visit.note(said("settings.html" if player.html else "settings.text"))


def _updates(visit: Visit, player: Player, command: Command) -> None:
    player.updates_all, player.quiet = command.text == "all", command.text in ("quiet", "daily")
    was_daily, player.daily = player.daily, command.text == "daily"
    for _, member in visit.club.running(player):
        # Whoever takes no turns would otherwise have nothing in their daily mail.
        member.updates_all = player.updates_all or (player.daily and member.role is not Role.PLAYER)
        if was_daily and not player.daily and member.news_at is not None:
            member.news_at = visit.club.now + MINUTE
    if player.quiet:
        visit.note(said("settings.updates_daily" if player.daily else "settings.updates_quiet"))
    else:
        visit.note(said("settings.updates_all" if player.updates_all else "settings.updates_turn"))


def _talk(visit: Visit, player: Player, command: Command) -> None:
    player.talks = command.verb is Verb.TALK_ON
    visit.note(said("settings.talk_on" if player.talks else "settings.talk_off"))


def _timezone(visit: Visit, player: Player, command: Command) -> None:
    player.timezone = command.text
    visit.note(said("settings.timezone", zone=player.timezone, time=spell_time(visit.club.now, player)))


def _away(visit: Visit, player: Player, command: Command) -> None:
    now = visit.club.now
    until = parse_until(command.text, local_time(now, player)).timestamp()
    deadlines.set_away(visit.club, player, until)
    cut_short = []
    for room, member in visit.club.running(player):
        if member in room.people and room.match.deadline and len(room.people) > 1:
            ends = deadlines.tell_of_absence(visit.club, room, member)
            if ends < until - MINUTE:
                left = said(
                    "settings.only_until" if ends > now else "settings.not_paused", time=spell_time(ends, player)
                )
                cut_short.append((room.label, left))
    running = visit.club.running(player)
    if running and all(
        room.is_solo(member) and deadlines.deadline_of(visit.club, member) is None for room, member in running
    ):
        visit.note(said("settings.no_hurry"))
        return
    limit = said("settings.away_budget", most=AWAY_BUDGET)
    visit.note(
        said("settings.away", time=spell_time(until, player), cut_short=bool(cut_short)),
        *([Listing(limit, tuple(cut_short))] if cut_short else []),
        Paragraph(said("settings.meanwhile")),
    )


def _back(visit: Visit, player: Player, command: Command) -> None:
    was_away = player.away is not None and player.away[1] > visit.club.now
    deadlines.set_away(visit.club, player, None)
    visit.note(said("settings.back" if was_away else "settings.not_away"))


def _alias(visit: Visit, player: Player, command: Command) -> None:
    club, address = visit.club, command.people[0].address
    if address in addresses_of(club, player):
        raise Refusal(said("settings.already_alias", address=address))
    if is_own_address(address, club.config.address) or not club.allows(address):
        raise Refusal(said("settings.bad_alias", address=address))
    if len(player.aliases) >= _MOST_ALIASES:
        raise Refusal(said("settings.too_many_aliases", most=_MOST_ALIASES))
    if visit.sender.proof is not Proof.FULL:
        visit.insist(said("confirm.new_alias"))
    ask_alias(visit, address)
    visit.tell(said("settings.alias_asked", address=address))


def _unsubscribe(visit: Visit, player: Player, command: Command) -> None:
    if visit.may_mean_a_move("unsubscribe") and not visit.sender.by_button:
        visit.insist(said("confirm.unsubscribe"))
    visit.club.mailbox(player).unsubscribed = True
    visit.record(farewell=player.address)
    visit.page(said("settings.unsubscribed_subject"), said("settings.unsubscribed"))
    visit.show(Paragraph(said("settings.to_come_back")))


def _block(visit: Visit, player: Player, command: Command) -> None:
    other, called = _acquaintance(visit, command.text)
    if player.blocked_as.setdefault(called, other.id) != other.id:
        called = f"{called} {len(player.blocked_as) + 1}"
        player.blocked_as[called] = other.id
    if other.id not in player.blocked:
        player.blocked.append(other.id)
    visit.tell(said("settings.blocked", name=called), Paragraph(said("settings.block_means", name=called)))


def _unblock(visit: Visit, player: Player, command: Command) -> None:
    players = visit.club.work.players
    named = {players[number].name: number for number in player.blocked if number not in player.blocked_as.values()}
    named |= player.blocked_as
    nobody = said("settings.nobody_blocked", name=command.text)
    called = pick(command.text, [(name, name, ()) for name in named], "unblock", nobody)
    player.blocked_as.pop(called, None)
    if named[called] not in player.blocked_as.values():
        player.blocked.remove(named[called])
    visit.tell(said("settings.unblocked", name=called))


def _acquaintance(visit: Visit, typed: str) -> tuple[Player, str]:
    """With what the sender knows them as. An address must not give away whose it is."""
    club = visit.club
    if "@" in typed and typed.lower() not in addresses_of(club, visit.player):
        # Enrolled if need be, so that someone can be blocked before they first write.
        return club.enrol(typed.lower()), typed.lower()

    def among(places: list[Place]) -> tuple[Player, str]:
        names = {m.player: name for r, _ in places for m, name in zip(r.match.members, r.names().values(), strict=True)}
        others = {n: name.removesuffix(" (bot)") for n, name in names.items() if n and n != visit.player.id}
        people = [((club.work.players[number], name), name, ()) for number, name in others.items()]
        return pick(typed, people, "block", said("settings.nobody_known", name=typed))

    with suppress(Refusal):
        return among([visit.place] if visit.place else [])
    return among([*club.running(visit.player), *club.ended(visit.player, 20)])


def _forget_me(visit: Visit, player: Player, command: Command) -> None:
    is_shared = leaves_address_in_use(visit.club, player)
    visit.insist(said("home.forget", name=player.name) if is_shared else said("confirm.forget"))
    visit.record(farewell=player.address)
    forget(visit.club, player)
    visit.place = None
    visit.page(said("settings.forgotten_subject"), said("home.forgotten" if is_shared else "settings.forgotten"))


_SETTINGS = {
    Verb.NAME: _name,
    Verb.FORMAT: _mail_format,
    Verb.UPDATES: _updates,
    Verb.TALK_ON: _talk,
    Verb.TALK_OFF: _talk,
    Verb.TIMEZONE: _timezone,
    Verb.AWAY: _away,
    Verb.BACK: _back,
    Verb.ALIAS: _alias,
    Verb.UNSUBSCRIBE: _unsubscribe,
    Verb.BLOCK: _block,
    Verb.UNBLOCK: _unblock,
    Verb.FORGET: _forget_me,
}
HANDLERS = dict.fromkeys(_SETTINGS, change)
