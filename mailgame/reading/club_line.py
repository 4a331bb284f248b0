"""One line as a command of the club."""

import re
from collections.abc import Sequence

from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.core.typed import Typed
from mailgame.reading import titles
from mailgame.reading.finding import PROSE, Finding, Footing, Tail, unclear
from mailgame.reading.intents import CONTESTS, GRAVE, Command, Table, Unclear, Verb
from mailgame.reading.keywords import Phrase, parse_phrase
from mailgame.reading.manners import Wording
from mailgame.reading.move_line import first_word, parse_at
from mailgame.reading.near_misses import closest
from mailgame.reading.new_game import may_be_options, read_new
from mailgame.reading.people import LONGEST_NAME, has_only_names, parse_people
from mailgame.reading.small_words import could_be_name, has_small_words, meanings
from mailgame.reading.times import UNITS
from mailgame.reading.zones import parse_zone

LONGEST_SAY = 2000
_VERBS = {verb.name.lower(): verb for verb in Verb} | {"start_game": Verb.START, "away_for": Verb.AWAY}
_ONLY_OFFERED = (Verb.RESIGN, Verb.END, Verb.UNSUBSCRIBE)
_SAY = lazy(r"say(?: ?: ?| )(.+)", re.I)
_ASSIGNMENT = lazy(r"([a-z][a-z-]*)(?:( ?[=:] ?)| to | )(.+)")


def read_club(wording: Wording, tables: Sequence[Table]) -> Finding | None:
    # All that follows `say` is the message, its thanks and its emoji too.
    if talk := _SAY.fullmatch(wording.whole):
        is_figure = wording.is_wish and ":" not in wording.whole[:5]  # "Let's say we stop there"
        return None if is_figure else Finding(Command(Verb.SAY, talk[1]), Footing.WORDY, Tail.TALK)
    phrase = parse_phrase(wording.core)
    if phrase is None or phrase.rule in ("preview", "say"):
        return None
    if phrase.rule == "new":
        is_move = not wording.is_wish and any(first_word(phrase.opening) in table.game.keywords for table in tables)
        is_game = not is_move or first_word(phrase.rest) in titles.short_names()
        return read_new(phrase.opening, phrase.rest) if is_game else None
    if phrase.rule.startswith("puzzle_"):
        return Finding(Command(Verb.PUZZLE, phrase.rule.removeprefix("puzzle_")))
    verb = _VERBS[phrase.rule]
    if phrase.opening.endswith("leaderboard") and not phrase.rest and any(table.in_contest for table in tables):
        verb = Verb.STANDINGS
    # Where a game has that keyword too, "block d1" is its move, and "block Bob" is still the club's.
    if verb is Verb.BLOCK and any(parse_at(Typed.of(wording.core), [t for t in tables if verb in t.game.keywords])):
        return None
    if verb in GRAVE and ("?" in wording.whole or (wording.is_wish and verb in _ONLY_OFFERED)):
        return PROSE
    if not phrase.rest:
        return Finding(Command(verb, number=phrase.number), Footing.WORDY if phrase.number is None else Footing.FIRM)
    try:
        return _with_text(verb, phrase, wording, tables)
    except Refusal as refusal:
        if "@" in phrase.rest or refusal.suggestions or verb is Verb.TIMEZONE:
            return Finding(unclear(refusal), Footing.WORDY, tail=Tail.LIST if verb is Verb.INVITE else None)
        if has_small_words(phrase.rest) or phrase.rest.count(" ") > 1:
            return None
        return Finding(unclear(refusal), Footing.DOUBTFUL)


def _with_text(verb: Verb, phrase: Phrase, wording: Wording, tables: Sequence[Table]) -> Finding | None:
    text = phrase.rest
    match verb:
        case Verb.HELP | Verb.RULES | Verb.RATINGS:
            return _about_game(verb, text)
        case Verb.JOIN:
            code = text.lower().strip("\"'()")
            if not re.fullmatch("[a-z0-9-]{1,40}", code):
                raise Refusal(said("reading.bad_code", text=text))
            return Finding(Command(verb, "" if code in ("now", "too", "again") else code, phrase.number))
        case Verb.FORMAT | Verb.UPDATES:
            return _setting(verb, text.lower())
        case Verb.REMATCH:
            return _rematch(phrase)
        case Verb.TIMEZONE:
            return Finding(Command(verb, parse_zone(text)))
        case Verb.AWAY if phrase.rule == "away_for" and re.split("[ 0-9]", text.lower())[-1] not in UNITS:
            return PROSE
        case Verb.AWAY:
            return Finding(Command(verb, f"for {text}" if phrase.rule == "away_for" else text), Footing.WORDY)
        case Verb.ALIAS | Verb.INVITE:
            people = parse_people(text, names_too=verb is Verb.INVITE and has_only_names(text))
            if not people or (verb is Verb.ALIAS and len(people) > 1):
                raise Refusal(said("reading.one_address", verb=verb))
            return Finding(Command(verb, people=people), tail=Tail.LIST if verb is Verb.INVITE else None)
        case Verb.SET:
            return _set(text.lower(), tables)
        case _:
            return _about_person(verb, phrase, wording)


