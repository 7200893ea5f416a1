"""The days that a written date can mean, and whether a game falls between two dates."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from referee.core.text import plain
from referee.core.verdict import Fault, Unreadable
from referee.core.words import listing, quoted

NO_YEAR = 4
"""Stands in for a year that is not written. It is a leap year, so that 29 February can be read."""
_HALF_A_YEAR = timedelta(days=183)
_RECENT_YEARS = 5
_TIME = r"(?:t|\b)[0-9]{1,2}:[0-9]{2}.*|(?<=[0-9])t[0-9]{2}:.*"
_FILLER = r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|the|of|at)\b|(?<=[0-9])(?:st|nd|rd|th)\b"
_DAYS = ("%d %m", "%m %d", "%d %b", "%b %d")
_FORMS = ("%Y %m %d", "%Y %b %d", *(f"{day} {year}" for day in _DAYS for year in ("%Y", "%y")))


@lru_cache(maxsize=1024)  # an evening's games share their date, and each form takes a try
def readings(text: str) -> frozenset[date]:
    """None for what is not a date, and two for 5/11/2026."""
    bare = re.sub(_FILLER, " ", re.sub(_TIME, "", plain(text).lower()))
    bare = re.sub(r"^\s*([0-9]{4})([0-9]{2})([0-9]{2})\s*$", r"\1 \2 \3", bare)
    words = " ".join(word[:3] if word.isalpha() else word for word in re.findall(r"[^\W\d_]+|\d+", bare))
    tries = [*((words, form) for form in _FORMS), *((f"{words} {NO_YEAR:04}", f"{day} %Y") for day in _DAYS)]
    days = frozenset(_days(tries))
    # Few write 26/11/05 with the year first, so that is a reading only where the others are long ago.
    if "-" in bare or all(date.today().year - day.year > _RECENT_YEARS for day in days):
        days |= frozenset(_days([(words, "%y %m %d")]))
    return days


def _days(tries: Iterable[tuple[str, str]]) -> Iterator[date]:
    for written, form in tries:
        with suppress(ValueError):
            yield datetime.strptime(written, form).date()


def may_be_one_day(first: str, second: str) -> bool:
    return any(
        (one.month, one.day) == (other.month, other.day)
        and (one == other or NO_YEAR in (one.year, other.year))
        for one in readings(first)
        for other in readings(second)
    )


def spelt(day: date) -> str:
    return f"{day.day} {day:%B}" + (f" {day.year}" if day.year != NO_YEAR else "")


class Period(NamedTuple):
    """Both days are included."""

    since: date | None = None
    until: date | None = None

    @classmethod
    def parse(cls, since: str | None, until: str | None) -> "Period":
        """With no year, `since` is the last such day, and `until` the next after it or the nearest."""
        today = date.today()
        first = None if since is None else _one_day(since, today)
        latest = first + 2 * _HALF_A_YEAR - timedelta(days=2) if first else today + _HALF_A_YEAR
        last = None if until is None else _one_day(until, latest)
        if first and last and first > last:
            raise Unreadable("bad-date", f"no day is both since {spelt(first)} and until {spelt(last)}")
        return cls(first, last)

    def __str__(self) -> str:
        return " ".join(f"{word} {spelt(day)}" for word, day in zip(self._fields, self, strict=True) if day)

    def holds(self, written: str) -> bool | Fault:
        """The fault says why that cannot be told. A date is in doubt only if its readings disagree."""
        if not any(self):
            return True
        if not written:
            return Fault("no-date", f"the game has no date; give it one, as in {date.today()}")
        days = sorted(day for reading in readings(written) for day in self._years_of(reading))
        answers = {(self.since or day) <= day <= (self.until or day) for day in days}
        return answers.pop() if len(answers) == 1 else _unclear(written, days)

    def _years_of(self, day: date) -> set[date]:
        """With no year it is the last such day, but it could be one that lies near an end of the period."""
        if day.year != NO_YEAR:
            return {day}
        days, today = {_last(day, date.today())}, date.today()
        for end in filter(None, self):
            near = _last(day, min(end + _HALF_A_YEAR, today))
            if near.year == end.year and end - near <= _HALF_A_YEAR:
                days.add(near)
        return days


def _one_day(written: str, latest: date) -> date:
    if len(days := sorted(readings(written))) != 1:
        raise Unreadable(*_unclear(written, days))
    return _last(days[0], latest) if days[0].year == NO_YEAR else days[0]


def _last(day: date, latest: date) -> date:
    """That day of the year, on or before `latest`."""
    for year in range(latest.year, latest.year - 9, -1):
        with suppress(ValueError):
            if day.replace(year=year) <= latest:
                return day.replace(year=year)
    return day


def _unclear(written: str, days: list[date]) -> Fault:
    if not days:
        return Fault("bad-date", f"{quoted(written)} is not read as a date; write it as in {date.today()}")
    message = f"{quoted(written)} could be {listing(map(spelt, days), 'or')}"
    return Fault("ambiguous-date", f"{message}; write the month as a word, and the year in full")
