"""What is no command as it stands, handed to the reader of sentences: a run of chat, or a garbled line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.typed import Typed
from mailgame.reading.cleaning import plain
from mailgame.reading.finding import Footing, Tail
from mailgame.reading.gathering import Item
from mailgame.reading.intents import PAGES, Chat, Command, Line, New, Play, Unclear, Verb
from mailgame.reading.line_reader import LineReader
from mailgame.reading.mail_rows import Part, Row, is_common, overflows
from mailgame.reading.manners import Manner, core_of, looks_like_name, wordings
from mailgame.reading.move_line import first_word, has_full_form, is_listable, legal_lines, parse_at, spelt_out
from mailgame.reading.small_words import any_of, dangles
from mailgame.reading.steps import in_steps
from mailgame.reading.weighing import ADVERT_WORDS, LINK

if TYPE_CHECKING:
    from mailgame.reading.prose.sentences import Gist

OUR_LINE = lazy(r"›|==|\||\[.*\]")
"""What an unmarked quotation of our own mail leaves behind."""
_ASIDES = (Verb.GAME, Verb.SAY, Verb.NAME, Verb.PLAN)
_NO_AFTERTHOUGHTS = (Verb.YES, Verb.NO, Verb.ACCEPT, Verb.HELP)
_TO_THE_CLUB = lazy(rf"(?i)\b{any_of('club')}\b")
_ASIDE_TO_THE_CLUB = lazy(rf"(?i)(?:p\.? ?s\.? )?\b(?:to|for) the {any_of('club')}:.*")


def read_passage(
    items: Sequence[Item], above: Sequence[Line], below: Sequence[Line], read: LineReader, is_own: bool
) -> Iterator[Line]:
    """`above` and `below` are the mail's commands. Beside those, or beside our own text, most is only offered."""
    others = [
        line for line in (*above, *below) if getattr(line.meaning, "verb", None) not in _ASIDES or not read.tables
    ]
    is_idle = all(getattr(line.meaning, "verb", None) in (Verb.YES, Verb.NO) for line in (*above, *below))
    strays = [item for item in items if item.row.part <= Part.LABEL or item.found.tail or is_idle]
    options = [line for item in strays for line in _offers(item, read)]
    rows = [row for item in items for row in item.rows if row.part <= Part.BODY and not OUR_LINE.match(row.text)]
    salutations = [row for row in rows if row.manner is Manner.GREETING and " " in row.text]
    rows = [row for row in rows if row not in salutations] or rows
    # A plan in a sentence is a secret, so it is no talk.
    plans = [item.row for item in items if isinstance(item.found.meaning, Chat) and item.found.meaning.suggestions]
    chat = " ".join(row.typed for row in rows if row.part is Part.BODY and row not in plans)
    text = "".join(row.text + _joint(row, after) for row, after in pairwise([*rows, *rows[-1:]])).strip(", \n")
    is_advert = not read.tables and (LINK.search(text) or text.count(" ") > 2 * ADVERT_WORDS)
    is_long_shot, unread = False, list[str]()
    if text and (chat or not others) and not (is_advert or plans):
        gist = in_steps(text, read)
        lines = _understood(gist.options[0], read) if gist.options else []
        moves = [line.source for line in others if isinstance(line.meaning, Play | Unclear)]
        is_move = all(isinstance(line.meaning, Play) for line in lines)
        legal = legal_lines(read.tables)
        comes_first = len(legal) == 2 and not above and all(spelt_out(each, read.tables) not in legal for each in moves)
        is_free = (
            not others
            or (is_move and comes_first)
            or (is_move and (not moves or is_listable([*moves, *gist.options[:1]], read.tables)))
        )
        is_command = any(isinstance(line.meaning, Command | New) for line in lines)
        is_afterthought = gist.options and (gist.options[0] in _NO_AFTERTHOUGHTS or (gist.is_faint and is_command))
        is_wanted = not (others and is_afterthought)
        chat = gist.chat if is_wanted and gist.chat is not None else chat
        if gist.adds_to_yes and is_own and not above:
            yield Line(Verb.YES.value, Command(Verb.YES), is_understood=True, is_in_passing=True)
        if gist.is_plain and is_own and is_wanted and (is_free or _is_harmless(gist)):
            yield from (line for line in lines if all(line.meaning != other.meaning for other in others))
            options, unread = [*gist.besides], [] if gist.besides else [*filter(None, (gist.chat, gist.sequel))]
        elif gist.adds_to_yes and not gist.options:
            unread = [*filter(None, [gist.sequel])]
        elif is_wanted:
            is_long_shot = gist.is_faint and bool(gist.options) and not options
            options = [*options, *gist.options] if gist.is_faint else [*gist.options, *options]
    chat = _unsigned(_ASIDE_TO_THE_CLUB.sub("", chat).strip(), rows)
    is_for_club = any(_TO_THE_CLUB.search(row.text) for row in salutations)
    if options or unread or is_for_club or any(map(str.isalnum, chat)):
        yield Line(chat, Chat(tuple(dict.fromkeys(options)), is_long_shot, tuple(unread), is_for_club))


