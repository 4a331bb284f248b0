"""Stage 5: doing what was admitted. The lines themselves are run by `commands/running.py`."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from mailgame.club.club import Club, guess_name
from mailgame.club.commands.answering import answer_questions
from mailgame.club.commands.at_home import ask_about_housemates
from mailgame.club.commands.confirmation import hold
from mailgame.club.commands.follow_ups import follow_up, offer_any_move
from mailgame.club.commands.information import greet
from mailgame.club.commands.prose import pass_on_prose
from mailgame.club.commands.recasting import recast_guesses
from mailgame.club.commands.running import run_for_housemates, run_orders
from mailgame.club.commands.transcript import Held, Refused, Transcript
from mailgame.club.commands.visit import Visit
from mailgame.club.commands.welcome import Enquiry
from mailgame.club.households import plain_address
from mailgame.club.post.reply import page
from mailgame.club.rooms.room import Place
from mailgame.club.shares.backstops import tally_of
from mailgame.club.stages.admit import Admission
from mailgame.club.stages.survey import Intent
from mailgame.club.trust.credentials import Sender
from mailgame.club.trust.keys import replace_if_seen
from mailgame.core.errors import Refusal
from mailgame.core.notice import Paragraph
from mailgame.core.said import said
from mailgame.reading import Verb


def run(club: Club, intent: Intent, admission: Admission) -> "Outcome":
    visit, sender = Visit(club, intent.sender), intent.sender
    visit.show(*replace_if_seen(sender.keys, sender.others))  # A key that went to others too is no longer secret.
    if admission is not Admission.RUN:
        _hold_or_greet(visit, intent, admission)
        return _outcome(visit, intent)
    visit.prose = intent.enquiry.text  # for any questions in it
    with _noting_sender_is_alive(visit):
        if intent.fault:
            visit.record(refused=intent.fault)
        else:
            run_orders(visit, intent.orders)
            run_for_housemates(visit, sender.for_housemates, sender.context.written_at)
        _suggest_next_steps(visit, intent)
    return _outcome(visit, intent, is_asking=ask_about_housemates(visit))


class Outcome(Struct, frozen=True):
    sender: Sender
    """With what a `confirm` has proved."""
    transcript: Transcript
    is_idle: bool
    """The mail held no command."""
    place: Place | None
    """Where its last line was for."""
    has_moved: bool
    steps: int
    """How far that game had come, before the bots."""
    photos: tuple[str, ...]
    enquiry: Enquiry

    @property
    def thread(self) -> Place | None:
        """The game in whose thread the answer goes, if any."""
        return None if self.transcript.held else self.place

    @property
    def summary(self) -> str:
        """For the log, so it gives away no secret."""
        done = "no command" if self.is_idle else "done"
        what = "held" if self.transcript.held else "refused" if self.transcript.refused else done
        return f"{what}, {self.place.room.label}" if self.place else what


def _outcome(visit: Visit, intent: Intent, *, is_asking: bool = False) -> Outcome:
    is_slight = bool(visit.transcript.guesses) and not visit.transcript.refused  # Its commands may only be offered.
    is_idle = (intent.is_idle or is_slight or is_asking) and not (visit.transcript.done or visit.transcript.held)
    if is_idle and not is_asking:
        _take_up_idle_mail(visit)
    place, photos = visit.place, intent.orders.photos
    has_moved, steps = (bool(visit.sittings[place.member.key].moves), place.room.match.steps) if place else (False, 0)
    return Outcome(visit.sender, visit.transcript, is_idle, place, has_moved, steps, photos, intent.enquiry)


def _hold_or_greet(visit: Visit, intent: Intent, admission: Admission) -> None:
    if admission is Admission.WELCOME:
        greet(visit)
        return
    hold(visit, intent.orders.commands, intent.orders.photos)
    if admission is Admission.HOLD_TO_RESUME:
        visit.record(farewell=visit.player.address)
    elif admission is Admission.HOLD_FOR_OWNER:
        # The address that the mail came from learns nothing of the game or the player.
        waiting = page(said("confirm.waiting_subject"), said("confirm.waiting"), said("confirm.owner_asked"))
        visit.add(elsewhere=[(visit.sender.address, waiting)])


@contextmanager
def _noting_sender_is_alive(visit: Visit) -> Iterator[None]:
    """A mail that is run ends an `unsubscribe`, and one that is proven shows that its address is alive."""
    mailbox = visit.sender.mailbox
    was_unsubscribed, mailbox.unsubscribed = mailbox.unsubscribed, False
    yield
    if was_unsubscribed and not mailbox.unsubscribed:
        visit.show(Paragraph(said("settings.resumed")))
    if visit.sender.is_proven and visit.player.address:
        _note_heard(visit.sender, visit.club.now)


def _suggest_next_steps(visit: Visit, intent: Intent) -> None:
    if intent.new_subject:
        visit.offer(said("new.in_subject", line=intent.new_subject), intent.new_subject)
    _guess_at_those_copied(visit)
    recast_guesses(visit)
    answer_questions(visit)
    offer_any_move(visit)
    pass_on_prose(visit)
    follow_up(visit)


def _guess_at_those_copied(visit: Visit) -> None:
    """A friend who is to be added, and is in Cc, needs no address in the text."""
    guesses, others = visit.transcript.guesses, visit.sender.others
    if not (visit.place and any(guess.startswith(Verb.INVITE) and "@" not in guess for guess in guesses)):
        return
    room, member = visit.place
    if room.is_host(member):  # Nobody else may learn whose addresses are at the table.
        others = tuple(each for each in others if not ((known := room.work.player_at(each)) and room.member_of(known)))
    if others:
        visit.record(guesses=[f"{Verb.INVITE} {', '.join(others)}", *guesses])


def _note_heard(sender: Sender, now: float) -> None:
    player, mailbox = sender.player, sender.mailbox
    is_tagged = sender.address == plain_address(player.address) != player.address
    if player.heard_at is None and sender.name and not (player.name_chosen or is_tagged):
        player.name = guess_name(player.address, sender.name)
    player.heard_at = mailbox.heard_at = now
    player.claimed_at = None
    mailbox.is_labelled |= player is not mailbox
    tally_of(mailbox, now).unproven = 0


def _take_up_idle_mail(visit: Visit) -> None:
    """It is about the request that it answers, or else about its sender's only game."""
    keys, barred = visit.sender.keys, visit.sender.context.barred
    if keys.request and keys.request.lines and keys.is_open:
        # This keeps the request within reach of Reply.
        visit.record(held=Held(keys.request, said("confirm.still_needed"), said("confirm.not_yet")))
    elif barred and not (visit.place or visit.transcript.refused):
        visit.record(refused=Refused(None, Refusal(barred)))
    elif len(places := visit.candidates()) == 1:
        visit.place = places[0]
