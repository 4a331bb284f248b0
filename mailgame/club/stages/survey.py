"""Stage 3: what the mail asks for."""

import hashlib
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from mailgame.club.club import Club
from mailgame.club.commands.transcript import Refused
from mailgame.club.commands.welcome import Enquiry, enquiry_in
from mailgame.club.orders import Orders, commands_in, orders_in
from mailgame.club.trust.credentials import Sender
from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.mail.letter import Letter
from mailgame.mail.prefixes import without_prefixes
from mailgame.reading import Chat, Command, Line, Meaning, New, Person, Script, Table, Unclear, Verb, with_moves_folded
from mailgame.reading.picking import picked

_GUESTS = lazy(r"(?is) (?:with|against)\b(?!.* with\b).*")


def survey(club: Club, letter: Letter, sender: Sender) -> "Intent":
    """The typed text is read at the sender's tables: their games, each as their seat sees it."""
    if theirs := _in_name_of_another(club, letter, sender):
        return theirs
    tables = sender.context.tables(club.candidates(sender.player, sender.context.place))
    photos, fault = _photos_and_fault(club, letter, sender, tables)
    script, pointed_at = _as_script(club, letter, sender, tables, photos)  # less any "I am Tom"
    orders = orders_in(script, tables)
    orders = _with_option_picked(orders, pointed_at, sender.open_options(club.work)) if pointed_at else orders
    return _with_wishes_for_a_game(club, letter, Intent(sender, orders, fault))


class Intent(Struct, frozen=True):
    sender: Sender
    """For whom it was read."""
    orders: Orders = Orders()
    fault: Refused | None = None
    """Why none of it can be run."""
    new_subject: str = ""
    """A `new` that stands in the subject of a reply. Subjects outlive their meaning, so it is only offered."""
    enquiry: Enquiry = Enquiry()
    is_for_key_owner: bool = False
    """It came from one address, and asks for something in the name of the player at another."""

    @property
    def is_idle(self) -> bool:
        return bool(self.fault) or all(isinstance(line.meaning, Chat | Unclear) for line in self.orders.opening)

    @property
    def starts_a_game(self) -> bool:
        return any(isinstance(line.meaning, New) for line in self.orders.commands)

    @property
    def needs_proof(self) -> bool:
        return not all(_needs_no_proof(line.meaning) for line in self.orders.commands)


def _in_name_of_another(club: Club, letter: Letter, sender: Sender) -> Intent | None:
    """With their key. If it asks nothing of theirs, as after a forward, it is read with no view of theirs either."""
    theirs = survey(club, letter, sender.as_key_owner) if sender.as_key_owner else None
    return replace(theirs, is_for_key_owner=True) if theirs and theirs.needs_proof else None


def _needs_no_proof(meaning: Meaning) -> bool:
    return isinstance(meaning, New) or (isinstance(meaning, Command) and meaning.verb in (Verb.HELP, Verb.RULES))


def _photos_and_fault(
    club: Club, letter: Letter, sender: Sender, tables: Sequence[Table]
) -> tuple[tuple[str, ...], Refused | None]:
    photos: tuple[str, ...] = ()
    fault = Refused(None, sender.fault) if sender.fault else None
    try:
        photos = _keep_photos(club, letter, sender, tables)
    except Refusal as refusal:
        fault = Refused("", refusal)
    return photos, Refused(None, Refusal(said("answer.unread", problem=letter.problem))) if letter.problem else fault


def _with_wishes_for_a_game(club: Club, letter: Letter, intent: Intent) -> Intent:
    """Those that no command states: in its sentences, its Cc or its subject."""
    sender = intent.sender
    is_prose = all(line.is_understood or isinstance(line.meaning, Chat | Unclear) for line in intent.orders.opening)
    intent = replace(intent, enquiry=enquiry_in(club, letter, sender) if is_prose else Enquiry(text=letter.typed))
    if sender.others and not (sender.answers_own_mail or sender.answers_neighbour):
        return _among_friends(club, intent, letter)
    return intent if intent.starts_a_game else replace(intent, new_subject=_new_in_subject(letter))


