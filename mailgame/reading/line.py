"""What one line means: a command, else a move, else a near miss, else prose."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.reading import titles
from mailgame.reading.club_line import read_club
from mailgame.reading.finding import PROSE, Finding, Footing, Tail
from mailgame.reading.intents import Chat, Command, New, Play, Table, Unclear, Verb
from mailgame.reading.keywords import parse_phrase, respellings
from mailgame.reading.manners import Wording, wordings
from mailgame.reading.move_line import (
    ANSWERS,
    INITIALS,
    first_word,
    keywords_of,
    legal_lines,
    read_move,
    read_setup,
    spelt_out,
)
from mailgame.reading.near_misses import slips
from mailgame.reading.new_game import read_new
from mailgame.reading.plan_line import read_plan_line
from mailgame.reading.small_words import has_small_words, is_exclamation

_GAME_NUMBER = lazy(r"# ?([0-9]{1,9})")
_UNREADABLE_GAME = lazy(r"game:? (?:no\.? |number )?[^\s\d]{0,2}[0-9]\S*")
_NEEDS_MORE = {"join", "watch", "game", "name", "format", "updates", "timezone", "alias", "away", "block", "unblock"}
_NEEDS_MORE |= {"say", "preview", "new", "invite", "skip", "remove", "set"}


def read_line(line: str, tables: Sequence[Table], photos: tuple[str, ...], is_asked: bool) -> Finding:
    if not (ways := wordings(line)):
        return PROSE
    last, text = ways[-1], ways[-1].core.lower()
    if is_asked and (text in ANSWERS or (text in INITIALS and spelt_out(text, tables) not in legal_lines(tables))):
        return Finding(Command((ANSWERS | INITIALS)[text]), Footing.LONE)
    # A game may read "I guess so" for itself, so such turns of speech are kept from it.
    is_figure = last.is_wish and any(first_word(text) in table.game.keywords for table in tables)
    found = read_exactly([last] if is_figure else ways, tables, photos)
    return _on_second_thoughts(found, line, last, tables)  # A near miss is offered, and a mere cry is prose.


def read_exactly(ways: Sequence[Wording], tables: Sequence[Table], photos: tuple[str, ...] = ()) -> Finding | None:
    problem = None
    for wording in ways:
        found = (
            read_setup(wording, tables)
            or read_club(wording, tables)
            or read_plan_line(wording, tables)
            or _preview(wording, tables, photos)
            or _shorthand(wording)
        )
        if found and found.footing is not Footing.DOUBTFUL:
            return found
        for reading in (read_move(wording, tables, photos), found):
            if reading and not isinstance(reading.meaning, Unclear):
                return reading
            # A complaint about "please 012" is more use when it is about "012".
            problem = reading or problem
    return problem


def _on_second_thoughts(found: Finding | None, line: str, last: Wording, tables: Sequence[Table]) -> Finding:
    text = last.core.lower()
    if found and isinstance(found.meaning, Play):
        heads_list = text.endswith(":") and text[:-1].isalpha() and not found.tail  # "try:"
        if heads_list or is_exclamation(last.kept):
            return PROSE
        if found.footing is Footing.LONE and text in _NEEDS_MORE:
            return Finding(_needs_more(text, (spelt_out(text, tables) or text,)), Footing.WORDY)
    if not (found or last.is_wish):
        found = _unfinished(last.core) or _misspelt(last.core, tables) or _no_move(last.core, tables)
    is_cry = found and found.footing is Footing.DOUBTFUL and line.endswith("!") and " " in text  # "New record!"
    return found if found and (found.tail is Tail.TEXT or not is_cry) else PROSE


def _needs_more(word: str, suggestions: tuple[str, ...] = ()) -> Unclear:
    return Unclear(said("reading.needs_more", word=word), (), suggestions)


def _preview(wording: Wording, tables: Sequence[Table], photos: tuple[str, ...]) -> Finding | None:
    phrase = parse_phrase(wording.kept) if first_word(wording.core) == "preview" else None
    if phrase is None or not (ways := wordings(phrase.rest)):
        return None
    found = read_move(ways[0], tables, photos)
    if found and isinstance(found.meaning, Play):
        return Finding(replace(found.meaning, preview=True), tail=found.tail)
    if found and isinstance(found.meaning, Unclear):
        return Finding(found.meaning)
    problem = Unclear(said("reading.no_preview", text=phrase.rest))
    return None if has_small_words(phrase.rest) else Finding(problem, Footing.WORDY)


def _shorthand(wording: Wording) -> Finding | None:
    """`#12`, and a game's name with no `new` before it."""
    if number := _GAME_NUMBER.fullmatch(wording.core):
        return Finding(Command(Verb.GAME, number=int(number[1])), Footing.BARE)
    if first_word(wording.core) not in titles.short_names() or not (named := titles.split_game(wording.core)):
        return None
    if named[1].lower() in (Verb.RULES, Verb.HELP, Verb.RATINGS):
        return Finding(Command(Verb(named[1].lower()), named[0].name))
    found = read_new("new", wording.core)
    if not (found and isinstance(found.meaning, New)):
        return None
    return found if found.meaning.guests else replace(found, footing=Footing.DOUBTFUL)


