"""Deadlines and dates, as people write them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import product

from mailgame.core.durations import DAY, HOUR, MINUTE
from mailgame.core.errors import Refusal
from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.reading.cleaning import plain, tidy
from mailgame.reading.small_words import listed, meanings

LONGEST_AWAY_DAYS = 30
_SHORTEST_DEADLINE, _LONGEST_DEADLINE = MINUTE, 365 * DAY
_SECONDS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY, "fortnight": 14 * DAY, "month": 30 * DAY}
UNITS = {word: _SECONDS[unit] for word, unit in meanings("units").items()}
NUMBER_WORDS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(listed("numbers"), 1)}
SPAN = rf"(?:([0-9]{{1,9}}(?:\.[0-9]{{1,3}})?)[ -]?|({'|'.join(NUMBER_WORDS)}) )({'|'.join(UNITS)})(?![a-z])"
_MONTHS, _WEEKDAYS = listed("months"), listed("weekdays")
# A month that was named is written M1 to M12, so that it is never taken for a day.
_ORDERS = ("%d M%m", "M%m %d", "%d %m", "%m %d")
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2, "next week": 7}
_FILLER = lazy(
    r"\b(?:until|till|the|of|on|this|morning|afternoon|evening|night|inclusive|sorry)\b|(?<=\d)(?:st|nd|rd|th)\b"
)
_CLOCK = lazy(r"(?:\bat )?\b[0-9]{1,2}(?::[0-9]{2} ?(?:[ap]m)?| ?[ap]m)\b")
_MONTH = f"(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _MONTHS)})"
_WEEKDAY = f"(?:{'|'.join(f'{name[:3]}(?:{name[3:]}|{name[3:5]}|{name[3]})?' for name in _WEEKDAYS)})"
_NTH = "(?:the )?[0-9]{1,2}(?:st|nd|rd|th)"
_DATE = f"(?:{_NTH}|[0-9]{{1,2}}) (?:of )?{_MONTH}|{_MONTH} (?:{_NTH}|[0-9]{{1,2}})|{_NTH}|[0-9]{{1,2}}/[0-9]{{1,2}}"
A_DAY = lazy(rf"(?i)\b(?:(?:{_WEEKDAY},? )?(?:{_DATE})|(?:next )?{_WEEKDAY}|tomorrow|next week)\b")
A_SPAN = lazy(rf"(?i)\b{SPAN}(?<! [mhdw])")
"""These two find what may be one in a sentence."""


def _seconds(text: str) -> int | None:
    if not re.fullmatch(f"(?:{SPAN},? ?(?:and )?)+", text):
        return None
    spans = re.findall(SPAN, text)
    return round(sum(float(digits or NUMBER_WORDS[word]) * UNITS[unit] for digits, word, unit in spans))


def parse_deadline(text: str) -> int:
    """Seconds, or 0 for no deadline."""
    typed = plain(tidy(text)).lower().rstrip(".")
    if typed in ("none", "no", "off", "never", "0"):
        return 0
    seconds = _seconds(typed)
    if seconds is None:
        raise Refusal(said("reading.bad_deadline", text=typed))
    if not _SHORTEST_DEADLINE <= seconds <= _LONGEST_DEADLINE:
        raise Refusal(said("reading.deadline_range", text=typed))
    return seconds


def parse_until(text: str, now: datetime) -> datetime:
    """The end of the day that the text names, in the zone of `now`."""
    typed = plain(tidy(text)).lower().rstrip(".")
    today = now.date()
    days = _readings(typed, now) if len(typed) < 100 else []
    if not days:
        examples = [_away_until(today + timedelta(7)), "away for 2 weeks"]
        raise Refusal(said("reading.bad_date", text=typed), suggestions=examples)
    last = today + timedelta(LONGEST_AWAY_DAYS)
    # Even when only one reading is allowed, the player may have meant the other.
    if len(days) > 1:
        raise Refusal(
            said("reading.which_date", text=typed, days=map(_in_words, days)),
            details=[said("reading.last_day", day=_in_words(last))] if max(days) > last else [],
            suggestions=map(_away_until, days),
        )
    day = days[0]
    if day < today:
        raise Refusal(said("reading.past_date", day=_in_words(day), year=day.year))
    if day > last:
        raise Refusal(
            said("reading.far_date", day=_in_words(day), year=day.year, most=LONGEST_AWAY_DAYS),
            suggestions=[_away_until(last)],
        )
    return datetime.combine(day, time(23, 59, 59), now.tzinfo)


def _in_words(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1].title()}"


def _away_until(day: date) -> str:
    return f"away until {_in_words(day)}"


def _readings(typed: str, now: datetime) -> list[date]:
    today = now.date()
    if (seconds := _seconds(re.sub(r"\A(?:for|in) ", "", typed))) is not None:
        return [(now + timedelta(seconds=min(seconds, 36500 * DAY))).date()]
    words = re.findall(r"[^\W\d_]+|[0-9]+", _FILLER.sub(" ", _CLOCK.sub(" ", typed)))
    if " ".join(words) in _NEAR_DAYS:
        return [today + timedelta(_NEAR_DAYS[" ".join(words)])]
    weekdays = [index for word in words for index in _named(word, _WEEKDAYS)]
    fields = [word for word in words if word != "next" and not _named(word, _WEEKDAYS)]
    if len(weekdays) > 1:
        return []
    if weekdays and not fields:
        return [today + timedelta((weekdays[0] - today.weekday() - 1) % 7 + 1)]
    days = _calendar_days(" ".join(next((f"M{at + 1}" for at in _named(w, _MONTHS)), w) for w in fields), today)
    fitting = [day for day in days if not weekdays or day.weekday() == weekdays[0]]
    if days and not fitting:
        raise Refusal(
            said("reading.wrong_weekday", day=_in_words(days[0]), weekday=_WEEKDAYS[weekdays[0]].title()),
            suggestions=map(_away_until, days),
        )
    return fitting


def _named(word: str, names: tuple[str, ...]) -> list[int]:
    return [index for index, name in enumerate(names) if len(word) >= 3 and name.startswith(word)]


def _calendar_days(text: str, today: date) -> list[date]:
    """One for each order that the text can be read in. With no year, it is the nearest."""
    if text.isdecimal():
        return [day for day in (today + timedelta(ahead) for ahead in range(62)) if day.day == int(text)][:1]
    days = _dates([text], ["%Y %m %d", "%Y M%m %d", "%Y %d M%m"])
    for order in _ORDERS:
        nearby = _dates([f"{text} {today.year + step}" for step in (-1, 0, 1)], [f"{order} %Y"])
        days += _dates([text], [f"{order} %Y", f"{order} %y"]) + sorted(nearby, key=lambda day: abs(day - today))[:1]
    return list(dict.fromkeys(days))


def _dates(texts: list[str], forms: list[str]) -> list[date]:
    found = []
    for text, form in product(texts, forms):
        with suppress(ValueError):
            found.append(datetime.strptime(text, form).date())
    return found
