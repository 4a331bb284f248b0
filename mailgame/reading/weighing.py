"""Whether an item that reads as a command counts as one, where it stands in its mail."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import dropwhile, takewhile

from mailgame.core.patterns import lazy
from mailgame.reading.finding import PROSE, Footing
from mailgame.reading.gathering import Item
from mailgame.reading.intents import GRAVE, Chat, New, Play, Unclear, Verb
from mailgame.reading.line_reader import LineReader
from mailgame.reading.mail_rows import ROUTING, Part, Row, is_wrapped
from mailgame.reading.manners import looks_like_name
from mailgame.reading.move_line import is_listable, legal_lines, spelt_out
from mailgame.reading.topic import Topic

LINK = lazy(r"https?://|www\.", re.I)
ADVERT_WORDS = 30
_MOST_WEIGHED = 200
_PAGES = (Verb.HELP, Verb.RULES, Verb.GAMES, Verb.OPEN, Verb.RATINGS)
_NEED_NO_GAME = (*_PAGES, Verb.PUZZLE, Verb.NAME, Verb.AWAY, Verb.BACK, Verb.UNSUBSCRIBE, Verb.FORGET, Verb.CONFIRM)


class Scales:
    """Knows the whole mail."""

    def __init__(self, items: Sequence[Item], read: LineReader) -> None:
        self._read, self._items = read, [item for item in items[:_MOST_WEIGHED] if item.row.part is not Part.GREETING]
        chat = [item.row for item in self._items if isinstance(item.found.meaning, Chat)]
        self._small_print = [row for row in chat if row.part in (Part.FOOTER, Part.SIGNATURE)]
        own = (row for row in chat if row.part in (Part.BODY, Part.LABEL, Part.FOOTER))
        self._prose = [row for row in own if not re.match(r"\w+:", row.text) or LINK.search(row.text)]

    def counts(self, item: Item, earlier: Sequence[Item]) -> bool:
        """`earlier` have been weighed."""
        row, meaning, footing = item.row, item.found.meaning, item.found.footing
        if isinstance(meaning, Chat):
            return False
        if isinstance(meaning, New) and footing is Footing.FIRM:
            return True
        if row.part >= Part.FOOTER and not self._is_afterthought(item):
            return False
        if item.found.verb is Verb.UNSUBSCRIBE and self._may_be_link(row, earlier):
            return False
        if footing is Footing.FIRM and not isinstance(meaning, Unclear | Play):
            return True
        if (earlier and not earlier[-1].counts and is_wrapped(earlier[-1].rows[-1], row)) or self._is_retracted(item):
            return False
        if self._is_piece_of_move(item):
            return False
        match footing:
            case Footing.LONE:
                return row.number in self._opening_words
            case Footing.DOUBTFUL if isinstance(meaning, New) and Topic(self._read.topic).guests:
                return False  # A game's bare name is likelier to be for the friend who was spoken of.
            case Footing.DOUBTFUL:
                return row.part < Part.NAME and not self._prose
            case _:
                return footing is Footing.FIRM or bool(self._read.tables) or not self._is_advert(item)

    def _is_piece_of_move(self, item: Item) -> bool:
        """Lines that are no legal move alone may make one together, as two squares in a list do."""
        pieces = [each for each in self._items if isinstance(each.found.meaning, Play | Unclear)]
        if len(pieces) != 2 or item not in pieces:
            return False
        legal, texts = legal_lines(self._read.tables), [each.row.text for each in pieces]
        alone, together = (spelt_out(text, self._read.tables) for text in texts), " and ".join(texts)
        return spelt_out(together, self._read.tables) in legal and not any(line in legal for line in alone)

    def _is_afterthought(self, item: Item) -> bool:
        """It comes straight after the name, and is not set out as a link or a heading is."""
        row, found = item.row, item.found
        is_plain = found.footing in (Footing.FIRM, Footing.WORDY) and found.verb not in (*GRAVE, Verb.NAME)
        above = [each for each in self._small_print if each.number < row.number]
        is_next = not above or (len(above) == 1 and looks_like_name(above[0].text) and row.opens_paragraph)
        return is_plain and row.text[0].islower() and is_next

    def _may_be_link(self, row: Row, earlier: Sequence[Item]) -> bool:
        """Whether this `unsubscribe` could be a part of a footer that has nothing else to show for one."""
        acts = [each.found.meaning for each in earlier[:_MOST_WEIGHED] if each.counts]
        others = (each for each in self._items if row.is_below or each.row.number < row.number)
        has_prose = any(each.found is PROSE and each.row.part < Part.SIGN_OFF for each in others)
        return any(isinstance(act, Play) for act in acts) or sum((row.text[0].isupper(), bool(acts), has_prose)) > 1

    def _is_retracted(self, item: Item) -> bool:
        is_move = isinstance(item.found.meaning, Play) and not item.found.tail
        if not (is_move or item.found.verb in (*GRAVE, Verb.ACCEPT, Verb.YES)):
            return False
        later = [row for row in self._prose if row.number > item.row.number and row.part is not Part.FOOTER]
        return any(self._read.retracts(row.text) for row in later[:3])

    @cached_property
    def _opening_words(self) -> set[int]:
        """The rows of the bare words that count: an answer at the head of the mail, and a word or a list there."""
        typed = (each for each in self._items if not ROUTING.fullmatch(each.source))
        unlabelled = dropwhile(lambda each: each.row.part in (Part.SUBJECT, Part.LABEL), typed)
        body = list(takewhile(lambda each: each.row.part is Part.BODY, unlabelled))
        answer = body[:1] if len(body) > 1 and self._is_answered(body[0], body[1]) else []
        words = list(takewhile(lambda each: each.found.footing is Footing.LONE, body[len(answer) :]))
        below = next(iter(body[len(answer) + len(words) :]), None)
        return {each.row.number for each in answer + (words if words and self._stand_alone(words, below) else [])}

    def _is_answered(self, first: Item, below: Item) -> bool:
        """Whether `first` is a yes or a no to what we asked, above a command or a move of its own."""
        is_asked = self._read.is_asked or isinstance(first.found.meaning, Play)
        if not (is_asked and _is_answer(first)) or _is_answer(below):
            return False
        if not isinstance(below.found.meaning, Chat):
            return True
        gist = self._read.gist(below.row.text)
        return gist.is_plain and bool(spelt_out(gist.options[0].partition("\n")[0], self._read.tables))

    def _stand_alone(self, words: Sequence[Item], below: Item | None) -> bool:
        """Whether they are one word or a list, from which no sentence goes on."""
        if len(words) > 1 and not is_listable([each.row.text for each in words], self._read.tables):
            return False
        text = words[-1].row.text
        is_lower = text.islower() or len(text) == 1
        may_be_remark = len(words) == 1 and (below or not is_lower or " " in text) and not _is_answer(words[0])
        if may_be_remark and self._read.gist(text).is_everyday:
            return False  # "Noted"
        if below is None or not isinstance(below.found.meaning, Chat | Play):
            return below is None or is_lower
        stands_apart = below.row.opens_paragraph or (is_lower and not below.row.text[0].islower())
        return stands_apart and self._read.gist(below.row.text).is_faint

    def _is_advert(self, item: Item) -> bool:
        """Whether an everyday word, from someone with no game, is only part of a page of prose."""
        row, verb = item.row, item.found.verb
        items = [each for each in self._items if each.row.part < Part.SIGN_OFF]
        # What follows "Say goodbye to ..." is the advert itself.
        prose = self._prose + [more for each in items if each.found.verb is Verb.SAY for more in each.rows[1:]]
        if not prose or any(each.found is not PROSE and each.found.footing is Footing.FIRM for each in items):
            return False
        if row.part is Part.SIGNATURE or verb not in _NEED_NO_GAME:
            return True
        # Whatever follows a command that opens the mail may be an employer's footer.
        first = next((each for each in self._items if each.row.part is not Part.SUBJECT), None)
        if (item is first and verb is not Verb.NAME) or (row.part is Part.SUBJECT and verb in (Verb.HELP, Verb.RULES)):
            return False
        length = sum(1 if verb is Verb.HELP else each.text.count(" ") + 1 for each in prose)
        return length > ADVERT_WORDS or any(LINK.search(each.text) for each in prose)


def _is_answer(item: Item) -> bool:
    meaning = item.found.meaning
    return (meaning.typed.text if isinstance(meaning, Play) else item.found.verb) in (Verb.YES, Verb.NO)
