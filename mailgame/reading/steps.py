"""A passage that names this move and then the next. Each is read apart, since together they would be rivals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.typed import Typed
from mailgame.reading.intents import Chat, Command, Verb
from mailgame.reading.line_reader import LineReader
from mailgame.reading.move_line import first_word, legal_lines, parse_at, spelt_out
from mailgame.reading.picking import pointed_at

if TYPE_CHECKING:
    from mailgame.reading.prose.sentences import Gist

_THEN = lazy(r"(?i)[,.]? (?=(?:and )?(?:then|after th(?:is|at))\b)")
_STEP = lazy(r"(?i)(?<=\w[.!])\s+|,? (?=(?:and )?then )")
_AND_THEN = lazy(r"(?i)(?:and )?then \w")
_SENTENCE_END = lazy(r"(?<=\w[.!?])\s|\n")
_GOES_ON = lazy(r"(?i)(?:(?:and|then|next|now|my (?:own )?(?:move|go|turn)|after th(?:is|at))\b,? ?)+")
_LOOKS_BACK = lazy(r"(?i)\b(?:was|were|(?:that|your|my|his|her) (?:first|second|last))\b")
_MOST_STEPS = 4


def in_steps(text: str, read: LineReader) -> "Gist":
    """Both are offered. After a choice of two, which leaves the turn with the player, both may be played."""
    legal, whole = legal_lines(read.tables), read.gist(text)
    choices = legal if len(legal) == 2 else ()
    first = _first_step(text, choices, read) or whole
    move = "".join(first.options[:1])
    if plan := spelt_out(move, read.tables) and _plan_in(whole.sequel, read):
        chat = _without(whole.chat, whole.sequel)  # A plan is no talk.
        return replace(whole, options=(f"{move}\n{plan}", move), is_plain=False, chat=chat)
    is_alone = all(table.is_alone for table in read.tables)
    is_open = move in choices if choices else is_alone and "\n" not in move and spelt_out(move, read.tables)
    second, is_plain = _move_in(first.sequel, choices, read) if is_open else (None, False)
    if not second or second in first.options:
        if first is whole and first.chat == "" and _AND_THEN.match(first.sequel):
            return replace(first, chat=first.sequel)  # It is at least said to have been passed over.
        return first if first is whole else replace(first, is_plain=False)
    if first.is_plain and choices and is_plain and _GOES_ON.match(first.sequel) and read.gist(first.sequel).is_plain:
        return replace(first, options=(f"{move}\n{second}",), chat=_without(first.chat, first.sequel), sequel="")
    if first is whole and whole.is_plain:
        return whole  # Its sequel is read again once it has been played.
    options = (f"{move}\n{second}", *first.options)
    return replace(first, options=options, is_plain=False, chat=_without(first.chat, first.sequel))


def _plan_in(text: str, read: LineReader) -> str:
    """As in "and if she plays 2-3, then 4-5"."""
    text = _GOES_ON.sub("", text, 1) if _GOES_ON.match(text) else text
    meaning = read.line(text).meaning if text.lower().startswith("if ") else None
    if isinstance(meaning, Chat):
        return "".join(meaning.suggestions[:1])
    return meaning.text if isinstance(meaning, Command) and meaning.verb is Verb.PLAN else ""


def _without(chat: str | None, sequel: str) -> str | None:
    return chat and " ".join(chat.replace(_SENTENCE_END.split(sequel, 1)[0], "").split())


def _first_step(text: str, choices: Sequence[str], read: LineReader) -> "Gist | None":
    """Where the whole comes to no move that can be made now. It may point at one of the choices: "the second one"."""
    whole, steps = read.gist(text), (_STEP if choices else _THEN).split(text, _MOST_STEPS)
    best = "".join(whole.options[:1])
    moves, refusal = parse_at(Typed.of(best), read.tables)
    is_sound = whole.is_plain and not refusal and not (choices and (moves or pointed_at(text, choices)))
    if is_sound or (best in choices if choices else len(steps) == 1 or "\n" in best):
        return None
    if moves and not choices and all(best not in read.gist(step).options for step in steps):
        return None  # "three ones then a zero"
    for at, step in enumerate(steps):
        gist, pointed = read.gist(step), pointed_at(step, choices) if not _LOOKS_BACK.search(step) else []
        move = next(iter(pointed or gist.options), "")
        if move in choices if choices else not gist.is_faint and spelt_out(move, read.tables):
            sequel, is_plain = " ".join((gist.sequel, *steps[at + 1 :])).strip(), gist.is_plain and not (at or pointed)
            talk = (each for each in steps if each is not step and not _move_in(each, choices, read)[0])
            chat = " ".join(each for each in talk if " " in each) if choices else whole.chat
            return replace(whole, options=(move,), is_plain=is_plain, is_faint=False, chat=chat, sequel=sequel)
    return None


def _move_in(text: str, choices: Sequence[str], read: LineReader) -> tuple[str | None, bool]:
    """In its first sentence, unless the rest takes that back. And whether that is plain."""
    if not text:
        return None, False
    opening, *later = _SENTENCE_END.split(text, 1)
    text = text if later and read.gist(later[0]).retracts else opening
    gist, bare = read.gist(text), _GOES_ON.sub("", text, 1).rstrip(".!")
    if gist.is_faint:
        return spelt_out(bare, read.tables) if _GOES_ON.match(text) and " " not in bare else None, False
    others = (each for each in gist.options if first_word(each) not in map(first_word, choices))
    return spelt_out(next(others, ""), read.tables), gist.is_plain
