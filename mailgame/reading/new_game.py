"""The line `new GAME [OPTION...] [with ADDRESS...]`."""

import re
from collections import deque
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from mailgame.core.durations import DAY
from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import Text, said
from mailgame.games import MOST_SEATS, AnyGame, Level, Option, Setup
from mailgame.reading import titles
from mailgame.reading.finding import Finding, Footing, Tail, unclear
from mailgame.reading.intents import New, Person, Unclear
from mailgame.reading.move_line import first_word
from mailgame.reading.near_misses import closest
from mailgame.reading.people import addresses_in, mended_addresses, parse_people, without_remarks
from mailgame.reading.small_words import has_small_words, listed
from mailgame.reading.times import NUMBER_WORDS, SPAN, parse_deadline

COMMON_OPTIONS = (
    Option("bots", said("reading.a_number")),
    Option("level", "", tuple(Level)),
    Option("deadline", said("reading.a_time")),
    Option("seats", said("reading.a_number")),
    Option("public", "", switch=True),
    Option("playing", "", switch=True),
)
MOST_ENTRANTS = 100
PERIODS = {"day": DAY, "week": 7 * DAY, "month": 30 * DAY}
_EVERY = Option("every", "", tuple(PERIODS))
_HOW_OFTEN = {"daily": "day", "weekly": "week", "monthly": "month"}
_CONTEST = lazy(r"(?i)(?:(daily|weekly|monthly) )?(puzzle|tournament|league)\b:?(?: (?:of|in)\b)? ?")
_EARLIER = lazy(
    r"(?i)(?<= )(?:(?:the )?\w+ (?:of|from|in) )?(?:game|puzzle|tournament|event) ?#?([0-9]{1,9})(?![^ ,;])"
)
_SAME_COMPANY = lazy(r"(?i) (?:with|against) (him|her|them|the same (?:people|players))(?: again| next)?$")
_SYNONYMS = {"bot": "bots", "seat": "seats", "players": "seats", "difficulty": "level"}
_SWITCH = dict.fromkeys(("yes", "on", "true"), "yes") | dict.fromkeys(("no", "not", "off", "false"), "no")
_WITH, _FILLERS = listed("with"), listed("with", "fillers")
_JOINERS = (",", ";", "and", "&")
_PERSON = r'(?:"[^"]{0,200}" ?|(?:(?!with |against |vs)[^\s,;<>@=:]{1,60} ){1,4})?<[^<>]{0,300}>'
_TIME = rf"{SPAN}(?: ?{SPAN})?(?![^ ,;])"
_WORD = lazy(
    rf"(?!mailto:)(?P<name>[\w-]+) ?[=:] ?(?P<value>{_PERSON}|{_TIME}|[^\s,;]*)"
    rf'|{_TIME}|"[^"]{{0,200}}"|<[^<>]{{0,300}}>|\([^()]{{0,60}}\)|[,;]|[^\s,;]+',
    re.I,
)


class _UnknownWordError(Refusal):
    """A word that is nothing like an option, so the line may be a sentence."""


def read_new(opening: str, rest: str) -> Finding | None:
    """`opening` is `new`, `play a game of` or the like. None for a sentence that only starts that way."""
    contest = found[0] if (found := _CONTEST.match(rest)) else ""
    if not (named := titles.split_game(rest[len(contest) :])):
        return _without_game(opening, contest, rest[len(contest) :])
    game, rest = named[0], f"{contest} {named[1]}".replace("  ", " ").strip()
    try:
        same = _SAME_COMPANY.search(f" {rest}")
        new = replace(_Request(game, rest[: same.start()] if same else rest).read(), company=same[1] if same else "")
        return Finding(new, Footing.FIRM, Tail.SETUP, game)
    except Refusal as refusal:
        problem = unclear(refusal)
        if (mended := mended_addresses(rest)) and _is_sound(game, mended):
            problem = replace(problem, suggestions=(f"new {game.name} {mended}",))
        is_technical = re.search("[@=]", rest) or game.setup_keywords & {*re.findall(r"\b(\w{1,20}) ?:", rest.lower())}
        is_prose = isinstance(refusal, _UnknownWordError) or ("reading.no_address" in refusal.ids and opening != "new")
        is_doubtful = is_prose and not is_technical
        return Finding(problem, Footing.DOUBTFUL if is_doubtful else Footing.FIRM, Tail.SETUP, game)


