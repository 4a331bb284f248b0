"""What one line means: a command, else a move, else a near miss, else prose."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.reading import titles
from mailgame.reading.club_line import read_club
from mailgame.reading.finding import PROSE, Finding, Footing, Tail
from mailgame.reading.intents import Chat, Command, New, Play, SetupLine, Table, Unclear, Verb
from mailgame.reading.keywords import parse_phrase, respellings
from mailgame.reading.manners import Wording, wordings
from mailgame.reading.move_line import ANSWERS, INITIALS, first_word, keywords_of, read_move, read_setup, spelt_out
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
    if is_asked and (text in ANSWERS or (text in INITIALS and not spelt_out(text, tables))):
        return Finding(Command((ANSWERS | INITIALS)[text]), Footing.LONE)
    # A game may read "I guess so" for itself, so such turns of speech are kept from it.
    is_figure = last.is_wish and any(first_word(text) in table.game.keywords for table in tables)
    found = read_exactly([last] if is_figure else ways, tables, photos)
    if found and isinstance(found.meaning, Play):
        if is_exclamation(last.kept):
            return Finding(Chat())
        if text.endswith(":") and text[:-1].isalpha() and not found.tail:
            return PROSE  # "try:" heads a list
        if found.footing is Footing.LONE and text in _NEEDS_MORE:
            return Finding(_needs_more(text, (spelt_out(text, tables) or text,)), Footing.WORDY)
    found = found or _near_miss(last, tables) or PROSE
    is_cry = found.footing is Footing.DOUBTFUL and line.endswith("!") and " " in text
    return PROSE if is_cry else found


def _needs_more(word: str, suggestions: tuple[str, ...] = ()) -> Unclear:
    return Unclear(said("reading.needs_more", word=word), (), suggestions)


def read_exactly(ways: Sequence[Wording], tables: Sequence[Table], photos: tuple[str, ...] = ()) -> Finding | None:
    problem = None
    for wording in ways:
        found = (
            read_setup(wording, tables)
            or read_club(wording, tables)
            or read_plan_line(wording, tables)
            or _preview(wording, tables, photos)
            or _shorthand(wording, tables)
        )
        if found and found.footing is not Footing.DOUBTFUL:
            return found
        for reading in (read_move(wording, tables, photos), found):
            if reading and not isinstance(reading.meaning, Unclear):
                return reading
            # A complaint about "please 012" is more use when it is about "012".
            problem = reading or problem
    return problem


def _preview(wording: Wording, tables: Sequence[Table], photos: tuple[str, ...]) -> Finding | None:
    phrase = parse_phrase(wording.kept) if first_word(wording.core) == "preview" else None
    if phrase is None or not (ways := wordings(phrase.rest)):
        return None
    found = read_move(ways[0], tables, photos)
    if found and isinstance(found.meaning, Play):
        return Finding(replace(found.meaning, preview=True), tail=found.tail)
    if found and isinstance(found.meaning, Unclear):
        return Finding(found.meaning)
    if has_small_words(phrase.rest):
        return None
    return Finding(Unclear(said("reading.no_preview", text=phrase.rest)), Footing.WORDY)


def _shorthand(wording: Wording, tables: Sequence[Table]) -> Finding | None:
    """`#12`, and a game's name with no `new` before it."""
    if number := _GAME_NUMBER.fullmatch(wording.core):
        return Finding(Command(Verb.GAME, number=int(number[1])), Footing.BARE)
    if first_word(wording.core) not in titles.short_names():
        return None
    named = titles.split_game(wording.core)
    found = read_new("new", wording.core)
    if named is None or found is None:
        return None
    game, rest = named
    if rest.lower() in ("rules", "help", "ratings"):
        return Finding(Command(Verb(rest.lower()), game.name))
    if not isinstance(found.meaning, New):
        return None
    return found if found.meaning.guests else replace(found, footing=Footing.DOUBTFUL)


def _near_miss(wording: Wording, tables: Sequence[Table]) -> Finding | None:
    text = wording.core.lower().rstrip(":")
    if wording.is_wish:
        return None
    if _UNREADABLE_GAME.fullmatch(text):
        # Passed over, it would let the lines below act in another game.
        return Finding(Unclear(said("reading.not_your_game", text=wording.core), (), ("games",)), Footing.WORDY)
    word = first_word(text)
    rest = text[len(word) :]
    if text in _NEEDS_MORE or (word in ("join", "watch", "away") and " " not in rest.strip() and _is_terse(rest)):
        footing = Footing.WORDY if word == text else Footing.DOUBTFUL
        return Finding(_needs_more(word), footing, {"say": Tail.TALK, "invite": Tail.LIST}.get(text))
    for line in _respelt(wording.core, tables):
        found = read_exactly(wordings(line)[:1], tables)
        if found and _is_meant(found, word, line):
            problem = Unclear(said("reading.no_command", text=wording.core), (), (line,))
            return replace(
                found, meaning=problem, footing=Footing.BARE, tail=found.tail if found.tail is Tail.SETUP else None
            )
    for table in sorted(tables, key=lambda table: table.view is None):
        if word in keywords_of(table.game) and (not rest or (_is_terse(rest) and re.search("[0-9]", rest))):
            forms = tuple(
                said("reading.usage", form=use.form, meaning=use.meaning)
                for use in table.game.usages
                if first_word(use.form) == word
            )
            reason = said("reading.no_move", text=wording.core, title=table.game.title)
            if table.view is None:
                reason = said("reading.not_started", number=table.number, is_over=table.is_over)
            return Finding(Unclear(reason, forms), Footing.WORDY, Tail.TEXT if word in table.game.run_on else None)
    return None


def _is_terse(rest: str) -> bool:
    return rest.count(" ") <= 3 and "," not in rest and not has_small_words(rest)


def _respelt(line: str, tables: Sequence[Table]) -> Iterator[str]:
    word = first_word(line)
    for keyword in slips(word, {keyword for table in tables for keyword in keywords_of(table.game)}):
        yield keyword + line[len(word) :]
    yield from respellings(line)


def _is_meant(found: Finding, typed: str, line: str) -> bool:
    """Whether a line that works once respelt shows a slip, as "Checks out" and "Black coffee" do not."""
    if isinstance(found.meaning, Chat | Unclear):
        return False
    takes_any_text = (found.tail not in (None, Tail.SETUP) and not isinstance(found.meaning, SetupLine)) or (
        isinstance(found.meaning, Command) and bool(found.meaning.text) and found.footing is Footing.WORDY
    )
    keyword = first_word(line)
    return not takes_any_text or sorted(typed) == sorted(keyword) or (len(keyword) > 5 and keyword not in typed)
