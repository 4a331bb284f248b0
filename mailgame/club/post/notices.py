"""What a mail says: the news, the position, what to type, and the deadline."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.formatting import clip, few, spell_day, spell_time
from mailgame.club.households import plain_address
from mailgame.club.post.reply import Reply
from mailgame.club.rooms.archived import link_to_archive
from mailgame.club.rooms.room import Room
from mailgame.club.seats.deadlines import deadline_of
from mailgame.club.seats.inviting import open_seats
from mailgame.club.seats.seating import is_stood_up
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
from mailgame.games import Level, Setup
from mailgame.games.showing import shown
from mailgame.store import Member, Player, Role, Standing
from mailgame.store.records import Kind, Owed

_FEWEST_TO_SUM_UP = 3
_LATEST_GAMES = 3
_STEPS_WITH_TIP = 8


def game_notice(club: Club, room: Room, member: Member, reply: Reply) -> Notice:
    frame = _frame(club, room, member, reply)  # the address, the subject, the seat's key and the deadline
    return (_in_contest if room.match.in_contest else _of_game)(club, room, member, reply, frame)


def _of_game(club: Club, room: Room, member: Member, reply: Reply, frame: Notice) -> Notice:
    events = tuple(_summed_up(room.events_for(member, member.told)))
    if member.standing is Standing.INVITED:
        events = tuple(event for event in events if event.kind == "said" and member.is_asked_back)
    news = [Happened(events)] if events else []
    rank = Rank.ABOVE_NEWS if news and member.standing is Standing.INVITED else Rank.LAST_RESORT
    view = None if member.standing in (Standing.INVITED, Standing.OUT) else room.view(member)
    blocks = (*reply.problem, *news, *reply.blocks, *_about_table(club, room, member, reply), *reply.passed_over)
    return replace(
        frame,
        blocks=(*blocks, Headline(_state_of_play(room, member), rank)),
        scene=_board(room, member, view, reply, has_news=bool(events)),
        prompt=_beside_offer(room, member, frame.prompt or _prompt(room, member, view), reply),
    )


def _frame(club: Club, room: Room, member: Member, reply: Reply) -> Notice:
    player = room.player_of(member)
    member.subject = member.subject or f"[{room.label}] {_title(room, member)}"
    return Notice(
        player.address,
        member.subject,
        prompt=_to_accept(room) if member.standing is Standing.INVITED else None,
        footnotes=tuple(_footnotes(club, room, member)),
        ticket=Ticket(member.secret_key, reply.offered_under or member.decision),
        html=player.html,
    )


def _in_contest(club: Club, room: Room, member: Member, reply: Reply, frame: Notice) -> Notice:
    from mailgame.club.post.contest_notices import of_contest, within_contest

    if room.match.contest:
        return of_contest(club, room, member, reply, frame)
    is_news = member.owed is Owed.TURN and not reply.problem
    return within_contest(club, room, member, _of_game(club, room, member, reply, frame), is_news=is_news)


def _about_table(club: Club, room: Room, member: Member, reply: Reply) -> Iterator[Block]:
    at_home, out = _at_home(room, member), member.standing is Standing.OUT
    if member.standing is Standing.INVITED or (room.match.is_forming and not out):
        yield from _lobby(room, member)
    elif not member.thread or reply.wanted:
        yield from open_seats(room, member)
    has_secrets = room.game.has_secrets and (room.lead in at_home or not room.game.is_team)
    if len(at_home) > 1 and has_secrets and not any("shared" in each.explained for each in at_home):
        member.explained["shared"] = club.now
        yield Paragraph(said("home.shared", names=room.names_of(at_home)))
    if member.plans and member in room.people:
        title = said("plans.listing", later=member.asked is not None)
        yield Listing(title, tuple((f"`{spell_plan(plan.turns)}`",) for plan in member.plans))
    yield from [] if out else link_to_archive(club.config, room)
    if room.match.next_bot:
        yield Paragraph(said("position.thinking"))


def _board(room: Room, member: Member, view: object, reply: Reply, *, has_news: bool) -> Scene:
    """A mail gives the right to answer its decision, so it must show a position that is new."""
    is_past = not (room.match.running or has_news or reply.wanted or reply.preview)
    if not member.owed and (is_past or (reply.reference and not reply.problem)):
        return _scene(room, member, None)
    scene = _scene(room, member, view)
    return scene if reply.preview is None else replace(scene, view=reply.preview, stored=None)


def _summed_up(events: Sequence[Event]) -> Iterator[Event]:
    """Many who joined are told of in one sentence, where the last of them stood."""
    joined = [event for event in events if event.by_club and event.kind == "joined" and not event.data["you"]]
    for event in events:
        if len(joined) < _FEWEST_TO_SUM_UP or event not in joined:
            yield event
        elif event is joined[-1]:
            yield replace(event, kind="all_joined", data={"names": [each.data["name"] for each in joined]})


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


def position_notice(room: Room, member: Member | None) -> Notice:
    """The board alone, for the operator."""
    waiting = few(room.names_of(room.waiting_for))
    headline = said("position.for_operator", title=room.game.title, status=room.match.status, waiting=waiting)
    return Notice("", room.label, headline, scene=_scene(room, member, room.view(member)), html=False)


def _scene(room: Room, member: Member | None, view: object) -> Scene:
    by_seat = tuple(room.names_of(room.seated))
    match = room.match
    stored = (match.state, match.state_version) if match.state else None
    return Scene(match.id, match.game, room.seat_of(member), by_seat, view, not match.running, stored)


def _at_home(room: Room, member: Member) -> list[Member]:
    """The members whose mail arrives in this one's mailbox."""
    mailbox, members = plain_address(room.player_of(member).address), room.present()
    return [each for each in members if each.player and plain_address(room.player_of(each).address) == mailbox]