def _without_game(opening: str, contest: str, rest: str) -> Finding | None:
    name, guess = rest.partition(" ")[0], titles.guess_game(rest)
    if titles.unavailable(name.lower()):
        return Finding(Unclear(said("reading.unavailable", name=name), (), ("help",)), tail=Tail.SETUP)
    is_unnamed = not rest or name.lower() in _WITH or bool(contest and not guess)
    choices = [guess] if guess else [(game, rest if is_unnamed else "") for game in titles.all_games()]
    is_firm = bool((guess or contest) and (re.search("[@=]", rest) or _is_sound(*choices[0])))
    is_firm |= "@" in rest and any(word in _WITH for word in rest.lower().split()[:4])
    if not is_firm and (contest or " " in rest or not ("new" in opening or "game" in opening)):
        return None
    reason = said("reading.game_wanted") if is_unnamed else said("reading.no_such_game", name=name)
    lines = tuple(" ".join(f"new {contest} {game.name} {options}".split()) for game, options in choices)
    footing = Footing.FIRM if is_firm else Footing.DOUBTFUL
    return Finding(Unclear(reason, (), lines), footing, Tail.SETUP, guess[0] if guess else None)


def read_options(game: AnyGame, text: str) -> New:
    """What would follow the game's name after `new`."""
    return _Request(game, text).read()


def _is_sound(game: AnyGame, rest: str) -> bool:
    with suppress(Refusal):
        return bool(read_options(game, rest))
    return False


def may_be_options(text: str) -> bool:
    """Whether words after `rematch` are meant as options, rightly spelt or not, and are no sentence or name."""
    if titles.named_in(text):
        return False
    is_terse = text.count(" ") < 3 and not (has_small_words(text) or text.istitle())
    return "=" in text or is_terse or any(_is_sound(game, text) for game in titles.all_games())


def is_option_line(game: AnyGame | None, line: str) -> bool:
    """Whether a line under `new` goes on with its options or its players."""
    if game is None:
        return False
    if (first := _WORD.match(line)) and first["name"] and _Request(game, "").option(first["name"]):
        return True
    if "@" in line:
        return first_word(line) in _WITH
    return not set(line.lower().split()) <= {*_FILLERS, *_JOINERS} and _is_sound(game, line)