def _unsigned(chat: str, rows: Sequence[Row]) -> str:
    """A name that is all that is left of a line signs it too, whoever's mailbox it came from."""
    if not rows or (
        looks_like_name(chat) and " " not in chat and re.search(rf"[.!?] {re.escape(chat)}$", rows[-1].text)
    ):
        return "" if rows and not is_common(chat) else chat
    closing = rows[-1].closing.rstrip(" ,.")
    return re.sub(rf"(?:^| ){re.escape(closing)}[ ,.]*$", "", chat) if closing else chat


def read_remainder(text: str, chat: Chat, above: Sequence[Line], read: LineReader) -> list[Line]:
    """What stood beside a move or a command may ask for something more, in the position that this has led to."""
    unread, chat = chat.unread, replace(chat, unread=())
    done = [*_NO_AFTERTHOUGHTS, *(each.source for each in above)]
    named = {word for each in above for word in each.source.split()}
    for words, gist in ((words, read.gist(words)) for words in unread):
        rest = text if gist.chat is None or text not in words else gist.chat
        if read.is_asked and gist.is_plain and gist.options == (Verb.NO,):
            return [Line(rest, chat)]  # The move has turned our offer down already.
        if not gist.options or gist.options[0] in done:
            continue
        if gist.is_faint:  # A move that is passed over is lost, so even a long shot at one is kept.
            moves = tuple(
                each for each in gist.options if spelt_out(each, read.tables) and each.split()[-1] not in named
            )
            if moves and not chat.suggestions:
                chat = replace(chat, suggestions=moves, is_long_shot=True)
            continue
        if gist.is_plain and _is_harmless(gist):
            return [*_understood(gist.options[0], read), Line(rest, chat)]
        return [Line(rest, replace(chat, suggestions=gist.options))]
    return [Line(text, chat)]


def _is_harmless(gist: "Gist") -> bool:
    return all(line.startswith((*PAGES, Verb.PASS_ON)) for line in gist.options[0].splitlines())


def _offers(item: Item, read: LineReader) -> tuple[str, ...]:
    """For what reads as a command, but stands where it does not count."""
    meaning, is_signature = item.found.meaning, item.row.part is Part.SIGNATURE
    if not read.tables or (is_signature and item.found.footing is Footing.LONE):
        return ()
    if isinstance(meaning, Unclear | Chat):
        return () if is_signature else meaning.suggestions
    return ((isinstance(meaning, Play) and spelt_out(meaning.typed.text, read.tables)) or core_of(plain(item.source)),)


def _joint(row: Row, below: Row) -> str:
    if below.opens_paragraph:
        return " " if row.text.endswith(":") else "\n\n"
    if dangles(row.text) or overflows(row, below) or row.text.endswith(":"):
        return " "
    is_list = re.search(r"^[a-z]+$|\b(?:these|following|words|letters)$", row.text)
    return ", " if is_list and below.text.isalpha() and below.text.islower() else "\n"


def ungarbled(item: Item, read: LineReader) -> list[Line]:
    """What is garbled as one command may be plain as a sentence, or as a list."""
    line, text, found, tables = Line(item.source, item.found.meaning), plain(item.source), item.found, read.tables
    if not isinstance(found.meaning, Unclear) or found.tail not in (None, Tail.SETUP) or "\n" in item.source:
        return [line]
    if found.meaning.reason_id == "plans.impossible":
        return [line]  # It was read, and no part of it is a move for now.
    is_new = found.tail is Tail.SETUP and found.footing is Footing.DOUBTFUL
    is_next = text.lower().startswith(("next", "then")) and legal_lines(tables)
    if read.is_asked and _is_assent(text, read):
        return _understood(Verb.YES.value, read)
    is_no_move = found.meaning.reason_id == "reading.no_move"
    if not (is_new or is_next or is_no_move or parse_at(Typed.of(wordings(text)[-1].core), tables)[1]):
        return [line]
    gist = read.gist(text)
    if gist.options and parse_at(Typed.of(gist.options[0].partition("\n")[0]), tables)[1]:
        return [line]  # As a sentence it comes to the same.
    fitting = [each for each in gist.options if is_new or spelt_out(each.partition("\n")[0], tables)]
    if has_full_form(core_of(text), tables):  # Its last word is no move of its own.
        fitting = [each for each in fitting if first_word(each) == first_word(text)]
    if fitting and gist.is_plain:
        return _understood(fitting[0], read)
    return [Line("", Chat(tuple(fitting))) if fitting and (is_no_move or text.count(" ") > 3) else line]


def _is_assent(text: str, read: LineReader) -> bool:
    """In a word that a game has for a keyword, though this player can make no move with it: "Yes, correct"."""
    gist = read.gist(re.sub(r"(?i)^correct\b(?!\?)", Verb.YES, text))
    return gist.is_plain and gist.options == (Verb.YES,)


def _understood(text: str, read: LineReader) -> list[Line]:
    return [Line(line, read.line(line).meaning, is_understood=True) for line in text.splitlines()]
