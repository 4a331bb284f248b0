"""The natural next step after a mail that went well, as an offer."""

from msgspec.structs import replace

from mailgame.club.commands.transcript import Look, Suggestion
from mailgame.club.commands.visit import Visit
from mailgame.core.notice import Prompt
from mailgame.core.said import said
from mailgame.reading import Verb


def follow_up(visit: Visit) -> None:
    transcript, player = visit.transcript, visit.player
    if not (visit.place and transcript.done) or transcript.held or transcript.refused:
        return
    (room, member), words = visit.place, " ".join(transcript.chat)
    was_away = player.away and player.away[0] < visit.club.now < player.away[1]
    match transcript.blocks:
        case (*before, Look(at, "hint", (headline, Prompt(choices=(choice,)) as hint), _, room.match.steps) as look):
            if at is room and not room.awaits_yes(member):
                visit.record(blocks=(*before, look._replace(blocks=(headline, replace(hint, choices=())))))
                visit.offer(said("solo.play_hint"), choice.line)
    if member.declined and any(map(str.islower, words.split())):  # unlike a signature
        visit.add(suggestions=[Suggestion((f"say {words}",), said("joining.pass_on"), needs_yes=True)])
    if was_away and visit.sittings[member.key].moves and not (player.quiet or room.awaits_yes(member)):
        visit.add(suggestions=[Suggestion((Verb.BACK.value,), said("settings.are_you_back"), needs_yes=True)])
