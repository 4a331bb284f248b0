"""Stage 8: what the sender is told of their mail. It changes nothing."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.commands.confirmation import show_request
from mailgame.club.commands.information import list_games, others_at_home
from mailgame.club.commands.transcript import Look, Refused, Transcript
from mailgame.club.commands.welcome import Enquiry, menu, not_here, welcome
from mailgame.club.formatting import clip, echo, quoted
from mailgame.club.post.reply import Reply
from mailgame.club.rooms.room import Room
from mailgame.club.stages.propose import Proposed, is_question
from mailgame.club.stages.run import Outcome
from mailgame.core.marks import Ticket
from mailgame.core.notice import Block, Choice, Headline, Listing, Paragraph, Prompt, Rank, Tone
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.games import is_available, load_game
from mailgame.reading import Verb

# An answer to unproven mail may reach someone who never wrote, so it repeats little of that mail.
_LINES_IN_BRIEF = 3
_ASKS_TO_PLAY = lazy(r"(?i)\?|\b(?:play|game|instead|rather)\b")
_MORE_THAN_A_REMARK = lazy(r"[0-9?]|\b(?!I\b|A )[A-Z]+\b|(?i:\b(?:then|please|could you|can you|would you)\b)")
"""A question, a request, or what may have been another move."""


def answer(club: Club, outcome: Outcome, proposed: Proposed) -> "Response":
    """After a move that was played it says nothing: the next stage gives every mail of a game its news and board."""
    transcript, room = outcome.transcript, outcome.thread.room if outcome.thread else None
    is_welcomed = _is_owed_welcome(club, outcome, proposed)
    blocks = _welcome(club, outcome, outcome.enquiry) if is_welcomed else _blocks(club, outcome, proposed, room)
    reply = Reply(
        (*_wrong_key(outcome), *blocks, *_elsewhere(outcome, room)),
        problem=tuple(_problem(transcript.refused, outcome, proposed)) if transcript.refused else (),
        passed_over=_left_over(transcript, proposed, room, is_welcomed),
    )
    return Response(outcome, _framed(reply, outcome, proposed, room))


class Response(Struct, frozen=True):
    outcome: Outcome
    reply: Reply

    @property
    def is_plain(self) -> bool:
        """It would only say that the lines were taken."""
        reply = self.reply
        says_more = any(not (isinstance(block, Headline) and block.rank is Rank.LAST_RESORT) for block in reply.blocks)
        return not (says_more or reply.wanted or reply.problem or reply.passed_over)


def _framed(reply: Reply, outcome: Outcome, proposed: Proposed, room: Room | None) -> Reply:
    transcript, held, offer = outcome.transcript, outcome.transcript.held, proposed.offer
    # A digest's key goes on, so that this answer can be answered too.
    token = held.request if held else offer or outcome.sender.keys.digest
    return replace(
        reply,
        subject=said("confirm.subject") if held else transcript.subject,
        reference=transcript.reference,
        wanted=transcript.wanted,
        ticket=Ticket(token.key) if token and not room else None,
        offered_under=offer.decision if offer else None,
        preview=transcript.preview(room),
    )


def _left_over(transcript: Transcript, proposed: Proposed, room: Room | None, is_welcomed: bool) -> tuple[Block, ...]:
    offer = proposed.offer
    is_talk_offered = offer and offer.is_talk
    left = () if is_welcomed or is_talk_offered else _passed_over(transcript, room, bool(offer and offer.talk))
    return () if proposed.opens_mail else (*proposed.blocks, *left)


def _most_repeated(outcome: Outcome) -> int | None:
    return None if outcome.sender.is_proven else _LINES_IN_BRIEF


def _is_owed_welcome(club: Club, outcome: Outcome, proposed: Proposed) -> bool:
    """They asked what there is, or are in no game and sent nothing that can be done or offered."""
    transcript, offer = outcome.transcript, proposed.offer
    if transcript.refused or transcript.held or transcript.reference:
        return False
    if transcript.wants_welcome:
        return not outcome.place
    has_offer = proposed.blocks and not (offer and offer.lines[0] in (Verb.HELP, Verb.GAMES))
    return outcome.is_idle and not (has_offer or club.running(outcome.sender.player))


def _welcome(club: Club, outcome: Outcome, enquiry: Enquiry) -> list[Block]:
    sender, transcript = outcome.sender, outcome.transcript
    is_first = transcript.subject == said("help.welcome_subject")
    greeting = said("help.welcome" if is_first else "help.what_there_is")
    if outcome.place and enquiry.is_farewell:
        return [
            Headline(said("help.farewell")),
            *_told(transcript, None),
            Paragraph(said("help.come_again"), Tone.ASIDE),
        ]
    if outcome.place:
        greeting = said("help.what_else")
    elif sender.introduction and not transcript.chat:
        greeting = said("home.hello", name=sender.player.name)
    return [*welcome(greeting, enquiry), *_told(transcript, None), *others_at_home(club, sender.player)]


def _wrong_key(outcome: Outcome) -> list[Block]:
    return [Paragraph(said("trust.wrong_key"), Tone.PROBLEM)] if outcome.sender.keys.wrong else []


def _blocks(club: Club, outcome: Outcome, proposed: Proposed, room: Room | None) -> Iterator[Block]:
    transcript = outcome.transcript
    # At a table, a game's name may be talk for the others, or a word to guess.
    is_in_passing = room and room.match.running and not _ASKS_TO_PLAY.search(outcome.enquiry.text)
    may_be_talk = room and (len(room.people) > 1 or transcript.guesses or is_in_passing)
    if outcome.enquiry.absent and outcome.is_idle and not (transcript.refused or transcript.held or may_be_talk):
        yield Headline(not_here(outcome.enquiry))
    if understood := [line for line in transcript.understood if line not in ("yes", "no") and not transcript.held]:
        yield Paragraph(said("offers.understood", lines=understood), Tone.ASIDE)
    yield from _told(transcript, room)
    if proposed.opens_mail:
        yield from proposed.blocks
        yield from _about_game(proposed.offer.lines[0] if proposed.offer else "", room)
    elif transcript.held:
        yield from show_request(club, transcript.held)
    elif outcome.is_idle and not (transcript.refused or transcript.reference):
        yield from _ways_on(club, outcome)
    yield from transcript.answers


def _elsewhere(outcome: Outcome, room: Room | None) -> Iterator[Block]:
    """What happened beside the mail's own lines in its own game."""
    transcript, sender = outcome.transcript, outcome.sender
    if not (sender.player.quiet and sender.is_proven and room):
        yield from _done_elsewhere(transcript, sender.player.id, room, _most_repeated(outcome))
    if transcript.refused and room and room.match.running and room.match.steps != outcome.steps:
        yield Paragraph(said("answer.computer_moved"))


