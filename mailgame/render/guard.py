"""No line that the server sends may be a command, since some clients quote a mail without marking it.

The reader never takes a line that starts with a bullet. So every finished line, of text or of HTML, that could
possibly be read as a command gets one, whoever wrote its words. The test for that errs on the side of a bullet.
"""

import html
import re
from functools import lru_cache
from itertools import takewhile

from mailgame.core.marks import BULLET
from mailgame.core.patterns import lazy
from mailgame.games import game_names
from mailgame.render.plain import plain, words_in

# The first words of the club's commands, and those of the politeness that may stand before any command.
_COMMAND_WORDS = frozenset(
    words_in(
        """daily puzzle results standing standings
        a another get give have hint hints need cancel clear drop if next plans then
        accept accepted add agree agreed alias any away back block board change close commands confirm confirmed
        count create decline declined disagree draw end forget format game games help history how invite join ladder
        leaderboard list name new offer open play preview propose rating ratings rematch remove resign rules say send
        set show skip start stop time timezone unblock undo unsubscribe unwatch updates watch"""
    )
)
_COURTESIES = lazy(
    "hi|hello|hey|hiya|heya|howdy|greetings|dear|good|morning|hallo|hola|bonjour|please|pls|plz|kindly|ok|okay|right|"
    "alright|sure|yes|hmm+|sorry|oops|many|thanks?|thx|tia|cheers|ps?|can|could|would|may|lets?|i|im|ill|id|try|my"
)
_TELLS_OF_ITSELF = lazy(r"I (?:passed|found|could not|cannot|did not|do not|have) ")
_THANKS = ("please", "thank", "thanks")
_LONGEST_BARE_MOVE, _LONGEST_PHRASE = 3, 6
_DRAWN_OR_TITLE = lazy(r"\[.*\].*\w|\||#\d+ +\S.*  \w|[A-Z][a-z]+(?: [a-z]+)+:$")

_HTML_BREAK = lazy(r"(</?(?:div|p|h[1-3]|table|tr|t[dh]|[uo]l|li|pre|br)\b[^>]*>)")
_TAG = lazy(r"<[^>]*>")
_TAG_OR_WORD = lazy(r"<[^>]*>|([^\s<]+)")
_LONG_WORD = 12
_UNSEEN_BULLET = f'<i style="font-size:0" aria-hidden="true">{BULLET} </i>'


@lru_cache(maxsize=4096)
def could_be_command(line: str, keywords: frozenset[str]) -> bool:
    line, words = line.strip(), words_in(line)
    if not words or line.startswith((BULLET, "== ")):
        return False
    is_polite = _COURTESIES.fullmatch(words[0]) and not _TELLS_OF_ITSELF.match(line)
    openers = words if is_polite else words[:1]
    if "@" in line or not (_COMMAND_WORDS.isdisjoint(openers) and keywords.isdisjoint(openers)):
        return True
    telling = list(takewhile(lambda word: word not in _THANKS, words))
    # In a few short commands the telling word comes last: "it is a success", "cat in the box rules".
    if 0 < len(telling) <= _LONGEST_PHRASE and telling[-1] in keywords | {"help", "rules", "ratings"}:
        return True
    if words[0] in game_names() and len(telling) <= _LONGEST_PHRASE:
        return True  # A title alone asks for that game.
    if not is_polite and telling == words and _DRAWN_OR_TITLE.match(line):
        return False
    return (
        len(telling) <= (_LONGEST_PHRASE if is_polite else _LONGEST_BARE_MOVE)
        or max(map(len, telling)) < 3
        or not all(word.isalpha() for word in openers)
    )


def guarded_text(text: str, keywords: frozenset[str]) -> str:
    """Lines that stand together get their bullets together, so that a drawn board stays in line."""
    paragraphs = []
    for paragraph in re.split(r"\n(?:[ \t]*\n)+", text.strip("\n")):
        lines = [line.rstrip() for line in paragraph.split("\n")]
        if any(could_be_command(line, keywords) for line in lines):
            lines = [line if line.lstrip().startswith(BULLET) else f"{BULLET} {line}" for line in lines]
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def guarded_html(markup: str, keywords: frozenset[str]) -> str:
    """Here the bullet has no size: it is not seen, but a client that quotes the mail as text keeps it."""
    pieces = _HTML_BREAK.split(markup)
    open_cells = 0
    for index in range(2, len(pieces), 2):
        tag = pieces[index - 1]
        open_cells += tag.startswith(("<td", "<th")) - tag.startswith(("</td", "</th"))
        if pieces[index].strip():
            pieces[index] = _guarded_run(pieces[index], open_cells > 0, keywords)
    return "".join(pieces)


@lru_cache(maxsize=512)
def _guarded_run(run: str, in_cell: bool, keywords: frozenset[str]) -> str:
    run = plain(run)
    if in_cell:
        run = _TAG_OR_WORD.sub(_breakable, run)
    return _UNSEEN_BULLET + run if could_be_command(html.unescape(_TAG.sub("", run)), keywords) else run


def _breakable(found: re.Match[str]) -> str:
    """A table would grow to hold a long word, but would split short ones too if all its cells allowed it."""
    if found[1] and len(html.unescape(found[1])) >= _LONG_WORD:
        return f'<span style="word-break:break-word">{found[1]}</span>'
    return found[0]
