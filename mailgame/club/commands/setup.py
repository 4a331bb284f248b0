"""Set-up lines that are sent after `new`, while the game is still forming."""

from msgspec.structs import replace

from mailgame.club.commands.joining import accept
from mailgame.club.commands.transcript import Refused
from mailgame.club.commands.visit import Visit
from mailgame.core.errors import Refusal
from mailgame.core.said import said
from mailgame.reading import Command, SetupLine, Verb
from mailgame.store import Role, Standing


def amend_setup(visit: Visit, line: SetupLine, source: str) -> None:
    room, member = visit.enter(source, lambda room, member: member.is_present)
    if room.match.contest:
        raise Refusal(said("contest.secret_fixed", keyword=line.keyword))
    if member.standing is Standing.INVITED and not room.game.lead_role:
        # A guest who sends their own secret has accepted.
        room.game.parse_setup(replace(room.setup, lines={line.keyword: line.text}))
        member.setup_lines = {line.keyword: line.text}
        accept(visit, Command(Verb.ACCEPT))
        return
    visit.sit(source)
    if not room.game.lead_role and member.role is not Role.PLAYER:
        raise Refusal(said("new.players_only", keyword=line.keyword))
    if room.game.lead_role and member.role is not Role.LEAD:
        raise Refusal(said("new.only_lead", lead=room.game.lead_role, keyword=line.keyword))
    visit.sittings[member.key].setup_lines[line.keyword] = line.text


def settle_setup(visit: Visit) -> None:
    """Take the amended lines, all or none. One may make sense only with the next, so this follows the last of them."""
    if visit.place is None or not (amended := visit.sittings[visit.place.member.key].setup_lines):
        return
    room, member = visit.place
    keeper = room.setup_keeper(member)
    lines = keeper.setup_lines | amended
    amended.clear()
    try:
        room.game.parse_setup(replace(room.setup, lines=lines))
    except Refusal as refusal:
        *done, last = visit.transcript.done
        visit.record(done=tuple(done), refused=Refused(last.line, refusal))
        return
    keeper.setup_lines = lines
    room.number_offer(member)  # the new set-up may raise a new question
    visit.tell(said("new.setup_changed"))