class _Request:
    """What follows the game's name. An option is `name=value`, its name beside its value, or a value that tells it."""

    def __init__(self, game: AnyGame, text: str) -> None:
        text = re.sub(r"(?i)\b(\d+) (?:[x×]|by) (\d+)\b", r"\1x\2", text)
        self._game, self._text = game, re.sub(r"(?i)\b(with|against): ?", r"\1 ", text)
        self._contest = _CONTEST.match(self._text)
        lead = (Option(game.lead_role, said("reading.an_address")),) if game.lead_role else ()
        self._options = {option.name: option for option in (*game.options, *lead, *COMMON_OPTIONS)}
        self._values = {value: option.name for option in reversed(self._options.values()) for value in option.values}
        self._options["every"] = _EVERY
        self._chosen: dict[str, str] = {}

    def option(self, word: str) -> Option | None:
        return self._options.get(word.lower()) or self._options.get(_SYNONYMS.get(word.lower(), ""))

    def read(self) -> New:
        if self._text.lower().rpartition(" ")[2] in _WITH:
            raise Refusal(said("reading.guests_wanted"))
        text = self._text[self._contest.end() :] if self._contest else self._text
        options, *guests = re.split(r"(?i)(?<=\bwith)(?= )|(?<=\binvite)(?= )", text, maxsplit=1)
        words = deque(_WORD.finditer(options + _EARLIER.sub("", without_remarks("".join(guests)))))
        people, is_inviting = list[str](), False
        while words:
            word, (second, third) = words.popleft(), [*(each[0] for each in islice(words, 2)), "", ""][:2]
            first = word[0].lower()
            is_surname = word[0].istitle() and second == "," and "@" not in third and "<" in word.string[word.end() :]
            if is_inviting and first not in _WITH and (second.startswith("<") or is_surname):
                people.append(word[0])  # such as Hard
            elif word["name"]:
                self._choose(word["name"], word["value"])
            elif pair := self._pair(first, second):
                self._choose(*pair)
                words.popleft()
            elif name := self._told_by(first):
                self._choose(name, "no" if first == "private" else first)
            elif option := self.option(first):
                self._choose(first, "yes" if option.switch else "")
            elif first in _FILLERS:
                is_inviting |= first in _WITH
            elif is_inviting or "@" in first or ("@" in second and second[0] == "<"):
                is_inviting = True
                people.append(word[0])
            elif first not in _JOINERS:
                raise self._unknown(word[0], [*self._values, *self._options])
        return self._new(parse_people(" ".join(people), names_too=True), _EARLIER.findall("".join(guests)))

    def _pair(self, first: str, second: str) -> tuple[str, str] | None:
        """An option's name and its value, which were typed in either order."""
        if (option := self.option(first)) and first not in self._values:
            return (first, second) if second and (not option.switch or second.lower() in _SWITCH) else None
        if (option := self.option(second)) is None or option.switch:
            return (second, first) if option and first in ("no", "not") else None
        if not option.values and (first.isdecimal() or first in NUMBER_WORDS or first == "no"):
            return second, str({"no": 0, **NUMBER_WORDS}.get(first, first))
        return (second, first) if self._told_by(first) == option.name else None

    def _told_by(self, value: str) -> str | None:
        """The option that it can only be a value of."""
        patterns = {option.name: option.pattern for option in self._game.options if option.pattern}
        patterns |= {"deadline": _TIME, "every": "|".join(_HOW_OFTEN), "public": "private"}
        return self._values.get(value) or next((n for n, form in patterns.items() if re.fullmatch(form, value)), None)

    def _choose(self, name: str, typed: str) -> None:
        if (option := self.option(name)) is None:
            raise self._unknown(name, list(self._options))
        value = typed if option.name == self._game.lead_role else typed.lower()
        value = (_SWITCH if option.switch else _HOW_OFTEN if option is _EVERY else {}).get(value, value)
        if not value:
            raise Refusal(said("reading.option_lacks_value", option=option.name), details=self._forms())
        if (allowed := _allowed(option)) and value not in allowed:
            reason = said("reading.bad_value", option=option.name, values=allowed, text=typed)
            raise Refusal(reason, suggestions=self._mended(typed, closest(value, allowed, cutoff=0.6)))
        if (first := self._chosen.setdefault(option.name, value)) != value:
            raise Refusal(said("reading.option_twice", option=option.name, first=first, second=value))

    def _unknown(self, word: str, known: list[str]) -> Refusal:
        reason, forms = said("reading.unknown_option", title=self._game.title, text=word), self._forms()
        if near := closest(word.lower(), known):
            return Refusal(reason, details=forms, suggestions=self._mended(word, near))
        plainest = [] if "@" in self._text else [f"new {self._game.name}"]
        if word.lower() in ("my", "our") and (addresses := addresses_in(self._text)):
            plainest = [f"new {self._game.name} with {', '.join(addresses)}"]  # "My gran is …"
        return _UnknownWordError(reason, details=forms, suggestions=plainest)

    def _mended(self, wrong: str, right: list[str]) -> list[str]:
        pattern = rf"(?i)(?<![\w@.]){re.escape(wrong)}(?![\w@])"
        return [f"new {self._game.name} {re.sub(pattern, word, self._text, count=1)}" for word in right]

    def _forms(self) -> list[Text]:
        options = (option for option in self._options.values() if self._contest or option is not _EVERY)
        return [said("reading.option", name=o.name, values=_allowed(o), meaning=o.meaning) for o in options]

    def _count(self, name: str, least: int) -> int | None:
        if (typed := self._chosen.get(name)) is None:
            return None
        count = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else NUMBER_WORDS.get(typed, -1)
        most = MOST_ENTRANTS if self._contest else MOST_SEATS
        if not least <= count <= most:
            raise Refusal(said("reading.bad_count", option=name, least=least, most=most, text=typed))
        return count

    def _new(self, guests: tuple[Person, ...], earlier: list[str]) -> New:
        how_often, kind = (part.lower() for part in self._contest.groups("")) if self._contest else ("", "")
        if how_often or (kind == "league" and "every" not in self._chosen):
            self._choose("every", how_often or "month")
        chosen = self._chosen
        leads = parse_people(chosen.get(self._game.lead_role or "", ""), names_too=True)
        guests, bots = tuple(guest for guest in guests if guest not in leads), self._count("bots", 0)
        if "every" in chosen and not kind:
            lines = [f"new {kind} {self._game.name} {self._text}" for kind in ("puzzle", "tournament")]
            raise Refusal(said("contest.only_contests_repeat"), suggestions=lines)
        if len(guests) + (bots or 0) > MOST_SEATS and not kind:
            raise Refusal(said("reading.too_many_seats", most=MOST_SEATS))
        level = Level(chosen["level"]) if "level" in chosen else None
        own = {option.name: chosen[option.name] for option in self._game.options if option.name in chosen}
        return New(
            self._game.name,
            Setup(options=own, level=level, led=bool(leads)),
            guests=guests,
            lead=leads[0] if leads else None,
            bots=bots,
            level=level,
            deadline=parse_deadline(chosen["deadline"]) if "deadline" in chosen else None,
            seats=self._count("seats", 1),
            public=chosen.get("public") == "yes",
            playing=chosen.get("playing") != "no",
            contest=kind.replace("league", "tournament"),
            every=chosen.get("every", ""),
            earlier=tuple(dict.fromkeys(map(int, earlier))),
        )


def _allowed(option: Option) -> tuple[str, ...]:
    return ("yes", "no") if option.switch else option.values
