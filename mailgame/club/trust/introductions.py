"""Who in a household is writing: `I am Tom`, or else the name that our subject or their From bears."""

import re

from msgspec.structs import replace

from mailgame.club import households
from mailgame.club.club import Club
from mailgame.club.formatting import plain_name
from mailgame.club.orders import commands_in
from mailgame.club.rooms.room import Place
from mailgame.club.trust.credentials import Context, Sender
from mailgame.core import wordlist
from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.mail.letter import Letter
from mailgame.reading import New, Person
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.mail_rows import Part, lay_out
from mailgame.reading.manners import looks_like_name
from mailgame.reading.script import LONGEST_TEXT
from mailgame.store import Player, Standing

_NAME = r"[^\W\d_][\w'-]{0,20}(?: [^\W\d_][\w'-]{0,20})?"
_INTRODUCTION = lazy(
    r"(?:(?:hi|hello|hey)(?: there)?[,!.]? )?"
    rf"(?:(?:i am|i['\u2019]?m):? (?P<new>{_NAME})|(?:this is|it['\u2019]?s) (?P<known>{_NAME})|(?P<here>{_NAME}) here)"
    r"(?:[.,:;!]+(?: |\Z)| and |\Z)",
    re.IGNORECASE,
)
_MOST_LINES, _LONGEST_LINE = 50, 200


def by_label(club: Club, player: Player, letter: Letter) -> Player:
    """For a mail with no key."""
    if not player.housemates:
        return player
    people = sorted(club.household(player), key=lambda each: -len(each.name))
    subject = f" {plain_name(re.sub('[()]', ' ', letter.subject))} "
    labelled = [each for each in people if f" {plain_name(str(said('home.label', name=each.name)))} " in subject]
    signed = [each for each in people if each.name == letter.sender_name and households.is_somebody(club, each)]
    return next(iter(labelled or signed), player)


def as_introduced(club: Club, letter: Letter, sender: Sender) -> Sender:
    if not sender.is_at_home or (sender.keys.request and sender.keys.is_open):
        return sender
    introduction, names = _introductions(club, letter, sender)
    if not names:
        return sender
    try:
        if len(set(map(plain_name, names))) > 1:
            raise Refusal(said("home.one_writer"))
        is_command = any(plain(tidy(line)).lower().startswith("i am") for line in introduction)
        writer = _writer(club, sender, names[0], is_command=is_command)
    except Refusal as refusal:
        return replace(sender, fault=refusal)
    if writer is sender.player:
        return replace(sender, introduction=introduction)
    place = _own_place(club, sender, writer)
    context = Context(sender.context.written_at, place, barred=sender.context.barred)
    keys = replace(sender.keys, pending=None)
    return replace(sender, player=writer, keys=keys, context=context, introduction=introduction, name="")


def _introductions(club: Club, letter: Letter, sender: Sender) -> tuple[dict[str, str], list[str]]:
    """With the names that they give. What follows `say` is talk."""
    lines = re.sub(r"(?im)^say\b.*(?:\n.+)*", "", letter.typed).splitlines()[:_MOST_LINES]
    found, names, is_shared = {}, [], bool(sender.mailbox.housemates)
    for line in lines if letter.is_reply else [letter.subject, *lines]:
        if match := _INTRODUCTION.match(plain(tidy(line[:_LONGEST_LINE]))):
            name = match["new"] or match["known"] or match["here"]
            # "Jo here" is a newcomer only where several people write already, and "Raining here" is nobody.
            is_name = bool(match["new"]) or (is_shared and {*name.lower().split()}.isdisjoint(wordlist.dictionary()))
            is_new = is_name and looks_like_name(name) and _may_be_newcomer(letter, sender, line)
            if is_new or households.called(club, sender.player, name):
                found[line] = plain(tidy(line))[match.end() :]
                names.append(name)
    return found, names


def _may_be_newcomer(letter: Letter, sender: Sender, line: str) -> bool:
    """Under a seat's mail, "I am Robert" or "I am Ready" is that seat's player speaking, unless it starts a game."""
    rows = lay_out(letter.typed[:LONGEST_TEXT], sender.name, letter.trailer)
    if any(row.typed == tidy(line) and row.part >= Part.FOOTER for row in rows):
        return False  # a signature or a footer
    place = sender.context.place
    if place is None or place.member.standing is Standing.INVITED:
        return True
    return any(isinstance(line.meaning, New) for line in commands_in(letter.typed))


def _writer(club: Club, sender: Sender, name: str, *, is_command: bool) -> Player:
    mailbox = club.mailbox(sender.player)
    if writer := households.called(club, mailbox, name):
        return writer
    is_new_guest = mailbox.heard_at is None and sender.is_proven and not mailbox.housemates
    if not (is_command or mailbox.name_chosen) and (is_new_guest or not club.is_established(mailbox)):
        mailbox.name, mailbox.name_chosen = name, True  # a newcomer's "Hi, I'm Tom"
        return mailbox
    households.check_room_at_home(club, mailbox, 1, is_proven=sender.is_proven)
    return households.enrol_person(club, Person(mailbox.address, name, is_housemate=True))


def _own_place(club: Club, sender: Sender, writer: Player) -> Place | None:
    """In the game whose mail they answered. An invitation to the address goes to whoever there takes it up."""
    if sender.context.place is None:
        return None
    room, member = sender.context.place
    if member.standing is Standing.INVITED and sender.is_proven and not room.member_of(writer):
        member.player, member.subject = writer.id, ""
        if ask := club.work.ask(member.key):
            club.work.set_ask(member.key, replace(ask, player=writer.id))
    return club.place(room.match.id, writer)