def _as_script(
    club: Club, letter: Letter, sender: Sender, tables: Sequence[Table], photos: tuple[str, ...]
) -> tuple[Script, list[str]]:
    """With those of the offered options that it points at, as "the second one" does."""
    subject = "" if letter.is_reply else sender.introduction.get(letter.subject, letter.subject)
    rests = dict(sender.introduction)  # A line that is repeated further down runs in its own turn.
    typed = "\n".join(rests.pop(line, "") if line in sender.introduction else line for line in letter.typed.split("\n"))
    typed, trailer = with_moves_folded(typed, subject, tables), letter.trailer
    options = sender.open_options(club.work)
    pointed_at, rest = picked(typed, sender.name, trailer, options) if len(options) > 1 else ([], None)
    if pointed_at and rest is not None:
        typed, trailer = f"{pointed_at.pop()}\n\n{rest}", 0
    name, is_asked, topic = sender.name, sender.is_asked, sender.player.topic
    script = Script(
        typed, subject=subject, sender_name=name, photos=photos, trailer=trailer, is_asked=is_asked, topic=topic
    )
    return script, pointed_at


def _with_option_picked(orders: Orders, pointed_at: list[str], options: list[str]) -> Orders:
    pointing = Line("", Chat(tuple(pointed_at)))
    if pointed_at != options[:1] and orders.asks_for(Verb.YES):  # which would take the first
        return Orders((pointing,), photos=orders.photos)
    return replace(orders, opening=(pointing, *orders.opening))


def _among_friends(club: Club, intent: Intent, letter: Letter) -> Intent:
    """A game for those in Cc is only offered, so a guess will do. But "let's play" under their mail answers them."""
    commands, opening = intent.orders.commands, intent.orders.opening
    if letter.is_reply and not any(map(club.work.has_written, letter.references[:1])):
        is_command = any(line.source.lower().startswith("new") and not line.is_understood for line in commands)
        return intent if is_command else Intent(intent.sender)
    if not intent.sender.is_expected and [line.meaning for line in commands] == [Command(Verb.GAMES)]:
        return Intent(intent.sender, enquiry=enquiry_in(club, letter, intent.sender))  # It is only their subject.
    chat = [] if commands else [line.meaning for line in opening if isinstance(line.meaning, Chat)]
    guesses = [*filter(None, map(_without_guests, opening)), *(guess for each in chat for guess in each.suggestions)]
    for line in (line for guess in guesses for line in commands_in(guess)):
        new = line.meaning
        if isinstance(new, New) and new.lead in (None, Person("", "me")) and not any(g.address for g in new.guests):
            return Intent(intent.sender, Orders((replace(line, meaning=replace(new, guests=())),)))
    return intent


def _without_guests(line: Line) -> str:
    """A `new` that describes them, as in "with my gran", and gives no address."""
    lacks_address = isinstance(line.meaning, Unclear) and line.meaning.reason_id == "reading.no_address"
    return _GUESTS.sub("", line.source) if lacks_address and "@" not in line.source else ""


def _new_in_subject(letter: Letter) -> str:
    subject = without_prefixes(letter.subject).partition("{")[0]
    if not letter.is_reply or letter.is_forward or subject.startswith("["):
        return ""
    line = next(iter(commands_in(subject, in_prose_too=False)), None)
    return line.source if line and isinstance(line.meaning, New) else ""


def _keep_photos(club: Club, letter: Letter, sender: Sender, tables: Sequence[Table]) -> tuple[str, ...]:
    if not letter.pictures or not any(t.view is not None and t.game.takes_photos(t.view) for t in tables):
        return ()
    from mailgame.drawing.photos import clean_photo

    photos = {hashlib.sha256(data).hexdigest()[:24]: data for data in map(clean_photo, letter.pictures)}
    for name, data in photos.items():
        club.work.add_photo(name, sender.player.id, data)
    return tuple(photos)