def _unfinished(line: str) -> Finding | None:
    """A command of the club without what it needs."""
    text, word = line.lower().rstrip(":"), first_word(line)
    if _UNREADABLE_GAME.fullmatch(text):  # Passed over, it would let the lines below act in another game.
        return Finding(Unclear(said("reading.not_your_game", text=line), (), ("games",)), Footing.WORDY)
    if text in _NEEDS_MORE:
        return Finding(_needs_more(word), Footing.WORDY, {"say": Tail.TALK, "invite": Tail.LIST}.get(word))
    if word in ("join", "watch", "away") and text.count(" ") < 2 and _is_terse(text[len(word) :]):
        return Finding(_needs_more(word), Footing.DOUBTFUL)
    return None


def _misspelt(line: str, tables: Sequence[Table]) -> Finding | None:
    """A line that works once a word of it is respelt."""
    word = first_word(line)
    keywords = slips(word, {keyword for table in tables for keyword in keywords_of(table.game)})
    for respelt in [*(keyword + line[len(word) :] for keyword in keywords), *respellings(line)]:
        found, keyword = read_exactly(wordings(respelt)[:1], tables), first_word(respelt)
        if found is None or isinstance(found.meaning, Chat | Unclear):
            continue
        # Where any text would do after the keyword, the slip must be plain: "Checks out" and "Black coffee" show none.
        is_talk = isinstance(found.meaning, Command) and found.meaning.text and found.footing is Footing.WORDY
        takes_any_text = is_talk or (found.tail is Tail.TEXT and isinstance(found.meaning, Play))
        if not takes_any_text or sorted(word) == sorted(keyword) or (len(keyword) > 5 and keyword not in word):
            problem = Unclear(said("reading.no_command", text=line), (), (respelt,))
            return Finding(problem, Footing.BARE, Tail.SETUP if found.game else None, found.game)
    return None


def _no_move(line: str, tables: Sequence[Table]) -> Finding | None:
    """A game's keyword, alone or with a number."""
    word = first_word(line)
    rest, sharing = line[len(word) :].rstrip(":"), [table for table in tables if word in keywords_of(table.game)]
    if not sharing or (rest and not (_is_terse(rest) and re.search("[0-9]", rest))):
        return None
    table = min(sharing, key=lambda table: table.view is None)
    uses = (use for use in table.game.usages if first_word(use.form) == word)
    forms = tuple(said("reading.usage", form=use.form, meaning=use.meaning) for use in uses)
    reason = said("reading.no_move", text=line, title=table.game.title)
    if table.view is None:
        reason = said("reading.not_started", number=table.number, is_over=table.is_over)
    return Finding(Unclear(reason, forms), Footing.WORDY, Tail.TEXT if word in table.game.run_on else None)


def _is_terse(rest: str) -> bool:
    return rest.count(" ") <= 3 and "," not in rest and not has_small_words(rest)
