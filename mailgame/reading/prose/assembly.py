"""Some parts, put together as the club and the games would spell them."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby, pairwise

from msgspec.structs import replace

from mailgame.core.typed import Typed
from mailgame.reading.intents import PAGES, Command, New, Verb
from mailgame.reading.move_line import first_word, is_listable, parse_at
from mailgame.reading.prose.part import ANSWERS, REPLIES, VALUES, Kind, Part
from mailgame.reading.prose.passage import Passage
from mailgame.reading.prose.tagging import Role, roles

_OF_COMMANDS = (Kind.COMMAND, Kind.GAME, Kind.OPTION, Kind.GUEST)
_SUBJECTS = (
    dict.fromkeys(ANSWERS, "answer")
    | dict.fromkeys((Verb.RESIGN, Verb.END, Verb.DRAW), "end")
    | dict.fromkeys(PAGES, "page")
)
# What may stand between two values, the narrowest first.
_Gap = IntEnum("_Gap", "SPACE WORDS JOIN PAUSE STOP")


def assemble(passage: Passage, parts: Sequence[Part]) -> tuple[str, ...] | None:
    """The lines that they make, with moves before commands. None if they make no sense together."""
    of = {kind: [part for part in parts if part.kind is kind] for kind in Kind}
    spoken = [at for part in parts for at in part.span]
    if len(spoken) > len({*spoken}) or len({part.name for part in of[Kind.TEXT]}) < len(of[Kind.TEXT]):
        return None
    values = sorted((part for part in parts if part.kind in VALUES), key=lambda part: part.span[0])
    moves = _moves(passage, of[Kind.KEY], values) if of[Kind.KEY] or values else []
    commands = _commands(passage, *([*dict.fromkeys(part.meaning for part in of[kind])] for kind in _OF_COMMANDS))
    if moves is None or commands is None or _are_rivals([part for part in parts if part.name]):
        return None
    lines = dict.fromkeys((*moves, *(part.meaning for part in of[Kind.TEXT]), *commands))
    if any(line.startswith("new ") for line in lines):
        # It takes the place of what was offered.
        lines = {line: None for line in lines if line != Verb.NO and not (line == Verb.YES and passage.topic.game)}
    return tuple(sorted(lines, key=_turn))


def _turn(line: str) -> int:
    """A reply to an offer comes first, and another game last, since what follows it would act there."""
    return REPLIES.index(line) if line in REPLIES else len(REPLIES) + line.startswith(("new ", Verb.REMATCH))


def _are_rivals(parts: list[Part]) -> bool:
    """Two commands must be about different things, and one of them must be said."""
    guessed = [part for part in parts if part.kind is Kind.COMMAND and not part.span and part.name not in REPLIES]
    topics = [_SUBJECTS.get(name, name.split()[0]) for name in {part.name for part in parts}]
    return len(guessed) > 1 or len(topics) > len({*topics})


def is_unfinished(passage: Passage, line: str) -> bool:
    """Whether it is only a piece of a legal move, as `conference 01` is."""
    keywords = {key for table in passage.tables for key in table.game.keywords}
    keywords |= {line.split()[0] for line in passage.legal if re.match("[a-z]+ ", line)}

    def shape(text: str) -> list[str]:
        blanked = (word if word in keywords or word == "-" else "_" for word in re.findall(r"[^\s-]+|-", text))
        return [word for word, _ in groupby(blanked)]

    own, legal = shape(line), [shape(each) for each in passage.legal]
    return bool(passage.move(line) or line in keywords) and own not in legal and any({*own} < {*each} for each in legal)


def _commands(
    passage: Passage, verbs: list[str], games: list[str], options: list[str], guests: list[str]
) -> list[str] | None:
    """Games, options and guests all go to one of the verbs, or else to a `new` that need not be said."""
    if Verb.RULES in verbs or not (games or passage.tables or passage.topic.game):
        options, guests = [], []  # as in "chess with Tom"
    if not (games or options or guests or (Verb.RULES in verbs and passage.topic.game and not passage.tables)):
        return verbs
    if not (games or Verb.INVITE in verbs or (Verb.REMATCH in verbs and passage.tables)):
        games = _game_in_hand(passage, has_guests=bool(guests))
    unsaid = "new" if games else Verb.REMATCH if options else Verb.INVITE
    verb = next((each for each in verbs if each in (Verb.RULES, Verb.REMATCH, Verb.INVITE)), unsaid)
    if len(games) != (verb in ("new", Verb.RULES)):  # These two name one game, and the others none.
        return None
    people = ", ".join([guest for guest in guests if "@" in guest] or guests)
    line = " ".join(filter(None, (verb, *games, *options, "with" * bool(people and verb != Verb.INVITE), people)))
    is_sound = isinstance(passage.meaning(line), New | Command)
    return [line, *(each for each in verbs if each != verb)] if is_sound else None


def _game_in_hand(passage: Passage, *, has_guests: bool) -> list[str]:
    """The one that was spoken of. Or else, for guests who could not join the one being played, another of that."""
    is_closed = all(t.is_over or (t.is_alone and not t.game.takes_latecomers) for t in passage.tables)
    games = (passage.topic.game, *(table.game for table in passage.tables if has_guests and is_closed))
    return [game.name for game in games if game][:1]


def _moves(passage: Passage, keys: list[Part], values: list[Part]) -> list[str] | None:
    """One move, or else a list. What a game objects to is kept as it stands, so that the player hears why."""
    gaps = [_gap(passage, a, b) for a, b in pairwise(values)]
    spellings = _spellings(passage, keys, values, gaps)
    whole = next(filter(None, map(passage.move, spellings)), None)
    if _Gap.WORDS in gaps and _Gap.STOP not in gaps and not keys:
        # A small word between two values may be part of the move, even of one that is refused: "r1 on b2".
        typed = " ".join(word.form for word in passage.words[values[0].span.start : values[-1].span.stop])
        keyed = f"{first_word(whole or '')} {typed}".strip()
        if passage.move(typed) or (whole and _is_refused(passage, keyed)):
            return [passage.move(typed) or keyed]
    is_uneven = len({*gaps}) > 1 or _Gap.STOP in gaps
    listed = _listed(passage, keys, values, gaps) if gaps and (is_uneven or not whole) else None
    if listed or whole:
        return listed or [str(whole)]
    if len({key.meaning for key in keys}) > 2:
        return None
    # Two whole moves are never run together into a third.
    are_moves = len(values) > 1 and all(passage.move(value.meaning) for value in values)
    closed_up = [] if are_moves else _spellings(passage, keys, values, [_Gap.SPACE] * len(gaps))
    refused = (line for line in spellings if _is_refused(passage, line))
    line = next(filter(None, map(passage.move, closed_up)), None) or next(refused, None)
    return [line] if line else None


def _is_refused(passage: Passage, line: str) -> bool:
    return parse_at(Typed.of(line), passage.tables)[1] is not None


def _listed(passage: Passage, keys: list[Part], values: list[Part], gaps: list[_Gap]) -> list[str] | None:
    between = passage.words[values[0].span.stop : values[-1].span.start]
    if roles(between) & Role.CHANGE or any(word.meaning in (Verb.NO, "or", "sorry") for word in between):
        return None
    cuts = [0, *(at + 1 for at, gap in enumerate(gaps) if gap is max(gaps)), len(values)]
    pieces = [_moves(passage, keys, values[start:stop]) for start, stop in pairwise(cuts)]
    lines = [line for piece in pieces for line in piece or ()]
    as_if_alone = [replace(table, is_alone=True) for table in passage.tables]
    is_carried = all(first_word(line) == key.meaning for key in keys for line in lines)  # as a verdict is not
    may_follow = passage.is_alone and all(map(first_word, lines)) and all(map(passage.move, lines))
    if not (all(pieces) and (len({*lines}) == 1 or (is_carried and (may_follow or is_listable(lines, as_if_alone))))):
        return None
    # If a move can hold these gaps too, this is one move that is too long, and no list.
    pairs = (_spellings(passage, keys, [a, b], [gap]) for (a, b), gap in zip(pairwise(values), gaps, strict=True))
    is_one = len(pieces) == len(values) > 2 and all(any(map(passage.move, pair)) for pair in pairs)
    return None if is_one else lines


def _gap(passage: Passage, left: Part, right: Part) -> _Gap:
    between = roles(passage.words[left.span.stop : right.span.start])
    widest = (gap for gap in (_Gap.STOP, _Gap.PAUSE, _Gap.JOIN) if between & Role[gap.name])
    return next(widest, _Gap.WORDS if between else _Gap.SPACE)


def _spellings(passage: Passage, keys: list[Part], values: list[Part], gaps: list[_Gap]) -> list[str]:
    """Ways to write them as one move, the likeliest first."""
    joints = {_Gap.SPACE: " ", _Gap.WORDS: " and ", _Gap.JOIN: " and "}
    middle = "".join(
        joints.get(gap, ", ") + value.meaning for gap, value in zip([_Gap.SPACE, *gaps], values, strict=False)
    )
    names = list(dict.fromkeys(key.meaning for key in keys))
    # A legal move with these keywords shows where they stand, and which other one they need.
    models = sorted((line.split() for line in passage.legal if names and {*names} <= {*line.split()}), key=len)
    first, *others = models[0] if models else names or [""]
    in_order = sorted((*keys, *values), key=lambda part: part.span.start if part.span else len(passage.words))
    spellings = [" ".join((first + middle, *(key for key in others if key in names))).strip()]
    # With no keyword between them, the values of "01, 10" would run together.
    is_list = any(a in values and b in values and _gap(passage, a, b) >= _Gap.JOIN for a, b in pairwise(in_order))
    if keys and len(values) <= len(keys) and not is_list:
        spellings.append(" ".join(dict.fromkeys(part.meaning for part in in_order)))
    if len(names) == len(values) == 2:  # "bin the 4, and I reckon 3 tricks"
        spellings.append(" ".join(f"{name} {value.meaning}" for name, value in zip(names, values, strict=True)))
    return spellings