def _ways_on(club: Club, outcome: Outcome) -> list[Block]:
    """For a mail with no command, from someone who is in a game."""
    sender = outcome.sender
    is_hello = sender.introduction and not outcome.transcript.chat
    headline = Headline(said("home.hello", name=sender.player.name) if is_hello else said("answer.no_command"))
    return [headline, *([] if outcome.place else list_games(club, sender.player, club.candidates(sender.player, None)))]


def _told(transcript: Transcript, room: Room | None) -> Iterator[Block]:
    """Only a game's own mail can word a look at it, so those at any other game are offered again."""
    again = []
    for block in transcript.blocks:
        if not isinstance(block, Look):
            yield block
        elif block.room is room:
            yield from block.blocks
        else:
            again.append(Choice(f"game {block.room.match.id}: {block.line}"))
    if again:
        yield Prompt(said("answer.one_game"), tuple(again))


def _done_elsewhere(transcript: Transcript, player: int, here: Room | None, most: int | None) -> Iterator[Block]:
    for room in dict.fromkeys(done.room for done in transcript.done):
        if room and room is not here and room.touched:
            follows = room.match.running or any(member.owed for member in room.match.members if member.player == player)
            title = said("answer.done_unproven" if most else "answer.done_in", game=room.label, follows=follows)
            yield from quoted(title, [done.line for done in transcript.done if done.room is room], most=most)


def _problem(refused: Refused, outcome: Outcome, proposed: Proposed) -> Iterator[Block]:
    """What was refused and why, what ran before it, and what was not tried."""
    (line, refusal), transcript, most = refused, outcome.transcript, _most_repeated(outcome)
    names_no_game = outcome.enquiry.absent and "reading.no_such_game" in refusal.ids
    instead = menu(replace(outcome.enquiry, absent="")) if names_no_game else proposed.instead
    # As when one letter of a list brings a clash: the game now asks for something else.
    is_interrupted = outcome.has_moved and bool(outcome.place and outcome.place.member.asked and instead)
    typed = said("answer.your_mail") if line is None else echo(line, 60)
    yield Headline(said("answer.not_done", line=typed, is_question=is_question(refusal), is_interrupted=is_interrupted))
    yield Paragraph(refusal.said, Tone.PROBLEM)
    if refusal.said_details:
        yield Listing("", tuple((detail,) for detail in refusal.said_details))
    yield from instead
    yield from quoted(said("answer.done_before"), [done.line for done in transcript.done], most=most)
    yield from quoted(said("answer.not_tried"), transcript.untried, most=most)


def _passed_over(transcript: Transcript, room: Room | None, is_kept: bool) -> Iterator[Block]:
    """With nobody to hear them, words need no answer if a page gave one, or if they are a remark beside a move."""
    chat, can_say = " ".join(transcript.chat), bool(room and len(room.people) > 1)
    is_remark = (transcript.done or transcript.refused) and not _MORE_THAN_A_REMARK.search(chat)
    if chat and (can_say or not (transcript.reference or is_remark)):
        is_shared = room is not None and sum(each.player is not None for each in room.match.members) > 1
        words = said("answer.passed_over", chat=clip(chat, 80), is_shared=is_shared, can_say=can_say, is_kept=is_kept)
        yield Paragraph(words, Tone.ASIDE)


def _about_game(offered: str, room: Room | None) -> Iterator[Block]:
    """Its name may promise another game than it is, and its options may be new to the reader."""
    if "playing=no" in offered:
        yield Paragraph(said("offers.not_playing"), Tone.ASIDE)
    if earlier := re.search(r"with game ([0-9]+)", offered):
        yield Paragraph(said("offers.same_people", number=earlier[1]), Tone.ASIDE)
    new = re.match(r"new (\w+)", offered)
    if new and is_available(new[1]) and not (room and room.game.name == new[1]):
        yield Paragraph(load_game(new[1]).blurb, Tone.ASIDE)
