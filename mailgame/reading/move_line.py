"""One line as a move, or as a set-up line, at any of a player's tables."""

import re
from collections.abc import Sequence, Set
from typing import Any, NamedTuple

from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.typed import Typed
from mailgame.games import AnyGame, IllegalMove, Timing
from mailgame.reading.finding import Finding, Footing, Tail, unclear
from mailgame.reading.intents import Chat, Command, Play, SetupLine, Table, Unclear, Verb
from mailgame.reading.manners import EMOJI, Wording, core_of, free_text
from mailgame.reading.near_misses import slips
from mailgame.reading.small_words import SMALL_WORDS, has_small_words, is_idiom

ANSWERS = dict.fromkeys(("yes", "yeah", "yep", "yup", "sure"), Verb.YES) | dict.fromkeys(("no", "nope"), Verb.NO)
INITIALS = {"y": Verb.YES, "n": Verb.NO}
_FIRST_WORD = lazy(r"([^\W\d_]+)(?![^\W\d_]|['-][^\W\d_])( ?:)? ?")
_POINTS_BACK = lazy(
    r"(?:(?:ok|okay|yes|great|good|right|then|so|now|please|let's|i'll|i"
    r"(?: will|'d like to| want to)|go ahead and)\W+){0,4}"
    r"(\w+) (?:it|that|this|(?:that|this|my) (?:one|theory))(?:,? (?:then|now|please|for me))*"
)
_LABELLED = lazy(r"([^\W\d_]+) ?[:=] ?(.*)")
_LOOSELY_LABELLED = lazy(r"(?i)(?:(?:the|my) )?(?:secret )?([^\W\d_]+)(?: is| are| -)?(?: ?([:=]) ?| )(.*)")


def read_move(wording: Wording, tables: Sequence[Table], photos: tuple[str, ...] = ()) -> Finding | None:
    text = " ".join(EMOJI.sub(" ", wording.core).lower().split())
    if wording.is_wish:
        return None
    if found := _answer_or_pointer(text, wording, tables, photos):
        return found
    tables = [table for table in tables if text and table.view is not None and _may_be_move(text, wording, table.game)]
    return _with_footing(first_move(_spellings(text, wording, tables, photos), tables), text, tables)


def first_move(spellings: Sequence[Typed], tables: Sequence[Table]) -> Play | Unclear | None:
    """The first that any table reads, or else the first complaint."""
    problem = None
    for typed in spellings:
        moves, refusal = parse_at(typed, tables)
        if moves:
            return Play(typed, moves)
        problem = problem or refusal
    return unclear(problem) if problem else None


def parse_at(typed: Typed, tables: Sequence[Table]) -> tuple[dict[int, Any], IllegalMove | None]:
    """The move at each table that reads it, and the first complaint of any other."""
    moves, problem = {}, None
    for table in (table for table in tables if table.view is not None):
        try:
            placed = replace(typed, before_offer=table.before_offer, before_decision=table.before_decision)
            if (move := table.game.parse(placed, table.view)) is not None:
                moves[table.number] = move
        except IllegalMove as refusal:
            problem = problem or refusal
    return moves, problem


class MeantAsSetup(NamedTuple):
    keyword: str
    text: str
    is_marked: bool
    """By its right keyword and a colon, so it need not be asked about."""


def first_word(text: str) -> str:
    found = _FIRST_WORD.match(text)
    return found[1].lower() if found else ""


def keywords_of(game: AnyGame) -> Set[str]:
    return game.keywords | game.setup_keywords | game.run_on


def setup_text(game: AnyGame, keyword: str, text: str) -> str:
    return free_text(text) if keyword in game.run_on else core_of(text)


def label_of(line: str) -> str:
    labelled = _LABELLED.fullmatch(line)
    return labelled[1].lower() if labelled else ""


def meant_as_setup(line: str, labels: Set[str]) -> MeantAsSetup | None:
    """As are "law: ...", "lwa: ..." and "my words are ..."."""
    if not (labels and (found := _LOOSELY_LABELLED.fullmatch(line))):
        return None
    typed = found[1].lower()
    keywords = [typed] if typed in labels else slips(label_of(line), labels)
    return MeantAsSetup(keywords[0], found[3], typed in labels and bool(found[2])) if keywords else None


def read_setup(wording: Wording, tables: Sequence[Table]) -> Finding | None:
    """A set-up line for a game that has not started."""
    labelled = _LABELLED.fullmatch(wording.whole)
    keyword = labelled[1].lower() if labelled else ""
    for table in tables:
        if labelled and table.view is None and keyword in table.game.setup_keywords:
            line = SetupLine(keyword, setup_text(table.game, keyword, labelled[2]))
            return Finding(line, tail=Tail.TEXT if keyword in table.game.run_on else None)
        typed = replace(Typed.of(wording.core), before_offer=table.before_offer)
        try:
            if table.setup and (answer := table.game.answer_setup(typed, table.setup)):
                return Finding(SetupLine(*answer), Footing.BARE)
        except IllegalMove as refusal:
            return Finding(unclear(refusal), Footing.BARE)
    return None


