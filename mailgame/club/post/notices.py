"""What a mail says: the news, the position, what to type, and the deadline."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.formatting import clip, few, spell_day, spell_time
from mailgame.club.households import plain_address
from mailgame.club.post.reply import Reply
from mailgame.club.rooms.archived import link_to_archive
from mailgame.club.rooms.room import Room
from mailgame.club.rooms.solo import is_solo, next_challenge
from mailgame.club.seats.deadlines import due_at
from mailgame.core.events import Event
from mailgame.core.marks import Ticket
from mailgame.core.notice import (
    Block,
    Choice,
    Happened,
    Headline,
    Listing,
    Notice,
    Paragraph,
    Prompt,
    Rank,
    Scene,
    Usage,
)
from mailgame.core.planned import spell_plan
from mailgame.core.said import Said, Text, said
from mailgame.store import Member, Player, Role, Standing, Status
from mailgame.store.records import Kind, Owed

_FEWEST_TO_SUM_UP = 3


def loose_notice(address: str, player: Player, reply: Reply) -> Notice:
    """A mail outside any game's thread."""
    done = Headline(said("answer.done"), Rank.LAST_RESORT)
    subject = reply.subject or said("answer.subject")
    return Notice(
        address,
        said("home.subject", subject=subject, label=_label(player)) if player.is_labelled else subject,
        blocks=(*reply.problem, *reply.blocks, *reply.passed_over, done),
        footnotes=() if reply.reference or reply.ticket else (said("answer.see_help"),),
        ticket=reply.ticket,
        html=player.html,
    )


def game_notice(club: Club, room: Room, member: Member, reply: Reply) -> Notice:
    player, names = room.player_of(member), room.names()
    at_home = _at_home(room, player)
    member.subject = member.subject or f"[{room.label}] {_title(room, member, names, is_shared=len(at_home) > 1)}"
    if not room.match.in_contest:
        return _notice(club, room, member, reply, names)
    from mailgame.club.post import contest_notices

    if room.match.contest:
        return contest_notices.of_contest(club, room, member, reply)
    is_news = member.owed is Owed.TURN and not reply.problem
    return contest_notices.within_contest(
        club, room, member, _notice(club, room, member, reply, names), is_news=is_news
    )


def _notice(club: Club, room: Room, member: Member, reply: Reply, names: dict[str, str]) -> Notice:
    player = room.player_of(member)
    at_home = _at_home(room, player)
    events = tuple(_summed_up(room.events_for(member, member.told)))
    invited, out = member.standing is Standing.INVITED, member.standing is Standing.OUT
    blocks = [*reply.problem, *([Happened(events)] if events and not invited else []), *reply.blocks]
    if invited or (room.match.status is Status.FORMING and not out):
        blocks += _lobby(room, member, names)
    elif room.free_seats and member.player == room.match.host and (not member.thread or reply.wanted):
        blocks.append(_open_seats(room))
    if len(at_home) > 1 and room.game.has_secrets and not any("shared" in each.explained for each in at_home):
        member.explained["shared"] = club.now
        blocks.append(Paragraph(said("home.shared", names=[names[each.key] for each in at_home])))
    if member.plans and member in room.people:
        title = said("plans.listing", later=member.asked is not None)
        blocks.append(Listing(title, tuple((f"`{spell_plan(plan.turns)}`",) for plan in member.plans)))
    blocks += [] if out else link_to_archive(club.config, room)
    if room.match.next_bot:
        blocks.append(Paragraph(said("position.thinking")))
    view = None if invited or out else room.view(member)
    # A mail gives the right to answer its decision, so it must show a position that is new.
    hide_board = reply.reference and not member.owed and not reply.problem
    scene = _scene(room, member, names, None if hide_board else view)
    return Notice(
        player.address,
        member.subject,
        blocks=(*blocks, *reply.passed_over, Headline(_state_of_play(room, member), Rank.LAST_RESORT)),
        scene=scene if hide_board or reply.preview is None else replace(scene, view=reply.preview, stored=None),
        prompt=_beside_offer(room, member, _prompt(room, member, names, view), reply),
        footnotes=tuple(_footnotes(club, room, member, player)),
        ticket=Ticket(member.secret_key, reply.offered_under or member.decision),
        html=player.html,
    )


