"""`referee standings`."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from referee.app import store
from referee.app.printing import check_page
from referee.app.standings.dates import Period
from referee.app.standings.results import Result
from referee.app.standings.table import RANKING
from referee.app.standings.term import Term, term_of, write_page
from referee.cli import spreadsheet
from referee.cli.advice import file_argument, in_shell
from referee.cli.output import ForceOption, JsonOption, Styled, finish, located, say, wrote_page
from referee.cli.tables import Skipped, table_lines
from referee.core.verdict import Fault, Status
from referee.core.words import counted, listing

_COLUMNS = ("game", "player", "games", "wins", "points", "rank", "corrected", "reported", "unsure")
# A mistyped path must not pass for a club that played less.
_NOT_FOUND = ("missing-file", "empty-folder", "cannot-read")


def standings(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Records, results sheets, and folders.")],
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print one row a player and game.")] = False,
    output: spreadsheet.OutputOption = None,
    page: Annotated[
        Path | None, typer.Option(metavar="FILE.html", readable=False, help="Write a page for the wall.")
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The heading of that page.")] = "Standings",
    since: Annotated[str | None, typer.Option(metavar="DATE", help="The first day that counts.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last day that counts.")] = None,
    force: ForceOption = False,
) -> None:
    """Rank the players of a club by their finished games, and say which games do not count yet."""
    spreadsheet.check_options(as_json, as_csv, output, force)
    if page:
        check_page(page, replace=force)
    skipped = Skipped()
    term = term_of(paths, Period.parse(since, until), skipped.add)
    with spreadsheet.rows(_COLUMNS, as_csv, output, force) as add_row:
        for row in (asdict(row) for rows in term.tables.values() for row in rows):
            add_row((row | {"game": row["game"] or "overall"})[column] for column in _COLUMNS)
            if as_json:
                typer.echo(json.dumps(row))
    aside = as_json or (as_csv and not output)
    say(Styled(_headline(term), bold=True), error=aside)
    tables = [] if aside or not term.tables else [*table_lines(term.tables, places=True), "", RANKING]
    for line in (*tables, *_remarks(term), *skipped.lines()):
        say(line, error=aside)
    if output:
        say(f"Wrote {output}.", error=aside)
    if page:
        write_page(page, term, title, replace=force)
        wrote_page(page, error=aside)
    lost = any(fault.code in _NOT_FOUND for result in term.left_out for fault in result.obstacles)
    finish([Status.UNREADABLE] * lost)


def _headline(term: Term) -> str:
    period = f" {term.period}".rstrip()
    if not term.counted:
        return f"No game{period} counts yet."
    first = [row for row in term.tables[None] if row.rank == 1]
    lead = f"{listing(row.player for row in first)} {'lead' if first[1:] else 'leads'}"
    return f"After {counted(len(term.counted), 'game')}{period}, {lead} with {counted(first[0].wins, 'win')}."


def _remarks(term: Term) -> Iterator[str | Styled]:
    if term.outside:
        yield from ("", f"Left out, as before or after these dates: {counted(len(term.outside), 'game')}.")
    sections = {
        "Counted, and marked": list(_marks(term)),
        "Not counted": [line for result in term.left_out for line in _how_to_count(result)],
        "To check": term.checks,
    }
    for heading, lines in sections.items():
        if lines:
            yield from ("", Styled(heading, bold=True))
            yield from lines


def _marks(term: Term) -> Iterator[str]:
    """A results sheet takes one line, because all its rows are reported."""
    sheets = Counter[str]()
    for result in term.counted:
        if result.row and result.mark and result.mark.code == "reported":
            sheets[result.sheet] += 1
        elif result.mark:
            yield _located(result.mark, result)
    yield from (f"{sheet}: {counted(games, 'game')}, as reported." for sheet, games in sheets.items())


def _located(fault: Fault, result: Result) -> str:
    return located(fault._replace(line=fault.line or result.row), result.sheet)


def _how_to_count(result: Result) -> Iterator[str]:
    score = ("referee", "molecule", "score", file_argument(result.source))
    for place, fault in enumerate(result.obstacles):
        yield f"    {located(fault, None)}" if place else _located(fault, result)
        if fault.code == "unsaved-photo":
            page = ("--page", result.page) if result.page else ()
            free = store.at_free_name(
                store.named_after(Path(result.source), result.page, ".txt"), file_argument
            )
            command = in_shell(*score, *page, "--players", "Ada=red,Ben=blue", "--save", free)
            yield f"    for Molecule, with your own names and pens, run: {command}"
            yield "    for Scrabble, a board does not show who scored what, so report the result"
        elif fault.code == "unsure":
            command = in_shell(*score, "--save", file_argument(result.source), "--force")
            yield f"    with the paper at hand, run: {command}"