def _label(player: Player) -> Said:
    return said("home.label", name=player.name)


def _title(room: Room, member: Member) -> Said:
    """Of those who share a mailbox, a subject names only the one whom it is for."""
    player, company = room.player_of(member), "" if len(_at_home(room, member)) > 1 else _company(room, member)
    if isinstance(company, Said) and not player.is_labelled:
        return company
    return said("home.game_subject", label=_label(player), company=company)


def _company(room: Room, member: Member) -> Said:
    host = clip(room.host.name, 20)
    whole = room.work.matches[room.match.parent] if room.match.parent else room.match
    if whole.contest and (whole.contest.dealt or whole is room.match):
        day = spell_day(whole.created_at, room.host) if whole.contest.kind is Kind.DAILY else ""
        edition, is_table = whole.contest.edition * bool(whole.contest.every), whole is not room.match
        return said("contest.subject", host=host, day=day, edition=edition, is_table=is_table)
    present = room.match.members if room.match.parent else room.present()
    others = [m for m in present if m is not member and m.role is not Role.WATCHER]
    people = [clip(name, 20) for name in room.names_of(other for other in others if other.player)]
    if member.role in (Role.HOST, Role.WATCHER) or len(people) > 2 or room.match.seats:
        return said("position.your_game" if room.is_host(member) else "position.their_game", host=host)
    lead = room.game.lead_role if not others and not room.lead else None
    return said("position.you_and" if people else "position.you_alone", names=people, lead=lead)


def _state_of_play(room: Room, member: Member) -> Said:
    if member.standing is Standing.INVITED:
        return said(
            "position.invited_to_lead" if member.role is Role.LEAD else "position.invited",
            host=room.host.name,
            lead=room.game.lead_role,
            title=room.game.title,
            is_rematch=member.is_asked_back,
        )
    if member.standing is Standing.OUT:
        return said("table.no_longer_in", game=room.label)
    if room.match.is_forming:
        return said("position.not_begun")
    return said("position.here" if room.match.running else "position.over")


def _lobby(room: Room, member: Member) -> list[Block]:
    game, names = room.game, room.names()
    described = game.describe_setup(room.options, member.role is Role.LEAD)
    roles = {Role.PLAYER: game.role, Role.LEAD: game.lead_role, Role.HOST: said("position.host")}
    rows = tuple(
        (
            said("position.you") if other is member else names[other.key],
            said("position.ready" if other.standing is Standing.IN else "position.awaited", role=roles[other.role]),
        )
        for other in room.present()
        if other.role in roles
    )
    blocks: list[Block] = [Paragraph(game.blurb)] if member.standing is Standing.INVITED else []
    blocks += [each if isinstance(each, Prompt) else Paragraph(each) for each in described]
    if member.standing is Standing.INVITED:
        has_bots = any(other.player is None for other in room.match.members)
        level = (room.match.level or Level.MEDIUM) if has_bots else ""
        blocks.append(Paragraph(said("position.terms", deadline=room.match.deadline, level=level)))
    blocks.append(Listing(said("position.at_the_table"), rows))
    return blocks + open_seats(room, member)


def _to_accept(room: Room) -> Prompt:
    answers = (Choice("accept"), Choice("decline"), Choice("rules", said("position.rules_first")))
    return Prompt(said("position.accept_or_decline", quietly=room.is_crowded and room.match.is_forming), answers)