def _summed_up(events: Sequence[Event]) -> Iterator[Event]:
    """Many who joined are told of in one sentence, where the last of them stood."""
    joined = [event for event in events if event.by_club and event.kind == "joined" and not event.data["you"]]
    for event in events:
        if len(joined) < _FEWEST_TO_SUM_UP or event not in joined:
            yield event
        elif event is joined[-1]:
            yield replace(event, kind="all_joined", data={"names": [each.data["name"] for each in joined]})


def position_notice(room: Room, member: Member | None) -> Notice:
    """The board alone, for the operator."""
    names = room.names()
    waiting = few(names[other.key] for other in room.waiting_for)
    headline = said("position.for_operator", title=room.game.title, status=room.match.status, waiting=waiting)
    return Notice("", room.label, headline, scene=_scene(room, member, names, room.view(member)), html=False)


def _scene(room: Room, member: Member | None, names: dict[str, str], view: object) -> Scene:
    by_seat = tuple(names[sitter.key] for sitter in room.seated)
    match = room.match
    stored = (match.state, match.state_version) if match.state else None
    return Scene(match.id, match.game, room.seat_of(member), by_seat, view, not match.running, stored)


def _at_home(room: Room, player: Player) -> list[Member]:
    """The members whose mail arrives in this player's mailbox."""
    mailbox, members = plain_address(player.address), room.members(Standing.IN, Standing.INVITED)
    return [each for each in members if each.player and plain_address(room.player_of(each).address) == mailbox]


def _label(player: Player) -> Said:
    return said("home.label", name=player.name)


def _title(room: Room, member: Member, names: dict[str, str], *, is_shared: bool) -> Said:
    """Of those who share a mailbox, a subject names only the one whom it is for."""
    player, company = room.player_of(member), "" if is_shared else _company(room, member, names)
    if isinstance(company, Said) and not player.is_labelled:
        return company
    return said("home.game_subject", label=_label(player), company=company)


def _company(room: Room, member: Member, names: dict[str, str]) -> Said:
    whole = room.work.matches[room.match.parent] if room.match.parent else room.match
    if whole.contest and (whole.contest.dealt or whole is room.match):
        day = spell_day(whole.created_at, room.host) if whole.contest.kind is Kind.DAILY else ""
        edition, is_table = whole.contest.edition * bool(whole.contest.every), whole is not room.match
        return said("contest.subject", host=clip(room.host.name, 20), day=day, edition=edition, is_table=is_table)
    present = room.match.members if room.match.parent else room.members(Standing.IN, Standing.INVITED)
    others = [m for m in present if m is not member and m.role is not Role.WATCHER]
    people = [clip(names[other.key], 20) for other in others if other.player]
    if member.role in (Role.HOST, Role.WATCHER) or len(people) > 2 or room.match.seats:
        return said(
            "position.your_game" if room.match.host == member.player else "position.their_game",
            host=clip(room.host.name, 20),
        )
    lead = room.game.lead_role if not others and not room.lead else None
    return said("position.you_and" if people else "position.you_alone", names=people, lead=lead)


def _state_of_play(room: Room, member: Member) -> Said:
    if member.standing is Standing.INVITED:
        return said(
            "position.invited_to_lead" if member.role is Role.LEAD else "position.invited",
            host=room.host.name,
            lead=room.game.lead_role,
            title=room.game.title,
        )
    if member.standing is Standing.OUT:
        return said("table.no_longer_in", game=room.label)
    if room.match.status is Status.FORMING:
        return said("position.not_begun")
    return said("position.here" if room.match.running else "position.over")