def _answer_or_pointer(text: str, wording: Wording, tables: Sequence[Table], photos: tuple[str, ...]) -> Finding | None:
    if answer := ANSWERS.get(text):
        moves, _ = parse_at(typed := Typed(answer.value, answer.value, photos), tables)
        return Finding(Play(typed, moves) if moves else Command(answer), Footing.LONE)
    # A game may have a move such as `publish that`. Any prose in the mail could be what it points at.
    pointer = _POINTS_BACK.fullmatch(text)
    is_pointer = pointer and any(use.form == f"{pointer[1]} that" for table in tables for use in table.game.usages)
    if pointer and is_pointer and (meaning := first_move([Typed.of(f"{pointer[1]} that")], tables)):
        is_asked = "?" in wording.whole
        return Finding(Chat((f"{pointer[1]} that",))) if is_asked else Finding(meaning, Footing.DOUBTFUL, Tail.TEXT)
    return None


def _with_footing(meaning: Play | Unclear | None, text: str, tables: Sequence[Table]) -> Finding | None:
    tail = Tail.TEXT if any(first_word(text) in table.game.run_on for table in tables) else None
    if isinstance(meaning, Play):
        return Finding(meaning, _footing(text, [table for table in tables if table.number in meaning.moves]), tail)
    if meaning is None or (not tail and _is_sentence(text) and not has_full_form(text, tables)):
        return None
    return Finding(meaning, _footing(text, tables), tail)


def spelt_out(line: str, tables: Sequence[Table]) -> str | None:
    """The game's own spelling of a move, if the line is one."""
    moves = parse_at(Typed.of(line), tables)[0]
    return next((t.game.spell(moves[t.number], t.view) or line for t in tables if t.number in moves), None)


def legal_lines(tables: Sequence[Table]) -> list[str]:
    return [line for table in tables if table.view is not None for line in table.game.legal_moves(table.view)]


def is_listable(texts: Sequence[str], tables: Sequence[Table]) -> bool:
    """Whether these are moves of which a lone player may send several."""

    def is_batched(line: str, table: Table) -> bool:
        move = None if first_word(line) in table.game.run_on else parse_at(Typed.of(line), [table])[0].get(table.number)
        return move is not None and table.game.timing(move) is Timing.ANY_MAIL

    lines = "\n".join(texts).splitlines()
    return any(table.is_alone and all(is_batched(line, table) for line in lines) for table in tables)


def _spellings(text: str, wording: Wording, tables: Sequence[Table], photos: tuple[str, ...]) -> list[Typed]:
    """What to hand the games, best first."""
    # Emoji that the text uses throughout are part of it.
    original = wording.whole if EMOJI.search(wording.kept) else wording.kept
    opening = _FIRST_WORD.match(text)
    if opening is None or not any(opening[1] in keywords_of(table.game) for table in tables):
        return [Typed(text.strip("\"'"), wording.core.strip("\"'"), photos)]
    if original == wording.kept and any(opening[1] in table.game.run_on for table in tables):
        original = free_text(wording.whole)
    found = [Typed(text, original, photos)]
    if opening[2] and not any(opening[1] in table.game.setup_keywords for table in tables):
        lower, kept = (re.sub(" ?: ?", " ", form, count=1).strip() for form in (text, original))
        found.insert(0, Typed(lower, kept, photos))
    if opening.end() == len(text) and wording.whole != wording.kept:
        # In `experiment please`, the politeness is all that there is to test.
        found.append(Typed(wording.whole.lower().rstrip(".!"), wording.whole, photos))
    if re.fullmatch(r"""\S+ (["']).+\1""", text):
        found.append(Typed(re.sub("[\"']", "", text), original, photos))
    return found


def _may_be_move(text: str, wording: Wording, game: AnyGame) -> bool:
    opening = _FIRST_WORD.match(text)
    if opening is None or opening[1] not in keywords_of(game):
        return not wording.is_polite or len(text) == 1 or text not in SMALL_WORDS
    rest = text[opening.end() :]
    return bool(opening[2]) or opening[1] not in game.run_on or not (rest.startswith(",") or is_idiom(rest))


def has_full_form(text: str, tables: Sequence[Table]) -> bool:
    """Whether it opens and ends as a move's form does, as with `conference X success`, or a game knows it for one."""
    opening, _, rest = text.lower().partition(" ")
    if any(t.view is not None and opening in t.game.keywords and t.game.guess(text, t.view) == text for t in tables):
        return True
    forms = (re.findall("[a-z]+", use.form) for table in tables for use in table.game.usages)
    return not is_idiom(rest) and any(form[:1] == [opening] and rest.rpartition(" ")[2] in form[1:] for form in forms)


def _is_sentence(text: str) -> bool:
    return " " in text and has_small_words(text) and not any(character.isdigit() for character in text)


def _footing(text: str, tables: Sequence[Table]) -> Footing:
    if any(first_word(text) in keywords_of(table.game) for table in tables):
        return Footing.WORDY if text.isalpha() else Footing.FIRM
    return Footing.LONE if text.strip("\"'").isalpha() else Footing.BARE
