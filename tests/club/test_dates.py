"""`--since` and `--until`."""

from datetime import date
from pathlib import Path

import pytest

from referee.app.standings import dates
from referee.app.standings.dates import Period, readings


@pytest.fixture(autouse=True)
def today(monkeypatch):
    class Fixed(date):
        @classmethod
        def today(cls):
            return date(2027, 2, 10)

    monkeypatch.setattr(dates, "date", Fixed)


@pytest.mark.parametrize(
    "text",
    [
        *[
            "2026-11-25",
            "2026/11/25",
            "20261125",
            "2026-11-25 18:30:00",
            "2026-11-25T18:30:00Z",
            "25/11/2026",
        ],
        *["11/25/26", "25.11.2026", "25 Nov 2026", "25-Nov-26", "November 25, 2026", "25 nov. 2026"],
        *["Wednesday the 25th of November 2026", "Wed 25 Nov 2026, 6:30 pm"],
    ],
)
def test_one_day_as_people_write_it(text):
    assert readings(text) == {date(2026, 11, 25)}


@pytest.mark.parametrize("text", ["", "week 3", "31/31/2026", "30 Feb", "Nov 2026", "46351", "2026"])
def test_what_is_no_day(text):
    assert not readings(text)


@pytest.mark.parametrize(
    ("since", "until", "written", "answer"),
    [
        ("2026-11-05", "2026-11-05", "5 Nov 2026", True),
        ("2026-11-06", None, "5 Nov 2026", False),
        (None, "2026-11-04", "5 Nov 2026", False),
        ("2026-09-01", None, "5/11/2026", "ambiguous-date"),
        ("2026-01-01", None, "5/11/2026", True),  # in May or in November
        ("2026-09-01", None, "5 Nov", True),
        ("2026-09-01", None, "12 Jan", True),  # a term runs on past the new year
        ("2026-09-01", None, "3 July", False),
        ("1 Sep", "31 Jan", "12 Jan", True),
        ("1 Sep", "31 Jan", "2 Feb", False),
        ("2025-09-01", "2025-12-20", "5 Nov", "ambiguous-date"),  # of that term, or of the last
        ("2026-09-01", None, "", "no-date"),
        ("2026-09-01", None, "half term", "bad-date"),
        (None, None, "half term", True),
    ],
)
def test_whether_a_game_is_within_the_dates(since, until, written, answer):
    found = Period.parse(since, until).holds(written)
    assert getattr(found, "code", found) == answer


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--since", "5/11/2026"], "could be 11 May 2026 or 5 November 2026"),
        (["--until", "soon"], "not read as a date"),
        (["--since", "2026-11-05", "--until", "2026-11-04"], "no day is both"),
    ],
)
def test_an_option_is_never_guessed(referee, club, options, cause):
    club({"a.txt": "game: elementis\nmoves: unknown\nresult: Ada 20, Ben 16"})
    result = referee("standings", "club", *options)
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


def test_no_game_is_dropped_in_silence(referee, club):
    days = ["2026-10-01", "8 Oct", "2026-06-01", "6/10/2026", "", "half term"]
    rows = "".join(f"{day},elementis,Ada,20,Ben,{points}\n" for points, day in enumerate(days))
    club({"r.csv": f"date,game,player,score,player,score\n{rows}"})
    result = referee("standings", "club", "--since", "2026-09-01", "--page", "wall.html")
    assert result.stdout.startswith("After 2 games since 1 September 2026")
    for said in (
        "before or after these dates: 1 game",
        'r.csv:5: "6/10/2026" could be 10 June 2026 or 6 October 2026',
        "r.csv:6: the game has no date",
        'r.csv:7: "half term" is not read',
        'has no year, as in "8 Oct"',
    ):
        assert said in result.stdout
    assert "2 finished games since 1 September 2026." in Path("wall.html").read_text("utf-8")


def test_a_short_year_comes_first_only_where_the_other_readings_are_long_ago():
    assert readings("26/11/05") == {date(2005, 11, 26), date(2026, 11, 5)}
    assert readings("20/11/26") == {date(2026, 11, 20)}
