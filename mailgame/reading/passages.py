"""What is no command as it stands, handed to the reader of sentences: a run of chat, or a garbled line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.typed import Typed
from mailgame.reading import titles
from mailgame.reading.cleaning import plain
from mailgame.reading.finding import Footing, Tail
from mailgame.reading.gathering import Item
from mailgame.reading.intents import Chat, Command, Line, Play, Unclear, Verb
from mailgame.reading.line_reader import LineReader
from mailgame.reading.mail_rows import Part, Row, overflows
from mailgame.reading.manners import core_of, wordings
from mailgame.reading.move_line import first_word, has_full_form, is_listable, legal_lines, parse_at, spelt_out
from mailgame.reading.picking import pointed_at
from mailgame.reading.small_words import dangles
from mailgame.reading.times import pause_in
from mailgame.reading.weighing import ADVERT_WORDS, LINK

if TYPE_CHECKING:
    from mailgame.reading.prose.sentences import Gist

OUR_LINE = lazy(r"›|==|\||\[.*\]")
"""What an unmarked quotation of our own mail leaves behind."""
_STEP = lazy(r"(?i)(?<=\w[.!])\s+|,? (?:and )?then ")
_LOOKS_BACK = lazy(r"(?i)\b(?:was|were|(?:that|your|my|his|her) (?:first|second|last))\b")
_MOST_STEPS = 4
_ASIDES = (Verb.GAME, Verb.SAY, Verb.NAME, Verb.PLAN)
_NO_AFTERTHOUGHTS = ("new", "yes", "no", "accept", "help", "rules", "board")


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
    # A plan in a sentence is a secret, so it is no talk.
    plans = [item.row for item in items if isinstance(item.found.meaning, Chat) and item.found.meaning.suggestions]
    chat = " ".join(row.typed for row in rows if row.part is Part.BODY and row not in plans)
    text = "".join(row.text + _joint(row, after) for row, after in pairwise([*rows, *rows[-1:]])).strip(", \n")
    is_advert = not read.tables and (LINK.search(text) or text.count(" ") > 2 * ADVERT_WORDS)
    if text and (chat or not others) and not (is_advert or plans):
        gist = _title_kept_whole(_choosing_first(text, read), text, read)
        lines = _understood(gist.options[0], read) if gist.options else []
        is_move = all(isinstance(line.meaning, Play) for line in lines)
        moves = [line.source for line in others if isinstance(line.meaning, Play | Unclear)]
        is_free = not others or (is_move and (not moves or is_listable([*moves, *gist.options[:1]], read.tables)))
        chat = chat if gist.chat is None else gist.chat
        if gist.adds_to_yes and is_own and not above:
            yield Line(Verb.YES.value, Command(Verb.YES), is_understood=True, is_in_passing=True)
        if gist.is_plain and is_free and is_own:
            yield from (line for line in lines if all(line.meaning != other.meaning for other in others))
            options = [*gist.besides]
        elif is_move or not others or first_word(lines[0].source) not in _NO_AFTERTHOUGHTS:
            options = [*options, *gist.options] if gist.is_faint else [*gist.options, *options]
        options = _with_pause(options, text, gist, read)
    if options or any(map(str.isalnum, chat)):
        yield Line(chat, Chat(tuple(dict.fromkeys(options))))


def _with_pause(options: Sequence[str], text: str, gist: "Gist", read: LineReader) -> list[str]:
    """Only other people keep one to a deadline. A pause comes before the long shots."""
    is_read = any(first_word(each) == Verb.AWAY for each in gist.options[:1])
    pause = [] if is_read or all(table.is_alone or table.is_over for table in read.tables) else pause_in(text)
    is_long_shot = gist.is_faint or gist.options[0] in (Verb.YES, Verb.NO)
    return [*pause, *options] if is_long_shot else [*options, *pause]


def _title_kept_whole(gist: "Gist", text: str, read: LineReader) -> "Gist":
    """In a game of words, "now noughts and crosses" asks for that game, and guesses neither word."""
    guessed = {option: _words_played(option, read) for option in gist.options}
    named = titles.long_title_in(text) if any(guessed.values()) else None
    kept = [option for option, words in guessed.items() if not (named and words & named[1])]
    if not named or kept[:1] == [gist.options[0]]:
        return gist
    return replace(gist, options=(f"new {named[0].name}", *kept), is_plain=False, is_faint=False)


def _words_played(option: str, read: LineReader) -> set[str]:
    moves = (line for line in option.splitlines() if spelt_out(line, read.tables))
    return {word for line in moves for word in line.lower().split()[1:] if word.isalpha() and len(word) > 1}


def _choosing_first(text: str, read: LineReader) -> "Gist":
    """Where just two moves are open, a mail may point at one ("the second picture"), and go on to the move after it."""
    gist, legal = read.gist(text), legal_lines(read.tables)
    best = gist.options[0] if gist.options else ""
    if len(legal) != 2 or best in legal or (gist.is_plain and not spelt_out(best, read.tables)):
        return gist
    steps = _STEP.split(text, _MOST_STEPS)
    for at, step in enumerate(steps):
        pointed = [] if _LOOKS_BACK.search(step) else pointed_at(step, legal)
        choice = next(iter(pointed or read.gist(step).options), "")
        if choice in legal:
            rest = " ".join(steps[at + 1 :])
            later = [f"{choice}\n{each}" for each in read.gist(rest).options[:1] if spelt_out(each, read.tables)]
            return replace(gist, options=(*later, choice), is_plain=False, is_faint=False, chat="")
    return gist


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
    if getattr(found.meaning.reason, "id", "") == "plans.impossible":
        return [line]  # It was read, and no part of it is a move for now.
    is_new = found.tail is Tail.SETUP and found.footing is Footing.DOUBTFUL
    is_next = text.lower().startswith(("next", "then")) and legal_lines(tables)
    if read.is_asked and _is_assent(text, read):
        return _understood(Verb.YES.value, read)
    if not (is_new or is_next or parse_at(Typed.of(wordings(text)[-1].core), tables)[1]):
        return [line]
    gist = read.gist(text)
    fitting = [each for each in gist.options if is_new or spelt_out(each.partition("\n")[0], tables)]
    if has_full_form(core_of(text), tables):  # Its last word is no move of its own.
        fitting = [each for each in fitting if first_word(each) == first_word(text)]
    if fitting and gist.is_plain:
        return _understood(fitting[0], read)
    return [Line("", Chat(tuple(fitting))) if fitting and text.count(" ") > 3 else line]


def _is_assent(text: str, read: LineReader) -> bool:
    """In a word that a game has for a keyword, though this player can make no move with it: "Yes, correct"."""
    gist = read.gist(re.sub(r"(?i)^correct\b(?!\?)", Verb.YES, text))
    return gist.is_plain and gist.options == (Verb.YES,)


def _understood(text: str, read: LineReader) -> list[Line]:
    return [Line(line, read.line(line).meaning, is_understood=True) for line in text.splitlines()]