def _rematch(phrase: Phrase) -> Finding | None:
    if phrase.opening.endswith("with") and has_only_names(phrase.rest):
        return Finding(Command(Verb.REMATCH, f"with {phrase.rest}"))
    options, *left_out = re.split(r"(?i),? ?(?:but )?\bwithout ", phrase.rest, maxsplit=1)
    if (options and not may_be_options(options)) or not all(has_only_names(each.title()) for each in left_out):
        return None
    return Finding(Command(Verb.REMATCH, options, people=parse_people("".join(left_out), names_too=True)))


def _about_game(verb: Verb, text: str) -> Finding | None:
    if game := titles.game_called(text):
        return Finding(Command(verb, game.name))
    if verb is not Verb.RATINGS and re.fullmatch("(?:puzzle|tournament|league)s?", text, re.I):
        return Finding(Command(Verb.HELP, CONTESTS))
    if titles.unavailable(text.lower()):
        raise Refusal(said("reading.unavailable", name=text), suggestions=["help"])
    guess = titles.guess_game(text)
    if guess and not guess[1]:
        raise Refusal(said("reading.no_such_game", name=text), suggestions=[f"{verb} {guess[0].name}"])
    if " " in text or has_small_words(text):
        return None
    if verb is Verb.HELP:  # with a command, such as `help say`
        return Finding(Command(verb), Footing.DOUBTFUL)
    lines = (verb.value, *(f"{verb} {game.name}" for game in titles.all_games()))
    return Finding(Unclear(said("reading.no_such_game", name=text), (), lines), Footing.DOUBTFUL)


def _setting(verb: Verb, text: str) -> Finding | None:
    values = meanings(verb)
    if text in values:
        return Finding(Command(verb, values[text]))
    if " " in text:
        return None
    proper = list(dict.fromkeys(values.values()))
    lines = [f"{verb} {value}" for value in closest(text, proper) or proper]
    raise Refusal(said("reading.bad_setting", verb=verb, values=proper, text=text), suggestions=lines)


def _set(text: str, tables: Sequence[Table]) -> Finding | None:
    options = [option for table in tables for option in table.game.options]
    for option in options:
        if text in option.values:
            return Finding(Command(Verb.SET, f"{option.name}={text}"), Footing.WORDY)
    known = {"deadline", *(option.name for option in options)}
    if text in known:
        raise Refusal(said("reading.value_wanted", option=text))
    name, sign, value = found.groups("") if (found := _ASSIGNMENT.fullmatch(text)) else ("", "", "")
    if name in known or "=" in sign:
        return Finding(Command(Verb.SET, f"{name}={value}"))
    if near := closest(name, known, cutoff=0.8):
        raise Refusal(said("reading.no_such_option", option=name), suggestions=[f"set {near[0]}={value}"])
    return None


def _about_person(verb: Verb, phrase: Phrase, wording: Wording) -> Finding | None:
    text = phrase.rest.strip('" ')
    if "@" in text and verb is not Verb.NAME:
        people = parse_people(text)
        if len(people) != 1:
            raise Refusal(said("reading.one_player", verb=verb))
        return Finding(Command(verb, people[0].address))
    # A sentence has one capital at most, and a name of three words would have more.
    is_sentence = text.count(" ") > 1 and text.islower() and wording.core[0].isupper()
    is_name = text and could_be_name(text) and not is_sentence and not (wording.is_wish and verb is Verb.NAME)
    if not (is_name or (text and (phrase.marked or " " in phrase.opening))):
        return None
    if len(text) > LONGEST_NAME:
        return Finding(Unclear(said("reading.long_name", most=LONGEST_NAME)), Footing.WORDY)
    return Finding(Command(verb, text), Footing.WORDY)