def _prompt(room: Room, member: Member, view: object) -> Prompt | None:
    match = room.match
    if member.standing is Standing.OUT:
        return None
    if not match.running:
        if room.state is None and room.is_host(member) and is_stood_up(room) and not match.in_contest:
            alone = _solo_line(room, Setup() if room.lead else room.setup)
            return Prompt(said("solo.instead", line=alone), (Choice(alone),))
        if member.role is Role.WATCHER or room.state is None:
            return None
        if line := _next_challenge(room, member):
            return Prompt(said("solo.next_challenge", line=line), tuple(map(Choice, (line, "rematch", "history"))))
        return Prompt(said("position.play_again"), (Choice("rematch"), Choice("history")))
    if match.is_forming:
        is_host = room.is_host(member)
        usages = (Usage("start", said("position.start")), Usage("end", said("position.end"))) * is_host
        return Prompt(said("position.begins_when", free_seats=room.free_seats, is_host=is_host), usages=usages)
    seated = room.seat_of(member) is not None
    prompt = room.game.prompt(view) if seated else Prompt()
    text: Text = prompt.text
    choices = prompt.choices
    if member.asked is None:
        waiting = few(room.names_of(other for other in room.waiting_for if other.seat is not None))
        text = said("position.waiting_for", names=waiting, prompt=text)
    if seated and match.proposal and member.key not in match.proposal.agreed:
        is_undo = match.proposal.kind == "undo"
        text = said("position.undo_proposed" if is_undo else "position.draw_proposed", prompt=text)
        choices = (Choice("agree"), Choice("disagree"), *choices)
    elif seated and match.proposal:
        undecided = (each for each in room.people if each.seat is not None and each.key not in match.proposal.agreed)
        names = few(room.names_of(undecided))
        text = said("position.yet_to_agree", what=match.proposal.kind, names=names, prompt=text)
    return Prompt(text, choices, prompt.usages, prompt.call if member.asked is not None else "")


def _beside_offer(room: Room, member: Member, prompt: Prompt | None, reply: Reply) -> Prompt | None:
    """`yes` takes the offer, so the mail may ask nothing else that it would answer."""
    if not (prompt and reply.offered_under and room.reads_as_move(member, "yes")):
        return prompt
    return Prompt(choices=tuple(choice for choice in prompt.choices if choice.line not in ("yes", "no")))


def _footnotes(club: Club, room: Room, member: Member) -> Iterator[Said]:
    match, has_company = room.match, len(room.people) > 1
    if (due := deadline_of(club, member)) is not None:
        time, is_invited = spell_time(due, room.player_of(member)), member.standing is Standing.INVITED
        yield said("position.deadline", time=time, left=due - club.now, is_invited=is_invited)
    takes_turns = member.role is Role.PLAYER and room.waiting_for == [member] and has_company
    if takes_turns and member.seat is not None and not member.plans and not room.is_solo(member):
        yield from [said("plans.tip")] * (match.steps < _STEPS_WITH_TIP)
    if member.standing is Standing.INVITED:
        if match.contest and match.contest.every:
            yield said("contest.comes_again", every=match.contest.every)
        yield from [said("position.is_public")] * match.public
        yield from [] if _knows_host(club, room, member) else [said("position.unknown_host")]
    elif member.role is Role.WATCHER and member.standing is Standing.IN:
        yield said("position.unwatch")
    elif match.running and member.standing is Standing.IN and not match.contest:
        may_say = has_company and not room.player_of(member).talks
        yield said("solo.also" if room.is_solo(member) else "position.also_say" if may_say else "position.also")


def _knows_host(club: Club, room: Room, member: Member) -> bool:
    """They have lately sat at one table."""
    player = room.player_of(member)
    tables = (place.room for place in (*club.ended(player, _LATEST_GAMES), *club.running(player)))
    return any({player.id, room.match.host} <= {each.player for each in table.seated} for table in tables)


def _next_challenge(room: Room, member: Member) -> str | None:
    """The line that starts a harder game, for whoever has just beaten the computer."""
    outcome = room.match.outcome
    if not (outcome and outcome.winners == [member.seat] and room.is_solo(member)):
        return None
    setup = room.game.harder(room.setup)
    return _solo_line(room, setup) if setup else None


def _solo_line(room: Room, setup: Setup) -> str:
    options = [f"{name}={value}" for name, value in setup.options.items()]
    bots = sum(other.player is None for other in room.seated)
    if room.seated and bots != room.game.seats(room.options).bots_when_alone:
        options.append(f"bots={bots}")
    return shown(" ".join(["new", room.game.name, *options, *filter(None, [setup.level])]))
