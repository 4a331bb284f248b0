"""The natural next step after a mail, as an offer."""

from random import Random

from msgspec.structs import replace

from mailgame.club.commands.transcript import Look, Suggestion
from mailgame.club.commands.visit import Visit
from mailgame.core.notice import Prompt
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.reading import Verb
from mailgame.reading.small_words import any_of

_ANY_WILL_DO = lazy(
    rf"(?i)(?:^|[,.!] |\b(?:just|so|please|idk|ok) ){any_of('indifference')}\b(?!\?)|makes no difference"
)


def offer_any_move(visit: Visit) -> None:
    """For "you choose". Against people it is drawn by lot, since a bot's advice would be unfair."""
    transcript, words = visit.transcript, " ".join(visit.transcript.chat).replace("’", "'")
    if not (visit.place and visit.place.member.asked and _ANY_WILL_DO.search(words)) or transcript.held:
        return
    room, member = visit.place
    if (view := room.view(member)) is None or visit.sittings[member.key].moves or transcript.refused:
        return
    rng = Random(f"{member.key} {room.match.steps}")
    advice = room.game.hint(view, Random(room.match.steps)) if room.is_solo(member) else None
    choices = (advice and advice.choices) or room.game.prompt(view).choices
    lines = [choice.line for choice in choices] or room.game.legal_moves(view)[:1]
    if lines := [line for line in lines if line.split()[0] not in room.game.grave]:
        visit.offer(said("solo.any_move", line=(line := rng.choice(lines))), line)
        visit.record(guesses=() if transcript.is_long_shot else transcript.guesses)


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