def _lobby(room: Room, member: Member, names: dict[str, str]) -> list[Block]:
    game = room.game
    described = game.describe_setup(room.options, member.role is Role.LEAD)
    roles = {Role.PLAYER: game.role, Role.LEAD: game.lead_role, Role.HOST: said("position.host")}
    rows = tuple(
        (
            said("position.you") if other is member else names[other.key],
            said("position.ready" if other.standing is Standing.IN else "position.awaited", role=roles[other.role]),
        )
        for other in room.members(Standing.IN, Standing.INVITED)
        if other.role in roles
    )
    blocks: list[Block] = [Paragraph(game.blurb)] if member.standing is Standing.INVITED else []
    blocks += [each if isinstance(each, Prompt) else Paragraph(each) for each in described]
    blocks.append(Listing(said("position.at_the_table"), rows))
    return [*blocks, _open_seats(room)] if room.free_seats and member.player == room.match.host else blocks


def _open_seats(room: Room) -> Block:
    match = room.match
    line = f"join {match.id}" if match.public else f"join {match.id} {match.code}"
    return Paragraph(said("position.open_seats", count=room.free_seats, line=line))


def _prompt(room: Room, member: Member, names: dict[str, str], view: object) -> Prompt | None:
    match = room.match
    if member.standing is Standing.INVITED:
        answers = (Choice("accept"), Choice("decline"), Choice("rules", said("position.rules_first")))
        return Prompt(said("position.accept_or_decline", quietly=room.is_crowded and room.state is None), answers)
    if member.standing is Standing.OUT:
        return None
    if not match.running:
        if member.role is Role.WATCHER or room.state is None:
            return None
        if line := next_challenge(room, member):
            return Prompt(said("solo.next_challenge", line=line), tuple(map(Choice, (line, "rematch", "history"))))
        return Prompt(said("position.play_again"), (Choice("rematch"), Choice("history")))
    if match.status is Status.FORMING:
        is_host = member.player == match.host
        usages = (Usage("start", said("position.start")), Usage("end", said("position.end")))
        return Prompt(
            said("position.begins_when", free_seats=room.free_seats, is_host=is_host), usages=usages * is_host
        )
    seated = room.seat_of(member) is not None
    prompt = room.game.prompt(view) if seated else Prompt()
    text: Text = prompt.text
    choices = prompt.choices
    if member.asked is None:
        waiting = few(names[other.key] for other in room.waiting_for if other.seat is not None)
        text = said("position.waiting_for", names=waiting, prompt=text)
    if seated and match.proposal and member.key not in match.proposal.agreed:
        text = said(
            "position.undo_proposed" if match.proposal.kind == "undo" else "position.draw_proposed", prompt=text
        )
        choices = (Choice("agree"), Choice("disagree"), *choices)
    return Prompt(text, choices, prompt.usages, prompt.call if member.asked is not None else "")


def _beside_offer(room: Room, member: Member, prompt: Prompt | None, reply: Reply) -> Prompt | None:
    """`yes` takes the offer, so the mail may ask nothing else that it would answer."""
    if not (prompt and reply.offered_under and room.reads_as_move(member, "yes")):
        return prompt
    return Prompt(choices=tuple(choice for choice in prompt.choices if choice.line not in ("yes", "no")))


def _footnotes(club: Club, room: Room, member: Member, player: Player) -> Iterator[Said]:
    ask = club.work.ask(member.key)
    if ask and (due := due_at(club, ask)) is not None:
        yield said("position.deadline", time=spell_time(due, player), left=due - club.now)
    takes_turns = member.role is Role.PLAYER and room.waiting_for == [member] and len(room.people) > 1
    if takes_turns and member.seat is not None and not member.plans and not is_solo(room, member):
        yield said("plans.tip")
    if member.standing is Standing.INVITED:
        yield from [said("position.is_public")] * room.match.public
        yield said("position.unknown_host")
    elif member.role is Role.WATCHER and member.standing is Standing.IN:
        yield said("position.unwatch")
    elif room.match.running and member.standing is Standing.IN and is_solo(room, member):
        yield said("solo.also")
    elif room.match.running and member.standing is Standing.IN:
        yield said("position.also_say" if len(room.people) > 1 else "position.also")
